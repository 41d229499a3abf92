"""Regular expressions from a spec, run against an app's text under a time limit."""

import re

from holdout.probe.undecided import Undecided

_END_ANCHOR = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|(\$)", re.DOTALL)
_MULTILINE = re.compile(r"\(\?[a-zA-Z]*m")


def search(pattern: str, text: str, seconds: float) -> bool:
    import regex

    # Python's `$` also matches before a final newline, which would let "abc\n" pass for ^abc$.
    if text.endswith("\n") and not _MULTILINE.search(pattern):
        pattern = _END_ANCHOR.sub(lambda found: r"\Z" if found[1] else found[0], pattern)
    try:
        return regex.search(pattern, text, timeout=seconds, concurrent=True) is not None
    except regex.error as error:
        raise Undecided(f"the pattern is not valid: {error}", "no-surface") from error
    except (TimeoutError, MemoryError) as error:
        raise Undecided(
            f"the pattern ran away on this input (limits.pattern_seconds is {seconds:g})", "wire-error"
        ) from error
