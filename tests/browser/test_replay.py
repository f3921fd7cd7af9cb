import pytest
from playwright.sync_api import expect

import cardwidgets as cw
from tests.browser.actions import (
    cards_in_sight,
    cards_shown,
    expect_moves,
    press,
    serious_violations,
    spot,
)
from tests.browser.servers import new_page
from tests.sample_games import losing_line, winning_line

NASTY = "</script><img src=x onerror='window.ran=1'><!-- 6H {x}"
START = cw.Pyramid.deal(2)
RECORD = cw.Record(START, winning_line(START), comments={2: NASTY}, title=NASTY, note=NASTY)
LAST = len(RECORD.moves)
REPLAY = f"replay = cw.Replay(cw.Record.parse({str(RECORD)!r})); replay"


def expect_step(widget, step):
    expect(widget.locator("[aria-current]")).to_have_attribute("data-step", str(step))
    assert cards_shown(widget) == cards_in_sight(RECORD.positions[step])


def step_through(page, widget):
    for name, step in [("Forward", 1), ("Last", LAST), ("Back", LAST - 1), ("First", 0)]:
        press(widget, name)
        expect_step(widget, step)
    widget.locator("[data-step='3']").click()
    for key, step in [("ArrowRight", 4), ("ArrowLeft", 3), ("End", LAST)]:
        page.keyboard.press(key)
        expect_step(widget, step)
    expect(widget).to_have_attribute("data-status", "won")
    widget.get_by_role("slider").fill(str(LAST - 4))
    expect_step(widget, LAST - 4)
    widget.get_by_label("Speed").select_option(label="8×")
    press(widget, "Play")
    expect_step(widget, LAST)
    expect(widget.locator(".cw-title")).to_have_text(NASTY)
    expect(widget.locator(".cw-comment")).to_have_text([NASTY, NASTY])
    assert page.evaluate("window.ran") is None


def test_the_controls_step_and_python_follows(lab):
    widget = lab.show(REPLAY)
    step_through(lab.page, widget)
    lab.page.wait_for_timeout(300)
    assert lab.value("replay.step, replay.position.status") == (LAST, "won")
    lab.run("replay.step = 7")
    expect_step(widget, 7)


def test_every_frame_is_the_right_board_with_its_move_marked(lab):
    widget = lab.show(REPLAY)
    frames = widget.evaluate("""(root) => [...root.querySelectorAll(".cw-move")].map((row) => {
      row.click();
      const all = (selector) => [...root.querySelectorAll(selector)];
      return [all("[data-card]").map((card) => card.dataset.card),
        all("[data-marks~=next]").length, all("[data-marks~=last], [data-marks~=gone]").length];
    })""")
    assert [set(cards) for cards, _, _ in frames] == list(map(cards_in_sight, RECORD.positions))
    assert [next_ for _, next_, _ in frames] == [len(move.taps) for move in RECORD.moves] + [0]
    assert frames[0][2] == 0
    for move, (_, _, last) in zip(RECORD.moves, frames[1:], strict=True):
        assert last > len(move.taps)


def test_a_linked_slider_follows_and_scrubbing_queues_nothing(lab):
    widget = lab.show(
        REPLAY,
        "slider, drawn = ipywidgets.IntSlider(max=99), []\n"
        "ipywidgets.link((slider, 'value'), (replay, 'step'))\n"
        "replay.observe(lambda c: (drawn.append(replay.step), time.sleep(0.2)), 'position')\n"
        "slider",
    )
    widget.evaluate("""async (root) => {
      for (let step = 1; step <= 30; step++) {
        root.querySelector(`[data-step='${step}']`).click();
        await new Promise((next) => setTimeout(next, 10));
      }
    }""")
    expect(lab.page.locator(".widget-readout")).to_have_text("30")
    expect_step(widget, 30)
    drawn = lab.value("drawn")
    assert drawn == sorted(drawn)
    assert len(drawn) < 20
    lab.run("slider.value = 5")
    expect_step(widget, 5)


def test_play_from_here_opens_a_live_table(lab):
    widget = lab.show(REPLAY)
    widget.locator("[data-step='2']").click()
    press(widget, "Play from here")
    table = lab.page.locator(".cw-table")
    spot(table, "stock").click()
    expect_moves(table, 1)
    assert lab.value("replay.table.position == replay.position.play('draw')")
    press(widget, "Close it")
    expect(table).to_have_count(0)


def test_stepping_works_while_the_kernel_is_busy_or_gone(lab):
    widget = lab.show(REPLAY)
    lab.start("with replay._lock: time.sleep(60)")
    for step in (1, 2, 3):
        press(widget, "Forward")
        expect_step(widget, step)
    lab.restart_kernel()
    press(widget, "Forward")
    expect_step(widget, 4)
    press(widget, "Last")
    expect_step(widget, LAST)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_saved_page_works_with_every_request_blocked(browser, tmp_path, theme):
    path = tmp_path / "replay.html"
    cw.Replay(RECORD).save_html(path)
    page = new_page(browser, color_scheme=theme, offline=True)
    requests = []
    page.context.unroute_all()
    page.route(lambda url: url != path.as_uri(), lambda route: route.abort())
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    widget = page.locator(".cardwidgets")
    expect(widget).to_have_attribute("data-theme", theme)
    step_through(page, widget)
    assert (page.title(), requests) == (NASTY, [path.as_uri()])
    assert serious_violations(page) == []
    page.context.close()


def test_space_plays_after_a_click_in_the_move_list(lab):
    widget = lab.show(REPLAY)
    widget.locator("[data-step='3']").click()
    lab.page.keyboard.press("Space")
    expect(widget.get_by_role("button", name="Pause")).to_be_visible()


def test_a_replay_with_no_moves_says_why(lab):
    widget = lab.show("cw.Replay(cw.solve(cw.DarnIt.deal(1)))")
    expect(widget.locator(".cw-verdict")).to_contain_text(cw.solve(cw.DarnIt.deal(1)).record.note)


def test_luck_or_skill_has_a_graph_to_scrub_and_survives_a_saved_page(lab, browser, tmp_path):
    start = cw.DarnIt.deal(2)
    review = cw.review(cw.Record(start, losing_line(start)), peek=False)
    cw.Replay(review).save_html(tmp_path / "luck.html")
    saved = new_page(browser, offline=True)
    saved.context.unroute_all()
    saved.goto((tmp_path / "luck.html").as_uri())
    table = lab.show("t = cw.Table('darn-it', deal=2); t.play(losing_line(t.position)); t")
    press(table, "Luck or skill?")
    for widget in (table, saved.locator(".cardwidgets")):
        expect(widget.locator(".cw-verdict")).to_have_text(review.summary)
        expect(widget.locator(".cw-mistake")).to_have_count(len(review.mistakes))
        expect(widget.locator(".cw-better")).to_have_text(f"Better: {review.better_move}")
        widget.locator(".cw-curve").click(position={"x": 1, "y": 40})
        expect(widget.locator("[aria-current]")).to_have_attribute("data-step", "0")
        expect(widget.locator(".cw-chances b")).to_contain_text(f"{review.chances[0]:.1%} to win")
        assert serious_violations(widget.page) == []
    saved.context.close()
