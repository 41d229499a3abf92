"""Chooses the active dimensions, and gathers what their rules ask of the app and of the tree."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from holdout.errors import SettingsError
from holdout.limits import Limits
from holdout.spec.contract.facts import unchecked_statuses
from holdout.spec.criterion import Spec
from holdout.spec.read import settled
from holdout.spec.shapeup import conformance, qualities, usecases
from holdout.spec.shapeup.claims import Audit, Claim, worded
from holdout.spec.shapeup.conformance import Pointer
from holdout.spec.shapeup.dimensions import SHIPPED, Dimension, Registry, Rule
from holdout.spec.shapeup.tables import openapi_of
from holdout.spec.shapeup.tasks import Task
from holdout.spec.shapeup.tree import Tree
from holdout.spec.wording import REQUEST

_NO_TABLE = "no HTTP contract of these tasks has such a table"
_CLAIMS: dict[str, tuple[Callable[[Tree], Iterable[Claim]], str]] = {
    "SC-AC": (conformance.boxes, "every box points at a contract table"),
    "SC-DONE-WHEN": (conformance.done_when, "scope-summary.md has no Done-when statement for it"),
    "SC-REQ": (partial(conformance.table_claims, table="request"), _NO_TABLE),
    "SC-RES": (partial(conformance.table_claims, table="response"), _NO_TABLE),
    "SC-ERR": (partial(conformance.table_claims, table="error"), _NO_TABLE),
    "TSC-1": (usecases.surface_rows, "no use case has Test Surface rows"),
    "SEC-AUTHZ": (qualities.access_rules, "no contract states an access rule"),
    "SEC-INPUT": (qualities.bad_input, "no endpoint takes input"),
    "PERF-API": (qualities.api_budgets, "the spec states no p95 budget"),
    "PERF-WEB": (qualities.page_budgets, "the spec states no p95 budget for a page"),
}
"""By a rule's id: where its claims come from, and what it means when there are none."""
_AUDITS = {
    "CMP-1": usecases.backed_invariants,
    "CMP-2": usecases.anchored_use_cases,
    "TSC-2": usecases.covered_sources,
}
_AUTO_SECTIONS = {"completeness": "invariant", "test-surface-conformance": "test surface"}


@dataclass(frozen=True)
class Check:
    """One rule of an active dimension, with all that it asks."""

    dimension: Dimension
    rule: Rule
    claims: tuple[Claim, ...] = ()
    audits: tuple[Audit, ...] = ()
    absent: str = "the tree has nothing of the kind"
    """Why it does not apply, if it asks nothing."""


@dataclass(frozen=True, kw_only=True)
class TreeSpec(Spec):
    tree: Tree = field(repr=False)
    checks: tuple[Check, ...]
    pointers: tuple[Pointer, ...]
    ignored: dict[str, str]
    """The dimensions that are not run, and why."""
    left_to_others: tuple[str, ...]
    """What applies, but only another verifier can check."""


def spec_of(tree: Tree, registry: Registry, named: Sequence[str], limits: Limits) -> TreeSpec:
    known = [*(dimension.id for dimension in registry.dimensions), *registry.malformed]
    if unknown := [name for name in named if name not in known]:
        raise SettingsError(f"There is no dimension {unknown[0]}. Choose from {', '.join(known)}.")
    checks: list[Check] = []
    ignored = {name: f"its file is malformed: {why}" for name, why in registry.malformed.items()}
    left = [f"{name}: {why}" for name, why in ignored.items()]
    for dimension in registry.dimensions:
        if why := _why_inactive(dimension, tree, named):
            ignored[dimension.id] = why
            continue
        judged = [rule for rule in dimension.rules if _is_blind(rule)]
        checks += (_check(dimension, rule, tree) for rule in judged)
        left += (f"{dimension.id} {r.id}: {r.statement}" for r in dimension.rules if r not in judged)
        if not judged:
            ignored[dimension.id] = "it needs the source or the builder's tests"
    rule_ids = {check.rule.id for check in checks}
    if rule_ids >= {"SC-REQ", "SC-RES", "SC-ERR"}:
        left += _beyond_a_client(tree)
    pointers = conformance.pointers(tree) if rule_ids >= {"SC-AC", "SC-REQ", "SC-RES", "SC-ERR"} else []
    checks = _finished(checks, {f"{each.task.id}:{each.box.label}" for each in pointers}, tree, limits)
    return TreeSpec(
        str(tree.root),
        "shapeup",
        tuple(claim.criterion for check in checks for claim in check.claims),
        (*tree.files, *(each.path for each in registry.dimensions if each.path.parent != SHIPPED)),
        tuple(tree.warnings),
        (openapi_of(tree.all_methods),) if tree.all_methods else (),
        defects=tuple(_defects(checks)),
        tree=tree,
        checks=tuple(checks),
        pointers=tuple(pointers),
        ignored=ignored,
        left_to_others=tuple(left),
    )


