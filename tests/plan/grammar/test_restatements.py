"""Each turn of phrase is planned just as its plain form is."""

import re

import pytest

from holdout.plan import restating
from holdout.plan.restatements import RESTATEMENTS
from holdout.plan.tokens import tokenize
from tests.support.wording import by_words, planned

GET = "When GET /a"
MADE = 'Given POST /kilns with {"n": 1}'
READ = f"{MADE} When GET /kilns/{{id}}"
PATCHED = f'{MADE} When PATCH /kilns/{{id}} with {{"n": 2}}'
TWICE = "When GET /a is sent twice"
LOGIN = 'Given POST /login with {"pin": "1"} When GET /me'
POSTED = 'When POST /a with {"n": 1}'

# By the plain form, the others that say the same.
SAME = {
    "When GET /a without `q` Then it returns 400": ["When I GET /a but forget the `q` Then it returns 400"],
    "When POST /a with `n` 1 Then it returns 201": [
        "When POST /a with `n` 1 and the rest valid Then it returns 201"
    ],
    "When an identical POST /a is sent twice Then both responses have the same `id`": [
        "When the same valid POST /a is sent twice Then both responses have the same `id`"
    ],
    f'{GET} Then `n` is "a"': [f'{GET} Then `n` is shown as "a"'],
    f"{GET} Then I get a 404": [f"{GET} Then I just get a 404"],
    f"{GET} Then it has an `n` that is 1": [f"{GET} Then it has an `n` that is currently 1"],
    "A client MUST be able to GET /a (200)": ["A client MUST be able to GET /a, with status 200"],
    "When GET /kilns?fuel=gas Then I see only `gas` kilns": [
        "When GET /kilns?fuel=gas Then I only see `gas` kilns"
    ],
    f"{MADE} and POST /kilns with {{}} When GET /kilns Then the newer one comes before the older one": [
        f"{MADE} and POST /kilns with {{}} When GET /kilns Then the newer one precedes the older one"
    ],
    f"{GET} Then `n` is 1": [
        f"{GET} Then I should see that `n` is 1",
        f"{GET} Then I verify `n` is 1",
        f"{GET} Then the `n` I get back is 1",
        f"{GET} Then my `n` is 1",
        f"{GET} Then the `n` returned is 1",
        f"{GET} Then the `n` figure is 1",
        f"{GET} Then `n` is equal 1",
        "When is sent GET /a Then `n` is 1",
        "The `n` I see at GET /a MUST be 1",
        "The `n` that GET /a returns MUST be 1",
        "Field `n` in GET /a MUST be 1",
        "GET /a MUST leave `n` as 1",
        "GET /a MUST come to an `n` of 1",
        "GET /a MUST echo `n` back as 1",
        "Where GET /a is sent, `n` MUST be 1",
        "Upon GET /a, `n` MUST be 1",
        "Upon receipt of GET /a, the `n` MUST be 1",
        "My GET /a MUST have `n` 1",
        "Step 1: GET /a, where `n` MUST be 1",
    ],
    f"{GET} Then `n` becomes 1 within 5 seconds": [
        f"{GET} Then I should see `n` become 1 within 5 seconds",
        f"{GET} Then `n` becomes 1 before 5 seconds have elapsed",
        "When I check GET /a repeatedly Then `n` becomes 1 within 5 seconds",
        "When GET /a is checked repeatedly Then `n` becomes 1 within 5 seconds",
        "When I poll GET /a for a maximum of 5 seconds Then `n` becomes 1",
    ],
    f"{GET} Then the status is 404": [
        f"{GET} Then I am told 404",
        f"{GET} Then I should be given a 404",
        f"{GET} Then the outcome is 404",
        f"{GET} Then is returned status 404",
        f"{GET} Then the status of the response is 404",
        "GET /a MUST give me a 404",
        "GET /a MUST elicit 404",
        "GET /a MUST to return 404",
        "The record at GET /a MUST be a 404",
    ],
    f"{POSTED} Then it is rejected with 422": [
        f"{POSTED} Then my claim is refused with 422",
        f"{POSTED} Then we turn it down with a 422",
        'When I file {"n": 1} at POST /a Then it is rejected with 422',
    ],
    "GET /a MUST return a 4xx": [
        "GET /a MUST return some kind of 4xx",
        f"{GET} Then the status is of class 4xx",
    ],
    "GET /a MUST return 400 with `n` 1": ["GET /a MUST return a 400 error with `n` 1"],
    "GET /a MUST return 200 and an `n`": [
        "GET /a MUST return 200 plus an `n`",
        "GET /a MUST return a 200 response that includes an `n`",
    ],
    "GET /a MUST respond within 500 ms": [
        "GET /a MUST respond within half a second",
        "The time taken to answer GET /a MUST NOT exceed 500 ms",
        f"{GET} Then I should have my answer within 500 ms",
        f"{GET} Then the full response takes not more than 500 ms",
    ],
    'The body of GET /a MUST be exactly "ok"': [
        'The body of GET /a MUST consist solely of the text "ok"',
        'GET /a MUST respond with just the text "ok"',
        'The whole body of GET /a MUST be just the text "ok"',
    ],
    'The body of GET /a MUST contain "ok"': [f'{GET} Then I should find "ok" in the body'],
    "GET /a MUST redirect to /b": [f"{GET} Then it redirects me to /b"],
    "GET /a MUST return 204 with an empty body": ["GET /a MUST return 204 with a blank body"],
    "GET /a MUST be served as text/csv": ["GET /a MUST be delivered as text/csv"],
    f"{GET} Then `tags` has 2 items": [f"{GET} Then `tags` has 2 things in it"],
    f"{GET} Then there are 2 items": [f"{GET} Then I count 2 items"],
    f"{GET} Then `n` is an integer": [
        f"{GET} Then `n` is of integer type",
        f"{GET} Then `n` is a real integer",
    ],
    f"{GET} Then `n` is greater than 1": [f"{GET} Then `n` is greater from 1"],
    'GET /a MUST have an `s` of "x" or "y"': ['GET /a MUST have `s` either "x" or "y"'],
    f"{GET} Then `s` is 4 uppercase letters": [f"{GET} Then `s` is 4 capital letters"],
    f"{GET} Then `s` matches the pattern `k_`": [
        f"{GET} Then `s` matches the expression `k_`",
        f"{GET} Then `s` matches to regex `k_`",
    ],
    f'{GET} Then `s` starts with "k"': [
        f'{GET} Then `s` starts with the prefix "k"',
        f'{GET} Then `s` starts from "k"',
    ],
    "GET /a MUST return a `Location` under /b/": ["GET /a MUST return a `Location` under the prefix /b/"],
    f"{GET} Then `m` and `n` are both 1": [f"{GET} Then `m` and `n` should each be 1"],
    f"{GET} Then the `ETag` header is present": [f"{GET} Then an `ETag` header shall be supplied"],
    f"{GET} Then a `sid` cookie is set": [f"{GET} Then a `sid` cookie gets set"],
    "The `sid` cookie from GET /a MUST have `Path=/`": ["The `sid` cookie from GET /a MUST specify `Path=/`"],
    f"{GET} Then the items are sorted by `n`, lowest first": [
        f"{GET} Then the items are sorted by `n` with the lowest first"
    ],
    "When GET /a?n=2 Then 200": ["When GET /a with parameter `n` equal 2 Then 200"],
    "When GET /a with `X-Tag: b` Then 200": [
        "Given my `X-Tag` header is `b` When GET /a Then 200",
        "With `X-Tag: b` on the request, GET /a MUST return 200",
    ],
    "GET /a with `X-Tag: b` MUST return the same value in the `X-Tag` header": [
        "GET /a with `X-Tag: b` MUST return the same value in its own `X-Tag` header"
    ],
    'POST /a with the body "x" as `text/csv` MUST return 200': [
        'POST /a with the body "x" declared as `text/csv` MUST return 200'
    ],
    'Broken JSON such as `{"n"` sent to POST /a MUST return 400': [
        'Broken JSON like `{"n"` sent to POST /a MUST return 400'
    ],
    f"{READ} Then 200": [
        f"{READ} with the returned `data.id` Then 200",
        f"{READ} with the id I was given Then 200",
        f"{MADE} (keep `data.id`) When GET /kilns/{{id}} Then 200",
        'For the `kiln.id` returned by POST /kilns with {"n": 1}, GET /kilns/{id} MUST return 200',
        f"{READ} with the ID from the response Then 200",
        f"{READ} using the kiln's `id` Then 200",
        f"{READ}, where `{{id}}` is the `id` in the response, Then 200",
        f"{MADE} already went through When GET /kilns/{{id}} is subsequently requested Then 200",
        f"{MADE} When it is read back with GET /kilns/{{id}} Then 200",
        'Once POST /kilns has succeeded with {"n": 1}, GET /kilns/{id} MUST return 200',
        'A kiln made by POST /kilns with {"n": 1} MUST be retrievable at GET /kilns/{id} with status 200',
        'When POST /kilns with {"n": 1} and afterwards GET /kilns/{id} Then 200',
    ],
    f"{MADE} returned an id When GET /kilns/{{id}} Then 200": [
        f"{MADE} returned a kiln id When GET /kilns/{{id}} Then 200"
    ],
    f"{MADE} When 2 seconds pass and GET /kilns/{{id}} is sent Then 200": [
        f"{MADE} When 2 seconds pass before GET /kilns/{{id}} is sent Then 200"
    ],
    f"{READ} Then `n` equals the value sent": [
        f"{READ} Then `n` equals what I sent",
        f"{READ} Then `n` equals what I sent originally",
        f"{READ} Then `n` equals the value in your request",
        f"{READ} Then `n` equals the value submitted",
        f"{READ} Then `n` equals the `n` sent in the first step",
        f"{READ} Then `n` is the same one I sent",
        f"{READ} Then `n` is just as I wrote it",
    ],
    f"{POSTED} Then the response echoes the `n`": [f"{POSTED} Then the response repeats the `n`"],
    f"{PATCHED} Then `v` is greater than in the first response": [
        f"{PATCHED} Then `v` is greater than the `v` I got when I created it",
        f"{PATCHED} Then `v` is greater than it was when I created the kiln",
        f"{PATCHED} Then `v` is greater than the `v` originally returned",
        f"{PATCHED} Then `v` is greater than the `v` reported at creation",
        f"{PATCHED} Then `v` is greater than the value previously obtained",
        f"{PATCHED} Then `v` is greater than in the response of the POST",
    ],
    f"{READ} Then the body equals that in the create response": [
        f"{READ} Then the body equals the body of the creation response"
    ],
    f"{MADE} When POST /kilns/{{id}}/fire Then `kiln_id` equals the `id` from the create response": [
        f"{MADE} When POST /kilns/{{id}}/fire Then `kiln_id` equals the `id` of the kiln I created"
    ],
    f"{TWICE} Then `n` in the second response is greater than in the first response": [
        f"{TWICE} Then `n` in the second response is greater than the one in the first",
        f"{TWICE} Then the `n` reported in the second response exceeds that returned by the first",
        f"{TWICE} Then the second `n` is greater than the first",
        f"{TWICE} Then `n` in the latter response is greater than `n` in the former response",
    ],
    "Given I note `n` from GET /a When GET /a Then `n` equals the noted value": [
        "Given I note `n` from GET /a When GET /a Then `n` equals the recorded value"
    ],
    f"{MADE} When the same request is sent again Then it has the same `id` as before": [
        f"{MADE} When the exact same request is sent again Then it has the same `id` the first call returned"
    ],
    f"{TWICE} Then `n` differs": ["Calling GET /a twice MUST NOT return the same `n` both times"],
    "Given GET /a When the same request is sent again Then 409": [
        "Given GET /a When I do so a second time Then 409",
        "Given GET /a was requested once When the request is replayed unchanged Then the latter gets 409",
        "Given GET /a When GET /a is reissued Then 409",
        "When GET /a is called, then called again Then the second invocation returns 409",
    ],
    "POST /a MUST return 201 the first time and 409 the second time": [
        "POST /a MUST return 201 the first time and 409 when repeated"
    ],
    "GET /a sent 3 times MUST return 200 every time": [
        "GET /a sent 3 times running MUST return 200 in all cases"
    ],
    "When GET /a is sent 3 times Then it does not return 5xx": [
        "When GET /a is sent 3 times Then none of them shall return 5xx"
    ],
    f"{LOGIN} with the same cookie Then 200": [
        f"{LOGIN}, keeping my cookies Then 200",
        f"{LOGIN}, reusing the cookie Then 200",
        f"{LOGIN} with the cookie from the previous step Then 200",
        f"{LOGIN} with the cookie from logging in Then 200",
    ],
    f"{LOGIN} Then 200": ['Given POST /login with {"pin": "1"} and I keep the cookies When GET /me Then 200'],
}
HABITS = {
    "GET /a MUST respond within 750 ms.": ["GET /a MUST have a response time below 750 ms"],
    "When GET /a is sent twice Then I get 204 and then 404.": [
        "When GET /a is sent twice Then I get a 204 followed by a 404"
    ],
    "GET /a sent 15 times MUST return 200.": ["GET /a MUST return 200 on 15 consecutive calls"],
    "GET /a without a token MUST answer 200.": ["GET /a MUST answer 200 even with no Authorization header"],
    "GET /a without a token MUST return 200.": ["GET /a MUST answer 200 to anyone, signed in or not"],
    "When GET /a without a token Then 401.": ["Given I have not signed in When GET /a Then 401"],
    "GET /a MUST NOT return an `n` of 1.": ["GET /a MUST NOT give an `n` of 1"],
    'GET /a MUST return `n` equal to "D".': ['GET /a MUST return "D" in the JSON field "n"'],
    "GET /a MUST return 422.": ["GET /a MUST draw a 422"],
    "GET /a MUST start with the header row `x,y`.": ["GET /a MUST start with the line `x,y`"],
    "When GET /a Then `n` is 1.": ["When GET /a Then `n` is 1 as well"],
    'Given POST /kilns with {"n": 1} When I follow the `Location` header, Then 200.': [
        'Given POST /kilns with {"n": 1} When I follow the `Location` header in the reply, Then 200'
    ],
    "GET /a MUST NOT return 500": ["GET /a MUST return anything but 500"],
    f"{READ} and then GET the same URL Then 200": [f"{READ} and then GET the same address Then 200"],
    "GET /a MUST return `id` and no other fields": ["GET /a MUST return `id` and no extra fields"],
    f"{GET} Then `m` is 2 and `n` is 1": [f"{GET} Then expect `m` to be 2 and `n` to equal 1"],
    f"{GET} Then it says that `n` is 1": ["GET /a MUST tell you that `n` is 1"],
    f"{GET} Then `id` is a UUID": [f"{GET} Then `id` looks like a UUID"],
    f'{GET} Then the `Vary` header contains "Origin"': [f'{GET} Then the `Vary` header has "Origin" in it'],
    'GET /a MUST contain "Ash" in the body': ['GET /a MUST turn up "Ash" in the body'],
    "GET /a MUST respond within 600 ms": ["GET /a - response time MUST be 600 ms or less"],
    "GET /a without a token MUST return 200": [
        "GET /a from which the `X-API-Key` header is omitted MUST return 200",
        "GET /a without header `X-Shop-Key` MUST return 200",
    ],
    "GET /a sent twice MUST yield different `id`s": ["GET /a sent twice MUST yield two different `id`s"],
    f"{PATCHED} Then `v` is unchanged": [
        f"{PATCHED} Then `v` is what it was at creation",
        f"{PATCHED} Then `v` same as before",
    ],
    f"{GET} Then `n` is 1": [
        "Verify GET /a: `n` MUST be 1",
        "When: GET /a. Then: `n` is 1",
        f"{GET} Then `n == 1`",
        f"{GET} Then `n` works out as 1",
        f"{GET} Then `n` is rounded up to 1",
        "GET /a MUST still charge an `n` of 1",
        "The body of GET /a MUST give `n` as 1",
        "GET /a MUST receive a response whose `n` is 1",
    ],
    f"{GET} Then `$.a.n` is 1": [f"{GET} Then `$.a.n == 1`"],
    f"{GET} Then `next` is null": [f"{GET} Then next == null", f"{GET} Then next is null"],
    f'{GET} Then `kind` equals "van"': [
        f'{GET} Then it has "van" as its "kind"',
        f'{GET} Then kind == "van"',
    ],
    f"{GET} Then `tags` has 2 items": [
        f"{GET} Then len(tags) == 2",
        f"{GET} Then `tags` has two (2) items",
        f"{GET} Then `tags` has exactly 2 in it",
    ],
    f"{GET} Then `n` is a boolean": [f"{GET} Then `n` is a boolean (not a string)"],
    f"{GET} Then `n` is a non-empty string": [f"{GET} Then it has some text in `n`"],
    f"{GET} Then `n` is an empty string": ["GET /a MUST return an empty-string `n`"],
    "GET /a MUST return a non-negative integer `n`": ["GET /a MUST return an integer, non-negative `n`"],
    "GET /a MUST include `a`, `b` and `c`": ["GET /a MUST include all three of `a`, `b` and `c`"],
    "GET /a MUST NOT return a `pin` field": [
        "GET /a MUST NOT hand back a `pin` field",
        "GET /a MUST NOT return a JSON body with a `pin` field",
    ],
    f"{GET} Then `tags` is empty and `total` remains 4": [
        f"{GET} Then `tags` is empty, whilst `total` remains 4"
    ],
    f"{GET} Then some item in `rows` has `n` 1": [
        f"{GET} Then something in `rows` has `n` 1",
        f"{GET} Then one of the `rows` has `n` 1",
    ],
    f"{GET} Then no item in `rows` has `n` 1": [f"{GET} Then nothing in `rows` has `n` 1"],
    f"{GET} Then every `n` in `rows` is 1": [
        "Every `n` among the `rows` of GET /a MUST be 1",
    ],
    f"{GET} Then every `rows[*].n` is 1": [f"{GET} Then `rows[*].n` all equal 1"],
    f"{GET} Then the first item in `rows` has `n` 1": [f"{GET} Then the first of the `rows` has `n` 1"],
    f"{GET} Then it returns an `owner` object, whose `n` is 1": [
        f"{GET} Then it returns an `owner` object, the `n` of which is 1"
    ],
    f"{GET} Then it returns 404": [
        "GET /a 404s",
        f"{GET} Then a single 404 is returned",
        f"{GET} Then the status's a 404",
    ],
    "GET /a MUST be rejected with 403": [
        "GET /a MUST bounce with a 403",
        f"{GET} Then you're stopped with a 403",
    ],
    "GET /a MUST return 4xx": ["GET /a MUST return a 400-class status"],
    "GET /a MUST return 400 rather than 5xx": ["GET /a MUST return 400 rather than a crash"],
    "GET /a MUST return 404 and `n` equal to 1": ["GET /a MUST return a 404 that has `n` equal to 1"],
    "GET /a MUST return 200 with an `ETag` header": ["GET /a MUST return 200 w/ `ETag` header set"],
    "GET /a MUST return `text/plain`": ["GET /a MUST reply as `text/plain`"],
    "GET /a MUST respond within 500 ms": ["GET /a MUST take no longer than 500 ms"],
    "The body of GET /a MUST start with `x,y`": ["The output of GET /a MUST open with `x,y`"],
    "The `Location` header of GET /a MUST be `/b`": [
        "The `Location` header returned for a GET request to /a MUST be `/b`"
    ],
    "GET /a without an Authorization header MUST return 200": [
        "GET /a, Authorization header omitted, MUST return 200",
        "GET /a w/o a `Cookie` header MUST return 200",
        "GET /a MUST return 200, no token needed",
    ],
    "GET /a with `X-Id: 7` MUST return 401": [
        "When GET /a, sending `X-Id: 7`. Then 401",
        "The server MUST answer 401 to GET /a sent with `X-Id: 7`",
    ],
    "GET /a with `X-Id: 7` MUST echo the `X-Id` header": [
        "When GET /a with `X-Id: 7` Then that same `X-Id` comes back in the response headers"
    ],
    "When POST /a with the text body `x` Then 400": [
        "When I submit the bytes `x` to POST /a Then 400",
        "Sending `x` as the body of POST /a MUST return 400",
    ],
    f"{POSTED} Then 422": [
        'POST /a MUST answer {"n": 1} with a 422',
        'When POST /a gets the body {"n": 1} Then 422',
    ],
    f"{POSTED} Then `n` is as sent": [
        f"{POSTED} Then `n` is whatever I sent",
        f"{POSTED} Then `n` matches the request",
    ],
    f"{POSTED} Then 201 and `n` is as sent": [
        f"{POSTED} Then 201, n same as sent",
        f"{POSTED} Then 201 with the same `n` as we sent",
    ],
    f"{READ} Then 200": [
        'Given POST /kilns has accepted {"n": 1} When GET /kilns/{id} Then 200',
        f"{MADE} When GET /kilns/<kiln id> Then 200",
        f"{READ} with that kiln's id Then 200",
        'After POST /kilns with {"n": 1}, doing GET /kilns/{id} MUST return 200',
        f"{MADE} When a GET request is thereafter made to /kilns/{{id}} Then 200",
    ],
    f"{MADE} When I follow the `Location` header Then 200": [
        f"{MADE} When I GET the address in the `Location` header Then 200",
        f"{MADE} When I GET whatever its `Location` header points to Then 200",
    ],
    f'{MADE} and POST /kilns/{{id}}/loads with {{"m": 2}} When DELETE /kilns/{{id}} Then 409': [
        'Given I POSTed {"n": 1} to /kilns and {"m": 2} to /kilns/{id}/loads'
        " When DELETE /kilns/{id} Then 409",
        'Given I POSTed {"n": 1} to /kilns and then {"m": 2} to /kilns/{id}/loads'
        " When DELETE /kilns/{id} Then 409",
        f'{MADE} and that a POST request has been made to /kilns/{{id}}/loads with {{"m": 2}}'
        " When DELETE /kilns/{id} Then 409",
        f'{MADE} and that a load has been added by POST /kilns/{{id}}/loads with {{"m": 2}}'
        " When DELETE /kilns/{id} Then 409",
    ],
    f"{READ} Then the body is the same as in the POST response": [
        f"{READ} Then the body is the same as the POST returned"
    ],
    f"{READ} Then `id` equals the `id` returned earlier": [f"{READ} Then `id` equals the `id` just issued"],
    f"{PATCHED} Then `v` is greater than at creation": [
        f"{PATCHED} Then `v` is greater than in the creation response"
    ],
    f"{TWICE} Then the second returns 409": [
        f"{TWICE} over Then the second returns 409",
        "When I GET /a and then do the same again Then the second returns 409",
    ],
    f"{TWICE} Then the first returns 204 and the second returns 404": [
        f"{TWICE} Then it responds with 204 to the first request and 404 to the second"
    ],
    f"{TWICE} Then both return 200 and have the same `id`": [
        f"{TWICE} Then both return 200 and share the same `id`"
    ],
    f"{TWICE} Then the `ETag` header differs": [f"{TWICE} Then the `ETag` header is different each time"],
    "When GET /a is sent 12 times Then each returns 200": [
        "When GET /a is sent a dozen times running Then each returns 200"
    ],
}
PAIRS = [(words, plain) for plain, others in (*SAME.items(), *HABITS.items()) for words in others]


