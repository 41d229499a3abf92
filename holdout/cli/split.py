"""`split`: the spec as a builder may see it."""

from pathlib import Path

import click

from holdout.cli.options import limits_from, spec_config_option
from holdout.errors import SpecError
from holdout.spec.detect import detect
from holdout.spec.read import DIALECTS, read_source
from holdout.spec.split import builder_view

_FILE_DIALECTS = [name for name in DIALECTS if name not in ("shapeup", "contract")]


@click.command("split")
@click.option("--spec", default="-", metavar="FILE", help="The spec, or - for stdin (the default).")
@click.option(
    "--view", type=click.Choice(["builder", "full"]), default="builder", help="Whose view to print."
)
@click.option(
    "--dialect", type=click.Choice(_FILE_DIALECTS), default="auto", help="How the spec is laid out."
)
@spec_config_option
def command(spec: str, view: str, dialect: str, config: str | None) -> None:
    """Print the spec without its holdout scenarios."""
    if Path(spec).is_dir():
        raise SpecError(f"{spec} is a folder. Split its files one at a time.")
    limits = limits_from(config)
    text = read_source(spec, limits)
    if view == "builder":
        text = builder_view(text, spec, detect(text, spec) if dialect == "auto" else dialect, limits)
    click.echo(text.encode(), nl=False)
