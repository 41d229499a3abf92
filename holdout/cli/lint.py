"""`lint`: which criteria will need a human, why, and a rewording."""

import json
from typing import Any

import click

from holdout.cli.options import settings_from, spec_config_option, spec_options
from holdout.report.text import for_log

EXIT_CODES = """\b
Exit codes:
  0  no criterion needs a human
  1  a Shape Up tree has a defect of its own
  2  bad usage, or input that cannot be read
  3  a criterion needs a human, or there are none
"""


@click.command("lint", epilog=EXIT_CODES)
@spec_options
@spec_config_option
@click.option("--context", multiple=True, metavar="FILE", help="How to call the app. Repeatable.")
@click.option("--plans", metavar="FILE", help="Count the plans in this file. It is never written.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.pass_context
def command(ctx: click.Context, /, spec: str, as_json: bool, **given: Any) -> None:
    """Say which criteria will need a human, and how to reword them. No model is asked."""
    from holdout.lint.review import review
    from holdout.lint.view import as_data, as_text

    found = review(spec, settings_from(**given))
    for warning in found.warnings:
        click.echo(for_log(warning), err=True)
    click.echo(json.dumps(as_data(found), indent=2) if as_json else as_text(found).encode())
    ctx.exit(found.exit_code)
