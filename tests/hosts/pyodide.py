"""Pyodide from the npm package, in place of its CDN, and a static host on the loopback address."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from cardwidgets.sharing.runtime import CDN
from tests.browser.notebook import Notebook
from tests.browser.servers import launch_chromium
from tests.hosts.tools import missing

RUNTIME = Path(__file__).parents[2] / "node_modules" / "pyodide"
#: Starting Python takes a few seconds on an idle machine, and far longer on a busy one.
PATIENCE = 150_000


@contextmanager
def chromium():
    if not RUNTIME.is_dir():
        missing("Pyodide")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright) or missing("Chromium")
        yield browser
        browser.close()


def from_npm(route):
    file = RUNTIME / route.request.url.removeprefix(CDN)
    route.fulfill(path=file, headers={"access-control-allow-origin": "*"})


class Visitor:
    """One browser profile. `outside` lists what it asked of other machines, which is never sent."""

    def __init__(self, browser, cdn=None, **options):
        self.context = browser.new_context(
            **{"viewport": {"width": 1000, "height": 900}, **options}
        )
        self.context.set_default_timeout(60_000)
        self.outside, self.errors = [], []

        def stop(route):
            self.outside.append(route.request.url)
            (cdn if cdn and route.request.url.startswith(CDN) else type(route).abort)(route)

        near = ("http://127.0.0.1:", "file:", "data:", "blob:")
        self.context.route(lambda url: not url.startswith(near), stop)

    def open(self, url):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page


_PANEL = "window.jupyterapp?.shell.currentWidget"
_KERNEL = f"{_PANEL}?.sessionContext?.session?.kernel"


class LiteNotebook(Notebook):
    def __init__(self, visitor, folder, url, name):
        settings = json.loads((folder / "jupyter-lite.json").read_text())
        settings["jupyter-config-data"] |= {
            "exposeAppInBrowser": True,
            "settingsOverrides": {
                "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}
            },
        }
        (folder / "jupyter-lite.json").write_text(json.dumps(settings))
        self.page = visitor.open(f"{url}/lab/index.html?path={name}")
        self.wait_until_idle()

    def wait_until_idle(self):
        self.page.wait_for_function(f"{_KERNEL}?.status === 'idle'", timeout=PATIENCE, polling=200)

    def reload(self):
        self.page.reload()
        self.wait_until_idle()

    def run_all(self):
        """Returns each error and warning, and each cell that did not run."""
        self.command("notebook:clear-all-cell-outputs")
        self.command("notebook:run-all-cells")
        cells = self.page.evaluate(f"{_PANEL}.content.model.toJSON().cells")
        cells = [cell for cell in cells if cell["cell_type"] == "code" and cell["source"]]
        outputs = [output for cell in cells for output in cell["outputs"]]
        return [
            *(out for out in outputs if "traceback" in out or out.get("name") == "stderr"),
            *(cell["source"] for cell in cells if not cell["execution_count"]),
        ]

    def printed(self, code):
        script = f"""async (code) => {{
          let text = "";
          const request = {_KERNEL}.requestExecute({{ code }});
          request.onIOPub = ({{ content }}) => {{ text += content.text ?? content.evalue ?? "" }};
          await request.done;
          return text;
        }}"""
        return self.page.evaluate(script, code)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
