"""Applies modifiers to the open request. Each "or" among them makes a request of its own."""

from dataclasses import replace

from holdout.plan.grammar.draft import Call, Change, Draft, widened
from holdout.plan.grammar.phrase import Phrase


def modify(phrase: Phrase, changes: list[Change]) -> None:
    """`changes` are alternatives to each other, and after an "or" to the modifier before."""
    draft = phrase.draft
    has_a_body = any(one.text.startswith("{") and '"' in one.text for one in phrase.own)
    writes = (
        [call for call in draft.group if call.method not in ("GET", "HEAD", "DELETE")] if has_a_body else []
    )
    for call in [call for call in writes or draft.group if "settled" not in call.traits]:
        call.traits.add("modified")
        call.span = widened(call.span, phrase.span)
        if "or" in phrase.joint:
            add_alternatives(
                draft, call, call.changes[:-1], changes if "alternative" not in call.traits else []
            )
        else:
            add_alternatives(draft, call, call.changes, changes[1:])
            call.changes = [*call.changes, changes[0]]


def add_alternatives(draft: Draft, call: Call, shared: list[Change], changes: list[Change]) -> None:
    for change in changes:
        other = replace(
            call,
            changes=[*shared, change],
            query=dict(call.query),
            headers=dict(call.headers),
            capture={},
            checks=[],
            traits=call.traits | {"alternative"},
        )
        draft.after(draft.group[-1], other)
        draft.group.append(other)
