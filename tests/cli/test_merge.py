import json

import pytest

from holdout.errors import SpecError
from holdout.verdict.gate import gate_verdict
from holdout.verdict.shards import merge
from tests.support.cli import run_cli
from tests.support.judging import MET, PROSE, UNMET, Folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("shards"), MET, UNMET, PROSE, MET, MET)


@pytest.fixture(scope="module")
def shards(folder):
    return [folder.judge("--shard", f"{index}/3") for index in (1, 2, 3)]


def merged(*blocks, **options):
    return merge([(f"file{n}", block) for n, block in enumerate(blocks)], **options)


def test_each_shard_speaks_of_its_share(shards):
    assert [shard.code for shard in shards] == [0, 1, 3]
    assert list(shards[0].verdicts.values()) == ["met", "needs-human", "needs-human", "met", "needs-human"]
    assert all(gate_verdict(shard.json)["violations"] == [] for shard in shards)


def test_the_merged_verdict_is_an_unsharded_runs(folder, shards, tmp_path):
    for name, text in zip(
        "abc", (shards[0].stdout, json.dumps(shards[1].json), shards[2].stdout), strict=True
    ):
        (tmp_path / name).write_text(text)
    ran, whole = run_cli("merge", "c", "a", "b", "--issue", "K-1", cwd=tmp_path), folder.judge()
    assert (ran.code, ran.json) == (whole.code, whole.json)
    assert json.loads((tmp_path / ".faff/holdout/K-1.json").read_text()) == whole.json


def test_a_missing_shard_needs_a_human(shards):
    result = merged(shards[0].json)
    assert (result.exit_code, result.block["aggregate"]) == (3, "needs-human")
    assert "Shard 2/3 is missing" in result.block["criteria"][1]["reason"]
    assert gate_verdict(result.block)["violations"] == []
    assert merged(shards[0].json, strict=True).exit_code == 1


def test_a_shard_whose_env_was_not_ready(folder, shards):
    down = folder.judge("--shard", "2/3", start="exit 1").json
    result = merged(shards[0].json, down, shards[2].json)
    assert (result.exit_code, result.block["criteria"][1]["reason_code"]) == (3, "env-not-ready")
    alone = merged(down)
    assert (alone.exit_code, alone.block["violations"]) == (3, down["violations"])


def test_more_shards_than_criteria_still_pass(tmp_path):
    folder = Folder(tmp_path, MET)
    runs = [folder.judge("--shard", f"{index}/2") for index in (1, 2)]
    result = merged(*(ran.json for ran in runs))
    assert ([ran.code for ran in runs], result.exit_code, result.block["aggregate"]) == (
        [0, 0],
        0,
        "meets-spec",
    )
    assert merged(runs[1].json).exit_code == 3


def test_a_shard_of_another_spec_is_refused(shards, tmp_path):
    other = Folder(tmp_path, MET, MET, PROSE, MET, MET).judge("--shard", "2/3").json
    with pytest.raises(SpecError, match="different specs"):
        merged(shards[0].json, other)


@pytest.mark.parametrize(
    ("change", "note", "said"),
    [
        ({}, {"index": 1}, "again"),
        ({}, {"count": 2}, "numbers of shards"),
        ({}, {"version": 2}, "version 2"),
        ({}, {"index": 9}, "not the verdict of a finished shard"),
        ({"shard": None}, {}, "not the verdict of a finished shard"),
        ({"aggregate": "meets-spec"}, {}, "fails the gate"),
        ({"criteria": []}, {}, "different specs"),
    ],
)
def test_files_that_do_not_belong_are_refused(shards, change, note, said):
    second = shards[1].json
    with pytest.raises(SpecError, match=said):
        merged(shards[0].json, second | {"shard": second["shard"] | note} | change)
