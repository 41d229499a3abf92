"""The error tree. Each message says what is wrong and what to do about it."""


class HoldoutError(Exception):
    """Anything that stops a run. The command line prints it and exits 2."""


class SpecError(HoldoutError):
    """A spec, context file or plan file cannot be read, or is past a limit."""


class SettingsError(HoldoutError):
    """An option or setting is wrong."""


class StoreError(HoldoutError):
    """A verdict or report could not be written."""
