"""Phrases that spell out a value."""

import re
from typing import Any

from holdout import exact_json
from holdout.plan.english import stems
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.fields import documented_type
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.placeholders import literal
from holdout.plan.routes import method_of
from holdout.plan.sightings import is_sketch
from holdout.plan.tokens import Token

# Words that describe a value rather than spell one.
DESCRIPTIONS = stems(
    "correct incorrect unique required optional set unset updated changed unchanged saved stored returned "
    "generated populated right wrong appropriate accurate expected sensible reasonable stable consistent "
    "fresh current shown visible hidden ignored trimmed normalised normalized preserved kept computed "
    "calculated incremented decremented sorted ordered blank positive negative long short large small "
    "number string integer boolean array object list value one used included omitted given provided sent"
)
_ARITHMETIC = ("plus", "+", "minus", "multiplied", "divided")
_COMPARES = stems("equal to as from match = !=")
_ORDERS = stems("than exceed before after < <= > >=")
MENTIONS = stems("mention name list contain include identify indicate")
_AFTER_A_FIELD = stems(", . ; and in of from")
_FIELD_NAME = re.compile(r"[a-z]\w*(_at|_id|_on|_count|[a-z]At|[a-z]Id)")


VALUE = Category("value")


@VALUE.rule(
    "[exactly | just] [(literal | string | text | number | integer | boolean | value)] literal:LITERAL"
)
def _literal_value(phrase: Phrase) -> Any:
    token = phrase["literal"]
    if _stands_for_its_value(phrase):
        raise Unclear
    if token.text.lower() == "one" or is_a_term(phrase) or _is_a_request(phrase):
        raise Unclear
    value = token.text if phrase.says("string text") and not isinstance(token.value, str) else value_of(token)
    if isinstance(value, str) and (
        (is_sketch(value) and not is_markup(phrase, value))
        or (len(phrase.own) == 1 and is_another_field(phrase))
    ):
        raise Unclear
    return value


def is_markup(phrase: Phrase, text: Any) -> bool:
    """`<title>` is a tag in a page, where `<id>` stands for a value."""
    is_a_tag = isinstance(text, str) and re.fullmatch(r'<[\w:-]+( [\w:-]+="[^"]*")*>', text)
    return bool(is_a_tag and ('="' in text or re.search(r"(?i)xml|html", phrase.draft.text)))


def _stands_for_its_value(phrase: Phrase) -> bool:
    """A page that "contains the `content`" has what was sent. An error that names it has the name."""
    token, calls = phrase.own[0], phrase.draft.calls
    if token.kind != "code" or "the" not in token.after or not calls or calls[-1].refused:
        return False
    return token.text == "id" or any(
        isinstance(call.body, dict) and token.text in call.body for call in calls
    )


def is_a_term(phrase: Phrase) -> bool:
    """ "`amount` plus `fee`" is a sum, where "201 plus an `id`" is a list."""
    following = phrase.tokens[phrase.node.end : phrase.node.end + 2]
    return any(one.text in _ARITHMETIC for one in following[:1]) and not any(one.after for one in following)


def is_another_field(phrase: Phrase) -> bool:
    """Whether the name that this phrase is stands for a field's value, as in "`a` equals `created_at`"."""
    token = phrase.own[-1]
    before = ["", "", "", *(one.key for one in phrase.tokens[: phrase.node.start])]
    verb = before[-1]
    if not re.fullmatch(r"(\$\.)?[a-z_][\w.\[\]]*", token.text) or token.value != token.text:
        return False
    if (verb in _ORDERS and before[-2] != "other") or before[-3:] == ["or", "equal", "to"]:
        return True  # No word is greater than another.
    is_blamed = "the" not in token.after and any(
        re.search(r"(^|\.)field$", one.text) for one in phrase.tokens[: phrase.node.start][-4:]
    )
    if token.kind == "string" or verb in MENTIONS or is_blamed:
        return False
    if "the" in token.after and {one.key for one in phrase.following} <= _AFTER_A_FIELD:
        return True
    if verb == "be" and _FIELD_NAME.fullmatch(token.text):
        return bool(_FIELD_NAME.fullmatch(phrase.tokens[phrase.node.start - 2].text))
    parent, dot, name = token.text.rpartition(".")
    has_a_sibling = dot and sum(one.text.startswith(parent + dot) for one in phrase.tokens) > 1
    is_documented = (token.kind == "code" or verb == "equal") and (
        documented_type(phrase, name)
        if dot
        else verb != "as" and documented_type(phrase, name) in ("integer", "number")
    )
    return verb in _COMPARES and bool(has_a_sibling or is_documented or _FIELD_NAME.fullmatch(name))


