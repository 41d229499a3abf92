"""How much of a labelled sample of specs the grammar fully plans, with no context and no actors.

LEVELS is a TSV with the columns file, line and level. Each file's path starts from the TSV's folder.
"""

import csv
from collections import Counter
from itertools import groupby
from pathlib import Path

import click

from holdout.plan.grammar import plan_criterion
from holdout.plan.world import World
from holdout.spec.read import read_spec


@click.command(help=__doc__)
@click.argument("levels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(levels: Path) -> None:
    sampled: Counter[str] = Counter()
    planned: Counter[str] = Counter()
    labels = csv.DictReader(levels.read_text().splitlines(), delimiter="\t")
    for file, rows in groupby(labels, key=lambda row: row["file"]):
        criteria = read_spec(levels.parent / file).criteria
        world = World.of(criteria)
        for row in rows:
            # An outline gives several criteria on one line, and each must be planned.
            here = [one for one in criteria if one.line == int(row["line"])]
            judged = [one for one in here if one.kind != "prose" and not one.blocker]
            statuses = [plan_criterion(one, world).status for one in judged]
            sampled[row["level"]] += 1
            planned[row["level"]] += bool(here) and statuses == ["planned"] * len(here)
    for level in sorted(sampled):
        click.echo(
            f"{level}  {planned[level]:>3} of {sampled[level]:<3} {planned[level] / sampled[level]:.0%}"
        )


if __name__ == "__main__":
    main()
