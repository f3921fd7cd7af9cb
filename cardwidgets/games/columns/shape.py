"""The places of a column game, and the moves' fixed vocabulary."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from cardwidgets.pieces.cards import Card
from cardwidgets.pieces.move import Move

if TYPE_CHECKING:
    from cardwidgets.games.columns.rules import ColumnGame

Cards = tuple[Card, ...]
Kind = Literal["column", "cell", "foundation", "waste", "stock"]

DRAW = Move("draw", taps="stock")
RECYCLE = Move("recycle", taps="stock")
DEAL = Move("deal", taps="stock")


class Spot(NamedTuple):
    """A place on the table. It reads as its name on the board: "column 3", "waste"."""

    kind: Kind
    number: int = 0

    def __str__(self) -> str:
        return self.kind if self.kind in ("waste", "stock") else f"{self.kind} {self.number + 1}"


WASTE = Spot("waste")
STOCK = Spot("stock")


class Makeup(NamedTuple):
    """What a pack is made of."""

    #: Lowest first, as a foundation takes them.
    ranks: tuple[int, ...]
    #: The suit of each foundation.
    suits: tuple[str, ...]
    has_copies: bool


def makeup(position: ColumnGame) -> Makeup:
    pack = position.pack
    return _makeup(pack.ranks, pack.suits * pack.decks)


@cache
def _makeup(ranks: tuple[int, ...], suits: str) -> Makeup:
    return Makeup(ranks, tuple(sorted(suits)), len(set(suits)) < len(suits))


@cache
def spots(kind: Kind, count: int) -> tuple[Spot, ...]:
    return tuple(Spot(kind, number) for number in range(count))


@lru_cache(maxsize=2048)
def _spot_named(name: str) -> Spot | None:
    kind, _, number = name.partition(" ")
    if kind in ("column", "cell", "foundation") and number.isdecimal():
        return Spot(cast("Kind", kind), int(number) - 1)
    return {"waste": WASTE, "stock": STOCK}.get(name)


def piles(position: ColumnGame) -> Iterator[tuple[Spot, Cards]]:
    """Every place with its cards, top card last."""
    yield from zip(spots("column", len(position.columns)), position.columns, strict=True)
    for spot, card in zip(spots("cell", len(position.cells)), position.cells, strict=True):
        yield spot, (card,) if card else ()
    foundations = position.foundations
    yield from zip(spots("foundation", len(foundations)), foundations, strict=True)
    if position.draw:
        yield WASTE, position.waste
    if position.draw or position.deals_rows:
        yield STOCK, position.stock


def locate(position: ColumnGame, target: str) -> tuple[Spot, Cards] | None:
    """The place that has this card or this name, with all its cards."""
    if spot := _spot_named(target):
        return next(((spot, cards) for other, cards in piles(position) if other == spot), None)
    for number, column in enumerate(position.columns):
        if target in column:
            return spots("column", len(position.columns))[number], column
    return next(((spot, cards) for spot, cards in piles(position) if target in cards), None)


@lru_cache(maxsize=1 << 15)
def card_move(card: Card, source: str, spot: Spot, top: Card | None, home: bool = False) -> Move:
    """The move of `card`, with all that lies on it, to `spot`, whose top card is `top`.

    A `source` is given where the pack has copies, so that faces alone would not say enough.
    """
    origin = ("from", source) if source else ()
    onto = top if top and spot.kind == "column" and not source else str(spot)
    where = ("home",) if home else ("to", onto)
    return Move("move", card.face, *origin, *where, taps=(card, top or spot))
