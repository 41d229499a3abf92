"""What the tests of the env slots share."""

import json
import shlex
import subprocess
import sys

import psutil

from env_slots.conformance import APP
from env_slots.health import Clock

START = f"exec {shlex.join([sys.executable, str(APP)])}"
_OWNER = """
import json, pathlib, sys, time
from env_slots import EnvRequest
from env_slots.lifecycle import bring_up
given = json.loads(sys.argv[2])
given["compose"] = tuple(map(pathlib.Path, given.get("compose", ())))
env = bring_up(sys.argv[1], EnvRequest(**given))
print(json.dumps(env.handle), flush=True)
time.sleep(300)
"""


def eventually(condition, seconds=30):
    return any(condition() for _ in Clock(seconds).ticks())


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def start_owner(slot, **request):
    """Another process, which brings an env up, prints its handle and waits to be killed."""
    return subprocess.Popen([sys.executable, "-c", _OWNER, slot, json.dumps(request)], stdout=subprocess.PIPE)


def kill(owner, *, watchdog_too=False):
    """With its watchdog, it is as if the machine had died."""
    if watchdog_too:
        for child in psutil.Process(owner.pid).children():
            if "env_slots.watchdog" in child.cmdline():
                child.kill()
    owner.kill()
    owner.communicate()


def handle_for(endpoint, **changes):
    return {
        "status": "ready",
        "endpoint": endpoint,
        "health_checks": [{"name": "app", "path": "/health", "expected_status": 200}],
        "teardown_ref": "env-1",
        "provisioned_at": "2026-01-01T00:00:00Z",
        "provisioner": "elsewhere",
        **changes,
    }
