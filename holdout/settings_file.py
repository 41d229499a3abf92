"""Reads the settings file and lays the command line over it."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from holdout.errors import HoldoutError, SettingsError
from holdout.files import VERSION, check_version, read_text
from holdout.limits import Limits

SLOT_OF_OPTION = {
    "compose": "compose", "start": "process", "url": "url", "env_handle": "handed", "env_command": "command",
}  # fmt: skip
PATHS = frozenset({
    "spec", "dimensions_dir", "context", "plans", "compose", "env_handle", "env_file", "chromium",
    "run_dir", "out", "junit", "html", "feedback", "criteria", "waivers",
})  # fmt: skip
# Options that answer one question. Any of them on the command line replaces the file's whole answer.
RIVALS = ((*SLOT_OF_OPTION, "slot"), ("issue", "run"), ("model", "planner_command"), ("task", "feature"))
_STORE_LINE = re.compile(r"^(?:out|issue|run|run[-_]dir) *:.*", re.MULTILINE)


def layered(config: str | Path | None, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options by their names in Settings, not yet validated."""
    if config is None:
        return dict(given)
    options = _options(read_text(config, Limits().spec_bytes), Path(config))
    if "config" in options:
        raise SettingsError(f"{config} names another settings file, which is not read. Remove `config`.")
    return _under(given, options) | {"config": config}


def salvaged(config: str | Path | None, given: Mapping[str, Any]) -> dict[str, Any]:
    """Where the verdict goes, as far as a broken settings file still says so."""
    found: dict[str, Any] = {}
    with suppress(OSError):
        if config and Path(config).is_file():
            for line in _STORE_LINE.findall(Path(config).read_text("utf-8-sig", errors="replace")):
                with suppress(HoldoutError):
                    found |= _options(line, Path(config))
    return _under(given, found)


def slot_called(name: str) -> str:
    """faff names a slot as a skill, or as `plugin:skill`."""
    skill = name.rpartition(":")[2]
    return "compose" if skill == "faffter-noon-env-compose" else skill


def _under(given: Mapping[str, Any], from_file: Mapping[str, Any]) -> dict[str, Any]:
    overruled = {name for rivals in RIVALS if given.keys() & rivals for name in rivals}
    overruled -= {name for name, slot in SLOT_OF_OPTION.items() if slot == slot_called(given.get("slot", ""))}
    return {name: value for name, value in from_file.items() if name not in overruled} | dict(given)


def _options(text: str, path: Path) -> dict[str, Any]:
    from holdout import safe_yaml

    data = safe_yaml.load(text, str(path), Limits())
    if data is None:
        return {}
    if not isinstance(data, dict):
        raise SettingsError(f"{path} must be a mapping of options, such as `timeout: 5`.")
    options = {str(name).replace("-", "_"): value for name, value in data.items()}
    if len(options) != len(data):
        raise SettingsError(f"{path} gives one option twice, with - and with _. Keep one.")
    check_version(options.pop("version", VERSION), path)
    return {
        name: _beside(path, value) if name in PATHS else value
        for name, value in options.items()
        if value is not None
    }


def _beside(file: Path, value: Any) -> Any:
    if isinstance(value, list):
        return [_beside(file, item) for item in value]
    if isinstance(value, str) and value not in ("", "-"):
        return str(file.parent / os.path.expanduser(value))  # noqa: PTH111 (Path's raises on ~nobody)
    return value