def _why_inactive(dimension: Dimension, tree: Tree, named: Sequence[str]) -> str:
    if named:
        if dimension.id not in named:
            return "--dimensions leaves it out"
    elif section := _AUTO_SECTIONS.get(dimension.id):
        if dimension.enabled != "true" and not usecases.have_section(tree, section):
            return f"no use case has a section headed {section.title()}"
    elif dimension.enabled == "false":
        return "it is switched off"
    applies = any(_applies(dimension, task, tree) for task in tree.judged)
    return "" if applies else "its applies_to leaves these tasks out"


def _applies(dimension: Dimension, task: Task, tree: Tree) -> bool:
    """What a task does not state never takes a dimension away."""
    lens = task.page.value("lens") or (tree.run_state.value("lens") if tree.run_state else "")
    stated = {"lens": lens, "package": task.page.value("package"), "variant": task.variant}
    return all(
        not (wanted and stated[key]) or "any" in wanted or stated[key] in wanted
        for key, wanted in dimension.applies_to.items()
    )


def _is_blind(rule: Rule) -> bool:
    return rule.id in _CLAIMS or rule.id in _AUDITS or ("static" not in rule.probes and rule.source != "code")


def _check(dimension: Dimension, rule: Rule, tree: Tree) -> Check:
    if rule.id in _AUDITS:
        return Check(dimension, rule, audits=tuple(_AUDITS[rule.id](tree)))
    if rule.id in _CLAIMS:
        gather, absent = _CLAIMS[rule.id]
        return Check(dimension, rule, tuple(gather(tree)), absent=absent)
    # A pass rule with a request in it is the test of a statement without one. Otherwise both must hold.
    is_title = REQUEST.search(rule.pass_rule) and not REQUEST.search(rule.statement)
    sentences = [rule.pass_rule] if is_title else filter(None, [rule.statement, rule.pass_rule])
    body = ". ".join(dict.fromkeys(sentence.rstrip(".") for sentence in sentences))
    claim = worded(f"{dimension.id}:{rule.id}", body, dimension.path, rule.line, probe=min(rule.probes))
    return Check(dimension, rule, (replace(claim, label=rule.id),))


def _finished(checks: list[Check], stood_for: set[str], tree: Tree, limits: Limits) -> list[Check]:
    """Each claim gets its tags and a ref of its own."""
    kept = [[claim for claim in check.claims if claim.criterion.ref not in stood_for] for check in checks]
    tagged = (
        replace(claim.criterion, tags=(claim.probe, check.dimension.id, check.rule.id))
        for check, claims in zip(checks, kept, strict=True)
        for claim in claims
    )
    criteria = iter(settled(tagged, str(tree.root), limits))
    return [
        replace(check, claims=tuple(replace(claim, criterion=next(criteria)) for claim in claims))
        for check, claims in zip(checks, kept, strict=True)
    ]


def _beyond_a_client(tree: Tree) -> Iterator[str]:
    served = {method.endpoint.file for method in tree.methods}
    for page in tree.contracts:
        if str(page.path) not in served:
            yield f"spec-conformance SC-REQ, SC-RES, SC-ERR: {page.path.name} is not the app's HTTP API."
    for method in tree.methods:
        for status in unchecked_statuses(method.endpoint):
            yield f"spec-conformance SC-ERR: no client can provoke {status}."


def _defects(checks: list[Check]) -> Iterator[str]:
    """The faults of each dimension that fails even if every claim on the app holds."""
    for dimension in {check.dimension.id: check.dimension for check in checks}.values():
        own = [check for check in checks if check.dimension is dimension]
        faults = [(check.rule, audit) for check in own for audit in check.audits if audit.fault]
        graded = sum(len(check.claims) + len(check.audits) for check in own)
        if not dimension.tolerates([rule.severity for rule, _ in faults], graded):
            yield from (f"{dimension.id} {rule.id}: {a.fault} ({a.location})" for rule, a in faults)
