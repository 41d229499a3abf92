from pathlib import Path

import pytest

from holdout.spec.notes import without_notes
from holdout.spec.read import read_spec
from holdout.spec.wording import kind_of
from tests.support.specs import bodies, read

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_auto_chooses_by_headings(path):
    assert read_spec(path).dialect == path.stem


def test_spec_kit():
    spec = read_spec(SAMPLES / "speckit.md")
    assert [(each.ref, each.line, each.kind) for each in spec.criteria] == [
        ("US1.1", 13, "scenario"),
        ("US1.2", 15, "scenario"),
        ("US2.1", 23, "scenario"),
        ("edge:1", 28, "prose"),
        ("FR-001", 40, "assertion"),
        ("SC-001", 50, "prose"),
    ]
    assert bodies(spec)["US1.1"].endswith('"Café",\n**Then** the status is 201')
    assert bodies(spec)["FR-001"] == "System MUST keep labels"
    assert [each.ref for each in spec.criteria if "NEEDS CLARIFICATION" in each.blocker] == ["US1.2"]


def test_ears():
    found = bodies(read_spec(SAMPLES / "ears.md"))
    assert list(found) == ["1.1", "1.2", "2.1"]
    assert found["1.2"].endswith("SHALL return:\n- status 422\n- an `error` field")


def test_openspec():
    scenario, bare = read_spec(SAMPLES / "openspec.md").criteria
    assert scenario.body == (
        'When a client posts the label "Café" as JSON\nAnd no kiln exists\n'
        "Then the response has:\n- status 201"
    )
    assert (scenario.title, scenario.line) == ("Valid kiln", 6)
    assert scenario.background == "The API SHALL add kilns at `POST /kilns`."
    assert (bare.body, bare.kind, bare.background) == ("`GET /health` SHALL return 200.", "assertion", "")


def test_a_checklist_has_every_list_of_criteria_and_no_builders_work():
    assert bodies(read_spec(SAMPLES / "checklist.md")) == {
        "ac:1": "GET /kilns returns 200",
        "ac:2": 'POST /kilns with label "Café" returns 201\nand the label comes back',
        "dod:1": "Lint passes",
    }


@pytest.mark.parametrize("dialect", ["auto", "speckit", "ears", "openspec", "checklist"])
def test_no_choice_of_dialect_reads_half_a_file(dialect, tmp_path):
    spec = read(
        tmp_path,
        """
        ### Requirement: One
        #### Scenario: Two
        - **WHEN** a
        - **THEN** b
        ## Scenarios
        - holdout: c MUST hold
        ## Acceptance Criteria
        - d
        ## What done looks like
        - [ ] e
        ## Elsewhere
        - **NFR-1**: f
        """,
        dialect=dialect,
    )
    assert list(bodies(spec).values()) == ["When a\nThen b", "c MUST hold", "d", "e", "f"]
    assert [each.holdout for each in spec.criteria] == [False, True, False, False, False]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("## Done when\n- a\n- b", ["a", "b"]),
        ("Acceptance Criteria\n---\n1) a", ["a"]),
        ("## ✅ 3. **ACCEPTANCE CRITERIA:**\n* AC3 — a", ["a"]),
        ("**Acceptance criteria:**\n- a\n\n**Out of scope:**\n- b", ["a"]),
        ("Done when: GET /a returns 200", ["GET /a returns 200"]),
        ("## Tasks\n### Task 1\n- [ ] a\n#### Acceptance criteria\n- b\n### Task 2\n- [ ] c", ["b"]),
        (
            "## Acceptance criteria\n### Tasks\n- GET /tasks returns 200\n- [ ] code it",
            ["GET /tasks returns 200"],
        ),
        ("## Acceptance criteria\n1. Given a\n   When b\n   Then c", ["Given a\nWhen b\nThen c"]),
        ("## Acceptance criteria\n**Given** a\n**Then** b\n---\n", ["**Given** a\n**Then** b"]),
        ("## Acceptance criteria\n- Given a\n- When b\n- Then c", ["Given a\nWhen b\nThen c"]),
        ("## Acceptance criteria\n> Given a, then b", ["Given a, then b"]),
        (
            "## Acceptance criteria\n```gherkin\nScenario: x\n  Given a\n  Then b\n"
            "Scenario: y\n  When c\n  Then d\n```",
            ["Given a\nThen b", "When c\nThen d"],
        ),
        (
            "## Acceptance criteria\n- Errors:\n  - GET /a returns 404\n  - GET /b returns 400",
            ["GET /a returns 404", "GET /b returns 400"],
        ),
        (
            "## Acceptance criteria\n### As an admin\n- GET /a returns 200\n### Others\n- GET /b returns 200",
            ["As an admin\n- GET /a returns 200", "GET /b returns 200"],
        ),
        (
            "## Acceptance criteria\n| # | When | Then |\n|---|---|---|\n| 1 | a | b |\n| 2 | c | d |",
            ["When a\nThen b", "When c\nThen d"],
        ),
        ("## Design\n```\nunclosed\n## Acceptance criteria\n- a", ["a"]),
        ("```\n## Acceptance criteria\n- a\n```\n## Acceptance criteria\n- b", ["b"]),
    ],
)
def test_layouts(markdown, expected, tmp_path):
    assert list(bodies(read(tmp_path, markdown)).values()) == expected


def test_an_id_used_twice_still_names_one_criterion(tmp_path):
    spec = read(tmp_path, "## Acceptance criteria\n- AC-1: a\n- AC-1: b")
    assert [(each.ref, each.id) for each in spec.criteria] == [("AC-1", "AC-1"), ("AC-1~2", "AC-1~2")]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("when it rains then it pours", "scenario"),
        ("_Given_ a, _then_ b", "scenario"),
        ("THE api SHALL answer", "assertion"),
        ("`GET /health` returns ok", "assertion"),
        ("POST /kilns → 201", "assertion"),
        ("GET /kilns is documented", "prose"),
        ("it has <b>style</b>", "prose"),
    ],
)
def test_the_class_rule(text, kind):
    assert kind_of(text) == kind


def test_a_builders_notes_are_cut_from_context():
    kept = without_notes((SAMPLES / "checklist.md").read_text(encoding="utf-8"))
    assert "Lint passes" in kept
    assert "repository" not in kept
    assert "my machine" not in kept
