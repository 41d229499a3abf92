"""Gherkin, through its official parser: a criterion for each scenario and each Examples row."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gherkin.errors import ParserError
from gherkin.parser import Parser

from holdout.errors import SpecError
from holdout.spec.criterion import Criterion
from holdout.spec.wording import plain_spaces, straight_quotes, without_front_matter

Node = Mapping[str, Any]

_KEYWORDS = {"Context": "Given", "Action": "When", "Outcome": "Then"}
_HEADER = re.compile(
    r"(?i:(feature|rule|background|scenario outline|scenario|examples?) ?(?=:))"
    r"|(GIVEN|WHEN|THEN|AND|BUT)(?= )"
)
_MISREAD_STEP = re.compile(r"^ *(?:- )?\**(given|when|then)\b.*", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Scenario:
    node: Node
    around: tuple[Node, ...]
    """Its Feature, and its Rule if it has one."""
    backgrounds: tuple[Node, ...]


def parse(text: str, file: str) -> Node | None:
    """The Feature, if the file has one."""
    parser = Parser()
    parser.stop_at_first_error = True
    try:
        return parser.parse("\n".join(_tidied(text)) + "\n").get("feature")
    except ParserError as error:
        raise SpecError(f"{file} is not valid Gherkin: {str(error)[:500]}. Mend that line.") from error


def scenarios(
    parent: Node, around: tuple[Node, ...] = (), backgrounds: tuple[Node, ...] = ()
) -> Iterator[Scenario]:
    around = (*around, parent)
    for child in parent["children"]:
        if "background" in child:
            backgrounds = (*backgrounds, child["background"])
        elif "rule" in child:
            yield from scenarios(child["rule"], around, backgrounds)
        else:
            yield Scenario(child["scenario"], around, backgrounds)


def tags_of(*nodes: Node) -> tuple[str, ...]:
    return tuple(tag["name"].removeprefix("@") for node in nodes for tag in node.get("tags", ()))


def is_holdout(*nodes: Node) -> bool:
    return "holdout" in map(str.lower, tags_of(*nodes))


def read_gherkin(text: str, file: str, max_bytes: int) -> Iterator[Criterion]:
    if not (feature := parse(text, file)):
        return
    for node in (feature, *(child["rule"] for child in feature["children"] if "rule" in child)):
        if re.search(r"^ *Then ", node["description"], re.MULTILINE):
            raise SpecError(
                f"{file}:{node['location']['line']}: steps follow this line with no `Scenario:` above them, "
                "so Gherkin would skip them. Add it, with its colon."
            )
    for number, scenario in enumerate(scenarios(feature), 1):
        is_empty = True
        for row, (examples, values) in enumerate(_rows(scenario.node), 1):
            is_empty = False
            if sum(map(len, values.values())) * _placeholders(scenario.node) > 20 * max_bytes:
                raise SpecError(f"{file}: its Examples expand past the limit. Raise limits.spec_bytes.")
            yield _criterion(scenario, f"scenario:{number}.{row}", file, examples, values)
        if is_empty:
            yield _criterion(scenario, f"scenario:{number}", file, {}, {})


def _placeholders(outline: Node) -> int:
    return sum(line.count("<") for step in outline["steps"] for line in _step(step, {}))


def _tidied(text: str) -> Iterator[str]:
    """Odd spaces and letter case would make the parser take a step or a header for description."""
    delimiter = ""
    for line in without_front_matter(text.replace("\r\n", "\n").replace("\r", "\n")).split("\n"):
        words = plain_spaces(line).lstrip()
        margin = " " * (len(line) - len(line.lstrip()))
        if words.startswith((delimiter,) if delimiter else ('"""', "```")):
            delimiter = "" if delimiter else words[:3]
        elif delimiter:
            words = line.lstrip()
        elif header := _HEADER.match(words):
            words = header[0].strip().title() + words[header.end() :]
        yield unicodedata.normalize("NFC", margin + words)


def _rows(outline: Node) -> Iterator[tuple[Node, dict[str, str]]]:
    for examples in outline["examples"]:
        names = [cell["value"] for cell in examples.get("tableHeader", {}).get("cells", ())]
        for row in examples["tableBody"]:
            yield examples, {name: cell["value"] for name, cell in zip(names, row["cells"], strict=True)}


def _criterion(
    scenario: Scenario, ref: str, file: str, examples: Node, values: Mapping[str, str]
) -> Criterion:
    node = scenario.node
    own = [line for step in node["steps"] for line in _step(step, values)]
    before = [line for each in scenario.backgrounds for step in each["steps"] for line in _step(step, {})]
    title = _filled(node["name"], values)
    descriptions = (each["description"].strip() for each in (*scenario.around, node))
    return Criterion(
        ref=ref,
        id=ref,
        text="\n".join([title, *own]).strip(),
        body="\n".join([*before, *own]) if own else title,
        kind="scenario" if own else "prose",
        file=file,
        line=node["location"]["line"],
        holdout=is_holdout(*scenario.around, node, examples),
        blocker=_blocker(scenario, has_row=bool(examples)),
        title=title,
        background="\n".join(filter(None, descriptions)),
        tags=tags_of(*scenario.around, node, examples),
    )


def _blocker(scenario: Scenario, *, has_row: bool) -> str:
    node = scenario.node
    for each in (*scenario.backgrounds, node, *node["examples"]):
        if misread := _MISREAD_STEP.search(each["description"]):
            line = each["location"]["line"]
            return (
                f'Gherkin takes "{misread[0].strip()[:80]}", under line {line}, for '
                f"description. Start a step with `{misread[1].capitalize()} `, or reword the description."
            )
    if not has_row and (node["examples"] or node["keyword"] in ("Scenario Outline", "Scenario Template")):
        return "The outline has no Examples rows. Add one."
    return ""


def _step(step: Node, values: Mapping[str, str]) -> Iterator[str]:
    keyword = _KEYWORDS.get(step["keywordType"], "But" if step["keyword"] == "But " else "And")
    yield f"{keyword} {straight_quotes(_filled(step['text'], values))}"
    if doc := step.get("docString"):
        yield f"```{_filled(doc.get('mediaType', ''), values)}\n{_filled(doc['content'], values)}\n```"
    for row in step.get("dataTable", {}).get("rows", ()):
        yield _table_row([_filled(cell["value"], values) for cell in row["cells"]])


def _table_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|").replace("\n", "\\n") for cell in cells) + " |"


def _filled(text: str, values: Mapping[str, str]) -> str:
    return re.sub("<([^<>]*)>", lambda name: values.get(name[1], name[0]), text) if values else text
