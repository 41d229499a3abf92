"""Captions that say what a request leaves out."""

import re

from holdout.plan.captions.readings import reading
from holdout.plan.captions.shown import Shown, words_in
from holdout.plan.english import roots

_GIVEN = "supplied|given|provided|sent|chosen|set|specified|passed|included|entered|requested|named"


@reading(
    rf"no <it>(?: <is> (?:{_GIVEN})| {_GIVEN})?",
    r"<a>missing <it>",
    rf"<a><it> <is> (?:missing|omitted|left (?:out|off)|not (?:{_GIVEN}))",
    r"<sender> (?:has|sends|supplies|gives|provides|carries|sent) no <it>",
    r"<sender> (?:omits?|leaves? out|left out|forg[eo]ts?"
    r"|d(?:oes|o|id) not (?:send|supply|give|provide|include|set)) <a><it>",
    kind="value",
)
def _is_left_out(found: re.Match[str], shown: Shown) -> bool:
    words = [word for word in found["it"].split() if word not in ("field", "parameter", "header")]
    if shown.values_called(words[0] if words else "") or words_in(words) & words_in(shown.request.headers):
        return False
    is_a_thing = any(shown.can_be_set_up(word) and word.endswith("s") for word in words)
    is_known = bool(words) and words_in(words) - roots("code") <= shown.could_send
    request = shown.request
    # With no body at all, that may be what is refused.
    has_the_rest = request.method not in ("POST", "PUT") or request.json_body is not None or request.form
    return is_known and bool(has_the_rest) and not is_a_thing and request.method not in ("PATCH", "DELETE")


@reading(r"<a><it> <is> (?:mandatory|required)", kind="flaw")
def _is_refused_without_it(found: re.Match[str], shown: Shown) -> bool:
    return shown.is_refused and _is_left_out(found, shown)


@reading(
    r"<sender> (?:has|carries) no such header",
    r"<sender> (?:(?:does|did) not (?:send|supply|have|include) (?:one|it)|(?:sends|sent|supplies) none)",
    r"none <is> (?:sent|supplied)",
    kind="value",
)
def _lacks_the_header_that_is_checked(found: re.Match[str], shown: Shown) -> bool:
    checked = [check.at.lower() for check in shown.request.checks if check.quote and check.of == "header"]
    return len(set(checked)) == 1 and not shown.header(f"^{re.escape(checked[0])}$")


@reading(r"(?:<sender> (?:pass|passes|sends?|gives?) )?no (?:paging|pagination|query) parameters")
def _has_no_query(found: re.Match[str], shown: Shown) -> bool:
    return not shown.request.query


@reading(
    r"<sender> (?:only fills? in|fills? in only|(?:sends?|supply|supplies|gives?) only) the required fields"
)
@reading(r"only the required (?:fields|details)(?: <is> (?:sent|supplied|given|filled in))?")
def _sends_only_what_is_required(found: re.Match[str], shown: Shown) -> bool:
    operation = shown.world.operation(shown.request.method, shown.request.path)
    required = operation.schema.get("required") if operation and operation.schema else None
    return isinstance(shown.request.json_body, dict) and set(shown.request.json_body) == set(required or ())
