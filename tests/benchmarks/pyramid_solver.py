"""CPU time of Pyramid's tuned solver, replay of the line included, beside the plain searches.

Run as `python -m tests.benchmarks.pyramid_solver`; it takes some minutes.
"""

import sys
from statistics import mean, median
from time import process_time

import cardwidgets as cw
from tests import peer_decks
from tests.benchmarks.report import report

PLAIN_DECKS = 10
PLAIN_NODES = 100_000


def measure(name, positions, *, mean_ms=None, worst_ms=None, **how):
    """Solve each position, report on them all, and return the verdicts."""
    times, nodes, verdicts = [], [], []
    for position in positions:
        began = process_time()
        solution = cw.solve(position, progress=False, **how)
        times.append((process_time() - began) * 1000)
        nodes.append(solution.nodes)
        verdicts.append(solution.winnable)
    won, lost, undecided = (verdicts.count(verdict) for verdict in (True, False, None))
    print(f"\n{name}: {won} winnable, {lost} not, {undecided} undecided")
    report("  mean", mean(times), "ms", at_most=mean_ms)
    report("  median", median(times), "ms")
    report("  worst", max(times), "ms", at_most=worst_ms)
    report("  mean size of the search tree", mean(nodes), "nodes")
    return verdicts


def report_peak_memory(at_most=None):
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
        report("  peak memory of the process so far", megabytes, "MB", at_most=at_most)


def against_the_peer():
    positions, expected = zip(*peer_decks.peer_decks(), strict=True)
    verdicts = measure("The peer's 1,500 decks", positions, mean_ms=4, worst_ms=1000)
    wrong = sum(ours != theirs for ours, theirs in zip(verdicts, expected, strict=True))
    report("  verdicts that differ from the peer's", wrong, "decks", at_most=0)
    report_peak_memory(at_most=200)

    measure("The first 200, shortest=True", positions[:200], mean_ms=710, shortest=True)
    report_peak_memory()

    for algorithm in ("tuned", "dfs", "bfs", "greedy", "astar"):
        name = f"The first {PLAIN_DECKS}, {algorithm}, at most {PLAIN_NODES:,} nodes"
        measure(name, positions[:PLAIN_DECKS], algorithm=algorithm, node_limit=PLAIN_NODES)


def main():
    if peer_decks.PATH.exists():
        against_the_peer()
    else:
        print(f"Skipped: {peer_decks.ABSENT}")
    for goal in ("all", "pyramid"):
        for redeals in range(4):
            targets = {"mean_ms": 50, "worst_ms": 1000} if goal == "all" and redeals < 2 else {}
            deals = (cw.Pyramid.deal(n, redeals=redeals, goal=goal) for n in range(1, 1001))
            measure(f"Deals 1-1000, redeals={redeals}, goal={goal!r}", deals, **targets)


if __name__ == "__main__":
    main()
