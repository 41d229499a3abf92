"""faff's `holdout-verdict` contract. No violations means well-formed, not passing."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from holdout.spec.criterion import Kind
from holdout.verdict.rollup import Aggregate, RowVerdict, aggregate_of

REASON_CODES = ("human-only", "no-surface", "wire-error", "credentials-unavailable", "env-not-ready")
_CLASSES, _VERDICTS = get_args(Kind), get_args(RowVerdict)
_ID = re.compile(r"(scenarios|done):[1-9][0-9]*")
_DELEGATED_KEYS = {"id", "text", "holdout", "verification_tier", "verifier", "ac_id"}
_DELEGATES = (("delegated", "ac-checklist"), ("integration", "review-merge-floor"))


def gate_verdict(data: Mapping[str, Any], *, require_attested: bool = False) -> dict[str, Any]:
    """The block as faff normalises it, with every broken rule in `violations`."""
    rows = [row if isinstance(row, dict) else {} for row in _list(data.get("criteria"))]
    aggregate = data["aggregate"] if data.get("aggregate") in get_args(Aggregate) else "needs-human"
    gated = {
        "aggregate": aggregate,
        "code_blind": data.get("code_blind") is True,
        "criteria": [_normalised_row(row) for row in rows],
        "violations": [
            *filter(_is_filled, _list(data.get("violations"))),
            *_block_faults(data, rows, aggregate),
            *(f"criteria[{n}]: {fault}" for n, row in enumerate(rows) for fault in _row_faults(row)),
            *_delegated_faults(data.get("delegated", []), rows),
            *_attestation_faults(data, require_attested),
        ],
    }
    if isinstance(data.get("spawner_attested"), bool):
        gated["spawner_attested"] = data["spawner_attested"]
    if data.get("spawner_attested") is True and (attestation := _attestation(data)):
        gated["attestation"] = attestation
    if isinstance(data.get("delegated"), list):
        gated["delegated"] = [row for row in data["delegated"] if _is_delegated_row(row)]
    return gated


def _normalised_row(row: Mapping[str, Any]) -> dict[str, Any]:
    normal = {
        "class": row["class"] if row.get("class") in _CLASSES else "",
        "verdict": row["verdict"] if row.get("verdict") in _VERDICTS else "",
        "evidence_present": row.get("evidence_present") is True,
    }
    return normal | ({"reason_code": row["reason_code"]} if row.get("reason_code") in REASON_CODES else {})


def _block_faults(data: Mapping[str, Any], rows: list[dict[str, Any]], aggregate: str) -> Iterator[str]:
    if data.get("code_blind") is not True:
        yield "code_blind is not true"
    if not isinstance(data.get("criteria"), list):
        yield "criteria is not an array"
    if data.get("aggregate") != aggregate:
        yield f"aggregate is not one of {', '.join(get_args(Aggregate))}"
    verdicts = [row.get("verdict", "") for row in rows]
    if all(verdict in _VERDICTS for verdict in verdicts) and aggregate != aggregate_of(verdicts):
        yield f"aggregate is {aggregate}, but the rows give {aggregate_of(verdicts)}"
    yield from (f"the id {id_} is used twice" for id_, uses in Counter(_ids(rows)).items() if uses > 1)


def _row_faults(row: Mapping[str, Any]) -> Iterator[str]:
    kind, verdict, code = row.get("class"), row.get("verdict"), row.get("reason_code")
    decided = verdict in ("met", "unmet")
    if kind not in _CLASSES:
        yield f"class is not one of {', '.join(_CLASSES)}"
    if verdict not in _VERDICTS:
        yield f"verdict is not one of {', '.join(_VERDICTS)}"
    if kind == "prose" and verdict != "needs-human":
        yield "prose must be needs-human"
    if decided and row.get("evidence_present") is not True:
        yield f"{verdict} needs evidence"
    if kind == "prose" and _source(row.get("id")) == "done":
        yield "a prose DONE item belongs to another verifier, and may not be listed by its id"
    if code is None:
        return
    if code not in REASON_CODES:
        yield f"reason_code is not one of {', '.join(REASON_CODES)}"
    elif decided:
        yield f"{verdict} takes no reason_code"
    elif (kind == "prose") != (code == "human-only"):
        yield "human-only is the reason_code of prose, and only of prose"


def _delegated_faults(delegated: Any, rows: list[dict[str, Any]]) -> Iterator[str]:
    if not isinstance(delegated, list):
        yield "delegated is not an array"
    taken = set(_ids(rows))
    for n, row in enumerate(_list(delegated)):
        if not _is_delegated_row(row):
            yield f"delegated[{n}] is not a valid row"
        elif row["id"] in taken:
            yield f"delegated[{n}]: the id {row['id']} is used twice"
        else:
            taken.add(row["id"])


def _is_delegated_row(row: Any) -> bool:
    return (
        isinstance(row, dict)
        and row.keys() == _DELEGATED_KEYS
        and isinstance(row["text"], str)
        and isinstance(row["holdout"], bool)
        and isinstance(row["ac_id"], str | None)
        and (row["verification_tier"], row["verifier"]) in _DELEGATES
        and _source(row["id"]) in ("done", "done" if row["verification_tier"] == "delegated" else "scenarios")
    )


def _attestation_faults(data: Mapping[str, Any], required: bool) -> Iterator[str]:
    attested = data.get("spawner_attested", False)
    if not isinstance(attested, bool):
        yield "spawner_attested is not a boolean"
    if attested is True and not _attestation(data):
        yield "attestation needs a spawner, withheld.repo true and preflight pass"
    if required and attested is not True:
        yield "spawner_attested is required, and is not true"


def _attestation(data: Mapping[str, Any]) -> dict[str, Any] | None:
    match data.get("attestation"):
        case {"spawner": spawner, "withheld": {"repo": True} as held, "preflight": "pass"} if _is_filled(
            spawner
        ):
            withheld = {name: bool(held.get(name)) for name in ("repo", "worktree_cwd", "diff")}
            return {"spawner": spawner, "withheld": withheld, "preflight": "pass"}
    return None


def _source(id_: Any) -> str | None:
    found = _ID.fullmatch(id_) if isinstance(id_, str) else None
    return found[1] if found else None


def _ids(rows: list[dict[str, Any]]) -> list[str]:
    return [row["id"] for row in rows if isinstance(row.get("id"), str)]


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_filled(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())
