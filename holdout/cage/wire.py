"""What crosses the cage's stdin and stdout: one JSON object a line.

host: {repository}                 cage: {version, refusals}
host: the job                      cage: {ref, outcome} for each plan, and {control, service} at need
host: {answer} or {error}, to each control
"""

import time
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from typing import Any, NamedTuple

import simplejson
from pydantic import TypeAdapter

from env_slots.protocol import Controls
from holdout.actors import Actor
from holdout.limits import Limits
from holdout.plan.types import Plan
from holdout.probe.target import Target
from holdout.redact import Redactor

Message = dict[str, Any]
VERSION = version("faff-evaluate")


class Route(NamedTuple):
    """In the cage, the loopback `port` leads to `host` and `host_port`, as it does outside."""

    port: int
    host: str
    host_port: int


def encode(message: Message) -> bytes:
    """Decimals in a plan must cross as the very numbers that they are."""
    return simplejson.dumps(message, use_decimal=True, namedtuple_as_object=False).encode() + b"\n"


def decode(line: bytes) -> Message:
    message: Message = simplejson.loads(line, use_decimal=True)
    return message


def pack_job(plans: Mapping[str, Plan], target: Target, jobs: int, routes: list[Route]) -> Message:
    return {
        "plans": {ref: _pack_plan(plan) for ref, plan in plans.items()},
        "jobs": jobs,
        "routes": routes,
        # The teardown command holds a path of the host, and is none of the cage's business.
        "handle": {key: value for key, value in target.handle.items() if key != "teardown_cmd"},
        "redact": list(target.redact.secrets),
        "seconds": target.deadline - time.monotonic(),
        "timeout": target.timeout,
        "headers": dict(target.headers),
        "actors": {name: actor.model_dump(exclude_unset=True) for name, actor in target.actors.items()},
        "secrets": dict(target.secrets),
        "browser": target.browser,
        "limits": asdict(target.limits),
    }


def _pack_plan(plan: Plan) -> Message:
    """A value of null is not the same as no value, so what was unset stays unset."""
    steps = [{**step.model_dump(exclude_unset=True), "do": step.do} for step in plan.steps]
    return {**plan.model_dump(exclude_unset=True), "steps": steps}


def unpack_job(job: Message, controls: Controls) -> tuple[dict[str, Plan], Target]:
    target = Target(
        handle=job["handle"],
        controls=controls,
        redact=Redactor(job["redact"]),
        deadline=time.monotonic() + float(job["seconds"]),
        timeout=float(job["timeout"]),
        headers=job["headers"],
        actors={name: Actor.model_validate(actor) for name, actor in job["actors"].items()},
        secrets=job["secrets"],
        browser=job["browser"],
        limits=TypeAdapter(Limits).validate_python(job["limits"]),
    )
    return {ref: Plan.model_validate(plan) for ref, plan in job["plans"].items()}, target
