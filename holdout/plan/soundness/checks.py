"""How a check bears on a clause: by its subject, its operator and its sense."""

import re

from holdout.plan.english import root, roots
from holdout.plan.routes import method_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.clauses import Clause, words_of
from holdout.plan.soundness.expected import bear_literal, bear_reference
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.hints import speaks_of
from holdout.plan.soundness.mentions import cover_mentions, cover_nicknames
from holdout.plan.soundness.spelling import name_roots, spells_route
from holdout.plan.soundness.status_words import bear_status
from holdout.plan.soundness.vocabulary import ALL_MEMBERS
from holdout.plan.tokens import tokenize
from holdout.plan.types import Check, Logs, Query, Request, Step

_VALUELESS = ("present", "absent", "empty", "not_empty", "ascending", "descending", "distinct", "schema")
_ORDERS = ("ascending", "descending")
_WHICH = "repeat retry exactly other rest remaining last final next both more attempt one time"
_OPPOSITES = {"le": "gt", "ge": "lt", "lt": "ge", "gt": "le"}
_NO_SECOND = re.compile(
    r"(rather than|instead of) ((creat|open|mak|add)ing )?(a second|another|a new|a duplicate)( one)?$"
)
_HEADERS = {"media_type": "Content-Type", "redirect": "Location", "cookie": "Set-Cookie"}
_MARKS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "not_equals": "!==?"}


def check_bearing(check: Check, step: Step, clause: Clause, facts: Facts) -> Bearing:
    bearing = Bearing(clause)
    negative = (check.op in words.NEGATIVE_OPERATORS) != (check.items == "none")
    if not clause.is_a_subject and not _has_the_right_sense(check, clause, negative):
        bearing.cover_words(words.SUBJECT_WORDS[check.of])
        if clause.names_a_request and clause.part != "then":  # "The `Server` header of GET /a MUST NOT ...".
            bearing.cover_name(f"{check.at} {check.item_at} {_HEADERS.get(check.of, '')}")
        return bearing
    if check.of == "status" and "${" not in str(check.value):
        bear_status(bearing, check, step)
    else:
        _bear_comparison(bearing, check, step, facts)
    bearing.cover_words(words.SUBJECT_WORDS[check.of])
    if negative or check.items == "none":
        bearing.cover_words(words.NEGATIVE_WORDS | roots("longer than out"))
    if isinstance(step, Request):
        bearing.cover_name(step.path if check.of == "list" else "")
        if bearing.clause.is_a_subject:
            bearing.cover_words(words.METHOD_WORDS.get(step.method, frozenset()))
            bearing.cover(lambda token: method_of(token) == step.method)
        if step.actor and any(one.actor == step.actor for one in facts.makers_of(step.path)):
            bearing.cover_words("owner author")
        if step.actor:
            bearing.cover(lambda token: token.kind == "word" and token.text in ("A", "B"))
        _cover_which_response(bearing, check, step, facts)
        bearing.cover_words("afterwards" if facts.before(step) else "")
        if cover_mentions(bearing, step, facts, check.value):
            bearing.cover_name(step.path)
        cover_nicknames(bearing, step, facts)
        if clause.paths and bearing.cover(lambda token: spells_route(token, step.path, step.query)):
            bearing.cover(lambda token: method_of(token) == step.method)
    return bearing


def _has_the_right_sense(check: Check, clause: Clause, negative: bool) -> bool:
    if negative:
        return bool(clause.context & (words.NEGATIVE_WORDS | roots("only"))) or _is_marked(check, clause)
    # The `b` of "has no `a`, `b` or `c`" is not said to be there.
    inherits_a_no = (clause.context - clause.words) & words.NEGATIONS and clause.joint != "must"
    return not (inherits_a_no and check.op == "present" and check.of == "json")


def _is_marked(check: Check, clause: Clause) -> bool:
    """Whether the operator is written inside backticks, as in `count >= 1`."""
    spans = (token.text for token in clause.tokens if token.kind == "code")
    return check.op in _MARKS and any(re.search(rf"\w\s*{_MARKS[check.op]}(?!=)", text) for text in spans)


