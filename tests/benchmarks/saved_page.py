"""A saved page's size, and its start beside bare Pyodide's, each in a new browser profile.

Both fetch Pyodide from the npm package in place of its CDN, and start it in a worker.
"""

import statistics
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

import cardwidgets as cw
from cardwidgets.sharing.runtime import CDN
from tests.benchmarks.report import report
from tests.hosts.pyodide import PATIENCE, RUNTIME, Visitor, chromium, from_npm

WORKER = f"""
const {{ loadPyodide }} = await import("{CDN}pyodide.mjs");
postMessage((await loadPyodide({{ indexURL: "{CDN}" }})).runPython("'ready'"));
"""
BARE = f"""<body><script>
new Worker("data:text/javascript,{quote(WORKER)}", {{ type: "module" }}).onmessage =
  ({{ data }}) => {{ document.body.dataset.python = data }};
</script>"""
NOTE_WHEN_READY = """new MutationObserver(() => {
  if (document.querySelector("[data-python=ready]")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-python"] })"""


def seconds_to_start(browser, path):
    visitor = Visitor(browser, from_npm)
    visitor.context.add_init_script(NOTE_WHEN_READY)
    page = visitor.open(path.as_uri())
    page.wait_for_selector("[data-python=ready]", state="attached", timeout=PATIENCE)
    seconds = page.evaluate("readyAt") / 1000
    visitor.context.close()
    return seconds


def main(rounds=5):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        names = ("Bare Pyodide", "Klondike", "Every game", "Klondike, runtime packed")
        bare, plain, every, packed = paths = [Path(folder, f"{n}.html") for n in range(4)]
        bare.write_text(BARE)
        cw.Table("klondike", deal=1).save_html(plain)
        cw.Table().save_html(every)
        cw.Table("klondike", deal=1).save_html(packed, RUNTIME)
        report("A page", plain.stat().st_size / 1e6, "MB", at_most=1)
        report("A page with the runtime", packed.stat().st_size / 1e6, "MB", at_most=10)
        runs = [[seconds_to_start(browser, path) for path in paths] for _ in range(rounds)]
    for index, name in enumerate(names):
        report(f"{name}: ready in", statistics.median(run[index] for run in runs), "s")
        if index:
            ratio = statistics.median(run[index] / run[0] for run in runs)
            report(f"{name}: beside bare Pyodide", ratio, "times", at_most=1.5)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
