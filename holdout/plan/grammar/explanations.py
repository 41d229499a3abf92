"""Finds the words that may only explain: a rule before its example, a scene, a reason or an aside.

Their place in the sentence says that they may. Whether they do is for a person to say.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from holdout.plan.english import root, roots, singular
from holdout.plan.outline import LITERAL, REQUEST, outline_of, trimmed
from holdout.plan.soundness.claims import Span, overlap
from holdout.plan.types import Plan, Request
from holdout.plan.world import World

_WORDS = rf"[^{REQUEST}]"
_STEP = r"\b(?:When|WHEN|Then|THEN|And|AND|But)\b"
_SHAPES = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        # "Kilns are read-only: DELETE …", "A label is needed, so POST …", "The last page, GET …".
        rf"\A(?![\s*]*(?:Given|When)\b)(?P<it>{_WORDS}+(?:[:;—–→]|[.!?]\**(?=\s)|,\sand\b|,?\sso\b(?:\sthat\b)?|,\s(?:as\sin|such\sas)\b))"
        rf"(?={_WORDS}*{REQUEST})",
        rf"\A(?![\s*]*(?:Given|When)\b)(?P<it>{_WORDS}+,)(?=\s*{REQUEST})",
        # "When I page through the stock with GET …".
        rf"(?:\A|\bWhen\b)(?P<it>(?:(?!{_STEP}|MUST|SHALL){_WORDS})+\b(?:with|via|using))(?=\s+{REQUEST})",
        # A whole Given, or one step of it.
        rf"(?P<it>\b(?:Given|GIVEN)\b{_WORDS}+?)(?=\b(?:When|WHEN)\b)",
        rf"\b(?:Given|GIVEN)\b(?P<it>{_WORDS}+?\b(?:And|AND)\b)",
        rf"(?P<it>\b(?:And|AND)\b(?:(?!{_STEP}){_WORDS})+)(?=\b(?:When|WHEN)\b)",
        rf"(?P<it>\([^(){REQUEST}]+\))",
        rf"(?P<it>(?:\b(?:because|since|so|even though)|,\s+(?:as|so|which|i\.e)|[;—–])\b"
        rf"(?:(?!{_STEP}){_WORDS})+)\Z",
        rf"(?P<it>[;—–]\s(?:(?!{_STEP}|MUST){_WORDS})+)\Z",
        # "…, there being no such kiln", and a last sentence.
        rf"(?P<it>,\s[\w ]+\bbeing\b[^,{REQUEST}]+)\Z",
        rf"(?<=[.!]\s)(?P<it>[A-Z](?:(?!{_STEP}|MUST|\.\s){_WORDS})+)\Z",
    )
]
# Nobody should be asked to wave these through: they need a sender, a setting or an outage.
_ASK_FOR_SOMETHING = roots(
    "admin administrator signed logged authenticated unauthenticated anonymous suspended banned locked"
    " expired revoked down unavailable unreachable offline stopped restarted enabled disabled configured"
    " mode flag cache database unless except duplicate taken access"
)
_AN_OUTCOME = re.compile(rf"{LITERAL}|\b(?:(?<!such )status|header|body|response|[1-5](?:xx|\d\d))\b")
_OPENS_A_SCENE = roots("given and after with once having in on for")
_CREDENTIALS = roots("token key cookie session password authorization credential")
_MOST_AT_ONCE, _MOST_CANDIDATES = 3, 5


def possible_explanations(body: str, unread: tuple[Span, ...], world: World) -> Iterator[tuple[Span, ...]]:
    """Sets of spans to try the criterion without, the fewest first. Each span holds unread words."""
    outline = outline_of(body)
    found = {trimmed(body, *one.span("it")) for shape in _SHAPES for one in shape.finditer(outline)}
    spans = [
        span
        for span in sorted(found, key=lambda span: (span[1] - span[0], span))
        if any(overlap(span, one) for one in unread)
        and not (span[1] == len(body.rstrip(" \n*")) and _AN_OUTCOME.search(outline[slice(*span)]))
        and not any(_asks_for_something(word, world) for word in re.findall(r"\w+", outline[slice(*span)]))
    ]
    for count in range(1, _MOST_AT_ONCE + 1):
        for chosen in combinations(sorted(spans[:_MOST_CANDIDATES]), count):
            if not any(overlap(*pair) for pair in combinations(chosen, 2)):
                yield chosen


def _asks_for_something(word: str, world: World) -> bool:
    """Where the app keeps flags, "a flag" is no setting."""
    return root(word) in _ASK_FOR_SOMETHING and not world.collection(word)


def may_need_set_up(words: str, plan: Plan, world: World) -> bool:
    """A scene does if it has credentials, or things that the plan makes or might go on to read."""
    said = re.findall(r"\w+", words)
    requests = [step for step in plan.steps if isinstance(step, Request)]
    if any(map(str.isdigit, said)) and any(step.assumed and step.quote for step in requests):
        return True  # The number may belong in a body that we made up.
    if not said or root(said[0]) not in _OPENS_A_SCENE:
        return False
    roles = {singular(word) for word in said} & {*world.actors}
    if roles and not roles & {world.actors[0], *(step.actor for step in requests)}:
        return True
    if any("${" in step.path and not step.twin for step in requests) or _CREDENTIALS & set(map(root, said)):
        return True
    collections = filter(None, map(world.collection, said))
    can_be_made = any(world.operation("POST", path) for path in collections)
    is_spelled_out = all(step.method == "POST" and step.json_body and not step.assumed for step in requests)
    is_the_apps_own = not any(step.assumed for step in requests) and any(
        f"/{word}/" in f"{step.path}/" for word in said if word.isdigit() for step in requests
    )
    return can_be_made and not (is_spelled_out or is_the_apps_own)
