"""A shard's note, and the merge that reads it. Row n of a spec belongs to shard n modulo N."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from holdout.errors import SpecError
from holdout.files import VERSION, check_version
from holdout.spec.criterion import Criterion
from holdout.verdict.gate import gate_verdict
from holdout.verdict.rollup import NEEDS_HUMAN, PASSED, UNMET, aggregate_of, exit_code_of


@dataclass(frozen=True)
class Merged:
    block: dict[str, Any]
    exit_code: int
    warnings: list[str]


def shard_note(share: tuple[int, int], listed: Sequence[Criterion], exit_code: int) -> dict[str, Any]:
    criteria = json.dumps([(one.ref, one.kind, one.holdout, one.body.split()) for one in listed])
    spec = hashlib.sha256(criteria.encode()).hexdigest()
    return {"version": VERSION, "index": share[0], "count": share[1], "spec": spec, "exit_code": exit_code}


def merge(files: Sequence[tuple[str, Mapping[str, Any]]], *, strict: bool = False) -> Merged:
    """`files` pairs each verdict with the name that messages give it."""
    shards = _by_index(files)
    count = files[0][1]["shard"]["count"]
    # A shard whose env was not ready lists no rows, so it leaves a gap as a missing one does.
    gaps = {
        index: f"Shard {index}/{count} is missing." for index in range(1, count + 1) if index not in shards
    }
    gaps |= {
        index: f"Shard {index}/{count}: {block['violations'][0]}"
        for index, block in shards.items()
        if block["violations"]
    }
    any_rows = max((block["criteria"] for block in shards.values()), key=len)
    rows = [
        _unjudged(row, gaps[index], index in shards) if index in gaps else shards[index]["criteria"][n]
        for n, row in enumerate(any_rows)
        for index in [n % count + 1]
    ]
    verdicts = [row["verdict"] for row in rows]
    if gaps and aggregate_of(verdicts) != "needs-human":
        gaps = {}  # There were more shards than criteria, and these had none to judge.
    codes = {block["shard"]["exit_code"] for index, block in shards.items() if index <= len(rows)}
    block = {
        "aggregate": aggregate_of(verdicts),
        "code_blind": True,
        "criteria": rows,
        "violations": [] if rows else [note for one in shards.values() for note in one["violations"]][:1],
    }
    if all(one.get("spawner_attested") for one in shards.values()):
        block |= {key: files[0][1][key] for key in ("spawner_attested", "attestation")}
    code = exit_code_of(
        unmet="unmet" in verdicts or UNMET in codes,
        needs_human=bool(gaps) or NEEDS_HUMAN in codes or not rows or (strict and "needs-human" in verdicts),
        strict=strict,
    )
    return Merged(block, code, [gaps[index] for index in sorted(gaps)])


def _by_index(files: Sequence[tuple[str, Mapping[str, Any]]]) -> dict[int, Mapping[str, Any]]:
    shards: dict[int, Mapping[str, Any]] = {}
    first_name, first = files[0]
    for name, block in files:
        _check(name, block)
        note = block["shard"]
        lengths = {len(one["criteria"]) for one in (block, *shards.values()) if not one["violations"]}
        if note["spec"] != first["shard"]["spec"] or len(lengths) > 1:
            raise SpecError(f"{name} and {first_name} come from different specs. Judge each shard again.")
        if note["count"] != first["shard"]["count"]:
            raise SpecError(f"{name} and {first_name} were run with different numbers of shards.")
        if note["index"] in shards:
            raise SpecError(f"{name} is shard {note['index']}/{note['count']} again. Give each shard once.")
        shards[note["index"]] = block
    return shards


def _check(name: str, block: Mapping[str, Any]) -> None:
    if isinstance(note := block.get("shard"), dict):
        check_version(note.get("version"), name)
    match block:
        case {
            "shard": {"index": int(index), "count": int(count), "spec": str(), "exit_code": int(code)},
            "criteria": list(rows),
            "violations": list(notes),
        } if 1 <= index <= count < 100_000 and code in (PASSED, UNMET, NEEDS_HUMAN):
            if faults := gate_verdict(block if rows else {**block, "violations": []})["violations"]:
                raise SpecError(f"{name} fails the gate: {faults[0]}.")
            if rows and notes:
                raise SpecError(f"{name} has both rows and violations.")
        case _:
            raise SpecError(f"{name} is not the verdict of a finished shard. Judge it with --shard I/N.")


def _unjudged(row: Mapping[str, Any], why: str, env_not_ready: bool) -> dict[str, Any]:
    """`row` comes from another shard, which lists it as not exercised."""
    if row["class"] == "prose":
        return dict(row)
    return {
        **row,
        **dict.fromkeys(("exercised", "expected", "observed", "evidence_ref")),
        "verdict": "needs-human",
        "evidence_present": False,
        "reason": f"Not exercised. {why}",
        "reason_code": "env-not-ready" if env_not_ready else "no-surface",
    }
