"""The hint of a game that has none of its own: a short search on a guess at the hidden cards."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from typing import TYPE_CHECKING

from cardwidgets.pieces.move import Move

if TYPE_CHECKING:
    from cardwidgets.model.game import Game

_NODES = 600


def look_ahead(position: Game) -> Move | None:
    """The first move toward a win, or else toward the most promising position in reach."""
    moves = position.moves()
    if len(moves) < 2:
        return moves[0] if moves else None
    guess = position.reshuffled(0)
    seen = _visited(guess)
    frontier = deque((move, guess, move, 1) for move in moves)
    best, best_score = None, (float("inf"), 0)
    for _ in range(_NODES):
        if not frontier:
            break
        first, parent, move, depth = frontier.popleft()
        child = parent._after(parent._find(move))
        if child.is_won():
            return first
        key = child.key()
        if key not in seen:
            seen.add(key)
            score = (child.heuristic(), -depth)
            if score < best_score:
                best, best_score = first, score
            frontier.extend((first, child, after, depth + 1) for after in child._moves())
    # Every move goes back to an old position: take turns, so that play does not stay in one loop.
    return best or moves[len(position.history) % len(moves)]


def _visited(position: Game) -> set[Hashable]:
    """The keys of this game's positions so far. Hints that shun them do not go round in circles."""
    keys = {position.key()}
    earlier = position._open(position._origin)
    for move in position.history:
        keys.add(earlier.key())
        if move not in earlier._moves():
            break
        earlier = earlier._after(earlier._find(move))
    return keys
