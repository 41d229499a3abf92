import json

import pytest

from env_slots.handle import gate_handle, parse_handle, secrets_of
from tests.support.envs import handle_for

GOOD = handle_for("http://127.0.0.1:1")


def test_a_good_handle_passes_and_loses_what_the_gate_does_not_know():
    given = {
        **GOOD,
        "notes": "x",
        "endpoints": [],
        "credentials": {"a": 1},
        "teardown_cmd": 3,
        "violations": [" ", 1],
    }
    assert gate_handle(given) == {**GOOD, "credentials": {"a": 1}, "violations": []}


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"status": "provisioning"}, "not ready"),
        ({"status": ["ready"]}, "status"),
        ({"endpoint": " "}, "endpoint"),
        ({"health_checks": []}, "health check"),
        ({"health_checks": {}}, "array"),
        ({"health_checks": [{"name": "", "path": "/", "expected_status": 200}]}, "name"),
        ({"health_checks": [{"name": "a", "expected_status": 200}]}, "path"),
        ({"health_checks": [{"name": "a", "path": "/", "expected_status": "200"}]}, "numeric"),
        ({"health_checks": [{"name": "a", "path": "/", "expected_status": True}]}, "numeric"),
        ({"teardown_ref": None}, "teardown_ref"),
        ({"provisioned_at": 5}, "provisioned_at"),
        ({"provisioner": ""}, "provisioner"),
        ({"violations": ["the seed failed"]}, "the seed failed"),
    ],
)
def test_each_fault_is_one_violation(change, named):
    [violation] = gate_handle({**GOOD, **change})["violations"]
    assert named in violation


@pytest.mark.parametrize(
    "form",
    ["{}", "up!\n```faff-contract:env-handle\n{}\n```\ndone", "```faff-contract:env-handle\r\n{}\r\n```\r\n"],
)
def test_a_handle_is_read_bare_or_fenced(form):
    assert parse_handle(form.format(json.dumps(GOOD, indent=1))) == GOOD


@pytest.mark.parametrize(
    "text", ["", "[]", "{", "[" * 100_000, "```faff-contract:env-handle\n{}\n```\n" * 2], ids=range(5)
)
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match=r"^it "):
        parse_handle(text)


def test_secrets_are_credentials_and_passwords_but_not_names():
    handle = {
        "endpoint": "http://127.0.0.1:1/a@b",
        "endpoints": {"user": "postgresql://app:p%40ss@127.0.0.1:5432/app"},
        "credentials": {"scheme": "bearer", "token": "t0k", "db_user": "app", "more": {"db_password": "pw"}},
    }
    assert secrets_of(handle) == ["t0k", "pw", "p%40ss", "p@ss"]
