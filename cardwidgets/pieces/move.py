"""A move: a verb, its arguments, and the taps that make it."""

from collections.abc import Iterable
from typing import Any, NoReturn


class Move:
    """`Move("remove", "6H", "7S")` is the move written `remove 6H 7S`.

    `taps` are the places or cards a player taps to make it: by default its arguments, or its verb
    when it has none. With `ordered=False` they can be tapped, and typed, in any order.
    """

    __slots__ = ("args", "ordered", "taps", "verb")
    verb: str
    args: tuple[Any, ...]
    taps: tuple[str, ...]
    ordered: bool

    def __init__(
        self, verb: str, *args: Any, taps: str | Iterable[Any] | None = None, ordered: bool = True
    ) -> None:
        if taps is None:
            taps = args or verb
        names = [taps] if isinstance(taps, str) else taps
        object.__setattr__(self, "verb", verb)
        object.__setattr__(self, "args", args)
        object.__setattr__(self, "taps", tuple(map(str, names)))
        object.__setattr__(self, "ordered", ordered)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a move cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.verb, self.args, self.taps, self.ordered)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        if self.verb != other.verb or self.args == other.args:
            return self.verb == other.verb
        if self.ordered and other.ordered:
            return False
        return sorted(map(str, self.args)) == sorted(map(str, other.args))

    def __hash__(self) -> int:
        return hash((self.verb, frozenset(map(_hashed_as, self.args))))

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.args)])

    def __repr__(self) -> str:
        return f"Move({', '.join(map(repr, (self.verb, *self.args)))})"


def _hashed_as(arg: object) -> str:
    """Arguments match by value or by spelling, so 1, 1.0, True and "1" must all hash alike."""
    text = arg if isinstance(arg, str) else str(arg)
    word = {"False": "0", "True": "1"}.get(text) or text.removesuffix(".0")
    return word if word.isalnum() else ""


def _restore(verb: str, args: tuple[Any, ...], taps: tuple[str, ...], ordered: bool) -> Move:
    return Move(verb, *args, taps=taps, ordered=ordered)


def taps_left(move: Move, taps: tuple[str, ...]) -> tuple[str, ...] | None:
    """What `move` still needs after these taps, or None if they do not lead to it."""
    if move.ordered:
        return move.taps[len(taps) :] if move.taps[: len(taps)] == taps else None
    left = list(move.taps)
    for tap in taps:
        if tap not in left:
            return None
        left.remove(tap)
    return tuple(left)
