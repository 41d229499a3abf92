"""Decides which of several members a description is meant of."""

from itertools import pairwise

from holdout.plan.english import name_parts, same_name, stem, stems
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.kinds import IN_UTC
from holdout.plan.grammar.members import PRESENT, Member
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.subjects import Subject

_KINDS = stems("string number integer boolean array list object value uuid timestamp date url float")
_PLURAL_VERBS = ("are", "both", "match", "equal", "differ")
_MAY_BE_PLURAL = (*_PLURAL_VERBS, "have", "contain", "remain", "stay", "echo")


def shared_out(phrase: Phrase, scope: Subject, members: list[Member]) -> list[Member]:
    """What is said of the first or the last may be meant of all, as in "non-empty `a` and `b`"."""
    members = _the_same_throughout(phrase, members)
    _guard_other_headers(phrase, members)
    if shared := _said_in_the_plural(phrase, members):
        return [(named, shared) for named, _ in members]
    bare = [named for named, said in members if said is PRESENT and isinstance(named, Field)]
    following = [token.text for token in phrase.tokens[phrase.node.end : phrase.node.end + 3]]
    shares_a_verb = following[:1] == ["and"] and following[2:] and following[2] in _MAY_BE_PLURAL
    shares_a_verb = shares_a_verb and following[1].lower() not in ("not", "it")
    if bare and members[-1][1] is PRESENT and shares_a_verb:
        raise Unclear  # The last one starts "`a` and `b` are ...".
    described = [at for at, (_, said) in enumerate(members) if said is not PRESENT]
    if not bare or described not in ([0], [len(members) - 1]):
        return members
    said = members[described[0]][1]
    has_articles = any(
        {"a", "an"} & set(one.after) for joint, one in pairwise(phrase.own) if joint.key in ("and", ",")
    )
    if described != [0] and callable(said[0].get("value")) and phrase.says("sent submitted posted supplied"):
        return [(named, said if _was_sent(phrase, named) else own) for named, own in members]
    is_of_all = described == [0] or phrase.own[-1].text in ("unchanged", "intact")
    if is_of_all and callable(said[0].get("value")) and not has_articles:
        return [(named, said) for named, _ in members]  # "The same `a` and `b`".
    if not has_articles:
        subject = members[described[0]][0]
        doubtful = [one for one in bare if _may_share(phrase, one, subject, said[0], leads=described == [0])]
        if doubtful and any(callable(one.get("value")) for one in said):
            raise Unclear
        phrase.expect(*(guard(**scope.member(named).check(**one)) for named in doubtful for one in said))
    return members


def _said_in_the_plural(phrase: Phrase, members: list[Member]) -> list[Fields]:
    """All that is said in "`a` and `b` as non-empty strings" or "non-empty `a` and `b` arrays"."""
    *others, (_, last) = members
    tail = phrase.tokens[phrase.node.named["member"][-1].start + 1 : phrase.node.named["member"][-1].end]
    kinds = [one.text for one in tail if one.kind == "word" and one.key in _KINDS]
    if not (others and kinds and kinds[0].endswith("s")):
        return []
    lead = [] if others[0][1] is PRESENT else others[0][1]
    has_its_own = any(one["op"] in ("type", "equals") for one in lead)
    is_a_time = kinds[0] in ("timestamps", "dates")
    has_its_own |= is_a_time and any(name_parts(named.name)[-1:] == ["id"] for named, _ in others)
    if has_its_own or any(said is not PRESENT for _, said in others[1:]):
        return []
    return [*lead, *([] if last is PRESENT and lead else last)]


def _guard_other_headers(phrase: Phrase, members: list[Member]) -> None:
    """As in "numeric X-Total and X-Page headers"."""
    headers = [(named, said) for named, said in members if isinstance(named, Subject)]
    described = [said for _, said in headers if said is not PRESENT]
    if len(described) == 1 and any(one.text == "headers" for one in phrase.own):
        for named in (named for named, said in headers if said is PRESENT):
            phrase.expect(
                *(guard(**named.check(**one)) for one in described[0] if not callable(one.get("value")))
            )


def _the_same_throughout(phrase: Phrase, members: list[Member]) -> list[Member]:
    """In "the same `a` and `b`, and an `id`", "the same" holds until the next article."""
    shared, same = [], None
    for (named, said), node in zip(members, phrase.node.named["member"], strict=True):
        first = phrase.tokens[node.start]
        same = said if first.key == stem("same") else same if said is PRESENT and not first.after else None
        shared.append((named, same or said))
    return shared


def _was_sent(phrase: Phrase, named: Field | Subject) -> bool:
    body = phrase.answered()[-1].body
    return not isinstance(body, dict) or any(same_name(named.name, name) for name in body)


def _may_share(phrase: Phrase, bare: Field, described: Field | Subject, said: Fields, *, leads: bool) -> bool:
    """An adjective before the first may be meant of all, and so may a bound or a blank after the last."""
    is_blank = said["op"] == "empty" or (said["op"] == "equals" and said["value"] in (None, 0))
    if leads:
        is_an_adjective = is_blank and phrase.says("null empty") and not phrase.says("to is be")
        return (is_an_adjective or said["op"] in ("not_empty", "type", "gt")) and not phrase.says("(")
    verbs = (one for one, then in pairwise(phrase.own) if one.kind == "word" and then.key != "to")
    if said["op"] in ("lt", "le", "gt", "ge") or any(one.text in _PLURAL_VERBS for one in verbs):
        return True
    if (
        not isinstance(described, Field)
        or callable(said.get("value"))
        or name_parts(bare.last)[-1:] == ["id"]
    ):
        return False
    is_a_form = said["op"] in ("starts_with", "ends_with", "contains", "matches") or bool(said.get("length"))
    is_a_form |= phrase.says("format")
    return (
        is_blank
        or is_a_form
        or said in IN_UTC
        or not set(name_parts(bare.last)).isdisjoint(name_parts(described.last))
    )
