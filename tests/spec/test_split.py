from pathlib import Path

import pytest

from tests.support.cli import run_cli

FEATURE = Path(__file__).with_name("samples") / "gherkin.feature"
SPEC = """\
## Scenarios

- a MUST show

```holdout
Given a secret
Then it holds
```

- holdout: the secret MUST
  wrap
  - and nest a secret
  ```json
  {"secret": 1}
  ```
- b MUST show

## DONE

- [ ] holdout: means nothing here
"""


def split(tmp_path, text, *args):
    return run_cli("split", *args, cwd=tmp_path, stdin=text)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_builder_sees_a_count_in_place_of_the_holdouts(end, tmp_path):
    assert split(tmp_path, SPEC.replace("\n", end)).stdout == (
        "## Scenarios\n\n> 2 holdout scenario(s) withheld from this view.\n\n"
        "- a MUST show\n\n- b MUST show\n\n"
        "## DONE\n\n- [ ] holdout: means nothing here\n"
    ).replace("\n", end)


def test_the_full_view_and_a_spec_with_no_holdouts_are_echoed(tmp_path):
    assert split(tmp_path, SPEC, "--view", "full").stdout == SPEC
    assert split(tmp_path, "## Scenarios\n\n\n- a").stdout == "## Scenarios\n\n\n- a"


def test_tagged_gherkin_is_withheld(tmp_path):
    text = (
        FEATURE.read_text(encoding="utf-8")
        + "\n    # a secret\n    @holdout\n    Scenario: secret\n      When a\n"
    )
    view = split(tmp_path, text).stdout
    assert "999" not in view and "secret" not in view
    assert "# 2 holdout scenario(s) withheld" in view
    left = run_cli("classify", cwd=tmp_path, stdin=view).json["criteria"]
    assert [row["ref"] for row in left] == ["scenario:1", "scenario:2.1"]


@pytest.mark.parametrize("heading", ["More scenarios", "Design"])
def test_a_holdout_that_cannot_be_withheld_prints_nothing(heading, tmp_path):
    ran = split(tmp_path, f"## Scenarios\n- a MUST\n## {heading}\n```holdout\nGiven a secret\n```\n")
    assert (ran.code, ran.stdout) == (2, "")
    assert "cannot be withheld" in ran.stderr
