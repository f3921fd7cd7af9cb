"""JupyterLab in Firefox and WebKit, with a real mouse and keyboard."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import cardwidgets as cw
from tests.browser.servers import jupyter_arguments, notebook_json, serve
from tests.hosts import webdriver
from tests.sample_games import winning_line

DRAGS = 6
CELLS = [
    "import cardwidgets as cw\ncw.Table('tripeaks', deal=1, keep_score=False)",
    "table = cw.Table('freecell', deal=5, keep_score=False)\ntable",
    "cw.Replay(cw.Record(cw.Pyramid.deal(1), 'remove 3C TS; draw; draw'))",
    "cw.TraceExplorer(cw.solve(cw.DarnIt.practice(1), trace=True))",
]
PANEL = "window.jupyterapp?.shell.currentWidget"

# The middle of what shows of a target: another card may cover the rest.
GRIP = """
const [root, target] = arguments;
const spot = root.querySelector(`[data-target="${target}"]`);
const box = spot.getBoundingClientRect();
const x = Math.round(box.x + box.width / 2);
const ys = Array.from({ length: box.height }, (_, down) => Math.round(box.y + down));
const showing = ys.filter((y) => spot.contains(document.elementFromPoint(x, y)));
return [x, showing[showing.length >> 1] ?? Math.round(box.y + box.height / 2)];
"""


class Widget:
    def __init__(self, driver, root):
        self.driver, self.root = driver, root
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", root)

    def find(self, selector):
        return self.root.find_element("css selector", selector)

    def press(self, name):
        path = f".//button[@aria-label='{name}' or normalize-space()='{name}']"
        self.root.find_element("xpath", path).click()

    def read(self, name, selector=None):
        return (self.find(selector) if selector else self.root).get_dom_attribute(name)

    def expect(self, name, value, selector=None):
        until(self.driver, lambda: self.read(name, selector) == str(value), f"{name}={value}")

    def tap(self, target):
        chain = ActionChains(self.driver, duration=0)
        chain.w3c_actions.pointer_action.move_to_location(*self._grip(target)).click()
        chain.perform()

    def drag(self, source, target):
        (x, y), end = self._grip(source), self._grip(target)
        chain = ActionChains(self.driver, duration=0)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(x, y).pointer_down().move_to_location(x + 8, y + 8)
        mouse.move_to_location(*end).pointer_up()
        chain.perform()

    def _grip(self, target):
        return self.driver.execute_script(GRIP, self.root, target)


def until(driver, condition, what, seconds=30):
    return WebDriverWait(driver, seconds, 0.03).until(lambda _: condition(), f"waiting for {what}")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with serve(folder, jupyter_arguments("jupyterlab")) as url:
        yield url, folder


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def session(request, lab, tmp_path_factory):
    (url, folder), name = lab, request.param
    (folder / f"{name}.ipynb").write_text(notebook_json(*CELLS))
    launch = getattr(webdriver, name)
    with (
        webdriver.dead_end() as proxy,
        launch(proxy.proxy, tmp_path_factory.mktemp(name)) as driver,
    ):
        driver.set_window_size(1300, 1100)
        driver.get(f"{url}/lab/workspaces/{name}/tree/{name}.ipynb")
        is_idle = f"return {PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
        until(driver, lambda: driver.execute_script(is_idle), "the kernel", 150)
        driver.execute_script(
            """window.errors = [];
            addEventListener("error", ({ filename, message }) => {
              if (filename.startsWith("blob:")) errors.push(message);
            });
            jupyterapp.shell.collapseLeft();
            jupyterapp.commands.execute("notebook:run-all-cells");"""
        )
        until(driver, lambda: len(roots(driver)) == len(CELLS), "the widgets", 90)
        yield driver, proxy


def roots(driver):
    return driver.find_elements("css selector", ".cardwidgets")


@pytest.fixture
def widget(session, tmp_path):
    driver, _ = session
    yield lambda index: Widget(driver, roots(driver)[index])
    driver.save_screenshot(str(tmp_path / "end.png"))
    assert driver.execute_script("return errors") == []


def test_a_game_is_won_by_taps(widget):
    table = widget(0)
    for count, move in enumerate(winning_line(cw.TriPeaks.deal(1)), 1):
        for target in move.taps:
            table.tap(target)
        table.expect("data-moves", count)
    table.expect("data-status", "won")
    ActionChains(table.driver).send_keys("u").perform()
    table.expect("data-status", "playing")


def test_a_game_is_won_by_drags(widget):
    """The opening goes to a foundation, a cell and columns. The long middle is scripted."""
    table, line = widget(1), winning_line(cw.FreeCell.deal(5))

    def drag(start, stop):
        table.expect("data-moves", start)
        for count, move in enumerate(line[start:stop], start + 1):
            table.drag(*move.taps)
            table.expect("data-moves", count)

    drag(0, DRAGS)
    middle = [str(move) for move in line[DRAGS:-DRAGS]]
    execute = f"{PANEL}.sessionContext.session.kernel.requestExecute({{code: arguments[0]}})"
    table.driver.execute_script(execute, f"table.play({middle})")
    drag(len(line) - DRAGS, len(line))
    table.expect("data-status", "won")


def test_a_replay_is_stepped(widget):
    replay = widget(2)
    replay.press("Forward")
    until(replay.driver, lambda: "remove" in replay.find(".cw-last").text, "the first move")
    ActionChains(replay.driver).send_keys(Keys.END).perform()
    until(replay.driver, lambda: "Stock 22" in replay.root.text, "the last move")


def test_the_explorer_moves_through_time_and_draws_its_tree(widget):
    explorer = widget(3)
    picture = "return arguments[0].toDataURL()"
    whole = explorer.driver.execute_script(picture, explorer.find("canvas"))
    explorer.press("First")
    explorer.expect("data-step", 0)
    explorer.press("Forward")
    explorer.expect("data-node", 1, ".cw-felt")
    assert explorer.driver.execute_script(picture, explorer.find("canvas")) != whole


def test_nothing_was_asked_of_the_outside(session):
    driver, proxy = session
    # The proxy's own address by another name shows that all but 127.0.0.1 does end there.
    probe = f"http://localhost:{proxy.port}/probe"
    driver.execute_script("fetch(arguments[0]).catch(() => {})", probe)
    until(driver, lambda: probe in proxy.asked, "the probe")
    assert set(proxy.asked) == {probe}
