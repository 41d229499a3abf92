import pytest

from env_slots import EnvNotReady, SlotUsageError
from env_slots.compose.services import Primary, choose_primary, describe, one_shots
from env_slots.handle import secrets_of

WEB = {"ports": ["127.0.0.1:9229:9229/tcp", {"target": 53, "protocol": "udp"}, {"target": 3000}]}
DB = {"image": "postgres:16", "ports": [{"target": 5432}], "environment": {"POSTGRES_PASSWORD": "pw"}}


@pytest.mark.parametrize(
    ("services", "wanted", "primary"),
    [
        ({"db": DB, "web": WEB}, None, Primary("web", 3000)),
        ({"db": DB, "web": {"expose": ["80"]}}, None, Primary("web", 80)),
        ({"admin": WEB, "web": WEB}, "web", Primary("web", 3000)),
        ({"web": {}}, "web:81", Primary("web", 81)),
    ],
)
def test_the_primary_service(services, wanted, primary):
    assert choose_primary(services, wanted) == primary


@pytest.mark.parametrize("wanted", [None, "api", "web:http", "job"])
def test_an_unclear_choice_is_a_usage_error(wanted):
    with pytest.raises(SlotUsageError, match="--service"):
        choose_primary({"admin": WEB, "web": WEB, "job": {}}, wanted)


def test_a_stack_with_no_http_port_is_not_ready():
    with pytest.raises(EnvNotReady, match="No service publishes"):
        choose_primary({"db": DB}, None)


def test_which_services_must_finish():
    services = {
        "web": {"restart": "no", "depends_on": {"migrate": {"condition": "service_completed_successfully"}}},
        "migrate": {},
        "seed": {"restart": "no"},
        "worker": {},
        "db": {"restart": "no", **DB},
        "cache": {"restart": "no", "healthcheck": {"test": "true"}},
    }
    assert one_shots(services, Primary("web", 80)) == {"migrate", "seed"}


def test_a_second_database_keeps_its_own_password():
    other = {**DB, "environment": {"POSTGRES_USER": "u", "POSTGRES_PASSWORD": "a@b"}}
    described = describe({"db": DB, "other": other}, {("db", 5432): 1, ("other", 5432): 2})
    assert described["endpoints"] == {
        "db": "postgresql://127.0.0.1:1/postgres",
        "other": "postgresql://u:a%40b@127.0.0.1:2/u",
    }
    assert {"pw", "a@b"} <= {*secrets_of(described)}
