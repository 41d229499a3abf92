import re
import unicodedata
from pathlib import Path

import pytest

from holdout.errors import SpecError
from holdout.spec.read import read_spec
from holdout.spec.wording import straight_quotes

SAMPLES = sorted(Path(__file__).with_name("samples").iterdir())
HEADINGS = re.compile(r"(?m)^(#+ .*|\*\*Acceptance.*| *(?:Feature|Scenario|Background|Examples|Rule)[ \w]*:)")
WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "front matter": lambda text: "---\ntitle: Kilns\nlabels:\n  - api\n---\n" + text,
    "tabs": lambda text: re.sub(r'(?m)^ {2,3}(?=[^ "])|(?<=^-) ', "\t", text),
    "no-break spaces": lambda text: re.sub(r'(?<![ "]":) (?! *")', "\xa0", text),
    "trailing spaces": lambda text: re.sub(r"(?m)(?<![{}])(?<!\"Café\")$", "  ", text),
    "curly quotes": lambda text: re.sub(r'(?<=\w )"(\w+)"', r"“\1”", text),
    "upper-case headings": lambda text: HEADINGS.sub(lambda match: match[0].upper(), text),
    "lower-case headings": lambda text: HEADINGS.sub(lambda match: match[0].lower(), text),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


def essence(spec):
    return spec.dialect, [(each.body, each.kind, each.holdout, bool(each.blocker)) for each in spec.criteria]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_file_reads_the_same_however_it_was_saved(sample, way, tmp_path):
    saved = tmp_path / sample.name
    saved.write_bytes(WAYS[way](sample.read_text(encoding="utf-8")).encode())
    assert essence(read_spec(saved)) == essence(read_spec(sample))


def test_curly_quotes_inside_a_value_are_part_of_it():
    text = 'the potter’s label is "a “b”" or `“c”`'
    assert straight_quotes(text) == text
    assert straight_quotes("‘a’ and `{“b”: 1}`") == "'a' and `{\"b\": 1}`"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_refused_by_name(encoding, tmp_path):
    (tmp_path / "spec.md").write_text("## DONE\n- [ ] café", encoding=encoding)
    with pytest.raises(SpecError, match="UTF-8"):
        read_spec(tmp_path / "spec.md")


def test_a_colour_code_that_would_hide_a_heading_is_refused(tmp_path):
    (tmp_path / "spec.md").write_text("# Kilns\n\x1b[32m## DONE\x1b[0m\n- [ ] a")
    with pytest.raises(SpecError, match=r"spec\.md:2 has a terminal colour code"):
        read_spec(tmp_path / "spec.md")
