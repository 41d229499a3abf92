"""All that a run leaves behind: the stored verdict, then the reports."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from holdout.errors import HoldoutError
from holdout.events import Stage
from holdout.report.evidence import evidence_ref
from holdout.report.write import clear_reports, write_reports
from holdout.run import Run
from holdout.spec.criterion import Spec
from holdout.verdict.block import block_of, not_ready_block
from holdout.verdict.record import exit_code
from holdout.verdict.result import Result
from holdout.verdict.rows import fit_to_show
from holdout.verdict.scope import Scope
from holdout.verdict.shards import shard_note
from holdout.verdict.store import Store, new_run_id


class Outputs:
    def __init__(self, run: Run, spec_path: str | Path) -> None:
        self._run, self._spec_path = run, Path(spec_path)
        self._settings = settings = run.settings
        self._store = Store(settings.issue or settings.run or new_run_id(), settings.out, settings.run_dir)
        self._begun = False
        self._finish_workflow: Callable[[Result], Iterable[str]] = lambda result: ()

    def __enter__(self) -> Self:
        self._store.void()
        return self

    def begin(self, spec: Spec) -> None:
        clear_reports(self._store.key, self._settings, spec)
        self._store.begin()
        self._begun = True
        if spec.dialect == "shapeup" or self._settings.criteria:
            from holdout.report.workflow import begin

            self._finish_workflow = begin(spec, self._settings)

    def decide(self, scope: Scope) -> Result:
        """Gates the verdict and stores it."""
        settings, record, key = self._settings, self._run.record, self._store.key
        rows = [fit_to_show(row, self._run.redact) for row in record.rows(scope)]
        code = exit_code(rows, scope, strict=settings.strict)
        more: dict[str, Any] = {"issue": settings.issue} if settings.issue else {}
        if settings.shard:
            more["shard"] = shard_note(settings.share, scope.listed, code)
        if record.attestation:
            more |= {"spawner_attested": True, "attestation": record.attestation}
        if record.env_not_ready and not settings.tiered:
            block = not_ready_block(record.halt, more)
        else:
            block = block_of(rows, partial(evidence_ref, key), more)
        self._store.write(block)
        return Result(
            key=key,
            spec=scope.spec,
            rows=tuple(rows),
            aggregate=block["aggregate"],
            exit_code=code,
            block=block,
            verdict_path=self._store.path,
            env_fault=record.halt if record.env_not_ready else "",
            logs=record.logs,
            left_to_others=scope.left_to_others,
            model_usage=record.model_usage,
        )

    def __exit__(self, *_: object) -> None:
        if self._begun:
            self._run.warn(*self._store.settle())
        elif not self._spec_path.is_dir():
            # The spec could not be read, and an earlier run's reports must not outlive their verdict.
            with suppress(HoldoutError):
                unread = Spec(str(self._spec_path), "", (), (self._spec_path,))
                clear_reports(self._store.key, self._settings, unread)

    def report(self, result: Result) -> Result:
        run = self._run
        result = replace(result, warnings=tuple(run.warnings), seconds=time.monotonic() - run.started)
        write_reports(result, self._settings)
        for line in self._finish_workflow(result):
            run.tell(Stage(line))
        return result
