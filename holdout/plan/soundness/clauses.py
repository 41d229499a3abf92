"""Splits a criterion into clauses, mechanically."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from holdout.plan.english import folded, root, roots
from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness.spelling import name_roots
from holdout.plan.soundness.vocabulary import ANSWERS, ELEMENTS, FINITE_VERBS, GLUE, NEGATIONS
from holdout.plan.tokens import Token, tokenize

_KEYWORDS = roots("given when then")
_CONDITIONS = roots("if whenever unless except while after until for")
_SEPARATORS = roots("and but , ; . so because")
_DROPPED = _KEYWORDS | _SEPARATORS | {"or"}
_DENIALS = roots("not longer")
_TIMINGS = roots("response time latency p95")
_IN_A_LIST = (",", "or")
_ATTACHES = roots("with without")
# Before "with", these leave the thought unfinished: "an object with", "starts with".
_UNFINISHED = (
    GLUE | ELEMENTS | roots("each every all no not only none header cookie status new load complete")
)
_SHOWS = roots("give get include show list contain report redirect set fail result succeed")
_BEFORE_A_SUBJECT = ("", "then", "and", "but", ",", ";", ".")
_TAKES_WITH = roots("start begin end along together back out challenge fail prefix")
_MAY_PART = _DROPPED | _CONDITIONS | _ATTACHES | _SHOWS | ANSWERS | {"not", "no", ":"}
_GOES_ON_AFTER_OR = roots("null equal more less fewer greater higher lower")
_IS_MADE = roots("created made added recorded")
_MOVES = roots("increase raise bump increment decrease reduce lower decrement")


def word_of(token: Token) -> str:
    """The token as the tables have it; empty for a literal."""
    return token.root


def words_of(tokens: Iterable[Token]) -> frozenset[str]:
    return frozenset({token.root for token in tokens if token.root})


@dataclass(eq=False)
class Clause:
    part: str
    """given, when or then. A condition or request that comes after the outcome is `when` too."""
    joint: str = ""
    """The word or mark before it; `must` where a verb or modal parts it from its subject."""
    previous: "Clause | None" = None
    late: bool = False
    """It comes after the first outcome."""
    is_a_subject: bool = False
    """It only names what the next clause is about, so it needs no step or check of its own."""
    names_a_request: bool = False
    tokens: list[Token] = field(default_factory=list)
    text: str = ""
    words: frozenset[str] = frozenset()
    folded: str = ""
    names: Sequence[tuple[Token, frozenset[str]]] = ()
    """The tokens that could spell a name, each with the roots of its parts."""
    paths: Sequence[Token] = ()
    methods: Sequence[Token] = ()

    def close(self, body: str) -> None:
        """Works out, once, what is asked of it many times."""
        self.text = body[slice(*self.span)]
        self.words, self.folded = words_of(self.tokens), folded(self.text)
        spelled = [
            (one, name_roots(one.text)) for one in self.tokens if one.kind in ("word", "code", "string")
        ]
        self.names = [pair for pair in spelled if pair[1]]
        if self.names_a_request:
            self.paths, self.methods = [*filter(is_path, self.tokens)], [*filter(method_of, self.tokens)]

    @cached_property
    def context(self) -> frozenset[str]:
        """Its words, and those that it leans on: its subject, or the verb of the list that it continues."""
        if self.previous is None:
            return self.words
        if self.joint == "must":
            return self.words | (
                self.previous.words - NEGATIONS if self.previous.part != "then" else self.previous.words
            )
        continues = (
            self.joint in (",", "and") and self.previous.part == "then" and not self.words & FINITE_VERBS
        )
        return self.words | self.previous.context if continues else self.words

    @cached_property
    def compounds(self) -> list[tuple[str, tuple[Token, Token]]]:
        """Each two words that follow one another, as the one word that a route would make of them."""
        pairs = (pair for pair in pairwise(self.tokens) if pair[0].kind == pair[1].kind == "word")
        return [(word, pair) for pair in pairs for word in _compounds(pair[0].key, pair[0].root, pair[1].key)]

    @property
    def ruled_out(self) -> list[Token]:
        """The values after "other than" or "neither", if they are all that follows."""
        opens = [at for at in range(len(self.tokens)) if _opens_an_exclusion(self.tokens, at)]
        rest = self.tokens[opens[0] + 1 :] if opens and self.part != "then" else []
        is_a_list = all(token.root in _IN_A_LIST for token in rest[1::2])
        return rest[::2] if is_a_list else []

    @property
    def span(self) -> tuple[int, int]:
        return self.tokens[0].start, self.tokens[-1].end


def clauses_of(body: str) -> list[Clause]:
    tokens = tokenize(body)
    clauses = [Clause("when")]
    for at, token in enumerate(tokens):
        clause, word = clauses[-1], token.root
        boundary = _boundary(clause, tokens, at) if word in _MAY_PART or token.after else None
        if boundary and clause.tokens:
            clauses.append(clause := Clause(*boundary, clause, clause.late or clause.part == "then"))
        elif boundary:
            clause.part, clause.joint = boundary[0], "or" if clause.joint == "or" else boundary[1]
        points_back = _points_back(tokens, at)
        clause.part = "then" if points_back and clause.part == "then" else _part_with(clause, token)
        if not (boundary and word in _DROPPED):
            clause.tokens.append(token)
            clause.names_a_request |= not points_back and (
                bool(method_of(token)) or is_path(token) or token.text.startswith("curl ")
            )
    clauses = [clause for clause in clauses if clause.tokens]
    for clause in clauses:
        clause.close(body)
        if (lead := clause.previous) and clause.joint == "must" and not lead.names_a_request:
            lead.is_a_subject = lead.part == "then" or lead.joint in _BEFORE_A_SUBJECT
        if lead and clause.joint == "," and lead.part == "then" and lead.tokens[0].root == "for":
            lead.is_a_subject = True  # "For each item, `a` is 1".
    return clauses


def _points_back(tokens: Sequence[Token], at: int) -> bool:
    """The method of "the DELETE returns 204" is that of a request which was sent already."""
    if not method_of(tokens[at]) or not any(map(is_path, tokens[:at])):
        return False
    is_a_certain_one = "the" in tokens[at].after or tokens[at - 1].ordinal
    rest = [one for one in tokens[at + 1 : at + 3] if one.root not in roots("request call")]
    return bool(is_a_certain_one and rest and (rest[0].follows_a_modal or rest[0].root in FINITE_VERBS))


def _opens_an_exclusion(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].text == "neither" or (
        tokens[at].text == "than" and at > 0 and tokens[at - 1].text == "other"
    )


def _rules_out_one_more(clause: Clause, rest: Sequence[Token]) -> bool:
    """The values of "other than S, M or L" are not alternatives to send: one request avoids them all."""
    if not clause.ruled_out or any(token.text in ("or", "nor") for token in clause.tokens):
        return False
    for at in range(0, len(rest) - 1, 2):
        if rest[at].root not in _IN_A_LIST or rest[at + 1].after:
            return False
        if rest[at].root == "or":
            following = rest[at + 2 : at + 3]
            return all(one.follows_a_modal or one.root in _DROPPED | FINITE_VERBS for one in following)
    return False


def _compounds(stem: str, coarser: str, following: str) -> tuple[str, str]:
    return root(stem + following), coarser + following


def _part_with(clause: Clause, token: Token) -> str:
    """After an outcome, "and a later GET ..." is a request until its own verb comes."""
    if clause.part == "then" and method_of(token):
        moves = clause.joint == "must" and words_of(clause.tokens[:1]) & _MOVES
        return "then" if moves or words_of(clause.tokens) & FINITE_VERBS else "when"
    is_a_late_request = clause.late and clause.part == "when" and clause.joint in _BEFORE_A_SUBJECT
    return "then" if is_a_late_request and word_of(token) in FINITE_VERBS else clause.part


def _boundary(clause: Clause, tokens: Sequence[Token], at: int) -> tuple[str, str] | None:
    """The part and joint of the clause that starts at this token, if one does."""
    token, word = tokens[at], word_of(tokens[at])
    before = word_of(tokens[at - 1]) if at else ""
    if word in _KEYWORDS and not (
        word == "given" and (clause.tokens or clause.joint == ",") and token.text.islower()
    ):
        return clause.part if word == "then" and before == "and" else word, word
    following = tokens[at + 1] if at + 1 < len(tokens) else token
    only_a_preposition = before in roots("wait sleep pause ask poll look come value") or (
        word == "for"
        and (
            following.number
            or (is_path(following) and clause.names_a_request)
            or (clause.part == "then" and word_of(following) in roots("each every all any"))
            or (method_of(following) and clause.previous is None and words_of(clause.tokens) <= _TIMINGS)
        )
    )
    if word in _CONDITIONS and not only_a_preposition:
        return "given" if clause.part == "given" else "when", word
    if word in _IN_A_LIST and _rules_out_one_more(clause, tokens[at:]):
        return None
    if word in _SEPARATORS and not (
        word == "," and [word_of(one) for one in tokens[at + 1 : at + 4 : 2]] == ["in", "order"]
    ):
        inside_a_range = word == "and" and at > 1 and word_of(tokens[at - 2]) == "between"
        return None if inside_a_range else (clause.part, word)
    if word == "or" and clause.part != "then" and word_of(following) not in _GOES_ON_AFTER_OR:
        return clause.part, word
    if (
        clause.part == "then"
        and word == "be"
        and word_of(following) in roots("return receive send")
        and (at + 2 >= len(tokens) - 1 or word_of(tokens[at + 2]) in ("and", ",", ";"))
    ):
        return None  # "A 202 SHALL be returned" is all one thought.
    if word == "no" and word_of(following) == root("longer") and clause.names_a_request:
        return "then", "must"
    is_given_a_body = token.text == "gets" and following.number is None and "then" in words_of(tokens[at:])
    if token.follows_a_modal or (
        before not in _DENIALS
        and not is_given_a_body
        and _answers(clause, following if word == "not" else token)
    ):
        return "given" if clause.part == "given" and "then" in words_of(tokens[at:]) else "then", "must"
    of_a_request = clause.names_a_request or (
        clause.joint == "with" and clause.previous is not None and clause.previous.names_a_request
    )
    if clause.part == "when" and of_a_request and _opens_a_subject(tokens, at):
        return "then", ","  # The comma of "For POST /a with {...}, the `id` MUST ..." was left out.
    starts_a_thought = following is not token and following.kind != "mark" and not method_of(following)
    if _goes_on_a_passive(tokens, at, following):
        return None
    if word in _ATTACHES and starts_a_thought and before not in _TAKES_WITH and not _is_unfinished(clause):
        return clause.part, word
    return None


def _goes_on_a_passive(tokens: Sequence[Token], at: int, following: Token) -> bool:
    """ "Is created with 201" is all one thought, and so is "MUST be created with `size` 1"."""
    before, is_a_status = tokens[at - 1], following.number or word_of(following) == root("status")
    if (before.root == root("created") or before.text == "answered") and is_a_status:
        return True
    is_demanded = at > 1 and tokens[at - 2].follows_a_modal and tokens[at - 2].root == "be"
    return is_demanded and tokens[at].root == "with" and before.root in _IS_MADE


def _opens_a_subject(tokens: Sequence[Token], at: int) -> bool:
    if tokens[at].root == ":":
        return any(one.follows_a_modal for one in tokens[at + 2 : at + 4])
    after_a_literal = tokens[at - 1].kind in ("path", "json", "code")
    return (
        "the" in tokens[at].after
        and after_a_literal
        and any(one.follows_a_modal for one in tokens[at + 1 : at + 3])
    )


def _answers(clause: Clause, verb: Token) -> bool:
    """Whether this is the "returns" of "GET /kilns returns 200"."""
    if not verb.text.endswith(("s", "→", ">")):
        return False
    return word_of(verb) in ANSWERS or (
        word_of(verb) in _SHOWS and verb.text.islower() and clause.part != "then" and clause.names_a_request
    )


def _is_unfinished(clause: Clause) -> bool:
    if len(clause.tokens) == 2 and word_of(clause.tokens[0]) == "only":
        return True
    if [token.root for token in clause.tokens[-3:-1]] in (
        ["contain", "no"],
        ["includ", "no"],
        ["list", "no"],
    ):
        return True
    if clause.part == "then" and clause.tokens and _picks_an_element(clause.tokens):
        return True
    return all(word_of(token) in _UNFINISHED and not method_of(token) for token in clause.tokens)


def _picks_an_element(tokens: Sequence[Token]) -> bool:
    """ "Has no item" and "the first" say nothing until "with" says which, or what of it."""
    is_denied = tokens[-1].root in ELEMENTS and not _DENIALS.union(["no"]).isdisjoint(words_of(tokens[-4:]))
    return is_denied or (
        len(tokens) == 1 and bool(tokens[0].ordinal or tokens[0].root in roots("last another"))
    )
