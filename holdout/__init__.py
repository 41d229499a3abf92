"""A code-blind holdout judge.

>>> result = holdout.evaluate("spec.md", holdout.Settings(start="python app.py"))
>>> result.aggregate
'meets-spec'
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from holdout.errors import HoldoutError
    from holdout.events import Judged, Notice, Stage
    from holdout.judge import evaluate
    from holdout.limits import Limits
    from holdout.settings import Settings
    from holdout.verdict.result import Result, Row

__all__ = ["HoldoutError", "Judged", "Limits", "Notice", "Result", "Row", "Settings", "Stage", "evaluate"]

# Each name is imported on first use, because the command line passes through here on its way to --help.
_MODULES = {
    "HoldoutError": "errors",
    "Judged": "events",
    "Limits": "limits",
    "Notice": "events",
    "Result": "verdict.result",
    "Row": "verdict.result",
    "Settings": "settings",
    "Stage": "events",
    "evaluate": "judge",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'holdout' has no attribute {name!r}")
        return getattr(importlib.import_module(f"holdout.{_MODULES[name]}"), name)
