"""The verdict as stdout carries it."""

import re
from collections.abc import Mapping
from typing import Any

import simplejson

# These can stand only inside a JSON string, where an escape means the same. Left as they are,
# backticks could close the fence and `##name[` would be a command to a CI runner.
_ACTIVE = re.compile(r"`(?=`)|#(?=#\w*\[)")


def bare(block: Mapping[str, Any]) -> str:
    """ASCII JSON, with no final newline."""
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", simplejson.dumps(dict(block), indent=2))


def fenced(block: Mapping[str, Any]) -> str:
    return f"```faff-contract:holdout-verdict\n{bare(block)}\n```"
