"""Each wording that is let through, beside the nearest plan or wording that must not be."""

import pytest

from holdout.plan.operation import Operation
from tests.support.loopback import check, guard, plan, request, status
from tests.support.wording import vetted

KNOWN = {
    "actors": ["potter", "manager", "guest"],
    "operations": [
        Operation("POST", "/kilns/{id}/start", "Light a kiln, unless it is cracked"),
        Operation("POST", "/kilns/{id}/inspect"),
    ],
}
OK = status(200, quote="it returns 200")
READ = request("GET /kilns/${id}", OK, quote="GET /kilns/{id}")
THEN_READ = "When GET /kilns/{id} Then it returns 200"


def make(quote="", name="id", *checks, **fields):
    body = {"label": f"${{unique:{name}}}", **fields}
    return request("POST /kilns", *checks, quote=quote, json_body=body, capture={name: "$.id"})


def after(given, line, *checks, **fields):
    return f"Given {given} {THEN_READ}", make(), request(line, *checks, quote=given, **fields), READ


def made(given, *others, **fields):
    return f"Given {given} {THEN_READ}", make(given, **fields), *others, READ


def outcome(words, *checks, line="POST /kilns", **fields):
    quoted = [{**one, "quote": words} for one in checks]
    return f"When {line} Then {words}", request(line, *quoted, quote=line, **fields)


def wish(given, target="/kilns?gas=true", **fields):
    step = request("GET /kilns", OK, quote=f"GET {target}", **{"query": {"gas": "true"}, **fields})
    return f"Given {given} When GET {target} Then it returns 200", step


def cone(sent, valid):
    words = "POST /kilns with a `cone` other than low, mid or high"
    fields = {"json_body": {"cone": sent}, "twin": {"json_body": {"cone": valid}}}
    return f"{words} MUST return 422", request(
        "POST /kilns", status(422, quote="return 422"), quote=words, **fields
    )


def by_role(*answers):
    quotes = ("return 200 to the manager", "403 to the potter", "to guests")
    steps = (
        request("GET /takings", status(code, quote=quote), quote="GET /takings", actor=actor)
        for quote, (actor, code) in zip(quotes, answers, strict=True)
    )
    return "GET /takings MUST return 200 to the manager, and 403 to the potter and to guests", *steps


def sees(name):
    seen = check("body", "contains", f"${{unique:{name}}}", quote="they see the draft")
    return (
        "Given a kiln is saved as a draft and a kiln exists When GET /kilns Then they see the draft",
        make("a kiln is saved as a draft", "one", draft=True),
        make("a kiln exists", "two"),
        request("GET /kilns", seen, quote="GET /kilns"),
    )


def early(*done):
    words = "the kiln is started before it has been inspected"
    start = request("POST /kilns/${id}/start", status(409, quote="it returns 409"), quote=words)
    return f"Given a kiln When {words} Then it returns 409", make("a kiln"), *done, start


def refused_first(*checks):
    words = "When a registration is turned down and GET /kilns/{id} Then it returns 200"
    return words, make(), request("POST /members", *checks, quote="a registration is turned down"), READ


def elsewhere(*others):
    words = "a firing is added to a different kiln"
    fire = request("POST /kilns/${id}/firings", OK, quote=words)
    return f"When {words} Then it returns 200", *others, make(), fire


def recalled(words):
    same = check("json", "equals", "${was}", at="$.opens", quote=words)
    first = request("GET /kilns", capture={"was": "$.opens"})
    return f"When GET /kilns Then {words}", first, request("GET /kilns", same, quote="GET /kilns")


def retried(*checks):
    words = "it returns the original kiln rather than a second one"
    again = request(
        "POST /kilns", check("json", "equals", "${id}", at="$.id", quote=words), quote="POST /kilns"
    )
    listing = request("GET /kilns", *({**one, "quote": words} for one in checks))
    return f"When POST /kilns Then {words}", make(), again, listing


def bad_field(words, ours, valid, code=422, place="json_body"):
    fields = {place: ours, "twin": {place: valid}}
    step = request(
        "POST /kilns", status(code, quote=f"return {code}"), quote=f"POST /kilns {words}", **fields
    )
    return f"POST /kilns {words} MUST return {code}", step


