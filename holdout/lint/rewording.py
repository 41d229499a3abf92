"""Rewritten criteria. Each is offered only if the class rules take it and the grammar plans all of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from holdout.lint.concrete import outcome_for, precondition_for, request_for
from holdout.plan.english import singular
from holdout.plan.proposal import from_grammar
from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness import clauses_of, too_long
from holdout.plan.tokens import tokenize
from holdout.plan.types import Planned
from holdout.plan.world import World
from holdout.spec import wording
from holdout.spec.criterion import Criterion
from holdout.spec.faff import rules

_WEAK_MODAL = re.compile(r"should|shall|will", re.IGNORECASE)
_RESULT_VERB = re.compile(
    r"(?:return|respond|answer|give|yield|redirect|reject|fail|succeed|contain|include|show|list|set|serve"
    r"|produce|echo|refuse|accept|create)e?s|replies|is|are|has"
)
_PLAIN_FORMS = {"is": "be", "are": "be", "has": "have", "echoes": "echo"}
_ARROWS = ("→", "->", "=>")
_LEADING_WORDS = re.compile(r"(?:(?<!\S)(?:the|an?|must|shall|should|will) ){1,3}\Z", re.IGNORECASE)
_DONE_REF = re.compile(r"(?:^|#)done:\d")


@dataclass(frozen=True)
class Rewording:
    text: str
    replaces: tuple[str, ...] = ()
    """The criterion's words for which lint put in an example. The author must supply the real values."""

    @property
    def is_faithful(self) -> bool:
        return not self.replaces


def reword(criterion: Criterion, world: World) -> Rewording | None:
    if too_long(criterion.body):
        return None

    def plan(text: str) -> Planned:
        return from_grammar(replace(criterion, body=text, kind=wording.kind_of(text)), world).planned

    texts = [criterion.body] if criterion.kind != "prose" else [*_with_a_keyword(criterion.body)]
    tried = [(text, plan(text)) for text in texts if criterion.kind != "prose" or _is_judged(text, criterion)]
    for text, planned in tried:
        if planned.status == "planned" and text != criterion.body:
            return Rewording(text)
    examples = [_with_examples(text, planned, world) for text, planned in tried]
    for example in (*examples, _as_a_scenario(criterion.body, world)):
        if example and _is_judged(example.text, criterion) and plan(example.text).status == "planned":
            return example
    return None


def _is_judged(text: str, criterion: Criterion) -> bool:
    """Whether it is no longer prose. faff classes a DONE item by its first line."""
    if _DONE_REF.search(criterion.ref):
        return rules.kind_of(text.partition("\n")[0]) != "prose"
    return (rules.kind_of if "scenarios:" in criterion.ref else wording.kind_of)(text) != "prose"


def _with_a_keyword(body: str) -> Iterator[str]:
    """The same claim with `Then` or `MUST` in it. Quoted values are left as they are."""
    mends: list[str] = []
    for token in tokenize(body):
        before, after = body[: token.start], body[token.end :]
        if token.kind == "word" and token.text.lower() == "then":
            mends.insert(0, f"{before}Then{after}")
        elif token.after and (modal := [*_WEAK_MODAL.finditer(before, max(token.start - 20, 0))]):
            mends.append(f"{body[: modal[-1].start()]}MUST{body[modal[-1].end() :]}")
        elif token.kind == "word" and _RESULT_VERB.fullmatch(token.text):
            mends.append(f"{before}MUST {_PLAIN_FORMS.get(token.text) or singular(token.text)}{after}")
        elif token.kind == "mark" and token.text in _ARROWS:
            mends.append(f"{before.rstrip()} MUST return {after.lstrip()}")
    for mend in mends[:3]:
        yield mend
        if "\n" in mend and not re.search(r"^(?:```|\||- )", mend, re.MULTILINE):
            yield mend.replace("\n", " ")


def _with_examples(text: str, planned: Planned, world: World) -> Rewording | None:
    """The words that were understood stay, and an example stands in for each run of the others."""
    clauses = clauses_of(text)
    if not any(clause.names_a_request for clause in clauses):
        return None
    mended = text
    for start, end in reversed(planned.unchecked):
        part = next((clause.part for clause in reversed(clauses) if clause.tokens[0].start < end), "when")
        words, before, after = text[start:end], mended[:start], mended[end:]
        # A request that is made up in part would test something other than its author meant.
        if part == "when" or any(is_path(token) or method_of(token) for token in tokenize(words)):
            return None
        example = outcome_for(words, world) if part == "then" else precondition_for(words, world)
        if not example or example in mended:
            return None
        before = _LEADING_WORDS.sub("", before)
        if words.count("(") != words.count(")"):
            return None
        if before.endswith("(") and after.startswith(")"):
            before, after = before[:-1], after[1:]
        mended = (_with_an_outcome(before, example) if part == "then" else before + example) + after
    return Rewording(mended, tuple(text[start:end] for start, end in planned.unchecked))


def _with_an_outcome(head: str, outcome: str) -> str:
    if re.search(r"\b(?:then|and|but)\W{0,4}\Z", head, re.IGNORECASE):
        return f"{head}{outcome}"
    head = head.rstrip(" ,;:")
    if re.search(r"\b(?:must|shall|then)\b", head, re.IGNORECASE):
        return f"{head} and {outcome}"
    opening = "" if re.search(r"\bwhen\b", head, re.IGNORECASE) else "When the client sends "
    return f"{opening}{head} Then {outcome}"


def _as_a_scenario(body: str, world: World) -> Rewording | None:
    """The criterion's own request, or else the one that it hints at, with an outcome that can be checked."""
    clauses = clauses_of(body)
    start = next((clause.tokens[0].start for clause in clauses if clause.part == "then"), 0)
    outcome = body[start:]
    if any(map(is_path, tokenize(outcome))) or not (example := outcome_for(outcome, world)):
        return None
    if any(map(is_path, tokenize(body))):
        head = re.sub(r"\bthen\b", "Then", _LEADING_WORDS.sub("", body[:start]))
        return Rewording(_with_an_outcome(head, example), (outcome,))
    if any(clause.part == "given" for clause in clauses) or not (request := request_for(body, world)):
        return None
    return Rewording(f"{request} Then {example}", (body,))
