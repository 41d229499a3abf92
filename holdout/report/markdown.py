"""The Markdown report: what is unmet first, then what needs a human, then the rest."""

from collections.abc import Callable, Iterator

from holdout.report.digest import REPRODUCE, TITLES, Digest, details, place
from holdout.report.markup import code, code_block, words
from holdout.verdict.result import Row


def markdown_report(digest: Digest, link: Callable[[Row], str | None] = lambda row: None) -> str:
    """`link` gives the address of a row's evidence."""
    return "\n\n".join(markdown_blocks(digest, link)) + "\n"


def markdown_blocks(digest: Digest, link: Callable[[Row], str | None]) -> Iterator[str]:
    result = digest.result
    yield f"# {result.aggregate}: {digest.headline}"
    yield " · ".join(filter(None, [code(result.key), digest.tally, f"exit {result.exit_code}"]))
    if result.env_fault:
        yield code_block(result.env_fault)
    if result.logs:
        yield from ("## The app's last log lines", code_block(result.logs))
    if result.spec.defects:
        yield from ("## Defects in the spec", "\n".join(f"- Defect: {words(d)}" for d in result.spec.defects))
    for status, rows in digest.groups.items():
        yield f"## {TITLES[status]} ({len(rows):,})"
        if status == "met" or result.env_fault:
            yield "\n".join(_brief(row, link(row)) for row in rows)
        else:
            yield from (in_full(row, place(row), link(row)) for row in rows)
    if digest.warnings:
        yield from ("## Warnings", "\n".join(f"- Warning: {words(text)}" for text in digest.warnings))
    yield from ("## This run", "\n".join(f"- **{label}:** {words(text)}" for label, text in digest.facts))


def in_full(row: Row, where: str = "", link: str | None = None) -> str:
    lines = [
        f"- **{label}:** {words(text) if label in ('Reason', 'Waived') else code(text)}"
        for label, text in details(row)
        if label != REPRODUCE
    ]
    if row.planned.plan:
        lines.append(f"- **Planned by:** {words(row.planned.planner)}")
    if link:
        lines.append(f"- [Evidence]({link})")
    repro = dict(details(row)).get(REPRODUCE)
    blocks = [f"### {_name(row, where)}", code_block(row.criterion.body), "\n".join(lines)]
    return "\n\n".join(filter(None, [*blocks, repro and code_block(repro, "sh")]))


def _brief(row: Row, link: str | None) -> str:
    evidence = f" ([evidence]({link}))" if link else ""
    return f"- {_name(row, place(row))}: {words(row.criterion.text)}{evidence}"


def _name(row: Row, where: str) -> str:
    name = f"{code(row.criterion.ref)} at {code(where)}" if where else code(row.criterion.ref)
    return f"{name} (holdout)" if row.criterion.holdout else name
