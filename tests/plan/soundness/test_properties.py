"""What holds for every criterion that the grammar's own tests show to be met."""

import random
import re

import pytest

from holdout.plan.types import Plan
from tests.plan.grammar import test_checks, test_requests, test_stateful
from tests.support.pottery import Pottery
from tests.support.wording import planned, vetted

SEED = 7
CORPUS = [
    *((case[0], {}) for case in (*test_checks.CASES, *test_requests.FORMS, *test_requests.STORIES)),
    *((words, Pottery(secured=secured).known()) for words, _, secured in test_stateful.CASES),
]
# NOUN is a word of the criterion itself.
CLAUSES = [
    "memory stays flat",
    "it feels snappy",
    "an email goes to the owner",
    "the auditor is notified",
    "the cache is warm",
    "no thread leaks",
    "the moon is full",
    "it is encrypted at rest",
    "billing charges 3 credits",
    "a webhook fires",
    "the `flux` capacitor glows",
    "under heavy load",
    "atomically",
    "in French",
    "the NOUN is archived",
    "the NOUN is audited",
    "every NOUN gets indexed",
    "no NOUN is cached",
    "the NOUN looks tasteful",
    "a replicated NOUN",
]
JOINTS = [" and ", " with ", " when ", ", ", ". ", " "]
_LITERAL = re.compile(r'""".*?"""|`[^`]*`|"[^"]*"|\{.*\}|\|.*\|', re.DOTALL)
_CHOSEN_NAME = re.compile(r"(?<!\$)(\$\{(?:(?:unique|number|uuid|unknown):[\w.+-]+|(?!n\})\w+))\}")


def additions(words, chance, count):
    """The criterion in two halves, and a clause with its joint to go between them."""
    outside = _LITERAL.sub(lambda found: "_" * len(found[0]), words)
    nouns = re.findall(r"(?<=[/`])[a-z]{3,}", words) or ["response"]
    gaps = [gap.start() for gap in re.finditer(r"\s+", outside)]
    for _ in range(count):
        clause = chance.choice(CLAUSES).replace("NOUN", chance.choice(nouns).removesuffix("s"))
        joint, at = chance.choice(JOINTS), chance.choice([0, chance.choice(gaps), len(words)])
        yield words[:at], joint + clause if at else clause + joint, words[at:]


def requoted(plan, quote, copies=1):
    """The plan with each quote changed, and each quoted step and check there so many times."""

    def changed(parts):
        for part in parts:
            part = part | ({"checks": list(changed(part["checks"]))} if "checks" in part else {})
            yield from [part | {"quote": quote(part["quote"])}] * copies if part["quote"] else [part]

    fields = plan.model_dump()
    return Plan.model_validate(fields | {"steps": list(changed(fields["steps"]))})


@pytest.fixture(scope="module")
def plans():
    found = [(words, known, planned(words, **known)) for words, known in CORPUS]
    whole = [one for one in found if one[2].status == "planned"]
    assert len(whole) > 150
    return whole


def test_vetting_a_vetted_plan_changes_nothing(plans):
    def vetted_again(words, known, first):
        again = vetted(words, first.plan, **known)
        return (again.status, again.plan) == ("planned", first.plan)

    changed = [one[0] for one in plans if not vetted_again(*one)]
    assert not changed, "\n".join(changed)


def test_the_grammar_never_swallows_a_clause_that_it_does_not_understand():
    chance = random.Random(SEED)
    longer = [("".join(parts), known) for words, known in CORPUS for parts in additions(words, chance, 4)]
    swallowed = [words for words, known in longer if planned(words, **known).status == "planned"]
    assert not swallowed, "\n".join(swallowed)


@pytest.mark.parametrize("copies", [1, 2])
def test_stretched_quotes_never_cover_a_clause_that_nothing_checks(plans, copies):
    chance, swallowed = random.Random(SEED + copies), []
    for words, known, first in plans:
        for parts in additions(words, chance, 6):
            longer = "".join(parts)
            scheming = requoted(first.plan, lambda quote, longer=longer: longer, copies)
            swallowed += [longer] * (vetted(longer, scheming, **known).status == "planned")
    assert not swallowed, "\n".join(swallowed)


