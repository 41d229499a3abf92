"""How a check bears on a clause."""

import re
from decimal import Decimal
from typing import Any

from holdout.plan.english import SECONDS, root, roots
from holdout.plan.placeholders import PLACEHOLDER, placeholders_in
from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing, leaves, name_roots, pairs_in, sent_in, spells, unescaped
from holdout.plan.soundness.clauses import Clause, word_of
from holdout.plan.soundness.steps import is_route
from holdout.plan.statuses import all_in_class, statuses_of
from holdout.plan.tokens import Token
from holdout.plan.types import Check, Logs, Plan, Query, Request, Step

_MEDIA_WORDS = re.compile(r"json|html|xml|csv|plain|pdf|png")
_COUNTING = roots("exactly only other rest remaining last final next each every all both more attempt one time")
_OPPOSITE_SIGNS = {"le": "gt", "ge": "lt", "lt": "ge", "gt": "le"}


def check_bearing(check: Check, step: Step, clause: Clause, plan: Plan) -> Bearing:
    bearing = Bearing()
    if _has_the_wrong_sense(check, clause):
        return bearing
    if check.of == "status":
        _status(bearing, check, step, clause)
    else:
        _comparison(bearing, check, step, clause, plan)
    bearing.cover_words(clause, words.SUBJECT_WORDS[check.of])
    if _is_negative(check):
        bearing.cover_words(clause, words.NEGATIVE_WORDS | roots("longer than out"))
    if isinstance(step, Request):
        _which_response(bearing, check, step, clause, plan)
    return bearing


def _which_response(bearing: Bearing, check: Check, step: Request, clause: Clause, plan: Plan) -> None:
    """ "The first 5", "the 6th" and "all of them" must be the responses that the check is on."""
    requests = [one for one in plan.steps if isinstance(one, Request) and one.quote]
    alike = [one for one in requests if (one.method, one.path) == (step.method, step.path)]
    if sum(one.repeat for one in requests) < 2:
        return
    places = {sum(one.repeat for one in group[: at + 1]) for group in (alike, requests) for at, one in enumerate(group) if one is step}
    counts = {check.times, step.repeat, len(alike)} - {None}
    bearing.covers |= {token for token in clause.tokens if token.ordinal in places or token.number in counts}
    bearing.cover_words(clause, _COUNTING - (roots("each every all only") if check.of != "status" and step.repeat == 1 else frozenset()))
    if step.repeat in places:
        bearing.cover_words(clause, roots("first"))


def _is_negative(check: Check) -> bool:
    return (check.op in words.NEGATIVE_OPERATORS) != (check.items == "none")


def _has_the_wrong_sense(check: Check, clause: Clause) -> bool:
    if _is_negative(check):
        return not clause.context & (words.NEGATIVE_WORDS | roots("only")) and not _pair_says(clause, "!=")
    inherits_a_no = (clause.context - clause.words) & words.NEGATIONS and clause.joint != "must"
    return bool(inherits_a_no) and check.op == "present" and check.of == "json"


def _pair_says(clause: Clause, mark: str) -> bool:
    return any(token.kind == "code" and re.search(rf"\w\s*{mark}(?!=)", token.text) for token in clause.tokens)


def _status(bearing: Bearing, check: Check, step: Step, clause: Clause) -> None:
    statuses = statuses_of(check.value)
    said = " ".join(word_of(token) for token in clause.tokens)
    for status in statuses:
        numbered = {token for token in clause.tokens if token.text.lower() == status}
        bearing.covers |= numbered
        phrases = [phrase for key in (status, f"{status[0]}xx") for phrase in words.STATUS_BY_WORDS.get(key, ())]
        in_words = [phrase for phrase in phrases if f" {' '.join(map(root, phrase.split()))} " in f" {said} "]
        if numbered:
            bearing.facets.add(f"status {status}")
        elif in_words:
            bearing.facets.add("status in words")
        bearing.cover_words(clause, roots(" ".join(in_words)))
        named = words.STATUS_WORDS.get(status, frozenset())
        if numbered or (clause.words <= named | words.GLUE and clause.joint == "("):
            bearing.cover_words(clause, named)
            bearing.facets |= set() if numbered else {"status name"}
    if all_in_class(statuses, "4") and clause.words & roots("fail deny"):
        bearing.facets.add("status in words")
    if bearing.facets:
        bearing.cover_words(clause, (words.REFUSED - words.NEGATIONS if all_in_class(statuses, "4") else words.SUCCEEDED) | roots("equal one become eventually always again"))
    reads = isinstance(step, Request) and step.method == "GET" and "${" in step.path and check.op != "none_of"
    if reads and all_in_class(statuses, "404", "410") and _says_gone(clause):
        bearing.facets.add("gone")
        bearing.cover_words(clause, words.GONE | words.NEGATIONS | roots("afterwards later anymore any more expire"))
    if reads and all_in_class(statuses, "2") and clause.words & words.THERE - roots("there still can"):
        bearing.facets.add("there")
        bearing.cover_words(clause, words.THERE | roots("afterwards later id"))
    if reads and all_in_class(statuses, "2") and clause.words & roots("not") and clause.words & roots("delete remove"):
        bearing.facets.add("there")
        bearing.cover_words(clause, roots("not delete remove"))


