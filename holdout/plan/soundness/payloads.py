"""How what a request carries, or leaves out, bears on a clause."""

import re
from base64 import b64decode
from functools import partial
from itertools import pairwise
from typing import Any
from urllib.parse import unquote_plus

from holdout.plan.english import BYTES, roots
from holdout.plan.placeholders import GENERATORS, placeholders_in
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.facts import Facts, source_name
from holdout.plan.soundness.hints import gives, speaks_of
from holdout.plan.soundness.spelling import (
    Pair,
    is_free_text,
    leaves,
    name_roots,
    pairs_in,
    spells,
    spells_table,
)
from holdout.plan.tokens import Token
from holdout.plan.types import Request, Twin


def bear_payload(bearing: Bearing, step: Request, facts: Facts) -> None:
    sent = _carried_by(step)
    _bear_fields(bearing, step, sent, facts)
    wholes = [
        one for one in (step.json_body, step.form, step.query, step.headers, step.text) if one is not None
    ]
    members = step.json_body.items() if isinstance(step.json_body, dict) else ()
    wholes += [
        one for name, one in members if isinstance(one, list | dict) and bearing.says(name_roots(name))
    ]
    for token in (one for one in bearing.clause.tokens if one.kind != "word"):
        pairs = pairs_in(token)
        spelled = any(spells(token, whole) for whole in wholes)
        spelled |= token.kind == "code" and token.text == (step.text or "").strip() != ""  # Backticks trim.
        spelled |= bool(pairs) and all(_is_sent(*pair, sent) for pair in pairs)
        if spelled or spells_table(token, facts.sent):
            bearing.covered.add(token)
            bearing.offer(f"literal {token.start}")
    if bearing.offer("basic", _cover_basic_auth(bearing, step.headers.get("Authorization", ""))):
        bearing.cover_words(words.CREDENTIALS | roots("username password"))
    bearer = step.headers.get("Authorization", "").removeprefix("Bearer ")
    if bearer and bearing.offer("bearer", bearing.cover_value(bearer)):
        bearing.cover_words(words.CREDENTIALS)
    if "password" in dict(sent) and not step.twin:
        bearing.cover_words("right correct")
    bearing.cover_words("array" if isinstance(step.json_body, list) else "")
    has_a_body = not (step.json_body is None and step.form is None and step.text is None)
    if bearing.says(words.BODY):
        bearing.offer("body", has_a_body or bearing.cover_words("no without empty"))
    _bear_earlier_values(bearing, step, facts)
    _bear_flaw(bearing, step, sent)
    _bear_a_field_left_out(bearing, step, facts)


def _cover_basic_auth(bearing: Bearing, header: str) -> bool:
    """It is spelled out as one pair, or as its two halves."""
    try:
        pair = b64decode(header.removeprefix("Basic ")).decode() if header.startswith("Basic ") else ""
    except ValueError:
        return False
    spelled = [text for text in (pair, *pair.split(":", 1)) if text and bearing.cover_value(text)]
    for text in spelled:
        bearing.offer(f"basic {text}")
    return bool(spelled)


def _carried_by(request: Request | Twin) -> list[Pair]:
    named = {**(request.query or {}), **(request.headers or {}), **(request.form or {})}
    cookies = re.findall(r"(\w+)=([^;]*)", str(named.get("Cookie", "")))
    return [*leaves(named), *cookies, *(leaves(request.json_body) if request.json_body is not None else ())]


def _bear_fields(bearing: Bearing, step: Request, sent: list[Pair], facts: Facts) -> None:
    for name, value in sent:
        if bearing.clause.part == "given" and _is_invented(bearing, step, name, facts):
            continue
        is_captured = "${" in str(value) and any(own not in GENERATORS for own, _ in placeholders_in(value))
        if passed_on := is_captured and bearing.cover_name(facts.origins_of(value)):
            bearing.cover_words("first previous earlier bearer")
        named = bearing.cover_name(name)
        spelled = (named or not _only_echoes(bearing, name, value)) and bearing.cover_text(value)
        spelled |= bearing.cover_value(f"{value}-{name}")  # "A low-priority ticket".
        spelled |= bearing.clause.part != "then" and bearing.cover(partial(_gives, name, value))
        if spelled:
            bearing.cover_words("mark put move switch reschedule" if step.method in ("PUT", "PATCH") else "")
            bearing.cover(partial(_is_a_hint, name, value))
        spelled |= value is False and bearing.cover_words(f"un{name} in{name} non-{name}")
        if "${unique" in str(value) and named:
            bearing.cover_words("unique unused" if step.method == "POST" else "unique different")
        bearing.offer(f"field {name}", named or spelled or passed_on)
        bearing.offer(f"value of {name}", spelled and bearing.says("value"))


