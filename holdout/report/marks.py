"""Which of a criterion's words were checked, which failed, and which nothing checks."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from holdout.verdict.result import Row

Span = tuple[int, int]


def marked(row: Row) -> list[tuple[str, str]]:
    """The body in runs, each `checked`, `failed`, `unchecked` or, with an empty mark, none of these."""
    body = row.criterion.body
    marks = [""] * len(body)
    for mark, spans in _layers(row):
        for start, end in spans:
            marks[start:end] = [mark] * len(marks[start:end])
    runs = groupby(zip(marks, body, strict=True), key=lambda pair: pair[0])
    texts = [(mark, "".join(character for _, character in run)) for mark, run in runs]
    return [("" if text.isspace() else mark, text) for mark, text in texts]


def _layers(row: Row) -> Iterator[tuple[str, Iterable[Span]]]:
    """Each is painted over those before it."""
    body, planned = row.criterion.body, row.planned
    # Words that a plan covers were still not checked if it never ran, or stopped on a fault.
    if row.evidence and (row.waivable or row.verdict != "needs-human"):
        yield "checked", planned.checked
    if row.verdict == "unmet":
        findings = [finding for step in row.evidence for finding in step.findings if finding.quote]
        failed = {finding.quote for finding in findings if finding.held is False}
        held = {finding.quote for finding in findings if finding.held} - failed
        for quote in failed | _not_shown(row, held, failed):
            yield "", _places(quote, body)
        for quote in failed:
            # Words that stand twice might be those of a check that held.
            if len(places := _places(quote, body)) == 1:
                yield "failed", places
    yield "unchecked", planned.unchecked or (() if planned.plan else ((0, len(body)),))


def _not_shown(row: Row, held: set[str], failed: set[str]) -> set[str]:
    """The quotes of checks that did not hold, and of the steps after the one that failed."""
    quotes: set[str] = set()
    stopped = False
    for step in row.planned.plan.steps if row.planned.plan else ():
        checks = {check.quote for check in getattr(step, "checks", ())}
        quotes |= checks - held
        if stopped and not checks & held:
            quotes.add(step.quote)
        stopped = stopped or bool(checks & failed)
    return quotes - {""}


def _places(quote: str, body: str) -> list[Span]:
    """A quote may be wrapped differently from the body."""
    return [found.span() for found in re.finditer(r"\s+".join(map(re.escape, quote.split())), body)]
