"""How a check's expected value bears on a clause. It is spelled out, follows by table, or points back."""

import re
from decimal import Decimal
from functools import partial
from itertools import takewhile
from typing import Any

from holdout.plan.english import SECONDS, roots
from holdout.plan.placeholders import PLACEHOLDER, placeholders_in
from holdout.plan.routes import method_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.clauses import Clause, words_of
from holdout.plan.soundness.facts import Facts, source_name
from holdout.plan.soundness.spelling import (
    is_free_text,
    leaves,
    name_roots,
    pairs_in,
    sources_of,
    spells,
    spells_link,
    unescaped,
)
from holdout.plan.tokens import Token, tokenize
from holdout.plan.types import Check, Step

# What may stand around a literal in a pattern: any case, a cookie's attribute, a `status` member.
_AROUND_A_LITERAL = re.compile(r'^\(\?i\)(;\\s\*|"\(status\|state\)"\\s\*:\\s\*")?|(?<=\w)"$')
_A_PREFIXED_NUMBER = re.compile(
    r"\^(?P<prefix>(\w|\\-)+)\[0-9(?P<hex>a-fA-F)?\](\+|\{(?P<count>\d{1,4})\})\$"
)
_IS = ("equals", "matches")


def bear_literal(bearing: Bearing, check: Check, named: bool) -> bool:
    value = check.value
    if check.plus is not None:
        return bearing.offer("self", named and _is_a_margin(bearing, check))
    if check.op == "type":
        bearing.cover(lambda token: token.text in ("8601", "3339"))
        kinds = [words.TYPE_WORDS.get(str(kind), frozenset()) for _, kind in leaves(value)]
        typed = all(map(bearing.says, kinds)) and bearing.cover_words(frozenset().union(*kinds))
        typed |= bearing.cover(lambda token: value == "date" and token.text.lower() == "yyyy-mm-dd")
        return bearing.offer("self", typed | bearing.cover(lambda token: _is_paired(token, check)))
    if check.of.endswith("_ms"):
        return bearing.offer("self", _is_number(value) and bearing.cover_measure(value / 1000, SECONDS))
    if (
        check.of in ("json", "list")
        and isinstance(value, str)
        and check.op.endswith("equals")
        and _is_bare_number(bearing, value)
    ):
        return False
    if check.of == "body" and isinstance(value, str) and re.fullmatch(r'"[^"]+"', value):
        value = value[1:-1]  # The text as a JSON string.
    spelled = bearing.cover_value(value) | bearing.cover(lambda token: _is_paired(token, check))
    spelled |= (named or check.of == "body") and _is_its_subject(bearing.clause, check)
    found = bearing.offer("self", spelled | _follows_by_table(bearing, check, named))
    for name, leaf in leaves(value) if isinstance(value, dict | list) and not found else ():
        member = check.model_copy(update={"at": name, "value": leaf})
        is_paired = bearing.cover(partial(_is_paired, check=member))
        if bearing.offer(f"member {name} {leaf}", bearing.cover_value(leaf) | is_paired):
            found = True
            bearing.cover_name(name)
    bearing.specific = found and (named or check.of in ("json", "list", "page_text"))
    return found


def _is_a_margin(bearing: Bearing, check: Check) -> bool:
    """One of the two bounds of "within 0.01 of 1.61"."""
    said = [token.number for token in bearing.clause.tokens if token.number is not None]
    if not (_is_number(check.plus) and bearing.says("within") and check.op in ("le", "ge")):
        return False
    margin = check.plus if check.op == "le" else -check.plus
    fits = said == [margin, check.value]
    return fits and bearing.cover(lambda token: token.number is not None or token.text == "within")


def _is_its_subject(clause: Clause, check: Check) -> bool:
    """The value comes before the verb in '"fuel" MUST appear in `facilities`'."""
    is_denied = not clause.words.isdisjoint(words.NEGATIVE_WORDS)
    fits = clause.joint == "must" and check.op == ("not_contains" if is_denied else "contains")
    lead = [one for one in clause.previous.tokens if one.text != "text"] if clause.previous and fits else []
    return len(lead) == 1 and spells(lead[0], check.value)


def _is_bare_number(bearing: Bearing, text: str) -> bool:
    """5 is not "5", unless the words call it a string."""
    bare = (token for token in bearing.clause.tokens if token.kind != "string" and token.number is not None)
    return any(token.text == text for token in bare) and not bearing.says("string text")


def _is_number(value: Any) -> bool:
    return type(value) in (int, float, Decimal)


def _is_paired(token: Token, check: Check) -> bool:
    """Whether the token gives this field this value, as `count: 3` and `{"id": "...", "count": 3}` do."""
    pairs = pairs_in(token)
    if not pairs and "..." not in token.text:
        return False
    own = name_roots(f"{check.at} {check.item_at} length" if check.at else "content-type location length")
    own |= name_roots(check.item_at)
    if "..." in token.text and isinstance(token.value, dict):
        return any(name_roots(name) <= own and value == check.value for name, value in leaves(token.value))
    outline = PLACEHOLDER.sub("{}", check.value) if isinstance(check.value, str) else None
    return any(
        spells(value, check.value) or re.sub(r"\{\w+\}", "{}", value.text) == outline
        for name, value in pairs
        if name_roots(name) <= own
    )


