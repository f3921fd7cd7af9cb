"""The explorer on large traces, in JupyterLab and Chromium on a real kernel; and its saved page."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import cardwidgets as cw
from tests.benchmarks.browser import UNTIL_PAINTED, timed
from tests.benchmarks.report import report
from tests.browser.notebook import Notebook
from tests.browser.servers import NO_CHROMIUM, jupyter_arguments, launch_chromium, new_page, serve

PAGES = [
    (cw.Pyramid.deal(17, redeals=1), "astar"),
    (cw.Pyramid.deal(17, redeals=1), "mcts"),
    (cw.DarnIt.deal(9), "bfs"),
    (cw.FreeCell.deal(1), "bfs"),
    (cw.Spider.deal(1, suits=4), "greedy"),
]


def explore(lab, arguments, first_picture):
    lab.run(
        f"solution = cw.solve(cw.Pyramid.deal(17, redeals=3), {arguments}, "
        "time_limit=None, progress=False)"
    )
    page = lab.page
    lab.start_cells("")
    lab.widgets.first.wait_for(state="detached")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu():
        """The page's and the kernel's together, which other programs' load hardly changes."""
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
        return metrics["TaskDuration"] + lab.value("time.process_time()")

    at_first, began = cpu(), page.evaluate("performance.now()")
    lab.show(
        "explorer = cw.TraceExplorer(solution, colour_by='f' if solution.trace.full else None)\n"
        "explorer"
    )
    page.locator(".cw-felt[data-node]").wait_for()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    seconds = (page.evaluate("performance.now()") - began) / 1000
    once_shown = cpu()
    last, is_full = lab.value("explorer.event, solution.trace.full")
    name = f"Explorer, {last + 1:,} {'events' if is_full else 'nodes'}"
    report(f"{name}: first picture", seconds, "s", at_most=first_picture)
    report(f"{name}: first picture, CPU", once_shown - at_first, "s")
    steps = [last * part // 21 for part in range(20, 0, -1)]
    times = [timed(page, ".cw-slider", ".cw-chosen", "data-node", s, UNTIL_PAINTED) for s in steps]
    report(f"{name}: a seek, with its board, median", median(times), "ms", at_most=100)
    report(f"{name}: a seek, with its board, worst", max(times), "ms", at_most=100)
    report(f"{name}: a seek, mean CPU", 1000 * (cpu() - once_shown) / len(steps), "ms")
    session.detach()


def first_nodes(start, algorithm, count):
    """A full trace of at least so many nodes, and not many more."""

    def trace(limit):
        limits = {"node_limit": limit, "time_limit": None, "progress": False}
        return cw.solve(start, algorithm=algorithm, trace="full", **limits).trace

    limit = 500
    while len(found := trace(limit)) < count and len(found) > limit:
        limit = int(1.02 * limit * count / len(found))
    return found


def pages(cases=PAGES):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "search.html"
        for start, algorithm in cases:
            trace = first_nodes(start, algorithm, 20_000)
            began = time.process_time()
            cw.TraceExplorer(trace).save_html(path)
            name = f"Page of {start.title}, {algorithm}, {len(trace):,} nodes"
            report(name, path.stat().st_size / 1e6, "MB", at_most=5)
            report(f"{name}: saving", time.process_time() - began, "s")


def in_jupyter():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch_chromium(playwright) or sys.exit(NO_CHROMIUM)
        with serve(folder, jupyter_arguments("jupyterlab")) as url:
            lab = Notebook(new_page(browser), url, folder)
            lab.run("import time, cardwidgets as cw")
            explore(lab, "algorithm='dfs', trace=True, node_limit=100_000", 2)
            explore(lab, "algorithm='astar', trace='full', node_limit=301_000", 3)
            lab.close()


if __name__ == "__main__":
    in_jupyter()
    pages()
