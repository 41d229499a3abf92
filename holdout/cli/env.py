"""`env up`, `env down` and `env prune`: the env slots without the judge."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from env_slots.protocol import EnvNotReady, SlotError, SlotUsageError
from holdout.cli import options
from holdout.errors import SettingsError

_NOT_READY = 3


@click.group("env")
def command() -> None:
    """Bring an env up, take one down, or remove what dead runs left."""


@command.command()
@options.config_option
@options.env_options
@click.option("--json", "bare", is_flag=True, help="Print the handle as bare JSON, not a fenced block.")
def up(bare: bool, **given: Any) -> None:
    """Bring the env up, print its handle, and leave it running. Exit 3 if it does not get ready."""
    from env_slots.handle import FENCE_INFO, gate_handle
    from env_slots.lifecycle import bring_up
    from holdout.provision import env_request
    from holdout.slot_choice import slot_name

    settings = options.settings_from(**given)
    request = replace(env_request(settings, warn=_warn), keep=True, keep_unready=False)
    with _reported(_NOT_READY):
        handle = gate_handle(bring_up(slot_name(settings), request).handle)
    text = json.dumps(handle, indent=2)
    click.echo(text if bare else f"```{FENCE_INFO}\n{text}\n```")


@command.command()
@click.argument("ref", required=False)
@click.option("--env-handle", metavar="FILE", help="The env's handle; - is stdin.")
@click.option("--slot", metavar="NAME", help="The slot that made REF, if it is not one of ours.")
def down(ref: str | None, env_handle: str | None, slot: str | None) -> None:
    """Remove the env with this teardown_ref, or the one that a handle describes. Exit 1 if that fails.

    With neither, the handle is read from stdin.
    """
    from env_slots.handed import read_handle, tear_down
    from env_slots.leases import REF, Lease
    from env_slots.registry import find_slot

    if (ref and env_handle) or not (ref or env_handle or not sys.stdin.isatty()):
        raise click.UsageError("Give either a teardown_ref or --env-handle.")
    with _reported(1):
        if ref is None or Path(ref).is_file() or ref == "-":
            tear_down(read_handle(Path(ref or env_handle or "-")), str(Path.cwd()))
        elif lease := Lease.find(ref):
            lease.release()
        elif slot or ref.startswith("faff-compose-"):
            find_slot(slot or "compose").down(ref)
        elif REF.fullmatch(ref):
            _warn(f"There is no lease for {ref}. It is gone, or its lease is in another FAFF_EVALUATE_STATE.")
        else:
            raise SlotUsageError(
                f"{ref} is neither a handle file nor a ref of ours. Name its slot with --slot."
            )


@command.command()
@click.option(
    "--older-than",
    type=click.FloatRange(min=0),
    default=24,
    metavar="HOURS",
    help="The age at which another machine's stack on this engine counts as dead (24).",
)
def prune(older_than: float) -> None:
    """Remove what dead runs left, and print each ref. Live runs and kept envs stay. Exit 1 if any is left."""
    from env_slots.prune import prune_engine, prune_leases

    failures: list[str] = []
    for ref in prune_leases(failures.append):
        click.echo(ref)
    try:
        for ref in prune_engine(older_than * 3600):
            click.echo(ref)
    except SlotError as error:
        _warn(f"Docker was not swept. {error}")
    if failures:
        raise click.ClickException("\n".join(failures))


def _warn(message: str) -> None:
    click.echo(f"Warning: {_printable(message)}", err=True)


@contextmanager
def _reported(exit_code: int) -> Iterator[None]:
    try:
        yield
    except SlotUsageError as error:
        raise SettingsError(str(error)) from error
    except SlotError as error:
        logs = error.logs if isinstance(error, EnvNotReady) else ""
        click.echo(_printable(f"Error: {error}\n{logs}".strip()), err=True)
        raise click.exceptions.Exit(exit_code) from error


def _printable(text: str) -> str:
    """An app's log must not drive the terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else "\ufffd" for each in text)
