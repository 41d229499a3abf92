from dataclasses import replace

import pytest

from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.spec.criterion import Criterion
from holdout.verdict.result import Waiver
from holdout.verdict.waivers import log_waiver, read_waivers
from tests.support.cli import finish, start_cli
from tests.support.judging import HANGS, MET, PARTIAL, PROSE, UNMET, UNPLANNED, Folder

WAIVED = "--waivers", "waivers.yaml"
WAIVER = Waiver("QA", "Seen by eye: fine", "2026-01-05T09:30:00Z")
CRITERION = Criterion("done:1", None, "It is tidy", "It is tidy\nand small", "prose", "spec.md", 1)


def waive(folder, *refs, by="QA"):
    """All at once, as several people might."""
    args = "--spec", "spec.md", *WAIVED, "--by", by, "--reason", "Seen by eye"
    return {finish(one).code for one in [start_cli("waive", ref, *args, cwd=folder.path) for ref in refs]}


def test_a_run_with_every_human_row_waived_exits_0(tmp_path):
    folder = Folder(tmp_path, MET, PROSE, UNPLANNED, PARTIAL)
    assert waive(folder, "done:2", "done:3") == {0}
    assert folder.judge(*WAIVED).code == 3
    assert waive(folder, "done:4") == {0}
    ran = folder.judge(*WAIVED)
    assert (ran.code, ran.json["aggregate"]) == (0, "needs-human")
    assert "Seen by eye" in folder.verdict.with_suffix(".md").read_text()
    assert folder.judge(*WAIVED, "--strict").code == 1
    assert folder.judge(*WAIVED, "--only", "done:1").code == 3
    assert folder.judge(*WAIVED, start="exit 1").code == 3

    folder.spec(MET, f"{PROSE}\n  and has no dead code", UNPLANNED, PARTIAL)
    edited = folder.judge(*WAIVED)
    assert edited.code == 3
    assert "done:2 by QA has lapsed" in edited.stderr


@pytest.mark.parametrize(("item", "code"), [(UNMET, 1), (f"{HANGS} and feel snappy", 3)])
def test_a_waiver_never_covers_unmet_or_a_fault(tmp_path, item, code):
    folder = Folder(tmp_path, item)
    assert waive(folder, "done:1") == {0}
    assert folder.judge(*WAIVED, "--timeout", "2").code == code


def test_a_bad_waiver_is_not_logged(tmp_path):
    folder = Folder(tmp_path, PROSE)
    assert waive(folder, "done:2") == waive(folder, "done:1", by=" ") == {2}
    assert not (tmp_path / "waivers.yaml").exists()


def test_a_waiver_follows_its_words_but_not_to_a_twin(tmp_path):
    path = tmp_path / "waivers.yaml"
    log_waiver(path, CRITERION, WAIVER, Limits())
    moved = replace(CRITERION, ref="done:2", body="It is\r\ntidy and small")
    assert read_waivers(path, [moved], Limits()) == ({"done:2": WAIVER}, [])
    assert read_waivers(path, [CRITERION, moved], Limits()) == ({"done:1": WAIVER}, [])


def test_logging_keeps_comments(tmp_path):
    path = tmp_path / "waivers.yaml"
    log_waiver(path, CRITERION, WAIVER, Limits())
    path.write_text("# Ask QA first.\n" + path.read_text())
    second = replace(CRITERION, ref="done:2", body="It is kind")
    log_waiver(path, second, WAIVER, Limits())
    assert path.read_text().startswith("# Ask QA first.")
    assert read_waivers(path, [CRITERION, second], Limits())[0].keys() == {"done:1", "done:2"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("version: 2", "version 2"),
        ("plans: []", "not a waivers file"),
        ("waivers: [{ref: a}]", "no `sha256`"),
    ],
)
def test_another_file_is_refused_and_left_alone(tmp_path, text, said):
    path = tmp_path / "waivers.yaml"
    path.write_text(text)
    with pytest.raises(SpecError, match=said):
        log_waiver(path, CRITERION, WAIVER, Limits())
    assert path.read_text() == text
