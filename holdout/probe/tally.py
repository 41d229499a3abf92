"""One result for each check from all the answers to a repeated request."""

import math
from collections.abc import Sequence
from dataclasses import replace

from holdout.plan.types import Check
from holdout.probe.http_checks import check_latency
from holdout.probe.trial import Result, Trial


def tally(check: Check, results: Sequence[Result], seconds: Sequence[float], trial: Trial) -> Result:
    if check.of == "p95_ms":
        p95 = sorted(seconds)[math.ceil(len(seconds) * 0.95) - 1]
        return trial.look(check, lambda filled: check_latency(filled, p95, trial.limits))
    if len(results) == 1 and check.times is None:
        return results[0]
    passed = sum(result.finding.held is True for result in results)
    unsure = [result for result in results if result.finding.held is None]
    needed = len(results) if check.times is None else check.times
    held = None if unsure and passed <= needed <= passed + len(unsure) else passed == needed
    false = [result for result in results if result.finding.held is False]
    example = (unsure if held is None else false or results)[0]
    kinds = list(dict.fromkeys(result.finding.observed for result in (example, *results)))
    observed = f"held in {passed} of {len(results)}: {', '.join(kinds[:3])}{', …' if kinds[3:] else ''}"
    return Result(
        replace(example.finding, observed=observed, held=held), example.doubt if held is None else None
    )
