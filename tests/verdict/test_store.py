import json
import os
import shutil

import pytest

from holdout.errors import SettingsError, StoreError
from holdout.verdict.store import Store
from tests.support.cli import run_cli
from tests.support.contracts import example

PASS, DECIDED = example("holdout-verdict.meets-spec"), example("holdout-verdict.needs-human")


@pytest.fixture
def store(tmp_path):
    store = Store("K-1", tmp_path / ".faff" / "holdout", tmp_path / "run")
    store.begin()
    return store


@pytest.mark.parametrize(
    "key", ["", "../up", "a/b", ".hidden", "a..b", "é", "a b", "a\n", "k.json", "k" * 201]
)
def test_bad_keys(tmp_path, key):
    with pytest.raises(SettingsError, match="cannot name a verdict"):
        Store(key, tmp_path)


def test_both_copies_are_the_same_and_nothing_else_is_left(store, tmp_path):
    store.write(DECIDED)
    assert list(store.settle()) == []
    assert store.path.read_bytes() == (tmp_path / "run/K-1/holdout.json").read_bytes()
    assert json.loads(store.path.read_text()) == DECIDED
    assert [path.name for path in store.path.parent.iterdir()] == ["K-1.json"]


def test_void_replaces_an_old_verdict_and_makes_no_new_one(tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(PASS))
    Store("old", tmp_path).void()
    Store("new", tmp_path).void()
    assert json.loads((tmp_path / "old.json").read_text())["aggregate"] == "needs-human"
    assert not (tmp_path / "new.json").exists()


def replaced(path, make):
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    make(path)


TAMPERINGS = {
    "rewritten": lambda file, decoy: file.write_text(json.dumps(PASS)),
    "removed": lambda file, decoy: file.unlink(),
    "a link": lambda file, decoy: replaced(file, lambda path: path.symlink_to(decoy / "holdout/K-1.json")),
    "a folder": lambda file, decoy: replaced(file, lambda path: (path / "inner").mkdir(parents=True)),
    "a pipe": lambda file, decoy: replaced(file, os.mkfifo),
    "store a link": lambda file, decoy: replaced(
        file.parent, lambda path: path.symlink_to(decoy / "holdout")
    ),
    "store a file": lambda file, decoy: replaced(file.parent, lambda path: path.touch()),
    "store a loop": lambda file, decoy: replaced(file.parent, lambda path: path.symlink_to(path)),
    "parent a link": lambda file, decoy: replaced(file.parents[1], lambda path: path.symlink_to(decoy)),
    "parent removed": lambda file, decoy: shutil.rmtree(file.parents[1]),
}


@pytest.mark.parametrize("before_the_verdict", [True, False])
@pytest.mark.parametrize("how", TAMPERINGS)
def test_tampering_is_put_right_and_reported(store, tmp_path, how, before_the_verdict):
    forged = tmp_path / "decoy/holdout/K-1.json"
    forged.parent.mkdir(parents=True)
    forged.write_text(json.dumps(PASS))
    steps = [lambda: store.write(DECIDED), lambda: TAMPERINGS[how](store.path, tmp_path / "decoy")]
    for step in reversed(steps) if before_the_verdict else steps:
        step()
    (warning,) = store.settle()
    assert "tampered" in warning
    assert store.path.resolve() == store.path
    assert json.loads(store.path.read_text()) == DECIDED
    assert json.loads(forged.read_text()) == PASS, "a link was followed"


def test_a_store_that_the_user_linked_stays_linked(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    store = Store("K-1", tmp_path / "link")
    store.begin()
    store.write(DECIDED)
    assert list(store.settle()) == []
    (tmp_path / "link").unlink()
    (tmp_path / "link").symlink_to("elsewhere")
    assert "tampered" in next(store.settle())
    assert (tmp_path / "link/K-1.json").resolve() == tmp_path / "real/K-1.json"


def test_planted_and_changed_neighbours_are_named(tmp_path):
    for name in ("quiet", "changed"):
        (tmp_path / f"{name}.json").write_text(json.dumps(DECIDED))
    store = Store("K-1", tmp_path)
    store.begin()
    for name in ("planted", "changed"):
        (tmp_path / f"{name}.json").write_text(json.dumps(PASS))
    (warning,) = store.settle()
    assert "changed.json, planted.json" in warning
    assert "quiet" not in warning


def test_a_copy_that_cannot_be_written_takes_the_other_with_it(tmp_path):
    (tmp_path / "K-1.json").write_text(json.dumps(PASS))
    (tmp_path / "run").touch()
    with pytest.raises(StoreError, match="holdout"):
        Store("K-1", tmp_path, tmp_path / "run").write(PASS)
    assert not (tmp_path / "K-1.json").exists()


def test_verdicts_rolls_the_store_up(tmp_path):
    store = tmp_path / ".faff/holdout"
    store.mkdir(parents=True)
    files = {"a": PASS, "b": PASS, "c": DECIDED, "d": PASS, "forged": PASS | {"criteria": []}, "stray": PASS}
    for key, block in files.items():
        (store / f"{key}.json").write_text(json.dumps(block))
    (store / "torn.json").write_text("{")
    os.mkfifo(store / "pipe.json")
    association = json.dumps(
        dict.fromkeys(["a", "forged", "torn"], "P1") | dict.fromkeys([*"bcd", "pipe"], "P2")
    )
    (tmp_path / "association").write_text(association)
    for given in (association, "@association", "-"):
        ran = run_cli("verdicts", "--association", given, cwd=tmp_path, stdin=association)
        assert (ran.code, ran.json["verdicts"]) == (0, {"P1": "met", "P2": "needs-human"})
        assert [tuple(skip.values()) for skip in ran.json["skipped"]] == [
            ("forged", "contract-rejected"),
            ("pipe", "unreadable"),
            ("stray", "no-association"),
            ("torn", "unreadable"),
        ]
    for bad in ("[]", '{"a": 1}', "@absent"):
        assert run_cli("verdicts", "--association", bad, cwd=tmp_path).code == 2
