"""Work grows linearly with the input. It is counted in calls, which no load on the machine can change.

The count cannot see inside one call, such as a regular expression's; benchmarks/growth.py times those.
"""

import cProfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.plan.planner import plan_spec
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec
from holdout.spec.detect import detect
from holdout.spec.read import criteria_in

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("spec/samples/*"))]
LINES = sorted({f"{line}\n" for sample in SAMPLES for line in sample.split("\n")})
PIECES = st.sampled_from(LINES) | st.sampled_from(
    ["```\n", "  - a\n", "> ", "|", "<!--", "`", "And a\n", "\n"]
)


def grows_linearly(work, size):
    """Over two equal steps, linear work adds the same each time, and quadratic work 5/3 as much."""
    work(1)
    counts = []
    for times in (1, 2, 3):
        with cProfile.Profile() as profile:
            work(size * times)
        counts.append(sum(entry.callcount for entry in profile.getstats()))
    return counts[2] - counts[1] <= 1.2 * max(counts[1] - counts[0], 0) + 100


def test_the_count_tells_quadratic_work_from_linear():
    assert grows_linearly(lambda n: [abs(a) for a in range(n)], 40)
    assert not grows_linearly(lambda n: [abs(a) for a in range(n) for _ in range(n)], 40)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.sampled_from(SAMPLES), st.lists(PIECES, min_size=1, max_size=3).map("".join))
def test_reading_any_repeated_text(sample, repeated):
    def read(times):
        with suppress(SpecError):
            criteria_in(sample + repeated * times, "-", detect(sample, "-"), Limits())

    assert grows_linearly(read, 40)


@pytest.mark.parametrize(
    "sentence",
    [
        "GET /things{n} MUST return 200",
        'When I POST /things{n} with {{"name": "a"}} Then the status is 201',
    ],
)
def test_planning_more_criteria(sentence):
    def plan(count):
        texts = [sentence.format(n=f"{count}x{n}") for n in range(count)]
        criteria = tuple(Criterion(text, text, text, text, "scenario", "-", 1) for text in texts)
        planning = plan_spec(Spec("-", "faff", criteria), criteria, Settings())
        assert {planned.status for planned in planning.planned.values()} == {"planned"}

    assert grows_linearly(plan, 40)
