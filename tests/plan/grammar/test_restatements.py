"""Each turn of phrase is planned just as its plain form is."""

import re
from pathlib import Path

import pytest

from holdout.plan import restating
from holdout.plan.restatements import RESTATEMENTS
from holdout.plan.tokens import tokenize
from tests.support.packhouse import Packhouse
from tests.support.wording import by_words, planned

# Each paragraph is a plain form and, indented, the others that say the same.
WORDINGS = Path(__file__).with_name("wordings.txt").read_text().split("\n\n")
SET_UP = Path(__file__).with_name("set_up_wordings.txt").read_text()
WORDINGS += SET_UP.split("\n\n")
OF_THE_PACKHOUSE = {line.strip() for line in SET_UP.splitlines()}
PAIRS = [(words.strip(), plain) for plain, *others in map(str.splitlines, WORDINGS) for words in others]


def what_it_does(words):
    """The steps, less their quotes, their guards and the names of their captures."""
    planning = planned(words, actors=["potter", "admin"] * ("the admin" in words))
    planning = Packhouse.plan_for(words) if words in OF_THE_PACKHOUSE else planning
    assert planning.status == "planned", f"{words}: {planning.reason}"
    steps = planning.plan.model_dump(exclude_defaults=True)["steps"]
    for step in steps:
        checks = [check for check in step.pop("checks", ()) if check.pop("quote", "")]
        step |= {
            "quote": "",
            "capture": [],
            "checks": sorted({re.sub(r"\$\{\w+\}", "", str(one)) for one in checks}),
        }
    return re.sub(r"\$\{\w+\}", "${}", str(steps))


@pytest.mark.parametrize(("words", "plain"), PAIRS, ids=by_words(PAIRS))
def test_a_turn_of_phrase_is_planned_as_its_plain_form_is(words, plain):
    assert what_it_does(words) == what_it_does(plain)


def test_each_restatement_has_an_example(monkeypatch):
    used, compiled = set(), restating._compiled

    class Watched:
        def __init__(self, pattern):
            self.pattern = pattern

        def finditer(self, line):
            found = [*compiled(self.pattern).finditer(line)]
            used.update([self.pattern] * len(found))
            return found

    monkeypatch.setattr(restating, "_compiled", Watched)
    for words, _ in PAIRS:
        tokenize.__wrapped__(words)
    assert [pattern for pattern in RESTATEMENTS if pattern not in used] == []
