"""Finds the words that a quote was stretched over: they say something more, and nothing answers for it.

A paraphrase may have its own words for who does what to what, where a step or check quotes it alone. Any
other word must be plain, the plan's own, or in what the context says of the plan's routes.
"""

from collections.abc import Collection, Iterator, Sequence

from holdout.plan.english import is_a_participle, roots
from holdout.plan.routes import method_of
from holdout.plan.soundness.claims import Claim, Span, claims_on, overlap, places_of
from holdout.plan.soundness.clauses import Clause
from holdout.plan.soundness.coverage import Gap
from holdout.plan.soundness.deeds import words_that_only_tell
from holdout.plan.soundness.explanations import explained
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.familiar import Familiar
from holdout.plan.soundness.pieces import Piece, phrases_of, pieces_of
from holdout.plan.soundness.scenes import asks_nothing, wish_in
from holdout.plan.soundness.spans import without
from holdout.plan.soundness.statements import (
    Statement,
    bare_objects_in,
    completions_in,
    runs_on,
    statements_in,
)
from holdout.plan.tokens import Token, tokenize

_MOST_SILENT_WORDS = 4
_DONE_BY_A_REQUEST = roots("create add post submit call invoke request fetch return list supply")
_TELLS = roots("email mail text phone message page alert bill charge invoice log flag")
# They point at another request, or describe this one.
_NEED_NO_TIE = roots("same again another identical own them both latest valid token credential key signed-in")


def additions_in(facts: Facts, clauses: Sequence[Clause], body: str, gaps: Sequence[Gap]) -> Iterator[Gap]:
    """Only in the clauses that have none of `gaps`, as one reason for each is enough."""
    wish = wish_in(clauses, facts)
    asking = [clause for clause in clauses if not (asks_nothing(clause, facts.world) or clause in wish)]
    pieces = {clause: pieces_of(clause.tokens) for clause in asking}
    familiar, told = Familiar(facts), words_that_only_tell(facts, body)
    excused = explained(facts.plan, body, approved=True)
    for clause, claims in claims_on(asking, facts, body).items():
        added: list[Token] = []
        for piece in pieces[clause]:
            foreign = _not_only_told(familiar.foreign_in(piece.tokens, claims), piece, told)
            others = [one for one in _others(piece, clause, pieces) if not _is_in(one.tokens[0], excused)]
            own = _quotes_of_it_alone(others, claims, body)
            doubted = [one for one in foreign or piece.condition if not _is_in(one, excused)]
            if not all(_is_in(one, own) for one in doubted):
                added += [one for one in doubted if one is not _sender_in(piece, clause, foreign)]
            elif doubted and foreign:
                added += _out_of_place(doubted, piece, clause, familiar)
            phrases = phrases_of(piece.tokens)
            if len(phrases) > 1 or not any(_is_in(one, own) for one in piece.tokens):
                idle = (one for phrase in phrases if _is_idle(phrase, claims, familiar) for one in phrase)
                added += [one for one in idle if not (one in told or one in added or _is_in(one, excused))]
        added += [
            one for one in _nouns_used_as_verbs(clause, facts) if not (one in added or _is_in(one, excused))
        ]
        added.sort(key=lambda token: token.start)
        if added and not any(gap.clause is clause for gap in gaps):
            yield Gap((added[0].start, added[-1].end), clause, claims, added)


def _nouns_used_as_verbs(clause: Clause, facts: Facts) -> Iterator[Token]:
    """A plan that sends an `email` has not seen to "emails the owner"."""
    for before, word, then in zip([None, *clause.tokens], clause.tokens, clause.tokens[1:], strict=False):
        opens = before is None or before.text == "plus"
        is_a_verb = word.kind == "word" and word.text.endswith("s") and not word.after and "the" in then.after
        if opens and is_a_verb and word.root in _TELLS and word.root not in facts.things | facts.verbs:
            yield word
        elif word.root == "get" and then.text.endswith("ed") and then.root in _TELLS - facts.verbs:
            yield then


