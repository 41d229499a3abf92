import os
import socket
import subprocess

import psycopg
import pytest

from holdout.limits import Limits
from tests.support.loopback import check, reply, request, status
from tests.support.postgres import PASSWORD, postgres
from tests.support.tools import require


@pytest.fixture(scope="module")
def port():
    with postgres() as listening:
        yield listening


@pytest.fixture
def database(port):
    url = f"postgresql://kilns:{PASSWORD}@127.0.0.1:{port}/postgres"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("""
            DROP SCHEMA public CASCADE; CREATE SCHEMA public;
            CREATE TABLE kilns (id serial, label text, price numeric, lit boolean, built date);
            INSERT INTO kilns (label, price, lit, built) VALUES ('A', 69187.62, true, '2024-01-02');
            CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM kilns RETURNING 1';
            CREATE FUNCTION tidy() RETURNS int STABLE LANGUAGE sql AS 'SELECT wipe()';
        """)
        yield connection


def handle(port, password=PASSWORD):
    endpoints = {"db": f"postgresql://127.0.0.1:{port}/postgres"}
    return {"endpoints": endpoints, "credentials": {"db_user": "kilns", "db_password": password}}


@pytest.fixture
def run(app, port, database):
    return lambda *steps, **settings: app.run(*steps, handle=handle(port), **settings)


def query(sql, *wanted, **fields):
    return {"do": "query", "sql": sql, "checks": wanted or [check("rows", "not_empty")], **fields}


@pytest.mark.parametrize(
    ("change", "expected"),
    [({}, "held"), ({"price": 69187.62000000001}, "failed"), ({"lit": 1}, "failed"), ({"id": "1"}, "failed")],
)
def test_rows_compare_exactly(run, change, expected):
    row = {"id": 1, "label": "A", "price": 69187.62, "lit": True, "built": "2024-01-02", **change}
    step = query("SELECT * FROM kilns WHERE label LIKE 'A%'; ", check("rows", "equals", [row]))
    assert run(step).state == expected


@pytest.mark.parametrize(("label", "expected"), [("A", "held"), ("x' OR '1'='1", "failed")])
def test_a_captured_value_is_bound_and_never_spliced(app, run, label, expected):
    app.routes["*"] = reply({"label": label})
    lookup = query("SELECT id FROM kilns WHERE label = %(label)s", params={"label": "${label}"})
    assert run(request("GET /kiln", capture={"label": "$.label"}), lookup).state == expected


@pytest.mark.parametrize(
    ("sql", "expected"), [("SELECT 1", "held"), ("UPDATE kilns SET lit = false", "failed")]
)
def test_unchanged_by_that_request(app, run, database, sql, expected):
    app.routes["*"] = lambda _: database.execute(sql) and reply(status=400)
    before = query("SELECT * FROM kilns", capture={"rows": "$", "count": "count"}, checks=[])
    after = query(
        "SELECT * FROM kilns",
        check("rows", "equals", "${count}", length=True),
        check("rows", "equals", "${rows}"),
    )
    assert run(before, request("POST /kilns", status(400)), after).state == expected


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM kilns RETURNING *",
        "SELECT 1; DELETE FROM kilns",
        "SELECT 1) found_row; COMMIT; BEGIN READ WRITE; DELETE FROM kilns; COMMIT; SELECT * FROM (SELECT 1",
        "WITH gone AS (DELETE FROM kilns RETURNING *) SELECT * FROM gone",
        "SET TRANSACTION READ WRITE",
        "DO $$ BEGIN DELETE FROM kilns; END $$",
        "SELECT set_config('transaction_read_only', 'off', true), tidy()",
        "SELECT wipe()",
        "SELECT tidy()",
        "SELECT * FROM kilns FOR UPDATE",
        "SELECT nextval('kilns_id_seq')",
        "SELECT PG_STAT_RESET()",
        'SELECT U&"pg_stat_rese\\0074"()',
    ],
)
def test_a_write_is_refused(run, database, sql):
    outcome = run(query(sql))
    assert (outcome.state, outcome.code) == ("undecided", "no-surface")
    assert "refused" in outcome.reason
    assert database.execute("SELECT count(*), max(last_value) FROM kilns, kilns_id_seq").fetchone() == (1, 1)


def test_limits_on_time_and_size(run):
    slow = run(query("SELECT count(*) FROM kilns, (SELECT generate_series(1, 1e12)) AS many"), timeout=0.5)
    large = run(query("SELECT generate_series(1, 1e12)"), limits=Limits(body_bytes=1000))
    assert (slow.state, slow.code) == ("undecided", "wire-error")
    assert "limits.body_bytes" in large.reason


def test_a_server_that_never_answers(app):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        outcome = app.run(query("SELECT 1"), handle=handle(silent.getsockname()[1]), timeout=0.1)
    assert (outcome.state, outcome.code) == ("undecided", "wire-error")


def test_no_database_or_a_wrong_password_needs_a_human(app, port):
    assert app.run(query("SELECT 1")).code == "no-surface"
    assert app.run(query("SELECT 1", endpoint="other"), handle=handle(port)).code == "no-surface"
    assert app.run(query("SELECT 1"), handle=handle(port, "not-it")).code == "credentials-unavailable"


def test_the_psql_line_runs_and_holds_no_password(run):
    require("psql")
    outcome = run(query("SELECT price FROM kilns WHERE label = %(label)s", params={"label": "A"}))
    variables = {**os.environ, "PGPASSWORD": PASSWORD}
    printed = subprocess.check_output(outcome.evidence[0].repro, shell=True, text=True, env=variables)
    assert "69187.62" in printed
    assert PASSWORD not in repr(outcome)
