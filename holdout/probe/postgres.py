"""Runs one query so that it cannot write, even as a superuser.

It runs as a cursor, which takes one SELECT and nothing else, in a read-only transaction that is never
committed. That leaves functions that act outside the transaction, and PostgreSQL marks those volatile.
"""

import math
import re
from contextlib import closing
from typing import Any

import psycopg
from psycopg.types.json import Jsonb

from holdout import exact_json
from holdout.limits import Limits
from holdout.probe.undecided import Undecided

_VOLATILE = """
    SELECT proname FROM pg_catalog.pg_proc
    WHERE provolatile = 'v' AND lower(proname) = ANY(%s)
      AND proname NOT IN ('random', 'clock_timestamp', 'gen_random_uuid')
      AND prorettype NOT IN ('trigger'::regtype, 'tsm_handler'::regtype)
"""
_PLAIN_PERCENT = re.compile(r"%(?!\(\w+\)s)")


def read_rows(
    login: dict[str, Any], sql: str, params: dict[str, Any], seconds: float, limits: Limits
) -> list[Any]:
    options = f"-c default_transaction_read_only=on -c statement_timeout={math.ceil(seconds * 1000)}"
    try:
        connection = psycopg.connect(
            **login, options=options, connect_timeout=math.ceil(seconds), client_encoding="UTF8"
        )
    except psycopg.Error as error:
        refused = "password" in str(error)
        reason = f"could not connect to the database: {_first_line(error)}"
        raise Undecided(reason, "credentials-unavailable" if refused else "wire-error") from error
    with closing(connection):
        try:
            _refuse_side_effects(connection, sql)
            return _rows(connection, sql, params, limits)
        except psycopg.OperationalError as error:
            raise Undecided(f"the query did not finish: {_first_line(error)}", "wire-error") from error
        except psycopg.Error as error:
            reason = f"the query was refused, and only one read-only SELECT can run: {_first_line(error)}"
            raise Undecided(reason, "no-surface") from error


def _refuse_side_effects(connection: psycopg.Connection[Any], sql: str) -> None:
    if 'u&"' in sql.lower():
        raise Undecided("the query was refused: it spells a name with Unicode escapes", "no-surface")
    if found := connection.execute(_VOLATILE, [re.findall(r"[^\W\d]\w*", sql.lower())]).fetchone():
        raise Undecided(f"the query was refused: {found[0]}() may have side effects", "no-surface")


def _rows(connection: psycopg.Connection[Any], sql: str, params: dict[str, Any], limits: Limits) -> list[Any]:
    # As JSON, every column has the same type that it would have in a response, and numbers stay exact.
    inner = _PLAIN_PERCENT.sub("%%", sql.strip().rstrip(";"))
    query = (
        f"SELECT left(row_to_json(found_row.*)::text, {limits.body_bytes + 1}) FROM ({inner}\n) AS found_row"
    )
    bound = {
        name: Jsonb(value, exact_json.dumps) if isinstance(value, dict) else value
        for name, value in params.items()
    }
    rows, size = [], 0
    with connection.cursor(name="probe") as cursor:
        cursor.itersize = 10
        for (text,) in cursor.execute(query, bound):
            size += len(text)
            if size > limits.body_bytes:
                raise Undecided(
                    f"the rows are over {limits.body_bytes} bytes (limits.body_bytes)", "wire-error"
                )
            try:
                rows.append(exact_json.loads(text))
            except ValueError as error:
                raise Undecided(
                    f"a row has no one meaning ({error}). Give each column its own name"
                ) from error
    return rows


def _first_line(error: psycopg.Error) -> str:
    return str(error).strip().partition("\n")[0]
