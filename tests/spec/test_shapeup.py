import pytest

from holdout.errors import HoldoutError
from tests.support.trees import ExampleTree, edit

DRIFTED_TASK = """---
id: TASK-003
status: done
---
## Context
- [ ] not a criterion
## ✅ acceptance criteria (binding)
### ✅ Baseline
- [x] AC1 — Booking twice answers 409
      and keeps the first booking
  - also after a restart
<!-- - [ ] commented out -->
- [ ] `pnpm test` MUST exit 0
- [ ] Clicking "Add" shows the kiln
- [ ] The database MUST hold one row
- [ ] ⏳ BLOCKED: GET /slots returns 200
- [ ] It feels calm
- GET /plain returns 200
## Execution Log
- [x] changed src/secret.ts
### 🧪 BDD Scenarios
- Given a slot When it is booked Then it is listed
### 🔢 Boundary Values
- [ ] When the slot is taken:
  - [ ] POST /bookings returns 409
## Non-Go
- [ ] Cancelling
"""


@pytest.fixture
def tree(tmp_path):
    return ExampleTree(tmp_path)


def test_a_task_gives_its_boxes_done_when_tables_and_surface_rows(tree):
    spec = tree.read(task="TASK-001")
    assert (spec.dialect, spec.defects) == ("shapeup", ())
    rules = ["SC-AC", "SC-DONE-WHEN", "SC-REQ", "SC-RES", "SC-ERR", "TSC-1"]
    assert list(dict.fromkeys(criterion.tags[2] for criterion in spec.criteria)) == rules
    bodies = tree.bodies(task="TASK-001")
    assert bodies["TASK-001:AC3"] == '`POST /kilns` with body `{"label": ""}` returns 422'
    assert bodies["post-kilns:label-long"] == "POST /kilns with `label` of 81 characters MUST return 422"
    assert "POST /kilns without `label`" in bodies["UC-RegisterKiln:TS-REQ-label-missing"]
    assert "no client can provoke POST /kilns 5xx" in spec.left_to_others[-1]


def test_boxes_are_read_through_drift_and_the_builders_log_is_not(tree):
    (tree.spec / "tasks/TASK-003-drift.md").write_text(DRIFTED_TASK, encoding="utf-8")
    boxes = [each for each in tree.read(task="task-003").criteria if "SC-AC" in each.tags]
    assert [(each.ref.partition(":")[2], each.tags[0]) for each in boxes] == [
        ("AC1", "cmd"), ("AC2", "manual"), ("AC3", "ui"), ("AC4", "data"), ("AC5", "manual"),
        ("AC6", "manual"), ("item1", "cmd"), ("AC7", "manual"), ("AC8", "cmd"),
    ]  # fmt: skip
    assert boxes[0].body == "Booking twice answers 409\nand keeps the first booking\n- also after a restart"
    assert boxes[0].line == 9
    assert boxes[-1].body == "When the slot is taken: POST /bookings returns 409"


def test_files_saved_on_windows_read_the_same(tree):
    clean = tree.read().criteria
    for file in tree.project.rglob("*.md"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert tree.read().criteria == clean


def test_a_stock_box_with_words_of_its_own_stays_a_criterion(tree):
    assert "TASK-001:AC2" not in tree.bodies()
    edit(tree.task, "]] table", "]] table and is logged")
    assert "TASK-001:AC2" in tree.bodies()


def test_a_task_with_no_boxes_cannot_pass(tree):
    edit(tree.task, "## Acceptance Criteria", "## Thoughts")
    assert "no boxes" in tree.read(task="TASK-001").criteria[0].blocker


def test_a_variant_is_its_own_task_and_touches_only_its_contracts(tree):
    bodies = tree.bodies(task="TASK-002.be")
    assert "TASK-002.be:AC1" in bodies
    assert not any(ref.startswith(("TASK-001", "post-kilns")) for ref in bodies)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"task": "TASK-002"}, "The tasks are: TASK-001, TASK-002.be"),
        ({"feature": "other"}, "the tree of kiln-register"),
        ({"dimensions": ["speed"]}, "no dimension speed. Choose from spec-conformance"),
    ],
)
def test_a_wrong_name_lists_the_right_ones(tree, options, message):
    with pytest.raises(HoldoutError, match=message):
        tree.read(**options)


@pytest.mark.parametrize(
    "written",
    [
        "## Done When (feature)\n1. GET /a returns 200\n2. GET /b\n   returns 200\n## Risks\n- none",
        "**Done when** (feature level):\n- GET /a returns 200\n- GET /b returns 200\n\n**Risks**\n- none",
        "- TASK-001 done when: GET /a returns 200\n- TASK-002 done when: GET /c returns 200\n\n"
        "Done when: GET /b returns 200\n\nMore prose.",
        "| Task | Done when |\n|--|--|\n| TASK-001 | GET /a returns 200 |\n| all | GET /b returns 200 |",
    ],
)
def test_each_form_of_done_when(tree, written):
    (tree.spec / "scope-summary.md").write_text(f"# Scope\n{written}\n", encoding="utf-8")
    found = [each.text for each in tree.read(task="TASK-001").criteria if "SC-DONE-WHEN" in each.tags]
    assert found == ["GET /a returns 200", "GET /b returns 200"]


