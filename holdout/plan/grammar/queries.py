"""Phrases that give a request its query or its form."""

import re
from typing import Any
from urllib.parse import parse_qsl, unquote_plus

from holdout.plan.grammar.assignments import set_query
from holdout.plan.grammar.bodies import QUERY_METHODS, as_text
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.values import value_of
from holdout.plan.placeholders import literal
from holdout.plan.sightings import is_sketch
from holdout.plan.tokens import Token

Category("pairs", "pairs:(QUERY | JSON | TABLE | STRING) (<and> pairs:STRING)*", "<assignments>")


def pairs_of(phrase: Phrase) -> dict[str, Any]:
    if "pairs" not in phrase:
        return dict(phrase.all("assignment"))
    return {name: value for token in phrase.all("pairs") for name, value in _pairs_in(token).items()}


def _pairs_in(token: Token) -> dict[str, Any]:
    if token.kind == "string" and not re.match(r"[?{]|\w+=", token.text):
        raise Unclear
    if token.kind == "table":
        rows = table_rows(token)
        if any(len(row) != 2 for row in rows):
            raise Unclear
        return {name: literal(value) for name, value in rows if (name, value) not in _TABLE_HEADS}
    values = (
        value_of(token)
        if token.text.startswith("{")
        else literal(dict(parse_qsl(token.text.lstrip("?"), True)))
    )
    if not isinstance(values, dict) or is_sketch(values):
        raise Unclear
    return values


_TABLE_HEADS = {(name, "value") for name in ("name", "key", "field", "header", "parameter")}


def table_rows(table: Token) -> list[list[str]]:
    lines = [line.strip()[1:].removesuffix("|") for line in table.text.strip().split("\n")]
    return [
        [cell.strip() for cell in line.split("|")] for line in lines if not re.fullmatch(r"[\s|:-]+", line)
    ]


@MODIFIER.rule(
    "[<with> | get | for] [following] (form | (form-encoded | urlencoded | url-encoded) [form])"
    " [<bodyword> [of] | field | value | parameter] [':'] <pairs>",
    "[<with>] <pairs> as form [data | field]",
    "(form-encoded | as form) with <pairs>",
)
def _form(phrase: Phrase) -> Change:
    values = {name: as_text(value) for name, value in pairs_of(phrase).items()}
    if "pairs" not in phrase and phrase.says("url-encoded urlencoded form-encoded"):
        values = {name: unquote_plus(value) for name, value in values.items()}

    def change(draft: Draft, call: Call) -> None:
        call.body, call.form = dict(values), True

    return change


@MODIFIER.rule(
    "[<with>] [following] (query [string | parameter | param] | parameter | param) [':'] <pairs>",
    "[<with> | as] pairs:QUERY",
    "<with> <assignments> (as | in) query [string | parameter]",
    "<with> name:NAME [query] (parameter | param) [<said>] <value>",
    "[i | we] (set | add) [query] (parameter | param) <assignments>",
)
def _query(phrase: Phrase) -> Change:
    values = {phrase["name"].text: phrase["value"]} if "name" in phrase else pairs_of(phrase)
    if any(map(callable, values.values())):
        raise Unclear
    in_query = phrase.says("query parameter param") or phrase["pairs"].text.startswith("?")

    def change(draft: Draft, call: Call) -> None:
        if in_query or call.method in QUERY_METHODS:
            set_query(draft, call, values)
        else:
            call.body, call.form = dict(values), True

    return change


Category("queryword", "query [string | parameter] | [paging | pagination] parameter | filter")


def _without_a_query(draft: Draft, call: Call) -> None:
    operation = draft.world.operation(call.method, call.route)
    if operation and operation.query:
        call.query, call.twin = dict.fromkeys(operation.query), {"query": dict(operation.query)}


MODIFIER.means(
    "(with no | that have no | without [any]) <queryword> | [where] no <queryword> be (supplied | given"
    " | sent)",
    _without_a_query,
)
