from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdout.plan.types import Plan, Planned, Request
from holdout.probe.outcome import Evidence, Finding, Outcome
from holdout.redact import Redactor
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec
from holdout.verdict.block import block_of
from holdout.verdict.gate import gate_verdict
from holdout.verdict.record import Record, exit_code
from holdout.verdict.result import Waiver
from holdout.verdict.rows import fit_to_show, row_of
from holdout.verdict.scope import Scope
from tests.support.contracts import validator

BODY = "GET /kilns MUST return 200 and feel snappy"
CRITERION = Criterion("done:1", "done:1", BODY, BODY, "assertion", "spec.md", 3)
PLAN = Plan(steps=[Request(method="GET", path="/kilns")])
FULL = Planned("planned", PLAN, True, "grammar", ((0, len(BODY)),))
PARTIAL = Planned("partial", PLAN, True, "grammar", ((0, 26),), ((31, 42),))
IDLE = replace(PARTIAL, runs=False, reason="a precondition was not understood")
UNPLANNED = Planned("unplanned", reason='"snappy" was not understood')


def outcome(state, *findings, **more):
    return Outcome(state, (Evidence("GET /kilns", "curl /kilns", findings=findings),), **more)


HOLDS, FAILS = Finding("return 200", "200", "200", True), Finding("return 200", "200", "500", False)
HELD, FAILED = outcome("held", HOLDS), outcome("failed", HOLDS, FAILS)
FAULT = outcome("undecided", reason="the connection was reset", code="wire-error")


@pytest.mark.parametrize(
    ("planned", "seen", "verdict", "code", "waivable", "said"),
    [
        (FULL, HELD, "met", None, False, ""),
        (FULL, FAILED, "unmet", None, False, ""),
        (PARTIAL, FAILED, "unmet", None, False, ""),
        (PARTIAL, HELD, "needs-human", "no-surface", True, '"feel snappy"'),
        (PARTIAL, FAULT, "needs-human", "wire-error", False, "reset"),
        (IDLE, None, "needs-human", "no-surface", True, "precondition"),
        (UNPLANNED, None, "needs-human", "no-surface", True, "snappy"),
        (FULL, outcome("held"), "needs-human", "no-surface", False, "No check"),
        (FULL, outcome("held", replace(HOLDS, quote="")), "needs-human", "no-surface", False, "No check"),
        (FULL, outcome("held", HOLDS, FAILS), "needs-human", "no-surface", False, "No check"),
        (FULL, outcome("failed", replace(FAILS, quote="")), "needs-human", "no-surface", False, "No check"),
    ],
)
def test_the_rules(planned, seen, verdict, code, waivable, said):
    row = row_of(CRITERION, planned, seen)
    assert (row.verdict, row.reason_code, row.waivable) == (verdict, code, waivable)
    assert said in (row.reason or "")


def test_an_unmet_row_shows_only_what_failed():
    row = row_of(CRITERION, FULL, FAILED)
    assert (row.exercised, row.expected, row.observed, row.repro) == (
        "GET /kilns",
        "200",
        "500",
        "curl /kilns",
    )


def test_prose_and_blocked_criteria_need_a_human_whatever_was_seen():
    prose = row_of(replace(CRITERION, kind="prose", hint="Add MUST."), FULL, HELD)
    assert (prose.verdict, prose.reason_code, prose.evidence) == ("needs-human", "human-only", ())
    assert prose.reason.endswith("Add MUST.")
    blocked = row_of(replace(CRITERION, blocker="Line 3 has no checkbox."), FULL, HELD)
    assert (blocked.verdict, blocked.reason, blocked.waivable) == (
        "needs-human",
        "Line 3 has no checkbox.",
        True,
    )


def test_a_secret_in_the_spec_is_masked_and_the_spans_follow():
    row = fit_to_show(row_of(CRITERION, PARTIAL, HELD), Redactor(["kilns"]))
    ((start, end),) = row.planned.unchecked
    assert "kilns" not in row.criterion.text + row.criterion.body
    assert row.criterion.body[start:end] == "feel snappy"


def test_long_details_are_cut():
    row = row_of(CRITERION, FULL, outcome("failed", replace(FAILS, observed="x" * 5000)))
    assert len(row.observed) == 2000
    assert row.observed.endswith("…[truncated]")


FINDINGS = st.builds(
    Finding, st.sampled_from(["", "q"]), st.text(), st.text(), st.sampled_from([True, False, None])
)
OUTCOMES = st.builds(
    Outcome,
    st.sampled_from(["held", "failed", "undecided"]),
    st.lists(st.builds(Evidence, st.text(), findings=st.lists(FINDINGS, max_size=2).map(tuple)), max_size=2),
    code=st.sampled_from([None, "wire-error", "env-not-ready"]),
)
CASES = st.tuples(
    st.sampled_from(["scenario", "assertion", "prose"]),
    st.sampled_from([FULL, FULL, PARTIAL, IDLE, UNPLANNED]),
    st.one_of(st.just(HELD), st.just(FAILED), st.none(), OUTCOMES),
    st.booleans(),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(CASES, max_size=3), st.sampled_from(["", "Halted."]), st.sampled_from(["met", "1", "done", "e"])
)
def test_every_block_passes_the_gate_and_none_passes_unproved(cases, halt, secret):
    record, criteria = Record(halt=halt), []
    for number, (kind, planned, seen, waived) in enumerate(cases, 1):
        ref = f"done:{number}"
        criteria.append(replace(CRITERION, ref=ref, id=None if kind == "prose" else ref, kind=kind))
        record.planned[ref] = planned
        record.outcomes |= {ref: seen} if seen and planned.runs else {}
        record.waivers |= {ref: Waiver("QA", "seen", "today")} if waived else {}
    scope = Scope.of(Spec("spec.md", "faff", tuple(criteria)), Settings())
    rows = [fit_to_show(row, Redactor([secret])) for row in record.rows(scope)]
    block = block_of(rows, lambda row: None, {})

    assert gate_verdict(block)["violations"] == []
    validator("holdout-verdict").validate(block)
    assert [row["ref"] for row in block["criteria"]] == [criterion.ref for criterion in criteria]
    for row, (kind, planned, seen, _) in zip(block["criteria"], cases, strict=True):
        needed = ("reason", "reason_code") if row["verdict"] == "needs-human" else ("expected", "observed")
        assert all(row[key] for key in needed)
        if row["verdict"] == "met":
            assert (planned, seen.state, row["evidence_present"]) == (FULL, "held", True)
            assert kind != "prose"
    assert (block["aggregate"] == "meets-spec") == ({row.verdict for row in rows} == {"met"})
    if exit_code(rows, scope, strict=False) == 0:
        assert rows
        assert all(row.verdict == "met" or (row.waivable and row.waiver) for row in rows)
