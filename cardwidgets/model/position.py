"""`Position`: the immutable value under every game. It knows state, and nothing of rules."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from cardwidgets.model.names import is_later_member
from cardwidgets.pieces.cards import Card, Copy, copy_of
from cardwidgets.pieces.decks import Deck
from cardwidgets.pieces.errors import listed
from cardwidgets.pieces.move import Move

if TYPE_CHECKING:
    from typing_extensions import Self

# The moves that led to a position, as a linked list: (the earlier path, the last move).
Path = tuple["Path", Move] | None


class Origin(NamedTuple):
    """What all the positions of one game share."""

    deck: Deck
    number: int | None
    options: dict[str, Any]


class Sighting(NamedTuple):
    """The cards that had never been shown, as of one position of the game."""

    state: dict[str, Any]
    path: Path
    hidden: frozenset[Card]


class Position:
    """Named state that never changes. Equal when class, deck, options and state are."""

    __slots__ = ("__dict__", "_legal", "_origin", "_path", "_sighting", "_state")
    _origin: Origin
    _state: dict[str, Any]
    _path: Path
    _legal: tuple[Move, ...] | None
    # The latest on the way here, handed down so that `unseen` never replays the whole game.
    _sighting: Sighting | None

    def __init__(self, *args: object, **kwargs: object) -> None:
        name = type(self).__name__
        raise TypeError(f"start a game with {name}.deal() or {name}.from_deck(cards)")

    @classmethod
    def _build(
        cls, origin: Origin, state: dict[str, Any], path: Path, sighting: Sighting | None = None
    ) -> Self:
        position = object.__new__(cls)
        _set_origin(position, origin)
        _set_state(position, state)
        set_path(position, path)
        set_legal(position, None)
        set_sighting(position, sighting)
        # A copy, so that a subclass's cached properties never become state.
        _set_attributes(position, state.copy())
        return position

    def replace(self, **changes: Any) -> Self:
        """A copy with some state changed. `setup` names the state; `apply` changes it."""
        state = self._state | changes
        if len(state) != len(self._state) and self._state:
            unknown = listed(sorted(changes.keys() - self._state.keys()))
            raise TypeError(
                f"{type(self).__name__} has no state called {unknown}; "
                f"setup() gave it {listed(self._state, 'and')}"
            )
        return self._build(self._origin, state, self._path, self._sighting)

    @property
    def deck(self) -> Deck:
        """The cards as dealt."""
        return self._origin.deck

    @property
    def number(self) -> int | None:
        """The deal number, or None for a typed or reshuffled deck."""
        return self._origin.number

    @property
    def options(self) -> Mapping[str, Any]:
        """The value of each option."""
        return MappingProxyType(self._origin.options)

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves since the deal. They play no part in equality."""
        moves = []
        path = self._path
        while path is not None:
            path, move = path
            moves.append(move)
        return tuple(reversed(moves))

    def _with_cards_swapped(self, swaps: Mapping[Card, Card]) -> Self:
        if type(self.deck[0]) is Copy:
            # Only the faces move, since a copy is known by its place in the deck.
            places = enumerate(self.deck)
            swaps = {card: copy_of(swaps[card].face, at) for at, card in places if card in swaps}
        deck = tuple([swaps.get(card, card) for card in self.deck])
        state = {name: _swapped(value, swaps) for name, value in self._state.items()}
        origin = Origin(deck, None, self._origin.options)
        sighting = Sighting(state, self._path, frozenset(swaps.values()))
        return self._build(origin, state, self._path, sighting)

    def _check_state(self) -> None:
        """Explain state that could be changed in place, or that hides a method."""
        game = type(self).__name__
        for name, value in self._state.items():
            taken = hasattr(getattr(type(self), name, None), "__get__")
            if (taken and not is_later_member(type(self), name)) or name in ("name", "title"):
                raise TypeError(f"{game} already uses the name {name!r}; call this state another")
            try:
                hash(value)
            except TypeError as error:
                raise TypeError(
                    f"{game}.{name} can be changed in place ({error}), but a position must never "
                    "change, or undo and search go wrong: use tuples, not lists, dicts or sets"
                ) from None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            f"a position never changes, so {name!r} cannot be set; "
            f"in a game's own methods, return self.replace({name}=...)"
        )

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a position never changes, so {name!r} cannot be deleted")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (
            type(self) is type(other)
            and self._state == other._state
            and self.deck == other.deck
            and self._origin.options == other._origin.options
        )

    def __hash__(self) -> int:
        return hash((self.deck, *self._state.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        # The path goes flat, because pickle would recurse through a long one.
        return _restore, (type(self), tuple(self._origin), self._state, self.history)


# A position refuses assignment, so the model fills its slots through their descriptors.
_set_attributes, _set_origin, _set_state, set_legal, set_path, set_sighting = (
    vars(Position)[slot].__set__
    for slot in ("__dict__", "_origin", "_state", "_legal", "_path", "_sighting")
)


def _restore(
    cls: type[Position], origin: tuple[Any, ...], state: dict[str, Any], history: tuple[Move, ...]
) -> Position:
    path: Path = None
    for move in history:
        path = (path, move)
    return cls._build(Origin(*origin), state, path)


def _swapped(value: Any, swaps: Mapping[Card, Card]) -> Any:
    if isinstance(value, Card):
        return swaps.get(value, value)
    if isinstance(value, tuple | frozenset):
        items = [
            swaps.get(item, item) if type(item) is Card else item and _swapped(item, swaps)
            for item in value
        ]
        return getattr(value, "_make", type(value))(items)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in dataclasses.fields(value) if field.init]
        return dataclasses.replace(value, **{n: _swapped(getattr(value, n), swaps) for n in names})
    return value
