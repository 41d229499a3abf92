import pytest

from holdout.plan.soundness import mends_for
from tests.support.loopback import check, plan, request, status
from tests.support.wording import world_of

OK = status(200, quote="return 200")


def five(quote, at="$.v"):
    return check("json", "equals", 5, at=at, quote=quote)


@pytest.mark.parametrize(
    ("outcome", "checks", "mend"),
    [
        ("`v` is 5", [], '"`v` is 5": no check quotes it'),
        ("`v` is 5", [status(200, quote="`v` is 5", times=1)], "uses nothing that it names"),
        ("`v` is 5 and `v` is 5", [five("`v` is 5")], "already counted for another clause"),
        ("`v` is 5 at dawn", [five("`v` is 5 at dawn")], 'uses "dawn". Add a check'),
        ("the odd `v` is 5", [five("200 and the odd `v` is 5")], "quotes this clause and no other"),
        ("`v` is 5 and `v` equals 5", [five("`v` is 5"), five("`v` equals 5")], "repeats another"),
        ("`v` is 5 thereafter", [five("`v` is 5 thereafter")], 'uses "thereafter"'),
        ("`v` is right", [five("`v` is right")], "make the check a guard"),
    ],
)
def test_a_mend_names_the_clause_and_what_it_lacks(outcome, checks, mend):
    words = f"GET /a MUST return 200 and {outcome}"
    mends = mends_for(plan(request("GET /a", OK, *checks, quote="GET /a")), words, world_of(words))
    assert mend in " ".join(mends)


@pytest.mark.parametrize(("more", "is_whole"), [("", True), (" and the webhook is invoked", False)])
def test_only_the_request_itself_is_invoked(more, is_whole):
    words = f"When GET /a is invoked Then it returns 200{more}"
    its = plan(request("GET /a", status(200, quote=f"it returns 200{more}"), quote="GET /a is invoked"))
    assert (mends_for(its, words, world_of(words)) == []) == is_whole
