"""The way in: a file, a folder or stdin to a Spec."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from holdout.errors import SettingsError, SpecError
from holdout.files import read_text
from holdout.limits import Limits
from holdout.spec.criterion import Criterion, Spec
from holdout.spec.detect import detect
from holdout.spec.faff.reader import read_faff
from holdout.spec.folder import spec_files
from holdout.spec.heads import heads_of

DIALECTS = ("auto", "faff", "gherkin", "speckit", "ears", "openspec", "checklist", "shapeup", "contract")
_DEFAULT_LIMITS = Limits()
_UNSETTLED = re.compile(r"\[\W{0,3}NEEDS[ _-]CLARIFICATION", re.IGNORECASE)
_COLOURED = re.compile(r"^[ \t#]*+\x1b\[", re.MULTILINE)
_BYTES_PER_LINE = 20
_EXPANSION = 8
"""How many times `spec_bytes` the criteria may take up once Backgrounds and Examples are filled in."""


def read_spec(
    path: str | Path,
    *,
    dialect: str = "auto",
    task: str | None = None,
    feature: str | None = None,
    dimensions: Sequence[str] = (),
    dimensions_dir: Path | None = None,
    limits: Limits = _DEFAULT_LIMITS,
) -> Spec:
    if dialect not in DIALECTS:
        raise SettingsError(f"There is no dialect {dialect!r}. Choose one of {', '.join(DIALECTS)}.")
    place = Path(path)
    if dialect == "shapeup" or (dialect == "auto" and (task or feature or _is_tree(place))):
        from holdout.spec.shapeup import read_tree

        return read_tree(
            place,
            task=task,
            feature=feature,
            dimensions=dimensions,
            dimensions_dir=dimensions_dir,
            limits=limits,
        )
    if task or feature:
        raise SettingsError(f"--task and --feature are for Shape Up trees, not the {dialect} dialect.")
    if dialect != "contract" and not (
        dialect == "auto" and place.suffix.lower() in (".yaml", ".yml", ".json")
    ):
        spec = (
            _read_folder(place, dialect, limits)
            if _is_folder(place)
            else _read_file(str(path), dialect, limits)
        )
        if spec.criteria or dialect != "auto" or not _is_contract(place):
            return spec
    from holdout.spec.contract import read_contracts

    return read_contracts(place, limits=limits)


def read_source(path: str | Path, limits: Limits) -> str:
    text = read_text(path, limits.spec_bytes)
    if code := _COLOURED.search(text):
        line = text.count("\n", 0, code.start()) + 1
        raise SpecError(f"{path}:{line} has a terminal colour code that would hide the line. Remove it.")
    _check_lines(text.count("\n") + text.count("\r") - text.count("\r\n"), path, limits)
    return text


def criteria_in(text: str, file: str, dialect: str, limits: Limits) -> tuple[Criterion, ...]:
    """`dialect` is one that reads a single file."""
    found = settled(_reader(text, file, dialect, limits), file, limits)
    return found if dialect == "faff" else tuple(sorted(found, key=lambda each: each.line))


def _is_folder(place: Path) -> bool:
    try:
        return str(place) != "-" and place.is_dir()
    except OSError:
        return False


def _is_tree(place: Path) -> bool:
    if not _is_folder(place):
        return False
    from holdout.spec.shapeup import is_tree

    return is_tree(place)


def _is_contract(place: Path) -> bool:
    if not _is_folder(place):
        return False
    from holdout.spec.contract import is_contract

    return is_contract(place)


def _read_file(path: str, dialect: str, limits: Limits) -> Spec:
    text = read_source(path, limits)
    _refuse_early(text, path, dialect, limits)
    chosen = detect(text, path) if dialect == "auto" else dialect
    criteria = criteria_in(text, path, chosen, limits)
    warnings = () if criteria else (f"The {chosen} dialect finds no criteria in {path}. {_WHERE}",)
    return Spec(path, chosen, criteria, () if path == "-" else (Path(path),), warnings)


_WHERE = "Put them under a heading such as Scenarios, DONE or Acceptance Criteria, or choose a --dialect."


def _read_folder(folder: Path, dialect: str, limits: Limits) -> Spec:
    files = spec_files(folder)
    if not files and not (dialect == "auto" and _is_contract(folder)):
        raise SpecError(f"{folder} holds no .md or .feature file. Check the path.")
    dialects: dict[str, None] = {}
    warnings = []

    def criteria() -> Iterator[Criterion]:
        size = 0
        for file in files:
            text = read_source(file, limits)
            if (size := size + len(text.encode())) > limits.spec_bytes:
                raise SpecError(f"{folder} holds over {limits.spec_bytes} bytes. Raise limits.spec_bytes.")
            _refuse_early(text, str(file), "auto", limits)
            chosen = detect(text, str(file))
            if dialect != "auto" and (dialect == "gherkin") == (chosen == "gherkin"):
                chosen = dialect
            name = file.relative_to(folder).as_posix()
            found = None
            for found in _reader(text, str(file), chosen, limits):
                dialects[chosen] = None
                yield replace(found, ref=f"{name}#{found.ref}")
            if found is None:
                warnings.append(f"{file} has no criteria.")

    found = settled(criteria(), str(folder), limits)
    return Spec(str(folder), "+".join(dialects) or "checklist", found, tuple(files), tuple(warnings))


def _reader(text: str, file: str, dialect: str, limits: Limits) -> Iterable[Criterion]:
    if dialect == "faff":
        return read_faff(text, file)
    if dialect == "gherkin":
        from holdout.spec.gherkin import read_gherkin

        return read_gherkin(text, file, limits.spec_bytes)
    from holdout.spec.markdown import read_markdown

    return read_markdown(text, file, dialect)


def _refuse_early(text: str, file: str, dialect: str, limits: Limits) -> None:
    """Readers parse a whole file before they yield. A head that is past the limit spares the rest."""
    # A cut can turn a label into a criterion, so the head must be past the limit by a margin.
    enough = limits.criteria + 100
    for head in heads_of(text, enough + 100):
        found = 0
        with suppress(SpecError):
            chosen = detect(head, file) if dialect == "auto" else dialect
            found = sum(1 for _ in islice(_reader(head, file, chosen, limits), enough))
        if found == enough:
            raise too_many_criteria(file, limits)


def too_many_criteria(path: str | Path, limits: Limits) -> SpecError:
    return SpecError(f"{path} has over {limits.criteria} criteria. Split it, or raise limits.criteria.")


def _check_lines(lines: int, path: str | Path, limits: Limits) -> None:
    most = max(limits.spec_bytes, _DEFAULT_LIMITS.spec_bytes) // _BYTES_PER_LINE
    if lines > most:
        raise SpecError(f"{path} has over {most} lines. Split it, or raise limits.spec_bytes.")


def settled(criteria: Iterable[Criterion], path: str, limits: Limits) -> tuple[Criterion, ...]:
    """Within the limits, each with a ref of its own, and blocked if its author left a question open."""
    found: list[Criterion] = []
    uses: Counter[str] = Counter()
    room = _EXPANSION * limits.spec_bytes
    for each in criteria:
        if len(found) >= limits.criteria:
            raise too_many_criteria(path, limits)
        room -= sum(map(len, (each.body, each.title, each.background, *each.tags))) + len(each.tags)
        if room < 0:
            raise SpecError(f"The criteria in {path} expand past the limit. Raise limits.spec_bytes.")
        uses[each.ref] += 1
        ref = each.ref if uses[each.ref] == 1 else f"{each.ref}~{uses[each.ref]}"
        blocker = each.blocker
        if not blocker and any(map(_UNSETTLED.search, (each.body, each.title, each.background))):
            blocker = "It is marked [NEEDS CLARIFICATION]. Settle the question and remove the mark."
        if blocker != each.blocker or ref != each.ref or each.id not in (ref, None):
            each = replace(each, ref=ref, id=each.id and ref, blocker=blocker)
        found.append(each)
    return tuple(found)
