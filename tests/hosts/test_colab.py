"""Colab's versions of the widget libraries, IPython and the kernel (colab.txt).

Colab's own page cannot run here. The classic Notebook, which it has installed, stands in for it.
"""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardwidgets as cw
from tests.browser.actions import burst, expect_moves, menu, press, tap_moves
from tests.browser.servers import new_page, notebook_json, serve
from tests.hosts.test_notebook_programs import CELLS, use_the_other_widgets
from tests.hosts.tools import installed
from tests.sample_games import winning_line

ROOT = Path(__file__).parents[2]

# As much of Colab's own module as anywidget uses.
IN_COLAB = """
import os, sys, types, warnings
from IPython.core.interactiveshell import InteractiveShell
warnings.filterwarnings("error", module="cardwidgets")
os.environ["JPY_SESSION_NAME"] = "notebook.ipynb"
sys.modules["google.colab"] = sys.modules["google.colab.output"] = types.SimpleNamespace(
    enable_custom_widget_manager=lambda: None, _widgets=types.SimpleNamespace(_installed_url="m.js")
)
import cardwidgets as cw
data, metadata = InteractiveShell.instance().display_formatter.format(cw.Table("pyramid", deal=1))
print(*sorted(data), metadata["application/vnd.jupyter.widget-view+json"]["colab"])
"""


@pytest.fixture
def python(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return installed("colab/bin/python")


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_versions_are_colabs(python):
    lines = (ROOT / "tests/hosts/colab.txt").read_text().splitlines()
    assert set(lines[1:]) <= set(run(python, "-m", "pip", "freeze").splitlines())


def test_the_widgets_own_tests_pass(python):
    # The test that interrupts every line is long, and is of our code alone.
    skipped = "--ignore=tests/widgets/test_whole_or_nothing.py"
    run(python, "-m", "pytest", "-q", "-o", "addopts=", "tests/widgets", skipped)


def test_a_table_is_one_output_that_asks_for_colabs_widget_manager(python):
    assert run(python, "-c", IN_COLAB).strip() == (
        "application/vnd.jupyter.widget-view+json image/svg+xml text/plain "
        "{'custom_widget_manager': {'url': 'm.js'}}"
    )


def test_all_three_widgets_work_in_a_browser(python, chromium, tmp_path):
    (tmp_path / "a.ipynb").write_text(notebook_json(*CELLS))
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--NotebookApp.token="]
    with serve(tmp_path, ["notebook", *options, "--port={port}"], python) as url:
        page = new_page(chromium)
        page.goto(f"{url}/notebooks/a.ipynb")
        kernel = "window.Jupyter?.notebook?.kernel"
        is_ready = f"{kernel}?.info_reply.status && {kernel}.widget_manager"
        page.wait_for_function(f"!!({is_ready})", timeout=120_000)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.locator(".cardwidgets")).to_have_count(3, timeout=90_000)
        table = page.locator(".cw-table")
        burst(table, ["stock"] * 20)
        expect_moves(table, 20)
        press(table, "Restart")
        expect_moves(table, 0)
        tap_moves(table, winning_line(cw.Pyramid.deal(2)))
        expect(table).to_have_attribute("data-status", "won")
        for _ in range(3):
            table.press("u")
        menu(table, "Show me")
        expect(table).to_have_attribute("data-status", "won")
        use_the_other_widgets(page)
        press(page, "Close it")
        expect(page.locator(".cw-table")).to_have_count(1)
        expect(page.locator(".output_error, .output_stderr")).to_have_count(0)
        page.context.close()
