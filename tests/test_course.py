"""The first notebooks, for a reader who does what their text invites."""

import json
from pathlib import Path

import ipywidgets

import cardwidgets as cw
from tests.sample_games import tap_out

EXAMPLES = Path(__file__).parents[1] / "examples"


def follow(name):
    """Run a notebook, making two moves by hand at every table after every cell."""
    names = {"display": lambda *things: None}
    for cell in json.loads((EXAMPLES / name).read_text("utf-8"))["cells"]:
        code = "".join(cell["source"])
        if cell["cell_type"] != "code" or "autoplay" in code:
            continue
        exec(code, names)
        yield code, names
        for table in [value for value in names.values() if isinstance(value, cw.Table)] * 2:
            tap_out(table, table.position.moves()[:1])


def test_play_survives_taps_and_its_given_deal_offers_nothing():
    for code, names in follow("01-play.ipynb"):
        if "deal=2" in code:
            assert names["table"].scene["offer"] == ""
    assert names["table"].status == "won"


def test_the_observer_that_takes_kings_survives_taps_and_leaves_undo_working():
    table = next(
        names["table"]
        for code, names in follow("02-script-and-observe.ipynb")
        if "def take_kings" in code
    )
    assert str(table.history[-1]) == "remove KS"
    while table.history:
        before = len(table.history)
        table.undo()
        assert len(table.history) == before - 1


def test_the_slider_of_the_replay_exercise_reaches_the_last_move_and_no_further():
    *_, (_, names) = follow("03-replays.ipynb")
    slider = ipywidgets.IntSlider(max=len(names["record"].moves))
    ipywidgets.link((slider, "value"), (names["replay"], "step"))
    slider.value = 99
    assert names["replay"].step == slider.value == 5
