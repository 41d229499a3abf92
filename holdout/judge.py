"""The whole procedure: read, plan, provision, exercise, store, tear down, report."""

from contextlib import ExitStack
from pathlib import Path

from holdout.events import Listener
from holdout.outputs import Outputs
from holdout.provision import Provision
from holdout.run import GRACE_SECONDS, Run
from holdout.settings import Settings
from holdout.signals import Interrupted
from holdout.verdict.result import Result


def evaluate(
    spec: str | Path, settings: Settings | None = None, *, on_event: Listener | None = None
) -> Result:
    """Judge a running app against the spec at this path, and store the verdict and the reports.

    Raises HoldoutError for input that cannot be used or a store that cannot be written, and
    KeyboardInterrupt, after teardown, for SIGINT, SIGTERM or SIGHUP. Whatever the app does is in the Result.
    """
    run = Run(settings or Settings(), on_event or (lambda event: None))
    with run.stops.watching():
        # On every way out, the env is torn down and then the store is put right.
        with Outputs(run, spec) as outputs, Provision(run) as provision, ExitStack() as planning:
            scope = run.read(spec)
            outputs.begin(scope.spec)
            if scope.chosen:
                run.attempt("Planning", lambda: run.plan(scope, planning))
                run.attempt("Starting the env", lambda: provision.up(scope.spec))
                run.finish_planning()
                run.attempt(
                    "Exercising", lambda: run.exercise(scope, provision.target()), grace=GRACE_SECONDS
                )
            result = outputs.decide(scope)
        result = outputs.report(result)
    if run.stops.signum:
        raise Interrupted(run.stops.signum, result)
    return result