def _cover_which_response(bearing: Bearing, check: Check, step: Request, facts: Facts) -> None:
    """Such as "the first 5", "the 6th" and "all of them": they must be the responses that the check is on."""
    counts_any = any(token.ordinal or token.number for token in bearing.clause.tokens)
    if not (counts_any or bearing.says(f"{_WHICH} each every all only first")):
        return
    requests = [one for one in facts.requests if one.quote]
    if sum(one.repeat for one in requests) < 2:
        return
    alike = [one for one in requests if (one.method, one.path) == (step.method, step.path)]
    places = {
        sum(one.repeat for one in group[: at + 1])
        for group in (alike, requests, [one for one in requests if not one.capture])
        for at, one in enumerate(group)
        if one is step
    }
    counts = {check.times or step.repeat, step.repeat, len(alike)}
    bearing.cover(lambda token: token.ordinal in places or token.number in counts)
    bearing.cover_words(_WHICH)
    bearing.cover_words("each every all only" if check.of == "status" or step.repeat > 1 else "")
    bearing.cover_words("first" if step.repeat in places else "")


def _bear_comparison(bearing: Bearing, check: Check, step: Step, facts: Facts) -> None:
    named = _cover_subject(bearing, check, step)
    if not _cover_operator(bearing, check):
        return
    if check.at.endswith(ALL_MEMBERS) and check.length:
        found = bearing.offer("self", _counts_the_named(bearing, check, step))
    elif check.against:
        found = bearing.offer("self", bearing.cover_name(check.against))
    elif check.op in _VALUELESS:
        found = bearing.offer("self", named or _needs_no_name(bearing, check))
    else:
        found = bear_literal(bearing, check, named) or bear_reference(bearing, check, step, facts, named)
    if found:
        _cover_its_manner(bearing, check, step, facts)
    elif (
        not check.quote and isinstance(check.value, str) and (check.op == "equals" and check.value.isalpha())
    ):
        # A guard needs no exact spelling: "musical" confirms "no musicals".
        found = bearing.offer("self", bearing.cover_words(check.value))
    if check.op in _ORDERS:
        bearing.offer("direction", bearing.says(words.OPERATOR_SIGNS[check.op] - roots("sort order")))
    if check.items == "each" and bearing.clause.words in (roots("no other"), roots("nothing else")):
        bearing.offer("no others", bearing.cover_words("no other nothing else"))
    if check.items == "each" and check.op == "one_of" and not found:  # "Only the kilns with the ids ...".
        bearing.offer("no others", bearing.cover_words("only just exactly"))
    if named and not found and _is_only_named(bearing, check):
        bearing.offer("named")  # The "has `a`" of "has `a` with the value 1".
    if named and not found and bearing.clause.joint != "must":
        # The `owner` of "has an `owner` with an `id`".
        holder = check.at if check.item_at != "$" else check.at.rpartition(".")[0]
        bearing.offer("holder", bearing.cover_name(holder))


def _counts_the_named(bearing: Bearing, check: Check, step: Step) -> bool:
    """ "Only the keys `a` and `b`" asks that there be as many members as are checked by name."""
    holder = re.escape(check.at.removesuffix(ALL_MEMBERS))
    named = {one.at for one in getattr(step, "checks", ()) if re.fullmatch(rf"{holder}\.\w+", one.at)}
    is_right = check.op == "equals" and check.value == len(named)
    return is_right and bearing.cover_words("only nothing else no other")


def _cover_its_manner(bearing: Bearing, check: Check, step: Step, facts: Facts) -> None:
    """Words that a check shows by its kind, or by where it stands among the steps."""
    if (
        check.of in ("body", "json")
        and bearing.says("told")
        and check.op in ("equals", "contains", "matches")
    ):
        bearing.cover_words("told")
    if check.op == "equals" and check.length and check.value == 1 and bearing.says("rather instead"):
        no_second = _NO_SECOND.search(bearing.clause.text)
        start = bearing.clause.span[0] + no_second.start() if no_second else bearing.clause.span[1]
        bearing.cover(lambda token: token.start >= start)
    if isinstance(step, Request) and step.method == "POST" and check.of == "json" and check.quote:
        is_said_of_it = re.match(r"be (created|made|added|recorded) with\b", check.quote)
        bearing.cover_words("created made added recorded" if is_said_of_it else "")
    if check.op in _ORDERS:
        bearing.cover(lambda token: token.kind == "word" and speaks_of(token.text, check.item_at))
    if isinstance(step, Request) and bearing.says("automatically between"):
        acts = [one for one in facts.requests if one.method != "GET"]
        done = [one for one in facts.before(step) if one.method != "GET"]
        by_hand = any(one.path.startswith(step.path) for one in done)
        bearing.cover_words("" if by_hand else "automatically")
        is_between = 0 < len(done) < len(acts) and bearing.clause.text.endswith("in between")
        bearing.cover_words("between" if is_between else "")


