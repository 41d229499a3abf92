import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdout.verdict.gate import REASON_CODES, gate_verdict
from tests.support.cli import run_cli
from tests.support.contracts import example, validator

MET = {"class": "scenario", "verdict": "met", "evidence_present": True}
UNMET = MET | {"verdict": "unmet"}
HUMAN = {"class": "assertion", "verdict": "needs-human", "evidence_present": False}
PROSE = HUMAN | {"class": "prose"}
ATTESTATION = {"spawner": "host", "withheld": {"repo": True}, "preflight": "pass"}
DELEGATED = {
    "id": "done:2", "text": "Tidy", "holdout": False, "verification_tier": "delegated",
    "verifier": "ac-checklist", "ac_id": None,
}  # fmt: skip


def block(aggregate, *rows, **more):
    return {"aggregate": aggregate, "code_blind": True, "criteria": list(rows), "violations": []} | more


@pytest.mark.parametrize(
    "data",
    [
        block("meets-spec", MET, MET),
        block("fails", UNMET),
        block("gaps", MET, UNMET),
        block("needs-human", UNMET, PROSE),
        block("needs-human"),
        block("needs-human", PROSE | {"id": "scenarios:1", "reason_code": "human-only"}),
        block("needs-human", HUMAN | {"reason_code": "env-not-ready"}),
        block("meets-spec", MET | {"reason_code": None, "unknown": 1}, violations=[" ", 7], unknown=1),
        block("meets-spec", MET, violations="not an array"),
        block("meets-spec", MET, spawner_attested=True, attestation=ATTESTATION),
        block("meets-spec", MET, spawner_attested=False, attestation=None, delegated=[DELEGATED]),
    ],
)
def test_well_formed(data):
    assert gate_verdict(data)["violations"] == []


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (block("meets-spec", MET, code_blind=1), "code_blind"),
        (block("needs-human", criteria={}), "not an array"),
        (block("meets-spec", MET | {"class": ["scenario"]}), "class"),
        (block("meets-spec", MET | {"verdict": "pass"}), "verdict"),
        (block("meets-spec", MET | {"class": "prose"}), "prose"),
        (block("meets-spec", MET | {"evidence_present": "true"}), "evidence"),
        (block("fails", UNMET | {"evidence_present": False}), "evidence"),
        (block("pass", HUMAN), "aggregate is not"),
        (block("meets-spec"), "the rows give needs-human"),
        (block("meets-spec", MET, UNMET), "the rows give gaps"),
        (block("needs-human", violations=["env down"]), "env down"),
        (block("needs-human", PROSE | {"id": "done:1"}), "prose DONE"),
        (block("meets-spec", MET | {"id": "a"}, MET | {"id": "a"}), "twice"),
        (block("needs-human", HUMAN | {"reason_code": "tired"}), "reason_code"),
        (block("meets-spec", MET | {"reason_code": "no-surface"}), "reason_code"),
        (block("needs-human", PROSE | {"reason_code": "no-surface"}), "human-only"),
        (block("needs-human", HUMAN | {"reason_code": "human-only"}), "human-only"),
        (block("meets-spec", MET, delegated={}), "delegated"),
        (block("meets-spec", MET, delegated=[DELEGATED | {"id": "scenarios:1"}]), "delegated"),
        (block("meets-spec", MET, delegated=[DELEGATED | {"verifier": "holdout"}]), "delegated"),
        (block("meets-spec", MET, delegated=[DELEGATED | {"more": 1}]), "delegated"),
        (block("meets-spec", MET | {"id": "done:2"}, delegated=[DELEGATED]), "twice"),
        (block("meets-spec", MET, spawner_attested="yes"), "boolean"),
        (block("meets-spec", MET, spawner_attested=True), "attestation"),
        (
            block(
                "meets-spec", MET, spawner_attested=True, attestation=ATTESTATION | {"withheld": {"repo": 1}}
            ),
            "attestation",
        ),
    ],
)
def test_each_rule(data, said):
    (violation,) = gate_verdict(data)["violations"]
    assert said in violation


def test_the_output_is_normalised():
    gated = gate_verdict({"aggregate": 1, "criteria": [7, MET | {"text": "dropped"}], "extra": 1})
    assert gated.pop("violations")
    blank = {"class": "", "verdict": "", "evidence_present": False}
    assert gated == {"aggregate": "needs-human", "code_blind": False, "criteria": [blank, MET]}


ROWS = st.fixed_dictionaries(
    {
        "class": st.sampled_from(["scenario", "assertion", "prose"]),
        "verdict": st.sampled_from(["met", "met", "unmet", "needs-human"]),
        "evidence_present": st.sampled_from([True, True, False]),
    },
    optional={"reason_code": st.sampled_from([None, *REASON_CODES])},
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["meets-spec", "gaps", "fails", "needs-human"]), st.lists(ROWS, max_size=3))
def test_the_schema_and_the_gate_agree(aggregate, rows):
    data = block(aggregate, *rows)
    assert validator("holdout-verdict").is_valid(data) == (not gate_verdict(data)["violations"])


KEYS = st.sampled_from(
    [*block(""), *MET, *DELEGATED, *ATTESTATION, "delegated", "attestation", "reason_code"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["met", "prose", "meets-spec", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=6),
)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, JSON))
def test_no_json_crashes_the_gate_or_passes_by_chance(data):
    gated = gate_verdict(data)
    assert gated["violations"] or gated["aggregate"] != "meets-spec"


@pytest.mark.parametrize(
    ("args", "stdin", "code"),
    [
        (["holdout-verdict"], json.dumps(block("fails", UNMET)), 0),
        (["holdout-verdict"], json.dumps(block("meets-spec", UNMET)), 1),
        (["holdout-verdict", "--require-spawner-attested"], json.dumps(block("meets-spec", MET)), 1),
        (["holdout-verdict"], "[]", 2),
        (["holdout-verdict"], '{"aggregate": NaN}', 2),
        pytest.param(["holdout-verdict"], "[" * 100_000, 2, id="deep"),
        (["holdout-verdict", "--in", "absent.json"], "", 2),
        (["env-handle"], json.dumps(example("env-handle.ready")), 0),
        (["env-handle"], json.dumps(example("env-handle.ready") | {"status": "failed"}), 1),
        (["env-handle"], "", 2),
    ],
)
def test_the_contract_command(tmp_path, args, stdin, code):
    ran = run_cli("contract", *args, cwd=tmp_path, stdin=stdin)
    assert ran.code == code
    assert ran.stdout == "" if code == 2 else bool(ran.json["violations"]) == (code == 1)
