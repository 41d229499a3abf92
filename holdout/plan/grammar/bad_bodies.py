"""Phrases that spoil a whole body. The valid one is kept as its twin."""

from collections.abc import Callable
from typing import Any

from holdout.plan.grammar.bodies import need_body
from holdout.plan.grammar.draft import Call, Change, Draft
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.sealing import valid_body


def _whole_body(spoil: Callable[[Call, dict[str, Any]], None], *, needs_shape: bool = False) -> Change:
    def change(draft: Draft, call: Call) -> None:
        valid = need_body(draft, call) if needs_shape else valid_body(draft, call)
        if valid is not None:
            call.twin = {"json_body": valid}
        call.body = None
        spoil(call, valid or {})

    return change


def _not_json(call: Call, valid: dict[str, Any]) -> None:
    call.text = '{"unfinished": '
    call.headers.setdefault("Content-Type", "application/json")


MODIFIER.means(
    "[<with>] (malformed | invalid | broken | unparseable | unparsable | bad) json [<bodyword>]"
    " | [<with>] (malformed | non-json | unparseable) <bodyword>"
    " | [<with>] <bodyword> [that | which] (<isnt> | not) [valid | well-formed] json"
    " | <bodyword> be (malformed | invalid) json",
    _whole_body(_not_json),
)
MODIFIER.means(
    "(without | [with] no | [with] empty) <bodyword> | <bodyword> be empty",
    _whole_body(lambda call, valid: setattr(call, "bodiless", True)),
)
MODIFIER.means(
    "[<with>] empty [json] object [[as] <bodyword>] | [<with>] empty json <bodyword>",
    _whole_body(lambda call, valid: setattr(call, "body", {})),
)
MODIFIER.means(
    "[<with>] (unknown | unexpected | extra | unrecognised | unrecognized) (field | property | key)",
    _whole_body(
        lambda call, valid: setattr(call, "body", {**valid, "unexpected_field": "x"}), needs_shape=True
    ),
)


MODIFIER.means(
    "<with> empty [json] array [[as [its]] <bodyword>]", lambda draft, call: setattr(call, "body", [])
)


MODIFIER.means(
    "<with> [json] array as [its] <bodyword> | whose <bodyword> be [json] array",
    _whole_body(lambda call, valid: setattr(call, "body", [valid])),
)


@MODIFIER.rule("[<with> | to] [json] <bodyword> [that] [be] [of] <over> <bytes>")
def _oversized(phrase: Phrase) -> Change:
    size = phrase["bytes"]

    def spoil(call: Call, valid: dict[str, Any]) -> None:
        call.body = {**valid, "padding": f"${{chars:{size}}}"}
        if valid:
            # The twin is padded too, so that it is the size that is refused and not the field.
            call.twin = {"json_body": {**valid, "padding": "x"}}

    return _whole_body(spoil)