def _is_only_named(bearing: Bearing, check: Check) -> bool:
    """The clause says no more than that the field is there, which the check needs too."""
    left = {token.root for token in bearing.clause.tokens if token not in bearing.covered}
    is_positive = check.op not in words.NEGATIVE_OPERATORS and check.items != "none"
    return is_positive and left - words.GLUE <= words.SUBJECT_WORDS[check.of]


def _cover_subject(bearing: Bearing, check: Check, step: Step) -> bool:
    """Says whether the clause names the field, header, element or table."""
    on_a_page = check.of in ("element", "field_value")
    named = not on_a_page and bearing.cover_name(f"{check.at} {check.item_at} {'length' * check.length}")
    named |= bool(check.at) and bearing.cover_value(check.at)
    named |= bearing.cover_name(_HEADERS.get(check.of, "")) and bearing.says("header")
    if isinstance(step, Query):
        named |= bearing.offer("table", bearing.cover_name(step.sql) | bearing.cover_value(step.sql))
        for value in step.params.values():
            bearing.offer(f"parameter {value}", bearing.cover_text(value))
    if isinstance(step, Logs):
        bearing.cover_name(step.service or "")
    bearing.cover_words(
        words.LENGTH if check.length else "array list" if named and bearing.clause.part != "then" else ""
    )
    bearing.cover(lambda token: check.of == "list" and token.text in ("items", "data", "results"))
    bearing.cover_words(words.QUANTIFIERS[check.items] if check.items else "")
    bearing.cover_words("another" if check.items == "some" and bearing.clause.joint == "and" else "")
    index = re.search(r"\[(-?\d+)\]", check.at)
    if index:
        place = int(index[1]) + 1
        bearing.cover(lambda token: token.ordinal == place or (not place and token.text == "last"))
        bearing.cover_words({0: "end", 1: "start begin"}.get(place, ""))
    bearing.cover_words(words.ELEMENTS if check.items or check.length or index or check.op in _ORDERS else "")
    return named


def _cover_operator(bearing: Bearing, check: Check) -> bool:
    """Says whether the words ask for this operator: "at least" is not `lt`."""
    op = check.op
    bearing.cover_words(words.OPERATOR_WORDS[op])
    if op in _OPPOSITES and bearing.says("not no none") and check.items != "none":
        bearing.cover_words(words.OPERATOR_WORDS[_OPPOSITES[op]] | roots("not no none longer"))
        return bearing.says(words.OPERATOR_SIGNS[_OPPOSITES[op]] | roots("longer"))
    if op in ("le", "ge") and bearing.says("within") and (bearing.says("now current") or check.plus):
        return True
    if op in ("le", "ge") and bearing.says("or") and not check.of.endswith("_ms"):
        return bearing.says(words.OPERATOR_SIGNS[f"{op[0]}t"])
    if op == "contains" and check.of == "json" and isinstance(check.value, str) and bearing.says("equal ="):
        return False
    if op == "empty" and check.of == "body" and bearing.clause.words <= words.GLUE | {"not"}:
        return bearing.cover_words("not")  # "MUST NOT return a body".
    if op == "not_empty" and bearing.says("empty"):
        return bearing.cover_words("not")
    goes_without_saying = (op == "le" and check.of.endswith("_ms")) or (
        op in ("ge", "gt") and check.of == "rows"
    )
    listed_by = op in _ORDERS and bearing.says("by") and bearing.says("list back")
    signs = words.OPERATOR_SIGNS.get(op)
    if op in _ORDERS and signs and bearing.says("sort order"):
        return not signs.isdisjoint(words_of(tokenize(check.quote)))  # "Sorted by `a`, newest first".
    signed = signs is None or not signs.isdisjoint(bearing.clause.context)
    return signed or goes_without_saying or listed_by or _is_marked(check, bearing.clause)


def _needs_no_name(bearing: Bearing, check: Check) -> bool:
    """The check is about the whole body, or its field was named in the clause before, or in a sketch."""
    name = name_roots(f"{check.at} {check.item_at}")
    if (
        check.of == "cookie"
        and check.op == "present"
        and bearing.clause.words - words.GLUE == {root("issue")}
    ):
        return bearing.clause.joint == "must"
    if not name and check.op == "present":
        return bearing.says("json") if check.of == "json" else "cookie" in bearing.clause.folded
    if not name or check.op == "distinct":
        return check.op != "absent" or check.of == "cookie"
    goes_on = bearing.clause.joint in ("and", "but", "must", ",")
    if goes_on and bearing.says(words.OPERATOR_WORDS[check.op] | words.NEGATIONS):
        return True
    return bearing.cover(lambda token: token.text.startswith("{") and name <= name_roots(token.text))
