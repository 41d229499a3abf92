"""The first part of a very long spec, cut where a criterion could start."""

import re
from collections.abc import Iterator

_COULD_START = re.compile(r"^[ \t]*+(?:[-*+] |\d++[.)] |#|\||Given |[^\s:][^\n:]{0,30}:)", re.MULTILINE)
_FENCE = re.compile(r'^[ \t]*+(?:```|~~~|""")', re.MULTILINE)


def heads_of(text: str, items: int) -> Iterator[str]:
    """Heads of `items` items and up. Together they are shorter than the text, which bounds the waste."""
    if text.count("\n") < 2 * items:
        return
    starts = [found.start() for found in _COULD_START.finditer(text)]
    while 2 * items <= len(starts):
        head = text[: starts[items]]
        # Cut off from its end, a comment or a fence would no longer hide what is in it.
        if head.rfind("<!--") <= head.rfind("-->") and len(_FENCE.findall(head)) % 2 == 0:
            yield head
        items *= 3
