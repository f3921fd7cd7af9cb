"""Take the pictures in docs/images again: python -m scripts.take_pictures"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.notebook import Notebook
from tests.browser.servers import NO_CHROMIUM, jupyter_arguments, launch_chromium, new_page, serve

IMAGES = Path(__file__).parents[1] / "docs" / "images"

TABLES = """
pyramid = cw.Table("pyramid", deal=1, redeals=2, layout={"width": "530px"})
pyramid.play("remove 3C TS", "draw", "draw", "remove AC QH", "draw")
pyramid.click("4C")
darn_it = cw.Table("darn-it", deal=2, card_back="stars", layout={"width": "490px"})
for _ in range(12):
    darn_it.play(darn_it.position.hint())
layout = {"width": "1036px", "justify_content": "space-between"}
ipywidgets.HBox([pyramid, darn_it], layout=layout)
"""
EXPLORER = (
    'cw.TraceExplorer(cw.solve(cw.Pyramid.practice(2), algorithm="dfs", trace=True), node=140)'
)
PICTURES = [
    ("tables", "light", TABLES, ".widget-hbox"),
    ("explorer", "dark", EXPLORER, ".cw-explorer"),
]

if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch_chromium(playwright) or sys.exit(NO_CHROMIUM)
        with serve(folder, jupyter_arguments("jupyterlab")) as url:
            screen = {"viewport": {"width": 1280, "height": 780}, "device_scale_factor": 1.5}
            lab = Notebook(new_page(browser, **screen), url, folder)
            lab.run("import ipywidgets, cardwidgets as cw")
            for name, theme, code, selector in PICTURES:
                lab.set_theme(theme)
                lab.show(code)
                lab.page.wait_for_timeout(1000)
                lab.page.locator(selector).screenshot(path=IMAGES / f"{name}.png")
            lab.close()