def _says_gone(clause: Clause) -> bool:
    negated = bool(clause.words & words.NEGATIONS)
    return bool(clause.words & (roots("exist fetch retrieve retrievable found available there") if negated else roots("gone delete remove expire")))


def _comparison(bearing: Bearing, check: Check, step: Step, clause: Clause, plan: Plan) -> None:
    names = f"{check.at} {check.item_at}" if check.of not in ("element", "field_value") else ""
    named = bearing.cover_name(clause, names + (" length" if check.length else "")) or (bool(check.at) and bearing.cover_value(clause, check.at))
    if isinstance(step, Query):
        named |= bearing.cover_name(clause, step.sql) | bearing.cover_value(clause, step.sql)
        for value in step.params.values():
            found = bearing.cover_value(clause, value) | bearing.cover_value(clause, Token("bare", str(value), 0, 0).value)
            bearing.facets |= {f"parameter {value}"} if found else set()
        bearing.facets |= {"table"} if named else set()
        bearing.cover_words(clause, roots("no"))
    if isinstance(step, Logs):
        bearing.cover_name(clause, step.service or "")
    if not _operator_is_asked_for(bearing, check, clause):
        return
    bearing.cover_words(clause, words.OPERATOR_WORDS[check.op] | (words.LENGTH if check.length else frozenset()))
    if check.items or check.length:
        bearing.cover_words(clause, words.ELEMENTS)
    if check.items:
        bearing.cover_words(clause, words.QUANTIFIERS[check.items])
    if index := re.search(r"\[(-?\d+)\]", check.at):
        place = int(index[1]) + 1
        bearing.covers |= {token for token in clause.tokens if token.ordinal == place or (not place and token.text == "last")}
        bearing.cover_words(clause, words.ELEMENTS)
    if check.op in ("present", "absent", "empty", "not_empty", "ascending", "descending", "distinct", "schema"):
        about_the_whole = not name_roots(names) and _speaks_of_the_whole(check, clause)
        signed = clause.words & (words.OPERATOR_WORDS[check.op] | words.NEGATIONS) and clause.joint in ("and", "but", "must", ",")
        found = {"self"} if named or about_the_whole or signed or _holds_name(bearing, check, clause) else set()
    else:
        found = _value_facets(bearing, check, clause, named) or _reference_facets(bearing, check, step, clause, plan, named)
    if check.items == "each" and clause.words == roots("no other") and bearing.cover_words(clause, clause.words):
        found = {"no others"}
    bearing.facets |= found
    if check.op in ("ascending", "descending") and clause.words & words.OPERATOR_SIGNS[check.op] - roots("sort order"):
        bearing.facets.add("direction")
    if named and not found and clause.joint != "must" and name_roots(re.sub(r"\.\w+$", "", check.at) if check.item_at == "$" else check.at) & _all_roots(clause):
        bearing.facets.add("holder")


def _all_roots(clause: Clause) -> set[str]:
    return {part for token in clause.tokens for part in name_roots(token.text)}


def _speaks_of_the_whole(check: Check, clause: Clause) -> bool:
    if check.op == "present":
        return bool(clause.words & roots("json" if check.of == "json" else "cookie"))
    return check.op != "absent" or check.of == "cookie"


def _holds_name(bearing: Bearing, check: Check, clause: Clause) -> bool:
    """A sketch such as `{ id, label }` names its fields."""
    sketches = {token for token in clause.tokens if token.text.startswith("{") and name_roots(check.at) <= name_roots(token.text)}
    bearing.covers |= sketches
    return bool(sketches)


