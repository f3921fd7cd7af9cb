"""Noise must not look like advice."""

import cardwidgets as cw
from cardwidgets.play.shown_odds import odds_json


def shown(games):
    position = cw.Pyramid.deal(1, redeals=2)
    odds = cw.odds(position, strategy=lambda p: p.moves()[-1], games=games, time_limit=None)
    return odds_json(odds, (), str)


def test_one_game_gives_no_figure():
    assert (shown(1)["chance"], shown(1)["moves"]) == ("The odds are unknown:", [])


def test_a_thin_sample_gives_each_moves_interval_and_no_badge():
    thin, enough = shown(10), shown(20)
    assert thin["badges"] == {}
    assert ["draw", "0%", "0% to 27.8%"] in thin["moves"]
    assert enough["badges"]["stock"] == "0%"
