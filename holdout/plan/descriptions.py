"""Puts the docstrings of a model's fields into its JSON Schema.

pydantic's `use_attribute_docstrings` would parse the source in every run, and few runs want the schema.
"""

import ast
import inspect
from itertools import pairwise
from typing import Any


def describe_fields(schema: dict[str, Any], model: type) -> None:
    for base in reversed(model.__mro__):
        if base.__module__ != model.__module__:
            continue
        (definition,) = ast.parse(inspect.getsource(base)).body
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                    schema["properties"][field]["description"] = inspect.cleandoc(text)
