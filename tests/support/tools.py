"""A missing tool skips a test, except where FAFF_REQUIRE_TOOLS=1 says that every test must run."""

import os
import shutil

import pytest


def missing(reason):
    if os.environ.get("FAFF_REQUIRE_TOOLS") == "1":
        pytest.fail(f"{reason}, and FAFF_REQUIRE_TOOLS=1", pytrace=False)
    pytest.skip(reason)


def require(*names):
    """The path of the first of these programs that is on PATH."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} is not on PATH")
