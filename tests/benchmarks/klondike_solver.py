"""How many deals Klondike's solver decides in 2 s of CPU time each, and the peer's verdicts.

Run as `python -m tests.benchmarks.klondike_solver [DEALS]`; it takes some minutes.
"""

import sys
from statistics import mean, median
from time import process_time
from unittest import mock

import cardwidgets as cw
from tests import peer_verdicts
from tests.benchmarks.report import report

SECONDS = 2


def measure(name, positions):
    """Solve each position, report on them all, and return the verdicts."""
    times, verdicts, lengths = [], [], []
    for position in positions:
        began = process_time()
        # The limit is on CPU time, so that other work on the machine costs no verdict.
        with mock.patch("time.perf_counter", process_time):
            solution = cw.solve(position, time_limit=SECONDS, progress=False)
        times.append(process_time() - began)
        verdicts.append(solution.winnable)
        lengths += [len(solution.moves)] if solution.winnable else []
    won, lost, undecided = (verdicts.count(verdict) for verdict in (True, False, None))
    print(f"\n{name}: {won} winnable, {lost} not, {undecided} undecided")
    in_time = sum(v is not None and t <= SECONDS for v, t in zip(verdicts, times, strict=True))
    report(f"  decided within {SECONDS} s", 100 * in_time / len(times), "%", at_least=92)
    report("  mean", 1000 * mean(times), "ms")
    report("  median", 1000 * median(times), "ms")
    report("  mean win", mean(lengths), "moves")
    return verdicts


def against_the_peer(draw):
    rows = [row for row in peer_verdicts.verdicts("klondike") if row[0]["draw"] == draw]
    positions = [cw.Klondike.deal(deal, **options) for options, deal, _ in rows]
    ours = measure(f"The peer's {len(rows)} deals, draw {draw}", positions)
    theirs = [winnable for *_, winnable in rows]
    report("  decided by the peer", 100 - 100 * theirs.count(None) / len(rows), "%")
    wrong = sum({a, b} == {True, False} for a, b in zip(ours, theirs, strict=True))
    report("  verdicts that differ from the peer's", wrong, "deals", at_most=0)


def main(deals=300):
    for draw in (3, 1):
        if peer_verdicts.PATH.exists():
            against_the_peer(draw)
        else:
            print(f"Skipped: {peer_verdicts.ABSENT}")
        positions = (cw.Klondike.deal(number, draw=draw) for number in range(1, deals + 1))
        measure(f"Deals 1-{deals}, draw {draw}", positions)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
