"""Images for the Docker tests, made on this machine so that no registry is needed."""

import fcntl
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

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


def base_image() -> str:
    """A stand-in for the slim Python image: Debian's Python, from the mirror that apt already uses."""

    def build(folder):
        sources = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)").splitlines()
        mirror, release = next(line.split() for line in sources if "-" not in line.split()[1])
        root = folder / "root"
        packages = "python3,python3-venv,python-is-python3,ca-certificates"
        run("debootstrap", "--variant=minbase", f"--include={packages}", release, root, mirror)
        run("tar", "-C", root, "--exclude=./var/cache/apt", "-cf", folder / "root.tar", ".")
        run("docker", "import", folder / "root.tar", BASE_IMAGE)

    return _once(BASE_IMAGE, build)
