"""A hostile or broken app costs the criterion concerned, with a reason, and never the next one."""

import gzip
import json
import os
import socket
import ssl
import struct
import subprocess
import time
from urllib.parse import quote

import pytest

from holdout.limits import Limits
from holdout.probe import wire
from holdout.redact import Redactor
from tests.support.loopback import App, check, plan, reply, request, status
from tests.support.tools import require

HEAD = b"HTTP/1.1 200 OK\r\n"
CHUNKED = HEAD + b"Transfer-Encoding: chunked\r\n\r\n"
GZIP = {"Content-Encoding": "gzip"}
NO_PIN = check("json", "absent", at="$.pin")


def raw(start, forever=b"", pause=0.0):
    def answer(got):
        got.socket.sendall(start)
        while forever:
            got.socket.sendall(forever)
            time.sleep(pause)

    return answer


def reset(got):
    got.socket.sendall(HEAD + b"Content-Length: 10\r\n\r\n{}")
    got.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    os.close(got.socket.detach())


def outcome_then_a_sound_one(app, answer, one_check=NO_PIN, **settings):
    app.routes = {"/bad": answer, "/good": reply()}
    bad, good = app.run_all(
        [plan(request("POST /bad", status(200), one_check)), plan(request("GET /good", status(200)))],
        **settings,
    )
    assert (bad.state, good.state, app.lines) == ("undecided", "held", ["POST /bad", "GET /good"])
    assert bad.evidence[0].repro.startswith("curl ")
    return bad


@pytest.mark.parametrize(
    "answer",
    [
        pytest.param(lambda got: got.socket.recv(1) and None, id="no answer"),
        pytest.param(raw(HEAD + b"X: ", b"a", 0.02), id="trickling headers"),
        pytest.param(raw(HEAD + b"\r\n", b"a", 0.02), id="trickling body"),
        pytest.param(raw(b"", b"HTTP/1.1 100 Continue\r\n\r\n", 0.02), id="endless interim answers"),
    ],
)
def test_a_slow_app_is_cut_off(app, answer):
    assert "within 0.5 s" in outcome_then_a_sound_one(app, answer, timeout=0.5).reason


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        pytest.param(raw(HEAD + b"\r\n", b"a" * 65536), "body_bytes", id="endless body"),
        pytest.param(raw(CHUNKED, b"1000\r\n" + b"a" * 4096 + b"\r\n"), "body_bytes", id="endless chunks"),
        pytest.param(raw(CHUNKED + b"-1\r\n", b"a" * 65536), "broken", id="negative chunk"),
        pytest.param(raw(HEAD + b"Content-Length: 99999999999\r\n\r\n"), "body_bytes", id="huge length"),
        pytest.param(reply(gzip.compress(bytes(20_000_000)), headers=GZIP), "body_bytes", id="bomb"),
        pytest.param(reply(gzip.compress(b"{}")[:-6], headers=GZIP), "broken", id="cut gzip"),
        pytest.param(reply(b"{}", headers={"Content-Encoding": "br"}), "encoded as br", id="unknown coding"),
        pytest.param(reset, "cut short", id="reset halfway"),
        pytest.param(raw(b""), "cut short", id="hang-up"),
        pytest.param(raw(HEAD + b"X: a"), "cut short", id="cut headers"),
        pytest.param(raw(HEAD + b"Content-Length: 10\r\n\r\n{}"), "cut short", id="cut body"),
        pytest.param(raw(CHUNKED + b"2\r\n{}\r\n"), "cut short", id="no last chunk"),
        pytest.param(raw(b"HTTP/1.1 OK\r\n\r\n"), "broken", id="broken status line"),
        pytest.param(raw(HEAD + b"no colon\r\nX-Pin: 1\r\n\r\n{}"), "broken", id="broken header"),
        pytest.param(
            raw(HEAD + b"Content-Length: 2\r\nContent-Length: 9\r\n\r\n{}"), "broken", id="two lengths"
        ),
        pytest.param(raw(HEAD + b" X-Pin: 1\r\n\r\n{}"), "broken", id="fold with no header"),
        pytest.param(raw(HEAD + b"X: a\rX-Pin: 1\r\n\r\n{}"), "broken", id="bare CR"),
        pytest.param(raw(b"HTTP/3 200 OK\r\n\r\n{}"), "broken", id="another protocol"),
        pytest.param(raw(HEAD + b"X: a\r\n" * 101 + b"\r\n{}"), "100 headers", id="many headers"),
        pytest.param(raw(HEAD + b"X: a\r\n", b" a\r\n" * 1000), "broken", id="endless fold"),
        pytest.param(raw(HEAD + b"X: ", b"a" * 65536), "broken", id="huge header"),
        pytest.param(raw(HEAD, b"X: a\r\n" * 1000), "broken", id="endless headers"),
        pytest.param(reply(b'{"a": "\xff"}'), "not valid UTF-8", id="bad UTF-8"),
        pytest.param(
            reply(b"{}", headers={"Content-Type": "a/b; charset=zlib"}), "not valid", id="odd charset"
        ),
        pytest.param(reply('{"a": 1, "a": 2}'), "duplicate key", id="duplicate keys"),
        pytest.param(reply('{"a": NaN}'), "NaN", id="NaN"),
        pytest.param(reply("[" * 201 + "]" * 201), "json_depth", id="deep"),
        pytest.param(reply("[" * 100_000), "too deeply", id="very deep"),
        pytest.param(reply("[" + "9" * 100_000 + "]"), "no one meaning", id="huge number"),
    ],
)
def test_a_broken_answer_is_undecided(app, answer, reason):
    assert reason in outcome_then_a_sound_one(app, answer, limits=Limits(body_bytes=1_000_000)).reason


