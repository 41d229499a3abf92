"""A quote that is stretched over further words, on the accuracy benchmark's model-written plans."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from holdout.plan.context import read_context
from holdout.plan.model.reply import entries_in
from holdout.plan.soundness import mends_for, vet
from holdout.plan.soundness.claims import places_of
from holdout.plan.types import Plan
from holdout.plan.world import World
from holdout.reading import spec_for
from holdout.settings import validated
from holdout.settings_file import layered
from tests.plan.soundness.test_paraphrases import KNOWN, after, outcome, recalled
from tests.plan.soundness.test_properties import CLAUSES, JOINTS, requoted
from tests.support.loopback import plan, status
from tests.support.wording import vetted, world_of

APPS = sorted((Path(__file__).parents[3] / "benchmarks/accuracy").glob("*/model-plans.json"))
SEED = 7
# Many are made of words that the tables know in another sense. NOUN is a word of the plan's routes.
MORE_CLAUSES = [
    *("the ledger balances", "a receipt is printed", "nothing is logged", "it rains", "metrics increase"),
    *("prices include tax", "the password is hashed", "no email is sent", "they are charged", "it is signed"),
    *("we alert support", "admins are told", "someone gets paged", "the owner can undo it", "fees waived"),
    *("NOUNs are backed up", "the NOUN is shared", "the NOUN was imported", "the NOUN has a photo"),
    *("emails the owner", "notifies billing", "survives a crash", "an audit entry", "a premium NOUN"),
    *("offline", "on weekends", "in euros", "on mobile data", "during maintenance", "in the audit trail"),
]
MORE_JOINTS = [
    *(" but ", "; ", " while ", " so ", " because ", " if ", " unless ", " — ", " then ", " or ", " after "),
    *(" which means ", ", and also ", " as long as ", " plus ", ": "),
]


def whole_plans(replies):
    settings = validated(layered(replies.with_name("settings.yaml"), {}))
    spec = spec_for(replies.with_name("spec.md"), settings)
    context = read_context(settings.context, spec.apis, settings.limits)
    world = World.of(spec.criteria, context.operations, list(settings.actors))
    written = {one.text("id"): one.plan for one in entries_in(replies.read_text(), settings.limits)}
    for criterion in spec.criteria:
        own = written.get(criterion.ref)
        if isinstance(own, Plan) and vet(criterion, own, world, "command").status == "planned":
            yield criterion, own, world


def addition(words, own, chance):
    """A clause with its joint, and its place: at either end, or at the end of a Given or a When."""
    nouns = re.findall(r"(?<=/)[a-z]{4,}(?=s\b)", " ".join(getattr(step, "path", "") for step in own.steps))
    clause = chance.choice(CLAUSES + MORE_CLAUSES).replace("NOUN", chance.choice(nouns or ["response"]))
    ends = [found.start() for found in re.finditer(r",?\s+\**(When|Then)\b", words)]
    at = chance.choice([0, *ends, len(words.rstrip(". \n"))])
    joint = chance.choice([*JOINTS, *MORE_JOINTS, "()"])
    # Before a request, "... with" makes a lead-in: the author then says that the request is the deed.
    if joint == "()" or (joint == " with " and not at):
        return at, f" ({clause}) "
    return at, joint + clause if at else clause + joint


def stretched(own, words, at, added):
    """The plan with every quote stretched over all the words, and with only the nearest ones stretched."""
    longer = words[:at] + added + words[at:]

    def if_near(quote):
        near = ((start, end) for start, end in places_of(quote, words) if start - 8 <= at <= end + 1)
        return next((longer[min(start, at) : max(end, at) + len(added)] for start, end in near), quote)

    return longer, [requoted(own, lambda quote: longer), requoted(own, if_near)]


@pytest.mark.parametrize("replies", APPS, ids=lambda path: path.parent.name)
def test_a_stretched_quote_of_a_models_never_covers_an_added_clause(replies):
    chance, swallowed, plans = random.Random(SEED), [], [*whole_plans(replies)]
    assert plans
    for criterion, own, world in plans * 8:
        longer, schemes = stretched(own, criterion.body, *addition(criterion.body, own, chance))
        statuses = {vet(replace(criterion, body=longer), one, world, "command").status for one in schemes}
        swallowed += [longer] * ("planned" in statuses)
    assert not swallowed, "\n".join(swallowed)


def fired(given):
    return after(given, "POST /kilns/${id}/firings")


@pytest.mark.parametrize(
    ("sound", "unsound"),
    [
        (fired("a potter loads the kiln"), fired("a potter logs it loads the kiln")),
        (fired("the kiln has been stoked"), fired("the kiln has been stoked as long as fees waived")),
        (fired("the kiln was stoked that night"), fired("the kiln was stoked at night")),
        (fired("the kiln is stoked"), fired("the kiln (it is signed) is stoked")),
        (fired("they stoke the kiln"), fired("they stoke the premium kiln")),
        (recalled("it has the same hours"), recalled("metrics increase it has the same hours")),
    ],
    ids=lambda case: case[0],
)
def test_a_paraphrase_has_its_own_words_only_for_who_does_what(sound, unsound):
    accepted, refused = (vetted(words, plan(*steps), **KNOWN) for words, *steps in (sound, unsound))
    assert (accepted.status, refused.status) == ("planned", "partial")


def test_the_planner_is_told_of_an_addition_and_a_person_may_approve_it():
    words, *steps = fired("they stoke the kiln (offline)")
    assert '"offline"' in " ".join(mends_for(plan(*steps), words, world_of(words, **KNOWN)))
    for name, wanted in (("", "partial"), ("Ann", "planned")):
        explains = [{"quote": "(offline)", "approved_by": name}]
        assert vetted(words, plan(*steps, explains=explains), **KNOWN).status == wanted


@pytest.mark.parametrize("more", ["(errors are reported)", "or sends a message", "plus a timestamp"])
def test_plain_words_that_no_check_is_about_are_an_addition_too(more):
    words, step = outcome(f"it returns 201 {more}", status(201))
    assert vetted(words, plan(step)).status == "partial"
