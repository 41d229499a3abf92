"""Judge each app clean and once for each seeded defect, and score the verdicts against the labels."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import yaml
from dotenv import dotenv_values

from holdout import exact_json, safe_yaml
from holdout.limits import Limits

HERE = Path(__file__).resolve().parent
APPS = sorted(path.parent.name for path in HERE.glob("*/labels.yaml"))
JUDGE = Path(sys.executable).with_name("faff-evaluate")


@dataclass(frozen=True)
class Case:
    app: str
    levels: dict[str, str]
    defect: str = ""
    falsifies: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.app} {self.defect or '(clean)'}"


@dataclass(frozen=True)
class Row:
    case: Case
    ref: str
    verdict: str
    why: str

    @property
    def score(self) -> str:
        must_not_pass = self.ref in self.case.falsifies + self.case.blocks
        if self.verdict == "met":
            return "false met" if must_not_pass else "right"
        if self.verdict == "unmet":
            return "right" if must_not_pass else "false unmet"
        return "needs-human"

    @property
    def wrong(self) -> bool:
        return self.score.startswith("false")


def cases_of(app: str) -> Iterator[Case]:
    labels = yaml.safe_load((HERE / app / "labels.yaml").read_text())
    levels = {ref: level for level, refs in labels["levels"].items() for ref in refs}
    yield Case(app, levels)
    for defect, effect in labels["defects"].items():
        yield Case(app, levels, defect, tuple(effect["falsifies"]), tuple(effect.get("blocks", ())))


def plan_once(app: str, store: Path, *, model_plans: bool, approve: bool) -> list[str]:
    """The options that judge the app by these plans. No plan depends on a defect, so all runs share them."""
    folder, file = HERE / app, store / f"{app}.yaml"
    options = [
        "--spec",
        str(folder / "spec.md"),
        "--config",
        str(folder / "settings.yaml"),
        "--plans",
        str(file),
    ]
    reply = ["--planner-command", shlex.join(["cat", str(folder / "model-plans.json")])] * model_plans
    subprocess.run([JUDGE, "plan", *options, *reply], capture_output=True, check=True)
    document = safe_yaml.load(file.read_text(), str(file), Limits())
    planned = [entry for entry in document["plans"] if "plan" in entry]
    for explanation in (one for entry in planned for one in entry["plan"].get("explains", ()) if approve):
        explanation["approved_by"] = "the benchmark"
    # As JSON, which is a plan file too and much quicker to read.
    file.write_text(exact_json.dumps(document))
    return [*options, "--frozen", *(f"--only={entry['id']}" for entry in planned)]


def judge(case: Case, options: list[str]) -> list[Row]:
    folder = HERE / case.app
    if not case.defect:  # The clean run says why each of the others has no plan.
        options = [one for one in options if not one.startswith("--only=")]
    secrets = {name: value or "" for name, value in dotenv_values(folder / "actors.env").items()}
    with tempfile.TemporaryDirectory() as scratch:
        variables = [f"DEFECT={case.defect}", f"DATA_DIR={scratch}", f"PYTHONPATH={HERE}"]
        start = shlex.join(["env", *variables, sys.executable, str(folder / "app.py")])
        command = [str(JUDGE), *options, "--start", start, "--json", "--out", f"{scratch}/verdicts"]
        done = subprocess.run(command, cwd=scratch, env=os.environ | secrets, capture_output=True, text=True)
    rows = json.loads(done.stdout)["criteria"] if done.stdout else []
    if sorted(row["ref"] for row in rows) != sorted(case.levels):
        raise click.ClickException(f"{case}: the verdict does not list the labelled criteria\n{done.stderr}")
    return [
        Row(case, row["ref"], row["verdict"], row.get("reason") or row.get("observed") or "") for row in rows
    ]


def print_scores(rows: list[Row]) -> None:
    line = "{:<6}{:>9}{:>9}{:>13}{:>11}{:>13}".format
    click.echo(line("level", "criteria", "decided", "needs-human", "false met", "false unmet"))
    for levels in ("A", "B", "C", "AB", "ABC"):
        chosen = [row for row in rows if row.case.levels[row.ref] in levels]
        if clean := [row for row in chosen if not row.case.defect]:
            scores = Counter(row.score for row in chosen)
            undecided = sum(row.score == "needs-human" for row in clean)
            decided = f"{1 - undecided / len(clean):.0%}"
            click.echo(
                line(levels, len(clean), decided, undecided, scores["false met"], scores["false unmet"])
            )
    if seeded := [row for row in rows if row.ref in row.case.falsifies]:
        caught = {str(row.case) for row in seeded if row.verdict == "unmet"}
        click.echo(f"defects caught: {len(caught)} of {len({str(row.case) for row in seeded})}")


@click.command(help=__doc__)
@click.argument("apps", nargs=-1, type=click.Choice(APPS))
@click.option("--model-plans", is_flag=True, help="Also use each app's model-written plans.")
@click.option("--approve", is_flag=True, help="Approve every explanation that a planner proposes.")
@click.option("--clean-only", is_flag=True, help="Skip the defects.")
@click.option("--verbose", is_flag=True, help="List the undecided rows too, not only the wrong ones.")
@click.option("--jobs", type=click.IntRange(min=1), default=3, show_default=True, help="Runs at once.")
def main(
    apps: tuple[str, ...], model_plans: bool, approve: bool, clean_only: bool, verbose: bool, jobs: int
) -> None:
    chosen = apps or APPS
    cases = [case for app in chosen for case in cases_of(app) if not (clean_only and case.defect)]
    with ThreadPoolExecutor(jobs) as pool, tempfile.TemporaryDirectory() as store:
        plan = partial(plan_once, store=Path(store), model_plans=model_plans, approve=approve)
        options = dict(zip(chosen, pool.map(plan, chosen), strict=True))
        rows = [row for run in pool.map(lambda case: judge(case, options[case.app]), cases) for row in run]
    wrong_when_clean = {(row.case.app, row.ref) for row in rows if row.wrong and not row.case.defect}
    for row in rows:
        # Under a defect, the rows that it does not touch would only repeat the clean run's.
        telling = not row.case.defect or row.ref in row.case.falsifies
        is_new = telling or (row.case.app, row.ref) not in wrong_when_clean
        if (row.wrong and is_new) or (verbose and telling and row.score == "needs-human"):
            click.echo(f"{row.case} {row.ref} [{row.case.levels[row.ref]}] {row.score}: {row.why}")
    planners = "Grammar and model-written plans" if model_plans else "Grammar alone"
    click.echo(f"{planners}, every explanation approved" if approve else planners)
    print_scores(rows)
    sys.exit(any(row.wrong for row in rows))


if __name__ == "__main__":
    main()
