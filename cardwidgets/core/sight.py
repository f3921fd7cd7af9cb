"""Which cards the player has not yet been shown, going by the boards so far."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardwidgets.core.cards import Card, CardSet

if TYPE_CHECKING:
    from cardwidgets.core.game import Game


def out_of_sight(position: Game) -> set[Card]:
    """The cards that lie face down, or under the top of a pile."""
    return {
        card
        for place in position.board().places
        for card in place.cards[: max(place.face_down, place.showing.start)]
    }


def never_shown(position: Game) -> frozenset[Card]:
    """The cards that have been out of sight in every position since the deal."""
    # The game's last answer is kept, so asking at each move does not replay them all each time.
    known, hidden = position._origin.last_sight[0] or (None, set())
    path, moves = position._path, []
    while path is not None and (known is None or path is not known._path):
        path, move = path
        moves.append(move)
    if known is None or path is not known._path:
        known = position._open(position._origin)
        hidden = out_of_sight(known)
    for move in reversed(moves[1:]):
        if move not in known._moves():
            break
        known = known._after(known._find(move))
        hidden = hidden & out_of_sight(known)
    hidden = hidden & out_of_sight(position)
    # A position that was edited by hand shares its path with another, and must not speak for it.
    if moves:
        position._origin.last_sight[0] = (position, hidden)
    return CardSet(hidden)
