"""The example meets its spec, and each of its defects is caught by the criterion that it breaks."""

import shlex
import sys

import pytest

from tests.support.cli import ROOT, run_cli

KILNS = ROOT / "examples/kilns"
START = shlex.join([sys.executable, str(KILNS / "app.py")])


@pytest.mark.parametrize(
    ("defect", "broken"),
    [
        ("", []),
        ("loses-label", ["scenarios:2"]),
        ("keeps-deleted", ["scenarios:6"]),
        ("accepts-blank", ["scenarios:7"]),
        ("fires-twice", ["scenarios:9"]),
    ],
)
def test_a_defect_breaks_just_its_own_criterion(tmp_path, defect, broken):
    ran = run_cli("--spec", KILNS / "spec.md", "--start", START, cwd=tmp_path, env={"KILNS_DEFECT": defect})
    assert len(ran.verdicts) == 17
    assert {ref: verdict for ref, verdict in ran.verdicts.items() if verdict != "met"} == dict.fromkeys(
        broken, "unmet"
    )
    assert ran.code == len(broken)
