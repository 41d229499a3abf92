"""Tells the words that a plan has something to do with from those that a wide table merely lets through."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from holdout.plan.english import roots, stems
from holdout.plan.routes import method_of
from holdout.plan.shapes import properties_in
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.claims import Claim
from holdout.plan.soundness.facts import Facts, source_name
from holdout.plan.soundness.small_words import SMALL_WORDS
from holdout.plan.soundness.spelling import is_free_text, name_roots
from holdout.plan.soundness.statements import bare_objects_in
from holdout.plan.tokens import Token
from holdout.plan.types import Request

# Almost any step, or any check, answers for these. That one of them is covered says little.
_OF_ANY_STEP = words.SENDING.union(
    words.CREDENTIALS, words.CONTROL, roots("email address letter timestamp duplicate")
)
_OF_ANY_STATUS = words.THERE | words.GONE | words.SUBJECT_WORDS["status"]
_OF_ANY_CHECK = words.AROUND_REFERENCES.union(
    words.OPERATOR_WORDS["equals"],
    roots("told"),
    *(words.SUBJECT_WORDS[one] for one in ("json", "body", "list")),
)

_POINTING = stems(
    "none neither nothing anything something everything everyone else other one rather instead such least"
    " most less fewer without except able very certain single old earlier previous original identical"
    " existing multiple various distinct separate further subsequent latest newest oldest newer older higher"
    " lower greater larger bigger smaller shorter extra common exact enough future"
)
# Plain in "the same night" and "3 metres", but not in "at night" or "in euros".
_MEASURES = stems(
    "time date day night week start end middle point place couple people metre meter centimetre mile"
    " kilometre gram kilo litre cent pound euro dollar"
)
# They say little without an object, and that is looked at in its turn.
_LIGHT_VERBS = roots(
    "try attempt go went take took taken put leave left keep kept find found look turn become stay remain"
    " appear exist set ask fetch read create add post submit made make change update delete remove repeat"
    " retry invoke use belong echo open arrive patch write wrote written own mark retrieve"
)
_OF_HTTP = stems(
    "status code error message header cookie query string parameter param path url method form text type id"
    " uuid identifier list array item entry row line page number numeric integer boolean null timestamp"
    " length character size order token credential auth authentication authorization password username role"
    " authenticated unauthenticated anonymous signed-in logged-in registered ordinary owner visitor valid"
    " correct known required resource record entity detail submission equal match unchanged intact location"
    " link redirect restart catalogue catalog collection fresh plain raw bare legacy follow-up preflight"
    " stored default generated named titled labelled labeled readable reachable retrievable empty missing"
    " absent present unknown stale session accepted saved duplicate recorded sorted ordered listed restarted"
    " retired trimmed file poll download downloaded"
)
_NO_TIE = words.GLUE | roots("time record eventually error message order nothing else")
_PLAIN_ROOTS = words.GLUE | _LIGHT_VERBS
# By their stems, which keep "page" and "paged" apart.
_PLAIN_STEMS = _POINTING | _OF_HTTP


@dataclass(frozen=True)
class Familiar:
    facts: Facts

    def is_the_plans(self, token: Token) -> bool:
        """It is a literal, or a name that the plan sends or checks."""
        if token.kind != "word":
            return token.kind != "mark"
        if token.text.endswith("ed") and any(token.text[:-1] in one.query for one in self.facts.requests):
            return False  # To ask for a `page` is not to have someone paged.
        return bool(method_of(token)) or token.number is not None or _is_among(token, self._used)

    def is_documented(self, token: Token) -> bool:
        """The context has it in what it says of a route that the plan takes."""
        return _is_among(token, self._documented)

    def foreign_in(self, tokens: Sequence[Token], claims: Sequence[Claim]) -> list[Token]:
        borne_out = {token for claim in claims for token in _borne_out_by(claim)}
        borne_out.update(one for one, then in pairwise(tokens) if _is_about_signing_in(one, then))
        borne_out.update(
            one
            for before, one, then in zip(tokens, tokens[1:], tokens[2:], strict=False)
            if self.is_the_plans(before) and _labels(one, then)
        )
        bare = bare_objects_in(tokens)
        borne_out.update(one for one in tokens if one.key in _MEASURES and one not in bare)
        return [one for one in tokens if not (_is_plain(one) or one in borne_out or self.is_the_plans(one))]

    def ties_in(self, tokens: Sequence[Token], claims: Sequence[Claim]) -> list[Token]:
        """The words that another plan would not answer for just as well."""
        borne_out = {token for claim in claims for token in _borne_out_by(claim)}
        borne_out.update(
            one for one, then in pairwise(tokens) if _is_about_signing_in(one, then) and then.text == "in"
        )
        return [
            one for one in tokens if self.is_the_plans(one) or (one in borne_out and one.root not in _NO_TIE)
        ]

    @cached_property
    def _used(self) -> frozenset[str]:
        return name_roots(" ".join(self._names_used())) | self.facts.verbs

    def _names_used(self) -> Iterator[str]:
        for step in self.facts.requests:
            actors = (one for one in (step.actor, *step.rivals) if one and one not in words.ACTOR_WORDS)
            yield from (step.path, *(one for one in actors if one != "signed-in"))
            yield from map(source_name, step.capture.values())
        for name, value in self.facts.sent:
            yield name if is_free_text(name) else f"{name} {value}"
        checks = (one for step in self.facts.plan.steps for one in getattr(step, "checks", ()))
        yield from (f"{one.at} {one.item_at} {one.value}" for one in checks)

    @cached_property
    def _documented(self) -> frozenset[str]:
        routes = [*filter(None, map(self.facts.operation_of, self.facts.requests))]
        fields = properties_in([[one.schema, *one.responses.values()] for one in routes])
        names = (f"{name} {one.get('enum', '') if isinstance(one, dict) else ''}" for name, one in fields)
        return name_roots(" ".join([*(one.summary for one in routes), *names]))


def _is_among(token: Token, names: frozenset[str]) -> bool:
    """The noun for a deed counts as its verb does: "payment" where the route is /pay."""
    spellings = (name_roots(one) for one in (token.text, re.sub(r"(?<=\w{3})(ment|al)s?$", "", token.text)))
    return any(parts and parts <= names for parts in spellings)


def _is_plain(token: Token) -> bool:
    if token.kind == "mark" or token.ordinal or token.text.lower() in SMALL_WORDS:
        return True
    is_a_particle_as_a_verb = token.root in SMALL_WORDS - {"be", "own"}
    return token.key in _PLAIN_STEMS or (token.root in _PLAIN_ROOTS and not is_a_particle_as_a_verb)


def _borne_out_by(claim: Claim) -> Iterator[Token]:
    wide = (
        _OF_ANY_STEP if not claim.check else _OF_ANY_STATUS if claim.check.of == "status" else _OF_ANY_CHECK
    )
    wide = wide.union(*words.METHOD_WORDS.values())
    if isinstance(claim.step, Request) and claim.step.method not in ("GET", "POST"):
        wide -= words.METHOD_WORDS.get(claim.step.method, frozenset())
    return (token for token in claim.bearing.covered if token.root not in wide)


def _is_about_signing_in(token: Token, following: Token) -> bool:
    return token.root in roots("sign log") and following.text in ("in", "out", "up")


def _labels(token: Token, following: Token) -> bool:
    """As "rated" does in "a film rated 15". The value is what a step must send."""
    return token.text.endswith("ed") and following.kind == "number" and not (token.after or following.after)
