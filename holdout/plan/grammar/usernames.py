"""Senders who go by an actor's own name, as in `other_potter`, or by its basic-auth user name."""

from holdout.plan.grammar.actors import WHO
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.phrase import Phrase


@WHO.rule("[role:WORD] name:(WORD | TEXT | IDENTIFIER)")
def _by_name(phrase: Phrase) -> str:
    world, name = phrase.draft.world, phrase["name"].said
    actors = [
        actor for actor in world.actors if world.usernames.get(actor) in (name, name[:1].lower() + name[1:])
    ]
    actors += [name] * (name in world.actors and "_" in name)
    if len(actors) != 1 or ("role" in phrase and phrase["role"].text not in actors[0]):
        raise Unclear
    return actors[0]
