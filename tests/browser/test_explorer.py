from playwright.sync_api import expect

import cardwidgets as cw
from tests.browser.actions import cards_in_sight, cards_shown, press

TRACE = cw.solve(cw.DarnIt.practice(1), algorithm="dfs", trace=True).trace
LAST = len(TRACE) - 1
EXPLORER = (
    "explorer = cw.TraceExplorer(cw.solve(cw.DarnIt.practice(1), algorithm='dfs', trace=True))\n"
    "explorer"
)


def expect_at(widget, step, node):
    expect(widget).to_have_attribute("data-step", str(step))
    expect(widget).to_have_attribute("data-node", str(node))
    expect(widget.locator(".cw-felt")).to_have_attribute("data-node", str(node))
    assert cards_shown(widget) == cards_in_sight(TRACE.position(node))


def picture(widget):
    return widget.locator(".cw-tree canvas").evaluate("canvas => canvas.toDataURL()")


def test_time_can_be_stepped_scrubbed_played_and_jumped(lab):
    widget = lab.show(EXPLORER)
    expect_at(widget, LAST, 0)
    for kind, count in TRACE.counts.items():
        expect(widget.locator(f"[data-kind='{kind}']")).to_have_text(str(count))
    press(widget, "First")
    press(widget, "Forward")
    expect_at(widget, 1, 1)
    expect(widget.locator("[data-kind=win]")).to_have_text("0")
    backtrack = next(n for n, node in enumerate(TRACE) if n and node.parent != n - 1)
    press(widget, "Next backtrack")
    expect_at(widget, backtrack, backtrack)
    lab.page.keyboard.press("w")
    expect_at(widget, LAST, LAST)
    widget.get_by_role("slider").fill(str(LAST - 5))
    expect_at(widget, LAST - 5, LAST - 5)
    widget.get_by_label("Speed").select_option(label="100/s")
    press(widget, "Play")
    expect_at(widget, LAST, LAST)
    lab.run("explorer.step = 20; explorer.node = 9")
    expect_at(widget, 20, 9)


def test_nodes_are_chosen_by_click_and_key_and_the_tree_zooms_and_pans(lab):
    widget = lab.show(EXPLORER)
    press(widget, "Next win")
    canvas, keyboard = widget.locator(".cw-tree canvas"), lab.page.keyboard
    # The root is the only thing drawn in the top row, right of the depth scale.
    root_x = canvas.evaluate("""(canvas) => {
      const row = canvas.getContext("2d").getImageData(30, 17, canvas.width - 30, 1).data;
      return 30 + row.findIndex((value) => value > 0) / 4;
    }""")
    canvas.click(position={"x": root_x + 4, "y": 17})
    expect_at(widget, LAST, 0)
    keyboard.press("ArrowDown")
    expect_at(widget, LAST, 1)
    assert lab.value("explorer.step, explorer.node") == (LAST, 1)
    whole = picture(widget)
    lab.page.mouse.wheel(0, -300)
    lab.page.wait_for_timeout(200)
    zoomed = picture(widget)
    canvas.drag_to(
        canvas, source_position={"x": 300, "y": 300}, target_position={"x": 200, "y": 99}
    )
    assert len({whole, zoomed, picture(widget)}) == 3
    keyboard.press("0")
    assert picture(widget) == whole
    expect_at(widget, LAST, 1)


def test_a_prune_gives_its_reason_as_text_and_a_cut_trace_says_so(lab):
    widget = lab.show(
        "trace = cw.Trace(cw.Pyramid.deal(1), max_nodes=3)\n"
        "trace.mark(trace.add(0, 'draw'), 'pruned', '<img src=x>')\n"
        "trace.add(trace.add(0, 'remove 3C TS'), 'draw'); cw.TraceExplorer(trace)"
    )
    press(widget, "Next prune")
    expect(widget.locator(".cw-fate")).to_have_text("pruned: <img src=x>")
    expect(widget.locator(".cw-notice")).to_contain_text("cut short at 3 nodes")


def test_two_large_searches_sit_side_by_side(lab):
    lab.show(
        "solve = lambda name: cw.solve(cw.Pyramid.deal(2), algorithm=name, trace=True, "
        "node_limit=100_000, progress=False)\n"
        "ipywidgets.HBox([cw.TraceExplorer(solve(name)) for name in ('dfs', 'bfs')])"
    )
    expect(lab.widgets).to_have_count(2)
    lab.widgets.nth(1).get_by_role("slider").fill("50000")
    expect(lab.widgets.nth(1).locator(".cw-felt")).to_have_attribute("data-node", "50000")
    expect(lab.widgets.nth(0)).to_have_attribute("data-step", "99999")
    left, right = (widget.bounding_box() for widget in lab.widgets.all())
    assert (left["y"], round(left["width"])) == (right["y"], round(right["width"]))
    assert left["x"] + left["width"] <= right["x"] <= 1280 - right["width"]
