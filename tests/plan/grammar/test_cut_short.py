"""A check beside words that were left over may be a misreading, and then shows no `unmet`."""

import pytest

from tests.support.depot import assert_judged
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("When GET /crates Then 200 And the shed's `stock` → `70`", HUMAN),
        ("POST /crates MUST take `size` `5` (`201`) and MUST reject `6` (`422`)", HUMAN),
        ("GET /crates MUST return 200 with `size` 2 and feel snappy", UNMET),
        ("GET /crates MUST feel snappy and MUST return 204", UNMET),
    ],
)
def test_only_a_check_that_stands_whole_refutes(app, words, verdict):
    assert_judged(app, verdict, words, reply({"size": 1}))


@pytest.mark.parametrize(("keys", "verdict"), [("ab", MET), ("ac", UNMET), ("ba", HUMAN), ("a", HUMAN)])
def test_an_array_gives_a_value_for_each_element(app, keys, verdict):
    words = 'When GET /crates?size=1 Then the `code` values in `items` are exactly ["a", "b"]'
    assert_judged(app, verdict, words, reply({"items": [{"code": one} for one in keys]}), beside=())
