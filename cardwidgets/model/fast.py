"""The model's unchecked paths. No other folder reaches into a position except through these."""

from types import SimpleNamespace
from typing import Any

from cardwidgets.model.game import Game

#: `legal(position)`: its moves as a tuple, with no copy.
legal = Game._moves
#: `find(position, move)`: the legal move that a Move or one move's text means.
find = Game._find
#: `after(position, move)`: the next position, for a move that is known to be legal.
after = Game._after
#: `walk(position, moves)`: each move with the position after it.
walk = Game._walk
#: `check_state(position, maker)`: raise, naming the method, if the state could be changed in place.
check_state = Game._check_state


def state_of(position: Game) -> dict[str, Any]:
    """The state by name. It is the position's own, and must not be changed."""
    return position._state


def without_history(position: Game) -> Game:
    return position._build(position._origin, position._state, None)


def rules_only(position: Game) -> Game:
    """The same class and options with no deck, state or history: to ask for one is an error."""
    rules = object.__new__(type(position))
    object.__setattr__(rules, "_origin", SimpleNamespace(options=position._origin.options))
    return rules
