"""Things with a past, limits and roles. Each criterion is met on the glazery, and unmet on its defects."""

import pytest

from tests.support.glazery import Glazery
from tests.support.wording import by_words

RESTARTS = [
    (
        "A glaze added before a restart MUST still be readable at GET /glazes/{id} afterwards, with the same"
        " `name` and `serial`",
        "forgets glazes",
        "loses serial",
    ),
    (
        "A glaze MUST still be readable at GET /glazes/{id} after a restart, with the same `serial`",
        "loses serial",
    ),
    ("A glaze MUST survive a restart with the same `code`", "loses code"),
    ("After a restart, a glaze created earlier MUST still be fetched with the same `serial`", "loses serial"),
    (
        "A glaze created before the service restarts MUST be readable after the restart, with the same"
        " `serial`",
        "loses serial",
    ),
    ("A change to a glaze's `finish` MUST survive a restart", "forgets changes"),
    ("A glaze's changed price MUST survive a restart", "forgets changes"),
    ("A glaze renamed with PATCH /glazes/{id} MUST keep its new `name` after a restart", "forgets changes"),
    (
        "Given a glaze has been added and then renamed When the app restarts Then GET /glazes/{id} still"
        " returns the glaze under its new name",
        "forgets changes",
    ),
    (
        "Given a glaze whose `price_cents` was changed to 7, When the app restarts, Then GET /glazes/{id}"
        " still shows `price_cents` 7",
        "forgets changes",
    ),
    ("A deleted glaze MUST stay deleted after a restart", "forgets changes"),
    ("Pots added to a batch MUST still be there after the service restarts", "forgets pots"),
    ("A pot added to a batch MUST still be listed by GET /batches/{id}/pots after a restart", "forgets pots"),
    (
        "Given a batch with a pot When the app restarts Then GET /batches/{id}/pots still lists that pot"
        " with the same `weight_g`",
        "loses weight_g",
    ),
]
LIMITS = [
    (
        "A glaze's `name` MUST be accepted at 40 characters (201) and refused at 41 (422) by POST /glazes",
        "one too long",
        "one too short",
    ),
    ("The `name` of a glaze MUST be accepted up to 40 characters and refused with 422 at 41", "one too long"),
    ("POST /glazes MUST accept a `price_cents` of 5000 (201) but refuse 5001 (422)", "one too dear"),
    ("POST /glazes MUST return 201 for a `price_cents` of 5000 and 422 for 5001", "one too dear"),
    (
        "A glaze's `price_cents` MUST be accepted at 1 and at 5000 (201), and refused at 0 and at 5001 (422)",
        "one too dear",
    ),
    ("Adding a second glaze with the same `name` and `finish` MUST return 409", "allows a second alike"),
    ("Adding a glaze with a `code` that another glaze already has MUST return 409", "allows a taken code"),
    (
        "Given a glaze that has a `code` When another glaze is added with the same `code` Then it returns"
        " 409",
        "allows a taken code",
    ),
]
ROLES = [
    ('GET /me MUST report `role` "potter" for a potter and "manager" for the manager', "has one role"),
    (
        "Given a glaze When DELETE /glazes/{id} is called Then the manager gets 204 and a potter gets 403",
        "allows potters",
    ),
    (
        "DELETE /glazes/{id} MUST return 403 for a potter and 204 for the manager",
        "allows potters",
        "forbids potters",
    ),
    (
        "A batch MUST be readable at GET /batches/{id}/weight by the manager (200) but not by a potter (403)",
        "allows potters",
    ),
]
ASSORTMENTS = [
    (
        'Given glazes of several finishes When GET /glazes?finish=satin Then each item has `finish` "satin"',
        "ignores filters",
    ),
    (
        "Given batches in different statuses When GET /batches?status=fired Then each item has `status`"
        ' "fired"',
        "ignores filters",
    ),
    (
        "Given a gloss and a matte When GET /glazes?finish=matte Then the matte is listed and the gloss is"
        " not",
        "ignores filters",
    ),
    (
        'Given one glaze in the "gloss" finish and another in "satin" When GET /glazes?finish=gloss Then the'
        " first is listed and the second is not",
        "ignores filters",
    ),
    (
        "Given a batch with pots of 300, 1200 and 50 `weight_g` When the batch is read Then `total_g` is"
        " 1550",
        "weighs the last",
    ),
]
PASTS = [
    ('Given a batch has been shipped When it is read Then `status` is "shipped"', "never ships"),
    (
        "Given a batch that a potter has loaded When GET /batches/{id}/pots Then it returns 1 item",
        "lists no pots",
    ),
    ("Given a batch with a pot of 70 `weight_g` When the batch is read Then `total_g` is 70", "starts heavy"),
    ("Deleting a glaze that a pot refers to MUST return 409", "allows deleting a used one"),
    ("DELETE /glazes/{id} MUST return 409 for a glaze that a batch uses", "allows deleting a used one"),
    (
        "Given a glaze that is in use When the manager deletes it Then it returns 409",
        "allows deleting a used one",
    ),
    (
        "Given a glaze and a pot that uses it When the manager deletes the glaze Then it returns 409",
        "allows deleting a used one",
    ),
    (
        "Given an unused glaze When the manager deletes it Then it returns 204 and it is gone",
        "deletes nothing",
    ),
    ("A glaze that no pot uses MUST be deletable (204) and MUST then no longer be listed", "deletes nothing"),
    (
        "Given a batch that has never been fired When the manager ships it Then it returns 409",
        "allows any move",
    ),
    ("Given a batch without any pots When its weight is requested Then `total_g` is 0", "starts heavy"),
    ("A new batch with no pots MUST have a `total_g` of 0", "starts heavy"),
    ("A batch that has already been fired MUST NOT be fired again (409)", "allows any move"),
    (
        "Given a pot whose batch has been fired When DELETE /batches/{id}/pots/{pot_id} Then it returns 409",
        "allows changing a fired batch",
    ),
    ('Given a cool batch When the manager ships it Then `status` is "shipped"', "never ships"),
    ('Given a shipped batch When it is read Then `status` is "shipped"', "never ships"),
]
LISTS = [
    ("A deleted glaze MUST no longer be in GET /glazes", "deletes nothing"),
    (
        "Given a loading batch and a fired one When GET /batches?status=loading Then the fired one is not"
        " listed",
        "ignores filters",
    ),
    (
        "Given a batch with a pot When the app restarts Then the pot is still in GET /batches/{id}/pots",
        "forgets pots",
    ),
    ('A fired batch MUST still be listed by GET /batches, with `status` "fired"', "hides fired"),
    ("A fired batch MUST remain in GET /batches", "hides fired"),
    ("A discontinued glaze MUST no longer appear in GET /glazes", "deletes nothing"),
    ("A removed pot MUST no longer be listed under its batch", "deletes nothing"),
    (
        "Given a batch with a pot When the manager deletes the pot Then the batch's pots no longer include"
        " it",
        "deletes nothing",
    ),
]
CASES = [*RESTARTS, *LIMITS, *ROLES, *ASSORTMENTS, *PASTS, *LISTS]

