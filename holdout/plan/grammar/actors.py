"""Who sends a request."""

from collections.abc import Sequence

from holdout.plan.english import SENDING_VERBS, same_name, singular, stem, stems
from holdout.plan.grammar.draft import Call, Draft, Lasting, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.lead_ins import POWERFUL_ROLES
from holdout.plan.routes import method_of
from holdout.plan.tokens import Token
from holdout.plan.types import ANONYMOUS, OTHER_USER, SIGNED_IN

UNNAMED_ROLE = "?"

_PLAIN_ROLES = stems("user member customer client caller account person owner author creator")
_SENDS = stems(SENDING_VERBS)

Category(
    "signed_in",
    "signed-in | logged-in | authenticated | authorized | authorised | (signed | logged) in",
)
Category(
    "signed_out",
    "signed-out | logged-out | unauthenticated | anonymous | (signed | logged) out",
)
Category(
    "credential",
    "[auth | authentication | authorization | bearer | access | api | session | login] (token | jwt)",
    "api (key | token) [header]",
    "api-key | login | credential | authentication | auth | session [cookie]",
    "(authorization | auth | CREDENTIAL) [header]",
)
Category("person", "user | member | customer | client | caller | account | person | visitor | tenant")

WHO = Category("who")


@WHO.rule(
    "[regular | ordinary | normal | standard | one | first] role:<person>",
    "(regular | ordinary | normal | standard) role:WORD",
)
def _person_with_an_actor(phrase: Phrase) -> str:
    """Where an actor is called `user`, "a user" is that one and not whoever is the default."""
    named = [actor for actor in phrase.draft.world.actors if same_name(actor, singular(phrase["role"].text))]
    if not named:
        raise Unclear
    return named[0]


@WHO.rule(
    "i | we | you | someone | somebody | [api | http] (client | caller | user | consumer) | browser"
    " | script | (mobile | web | old | legacy | client) (app | client) | frontend | form | kiosk"
    " | website | site | dashboard | phone | tablet | till | terminal | handheld | widget | portal"
    " | sdk | cli | tester | test | developer | integrator"
    " | load balancer | crawler | scraper | [health | liveness | readiness] probe | [uptime] monitor",
)
def _whoever_sends_by_default(phrase: Phrase) -> str | None:
    """Unless an actor has that name, as a `developer` may."""
    said = " ".join(one.text for one in phrase.own)
    return next((actor for actor in phrase.draft.world.actors if same_name(actor, said)), None)


@WHO.rule("(another | different | [any] other | second) role:WORD")
def _another_of_a_role(phrase: Phrase) -> str:
    alike = phrase.draft.world.actors_in_role(singular(phrase["role"].text))
    if len(alike) < 2:
        raise Unclear
    username = phrase.draft.world.usernames.get(alike[1])
    return alike[0] if username and stem(username) in phrase.draft.words else alike[1]


@WHO.rule("role:WORD letter:WORD")
def _lettered(phrase: Phrase) -> str:
    """ "Customer A" and "customer B"."""
    alike, letter = phrase.draft.world.actors_in_role(singular(phrase["role"].text)), phrase["letter"].text
    if letter not in ("A", "B") or len(alike) < 2:
        raise Unclear
    return alike[1] if letter == "B" else alike[0]


@WHO.rule("they | he | she | (same | that) <person>")
def _whoever_was_named_last(phrase: Phrase) -> str | None:
    draft = phrase.draft
    if phrase.part == "when" and any("setup" in call.traits for call in draft.group):
        seal_group(draft)  # Only then does it have its sender.
    calls = [call for call in draft.calls if call.span and call.actor in draft.world.actors]
    named = [call.actor for call in calls]
    if len(set(named)) > 1 and not calls[-1].is_worded and not draft.standing:
        raise Unclear  # The Given names two.
    return named[-1] if named and not draft.standing else None


@WHO.rule("role:(guest | visitor)")
def _guest(phrase: Phrase) -> str:
    name = singular(phrase["role"].text)
    if phrase.draft.world.collection(name) and not (
        name in phrase.draft.world.actors or _sends(phrase.following)
    ):
        raise Unclear  # It is one of the app's things.
    return name if name in phrase.draft.world.actors else ANONYMOUS


WHO.means("one <person>", None)
WHO.means(
    "(<person> | someone) (with no | without) (<credential> | cookie) | <signed_out> (<person> | WORD)"
    " | anyone | any visitor | (<person> | someone) (who | that) (<isnt>"
    " | have not) <signed_in>",
    ANONYMOUS,
)
WHO.means(
    "(another | different | other | second) [<signed_in>] <person> | non-owner | (someone | anyone) else",
    OTHER_USER,
)


