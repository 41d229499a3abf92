"""One criterion's entry in a plan file or in a model's reply."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import simplejson
from pydantic import ValidationError

from holdout import exact_json
from holdout.plan.types import Plan
from holdout.spec.criterion import Criterion

GRAMMAR, PERSON = "grammar", "person"
_KEYS = ("id", "criterion", "hash", "planner", "seal", "declined", "plan")


def digest(value: Any) -> str:
    """Starts with a letter, so that YAML never reads it as a number."""
    text = simplejson.dumps(value, use_decimal=True, sort_keys=True)
    return "h" + hashlib.sha256(text.encode()).hexdigest()[:16]


def hashes_of(criteria: Sequence[Criterion], documents: Sequence[str]) -> dict[str, str]:
    """By ref. A criterion's place is left out, so that its plan survives a reordering."""
    context = digest(sorted(documents))
    return {
        each.ref: digest([context, *(text.splitlines() for text in (each.body, each.title, each.background))])
        for each in criteria
    }


def plan_data(plan: Plan) -> dict[str, Any]:
    """The plan as plain data, with defaults left out."""
    data = plan.model_dump(exclude_defaults=True)
    for index, (step, members) in enumerate(zip(plan.steps, data["steps"], strict=True)):
        # A step reads best in the order in which it happens: its checks come last.
        data["steps"][index] = {
            "do": step.do,
            **dict(sorted(members.items(), key=lambda item: item[0] == "checks")),
        }
    return dict(exact_json.loads(exact_json.dumps(data)))


def without_approvals(plan: Plan) -> Plan:
    explains = [each.model_copy(update={"approved_by": ""}) for each in plan.explains]
    return plan.model_copy(update={"explains": explains})


@dataclass(frozen=True)
class Entry:
    data: Mapping[str, Any]
    """As it was written, faults and all."""

    @classmethod
    def of(cls, criterion: Criterion, hash_: str, planner: str, plan: Plan | None) -> "Entry":
        """Without a plan, it is a place for a person to write one."""
        data: dict[str, Any] = {"id": criterion.ref, "criterion": criterion.body, "hash": hash_}
        if plan:
            data |= {"planner": planner, "seal": _seal(plan), "plan": plan_data(plan)}
        return cls(data)

    def text(self, key: str) -> str:
        return str(self.data.get(key) or "")

    @property
    def is_blank(self) -> bool:
        return self.data.get("plan") is None and self.data.keys() <= set(_KEYS)

    @cached_property
    def plan(self) -> Plan | str:
        """The plan, or what is wrong with the entry."""
        if unknown := [key for key in self.data if key not in _KEYS]:
            return f"`{unknown[0][:40]}` is not a key of an entry. Steps go under `plan`."
        try:
            return Plan.model_validate(_as_meant(self.data.get("plan")))
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, ('plan', *each['loc'])))}: {each['msg']}" for each in error.errors()[:4]
            )
            return "; ".join(fault[:300] for fault in faults) + "."

    @cached_property
    def planner(self) -> str:
        """A plan that no longer matches its seal has been edited, and is a person's from then on."""
        seal = self.text("seal")
        sealed_by_us = seal or self.text("planner") == GRAMMAR
        edited = sealed_by_us and (isinstance(self.plan, str) or _seal(self.plan) != seal)
        return PERSON if edited else self.text("planner") or PERSON

    @property
    def has_approvals(self) -> bool:
        return isinstance(self.plan, Plan) and any(each.approved_by for each in self.plan.explains)

    @property
    def may_approve(self) -> bool:
        """An unsealed entry that names a machine is as that machine wrote it, approvals included."""
        return self.planner == PERSON or bool(self.text("seal"))

    @property
    def is_a_persons(self) -> bool:
        return not self.is_blank and (self.planner == PERSON or (self.has_approvals and self.may_approve))

    @property
    def is_replaceable(self) -> bool:
        """Nothing is lost with it: the grammar can make it again."""
        return self.is_blank or (self.planner == GRAMMAR and not self.is_a_persons)


def _seal(plan: Plan) -> str:
    return digest(plan_data(without_approvals(plan)))


def _as_meant(plan: Any) -> Any:
    """Mends the slips that have one meaning: a request with no `do`, and `limit: 2` for `limit: "2"`."""
    if not isinstance(plan, dict) or not isinstance(plan.get("steps"), list):
        return plan
    steps = [
        {"do": "request", **_with_text(step)} if isinstance(step, dict) else step for step in plan["steps"]
    ]
    return plan | {"steps": steps}


def _with_text(request: dict[str, Any]) -> dict[str, Any]:
    mended = dict(request)
    for key, members in request.items():
        if key in ("query", "headers", "form") and isinstance(members, dict):
            mended[key] = {
                name: value
                if value is None or isinstance(value, str | list | dict)
                else exact_json.dumps(value)
                for name, value in members.items()
            }
        elif key == "twin" and isinstance(members, dict) and "twin" not in members:
            mended[key] = _with_text(members)
    return mended
