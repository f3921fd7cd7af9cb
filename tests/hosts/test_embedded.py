"""Pages that hold saved widget state. What they would fetch from a CDN is served from here."""

import subprocess
import sys
from pathlib import Path

import anywidget
import ipywidgets
import pytest
from ipywidgets.embed import dependency_state, embed_minimal_html
from playwright.sync_api import expect

import cardwidgets as cw
from tests.browser.actions import expect_moves, press
from tests.browser.servers import new_page, notebook_json
from tests.hosts.tools import installed


@pytest.fixture
def page(chromium):
    scripts = {
        "**/require.min.js": installed("requirejs/package/require.js"),
        "**/embed-amd.js": installed("html-manager/package/dist/embed-amd.js"),
        "**/anywidget@*/**": Path(anywidget.__file__).parent / "nbextension/index.js",
    }
    page = new_page(chromium)
    for pattern, path in scripts.items():
        page.route(pattern, lambda route, _, path=path: route.fulfill(path=path))
    yield page
    page.context.close()


def show(page, path):
    # Our copy of require.js is not the minified one.
    html = path.read_text("utf-8").replace(" integrity=", " data-integrity=")
    path.write_text(html, "utf-8")
    page.route("file://**", lambda route: route.continue_())
    page.goto(path.as_uri())


def test_embed_minimal_html_shows_a_table_and_steps_a_replay(page, tmp_path):
    table = cw.Table("pyramid", deal=1)
    table.play("draw; draw")
    views = [ipywidgets.VBox([table]), cw.Replay(table)]
    embed_minimal_html(tmp_path / "a.html", views, state=dependency_state(views))
    show(page, tmp_path / "a.html")
    expect_moves(page.locator(".cw-table"), 2)
    expect(page.locator(".cw-table")).to_contain_text("Run this cell again")
    replay = page.locator(".cw-replay")
    press(replay, "Forward")
    expect(replay).to_contain_text("Stock 23")


def test_an_export_with_widget_state_shows_the_widget_in_place_of_its_picture(
    page, tmp_path, monkeypatch
):
    monkeypatch.setenv("JPY_SESSION_NAME", "a.ipynb")
    cells = ["import cardwidgets as cw\nt = cw.Table('pyramid', deal=1)\nt", "t.play('draw')"]
    (tmp_path / "a.ipynb").write_text(notebook_json(*cells))
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", tmp_path / "a.ipynb"]
    subprocess.run(command, check=True, capture_output=True)
    show(page, tmp_path / "a.html")
    expect_moves(page.locator(".cw-table"), 1)
    expect(page.locator(".cw-table")).to_be_visible()
    expect(page.locator(".cardwidgets-still")).to_have_count(1)
    expect(page.locator(".cardwidgets-still")).to_be_hidden()
