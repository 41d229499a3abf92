"""A Markdown document's lines, with the headings and fences that CommonMark finds."""

from markdown_it import MarkdownIt

from holdout.spec.faff.lines import Line, commented_out, scan_as_meant, without_stray_fences
from holdout.spec.wording import kind_of, plain_spaces, without_front_matter

# Indented code and raw HTML are off: in a spec, both are far more often a list that was typed loosely.
_PARSER = MarkdownIt("commonmark").disable(["inline", "code", "html_block", "reference"])


def parse(text: str) -> list[Line]:
    """Front matter and comments come back as blank lines, so that line numbers hold."""
    text = without_front_matter(text.replace("\r\n", "\n").replace("\r", "\n"))
    scanned = scan_as_meant(without_stray_fences(text))
    hidden = commented_out(scanned)
    lines = [Line(line.number, "" if line.number in hidden else line.text) for line in scanned]
    tokens = _PARSER.parse("\n".join(plain_spaces(line.text.expandtabs(4)) for line in lines))
    for index, token in enumerate(tokens):
        if not token.map or token.type not in ("fence", "heading_open"):
            continue
        block = lines[token.map[0] : token.map[1]]
        if token.type == "fence":
            _mark_fence(block, token.markup)
        elif token.markup.startswith("#"):
            if block[0].trimmed.startswith("#"):
                block[0].level, block[0].heading = len(token.markup), tokens[index + 1].content
        elif len(block) == 2 and token.level == 0 and kind_of(block[0].text) == "prose":
            # Anything longer is a requirement with a ruled line under it, whatever CommonMark says.
            block[0].level, block[0].heading = int(token.tag[1]), block[0].trimmed
            block[0].text, block[1].text = f"{'#' * block[0].level} {block[0].heading}", ""
    return lines


def _mark_fence(block: list[Line], marks: str) -> None:
    if not block[0].trimmed.startswith(marks):
        return
    block[0].is_fence = True
    for line in block[1:]:
        line.fence = block[0]
    block[-1].is_fence = block[-1].trimmed.startswith(marks)
