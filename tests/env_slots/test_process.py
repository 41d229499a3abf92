import pytest

from env_slots import EnvNotReady, SlotUsageError
from env_slots.conformance.suite import ask
from tests.support.envs import START, is_gone


def test_teardown_ends_children_that_ignore_sigterm_or_leave_the_group(up, tmp_path, state):
    pids = tmp_path / "pids"
    children = f"(trap '' TERM; exec sleep 300) & echo $! >> {pids}; setsid sleep 300 & echo $! >> {pids}"
    env = up("process", start=f"{children}; {START}")
    assert [is_gone(pid) for pid in pids.read_text().split()] == [False, False]
    env.teardown()
    assert [is_gone(pid) for pid in pids.read_text().split()] == [True, True]
    assert not list(state.iterdir())


def test_a_command_may_put_the_app_in_the_background(up):
    env = up("process", start=f"({START}) &")
    env.teardown()
    assert ask(env.handle["endpoint"]) is None


def test_an_app_that_dies_is_reported_with_its_log(up, state):
    with pytest.raises(EnvNotReady, match="exited with 7") as raised:
        up("process", start=r"printf 'no \377 config\n' >&2; exit 7")
    assert raised.value.logs == "no \ufffd config"
    assert not list(state.iterdir())


def test_an_app_that_never_listens_is_ended(up, tmp_path):
    with pytest.raises(EnvNotReady, match=r"0.5 s \(--ready-timeout\).*listen on \$PORT"):
        up("process", start=f"echo $$ > {tmp_path}/pid; exec sleep 300", ready_timeout=0.5)
    assert is_gone((tmp_path / "pid").read_text())


def test_keep_leaves_an_unready_env_and_says_how_to_remove_it(up, state):
    from env_slots.process import ProcessSlot

    warnings = []
    with pytest.raises(EnvNotReady):
        up("process", start="exec sleep 300", ready_timeout=0.1, keep=True, warn=warnings.append)
    [lease] = state.iterdir()
    ProcessSlot().down(lease.name)
    assert warnings[0].endswith(f"env down {lease.name}")
    assert not lease.exists()


def test_a_secret_is_handed_over_only_where_the_caller_names_it(up, tmp_path, monkeypatch):
    for name in "ABC":
        monkeypatch.setenv(f"CONFORMANCE_{name}", name.lower())
    (tmp_path / "env").write_bytes(
        b"\xef\xbb\xbfCONFORMANCE_B\r\n# note\r\nexport CONFORMANCE_D=${CONFORMANCE_B}-${CONFORMANCE_C}\r\n"
        b"CONFORMANCE_E='${CONFORMANCE_B} \xc3\xa9'\r\n"
    )
    private = ("CONFORMANCE_A", "CONFORMANCE_B", "CONFORMANCE_C")
    env = up(
        "process", start=f": $CONFORMANCE_A; {START}", env_file=tmp_path / "env", private_variables=private
    )
    seen = {name[-1]: value for name, value in ask(env.handle["endpoint"])["variables"].items()}
    assert seen == {"A": "a", "B": "b", "D": "b-", "E": "${CONFORMANCE_B} é"}


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "Cannot read"), (b"A=1\nnot a line\n", ":2 is not"), ("A=1".encode("utf-16"), "UTF-8")],
)
def test_a_bad_env_file_starts_nothing(up, tmp_path, content, message):
    if content:
        (tmp_path / "env").write_bytes(content)
    with pytest.raises(SlotUsageError, match=message):
        up("process", start=f"touch {tmp_path}/started", env_file=tmp_path / "env")
    assert not (tmp_path / "started").exists()


def test_a_seed_that_hangs_is_ended(up, tmp_path):
    with pytest.raises(EnvNotReady, match="seed command did not end") as raised:
        up("process", start=START, seed=f"echo loading; echo $$ > {tmp_path}/pid; sleep 300", build_timeout=1)
    assert raised.value.logs.endswith("loading")
    assert is_gone((tmp_path / "pid").read_text())
