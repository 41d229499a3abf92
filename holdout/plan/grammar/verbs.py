"""What is said of a subject with a verb, and what a "not" makes of that."""

import re

from holdout.plan.english import singular, stem
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.earlier_values import seen
from holdout.plan.grammar.lexicon import PAIR, terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.predicates import (
    changed_since,
    moved_by,
    of_kind,
    orderable,
    unchanged,
    word_as_value,
)
from holdout.plan.grammar.values import DESCRIPTIONS, value_of
from holdout.plan.placeholders import literal
from holdout.plan.tokens import Token

_OPPOSITES = {"equals": "not_equals", "one_of": "none_of", "present": "absent", "empty": "not_empty"}
_OPPOSITES |= {"contains": "not_contains", "lt": "ge", "le": "gt"}
_OPPOSITES |= {after: before for before, after in _OPPOSITES.items()}
_MARKS = {
    ":": "equals",
    "=": "equals",
    "==": "equals",
    "===": "equals",
    "!=": "not_equals",
    "!==": "not_equals",
    "<": "lt",
    "<=": "le",
    ">": "gt",
    ">=": "ge",
}


def negated(comparisons: list[Fields]) -> list[Fields]:
    if comparisons == [{"op": "empty"}, {"op": "type", "value": "string"}]:
        return [{"op": "not_equals", "value": ""}]
    if [one["op"] for one in comparisons] == ["present", "not_equals"]:
        return [{"op": "absent", "or_null": True}]  # It is "not set".
    if len(comparisons) != 1 or comparisons[0]["op"] not in _OPPOSITES:
        raise Unclear
    return [{**comparisons[0], "op": _OPPOSITES[comparisons[0]["op"]]}]


VERB = Category("verb")
"""A predicate with a verb of its own. Its -ing form matches too."""
VERB.means("exist | appear", [{"op": "present"}])


@VERB.rule(
    "(equal [to] | '=' | come to | come out (at | as) | default to | read | say | show | have value [of]"
    " | echo [back]) [':']"
    " <value>",
    "equal [to] told:word:WORD",
    "look like <value>",
    "have (dropped | fallen | risen | changed | moved | switched | gone [up | down]) to <value>",
    "start [out | off] (at | as) <value>",
    "(rise | fall | revert) to <value>",
    "(reach | hit | identify | indicate | (go [up | down] | drop | change | move | switch | flip | transition"
    " | evaluate"
    " | point) to | settle (at | on) | point at) <value>",
)
def _equals(phrase: Phrase) -> list[Fields]:
    value = phrase["value"] if "value" in phrase else lambda subject: word_as_value(phrase, subject)
    if phrase.says("look") and not re.match(r"/.*\{", str(value)):
        raise Unclear  # Only a link shows which of its parts may differ.
    subject = phrase.tokens[phrase.node.start - 1]
    if (
        phrase.says("point")
        and any(call.refused for call in phrase.draft.group)
        and _may_hold_errors(subject)
    ):
        raise Unclear
    if phrase.says("show") and (
        (subject.kind == "word" and subject.key != "field" and "IDENTIFIER" not in terminals(subject))
        or singular(subject.text) != subject.text.lower()
    ):
        raise Unclear  # A list or a page shows more than one value.
    return [{"op": "equals", "value": value, "roughly": phrase.says("say")}]


def _may_hold_errors(name: Token) -> bool:
    """A `detail` that "points at" a field need not be its name, as an `error.field` is."""
    return bool(re.search(r"(?i)(details?|errors?|fields|message)$", name.text))


@VERB.rule("('!=' | differ from) <value>")
def _differs(phrase: Phrase) -> list[Fields]:
    return [{"op": "not_equals", "value": phrase["value"]}]


@VERB.rule(
    "(differ | change | have changed) [from [its] (earlier | previous | original) value | <between_them>]"
)
def _differs_from_before(phrase: Phrase) -> list[Fields]:
    return changed_since(phrase)


@VERB.rule("bound:('<' | '<=' | '>' | '>=' | exceed) <value>")
def _compared(phrase: Phrase) -> list[Fields]:
    return [{"op": _MARKS.get(phrase["bound"].key, "gt"), "value": orderable(phrase["value"])}]


@VERB.rule(
    "(contain | include | mention | list | name | refer to | reference) [directive | substring | word"
    " | phrase | field |"
    " [following] json] [':']"
    " [both | at least [value]] <value> [field | directive] (<and> <value>)*"
)
def _contains(phrase: Phrase) -> list[Fields]:
    if spells_a_member(phrase) or _ends_a_list_of_members(phrase) or phrase.says("exactly just"):
        raise Unclear
    return [{"op": "contains", "value": value} for value in phrase.all("value")]


@VERB.rule(
    "(contain | include) part:(unsafe-inline | immutable | no-store | max-age | s-maxage | private"
    " | public | attachment | inline"
    " | charset | javascript)"
)
def _contains_a_directive(phrase: Phrase) -> list[Fields]:
    if not any("HEADER" in terminals(token) for token in phrase.tokens[: phrase.node.start][-3:]):
        raise Unclear
    return [{"op": "contains", "value": phrase["part"].text}]


