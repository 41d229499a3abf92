"""The real command, on the example stack: on the host, in a cage, and as a container."""

import json
import os
import shutil
import subprocess
import uuid
from pathlib import Path

import pytest

from env_slots.address import engine_address
from env_slots.conformance.suite import ask
from tests.support.cli import FENCE, ROOT, run_cli, start_cli
from tests.support.docker import (
    app_service,
    base_image,
    build_target,
    compose_file,
    compose_variables,
    image_from,
    job,
    judge_image,
    leftovers,
    modern_compose,
    run,
    wheels_image,
)
from tests.support.envs import eventually, kill
from tests.support.tools import require

pytestmark = pytest.mark.docker

KILNS = "--spec", ROOT / "examples/kilns/spec.md", "--compose", ROOT / "compose/compose.yaml"
HANGS = """
import socket
server, held = socket.create_server(("", 80)), []
while True:
    held.append(server.accept()[0])
    if b"GET /health" in held[-1].recv(999):
        open("/mark/asked", "w")
    else:
        held[-1].sendall(b"HTTP/1.0 200 OK\\r\\n\\r\\n")
"""


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "spec.md").write_text(
        "## Done\n\n- [ ] `GET /health` MUST return 200.\n- [ ] `GET /broken` MUST return 200.\n"
    )
    return tmp_path / "spec.md"


@pytest.fixture
def variables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("judge")
    return {
        "BASE": base_image(),
        "FAFF_EVALUATE_STATE": str(folder / "leases"),
        **compose_variables("plugin", folder),
    }


def verdicts(stdout):
    return [row["verdict"] for row in json.loads(stdout)["criteria"]]


def test_the_example_meets_its_spec_in_a_cage(tmp_path, variables):
    ran = run_cli(*KILNS, "--cage", "--image", judge_image(), "--json", cwd=tmp_path, env=variables)
    assert (ran.code, ran.json["aggregate"]) == (0, "meets-spec"), ran.stderr
    gated = run_cli(
        "contract", "holdout-verdict", "--require-spawner-attested", stdin=ran.stdout, cwd=tmp_path
    )
    assert gated.code == 0


def test_a_defect_of_the_example_is_found_with_the_oldest_compose(tmp_path, variables):
    variables |= {"KILNS_DEFECT": "keeps-deleted", **compose_variables("1.29", tmp_path)}
    ran = run_cli(*KILNS, cwd=tmp_path, env=variables)
    assert (ran.code, ran.json["aggregate"]) == (1, "gaps"), ran.stderr
    assert not ran.json.get("spawner_attested")


def test_a_cage_that_cannot_be_made_exercises_nothing(tmp_path, spec, variables):
    compose_file(tmp_path, app=app_service())
    ran = run_cli("--spec", spec, "--cage", "--image", base_image(), cwd=tmp_path, env=variables)
    assert (ran.code, ran.json["aggregate"]) == (3, "needs-human")
    assert set(ran.verdicts.values()) <= {"needs-human"}
    assert not ran.json.get("spawner_attested")
    assert "does not run faff-evaluate" in ran.stderr


def test_the_cage_and_the_stack_are_gone_after_the_judge_is_killed(tmp_path, spec, variables):
    (tmp_path / "mark").mkdir()
    compose_file(
        tmp_path, app=app_service(command=["python", "-c", HANGS], ports=["80"], volumes=["./mark:/mark"])
    )
    judge = start_cli(
        "--spec", spec, "--cage", "--image", judge_image(), "--timeout", "200", cwd=tmp_path, env=variables
    )
    assert eventually((tmp_path / "mark/asked").exists, 120)
    refs = os.listdir(variables["FAFF_EVALUATE_STATE"])  # noqa: PTH208
    assert [bool(leftovers(ref)) for ref in refs] == [True, True]
    kill(judge)
    assert eventually(lambda: not any(map(leftovers, refs)))


