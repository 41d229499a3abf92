"""`waive`: log a person's sign-off."""

from datetime import UTC, datetime
from typing import Any

import click

from holdout.cli import options
from holdout.errors import SettingsError
from holdout.reading import spec_for
from holdout.verdict.result import Waiver
from holdout.verdict.scope import find
from holdout.verdict.waivers import log_waiver


@click.command("waive")
@click.argument("ref", metavar="ID")
@options.spec_options
@options.spec_config_option
@click.option("--dimensions", metavar="LIST", help="The Shape Up dimensions that the run judges.")
@click.option("--criteria", metavar="FILE", help="The criteria.json that the run regrades.")
@click.option("--waivers", metavar="FILE", help="The file to log it in; needed unless the settings name one.")
@click.option("--by", required=True, metavar="NAME", help="Who decided.")
@click.option("--reason", required=True, metavar="TEXT", help="Why the criterion is accepted.")
def command(ref: str, by: str, reason: str, **given: Any) -> None:
    """Log that a person accepts a criterion which no machine can judge.

    The waiver lapses when the criterion's text changes. It never covers a row that is unmet, met a fault
    at run time, or was not run.
    """
    settings = options.settings_from(**given)
    if settings.waivers is None:
        raise SettingsError("Name the file to log it in with --waivers FILE.")
    if not (by.strip() and reason.strip() and (by + reason).isprintable()):
        raise SettingsError("--by and --reason must say who decided and why, each on one line of text.")
    criterion = find(spec_for(given["spec"], settings).criteria, ref)
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    log_waiver(settings.waivers, criterion, Waiver(by.strip(), reason.strip(), now), settings.limits)
    click.echo(f"Waived {ref} ({criterion.file}:{criterion.line}) in {settings.waivers}.", err=True)