@VALUE.rule("name:(NAME | HEADER) '=' value:(LITERAL | NAME)")
def _unquoted_pair(phrase: Phrase) -> Any:
    """Such as the max-age=60 of a header."""
    name, value = phrase["name"], phrase["value"]
    if name.end + 1 != value.start or name.kind != "word":
        raise Unclear
    return literal(phrase.draft.text[name.start : value.end])


@VALUE.rule("(word | substring) word:(WORD | IDENTIFIER)")
def _word_value(phrase: Phrase) -> Any:
    return phrase["word"].text


@VALUE.rule("word:(HEADER | httponly | gzip | nosniff | byte)")
def _header_word(phrase: Phrase) -> Any:
    """As in "the Vary header includes Accept-Encoding"."""
    word, before = phrase["word"], phrase.tokens[: phrase.node.start][-3:]
    names_a_header = any("HEADER" in terminals(one) for one in before[:-1])
    is_a_list_of_names = any(one.text == "Vary" for one in before)
    if (
        word.kind != "word"
        or word.after
        or not names_a_header
        or (word.text.islower() or word.key == "httponly") == is_a_list_of_names
    ):
        raise Unclear
    return word.text


@VALUE.rule("method:(METHOD | bearer | basic)")
def _method_value(phrase: Phrase) -> Any:
    if _is_a_request(phrase):
        raise Unclear
    return phrase["method"].text


def _is_a_request(phrase: Phrase) -> bool:
    """The GET of "the same `ETag` as GET"."""
    before = {one.key for one in phrase.tokens[: phrase.node.start][-4:]}
    return bool(method_of(phrase.own[-1])) and bool(before & stems("same identical different than"))


@VALUE.rule("name:IDENTIFIER")
def _identifier_value(phrase: Phrase) -> Any:
    is_in_a_header = phrase.tokens[max(phrase.node.start - 2, 0)].key == "header"
    if ("." in phrase["name"].text and not is_in_a_header) or phrase.draft.world.field(phrase["name"].text):
        raise Unclear
    return phrase["name"].text


@VALUE.rule("word:WORD")
def _word_that_was_sent(phrase: Phrase) -> Any:
    """With no quotes, a word is a value only if a request of the criterion has it as one."""
    word, before = phrase["word"], phrase.draft.text[: phrase["word"].start]
    was_sent = re.search(
        rf'(?::\s*"{re.escape(word.text)}"|(?:[?&]\w+=|-[A-Z]\w*: ){re.escape(word.text)}(?![\w-]))', before
    )
    if word.after or not was_sent or phrase.draft.world.field(word.text):
        raise Unclear
    return word.text


@VALUE.rule("name:(WORD | IDENTIFIER)")
def _field_at_fault(phrase: Phrase) -> Any:
    """The `size` of "`error.field` is size"."""
    name, before = phrase["name"], phrase.tokens[: phrase.node.start][-2:]
    is_blamed = any(one.text.endswith(".field") for one in before)
    calls = phrase.draft.group
    is_sent = any(name.text in (*one.query, *(one.body or ())) for one in calls if one.refused)
    if name.after or not (is_blamed and is_sent):
        raise Unclear
    return name.text


@VALUE.rule("constant:CONSTANT")
def _constant_value(phrase: Phrase) -> Any:
    """Such as TRAVEL, E1001 or no-store, which no sentence would hold as a word."""
    token, field = phrase["constant"], phrase.draft.world.field(phrase["constant"].text)
    if field == token.text or (field and "the" in token.after):
        raise Unclear  # "The SKU" stands for one.
    return phrase["constant"].text


@VALUE.rule("path:PATH")
def _path_value(phrase: Phrase) -> Any:
    return literal(phrase["path"].text)


@VALUE.rule("block:BLOCK")
def _block_value(phrase: Phrase) -> Any:
    block = phrase["block"]
    return value_of(block) if block.text.lstrip()[:1] in "{[" else literal(block.text)


def value_of(token: Token) -> Any:
    """The token's value in plan notation. JSON as people type it, with bare keys or single quotes, counts."""
    value = token.value
    if isinstance(value, str) and token.kind != "string" and re.fullmatch(r"(?s)\s*[{\[].*[}\]]\s*", value):
        if re.fullmatch(r"\{\w+\}", value):
            return value
        try:
            value = exact_json.loads(_LOOSE_JSON.sub(_tightened, value))
        except ValueError as error:
            raise Unclear from error
    return literal(value)


_LOOSE_JSON = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?P<single>[^'"]*)'|“(?P<curly>[^”"]*)”|\b(?P<key>[A-Za-z_]\w*)(?=\s*:)|(?P<name>\{\w+\})"""
)


def _tightened(found: re.Match[str]) -> str:
    return f'"{found[found.lastgroup]}"' if found.lastgroup else found[0]
