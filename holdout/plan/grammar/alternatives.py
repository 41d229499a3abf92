"""Applies modifiers to the open request. Each "or" among them makes a request of its own."""

from dataclasses import replace

from holdout.plan.grammar.draft import Call, Change, Draft, widened
from holdout.plan.grammar.phrase import Phrase


def modify(phrase: Phrase, changes: list[Change]) -> None:
    """`changes` are alternatives to each other, and after an "or" to the modifier before."""
    draft = phrase.draft
    for call in list(draft.group):
        call.span = widened(call.span, phrase.span)
        if "or" in phrase.joint:
            _add_alternatives(draft, call, call.changes[:-1], changes if "alternative" not in call.traits else [])
        else:
            _add_alternatives(draft, call, call.changes, changes[1:])
            call.changes = [*call.changes, changes[0]]


def _add_alternatives(draft: Draft, call: Call, shared: list[Change], changes: list[Change]) -> None:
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
