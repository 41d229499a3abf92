"""A title before a criterion, and a deed that is told with the request that does it."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong
from tests.support.loopback import reply
from tests.support.wording import by_words, planned

GIVEN = 'Given POST /a with {"n": 1} When GET /a Then `n` is 1'
WHEN = 'When POST /a with {"n": 1} Then `n` is 1'
READ = [
    "Validation: GET /a MUST return `n` 1",
    "**Page size cap:** GET /a?limit=900 MUST return `n` 1",
    "**Tally** — GET /tally MUST return `n` 1",
    '**Negative n.** POST /a with {"n": -1} MUST return `n` 1',
    f"**Restock:** {GIVEN}",
    f"**Family quote** — {WHEN}",
    f"ERS-04. {WHEN}",
    f"3) {WHEN}",
    f"Scenario: depth counts messages. {WHEN}",
    f"`clear_note`: {WHEN}",
    f"*Numbering* — {WHEN}",
    f"[Negative] {WHEN}",
    f"**AC-1 (open ticket):** {WHEN}",
    f"Submit score — {WHEN}",
    f"Recording a weight. {GIVEN}",
    "Restock: GET /a MUST return `n` 1",
    f"[API-AUTH-12] {WHEN}",
    f"TC04 Short pick. {WHEN}",
    "**R3:** GET /a MUST return `n` 1",
    "**Stock ceiling:** GET /a MUST return `n` 1",
    "**Idempotent read:** GET /a sent twice MUST return `n` 1",
    "**Bad token:** GET /a with `Authorization: Bearer x` MUST return `n` 1",
    "When GET /a Then the Help Desk shall return `n` 1",
    "When GET /a Then Kilnbook responds with `n` 1",
    "The Order Service MUST report `n` 1 for GET /a",
    f"Scenario: Short pick. {WHEN}",
    "Short pick. GET /a MUST return `n` 1",
    f"**Search by name.** {WHEN}",
    '**Fixed salary.** When POST /jobs with {"n": 1} Then `n` is 1',
    'When a job is enqueued via POST /a with {"n": 1} Then `n` is 1',
    'When Ben registers via POST /a with {"user": "ben"} Then `n` is 1',
    'Given the desk lent it via POST /a with {"n": 1} When Farid searches with GET /a?q=x Then `n` is 1',
]
# Each may say something that the request does not.
UNREAD = [
    "**Maintenance:** GET /a MUST return 200",
    "**Missing name:** POST /a MUST return 422",
    "**Bad limit:** GET /a MUST return 400",
    "**Wrong header:** GET /a?n=1 MUST return 400",
    "**Unknown id:** DELETE /a/{id} MUST return 204",
    f"**Archived stock** — {WHEN}",
    f"TC-04. **Mail goes out:** {WHEN}",
    f"TC04 As admin. {WHEN}",
    f"**Booking in winter.** {WHEN}",
    f"**Maximum load.** {WHEN}",
    "I reboot. GET /a MUST return 200",
    "**Idempotent read:** GET /a MUST return 200",
    "RFC-7807: GET /a MUST return 404",
    "Given the Payment Gateway responds with 503 When GET /a Then it returns 502",
    f"**Database down:** {GIVEN}",
    f"[Offline] {GIVEN}",
    f"Scenario: after a restart. {GIVEN}",
    f"Webhook fires. {GIVEN}",
    f"Atomically: {GIVEN}",
    "Emails stay private: GET /emails MUST return 200",
    f"AC-1 (as admin): {GIVEN}",
    f"Codes are unique — {GIVEN}",
    f"**Survives a restart.** {GIVEN}",
    f"**Memory stays flat.** {GIVEN}",
    '**As admin:** Given POST /admin with {"as": 1} When GET /admin Then `n` is 1',
    'When an admin enrols via POST /a with {"n": 1} Then `n` is 1',
    'When a job is resubmitted via POST /a with {"n": 1} Then `n` is 1',
    'When a job is slowly enqueued via POST /a with {"n": 1} Then `n` is 1',
    'When a job is enqueued via POST /a with {"n": 1} and audited Then `n` is 1',
    'Given Ann enrols via POST /a with {"n": 1} When Ben calls GET /a Then `n` is 0',
    "When Mallory calls GET /a Then it returns 403",
]


@pytest.mark.parametrize("words", READ, ids=by_words(READ))
def test_words_that_only_name_the_case_are_passed_over(app, words):
    assert_tells_right_from_wrong(app, words, reply({"n": 1}), reply({"n": 2}))


@pytest.mark.parametrize("words", UNREAD, ids=by_words(UNREAD))
def test_words_that_may_be_a_condition_are_not(words):
    assert not planned(words).runs


def test_a_deed_does_not_describe_a_body_that_the_judge_made_up():
    beside = ['POST /coupons with {"days": 9} MUST return 201']
    assert not planned("When a coupon is backdated via POST /coupons Then it returns 201", beside=beside).runs
