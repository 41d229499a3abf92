"""A contract's facts and Domain Rules, as criteria."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.spec.contract.document import Document
from holdout.spec.contract.facts import facts_of, unchecked_statuses
from holdout.spec.contract.openapi import endpoints_in
from holdout.spec.criterion import Criterion, Kind, Spec
from holdout.spec.page import items, read_page, table_rows, under
from holdout.spec.read import settled
from holdout.spec.wording import body_of, kind_of

_STATUS = re.compile(
    r"\b(?:answer|return|respond|give|get|with|status|HTTP)\w* (?:an? )?`?[1-5](?:\d\d|xx)\b"
)
_TITLE = re.compile(r"\*\*([^*\n]+[.:])\*\*\s+(?=\S)")
_UNREAD = ("data-layer.yaml", "asyncapi.yaml")


def read(path: Path, files: Sequence[Path], limits: Limits) -> Spec:
    documents = [Document(file, limits) for file in files]
    endpoints = [endpoint for document in documents for endpoint in endpoints_in(document)]
    readmes = [file for file in path.glob("*") if file.name.lower() == "readme.md"]
    if not documents and not readmes:
        raise SpecError(f"{path} holds no openapi.yaml and no README.md. Check the path.")

    def criteria() -> Iterator[Criterion]:
        for endpoint in endpoints:
            source = f"{Path(endpoint.file).relative_to(path if path.is_dir() else path.parent)}"
            for fact in facts_of(endpoint):
                yield replace(fact.criterion(), tags=(f"{source}#{endpoint.pointer}",))
        for readme in readmes:
            yield from _domain_rules(readme, limits)

    warnings = [
        f"{path / name} is not judged: a client cannot see it." for name in _UNREAD if (path / name).exists()
    ]
    if unchecked := [status for endpoint in endpoints for status in unchecked_statuses(endpoint)]:
        warnings.append(f"No client can provoke these, so they are not criteria: {', '.join(unchecked)}.")
    return Spec(
        str(path),
        "contract",
        settled(criteria(), str(path), limits),
        (*(file for document in documents for file in document.files), *readmes),
        tuple(warnings),
        tuple(document.data for document in documents),
    )


def class_of(body: str) -> Kind:
    """The usual class rule, and also: words that name the status of an answer are an assertion."""
    kind = kind_of(body)
    return "assertion" if kind == "prose" and _STATUS.search(body) else kind


def _domain_rules(readme: Path, limits: Limits) -> Iterator[Criterion]:
    for number, (line, text) in enumerate(_rules(readme, limits), 1):
        ref, title = f"rule:{number}", _TITLE.match(text)
        # A bold opening names the rule; it is dropped only where the rest spells the rule out.
        body = text[title.end() :] if title and kind_of(text[title.end() :]) != "prose" else text
        if title and kind_of(title[1]) != "prose":
            body = text
        yield Criterion(
            ref, ref, " ".join(text.replace("**", "").split()), body, class_of(body), str(readme), line,
            title=title[1] if title else "", tags=(f"{readme.name}#domain-rules",),
        )  # fmt: skip


def _rules(readme: Path, limits: Limits) -> list[tuple[int, str]]:
    """List items and table rows; where there are neither, paragraphs."""
    lines = under(read_page(readme, limits).lines, "domain rule")
    rules = [(item.line.number, item.body) for item in items(lines)]
    rules += [(row.line.number, body_of([" ".join(row.cells.values())])) for row in table_rows(lines)]
    if rules:
        return sorted(rules)
    paragraphs: list[tuple[int, list[str]]] = []
    for line in lines:
        if line.text.strip() and not line.level:
            if not paragraphs or paragraphs[-1][0] + len(paragraphs[-1][1]) < line.number:
                paragraphs.append((line.number, []))
            paragraphs[-1][1].append(line.text)
    return [(number, body_of(texts)) for number, texts in paragraphs]
