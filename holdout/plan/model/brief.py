"""The request that a planner gets. It is made of the spec, its context and the actors' names alone."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from holdout import exact_json, safe_yaml
from holdout.limits import Limits
from holdout.plan.operation import Operation
from holdout.plan.soundness import RULES, Clause, asks_nothing, clauses_of
from holdout.plan.types import Plan
from holdout.plan.world import World
from holdout.redact import Redactor
from holdout.spec.criterion import Criterion

# In characters. Together they keep a request under about 70,000 tokens.
_ROOM_FOR_DOCUMENTS = 120_000
_ROOM_FOR_ROUTES = 40_000
_ROOM_FOR_OTHER_CRITERIA = 50_000


class Rejection(NamedTuple):
    reason: str
    plan: Any
    mends: Sequence[str] = ()


def worked_examples() -> list[dict[str, Any]]:
    text = (files(__package__) / "worked_examples.yaml").read_text("utf-8")
    return list(safe_yaml.load(text, "worked_examples.yaml", Limits()))


@dataclass(frozen=True)
class Brief:
    world: World
    documents: Sequence[str]
    hashes: Mapping[str, str]
    redact: Redactor

    def request(self, batch: Sequence[Criterion], rejections: Mapping[str, Rejection]) -> str:
        """What never changes comes first, where a server can cache it."""
        actors = (
            ", ".join(self.world.actors) or "None are set. The env may still supply a token for `signed-in`."
        )
        asked = (self._asked(criterion, rejections.get(criterion.ref)) for criterion in batch)
        sections = {
            "Actors": actors,
            "Context documents": "\n\n".join(self._fitting_documents),
            "Known routes": _lines(self._routes(batch)),
            "The spec's other criteria (only for how to call the app)": _lines(self._others(batch)),
            "Criteria to plan": _lines(map(_json, asked)),
        }
        particulars = "".join(f"\n# {title}\n\n{text}\n" for title, text in sections.items() if text)
        return f"{self._instructions}{self.redact(particulars)}\nReply now, with the JSON object alone.\n"

    @cached_property
    def warnings(self) -> list[str]:
        if len(self._fitting_documents) == len(self.documents):
            return []
        return [f"The context is over {_ROOM_FOR_DOCUMENTS:,} characters, so a planner sees only part."]

    @cached_property
    def _instructions(self) -> str:
        schema = json.dumps(_shortened(Plan.model_json_schema()), separators=(",", ":"))
        examples = (
            f"Criterion: {each['criterion']}\nPlan: {_json(each['plan'])}" for each in worked_examples()
        )
        return (
            f"{(files(__package__) / 'instructions.md').read_text('utf-8')}\n"
            f"# Rules that every plan is checked against\n\n{RULES.strip()}\n\n"
            f"# JSON Schema of a plan\n\n{schema}\n\n"
            "# Worked examples, for another app\n\n" + "\n\n".join(examples) + "\n"
        )

    @cached_property
    def _fitting_documents(self) -> list[str]:
        return _within(_ROOM_FOR_DOCUMENTS, map(_fenced, self.documents))

    def _asked(self, criterion: Criterion, rejection: Rejection | None) -> dict[str, Any]:
        asked = {"id": criterion.ref, "hash": self.hashes[criterion.ref], **_described(criterion)}
        asked["clauses"] = [
            {"part": each.part, "text": each.text, "needs": self._needs(each)}
            for each in clauses_of(criterion.body)
        ]
        if rejection:
            asked |= _filled({"your_last_plan": rejection.plan, "rejected_because": rejection.reason})
            asked |= _filled({"to_mend": list(rejection.mends)})
        return asked

    def _needs(self, clause: Clause) -> str:
        if asks_nothing(clause, self.world):
            return "nothing"
        return "a mention" if clause.is_a_subject else "a check" if clause.part == "then" else "a step"

    def _routes(self, batch: Sequence[Criterion]) -> list[str]:
        """Where they don't all fit, those that share most words with the batch."""
        words = set(re.findall(r"[a-z]{3,}", " ".join(each.body for each in batch).lower()))

        def shared(operation: Operation) -> int:
            return sum(word in words or word[:-1] in words for word in operation.path.lower().split("/"))

        operations = sorted(self.world.operations.values(), key=shared, reverse=True)
        return _within(_ROOM_FOR_ROUTES, (_route(one, self.world) for one in operations))

    def _others(self, batch: Sequence[Criterion]) -> list[str]:
        """Where they don't all fit, the nearest to the batch."""
        asked = {each.ref for each in batch}
        places = [place for place, each in enumerate(self.world.criteria) if each.ref in asked]
        others = [(place, each) for place, each in enumerate(self.world.criteria) if each.ref not in asked]
        middle = places[len(places) // 2] if places else 0
        others.sort(key=lambda other: abs(other[0] - middle))
        lines = {_json({"id": each.ref, **_described(each)}): place for place, each in others}
        return sorted(_within(_ROOM_FOR_OTHER_CRITERIA, lines), key=lines.__getitem__)


def _described(criterion: Criterion) -> dict[str, Any]:
    return _filled(
        {"title": criterion.title, "background": criterion.background, "criterion": criterion.body}
    )


def _route(operation: Operation, world: World) -> str:
    slash = "/" * (operation.path != "/" and world.ends_in_a_slash(operation.path))
    details = {
        "route": f"{operation.method} {operation.path}{slash}",
        "summary": operation.summary,
        "valid_form" if operation.form else "valid_json_body": operation.body,
        "required_query": dict(operation.query),
        "query_names": operation.query_names,
        "needs_an_actor": operation.secured,
    }
    return _json(_filled(details))


def _within(room: int, texts: Iterable[str]) -> list[str]:
    kept = []
    for text in texts:
        if len(text) <= room:
            kept.append(text)
            room -= len(text)
    return kept


def _shortened(schema: Any) -> Any:
    """Without what a planner can take for granted. A small local model may take only 8,192 tokens."""
    if isinstance(schema, list):
        return [_shortened(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    kinds = schema.get("anyOf", ())
    if len(kinds) == 2 and kinds[1] == {"type": "null"}:
        schema = {key: part for key, part in schema.items() if key != "anyOf"} | kinds[0]
    idle = {"title", "discriminator"} | (set() if schema.get("default") else {"default"})
    idle |= {"type"} if schema.keys() & {"enum", "const", "properties"} else set()
    return {key: _shortened(part) for key, part in schema.items() if key not in idle}


def _fenced(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", text + "`")))
    return f"{fence}\n{text}\n{fence}"


def _filled(members: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in members.items() if value}


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(texts)


def _json(value: Any) -> str:
    return exact_json.dumps(value).encode(errors="backslashreplace").decode()
