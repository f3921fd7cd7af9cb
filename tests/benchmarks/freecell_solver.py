"""FreeCell's solver, in CPU time, beside fc-solve where that is installed.

Run as `python -m tests.benchmarks.freecell_solver [LAST_DEAL]`. The last deal is 1000 by default;
32000 takes a quarter of an hour or more.
"""

import resource
import shutil
import subprocess
import sys
from statistics import mean, median
from time import process_time

import cardwidgets as cw
from tests.benchmarks.report import report

LOST = 11982
#: fc-solve is timed on one deal in this many, between ours.
PEER_EVERY = 10


def timed(deal):
    start = cw.FreeCell.deal(deal)
    began = process_time()
    solution = cw.solve(start, time_limit=None, progress=False)
    return solution, (process_time() - began) * 1000


def peer_ms(deal):
    board = "".join(" ".join(column) + "\n" for column in cw.FreeCell.deal(deal).columns)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(["fc-solve", "-m", "-snx", "-"], input=board, capture_output=True, text=True)
    return (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) * 1000


def main(last):
    solution, ms = timed(LOST)
    print(f"Deal {LOST}: winnable={solution.winnable}, after {solution.nodes:,} nodes")
    report("  time to prove it", ms / 1000, "s", at_most=10)
    times, lengths, unwon, peer = [], [], {}, {}
    for deal in range(1, last + 1):
        solution, ms = timed(deal)
        times.append(ms)
        if solution.winnable:
            lengths.append(len(solution.moves))
        else:
            unwon[deal] = solution.winnable
        if deal <= 1000 and deal % PEER_EVERY == 0 and shutil.which("fc-solve"):
            peer[deal] = peer_ms(deal)
        if deal % 1000 == 0 or deal == last:
            slowest = times.index(max(times)) + 1
            print(f"\nDeals 1-{deal}: {len(lengths):,} won; the others are {unwon}")
            report("  mean", mean(times), "ms", at_most=30)
            report("  median", median(times), "ms")
            report(f"  slowest, deal {slowest}", max(times), "ms")
            report("  mean length", mean(lengths), "moves", at_most=110)
        if peer and deal == min(last, 1000):
            report(
                f"  fc-solve's default search, on {len(peer)} of them", mean(peer.values()), "ms"
            )
            report("  ours, on the same", mean(times[deal - 1] for deal in peer), "ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
