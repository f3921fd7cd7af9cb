"""How a game tells the readers of text about itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cardwidgets.formats.move_lines import Moves, Shorthand, each_move
from cardwidgets.model.specialities import Speciality
from cardwidgets.pieces.move import Move

if TYPE_CHECKING:
    from cardwidgets.model.game import Game

SHORTHAND: Speciality[Shorthand] = Speciality(tied_to_rules=False)


def single_moves(position: Game, moves: Iterable[Moves]) -> Iterator[Move | str]:
    """Moves to be played from this position, one at a time, as its game lets them be typed."""
    return each_move(moves, SHORTHAND.of(type(position)), lambda: len(position.history))
