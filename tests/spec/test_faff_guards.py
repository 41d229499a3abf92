from pathlib import Path

import pytest

from holdout.spec.read import read_spec
from tests.support.specs import judged, read

SAMPLE = Path(__file__).with_name("samples") / "faff.md"


def skipped(spec):
    return {each.line: each.blocker for each in spec.criteria if each.skipped}


def test_a_spec_with_every_sharp_edge(tmp_path):
    spec = read(
        tmp_path,
        """
        ## Scenarios

        These follow the Given/When/Then form.

        ## What counts as done

        - [ ] [ac-1] `GET /kilns` MUST return 200
          and be JSON, with <!-- soon -->
            * a `label`
        - [ ] GET /health returns 200
        - DELETE /kilns MUST return 405

        ## DONE

        - [ ] PUT /kilns MUST return 405
        """,
    )
    intro, whole, prose, plain, hidden = spec.criteria
    assert [(each.ref, each.id, each.line) for each in spec.criteria] == [
        ("scenarios:1", "scenarios:1", 3),
        ("done:1", "done:1", 7),
        ("done:2", None, 10),
        ("line:11", None, 11),
        ("line:15", None, 15),
    ]
    assert "leading `>`" in intro.blocker
    assert whole.text == "`GET /kilns` MUST return 200"
    assert whole.body == "`GET /kilns` MUST return 200\nand be JSON, with\n- a `label`"
    assert (prose.kind, "adding MUST" in prose.hint) == ("prose", True)
    assert plain.skipped and "line 11" in plain.blocker and "- [ ]" in plain.blocker
    assert hidden.skipped and 'line 5 has the word "done"' in hidden.blocker


def test_an_earlier_done_heading_hides_nothing():
    assert list(skipped(read_spec(SAMPLE))) == [21, 22]


@pytest.mark.parametrize(
    ("markdown", "whole"),
    [
        ("Given a\n\nWhen b\nThen c", "Given a\nWhen b\nThen c"),
        ("```\nGiven a\nWhen b\n\nThen c\n\nAnd d\n```", "Given a\nWhen b\nThen c\nAnd d"),
        ("Given a\nGiven b\nWhen c\nThen d", "Given a\nGiven b\nWhen c\nThen d"),
        ("Given POST /a/<id>\nGiven b\nWhen c\nThen d", "Given POST /a/<id>\nGiven b\nWhen c\nThen d"),
        ("- Given a\n- When b\n- Then c\n- And d MUST hold", "Given a\nWhen b\nThen c\nAnd d MUST hold"),
        ("- Given a\n- Then b\n- When c\n- Then d", "Given a\nThen b\nWhen c\nThen d"),
        ("Given a\nThen it has\n- b\n- c", "Given a\nThen it has\n- b\n- c"),
        ("When a\nThen it has the label\ngiven above", "When a\nThen it has the label\ngiven above"),
        ("- GET /a MUST return 200\n  - with `b`", "GET /a MUST return 200\n- with `b`"),
        ("- GET /a MUST return 200\n\n  unless it rains", "GET /a MUST return 200\nunless it rains"),
        ("- As an admin:\n  - GET /a MUST return 200", "As an admin:\n- GET /a MUST return 200"),
        ("Signed-out users:\n\n- GET /a MUST return 401", "Signed-out users:\n- GET /a MUST return 401"),
        ("### When signed out\n\n- GET /a MUST return 401", "When signed out\n- GET /a MUST return 401"),
        ("Given a\nThen b is <c>\n\n| c |\n| 1 |", "Given a\nThen b is <c>\n| c |\n| 1 |"),
        (
            'When I POST /a with\n\n```json\n{\n\n  "b": 1\n}\n```\n\nThen c',
            'When I POST /a with\n```json\n{\n\n  "b": 1\n}\n```\nThen c',
        ),
    ],
)
def test_a_scenario_in_pieces_is_judged_once_and_whole(markdown, whole, tmp_path):
    assert judged(read(tmp_path, f"## Scenarios\n\n{markdown}\n")) == [whole]


@pytest.mark.parametrize(
    "markdown",
    [
        "Given a Then b\nGiven c Then d",
        "Given a Then b\n\nWhen c Then d",
        "- Given a Then b\n- When c Then d",
        "```\nGiven a Then b\n```\n- GET /c MUST return 200",
        "- Given a, GET /a MUST return 200\n- Given b, GET /b MUST return 200",
        "- Errors\n  - GET /a MUST return 404\n  - GET /b MUST return 400",
        "### One\nGiven a Then b\n### Two\nGiven c Then d\n---",
    ],
)
def test_separate_scenarios_stay_separate(markdown, tmp_path):
    found = judged(read(tmp_path, f"## Scenarios\n\n{markdown}\n"))
    assert len(found) == 2
    assert not any("\n" in body for body in found)


