"""`plan`: what would be sent and checked, with no env."""

from collections import Counter
from typing import Any

import click

from holdout import exact_json
from holdout.cli.options import planning_options, settings_from, spec_config_option, spec_options
from holdout.events import Event, Stage
from holdout.report.text import counted, for_log


@click.command("plan")
@spec_options
@spec_config_option
@planning_options
@click.option("--json", "as_json", is_flag=True, help="Print the plans as JSON.")
@click.option("--brief", is_flag=True, help="Print the request that a model would get, and ask none.")
def command(spec: str, as_json: bool, brief: bool, **given: Any) -> None:
    """Show what would be sent and checked. With --plans, update the plan file."""
    from holdout.plan.planner import Planner
    from holdout.plan.view import as_data, as_text
    from holdout.reading import spec_for

    if as_json and brief:
        raise click.UsageError("Give --json or --brief, not both.")
    settings = settings_from(**given)
    found = spec_for(spec, settings)
    planner = Planner(found, found.criteria, settings)
    if brief:
        request = planner.brief()
        click.echo(request.encode(), nl=False)
        _say(
            *found.warnings, *planner.warnings, *([] if request else ["Nothing is left for a model to plan."])
        )
        return
    planning = planner.plan(_show_stage)
    rows = [(criterion, planning.planned[criterion.ref]) for criterion in found.criteria]
    if as_json:
        plans = [as_data(criterion, planned, planner.hashes[criterion.ref]) for criterion, planned in rows]
        document = {"plans": plans, "model_usage": dict(planning.model_usage), "warnings": planning.warnings}
        click.echo(exact_json.dumps(document, indent=2).encode(errors="backslashreplace"))
    else:
        click.echo(for_log("\n".join(as_text(criterion, planned) for criterion, planned in rows)))
    _say(*found.warnings, *planning.warnings)
    statuses = Counter(planned.status for _, planned in rows)
    shares = ", ".join(f"{statuses[status]} {status}" for status in ("planned", "partial", "unplanned"))
    _say(f"{counted(len(rows), 'criterion', 'criteria')}: {shares}.")
    if planning.model_usage:
        _say(
            "Planner: "
            + ", ".join(f"{name.replace('_', ' ')} {n:,}" for name, n in planning.model_usage.items())
            + "."
        )


def _show_stage(event: Event) -> None:
    if isinstance(event, Stage):
        _say(event.message)


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(for_log(line), err=True)
