"""Sums and differences of places in a criterion."""

from collections.abc import Iterable

from holdout.plan.soundness.claims import Span


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)


def without(spans: list[Span], holes: tuple[Span, ...]) -> tuple[Span, ...]:
    for hole_start, hole_end in holes:
        halves = [
            half
            for start, end in spans
            for half in ((start, min(end, hole_start)), (max(start, hole_end), end))
        ]
        spans = [(start, end) for start, end in halves if start < end]
    return tuple(spans)
