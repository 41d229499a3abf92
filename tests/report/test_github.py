from holdout.report.digest import digest_of
from holdout.report.github import annotations, job_summary
from holdout.report.write import write_reports
from holdout.settings import Settings
from tests.support import results


def test_the_summary_and_annotations_never_show_a_holdout(tmp_path, monkeypatch, capsys):
    summary = tmp_path / "summary.md"
    summary.write_text("an earlier step\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    write_reports(results.result_with_holdouts(), Settings(out=tmp_path, github=True))
    shown = capsys.readouterr().err
    assert "::error file=spec.md,line=10,title=scenarios%3A1 unmet::GET /kilns MUST return 200%0A" in shown
    assert summary.read_text().startswith("an earlier step\n# gaps: 2 of 3 criteria are unmet")
    assert not any(part in shown + summary.read_text() for part in ("SECRET", "scenarios:7", "line=70"))


def test_an_annotation_is_one_line_whatever_its_text():
    lines = annotations(digest_of(results.hostile_result()))
    assert [line.split()[0] for line in lines] == ["::error", "::error", "::warning"]
    assert all(line.isprintable() for line in lines)
    _, properties, message = lines[1].split("::", 2)
    assert [pair.split("=")[0] for pair in properties.split(",")] == ["error file", "line", "title"]
    assert "100%250A" in message


def test_a_pass_has_no_annotations():
    assert annotations(digest_of(results.result_of(results.exercised(1)))) == []


def test_a_summary_stays_under_githubs_limit():
    rows = [results.exercised(number, "5" * 2000) for number in range(600)]
    summary = job_summary(digest_of(results.result_of(*rows)))
    assert 900_000 < len(summary) < 1024 * 1024
    assert summary.endswith(b"The rest is in the full report.\n")
