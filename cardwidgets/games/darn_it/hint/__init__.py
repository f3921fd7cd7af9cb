"""The hint: leave the table on which a court card is least likely to find its zone blocked.

Of the deck it knows only how many cards of each rank are unseen, as a player who counts cards does.
"""

from __future__ import annotations

from collections import Counter
from itertools import chain, combinations, product
from math import fsum, log
from typing import TYPE_CHECKING

from cardwidgets.games.darn_it.hint.chances import at_least, how_many, surviving_fill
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
from cardwidgets.games.darn_it.solver.rounds import PAIRING, after_clearing, count_ranks
from cardwidgets.pieces.move import Move

if TYPE_CHECKING:
    from cardwidgets.games.darn_it.rules import DarnIt

#: A card from ace to ten on the table, as (rank, zone).
Pip = tuple[int, int]

# A table's danger is mostly the risk of losing in this fill or the next. These weights add what
# those two miss. They were fitted by playing random shuffles, not numbered deals.
_FULL_ZONE = 0.3  # a loss: the chance that a court card comes for a zone that is already full
_STAYS_IN_CENTRE = 0.15  # a gain: a pip that outlasts the clear, where it blocks nothing
_EMPTY_CENTRE = 0.11  # a gain: a centre cell saved for such a pip,
_EMPTY_CENTRE_FADE = 0.006  # less this for each empty cell on the table

_TYPICAL_FILL = 5
_HOPELESS = 1e-9
_COURTS = (JACK, QUEEN, KING)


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
    # Each court card still to come has a cell waiting, which is empty unless a pip is in it.
    empty = len(ZONES[CENTRE]) + sum(unseen[JACK:]) - len(pips)
    staying = _chances_of_staying(pips, unseen, empty)
    saved = len(ZONES[CENTRE]) - len(staying[CENTRE])
    zones = [(unseen[zone], unseen[zone] - len(staying[zone])) for zone in _COURTS]

    survival = surviving_fill(tuple(sorted(zones)), saved, sum(unseen[:JACK]))
    total = -log(max(survival, _HOPELESS))
    for zone, (courts, room) in zip(_COURTS, zones, strict=True):
        # The next fill loses if it brings more court cards than the clear has left cells for.
        for blocked, chance in enumerate(how_many(staying[zone])):
            total += chance * at_least(courts - blocked + 1, courts, empty + _TYPICAL_FILL, deck)
        if not room:
            total += _FULL_ZONE * at_least(1, courts, empty, deck)
    total -= _STAYS_IN_CENTRE * fsum(staying[CENTRE])
    total -= saved * (_EMPTY_CENTRE - _EMPTY_CENTRE_FADE * empty)
    # Rounding lets equal dangers tie, whatever order their terms were added in.
    return round(total, 9)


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
        chances[zone].append(1 - at_least(missing, unseen[TEN - rank], draws, deck))
    return chances
