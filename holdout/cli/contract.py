"""`contract`: gate a verdict or an env handle."""

import json
from collections.abc import Mapping
from typing import Any

import click

from holdout.verdict.documents import read_object
from holdout.verdict.gate import gate_verdict

_input = click.option("--in", "source", metavar="FILE", default="-", help="Read this file, not stdin.")


@click.group("contract")
def command() -> None:
    """Gate the bare JSON on stdin and print it normalised.

    Exit 0 means well-formed, not passing; 1, that it has violations; 2, that it cannot be read.
    """


@command.command("holdout-verdict")
@_input
@click.option("--require-spawner-attested", is_flag=True, help="The verdict must come from a cage.")
def holdout_verdict(source: str, require_spawner_attested: bool) -> None:
    """Gate a verdict."""
    _report(gate_verdict(read_object(source), require_attested=require_spawner_attested))


@command.command("env-handle")
@_input
def env_handle(source: str) -> None:
    """Gate an env handle. No request is sent."""
    from env_slots.handle import gate_handle

    _report(gate_handle(read_object(source)))


def _report(gated: Mapping[str, Any]) -> None:
    click.echo(json.dumps(gated, indent=2))
    raise click.exceptions.Exit(1 if gated["violations"] else 0)
