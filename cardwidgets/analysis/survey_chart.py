"""The chart of a survey: the win rate settling as deals are added, inside its interval."""

import math
from collections.abc import Sequence
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_WIDTH, _HEIGHT, _LEFT, _TOP = 360, 160, 44, 26
_POINTS = 120
_COLOUR = "#1f9d68"


def wilson_interval(wins: int, undecided: int, played: int) -> tuple[float, float]:
    """The 95% interval for a win rate, from counting no undecided deal as won to counting all."""
    if not played:
        return 0.0, 1.0

    def bound(count: int, side: int) -> float:
        spread = _Z * math.sqrt(count * (played - count) / played + _Z**2 / 4)
        return (count + _Z**2 / 2 + side * spread) / (played + _Z**2)

    return max(0.0, bound(wins, -1)), min(1.0, bound(wins + undecided, 1))


def running_rate_svg(outcomes: Sequence[str]) -> str:
    total = len(outcomes)
    if total < 2:
        return ""
    samples = []
    wins = undecided = 0
    for played, outcome in enumerate(outcomes, 1):
        wins += outcome == "won"
        undecided += outcome == "undecided"
        if played % max(1, total // _POINTS) == 0 or played == total:
            samples.append((played, wins / played, *wilson_interval(wins, undecided, played)))
    # The first few intervals are huge, and would flatten the rest.
    highest = max(sample[3] for sample in samples[len(samples) // 8 :])
    ceiling = next(top for top in (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 1.0) if top >= highest)

    def points(column: int) -> list[str]:
        return [
            f"{_LEFT + _WIDTH * sample[0] / total:.1f},"
            f"{_TOP + _HEIGHT * (1 - min(sample[column] / ceiling, 1)):.1f}"
            for sample in samples
        ]

    grid = "".join(
        f'<path d="M{_LEFT} {y}h{_WIDTH}" stroke="currentColor" opacity=".2"/>'
        f'<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{ceiling * share:.0%}</text>'
        for share in (0, 0.5, 1)
        for y in [_TOP + _HEIGHT * (1 - share)]
    )
    foot = _TOP + _HEIGHT + 18
    return (
        f'<svg viewBox="0 0 {_LEFT + _WIDTH + 8} {foot + 6}" width="{_LEFT + _WIDTH + 8}" '
        'style="max-width:100%;height:auto" font-size="12" fill="currentColor" role="img" '
        'aria-label="The win rate as deals are added">'
        f'<text x="{_LEFT}" y="14">Win rate so far, in its 95% interval</text>{grid}'
        f'<polygon points="{" ".join(points(2) + points(3)[::-1])}" fill="{_COLOUR}" opacity=".2"/>'
        f'<polyline points="{" ".join(points(1))}" fill="none" stroke="{_COLOUR}" '
        f'stroke-width="2"/><text x="{_LEFT}" y="{foot}">0</text>'
        f'<text x="{_LEFT + _WIDTH}" y="{foot}" text-anchor="end">{total:,} deals</text></svg>'
    )
