from pathlib import Path

import pytest

from holdout.errors import SpecError
from holdout.spec.read import read_spec
from tests.support.specs import judged, read


def feature(tmp_path, text):
    return read(tmp_path, text, "a.feature")


def test_backgrounds_arguments_and_examples():
    add, found, missing = read_spec(Path(__file__).with_name("samples") / "gherkin.feature").criteria
    assert add.body == (
        "Given the store is empty\nWhen I send POST /kilns with body:\n"
        '```json\n{\n  "label": "Café"\n}\n```\n'
        'Then the status is 201\nBut the label is not "Tea"'
    )
    assert missing.body == (
        "Given the store is empty\nAnd these kilns exist:\n| label |\n| a\\|b |\n"
        "When I send GET /kilns/999\nThen the status is 404"
    )
    assert (found.ref, found.title, found.line, found.holdout) == ("scenario:2.1", "Get 1", 23, False)
    assert (missing.ref, missing.holdout, missing.tags) == ("scenario:2.2", True, ("api", "holdout"))


def test_keywords_of_other_languages_come_out_in_english(tmp_path):
    text = "# language: fr\nFonctionnalité: a\nScénario: b\nSoit c\nQuand d\nAlors e\nEt f"
    assert judged(feature(tmp_path, text)) == ["Given c\nWhen d\nThen e\nAnd f"]


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("Scenario: b\n given an admin\n When c\n Then d", "Start a step with `Given `"),
        ("Background:\n given an admin\nScenario: b\n When c\n Then d", "under line 2"),
        ("Scenario Outline: b\n When <c>\n Then d\nExamples:\n | c |", "no Examples rows"),
    ],
)
def test_what_the_parser_would_drop_needs_a_human(text, mend, tmp_path):
    (criterion,) = feature(tmp_path, f"Feature: a\n{text}").criteria
    assert mend in criterion.blocker


def test_a_scenario_with_no_steps_is_prose(tmp_path):
    (criterion,) = feature(tmp_path, "Feature: a\nBackground:\n Given b\nScenario: to write").criteria
    assert (criterion.kind, criterion.body) == ("prose", "to write")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Feature: a\nScenario: b\n When c\n oops", r"\(4:2\)"),
        ("# language: zz\nFeature: a", "Language not supported"),
        ("Feature: a\nScenario b\n When c\n Then d\nScenario: e\n When f", "no `Scenario:` above"),
        ("Feature: a\nScenario: b\n When c\n ```\n d", "unexpected end of file"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(text, cause, tmp_path):
    with pytest.raises(SpecError, match=cause):
        feature(tmp_path, text)