def _gives(name: str, value: Any, token: Token) -> bool:
    return token.kind == "word" and gives(token.text, name, value)


def _is_a_hint(name: str, value: Any, token: Token) -> bool:
    return token.kind == "word" and speaks_of(token.text, name, value)


def _is_invented(bearing: Bearing, step: Request, name: str, facts: Facts) -> bool:
    """An app ignores a field that it does not have, so `cache: cold` sets nothing up."""
    literals = (token.text for token in bearing.clause.tokens if token.kind != "word")
    return facts.is_undocumented(step, name) and not any(name in text for text in literals)


def _only_echoes(bearing: Bearing, name: str, value: Any) -> bool:
    """The title "full" does not make a room full. In quotes or capitals, or after "called", it is a title."""
    if not isinstance(value, str) or not is_free_text(name) or bearing.says("named called titled labelled"):
        return False
    first = value.lower().partition(" ")[0]
    return any(token.kind == "word" and token.text == first for token in bearing.clause.tokens)


def _is_sent(name: str, written: Token, sent: list[Pair]) -> bool:
    decoded = Token("code", unquote_plus(written.text), 0, 0)
    return any(
        spells(written, value)
        or spells(decoded, value)
        or (written.text[-1:] in ("}", ">") and "${" in str(value))
        for key, value in sent
        if key.lower() == name.lower()
    )


def _bear_earlier_values(bearing: Bearing, step: Request, facts: Facts) -> None:
    """Such as "remembers `id`", and "with the returned `id`" or "with the same cookies" later."""
    used = "${" in step.path
    if used:
        bearing.cover(lambda token: token.kind != "word" and re.fullmatch(r"\{\w+\}|:\w+", token.text))
        bearing.cover_name(facts.origins_of(step.path))
    if step.capture and bearing.offer(
        "capture", bearing.cover_words("save store remember capture keep kept note record")
    ):
        kept = name_roots(" ".join(step.capture))
        for word, name in pairwise(bearing.clause.tokens):  # "As `tag`": the criterion chose that name.
            is_a_name = name.kind != "word" or len(name_roots(name.text)) > 1
            if word.text == "as" and is_a_name and name_roots(name.text) <= kept:
                bearing.covered.add(name)
    if step.capture and ("capture" in bearing.facets or bearing.says("from of by")):
        bearing.cover_name(" ".join(map(source_name, step.capture.values())))
        bearing.cover_words("previous earlier check")
    if bearing.clause.joint in ("with", "for") and not bearing.says(words.NEGATIONS):
        recalls = bearing.says("cookie") or (used and bearing.says("returned that created its"))
        same_key = step.headers and bearing.says("same that") and bearing.says("key token header")
        if bearing.offer("as before", recalls or same_key):
            bearing.cover_words("those created")
            named = {one.at for earlier in facts.before(step) for one in earlier.checks if one.of == "cookie"}
            bearing.cover(lambda token: token.text in named)


