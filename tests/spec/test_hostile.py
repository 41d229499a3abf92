from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.spec.detect import detect
from holdout.spec.faff.lines import scan
from holdout.spec.faff.units import find_units
from holdout.spec.notes import without_notes
from holdout.spec.read import criteria_in
from holdout.spec.split import builder_view
from tests.support.specs import read

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("samples").iterdir())]
LINES = sorted({line for sample in SAMPLES for line in sample.split("\n")})
ODD = [
    "```",
    "~~~",
    "````json",
    "- ",
    "- [ ] ",
    "  - holdout: ",
    "> ",
    "|",
    "|-|",
    "<!--",
    "===",
    "\r",
    "\t",
    "#",
]
PIECE = st.one_of(st.sampled_from(LINES), st.sampled_from(ODD), st.text(max_size=8))
TEXTS = st.builds(
    lambda start, pieces: start + "".join(piece + end for piece, end in pieces),
    st.sampled_from(["", "## Scenarios\n", "## DONE\n", "## Acceptance Criteria\n", *SAMPLES]),
    st.lists(st.tuples(PIECE, st.sampled_from(["\n", "\n", "\n\n", ""])), max_size=20),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(TEXTS)
def test_no_text_crashes_a_reader(text):
    without_notes(text)
    for dialect in {"faff", "gherkin", "speckit", detect(text, "-")}:
        with suppress(SpecError):
            criteria = criteria_in(text, "-", dialect, Limits())
            assert len({each.ref for each in criteria}) == len(criteria)
            assert not any("\r" in each.body or each.line < 1 for each in criteria)
            builder_view(text, "-", dialect, Limits())


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(TEXTS)
def test_the_guards_never_change_faffs_own_rows(text):
    rows = [(each.ref, each.text) for each in criteria_in(text, "-", "faff", Limits()) if not each.skipped]
    assert rows == [(unit.id, unit.text) for unit in find_units(scan(text))]


OUTLINE = "Feature: a\nScenario Outline: b\n When {}\nExamples:\n| c |\n{}"


@pytest.mark.parametrize(
    ("name", "text", "limits", "cause"),
    [
        ("a.md", "x" * 101, Limits(spec_bytes=100), "over 100 bytes"),
        ("a.md", "## DONE\n" + "- [ ] a\n" * 4, Limits(criteria=3), "over 3 criteria"),
        ("a.md", "a\n" * 300_000, Limits(), "lines"),
        ("a.feature", OUTLINE.format("<c>", "| 1 |\n" * 4), Limits(criteria=3), "over 3 criteria"),
        ("a.feature", OUTLINE.format("x" * 400, "| 1 |\n" * 90), Limits(spec_bytes=1000), "expand"),
        ("a.feature", OUTLINE.format("<c>" * 150, f"| {'x' * 450} |"), Limits(spec_bytes=1000), "expand"),
    ],
    ids=["bytes", "criteria", "lines", "rows", "repeated steps", "repeated cells"],
)
def test_a_spec_past_a_limit_is_refused(name, text, limits, cause, tmp_path):
    with pytest.raises(SpecError, match=cause):
        read(tmp_path, text, name, limits=limits)


def test_a_spec_at_the_limit_is_read(tmp_path):
    assert len(read(tmp_path, "## DONE\n" + "- [ ] a\n" * 3, limits=Limits(criteria=3)).criteria) == 3
