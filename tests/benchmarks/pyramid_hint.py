"""How often following Pyramid's hint wins, and the CPU time of one hint.

Run as `python -m tests.benchmarks.pyramid_hint`.
"""

import random
from statistics import mean
from time import process_time

import cardwidgets as cw
from tests.benchmarks.report import report

DEALS = range(1, 1001)


def follow_hints(**options):
    """The share of deals won, and each hint's milliseconds. Hints see only reshuffled copies."""
    rng = random.Random(0)
    wins, times = 0, []
    for number in DEALS:
        position = cw.Pyramid.deal(number, **options)
        while position.status == "playing":
            view = position.reshuffled(rng)
            began = process_time()
            move = view.hint()
            times.append((process_time() - began) * 1000)
            position = position.play(move)
        wins += position.status == "won"
    return wins / len(DEALS), times


def main():
    for goal in ("all", "pyramid"):
        for redeals in range(4):
            won, times = follow_hints(redeals=redeals, goal=goal)
            print(f"\nDeals 1-{len(DEALS)}, redeals={redeals}, goal={goal!r}")
            target = 58 if (redeals, goal) == (2, "all") else None
            report("  won by following hints", 100 * won, "%", at_least=target)
            report("  mean hint", mean(times), "ms", at_most=20)
            report("  slowest hint", max(times), "ms")


if __name__ == "__main__":
    main()