def too_long(length):
    words = "refused with 422 at 41"
    fields = {"json_body": {"label": "a" * length}, "twin": {"json_body": {"label": "a"}}}
    refused = request(
        "POST /kilns", status(422, quote=words), status("4xx", quote="refused"), quote="at 41", **fields
    )
    return f"POST /kilns MUST be {words}", request("POST /kilns", quote="POST /kilns"), refused


def raw(text):
    words = 'POST /kilns with the body `{"a": `'
    return f"{words} MUST return 200", request(
        "POST /kilns", status(200, quote="return 200"), quote=words, text=text
    )


def fuels(verb):
    words = f'"gas" MUST {verb} in `fuels` from GET /kilns'
    return words, request(
        "GET /kilns", check("json", "contains", "gas", at="$.fuels", quote=words), quote=words
    )


def appears(*done):
    words = "it is listed automatically"
    there = check("list", "equals", "${id}", items="some", item_at="$.id", quote=words)
    return (
        f"Given a kiln When GET /queue Then {words}",
        make("a kiln"),
        *done,
        request("GET /queue", there, quote="GET /queue"),
    )


def readable(ending, code):
    shown = "readable at GET /takings by the manager (200)"
    steps = (
        request("GET /takings", status(200, quote=f"be {shown}"), quote="The takings", actor="manager"),
        request("GET /takings", status(code, quote=ending), quote=ending, actor="guest"),
    )
    return f"The takings MUST be {shown} but {ending}", *steps


def one_off(plus):
    words = "take one off the shelves"
    fewer = check("json", "equals", "${was}", at="$.shelves", plus=plus, quote=words)
    steps = (
        request("GET /kilns", capture={"was": "$.shelves"}),
        request("POST /firings", quote="POST /firings"),
    )
    return f"POST /firings MUST {words}", *steps, request("GET /kilns", fewer)


