"""JSONPath. A plain path is walked here; the library is loaded only for wildcards and filters."""

import re
from functools import lru_cache
from typing import Any

from holdout.limits import Limits
from holdout.probe.exact import descendants

_SEGMENT = re.compile(r"""\.([\w@$-]+)|\['([^'\\]*)'\]|\["([^"\\]*)"\]|\[(-?\d{1,15})\]""")


def select(document: Any, path: str, limits: Limits) -> list[Any]:
    """The values at the path: none when it is missing, which is not the same as null."""
    keys, rest = _plain_start(path)
    if not rest:
        return _walk(document, keys)
    from holdout.probe.path_queries import locations

    return [_walk(document, found)[0] for found in locations(document, _rooted(path), limits)]


def is_plain(path: str) -> bool:
    return not _plain_start(path)[1]


def has_a_wildcard(path: str) -> bool:
    return "[*]" in path or ".*" in path


def spans_nothing(document: Any, path: str) -> bool:
    """Whether the path is a wildcard over an empty array or object."""
    keys, rest = _plain_start(path)
    return rest.startswith(("[*]", ".*")) and _walk(document, keys) in ([[]], [{}])


def lacks_parent(document: Any, path: str) -> bool:
    """Whether there is no object or array in which the last step of a plain path could be."""
    keys, rest = _plain_start(path)
    if rest or not keys:
        return False
    container = list if isinstance(keys[-1], int) else dict
    return not any(isinstance(parent, container) for parent in _walk(document, keys[:-1]))


def lies_elsewhere(document: Any, path: str) -> bool:
    """Whether the last name in the path is a key anywhere in the document."""
    names = [key for found in _SEGMENT.finditer(_rooted(path)) if isinstance(key := _key(found), str)]
    return bool(names) and any(
        isinstance(inner, dict) and names[-1] in inner for inner in (document, *descendants(document))
    )


def _rooted(path: str) -> str:
    if path.startswith("$"):
        return path
    return f"${path}" if path[:1] in ("", "[", ".") else f"$.{path}"


@lru_cache(maxsize=1024)
def _plain_start(path: str) -> tuple[tuple[str | int, ...], str]:
    path, keys, position = _rooted(path), [], 1
    while found := _SEGMENT.match(path, position):
        keys.append(_key(found))
        position = found.end()
    return tuple(keys), path[position:]


def _key(segment: re.Match[str]) -> str | int:
    return int(segment[4]) if segment[4] else segment[1] or segment[2] or segment[3] or ""


def _walk(value: Any, keys: tuple[str | int, ...]) -> list[Any]:
    for key in keys:
        if isinstance(key, int):
            if not isinstance(value, list) or not -len(value) <= key < len(value):
                return []
        elif not isinstance(value, dict) or key not in value:
            return []
        value = value[key]
    return [value]
