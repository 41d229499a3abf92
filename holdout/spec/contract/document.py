"""An OpenAPI file, with the files beside it that it refers to. Nothing is ever fetched."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from holdout import safe_yaml
from holdout.errors import SpecError
from holdout.files import read_text
from holdout.limits import Limits
from holdout.spec.read import too_many_criteria

METHODS = ("get", "head", "post", "put", "patch", "delete", "options")
_BUNDLED = "x-bundled"


class Document:
    def __init__(self, path: Path, limits: Limits) -> None:
        text = read_text(path, limits.spec_bytes)
        data = safe_yaml.load(text, str(path), limits)
        if not isinstance(data, dict) or not str(data.get("openapi")).startswith("3"):
            raise SpecError(f"{path} is not an OpenAPI 3 document: it needs `openapi: 3.x` at its top.")
        self.path, self.files = path, [path]
        self.data: dict[str, Any] = data
        self._refuse_too_many_operations(limits)
        self._bundle(limits)
        self._members: dict[int, dict[str, tuple[yaml.Node, yaml.Node]]] = {}
        try:
            self._root = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except yaml.YAMLError:  # JSON that is not also YAML has no line numbers to give.
            self._root = None

    def line(self, *keys: str) -> int:
        """Of the last key that the file spells out."""
        node, line = self._root, 1
        for key in keys:
            if id(node) not in self._members:
                members = node.value if isinstance(node, yaml.MappingNode) else []
                self._members[id(node)] = {each[0].value: each for each in members}
            if not (member := self._members[id(node)].get(key)):
                break
            node, line = member[1], member[0].start_mark.line + 1
        return line

    def resolved(self, node: Any) -> dict[str, Any]:
        """The mapping that a node is or refers to; an empty one for anything else."""
        seen = set()
        while isinstance(node, dict) and isinstance(ref := node.get("$ref"), str) and ref not in seen:
            seen.add(ref)
            target = self._target(ref)
            siblings = {key: value for key, value in node.items() if key != "$ref"}
            node = (target if isinstance(target, dict) else {}) | siblings
        return {str(key): value for key, value in node.items()} if isinstance(node, dict) else {}

    def gap(self, node: Any) -> str:
        """Names a `$ref`, reached from the node, that leads nowhere."""
        waiting, seen = [node], set()
        while waiting:
            for holder in _holders(waiting.pop()):
                if (ref := holder["$ref"]) not in seen:
                    seen.add(ref)
                    if (target := self._target(ref)) is None:
                        return (
                            f"`$ref: {ref}` is not in the contract's folder, and nothing is fetched. Add it."
                        )
                    waiting.append(target)
        return ""

    def _refuse_too_many_operations(self, limits: Limits) -> None:
        """Each gives a criterion at least, so they are counted before the costly part."""
        paths = self.resolved(self.data.get("paths"))
        items = (self.resolved(item) for path, item in paths.items() if path.startswith("/"))
        if sum(key in METHODS for item in items for key in item) > limits.criteria:
            raise too_many_criteria(self.path, limits)

    def _target(self, ref: str) -> Any:
        node: Any = self.data if ref.startswith("#/") else None
        for token in unquote(ref).split("/")[1:]:
            members = dict(enumerate(node)) if isinstance(node, list) else node
            if not isinstance(members, dict):
                return None
            key = token.replace("~1", "/").replace("~0", "~")
            node = members.get(key, members.get(int(key)) if key.isdecimal() and len(key) < 9 else None)
        return node

    def _bundle(self, limits: Limits) -> None:
        home = self.path.resolve()
        pointers, bundled = {home: "#"}, {}
        waiting = [(home, self.data)]
        while waiting:
            file, data = waiting.pop()
            for holder in list(_holders(data)):
                name, _, pointer = holder["$ref"].partition("#")
                target = (file.parent / unquote(name).replace("\0", "")).resolve() if name else file
                if target not in pointers:
                    if len(name) > 255 or not (target.is_relative_to(home.parent) and target.is_file()):
                        continue
                    key = f"file{len(pointers)}"
                    bundled[key] = safe_yaml.load(read_text(target, limits.spec_bytes), str(target), limits)
                    pointers[target] = f"#/{_BUNDLED}/{key}"
                    waiting.append((target, bundled[key]))
                    self.files.append(target)
                holder["$ref"] = pointers[target] + pointer
        if bundled:
            self.data[_BUNDLED] = bundled


def _holders(node: Any) -> Iterator[dict[str, Any]]:
    """Each mapping with a `$ref`, once, however many YAML aliases share it."""
    waiting, seen = [node], set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict | list) and id(node) not in seen:
            seen.add(id(node))
            waiting.extend(node.values() if isinstance(node, dict) else node)
            if isinstance(node, dict) and isinstance(node.get("$ref"), str):
                yield node
