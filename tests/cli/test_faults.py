"""Faults of the judge's own: signals, a full disk, and many runs at once."""

import errno
import gc
import json
import os
import random
import resource
import signal
import time

import pytest
from click.testing import CliRunner

import holdout
from holdout.cli import main
from holdout.signals import Interrupted, held_back, interruptible
from tests.support.cli import finish, start_cli
from tests.support.judging import HANGS, MET, START, UNMET, Folder, eventually, with_last_words

SLOW = "GET /slow MUST return 200"


@pytest.mark.parametrize("signum", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_keeps_what_was_judged_and_tears_down(tmp_path, signum):
    folder = Folder(tmp_path, MET, HANGS)
    judge = folder.begin("--timeout", "60", preexec_fn=lambda: signal.signal(signum, signal.SIG_DFL))
    eventually(lambda: "/hang" in folder.requests)
    judge.send_signal(signum)
    ran = finish(judge)
    assert (ran.code, ran.verdicts) == (128 + signum, {"done:1": "met", "done:2": "needs-human"})
    assert ran.json == folder.stored
    assert folder.running == []


def test_signals_do_not_cut_the_teardown_short(tmp_path):
    folder = Folder(tmp_path, MET)
    judge = folder.begin(start=with_last_words("touch ending; sleep 0.3; touch ended"))
    eventually((tmp_path / "ending").exists)
    assert folder.stored["aggregate"] == "meets-spec", "the verdict is stored before the teardown"
    judge.send_signal(signal.SIGTERM)
    judge.send_signal(signal.SIGTERM)
    assert finish(judge).code == 128 + signal.SIGTERM
    assert (tmp_path / "ended").exists()
    assert folder.running == []


@pytest.mark.parametrize("seed", range(50))
def test_a_signal_at_any_moment(tmp_path, seed):
    chance = random.Random(seed)
    signum = (signal.SIGINT, signal.SIGTERM, signal.SIGKILL)[seed % 3]
    folder = Folder(tmp_path, SLOW, UNMET, SLOW).with_an_old_pass()
    # Counted from landmarks, so that the moments cover the whole run on a slow machine too.
    landmarks = [
        lambda: folder.stored["aggregate"] != "meets-spec",
        lambda: not folder.verdict.with_suffix(".md").exists() or folder.started,
        lambda: folder.started,
        lambda: folder.requests,
        lambda: folder.stored["aggregate"] == "gaps",
    ]
    folder.verdict.with_suffix(".md").write_text("An old report.")
    judge = folder.begin()
    eventually(chance.choice(landmarks))
    time.sleep(0.4 * chance.random() ** 3)
    judge.send_signal(signum)
    ran = finish(judge)
    # A signal that comes as Python exits finds the run finished, or its handlers gone.
    assert ran.code in (128 + signum, -signum, 1)
    assert folder.stored["aggregate"] in (("gaps",) if ran.code == 1 else ("needs-human", "gaps"))
    assert list(folder.verdict.parent.glob("*.json")) == [folder.verdict]
    eventually(lambda: not folder.running, 30)


def test_a_signal_while_the_old_pass_is_replaced_leaves_a_verdict(tmp_path, monkeypatch):
    folder = Folder(tmp_path, MET).with_an_old_pass()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda file: signal.raise_signal(signal.SIGINT))
    monkeypatch.setattr(gc, "set_threshold", lambda threshold: None)  # It would outlast this test.
    ran = CliRunner().invoke(main, ["--spec", "spec.md", "--issue", "K-1", "--start", START])
    assert (ran.exit_code, folder.stored["aggregate"]) == (128 + signal.SIGINT, "needs-human")
    assert list(folder.verdict.parent.iterdir()) == [folder.verdict]


class SignalledAsItGoes:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_signal_that_a_finaliser_drops_still_ends_the_command():
    with pytest.raises(Interrupted, match="SIGTERM"), interruptible():
        SignalledAsItGoes()


