import base64
import itertools

import pytest

from holdout.actors import Actor
from tests.support.loopback import NoControls, plan, reply, request, status

ACTORS = {
    "ada": Actor(bearer_env="ADA"),
    "bo": Actor(api_key={"env": "BO"}),
    "cy": Actor(basic={"username": "cy", "password_env": "CY"}),
}
SECRETS = {"ADA": "ada-token", "BO": "bo-key", "CY": "cy-pass"}
BEARER = {"credentials": {"scheme": "bearer", "token": "handle-token"}}
RECIPE = [
    {"path": "/register", "body": {"name": "${unique:u}"}},
    {"path": "/login", "form": {"name": "${unique:u}", "password": "${env:CY}"}},
]


def sent(app, *steps, **settings):
    app.routes.setdefault("*", reply())
    app.run(*steps, **{"secrets": SECRETS} | settings)
    names = ("Authorization", "X-API-Key", "Cookie", "X-Tenant")
    return [" ".join(got.headers[name] for name in names if name in got.headers) for got in app.received]


def calls(*actors):
    return [request("GET /a", status(200), actor=actor) for actor in actors]


def test_who_each_request_is_sent_as(app):
    steps = calls(None, "ada", "bo", "cy", "signed-in", "anonymous")
    headers = {"X-Tenant": "t", "X-API-Key": "given"}
    assert sent(app, *steps, actors=ACTORS, handle=BEARER, headers=headers) == [
        "Bearer handle-token given t",
        "Bearer ada-token t",
        "bo-key t",
        "Basic Y3k6Y3ktcGFzcw== t",
        "Bearer ada-token t",
        "t",
    ]


def test_the_default_actor_and_another_user(app):
    actors = {**ACTORS, "bo": Actor(api_key={"env": "BO"}, default=True)}
    steps = calls(None, "signed-in", "other-user")
    assert sent(app, *steps, actors=actors, handle=BEARER) == ["bo-key", "bo-key", "Bearer ada-token"]


def test_another_user_is_none_that_the_plan_names(app):
    assert sent(app, *calls("bo", "other-user"), actors=ACTORS) == ["bo-key", "Bearer ada-token"]


def test_a_steps_own_header_wins(app):
    step = request("GET /a", actor="signed-in", headers={"authorization": "Own"})
    assert sent(app, step, handle=BEARER) == ["Own"]


def test_bad_credentials_have_the_right_form_and_a_wrong_secret(app):
    sent(app, *calls("bad-credentials"), handle=BEARER)
    bearer, basic = sent(app, *calls("bad-credentials"), actors={"cy": ACTORS["cy"]})
    assert bearer.startswith("Bearer ")
    assert (len(bearer), "handle" in bearer) == (len("Bearer handle-token"), False)
    user, password = base64.b64decode(basic.removeprefix("Basic ")).decode().split(":")
    assert (user, password == "cy-pass") == ("cy", False)


@pytest.mark.parametrize(
    ("actor", "settings"),
    [
        ("signed-in", {"headers": {"X-Tenant": "t", "Idempotency-Key": "k"}}),
        ("signed-in", {"handle": {"credentials": {"db_password": "p"}}}),
        ("bad-credentials", {}),
        ("nobody", {"actors": ACTORS}),
        ("ada", {"actors": ACTORS}),
        ("other-user", {"actors": {"ada": ACTORS["ada"]}, "secrets": SECRETS}),
        (None, {"handle": {"credentials": {"scheme": "digest", "token": "t"}}}),
    ],
)
def test_a_missing_credential_sends_nothing(app, actor, settings):
    outcome = app.run(*calls("anonymous", actor), **settings)
    assert (outcome.state, outcome.code, app.received) == ("undecided", "credentials-unavailable", [])


def test_an_unexpected_401_is_the_apps_fault_unless_an_actor_went_unused(app):
    app.routes["*"] = reply(status=401)
    outcomes = app.run_all(
        [plan(step) for step in calls(None, "ada", "anonymous")], actors=ACTORS, secrets=SECRETS
    )
    assert [(one.state, one.code) for one in outcomes] == [
        ("undecided", "credentials-unavailable"),
        ("failed", None),
        ("failed", None),
    ]


def test_one_jar_for_each_criterion_and_actor(app):
    app.routes = {
        "/in": reply(headers={"Set-Cookie": "s=1; Secure"}),
        "/out": reply(headers={"Set-Cookie": "s=; Max-Age=0"}),
        "*": reply(),
    }
    first = plan(request("GET /in"), *calls(None, "bo", "anonymous"))
    app.run_all(
        [first, plan(*calls(None), request("GET /in"), request("GET /out"), *calls(None))],
        actors=ACTORS,
        secrets=SECRETS,
    )
    assert [got.headers["Cookie"] for got in app.received] == [
        None,
        "s=1",
        None,
        None,
        None,
        None,
        "s=1",
        None,
    ]


