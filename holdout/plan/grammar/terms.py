"""The small phrases that the others are built from: fields, values, durations and nouns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from holdout import exact_json
from holdout.plan.english import BYTES, SECONDS, singular, stems
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.placeholders import literal
from holdout.plan.sightings import is_sketch
from holdout.plan.tokens import Token

Category("and", "',' [and]", "and", "as well as", "plus", "along with", "together with", "alongside")
Category("or", "[','] or", "'/'", "'|'")
Category(
    "is",
    "[still | then | always | eventually] be [still | now | again | always | back (to | at)]",
    "come back",
    "[still] remain",
    "stay",
    "[eventually] (become | turn)",
    "lie",
)
Category("isnt", "be not", "not be", "[be] no longer [be]")
Category("app", "api | app | application | service | server | system | backend | stack | endpoint | route")
Category(
    "response",
    "it",
    "[its] [http | json | error | final] (response | reply | answer | result)",
    "[WORD] <app>",
)
Category(
    "body",
    "[its] [json | error] [response ['s]] [json] (body | payload)",
    "[returned | response] json [response | object | document]",
    "response (text | object | content | data)",
    "body of response",
)
Category("fieldword", "field | property | key | attribute | member | node | element | flag")
Category("adjusted", "(trimmed | rounded | normalised | normalized | lowercased | defaulted) to", "capped at")
Category(
    "said",
    "':'",
    "at",
    "of",
    "set to",
    "equal to",
    "'='",
    "as",
    "with value [of]",
    "value [of]",
    "<adjusted>",
)

# Words that describe a value rather than spell one.
DESCRIPTIONS = stems(
    "correct incorrect unique required optional set unset updated changed unchanged saved stored returned "
    "generated populated right wrong appropriate accurate expected sensible reasonable stable consistent "
    "fresh current shown visible hidden ignored trimmed normalised normalized preserved kept computed "
    "calculated incremented decremented sorted ordered blank positive negative long short large small "
    "number string integer boolean array object list value one used included omitted given provided sent"
)
_COMPARES = stems("equal to as from match = !=")
_ORDERS = stems("than exceed before after < <= > >=")
MENTIONS = stems("mention name list contain include identify indicate")
_AFTER_A_FIELD = stems(", . ; and in of from")
_NEVER_BARE_FIELDS = stems("page line last just parameter system service server api app they")
_FIELD_NAME = re.compile(r"[a-z]\w*(_at|_id|_on|_count|[a-z]At|[a-z]Id)")
_GENERIC_NOUNS = stems("resource record item entity entry object one thing document row")


@dataclass(frozen=True)
class Field:
    name: str
    """As written, perhaps with dots and indexes."""
    sure: bool
    """The words mark it as a field's name, or the spec uses it as one elsewhere."""

    @property
    def last(self) -> str:
        return str(re.findall(r"[\w@-]+|$", self.name.rpartition(".")[2])[0])

    @property
    def path(self) -> str:
        parts = re.findall(r"\[(-?\d+|\*|)\]|([\w@-]+)", self.name)
        return "$" + "".join(_segment(index, key) for index, key in parts)


def _segment(index: str, key: str) -> str:
    if key.isdigit() or not key:
        return f"[{key or index or '*'}]"
    return f".{key}" if re.fullmatch(r"[A-Za-z_]\w*", key) else f"['{key}']"


FIELD = Category("field")


@FIELD.rule(
    "[json | top-level | body | response] kind:<fieldword> [named | called] name:NAME",
    "[top-level] name:NAME [kind:<fieldword> | value]",
    "[json] kind:(path | jsonpath) name:TEXT",
    "(json | value) kind:at name:TEXT",
    "name:value kind:<fieldword>",
)
def _field(phrase: Phrase) -> Field:
    token = phrase["name"]
    if "kind" not in phrase and "HEADER" in terminals(token):
        raise Unclear
    if token.kind != "string" and "kind" not in phrase and _names_a_type(phrase, token):
        raise Unclear  # A PagedResult is a type.
    if "kind" in phrase and token.kind == "word" and phrase.draft.world.collection(phrase["kind"].text):
        raise Unclear  # Where the app keeps flags, "the original flag" is one of those.
    if "kind" in phrase or token.kind != "word" or re.search(r"[_.\[]|[a-z][A-Z]", token.text):
        return Field(token.text, sure=True)
    known = phrase.draft.world.field(token.text)
    following = phrase.following
    in_the_body = "body" in (
        one.key for one in phrase.tokens[max(phrase.node.start - 3, 0) : phrase.node.start]
    )
    if (
        token.key == "status"
        and not in_the_body
        and any("STATUS" in terminals(one) for one in phrase.tokens[phrase.node.end : phrase.node.end + 3])
    ):
        raise Unclear
    if (
        (not known and token.text.endswith("ly"))
        or token.text in ("list", "array")
        or (not known and token.key in _NEVER_BARE_FIELDS)
    ):
        raise Unclear
    if not known and following and following[0].kind == "code":
        raise Unclear  # The backticks mark the field; this word only describes it.
    # "The text" may as well be the body's.
    return Field(known or token.text, sure=bool(known) and token.key != "text")


def _names_a_type(phrase: Phrase, token: Token) -> bool:
    return bool(
        token.after and re.fullmatch(r"([A-Z][a-z]+){2,}", token.text)
    ) and not phrase.draft.world.field(token.text)


