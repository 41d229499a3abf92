from holdout.spec.faff.reader import read_faff

SPEC = """## Scenarios

- Squad order.
  Given these requests have been sent:
  1. POST /teams with {"name": "A"}

  When GET /teams Then `total` is 1
"""


def test_a_when_that_a_blank_line_cuts_off_from_its_given_is_not_judged():
    *_, last = read_faff(SPEC, "spec.md")
    assert "cuts line 7 off from the Given on line 4" in last.blocker


def test_a_when_with_no_given_above_it_is_judged():
    *_, last = read_faff("## Scenarios\n\n- Health.\n\n  When GET /health Then it returns 200\n", "spec.md")
    assert not last.blocker
