"""Images and stacks for the Docker tests, made on this machine so that no registry is needed."""

import fcntl
import functools
import hashlib
import json
import os
import subprocess
import sys
import tempfile
import tomllib
import uuid
from collections.abc import Callable
from contextlib import contextmanager
from pathlib import Path

from env_slots.conformance import APP
from tests.support.cli import ROOT
from tests.support.tools import missing, require

BASE_IMAGE = "faff-evaluate-test-base:1"


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def _once(tag: str, build: Callable[[Path], object]) -> str:
    """Build the tag if it is missing. The lock keeps parallel test workers from doing so twice."""
    with (Path(tempfile.gettempdir()) / f"{tag.replace(':', '-')}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not run("docker", "images", "--quiet", tag).strip():
            with tempfile.TemporaryDirectory() as folder:
                build(Path(folder))
    return tag


@functools.cache
def base_image() -> str:
    """A stand-in for the slim Python image: Debian's Python, from the mirror that apt already uses."""

    def build(folder):
        sources = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)").splitlines()
        mirror, release = next(line.split() for line in sources if "-" not in line.split()[1])
        root = folder / "root"
        packages = "python3,python3-venv,python-is-python3,ca-certificates"
        run(require("debootstrap"), "--variant=minbase", f"--include={packages}", release, root, mirror)
        run("tar", "-C", root, "--exclude=./var/cache/apt", "-cf", folder / "root.tar", ".")
        run("docker", "import", folder / "root.tar", BASE_IMAGE)

    return _once(BASE_IMAGE, build)


def wheels_image() -> str:
    """The stand-in base with every wheel that the Dockerfile installs, and a pip that looks nowhere else."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needs = [
        *project["build-system"]["requires"],
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["sql"],
    ]

    def build(folder):
        inside = run("docker", "run", "--rm", base_image(), "python", "-V").split()[1]
        options = "--only-binary=:all:", f"--python-version={inside}", f"--dest={folder / 'wheels'}"
        run(sys.executable, "-m", "pip", "download", *options, *needs)
        (folder / "pip.conf").write_text("[global]\nno-index = true\nfind-links = /wheels\n")
        (folder / "Dockerfile").write_text(f"FROM {BASE_IMAGE}\nCOPY wheels /wheels\nCOPY pip.conf /etc/\n")
        run("docker", "build", "--tag", tag, folder)

    tag = f"faff-evaluate-test-wheels:{_digest(repr(needs).encode())}"
    return _once(tag, build)


@functools.cache
def judge_image() -> str:
    """The real Dockerfile's default target, built from the source as it is now."""
    files = [path for package in ("holdout", "env_slots") for path in sorted((ROOT / package).rglob("*"))]
    files = [path for path in files if path.is_file() and path.suffix != ".pyc"]
    source = b"".join(path.read_bytes() for path in [ROOT / "Dockerfile", ROOT / "pyproject.toml", *files])
    tag = f"faff-evaluate-test-judge:{_digest(source)}"

    def build(_folder):
        stale = run("docker", "images", "--format={{.Repository}}:{{.Tag}}", tag.partition(":")[0]).split()
        build_target("", tag)
        if stale:
            subprocess.run(["docker", "rmi", *stale], capture_output=True)

    return _once(tag, build)


def build_target(target, tag, *arguments):
    options = [f"--build-arg={argument}" for argument in (f"BASE={wheels_image()}", *arguments)]
    run("docker", "build", "--force-rm", f"--target={target}", f"--tag={tag}", *options, ROOT)


@contextmanager
def image_from(dockerfile, folder):
    """An image that lasts for one test."""
    tag = f"faff-evaluate-test:{uuid.uuid4().hex[:12]}"
    (folder / "Dockerfile").write_text(dockerfile)
    run("docker", "build", "--force-rm", "--tag", tag, folder)
    try:
        yield tag
    finally:
        run("docker", "rmi", "--force", tag)


def _digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


def modern_compose() -> str:
    """A standalone Compose 2 or later, from FAFF_TEST_COMPOSE."""
    named = os.environ.get("FAFF_TEST_COMPOSE", "").split(os.pathsep)[0]
    return named or missing("FAFF_TEST_COMPOSE names no current Compose binary")


def compose_variables(form, folder):
    """The variables that make the compose slot use this form of Compose."""
    if form != "plugin":
        return {
            "FAFF_EVALUATE_COMPOSE": modern_compose() if form == "standalone" else require("docker-compose")
        }
    plugins = folder / "docker-config" / "cli-plugins"
    plugins.mkdir(parents=True, exist_ok=True)
    (plugins / "docker-compose").symlink_to(modern_compose())
    return {"DOCKER_CONFIG": str(plugins.parent), "FAFF_EVALUATE_COMPOSE": ""}


def leftovers(ref):
    """Every container, network, volume and image of this project."""
    mine = "--quiet", f"--filter=label=com.docker.compose.project={ref}"
    listings = (
        ("ps", "--all", *mine),
        ("network", "ls", *mine),
        ("volume", "ls", *mine),
        ("images", "-q", f"{ref}*"),
    )
    return [name for listing in listings for name in run("docker", *listing).split()]


def inspect(ref, service):
    filters = [
        f"--filter=label=com.docker.compose.{each}" for each in (f"project={ref}", f"service={service}")
    ]
    return json.loads(run("docker", "inspect", *run("docker", "ps", "--all", "--quiet", *filters).split()))[0]


def app_service(**changes):
    """The conformance app as a compose service, on a fixed host port as people write it."""
    return {
        "image": base_image(),
        "command": ["python", "/app.py"],
        "environment": {"HOST": "0.0.0.0"},
        "volumes": [f"{APP}:/app.py:ro"],
        "ports": ["8000:8000"],
        **changes,
    }


def job(script, **changes):
    return {"image": base_image(), "command": ["sh", "-c", script], "init": True, **changes}


def compose_file(folder, top=None, name="compose.yaml", **services):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(json.dumps({"services": services, **(top or {})}))
    return folder / name
