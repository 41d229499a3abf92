"""The loop: judge, hand one failure to the builder, and judge everything again."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from holdout.errors import SettingsError
from holdout.files import write_atomically
from holdout.loop import builder, checkpoint, choices
from holdout.loop.choices import Caps
from holdout.loop.guard import Guard, digest_of
from holdout.loop.progress import named, write_progress
from holdout.loop.state import Phase, Round, State, Stop, load_state
from holdout.reading import spec_for
from holdout.secrecy import actor_variables
from holdout.settings import Settings
from holdout.spec.criteria_file import read_document, statement_of
from holdout.verdict.result import Result


@dataclass(frozen=True)
class Job:
    spec: str
    settings: Settings
    command: str
    caps: Caps
    progress: Path
    state_file: Path
    judge: Callable[[Settings], Result]
    approve: Callable[[int, str], bool]
    say: Callable[[str], None]


class Loop:
    def __init__(self, job: Job) -> None:
        self._job, self._settings = job, job.settings
        spec = spec_for(job.spec, job.settings)
        self._state: State = load_state(job.state_file, job.spec)
        self._guard = Guard(spec, job.settings)
        self._clock = time.monotonic()
        self.result: Result | None = None

    def run(self) -> tuple[Stop, str]:
        try:
            self._open()
            while True:
                result = self._judge()
                choices.stop_if_due(self._state, result, self._job.caps)
                self._build(result)
        except choices.Stopped as stopped:
            self._note(f"{stopped.stop.label}. {stopped.why}")
            # These two are kept: to resume, and so that running again does not accept the edit.
            if stopped.stop not in (Stop.DECLINED, Stop.TAMPERED):
                self._job.state_file.unlink()
            return stopped.stop, stopped.why
        except KeyboardInterrupt:
            self._note("interrupted. Run the same command to resume.")
            raise

    def _open(self) -> None:
        if self._state.fingerprints:
            self._job.say(f"Resuming after round {len(self._state.rounds)}")
            self._check_edits()
        else:
            try:
                if checkpoint.changes([*self._guard.private, self._job.progress.resolve()]):
                    self._job.say(
                        "Warning: There are uncommitted changes. The first checkpoint takes them too."
                    )
            except checkpoint.GitError as error:
                self._job.say(f"Warning: There will be no checkpoints: {error}")
        if exposed := [str(path) for path in self._guard.revealing if path.is_relative_to(Path.cwd())]:
            where = ", ".join(exposed)
            self._job.say(
                f"Warning: The builder could read holdout scenarios in {where}. Move these elsewhere."
            )

    def _judge(self) -> Result:
        state = self._state
        if state.rounds and self._settings.plans and self._settings.plans.exists():
            # Every round is judged by the first one's plans.
            self._settings = self._settings.model_copy(update={"frozen": True})
        self._enter("judging")
        deadline = min(self._settings.deadline, max(self._job.caps.seconds - state.seconds, 0.001))
        result = self._job.judge(self._settings.model_copy(update={"deadline": deadline}))
        # The app is the builder's work too, and has just run.
        self._check_edits()
        if (state.criteria_digest or digest_of(result.spec)) != digest_of(result.spec):
            raise choices.Stopped(Stop.TAMPERED, "The criteria are no longer those of the first round.")
        state.criteria_digest, self.result = digest_of(result.spec), result
        self._tick()
        self._score(result)
        self._enter("building")
        return result

    def _score(self, result: Result) -> None:
        state = self._state
        met = {row.criterion.ref for row in result.rows if row.verdict == "met"}
        failing = choices.failures(result, set(state.held or ()))
        if state.held is None:
            state.held = sorted(met)
        elif state.rounds and not state.rounds[-1].outcome:
            state.unchanged_rounds = state.unchanged_rounds + 1 if failing == state.failing else 0
            self._conclude(state.rounds[-1], result, met - set(state.held), set(state.held) - met)
        state.failing = failing

    def _conclude(self, this: Round, result: Result, gained: set[str], lost: set[str]) -> None:
        aliases, number = self._entry_ids(result), len(self._state.rounds)
        parts = {"Now holds": gained, "Regressed": lost}
        said = [f"{label}: {named(refs, result, aliases)}." for label, refs in parts.items() if refs]
        if this.builder_exit:
            said.append(f"The builder exited with {this.builder_exit}.")
        this.outcome = " ".join(said) or "Nothing more holds."
        if gained and not lost:
            self._state.held = sorted({*(self._state.held or ()), *gained})
            status = (
                "success. Every criterion holds." if result.exit_code == 0 else f"round {number} is judged."
            )
            write_progress(self._job.progress, self._state, result, status)
            message = f"Meet {named(gained, result, aliases)}\n\nRound {number} of faff-evaluate loop."
            try:
                self._job.say(f"Checkpoint {checkpoint.commit(message, self._guard.private)}")
            except checkpoint.GitError as error:
                self._job.say(f"Warning: No checkpoint: {error}")
        self._job.say(f"Round {number}: {this.outcome}")

    def _entry_ids(self, result: Result) -> dict[str, str]:
        """Where there is a criteria.json, checkpoints name its ids."""
        if not self._settings.criteria:
            return {}
        entries = read_document(self._settings.criteria, self._settings.limits)["criteria"]
        id_of = {" ".join(entry["statement"].split()): str(entry["id"]) for entry in entries}
        ids = {each.ref: id_of.get(statement_of(each), each.ref) for each in result.spec.criteria}
        return {ref: f"{name} ({ref})" for ref, name in ids.items() if name != ref}

    def _build(self, result: Result) -> None:
        job, state = self._job, self._state
        this, number = Round(target=choices.next_target(state, result)), len(state.rounds) + 1
        if not job.approve(number, this.target):
            raise choices.Stopped(Stop.DECLINED, "Run the same command to resume.")
        self._clock = time.monotonic()  # A person's pause is not the loop's time.
        state.rounds.append(this)
        self._note(f"round {number} is building.")
        job.say(f"Round {number}: the builder works on {this.target}")
        files = filter(None, (self._settings.criteria, result.verdict_path, job.state_file))
        grades = {file: file.read_bytes() for file in files}
        try:
            seconds, secrets = job.caps.seconds - state.seconds, actor_variables(self._settings)
            builder.build(job.command, builder.brief(result, this.target), number, this, seconds, secrets)
            self._check_edits()
        finally:
            # A grade that the builder wrote must not stand, however the loop ends.
            for file, data in grades.items():
                if not file.is_file() or file.read_bytes() != data:
                    write_atomically(file, data)
        if this.builder_exit is None:
            raise choices.Stopped(Stop.TIME_BUDGET, "Time ran out while the builder worked.")
        if this.builder_exit in (126, 127):
            state.rounds.pop()
            self._note("the builder could not be run.")
            raise SettingsError(
                f"The shell cannot run --builder (exit {this.builder_exit}). Check the command."
            )

    def _check_edits(self) -> None:
        state, guard = self._state, self._guard
        ours = [*guard.graded, *([] if state.rounds else guard.plans)] if state.phase == "judging" else []
        if edited := guard.edited(state.fingerprints, ours):
            names = ", ".join(edited).replace(f"{Path.cwd()}/", "")
            raise choices.Stopped(
                Stop.TAMPERED,
                f"Finding: the builder edited {names}, which only a person or the judge may. "
                "Put it back to resume, or accept it with --fresh.",
            )

    def _enter(self, phase: Phase) -> None:
        self._state.phase, self._state.fingerprints = phase, self._guard.fingerprints()
        self._tick()

    def _tick(self) -> None:
        self._state.seconds += time.monotonic() - self._clock
        self._clock = time.monotonic()
        self._state.save(self._job.state_file)

    def _note(self, status: str) -> None:
        self._tick()
        write_progress(self._job.progress, self._state, self.result, status)
