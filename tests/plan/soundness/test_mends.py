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
        ("`v` is right", [five("`v` is right")], "make the check a guard"),
    ],
)
def test_a_mend_names_the_clause_and_what_it_lacks(outcome, checks, mend):
    words = f"GET /a MUST return 200 and {outcome}"
    mends = mends_for(plan(request("GET /a", OK, *checks, quote="GET /a")), words, world_of(words))
    assert mend in " ".join(mends)
