"""An option that is typed with the cards is never taken for a mere title."""

import pytest

import cardwidgets as cw


def read_three_ways(game, heading):
    start = game.deal(1)
    board = start.to_text().replace("redeals left: 0", "")
    yield game.from_deck(f"{heading}\n{' '.join(start.deck)}")
    yield game.from_board(f"{heading}\n{board}")
    yield cw.Record.parse(f"{heading}\n{str(cw.Record(start)).split('deal:')[0]}deal: 1").start


@pytest.mark.parametrize(
    ("game", "heading", "options"),
    [
        *[
            (cw.Pyramid, heading, {"redeals": 2})
            for heading in ("redeals 2", "redeals: 2", "Two redeals", "Pyramid, 2 redeals")
        ],
        (cw.Pyramid, "Deal 2, redeals=1, goal='pyramid'", {"redeals": 1, "goal": "pyramid"}),
        (cw.Pyramid, "Daily challenge 6 January", {}),
        *[
            (cw.Klondike, heading, {"draw": 3})
            for heading in ("Klondike (draw 3)", "Klondike: draw 3", "Draw-3", "Turn three")
        ],
        (cw.Klondike, "Deal 3 draw 1", {}),
        (cw.FreeCell, "FreeCell (2 cells)", {"free_cells": 2}),
        (cw.FreeCell, "With two free cells", {"free_cells": 2}),
    ],
)
def test_a_title_sets_the_options_that_it_names(game, heading, options):
    for position in read_three_ways(game, heading):
        assert position.options == game.deal(1, **options).options


@pytest.mark.parametrize(
    ("heading", "cause"),
    [("Pyramid with 5 redeals", "must be 0, 1, 2 or 3"), ("1 redeal or 2 redeals", "twice")],
)
def test_a_title_that_names_no_one_choice_is_refused(heading, cause):
    with pytest.raises(cw.ParseError, match=f"line 1: .*{cause}"):
        list(read_three_ways(cw.Pyramid, heading))


def test_a_title_yields_to_a_records_header_but_must_agree_with_a_keyword():
    assert (
        cw.Record.parse("Why 2 redeals help\ngame: pyramid\ndeal: 1\nredeals: 1").start.redeals == 1
    )
    with pytest.raises(cw.ParseError, match="redeals was already given as 1"):
        cw.Pyramid.from_deck(["With 2 redeals", " ".join(cw.Pyramid.deal(1).deck)], redeals=1)