TWO = check("list", "equals", 2, length=True)
TWIN = {"twin": {"json_body": {}}}
FIRE = request("POST /kilns/${id}/firings")
USE = request("GET /kilns/${id}")
NO_GAS = guard(check("list", "equals", "burner", items="none", item_at="$.kind"))
PAIRS = {
    "an everyday verb for a route": (
        after("it was called off", "POST /kilns/${id}/cancel"),
        after("it was called off", "POST /kilns/${id}/inspect"),
    ),
    "no statement of its own inside a paraphrase": (
        after("it was called off", "POST /kilns/${id}/cancel"),
        after("the cache is warm it was called off", "POST /kilns/${id}/cancel"),
    ),
    "no sort of thing that nothing sets up": (
        after("a kiln was called off", "POST /kilns/${id}/cancel"),
        after("a replicated kiln was called off", "POST /kilns/${id}/cancel"),
    ),
    "the verb of a method": (
        after("renamed", "PATCH /kilns/${id}", json_body={"label": "b"}),
        after("renamed", "DELETE /kilns/${id}"),
    ),
    "a documented verb": (
        after("a potter lights up", "POST /kilns/${id}/start"),
        after("cracked", "POST /kilns/${id}/start"),
    ),
    "a perfect tense is one verb": (
        after("the kiln has been loaded", "POST /kilns/${id}/firings"),
        after("the kiln has been loaded the moon is full", "POST /kilns/${id}/firings"),
    ),
    "where a thing is removed from": (
        after("they remove the kiln from the catalogue", "DELETE /kilns/${id}"),
        after("they remove the kiln in the dark", "DELETE /kilns/${id}"),
    ),
    "a future date": (
        made("a kiln with a future date", due="${date:30}"),
        made("a kiln with a future date", due="${date:-30}"),
    ),
    "a month": (made("a kiln in June", due="2031-06-10"), made("a kiln in June", due="2031-07-10")),
    "what has not happened to a new thing": (
        made("a kiln that no potter has used", USE),
        made("a kiln that no potter has used", FIRE),
    ),
    "what is not done first": (early(), early(request("POST /kilns/${id}/inspect"))),
    "a different thing": (elsewhere(make("", "other")), elsewhere()),
    "a guard on a When": (refused_first(guard(status("4xx"))), refused_first(guard(status("2xx")))),
    "a guard's value in the plural": (
        after("the list has no burners", "GET /kilns", NO_GAS),
        after("the list has no burners", "GET /kilns", NO_GAS | {"value": "shelf"}),
    ),
    "is fine": (outcome("it is fine", status("2xx")), outcome("it is not fine", status("2xx"))),
    "goes through": (
        outcome("it does not go through", status("4xx"), **TWIN),
        outcome("it goes through", status("4xx"), **TWIN),
    ),
    "what is refused": (
        outcome("the clash is refused", status("4xx"), **TWIN),
        outcome("the backup succeeds", status("2xx")),
    ),
    "only what comes before the refusal": (
        outcome("the whole batch is refused", status("4xx"), **TWIN),
        outcome("it is refused in French", status("4xx"), **TWIN),
    ),
    "what is counted": (outcome("it lists two people", TWO), outcome("it lists two archived", TWO)),
    "what is the same": (recalled("it has the same hours"), recalled("it has the same hours in French")),
    "being told": (
        outcome("they are told it is archived", check("body", "contains", "archived")),
        outcome("they are told it is archived", check("json", "present", at="$.archived")),
    ),
    "who gets which status": (
        by_role(("manager", 200), ("potter", 403), ("guest", 403)),
        by_role(("manager", 200), ("potter", 403), ("guest", 200)),
    ),
    "who is named": (
        by_role(("manager", 200), ("potter", 403), ("guest", 403)),
        by_role(("manager", 200), ("guest", 403), ("potter", 403)),
    ),
    "a thing by what its Given calls it": (sees("one"), sees("two")),
    "no second one": (retried(TWO | {"value": 1}), retried()),
    "automatically": (appears(), appears(request("POST /queue"))),
    "a value as the subject": (fuels("appear"), fuels("not appear")),
    "values that are ruled out": (cone("odd", "mid"), cone("high", "mid")),
    "a stale header": (
        bad_field("with a stale `If-Match`", {"If-Match": "0"}, {"If-Match": "1"}, 412, "headers"),
        bad_field("with a stale `If-Match`", {"If-Match": "0"}, {"If-Match": "0"}, 412, "headers"),
    ),
    "an empty list": (
        bad_field("whose `cones` list is empty", {"cones": []}, {"cones": [1]}),
        bad_field("whose `cones` list is empty", {"cones": ""}, {"cones": [1]}),
    ),
    "a size in an outcome": (too_long(41), too_long(90)),
    "a body that ends in a space": (raw('{"a": '), raw('{"b": ')),
    "who is refused": (readable("not by a guest (403)", 403), readable("not by a guest (not 403)", 403)),
    "one taken off": (one_off(-1), one_off(1)),
    "a wish": (wish("a visitor who wants gas"), wish("a visitor who has ordered gas")),
    "a wisher's state": (wish("a customer in a hurry"), wish("a banned customer in a hurry")),
    "a wisher's role": (
        wish("a potter who needs to fire", actor="potter"),
        wish("a potter who needs to fire"),
    ),
    "a wish that may be a setting": (wish("a user who wants heat"), wish("a user who wants reminders")),
    "a wish that the request does not spell": (
        wish("a visitor who would rather not pay for gas"),
        wish("a visitor who would rather not pay for gas", "/kilns"),
    ),
}


@pytest.mark.parametrize("more", ["in French", "under strain", "that feels snappy", "memory usage dwindles"])
def test_a_paraphrase_does_not_swallow_words_that_say_something_of_their_own(more):
    words, *steps = after(f"someone {more} loads the kiln", "POST /kilns/${id}/firings")
    assert vetted(words, plan(*steps), **KNOWN).status == "partial"


@pytest.mark.parametrize(("sound", "unsound"), PAIRS.values(), ids=list(PAIRS))
def test_the_sound_plan_counts_and_its_near_miss_does_not(sound, unsound):
    accepted, refused = (vetted(words, plan(*steps), **KNOWN) for words, *steps in (sound, unsound))
    assert (accepted.status, accepted.reason) == ("planned", "")
    assert refused.status != "planned"
