"""The main job: judge a spec and print its verdict."""

from collections.abc import Mapping
from typing import Any

from holdout.cli import options


def run(given: Mapping[str, Any]) -> int:
    options.settings_from(**given)
    return 2
