"""`init`: a starter spec and settings file."""

import shlex
from pathlib import Path

import click

from holdout.lint.starter import write_starter
from holdout.report.text import for_log


@click.command("init")
@click.argument("folder", type=Path, default=".")
@click.option("--spec", type=Path, default="spec.md", metavar="FILE", help="The spec's name (spec.md).")
@click.option(
    "--config", type=Path, default="holdout.yaml", metavar="FILE", help="The settings' name (holdout.yaml)."
)
def command(folder: Path, spec: Path, config: Path) -> None:
    """Write a starter spec and settings file in FOLDER, by default here. Nothing is overwritten."""
    spec, config = folder / spec, folder / config
    write_starter(spec, config)
    next_steps = (
        f"Wrote {spec} and {config}. Put in your own criteria, then:\n"
        f"  faff-evaluate lint --spec {shlex.quote(str(spec))}\n"
        f"  faff-evaluate --config {shlex.quote(str(config))} --start 'python app.py'"
    )
    click.echo(for_log(next_steps), err=True)
