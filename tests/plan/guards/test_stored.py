"""The answer to a write may be only an echo."""

import pytest

from holdout.limits import Limits
from holdout.plan.context import read_context
from tests.support.hire_shop import HireShop
from tests.support.studio import Studio
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, vetted

RENAMING = 'Given a kiln When PATCH /kilns/{id} with {"label": "Salt"} Then '


class Forgetful(Studio):
    """It answers as if the kiln had been retired."""

    def on_retire(self, received, kiln):
        return super().on_retire(received, {**kiln})


@pytest.mark.parametrize(
    ("words", "broken", "verdict"),
    [
        (RENAMING + '`label` is changed to "Salt"', Studio("saves no change"), UNMET),
        (RENAMING + 'the kiln\'s `label` is "Salt"', Studio("saves no change"), HUMAN),
        (RENAMING + 'it returns 200 with `label` "Salt"', Studio("saves no change"), MET),
        ('Given a kiln When POST /kilns/{id}/retire Then `state` becomes "retired"', Forgetful(), UNMET),
        ('Retiring a kiln MUST set its `state` to "retired"', Forgetful(), UNMET),
        ("Given a retired kiln When GET /kilns Then it is listed", Forgetful(), HUMAN),
        ("Given a retired kiln When DELETE /kilns/{id} Then it returns 204", Forgetful(), HUMAN),
        ("Given a retired kiln When POST /kilns/{id}/retire Then it returns 409", Forgetful(), UNMET),
    ],
)
def test_a_change_is_read_back(app, words, broken, verdict):
    assert_verdict(Studio().judge(app, words), MET)
    assert_verdict(broken.judge(app, words), verdict)
    # A plan file keeps the guarded plan, and it is vetted again on each run.
    planning = Studio.plan_for(words)
    operations = read_context([], [Studio.openapi], Limits()).operations
    again = vetted(words, planning.plan, operations=operations, actors=list(Studio.actors), planner="grammar")
    assert (again.status, again.plan) == ("planned", planning.plan)


def test_a_state_that_an_update_gives_is_read_back(app):
    given = 'Given a wheel And PATCH /wheels/{id} with {"oiled": false}'
    words = given + " When DELETE /wheels/{id} Then it returns 204"
    assert_verdict(HireShop().judge(app, words), MET)
    assert_verdict(HireShop("saves no change").judge(app, words), HUMAN)


def test_each_of_several_things_has_to_survive(app):
    class LosesTheFirst(Studio):
        def restart(self, service):
            del self.kilns[min(self.kilns)]

    words = "Active kilns MUST survive a restart"
    assert_verdict(Studio().judge(app, words), MET)
    assert_verdict(LosesTheFirst().judge(app, words), UNMET)
