"""Times one suite through faff-evaluate, behave with httpx, and Hurl, and prints medians and ratios."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

import click
import suites
from suites import JUDGE, Job
from timing import Stopwatch, Timing, Work

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ROWS = ("start", "serial", "parallel", "scale", "compose")
HOW_TO_GET = {
    "behave": "python3 -m venv ~/behave && ~/behave/bin/pip install behave httpx",
    "hurl": "cargo install --locked hurl",
}


@contextmanager
def app(delay: float) -> Iterator[str]:
    with subprocess.Popen([sys.executable, HERE / "app.py", str(delay)], stdout=subprocess.PIPE) as process:
        try:
            yield process.stdout.readline().decode().strip()
        finally:
            process.kill()


class Bench:
    def __init__(self, folder: Path, rounds: int, peers: dict[str, str]) -> None:
        self._folder, self._peers, self._watch = folder, peers, Stopwatch(folder, rounds)

    def start(self) -> None:
        classify = JUDGE, "classify", f"--spec={suites.spec(self._folder, 50)}"
        with app(0) as url:
            took = self._watch.in_turn(
                "Starting up",
                {
                    "--help": lambda: self._watch.time(JUDGE, "--help")[0],
                    "classify, 50 criteria": lambda: self._watch.time(*classify)[0],
                    "behave, 1 scenario": self._suite("behave", 1, url),
                },
            )
        _ratio(took, "--help", "behave, 1 scenario", most=0.5)
        _ratio(took, "classify, 50 criteria", "behave, 1 scenario", most=0.5)

    def serial(self) -> None:
        took = self._three_tools("500 scenarios, instant app, 1 job", delay=0, jobs=1)
        _ratio(took, "ours", "behave", most=1)
        _ratio(took, "ours", "hurl")

    def parallel(self) -> None:
        took = self._three_tools(
            "500 scenarios, 20 ms a request, 32 jobs (behave has 1)", delay=0.02, jobs=32
        )
        _ratio(took, "ours", "behave", most=0.1)
        _ratio(took, "ours", "hurl", most=2.5)

    def scale(self) -> None:
        with app(0) as url:
            sizes = {f"ours, {count:,}": self._suite("ours", count, url) for count in (500, 5000)}
            took = self._watch.in_turn("Ten times the scenarios, instant app, 1 job", sizes)
        _ratio(took, "ours, 5,000", "ours, 500", most=11)
        _judge("ours, 5,000, in MiB", took["ours, 5,000"].mebibytes, most=200)

    def compose(self) -> None:
        file, named = ROOT / "compose/compose.yaml", os.environ.get("FAFF_EVALUATE_COMPOSE")
        program = [named] if named else ["docker", "compose"]
        compose = *program, "-p", f"benchmark-{uuid.uuid4().hex[:8]}", "-f", file
        options = f"--spec={ROOT / 'examples/kilns/spec.md'}", f"--compose={file}", "--health=/health"

        def alone(*more: str) -> Timing:
            up, down = (
                self._watch.time(*compose, "up", "--wait", *more)[0],
                self._watch.time(*compose, "down", "--volumes")[0],
            )
            return Timing(up.seconds + down.seconds, up.cpu + down.cpu, max(up.mebibytes, down.mebibytes))

        self._watch.time(*compose, "build")
        try:
            took = self._watch.in_turn(
                "The compose example, images built",
                {
                    "ours": lambda: self._watch.time(JUDGE, *options)[0],
                    "up --wait, down": alone,
                    "up --wait --build, down": lambda: alone("--build"),
                },
            )
            self._watch.profile(JUDGE, *options)
        finally:
            # Compose may trip over itself as it removes two tags of one image.
            subprocess.run([*compose, "down", "--volumes", "--rmi=local"], check=False, capture_output=True)
        _ratio(took, "ours", "up --wait, down", most=1)
        _ratio(took, "ours", "up --wait --build, down")

    def _three_tools(self, title: str, delay: float, jobs: int) -> dict[str, Timing]:
        with app(delay) as url:
            tools = {tool: self._suite(tool, 500, url, jobs) for tool in ("ours", "behave", "hurl")}
            took = self._watch.in_turn(title, tools)
            self._watch.profile(*self._job("ours", 500, url, jobs).command)
        return took

    def _suite(self, tool: str, count: int, url: str, jobs: int = 1) -> Work:
        job = self._job(tool, count, url, jobs)

        def work() -> Timing:
            timing, said = self._watch.time(*job.command)
            connection = HTTPConnection(url.removeprefix("http://"))
            connection.request("GET", "/tally")
            tally = json.load(connection.getresponse())
            if not job.passed(said) == tally["fetched"] == count:
                found = f"{tool} passed {job.passed(said)} and fetched {tally['fetched']} items"
                raise click.ClickException(f"Of {count} scenarios, {found}:\n{said[-2000:]}")
            return replace(timing, app_cpu=tally["cpu"])

        return work

    def _job(self, tool: str, count: int, url: str, jobs: int) -> Job:
        if tool == "behave":
            return suites.behave(self._peers[tool], self._folder, count, url)
        if tool == "hurl":
            return suites.hurl(self._peers[tool], self._folder, count, url, jobs)
        return suites.ours(self._folder, count, url, jobs)


def _ratio(took: dict[str, Timing], one: str, other: str, most: float | None = None) -> None:
    _judge(f"{one} / {other}", took[one].seconds / took[other].seconds, most)


def _judge(name: str, figure: float, most: float | None) -> None:
    target = f"  (at most {most}: {'holds' if figure <= most else 'MISSED'})" if most else ""
    click.echo(f"  {name}: {figure:.3g}{target}")


@click.command(help=f"{__doc__}\n\nROWS are some of {', '.join(ROWS)}; by default all.")
@click.argument("rows", nargs=-1, type=click.Choice(ROWS), metavar="[ROWS]...")
@click.option("--rounds", default=5, type=click.IntRange(1), help="Timed rounds after one to warm up (5).")
@click.option("--behave", default="behave", metavar="FILE", help="behave, installed with httpx.")
@click.option("--hurl", default="hurl", metavar="FILE", help="Hurl 5 or later.")
def main(rows: tuple[str, ...], rounds: int, **named: str) -> None:
    rows = rows or ROWS
    needs = {"behave": {"start", "serial", "parallel"}, "hurl": {"serial", "parallel"}}
    peers = {}
    for peer in (peer for peer in named if needs[peer] & set(rows)):
        if not (found := shutil.which(named[peer])):
            raise click.ClickException(
                f"There is no {named[peer]}. Run `{HOW_TO_GET[peer]}`, then put it on PATH or give --{peer}."
            )
        peers[peer] = str(Path(found).absolute())
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), rounds, peers)
        for row in rows:
            getattr(bench, row)()


if __name__ == "__main__":
    main()