@WHO.rule("[its] owner")
def _owner(phrase: Phrase) -> str:
    if "an" in phrase.own[0].after and phrase.draft.world.collection("owner"):
        raise Unclear  # It is one of the app's things.
    makers = {
        call.actor for call in phrase.draft.calls if call.span and call.actor and "setup" in call.traits
    }
    is_a_role = "owner" in phrase.draft.world.actors
    if is_a_role and not ("the" in phrase.own[0].after or phrase.says("its")):
        return "owner"
    if len(makers) > 1:
        raise Unclear
    return makers.pop() if makers else "owner" if is_a_role else SIGNED_IN


@WHO.rule("(<person> | WORD) (who | that) <isnt> role:WORD", "role:NON_ROLE [<person>]")
def _without_a_role(phrase: Phrase) -> str:
    role = singular(phrase["role"].text).removeprefix("non-")
    others = [actor for actor in phrase.draft.world.actors if not same_name(actor, role)]
    if not others or len(others) == len(phrase.draft.world.actors):
        raise Unclear
    return others[0]


@WHO.rule("role:WORD (who | that) not own (it | <noun>)")
def _another_than_its_owner(phrase: Phrase) -> str:
    return _another_of_a_role(phrase)


WHO.means("[<signed_in>] <person> (who | that) not own (it | <noun>)", OTHER_USER)


@WHO.rule(
    "[known:<signed_in> | its | that] role:(WORD | TEXT) [user | member | who own it]",
    "member of role:WORD",
    "(<person> | owner) role:(WORD | TEXT)",
    "one role:WORD",
    "<person> with role:(WORD | TEXT) role",
)
def _role(phrase: Phrase) -> str:
    role, actors = phrase["role"], phrase.draft.world.actors
    wanted = singular(role.text).replace("administrator", "admin")
    if named := [actor for actor in actors if same_name(singular(actor), wanted)]:
        return named[0]
    if role.text in ("A", "B"):
        return SIGNED_IN if role.text == "A" else OTHER_USER
    if role.key in _PLAIN_ROLES and (actors or "known" in phrase):
        return SIGNED_IN
    is_someone = role.after or _is_a_first_name(role, phrase)
    one_plain_word = phrase.node.end - phrase.node.start == 1 and is_someone and not role.text.endswith("ed")
    if not _sends(phrase.following):
        raise Unclear
    if phrase.draft.world.collection(wanted) and role.key not in _PLAIN_ROLES:
        raise Unclear
    if not one_plain_word or role.root in POWERFUL_ROLES:
        raise Unclear
    return UNNAMED_ROLE


def _sends(following: Sequence[Token]) -> bool:
    """In "the potter POSTs" the word before is a sender. In "a chunked POST" it describes the request."""
    return any(one.text != method_of(one) and (one.key in _SENDS or method_of(one)) for one in following)


def _is_a_first_name(word: Token, phrase: Phrase) -> bool:
    """Two people may need two accounts, unless the requests themselves say who is who."""
    words = (one for one in phrase.tokens if terminals(one) & {"WORD", "HEADER"} == {"WORD"})
    others = {one.text for one in words if one.text.istitle()} - {word.text}
    is_sent = any(one.kind != "word" and f'"{word.text.lower()}' in one.text.lower() for one in phrase.tokens)
    return bool(phrase.part) and word.text.istitle() and word.text.isalpha() and (is_sent or not others)


@WHO.rule("[<signed_in>] role:WORD role:WORD")
def _role_in_two_words(phrase: Phrase) -> str:
    said = singular(" ".join(word.text for word in phrase.all("role")))
    named = [actor for actor in phrase.draft.world.actors if same_name(actor, said)]
    if not named:
        raise Unclear
    return named[0]


@WHO.rule("(one | first) of them")
def _one_of_the_owners(phrase: Phrase) -> str:
    owners = [call.actor for call in phrase.draft.calls if call.actor and "setup" in call.traits]
    if len(set(owners)) < 2:
        raise Unclear
    return owners[0]


class SentBy(Lasting):
    """Alternatives share it, even where each has a body of its own."""


def as_actor(actor: str | None) -> Lasting:
    def change(draft: Draft, call: Call) -> None:
        if actor == UNNAMED_ROLE:
            call.traits.add("role")
        elif actor:
            call.actor = actor

    return SentBy(change)