def test_an_item_that_an_unclosed_fence_draws_into_scenarios_is_still_judged(tmp_path):
    spec = read(tmp_path, "## Scenarios\n```\nGiven a Then b\n\n## DONE\n- [ ] c MUST")
    assert judged(spec) == ["Given a Then b", "c MUST"]


def test_a_background_goes_before_every_scenario(tmp_path):
    spec = read(tmp_path, "## Scenarios\nBackground:\nGiven a\n\nGiven b Then c\n\nGiven d Then e\n")
    assert judged(spec) == ["Given a\nGiven b Then c", "Given a\nGiven d Then e"]


def test_a_scenario_in_a_comment_is_not_run(tmp_path):
    spec = read(tmp_path, "## Scenarios\n\n<!--\nGiven a Then b\n-->\n\nGiven c Then `<!-- d -->`\n")
    assert judged(spec) == ["Given c Then `<!-- d -->`"]


def test_a_done_item_keeps_its_fenced_body_and_later_paragraphs(tmp_path):
    spec = read(
        tmp_path,
        """
        ## DONE
        - [ ] POST /a MUST return 201 for

          ```json
          {"b": 1}
          ```

          and echo it
          - [ ] GET /a MUST return 200
          - and log it
        """,
    )
    assert judged(spec) == [
        'POST /a MUST return 201 for\n```json\n{"b": 1}\n```\nand echo it\n- and log it',
        "GET /a MUST return 200",
    ]
    assert not skipped(spec)


@pytest.mark.parametrize(
    ("markdown", "line", "mend"),
    [
        ("## DONE\n- [ ] a MUST\n1. [ ] b MUST", 3, "- [ ]"),
        ("## DONE\n- [ ] a MUST\n\nAlso, b MUST hold.", 4, "- [ ]"),
        ("## DONE\n- [ ] a MUST\n## Done (phase 2)\n- [ ] b", 4, "hides"),
        ("## Scenarios\n- a MUST\n## Scenarios, more\n- b MUST", 4, "only the Scenarios section on line 1"),
        ("## Test scenarios\nGiven a Then b\n## DONE\n- [ ] c MUST", 2, '"## Scenarios"'),
        ("## Scenarios\n- a MUST\n### Marking it done\n- b MUST", 4, "Line 3 ends"),
        ("## Scenarios\n- a MUST\n\nconfidence: high\n\n- b MUST", 6, "Line 4 ends"),
        ("## DONE\n- [ ] a MUST\n```\n- [ ] b MUST", 4, "fence opened on line 3"),
        ("## Scenarios\n- a MUST\n## Design\n```\nx\n## DONE\n- [ ] b MUST", 7, "fence opened on line 4"),
        ("## Acceptance criteria\n- a\n## DONE\n- [ ] b MUST", 2, "--dialect checklist"),
    ],
)
def test_a_lost_requirement_gets_a_row_with_its_mend(markdown, line, mend, tmp_path):
    lost = skipped(read(tmp_path, markdown, dialect="faff"))
    assert list(lost) == [line]
    assert mend in lost[line]


def test_notes_and_closing_matter_are_not_lost_requirements(tmp_path):
    spec = read(
        tmp_path,
        """
        ## DONE

        All of these:

        - [ ] GET /a MUST return 200

        confidence: high

        ```faff-contract:spec-readiness
        {"note": "it must be ready"}
        ```

        ### Completion notes

        - I wrote app.py
        """,
    )
    assert [each.body for each in spec.criteria] == ["GET /a MUST return 200"]


def test_a_status_that_wraps_to_the_next_line_is_no_list_marker(tmp_path):
    spec = read(tmp_path, "## DONE\n\n- [ ] GET /a MUST return 200 or\n  204.\n")
    assert spec.criteria[0].body == "GET /a MUST return 200 or\n204."


def test_a_title_above_its_given_is_told_to_join_it(tmp_path):
    title, steps = read(
        tmp_path, "## Scenarios\n- **Health**\n  Given it is up When GET /a Then 200\n"
    ).criteria
    assert (title.kind, steps.kind) == ("prose", "scenario")
    assert "on one line" in title.hint
