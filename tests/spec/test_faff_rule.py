import json
from pathlib import Path

import pytest

from holdout.spec.listing import listing
from holdout.spec.read import read_spec

CASES = json.loads(Path(__file__).with_name("faff-classify-cases.json").read_text(encoding="utf-8"))


def classify(tmp_path, markdown, issue=None):
    path = tmp_path / "spec.md"
    path.write_bytes(markdown.encode())
    found = listing(read_spec(path, dialect="faff"), issue)
    del found["dialect"]
    for row in found["criteria"]:
        del row["ref"], row["file"], row["line"]
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_output_is_faffs_own_key_order_included(case, tmp_path):
    assert json.dumps(classify(tmp_path, case["markdown"], case.get("issue"))) == json.dumps(case["expected"])


@pytest.mark.parametrize(
    ("item", "tier"),
    [
        ("Export `parse`; it MUST be pure", "integration"),
        ("the exported `parse` function MUST be pure", "integration"),
        ("`a` and `b` are exported from the root and MUST be pure", "integration"),
        ("`lib/a.ts` exports `parse`, which MUST be pure", "integration"),
        ("Export `a`, `b` to CSV; it MUST work", "running-stack"),
    ],
)
def test_an_item_that_names_an_export_is_for_integration(item, tier, tmp_path):
    assert classify(tmp_path, f"## DONE\n- [ ] {item}\n")["criteria"][0]["verification_tier"] == tier
