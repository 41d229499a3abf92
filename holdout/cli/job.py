"""The main job: judge a spec and print its verdict."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from holdout.cli import options
from holdout.errors import HoldoutError, SettingsError
from holdout.signals import Interrupted, held_back

if TYPE_CHECKING:
    from holdout.settings import Settings
    from holdout.verdict.result import Result


def run(given: Mapping[str, Any]) -> int:
    chosen = _with_the_old_verdict_void(options.chosen(given))

    with held_back():
        from holdout.judge import evaluate
        from holdout.report.terminal import Progress
        from holdout.settings import validated

    with _leaving_no_env(chosen):
        settings, as_json = validated(chosen), chosen.get("json", False)
        if not isinstance(spec := chosen.get("spec"), str) or not spec.strip():
            raise SettingsError("Name the spec with --spec PATH. See --help.")
        if not isinstance(as_json, bool):
            raise SettingsError("Bad --json: it should be true or false.")
    if spec == "-" and str(settings.env_handle) == "-":
        raise SettingsError("--spec and --env-handle cannot both be read from stdin. Put one in a file.")
    try:
        with Progress(hide_holdouts=settings.hide_holdouts) as progress:
            result = evaluate(spec, settings, on_event=progress)
    except Interrupted as stop:
        if stop.result:
            _show(stop.result, settings, as_json)
        raise
    _show(result, settings, as_json)
    return result.exit_code


def void_unusable(given: Mapping[str, Any]) -> None:
    """Replace the old verdict of a run whose options cannot all be read."""
    from holdout.settings_file import salvaged

    if given.get("env_handle"):
        _warn("The handed env is left up, because the options could not be read.")
    _void(salvaged(given.get("config"), given))


def _with_the_old_verdict_void(given: dict[str, Any]) -> dict[str, Any]:
    """This comes before the slow imports and before any option is validated: either can be the end."""
    from holdout.settings_file import layered

    config = given.pop("config", None)
    try:
        chosen = layered(config, given)
    except (HoldoutError, Interrupted):
        void_unusable({"config": config, **given})
        raise
    with _leaving_no_env(chosen):
        try:
            _void(chosen)
        except Interrupted:
            _void(chosen)
            raise
    return chosen


@contextmanager
def _leaving_no_env(chosen: Mapping[str, Any]) -> Iterator[None]:
    """A handed env is ours to remove even if a bad setting ends the run before it begins."""
    try:
        yield
    except HoldoutError:
        from env_slots.handed import read_handle, tear_down
        from env_slots.protocol import SlotError

        if chosen.get("env_handle") and not chosen.get("keep") and chosen.get("spec") != chosen["env_handle"]:
            try:
                tear_down(read_handle(Path(str(chosen["env_handle"]))), str(Path.cwd()))
            except SlotError as error:
                _warn(str(error))
        raise


def _warn(message: str) -> None:
    from holdout.report.text import for_log

    click.echo(for_log(f"warning: {message}"), err=True)


def _void(chosen: Mapping[str, Any]) -> None:
    from holdout.verdict.store import DEFAULT_STORE, Store

    if key := chosen.get("issue") or chosen.get("run"):
        run_dir = Path(str(chosen["run_dir"])) if chosen.get("run_dir") else None
        Store(str(key), Path(str(chosen.get("out") or DEFAULT_STORE)), run_dir).void()


def _show(result: "Result", settings: "Settings", as_json: bool) -> None:
    from holdout.report.block import bare, fenced
    from holdout.report.terminal import print_summary

    print_summary(result, hide_holdouts=settings.hide_holdouts)
    click.echo(bare(result.block) if as_json else fenced(result.block))
