import numpy
import pytest

import cardwidgets as cw
from tests.sample_games import Golf, Towers


def fewest_moves(position):
    """By plain breadth-first search, which trusts no key, heuristic or solver."""
    layer, seen, moves = {position}, {position}, 0
    while not any(p.is_won() for p in layer):
        layer = {p.play(move) for p in layer for move in p.moves()} - seen
        assert layer
        seen |= layer
        moves += 1
    return moves


@pytest.mark.parametrize(
    ("game", "moves_left", "options"),
    [
        (cw.DarnIt, 5, {}),
        (cw.Pyramid, 12, {"redeals": 2}),
        (Towers, 7, {}),
        (Golf, 9, {"wrap": True}),
    ],
    ids=["darn-it", "pyramid", "towers", "golf"],
)
def test_the_shortest_win_is_as_long_as_asked(game, moves_left, options):
    for deal in (3, 9):
        position = cw.endgame(game, deal, moves_left=moves_left, **options)
        assert fewest_moves(position) == moves_left
        assert game.deal(position.number, **options).play(position.history) == position


def test_a_deal_that_can_be_won_is_kept_and_any_other_has_a_stand_in_of_its_own():
    deals = range(1, 13)
    positions = [cw.endgame("darn-it", deal) for deal in deals]
    kept = [position.number == deal for deal, position in zip(deals, positions, strict=True)]
    assert kept == [row.outcome == "won" for row in cw.survey("darn-it", deals).rows]
    assert len(set(positions)) == 12
    assert positions[0] == cw.endgame(cw.DarnIt, numpy.int64(1), numpy.int64(12))


def test_the_ends_of_a_line_can_be_asked_for():
    assert cw.endgame(cw.DarnIt, 2, 0).status == "won"
    assert cw.endgame(cw.DarnIt, 2, 74) == cw.DarnIt.deal(2)


def test_what_does_not_exist_is_refused_with_the_reason():
    with pytest.raises(ValueError, match="75 moves left: the whole of deal 2 can be won in less"):
        cw.endgame(cw.DarnIt, 2, 75)
    hopeless = type("Hopeless", (Towers,), {"legal_moves": lambda self: ()})
    with pytest.raises(ValueError, match="the solver won no deal"):
        cw.endgame(hopeless, 1)
    with pytest.raises(ValueError, match="moves_left must be a whole number"):
        cw.endgame(cw.DarnIt, 2, -1)
