"""The rough shape of a statement: who, does what, to what. It knows only the small words of English."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from holdout.plan.english import is_a_participle
from holdout.plan.routes import method_of
from holdout.plan.soundness.small_words import (
    ADVERBS,
    BEFORE_TO,
    DETERMINERS,
    HELPERS,
    NO_NOUNS,
    OPENERS,
    PARTICLES,
    POSSESSIVES,
    PREPOSITIONS,
    RELATIVES,
    SMALL_WORDS,
    SUBJECTS,
    has_an_article,
    written,
)
from holdout.plan.soundness.vocabulary import ANSWERS
from holdout.plan.tokens import Token

Tokens = Sequence[Token]


@dataclass(frozen=True)
class Statement:
    """The head word of each part that it has."""

    subject: Token | None = None
    verb: Token | None = None
    object: Token | None = None
    rest: Tokens = ()
    """From the last of them on."""


def statements_in(tokens: Tokens) -> Iterator[Statement]:
    """The main one, and then that of each "that ..." or "who ..." in it."""
    opens = [at for at in range(1, len(tokens) - 1) if _is_a_relative(tokens, at)]
    for before, end in pairwise([-1, *opens, len(tokens)]):
        if own := tokens[before + 1 : end]:
            lacks_a_subject = before >= 0 or written(own[0]) == "whoever"
            while own[1:] and written(own[0]) in OPENERS | {"only"} and not own[0].follows_a_modal:
                own = own[1:]
            yield _statement(own, lacks_a_subject=lacks_a_subject)


def runs_on(statement: Statement) -> bool:
    """A further subject, verb or object follows its own, with no word to join them."""
    rest = statement.rest
    if statement.verb and statement.verb.text == "told":
        return False  # What they are told is a statement too.
    for at, (before, token) in enumerate(pairwise(rest), 1):
        is_joined = written(before) in NO_NOUNS or before.text.endswith("ing")
        if written(token) in SUBJECTS and not is_joined and token.text != "there":
            return not _only_describes(rest[at - 1 :], statement)
        opens_a_phrase = has_an_article(token) or token.kind == "code" or method_of(token)
        follows_its_end = before is statement.verb or before.text == "it"
        is_small = written(token) in NO_NOUNS or token.text in ("there", "'s")
        if _is_finite(token) or _looks_like_a_verb(rest[at:]):
            return True
        if not is_joined and (
            opens_a_phrase or written(token) in POSSESSIVES or (follows_its_end and not is_small)
        ):
            return True
    return False


def _only_describes(tokens: Tokens, statement: Statement) -> bool:
    """As "they had" does in "the number they had"."""
    noun, _, *rest = tokens
    has_its_verb = any(
        written(one) in HELPERS or is_a_participle(one.text) or one.text == "send" for one in rest[:1]
    )
    return noun is not statement.verb and noun.text != "it" and has_its_verb


def _looks_like_a_verb(tokens: Tokens) -> bool:
    """It ends in s, and an object follows: "shows its label"."""
    first, *rest = tokens
    may_be_one = first.text.endswith("s") and not first.after and written(first) not in SMALL_WORDS
    return may_be_one and any(
        written(one) in DETERMINERS - ADVERBS - {"'s", "that", "last"} for one in rest[:1]
    )


def completions_in(tokens: Tokens) -> list[Token]:
    """The "season" of "the end of the season"."""
    places = (at + 1 for at, token in enumerate(tokens[:-1]) if written(token) == "of")
    return [tokens[at] for at in places if _ends_a_phrase(tokens, at)]


def bare_objects_in(tokens: Tokens) -> list[Token]:
    """The "night" of "at night"."""
    return [one for before, one in pairwise(tokens) if written(before) in PREPOSITIONS and not one.after]


def _statement(tokens: Tokens, *, lacks_a_subject: bool) -> Statement:
    at = 0 if _opens_with_a_verb(tokens, lacks_a_subject) else _end_of_subject(tokens)
    subject = _head_of(tokens[:at])
    if at + 2 < len(tokens) and written(tokens[at]) == "of" and tokens[at + 1].text in ("it", "them"):
        at += 2
    if at == len(tokens) or (at and not _is_a_verb(tokens, at)):
        is_a_thing = any(map(_determines, tokens[:at]))  # Unlike "offline" or "by email".
        return Statement(subject if is_a_thing else None, rest=tokens[at - 1 :])
    while at + 1 < len(tokens) and _only_helps(*tokens[at : at + 2]):
        at += 1
    verb, head = tokens[at], at + 1
    if written(verb) in ADVERBS:
        return Statement(subject, rest=tokens[at:])
    while head + 1 < len(tokens) and _leads_to_an_object(tokens[head]):
        head += 1
    is_passive = at > 0 and tokens[at - 1].root == "be" and is_a_participle(verb.text)
    if is_passive or head == len(tokens) or written(tokens[head]) in NO_NOUNS | SUBJECTS - {"it"}:
        return Statement(subject, verb, rest=tokens[at:])
    while not _ends_a_phrase(tokens, head):
        head += 1
    thing = None if tokens[head].text.endswith("ed") else _head_of(tokens[at + 1 : head + 1])
    return Statement(subject, verb, thing, tokens[head:])


def _head_of(phrase: Tokens) -> Token | None:
    """Only if it is the one noun there. After another, it may say anything: "the admin offline"."""
    if not phrase or (written(phrase[0]) in PREPOSITIONS and not any(map(_determines, phrase))):
        return None
    is_a_part = len(phrase) == 3 and written(phrase[0]) in POSSESSIVES  # "Its trip history".
    leads = (one for one in phrase[:-1] if written(one) not in NO_NOUNS | {"earlier"})
    is_alone = is_a_part or all(map(_leads_to_an_object, leads))
    return phrase[-1] if is_alone else None


def _determines(token: Token) -> bool:
    return has_an_article(token) or written(token) in DETERMINERS or token.number is not None


def _is_a_name(token: Token) -> bool:
    return token.kind != "word" or has_an_article(token)


def _is_finite(token: Token) -> bool:
    is_an_answer = token.root in ANSWERS and token.text.endswith("s")
    return token.follows_a_modal or is_an_answer or written(token) in HELPERS - {"be", "been"}


def _is_a_relative(tokens: Tokens, at: int) -> bool:
    only_points = written(tokens[at]) == "that" and written(tokens[at - 1]) in PREPOSITIONS | HELPERS
    return written(tokens[at]) in RELATIVES and not only_points


def _leads_to_an_object(token: Token) -> bool:
    return written(token) in DETERMINERS | PARTICLES or token.number is not None


def _opens_with_a_verb(tokens: Tokens, lacks_a_subject: bool) -> bool:
    first = tokens[0]
    if _is_a_name(first) or _determines(first) or written(first) in SUBJECTS | PREPOSITIONS:
        return False
    has_an_object = any(_determines(one) or one.text == "it" for one in tokens[1:2])
    looks_like_one = first.text.endswith("ing") or _is_finite(first) or written(first) in ADVERBS - {"later"}
    return lacks_a_subject or has_an_object or looks_like_one


def _end_of_subject(tokens: Tokens) -> int:
    at = 1 + (len(tokens) > 1 and written(tokens[0]) in PREPOSITIONS)
    while at < len(tokens) and not (_is_a_verb(tokens, at) or _ends_a_phrase(tokens, at - 1)):
        at += 1
    return at


def _is_a_verb(tokens: Tokens, at: int) -> bool:
    before, token = tokens[at - 1 : at + 1]
    if _is_a_name(token) or written(token) in PREPOSITIONS | DETERMINERS - ADVERBS - {"no"}:
        return False
    if _is_finite(token) or written(before) in SUBJECTS | {"each"}:
        return True
    if written(before) in DETERMINERS | PREPOSITIONS or before.number is not None:
        return False
    agrees = before.text.endswith("s") or token.text.endswith("s")
    return agrees or written(token) in ADVERBS or is_a_participle(token.text)


def _only_helps(token: Token, following: Token) -> bool:
    if (token.text, following.text) in (("can", "no"), ("no", "longer")):
        return True
    if written(following) in SUBJECTS:
        return False
    if _is_a_name(following) or written(following) in PREPOSITIONS - {"to"} or _leads_to_an_object(following):
        return False
    return written(token) in HELPERS | ADVERBS | {"to"} or (
        written(token) in BEFORE_TO and following.text == "to"
    )


def _ends_a_phrase(tokens: Tokens, at: int) -> bool:
    """No noun follows of which this word would say the sort, as "premium" does in "a premium kiln"."""
    if at + 1 == len(tokens):
        return True
    if written(tokens[at]) in ("later", "first", "only"):
        return written(tokens[at + 1]) in NO_NOUNS
    following = tokens[at + 1]
    is_small = written(following) in NO_NOUNS | SUBJECTS | POSSESSIVES
    return is_small or _is_a_name(following) or bool(method_of(following))
