"""A criterion's plan as the `plan` command shows it."""

from collections.abc import Iterator, Mapping
from itertools import product
from textwrap import indent
from typing import Any

from holdout import exact_json
from holdout.plan.entry import plan_data
from holdout.plan.soundness.claims import overlap, places_of
from holdout.plan.types import Check, Explanation, Plan, Planned
from holdout.spec.criterion import Criterion

_WORDS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_WITHOUT_A_VALUE = ("present", "absent", "empty", "not_empty", "ascending", "descending", "distinct")
_LONGEST_VALUE = 200


def as_data(criterion: Criterion, planned: Planned, hash_: str) -> dict[str, Any]:
    return {
        "id": criterion.ref,
        "status": planned.status,
        "class": criterion.kind,
        "text": criterion.text,
        "file": criterion.file,
        "line": criterion.line,
        "hash": hash_,
        "planner": planned.planner or None,
        "runs": planned.runs,
        "awaits_approval": planned.awaits_approval,
        "reason": planned.reason or None,
        "unchecked": [criterion.body[start:end] for start, end in planned.unchecked],
        "plan": plan_data(planned.plan) if planned.plan else None,
    }


def as_text(criterion: Criterion, planned: Planned) -> str:
    is_shown = planned.runs or planned.awaits_approval
    by = f" by {planned.planner}" if planned.planner and is_shown else ""
    lines = [f"{criterion.ref}  {planned.status}{by}  ({criterion.file}:{criterion.line})"]
    lines.append(indent(criterion.body.strip(), "  > "))
    if planned.plan and is_shown:
        steps = zip(planned.plan.steps, plan_data(planned.plan)["steps"], strict=True)
        for number, (step, data) in enumerate(steps, 1):
            lines.append(f"  {number}. {' '.join(_step_words(data))}")
            lines += [f"       {_check_line(check)}" for check in getattr(step, "checks", ())]
        for each in planned.plan.explains:
            approval = f"approved by {each.approved_by}" if each.approved_by else "awaits a person's approval"
            role = _role_of(each, planned.plan, criterion.body)
            lines.append(f"  {role}: {_shown(each.quote)}, {approval}")
    if planned.reason:
        lines.append(f"  {planned.reason}")
    return "\n".join(lines) + "\n"


def _role_of(explanation: Explanation, plan: Plan, body: str) -> str:
    """Whoever approves a paraphrase has to hold it against the steps that quote it."""
    places = places_of(explanation.quote, body)
    numbers = [
        str(number)
        for number, step in enumerate(plan.steps, 1)
        if any(
            overlap(*pair)
            for part in (step, *getattr(step, "checks", ()))
            for pair in product(places, places_of(part.quote, body))
        )
    ]
    return f"paraphrases step{'s' * (len(numbers) > 1)} {', '.join(numbers)}" if numbers else "only explains"


def _step_words(step: Mapping[str, Any]) -> Iterator[str]:
    for name, value in step.items():
        if name in ("do", "method", "path", "action", "sql"):
            if value != "request":
                yield value
        elif name not in ("quote", "checks"):
            yield name if value is True else f"{name}={_shown(value)}"


def _check_line(check: Check) -> str:
    words = [
        "check" if check.quote else "guard",
        check.of,
        check.role,
        check.at,
        f"{check.items} of the items" if check.items else "",
        f"at {check.item_at}" if check.item_at != "$" else "",
        "length" if check.length else "",
        _WORDS.get(check.op, check.op.replace("_", " ")),
        "" if check.op in _WITHOUT_A_VALUE else _shown(check.value),
        "" if check.plus is None else f"plus {check.plus}",
        "" if check.times is None else f"in {check.times} of the responses",
        f" # {' '.join(check.quote.split())}" if check.quote else "",
    ]
    return " ".join(filter(None, words))


def _shown(value: Any) -> str:
    text = exact_json.dumps(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
