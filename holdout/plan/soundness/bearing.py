"""What a step or a check has to do with a clause."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from holdout.plan.english import folded, roots
from holdout.plan.soundness.clauses import Clause
from holdout.plan.soundness.spelling import name_roots, spellings_of, unescaped
from holdout.plan.soundness.vocabulary import GLUE
from holdout.plan.tokens import Token

Words = frozenset[str] | str
_WORD = re.compile(r"\w+")
_NO_WORD_BEFORE = re.compile(r"(?<!\w)")


@dataclass
class Bearing:
    """Each `cover` method marks tokens as answered for, and says whether it found any."""

    clause: Clause
    facets: set[str] = field(default_factory=set)
    """The aspects of the step or check that the clause speaks of. No two clauses may rest on the same one."""
    covered: set[Token] = field(default_factory=set)
    specific: bool = False
    """It is so particular to the clause that a word or two that no table has can be forgiven."""
    by_meaning: bool = False
    """It bears on what the clause speaks of, rather than on a number or literal in it."""
    names_its_verb: bool = False

    def offer(self, facet: str, condition: object = True) -> bool:
        if condition:
            self.facets.add(facet)
        return bool(condition)

    def says(self, words: Words) -> bool:
        return not self.clause.words.isdisjoint(roots(words) if isinstance(words, str) else words)

    def covers_it_all(self) -> bool:
        return all(token in self.covered or token.root in GLUE for token in self.clause.tokens)

    def cover(self, fits: Callable[[Token], object]) -> bool:
        return self._cover_these([*filter(fits, self.clause.tokens)])

    def _cover_these(self, found: list[Token]) -> bool:
        if not found:
            return False
        self.covered.update(found)
        return True

    def cover_words(self, words: Words) -> bool:
        table = roots(words) if isinstance(words, str) else words
        if self.clause.words.isdisjoint(table):
            return False
        return self._cover_these([token for token in self.clause.tokens if token.root in table])

    def cover_name(self, name: str) -> bool:
        """The tokens that spell a field, header or route, whole or in part."""
        parts = name_roots(name)
        return bool(parts) and self._cover_these([token for token, own in self.clause.names if own <= parts])

    def cover_value(self, value: Any) -> bool:
        if self._cover_these(spellings_of(value, self.clause.tokens)):
            return True
        return isinstance(value, str) and self._cover_phrase(folded(unescaped(value).strip()))

    def cover_text(self, value: Any) -> bool:
        """For a place that holds only text, such as a query: there "2" and 2 are the same."""
        text = str(value)
        if isinstance(value, str) and "${" in text and "{" not in self.clause.text:
            return False  # The commonest value by far, and no words spell it.
        return self.cover_value(value) | self._cover_these(
            [one for one in self.clause.tokens if one.text == text]
        )

    def cover_measure(self, amount: Any, units: Mapping[str, int | Decimal], slack: int = 0) -> bool:
        """Such as "2 minutes" for 120, or "a minute" for 60."""
        for before, unit in zip([None, *self.clause.tokens], self.clause.tokens, strict=False):
            count = [before] if before and before.number is not None else []
            if unit.key in units:
                said = (count[0].number if count else 1) * units[unit.key]
                if abs(Decimal(str(amount)) - said) <= slack:
                    self.covered.update([*count, unit])
                    return True
        return False

    def _cover_phrase(self, phrase: str) -> bool:
        """The first place where it stands as whole words."""
        text, at = self.clause.folded, -1
        while phrase and (at := text.find(phrase, at + 1)) >= 0:
            if _NO_WORD_BEFORE.match(text, at) and not _WORD.match(text, at + len(phrase)):
                start = self.clause.tokens[0].start + at
                end = start + len(phrase)
                return self._cover_these(
                    [one for one in self.clause.tokens if start <= one.start and one.end <= end]
                )
            at = word.end() if (word := _WORD.match(text, at)) else at
        return False
