"""Progress and the summary, on stderr: live and in colour on a terminal, plain lines anywhere else."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Self

import click

from holdout.events import Event, Judged, Notice, Stage
from holdout.report.digest import TITLES, Digest, details, digest_of, place
from holdout.report.text import for_log, one_line
from holdout.verdict.result import Result, Row

if TYPE_CHECKING:
    import rich.progress

_COLOURS = {"unmet": "red", "needs-human": "yellow", "waived": "cyan", "met": "green"}
_PROGRESS_LINES = 50
_ROWS_OF_A_STATUS = 20


class Progress:
    """A listener for a run's events, for use as a context manager."""

    def __init__(self, *, hide_holdouts: bool = False) -> None:
        self._hides = hide_holdouts
        self._bar: rich.progress.Progress | None = None
        self._verdicts: Counter[str] = Counter()

    def __enter__(self) -> Self:
        if _on_a_terminal() and not os.environ.get("CI"):
            self._bar = _live_bar()
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def __call__(self, event: Event) -> None:
        match event:
            case Notice(may_quote_holdouts=True) if self._hides:
                self._say("warning: This one may quote a holdout scenario, so it is only in the report.")
            case Notice():
                self._say(f"warning: {event.message}")
            case Stage() if self._bar:
                self._bar.update(self._bar.task_ids[0], description=one_line(event.message))
            case Stage():
                self._say(event.message)
            case Judged():
                self._count(event)

    def _count(self, event: Judged) -> None:
        self._verdicts[event.verdict] += 1
        tally = ", ".join(f"{self._verdicts[name]:,} {name}" for name in TITLES if self._verdicts[name])
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=event.done, total=event.total, tally=tally)
        elif not self._hides and event.total <= _PROGRESS_LINES:
            self._say(f"[{event.done}/{event.total}] {one_line(event.ref)} {event.verdict}")
        elif event.done == event.total or event.done % max(event.total // 10, _PROGRESS_LINES) == 0:
            self._say(f"[{event.done}/{event.total}] {tally}")

    def _say(self, text: str) -> None:
        if self._bar:
            self._bar.console.out(for_log(text), highlight=False)
        else:
            print(for_log(text), file=sys.stderr, flush=True)


def print_summary(result: Result, *, hide_holdouts: bool = False) -> None:
    """Warnings are left out: `Progress` has shown each as it came."""
    coloured = _on_a_terminal() and not os.environ.get("NO_COLOR")
    click.echo("\n".join(_summary(digest_of(result, hide_holdouts=hide_holdouts))), err=True, color=coloured)


def _on_a_terminal() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _live_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=24),
        progress.TextColumn("{task.fields[tally]}", markup=False),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("Starting", total=None, tally="")
    return bar


def _summary(digest: Digest) -> Iterator[str]:
    result = digest.result
    if result.env_fault:
        yield from ("", _labelled("Not ready", result.env_fault))
    else:
        for status, rows in digest.groups.items():
            if status != "met":
                yield from _group(status, rows)
    if result.logs:
        yield _labelled("Last logs", result.logs)
    yield ""
    yield from (_labelled("Defect", defect) for defect in result.spec.defects)
    yield from (_labelled(label, text) for label, text in digest.facts)
    yield _labelled("Report", str(result.verdict_path.with_suffix(".md")))
    colour = "green" if result.exit_code == 0 else "red" if "unmet" in digest.counts else "yellow"
    verdict = click.style(f"{result.aggregate}: {digest.headline}", fg=colour, bold=True)
    tally = f"{digest.tally}; " if len(digest.counts) > 1 else ""
    yield f"\n{verdict} ({tally}{result.seconds:.1f} s)"


def _group(status: str, rows: list[Row]) -> Iterator[str]:
    for row in rows[:_ROWS_OF_A_STATUS]:
        label = click.style(status.upper(), fg=_COLOURS[status], bold=True)
        yield f"\n{label} {for_log(one_line(f'{place(row)} ({row.criterion.ref})'))}"
        yield _labelled("Criterion", row.criterion.body)
        yield from (_labelled(*line) for line in details(row))
    if len(rows) > _ROWS_OF_A_STATUS:
        yield f"\n... and {len(rows) - _ROWS_OF_A_STATUS:,} more {status} in the report"


def _labelled(label: str, text: str) -> str:
    """Further lines are indented, so that an app's text cannot pass for a line of ours."""
    return f"  {click.style(f'{label:<11}', dim=True)}" + for_log(text).rstrip().replace(
        "\n", "\n" + " " * 13
    )
