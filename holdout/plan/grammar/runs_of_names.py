"""In "`a`, `b` and `c` null" and "non-null `a` and `b`", what is said at one end may be meant of all.

`sharing` sees the members of one phrase. This sees the finished checks, however the words were split.
"""

import re

from holdout.plan.english import name_parts
from holdout.plan.grammar.draft import Call, Draft, Fields
from holdout.plan.grammar.phrase import guard

_NAME = r"`[A-Za-z_][\w.]*`"
_RUN = re.compile(
    rf"(?P<lead>[\w-]*)\s*(?P<names>{_NAME}(?:,\s+{_NAME})*(?:,?\s+and\s+{_NAME}|(?= \(\w+s\))))"
    r"(?!\s+(?:is|has|does|equals|contains|matches)\b)"  # Then the last starts a clause of its own.
)
_IN_THE_PLURAL = re.compile(r"\b(string|integer|number|boolean|array|object|UUID|timestamp|date)s\b")
_DESCRIBES = re.compile(r"non-\w+|positive|negative|numeric|integer|boolean|string|null|empty")


def guard_runs_of_names(draft: Draft, call: Call) -> None:
    for run in _RUN.finditer(draft.text):
        said = [_checks_of(call, name) for name in re.findall("`(.+?)`", run["names"])]
        bare = [checks[0] for checks in said if checks and all(one["op"] == "present" for one in checks)]
        ends = [one for one in said[-1] if one["op"] != "type" or _IN_THE_PLURAL.search(one["quote"])]
        ends += said[0] if _DESCRIBES.fullmatch(run["lead"]) else []
        for named in bare:
            for check in (one for one in ends if _may_be_meant_of(named, one)):
                if check["op"] == "absent":
                    draft.faults.append('it does not say which are absent. Write "without `a` or `b`"')
                its_own = {key: check[key] for key in ("op", "value", "length") if key in check}
                if (shared := guard(**named | its_own)) not in call.checks:
                    call.checks.append(shared)


def _checks_of(call: Call, name: str) -> list[Fields]:
    of_fields = (one for one in call.checks if one["quote"] and one["of"] in ("json", "list"))
    return [one for one in of_fields if str(one.get("item_at") or one.get("at")).endswith(f".{name}")]


def _may_be_meant_of(named: Fields, check: Fields) -> bool:
    """A value is one field's own, unless it is a blank. An id is never blank, nor bound as others are."""
    value = check.get("value")
    if check["op"] == "absent" or (check["op"] == "not_equals" and value is None):
        return True
    is_an_id = name_parts(named.get("item_at") or named["at"])[-1:] == ["id"]
    is_blank = check["op"] == "empty" or (check["op"] == "equals" and (value is None or value == 0))
    is_a_quality = check["op"] in ("type", "not_empty", "lt", "le", "gt", "ge")
    return not is_an_id and value is not False and (is_blank or is_a_quality)
