"""Turns of phrase, each with the plainer words that stand for it. `restating` applies them in order.

A line of a table is `pattern => plainer words`. The pattern is in the grammar's notation, and sees articles
and modals too. The run in `{braces}` is replaced, `!(...)` must not come next, and `^` and `$` are the
criterion's ends. In the plainer words, `$0` is the run's first token, `$-1` its last and `$x` its part
`(x: ...)`; backticks make a name of it. Whatever is dropped here is never checked, so only words that ask for
nothing belong.
"""

from pathlib import Path

_TABLES = (
    "set_up told_set_up verbs variables observer earlier_responses sent_values glosses requests repeats times"
    " fillers outcomes slips"
)


def _table(name: str) -> dict[str, str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition(" =>") for line in lines if line and not line.startswith("#"))
    return {pattern: plain.strip() for pattern, _, plain in rows}


SHORTHANDS = _table("shorthands")
RESTATEMENTS = {pattern: plain for name in _TABLES.split() for pattern, plain in _table(name).items()}
