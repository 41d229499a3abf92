import json
import shlex
import subprocess

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from holdout.report.block import fenced
from holdout.report.markup import code, code_block, words
from holdout.report.text import for_log, one_line, shell_line, visible
from tests.support.results import HOSTILE

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
awkward = st.text("`~\\*_[]()<>&#!|:-=. \n\rab1\x1b", min_size=1, max_size=30)
seeded = settings(derandomize=True, deadline=None, database=None)


def test_active_characters_are_spelled_out_and_ordinary_text_is_left_alone():
    assert visible("a\x1b[0m\u202e\ud800\r\nb\r") == "a\\x1b[0m\\u202e\\ud800\nb\\r"
    assert visible("é\t日本 👩‍🔬 می‌خواهم") == "é\t日本 👩‍🔬 می‌خواهم"


def test_a_log_line_is_no_command_to_a_runner():
    assert for_log("::error::x\n \u00a0::stop\na ##[error] ##vso[task]") == (
        "\\x3a:error::x\n \u00a0\\x3a:stop\na \\x23#[error] \\x23#vso[task]"
    )
    assert for_log("http://[::1]/ ## Title") == "http://[::1]/ ## Title"


def test_a_shell_line_is_printable_and_passes_the_same_bytes():
    text = HOSTILE.replace("\0", "")
    line = shell_line(shlex.join(["printf", "%s", text]))
    assert line.isprintable()
    assert for_log(line) == line
    printed = subprocess.run(["bash", "-c", line], capture_output=True, check=True).stdout
    assert printed == text.encode(errors="surrogatepass")


@seeded
@given(awkward)
@example(HOSTILE)
def test_nothing_closes_the_verdicts_fence(text):
    block = {"criteria": [{"text": text}]}
    printed = fenced(block)
    (fence,) = MARKDOWN.parse(printed)
    assert (fence.info, json.loads(fence.content)) == ("faff-contract:holdout-verdict", block)
    assert printed.count("```") == 2
    assert printed.isascii()
    assert "##[" not in printed


@seeded
@given(awkward.filter(str.strip))
@example(HOSTILE)
def test_markdown_shows_text_as_it_is(text):
    (sentence,) = MARKDOWN.parse(f"x {words(text)}")[1].children
    assert (sentence.type, sentence.content) == ("text", f"x {one_line(text)}")
    _, span = MARKDOWN.parse(f"x {code(text)}")[1].children
    assert (span.type, span.content) == ("code_inline", visible(text).replace("\n", "\\n"))
    (fence,) = MARKDOWN.parse(code_block(text))
    assert fence.content == visible(text).rstrip("\n") + "\n"