@VERB.rule("(contain | hold) <kind> <kind>*")
def _holds_a_kind(phrase: Phrase) -> list[Fields]:
    """Of a header only: an array that "contains a UUID" is not one."""
    if not any("HEADER" in terminals(token) for token in phrase.tokens[: phrase.node.start][-3:]):
        raise Unclear
    return of_kind(phrase)


@VERB.rule("((start | begin | end) [with | in] | prefixed [with | by]) (<value> | path:PATH)")
def _starts_or_ends(phrase: Phrase) -> list[Fields]:
    value = literal(phrase["path"].text) if "path" in phrase else phrase["value"]
    if phrase.own[-1].kind == "code" and phrase.own[-1].number is not None:
        value = phrase.own[-1].text  # Only a text has a start.
    return [{"op": "ends_with" if phrase.own[0].key == "end" else "starts_with", "value": value}]


@VERB.rule(
    "(match | look like | conform to | follow | fit | have (form | format)) [regex:(pattern | regex | regexp"
    " | regular expression)] pattern:(LITERAL | PATH)"
)
def _matches_pattern(phrase: Phrase) -> list[Fields]:
    token = phrase["pattern"]
    slashed = re.fullmatch(r"/(.*[\\^$+*\[].*)/", token.text)
    pattern = slashed[1] if slashed else token.text
    if not (slashed or "regex" in phrase or re.search(r"^\^|\$$|\\[dwsb.]|\[\w-\w|\.[*+]", pattern)):
        raise Unclear
    return [{"op": "matches", "value": literal(pattern)}]


@VERB.rule("match [json] [':'] <value>")
def _matches_value(phrase: Phrase) -> list[Fields]:
    if isinstance(phrase["value"], str) and re.search(r"\w[_-]?\*|\*[._-]?\w", phrase["value"]):
        raise Unclear  # It is a wildcard.
    return [{"op": "equals", "value": phrase["value"], "roughly": True}]


@VERB.rule(
    "(have | contain | hold | include | list) <amount> (<item> | <characters> | value)",
    "have (length | size) [of] <amount>",
    "(have | contain | hold | include | list) <count> <item> <bound_after>",
)
def _has_so_many(phrase: Phrase) -> list[Fields]:
    amount = phrase.get("amount") or [{"op": phrase["bound_after"], "value": phrase["count"]}]
    return [{**comparison, "length": True} for comparison in amount]


VERB.rule("(keep | retain) its (original | previous | old) value")(unchanged)


@VERB.rule(
    "(increase | go up | rise | grow | fewer:(decrease | go down | drop | fall)) by [exactly] <count>",
    "have (increased | gone up | risen | grown | fewer:(decreased | gone down | dropped | fallen)) by"
    " [exactly] <count>",
)
def _moves_by(phrase: Phrase) -> list[Fields]:
    return moved_by(phrase)


@VERB.rule(
    "increase | go up | have (increased | gone up | risen) | fewer:(decrease | go down | have (decreased"
    " | gone down))"
)
def _moves(phrase: Phrase) -> list[Fields]:
    return [{"op": "lt" if "fewer" in phrase else "gt", "value": lambda subject: seen(phrase, subject)}]


PREDICATE = Category("predicate")


@PREDICATE.rule("not (contain | include) <value> (',' <value>)* <or> <value>")
def _contains_none(phrase: Phrase) -> list[Fields]:
    return [{"op": "not_contains", "value": value} for value in phrase.all("value")]


@PREDICATE.rule(
    "<is> [':'] <state>",
    "not:<isnt> <state>",
    "[not:not] [still | eventually] <verb>",
    "not:(no longer) <verb>",
)
def _predicate(phrase: Phrase) -> list[Fields]:
    comparisons: list[Fields] = phrase["state"] if "state" in phrase else phrase["verb"]
    if "not" in phrase and phrase.says("both"):
        raise Unclear  # Either may be there alone.
    return negated(comparisons) if "not" in phrase else comparisons


def written_pair(token: Token) -> tuple[str, list[Fields]]:
    """The name and comparison of `count >= 1` or `status: "ok"`."""
    pair = PAIR.fullmatch(token.text)
    assert pair
    value = value_of(Token("code", pair[3], 0, 0))
    if pair[1] == "status" and pair[2] != ":" and type(value) is int:
        raise Unclear  # It may be the response's, or a member of the body.
    if pair[2] == ":" and value == pair[3] and stem(value) in DESCRIPTIONS:
        if value not in ("string", "number", "integer", "boolean", "array", "object"):
            raise Unclear
        return pair[1], [{"op": "type", "value": value}]
    return pair[1], [{"op": _MARKS[pair[2]], "value": value}]


def spells_a_member(phrase: Phrase) -> bool:
    """Such as `"state": "cold"`."""
    return any(token.kind == "code" and re.match(r'"\w+":', token.text) for token in phrase.own)


def _ends_a_list_of_members(phrase: Phrase) -> bool:
    """As `status: 404` does in "contains `type`, `title` and `status: 404`"."""
    names = [one for one in phrase.own if one.kind == "code" and re.fullmatch(r"[a-z_]\w*", one.text)]
    return bool(names) and any(re.match(r"[a-z_]\w*: ", one.text) for one in phrase.own if one.kind == "code")
