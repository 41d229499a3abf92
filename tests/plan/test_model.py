import asyncio
import json
import os
import socket

import pytest
from jsonschema import Draft202012Validator

from holdout import safe_yaml
from holdout.errors import SettingsError
from holdout.plan.model.brief import worked_examples
from holdout.plan.planner import Planner, plan_spec
from holdout.plan.soundness import RULES, vet
from holdout.plan.types import Plan
from holdout.plan.world import World
from holdout.settings import Settings
from tests.support.planners import (
    EXPLICIT,
    asked_in,
    model_server,
    plan_for,
    planning,
    reply_to,
    spec_of,
    worded,
)

both_providers = pytest.mark.parametrize("model", ["openai:mock", "anthropic:mock"])


@pytest.fixture(autouse=True)
def no_real_service(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "ANTHROPIC_"))]:
        monkeypatch.delenv(name)


def ask(answer, *bodies, model="openai:mock", **settings):
    with model_server(answer) as server:
        return planning(*bodies or [worded()], model=model, model_url=server.url, **settings), server


@both_providers
def test_a_model_plans_only_what_the_grammar_cannot(model):
    result, server = ask(reply_to, EXPLICIT, worded(), model=model)
    assert [(each.status, each.planner) for each in result.planned.values()] == [
        ("planned", "grammar"),
        ("planned", f"model:{model}"),
    ]
    assert [each["id"] for each in asked_in(server.requests[0])] == ["c:2"]
    assert result.model_usage == {"calls": 1, "input_tokens": 100, "output_tokens": 7}
    assert not server.bodies[0].get("tools")


@both_providers
def test_the_usual_variables_name_the_server_and_the_key(model, monkeypatch):
    with model_server() as server:
        monkeypatch.setenv(f"{model.split(':')[0].upper()}_BASE_URL", server.url)
        monkeypatch.setenv(f"{model.split(':')[0].upper()}_API_KEY", "made-up-key")
        assert planning(worded(), model=model).planned["c:1"].status == "planned"
    assert "made-up-key" in str(server.headers[0])


def test_it_works_inside_a_running_event_loop():
    async def call():
        return ask(reply_to)[0]

    assert asyncio.run(call()).planned["c:1"].status == "planned"


def test_criteria_go_in_batches():
    result, server = ask(reply_to, *map(worded, range(20)))
    assert [len(asked_in(request)) for request in server.requests] == [8, 8, 4]
    assert {each.status for each in result.planned.values()} == {"planned"}


def test_a_rejected_plan_goes_back_with_the_reason_and_may_be_mended():
    def answer(request):
        return reply_to(request, lambda body: plan_for(body, 200 if "your_last_plan" in request else 418))

    result, server = ask(answer)
    assert result.planned["c:1"].status == "planned"
    assert "418" in asked_in(server.requests[1])[0]["rejected_because"]
    assert len(server.requests) == 2


def entry(**members):
    return json.dumps({"plans": [{"id": "c:1", **members}]})


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "All criteria are met!",
        '{"plans": [{"id": "c:1", "plan": {"steps": [',
        "[" * 100_000,
        entry(verdict="met"),
        entry(plan={"steps": [{"do": "shell", "run": "true"}]}),
        entry(plan={"steps": [{"method": "GET", "path": "/", "quote": worded()}]}),
        entry(plan=plan_for(worded(), 418)),
        entry(plan=plan_for(worded(), path="/\ud800")),
        entry(plan=plan_for(worded()), hash="h0123456789abcdef"),
    ],
    ids=lambda reply: reply[-40:],
)
def test_nonsense_is_sent_back_twice_and_never_planned(reply, tmp_path):
    result, server = ask(lambda request: reply, plans=tmp_path / "plans.yaml")
    assert len(server.requests) == 3
    assert result.planned["c:1"].status != "planned"
    assert planning(worded(), plans=tmp_path / "plans.yaml").planned["c:1"].status != "planned"


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: f"Here you are {{as asked}}:\n```json\n{text}\n```\nAnything else?",
        lambda text: f"<think>{{hm}}</think>Plans: {text}.",
        lambda text: safe_yaml.dump(json.loads(text)),
        lambda text: json.dumps(json.loads(text)["plans"]),
        lambda text: text.replace('"do": "request"', '"query": {"limit": 2}'),
    ],
)
def test_a_reply_may_be_dressed_as_models_do(dress):
    assert ask(lambda request: dress(reply_to(request)))[0].planned["c:1"].status == "planned"


def test_a_model_may_decline():
    result, server = ask(lambda request: entry(declined="No route is known."))
    assert result.planned["c:1"].reason.endswith("The planner declined: No route is known.")
    assert len(server.requests) == 1


def test_a_plan_that_owns_up_to_its_gap_is_not_sent_back():
    plan = plan_for(worded()) | {"unread": ["it feels snappy"]}
    result, server = ask(lambda request: entry(plan=plan), f"{worded()} and it feels snappy")
    assert (result.planned["c:1"].status, len(server.requests)) == ("partial", 1)


def test_a_plan_that_only_waits_for_an_approval_is_not_sent_back():
    plan = plan_for(worded()) | {"explains": [{"quote": "the shelf is public"}]}
    result, server = ask(lambda request: entry(plan=plan), f"{worded()} and the shelf is public")
    assert (result.planned["c:1"].status, len(server.requests)) == ("partial", 1)


def test_a_plan_goes_back_with_all_its_faults_at_once():
    _, server = ask(lambda request: entry(plan=plan_for(worded(), 418)), f"{worded()} and it feels snappy")
    mends = asked_in(server.requests[1])[0]["to_mend"]
    assert "418" in mends[0]
    assert mends[-1].startswith('"it feels snappy": no check quotes it')


