"""`--context`: documents that say how to call the app."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from holdout import exact_json
from holdout.errors import SpecError
from holdout.files import read_text
from holdout.limits import Limits
from holdout.plan.context.openapi import read_openapi
from holdout.plan.operation import Operation

_ID = re.compile(r"\d+|[0-9a-f]{8,}|[0-9a-f-]{36}")


@dataclass
class Context:
    operations: list[Operation] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    """What a model may read: OpenAPI as compact JSON, and Markdown without a builder's notes."""
    warnings: list[str] = field(default_factory=list)


def read_context(paths: Sequence[Path], apis: Sequence[Mapping[str, Any]], limits: Limits) -> Context:
    context = Context()
    described: list[Operation] = []
    for api in apis:
        _add_openapi(context, api, "The spec's OpenAPI document")
    for path in paths:
        text = read_text(path, limits.spec_bytes)
        if path.suffix.lower() in (".json", ".yaml", ".yml") or re.match(r"\s*(\{|openapi:)", text):
            _add_openapi(context, _openapi_in(text, str(path), limits), str(path))
            continue
        from holdout.plan.context.markdown import read_markdown
        from holdout.spec.notes import without_notes

        text = without_notes(text.replace("\r\n", "\n").replace("\xa0", " "))
        context.documents.append(text.strip())
        found = read_markdown(text, limits)
        described += found
        if not found:
            context.warnings.append(
                f"{path} names no route such as `POST /kilns`, so only a model can use it."
            )
    context.operations = _joined([*context.operations, *described])
    return context


def _openapi_in(text: str, source: str, limits: Limits) -> Mapping[str, Any]:
    try:
        document = exact_json.loads(text)
    except ValueError:
        from holdout import safe_yaml

        document = safe_yaml.load(text, source, limits)
    if isinstance(document, dict) and "swagger" in document:
        raise SpecError(f"{source} is Swagger 2.0. Convert it to OpenAPI 3.0 or 3.1.")
    if not isinstance(document, dict) or not str(document.get("openapi")).startswith("3"):
        raise SpecError(f"{source} has no `openapi: 3.x` line. Give --context OpenAPI 3 or Markdown.")
    return document


def _add_openapi(context: Context, document: Mapping[str, Any], source: str) -> None:
    try:
        operations, warnings = read_openapi(document, source)
        context.documents.append(exact_json.dumps(document))
    except (RecursionError, ArithmeticError, ValueError) as error:
        raise SpecError(f"{source} has a schema or server URL that cannot be used: {error}.") from error
    context.operations += operations
    context.warnings += warnings if operations else [f"{source} has no operations under `paths`."]


def _joined(operations: Sequence[Operation]) -> list[Operation]:
    """One operation for each route. The first to describe it wins, and later ones fill its gaps."""
    routes: dict[tuple[str, str], Operation] = {}
    for operation in operations:
        shape = "/".join(
            "{}" if _is_parameter(part) else part for part in operation.path.rstrip("/").split("/")
        )
        first = routes.setdefault((operation.method, shape), operation)
        shaped = first if first.body is not None else operation
        routes[operation.method, shape] = replace(
            first,
            path=first.path if "{" in first.path else operation.path,
            summary=first.summary or operation.summary,
            body=shaped.body,
            form=shaped.form,
            schema=first.schema or operation.schema,
            query={**operation.query, **first.query},
            query_names=tuple(dict.fromkeys(first.query_names + operation.query_names)),
            secured=first.secured or operation.secured,
        )
    return [replace(each, path="/".join(_named_ids(each.path.split("/")))) for each in routes.values()]


def _is_parameter(part: str) -> bool:
    return bool(re.fullmatch(r"\{[^{}]+\}", part) or _ID.fullmatch(part))


def _named_ids(parts: list[str]) -> Iterable[str]:
    """An example's `/kilns/7` stands for `/kilns/{id}`; the 1 in `/api/1/kilns` is a version."""
    for index, part in enumerate(parts):
        if index > 1 and _ID.fullmatch(part) and parts[index - 1] != "api":
            yield "{id}" if index == len(parts) - 1 else f"{{{parts[index - 1].removesuffix('s')}_id}}"
        else:
            yield part
