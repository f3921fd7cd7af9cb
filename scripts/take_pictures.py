"""Take the pictures in docs/images again: python -m scripts.take_pictures"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.notebook import Notebook
from tests.browser.servers import NO_CHROMIUM, jupyter_arguments, launch_chromium, new_page, serve

IMAGES = Path(__file__).parents[1] / "docs" / "images"

TABLES = """
def table(game, deal, moves, **keywords):
    table = cw.Table(game, deal=deal, keep_score=False, layout={"width": "490px"}, **keywords)
    for _ in range(moves):
        table.play(table.position.hint())
    return table

tables = [
    table("darn-it", 2, 12, card_back="stars"),
    table("klondike", 2, 26, card_back="waves"),
    table("freecell", 1, 14),
    table("pyramid", 1, 5, redeals=2),
    table("spider", 1, 22, suits=2, card_back="harlequin"),
    table("tripeaks", 1, 7, card_back="waves"),
]
tables[3].click(tables[3].position.free[0])
layout = {"width": "1490px", "grid_template_columns": "repeat(3, 490px)", "grid_gap": "10px"}
ipywidgets.GridBox(tables, layout=layout)
"""
EXPLORER = """
solution = cw.solve(cw.Pyramid.practice(2), algorithm="astar", trace="full")
cw.TraceExplorer(solution, colour_by="f")
"""
# Boards take their height from the screen's, so this sets it as if the six shared one.
SHORT_BOARDS = """
.widget-gridbox .cw-table { --cw-board-height: 340px }
.widget-gridbox .cw-felt { height: 400px }
"""
PICTURES = [
    ("tables", "light", TABLES, ".widget-gridbox", 1700),
    ("explorer", "dark", EXPLORER, ".cw-explorer", 1280),
]

if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch_chromium(playwright) or sys.exit(NO_CHROMIUM)
        with serve(folder, jupyter_arguments("jupyterlab")) as url:
            screen = {"viewport": {"width": 1280, "height": 1200}, "device_scale_factor": 1.25}
            lab = Notebook(new_page(browser, **screen), url, folder)
            lab.run("import ipywidgets, cardwidgets as cw")
            lab.page.add_style_tag(content=SHORT_BOARDS)
            for name, theme, code, selector, width in PICTURES:
                lab.page.set_viewport_size({"width": width, "height": 1200})
                lab.set_theme(theme)
                lab.show(code)
                lab.page.wait_for_timeout(1000)
                lab.page.locator(selector).screenshot(path=IMAGES / f"{name}.png")
            lab.close()
