"""GitHub's job summary and annotations. The builder sees both, so give these a digest with no holdouts."""

import os
import sys
from pathlib import Path

from holdout.errors import StoreError
from holdout.report.digest import Digest, details
from holdout.report.markdown import markdown_blocks
from holdout.report.text import for_log
from holdout.verdict.result import Row

_SUMMARY_BYTES = 1_000_000  # GitHub drops a summary over 1 MiB whole.
_ANNOTATIONS_OF_A_LEVEL = 10  # And shows no more than these from one step.
_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY = str.maketrans({"%": "%25", "\n": "%0A", ":": "%3A", ",": "%2C"})


def report_to_github(digest: Digest) -> None:
    for line in annotations(digest):
        print(line, file=sys.stderr)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("ab") as file:
                file.write(job_summary(digest))
        except OSError as error:
            raise StoreError(f"Cannot write the job summary {path}: {error.strerror}.") from error


def job_summary(digest: Digest) -> bytes:
    summary = bytearray()
    for block in markdown_blocks(digest, link=lambda row: None):
        data = f"{block}\n\n".encode()
        if len(summary) + len(data) > _SUMMARY_BYTES:
            return bytes(summary + b"The rest is in the full report.\n")
        summary += data
    return bytes(summary)


def annotations(digest: Digest) -> list[str]:
    result = digest.result
    lines = []
    if result.exit_code:
        cause = f"{digest.headline}. {result.env_fault or digest.tally}"
        lines.append(_command("error", cause, title=f"faff-evaluate: {result.aggregate}"))
    if not result.env_fault:
        for status, level in (("unmet", "error"), ("needs-human", "warning")):
            rows = digest.groups.get(status, [])[:_ANNOTATIONS_OF_A_LEVEL]
            lines += [_annotation(level, row) for row in rows]
    return lines


def _annotation(level: str, row: Row) -> str:
    criterion = row.criterion
    message = "\n".join([criterion.body, *(f"{label}: {text}" for label, text in details(row))])
    file = os.path.relpath(criterion.file, os.environ.get("GITHUB_WORKSPACE"))
    return _command(
        level, message, file=file, line=str(criterion.line), title=f"{criterion.ref} {row.verdict}"
    )


def _command(level: str, message: str, **properties: str) -> str:
    listed = ",".join(f"{name}={for_log(value).translate(_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{for_log(message).translate(_MESSAGE)}"
