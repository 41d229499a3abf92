"""Gives one spelling, `{name}`, to the ways in which people write "an id goes here"."""

import re

from holdout.plan.english import name_parts

IN_WORDS = r"(?:[\w'’-]{1,30}[ ]){1,4}(?:id|ID|cursor)"
"""As in `{Top Field id}` and `<the kiln's id>`."""

_SAYS_NOTHING = {"the", "that", "this", "its", "s", "returned", "created", "new", "of", "from", "response"}
_IN_A_PATH = re.compile(rf"[<{{]({IN_WORDS})[>}}]")
_IN_A_BODY = re.compile(
    rf"""(?P<key>"(?P<name>\w+)"\s*:\s*\[?\s*|(?<=[\[,])\s*)"?"""
    rf"""(?:<|(?<=")\{{(?={IN_WORDS}\}}))(?P<words>(?:{IN_WORDS}|\w*(?:id|Id|ID))"""
    r"""(?: returned| from (?:the |that )?response| of (?:the|that) \w+)?)[>}]"?"""
)


def path_with_placeholders(path: str) -> str:
    return _IN_A_PATH.sub(lambda found: f"{{{_name_for(found[1])}}}", path)


def body_with_placeholders(body: str) -> str:
    has_one = "<" in body or '"{' in body
    return _IN_A_BODY.sub(_placeholder_in_a_body, body) if has_one else body


def _placeholder_in_a_body(found: re.Match[str]) -> str:
    name, key = _name_for(found["words"]), name_parts(found["name"] or "")
    if name.split("_")[-1] != "id":
        return found[0]
    is_the_keys_own = name.split("_") in (key, [*key, "id"])
    return f'{found["key"]}"{{{"id" if is_the_keys_own else name}}}"'


def _name_for(words: str) -> str:
    parts = [one for one in name_parts(words) if one not in _SAYS_NOTHING]
    return "_".join(sorted(parts, key=lambda one: one == "id"))