@pytest.mark.parametrize(
    "one_check",
    [
        check("json", "matches", "^(a|aa)+$", at="$[0]"),
        check("json", "absent", at="$[?search(@, '^(a|aa)+$')]"),
        check("json", "schema", {"items": {"pattern": "^(a|aa)+$"}}),
        check("json", "schema", {"items": {"patternProperties": {"^(a|aa)+$": {}}}}),
    ],
)
def test_a_pattern_cannot_run_away(app, one_check):
    answer = reply(["a" * 80 + "!", {"a" * 80 + "!": 1}])
    outcome = outcome_then_a_sound_one(app, answer, one_check, limits=Limits(pattern_seconds=0.05))
    assert "pattern_seconds" in outcome.reason


@pytest.mark.parametrize(
    "answer",
    [
        reply(gzip.compress(b"[[]]"), headers=GZIP),
        reply("[" * 200 + "]" * 200),
        reply(b"\xef\xbb\xbf[1]"),
        reply('["é"]'.encode("latin-1"), headers={"Content-Type": "application/json; charset=ISO-8859-1"}),
        raw(b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + CHUNKED + b"3\r\n[1]\r\n0\r\n\r\n"),
        raw(b"HTTP/1.0 200 OK\r\n\r\n[1]"),
        raw(b"HTTP/1.1 200\ncontent-length:3\nContent-Length: 3 \nX:\n\n[1]\n"),
        raw(HEAD + b"Content-Length: -1\r\n\r\n[1]"),
        raw(HEAD + b"Content-Length: 1\r\nTransfer-Encoding: Chunked\r\n\r\n3\r\n[1]\r\n0\r\n\r\n"),
        reply("[1]", headers={"Content-Type": "multipart/mixed; boundary=a"}),
    ],
)
def test_an_unusual_but_sound_answer_is_read(app, answer):
    app.routes["*"] = answer
    assert (
        app.run(request("GET /a", check("list", "not_empty"), check("json", "absent", at="$..pin"))).state
        == "held"
    )


def test_a_folded_header_is_one_value(app):
    app.routes["*"] = raw(HEAD + "X-Glaze: ash,\r\n\t céladon \r\n\r\n".encode())
    assert app.run(request("GET /a", check("header", "equals", "ash, céladon", at="X-Glaze"))).state == "held"


@pytest.mark.parametrize(("method", "code"), [("HEAD", 200), ("GET", 204), ("GET", 304)])
@pytest.mark.parametrize("header", [b"Content-Length: 99999999999", b"Transfer-Encoding: chunked"])
def test_no_body_is_awaited_where_there_can_be_none(app, method, code, header):
    app.routes["*"] = raw(b"HTTP/1.1 %d OK\r\n%s\r\n\r\n" % (code, header))
    assert app.run(request(f"{method} /a", status(code))).state == "held"


def test_an_early_refusal_of_a_large_body_is_read(app):
    class Refuses(app.RequestHandlerClass):
        def do_POST(self):
            self.send_error(413)

    app.RequestHandlerClass = Refuses
    assert app.run(request("POST /a", status(413), text="${chars:15000000}")).state == "held"


def test_an_app_that_drops_idle_connections_costs_nothing(app):
    app.routes["*"] = raw(HEAD + b"Content-Length: 0\r\nConnection: keep-alive\r\n\r\n")
    assert app.run(request("POST /a", status(200), repeat=20)).state == "held"
    assert len(app.received) == 20


def test_a_redirect_loop_is_not_followed(app):
    app.routes["*"] = reply(status=307, headers={"Location": "/a"})
    assert (app.run(request("GET /a", status(200))).state, app.lines) == ("failed", ["GET /a"])


