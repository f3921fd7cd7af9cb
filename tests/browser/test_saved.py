"""Notebooks that are saved, and then opened again or exported."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardwidgets as cw
from tests.browser.actions import expect_moves, press, spot
from tests.browser.notebook import Notebook
from tests.browser.servers import new_page

EXAMPLES = Path(__file__).parents[2] / "examples"
CELLS = [
    "import ipywidgets, cardwidgets as cw\ncw.Table('pyramid', deal=1)",
    "cw.Replay(cw.Record(cw.Pyramid.deal(3), 'draw; draw', title='Mine', comments={1: 'Oops'}))",
    "ipywidgets.VBox([ipywidgets.Label('Boxed'), cw.Table('darn-it', deal=4)])",
]
MOMENTS = ["Pyramid, deal 1.*after 2 moves", "Mine.*after move 1 of 2", "Darn It, deal 4.*1 move"]


@pytest.fixture
def opened(browser, lab_server):
    notebooks = []

    def open_notebook(name=None):
        notebooks.append(Notebook(new_page(browser), *lab_server, name=name))
        return notebooks[-1]

    yield open_notebook
    for notebook in notebooks:
        notebook.close()


def play_and_save(notebook):
    table = notebook.show(*CELLS)
    table.evaluate("root => root.dataset.first = 'yes'")
    for moves in (1, 2):
        spot(table, "stock").click()
        expect_moves(table, moves)
    press(notebook.widgets.nth(1), "Forward")
    spot(notebook.widgets.nth(2), "a1").click()
    for picture, moment in zip(pictures(notebook.page, 3), MOMENTS, strict=True):
        expect(picture).to_have_attribute("alt", re.compile(moment))
        expect(picture).to_be_hidden()
    # Redrawing the pictures has disturbed nothing.
    expect(table).to_have_attribute("data-first", "yes")
    expect(spot(notebook.widgets.nth(2), "a1")).to_be_focused()
    notebook.command("docmanager:save")


def pictures(page, count):
    found = page.locator(".cardwidgets-still img")
    expect(found).to_have_count(count, timeout=60_000)
    return found.all()


def expect_what_the_author_saw(page):
    for picture, moment in zip(pictures(page, 3), MOMENTS, strict=True):
        expect(picture).to_be_visible()
        expect(picture).to_have_attribute("alt", re.compile(moment))
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(page.get_by_text("2. draw: Oops")).to_be_visible()
    expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)


def export(notebook, to, folder):
    command = ["nbconvert", f"--to={to}", f"--output-dir={folder}", "--output=out", notebook.path]
    subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)


def test_without_widget_state_it_shows_what_the_author_saw(opened, browser, tmp_path):
    notebook = opened()
    play_and_save(notebook)
    saved = notebook.path.read_text("utf-8")
    assert "javascript" not in saved
    text = json.loads(saved)["cells"][0]["outputs"][1]["data"]["text/plain"]
    assert str(cw.Pyramid.deal(1).play("draw; draw").board()) in "".join(text)
    notebook.restart_kernel()
    notebook.reload()
    expect(notebook.page.get_by_text("model not found")).to_have_count(3)
    expect_what_the_author_saw(notebook.page)

    # Any change to the file breaks its signature.
    notebook.path.write_text(saved.replace("Boxed", "Altered"), "utf-8")
    notebook.reload()
    assert not notebook.is_trusted()
    expect_what_the_author_saw(notebook.page)

    export(notebook, "html", tmp_path)
    page = new_page(browser)
    page.set_content((tmp_path / "out.html").read_text("utf-8"))
    expect_what_the_author_saw(page)
    page.context.close()


def test_with_widget_state_the_widgets_show_and_wait_for_no_kernel(opened):
    notebook = opened()
    toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    notebook.command(toggle)
    try:
        play_and_save(notebook)
    finally:
        notebook.command(toggle)
    notebook.restart_kernel()
    notebook.reload()
    table, replay, boxed = (notebook.widgets.nth(index) for index in range(3))
    for widget, moves in [(table, 2), (boxed, 1)]:
        expect_moves(widget, moves)
        expect(widget).to_be_visible()
        expect(widget).to_contain_text("Run this cell again")
    for picture in pictures(notebook.page, 3):
        expect(picture).to_be_hidden()
    expect(replay).to_contain_text("Played: draw")
    press(replay, "Forward")
    expect(replay.locator(".cw-next")).to_be_empty()
    press(replay, "Play from here")
    expect(replay).to_contain_text("This needs a kernel.")


def test_the_first_example_is_still_live_after_two_cells_and_a_reload(opened, lab_server):
    shutil.copy(EXAMPLES / "01-play.ipynb", lab_server[1] / "first.ipynb")
    notebook = opened("first.ipynb")
    notebook.run_first_cells(2)
    expect(notebook.widgets).to_have_count(2)
    notebook.command("docmanager:save")
    notebook.reload()
    expect(notebook.widgets).to_have_count(2)
    spot(notebook.widgets.nth(1), "stock").click()
    expect_moves(notebook.widgets.nth(1), 1)
