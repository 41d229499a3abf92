import contextlib
import os
import pty
import subprocess
import sys
from dataclasses import replace

from holdout.events import Judged, Notice, Stage
from holdout.report.terminal import Progress, print_summary
from tests.support import results
from tests.support.cli import ROOT

A_RUN = """
import sys
from holdout.events import Judged, Notice, Stage
from holdout.report.terminal import Progress, print_summary
from results import mixed_result
with Progress() as progress:
    for event in Stage("Exercising [/red]"), Notice("[/red] stays"), Judged("done:1", "unmet", 1, 2):
        progress(event)
print_summary(mixed_result())
print("rich" in sys.modules)
"""


def test_away_from_a_terminal_progress_is_plain_lines_and_rich_is_not_loaded():
    ran = subprocess.run(
        [sys.executable, "-c", A_RUN], cwd=ROOT / "tests/support", capture_output=True, text=True, check=True
    )
    assert ran.stderr.startswith("Exercising [/red]\nwarning: [/red] stays\n[1/2] done:1 unmet\n")
    assert "\x1b" not in ran.stderr
    assert ran.stdout == "False\n"


def test_on_a_terminal_progress_is_live_and_gives_the_cursor_back():
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm", "COLUMNS": "100", "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", A_RUN]
    with subprocess.Popen(
        command, cwd=ROOT / "tests/support", env=env, stderr=theirs, stdout=subprocess.PIPE
    ) as process:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with EIO.
            while data := os.read(ours, 4096):
                shown += data
        os.close(ours)
        assert process.stdout.read() == b"True\n"
    for part in (b"Exercising [/red]", b"warning: [/red] stays", b"1 unmet", b"\x1b[?25h", b"\x1b[31m"):
        assert part in shown
    assert b"[1/2]" not in shown


def test_a_long_run_prints_a_line_for_each_tenth(capsys):
    with Progress() as progress:
        for done in range(1, 5001):
            progress(Judged(f"done:{done}", "met", done, 5000))
    lines = capsys.readouterr().err.splitlines()
    assert (len(lines), lines[-1]) == (10, "[5000/5000] 5,000 met")


def test_the_summary_leads_with_what_is_unmet_and_ends_with_the_verdict(capsys):
    print_summary(results.mixed_result())
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith(
        "\nUNMET spec.md:40 (scenarios:4)\n"
        "  Criterion  GET /kilns MUST return 200\n"
        "  Exercised  GET /kilns\n"
        "  Expected   status 200\n"
        "  Observed   status 500\n"
        f"  Reproduce  {results.CURL}\n"
        "\nNEEDS-HUMAN spec.md:30 (scenarios:3)\n"
    )
    assert "by the reviewer" in err
    assert err.splitlines()[-1].startswith("gaps: 1 of 4 criteria is unmet (1 unmet, 1 needs-human, 1 waived")


def test_a_long_summary_is_cut_and_says_so(capsys):
    print_summary(results.result_of(*(results.exercised(number, "500") for number in range(25))))
    err = capsys.readouterr().err
    assert err.count("UNMET") == 20
    assert "5 more unmet" in err


def test_hostile_text_cannot_steer_a_terminal_or_a_runner(capsys):
    with Progress() as progress:
        for event in Stage(results.HOSTILE), Notice(results.HOSTILE), Judged(results.HOSTILE, "met", 1, 1):
            progress(event)
    print_summary(results.hostile_result())
    print_summary(replace(results.hostile_result(), env_fault=results.HOSTILE))
    err = capsys.readouterr().err
    assert "forged" in err
    assert not set(err) & set(results.ACTIVE_CHARACTERS)
    assert not any(line.lstrip().startswith("::") for line in err.splitlines())
    assert "##[" not in err
    assert "```faff-contract" not in err


def test_holdouts_can_be_hidden(capsys):
    with Progress(hide_holdouts=True) as progress:
        progress(Judged("scenarios:7", "unmet", 1, 1))
    print_summary(results.result_with_holdouts(), hide_holdouts=True)
    err = capsys.readouterr().err
    assert "2 of 3 criteria are unmet" in err
    assert "2 holdout scenarios (1 unmet, 1 met)" in err
    assert not any(part in err for part in ("SECRET", "scenarios:7"))
