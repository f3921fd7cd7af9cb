"""Slips that leave a game playable, and so are easy to miss."""

import numpy as np
import pytest

import cardwidgets as cw
from tests.sample_games import Golf


def returns_its_draw(self):
    yield from (move for move in Golf.legal_moves(self) if move.verb == "take")
    if self.stock:
        return cw.Move("draw", taps="stock")
    return None


def keeps_a_list(self, move):
    after = Golf.apply(self, move)
    return after.replace(waste=list(after.waste)) if len(after.waste) == 3 else after


SLIPS = {
    "won as soon as it is dealt": {"is_won": lambda self: True},
    "lost as soon as it is dealt": {"legal_moves": lambda self: []},
    "is_won() must return True or False, but gave None": {"is_won": lambda self: None},
    "must yield each move, but it returned Move('draw')": {"legal_moves": returns_its_draw},
    "must yield each move, but it returned Move('go')": {"legal_moves": lambda self: cw.Move("go")},
    "must yield each move, but it returned None": {"legal_moves": lambda self: None},
    "as setup() left it": {"setup": lambda self, deck: self.replace(waste=[])},
    "as apply() for '": {"apply": keeps_a_list},
    "key() must give tuples": {"key": lambda self: list(self.waste)},
}


@pytest.mark.parametrize("words", SLIPS)
def test_a_slip_is_named(words):
    check = cw.check_game(type("Slip", (Golf,), SLIPS[words] | {"__module__": __name__}), 2)
    assert words in check.problems[0]


def test_numpy_integers_do():
    one = np.int64(1)
    assert cw.check_game(Golf, one, move_limit=np.uint8(3)).moves == 3
    assert cw.Pyramid.practice(one) == cw.Pyramid.practice(1)
    assert cw.Pyramid.deal(one, redeals=one).reshuffled(one).redeals_left == 1
    assert Golf.deal(1, wrap=np.True_).wrap is True
    assert cw.Record(Golf.deal(1), "draw", comments={one - 1: "first"}).comments == {0: "first"}
    assert cw.Pack(decks=one, ranks=np.arange(1, 4)) == cw.Pack(ranks=3)
    assert cw.Option(np.arange(3)).check(2) == 2
