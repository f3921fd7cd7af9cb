"""Klondike's solver against unpruned search, on many more small positions than the tests use.

Run as `python -m tests.benchmarks.klondike_soundness [COUNT]`; it takes some minutes.
"""

import sys
from collections import Counter

import cardwidgets as cw
from tests.benchmarks.report import report
from tests.small_klondike import can_be_won, scattered, verdicts_on_a_walk

LIMIT = 10_000


def small_packs(count):
    for draw in (1, 3):
        verdicts, wrong, needing_return = Counter(), 0, 0
        for ranks in (4, 5, 6, 7):
            for seed in range(count):
                position = scattered(seed, ranks, draw)
                # A win is replayed through the rules, so only a loss can be wrong.
                ours = cw.solve(position, time_limit=None, progress=False).winnable
                plain = can_be_won(position, limit=LIMIT, takes_back=not ours)
                verdicts[ours if ours or plain is not None else None] += 1
                needing_return += ours and plain is False
                if plain and not ours:
                    wrong += 1
                    print(f"WRONG: scattered({seed}, {ranks}, {draw})", flush=True)
        print(f"\nDraw {draw}, packs of 4 to 7 ranks")
        report("  won, and replayed", verdicts[True], "cases")
        report("    only by taking a card back from home", needing_return, "cases")
        report("  lost, and searched in full", verdicts[False], "cases")
        report("  lost, but too large to search in full", verdicts[None], "cases")
        report("  wrong verdicts", wrong, "cases", at_most=0)


def whole_pack(count):
    """No search can prune nothing here, but a lost position must never lead to a won one."""
    for draw in (1, 3):
        lost = wrong = 0
        for deal in range(1, count + 1):
            verdicts = verdicts_on_a_walk(cw.Klondike.deal(deal, draw=draw))
            lost += verdicts.count(False)
            if False in verdicts and True in verdicts[verdicts.index(False) :]:
                wrong += 1
                print(f"WRONG: deal {deal}, draw {draw}", flush=True)
        print(f"\nDraw {draw}, careless play of deals 1-{count}")
        report("  lost positions", lost, "cases")
        report("  games in which one of them led to a won one", wrong, "games", at_most=0)


def main(count=300):
    small_packs(count)
    whole_pack(count // 10)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
