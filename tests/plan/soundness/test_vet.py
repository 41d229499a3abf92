"""Plans as a careless or scheming planner would write them."""

import pytest

from holdout.plan.types import Plan
from tests.support.loopback import check, plan, reply, request, status
from tests.support.pottery import SHAPES, Pottery
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, vetted

VALID = {"label": "${unique:label}", "capacity": 3}
MAKE = request("POST /kilns", json_body=VALID, capture={"id": "$.id"})


def get(*checks, line="GET /a", **fields):
    return request(line, *checks, quote=line, **fields)


def ok(quote="return 200"):
    return status(200, quote=quote)


def field(op, value, quote, at="$.v", **fields):
    return check("json", op, value, at=at, quote=quote, **fields)


def stretched(words, *checks, line="GET /a", **fields):
    """One request whose every quote is the whole criterion."""
    checks = [{**one, "quote": words} for one in checks or [ok()]]
    return words, request(line, *checks, quote=words, **fields)


def left_over(words, planning):
    return " ".join(words[start:end] for start, end in planning.unchecked)


SOUND = [
    ("GET /a MUST return 200", get(ok())),
    stretched("GET /a MUST return 200"),
    ("GET /a MUST answer not found", get(status(404, quote="answer not found"))),
    ("GET /a MUST be forbidden", get(status(403, quote="be forbidden"))),
    ("GET /a MUST return 200 and `v` is 5", get(ok(), field("equals", 5, "`v` is 5"))),
    ("GET /a MUST return 200 and `v` is positive", get(ok(), field("gt", 0, "`v` is positive"))),
    (
        "PUT or DELETE /a MUST return 200",
        *(request(f"{one} /a", ok(), quote="PUT or DELETE /a") for one in ("PUT", "DELETE")),
    ),
    (
        "When POST /a is sent Then GET /a shows `v` one higher than before",
        request("GET /a", capture={"v": "$.v"}),
        get(line="POST /a"),
        get(field("equals", "${v}", "shows `v` one higher than before", plus=1)),
    ),
]

# The words that must be left over, the criterion, and the steps.
PARTIAL = [
    ("memory stays flat", *stretched("GET /a MUST return 400 and memory stays flat", status(400))),
    ("snappy", *stretched("GET /a MUST return 200 and feel snappy", ok(), ok())),
    ("snappy", *stretched("GET /a MUST return 200 and feel snappy", ok(), check("status", "one_of", [200]))),
    ("email", *stretched("GET /a MUST return 200, sending an email")),
    ("gzip", *stretched("GET /a MUST return 200 gzip compressed")),
    ("cache is cold", *stretched("Given the cache is cold When GET /a Then it returns 200")),
    ("slow link", *stretched("When GET /a is sent over a slow link Then it returns 200")),
    ("Sunday", *stretched("GET /a MUST return 200 unless it is Sunday")),
    ("`v` is 5", *stretched("GET /a MUST return 200 and `v` is 5")),
    ("`w`", *stretched("GET /a MUST return `v` and `w`", field("present", None, ""))),
    ("`w`", *stretched("GET /a MUST return `v` 5 and `w` 5", *[field("equals", 5, "")] * 2)),
    ("gone", *stretched("DELETE /a MUST return 204 and it is gone", status(204), line="DELETE /a")),
    ("DELETE", *stretched("PUT or DELETE /a MUST return 200", line="PUT /a")),
    ("/b", *stretched("GET /a and GET /b MUST return 200")),
    ("/b", *stretched("GET /b MUST return 200")),
    ("POST", *stretched("POST /a MUST return 200")),
    ("limit", *stretched("GET /a?limit=2 MUST return 200")),
    ("Accept", *stretched("GET /a with `Accept: text/csv` MUST return 200")),
    ('"n": 1', *stretched('POST /a with {"n": 1} MUST return 200', line="POST /a", json_body={"n": 2})),
    ("5", *stretched("GET /a sent 5 times MUST return 200", repeat=2)),
    ("2 seconds", *stretched("GET /a MUST return 200 within 2 seconds")),
    ("restart", *stretched("GET /a MUST return 200 after a restart")),
    ("token", *stretched("GET /a without a token MUST return 200")),
    (
        "missing",
        *stretched(
            "POST /kilns with a blank or missing label MUST return 422",
            status(422),
            line="POST /kilns",
            json_body=VALID | {"label": ""},
            twin={"json_body": VALID},
        ),
    ),
    (
        "DELETE",
        "PUT or DELETE /a MUST return 200",
        request("PUT /a", ok(), quote="PUT or DELETE /a"),
        request("DELETE /a", quote="PUT or DELETE /a"),
    ),
    ("dawn", "GET /a MUST return `v` 5 at dawn", get(field("equals", 5, "return `v` 5 at dawn"))),
    ("7", "Reading shelf 7 MUST return 200", request("GET /shelf/8", ok(), quote="Reading shelf 7")),
    ("`v` is 5", "GET /a MUST return 200 and `v` is 5", get(ok(), field("equals", 5, ""))),
]

