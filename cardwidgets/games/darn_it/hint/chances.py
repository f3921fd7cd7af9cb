"""The chances behind the hint.

Every argument is a small count of cards, so the caches cannot grow past a fixed size.
"""

from functools import cache
from math import comb

#: For each court rank, in sorted order: (its cards still to come, the empty cells of its zone).
Zones = tuple[tuple[int, int], ...]


@cache
def surviving_fill(zones: Zones, centre: int, pips: int) -> float:
    """The chance that every court card in this fill finds a cell, if nothing else matters.

    `centre` counts the centre's empty cells, and `pips` the unseen cards from ace to ten.
    """
    deck = pips + sum(courts for courts, _ in zones)
    if not deck or not (centre or any(room for _, room in zones)):
        return 1.0
    after_court = after_pip = 0.0
    for index, (courts, room) in enumerate(zones):
        if room:
            others = zones[:index] + zones[index + 1 :]
            home = tuple(sorted([*others, (courts - 1, room - 1)]))
            after_court += courts * surviving_fill(home, centre, pips)
            if pips and not centre:
                blocked = tuple(sorted([*others, (courts, room - 1)]))
                after_pip = max(after_pip, surviving_fill(blocked, centre, pips - 1))
    if pips and centre:
        # No court card can use the centre, so for this fill it is always the best place.
        after_pip = surviving_fill(zones, centre - 1, pips - 1)
    return (after_court + pips * after_pip) / deck


@cache
def at_least(hits: int, wanted: int, draws: int, deck: int) -> float:
    """The chance of so many hits or more, drawing from a deck that holds `wanted` good cards."""
    draws = min(draws, deck)
    ways = sum(
        comb(wanted, found) * comb(deck - wanted, draws - found)
        for found in range(max(hits, 0), min(wanted, draws) + 1)
    )
    return ways / comb(deck, draws)


def how_many(chances: list[float]) -> list[float]:
    """The chance that none of these events happens, that one does, and so on, if independent."""
    spread = [1.0]
    for chance in chances:
        spread = [
            same * (1 - chance) + fewer * chance
            for same, fewer in zip([*spread, 0], [0, *spread], strict=True)
        ]
    return spread
