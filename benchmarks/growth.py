"""Whether reading and planning stay linear: CPU time for an input, and for one four times its size.

    python benchmarks/growth.py [WORD]

Linear work gives a ratio near 4, and quadratic work near 16. WORD picks the cases with it in their name.
"""

import gc
import json
import math
import shutil
import signal
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from holdout.errors import HoldoutError
from holdout.plan.planner import plan_spec
from holdout.plan.proposal import from_grammar
from holdout.plan.tokens import tokenize
from holdout.plan.world import World
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec
from holdout.spec.read import read_spec

TREE = Path(__file__).parents[1] / "examples/shapeup/docs/shapeup-sdlc/kiln-register/spec"
FRAGMENTS = [
    *' a1`"“{[(*_#|-<^/\n',
    *("a ", '\\"', " '", "?a=", "a=b&", "a=", "a.", "a@", "1,", "${", "<!--", "http://"),
    *("Given ", "GET ", "GET /a ", "and "),
    *("```\n", "\n- a", "\n  - a", "\nAnd a", "\n| a |", "\n> a", "\n### a"),
]
OPENINGS = {
    "faff": "## Scenarios\n- When ",
    "auto": "## DONE\n- [ ] It MUST ",
    "checklist": "## Acceptance Criteria\n- It MUST ",
    "speckit": "## User Story 1 (Priority: P1)\n**Acceptance Scenarios**:\n1. Given ",
    "ears": "### Requirement 1\n1. THE app SHALL ",
    "openspec": "### Requirement: a\n#### Scenario: a\n- WHEN ",
    "gherkin": "Feature: a\nScenario: a\n When ",
}
SENTENCES = [
    'When I PUT /things{n}/1 with {{"name": ""}} Then the status is 422',
    'Given a thing{n} created via POST /thing{n}s with {{"a": 1}} When I GET /thing{n}s/1 Then `a` is 1',
    "GET /things{n} MUST return 200",
    'When I POST /things{n} with {{"name{n}": "a"}} Then the status is 201',
    "When I DELETE /things{n}/{{id}} for an unknown id Then the status is 404",
]
# Below this, a ratio is noise.
FLOOR_SECONDS = 0.04
CAP_SECONDS = 4


def read(folder, dialect, text, name="spec.md"):
    (folder / name).write_text(text, encoding="utf-8")
    read_spec(folder / name, dialect=dialect)


def read_tree(folder, text):
    """The text opens the Acceptance Criteria of the example tree's task."""
    if not (folder / "tree").exists():
        shutil.copytree(TREE, folder / "tree")
    heading, task = "## Acceptance Criteria\n", "tasks/TASK-001-register-kilns.md"
    page = (TREE / task).read_text(encoding="utf-8").replace(heading, f"{heading}- [ ] {text}\n")
    (folder / "tree" / task).write_text(page, encoding="utf-8")
    read_spec(folder / "tree")


def criterion(text, number=1):
    return Criterion(f"s:{number}", f"s:{number}", text, text, "scenario", "-", number)


def plan_one(text):
    from_grammar(one := criterion(text), World.of([one]))


def plan_many(sentence, count):
    criteria = tuple(criterion(sentence.format(n=n), n) for n in range(count))
    plan_spec(Spec("-", "faff", criteria), criteria, Settings())


def cases(folder):
    """A name, the smaller size, and the work for a size."""
    for fragment in FRAGMENTS:
        size = (2000 if "\n" in fragment else 8000) // len(fragment)
        takers = {name: partial(read, folder, name) for name in OPENINGS} | {
            "shapeup": partial(read_tree, folder),
            "tokenize": tokenize,
            "grammar": plan_one,
        }
        for name, take in takers.items():
            opening = OPENINGS.get(name, "GET /a MUST return ")
            yield f"{name} {fragment!r}", size, lambda n, t=take, o=opening, f=fragment: t(f"{o}{f * n}x")
    for name, opening in OPENINGS.items():
        item = "\n" + opening.partition("\n")[2] + "a"
        yield f"{name} criteria", 500, lambda n, d=name, o=opening, i=item: read(folder, d, f"{o}a{i * n}")
    yield "shapeup criteria", 500, lambda n: read_tree(folder, "a" + "\n- [ ] GET /a MUST return 200" * n)
    yield "contract criteria", 500, lambda n: read(folder, "contract", contract(n), "openapi.json")
    for sentence in SENTENCES:
        yield f"plan_spec {sentence}", 60, partial(plan_many, sentence)


def contract(count):
    paths = {f"/a{n}": {"get": {"responses": {"200": {}}}} for n in range(count)}
    return json.dumps({"openapi": "3.0.0", "paths": paths})


class PastTheCap(BaseException):
    """Not an Exception, which planning would contain."""


def give_up(*_):
    raise PastTheCap


def seconds(work, size):
    tokenize.cache_clear()
    start = time.process_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, CAP_SECONDS)
    try:
        with suppress(HoldoutError):
            work(size)
    except PastTheCap:
        return math.inf
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.process_time() - start


def main(word=""):
    signal.signal(signal.SIGVTALRM, give_up)
    gc.disable()
    count = steep = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, size, work in (case for case in cases(Path(folder)) if word in case[0]):
            seconds(work, 2)
            small, large = seconds(work, size), seconds(work, 4 * size)
            is_steep = large == math.inf or (large > FLOOR_SECONDS and large > 8 * small)
            count, steep = count + 1, steep + is_steep
            if is_steep or "criteria" in name or "plan_spec" in name:
                print(
                    f"{'STEEP' if is_steep else '':5} {large / small:5.1f}x {large:6.2f} s  {name}",
                    flush=True,
                )
    print(f"{steep} of {count} cases grow faster than linearly.")
    return bool(steep)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
