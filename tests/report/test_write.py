import base64
import os
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from holdout.errors import SettingsError
from holdout.probe.outcome import Evidence
from holdout.report.evidence import evidence_ref
from holdout.report.write import clear_reports, write_reports
from holdout.settings import Settings
from holdout.spec.criterion import Spec
from tests.support import results
from tests.support.results import exercised, mixed_result, result_of

NO_SPEC = Spec("-", "faff", ())


@pytest.fixture
def settings(tmp_path):
    files = {name: tmp_path / f"report.{name}" for name in ("junit", "html", "feedback")}
    return Settings(out=tmp_path / "out", **files)


def markdown_of(result, settings):
    write_reports(result, settings)
    return (settings.out / "K-1.md").read_text()


def junit_of(result, settings):
    write_reports(result, settings)
    return ElementTree.parse(settings.junit).find("testsuite")


def test_the_report_leads_with_what_is_unmet(settings):
    usage = {"calls": 2, "input_tokens": 1500, "output_tokens": 30}
    report = markdown_of(mixed_result(model_usage=usage, left_to_others=5), settings)
    expected = [
        "1 of 4 criteria is unmet", "spec.md:40", "GET /kilns MUST return 200", "status 200", "status 500",
        results.CURL, "spec.md:30", 'Not checked: "feel snappy"', "by the reviewer at 2026-01-02: Tried it",
        "spec.md:10", "dialect: faff", "grammar (4)", "1,500 tokens in, 30 out", "5 criteria left to other",
    ]  # fmt: skip
    assert sorted(expected, key=report.index) == expected


def test_an_env_that_was_not_ready_is_reported_with_its_logs(settings):
    result = result_of(results.partial(1), env_fault="app exited with 1", logs="no such table")
    report = markdown_of(result, settings)
    assert report.index("not ready") < report.index("app exited with 1") < report.index("no such table")
    assert "no such table" in junit_of(result, settings).find("testcase[@name='the run']/error").text


def test_hostile_text_adds_no_markup_to_any_file(settings):
    report = markdown_of(results.hostile_result(), settings)
    pages = [report, (settings.out / "K-1/evidence.md").read_text(), settings.feedback.read_text()]
    for page in pages:
        shown = MarkdownIt("commonmark").render(page)
        assert "&lt;script&gt;" in shown
        for markup in ("<script", "<img", 'href="http', ">Heading<", "<strong>bold", "language-faff"):
            assert markup not in shown
    for text in [*pages, settings.junit.read_bytes().decode(), settings.html.read_bytes().decode()]:
        assert not set(text) & set(results.ACTIVE_CHARACTERS)
    assert "</script><img" in ElementTree.parse(settings.junit).find(".//failure").text


def test_junit_has_a_failure_an_error_and_a_skip_in_spec_order(settings):
    suite = junit_of(mixed_result(), settings)
    assert [[child.tag for child in case] for case in suite] == [[], ["skipped"], ["error"], ["failure"]]
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    assert (suite[3].get("file"), suite[3].get("line")) == ("spec.md", "40")
    assert results.CURL in suite[3][0].text


@pytest.mark.parametrize("result", [result_of(), result_of(exercised(1), exit_code=1)])
def test_junit_is_not_green_when_the_run_fails_without_a_failed_row(settings, result):
    assert junit_of(result, settings).get("errors") == "1"


def test_another_shards_rows_are_left_out(settings):
    result = result_of(exercised(1), replace(results.partial(2), elsewhere=True), exit_code=0)
    suite = junit_of(result, settings)
    assert (suite.get("tests"), suite.get("errors")) == ("1", "0")
    assert "is met in this shard, with 1 left to the others" in markdown_of(result, settings)
    assert "snappy" not in settings.feedback.read_text()


def test_feedback_has_visible_criteria_in_full_and_holdouts_as_a_count(settings):
    write_reports(results.result_with_holdouts(), settings)
    text = settings.feedback.read_text()
    assert "2 holdout scenarios (1 unmet, 1 met)" in text
    assert all(part in text for part in ("GET /kilns MUST return 200", "status 500", results.CURL))
    assert not any(part in text for part in ("SECRET", "scenarios:7", "spec.md"))


def test_junit_hides_holdouts_on_request_and_still_fails_for_them(settings):
    suite = junit_of(results.result_with_holdouts(), settings.model_copy(update={"hide_holdouts": True}))
    assert (suite.get("tests"), suite.get("failures")) == ("3", "2")
    assert not any(part in settings.junit.read_text() for part in ("SECRET", "scenarios:7"))
    assert "SECRET" in (settings.out / "K-1.md").read_text()


def with_screenshot():
    return replace(exercised(1), evidence=(Evidence("open /", response="a page", screenshot=results.PNG),))


def test_an_evidence_ref_leads_to_the_rows_steps(settings):
    row = with_screenshot()
    write_reports(result_of(row), settings)
    path, anchor = evidence_ref("K-1", row).split("#")
    assert "a page" in (settings.out / path).read_text().split(f"\n## {anchor}\n")[1]
    assert (settings.out / "K-1/screenshot-1-1.png").read_bytes() == base64.b64decode(results.PNG)
    assert evidence_ref("K-1", replace(row, evidence=())) is None


def test_old_evidence_goes_and_other_files_stay(settings):
    write_reports(result_of(with_screenshot()), settings)
    (settings.out / "K-1/main.py").write_text("mine")
    write_reports(result_of(exercised(2)), settings)
    assert sorted(path.name for path in (settings.out / "K-1").iterdir()) == ["evidence.md", "main.py"]
    assert "a page" not in (settings.out / "K-1/evidence.md").read_text()


@pytest.mark.parametrize("link", ["K-1", "K-1.md", "K-1/evidence.md", "K-1/screenshot-1-1.png"])
def test_a_planted_link_is_not_followed(settings, tmp_path, link):
    victim = tmp_path / "victim/evidence.md"
    victim.parent.mkdir()
    victim.write_text("mine")
    (settings.out / link).parent.mkdir(parents=True)
    (settings.out / link).symlink_to(victim.parent if link == "K-1" else victim)
    write_reports(result_of(with_screenshot()), settings)
    assert [path.read_text() for path in victim.parent.iterdir()] == ["mine"]
    assert not (settings.out / link).is_symlink()


def test_a_new_run_first_clears_every_old_report(settings, tmp_path):
    write_reports(result_of(with_screenshot()), settings)
    clear_reports("K-1", settings, NO_SPEC)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_report_never_replaces_the_spec(tmp_path):
    spec = tmp_path / "K-1.md"
    spec.write_text("the spec")
    with pytest.raises(SettingsError, match="would overwrite"):
        clear_reports("K-1", Settings(out=tmp_path), replace(NO_SPEC, files=(spec,)))
    assert spec.read_text() == "the spec"


def test_a_report_never_replaces_a_pipe_or_another_report(settings):
    with pytest.raises(SettingsError, match="would overwrite"):
        clear_reports("K-1", settings.model_copy(update={"html": settings.junit}), NO_SPEC)
    os.mkfifo(settings.junit)
    with pytest.raises(SettingsError, match="not a regular file"):
        clear_reports("K-1", settings, NO_SPEC)
    assert settings.junit.is_fifo()
