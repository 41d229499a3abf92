"""Phrases that name a field."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from holdout.plan.english import singular, stems
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.routes import noun_of
from holdout.plan.tokens import Token

_SORTS_OF_KEY = stems("api secret access private public signing encryption session license licence")
_SAID_OF_A_TEXT = stems("contain include show say mention have")
_EMPHASIS = stems(
    "twice status code error unique identical unchanged sorted ascending descending permanent success"
)
_SORTS_OF_LIST = stems("flat bare plain top-level nested whole full long short random unique one")
_BEFORE_A_NAME = re.compile(
    r"\b((item|entry|element|record|object|one|string|valu) (in|of|under)|array|sam|numeric|null|non-empty"
    r"|(item|entry|element) hav)$"
)
_AFTER_A_NAME = stems("object say")
_USUAL_ARRAYS = ("data", "items", "results", "errors")
_TYPES = stems("string integer boolean numeric array list")
_SAID_OF_A_FIELD = stems(
    "offending failing failed faulty bad wrong relevant correct right affected rejected problematic"
    " appropriate corresponding erroneous incorrect specific respective"
)
_NEVER_BARE_FIELDS = stems(
    "you me us them word time minimum maximum html xml path file download longer unchanged integer string"
    " boolean page line"
    " last just become"
    " parameter system service"
    " server api app they"
)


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
    if "kind" in phrase and token.kind == "word" and token.key in _TYPES | _SAID_OF_A_FIELD | _AFTER_A_NAME:
        raise Unclear  # As in "string fields `a` and `b`", "the keys array" and "the offending field".
    if "kind" in phrase and token.kind == "word" and phrase.own[-1] is not token and phrase.own[-1].after:
        raise Unclear  # "Reusing a key".
    if _is_a_title(phrase) or ("kind" not in phrase and "HEADER" in terminals(token)):
        raise Unclear
    if token.kind != "string" and "kind" not in phrase and _names_a_type(phrase, token):
        raise Unclear  # A PagedResult is a type.
    if "kind" in phrase and token.kind == "word" and phrase.draft.world.collection(phrase["kind"].text):
        raise Unclear  # Where the app keeps flags, "the original flag" is one of those.
    is_a_sort_of_key = token.kind == "word" and phrase.own[-1].key == "key" and token.key in _SORTS_OF_KEY
    if _gives_the_value_of_field(phrase) or is_a_sort_of_key or _is_a_sort_of_field(phrase):
        raise Unclear  # "The API key" is not a member called API.
    is_compared = any(one.text in ("==", "!=", ">=", "<=", "matches") for one in phrase.following)
    is_compared &= token.text.islower() and not token.after and token.text not in ("status", "code", "text")
    if "kind" in phrase or is_compared or _is_marked_as_a_name(phrase.draft.text, token):
        return Field(token.text, sure=True)
    if token.text == "ids" and phrase.draft.words & stems("twice two both"):
        return Field("id", sure=True)
    return _bare_field(phrase, token)


def _bare_field(phrase: Phrase, token: Token) -> Field:
    known = phrase.draft.world.field(token.text)
    following = phrase.following
    before = reversed(phrase.tokens[max(phrase.node.start - 3, 0) : phrase.node.start])
    in_the_body = "body" in takewhile(bool, (one.key for one in before))  # Not the request's "body {...}".
    if (
        token.text in ("status", "code")
        and not in_the_body
        and any("STATUS" in terminals(one) for one in phrase.tokens[phrase.node.end : phrase.node.end + 3])
    ):
        raise Unclear
    if (
        (not known and (re.search("ly$|^non-", token.text) or token.text[0].isupper()))
        or (not known and token.text.endswith("ed") and {"a", "an"} & set(token.after))
        or token.text in ("list", "array", "cookie", "expect")
        or (token.text == "error" and "an" in token.after and any(one.text == "naming" for one in following))
        or (token.text == "text" and in_the_body and phrase.tokens[phrase.node.start - 1].key == "whos")
        or (
            token.text.endswith("ed")
            and phrase.tokens[phrase.node.start - 1].key == "hav"
            and not token.after
        )
        or (token.text == "page" and any(one.key in _SAID_OF_A_TEXT for one in following))
        or (not known and token.key in _NEVER_BARE_FIELDS and not _is_given_a_value(phrase))
    ):
        raise Unclear
    if not known and following and following[0].kind == "code":
        raise Unclear  # The backticks mark the field; this word only describes it.
    # "The text" may as well be the body's.
    names_an_array = singular(token.text) != token.text.lower() and any(
        one.text == "array" for one in following
    )
    names_an_array |= token.text in _USUAL_ARRAYS and phrase.tokens[phrase.node.start - 1].key == "in"
    if not (known or names_an_array or phrase.draft.world.documented) and _stands_where_a_name_does(phrase):
        phrase.draft.guesses.add(token.text)
        return Field(token.text, sure=True)
    return Field(known or token.text, sure=names_an_array or (bool(known) and token.key != "text"))


def _is_given_a_value(phrase: Phrase) -> bool:
    """As in "minimum is 50", with no article. "The page is 404" is the response."""
    name, rest = phrase["name"], phrase.tokens[phrase.node.end : phrase.node.end + 2]
    has_a_value = len(rest) == 2 and rest[0].text == "is" and "LITERAL" in terminals(rest[1])
    return has_a_value and not name.after and name.text.islower() and "STATUS" not in terminals(rest[1])


def _stands_where_a_name_does(phrase: Phrase) -> bool:
    """As in "the skus array", "every entry in hits" and "the same barcode"."""
    name, start = phrase["name"], phrase.node.start
    before = " ".join(one.key or one.kind for one in phrase.tokens[max(start - 2, 0) : start])
    after = " ".join(one.key or one.kind for one in phrase.tokens[start + 1 : start + 3])
    is_a_noun = not name.text.endswith(("ed", "ing", "ful", "ive", "al")) and name.key not in _SORTS_OF_LIST
    is_the_routes = any(noun_of(call.route) == singular(name.text) for call in phrase.draft.calls)
    has_a_type = re.match(r"(array|object|string)\b", after) and len(phrase.own) == 1
    return is_a_noun and not is_the_routes and bool(has_a_type or _BEFORE_A_NAME.search(before))


def _is_a_sort_of_field(phrase: Phrase) -> bool:
    """As in "sensitive fields", and unlike the end of "id and label fields"."""
    name, *rest = phrase.tokens[phrase.node.start : phrase.node.start + 2]
    is_plural = any(one.text in ("fields", "properties", "keys", "attributes") for one in rest)
    ends_a_list = phrase.tokens[phrase.node.start - 1].key in ("and", "or", ",")
    return is_plural and name.kind == "word" and name.text.isalpha() and not ends_a_list


def _is_a_title(phrase: Phrase) -> bool:
    first, text = phrase.own[0], phrase.draft.text
    return (
        first.kind == "word" and not text[: first.start].strip("*") and text[phrase.own[-1].end :][:1] == ":"
    )


def _is_marked_as_a_name(text: str, token: Token) -> bool:
    """Some writers have bold where others have backticks."""
    is_bold = text[: token.start].endswith("**") and text.startswith("**", token.end) and "`" not in text
    return (
        token.kind != "word"
        or bool(re.search(r"[_.\[]|[a-z][A-Z]", token.text))
        or (is_bold and token.text.islower() and token.key not in _TYPES | _EMPHASIS)
    )


def _gives_the_value_of_field(phrase: Phrase) -> bool:
    """An error that "has field "label"" has a member called `field`."""
    start = phrase.node.start - (phrase.own[0].kind == "string")
    own = phrase.tokens[max(start - 1, 0) : start + 2]
    shape = " ".join(one.key or one.kind for one in own)
    is_bare = re.fullmatch("(hav|with|and) field string", shape) is not None
    is_refused = is_bare and any(call.refused for call in phrase.draft.group)
    # "Has the field "label"" names a member, unless the context has only one called `field`.
    is_documented = is_bare and documented_type(phrase, "field") and not documented_type(phrase, own[2].text)
    return is_refused and bool(is_documented or not own[1].after)


def _names_a_type(phrase: Phrase, token: Token) -> bool:
    return bool(
        token.after and re.fullmatch(r"([A-Z][a-z]+){2,}", token.text)
    ) and not phrase.draft.world.field(token.text)


@FIELD.rule("name:next")
def _link_to_the_next_page(phrase: Phrase) -> Field:
    """With an article, it is the next request."""
    said = [one.text for one in phrase.tokens[phrase.node.end : phrase.node.end + 2]]
    if phrase["name"].after or not (
        said[:1] in (["=="], ["!="], ["contains"]) or said in (["is", "null"], ["is", "not"])
    ):
        raise Unclear
    return Field("next", sure=True)


@FIELD.rule("name:(field | value)")
def _field_named_like_our_own_words(phrase: Phrase) -> Field:
    rest = phrase.tokens[phrase.node.end : phrase.node.end + 3]
    following = [one.key or one.kind for one in rest if one.key != "to"][:2]
    is_a_name = phrase.tokens[phrase.node.start - 1].key == "whos" or (
        not phrase["name"].after and documented_type(phrase, phrase["name"].text)
    )
    verbs = ("=", "be", "equal", "say") if is_a_name else ("=",)
    is_documented = _gives_the_value_of_field(phrase) and documented_type(phrase, "field")
    if not is_documented and following not in ([verb, kind] for verb in verbs for kind in ("string", "code")):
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


def documented_type(phrase: Phrase, name: str) -> str:
    call = phrase.draft.group[-1] if phrase.draft.group else None
    return phrase.draft.world.type_of_field(call.method, call.route, name) if call else ""


def is_a_count(phrase: Phrase, field: Field) -> bool:
    """Whether "2 `votes`" is a number rather than an array of two."""
    return documented_type(phrase, field.last) in ("integer", "number")


def names_the_listed(phrase: Phrase, field: Field) -> bool:
    """The "owners" of "two owners" from GET /owners, which need not be a member's name."""
    is_bare = any(token.kind == "word" and token.text == field.name for token in phrase.own)
    call = phrase.answered()[-1]
    return is_bare and noun_of(call.route) == singular(field.name) and not documented_type(phrase, field.name)


def is_a_status_and_a_code(phrase: Phrase) -> bool:
    """ "409 `wrong_status`" counts nothing."""
    return any(
        "STATUS" in terminals(one) and one.number >= 400 and name.kind == "code"
        for one, name in pairwise(phrase.own)
        if one.number
    )


@FIELD.rule("name:(field | more | next | open | new | valid | empty | missing | present | form | query)")
def _documented_like_our_own_words(phrase: Phrase) -> Field:
    """As in "more is true" and "names "size" in fields", where the answer is documented to have it."""
    name, rest = phrase["name"], phrase.tokens[phrase.node.end : phrase.node.end + 1]
    is_a_subject = any(one.key in stems("be equal contain = true false null") for one in rest)
    is_a_place = phrase.tokens[phrase.node.start - 1].key in ("in", "under") and name.text.endswith("s")
    if name.after or name.text == "field" or not (is_a_subject or is_a_place):
        raise Unclear
    if not documented_type(phrase, name.text):
        raise Unclear
    return Field(name.text, sure=True)
