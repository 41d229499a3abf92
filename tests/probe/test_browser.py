"""Each test runs several plans in one go, as starting Chromium is the slow part."""

import base64
from pathlib import Path

import pytest

from holdout.actors import Actor
from holdout.probe.browser import visit
from tests.support.loopback import check, plan, reply, request, status
from tests.support.tools import require

FORM = """<title>Kilns</title><h1>All kilns</h1><p hidden>Secret shelf</p><button hidden>Wipe</button>
<label>Label * <input name=label></label><input placeholder="Size (l/m³)">
<label for=fuel>Fuel</label><select id=fuel><option value=g>Gas<option value=w>Wood</select>
<label><input type=checkbox id=lit> Lit</label>
<button id=add>Add kiln</button><button>Edit</button><button>Edit</button><ul></ul>
<script>
const field = document.querySelector("input");
const save = async () => {
  const row = document.createElement("li");
  row.textContent = `${await (await fetch("/word")).text()} ${field.value} ${fuel.value} ${lit.checked}`;
  if (confirm("Sure?")) document.querySelector("ul").append(row);
};
add.onclick = save;
field.onkeydown = event => event.key == "Enter" && save();
</script>"""


@pytest.fixture
def chromium(monkeypatch):
    require("chromium", "chromium-browser", "google-chrome")
    monkeypatch.setattr(visit, "_PATIENCE", 1.0)


def page(html, status=200, **headers):
    return reply(html, status, {"Content-Type": "text/html; charset=utf-8", **headers})


def browse(action, target="", *checks, **fields):
    return {"do": "browse", "action": action, "target": target, "checks": checks, **fields}


def states(outcomes):
    assert not any("the judge could not" in outcome.reason for outcome in outcomes), outcomes
    return [outcome.state for outcome in outcomes]


def test_a_form_is_filled_in_and_its_result_is_seen(app, chromium):
    app.routes = {"/": page(FORM), "/word": reply("Saved")}
    outcome = app.run(
        browse(
            "open",
            "/",
            check("title", "equals", "Kilns"),
            check("element", "present", at="All kilns", role="heading"),
            check("page_text", "not_contains", "Secret shelf"),
            check("element", "absent", at="Wipe"),
            status(200),
        ),
        browse("fill", "label", value="${unique:k}"),
        browse("fill", "Size (l/m³)", check("field_value", "equals", 12, at="Size (l/m³)"), value="12"),
        browse("choose", "Fuel", check("field_value", "equals", "Wood", at="Fuel"), value="Wood"),
        browse("check", "Lit", check("field_value", "equals", True, at="Lit")),
        browse("click", "Add kiln", check("page_text", "contains", "Saved ${unique:k} w true")),
        browse("uncheck", "Lit"),
        browse("fill", "Label", value="B"),
        browse(
            "press",
            "Enter",
            check("element", "equals", 2, role="listitem", length=True),
            check("element", "contains", "B w false", role="listitem"),
        ),
        browse(
            "reload",
            "",
            check("element", "absent", role="listitem"),
            check("url", "equals", "/"),
            check("console_errors", "empty"),
        ),
    )
    assert outcome.state == "held", outcome.reason
    assert 'heading "All kilns"' in outcome.evidence[0].response
    assert base64.b64decode(outcome.evidence[0].screenshot).startswith(b"\x89PNG")


def test_each_subject_can_fail(app, chromium):
    app.routes = {"/": page(FORM + "<script>setTimeout(() => { throw new Error('cracked') })</script>")}
    false = [
        check("title", "equals", "Pots"),
        check("url", "equals", "/pots"),
        check("page_text", "contains", "Secret shelf"),
        check("element", "present", at="Wipe", role="button"),
        check("field_value", "equals", "Wood", at="Fuel"),
        check("console_errors", "empty"),
    ]
    assert states(app.run_all([plan(browse("open", "/", one)) for one in false])) == ["failed"] * len(false)


def test_what_cannot_be_done_or_seen_is_undecided(app, chromium):
    app.routes = {"/": page(FORM), "/blank": page(""), "/broken": page("Oops", 500)}
    opened, denial = browse("open", "/"), check("page_text", "not_contains", "Error")
    outcomes = app.run_all(
        [
            plan(opened, browse("click", "Edit", denial)),
            plan(opened, browse("click", "Wipe", denial)),
            plan(browse("open", "/blank", denial)),
            plan(browse("open", "/broken", denial)),
            plan(browse("click", "Edit", denial)),
        ]
    )
    assert states(outcomes) == ["undecided"] * 5
    assert "2 visible elements" in outcomes[0].reason
    assert "no visible elements" in outcomes[1].reason


def test_the_page_reaches_no_other_origin(app, elsewhere, chromium):
    away = elsewhere.url
    app.routes = {
        "/": page(f"""<p>Here</p><img src="{away}/a"><img src="/away"><iframe src="{away}/b"></iframe><script>
            new WebSocket("{away.replace("http", "ws")}/c"); navigator.sendBeacon("{away}/d");
            new Worker(URL.createObjectURL(new Blob([`fetch("{away}/e")`])));</script>"""),
        "/away": page("", 302, Location=f"{away}/f"),
        "/needs": page(f'<p>Here</p><script src="{away}/g"></script>'),
    }
    here, there = check("page_text", "contains", "Here"), check("page_text", "contains", "There")
    steps = [browse("open", "/", here), browse("open", "/away", here), browse("open", "/needs", there)]
    assert states(app.run_all([plan(step) for step in steps])) == ["held", "undecided", "undecided"]
    assert elsewhere.received == []


def test_cookies_stay_in_their_criterion_and_secrets_out_of_pictures(app, chromium):
    app.routes = {
        "/set": page("Set", **{"Set-Cookie": "a=1"}),
        "/": lambda got: page(f"cookie {got.headers['Cookie']} as {got.headers['Authorization']}"),
    }
    outcomes = app.run_all(
        [
            plan(browse("open", "/set"), request("GET /", check("body", "contains", "a=1"))),
            plan(request("GET /set"), browse("open", "/", check("page_text", "contains", "a=1"))),
            plan(browse("open", "/", check("page_text", "contains", "cookie None as Bearer"), actor="ada")),
        ],
        actors={"ada": Actor(bearer_env="ADA")},
        secrets={"ADA": "ada-token-1"},
    )
    assert states(outcomes) == ["held"] * 3
    assert outcomes[2].evidence[0].screenshot == ""
    assert "ada-token-1" not in repr(outcomes)


def test_a_page_that_hangs_costs_only_its_criterion(app, chromium):
    app.routes = {
        "/": page("Here"),
        "/spin": page("<script>onload = () => setTimeout(() => { for (;;); })</script>"),
    }
    here = check("page_text", "contains", "Here")
    outcomes = app.run_all([plan(browse("open", path, here)) for path in ("/spin", "/")], timeout=3)
    assert states(outcomes) == ["undecided", "held"]


@pytest.mark.parametrize("settings", [{"browser": False}, {"chromium": Path("/no/such/chromium")}])
def test_no_browser_needs_a_human(app, settings):
    outcome = app.run(browse("open", "/", check("title", "equals", "Kilns")), **settings)
    assert (outcome.state, outcome.code, app.received) == ("undecided", "no-surface", [])
