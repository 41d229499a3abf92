"""No table has every word. Stray words may pass where they are unlikely to be a further requirement."""

import re
from collections.abc import Sequence

from holdout.plan.english import SENDING_VERBS, root, roots
from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness.claims import Claim
from holdout.plan.soundness.clauses import Clause, word_of, words_of
from holdout.plan.soundness.vocabulary import FINITE_VERBS, GLUE, LOADED, POINTERS, SENDING
from holdout.plan.tokens import Token
from holdout.plan.types import Request

_MOST_FORGIVEN = 2
_MOST_IN_A_PARAPHRASE = 7
_SENDS = roots(SENDING_VERBS)
_BEFORE_A_QUALITY = ("stays", "remains", "feels", "looks", "seems", "sounds", "gets", "becomes", "under")
_REFUSES = roots("refuse reject deny decline")
_AN_EXAMPLE = re.compile(
    r"(?i)((unknown|non-?existent) \w+|\w+ that (does not exist|is not in the \w+))"
    r" (\(|such as )(?=`?[A-Z]+ /)"
)
_READING = roots("read view search list fetch open")


def are_forgiven(strays: Sequence[int], clause: Clause, claims: Sequence[Claim], last_anchor: int) -> bool:
    """`strays` and `last_anchor`, the last token that something answers for, are places in the clause."""
    tokens = [clause.tokens[at] for at in strays]
    if _is_a_paraphrase(clause, claims) and len(strays) <= _MOST_IN_A_PARAPHRASE:
        # Words added to the end of a clause that was whole without them ask for something more.
        content = [at for at in strays if word_of(clause.tokens[at]) not in POINTERS]
        only_trail = content and content[0] > last_anchor and _is_whole_without_them(clause, claims, content)
        are_plain = all(is_harmless(token, LOADED - POINTERS) for token in tokens)
        if are_plain and not only_trail and not _say_something_of_their_own(content, clause):
            return True
    if _name_what_is_refused(strays, clause, claims) or _names_what_is_compared(strays, clause, claims):
        return True
    if clause.part != "then" and _names_its_example(clause, strays):
        return True
    if len(strays) > _MOST_FORGIVEN or not all(is_harmless(token, LOADED) for token in tokens):
        return False
    describes_a_request = clause.part != "then" and not clause.late
    return not strays or (describes_a_request and all(_only_describes(clause.tokens, at) for at in strays))


def _say_something_of_their_own(strays: Sequence[int], clause: Clause) -> bool:
    """Three in a row, a name, a quality or circumstance ("stays flat", "under load"), or a new thought."""
    return any(
        {at + 1, at + 2} <= set(strays)
        or (at and clause.tokens[at].text[0].isupper())
        or (at and clause.tokens[at - 1].text in _BEFORE_A_QUALITY and not clause.tokens[at].after)
        or (_opens_a_thought(at, strays, clause.tokens) and not _is_who_acts(at, clause))
        for at in strays
    )


def _opens_a_thought(at: int, strays: Sequence[int], tokens: Sequence[Token]) -> bool:
    """It is the subject of "the cache is warm", or says what sort is meant in "a replicated kiln"."""
    if not tokens[at].after or at + 1 == len(tokens):
        return False
    verb = tokens[at + 1]
    # In "a potter lights up" a step carries the verb out, so it is only the sender who is unknown.
    is_a_sender = at + 1 not in strays and word_of(verb) not in GLUE | SENDING
    return tokens[at].text.endswith("ed") or (
        verb.kind == "word" and verb.text.endswith("s") and not is_a_sender
    )


def _is_who_acts(at: int, clause: Clause) -> bool:
    """It opens a Given or When that does something: "a reader has reserved", not "the cache is warm"."""
    if at or clause.part == "then" or clause.tokens[0].text.endswith("ed"):
        return False
    return not {token.text for token in clause.tokens[1:3]} & {"is", "was", "been"}


def _name_what_is_refused(strays: Sequence[int], clause: Clause, claims: Sequence[Claim]) -> bool:
    """Whatever "the clash" is, only a request "is refused". Not so "the backup succeeds"."""
    verb = next((at for at, token in enumerate(clause.tokens) if word_of(token) in _REFUSES), 0)
    refusals = (
        claim
        for claim in claims
        if claim.dedicated and claim.check and claim.check.of == "status" and claim.bearing.facets
    )
    return (
        len(strays) <= _MOST_FORGIVEN
        and all(at < verb and is_harmless(clause.tokens[at], LOADED) for at in strays)
        and any(clause.tokens[verb] in claim.bearing.covered for claim in refusals)
    )