def test_a_worse_plan_does_not_replace_the_grammars():
    result, _ = ask(lambda request: entry(plan=plan_for(worded())), f"{EXPLICIT} and feel snappy")
    assert (result.planned["c:1"].status, result.planned["c:1"].planner) == ("partial", "grammar")


def test_a_model_cannot_approve_its_own_explanation(tmp_path):
    plan = plan_for(worded()) | {"explains": [{"quote": "the shelf is public", "approved_by": "Ann"}]}
    body = f"{worded()} and the shelf is public"
    result, _ = ask(lambda request: entry(plan=plan, planner="person"), body, plans=tmp_path / "plans.yaml")
    assert (result.planned["c:1"].status, result.planned["c:1"].planner) == ("partial", "model:openai:mock")
    assert "Ann" not in (tmp_path / "plans.yaml").read_text()


@both_providers
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (None, "did not answer within"),
        ((500, "{}"), "500"),
        ((200, "<html>"), "failed"),
        ((200, "{}"), "failed"),
    ],
)
def test_a_broken_server_costs_only_its_criteria_and_is_given_up(model, reply, cause):
    seconds = 0.3 if reply is None else 60
    result, _ = ask(
        lambda request: reply, EXPLICIT, *map(worded, range(30)), model=model, planner_timeout=seconds
    )
    assert result.planned["c:1"].status == "planned"
    assert cause in result.planned["c:2"].reason
    assert cause in result.planned["c:31"].reason
    assert cause in result.warnings[0]
    assert result.model_usage["calls"] == 2


def test_a_server_that_is_down():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        result = planning(worded(), model="openai:x", model_url=f"http://127.0.0.1:{ours.getsockname()[1]}")
    assert "Connection error" in result.planned["c:1"].reason


def test_planning_stops_at_half_of_the_deadline():
    result, _ = ask(lambda request: None, *map(worded, range(9)), deadline=0.5)
    assert "half of --deadline" in result.planned["c:9"].reason


def test_a_key_that_the_server_echoes_is_masked(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    result, _ = ask(lambda request: (401, '{"error": {"message": "bad key made-up-key"}}'))
    assert "bad key [REDACTED]" in result.warnings[0]


def test_a_model_without_a_provider_is_refused():
    with pytest.raises(SettingsError, match="openai:NAME or anthropic:NAME"):
        planning(worded(), model="gpt")


def test_a_fault_in_the_checks_costs_one_criterion(monkeypatch):
    monkeypatch.setattr("holdout.plan.soundness.vet", lambda *given: 1 / 0)
    result, _ = ask(reply_to, EXPLICIT, worded())
    assert [each.status for each in result.planned.values()] == ["planned", "unplanned"]
    assert "ZeroDivisionError" in result.planned["c:2"].reason


def test_prose_and_blocked_criteria_go_to_no_planner():
    spec = spec_of(worded(), blocker="It is not settled.")
    result = plan_spec(spec, spec.criteria, Settings(planner_command="false"))
    assert (result.planned["c:1"].reason, result.model_usage) == ("It is not settled.", {"calls": 0})


def test_the_brief_gives_a_route_with_its_last_slash(tmp_path):
    (context := tmp_path / "api.md").write_text('## POST /shelves/\n\n`{"name": "top"}`\n')
    spec = spec_of(worded())
    assert '"POST /shelves/"' in Planner(spec, spec.criteria, Settings(context=[context])).brief()


def test_the_brief_has_what_a_planner_needs_and_no_secret_or_note(tmp_path, monkeypatch):
    monkeypatch.setenv("ANN_TOKEN", "ann-secret-token")
    context = tmp_path / "api.md"
    context.write_text(
        '## POST /shelves\n\n`{"name": "top"}` with ann-secret-token or header-secret\n\n'
        "## Dev Agent Record\n\nSee shelves.py\n"
    )
    spec = spec_of(EXPLICIT, worded(), title="Peeking", background="Shelves are at /shelf.")
    actors = {"ann": {"bearer_env": "ANN_TOKEN"}}
    settings = Settings(context=[context], actors=actors, header=["Authorization: Bearer header-secret"])
    brief = Planner(spec, spec.criteria, settings).brief()
    (asked,) = asked_in(brief)
    assert (asked["title"], asked["background"]) == ("Peeking", "Shelves are at /shelf.")
    assert [clause["part"] for clause in asked["clauses"]] == ["when", "then"]
    assert asked["clauses"][-1]["needs"] == "a check"
    for needed in (
        RULES.strip(),
        EXPLICIT,
        "# Actors\n\nann",
        '"name": "top${unique:name}"',
        '"poll_seconds"',
    ):
        assert needed in brief
    for hidden in ("ann-secret-token", "ANN_TOKEN", "header-secret", "shelves.py"):
        assert hidden not in brief


@pytest.mark.parametrize("example", worked_examples(), ids=lambda example: example["criterion"][:40])
def test_each_worked_example_is_sound(example):
    (criterion,) = spec_of(example["criterion"]).criteria
    planned = vet(criterion, Plan.model_validate(example["plan"]), World.of([criterion], [], []), "model:x")
    assert (planned.status, planned.reason) == ("planned", "")


def test_the_briefs_shortened_schema_still_takes_each_worked_example():
    spec = spec_of(worded())
    brief = Planner(spec, spec.criteria, Settings()).brief()
    validator = Draft202012Validator(
        json.loads(brief.split("# JSON Schema of a plan\n\n")[1].splitlines()[0])
    )
    assert all(validator.is_valid(example["plan"]) for example in worked_examples())
    assert not validator.is_valid({"steps": [{"method": "FETCH", "path": "/"}]})
