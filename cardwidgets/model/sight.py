"""Which cards the player has not yet been shown, going by the boards so far."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardwidgets.model.position import Sighting, set_sighting
from cardwidgets.pieces.cards import Card, CardSet

if TYPE_CHECKING:
    from cardwidgets.model.game import Game


def out_of_sight(position: Game) -> set[Card]:
    """The cards that lie face down, or under the top of a pile."""
    return {
        card
        for place in position.board().places
        for card in place.cards[: max(place.face_down, place.showing.start)]
    }


def never_shown(position: Game) -> frozenset[Card]:
    """The cards that have been out of sight in every position since the deal."""
    last = position._sighting
    path, moves = position._path, []
    while path is not None and (last is None or path is not last.path):
        path, move = path
        moves.append(move)
    if last is None or path is not last.path:
        known = position._open(position._origin)
        hidden = frozenset(out_of_sight(known))
    elif last.state is position._state:
        return CardSet(last.hidden)
    else:
        known, hidden = position._build(position._origin, last.state, last.path), last.hidden
    for move in reversed(moves[1:]):
        if move not in known._moves():
            break
        known = known._after(known._find(move))
        hidden &= out_of_sight(known)
    hidden &= out_of_sight(position)
    set_sighting(position, Sighting(position._state, position._path, hidden))
    return CardSet(hidden)
