"""Phrases that say with whose credentials a request is sent, or that it has none."""

from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.draft import Change, Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER, OUTCOME
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS, OTHER_USER, SIGNED_IN

_JOINTS = (",", ".", ";", "and")
_SENDER = "[<person> | i | we | you | they | request | it] "


MODIFIER.means(
    "(without | with no | no | lacking | missing) [any | other | any other] <credential>"
    " [<is> (sent | provided | given | supplied | present)]"
    f" | anonymously | without (signing | logging) in | without authenticating | without be <signed_in>"
    f" | {_SENDER} [<is> | while] <signed_out> | {_SENDER} (<isnt> | [while] not) <signed_in>"
    f" | {_SENDER} not (send | provide | supply | have | include | carry) [any] <credential>"
    " | (without | [with] no) [any] cookie"
    f" | {_SENDER} omit <credential>"
    f" | {_SENDER} [that] (have | carry | send) no <credential> | <credential> be (missing | absent"
    " | omitted)",
    as_actor(ANONYMOUS),
)


MODIFIER.means(
    "[with | using] (invalid | wrong | bad | bogus | incorrect | unknown | garbage | made-up) <credential>"
    " | <credential> be (invalid | wrong | incorrect)"
    " | [with] (known | real | valid) username (and | with | but) (wrong | incorrect) password",
    as_actor(BAD_CREDENTIALS),
)


@MODIFIER.rule(
    "(as | by | from | for | to) <who>",
    f"{_SENDER} [<is> | while] <signed_in> as <who>",
    "(i | we | <person>) be <who>",
    "[with | using] <who> (['s] <credential> | 's key)",
    "<who> be <signed_in>",
)
def _sent_by(phrase: Phrase) -> Change:
    actor = phrase["who"]
    if phrase.own[0].key == "to" and not any(one.number for one in phrase.tokens[: phrase.node.start][-3:]):
        raise Unclear  # Only an answer goes to the sender.
    if phrase.own[0].key == "for" and phrase.part == "when" and not phrase.draft.answered:
        raise Unclear  # It may be sent on their behalf.
    if actor == UNNAMED_ROLE or (actor is None and not phrase.says("signed logged authenticated as by")):
        raise Unclear
    return as_actor(actor or (SIGNED_IN if phrase.says("signed logged authenticated") else None))


MODIFIER.means(
    f"[with | using | {_SENDER} have] (valid | correct) <credential> | (with | using) <credential>"
    f" | {_SENDER} [<is> | while] <signed_in>",
    as_actor(SIGNED_IN),
)


@MODIFIER.rule("(to | for | from | by) [both] <who> (and | or) [to | for | from | by] <who>")
def _sent_by_each(phrase: Phrase) -> list[Change]:
    actors = phrase.all("who")
    if (
        None in actors
        or UNNAMED_ROLE in actors
        or not all(one.key in _JOINTS or one.follows_a_modal for one in phrase.following)
    ):
        raise Unclear
    return [*map(as_actor, actors)]


@OUTCOME.rule("(for | to) (them | him | her)")
def _for_the_same_sender(phrase: Phrase) -> None:
    if phrase.joint or not phrase.draft.answered or phrase.answered()[-1].actor is None:
        raise Unclear


@MODIFIER.rule("with (wrong | incorrect | bad) password")
def _with_a_wrong_password(phrase: Phrase) -> Change:
    """A read has no body to hold one, so it is that of basic auth."""
    reads = phrase.draft.is_open and all(call.method == "GET" for call in phrase.draft.group)
    if not (reads and phrase.draft.world.usernames):
        raise Unclear
    return as_actor(BAD_CREDENTIALS)


@MODIFIER.rule("(without | with no) [any] key")
def _without_a_key(phrase: Phrase) -> Change:
    """Where a route takes no such parameter and no other key is spoken of, it is the API's."""
    known = (one for one in phrase.draft.world.documented if "key" in one.query_names)
    if not phrase.draft.world.documented or any(known) or "idempotency" in phrase.draft.text.lower():
        raise Unclear
    return as_actor(ANONYMOUS)


@MODIFIER.rule("for <signed_out> (request | call)")
def _for_anonymous_requests(phrase: Phrase) -> Change:
    return as_actor(ANONYMOUS)


@MODIFIER.rule("with missing <or> (invalid | wrong) <credential>")
def _missing_or_bad(phrase: Phrase) -> list[Change]:
    return [as_actor(ANONYMOUS), as_actor(BAD_CREDENTIALS)]


@MODIFIER.rule("<who>")
def _given_somebody(phrase: Phrase) -> Change:
    actor = phrase["who"]
    if phrase.part != "given" or actor in (UNNAMED_ROLE, OTHER_USER) or phrase.says("i we they"):
        raise Unclear
    return as_actor(actor)