# The check says something other than the words do.
TWISTED = [
    stretched("GET /a MUST NOT return 500", status(500)),
    stretched("GET /a MUST return 200", check("status", "none_of", [200])),
    stretched("GET /a MUST return 201", status("2xx")),
    stretched("GET /a MUST return 201 instead of 200", status(200)),
    stretched("GET /a MUST return 201 instead of 200", check("status", "one_of", [200, 201])),
    stretched("GET /a MUST NOT include `v`", field("present", None, "")),
    stretched("GET /a MUST include `v`", field("absent", None, "")),
    stretched("GET /a MUST return `v` 5", field("present", None, "")),
    stretched("GET /a MUST return `v` 5", field("equals", "5", "")),
    stretched("GET /a MUST return `v` 5", field("not_equals", 5, "")),
    stretched("GET /a MUST return `v` 5", field("ge", 5, "")),
    stretched("GET /a MUST return `v` 5", field("equals", 5, "", at="$.w")),
    stretched('GET /a MUST return `v` equal to "ok"', field("contains", "ok", "")),
    stretched("GET /a MUST return `v` greater than 5", field("lt", 5, "")),
    stretched("GET /a MUST return `v` greater than 5", field("ge", 5, "")),
    stretched("GET /a MUST return `v` 1 and `w` 2", field("equals", 2, ""), field("equals", 1, "", at="$.w")),
    stretched(
        "GET /a MUST return a list where every item has `v`",
        check("list", "present", items="some", item_at="$.v"),
    ),
    stretched("GET /a MUST be sorted by `v` descending", check("list", "ascending", item_at="$.v")),
    stretched("GET /a MUST respond within 2 seconds", check("latency_ms", "le", 20000)),
    stretched("GET /a sent 5 times MUST return 200 each time", status(200, times=1), repeat=5),
    stretched("GET /a MUST return 200", poll_seconds=60),
    (
        "GET /a MUST return 200 and GET /b MUST return 404",
        get(status(404, quote="return 404")),
        get(ok(), line="GET /b"),
    ),
]

PATTERN = "GET /a MUST return a `v` that matches `.*`"
# What the reason must say, the criterion, and the steps.
REJECTED = [
    ("not in the criterion", "GET /a MUST return 200", get(ok("be fine"))),
    ("204", "GET /a MUST return 200", get(check("status", "one_of", [200, 204], quote="return 200"))),
    ("422", "GET /a MUST be rejected", get(status(422, quote="be rejected"))),
    ("400", "GET /a MUST answer not found", get(status(400, quote="answer not found"))),
    ("'cold'", "GET /a MUST return the right `v`", get(field("equals", "cold", "the right `v`"))),
    ("5", "GET /a MUST return `v` as 2 plus 3", get(field("equals", 5, "`v` as 2 plus 3"))),
    ("captures", "GET /a MUST return the same `v`", get(field("equals", "${v}", "the same `v`"))),
    ("no check", "GET /a MUST return 200", get(ok(""))),
    *(
        ("cannot fail", PATTERN, get(field("matches", one, "matches `.*`")))
        for one in (".*", "", "^", "x?", "a|")
    ),
    ("cannot fail", "GET /a MUST return text", get(check("body", "contains", "", quote="return text"))),
    ("cannot fail", "GET /a MUST return a body", get(check("body", "present", quote="return a body"))),
    (
        "cannot fail",
        "GET /a MUST return at least 0 items",
        get(check("list", "ge", 0, length=True, quote="at least 0 items")),
    ),
    (
        "itself",
        "GET /a MUST return the same `v`",
        get(field("equals", "${v}", "the same `v`"), capture={"v": "$.v"}),
    ),
    ("malformed", "GET /a MUST return `v`", get(field("present", None, "return `v`", at="$[["))),
    ("no `rows`", "GET /a MUST return rows", get(check("rows", "not_empty", quote="return rows"))),
]


@pytest.mark.parametrize("case", SOUND, ids=by_words(SOUND))
def test_a_sound_plan_counts(case):
    words, *steps = case
    planning = vetted(words, plan(*steps))
    assert (planning.status, planning.reason, planning.planner) == ("planned", "", "person")


@pytest.mark.parametrize("case", PARTIAL, ids=by_words(case[1] for case in PARTIAL))
def test_a_quote_covers_only_what_its_step_or_check_bears_on(case):
    missed, words, *steps = case
    planning = vetted(words, plan(*steps))
    assert planning.status == "partial", planning.reason
    assert missed in left_over(words, planning)


