"""`verdicts`: roll up the store."""

import json
from pathlib import Path

import click

from holdout.errors import SettingsError
from holdout.verdict.association import roll_up_store
from holdout.verdict.documents import parse_object, read_object
from holdout.verdict.store import DEFAULT_STORE


@click.command("verdicts")
@click.option(
    "--association",
    required=True,
    metavar="JSON|@FILE|-",
    help='Which requirement each key speaks of, such as {"KILN-7": "PRDR-1"}.',
)
@click.option("--out", "--dir", "store", metavar="DIR", help=f"The store ({DEFAULT_STORE}).")
@click.option("--json", "one_line", is_flag=True, help="Print one line.")
def command(association: str, store: str | None, one_line: bool) -> None:
    """Gate every verdict in the store again, and say which requirements are met."""
    if association == "-" or association.startswith("@"):
        requirements = read_object(association.removeprefix("@"))
    else:
        requirements = parse_object(association, "--association")
    if not all(isinstance(name, str) and name.strip() for name in requirements.values()):
        raise SettingsError('--association must map each key to a name, such as {"KILN-7": "PRDR-1"}.')
    folder = Path(store or DEFAULT_STORE)
    if not folder.is_dir():
        click.echo(f"Warning: there is no store at {folder}.", err=True)
    click.echo(json.dumps(roll_up_store(folder, requirements), indent=None if one_line else 2))
