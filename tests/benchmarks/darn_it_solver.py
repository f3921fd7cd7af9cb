"""CPU time of Darn It's tuned solver through `cw.solve`, beside the plain searches.

Run as `python -m tests.benchmarks.darn_it_solver`.
"""

import random
from statistics import mean
from time import process_time

import cardwidgets as cw
from tests.benchmarks.report import report

PLAIN_DEALS = 20
PLAIN_NODE_LIMIT = 20_000


def measure(name, positions, *, mean_ms=None, worst_ms=None, **settings):
    milliseconds, nodes, verdicts = [], [], []
    for position in positions:
        began = process_time()
        solution = cw.solve(position, progress=False, **settings)
        milliseconds.append(1000 * (process_time() - began))
        nodes.append(solution.nodes)
        verdicts.append(solution.winnable)
    won, lost, undecided = map(verdicts.count, (True, False, None))
    print(f"{name}: {won:,} winnable, {lost:,} not, {undecided:,} undecided")
    report("  mean time", mean(milliseconds), "ms", at_most=mean_ms)
    report("  worst time", max(milliseconds), "ms", at_most=worst_ms)
    report("  mean nodes", mean(nodes), "nodes")
    report("  most nodes", max(nodes), "nodes")


def deals(last):
    return map(cw.DarnIt.deal, range(1, last + 1))


def mid_games(last):
    """Each position of a careless game of each deal: hints, with one move in five at random."""
    rng = random.Random(0)
    for position in deals(last):
        while position.status == "playing":
            yield position
            careless = rng.random() < 0.2
            position = position.play(rng.choice(position.moves()) if careless else position.hint())


def main():
    measure("Tuned, deals 1-1000", deals(1000), mean_ms=5, worst_ms=1000)
    measure("Tuned, deals 1-10000", deals(10_000))
    measure("Tuned, every position of careless games of deals 1-300", mid_games(300))
    measure(f"Tuned, deals 1-{PLAIN_DEALS}", deals(PLAIN_DEALS))
    for algorithm in ("dfs", "bfs", "greedy", "astar"):
        name = f"{algorithm}, deals 1-{PLAIN_DEALS}, up to {PLAIN_NODE_LIMIT:,} nodes each"
        measure(name, deals(PLAIN_DEALS), algorithm=algorithm, node_limit=PLAIN_NODE_LIMIT)


if __name__ == "__main__":
    main()
