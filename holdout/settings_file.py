"""Reads the settings file and lays the command line over it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from holdout.errors import SettingsError
from holdout.files import read_text
from holdout.limits import Limits

VERSION = 1
ENV_CHOICES = ("compose", "start", "url", "env_handle", "env_command", "slot")
PATHS = frozenset({
    "spec", "dimensions_dir", "context", "plans", "compose", "env_handle", "env_file", "chromium",
    "run_dir", "out", "junit", "html", "feedback", "criteria", "waivers",
})  # fmt: skip
# Options that answer one question. Any of them on the command line replaces the file's whole answer.
RIVALS = (ENV_CHOICES, ("issue", "run"), ("model", "planner_command"), ("task", "feature"))


def layered(config: str | Path | None, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options by their names in Settings, not yet validated."""
    from_file = {} if config is None else _read(Path(config))
    overruled = {name for rivals in RIVALS if given.keys() & rivals for name in rivals}
    return {name: value for name, value in from_file.items() if name not in overruled} | dict(given)


def _read(path: Path) -> dict[str, Any]:
    from holdout import safe_yaml

    limits = Limits()
    data = safe_yaml.load(read_text(path, limits.spec_bytes), str(path), limits)
    if data is None:
        return {}
    if not isinstance(data, dict):
        raise SettingsError(f"{path} must be a mapping of options, such as `timeout: 5`.")
    options = {str(name).replace("-", "_"): value for name, value in data.items()}
    if len(options) != len(data):
        raise SettingsError(f"{path} gives one option twice, with - and with _. Keep one.")
    if (version := options.pop("version", VERSION)) != VERSION:
        raise SettingsError(f"{path} is version {version}; this faff-evaluate reads {VERSION}. Upgrade it.")
    return {
        name: _beside(path, value) if name in PATHS else value
        for name, value in options.items()
        if value is not None
    }


def _beside(file: Path, value: Any) -> Any:
    if isinstance(value, list):
        return [_beside(file, item) for item in value]
    if isinstance(value, str) and value not in ("", "-"):
        return str(file.parent / Path(value).expanduser())
    return value
