"""Which env slot a run uses."""

from pathlib import Path

from holdout.errors import SettingsError
from holdout.files import read_text
from holdout.limits import Limits
from holdout.settings import Settings
from holdout.settings_file import SLOT_OF_OPTION, slot_called

# The overlay, then the base. Each has today's name and an older one.
_LAYERS = ((".faff/config.local.yaml", ".faffrc.local.yaml"), (".faff/config.yaml", ".faffrc.yaml"))
_MISNAMED = (".faffrc", ".faffrc.yml", ".faffrc.local", ".faffrc.local.yml")


def slot_name(settings: Settings) -> str:
    by_option = next((slot for option, slot in SLOT_OF_OPTION.items() if getattr(settings, option)), None)
    return slot_called(settings.slot or by_option or _named_by_faff(settings.limits) or "compose")


def _named_by_faff(limits: Limits) -> str | None:
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    for folder in (here, root):
        if misnamed := [name for name in _MISNAMED if (folder / name).is_file()]:
            raise SettingsError(f"faff does not read {folder / misnamed[0]}. Move it to .faff/config.yaml.")
        if files := [file for names in _LAYERS if (file := _first_file(folder, names))]:
            return next(filter(None, (_slot_in(file, limits) for file in files)), None)
    return None


def _first_file(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_file()), None)


def _slot_in(path: Path, limits: Limits) -> str | None:
    from holdout import safe_yaml

    match safe_yaml.load(read_text(path, limits.spec_bytes), str(path), limits):
        case {"slots": {"env": str(name)}}:
            return name.strip()
        case {"slots": {"env": other}} if other is not None:
            raise SettingsError(f"slots.env in {path} must be the name of a slot.")
    return None
