"""One criterion's verdict, from what was planned and what was seen."""

from collections.abc import Iterable
from dataclasses import replace

from holdout.plan.types import Planned
from holdout.probe.outcome import Evidence, Finding, Outcome
from holdout.redact import Redactor
from holdout.spec.criterion import Criterion
from holdout.verdict.result import Row
from holdout.verdict.rollup import RowVerdict

NOT_PLANNED = Planned("unplanned")
DETAIL_LENGTH = 2000
_CUT = "…[truncated]"


def row_of(criterion: Criterion, planned: Planned, outcome: Outcome | None) -> Row:
    """`outcome` is None where there was no plan to run."""
    if criterion.kind == "prose":
        reason = criterion.blocker or "This is prose, so a person must judge it."
        return _for_a_human(criterion, planned, reason)
    if criterion.blocker or outcome is None or planned.status == "unplanned":
        return _for_a_human(criterion, planned, criterion.blocker or _what_is_left(criterion, planned))
    findings = [(step, finding) for step in outcome.evidence for finding in step.findings]
    if outcome.state == "failed" and (refuted := [pair for pair in findings if _shows(pair[1], False)]):
        return _decided(criterion, planned, "unmet", outcome, refuted)
    proved = [pair for pair in findings if _shows(pair[1], True)]
    # The probe's word is not enough: a pass needs a check of the criterion's own words that held.
    if outcome.state == "held" and proved and all(finding.held for _, finding in findings):
        row = _decided(criterion, planned, "met", outcome, proved)
        if planned.status == "planned" and not planned.unchecked:
            return row
        reason = _with_hint(f"What could be checked held. {_what_is_left(criterion, planned)}", criterion)
        return replace(row, verdict="needs-human", reason=reason, reason_code="no-surface", waivable=True)
    return Row(
        criterion,
        planned,
        "needs-human",
        outcome.evidence,
        exercised=_joined(step.action for step in outcome.evidence),
        repro=outcome.evidence[-1].repro if outcome.evidence else "",
        reason=_sentence(outcome.reason) or "No check of the criterion's own words decided anything.",
        reason_code=outcome.code or "no-surface",
    )


def not_exercised(criterion: Criterion, planned: Planned, why: str, env_not_ready: bool = False) -> Row:
    if criterion.kind == "prose":
        return replace(row_of(criterion, planned, None), waivable=False)
    code = "env-not-ready" if env_not_ready else "no-surface"
    return Row(criterion, planned, "needs-human", reason=f"Not exercised. {why}".strip(), reason_code=code)


def fit_to_show(row: Row, redact: Redactor) -> Row:
    """Redacts the words that came from the spec. What came from the app already is redacted."""
    if not redact.secrets and not row.reason:
        return row
    criterion, planned = row.criterion, row.planned
    if (body := redact(criterion.body)) != criterion.body:

        def moved(spans: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
            return tuple((len(redact(criterion.body[:a])), len(redact(criterion.body[:b]))) for a, b in spans)

        planned = replace(planned, checked=moved(planned.checked), unchecked=moved(planned.unchecked))
    shown = replace(
        criterion,
        body=body,
        text=redact(criterion.text),
        title=redact(criterion.title),
        background=redact(criterion.background),
    )
    from_the_probe = row.evidence and not row.waivable
    reason = row.reason and _clipped(row.reason if from_the_probe else redact(row.reason))
    return replace(
        row, criterion=shown, planned=replace(planned, reason=redact(planned.reason)), reason=reason
    )


def _shows(finding: Finding, held: bool) -> bool:
    """A guard quotes no words, so it neither proves nor refutes the criterion."""
    return bool(finding.quote) and finding.held is held


def _decided(
    criterion: Criterion,
    planned: Planned,
    verdict: RowVerdict,
    outcome: Outcome,
    grounds: list[tuple[Evidence, Finding]],
) -> Row:
    return Row(
        criterion,
        planned,
        verdict,
        outcome.evidence,
        exercised=_joined(step.action for step in outcome.evidence),
        expected=_joined(finding.expected for _, finding in grounds),
        observed=_joined(finding.observed for _, finding in grounds),
        repro=grounds[0][0].repro,
    )


def _for_a_human(criterion: Criterion, planned: Planned, reason: str) -> Row:
    code = "human-only" if criterion.kind == "prose" else "no-surface"
    reason = _with_hint(reason, criterion)
    return Row(criterion, planned, "needs-human", reason=reason, reason_code=code, waivable=True)


def _what_is_left(criterion: Criterion, planned: Planned) -> str:
    words = [" ".join(criterion.body[start:end].split()) for start, end in planned.unchecked]
    unsaid = ", ".join(f'"{one}"' for one in words if one not in " ".join(planned.reason.split()))
    if unsaid and (planned.runs or not planned.reason):
        return f"{_sentence(planned.reason)} Not checked: {unsaid}.".strip()
    return _sentence(planned.reason or "It could not be planned.")


def _with_hint(reason: str, criterion: Criterion) -> str:
    return reason if criterion.hint in reason else f"{_sentence(reason)} {criterion.hint}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text[-1:] in ("", ".", "?", "!") else ".")


def _joined(parts: Iterable[str]) -> str | None:
    shown = [part or "(empty)" for part in parts]
    return _clipped("; ".join(shown)) if shown else None


def _clipped(text: str) -> str:
    return text if len(text) <= DETAIL_LENGTH else text[: DETAIL_LENGTH - len(_CUT)] + _CUT
