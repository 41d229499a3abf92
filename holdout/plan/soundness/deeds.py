"""A lead-in asks for nothing more where the plan sends its request just as the words spell it out."""

from holdout.plan.lead_ins import lead_ins
from holdout.plan.routes import is_path
from holdout.plan.soundness.claims import overlap, places_of
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.spelling import name_roots, spells, spells_route
from holdout.plan.tokens import Token, tokenize
from holdout.plan.types import Request


def words_that_only_tell(facts: Facts, body: str) -> set[Token]:
    """An actor's name is never among them: the request must be sent as that actor."""
    tokens = tokenize(body)
    actors = frozenset().union(*map(name_roots, facts.world.actors))
    told: set[Token] = set()
    for found in lead_ins(tokens):
        path = next(filter(is_path, tokens[found.end :]))
        steps = [step for step in facts.requests if _carries_out(step, path, body)]
        words = tokens[found.start : found.end]
        has_an_object = any(one.after for one in words[1:])
        if steps and all(_is_spelled_out(step, facts, body, has_an_object) for step in steps):
            told.update(one for one in words if one.root not in actors)
    return told


def _carries_out(step: Request, path: Token, body: str) -> bool:
    is_quoted = any(overlap(place, (path.start, path.end)) for place in places_of(step.quote, body))
    return is_quoted and spells_route(path, step.path, step.query)


def _is_spelled_out(step: Request, facts: Facts, body: str, has_an_object: bool) -> bool:
    """Nothing that the planner chose, or left out, could have to fit the words."""
    makers = facts.makers_of(step.path)
    sends_nothing = step.method == "POST" and step.json_body is None and not (step.form or step.text)
    if step.assumed or (sends_nothing and has_an_object and step.path.endswith("s")):
        return False
    has_its_body = step.json_body is None or any(spells(token, step.json_body) for token in tokenize(body))
    return has_its_body and all(one.quote and not one.assumed for one in makers)
