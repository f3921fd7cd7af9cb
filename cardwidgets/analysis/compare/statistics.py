"""The difference of two win rates on the same deals. Only the deals that one side won tell."""

import math

from cardwidgets.analysis.survey.chart import Z_95

SIGNIFICANT = 0.05
_HAIR = 1e-12


def exact_p_value(only_a: int, only_b: int) -> float:
    """McNemar's exact test: how often a fair coin would split these deals so unevenly, or more."""
    tosses = only_a + only_b
    if abs(only_a - only_b) <= 1:
        return 1.0
    # In logarithms, because the binomial coefficients can have thousands of digits.
    whole = math.lgamma(tosses + 1) - tosses * math.log(2)
    tail = math.fsum(
        math.exp(whole - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1))
        for heads in range(min(only_a, only_b) + 1)
    )
    return min(1.0, 2 * tail)


def paired_interval(only_a: int, only_b: int, deals: int) -> tuple[float, float]:
    """Tango's 95% score interval, with a continuity correction so that small counts are safe."""
    low, high = -_highest(only_b, only_a, deals), _highest(only_a, only_b, deals)
    # It is approximate, so which side of zero its ends lie is left to the exact test.
    if exact_p_value(only_a, only_b) >= SIGNIFICANT:
        return min(low, 0.0), max(high, 0.0)
    return (max(low, _HAIR), high) if only_a > only_b else (low, min(high, -_HAIR))


def _highest(only_a: int, only_b: int, deals: int) -> float:
    """The largest true difference from which these counts would be no surprise."""
    low, high = (only_a - only_b) / deals, 1.0
    for _ in range(60):
        difference = (low + high) / 2
        shortfall = deals * difference - (only_a - only_b) - 1
        if shortfall <= Z_95 * math.sqrt(_variance(only_a, only_b, deals, difference)):
            low = difference
        else:
            high = difference
    return high


def _variance(only_a: int, only_b: int, deals: int, difference: float) -> float:
    """Of `only_a - only_b`, at the likeliest chances that have this true difference."""
    linear = (2 * deals - only_a + only_b) * difference - only_a - only_b
    constant = -only_b * difference * (1 - difference)
    chance_b = (math.sqrt(max(0, linear**2 - 8 * deals * constant)) - linear) / (4 * deals)
    return max(0, deals * (2 * chance_b + difference * (1 - difference)))