def _follows_by_table(bearing: Bearing, check: Check, named: bool) -> bool:
    """Such as 0 from "positive", a media type from "JSON", and true from "is active"."""
    value = check.value
    if isinstance(value, bool):
        opposite = bearing.cover(
            lambda token: (
                name_roots(re.sub("^(un|in|non-)", "", token.text))
                == name_roots(check.at)
                != name_roots(token.text)
            )
        )
        bearing.by_meaning = bool(
            (named and (value or bearing.cover_words("not no"))) or (opposite and not value)
        )
        bearing.cover_words("longer" if bearing.by_meaning and not value else "")
        return bearing.by_meaning and not (value and opposite)
    if _is_number(value):
        return bearing.cover_words(words.NUMBER_WORDS.get(value, frozenset()))
    if value in ("", [], {}, None):
        return bearing.cover_words("null non-null" if value is None else "empty blank cleared")
    return isinstance(value, str) and _text_follows_by_table(bearing, check, value)


def _text_follows_by_table(bearing: Bearing, check: Check, text: str) -> bool:
    if check.of == "field_value" and text in ("true", "false"):
        off = bearing.cover_words("unchecked unticked not")
        return (bearing.cover_words("checked ticked") or off) and off == (text == "false")
    if check.of == "media_type":
        return bearing.cover_words(" ".join(re.findall(r"json|html|xml|csv|plain|pdf|png", text)))
    if text == "${datetime:0}":
        return bearing.cover_words("past future now")
    if days := re.fullmatch(r"\$\{datetime:(-?0\.\d{1,9})\}", text):
        return _is_near_now(bearing, check, Decimal(days[1]))
    if text.startswith("${username:"):
        bearing.cover_words("own")
        return bearing.cover_words("username")
    if check.of == "cookie" and check.op == "contains" and "=" in text:  # "A `Max-Age` of 60".
        name, _, value = text.partition("=")
        return bearing.cover_value(name) and bearing.cover_text(value)
    if check.op == "matches":
        return _pattern_follows_by_table(bearing, unescaped(text))
    return check.of in ("redirect", "url", "header") and bearing.cover(lambda one: spells_link(one, text))


def _is_near_now(bearing: Bearing, check: Check, days: Decimal) -> bool:
    """One of the two bounds of "within 5 seconds of now"."""
    is_a_bound = check.op == ("ge" if days < 0 else "le") and bearing.says("within")
    bearing.cover_words("within current time now")
    return is_a_bound and bearing.cover_measure(abs(days) * 86400, SECONDS, slack=1)


def _pattern_follows_by_table(bearing: Bearing, pattern: str) -> bool:
    if pattern in words.PATTERN_WORDS:
        return bearing.cover_words(words.PATTERN_WORDS[pattern])
    if digits := re.fullmatch(r"\^\[0-9a-f(?:A-F)?\]\{(\d{1,4})\}\$", pattern):
        bearing.cover_words("character char digit string lowercase lower-case")
        return bearing.cover_value(int(digits[1])) and bearing.cover_words("hex hexadecimal")
    if counted := re.fullmatch(r"\^\[(0-9|A-Z|a-z|A-Za-z)\]\{(\d{1,4})\}\$", pattern):
        bearing.cover_words(words.CASES.get(counted[1], frozenset()) | roots("code string"))
        unit = "digit" if counted[1] == "0-9" else "letter"
        if bearing.cover_words(unit):
            return bearing.cover_value(int(counted[2]))
    if prefixed := _A_PREFIXED_NUMBER.fullmatch(pattern):
        is_hex, count = prefixed["hex"], prefixed["count"]
        is_counted = not count or bearing.cover_value(int(count))
        bearing.cover_words("followed character char digit")
        has_its_alphabet = bearing.cover_words("hex hexadecimal") if is_hex else bearing.says("digit")
        return bearing.cover_value(prefixed["prefix"].replace("\\", "")) and is_counted and has_its_alphabet
    text = re.sub(r"\\(.)", r"\1", _AROUND_A_LITERAL.sub("", pattern))
    return bearing.cover(lambda token: token.text == f"/{pattern}/") or bearing.cover_value(text)


