"""The command line: parse, call, print."""

from holdout.cli.frame import main

__all__ = ["main"]