def test_a_signal_that_is_held_back_comes_before_the_next_stage():
    reached = []

    def work():
        with held_back():
            SignalledAsItGoes()
            reached.append("the imports' end")
        reached.append("the run")

    with pytest.raises(Interrupted), interruptible():
        work()
    assert reached == ["the imports' end"]


@pytest.mark.parametrize("room", [0, 100, 2000])
def test_a_disk_that_fills_is_an_error_and_leaves_no_pass(tmp_path, room):
    folder = Folder(tmp_path, *[MET] * 10).with_an_old_pass()
    ran = folder.judge(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (ran.code, ran.stdout) == (2, "")
    assert "Cannot write" in ran.stderr
    assert "tampered" not in ran.stderr
    assert not folder.verdict.exists() or folder.stored["aggregate"] == "needs-human"
    assert list(folder.verdict.parent.glob("*.tmp")) == []
    assert folder.running == []


def test_an_old_pass_that_cannot_be_removed_is_named(tmp_path, monkeypatch):
    def refuse(*args, **options):
        raise PermissionError(errno.EACCES, "Permission denied")

    Folder(tmp_path, MET).with_an_old_pass()
    monkeypatch.chdir(tmp_path)
    # Permissions do not bind root, as whom CI runs.
    for name in ("fsync", "unlink"):
        monkeypatch.setattr(os, name, refuse)
    with pytest.raises(holdout.HoldoutError, match=r"earlier verdict is still in \S*K-1.json"):
        holdout.evaluate("spec.md", holdout.Settings(start=START, issue="K-1"))


def test_an_app_that_dies_is_reported_with_its_last_log_lines(tmp_path):
    folder = Folder(tmp_path, MET, "GET /crash MUST return 200")
    ran = folder.judge("--header", "Authorization: Bearer hush-hush-hush")
    assert (ran.code, ran.verdicts) == (3, {"done:1": "met", "done:2": "needs-human"})
    for report in (ran.stderr, folder.verdict.with_suffix(".md").read_text()):
        assert "giving up on" in report
        assert "hush-hush-hush" not in report


def test_the_last_log_lines_do_not_give_hidden_holdouts_away(tmp_path):
    folder = Folder(tmp_path)
    (tmp_path / "spec.md").write_text("## Scenarios\n\n- holdout: When GET /crash Then it returns 200\n")
    assert "giving up on" in folder.judge().stderr
    assert "giving up on" not in folder.judge("--hide-holdouts").stderr


def test_a_store_that_cannot_be_made_starts_nothing(tmp_path):
    folder = Folder(tmp_path, MET)
    ran = folder.judge("--out", "spec.md/store")
    assert (ran.code, folder.started) == (2, False)
    assert "spec.md/store" in ran.stderr


def test_a_verdict_that_cannot_be_printed_is_an_error(tmp_path):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        assert Folder(tmp_path, MET).judge(stdout=full).code not in (0, 1, 3)


def test_a_bug_of_ours_drops_no_criterion_and_leaks_no_env(tmp_path, monkeypatch):
    folder = Folder(tmp_path, MET, MET)
    monkeypatch.chdir(tmp_path)

    def faulty(event):
        if isinstance(event, holdout.Judged):
            raise RuntimeError("oops")

    result = holdout.evaluate("spec.md", holdout.Settings(start=START), on_event=faulty)
    monkeypatch.undo()
    assert (result.exit_code, [row.verdict for row in result.rows]) == (3, ["met", "needs-human"])
    assert "oops" in result.rows[1].reason
    assert folder.running == []


def test_twenty_runs_at_once_on_one_store_lose_nothing(tmp_path):
    for name, item in (("0", MET), ("1", UNMET)):
        Folder(tmp_path / name, item)
    judges = [
        start_cli("--spec", f"{n % 2}/spec.md", "--start", START, "--run", n, "--out", "store", cwd=tmp_path)
        for n in range(20)
    ]
    for n, ran in enumerate([finish(judge) for judge in judges]):
        assert (ran.code, ran.json) == (n % 2, json.loads((tmp_path / f"store/{n}.json").read_text()))
        assert "tampered" not in ran.stderr
    assert len(list(tmp_path.glob("store/*"))) == 20 * 3
