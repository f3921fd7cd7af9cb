"""What tracing costs, how large a trace is, and how loading grows. All in CPU time.

Give the folder of another version of the package to time its plain searches in the same run.
"""

import gc
import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import cardwidgets as cw
from cardwidgets.search.algorithms import a_star
from tests.benchmarks.report import report
from tests.sample_games import Towers

NODES = 20_000
DEALS = {"Pyramid": cw.Pyramid.deal(17, redeals=1), "Darn It": cw.DarnIt.deal(9)}
PLAIN = ("dfs", "bfs", "greedy", "astar")
UNTRACED = f"""
import json, time, cardwidgets as cw
seconds = dict.fromkeys({PLAIN}, 0)
for start in cw.Pyramid.deal(17, redeals=1), cw.DarnIt.deal(9):
    for name in seconds:
        began = time.process_time()
        cw.solve(start, algorithm=name, node_limit={NODES}, time_limit=None, progress=False)
        seconds[name] += time.process_time() - began
print(json.dumps(seconds))
"""


def cpu(function):
    gc.collect()
    began = time.process_time()
    function()
    return time.process_time() - began


def search(start, algorithm, trace=False, nodes=NODES, time_limit=None):
    limits = {"node_limit": nodes, "time_limit": time_limit}
    return cw.solve(start, algorithm=algorithm, trace=trace, progress=False, **limits)


def ratio(slow, quick, rounds=3):
    """The best of a few rounds, taken by turns so that both meet the same load."""
    times = [(cpu(slow), cpu(quick)) for _ in range(rounds)]
    return min(pair[0] for pair in times) / min(pair[1] for pair in times)


def cost_of_tracing():
    for game, start in DEALS.items():
        for name in (*PLAIN, "idastar", "beam", "mcts"):
            nodes = NODES // 4 if name == "mcts" else NODES // 2
            cost = ratio(
                lambda s=start, a=name, n=nodes: search(s, a, "full", n),
                lambda s=start, a=name, n=nodes: search(s, a, False, n),
            )
            report(f"{game}, {name}: a full trace against none", cost, "x", at_most=2)
        starts = [type(start).deal(number, **start.options) for number in range(1, 41)]
        cost = ratio(
            lambda starts=starts: [search(each, "tuned", "full") for each in starts],
            lambda starts=starts: [search(each, "tuned") for each in starts],
        )
        report(f"{game}, tuned, deals 1-40: a full trace against none", cost, "x", at_most=2)


def cost_of_watching():
    start = DEALS["Pyramid"]
    cost = ratio(
        lambda: search(start, lambda problem: a_star(problem), time_limit=600),
        lambda: search(start, "astar", time_limit=600),
    )
    report("A* as a user's function, with a time limit, against ours", cost, "x")


def against(folder):
    def run(path):
        environment = os.environ | {"PYTHONPATH": str(path)}
        command = [sys.executable, "-c", UNTRACED]
        return json.loads(subprocess.check_output(command, env=environment, cwd=path))

    runs = [(run(Path(__file__).parents[2]), run(folder)) for _ in range(3)]
    for name in PLAIN:
        ours, theirs = (min(pair[side][name] for pair in runs) for side in (0, 1))
        report(f"Untraced {name} against the other version", ours / theirs, "x", at_most=1)


def size_of_a_million_events():
    solution = search(cw.Pyramid.deal(17, redeals=3), "astar", "full", 301_000)
    stored = pickle.dumps(solution.trace)
    tracemalloc.start()
    trace = pickle.loads(stored)
    trace.values(0)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    name = f"A* with {len(trace.log):,} events, once read: a million take"
    report(name, size / len(trace.log), "MB", at_most=100)


def deep(nodes):
    start = Towers.deal(1)
    trace = cw.Trace(start)
    lines = ["move 1 2", "move 2 3", "move 3 2"]
    for node in range(nodes):
        trace.add(node, lines[node and 2 - node % 2])
    return trace


def cost_of_loading():
    shapes = {
        "One line": deep,
        "Breadth first": lambda nodes: search(DEALS["Pyramid"], "bfs", True, nodes).trace,
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "trace.jsonl"
        for name, make in shapes.items():
            seconds = []
            for nodes in (NODES, 10 * NODES):
                make(nodes).save(path)
                seconds.append(cpu(lambda: cw.Trace.load(path)))
                report(f"{name}: loading {nodes:,} nodes", seconds[-1], "s")
            report(f"{name}: ten times the nodes take", seconds[1] / seconds[0], "x")


def main():
    if sys.argv[1:]:
        against(sys.argv[1])
    cost_of_tracing()
    cost_of_watching()
    size_of_a_million_events()
    cost_of_loading()


if __name__ == "__main__":
    main()