def test_table_cells_that_no_schema_states_stay_criteria(tree):
    edit(tree.contract, "required, min 1,", "required, not a swear word, min 1,")
    edit(tree.contract, "| id | string | non-empty | the list |", "| id | string | is sortable | the list |")
    edit(tree.contract, "| no such kiln |", "| ⏳ TBD |")
    criteria = {each.ref: each for each in tree.read().criteria}
    assert "not a swear word" in criteria["post-kilns:label-rule"].body
    assert criteria["post-kilns:201-id"].body.endswith("`id` is sortable")
    assert criteria["get-kilns-id:not_found-body"].blocker.startswith("CONTRACT GAP")


def test_the_tables_become_openapi_under_the_endpoint_base(tree):
    edit(tree.contract, "Base: `/kilns`", "Base: `https://api.example/v1/kilns`")
    edit(tree.contract, "| id | string | non-empty | the detail", "| shelves[].id | int? | — | the detail")
    paths = tree.read().apis[0]["paths"]
    assert list(paths) == ["/v1/kilns", "/v1/kilns/{id}"]
    schema = paths["/v1/kilns/{id}"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    assert schema["required"] == ["label"]
    assert schema["properties"]["shelves"]["items"]["properties"]["id"]["anyOf"][0] == {"type": "integer"}


@pytest.mark.parametrize(
    ("file", "old", "new", "defect"),
    [
        ("task", "INV-01", "INV-011", "CMP-1: no task that lists UC-RegisterKiln cites or restates INV-01"),
        ("task", "[UC-RegisterKiln]", "[]", "CMP-2: no task has UC-RegisterKiln"),
        ("use_case", "| TS-ERR-invalid_label", "| TS-9", "TSC-2: invalid_label has no TS-ERR-invalid_label"),
        ("use_case", "| D4 |", "| a hunch |", "TSC-2: TS-NOGO-01 cites none"),
        ("use_case", "## Test Surface", "## Ideas", "TSC-2: UC-RegisterKiln has no Test Surface rows"),
    ],
)
def test_the_tree_itself_can_fail(tree, file, old, new, defect):
    edit(getattr(tree, file), old, new)
    assert any(defect in each for each in tree.read().defects)


def test_only_the_task_and_not_its_log_backs_an_invariant(tree):
    edit(tree.task, "INV-01", "")
    edit(tree.task, "3/3 pass", "INV-01 is done")
    assert "CMP-1" in tree.read().defects[0]
    edit(tree.task, "returns 422 ()", "returns 422: a kiln's label is never blank")
    assert tree.read().defects == ()


def test_which_dimensions_are_active(tree):
    def active(**options):
        spec = tree.read(dimensions_dir=tree.dimensions, **options)
        return list(dict.fromkeys(check.dimension.id for check in spec.checks))

    tree.add_dimension(
        "web-only", "all-pass", "GET / returns 200", front="enabled: true\napplies_to: {variant: web}"
    )
    assert active() == ["spec-conformance", "completeness", "test-surface-conformance", "operability"]
    edit(tree.use_case, "## Invariants", "## Ideas")
    registry = "| id | enabled |\n|--|--|\n| security | ✅ true |\n| `operability` | ⛔ false |\n"
    (tree.dimensions / "_registry.md").write_text(registry, encoding="utf-8")
    assert active() == ["spec-conformance", "test-surface-conformance", "security"]
    assert active(dimensions=["operability", "web-only", "tdd-surface"]) == ["operability"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("id: operability", ""), ("all-pass", "most"), ("probe: cmd", "probe: vibes"), ("- id:", "- [id:")],
)
def test_a_malformed_dimension_is_skipped_with_a_warning(tree, old, new):
    edit(tree.dimensions / "operability.md", old, new)
    spec = tree.read(dimensions_dir=tree.dimensions)
    assert "operability.md is skipped" in spec.warnings[0]
    assert "malformed" in spec.ignored["operability"]


def test_security_follows_the_contracts_access_rule(tree):
    assert "post-kilns:sec-anonymous" not in tree.bodies(dimensions=["security"])
    edit(tree.contract, "Auth: none", "Auth: Bearer JWT")
    sentence = tree.bodies(dimensions=["security"])["post-kilns:sec-anonymous"]
    assert sentence == "POST /kilns without credentials MUST return 401 or 403"


def test_a_budget_with_a_condition_is_not_simplified(tree):
    edit(tree.spec / "_index.md", "500 ms.", "500 ms with 100 users.")
    assert [*tree.bodies(dimensions=["performance"]).values()] == [
        "`GET /kilns` has a p95 under 500 ms with 100 users."
    ]