def _names_what_is_compared(strays: Sequence[int], clause: Clause, claims: Sequence[Claim]) -> bool:
    """The last word of "two people" or "the same dates" completes the phrase, and adds nothing to it."""
    if len(clause.tokens) < 2 or list(strays) != [len(clause.tokens) - 1]:
        return False
    before, noun = clause.tokens[-2:]
    if noun.after or noun.text.endswith(("ed", "ing")) or not is_harmless(noun, LOADED):
        return False
    counts = before.number is not None or word_of(before) == root("single")
    recalls = word_of(before) in roots("same new original")
    return any(
        before in claim.bearing.covered
        and ((counts and claim.check.length) or (recalls and claim.bearing.by_meaning))
        for claim in claims
        if claim.dedicated and claim.check and claim.check.quote
    )


def _names_its_example(clause: Clause, strays: Sequence[int]) -> bool:
    """As in "an unknown route such as GET /nope", where the request is what the words describe."""
    found = _AN_EXAMPLE.search(clause.text)
    start = clause.tokens[0].start
    return bool(found) and all(
        found and found.start() <= clause.tokens[at].start - start < found.end() for at in strays
    )


def is_harmless(token: Token, loaded: frozenset[str]) -> bool:
    is_a_plain_word = token.kind == "word" and token.text.replace("-", "").isalpha()
    counts = (token.number is not None or token.ordinal is not None) and word_of(token) not in POINTERS
    is_an_adverb = token.text.endswith("ly") and word_of(token) not in POINTERS
    return is_a_plain_word and not (counts or is_an_adverb or word_of(token) in loaded or method_of(token))


def _is_a_paraphrase(clause: Clause, claims: Sequence[Claim]) -> bool:
    """The clause spells nothing out, and a step or check was made for it alone."""
    own = [claim for claim in claims if claim.dedicated]
    # "Has been" is one verb.
    verbs = [token for token in clause.tokens if word_of(token) in FINITE_VERBS and token.text != "been"]
    runs_on = len(verbs) > 1 and not clause.words & roots("that who which as to")
    if clause.names_a_request or runs_on:
        return False
    if clause.part == "then":
        return any(claim.check and (claim.bearing.by_meaning or claim.bearing.specific) for claim in own)
    return any(claim.check or claim.bearing.specific or _does_more_than_create(claim) for claim in own)


def _does_more_than_create(claim: Claim) -> bool:
    """A plain create makes a room, never "a full room"."""
    step = claim.step
    if not isinstance(step, Request):
        return True
    leans_on_a_capture = any(
        "${" in part.replace("${unique", "") for part in (step.path, str(step.json_body))
    )
    is_checked = any(check.quote for check in step.checks)
    return (
        step.method != "POST"
        or leans_on_a_capture
        or is_checked
        or claim.bearing.by_meaning
        or step.repeat > 1
    )


def _is_whole_without_them(clause: Clause, claims: Sequence[Claim], strays: Sequence[int]) -> bool:
    before, first = words_of(clause.tokens[: strays[0]]), strays[0]
    previous = word_of(clause.tokens[first - 1]) if first else ""
    if previous in roots("can able be longer") or (len(strays) == 1 and previous in _READING):
        return False  # They are its verb, or that verb's object.
    if clause.part == "then":
        # "Leaves it in the catalogue" ends with its own name for the list.
        in_a_list = any(claim.check and claim.check.items for claim in claims)
        names_the_list = in_a_list and len(strays) == 1 and not before & roots("list collection response")
        says_something = before - GLUE or not all(map(word_of, clause.tokens[:first]))
        return bool(says_something) and not names_the_list
    if len(strays) == 1 and previous in ("of", "from") and "the" in clause.tokens[first].after:
        return False  # "Removes it from the catalogue".
    return any(claim.bearing.names_its_verb for claim in claims)


def _only_describes(tokens: Sequence[Token], at: int) -> bool:
    """It is the sender that opens the clause, or the name of what a spelled-out request makes."""
    token, rest = tokens[at], tokens[at + 1 :]
    if not rest or at > 2 or token.text.endswith("ed"):
        return False
    verb = rest[len(rest) > 1 and word_of(rest[0]) in roots("app client script")]
    is_someone = token.after or token.text.istitle()
    is_the_sender = at == 0 and is_someone and (word_of(verb) in _SENDS or method_of(verb))
    makes = roots("create add start submit register") & words_of(tokens[: at + 4])
    is_made_via = at == 0 and [word_of(one) for one in rest[:3:2]] == ["be", "via"]
    names_a_route = word_of(rest[0]) in roots("path route endpoint url")
    return bool(is_the_sender or ((makes or is_made_via or names_a_route) and any(map(is_path, rest))))