def bear_reference(bearing: Bearing, check: Check, step: Step, facts: Facts, named: bool) -> bool:
    """A value that the plan sent or captured bears on words that point back at one."""
    members = list(leaves(check.value))
    sources = [name for name, value in facts.sent if any(value == leaf for _, leaf in members)]
    sources += [facts.origins_of(check.value)] * any(placeholders_in(check.value))
    if not sources or check.op in ("type", "matches") or not _cover_difference(bearing, check):
        return False
    sources += _marks_of_the_thing(check, facts) if check.items else []
    things = facts.things | name_roots(" ".join(sources)) | roots("their own other")
    about_the_thing = not things.isdisjoint(bearing.clause.context) or bearing.cover_name(
        " ".join(sources) * bool(check.items)
    )
    about_the_thing |= any(token.text == "returned" for token in bearing.clause.tokens)
    about_the_thing |= _cover_what_is_beside(bearing, check, step)
    about_the_thing |= _cover_its_name(bearing, check, facts)
    about_the_thing |= bearing.cover(lambda token: _is_a_saved_name(token, check, facts))
    if not (bearing.clause.context & words.REFERENCES or about_the_thing or check.plus or check.of == "rows"):
        return False
    bearing.by_meaning = True
    # "Is not changed" and "nothing is stored" are shown by a value that equals the one before.
    may_deny = bearing.says("change modified update store save create add delete remove")
    may_deny |= check.length and check.op == "equals" and bearing.says("show appear")
    bearing.cover_words(words.AROUND_REFERENCES - (frozenset() if may_deny else words.NEGATIONS))
    bearing.cover_name(" ".join(sources))
    bearing.cover(lambda token: _recalls(token, step))
    if check.of == "header":  # "`/kilns/` followed by its id".
        bearing.cover(lambda token: token.text == str(check.value).partition("${")[0])
    for name, _ in members:
        bearing.offer(f"member {name}", bearing.cover_name(name))
    bearing.specific = named
    return bearing.offer("self")


def _marks_of_the_thing(check: Check, facts: Facts) -> list[str]:
    """What tells the thing that is looked for from others: its sender, its values and what was done to it."""
    makers = facts.makers_of(check.value)
    later = [step for step in facts.requests if any(one in makers for one in facts.makers_of(step.path))]
    return [
        f"{step.actor or ''} {step.path} {name if value is True else value}"
        for step in (*makers, *later)
        for name, value in (
            *((name, value) for name, value in leaves(step.json_body) if not is_free_text(name)),
            *(("", guard.value) for guard in step.checks if not guard.quote and guard.op in _IS),
        )
    ]


def _cover_its_name(bearing: Bearing, check: Check, facts: Facts) -> bool:
    """ "The reply" that is looked for in a list is what the step that quotes "a public reply" made."""
    looks_for_it = check.items in ("some", "none") or check.op in ("contains", "not_contains")
    if not looks_for_it or not check.quote:
        return False
    quotes = (one.quote for one in facts.makers_of(check.value) if not any(own.quote for own in one.checks))
    # A quote of these very words is no other name for the thing.
    own = " ".join(bearing.clause.text.split())
    others = (one for one in quotes if own not in " ".join(one.split()) and " ".join(one.split()) not in own)
    told = words_of(token for quote in others for token in tokenize(quote))
    tokens, names = bearing.clause.tokens, told - words.LOADED
    phrases = (tokens[at:] for at, token in enumerate(tokens) if "the" in token.after)
    found = {token for phrase in phrases for token in takewhile(lambda one: one.root in names, phrase)}
    return bearing.cover(found.__contains__)


def _is_a_saved_name(token: Token, check: Check, facts: Facts) -> bool:
    """The criterion itself chose it, in "save `version` as "v""."""
    saving = rf"\bas [`\"']?{re.escape(token.text)}\b"
    return token.kind != "mark" and any(
        re.search(saving, step.quote) for step in facts.makers_of(check.value)
    )


def _cover_what_is_beside(bearing: Bearing, check: Check, step: Step) -> bool:
    """The other field, header or length of the same response that the check compares with."""
    sources = sources_of(check.value, [step])
    counts = any(source.startswith(("length:", "count")) for source in sources)
    named = bool(sources) and bearing.cover_name(source_name(sources))
    return (counts and bearing.cover_words(words.LENGTH)) or named


def _cover_difference(bearing: Bearing, check: Check) -> bool:
    if check.plus is None:
        return True
    if not _is_number(check.plus) or bearing.says(words.DOWNWARDS) != (check.plus < 0):
        return False
    bearing.cover_words("take off" if bearing.says("take") and bearing.says("off") else "")
    return bearing.cover_value(abs(check.plus)) or abs(check.plus) == 1


def _recalls(token: Token, step: Step) -> bool:
    """`{id}`, the method of an earlier request, or the three of "all three"."""
    checks = (one for one in getattr(step, "checks", ()) if one.items and any(placeholders_in(one.value)))
    looked_for = {str(one.value) for one in checks}
    echoed = getattr(step, "json_body", None)
    counts_them = token.number == len(looked_for or (echoed if isinstance(echoed, dict) else ())) > 1
    return counts_them or bool(method_of(token) or re.fullmatch(r"\{\w+\}|:\w+", token.text))