DOUBTFUL = [
    "A batch MUST have a `name`",
    "A new pot MUST have a `weight_g` of 1",
    "Given a glaze that has never been tasted When the manager deletes it Then it returns 204",
    'Given a batch that has not been unloaded When it is read Then `status` is "fired"',
    "Given a glaze that two pots use When the manager deletes it Then it returns 409",
    "Given a glaze that a fired batch uses When the manager deletes it Then it returns 409",
    "Given a batch with pots of 2 and 3 When it is read Then `total_g` is 5",
    "Given a batch with no pots with `weight_g` 5 When it is read Then `total_g` is 0",
    "Given a glaze When the manager deletes it Then it returns 204 and a potter gets 404",
    "A glaze's `name` MUST be refused at 41 (422)",
    "Given a glaze whose `shine` was changed to 7, When the app restarts, Then GET /glazes/{id} still shows"
    " `shine` 7",
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_it_tells_a_right_app_from_a_broken_one(app, case):
    Glazery.assert_tells_apart(app, *case)


@pytest.mark.parametrize("words", DOUBTFUL, ids=by_words(DOUBTFUL))
def test_a_doubtful_reading_goes_to_a_human(words):
    assert Glazery.plan_for(words).status != "planned"


def test_whoever_is_turned_away_tries_before_the_thing_is_gone():
    plan = Glazery.plan_for("DELETE /glazes/{id} MUST return 204 for the manager and 404 for a potter").plan
    assert [step.actor for step in plan.steps if step.method == "DELETE"] == ["potter", "manager"]


def test_a_thing_in_a_guarded_state_may_be_made_by_someone_else():
    plan = Glazery.plan_for("Given a loading batch When a potter fires it Then it returns 200").plan
    assert plan.steps[0].checks
    assert plan.steps[0].fallback_actors == ["manager"]
