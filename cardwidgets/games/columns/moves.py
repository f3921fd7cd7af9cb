"""The moves of a column game, and what each changes. They ask the hooks, and assume nothing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, TypeVar, cast

from cardwidgets.games.columns.shape import (
    DEAL,
    DRAW,
    RECYCLE,
    WASTE,
    Cards,
    Makeup,
    Spot,
    card_move,
    locate,
    makeup,
    spots,
)
from cardwidgets.pieces.cards import RANKS, Card
from cardwidgets.pieces.move import Move

if TYPE_CHECKING:
    from cardwidgets.games.columns.rules import ColumnGame

T = TypeVar("T")


def legal_moves(position: ColumnGame) -> list[Move]:
    """Best first: home, onto a card, to an empty column, the stock, to a cell, back from home."""
    home: list[Move] = []
    joins: list[Move] = []
    builds: list[Move] = []
    fills: list[Move] = []
    parks: list[Move] = []
    returns: list[Move] = []
    columns = list(zip(spots("column", len(position.columns)), position.columns, strict=True))
    tops = {column[-1]: spot for spot, column in columns if column}
    spaces = [spot for spot, column in columns if not column]
    cells = [spot for spot in spots("cell", len(position.cells)) if not position.cells[spot.number]]
    longest = position.longest_run(len(cells), len(spaces))
    longest_to_space = position.longest_run(len(cells), len(spaces) - 1) if spaces else None
    pack = makeup(position)
    wanted = {} if position.whole_suits else _wanted_at_home(position.foundations, pack)
    builds_on, moves_with = position.builds_on, position.moves_with

    for source, run in liftable(position):
        card, size = run[0], len(run)
        origin = origin_of(position, source, run) if pack.has_copies else ""
        is_back = source.kind == "foundation"
        if size == 1 and card.face in wanted and not is_back:
            for order, (spot, top) in enumerate(wanted[card.face]):
                home.append(card_move(card, origin, spot, top, not order))
        if size == 1 or longest is None or size <= longest:
            for top in tops:
                if builds_on(card, top) and top is not run[-1]:
                    kind = returns if is_back else joins if moves_with(card, top) else builds
                    kind.append(card_move(card, origin, tops[top], top))
        if spaces and (size == 1 or longest_to_space is None or size <= longest_to_space):
            for spot in spaces if position.starts_column(card) else ():
                (returns if is_back else fills).append(card_move(card, origin, spot, None))
        if size == 1 and source.kind == "column":
            for spot in cells:
                parks.append(card_move(card, origin, spot, None))
    return [*home, *joins, *builds, *fills, *_stock_moves(position), *parks, *returns]


def liftable(position: ColumnGame) -> Iterator[tuple[Spot, Cards]]:
    """Each run or single card that can be picked up, with its place."""
    for spot in spots("column", len(position.columns)):
        column = position.columns[spot.number]
        for start in range(run_start(position, spot.number), len(column)):
            yield spot, column[start:]
    for spot, card in zip(spots("cell", len(position.cells)), position.cells, strict=True):
        if card:
            yield spot, (card,)
    if position.waste:
        yield WASTE, position.waste[-1:]
    if position.takes_back and not position.whole_suits:
        for spot in spots("foundation", len(position.foundations)):
            if pile := position.foundations[spot.number]:
                yield spot, pile[-1:]


def run_start(position: ColumnGame, number: int) -> int:
    """The index of the deepest card of a column that can be lifted."""
    column, hidden = position.columns[number], position.face_down[number]
    start = len(column) - 1 if column else 0
    while start > hidden and position.moves_with(column[start], column[start - 1]):
        start -= 1
    return start


def _wanted_at_home(
    foundations: tuple[Cards, ...], pack: Makeup
) -> dict[str, list[tuple[Spot, Card | None]]]:
    """For each face that can go home, the foundations that take it, with their top cards."""
    wanted: dict[str, list[tuple[Spot, Card | None]]] = {}
    places = spots("foundation", len(foundations))
    for spot, suit, pile in zip(places, pack.suits, foundations, strict=True):
        if len(pile) < len(pack.ranks):
            face = RANKS[pack.ranks[len(pile)] - 1] + suit
            wanted.setdefault(face, []).append((spot, pile[-1] if pile else None))
    return wanted


def origin_of(position: ColumnGame, source: Spot, run: Cards) -> str:
    """Words that tell a card from its copies. Only one that lies under a copy needs its row."""
    if len(run) > 1 and any(card.face is run[0].face for card in run[1:]):
        return f"{source} row {len(position.columns[source.number]) - len(run) + 1}"
    return str(source)


def _stock_moves(position: ColumnGame) -> list[Move]:
    if position.deals_rows:
        return [DEAL] if position.stock and all(position.columns) else []
    if position.stock:
        return [DRAW]
    return [RECYCLE] if position.recycles and position.waste else []


def changes(position: ColumnGame, move: Move) -> dict[str, Any]:
    """The state that a legal move changes."""
    stock, waste = position.stock, position.waste
    if move.verb == "draw":
        turned = stock[-position.draw :]
        return {"stock": stock[: -len(turned)], "waste": waste + turned[::-1]}
    if move.verb == "recycle":
        return {"stock": waste[::-1], "waste": (), "recycled": True}
    if move.verb == "deal":
        row = stock[::-1][: len(position.columns)]
        pairs = zip_longest(position.columns, row)
        columns = tuple([(*column, card) if card else column for column, card in pairs])
        state: dict[str, Any] = {"stock": stock[: -len(row)], "columns": columns}
    else:
        state = _carried(position, *move.taps)
    if "columns" in state:
        _settle(position, state)
    return state


def _carried(position: ColumnGame, card: str, target: str) -> dict[str, Any]:
    source, cards = cast("tuple[Spot, Cards]", locate(position, card))
    spot, under = cast("tuple[Spot, Cards]", locate(position, target))
    start = cards.index(card)
    state: dict[str, Any] = {}
    for (kind, number), pile in ((source, cards[:start]), (spot, under + cards[start:])):
        if kind == "waste":
            state["waste"] = pile
        elif kind == "cell":
            state["cells"] = _with(position.cells, number, pile[0] if pile else None)
        else:
            name = f"{kind}s"
            state[name] = _with(state.get(name) or getattr(position, name), number, pile)
    return state


def _settle(position: ColumnGame, state: dict[str, Any]) -> None:
    """Turn each card that the move has bared, and send home each suit that it has completed."""
    hidden = position.face_down
    for number, column in enumerate(state["columns"]):
        if column is position.columns[number]:
            continue
        while True:
            if hidden[number] and hidden[number] >= len(column):
                state["face_down"] = hidden = _with(hidden, number, len(column) - 1)
            if not (
                position.whole_suits and (suit := _whole_suit(position, column, hidden[number]))
            ):
                break
            column = column[: -len(suit)]
            state["columns"] = _with(state["columns"], number, column)
            piles = state.get("foundations", position.foundations)
            suits = makeup(position).suits
            free = next(n for n, pile in enumerate(piles) if suits[n] == suit[0].suit and not pile)
            state["foundations"] = _with(piles, free, suit)


def _whole_suit(position: ColumnGame, column: Cards, hidden: int) -> Cards:
    """The cards that end a column, if they are one suit from king to ace and all face up."""
    ranks = makeup(position).ranks
    cards = column[hidden:][-len(ranks) :]
    in_order = tuple([card.rank for card in reversed(cards)]) == ranks
    return cards if in_order and len({card.suit for card in cards}) == 1 else ()


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
