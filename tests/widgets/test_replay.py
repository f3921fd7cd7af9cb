import ipywidgets
import pytest
import traitlets

import cardwidgets as cw
from tests.widgets.page import Page

RECORD = cw.Record(cw.Pyramid.deal(2), ["remove KS"] + ["draw"] * 4)


def test_a_linked_slider_past_the_last_move_is_told_so():
    replay, slider = cw.Replay(RECORD), ipywidgets.IntSlider(max=9)
    traitlets.link((slider, "value"), (replay, "step"))
    with pytest.raises(traitlets.TraitError):
        slider.value = 9
    assert replay._error == "The step must be a whole number from 0 to 5, not 9."
    slider.value = 2
    assert (replay._error, replay.step) == ("", 2)


def test_playing_from_a_reviews_mistake_marks_the_better_move():
    review = cw.review(RECORD)
    replay = cw.Replay(review)
    Page(replay).send(do="play-from-here", step=review.losing_move)
    for table in (replay.table, replay.play_from_here()):
        assert table.message == f"Better: {review.better_move}."


def test_a_second_play_from_here_leaves_a_way_back():
    replay = cw.Replay(RECORD)
    Page(replay).send(do="play-from-here", step=1)
    replay.table.click("stock")
    played = replay.table.position
    for _ in range(2):
        Page(replay).send(do="play-from-here", step=3)
    assert replay.table.position == RECORD.positions[3]
    Page(replay.table).send(do="go-back")
    assert replay.table.position == played
