"""What keeps one criterion from the judge, and the mend."""

import re
from dataclasses import dataclass

from holdout.lint.concrete import VAGUE
from holdout.lint.rewording import Rewording, reword
from holdout.plan.grammar import plan_criterion
from holdout.plan.routes import is_path
from holdout.plan.soundness import Clause, clauses_of
from holdout.plan.soundness.explanations import HOW_TO_APPROVE
from holdout.plan.tokens import tokenize
from holdout.plan.types import Planned
from holdout.plan.world import World
from holdout.spec.criterion import Criterion
from holdout.spec.requirements import ABOUT_SCENARIOS

_SCENARIO_REF = re.compile(r"(?:^|#)scenarios:\d")
_INTRODUCES = re.compile(r"\b(?:scenarios?|the following|below)\b|:\W{0,3}\Z|\A(?:#|[-*=]{3})", re.IGNORECASE)
# Quoting "As an admin:" would take the condition away from the scenarios under it.
_CONDITION = re.compile(
    r"\A\W*+(?:given|when|then|and|if|while)\b"
    r"|\b(?:as an?|with|without|after|admin|anonymous|signed|logged)\b",
    re.IGNORECASE,
)
_ABOUT_THE_WORK = re.compile(
    r"\b(?:(?:unit|integration|e2e|existing|all) tests?|tests? (?:pass|cover)\w*|coverage|lint\w*|refactor\w*"
    r"|code ?(?:base|review)|the code|documentation|documented|readme|changelog|compiles?|merged|reviewed)\b",
    re.IGNORECASE,
)
_SIGN_OFF = "Otherwise leave it, and sign it off with `faff-evaluate waive`."


@dataclass(frozen=True)
class Advice:
    problem: str
    """A fixed name, for scripts."""
    why: str
    mend: str
    rewording: Rewording | None = None


def advise(criterion: Criterion, planned: Planned, world: World) -> Advice:
    body = criterion.body
    has_request = any(map(is_path, tokenize(body)))
    if _SCENARIO_REF.search(criterion.ref) and _is_an_intro(criterion.text):
        quoted = "\n".join(f"> {line}" for line in criterion.text.split("\n"))
        return Advice(
            "intro-sentence",
            "Every line under Scenarios is a criterion, and this one only introduces the others.",
            "Quote it with `>`, or move it above the heading.",
            Rewording(quoted),
        )
    if criterion.blocker:
        return Advice("blocked", *_why_and_mend(criterion.blocker))
    if not has_request and _ABOUT_THE_WORK.search(body):
        return Advice(
            "not-observable",
            "It is about the work, which a client of the running app cannot see.",
            "Check it in CI or in review, and move it out of the criteria. " + _SIGN_OFF,
        )
    if criterion.kind == "prose" and "MUST" in body.partition("\n")[2] and criterion.ref.startswith("done:"):
        why = "An item is classed by its first line, and this one's `MUST` comes later."
        one_line = Rewording(" ".join(body.split()))
        is_enough = plan_criterion(criterion, world).status == "planned"
        return Advice("missing-must", why, "Put it on one line.", one_line if is_enough else None)
    rewording = reword(criterion, world)
    if criterion.kind == "prose" and rewording and rewording.is_faithful:
        word = "Then" if "MUST" not in rewording.text else "MUST"
        why = f"Without `{word}` it is prose, which always goes to a human."
        return Advice(f"missing-{word.lower()}", why, f"Write `{word}`.", rewording)
    problem, why, mend = _diagnosis(criterion, planned, has_request)
    if planned.awaits_approval:
        mend = f"{mend} {HOW_TO_APPROVE}."
    if criterion.kind == "prose":
        why = f"It is prose, with no `MUST` or `Then`. {why}"
    return Advice(problem, why, mend, rewording)


def _is_an_intro(text: str) -> bool:
    if ABOUT_SCENARIOS.search(text):
        return True
    is_a_claim = _CONDITION.search(text) or any(map(is_path, tokenize(text))) or "Then" in text
    return bool(_INTRODUCES.search(text)) and not is_a_claim


def _why_and_mend(reason: str) -> tuple[str, str]:
    """A reason ends with its mend."""
    why, _, mend = reason.rpartition(". ")
    return _sentence(why or mend), _sentence(mend) if why else ""


def _diagnosis(criterion: Criterion, planned: Planned, has_request: bool) -> tuple[str, str, str]:
    body = criterion.body
    spans = planned.unchecked or ((0, len(body)),) * (criterion.kind == "prose")
    clauses = clauses_of(body[:4000])
    left = [
        clause
        for clause in clauses
        if any(start < clause.tokens[-1].end and clause.tokens[0].start < end for start, end in spans)
    ]
    if vague := next((found for start, end in spans if (found := VAGUE.search(body, start, end))), None):
        where = "" if has_request else "Name the request, as in `GET /path`. "
        return (
            "vague-outcome",
            f'"{vague[0]}" names nothing that a response can be compared with.',
            f'{where}For "{vague[0]}", give a status, a field and its value, or a time in ms. {_SIGN_OFF}',
        )
    if not has_request and not planned.runs:
        action, outcome = _words_of(clauses, "when", body), _words_of(clauses, "then", body)
        form = f"When the client sends METHOD /path Then <the status or field that shows {outcome}>"
        if re.search(r"\b(?:when|if)\b", body, re.IGNORECASE) and action != outcome:
            form = form.replace("METHOD /path", f"<the request by which {action}>")
        return "no-request", "It names no request.", f"Fill in: {form}. {_SIGN_OFF}"
    quotes_words = criterion.kind == "prose" or planned.reason.startswith(
        ("not understood", "nothing checks")
    )
    if not (quotes_words and left):
        why, mend = _why_and_mend(planned.reason)
        usual = "Spell out the request, and the status or value that must come back."
        return "unplannable", why, mend or ("Add it under `actors` in --config." if "actor" in why else usual)
    part = "then" if criterion.kind == "prose" else left[0].part
    problem, why, mend = _UNREAD[part]
    return problem, why, mend.format(_words_of(left, part, body))


_UNREAD = {
    "given": (
        "unread-precondition",
        "The judge cannot set up what it takes for granted, so it can show nothing.",
        "Write {} as the request that brings it about, or name an actor from the settings.",
    ),
    "when": (
        "unread-request",
        "Part of the request is not understood, so nothing can be shown.",
        "Spell out {} as a method, a path, headers and a JSON body.",
    ),
    "then": (
        "unchecked-outcome",
        "Part of the outcome cannot be checked, so it can never be `met`.",
        "Say which status, header or field shows {}, and its value.",
    ),
}


def _words_of(clauses: list[Clause], part: str, body: str) -> str:
    """In quotes, the words from the first clause of that part to its last."""
    own = [clause.tokens for clause in clauses if clause.part == part]
    words = " ".join((body[own[0][0].start : own[-1][-1].end] if own else body).split())
    return f'"{words}"' if len(words) <= 120 else f'"{words[:119]}…"'


def _sentence(words: str) -> str:
    first = words[:1] if words.startswith("faff") else words[:1].upper()
    return f"{first}{words[1:].rstrip('.')}."
