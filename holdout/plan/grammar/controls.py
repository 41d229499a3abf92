"""Phrases that need the env slot or the database: restarts, logs and queries."""

import re

from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.draft import Act, Fields, Unclear, widened
from holdout.plan.grammar.earlier_values import sent
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, OUTCOME
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.timing import add_act
from holdout.plan.placeholders import literal

SERVICE = Category("service")
SERVICE.means("[web] <app> [process | container] | process | container", None)


@SERVICE.rule(
    "name:TEXT [service | container]", "(service | container) name:NAME", "name:WORD (service | container)"
)
def _named_service(phrase: Phrase) -> str:
    return str(phrase["name"].text)


@ACTION.rule(
    "[after | before] <service> [have] [be] (restarted | restart | stopped | started again | be down)",
    "[then] started again",
    "[<who> | after] (restart | stop | start) <service> [again]",
    "(after | across | before) [<service>] restart [of <service>]",
)
def _control(phrase: Phrase) -> None:
    action = (
        "restart"
        if phrase.says("restart restarted")
        else "stop"
        if phrase.says("stop stopped down")
        else "start"
    )
    stopped = [
        step.fields["service"]
        for step in phrase.draft.steps
        if isinstance(step, Act) and step.fields.get("action") == "stop"
    ]
    service = phrase.get("service", stopped[-1] if stopped and action == "start" else None)
    if service is None and action != "restart":
        raise Unclear
    if phrase.own[0].key == "befor" and (phrase.draft.group or not phrase.draft.calls):
        raise Unclear  # Only in "a kiln made before a restart" does the restart come next.
    acts = [one for one in phrase.draft.steps if isinstance(one, Act) and one.fields.get("action") == action]
    if acts and phrase.quote.lower().split() == ["after", "the", "restart"]:  # The one already spoken of.
        acts[-1].span = widened(acts[-1].span, phrase.span)
        return
    add_act(phrase, Act({"do": "control", "action": action, "service": service}))
    if isinstance(phrase.draft.steps[-1], Act) and not phrase.draft.answered:
        phrase.draft.group = []  # What is said next is not of a response from before.


def _observe(phrase: Phrase, fields: Fields, *checks: Fields) -> Act:
    seal_group(phrase.draft)
    phrase.draft.answered = True
    act = Act(fields, phrase.span, [{"quote": phrase.quote, **check} for check in checks])
    phrase.draft.steps.append(act)
    return act


@OUTCOME.rule(
    "[<service> ['s] | its] log [output] [of <service>] [not:not] (contain | include | show | mention)"
    " [line [containing | with]] text:TEXT",
    "text:TEXT ([not:not] appear | be | not:<isnt>) in [<service> ['s]] log",
    "text:TEXT (be | not:<isnt>) logged",
    "[<service>] [not:not] (log | write log) [(line | entry | message) [that] (contain | include | with)]"
    " text:TEXT",
)
def _logs(phrase: Phrase) -> None:
    check = {
        "of": "logs",
        "op": "not_contains" if "not" in phrase else "contains",
        "value": literal(phrase["text"].text),
    }
    _observe(
        phrase, {"do": "logs", "service": phrase.get("service"), "since_start": not phrase.draft.steps}, check
    )


@OUTCOME.rule(
    "[<service> ['s]] log not (contain | include | show) <field>",
    "<field> (not appear | <isnt>) (in log | logged)",
)
def _logs_lack_a_secret(phrase: Phrase) -> None:
    secret = sent(phrase, phrase["field"].name)
    _observe(
        phrase,
        {"do": "logs", "service": phrase.get("service")},
        {"of": "logs", "op": "not_contains", "value": secret},
    )


Category("table", "[database] (table:NAME table | table table:NAME)")


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[a-z_]\w*(\.[a-z_]\w*)?", name, re.ASCII):
        raise Unclear
    return ".".join(f'"{part}"' for part in name.split("."))


@OUTCOME.rule(
    "<table> (have | contain | hold) [<amount>] row [(with | where | whose) <assignments>]",
    "[<amount>] row [(with | where | whose) <assignments>] (exist | be stored | be) in <table>",
)
def _has_rows(phrase: Phrase) -> None:
    values = dict(phrase.all("assignment"))
    if any(callable(value) or value is None or str(value).startswith("{") for value in values.values()):
        raise Unclear
    where = " AND ".join(f"{_identifier(name)}::text = %({name})s" for name in values)
    sql = f"SELECT count(*) FROM {_identifier(phrase['table'].text)}{where and ' WHERE '}{where}"
    amount = phrase.get("amount", [{"op": "ge", "value": 1}])
    writes = [call for call in phrase.draft.calls if call.method == "POST"]
    params = {name: as_text(value) for name, value in values.items()}
    if writes and "amount" not in phrase:
        # An older row would pass too, so there must be more than before.
        name = f"rows_{phrase.draft.next_serial()}"
        phrase.draft.before(
            writes[-1], Act({"do": "query", "sql": sql, "params": params, "capture": {name: "$[0].count"}})
        )
        amount = [{"op": "gt", "value": f"${{{name}}}"}]
    _observe(
        phrase,
        {"do": "query", "sql": sql, "params": params},
        *({"of": "rows", "at": "$[0].count", **one} for one in amount),
    )


@OUTCOME.rule(
    "<table> (be [left] | remain | stay) unchanged [by (that | this) request | by request]",
    "<table> <isnt> changed",
)
def _table_is_unchanged(phrase: Phrase) -> None:
    rows = "md5(coalesce(string_agg(md5(t::text), '' ORDER BY md5(t::text)), ''))"
    query = {"do": "query", "sql": f"SELECT {rows} AS digest FROM {_identifier(phrase['table'].text)} AS t"}
    name = f"rows_{phrase.draft.next_serial()}"
    phrase.draft.before(phrase.answered()[0], Act({**query, "capture": {name: "$"}}))
    _observe(phrase, query, {"of": "rows", "at": "$", "op": "equals", "value": f"${{{name}}}"})


@OUTCOME.rule("[query] sql:SQL (return | give | yield) (<amount> row | <value>)")
def _query_returns(phrase: Phrase) -> None:
    checks = [{"of": "rows", "at": "$", "length": True, **one} for one in phrase.get("amount", [])]
    if not checks and callable(phrase["value"]):
        raise Unclear
    checks = checks or [{"of": "rows", "at": "$[*].*", "op": "equals", "value": phrase["value"]}]
    _observe(phrase, {"do": "query", "sql": phrase["sql"].text}, *checks)
