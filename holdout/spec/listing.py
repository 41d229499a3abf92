"""Criteria in the shape that `faff dod classify` prints."""

import re
from collections import Counter
from typing import Any, get_args

from holdout.errors import SettingsError
from holdout.spec.criterion import Criterion, Kind, Spec, Tier
from holdout.spec.faff.rules import is_oracle_less

_VERIFIERS = {"running-stack": "holdout", "integration": "review-merge-floor", "delegated": "ac-checklist"}


def listing(spec: Spec, issue: str | None = None) -> dict[str, Any]:
    if issue is not None and not re.fullmatch(r"[A-Z][A-Z0-9]{1,15}-[1-9][0-9]*", issue):
        raise SettingsError(f"--issue {issue!r} is not an issue id. Write it like SHOP-12.")
    rows = [_row(criterion, spec.dialect, issue) for criterion in spec.criteria if not criterion.skipped]
    kinds = Counter(row["class"] for row in rows)
    tiers = Counter(row["verification_tier"] for row in rows)
    holdouts = sum(row["holdout"] for row in rows)
    return {
        "criteria": rows,
        "counts": {kind: kinds[kind] for kind in get_args(Kind)},
        "holdout_counts": {"holdout": holdouts, "visible": len(rows) - holdouts},
        "oracle_less_count": sum(row["oracle_less"] for row in rows),
        "verification_tier_counts": {tier: tiers[tier] for tier in get_args(Tier)},
        "judged_count": tiers["running-stack"],
        "integration_count": tiers["integration"],
        "delegated_count": tiers["integration"] + tiers["delegated"],
        "dialect": spec.dialect,
    }


def _row(criterion: Criterion, dialect: str, issue: str | None) -> dict[str, Any]:
    source = criterion.ref.rpartition("#")[2].partition(":")[0] if "faff" in dialect else dialect
    row = {
        "text": criterion.text,
        "class": criterion.kind,
        "source": source,
        "holdout": criterion.holdout,
        "oracle_less": is_oracle_less(criterion.text),
        "verification_tier": criterion.tier,
        "verifier": _VERIFIERS[criterion.tier],
        "id": criterion.ref,
    }
    if source == "done":
        row["local_ac_id"] = local = criterion.label or criterion.ref
        if issue:
            row["ac_id"] = f"{issue.lower()}#{local}"
    if criterion.tags:
        row["tags"] = list(criterion.tags)
    return row | {"ref": criterion.ref, "file": criterion.file, "line": criterion.line}