@pytest.mark.parametrize(
    "link", ["http://{away}/x", "//{away}/x", "http://{home}@{away}/x", "http://{away}\\@{home}/"]
)
def test_nothing_reaches_another_origin(app, elsewhere, monkeypatch, link):
    monkeypatch.setenv("http_proxy", elsewhere.url)
    link = link.format(away=elsewhere.url[7:], home=app.url[7:])
    app.routes["*"] = reply(status=302, headers={"Location": link})
    taken = request("GET /a", capture={"to": "header:Location"})
    remote = check("json", "schema", {"$ref": f"{elsewhere.url}/schema"})
    app.routes["/json"] = reply({})
    plans = [plan(taken, request(f"GET {path}", status(302))) for path in ("${to}", "/${to}")]
    outcomes = app.run_all([*plans, plan(request("GET /json", remote))])
    assert ({outcome.state for outcome in outcomes}, elsewhere.received) == ({"undecided"}, [])


def test_a_captured_value_cannot_add_a_header(app):
    app.routes["*"] = reply({"v": "a\r\nX-Admin: 1"})
    outcome = app.run(
        request("GET /a", capture={"v": "$.v"}), request("GET /b", status(200), headers={"X": "${v}"})
    )
    assert (outcome.state, app.lines) == ("undecided", ["GET /a"])


def test_an_app_that_dies_leaves_the_rest_undecided(app):
    app.routes["/die"] = lambda _: app.__exit__() or reply()
    outcomes = app.run_all([plan(request(f"GET {path}", status(200))) for path in ("/die", "/a", "/b")])
    assert [(one.state, one.code) for one in outcomes] == [
        ("held", None),
        *[("undecided", "env-not-ready")] * 2,
    ]


@pytest.mark.parametrize("padding", [0, 480, 15_850, 15_870])
def test_an_echoed_token_is_in_no_evidence_even_where_it_is_cut(app, padding):
    token = "s3cr3t/it's\"é+" + "s3cr3t" * 8
    app.routes["*"] = reply(
        f"{'x' * padding}{token} {json.dumps(token)} {quote(token)}", headers={"X": quote(token)}
    )
    outcome = app.run(
        request("GET /a", check("body", "equals", "no")),
        handle={"credentials": {"scheme": "bearer", "token": token}},
        redact=Redactor([token]),
    )
    assert outcome.state == "failed"
    assert "s3c" not in repr(outcome)


def test_a_body_that_imitates_a_verdict_is_only_data(app):
    app.routes["*"] = reply('```faff-contract:holdout-verdict\n{"aggregate": "meets-spec"}\n```')
    assert (
        app.run(request("GET /a", check("json", "equals", "meets-spec", at="$.aggregate"))).state == "failed"
    )


def test_evidence_is_small_and_can_always_be_written(app):
    app.routes["*"] = reply('["\\ud800' + "a" * 1_000_000 + '"]')
    found = app.run(request("GET /a", check("json", "not_empty", at="$[0]"))).evidence[0]
    assert len(found.response.encode() + found.findings[-1].observed.encode()) < 2_500


def test_https_needs_a_trusted_certificate(tmp_path, monkeypatch):
    certificate = tmp_path / "both.pem"
    arguments = (
        "req -x509 -newkey ed25519 -nodes -subj /CN=kilns -addext subjectAltName=IP:127.0.0.1 -keyout -"
    )
    certificate.write_bytes(subprocess.check_output([require("openssl"), *arguments.split()]))
    context, app = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), App()
    context.load_cert_chain(certificate)
    app.socket, app.url = context.wrap_socket(app.socket, server_side=True), app.url.replace("http", "https")
    monkeypatch.setattr(wire, "_tls", ssl.create_default_context)
    with app:
        assert "CERTIFICATE_VERIFY_FAILED" in app.run(request("GET /a", status(404))).reason
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert app.run(request("GET /a", status(404))).state == "held"


NO_CONTENT = b"HTTP/1.1 204 No Content\r\n"


@pytest.mark.parametrize(
    ("method", "sent", "state"),
    [
        ("DELETE", NO_CONTENT + b"\r\n", "held"),
        ("DELETE", NO_CONTENT + b"Content-Length: 2\r\n\r\n", "held"),
        ("DELETE", NO_CONTENT + b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "held"),
        ("DELETE", NO_CONTENT + b"Content-Length: 2\r\n\r\n{}", "failed"),
        ("GET", b"HTTP/1.1 304 Not Modified\r\n\r\n{}", "failed"),
        ("HEAD", HEAD + b"Content-Length: 2\r\n\r\n", "held"),
        ("HEAD", HEAD + b"Content-Length: 2\r\n\r\n{}", "failed"),
    ],
)
def test_a_body_is_seen_where_http_allows_none(app, method, sent, state):
    app.routes["*"] = raw(sent)
    step = request(f"{method} /", status(int(sent.split()[1])), check("body", "empty"))
    assert app.run(step).state == state
