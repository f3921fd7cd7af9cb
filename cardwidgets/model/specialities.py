"""What only some of our games have, kept outside their classes so that it takes no user's name."""

from typing import Generic, TypeVar

from cardwidgets.model.inheritance import keeps_rules

T = TypeVar("T")


class Speciality(Generic[T]):
    """One kind of thing, such as a value function, that a game's folder may supply."""

    def __init__(self, *, tied_to_rules: bool = True) -> None:
        self._tied_to_rules = tied_to_rules
        self._given: dict[type, T] = {}

    def give(self, game: type, value: T) -> None:
        self._given[game] = value

    def of(self, game: type) -> T | None:
        """The game's own, or its nearest ancestor's unless a change of rules has outdated that."""
        for ancestor in game.__mro__:
            if ancestor in self._given and (not self._tied_to_rules or keeps_rules(game, ancestor)):
                return self._given[ancestor]
        return None


#: What the menu calls a game's `automatic_move`.
AUTOMATIC_WORDS: Speciality[str] = Speciality(tied_to_rules=False)
#: True for a game whose cards are never dragged.
TAPS_ONLY: Speciality[bool] = Speciality(tied_to_rules=False)
