"""Text from a spec or an app stays text: nothing in it may steer a terminal, a CI runner or a shell."""

import re

# Controls but tab and line feed, marks that reorder or hide text, and what UTF-8 or XML cannot hold.
_HIDDEN = (
    r"\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f"
)
# GitHub obeys a line that starts with `::`. It, Azure and TeamCity obey `##name[` anywhere in a line,
# and faff looks for its contracts' fences in whatever a command printed.
_LOG_MARK = r"#(?=#\w*\[)|`(?=``\s*faff-contract)"

_HIDDEN_CHARACTER = re.compile(f"[{_HIDDEN}]")
_LOG_COMMAND = re.compile(rf"^([^\S\n]*):(?=:)|{_LOG_MARK}", re.MULTILINE)
_NOT_FOR_A_SHELL_LINE = re.compile(rf"(?:[{_HIDDEN}\t\n]|{_LOG_MARK})+")


def visible(text: str) -> str:
    """Characters that would act or hide are spelled out, as `\\x1b` or `\\u202e`."""
    if text.replace("\n", "").isprintable():
        return text
    return _HIDDEN_CHARACTER.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def for_log(text: str) -> str:
    """Visible, and with no command that a CI runner would obey."""
    return _LOG_COMMAND.sub(lambda found: f"{found[1] or ''}\\x{ord(found[0][-1]):02x}", visible(text))


def shell_line(command: str) -> str:
    """A single-quoted command as one printable line that still passes the same bytes.

    What cannot be shown steps out of its quotes into `$'…'`, which bash and zsh decode.
    """

    def spelled(found: re.Match[str]) -> str:
        return "'$'" + "".join(f"\\x{byte:02x}" for byte in found[0].encode(errors="surrogatepass")) + "''"

    if command.isprintable() and "##" not in command and "```" not in command:
        return command
    return _NOT_FOR_A_SHELL_LINE.sub(spelled, command)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
