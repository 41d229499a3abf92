"""From a criterion's words to its verdict, by way of the real grammar and the real probe."""

from holdout.plan.grammar import plan_criterion
from holdout.plan.soundness import vet
from holdout.plan.world import World
from holdout.probe.schedule import exercise
from holdout.spec.criterion import Criterion
from holdout.verdict.rows import row_of

MET, UNMET, HUMAN = "met", "unmet", "needs-human"


def criterion(words):
    return Criterion("c", "c", words, words, "assertion", "spec.md", 1)


def world_of(words, beside=(), operations=(), actors=()):
    """`beside` holds the spec's other criteria."""
    return World.of(map(criterion, [*beside, words]), operations, actors)


def planned(words, **known):
    return plan_criterion(criterion(words), world_of(words, **known))


def vetted(words, plan, planner="person", **known):
    return vet(criterion(words), plan, world_of(words, **known), planner)


def judge(words, planning, target):
    outcome = exercise({"c": planning.plan}, target)["c"] if planning.runs else None
    return row_of(criterion(words), planning, outcome)


def assert_verdict(row, wanted, on="the app"):
    assert row.verdict == wanted, f"on {on}: {row.reason or f'{row.expected}, saw {row.observed}'}"


def by_words(cases):
    """Names each case of a table after its criterion."""
    return [" ".join((case if isinstance(case, str) else case[0]).split())[:120] for case in cases]
