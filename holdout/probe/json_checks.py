"""Checks of structured data: a JSON body, the list inside one, or a query's rows."""

import re
from typing import Any

from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.exact import contains, descendants, identity, same
from holdout.probe.kinds import KINDS, is_in_the_named_format
from holdout.probe.operators import NEGATIVE, holds, violation
from holdout.probe.ordering import in_order
from holdout.probe.paths import is_plain, lacks_parent, lies_elsewhere, select, spans_nothing
from holdout.probe.undecided import Undecided, every, some
from holdout.probe.wording import Seen, shown

ACROSS_ELEMENTS = ("ascending", "descending", "distinct")
_SAYS_EMPTY = re.compile(r'(?i)empty|blank|\[\]|\{\}|""')
ONE_PAGE = "the response is one page of several"
DIFFERS_FLEETINGLY = "it differs only in members that may change with every request"
_FLEETING = re.compile(r"(?i)_?(meta|links|(request|trace)_?id|timestamp|(signed|download)_?url)")
_ELEMENTS = re.compile(r"(\d|one|two|three|single) (items?|entry|entries|elements?)\b")
_CHARACTERS = re.compile(r"\b(char|letter|digit)")


def check_document(check: Check, document: Any, limits: Limits, *, paged: bool = False) -> Seen:
    """`paged` says that the document may be one page of several."""
    wrapped = [document.get(name) for name in check.envelopes] if isinstance(document, dict) else []
    document = next((inner for inner in wrapped if isinstance(inner, dict)), document)
    nodes = select(document, check.at, limits)
    observed = _observed(check, nodes, limits)
    try:
        held = _document_holds(check, document, nodes, limits)
    except Undecided as doubt:
        return Seen(None, observed, doubt)
    if paged and _needs_every_page(check, nodes, held):
        return Seen(None, observed, Undecided(ONE_PAGE))
    return Seen(held, observed)


def _document_holds(check: Check, document: Any, nodes: list[Any], limits: Limits) -> bool:
    if check.length and not check.items and "[?" in check.at and check.at.endswith("]"):
        return holds(check.op, len(nodes), check.value, limits)  # The length of a filter is how many match.
    if not nodes:
        return _holds_on_missing(check, document, check.at, negatable=not check.items)
    if check.op in ACROSS_ELEMENTS:
        gathered = not is_plain(check.at) and not all(isinstance(node, list) for node in nodes)
        return every(lambda array: _holds_across(check, array, limits), [nodes] if gathered else nodes)
    if check.items and check.loose and _only_elsewhere(check, document, nodes, limits):
        raise Undecided(
            f"no element has anything at {check.item_at}, but a field of that name lies elsewhere"
        )
    if check.items:
        gathered = not is_plain(check.at) and not any(isinstance(node, list) for node in nodes)
        return every(lambda array: _items_hold(check, array, limits), [nodes] if gathered else nodes)
    if not (is_plain(check.at) or check.length or any(isinstance(node, list) for node in nodes)):
        return _gathered_hold(check, nodes, limits)
    return every(lambda node: _value_holds(check, node, limits), nodes)


def _gathered_hold(check: Check, nodes: list[Any], limits: Limits) -> bool:
    """A wildcard or a filter gathers values. Held against a list, they are one; else each is checked."""
    if check.op in ("equals", "not_equals") and isinstance(check.value, list):
        return holds(check.op, nodes, check.value, limits)
    each = every(lambda node: _value_holds(check, node, limits), nodes)
    if check.op == "contains" and not each and holds("contains", nodes, check.value, limits):
        raise Undecided("the value is one of those gathered, but not a part of each")
    return each


def _only_elsewhere(check: Check, document: Any, nodes: list[Any], limits: Limits) -> bool:
    arrays = [node for node in nodes if isinstance(node, list) and node]
    in_none = bool(arrays) and not any(_picked(check, array, limits) for array in arrays)
    return in_none and check.op != "absent" and lies_elsewhere(document, check.item_at)


def _holds_on_missing(check: Check, document: Any, path: str, *, negatable: bool = True) -> bool:
    if check.loose and lies_elsewhere(document, path):
        raise Undecided(f"nothing is at {path}, but a field of that name lies elsewhere")
    if check.op not in ("present", "absent") and spans_nothing(document, path):
        raise Undecided("there are no elements to check")
    if negatable and check.op == "absent" and lacks_parent(document, path):
        raise Undecided(f"there is nothing that {path} could be a part of")
    return negatable and check.op == "absent"


def _value_holds(check: Check, value: Any, limits: Limits) -> bool:
    if check.length:
        if not isinstance(value, str | list):
            return False
        return holds(check.op, len(value), check.value, limits) and _is_what_is_counted(check, value)
    if check.op == "empty" and value is None and not _SAYS_EMPTY.search(check.quote):
        raise Undecided("it is null, and the words do not say whether it must be null or empty")
    if isinstance(value, dict) and _calls_an_element_by_name(check):
        raise Undecided("the element is an object, and the words do not say which member has that text")
    if isinstance(value, dict | list) and _denies_a_text(check):
        raise Undecided("it is an array or an object, which equals no text whatever it holds")
    held = holds(check.op, value, check.value, limits)
    if held and check.op == "type" and "date-time" in check.value and KINDS["date-time"](value):
        return is_in_the_named_format(value, check.quote)
    is_a_snapshot = check.op == "equals" and check.at == "$" and "{" not in check.quote
    if not held and is_a_snapshot and is_steadily_the_same(value, check.value):
        raise Undecided(DIFFERS_FLEETINGLY)
    not_found = check.op == ("not_contains" if held else "contains")
    may_lie_deeper = check.loose or (held and check.at == "$")
    if may_lie_deeper and not_found and isinstance(check.value, dict) and _in_envelope(value, check.value):
        raise Undecided("the expected members are not at the top, but lie deeper")
    if held and check.op == "not_contains" and _is_inside_an_element(value, check.value):
        raise Undecided("no element is that text, but a field of one has it")
    is_a_read_back = check.loose and check.at == "$" and check.op == "contains"
    if is_a_read_back and not held and contains(_tidied(value), _tidied(check.value)):
        raise Undecided("a text came back trimmed or in another letter case, as the app may intend")
    return held