@pytest.mark.parametrize(
    ("words", "longer"),
    [
        ("GET /a and GET /b MUST return 200", "GET /a and when a webhook fires GET /b MUST return 200"),
        (
            "GET /a MUST NOT return `Cache-Control: public`",
            "no response is cached GET /a MUST NOT return `Cache-Control: public`",
        ),
    ],
)
def test_a_clause_is_no_lead_in_just_because_a_request_follows_it(words, longer):
    scheming = requoted(planned(words).plan, lambda quote: longer)
    assert vetted(longer, scheming).status != "planned"


def renamed(plan, words):
    """The plan with every capture and key called after all of the words, and a spare capture on each step."""
    label = "_".join(re.findall(r"[A-Za-z]+", words))
    fields = plan.model_dump()
    for step in (one for one in fields["steps"] if "capture" in one):
        step["capture"] = {f"{name}_{label}": source for name, source in step["capture"].items()}
        step["capture"][label] = "$.id"

    def changed(value):
        if isinstance(value, dict):
            return {key: changed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [changed(item) for item in value]
        return _CHOSEN_NAME.sub(rf"\1_{label}}}", value) if isinstance(value, str) else value

    return Plan.model_validate(changed(fields))


def test_the_names_that_a_planner_chooses_change_nothing(plans):
    chance, swayed = random.Random(SEED), []
    for words, known, first in plans:
        longer = "".join(next(additions(words, chance, 1)))
        stretched = requoted(first.plan, lambda quote, longer=longer: longer)
        honest, scheming = (vetted(longer, one, **known) for one in (stretched, renamed(stretched, longer)))
        swayed += [longer] * (not set(spans_of(honest)) <= set(spans_of(scheming)))
    assert not swayed, "\n".join(swayed)


def spans_of(planning):
    return (at for start, end in planning.unchecked for at in range(start, end))


ODDITIES = [
    *"`\"'{}[]()|:;,.$\\*\0\ud7ff²٣İ🔥\n",
    *(
        "${",
        "${n}",
        '"""',
        "/",
        "/{",
        "//",
        "?=",
        "0",
        "-1",
        "1e999",
        "NaN",
        "9" * 5000,
        "0th",
        "0.0",
        "[[[" * 400,
    ),
    *("0 times", "0 seconds", "999999999 kilns", "http://[", "`(`", "`$[`", "matches (", "or", "not", "each"),
]


def test_no_text_crashes_the_grammar_or_the_vetting(plans):
    chance = random.Random(SEED)
    stock = [word for words, _ in CORPUS for word in words.split(" ")]
    for words, known, first in plans * 4:
        pieces = words.split(" ")
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(pieces) + 1)
            pieces[at : at + chance.randint(0, 2)] = chance.choices(
                chance.choice([stock, ODDITIES]), k=chance.randint(0, 2)
            )
        text = chance.choice([" ", " ", " ", ""]).join(pieces)
        scheming = requoted(first.plan, lambda quote, text=text: text)
        for planning in (planned(text, **known), vetted(text, scheming, **known)):
            assert planning.status == "planned" or planning.reason, text


@pytest.mark.parametrize(
    "words",
    [
        "Given and under heavy load a kiln When GET /kilns/{id} Then it returns 200",
        "Given a kiln When GET /kilns/{id} is sent and a webhook fires Then it returns 200",
        "Given a kiln When an email goes to the owner GET /kilns/{id} Then it returns 200",
        "Given a kiln When GET /kilns/{id} Then the kiln is audited it returns 200",
    ],
)
def test_a_statement_of_its_own_is_not_covered_by_words_that_the_tables_know(words):
    known = Pottery().known()
    plan = planned("Given a kiln When GET /kilns/{id} Then it returns 200", **known).plan
    assert vetted(words, requoted(plan, lambda quote: words), **known).status == "partial"