def _bear_flaw(bearing: Bearing, step: Request, sent: list[Pair]) -> None:
    """Words that say what is wrong with a request count only on one that shows a sign of it."""
    used = list(placeholders_in([step.path, step.text, *(value for _, value in sent)]))
    unknown = any(name == "unknown" for name, _ in used) and bearing.cover_words(
        words.UNKNOWN | roots("random")
    )
    bearing.offer("unknown", unknown)
    changed = (
        [name for name, value in _carried_by(step.twin) if (name, value) not in sent] if step.twin else []
    )
    valid = step.twin.json_body if step.twin and isinstance(step.twin.json_body, dict) else {}
    changed += [
        name
        for name, value in valid.items()
        if isinstance(value, list) and name not in (step.json_body or valid)
    ]
    named = [name for name in changed if bearing.offer(f"field {name}", bearing.cover_name(name))]
    sized = [(name, value) for name, value in sent if name in changed and type(value) is int]
    named += [name for name, value in sized if bearing.cover(partial(_is_a_hint, name, value))]
    bearing.specific = bool(named)
    for name in changed if bearing.says("same itself") else named:
        _cover_what_the_twin_shows(bearing, step, name, sent)
    left_out = (not step.twin or bearing.says("query")) and _bear_omission(bearing, step)
    sizes = [int(size) for name, size in used if name == "chars" and size and size.isdigit()]
    if step.text is None and not (sizes or step.twin) and not bearing.facets - {"route", "thing"}:
        return
    may_deny = named or left_out or unknown or step.text or "body" in bearing.facets
    flawed = bearing.cover_words(words.FLAWS if may_deny else words.FLAWS - words.NEGATIONS)
    bearing.offer("flaw", flawed and (step.twin or step.text is not None))
    for size in sizes:
        bearing.cover_measure(size, BYTES, slack=1024)
    sizes += [
        len(value) if isinstance(value, str) else value for _, value in sent if type(value) in (str, int)
    ]
    sizes += (
        [len(value) for value in step.json_body.values() if isinstance(value, list)]
        if isinstance(step.json_body, dict)
        else []
    )
    bearing.offer("size", step.twin and bearing.cover(lambda token: token.number and token.number in sizes))
    # "Over 80" is carried out by 81.
    bearing.cover(
        lambda token: token.number is not None and any(abs(token.number - one) <= 1 for one in sizes)
    )


def _cover_what_the_twin_shows(bearing: Bearing, step: Request, name: str, sent: list[Pair]) -> None:
    """The valid twin has the current version, a list with members, or one of the values ruled out."""
    ours = [value for key, value in sent if key == name]
    valid = [value for key, value in _carried_by(step.twin or step) if key == name]
    bearing.cover_words("stale outdated" if ours else "")
    if isinstance(step.json_body, dict) and isinstance(step.json_body.get(name), list):
        bearing.cover_words("list array")
    twins = [key for key, value in sent if key != name and [value] == ours]
    if twins and bearing.cover_words("same equal identical match itself"):
        bearing.offer("likeness", bearing.cover_name(" ".join(twins)) or True)
    ruled_out = bearing.clause.ruled_out
    texts = {token.text.lower() for token in ruled_out}
    if (
        ours
        and texts.isdisjoint(str(one).lower() for one in ours)
        and texts & {str(one).lower() for one in valid}
    ):
        bearing.covered.update(ruled_out)
        bearing.cover_words("other than neither")


def _bear_omission(bearing: Bearing, step: Request) -> bool:
    """Such as "without `q`" or "with no query string", on a request that indeed has none."""
    if not bearing.says(words.NEGATIONS) or any(facet.startswith("field") for facet in bearing.facets):
        return False
    if bearing.clause.part == "then" and bearing.clause.joint not in ("with", "without"):
        return False  # What a response lacks is for a check to show.
    if not (
        step.method != "GET"
        or bearing.clause.joint in ("with", "without", "given")
        or bearing.says("without with parameter send query header")
    ):
        return False
    named = bearing.cover(
        lambda token: token.kind in ("code", "string") or re.search(r"\w_\w|[A-Z]\w*-[A-Z]", token.text)
    )
    lacks_an_id = re.search(r"(?i)(request|correlation) id", bearing.clause.text) and not step.headers
    bearing.cover_words("correlation" if lacks_an_id else "")
    unasked = (
        bearing.says("redirect")
        or lacks_an_id
        or (not step.query and bearing.cover_words("query parameter filter paging pagination"))
    )
    return bearing.offer("left out", named or unasked)


def _bear_a_field_left_out(bearing: Bearing, step: Request, facts: Facts) -> None:
    """ "Without a deposit", where the route takes a `deposit_pence` and the request has none."""
    operation, tokens = facts.operation_of(step), bearing.clause.tokens
    if tokens[0].key != "without" or len(tokens) != 2 or bearing.clause.part == "then" or not operation:
        return
    name = facts.world.field(tokens[1].text)
    is_taken = name in (operation.schema or {}).get("properties", {})
    if bearing.offer(
        "left out", is_taken and isinstance(step.json_body, dict) and name not in step.json_body
    ):
        bearing.covered.update(tokens)
