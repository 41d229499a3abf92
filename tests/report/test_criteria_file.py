import json
import shutil

import pytest

from tests.support.cli import ROOT, run_cli
from tests.support.trees import KILNS


@pytest.fixture
def grade(tmp_path):
    shutil.copytree(ROOT / "examples/contract-loop/contracts", tmp_path / "contracts")

    def grade(defect="", start=KILNS, spec="contracts"):
        options = ("--spec", spec, "--criteria", "criteria.json", "--start", start)
        return run_cli(*options, cwd=tmp_path, env={"KILNS_DEFECT": defect})

    return grade


def entries(folder, name="criteria.json"):
    return json.loads((folder / name).read_text(encoding="utf-8"))["criteria"]


def test_the_file_is_created_and_every_entry_is_regraded(grade, tmp_path):
    ran = grade()
    assert ran.code == 0, ran.stderr
    first = entries(tmp_path)
    assert [each["id"] for each in first] == [f"C{number}" for number in range(1, len(ran.rows) + 1)]
    assert first[0]["source"] == "openapi.yaml#/paths/~1kilns/post"
    assert all(each["passed"] and each["evidence"] and each["feedback"] is None for each in first)

    assert grade("loses-label").code == 1
    (failed,) = [each for each in entries(tmp_path) if not each["passed"]]
    assert failed["statement"] == "GET /kilns/{id} MUST return 200 and the body matches the documented schema"
    assert failed["evidence"] is None
    assert "curl" in failed["feedback"]

    assert grade(start="cp criteria.json seen.json; exit 1").code == 3
    assert not any(each["passed"] for each in entries(tmp_path) + entries(tmp_path, "seen.json"))


def test_someone_elses_entries_keep_their_ids_order_and_keys(grade, tmp_path):
    theirs = [
        {"id": "C9", "statement": "GET /health returns 200", "passed": False, "owner": "api"},
        {"id": "C2", "statement": "GET /health returns 418", "passed": True, "evidence": "trust me"},
        {"id": "X", "statement": "The handler imports the shared types", "passed": True},
    ]
    (tmp_path / "criteria.json").write_text(json.dumps({"weight": 0.10, "criteria": theirs}))
    assert grade().code == 1
    graded = entries(tmp_path)
    assert [(each["id"], each["passed"]) for each in graded[:4]] == [
        ("C9", True), ("C2", False), ("X", False), ("C10", True),
    ]  # fmt: skip
    assert (graded[0]["owner"], graded[1]["evidence"]) == ("api", None)
    assert "reader of the code" in graded[2]["feedback"]
    assert list(json.loads((tmp_path / "criteria.json").read_text())) == ["weight", "criteria"]


def test_holdout_scenarios_are_graded_by_name_only(grade, tmp_path):
    assert grade("fires-twice", spec=ROOT / "examples/kilns/spec.md").code == 1
    passed = {each["statement"]: each["passed"] for each in entries(tmp_path)}
    assert [passed[f"Holdout scenario scenarios:{number} holds"] for number in (9, 10)] == [False, True]
    assert "already_firing" not in (tmp_path / "criteria.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ['{"criteria": [', "[]", '{"criteria": [{"id": "C1"}]}'])
def test_a_broken_file_is_refused_and_kept(grade, tmp_path, text):
    (tmp_path / "criteria.json").write_text(text)
    ran = grade()
    assert (ran.code, (tmp_path / "criteria.json").read_text()) == (2, text)
    assert "criteria.json" in ran.stderr
