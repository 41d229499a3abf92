import pytest

from holdout.cage.preflight import refusals


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("KUBERNETES_SERVICE_HOST", "container"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def test_it_must_be_in_a_container(root, monkeypatch):
    monkeypatch.setenv("container", "false")
    assert refusals(root / "repo", root) == ["it is not in a container"]
    (root / ".dockerenv").touch()
    assert refusals(root / "repo", root) == []


def test_the_repository_must_not_be_there(root, monkeypatch):
    monkeypatch.setenv("container", "podman")
    (root / "repo").mkdir()
    assert refusals(root / "repo", root) == []
    (root / "repo/app.py").touch()
    assert refusals(root / "repo", root) == [f"it can see a repository at {root / 'repo'}"]


def test_nor_any_other_around_its_working_directory(root, monkeypatch):
    monkeypatch.setenv("container", "podman")
    (root / ".git").mkdir()
    assert refusals(root / "repo", root) == [f"it can see a repository at {root}"]