def _operator_is_asked_for(bearing: Bearing, check: Check, clause: Clause) -> bool:
    signs = words.OPERATOR_SIGNS.get(check.op)
    if check.op in _OPPOSITE_SIGNS and clause.words & roots("not no"):
        opposite = _OPPOSITE_SIGNS[check.op]
        bearing.cover_words(clause, words.OPERATOR_WORDS[opposite] | roots("not no longer"))
        return bool(clause.words & (words.OPERATOR_SIGNS[opposite] | roots("longer")))
    if check.op in ("le", "ge") and "or" in clause.words:
        return bool(clause.words & words.OPERATOR_SIGNS[check.op.replace("e", "t")])
    if check.op == "not_empty" and "empty" in clause.words:
        return bearing.cover_words(clause, roots("not"))
    marks = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
    if check.op in marks and (_pair_says(clause, marks[check.op]) or check.of in ("latency_ms", "p95_ms", "rows")):
        return check.of == "rows" or check.op[0] == "l" or _pair_says(clause, marks[check.op])
    return signs is None or bool(clause.context & signs) or (check.op in ("ascending", "descending") and "by" in clause.words and "list" in clause.words)


def _value_facets(bearing: Bearing, check: Check, clause: Clause, named: bool) -> set[str]:
    value = check.value
    if check.plus is not None:
        return set()
    if check.op == "type":
        bearing.covers |= {token for token in clause.tokens if token.text in ("8601", "3339")}
        return {"self"} if bearing.cover_words(clause, words.TYPE_WORDS.get(str(value), frozenset())) | _in_a_pair(bearing, check, clause) else set()
    if check.of in ("latency_ms", "p95_ms"):
        return {"self"} if _is_number(value) and bearing.cover_measure(clause, Decimal(str(value)) / 1000, SECONDS) else set()
    facets = {"self"} if bearing.cover_value(clause, value) | _in_a_pair(bearing, check, clause) | _by_table(bearing, check, clause, named) else set()
    if isinstance(value, dict | list) and not facets:
        for name, leaf in leaves(value):
            if bearing.cover_value(clause, leaf):
                bearing.cover_name(clause, name)
                facets.add(f"member {name} {leaf}")
    bearing.specific = bool(facets) and (named or check.of in ("json", "list", "page_text"))
    return facets


def _reference_facets(bearing: Bearing, check: Check, step: Step, clause: Clause, plan: Plan, named: bool) -> set[str]:
    """A value that the plan sent or captured bears on words that point back at one."""
    sent = sent_in(plan)
    expected = [leaf for _, leaf in leaves(check.value)]
    sources = [name for name, value in sent if value in expected]
    sources += [f"{name} {argument or ''}" for name, argument in placeholders_in(check.value)]
    if not sources or check.op in ("type", "matches"):
        return set()
    if check.plus is not None:
        moved = _is_number(check.plus) and (bearing.cover_value(clause, abs(check.plus)) or abs(check.plus) == 1)
        lower = bool(clause.words & roots("decrease down drop fall less fewer lower reduce decrement"))
        if not moved or lower != (check.plus < 0):
            return set()
    nouns = name_roots(step.path) if isinstance(step, Request) else set()
    if not (clause.context & words.REFERENCES or clause.words & nouns or check.plus or _is_a_link(bearing, check.value, clause)):
        return set()
    bearing.cover_words(clause, words.AROUND_REFERENCES - (frozenset() if _may_deny(check, clause) else words.NEGATIONS))
    bearing.cover_name(clause, " ".join([*sources, *(name for name, _ in leaves(check.value))]))
    bearing.covers |= {token for token in clause.tokens if _recalls(token, step) or _counts_things(token, step)}
    bearing.specific = named
    return {"self", *(f"member {name}" for name, _ in leaves(check.value) if name and name_roots(name) & _all_roots(clause))}


def _counts_things(token: Token, step: Step) -> bool:
    """The three of "all three are listed", where the step looks for three."""
    looked_for = [check for check in getattr(step, "checks", ()) if check.items and any(placeholders_in(check.value))]
    return token.number == len(looked_for) > 1


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) or hasattr(value, "quantize")


