import re

import pytest
import yaml

from tests.support.cli import run_cli
from tests.support.trees import ExampleTree, edit

HOLDS, FAILS = "GET /health MUST return 200", "GET /health MUST return 418"


@pytest.fixture
def tree(tmp_path):
    return ExampleTree(tmp_path)


def front(text):
    return yaml.safe_load(text.split("---\n")[1])


def test_a_pass_names_what_was_not_judged_and_never_ticks(tree):
    every = (
        "spec-conformance,tdd-surface,completeness,test-surface-conformance,security,performance,operability"
    )
    before = (tree.spec / "tasks/TASK-002.be-fire-a-kiln.md").read_text(encoding="utf-8")
    ran = tree.judge("--feature", "kiln-register", "--dimensions-dir", "dimensions", "--dimensions", every)
    assert ran.code == 0, ran.stderr
    report = tree.report("FEATURE-kiln-register")
    assert "\nOVERALL: PASS on the judged dimensions" in report
    assert "- tdd-surface TDD-1:" in report
    assert "## Bugs\n\nNone." in report
    assert "| UC-RegisterKiln / TS-NOGO-01 |" in report
    keys = front(report)
    assert (keys["task"], keys["verdict"], keys["bug_count"]) == ("FEATURE", "pass", 0)
    assert keys["dimensions_ignored"] == ["tdd-surface", "integration"]
    after = (tree.spec / "tasks/TASK-002.be-fire-a-kiln.md").read_text(encoding="utf-8")
    assert re.sub(r"eval_.*\n", "", after) == before
    assert front(after)["eval_report"] == "[[evaluation/EVAL-FEATURE-kiln-register]]"


def test_a_failure_is_a_bug_and_unticks_only_refuted_boxes(tree):
    edit(tree.task, "\n## Execution Log", "- [x] It feels calm\n\n## Execution Log")
    before = b"\xef\xbb\xbf" + tree.task.read_bytes().replace(b"\n", b"\r\n").rstrip()
    tree.task.write_bytes(before)
    tree.task.chmod(0o640)
    for _ in range(2):
        assert tree.judge("--task", "TASK-001", defect="accepts-blank").code == 1
        report, after = tree.report(), tree.task.read_bytes()
        line = int(
            re.search(
                r"\(AC3\)\ntask: TASK-001\nlocation: POST /kilns \(\S+\.md:(\d+)\)\nrepro: curl", report
            )[1]
        )
        assert after.split(b"\n")[line - 1].startswith(b'- [ ] `POST /kilns` with body `{"label": ""}`')
    unticked = before.replace(b"[x] Request", b"[ ] Request").replace(
        b'[x] `POST /kilns` with body `{"label": ""}', b'[ ] `POST /kilns` with body `{"label": ""}'
    )
    assert re.subn(rb"eval_.*\r\n", b"", after) == (unticked, 3)
    assert tree.task.stat().st_mode & 0o777 == 0o640
    assert "OVERALL: FAIL — spec-conformance, test-surface-conformance failed" in report
    assert re.search(r"\| AC4 \| \[manual\] It feels calm \| ❌ FAIL \| NO EVIDENCE", report)
    assert "ts_row: | TS-INV-01 |" in report
    run_state = (tree.state / "run-state.md").read_text()
    assert run_state.count("eval_TASK-001") == 1
    assert front(run_state)["eval_TASK-001"]["bug_count"] == report.count("### BUG-") == 4


def test_a_manual_box_passes_once_it_is_waived(tree):
    edit(tree.task, "\n## Execution Log", "- [x] `pnpm test` exits 0\n\n## Execution Log")
    assert tree.judge("--task", "TASK-001").code == 3
    assert front(tree.report())["verdict"] == "fail"
    sign_off = ("--spec", tree.spec, "--waivers", "waivers.yaml", "--by", "tester", "--reason", "ran it")
    assert run_cli("waive", "TASK-001:AC4", *sign_off, cwd=tree.project).code == 0
    assert tree.judge("--task", "TASK-001", "--waivers", "waivers.yaml").code == 0
    assert front(tree.report())["verdict"] == "pass"
    assert "WAIVED by tester" in tree.report()


def test_a_gap_in_the_tree_fails_the_run_though_the_app_is_right(tree):
    edit(tree.task, "[UC-RegisterKiln]", "[]")
    ran = tree.judge("--task", "TASK-002.be")
    assert (ran.code, ran.json["aggregate"]) == (1, "meets-spec")
    assert "## completeness — FAIL" in tree.report("TASK-002.be")
    assert "next: ba-pitch-analyzer --tasks-only" in tree.report("TASK-002.be")


def test_each_threshold_and_one_failing_dimension_fails_the_whole(tree):
    expected = {
        "all": ("all-pass", FAILS, "FAIL"),
        "lenient": ("no-critical", FAILS, "PASS"),
        "one": ("count<=1", FAILS, "PASS"),
        "zero": ("count<=0", FAILS, "FAIL"),
        "half": ("score>=50", FAILS, "PASS"),
        "most": ("score>=51", FAILS, "FAIL"),
        "unchecked": ("count<=1", "It feels calm", "FAIL"),
    }
    for name, (threshold, second, _) in expected.items():
        tree.add_dimension(name, threshold, HOLDS, second)
    tree.judge("--task", "TASK-001", "--dimensions-dir", "dimensions", "--dimensions", ",".join(expected))
    verdicts = dict(re.findall(r"^## (\w+) — (\w+)", tree.report(), re.MULTILINE))
    assert verdicts == {name: verdict for name, (_, _, verdict) in expected.items()}
    assert front(tree.report())["verdict"] == "fail"


def test_security_and_performance_can_fail(tree):
    edit(tree.contract, "Auth: none", "Auth: Bearer")
    edit(tree.spec / "_index.md", "500 ms", "0.001 ms")
    options = ("--dimensions", "security,performance", "--header", "Authorization: Bearer opens-all")
    ran = tree.judge("--task", "TASK-001", *options)
    assert ran.verdicts["post-kilns:sec-anonymous"] == ran.verdicts["get-kilns:p95"] == "unmet"
    assert "OVERALL: FAIL — security, performance failed" in tree.report()


def test_an_old_pass_is_withdrawn_before_the_app_starts_and_a_dead_app_is_one_bug(tree):
    assert tree.judge("--task", "TASK-001").code == 0
    ticks = tree.task.read_text(encoding="utf-8").count("[x]")
    peek = "cat .shapeup-sdlc/*/evaluation/* docs/*/*/spec/tasks/TASK-001* > seen; exit 1"
    assert tree.judge("--task", "TASK-001", start=peek).code == 3
    assert re.findall(r"verdict: (\w+)", (tree.project / "seen").read_text(encoding="utf-8")) == ["fail"] * 2
    assert front(tree.report())["bug_count"] == tree.report().count("### BUG-1 — critical") == 1
    assert tree.task.read_text(encoding="utf-8").count("[x]") == ticks