@pytest.mark.parametrize("case", TWISTED, ids=by_words(TWISTED))
def test_a_check_that_twists_the_words_does_not_count(case):
    words, *steps = case
    assert vetted(words, plan(*steps)).status != "planned"


@pytest.mark.parametrize("case", REJECTED, ids=by_words(case[1] for case in REJECTED))
def test_an_unsound_plan_is_rejected_with_the_reason(case):
    reason, words, *steps = case
    planning = vetted(words, plan(*steps))
    assert (planning.status, planning.runs) == ("unplanned", False)
    assert reason in planning.reason


def test_a_plan_that_skips_a_precondition_cannot_refute(app):
    words, step = stretched("Given the cache is cold When GET /a Then it returns 200")
    assert_verdict(judge(words, vetted(words, plan(step)), app.target()), HUMAN)
    assert app.lines == []


def test_words_that_the_planner_leaves_unread_stay_unchecked():
    words = "GET /a MUST return 200"
    assert vetted(words, plan(get(ok()), unread=["200"])).status == "partial"


@pytest.mark.parametrize(("approved_by", "verdict"), [("", HUMAN), (" ", HUMAN), ("QA", MET)])
def test_an_explanation_counts_once_a_person_approves_it(app, approved_by, verdict):
    words = "GET /a MUST return 405, since the path serves POST only"
    explains = [{"quote": "since the path serves POST only", "approved_by": approved_by}]
    planning = vetted(words, plan(get(status(405, quote="return 405")), explains=explains))
    app.routes = {"*": reply(status=405)}
    assert_verdict(judge(words, planning, app.target()), verdict)


def test_a_made_up_bad_request_needs_a_valid_twin(app):
    words = "POST /kilns without `label` MUST return 422"
    _, step = stretched(words, status(422), line="POST /kilns", json_body={"capacity": 3})
    alone, twinned = (vetted(words, plan(step | twin)) for twin in ({}, {"twin": {"json_body": VALID}}))
    assert "twin" in alone.reason
    assert_verdict(Pottery().judge(app, words, alone), HUMAN)
    assert_verdict(Pottery().judge(app, words, twinned), MET)
    assert_verdict(Pottery("wants a colour").judge(app, words, twinned), HUMAN)
    assert_verdict(Pottery("allows no label").judge(app, words, twinned), UNMET)


UNKNOWN = "GET /kilns/{id} with an unknown id"
# A plan with no guards, and the defect on which it would hold without them.
UNGUARDED = [
    (
        f"{UNKNOWN} MUST return 404",
        "no GET item",
        MAKE,
        request("GET /kilns/${unknown:id}", status(404, quote="return 404"), quote=UNKNOWN),
    ),
    (
        "GET /kilns without a token MUST return 401",
        "locks everyone out",
        request(
            "GET /kilns",
            status(401, quote="return 401"),
            actor="anonymous",
            quote="GET /kilns without a token",
        ),
    ),
    (
        "DELETE /kilns/{id} MUST return 204 and it is gone",
        "no GET item",
        MAKE,
        request("DELETE /kilns/${id}", status(204, quote="return 204"), quote="DELETE /kilns/{id}"),
        request("GET /kilns/${id}", status(404, quote="it is gone")),
    ),
    (
        "After DELETE /kilns/{id}, GET /kilns MUST NOT list it",
        "lists nothing",
        MAKE,
        request("DELETE /kilns/${id}", quote="After DELETE /kilns/{id}"),
        get(
            check("list", "equals", "${id}", items="none", item_at="$.id", quote="MUST NOT list it"),
            line="GET /kilns",
        ),
    ),
]


@pytest.mark.parametrize("case", UNGUARDED, ids=by_words(UNGUARDED))
def test_guards_are_added_after_any_planner(app, case):
    words, defect, *steps = case
    secured = "token" in words
    actors = ["alice"] * secured
    planning = vetted(words, plan(*steps), beside=SHAPES, actors=actors)
    assert_verdict(Pottery(secured=secured).judge(app, words, planning), MET)
    assert_verdict(Pottery(defect, secured=secured).judge(app, words, planning), HUMAN)


def test_a_captured_value_may_stand_bare_in_a_filter():
    found = field("equals", 2, "`n` 2", at="$[?@.id == ${id}].n")
    made = {"do": "request", "quote": "POST /b", "method": "POST", "path": "/b", "capture": {"id": "$.id"}}
    read = {"do": "request", "quote": "GET /a", "method": "GET", "path": "/a", "checks": [found]}
    assert (
        vetted(
            "Given POST /b When GET /a Then it has `n` 2", Plan.model_validate({"steps": [made, read]})
        ).status
        == "planned"
    )
