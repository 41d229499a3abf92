"""What a run takes from the plan file, and what it puts back."""

from collections.abc import Mapping, Sequence

from holdout.errors import SpecError
from holdout.plan.entry import Entry, without_approvals
from holdout.plan.plan_file import PlanFile
from holdout.plan.proposal import Proposal, from_grammar, vetted
from holdout.plan.types import Planned
from holdout.plan.world import World
from holdout.settings import Settings
from holdout.spec.criterion import Criterion


class Ledger:
    def __init__(self, file: PlanFile, world: World, hashes: Mapping[str, str], settings: Settings) -> None:
        if settings.frozen and not file.path.exists():
            raise SpecError(f"{file.path} does not exist. Run once without --frozen to write it.")
        self.file, self.world, self.hashes = file, world, hashes
        self.bound = file.match(hashes)
        self.warnings: list[str] = []
        # With one task of a tree, the entries of the other tasks are not ours to judge.
        self._sees_whole_spec = not (settings.task or settings.feature)
        self._current = set(hashes.values())
        unbound = [
            entry for entry in file.entries if entry.text("hash") not in self._current and not entry.is_blank
        ]
        self._stale = {entry.text("id") for entry in unbound if entry.text("hash")}
        self._report([entry for entry in unbound if self._sees_whole_spec or entry.text("id") in hashes])

    def proposal(self, criterion: Criterion) -> Proposal | None:
        """The criterion's stored plan, vetted afresh."""
        entry = self.bound.get(criterion.ref)
        if entry is None or entry.is_blank:
            return None
        if isinstance(entry.plan, str):
            reason = f"The entry for {criterion.ref} in {self.file.path} is not valid: {entry.plan}"
            self.warnings.append(reason)
            return Proposal(Planned("unplanned", planner=entry.planner, reason=reason))
        if entry.has_approvals and not entry.may_approve:
            self.warnings.append(
                f"The approval in {entry.planner}'s plan for {criterion.ref} is discarded. "
                "Update the plan file with `plan --plans`, then have a person approve it."
            )
        plan = entry.plan if entry.may_approve else without_approvals(entry.plan)
        return vetted(criterion, plan, self.world, entry.planner)

    def is_a_persons(self, ref: str) -> bool:
        return ref in self.bound and self.bound[ref].is_a_persons

    def is_replaceable(self, ref: str) -> bool:
        return ref not in self.bound or self.bound[ref].is_replaceable

    def why_none(self, criterion: Criterion) -> str:
        """Why a frozen run has no plan for it. Where planning anew would not help, that is the reason."""
        if criterion.ref in self._stale and criterion.ref not in self.bound:
            return f"Its plan in {self.file.path} is stale: the criterion or the context has changed since."
        if not (fresh := from_grammar(criterion, self.world).planned).runs:
            return fresh.reason
        return f"{self.file.path} has no plan for it, and --frozen plans nothing anew. Run `plan --plans`."

    def save(self, criteria: Sequence[Criterion], chosen: Mapping[str, Proposal]) -> None:
        """`criteria` is the whole spec's, in order. Those that were not planned now keep their entries."""
        entries = [
            (entry, each.ref) for each in criteria if (entry := self._entry(each, chosen.get(each.ref)))
        ]
        used = {id(entry) for entry, _ in entries}
        settled = {ref for ref, proposal in chosen.items() if proposal.planned.status == "planned"}
        rest = [
            entry
            for entry in self.file.entries
            if id(entry) not in used and self._is_worth_keeping(entry, settled)
        ]
        self.file.save(entries + [(entry, entry.text("id")) for entry in rest])

    def _entry(self, criterion: Criterion, chosen: Proposal | None) -> Entry | None:
        old = self.bound.get(criterion.ref)
        if chosen is None or (old and old.is_a_persons):
            return old
        if old and not old.is_replaceable and not chosen.planned.runs and chosen.plan != old.plan:
            return old
        new = Entry.of(criterion, self.hashes[criterion.ref], chosen.planned.planner, chosen.plan)
        return old if old and {**old.data, "id": criterion.ref} == new.data else new

    def _is_worth_keeping(self, entry: Entry, settled: set[str]) -> bool:
        """A person's work always stays, and a model's until its criterion has a whole plan again."""
        if entry.is_a_persons:
            return True
        if entry.text("hash") in self._current:
            return False
        if not self._sees_whole_spec and entry.text("id") not in self.hashes:
            return True
        return not entry.is_replaceable and entry.text("id") not in settled

    def _report(self, unbound: Sequence[Entry]) -> None:
        stale = [entry.text("id") or "?" for entry in unbound if entry.text("hash")]
        if stale:
            self.warnings.append(
                f"{self.file.path} has stale plans, which are not used: {_some(stale)}. "
                "Their criteria or the context changed after they were written."
            )
        if loose := [entry.text("id") or "?" for entry in unbound if not entry.text("hash")]:
            self.warnings.append(
                f"{self.file.path} has entries with no `hash`, which are not used: {_some(loose)}. "
                "`plan --json` gives each criterion's hash."
            )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")