@FIELD.rule("name:(field | value)")
def _field_named_like_our_own_words(phrase: Phrase) -> Field:
    following = [one.key or one.kind for one in phrase.tokens[phrase.node.end : phrase.node.end + 2]]
    verbs = ("=", "be", "equal") if phrase.tokens[phrase.node.start - 1].key == "whos" else ("=",)
    if following not in ([verb, kind] for verb in verbs for kind in ("string", "code")):
        raise Unclear
    return Field(phrase["name"].text, sure=True)


@FIELD.rule("first:WORD second:WORD [<fieldword>]")
def _field_in_two_words(phrase: Phrase) -> Field:
    world, first, second = phrase.draft.world, phrase["first"].text, phrase["second"].text
    # "The kiln id" is the `id` of a kiln only where nothing is called `kiln_id`.
    known = world.field(f"{first} {second}") or (world.collection(first) and world.field(second))
    if not known:
        raise Unclear
    return Field(known, sure=True)


VALUE = Category("value")


@VALUE.rule(
    "[exactly | just] [(literal | string | text | number | integer | boolean | value)] literal:LITERAL"
)
def _literal_value(phrase: Phrase) -> Any:
    token = phrase["literal"]
    if token.text.lower() == "one":
        raise Unclear
    value = token.text if phrase.says("string text") and not isinstance(token.value, str) else value_of(token)
    if isinstance(value, str) and (is_sketch(value) or (len(phrase.own) == 1 and is_another_field(phrase))):
        raise Unclear
    return value


def is_another_field(phrase: Phrase) -> bool:
    """Whether the name that this phrase is stands for a field's value, as in "`a` equals `created_at`"."""
    token = phrase.own[-1]
    before = ["", "", "", *(one.key for one in phrase.tokens[: phrase.node.start])]
    verb = before[-1]
    if not re.fullmatch(r"[a-z_][\w.]*", token.text) or token.value != token.text:
        return False
    if (verb in _ORDERS and before[-2] != "other") or before[-3:] == ["or", "equal", "to"]:
        return True  # No word is greater than another.
    if token.kind == "string" or verb in MENTIONS:
        return False
    if "the" in token.after and {one.key for one in phrase.following} <= _AFTER_A_FIELD:
        return True
    parent, dot, name = token.text.rpartition(".")
    has_a_sibling = dot and sum(one.text.startswith(parent + dot) for one in phrase.tokens) > 1
    is_documented = verb == "equal" and _documented_type(phrase, token.text) in ("integer", "number")
    return verb in _COMPARES and bool(has_a_sibling or is_documented or _FIELD_NAME.fullmatch(name))


def _documented_type(phrase: Phrase, name: str) -> str:
    call = phrase.draft.group[-1] if phrase.draft.group else None
    return phrase.draft.world.type_of_field(call.method, call.route, name) if call else ""


def is_a_count(phrase: Phrase, field: Field) -> bool:
    """Whether "2 `votes`" is a number rather than an array of two."""
    return _documented_type(phrase, field.last) in ("integer", "number")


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


@VALUE.rule("method:(METHOD | bearer | basic)")
def _method_value(phrase: Phrase) -> Any:
    return phrase["method"].text


@VALUE.rule("name:IDENTIFIER")
def _identifier_value(phrase: Phrase) -> Any:
    if "." in phrase["name"].text or phrase.draft.world.field(phrase["name"].text):
        raise Unclear
    return phrase["name"].text


@VALUE.rule("constant:CONSTANT")
def _constant_value(phrase: Phrase) -> Any:
    """Such as TRAVEL, E1001 or no-store, which no sentence would hold as a word."""
    if phrase.draft.world.field(phrase["constant"].text) == phrase["constant"].text:
        raise Unclear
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


def _measure(name: str, units: dict[str, Any], convert: Callable[[Any], Any]) -> None:
    # The units are stems already, and must not be stemmed again.
    unit = " | ".join(f"'{key}'" for key in units)

    @Category(name).rule(f"[amount:NUMBER] unit:({unit})")
    def amount(phrase: Phrase) -> Any:
        if "amount" not in phrase and not {"a", "an"} & set(phrase["unit"].after):
            raise Unclear
        total = (phrase["amount"].number if "amount" in phrase else 1) * units[phrase["unit"].key]
        if not 0 < total < 10**12:
            raise Unclear
        return convert(total)


_measure("seconds", SECONDS, lambda seconds: seconds)
_measure("bytes", BYTES, int)

COUNT = Category("count")


@COUNT.rule("count:NUMBER")
def _count(phrase: Phrase) -> int:
    number = phrase["count"].number
    if not isinstance(number, int) or number < 0:
        raise Unclear
    return number


NOUN = Category("noun")


@NOUN.rule("word:(WORD | CODE | show | log | table | form | match | return | query | field) [word:WORD]")
def _noun(phrase: Phrase) -> str:
    """A kind of thing that the app keeps; empty for a word that fits any."""
    words = phrase.all("word")
    noun = singular(" ".join(word.text for word in words))
    routes = " ".join(call.route for call in phrase.draft.calls)
    if noun in map(singular, re.findall(r"[\w-]+", routes)) or phrase.draft.world.collection(noun):
        return noun
    if len(words) == 1 and words[0].key in _GENERIC_NOUNS:
        return ""
    raise Unclear
