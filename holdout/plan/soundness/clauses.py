"""Splits a criterion into clauses, mechanically."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from holdout.plan.english import root, roots
from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness.vocabulary import ANSWERS, ELEMENTS, FINITE_VERBS, GLUE, NEGATIONS
from holdout.plan.tokens import MODALS, Token, tokenize

_KEYWORDS = roots("given when then")
_CONDITIONS = roots("if whenever unless except while after until for")
_SEPARATORS = roots("and but , ; . so because")
_ATTACHES = roots("with without")
# Before "with", these leave the thought unfinished: "an object with", "starts with".
_UNFINISHED = GLUE | ELEMENTS | roots("each every all no only none header cookie status new")
_SHOWS = ("gives", "gets", "includes", "shows", "lists", "contains", "reports", "redirects", "sets", "fails", "results", "succeeds")
_TAKES_WITH = roots("start begin end along")


def word_of(token: Token) -> str:
    """The token as the tables have it; empty for a literal."""
    return root(token.text) if token.kind == "word" else token.key


def words_of(tokens: Iterable[Token]) -> frozenset[str]:
    return frozenset(filter(None, map(word_of, tokens)))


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
    tokens: list[Token] = field(default_factory=list)
    text: str = ""

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.tokens)

    @cached_property
    def context(self) -> frozenset[str]:
        """Its words, and those that it leans on: its subject, or the verb of the list that it continues."""
        if self.previous is None:
            return self.words
        if self.joint == "must":
            return self.words | (self.previous.words - NEGATIONS if self.previous.part != "then" else self.previous.words)
        continues = self.joint in (",", "and") and self.previous.part == "then" and not self.words & FINITE_VERBS
        return self.words | self.previous.context if continues else self.words

    @property
    def names_a_request(self) -> bool:
        return any(method_of(token) or is_path(token) for token in self.tokens)


def clauses_of(body: str) -> list[Clause]:
    tokens = tokenize(body)
    clauses = [Clause("when")]
    for at, token in enumerate(tokens):
        clause, word = clauses[-1], word_of(token)
        if boundary := _boundary(clause, tokens, at):
            part, joint = boundary
            if clause.tokens:
                clauses.append(clause := Clause(part, joint, clause, clause.late or clause.part == "then"))
            else:
                clause.part, clause.joint = part, "or" if clause.joint == "or" else joint
        if clause.part == "then" and method_of(token) and not words_of(clause.tokens) & FINITE_VERBS:
            clause.part = "when"
        elif clause.late and clause.part == "when" and word in FINITE_VERBS and clause.joint in ("and", ",", ";", "then"):
            clause.part = "then"
        if not (boundary and (word in _SEPARATORS or word in _KEYWORDS or word == "or")):
            clause.tokens.append(token)
    for clause in clauses:
        if (lead := clause.previous) and clause.joint == "must" and not lead.names_a_request:
            lead.is_a_subject = lead.part == "then" or lead.joint not in ("given", "when", "if", "for", "with", "without", "or")
        clause.text = body[clause.tokens[0].start : clause.tokens[-1].end] if clause.tokens else ""
    return [clause for clause in clauses if clause.tokens]


def _boundary(clause: Clause, tokens: Sequence[Token], at: int) -> tuple[str, str] | None:
    """The part and joint of the clause that starts at this token, if one does."""
    token, word = tokens[at], word_of(tokens[at])
    before = word_of(tokens[at - 1]) if at else ""
    if word in _KEYWORDS and not (word == "given" and clause.tokens and token.text.islower()):
        return clause.part if word == "then" and before == "and" else word, word
    if word in _CONDITIONS and before not in roots("wait sleep pause ask poll look"):
        return "given" if clause.part == "given" else "when", word
    if word in _SEPARATORS:
        inside_a_range = word == "and" and at > 1 and word_of(tokens[at - 2]) == "between"
        return None if inside_a_range else (clause.part, word)
    if word == "or" and clause.part != "then":
        return clause.part, word
    following = tokens[at + 1] if at + 1 < len(tokens) else token
    verb = following if word == "not" else token
    answers = word_of(verb) in ANSWERS and verb.text.endswith(("s", "→", ">")) and before != "not"
    if clause.names_a_request and clause.part != "then" and verb.text in _SHOWS:
        answers = True
    if MODALS & set(token.after) or answers:
        return ("given" if clause.part == "given" and "then" in words_of(tokens[at:]) else "then"), "must"
    if word in _ATTACHES and before not in _TAKES_WITH and not _is_unfinished(clause) and not method_of(following) and following is not token and following.kind != "mark":
        return clause.part, word
    return None


def _is_unfinished(clause: Clause) -> bool:
    return all(word_of(token) in _UNFINISHED and not method_of(token) for token in clause.tokens)
