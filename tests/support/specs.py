"""Reads a spec from a file that the test writes."""

from textwrap import dedent

from holdout.spec.read import read_spec


def read(folder, text, name="spec.md", **options):
    path = folder / name
    path.write_bytes(dedent(text).removeprefix("\n").encode())
    return read_spec(path, **options)


def bodies(spec):
    return {criterion.ref: criterion.body for criterion in spec.criteria}


def judged(spec):
    """What a planner would be given."""
    return [each.body for each in spec.criteria if each.kind != "prose" and not each.blocker]