def _calls_an_element_by_name(check: Check) -> bool:
    """As in "no item is ARD", which any list of objects would pass."""
    is_an_element = check.item_at == "$" if check.items else check.at.endswith("]")
    texts = check.value if check.op in ("one_of", "none_of") else [check.value]
    is_denied = check.items == "none" or check.op in ("not_equals", "none_of")
    compares = check.op in ("equals", "not_equals", "one_of", "none_of") and isinstance(texts, list)
    return is_an_element and is_denied and compares and all(isinstance(one, str) for one in texts)


def _denies_a_text(check: Check) -> bool:
    texts = check.value if check.op == "none_of" and isinstance(check.value, list) else [check.value]
    return check.op in ("not_equals", "none_of") and all(one and isinstance(one, str) for one in texts)


def _is_inside_an_element(array: Any, text: Any) -> bool:
    if not (isinstance(array, list) and isinstance(text, str)):
        return False
    fields = (one for element in array if isinstance(element, dict) for one in descendants(element))
    return any(isinstance(one, str) and f" {text} " in f" {one} " for one in fields)


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_tidied, value)]
    return " ".join(value.lower().split()) if isinstance(value, str) else value


def is_steadily_the_same(now: Any, before: Any) -> bool:
    """But for the members that may change with every request."""
    return same(_steady(now), _steady(before))


def _steady(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: _steady(item) for key, item in value.items() if not _FLEETING.fullmatch(key)}


def _is_what_is_counted(check: Check, value: str | list[Any]) -> bool:
    """The text "[]" is two long, and has no two items."""
    of_elements, of_characters = bool(_ELEMENTS.search(check.quote)), bool(_CHARACTERS.search(check.quote))
    return bool(check.items) or of_elements == of_characters or of_elements == isinstance(value, list)


def _in_envelope(value: Any, members: dict[str, Any]) -> bool:
    return some(lambda inner: isinstance(inner, dict) and contains(inner, members), descendants(value))


def _items_hold(check: Check, array: Any, limits: Limits) -> bool:
    if not isinstance(array, list):
        return False

    def element_holds(element: Any) -> bool:
        nodes = select(element, check.item_at, limits)
        if not nodes:
            return _holds_on_missing(check, element, check.item_at)
        own = _against(check, element, limits) if check.against else check
        return every(lambda node: _value_holds(own, node, limits), nodes)

    if check.items == "some":
        if check.loose and array and not _picked(check, array, limits):
            raise Undecided(f"no element has anything at {check.item_at}")
        return some(element_holds, array)
    if check.items == "each":
        if not array:
            raise Undecided("there are no elements to check")
        return every(element_holds, array)
    if array and check.op not in ("present", "absent") and not _picked(check, array, limits):
        raise Undecided(f"no element has anything at {check.item_at}")
    return not some(element_holds, array)


def _against(check: Check, element: Any, limits: Limits) -> Check:
    others = select(element, check.against, limits)
    if len(others) != 1:
        raise Undecided(f"an element has no one value at {check.against} to compare with")
    return check.model_copy(update={"value": others[0]})


def _holds_across(check: Check, array: Any, limits: Limits) -> bool:
    if not isinstance(array, list):
        return False
    if len(array) < 2:
        raise Undecided("there are fewer than two elements to compare")
    values = _picked(check, array, limits)
    if not values:
        raise Undecided(f"no element has anything at {check.item_at}")
    for element in array:
        if not select(element, check.item_at, limits):
            return _holds_on_missing(check, element, check.item_at)
    if check.op == "distinct":
        return len(set(map(identity, values))) == len(values)
    return in_order(values, 1 if check.op == "ascending" else -1, check.item_at, check.quote)


def _picked(check: Check, array: list[Any], limits: Limits) -> list[Any]:
    return [node for element in array for node in select(element, check.item_at, limits)]


def _needs_every_page(check: Check, nodes: list[Any], held: bool) -> bool:
    """Whether the result rests on something not being there, when it may be on another page."""
    if check.items:
        return check.items == ("none" if held else "some")
    if check.length:
        return check.plus is not None or "[?" in check.at
    if not nodes:
        return "?" in check.at
    if not (is_plain(check.at) or isinstance(nodes[0], list)):  # As in `$[*].id`.
        return held and check.op in NEGATIVE
    return isinstance(nodes[0], list) and check.op == ("not_contains" if held else "contains")


def _observed(check: Check, nodes: list[Any], limits: Limits) -> str:
    if not nodes:
        return "missing"
    value = nodes[0] if is_plain(check.at) else nodes
    if isinstance(value, list) and (check.items or check.op in ACROSS_ELEMENTS):
        return shown(_picked(check, value, limits) or value)
    if check.length and isinstance(value, str | list):
        return f"length {len(value)}"
    if check.op == "schema":
        return violation(nodes[0], check.value, limits) or shown(value)
    return shown(value)
