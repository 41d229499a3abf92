"""A copy of a criterion in which each literal is a run of one mark, for patterns about its shape."""

import re

from holdout.plan.scanning import METHODS, scan

REQUEST, LITERAL = "\0", "\1"


def outline_of(body: str) -> str:
    for kind, content, start, end, _ in scan(body, 0, len(body)):
        if kind == "path" or (kind in ("code", "string") and content.startswith(("/", "curl "))):
            body = body[:start] + REQUEST * (end - start) + body[end:]
        elif kind not in ("word", "mark", "number"):
            body = body[:start] + LITERAL * (end - start) + body[end:]
    return re.sub(rf"`?\b(?:{METHODS})\s+(?={REQUEST})", lambda found: REQUEST * len(found[0]), body)


def trimmed(body: str, start: int, end: int) -> tuple[int, int]:
    words = body[start:end]
    return start + len(words) - len(words.lstrip(" \n*")), start + len(words.rstrip(" \n*"))
