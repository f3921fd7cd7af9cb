"""How often following Pyramid's hint wins, its gain over the rules of thumb, and its CPU time.

Run as `python -m tests.benchmarks.pyramid_hint [redeals ...]`.
"""

import sys
from statistics import mean
from time import process_time
from unittest.mock import patch

import cardwidgets as cw
from cardwidgets.games.pyramid import hint as strategy
from tests.benchmarks.report import report

#: By redeals: how many deals it takes to show the gain, and the share to be won.
RUNS = {0: (2000, 2), 1: (1000, None), 2: (1500, 62), 3: (1000, None)}


def measure(redeals):
    last, target = RUNS[redeals]
    times = []

    def hint(position):
        began = process_time()
        move = position.hint()
        times.append((process_time() - began) * 1000)
        return move

    def rules_of_thumb(position):
        return position.hint()

    new = cw.survey(cw.Pyramid, range(1, last + 1), hint, redeals=redeals)
    print(f"\nDeals 1-{last}, redeals={redeals}")
    report("  won by following hints", 100 * new.win_rate, "%", at_least=target)
    report("  of deals 1-1000", sum(row.outcome == "won" for row in new.rows[:1000]) / 10, "%")
    report("  mean hint", mean(times), "ms", at_most=50)
    report("  slowest hint", max(times), "ms")
    if redeals in strategy.TRAINED_REDEALS:
        with patch.object(strategy, "TRAINED_REDEALS", ()):
            old = cw.survey(cw.Pyramid, range(1, last + 1), rules_of_thumb, redeals=redeals)
        print(cw.compare(new, old), flush=True)


if __name__ == "__main__":
    for redeals in map(int, sys.argv[1:] or RUNS):
        measure(redeals)
