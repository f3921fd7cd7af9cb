"""The hint: leave the table on which a court card is least likely to find its zone blocked.

Of the deck it knows only how many cards of each rank are unseen, as a player who counts cards does.
"""

from __future__ import annotations

from collections import Counter
from functools import cache
from itertools import chain, combinations, product
from math import comb
from typing import TYPE_CHECKING

from cardwidgets.core.move import Move
from cardwidgets.games.darn_it.rounds import PAIRING, after_clearing, count_ranks
from cardwidgets.games.darn_it.shape import (
    CENTRE,
    FIVE,
    HOME_OF,
    INDEX,
    JACK,
    KING,
    QUEEN,
    TEN,
    ZONES,
)

if TYPE_CHECKING:
    from cardwidgets.games.darn_it.rules import DarnIt

#: A card from ace to ten on the table, as (rank, zone).
Pip = tuple[int, int]

# Weights, where 1 is the chance that this fill brings more court cards than their zone has empty
# cells. They were fitted by playing random shuffles, and none of the numbered deals.
_FULL_ZONE = 0.5  # on top of that, when the zone has no empty cell at all
_NEXT_FILL = 1.5  # the same chance in the next fill, once the clear has made some room
_STAYS_IN_CENTRE = 0.2  # a gain: a pip that outlasts the clear, where it blocks nothing
_EMPTY_CENTRE = 0.16  # a gain: a centre cell saved for such a pip,
_EMPTY_CENTRE_FADE = 0.0065  # less this for each empty cell on the table
_TYPICAL_FILL = 5


def safest_move(position: DarnIt) -> Move | None:
    """The legal move with the least danger, or None if the game is over."""
    moves = position.moves()
    if len(moves) <= 1:
        return moves[0] if moves else None
    card = position.current
    if card and card.rank > TEN:
        return moves[0]
    unseen = count_ranks(position.deck[position.placed + (card is not None) :])
    pips = {
        index: (held.rank, HOME_OF[index])
        for index, held in enumerate(position.cells)
        if held and held.rank <= TEN
    }
    if card:
        by_zone = {HOME_OF[INDEX[move.args[0]]]: move for move in reversed(moves)}
        zone = min(sorted(by_zone), key=lambda z: danger([*pips.values(), (card.rank, z)], unseen))
        return by_zone[zone]
    spare = Counter(pips.values()) - Counter(_safest_clear(position, [*pips.values()], unseen))
    return next(move for move in moves if Counter(pips[INDEX[cell]] for cell in move.args) <= spare)


def _safest_clear(position: DarnIt, pips: list[Pip], unseen: list[int]) -> list[Pip]:
    """The pips to keep. There is a choice when a rank has more cards than partners."""
    kept = after_clearing(count_ranks(position.cells))
    ways = (
        sorted(set(combinations(sorted(pip for pip in pips if pip[0] == rank), kept[rank])))
        for rank in PAIRING
        if kept[rank]
    )
    tables = [list(chain(*way)) for way in product(*ways)]
    return tables[0] if len(tables) == 1 else min(tables, key=lambda left: danger(left, unseen))


def danger(pips: list[Pip], unseen: list[int]) -> float:
    """How bad a table is to go on filling. `unseen` counts the cards to come, by rank."""
    deck = sum(unseen)
    # A zone has one cell free of court cards for each of them that is still to come.
    empty = len(ZONES[CENTRE]) + sum(unseen[JACK:]) - len(pips)
    staying = _chances_of_staying(pips, unseen, empty)

    saved = len(ZONES[CENTRE]) - len(staying[CENTRE])
    total = -saved * (_EMPTY_CENTRE - _EMPTY_CENTRE_FADE * empty)
    total -= _STAYS_IN_CENTRE * sum(staying[CENTRE])
    for zone in (JACK, QUEEN, KING):
        courts = unseen[zone]
        room = courts - len(staying[zone])
        total += _at_least(room + 1, courts, empty, deck) * (1 if room else 1 + _FULL_ZONE)
        for blocked, chance in enumerate(_how_many(staying[zone])):
            overflow = _at_least(courts - blocked + 1, courts, empty + _TYPICAL_FILL, deck)
            total += _NEXT_FILL * chance * overflow
    return total


def _chances_of_staying(pips: list[Pip], unseen: list[int], draws: int) -> dict[int, list[float]]:
    """By zone, the chance that each pip still has no partner after this many more cards."""
    deck = sum(unseen)
    ranks = [rank for rank, _ in pips]
    chances: dict[int, list[float]] = {zone: [] for zone in ZONES}
    queued = [0] * (TEN + 1)
    # Partners go first to the zone that awaits the most court cards, and last to the centre.
    for rank, zone in sorted(pips, key=lambda pip: (-unseen[pip[1]], pip[1])):
        queued[rank] += 1
        if rank == TEN:
            wanted = 0
        elif rank == FIVE:
            wanted = queued[rank] + queued[rank] % 2
        else:
            wanted = queued[rank]
        missing = wanted - ranks.count(TEN - rank)
        chances[zone].append(1 - _at_least(missing, unseen[TEN - rank], draws, deck))
    return chances


def _how_many(chances: list[float]) -> list[float]:
    """The chance that none of these events happens, that one does, and so on, if independent."""
    spread = [1.0]
    for chance in chances:
        spread = [
            same * (1 - chance) + fewer * chance
            for same, fewer in zip([*spread, 0], [0, *spread], strict=True)
        ]
    return spread


@cache  # every argument is a small count of cards, so this stays small
def _at_least(hits: int, wanted: int, draws: int, deck: int) -> float:
    """The chance of so many hits or more, drawing from a deck that holds `wanted` good cards."""
    draws = min(draws, deck)
    ways = sum(
        comb(wanted, found) * comb(deck - wanted, draws - found)
        for found in range(max(hits, 0), min(wanted, draws) + 1)
    )
    return ways / comb(deck, draws)