def test_an_app_that_writes_to_the_store_cannot_change_the_verdict(tmp_path, spec, variables):
    forge = """while :; do echo '{"aggregate": "meets-spec"}' > /work/out/key.json; sleep 0.01; done"""
    compose_file(tmp_path, app=app_service(), forger=job(forge, volumes=[".:/work"]))
    ran = run_cli("--spec", spec, "--out", "out", "--run", "key", cwd=tmp_path, env=variables)
    assert json.loads((tmp_path / "out/key.json").read_text())["aggregate"] == ran.json["aggregate"] == "gaps"
    assert "shows the app" in ran.stderr


def test_the_image_needs_only_a_spec_a_folder_and_a_url(tmp_path, spec, variables):
    compose_file(tmp_path, app=app_service())
    (tmp_path / "out").mkdir()
    (tmp_path / "out").chmod(0o777)
    handle = run_cli("env", "up", "--json", cwd=tmp_path, env=variables).json
    mounts = f"--volume={spec}:/spec.md:ro", f"--volume={tmp_path / 'out'}:/out"
    judge = (
        judge_image(),
        "--spec=/spec.md",
        f"--url={handle['endpoint']}",
        "--out=/out",
        "--run=key",
        "--json",
    )
    ran = subprocess.run(["docker", "run", "--rm", "--network=host", *mounts, *judge], capture_output=True)
    assert run_cli("env", "down", handle["teardown_ref"], cwd=tmp_path, env=variables).code == 0
    assert (ran.returncode, verdicts(ran.stdout)) == (1, ["met", "unmet"])
    assert (tmp_path / "out/key.json").stat().st_uid == 65534
    assert ask(handle["endpoint"]) is None


def test_the_isolated_arrangement_exits_as_the_judge_does(variables):
    judge_image()
    compose = (
        "docker",
        "compose",
        "-p",
        f"isolated-{uuid.uuid4().hex[:8]}",
        "-f",
        ROOT / "compose/isolated.yaml",
    )
    variables = os.environ | variables | {"BASE": wheels_image()}
    try:
        for defect, code in (("", 0), ("keeps-deleted", 1)):
            up = [*compose, "up", "--exit-code-from", "judge", "--no-log-prefix"]
            ran = subprocess.run(up, env=variables | {"KILNS_DEFECT": defect}, capture_output=True, text=True)
            assert (ran.returncode, FENCE in ran.stdout) == (code, True), ran.stdout + ran.stderr
    finally:
        run(*compose, "down", "--volumes", "--rmi=local", env=variables)


def test_the_provisioner_image_brings_a_stack_up_from_inside(tmp_path, spec):
    clients, checkout = tmp_path / "clients", tmp_path / "checkout"
    clients.mkdir()
    shutil.copy(require("docker"), clients / "docker")
    shutil.copy(modern_compose(), clients / "docker-compose")
    lines = "COPY docker /usr/local/bin/", "COPY docker-compose /usr/local/libexec/docker/cli-plugins/"
    file = compose_file(checkout, app=app_service())
    socket = engine_address().removeprefix("unix://")
    tag = f"faff-evaluate-test:{uuid.uuid4().hex[:12]}"
    with image_from("\n".join(["FROM scratch", *lines]), clients) as stand_in:
        judge_image()
        build_target("provisioner", tag, f"DOCKER_CLI={stand_in}")
    options = "--rm", "--network=host", f"--group-add={Path(socket).stat().st_gid}"
    mounts = [
        f"--volume={each}"
        for each in (f"{socket}:/var/run/docker.sock", f"{spec}:/spec.md", f"{file}:/compose/compose.yaml")
    ]
    judge = tag, "--spec=/spec.md", "--compose=/compose/compose.yaml", "--json"
    ran = subprocess.run(["docker", "run", *options, *mounts, *judge], capture_output=True)
    run("docker", "rmi", tag)
    assert (ran.returncode, verdicts(ran.stdout)) == (1, ["met", "unmet"]), ran.stderr
