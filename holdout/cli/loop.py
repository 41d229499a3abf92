"""`loop`: build and judge in rounds."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from holdout.cli import options
from holdout.errors import SettingsError

if TYPE_CHECKING:
    from holdout.settings import Settings
    from holdout.verdict.result import Result

_RESULTS = """\b
Exit codes:
  0  success       every criterion held in one pass
  3  needs-human   nothing is left that a builder can mend
  4  round-cap     --max-rounds
  5  stalled       the same failures for --stall-rounds
  6  time-budget   --max-seconds
  7  cost-budget   --max-cost
  8  tampered      the builder edited what judges it
  9  declined      the answer to --ask was no
"""
_COUNT, _AMOUNT = click.IntRange(min=1), click.FloatRange(min=0, min_open=True, max=1e9)


@click.command(epilog=_RESULTS)
@click.option("--builder", metavar="COMMAND", required=True, help="Gets one failure a round, on stdin.")
@click.option("--max-rounds", metavar="N", type=_COUNT, default=12, help="The round cap (12).")
@click.option(
    "--stall-rounds", metavar="N", type=_COUNT, default=3, help="Rounds with the same failures (3)."
)
@click.option("--max-seconds", metavar="S", type=_AMOUNT, default=14400, help="The time budget (14400).")
@click.option("--max-cost", metavar="N", type=_AMOUNT, help="The budget for what the builder reports.")
@click.option("--ask", is_flag=True, help="Ask before each round.")
@click.option("--fresh", is_flag=True, help="Start anew instead of resuming.")
@click.option("--progress", metavar="FILE", default="PROGRESS.md", help="Where things stand (PROGRESS.md).")
@options.job_options
def command(builder: str, ask: bool, fresh: bool, progress: str, **given: Any) -> None:
    """Hand a builder one failing criterion a round, and judge everything afresh after each."""
    from holdout.judge import evaluate
    from holdout.loop.choices import Caps
    from holdout.loop.rounds import Job, Loop
    from holdout.loop.state import Stop
    from holdout.report.block import bare, fenced
    from holdout.report.terminal import Progress, print_summary
    from holdout.report.text import for_log
    from holdout.settings import validated
    from holdout.settings_file import layered

    caps = Caps(*(given.pop(name) for name in ("max_rounds", "stall_rounds", "max_seconds", "max_cost")))
    config = given.pop("config")
    chosen = layered(config, options.chosen(given))
    if not isinstance(spec := chosen.get("spec"), str) or spec.strip() in ("", "-"):
        raise SettingsError(
            "Name the spec with --spec PATH. The loop reads it each round, so not from stdin."
        )
    settings, state_file = _for_rounds(validated(chosen))
    if fresh:
        state_file.unlink(missing_ok=True)

    def judge(settings: "Settings") -> "Result":
        with Progress(hide_holdouts=settings.hide_holdouts) as listener:
            return evaluate(spec, settings, on_event=listener)

    def approve(number: int, target: str) -> bool:
        try:
            return not ask or click.confirm(f"Round {number}: hand {target} to the builder?", err=True)
        except click.Abort:
            return False

    def say(message: str) -> None:
        click.echo(for_log(message), err=True)

    if settings.url:
        say("Warning: with --url the env is not new in each round. The builder must reload the app itself.")
    loop = Loop(Job(spec, settings, builder, caps, Path(progress), state_file, judge, approve, say))
    stop, why = loop.run()
    if loop.result and stop is not Stop.TAMPERED:
        print_summary(loop.result, hide_holdouts=settings.hide_holdouts)
        click.echo(bare(loop.result.block) if chosen.get("json") else fenced(loop.result.block))
    say(f"Loop result: {stop.label}. {why}")
    raise click.exceptions.Exit(stop.value)


def _for_rounds(settings: "Settings") -> tuple["Settings", Path]:
    """The settings that every round is judged with, and the loop's state file."""
    from holdout.verdict.store import Store

    for name in ("only", "shard", "keep", "env_handle"):
        if getattr(settings, name):
            option = name.replace("_", "-")
            raise SettingsError(f"Each round judges everything in a new env, so loop cannot take --{option}.")
    key = Store(settings.issue or settings.run or "loop", settings.out).key
    # The builder shares this terminal's log, and `.loop` can be no verdict's key.
    changes: dict[str, Any] = {"hide_holdouts": True, "run": settings.run if settings.issue else key}
    if not settings.plans and (settings.model or settings.planner_command):
        changes["plans"] = settings.out / ".loop" / f"{key}.plans.yaml"
    return settings.model_copy(update=changes), settings.out / ".loop" / f"{key}.state"
