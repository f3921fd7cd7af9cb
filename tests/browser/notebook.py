"""Driving a notebook in JupyterLab or Notebook 7."""

import ast
import uuid
from pathlib import Path

from tests.browser.servers import notebook_json

_PANEL = "window.jupyterapp.shell.currentWidget"
_KERNEL = f"{_PANEL}.sessionContext.session.kernel"

_SET_CELLS = f"""(sources) => {{
  const model = {_PANEL}.content.model.sharedModel;
  model.deleteCellRange(0, model.cells.length);
  model.insertCells(0, sources.map((source) => ({{ cell_type: "code", source, metadata: {{}} }})));
}}"""

_EXECUTE = f"""async ([code, expression]) => {{
  const request = {{ code, silent: true, user_expressions: {{ value: expression }} }};
  const {{ content }} = await {_KERNEL}.requestExecute(request).done;
  const result = content.status === "ok" ? content.user_expressions.value : content;
  if (result.status !== "ok") throw new Error(`${{result.ename}}: ${{result.evalue}}`);
  return result.data["text/plain"];
}}"""


class Notebook:
    def __init__(self, page, url, folder, route="lab/tree", name=None):
        self.page = page
        self.path = Path(folder) / (name or f"{uuid.uuid4().hex[:8]}.ipynb")
        if name is None:
            self.path.write_text(notebook_json(""))
        workspace = f"lab/workspaces/{self.path.stem}/tree" if route == "lab/tree" else route
        page.goto(f"{url}/{workspace}/{self.path.name}")
        self.wait_until_idle()
        if route == "lab/tree":
            page.evaluate("window.jupyterapp.shell.collapseLeft()")

    def wait_until_idle(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(
            f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'",
            timeout=90_000,
        )

    def command(self, name, **arguments):
        script = "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def set_cells(self, *cells):
        self.page.evaluate(_SET_CELLS, list(cells))

    def show(self, *cells):
        """Replace the notebook's cells, run them, and return the first widget."""
        self.set_cells(*cells)
        self.command("notebook:run-all-cells")
        errors = self.page.locator(
            ".jp-OutputArea [data-mime-type$='stderr']:has-text('Traceback')"
        )
        assert errors.all_inner_texts() == []
        self.widgets.first.wait_for()
        return self.widgets.first

    def start_cells(self, *cells):
        """Replace the notebook's cells, and run them without waiting."""
        self.set_cells(*cells)
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")

    @property
    def widgets(self):
        return self.page.locator(".cardwidgets")

    def value(self, expression, after=""):
        """Evaluate in the kernel. The result must be a Python literal."""
        text = self.page.evaluate(_EXECUTE, [after, f"repr(({expression}))"])
        return ast.literal_eval(ast.literal_eval(text))

    def run(self, code):
        self.value("None", after=code)

    def start(self, code):
        """Run code as a cell would, and return as soon as the kernel is busy with it."""
        script = f"""(code) => new Promise((busy) => {{
          {_KERNEL}.requestExecute({{ code }}).onIOPub = () => busy();
        }})"""
        self.page.evaluate(script, code)

    def restart_kernel(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.restartKernel()")
        self.wait_until_idle()

    def reload(self):
        self.page.reload()
        self.wait_until_idle()

    def is_trusted(self):
        return self.page.evaluate(f"[...{_PANEL}.model.cells].every((cell) => cell.trusted)")

    def run_first_cells(self, count):
        """Run the first code cells, one by one, and leave the others as they are."""
        kinds = self.page.evaluate(f"[...{_PANEL}.model.cells].map((cell) => cell.type)")
        for index in [index for index, kind in enumerate(kinds) if kind == "code"][:count]:
            self.page.evaluate(f"{_PANEL}.content.activeCellIndex = {index}")
            self.command("notebook:run-cell")

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme.capitalize()}")
        light = str(theme == "light").lower()
        self.page.wait_for_function(f"document.body.dataset.jpThemeLight === '{light}'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def cell_count(self):
        return self.page.evaluate(f"{_PANEL}.content.model.cells.length")

    def close(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.shutdown()")
        self.page.context.close()
