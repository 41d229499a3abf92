import runpy

import pytest

from env_slots.handle import gate_handle
from holdout.plan.types import Plan
from holdout.verdict.gate import gate_verdict
from tests.support.contracts import CONTRACTS, example, validator

FAULTS = {
    "holdout-verdict": lambda data: gate_verdict(data)["violations"],
    "env-handle": lambda data: gate_handle(data)["violations"],
    "plan": lambda data: not Plan.model_validate(data),
}


@pytest.mark.parametrize("name", [path.stem for path in sorted((CONTRACTS / "examples").glob("*.json"))])
def test_each_example_passes_its_schema_and_its_gate(name):
    contract = name.partition(".")[0]
    schema = validator(contract)
    schema.check_schema(schema.schema)
    schema.validate(example(name))
    assert not FAULTS[contract](example(name))


def test_the_plan_schema_is_current():
    generated = runpy.run_path(str(CONTRACTS / "generate.py"))["plan_schema"]()
    assert validator("plan").schema == generated, "run `make schemas`"


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("env-handle.ready", {"endpoint": " "}),
        ("env-handle.ready", {"health_checks": []}),
        ("env-handle.ready", {"health_checks": [{"name": "app", "path": "/", "expected_status": "200"}]}),
        ("env-handle.ready", {"status": "up"}),
        ("env-handle.ready", {"teardown_ref": ""}),
        ("holdout-verdict.meets-spec", {"criteria": []}),
        ("holdout-verdict.meets-spec", {"code_blind": False}),
        ("holdout-verdict.meets-spec", {"spawner_attested": True}),
        ("holdout-verdict.needs-human", {"aggregate": "gaps"}),
    ],
)
def test_schema_and_gate_refuse_alike(name, change):
    contract, data = name.partition(".")[0], example(name) | change
    assert not validator(contract).is_valid(data)
    assert FAULTS[contract](data)


def test_the_plan_schema_refuses_a_step_that_is_code():
    assert not validator("plan").is_valid({"steps": [{"do": "shell", "command": "true"}]})
