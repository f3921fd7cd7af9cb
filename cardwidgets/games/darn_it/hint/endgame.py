"""Expectimax: the exact chance of a table, as the mean over the next rank of the best reply."""

from collections.abc import Iterator
from functools import lru_cache
from math import factorial

from cardwidgets.games.darn_it.hint.tables import Table
from cardwidgets.games.darn_it.shape import KING, TEN


def exact_chance(table: Table) -> float:
    """The chance with best play, just before a card is turned."""
    return _winning_orders(table) / factorial(table.left[0])


@lru_cache(maxsize=20_000)
def _winning_orders(table: Table) -> int:
    """Of the orders in which the unseen cards can lie, how many best play wins."""
    room, certain = table.room(), factorial(table.left[0] - 1)
    total = 0
    for rank in range(1, KING + 1):
        if table.left[rank] and (rank <= TEN or room[rank - TEN]):
            # Once the last card has a cell, every pip has its partner on the table.
            best = int(table.left[0] == 1)
            for reply in () if best else _replies(table.turned(rank), rank, room):
                if (best := max(best, _winning_orders(reply))) == certain:
                    break
            total += table.left[rank] * best
    return total


def _replies(table: Table, rank: int, room: list[int]) -> Iterator[Table]:
    if rank > TEN:
        yield from table.settled()
        return
    for zone, cells in enumerate(room):
        if cells:
            yield from table.changed(rank, zone, 1).settled()
