import pytest

from holdout.errors import SettingsError, SpecError
from holdout.limits import Limits
from holdout.spec.read import read_spec

CHECKLIST = "## Acceptance Criteria\n- GET /a returns 200\n"
OPENAPI = (
    "openapi: 3.0.0\ninfo: {title: a, version: '1'}\n"
    "paths: {/a: {get: {responses: {'200': {description: b}}}}}\n"
)


def folder(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def refs(spec):
    return [(each.ref, each.id) for each in spec.criteria]


def test_each_file_is_read_in_its_own_dialect(tmp_path):
    files = {
        "a.md": "## DONE\n- [ ] tidy",
        "b/c.feature": "Feature: c\nScenario: d\n When e",
        "tasks.md": CHECKLIST,
        "README.md": "# Specs",
    }
    spec = read_spec(folder(tmp_path, files))
    assert spec.dialect == "faff+gherkin+checklist"
    assert refs(spec) == [("a.md#done:1", None), ("b/c.feature#scenario:1",) * 2, ("tasks.md#ac:1",) * 2]
    assert spec.warnings == (f"{tmp_path / 'README.md'} has no criteria.",)


def test_working_papers_archives_and_source_are_not_read(tmp_path):
    others = ["tasks.md", "plan.md", "checklists/a.md", "changes/archive/a/spec.md", ".git/a.md", "app.py"]
    spec = read_spec(folder(tmp_path, dict.fromkeys(["spec.md", *others], CHECKLIST)))
    assert spec.files == (tmp_path / "spec.md",)


def test_a_contract_is_the_spec_only_when_there_is_no_other(tmp_path):
    assert read_spec(folder(tmp_path, {"openapi.yaml": OPENAPI})).dialect == "contract"
    assert (
        read_spec(folder(tmp_path, {"spec.md": "# Feature Specification: a\n" + CHECKLIST})).dialect
        == "speckit"
    )


def test_a_folder_with_no_spec_is_refused(tmp_path):
    with pytest.raises(SpecError, match="holds no"):
        read_spec(tmp_path)


@pytest.mark.parametrize("limits", [Limits(criteria=1), Limits(spec_bytes=len(CHECKLIST) + 1)])
def test_limits_hold_for_the_whole_folder(limits, tmp_path):
    with pytest.raises(SpecError, match=r"limits\."):
        read_spec(folder(tmp_path, {"a.md": CHECKLIST, "b.md": CHECKLIST}), limits=limits)


def test_an_unknown_dialect_is_refused(tmp_path):
    with pytest.raises(SettingsError, match="Choose one of auto"):
        read_spec(tmp_path, dialect="cucumber")
