"""Phrases that send some fields and no others: "with only the required fields", "with just a `label`"."""

from holdout.plan.examples import valid_value
from holdout.plan.grammar.bodies import need_body
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import freshened


@MODIFIER.rule("<with> (only | just | nothing but) [its] required field", "<with> required field only")
def _only_what_is_required(phrase: Phrase) -> Change:
    return lambda draft, call: _keep_only(draft, call, _required(draft, call))


@MODIFIER.rule(
    "<with> [only | just] [valid | unique | unused] <field> (<and> [valid | unique | unused] <field>)*"
)
def _only_these_fields(phrase: Phrase) -> Change:
    """Without "only", they have to be all that it needs."""
    draft, names = phrase.draft, [field.name for field in phrase.all("field")]
    call = draft.group[0] if draft.is_open and len(draft.group) == 1 and not draft.answered else None
    if not call or call.method != "POST" or (call.changes[-1:] and not isinstance(call.changes[-1], Lasting)):
        raise Unclear
    is_whole = phrase.says("only just") or {*_required(draft, call)} <= {*names}
    is_the_end = all(
        one.kind == "mark" or one.key == "then" or one.follows_a_modal for one in phrase.following
    )
    if not (is_whole and is_the_end and {*names} <= settable(draft, "POST", call.route).keys()):
        raise Unclear
    return lambda draft, call: _keep_only(draft, call, names)


def _required(draft: Draft, call: Call) -> list[str]:
    operation = draft.world.operation(call.method, call.route)
    if not (operation and operation.schema and operation.schema.get("required")):
        raise Unclear
    return list(operation.schema["required"])


def _keep_only(draft: Draft, call: Call, names: list[str]) -> None:
    valid, fields = need_body(draft, call), settable(draft, call.method, call.route)
    made_up = {name: valid_value(name, fields.get(name, {})) for name in names if name not in valid}
    values = valid | freshened(draft, "", made_up, draft.next_serial())
    call.twin, call.body = {"json_body": valid}, {name: values[name] for name in names}
