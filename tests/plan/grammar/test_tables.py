"""Criteria about rows, in a real PostgreSQL."""

import psycopg
import pytest

from tests.support.loopback import reply
from tests.support.postgres import PASSWORD, postgres
from tests.support.wording import MET, UNMET, assert_verdict, by_words, judge, planned

POST = 'When POST /kilns is sent with {"label": "A"} Then'
INSERT, NOTHING = "INSERT INTO kilns VALUES ('A')", "SELECT 1"

# The words, and what the right and the wrong app do on a request.
CASES = [
    (f'{POST} the `kilns` table has a row with `label` "A"', INSERT, "INSERT INTO kilns VALUES ('B')"),
    (f'{POST} the `kilns` table has exactly 1 row where `label` is "A"', INSERT, f"{INSERT}, ('A')"),
    (f'{POST} the `kilns` table has no row with `label` "A"', NOTHING, INSERT),
    (f"{POST} the `kilns` table has 2 rows", INSERT, NOTHING),
    (f"{POST} the `kilns` table is unchanged", NOTHING, "UPDATE kilns SET label = 'B'"),
    (f"{POST} `SELECT count(*) FROM kilns` returns 2", INSERT, NOTHING),
    (
        f"""{POST} the `kilns` table has a row with `label` "it's; --" """,
        "INSERT INTO kilns VALUES ('it''s; --')",
        INSERT,
    ),
]


@pytest.fixture(scope="module")
def port():
    with postgres() as listening:
        yield listening


@pytest.mark.parametrize(("words", "right", "wrong"), CASES, ids=by_words(CASES))
def test_a_table_is_read_after_the_request(app, port, words, right, wrong):
    handle = {
        "endpoints": {"db": f"postgresql://127.0.0.1:{port}/postgres"},
        "credentials": {"db_user": "kilns", "db_password": PASSWORD},
    }
    with psycopg.connect(handle["endpoints"]["db"], user="kilns", password=PASSWORD, autocommit=True) as db:
        for sql, verdict in ((right, MET), (wrong, UNMET)):
            db.execute("DROP TABLE IF EXISTS kilns; CREATE TABLE kilns AS SELECT 'old' AS label")
            app.routes = {"*": lambda received, sql=sql: db.execute(sql) and reply({"id": 1}, 201)}
            assert_verdict(judge(words, planned(words), app.target(handle)), verdict, on=sql)