def _is_idle(phrase: Sequence[Token], claims: Sequence[Claim], familiar: Familiar) -> bool:
    """Plain words can say something more too: "errors are reported", "the kiln is duplicated"."""
    ties = familiar.ties_in(phrase, claims)
    if any(token.kind != "word" for token in ties):
        return False
    verb = next(statements_in(phrase)).verb
    if verb and verb.text.endswith("ed") and verb not in ties and verb.root not in _DONE_BY_A_REQUEST:
        return any(token.root == "be" for token in phrase)
    return not ties and not any(token.root in _NEED_NO_TIE for token in phrase)


def _is_in(token: Token, places: Sequence[Span]) -> bool:
    return any(overlap((token.start, token.end), place) for place in places)


def _not_only_told(foreign: list[Token], piece: Piece, told: Collection[Token]) -> list[Token]:
    """A lead-in is one statement, and does not open with a circumstance such as "from abroad"."""
    if not any(token in told for token in foreign):
        return foreign
    lead_in = [token for token in piece.tokens if token in told]
    statements = [*statements_in(lead_in)]
    has_two_verbs = any(
        one.object and is_a_participle(then.text) for one in statements for then in one.rest[1:2]
    )
    if bare_objects_in(lead_in[:2]) or has_two_verbs or any(map(runs_on, statements)):
        return foreign
    return [token for token in foreign if token not in told]


def _others(piece: Piece, clause: Clause, pieces: dict[Clause, list[Piece]]) -> Iterator[Piece]:
    """A quote may also take in the subject of its words, or a literal in brackets."""
    opens_the_clause = piece.tokens[0] is clause.tokens[0]
    for other, own in pieces.items():
        is_its_subject = other.is_a_subject and clause.previous is other and piece is pieces[clause][0]
        is_its_verb = clause.is_a_subject and other.previous is clause and piece is pieces[clause][-1]
        for one in own[is_its_verb : len(own) - is_its_subject]:
            is_a_literal = all(token.kind != "word" or method_of(token) for token in one.tokens)
            if one is not piece and not (is_a_literal and other is clause and opens_the_clause):
                yield one


def _quotes_of_it_alone(others: Sequence[Piece], claims: Sequence[Claim], body: str) -> list[Span]:
    quotes = ((one.check and one.check.quote) or one.step.quote for one in claims if one.dedicated)
    places = (place for quote in quotes for place in places_of(quote, body))
    alone = (place for place in places if not any(overlap(place, other.span) for other in others))
    return [place for place in alone if not _has_dropped_words(body, place)]


def _has_dropped_words(body: str, place: Span) -> bool:
    """Words that ask for nothing have no tokens. A quote of them was not made for the words beside them."""
    tokens = [token for token in tokenize(body) if overlap((token.start, token.end), place)]
    bare = without([place], tuple((token.start, token.end) for token in tokens))
    return any(len(body[start:end].split()) > _MOST_SILENT_WORDS for start, end in bare)


def _out_of_place(foreign: list[Token], piece: Piece, clause: Clause, familiar: Familiar) -> list[Token]:
    statements = [*statements_in(piece.tokens)]
    if any(map(runs_on, statements)):
        return foreign
    unknown = [token for token in foreign if not familiar.is_documented(token)]
    verb = statements[0].verb
    if clause.is_a_subject and verb and not verb.text.endswith("ing"):
        return unknown  # A subject names something, and states nothing.
    own_words = {token for one in statements for token in _own_words(one, unknown)}
    if (thing := statements[0].object) and familiar.is_the_plans(thing):
        own_words.add(_sender_in(piece, clause, ()))
    return [token for token in unknown if token not in own_words.union(completions_in(piece.tokens))]


def _sender_in(piece: Piece, clause: Clause, foreign: Sequence[Token]) -> Token | None:
    """Whoever opens a Given or When by doing something to something: "a potter adds a kiln"."""
    opens_its_part = not clause.previous or clause.previous.part != clause.part
    if clause.part == "then" or clause.late or not opens_its_part or piece.tokens[0] is not clause.tokens[0]:
        return None
    first = next(statements_in(piece.tokens))
    is_a_deed = first.object and first.object not in foreign and first.verb not in foreign
    return first.subject if is_a_deed and not runs_on(first) else None


def _own_words(statement: Statement, unknown: Sequence[Token]) -> list[Token | None]:
    """An unknown verb needs a known subject and object: "metrics increase" is about something else."""
    return [statement.verb] if statement.verb in unknown else [statement.subject, statement.object]
