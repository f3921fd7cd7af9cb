"""Which cards the player has not yet been shown, going by the boards so far."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from cardwidgets.model.position import Sighting, set_sighting
from cardwidgets.model.specialities import Speciality
from cardwidgets.pieces.cards import Card, CardSet

if TYPE_CHECKING:
    from cardwidgets.model.game import Game

#: The cards that a position's board shows, but that a typed game need not know until later.
CAN_WAIT: Speciality[Callable[[Any], Collection[Card | None]]] = Speciality()


def in_sight(position: Game) -> dict[Card, str]:
    """The cards that a typed game must know, in the board's order, each with its place."""
    can_wait = CAN_WAIT.of(type(position))
    waiting = set(can_wait(position)) if can_wait else set()
    return {
        card: place.name
        for place in position.board().places
        for card in place.cards[max(place.face_down, place.showing.start) :]
        if card not in waiting
    }


def out_of_sight(position: Game) -> set[Card]:
    """The cards that lie face down, or under the top of a pile."""
    if told := position._origin.told:
        # Whoever typed the game knows every card that they named.
        guessed = {position.deck[place] for place in told.guessed if place >= told.removed}
        return guessed.difference(in_sight(position))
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
