"""The Python side of `Replay` and `TraceExplorer`."""

from xml.etree import ElementTree

import ipywidgets
import pytest
import traitlets

import cardwidgets as cw
from tests.sample_games import Golf
from tests.widgets.page import Page

RECORD = cw.Record(cw.Pyramid.deal(1), ["remove 3C TS", "draw", "draw"])


def test_position_follows_step_before_any_observer_runs():
    replay = cw.Replay(RECORD)
    slider = ipywidgets.IntSlider(max=3)
    traitlets.link((slider, "value"), (replay, "step"))
    heard = []
    replay.observe(lambda change: heard.append(replay.position), "step")
    slider.value = 2
    Page(replay).send(do="set", step=3)
    assert (heard, slider.value) == (list(RECORD.positions[2:]), 3)


@pytest.mark.parametrize("step", [-1, 4, 1.5, "2", True])
def test_a_step_out_of_range_is_refused(step):
    with pytest.raises(traitlets.TraitError, match="from 0 to 3"):
        cw.Replay(RECORD).step = step


def test_play_from_here_gives_a_live_table(home):
    table = cw.Replay(RECORD, step=2).play_from_here()
    table.click("stock")
    assert table.position == RECORD.positions[3]
    assert "start: 2" in str(table.record)
    assert not home.exists()


def test_wrong_sources_are_explained():
    with pytest.raises(TypeError, match=r"Record\.load"):
        cw.Replay("game.txt")
    with pytest.raises(TypeError, match="no keyword 'speed'"):
        cw.Replay(RECORD, speed=2)
    with pytest.raises(ValueError, match="trace=True"):
        cw.TraceExplorer(cw.solve(cw.DarnIt.deal(2)))


def test_a_games_own_text_stays_text_in_its_picture():
    text = '</text><img onerror="x"> & href="#@AS"'

    class Noisy(Golf):
        title = text

        def board(self):
            return cw.Board(cw.Slot("s", None, (0, 0), label=text, hint=text), facts={"\0": 1})

    picture = ElementTree.fromstring(Noisy.deal(1)._repr_svg_())
    assert [element.text for element in picture.findall(".//{*}text")].count(text) == 2


def test_the_explorers_time_and_node_keep_each_other_valid():
    trace = cw.solve(cw.DarnIt.practice(1), algorithm="dfs", trace=True).trace
    explorer = cw.TraceExplorer(trace)

    def state():
        assert explorer.position == trace.position(explorer.node)
        return explorer.step, explorer.node

    assert state() == (len(trace) - 1, 0)
    explorer.step = 10
    assert state() == (10, 10)
    explorer.node = 4
    assert state() == (10, 4)
    explorer.node = 20
    assert state() == (20, 20)
    Page(explorer).send(do="set", step=7, node=2)
    assert state() == (7, 2)
    explorer.set_state({"step": 9, "node": 3})
    Page(explorer).send(do="set", step=9, node=3)
    assert state() == (9, 3)


def test_an_illegal_move_in_a_students_trace_is_shown():
    trace = cw.Trace(cw.Pyramid.deal(1))
    trace.add(0, "redeal")
    assert "node 1, 'redeal': a redeal needs" in cw.TraceExplorer(trace, node=1)._error