def _may_deny(check: Check, clause: Clause) -> bool:
    """ "Is not changed" and "nothing is stored" are shown by a value that equals the one before."""
    return _is_negative(check) or bool(clause.words & roots("change modified update store save create add delete remove"))


def _recalls(token: Token, step: Step) -> bool:
    """`{id}`, a method that names an earlier request, or the route that this one reads back from."""
    if is_path(token):
        return isinstance(step, Request) and is_route(token, step.path, step.query)
    return bool(method_of(token) or re.fullmatch(r"\{\w+\}|:\w+", token.text))


def _is_a_link(bearing: Bearing, value: Any, clause: Clause) -> bool:
    links = {token for token in clause.tokens if is_path(token) and isinstance(value, str) and is_route(token, value.partition("?")[0], dict(re.findall(r"[?&]([^=&]+)=([^&]*)", value)))}
    bearing.covers |= links
    return bool(links)


def _in_a_pair(bearing: Bearing, check: Check, clause: Clause) -> bool:
    own = name_roots(f"{check.at} {check.item_at}") or name_roots("content-type location")
    plain = PLACEHOLDER.sub("{}", check.value) if isinstance(check.value, str) else None
    found = {
        token
        for token in clause.tokens
        for name, value in pairs_in(token)
        if name_roots(name) <= own | {"length"} and (spells(value, check.value) or re.sub(r"\{\w+\}", "{}", value.text) == plain)
    }
    in_a_sketch = {token for token in clause.tokens if isinstance(token.value, dict) and "..." in token.text and _holds(token, check)}
    bearing.covers |= found | in_a_sketch
    return bool(found or in_a_sketch)


def _holds(token: Token, check: Check) -> bool:
    return any(name_roots(name) <= name_roots(check.at) and value == check.value for name, value in leaves(token.value))


def _by_table(bearing: Bearing, check: Check, clause: Clause, named: bool) -> bool:
    """Values that follow from words: "positive" is over 0, "JSON" a media type, "is active" true."""
    value = check.value
    if isinstance(value, bool):
        denied = bearing.cover_words(clause, roots("not no")) if not value else False
        return named and (value or denied)
    if _is_number(value):
        zero = roots("positive negative non-negative no empty zero none nothing")
        one = roots("single row")
        return bearing.cover_words(clause, zero if value == 0 else one if value == 1 else frozenset())
    if value in ("", [], {}):
        return bearing.cover_words(clause, roots("empty blank cleared"))
    if not isinstance(value, str):
        return value is None and bearing.cover_words(clause, roots("null non-null"))
    if check.of == "field_value" and value in ("true", "false"):
        off = bearing.cover_words(clause, roots("unchecked unticked not"))
        return (bearing.cover_words(clause, roots("checked ticked")) or off) and off == (value == "false")
    if check.of == "media_type":
        return bearing.cover_words(clause, roots(" ".join(_MEDIA_WORDS.findall(value))))
    if value == "${datetime:0}":
        return bearing.cover_words(clause, roots("past future now"))
    if check.of in ("redirect", "url", "header") and _is_a_link(bearing, value, clause):
        return True
    return check.op == "matches" and _pattern_by_table(bearing, check, clause)


def _pattern_by_table(bearing: Bearing, check: Check, clause: Clause) -> bool:
    pattern = unescaped(check.value)
    if pattern == words.ERROR_PATTERN:
        return bearing.cover_words(clause, roots("error"))
    if pattern in words.NUMBER_PATTERNS:
        return bearing.cover_words(clause, words.TYPE_WORDS["number"] | words.TYPE_WORDS["integer"])
    if digits := re.fullmatch(r"\^\[0-9a-f(A-F)?\]\{(\d{1,4})\}\$", pattern):
        bearing.cover_words(clause, roots("hex hexadecimal character char digit string lowercase lower-case"))
        return bearing.cover_value(clause, int(digits[2])) and bool(clause.words & roots("hex hexadecimal"))
    pattern = re.sub(r'^\(\?i\)"\(status\|state\)"\\s\*:\\s\*"(\w+)"$', r"\1", pattern)
    text = re.sub(r"\\(.)", r"\1", re.sub(r"^\(\?i\)(;\\s\*)?", "", pattern))
    slashed = {token for token in clause.tokens if token.text == f"/{pattern}/"}
    bearing.covers |= slashed
    return bool(slashed) or bearing.cover_value(clause, text)
