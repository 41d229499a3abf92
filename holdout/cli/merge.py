"""`merge`: join the verdicts of a run's shards."""

from collections import Counter
from pathlib import Path

import click

from holdout.errors import SettingsError
from holdout.report.block import bare, fenced
from holdout.report.text import for_log
from holdout.verdict.documents import read_object
from holdout.verdict.shards import merge
from holdout.verdict.store import DEFAULT_STORE, Store


@click.command("merge")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print bare JSON instead of the fenced block.")
@click.option("--strict", is_flag=True, help="Exit 1 when a human is needed.")
@click.option("--issue", "--run", "key", metavar="ID", help="Also store the verdict under this key.")
@click.option("--out", metavar="DIR", help=f"The store ({DEFAULT_STORE}).")
@click.option("--run-dir", metavar="DIR", help="Also write it to DIR/<key>/holdout.json.")
def command(
    files: tuple[str, ...], as_json: bool, strict: bool, key: str | None, out: str | None, run_dir: str | None
) -> None:
    """Join the shards' verdicts, bare or fenced, into one. The exit codes are the main job's."""
    if key is None and (out or run_dir):
        raise SettingsError("--out and --run-dir need --issue or --run, to name the verdict.")
    store = (
        None if key is None else Store(key, Path(out or DEFAULT_STORE), Path(run_dir) if run_dir else None)
    )
    if store and store.path.resolve() not in {Path(name).resolve() for name in files}:
        store.void()
    merged = merge([(name, read_object(name, fenced_too=True)) for name in files], strict=strict)
    block = merged.block | ({"issue": key} if key else {})
    if store:
        store.begin()
        store.write(block)
    for warning in merged.warnings:
        click.echo(for_log(f"warning: {warning}"), err=True)
    counts = Counter(row["verdict"] for row in merged.block["criteria"])
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("met", "unmet", "needs-human"))
    click.echo(f"{block['aggregate']}: {tally}", err=True)
    click.echo(bare(block) if as_json else fenced(block))
    raise click.exceptions.Exit(merged.exit_code)
