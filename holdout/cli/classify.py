"""`classify`: the criteria of a spec, and their classes."""

import json
from pathlib import Path

import click

from holdout.cli.options import limits_from, spec_config_option
from holdout.spec.listing import listing
from holdout.spec.read import DIALECTS, read_spec


@click.command("classify")
@click.option("--spec", default="-", metavar="PATH", help="A file, a folder, or - for stdin (the default).")
@click.option("--dialect", type=click.Choice(DIALECTS), default="auto", help="How the spec is laid out.")
@click.option("--issue", metavar="ID", help="Give each DONE item an ac_id under this issue.")
@click.option("--task", metavar="ID", help="The task of a Shape Up tree.")
@click.option("--feature", metavar="SLUG", help="The feature of a Shape Up tree.")
@click.option("--dimensions", default="", metavar="LIST", help="Shape Up dimensions, separated by commas.")
@click.option("--dimensions-dir", type=Path, metavar="DIR", help="A folder of your own Shape Up dimensions.")
@click.option("--json", "one_line", is_flag=True, help="Print the JSON on one line.")
@spec_config_option
def command(
    spec: str,
    dialect: str,
    issue: str | None,
    task: str | None,
    feature: str | None,
    dimensions: str,
    dimensions_dir: Path | None,
    one_line: bool,
    config: str | None,
) -> None:
    """Print a spec's criteria and their classes as JSON."""
    found = read_spec(
        spec,
        dialect=dialect,
        task=task,
        feature=feature,
        dimensions=dimensions.replace(",", " ").split(),
        dimensions_dir=dimensions_dir,
        limits=limits_from(config),
    )
    click.echo(json.dumps(listing(found, issue), indent=None if one_line else 2))
    skipped = [f"{each.file}:{each.line}: {each.blocker}" for each in found.criteria if each.skipped]
    for advisory in (*found.warnings, *skipped):
        click.echo(advisory, err=True)
