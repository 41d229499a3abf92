"""A review as text for a person, and as data for a script."""

from collections.abc import Iterator
from typing import Any

from holdout.lint.review import Finding, Review
from holdout.report.text import counted, for_log, one_line, visible

_MARGIN = " " * 13
_SHOWN = 300


def as_text(review: Review) -> str:
    blocks = ["\n".join(_lines(finding)) for finding in review.findings]
    blocks += [f"Defect: {one_line(defect)}" for defect in review.spec.defects]
    return for_log("\n\n".join([*blocks, *_prospect(review), _share(review)]))


def as_data(review: Review) -> dict[str, Any]:
    total = len(review.findings)
    return {
        "dialect": review.spec.dialect,
        "criteria": [_row(finding) for finding in review.findings],
        "defects": review.spec.defects,
        "warnings": review.warnings,
        "total": total,
        "automatic": review.automatic,
        "share": review.automatic / total if total else 0,
    }


def _lines(finding: Finding) -> Iterator[str]:
    criterion, advice = finding.criterion, finding.advice
    place = f"{criterion.file}:{criterion.line}"
    yield f"{one_line(place)}  {one_line(criterion.ref)}  {criterion.kind}, {finding.planned.status}"
    yield f"  {_clipped(criterion.body or criterion.text)}"
    if not advice:
        return
    fields = {
        "blocked by": ", ".join(f'"{_clipped(words)}"' for words in finding.blocking),
        "why": _clipped(advice.why) + f" [{advice.problem}]",
        "mend": one_line(advice.mend),
    }
    if rewording := advice.rewording:
        fields["write" if rewording.is_faithful else "example"] = visible(rewording.text)
    for name, words in fields.items():
        if words:
            yield f"  {name:<11}" + words.replace("\n", f"\n{_MARGIN}")


def _clipped(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= _SHOWN else line[: _SHOWN - 1] + "…"


def _prospect(review: Review) -> Iterator[str]:
    offered = [one.advice.rewording for one in review.findings if one.advice and one.advice.rewording]
    if not all(rewording.is_faithful for rewording in offered):
        yield "Each example can be planned, but its paths and values are made up. Put in your own."


def _share(review: Review) -> str:
    total, automatic = len(review.findings), review.automatic
    if not total:
        return "There are no criteria, so a human is needed."
    # Rounded down, so that 100% means all of them.
    share = f"{automatic * 100 // total}%"
    verb = "needs" if total == 1 else "need"
    return f"{automatic:,} of {counted(total, 'criterion', 'criteria')} ({share}) {verb} no human."


def _row(finding: Finding) -> dict[str, Any]:
    criterion, advice = finding.criterion, finding.advice
    rewording = advice.rewording if advice else None
    return {
        "id": criterion.ref,
        "file": criterion.file,
        "line": criterion.line,
        "text": criterion.body,
        "class": criterion.kind,
        "holdout": criterion.holdout,
        "status": finding.planned.status,
        "blocking": finding.blocking,
        "problem": advice and advice.problem,
        "why": advice and advice.why,
        "mend": advice and advice.mend,
        "rewording": rewording and rewording.text,
        "made_up_for": rewording.replaces if rewording else (),
    }
