"""Turns a subject and what is said of it into checks."""

import re
from dataclasses import replace
from typing import Any

from holdout import exact_json
from holdout.plan.english import singular, stems
from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.earlier_values import resolved
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.hedges import cannot_be_meant, hedges, is_said_loosely
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.references import OfTheElement
from holdout.plan.grammar.sealing import fill_values, id_of
from holdout.plan.grammar.subjects import BODY, JSON, LIST, Subject
from holdout.plan.grammar.values import is_markup
from holdout.plan.placeholders import literal
from holdout.plan.routes import split_target
from holdout.plan.sightings import is_sketch

_TYPE_NAMES = ("string", "number", "integer", "boolean")
_TEXT_OPERATORS = ("equals", "not_equals", "contains", "not_contains", "starts_with", "ends_with", "matches")


def assert_of(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> None:
    if cannot_be_meant(phrase, subject, comparisons) or is_said_loosely(phrase, comparisons):
        raise Unclear
    if subject in (JSON, LIST) and any(one["op"] in ("starts_with", "ends_with") for one in comparisons):
        raise Unclear  # Only a text has a start.
    if subject == BODY and any(one["op"] == "type" for one in comparisons):
        subject = JSON  # "An empty array" has two bytes.
    elif subject == BODY and all(one.get("length") for one in comparisons):
        subject = LIST
    checks = [*subject.guards(), *hedges(phrase, subject, comparisons)]
    for comparison in comparisons:
        if comparison["op"] == "contains" and _is_a_key(phrase, subject, comparison["value"]):
            checks.append(
                subject.member(Field(comparison["value"], sure=True)).check(op="present", loose=False)
            )
            continue
        comparison = dict(comparison)
        if comparison.pop("or_null", False) and subject.field:
            checks.append(is_nowhere(subject, "null"))
        checks += [*_may_name_an_element(subject, comparison), *_checks(phrase, subject, comparison)]
        checks += _is_mentioned_whole(phrase, subject, comparison)
        if (
            comparison["op"] == "not_contains"
            and phrase.says("mention")
            and isinstance(comparison["value"], str)
        ):
            checks += _is_in_no_element(phrase, subject, comparison["value"])
        if "plus" in comparison and _has_no_clear_start(phrase):
            raise Unclear
    phrase.expect(*checks)
    phrase.draft.subject = subject


def _is_in_no_element(phrase: Phrase, subject: Subject, text: str) -> list[Fields]:
    """A list "mentions" what any text inside it has."""
    is_a_list = subject == LIST or (
        subject.of == "json" and documented_type(phrase, subject.name) != "string"
    )
    return [guard(**BODY.check(op="not_contains", value=text))] if is_a_list and not subject.items else []


def is_nowhere(subject: Subject, pattern: str) -> Fields:
    """A guard that no member of this name, at any depth, has such a value."""
    return guard(**BODY.check(op="matches", value=rf'(?s)^(?!.*"{re.escape(subject.name)}"\s*:\s*{pattern})'))


def _checks(phrase: Phrase, subject: Subject, comparison: Fields) -> list[Fields]:
    roughly = comparison.pop("roughly", False)
    written = comparison.get("value")
    if comparison["op"] == "distinct":
        return [_all_distinct(subject)]
    if subject.of == "header":
        return _header_checks(phrase, subject, comparison)
    if "value" in comparison:
        comparison["value"] = resolved(phrase, written, subject)
    if isinstance(comparison.get("value"), OfTheElement):
        return [subject.check(op=comparison["op"], value=None, against=comparison["value"].path)]
    if subject == LIST and isinstance(written, str) and comparison["op"] in ("contains", "not_contains"):
        return _list_holds(phrase, comparison["op"], written)
    if subject.of == "body":
        subject = _body_as(comparison)
    if comparison["op"] == "equals" and isinstance(written, dict) and is_sketch(written):
        return [check for key, item in written.items() for check in _sketched(phrase, subject, key, item)]
    if (is_sketch(written) and not (subject == BODY and is_markup(phrase, written))) or (
        comparison.get("length") and subject.length
    ):
        raise Unclear
    if isinstance(written, dict) and any(one in _TYPE_NAMES for one in written.values()):
        raise Unclear  # `{"id": "string"}` may be a sketch of types.
    if (
        roughly
        and written
        and (isinstance(written, dict) or (subject == BODY and comparison["op"] == "equals"))
    ):
        # Some teams mean "has these" and some "is exactly this". Where the two differ, a human decides.
        is_all = phrase.says("body") or (phrase.says("text") and not phrase.draft.words & stems("html page"))
        may_be_a_part = subject == BODY and (phrase.answered()[-1].refused or not is_all)
        whole = [] if may_be_a_part else [guard(**subject.check(**comparison))]
        return [subject.check(op="contains", value=comparison["value"]), *whole]
    if subject == BODY and comparison["op"] == "contains":
        return _body_contains(comparison["value"])
    guards = _is_in_no_list(subject, written) if roughly else []
    return [*guards, subject.check(**comparison), *_matches_throughout(subject, comparison)]


def _is_in_no_list(subject: Subject, text: Any) -> list[Fields]:
    """A field's errors are often a list, which "says" each of them."""
    if subject.of != "json" or not isinstance(text, str) or "$" in text:
        return []
    return [is_nowhere(subject, rf"\[[^\]]*{re.escape(exact_json.dumps(text))}")]


def _may_name_an_element(subject: Subject, comparison: Fields) -> list[Fields]:
    """ "The first item is `kale`" does not fail on an object, which may have this as its name."""
    op, value = comparison["op"], comparison.get("value")
    if not (subject.at.endswith("]") and op == "equals" and isinstance(value, str)):
        return []
    return [guard(of=subject.of, at=subject.at, op="type", value=["string", "number", "boolean", "null"])]


def _list_holds(phrase: Phrase, op: str, text: str) -> list[Fields]:
    """It may be an element or a field of one, but never a piece of some other value."""
    checks = [BODY.check(op=op, value=f'"{text}"')]
    if op == "contains":
        checks.append(guard(of="list", at=f"$..[?@ == {exact_json.dumps(text)}]", op="present"))
    if phrase.says("array") and not phrase.says("returned"):
        checks.append(guard(**JSON.check(op="type", value="array")))
    return checks


def _is_a_key(phrase: Phrase, subject: Subject, value: Any) -> bool:
    """What an object "contains" or "names" in backticks is one of its members."""
    is_a_name = any(one.kind == "code" and one.text == value and value.isidentifier() for one in phrase.own)
    # An `error` that "mentions `label`" does so in one of its members.
    is_documented = subject.name != "error" and documented_type(phrase, subject.name) == "object"
    return is_a_name and bool(subject.field) and (phrase.says("object") or is_documented)


def _matches_throughout(subject: Subject, comparison: Fields) -> list[Fields]:
    """A pattern with no anchor may be meant of the whole value or of a part."""
    pattern = str(comparison.get("value"))
    if comparison["op"] != "matches" or not subject.field or re.search(r"^\^|\$$", pattern):
        return []
    return [guard(**subject.check(op="matches", value=f"^(?:{pattern})$"))]


def _has_no_clear_start(phrase: Phrase) -> bool:
    """After two changes, "goes up by 1" may count from before either."""
    calls = phrase.draft.calls
    changes = [call for call in calls if call.is_worded and call.method != "GET"]
    return len(changes) > 1 and any(call.sent_like and call.method == "GET" for call in calls)


def _body_contains(text: str) -> list[Fields]:
    check = BODY.check(op="contains", value=text)
    if re.fullmatch(r"\w{1,8}", text):  # A short word turns up inside longer ones by chance: "g" in "kg".
        return [check, guard(**BODY.check(op="matches", value=whole_word(text)))]
    if re.fullmatch(r"<\w+>", text):  # The tag may have attributes.
        return [guard(**BODY.check(op="matches", value=f"(?s){text}|^(?!.*{text[:-1]}\\s)")), check]
    if re.fullmatch(r"\d[\w ]* \w+|[\w :]* \d+", text):  # "3 items" turns up in "13 items".
        return [check, guard(**BODY.check(op="matches", value=f"(?<![0-9]){text}(?![0-9])"))]
    if re.fullmatch(r"[a-z_]\w*(\.[a-z_]\w*)+", text):  # It may be the path of a field.
        return [guard(**BODY.check(op="not_contains", value=f'"{text.rpartition(".")[2]}":')), check]
    return [check]


def _is_mentioned_whole(phrase: Phrase, subject: Subject, comparison: Fields) -> list[Fields]:
    """ "Invalid format" does not mention `form`."""
    word, is_mentioned = (
        comparison.get("value"),
        comparison["op"] == "contains" and phrase.says("mention name"),
    )
    if not (is_mentioned and subject.of == "json" and str(word).isidentifier()):
        return []
    return [guard(**BODY.check(op="matches", value=whole_word(word)))]


def whole_word(word: Any) -> str:
    return f"(?<![A-Za-z0-9]){word}(?![A-Za-z0-9])"


def _all_distinct(subject: Subject) -> Fields:
    if subject.items != "each" or not subject.field or singular(subject.name) != subject.name.lower():
        raise Unclear  # The `tags` of each may be unique among themselves.
    return subject.check(op="distinct", items=None)


def _body_as(comparison: Fields) -> Subject:
    """ "The body" is text, JSON or a list, by what is said of it."""
    op, value = comparison["op"], comparison.get("value")
    if comparison.get("length"):
        return LIST
    if op == "type" or isinstance(value, dict | list):
        return JSON
    if op in _TEXT_OPERATORS:
        comparison["value"] = as_text(value)
    elif op not in ("empty", "not_empty"):
        raise Unclear
    return Subject("body")


def _sketched(phrase: Phrase, subject: Subject, key: str, value: Any) -> list[Fields]:
    member = subject.member(Field(key, sure=True))
    if isinstance(value, str) and value in ("...", "…"):
        return [member.check(op="present", loose=False)]
    return [{**check, "loose": False} for check in _checks(phrase, member, {"op": "equals", "value": value})]


def _header_checks(phrase: Phrase, subject: Subject, comparison: Fields) -> list[Fields]:
    op, value = comparison["op"], comparison.get("value")
    if op == "type" and value in ("integer", "number"):
        return [subject.check(op="matches", value=r"^-?\d+$" if value == "integer" else r"^-?\d+(\.\d+)?$")]
    if callable(value):
        comparison["value"] = value(subject)
    elif isinstance(value, str) and op != "matches":
        if is_sketch(value) or "..." in value:
            raise Unclear
        comparison["value"] = with_ids(phrase, value) if value.startswith(("/", "http")) else value
        if subject.at.lower() == "content-type" and op in ("equals", "not_equals") and ";" not in value:
            subject = replace(subject, of="media_type", at="")
    elif op == "one_of" and subject.at.lower() == "content-type" and ";" not in str(value):
        subject = replace(subject, of="media_type", at="")
    if op == "contains" and re.fullmatch(
        r"[\w-]+=[^\s;,]+", str(value)
    ):  # Not `Max-Age=600` for `Max-Age=60`.
        whole = literal(rf"(?i){re.escape(str(value))}\s*([;,]|$)")
        return [subject.check(**comparison), guard(**subject.check(op="matches", value=whole))]
    return [subject.check(**comparison)]


def with_ids(phrase: Phrase, target: str) -> str:
    """A link on the env. An `{id}` comes from this response if it made the thing, else an earlier one."""
    calls = phrase.answered()
    route, query = split_target(target)
    if target.startswith("http") and not re.match(r"https?://(localhost|127\.0\.0\.1)\b", target):
        return target  # It points elsewhere, and is only compared.
    last = list(re.finditer(r"\{([\w.-]+)\}", route))[-1:]

    def filled(found: re.Match[str]) -> str:
        call = calls[-1]
        if len(calls) > 1:
            raise Unclear
        if call.method == "POST" and found.start() == last[0].start() and found[0] not in call.route:
            return id_of(phrase.draft, call, found[1])
        if found[0] in call.route:
            return call.path.split("/")[call.route.split("/").index(found[0])]
        return str(fill_values(phrase.draft, call, found[0]))

    return re.sub(r"\{([\w.-]+)\}", filled, route) + ("?" + target.partition("?")[2] if query else "")
