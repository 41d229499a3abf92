from pathlib import Path

import pytest

import holdout
from holdout.cli import main
from holdout.cli.options import settings_from
from holdout.provision import env_request
from holdout.secrecy import known_secrets
from holdout.settings import Settings
from holdout.slot_choice import slot_name
from tests.support.cli import ROOT


@pytest.fixture
def load(tmp_path):
    def load(text, **given):
        (tmp_path / "judge.yaml").write_bytes(text.encode())
        return settings_from(str(tmp_path / "judge.yaml"), **given)

    return load


def test_every_option_is_a_setting_and_is_documented():
    names = {param.name for param in main.params if param.expose_value}
    assert names - {"spec", "json"} == Settings.model_fields.keys() - {"actors", "limits"}
    page = (ROOT / "docs/settings.md").read_text()
    assert [name for name in names if f"`--{name.replace('_', '-')}" not in page] == []
    assert [name for name in (*vars(holdout.Limits()), *holdout.__all__) if f"`{name}" not in page] == []


def test_a_file_as_people_write_it(load, tmp_path):
    settings = load(
        "\ufeffversion: 1\r\ncompose: stack/compose.yaml\r\nready-timeout: 2.5\r\nissue: 42\r\nkeep: yes\r\n"
        "seed:\r\nout: /abs\r\ndimensions: a, b\r\nheader:\r\n  - X-Key: k\r\n"
        "limits: {pattern_seconds: 0.5}\r\n"
    )
    assert settings == Settings(
        config=settings.config,
        compose=(tmp_path / "stack/compose.yaml",),
        ready_timeout=2.5,
        issue="42",
        keep=True,
        out=Path("/abs"),
        dimensions=("a", "b"),
        header=("X-Key: k",),
        limits=holdout.Limits(pattern_seconds=0.5),
    )
    assert load("# nothing yet\n") == Settings(config=settings.config)


def test_the_command_line_wins(load):
    text = "compose: c.yaml\nslot: compose\ntimeout: 3\njobs: 2\nissue: A\nmodel: openai:m\n"
    settings = load(text, url="http://127.0.0.1:1", timeout="5", jobs=None, run="B", planner_command="p")
    assert settings == Settings(
        config=settings.config, url="http://127.0.0.1:1", timeout=5, jobs=2, run="B", planner_command="p"
    )
    assert load("start: app\n", slot="process").start == "app"
    assert load("start: app\n", slot="compose").start is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("timout: 3", "Did you mean `timeout`"),
        ("limits: {criterias: 3}", "Did you mean `limits.criteria`"),
        ("limits: {criteria: 0}", "criteria must be above 0"),
        ("timeout: 0", "Bad --timeout"),
        ("deadline: inf", "Bad --deadline"),
        ("timeout: nan", "Bad --timeout"),
        ("jobs: many", "Bad --jobs"),
        ("shard: 3/2", "I/N"),
        ("out: ''", "blank"),
        ("config: other.yaml", "another settings file"),
        ("version: 2", "version 2"),
        ("- a list", "mapping"),
        ("a: [", "not valid YAML"),
        ("run_dir: a\nrun-dir: b", "twice"),
        ("url: u\nstart: s", "--start and --url"),
        ("url: u\nslot: compose", "does not take --url"),
        ("cage: true\nstart: s", "--cage cannot go with --start"),
        ("run_dir: d", "--run-dir needs --issue"),
        ("frozen: true", "--frozen needs --plans"),
        ("actors: {ann: {}}", "actors.ann: give exactly one"),
        ("actors: {ann: {bearer: hunter2}}", "actors.ann.bearer"),
        ("header: hunter2", "NAME: VALUE"),
        ('header: "A: hunter2\\r\\nB: c"', "one line"),
        ("header: ['A: hunter2', 'a: b']", "twice"),
    ],
)
def test_bad_settings_get_a_message_without_secrets(load, text, said):
    with pytest.raises(holdout.HoldoutError, match=said) as caught:
        load(text)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("files", "slot"),
    [
        ({}, "compose"),
        ({".faff/config.yaml": "slots: {env: 'faff:faffter-noon-env-compose'}"}, "compose"),
        ({".faffrc.yaml": "slots: {env: old}"}, "old"),
        ({".faffrc.yaml": "slots: {env: old}", ".faff/config.yaml": "slots: {env: new}"}, "new"),
        ({".faff/config.yaml": "slots: {env: new}", ".faff/config.local.yaml": "slots: {env: mine}"}, "mine"),
        ({".faff/config.yaml": "slots: {env: new}", ".faff/config.local.yaml": "slots: {other: x}"}, "new"),
    ],
)
def test_faffs_config_names_the_slot_unless_an_option_does(tmp_path, monkeypatch, files, slot):
    for folder in (".git", ".faff", "inner"):
        (tmp_path / folder).mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path / "inner")
    assert slot_name(Settings()) == slot
    assert slot_name(Settings(start="app")) == "process"
    assert slot_name(Settings(slot="theirs", compose=("c.yaml",))) == "theirs"


def test_a_misnamed_faff_config_is_refused(tmp_path, monkeypatch):
    (tmp_path / ".faffrc.yml").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(holdout.HoldoutError, match="faffrc"):
        slot_name(Settings())


def test_secrets_are_gathered(monkeypatch):
    for name in "AB":
        monkeypatch.setenv(name, f"from-{name}")
    sign_in = {"requests": [{"path": "/login", "body": {"password": "${env:B}"}}]}
    settings = Settings(
        url="http://ann:p%40ss@127.0.0.1:1",
        header=("Authorization: Bearer tok", "Cookie: a=one; b=two", "Accept: text/html"),
        actors={"ann": {"bearer_env": "A"}, "bo": {"sign_in": sign_in}},
    )
    expected = {"from-A", "from-B", "Bearer tok", "tok", "a=one; b=two", "one", "two", "p%40ss", "p@ss"}
    assert set(known_secrets(settings)) == expected
    assert "tok'" not in repr(settings)


def test_the_settings_file_is_among_what_the_app_must_not_see(tmp_path):
    (file := tmp_path / "judge.yaml").write_text("timeout: 5")
    assert env_request(settings_from(str(file)), print).private_files == (file,)
