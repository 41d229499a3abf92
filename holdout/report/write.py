"""Writes every report that the settings ask for."""

import os
from functools import partial
from pathlib import Path

from holdout.errors import SettingsError, StoreError
from holdout.files import write_atomically
from holdout.report.digest import digest_of
from holdout.report.evidence import clear_evidence, evidence_ref, write_evidence
from holdout.report.feedback import feedback
from holdout.report.github import report_to_github
from holdout.report.markdown import markdown_report
from holdout.settings import Settings
from holdout.spec.criterion import Spec
from holdout.verdict.result import Result


def clear_reports(key: str, settings: Settings, spec: Spec) -> None:
    """Called as a run starts, so that a crash cannot leave an earlier run's pass on show."""
    asked = (_report_path(key, settings), settings.junit, settings.html, settings.feedback)
    reports = [path for path in asked if path]
    inputs = (*spec.files, *settings.context, *settings.compose, settings.plans, settings.waivers)
    taken = {os.path.realpath(path) for path in (*inputs, settings.out / f"{key}.json") if path}
    for path in reports:
        # A link is replaced, not followed, so it is only its own place that counts.
        place = str(Path(os.path.realpath(path.parent), path.name))
        if place in taken:
            raise SettingsError(f"A report would overwrite {path}, which this run uses. Name another path.")
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (these never raise)
            raise SettingsError(
                f"{path} is not a regular file, so no report can go there. Name another path."
            )
        taken.add(place)
    clear_evidence(settings.out / key)
    for path in reports:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot write {path}: {error.strerror}.") from error


def write_reports(result: Result, settings: Settings) -> None:
    digest = digest_of(result)
    write_evidence(result, settings.out / result.key)
    report = markdown_report(digest, partial(evidence_ref, result.key))
    write_atomically(_report_path(result.key, settings), report.encode())
    if settings.junit:
        from holdout.report.junit import junit_report

        write_atomically(
            settings.junit, junit_report(digest_of(result, hide_holdouts=settings.hide_holdouts))
        )
    if settings.html:
        from holdout.report.html import html_report

        write_atomically(settings.html, html_report(digest, settings).encode())
    if settings.feedback:
        write_atomically(settings.feedback, feedback(result.rows).encode())
    if settings.github:
        report_to_github(digest_of(result, hide_holdouts=True))


def _report_path(key: str, settings: Settings) -> Path:
    return settings.out / f"{key}.md"
