"""The rough shape of a statement: who, does what, to what. It knows only the small words of English."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from holdout.plan.english import is_a_participle
from holdout.plan.routes import method_of
from holdout.plan.soundness.vocabulary import ANSWERS, GLUE
from holdout.plan.tokens import Token

Tokens = Sequence[Token]


def _written(words: str) -> frozenset[str]:
    """Small words are matched as they are written: "back" is one, and "backed" is not."""
    return frozenset(words.split())


_ADVERBS = _written(
    "not never cannot already still only just again once twice ever even later afterwards first newly"
    " exactly recently then now each all both longer immediately directly previously originally successfully"
    " beforehand respectively"
)
_POSSESSIVES = _written("its their his my our your")
_DETERMINERS = _POSSESSIVES | _written(
    "her theirs this that these those 's each every any some no another other own same several many more"
    " whole first second last next new different"
)
_PARTICLES = _written("up out off back down away through home")
_PREPOSITIONS = _written(
    "of to in on at for from by via as with without into onto under over above below about than after"
    " before through between among against inside outside within past using like behind per"
)
_OPENERS = _written("if once after while whether though although whatever whoever however")
_RELATIVES = _written("that which who whose where what")
_SUBJECTS = _written("i we you they he she it there someone somebody anyone nobody")
_HELPERS = _written("is are was were be been has have had can")
_BEFORE_TO = _written("try tries tried able attempts wants needs")
_NO_NOUNS = _ADVERBS | _PARTICLES | _PREPOSITIONS | _OPENERS | _RELATIVES | _HELPERS
SMALL_WORDS = _NO_NOUNS | _DETERMINERS | _SUBJECTS
_CONDITIONAL_JOINTS = (["as", "long", "as"], ["which", "means"])
_HIDDEN_JOINTS = (*_CONDITIONAL_JOINTS, ["plus"], ["("], [")"], [":"])


@dataclass(frozen=True)
class Piece:
    tokens: Tokens
    is_a_condition: bool

    @property
    def condition(self) -> Tokens:
        """Its words, if they follow "as long as": however plain they are, they need a quote of their own."""
        return self.tokens if self.is_a_condition else ()

    @property
    def span(self) -> tuple[int, int]:
        return self.tokens[0].start, self.tokens[-1].end


@dataclass(frozen=True)
class Statement:
    """The head word of each part that it has."""

    subject: Token | None = None
    verb: Token | None = None
    object: Token | None = None
    rest: Tokens = ()
    """From the last of them on."""


def pieces_of(tokens: Tokens) -> list[Piece]:
    """A clause, parted where a bracket, a colon or a phrase such as "as long as" starts another."""
    texts = [*map(_text, tokens)]
    pieces, start, is_a_condition = [], 0, False
    for at in range(len(tokens)):
        if texts[at : at + 2] == [":", ""]:
            continue  # A literal follows, as in "with the body: {...}".
        if _is_in_a_bracketed_figure(texts, at):
            continue
        for joint in (one for one in _HIDDEN_JOINTS if texts[at : at + len(one)] == one):
            pieces.append(Piece(tokens[start:at], is_a_condition))
            start, is_a_condition = at + len(joint), joint in _CONDITIONAL_JOINTS
    return [one for one in (*pieces, Piece(tokens[start:], is_a_condition)) if one.tokens]


def _is_in_a_bracketed_figure(texts: list[str], at: int) -> bool:
    """The brackets of "a client error (4xx) status" part nothing."""
    start = at - 2 if texts[at] == ")" else at
    return (
        start >= 0
        and texts[start : start + 4 : 2] == ["(", ")"]
        and texts[start + 3 : start + 4] == ["status"]
    )


def phrases_of(tokens: Tokens) -> list[Tokens]:
    """A piece, parted further wherever a statement or a thing seems to start with no joint before it."""
    starts = [at for at in range(1, len(tokens)) if _starts_anew(tokens, at)]
    return [tokens[start:end] for start, end in pairwise([0, *starts, len(tokens)])]


def _starts_anew(tokens: Tokens, at: int) -> bool:
    before, token, *following = tokens[at - 1 : at + 2]
    if token.text == "or":
        return any(_text(one) not in ("more", "less", "fewer") for one in following)
    if before.kind == "mark" or _text(before) in _NO_NOUNS - _PARTICLES - {"first"} | {"or"}:
        return False
    follows_a_literal = before.kind != "word"
    if _text(token) in _HELPERS:
        return follows_a_literal and _has_a_verb(tokens[:at])
    if token.text.endswith("s") and not token.after and any(map(_has_an_article, following)):
        return (
            _has_a_verb(tokens[:at])
            and not tokens[0].text.endswith("ing")
            and token.root not in GLUE - {"send"}
        )
    verb = tokens[at - 2] if at > 1 and _text(before) in _PARTICLES else before
    is_an_object = verb.text.endswith("ing") or any(verb is one.verb for one in statements_in(tokens[:at]))
    is_an_object |= verb.follows_a_modal and verb.kind == "word"
    return _has_an_article(token) and not is_an_object and (follows_a_literal or _has_a_verb(tokens[:at]))


def _has_a_verb(tokens: Tokens) -> bool:
    return bool(tokens) and [*statements_in(tokens)][-1].verb is not None


def statements_in(tokens: Tokens) -> Iterator[Statement]:
    """The main one, and then that of each "that ..." or "who ..." in it."""
    opens = [at for at in range(1, len(tokens) - 1) if _is_a_relative(tokens, at)]
    for before, end in pairwise([-1, *opens, len(tokens)]):
        if own := tokens[before + 1 : end]:
            lacks_a_subject = before >= 0 or _text(own[0]) == "whoever"
            while own[1:] and _text(own[0]) in _OPENERS | {"only"} and not own[0].follows_a_modal:
                own = own[1:]
            yield _statement(own, lacks_a_subject=lacks_a_subject)


def runs_on(statement: Statement) -> bool:
    """A further subject, verb or object follows its own, with no word to join them."""
    rest = statement.rest
    if statement.verb and statement.verb.text == "told":
        return False  # What they are told is a statement too.
    for at, (before, token) in enumerate(pairwise(rest), 1):
        is_joined = _text(before) in _NO_NOUNS or before.text.endswith("ing")
        if _text(token) in _SUBJECTS and not is_joined and token.text != "there":
            return not _only_describes(rest[at - 1 :], statement)
        opens_a_phrase = _has_an_article(token) or token.kind == "code" or method_of(token)
        follows_its_end = before is statement.verb or before.text == "it"
        is_small = _text(token) in _NO_NOUNS or token.text in ("there", "'s")
        if _is_finite(token) or _looks_like_a_verb(rest[at:]):
            return True
        if not is_joined and (
            opens_a_phrase or _text(token) in _POSSESSIVES or (follows_its_end and not is_small)
        ):
            return True
    return False


def _only_describes(tokens: Tokens, statement: Statement) -> bool:
    """As "they had" does in "the number they had"."""
    noun, _, *rest = tokens
    has_its_verb = any(
        _text(one) in _HELPERS or is_a_participle(one.text) or one.text == "send" for one in rest[:1]
    )
    return noun is not statement.verb and noun.text != "it" and has_its_verb


def _looks_like_a_verb(tokens: Tokens) -> bool:
    """It ends in s, and an object follows: "shows its label"."""
    first, *rest = tokens
    may_be_one = first.text.endswith("s") and not first.after and _text(first) not in SMALL_WORDS
    return may_be_one and any(
        _text(one) in _DETERMINERS - _ADVERBS - {"'s", "that", "last"} for one in rest[:1]
    )


def completions_in(tokens: Tokens) -> list[Token]:
    """The "season" of "the end of the season"."""
    places = (at + 1 for at, token in enumerate(tokens[:-1]) if _text(token) == "of")
    return [tokens[at] for at in places if _ends_a_phrase(tokens, at)]


def bare_objects_in(tokens: Tokens) -> list[Token]:
    """The "night" of "at night"."""
    return [one for before, one in pairwise(tokens) if _text(before) in _PREPOSITIONS and not one.after]


def _statement(tokens: Tokens, *, lacks_a_subject: bool) -> Statement:
    at = 0 if _opens_with_a_verb(tokens, lacks_a_subject) else _end_of_subject(tokens)
    subject = _head_of(tokens[:at])
    if at + 2 < len(tokens) and _text(tokens[at]) == "of" and tokens[at + 1].text in ("it", "them"):
        at += 2
    if at == len(tokens) or (at and not _is_a_verb(tokens, at)):
        is_a_thing = any(map(_determines, tokens[:at]))  # Unlike "offline" or "by email".
        return Statement(subject if is_a_thing else None, rest=tokens[at - 1 :])
    while at + 1 < len(tokens) and _only_helps(*tokens[at : at + 2]):
        at += 1
    verb, head = tokens[at], at + 1
    if _text(verb) in _ADVERBS:
        return Statement(subject, rest=tokens[at:])
    while head + 1 < len(tokens) and _leads_to_an_object(tokens[head]):
        head += 1
    is_passive = at > 0 and tokens[at - 1].root == "be" and is_a_participle(verb.text)
    if is_passive or head == len(tokens) or _text(tokens[head]) in _NO_NOUNS | _SUBJECTS - {"it"}:
        return Statement(subject, verb, rest=tokens[at:])
    while not _ends_a_phrase(tokens, head):
        head += 1
    thing = None if tokens[head].text.endswith("ed") else _head_of(tokens[at + 1 : head + 1])
    return Statement(subject, verb, thing, tokens[head:])


def _head_of(phrase: Tokens) -> Token | None:
    """Only if it is the one noun there. After another, it may say anything: "the admin offline"."""
    if not phrase or (_text(phrase[0]) in _PREPOSITIONS and not any(map(_determines, phrase))):
        return None
    is_a_part = len(phrase) == 3 and _text(phrase[0]) in _POSSESSIVES  # "Its trip history".
    leads = (one for one in phrase[:-1] if _text(one) not in _NO_NOUNS | {"earlier"})
    is_alone = is_a_part or all(map(_leads_to_an_object, leads))
    return phrase[-1] if is_alone else None


def _text(token: Token) -> str:
    return token.text.lower() if token.kind in ("word", "mark") else ""


def _has_an_article(token: Token) -> bool:
    return not {"a", "an", "the"}.isdisjoint(token.after)


def _determines(token: Token) -> bool:
    return _has_an_article(token) or _text(token) in _DETERMINERS or token.number is not None


def _is_a_name(token: Token) -> bool:
    return token.kind != "word" or _has_an_article(token)


def _is_finite(token: Token) -> bool:
    is_an_answer = token.root in ANSWERS and token.text.endswith("s")
    return token.follows_a_modal or is_an_answer or _text(token) in _HELPERS - {"be", "been"}


def _is_a_relative(tokens: Tokens, at: int) -> bool:
    only_points = _text(tokens[at]) == "that" and _text(tokens[at - 1]) in _PREPOSITIONS | _HELPERS
    return _text(tokens[at]) in _RELATIVES and not only_points


def _leads_to_an_object(token: Token) -> bool:
    return _text(token) in _DETERMINERS | _PARTICLES or token.number is not None


def _opens_with_a_verb(tokens: Tokens, lacks_a_subject: bool) -> bool:
    first = tokens[0]
    if _is_a_name(first) or _determines(first) or _text(first) in _SUBJECTS | _PREPOSITIONS:
        return False
    has_an_object = any(_determines(one) or one.text == "it" for one in tokens[1:2])
    looks_like_one = first.text.endswith("ing") or _is_finite(first) or _text(first) in _ADVERBS - {"later"}
    return lacks_a_subject or has_an_object or looks_like_one


def _end_of_subject(tokens: Tokens) -> int:
    at = 1 + (len(tokens) > 1 and _text(tokens[0]) in _PREPOSITIONS)
    while at < len(tokens) and not (_is_a_verb(tokens, at) or _ends_a_phrase(tokens, at - 1)):
        at += 1
    return at


def _is_a_verb(tokens: Tokens, at: int) -> bool:
    before, token = tokens[at - 1 : at + 1]
    if _is_a_name(token) or _text(token) in _PREPOSITIONS | _DETERMINERS - _ADVERBS - {"no"}:
        return False
    if _is_finite(token) or _text(before) in _SUBJECTS | {"each"}:
        return True
    if _text(before) in _DETERMINERS | _PREPOSITIONS or before.number is not None:
        return False
    agrees = before.text.endswith("s") or token.text.endswith("s")
    return agrees or _text(token) in _ADVERBS or is_a_participle(token.text)


def _only_helps(token: Token, following: Token) -> bool:
    if (token.text, following.text) in (("can", "no"), ("no", "longer")):
        return True
    if _text(following) in _SUBJECTS:
        return False
    if _is_a_name(following) or _text(following) in _PREPOSITIONS - {"to"} or _leads_to_an_object(following):
        return False
    return _text(token) in _HELPERS | _ADVERBS | {"to"} or (
        _text(token) in _BEFORE_TO and following.text == "to"
    )


def _ends_a_phrase(tokens: Tokens, at: int) -> bool:
    """No noun follows of which this word would say the sort, as "premium" does in "a premium kiln"."""
    if at + 1 == len(tokens):
        return True
    if _text(tokens[at]) in ("later", "first", "only"):
        return _text(tokens[at + 1]) in _NO_NOUNS
    following = tokens[at + 1]
    is_small = _text(following) in _NO_NOUNS | _SUBJECTS | _POSSESSIVES
    return is_small or _is_a_name(following) or bool(method_of(following))