class Sessions(NoControls):
    def __init__(self, app):
        self.live, self.numbers = set(), itertools.count()
        app.routes = {
            "/register": reply(status=409),
            "/login": self.login,
            "/logout": self.logout,
            "*": self.private,
        }

    def login(self, _):
        self.live.add(token := f"session-{next(self.numbers)}")
        return reply({"token": token}, headers={"Set-Cookie": f"sid={token}"})

    def logout(self, _):
        self.live.clear()
        return reply()

    def private(self, got):
        known = any(token in str(got.headers) for token in self.live)
        return reply(str(got.headers), 200 if known else 401)

    def restart(self, service):
        self.live.clear()


@pytest.mark.parametrize("token", [None, "$.token"])
def test_a_sign_in_runs_once_and_again_after_a_restart(app, token):
    actors = {"di": Actor(sign_in={"requests": RECIPE, "token": token})}
    restart = plan({"do": "control", "action": "restart"}, *calls("di"))
    refused = plan(request("GET /a", status(401), actor="bad-credentials"))
    plans = [restart, refused, *[plan(*calls("di"))] * 8]
    outcomes = app.run_all(plans, jobs=4, actors=actors, secrets=SECRETS, controls=Sessions(app))
    logins = [got.body for got in app.received if got.path == "/login"]
    assert {outcome.state for outcome in outcomes} == {"held"}
    assert logins == [f"name={app.received[0].json['name']}&password=cy-pass".encode()] * 2
    assert "session-" not in repr(outcomes)


def test_a_criterion_that_signs_out_does_not_fail_the_next(app):
    Sessions(app)
    actors = {"di": Actor(sign_in={"requests": RECIPE}, default=True)}
    plans = [plan(request("POST /logout", status(200)), *calls(None)), plan(*calls(None))]
    assert [one.state for one in app.run_all(plans, actors=actors, secrets=SECRETS)] == ["failed", "held"]


def test_an_ended_sign_in_does_not_pass_for_a_refusal(app):
    Sessions(app)
    actors = {"di": Actor(sign_in={"requests": RECIPE}, default=True)}
    plans = [plan(request("POST /logout", status(200))), plan(request("GET /admin", status("4xx")))]
    assert [one.state for one in app.run_all(plans, actors=actors, secrets=SECRETS)] == ["held", "failed"]


@pytest.mark.parametrize("answer", [reply(status=403), reply("Wrong password")])
def test_a_failed_sign_in_is_tried_once(app, answer):
    app.routes["*"] = answer
    actors = {"di": Actor(sign_in={"requests": RECIPE})}
    outcomes = app.run_all([plan(*calls("di"))] * 2, actors=actors, secrets=SECRETS)
    assert {outcome.code for outcome in outcomes} == {"credentials-unavailable"}
    assert app.lines == ["POST /register", "POST /login"]


def test_a_plan_cannot_read_a_secret(app):
    outcome = app.run(request("POST /a", status(200), text="${env:ADA}"), actors=ACTORS, secrets=SECRETS)
    assert (outcome.state, app.received) == ("undecided", [])


@pytest.mark.parametrize("words", ["the session survives", "she is still signed in", "her token works"])
@pytest.mark.parametrize(("survives", "state"), [(True, "held"), (False, "undecided")])
def test_a_sign_in_that_is_to_survive_a_restart_is_not_made_again(app, words, survives, state):
    sessions = Sessions(app)
    if survives:
        sessions.restart = lambda service: None
    after = request("GET /a", status(200) | {"quote": words}, actor="di")
    plans = [plan({"do": "control", "action": "restart"}, after)]
    actors = {"di": Actor(sign_in={"requests": RECIPE})}
    [outcome] = app.run_all(plans, actors=actors, secrets=SECRETS, controls=sessions)
    assert outcome.state == state
    assert [got.path for got in app.received] == ["/register", "/login", "/a"]


def test_rivals_share_the_repeats_of_a_race(app):
    race = request("GET /a", status(200), actor="ada", rivals=["bo"], repeat=4, concurrent=True)
    assert sorted(sent(app, race, actors=ACTORS)) == ["Bearer ada-token"] * 2 + ["bo-key"] * 2


def test_a_twin_with_an_actor_leaves_the_bad_credentials_behind(app):
    app.routes["*"] = lambda got: reply(
        status=200 if got.headers["Authorization"] == "Bearer ada-token" else 401
    )
    step = request("GET /a", status(401), headers={"Authorization": "Bearer x"}, twin={"actor": "ada"})
    assert app.run(step, actors=ACTORS, secrets=SECRETS).state == "held"
