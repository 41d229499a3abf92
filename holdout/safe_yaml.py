"""YAML as JSON's data: text keys, exact numbers, and no scalar that turns into something else."""

import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

import yaml

from holdout.errors import SpecError
from holdout.limits import Limits

_TAG = "tag:yaml.org,2002:"
_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]*)\Z")
_NUMBER = re.compile(r"-?((0|[1-9][0-9]*)(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?\Z")
_PLAIN_TAGS = {None, "!", *(_TAG + name for name in ("str", "int", "float", "bool", "null", "seq", "map"))}
# PyYAML has the C parser only where libyaml was there when it was built.
_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load(text: str, source: str, limits: Limits) -> Any:
    """The one document in `text`, or None if there is none. `source` names the file in errors."""
    try:
        return _Reader(yaml.parse(text, _PARSER), source, limits).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = ", ".join(filter(None, (error.context, error.problem)))
        raise SpecError(f"{source}:{line} is not valid YAML: {problem}.{_unseen_cause(text)}") from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise SpecError(f"{source}:{line} holds the character U+{error.character:04X}. Remove it.") from error
    except RecursionError as error:
        raise SpecError(f"{source} is nested too deeply. Flatten it.") from error


def _unseen_cause(text: str) -> str:
    """The parser names neither of these, and an editor shows both as spaces."""
    if not (found := re.search(r"^ *+\t|(?:^ *+|:|^ *+-)\xa0", text, re.MULTILINE)):
        return ""
    line = text.count("\n", 0, found.start()) + 1
    what = "a tab" if found[0].endswith("\t") else "a no-break space"
    return f" Line {line} has {what} where YAML takes only plain spaces."


def dump(data: Any) -> str:
    """Block-style YAML that `load` reads back as the same data."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


class _Anchor(NamedTuple):
    """An anchored value, and what using it once more costs."""

    value: Any
    aliases: int
    size: int
    height: int


class _Reader:
    """Builds values from the parser's events, so each bound is checked before the work that it bounds."""

    def __init__(self, events: Iterator[Any], source: str, limits: Limits) -> None:
        self.events, self.source, self.limits = events, source, limits
        self.anchors: dict[str, _Anchor] = {}
        self.aliases = self.size = self.deepest = 0

    def document(self) -> Any:
        documents: list[Any] = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self.events), 0)
                if value is not None and documents:
                    raise self._error(event, "starts a second YAML document. Keep one in a file")
                if value is not None:
                    documents.append(value)
        return documents[0] if documents else None

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.tag not in _PLAIN_TAGS:
            raise self._error(event, f"has the tag {event.tag}, and only plain data is read. Remove it")
        aliases, size, deepest = self.aliases, self.size, self.deepest
        self.deepest = 0
        self._reach(event, depth)
        self.size += 1 + len(getattr(event, "value", ""))
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._members()]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            cost = (self.aliases - aliases, self.size - size, self.deepest - depth)
            self.anchors[event.anchor] = _Anchor(value, *cost)
        self.deepest = max(deepest, self.deepest)
        return value

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key in self._members():
            if not isinstance(key, yaml.ScalarEvent):
                raise self._error(key, "has a key that is not plain text. Put it in quotes")
            self.size += len(key.value)
            value = self._value(next(self.events), depth)
            if key.value == "<<" and not key.style:
                for base in value if isinstance(value, list) else [value]:
                    if not isinstance(base, dict):
                        raise self._error(key, "merges something that is not a mapping")
                    merged = base | merged
            elif key.value in members:
                raise self._error(key, f"repeats the key {key.value!r}. Keep one")
            else:
                members[key.value] = value
        return merged | members

    def _alias(self, event: Any, depth: int) -> Any:
        anchor = self.anchors.get(event.anchor)
        if anchor is None:
            raise self._error(event, f"uses *{event.anchor}, but no finished anchor above has that name")
        self.aliases += 1 + anchor.aliases
        self.size += anchor.size
        if self.aliases > self.limits.yaml_aliases:
            raise self._error(event, f"expands over {self.limits.yaml_aliases} aliases (limits.yaml_aliases)")
        if self.size > self.limits.generated_bytes:
            raise self._error(
                event, f"expands past {self.limits.generated_bytes} bytes (limits.generated_bytes)"
            )
        self._reach(event, depth + anchor.height)
        return anchor.value

    def _scalar(self, event: Any) -> Any:
        text = event.value
        if event.tag in ("!", _TAG + "str") or (event.style and not event.tag):
            return text
        try:
            if _NUMBER.match(text):
                return int(text) if _INTEGER.match(text) else Decimal(text)
        except (ValueError, ArithmeticError) as error:
            raise self._error(event, "has a number that is out of range") from error
        return _WORDS.get(text, text)

    def _reach(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > self.limits.json_depth:
            raise self._error(event, f"is nested over {self.limits.json_depth} deep (limits.json_depth)")

    def _error(self, event: Any, problem: str) -> SpecError:
        return SpecError(f"{self.source}:{event.start_mark.line + 1} {problem}.")


class _Dumper(yaml.SafeDumper):
    """Keeps PyYAML's own resolvers too, so that `no` is quoted for readers of YAML 1.1."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _represent_decimal(dumper: _Dumper, number: Decimal) -> yaml.Node:
    return dumper.represent_scalar(_TAG + ("int" if _INTEGER.match(str(number)) else "float"), str(number))


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    # Outside double quotes, a reader takes these three for line ends.
    style = '"' if re.search("[\x85\u2028\u2029]", text) else "|" if "\n" in text else None
    return dumper.represent_scalar(_TAG + "str", text, style)


_Dumper.add_implicit_resolver(_TAG + "float", _NUMBER, list("-.0123456789"))
_Dumper.add_representer(Decimal, _represent_decimal)
_Dumper.add_representer(str, _represent_text)