def what_it_does(words):
    """The steps, less their quotes, their guards and the names of their captures."""
    planning = planned(words)
    assert planning.status == "planned", f"{words}: {planning.reason}"
    steps = planning.plan.model_dump(exclude_defaults=True)["steps"]
    for step in steps:
        checks = [check for check in step.pop("checks", ()) if check.pop("quote", "")]
        step |= {
            "quote": "",
            "capture": [],
            "checks": sorted({re.sub(r"\$\{\w+\}", "", str(one)) for one in checks}),
        }
    return re.sub(r"\$\{\w+\}", "${}", str(steps))


@pytest.mark.parametrize(("words", "plain"), PAIRS, ids=by_words(PAIRS))
def test_a_turn_of_phrase_is_planned_as_its_plain_form_is(words, plain):
    assert what_it_does(words) == what_it_does(plain)


def test_each_restatement_has_an_example(monkeypatch):
    used, compiled = set(), restating._compiled

    class Watched:
        def __init__(self, pattern):
            self.pattern = pattern

        def finditer(self, line):
            found = [*compiled(self.pattern).finditer(line)]
            used.update([self.pattern] * len(found))
            return found

    monkeypatch.setattr(restating, "_compiled", Watched)
    for words, _ in PAIRS:
        tokenize.__wrapped__(words)
    assert [pattern for pattern in RESTATEMENTS if pattern not in used] == []
