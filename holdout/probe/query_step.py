"""Carries out a query step against a PostgreSQL endpoint of the env."""

import shlex
from contextlib import closing
from functools import partial
from typing import Any
from urllib.parse import unquote, urlsplit

from holdout import exact_json
from holdout.plan.types import Check, Query
from holdout.probe.captures import capture
from holdout.probe.evidence import BRIEF, FULL, kept
from holdout.probe.exact import as_text
from holdout.probe.json_checks import check_document
from holdout.probe.outcome import Evidence
from holdout.probe.paths import select
from holdout.probe.threads import Worker
from holdout.probe.trial import Result, Trial, all_held, conclude, findings, until_false
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen

_SCHEMES = ("postgres://", "postgresql://")


def carry_out(step: Query, trial: Trial) -> None:
    name, login = _login(step, trial)
    params = trial.values.data(step.params)

    def record(rows: str, results: list[Result]) -> None:
        sent = f"{step.sql}\n\n{exact_json.dumps(params)}" if params else step.sql
        keep = partial(kept, redact=trial.redact, most=BRIEF if all_held(results) else FULL)
        repro = _psql(step.sql, params, login, trial)
        trial.evidence.append(
            Evidence(keep(f"query {name}"), keep(repro), keep(sent), keep(rows), findings(results))
        )

    try:
        rows = _fetch(login, step.sql, params, trial)
    except Undecided:
        record("", [])
        raise

    def observe(check: Check) -> Seen:
        if check.of != "rows":
            raise Undecided(f"the plan checks {check.of} of a query", "no-surface")
        return check_document(check, rows, trial.limits)

    results = until_false(trial.look(check, observe) for check in step.checks)
    record(exact_json.dumps(rows), results)
    conclude(results)
    capture(
        step.capture,
        lambda at: [len(rows)] if at == "count" else select(rows, at, trial.limits),
        trial.values,
    )


def _fetch(login: dict[str, Any], sql: str, params: dict[str, Any], trial: Trial) -> list[Any]:
    try:
        from holdout.probe.postgres import read_rows
    except ImportError as error:
        raise Undecided(
            "queries need psycopg: install faff-evaluate again with [sql]", "no-surface"
        ) from error
    seconds = trial.run.seconds_for_one_action()
    with closing(Worker()) as worker:
        try:
            # The server has the same limit, but it is the app's, and may not keep to it.
            return worker.call(lambda: read_rows(login, sql, params, seconds, trial.limits), seconds + 0.5)
        except TimeoutError as error:
            raise Undecided(f"the database did not answer within {seconds:.3g} s", "wire-error") from error


def _login(step: Query, trial: Trial) -> tuple[str, dict[str, Any]]:
    handle = trial.run.target.handle
    endpoints = (handle.get("endpoints") or {}).items()
    databases = {name: url for name, url in endpoints if isinstance(url, str) and url.startswith(_SCHEMES)}
    names = [name for name in databases if step.endpoint in (None, name)]
    if len(names) != 1:
        has = f"several ({', '.join(names)}), and the plan names none" if names else "none"
        wanted = f" named {step.endpoint}" if step.endpoint else ""
        raise Undecided(
            f"a PostgreSQL endpoint{wanted} is needed, but the env handle has {has}", "no-surface"
        )
    url, given = urlsplit(databases[names[0]]), handle.get("credentials") or {}
    if not url.hostname:
        raise Undecided(f"the endpoint {names[0]} names no host", "no-surface")
    password = unquote(url.password or "") or str(given.get("db_password") or "")
    trial.redact.add(password)
    user = unquote(url.username or "") or given.get("db_user") or "postgres"
    dbname = unquote(url.path[1:]) or given.get("db_name") or user
    login = {"host": url.hostname, "port": url.port or 5432, "user": user, "dbname": dbname}
    return names[0], login | {"password": password}


def _psql(sql: str, params: dict[str, Any], login: dict[str, Any], trial: Trial) -> str:
    words = ["psql", "-h", login["host"], "-p", login["port"], "-U", login["user"], "-d", login["dbname"]]
    for name, value in params.items():
        words += ["-v", f"{name}={as_text(value)}"]
        sql = sql.replace(f"%({name})s", f":'{name}'")
    psql = shlex.join(trial.redact(str(word)) for word in words)
    return f"printf %s {shlex.quote(trial.redact(sql))} | {psql}"
