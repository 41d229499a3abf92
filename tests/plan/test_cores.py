"""Each test runs in a process of its own, because a fork needs there to be no other thread."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from holdout.plan.cores import LEAST_SHARE

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores"
)

PRELUDE = f"""
import os, sys, threading, time
from contextlib import ExitStack
from holdout.plan.cores import Background, across_cores
parent, items = os.getpid(), range({2 * LEAST_SHARE + 1})
"""


def printed_by(script, *arguments):
    command = [sys.executable, "-c", PRELUDE + script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout.split()


@pytest.mark.parametrize(
    ("setting", "processes"),
    [
        ("", "2"),
        ("items = range(20)", "1"),
        ("items = range(0)", "0"),
        ("threading.Thread(target=time.sleep, args=[60], daemon=True).start()", "1"),
    ],
)
def test_results_keep_their_order_however_many_processes_there_are(setting, processes):
    script = f"""{setting}
results = across_cores(lambda item: time.sleep(0.005) or (item, os.getpid()), items)
print([item for item, _ in results] == list(items), len({{pid for _, pid in results}}))
"""
    assert printed_by(script) == ["True", processes]


@pytest.mark.parametrize(
    ("setting", "printed"), [("", ["False", "False"]), ("gc.freeze()", ["True", "True"])]
)
def test_what_a_fork_shares_is_out_of_the_collectors_way_and_a_callers_freeze_stands(setting, printed):
    script = f"""import gc
gc.disable()
{setting}
made = []
across_cores(abs, items)
print(any(one is made for one in gc.get_objects(0)), gc.get_freeze_count() > 0)
"""
    assert printed_by(script) == printed


def test_the_share_of_a_child_that_dies_is_not_lost():
    script = """
work = lambda item: time.sleep(0.005) or (item if os.getpid() == parent else os._exit(1))
print(across_cores(work, items) == [*items])
"""
    assert printed_by(script) == ["True"]


@pytest.mark.parametrize("count", [1, 20, 1000])
def test_background_work_goes_on_while_the_caller_does_something_else(count):
    script = f"""
reading, writing = os.pipe()
def work(item):
    os.write(writing, b".")
    return item
with ExitStack() as cleanup:
    background = Background(work, range({count}), cleanup)
    for _ in range({count}):
        os.read(reading, 1)
    print(background.results() == [*range({count})])
"""
    assert printed_by(script) == ["True"]


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_no_child_outlives_the_run(ending):
    script = """
from holdout.signals import interruptible
def work(item):
    if os.getpid() != parent:
        print(os.getpid(), flush=True)
    time.sleep(0.5)
with interruptible():
    across_cores(work, items)
"""
    with subprocess.Popen([sys.executable, "-c", PRELUDE + script], stdout=subprocess.PIPE) as run:
        child = psutil.Process(int(run.stdout.readline()))
        getattr(run, ending)()
        run.wait()
        with pytest.raises(psutil.NoSuchProcess):
            for _ in range(200):
                if child.status() == psutil.STATUS_ZOMBIE:
                    raise psutil.NoSuchProcess(child.pid)
                time.sleep(0.1)


def test_a_large_spec_gets_the_same_plans_on_one_core(tmp_path):
    spec = tmp_path / "spec.md"
    lines = (
        f'- When the client sends POST /kilns with body {{"heat": {n}.5}} Then `heat` equals {n}.5\n'
        for n in range(2 * LEAST_SHARE)
    )
    spec.write_text("## Scenarios\n\n" + "".join(lines))
    script = """
from holdout.plan.planner import plan_spec
from holdout.settings import Settings
from holdout.spec.read import read_spec
spec = read_spec(sys.argv[1])
shared = plan_spec(spec, spec.criteria, Settings()).planned
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
print(shared == plan_spec(spec, spec.criteria, Settings()).planned, *{one.status for one in shared.values()})
"""
    assert printed_by(script, spec) == ["True", "planned"]
