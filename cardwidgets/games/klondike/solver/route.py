"""From the order in which a win moves its cards to a line that looks like good play.

The search sends home all that it can, takes cards back, and goes round the stock as if that were
free. Only its order of cards is kept. That is rearranged to take cards as they come, and then the
trips to and from the foundations are worked out afresh, so that few cards come back.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from cardwidgets.games.klondike.solver.model import Model, State, below, bits, foundations
from cardwidgets.games.klondike.solver.steps import variants_of


class Hop(NamedTuple):
    """A card going home or to a column, and the state before it does."""

    card: int
    home: bool
    state: State


_Trail = tuple["_Trail", int, bool, State] | None


def route(
    model: Model, state: State, cards: Sequence[int], due: int | None, *, eager: bool
) -> list[Hop] | None:
    """The hops that move these cards in order and leave `due` wanted at home, or None.

    With no `due` it stops at the last card. If `eager`, safe cards go home as soon as they can.
    """
    waiting: deque[tuple[int, State, _Trail]] = deque([(0, state, None)])
    met = set()
    while waiting:
        done, state, trail = waiting.pop()
        loose, locked, stock, wanted = state
        if (done, wanted) in met:
            continue
        met.add((done, wanted))
        if done == len(cards) and due in (None, wanted):
            return _hops(trail)
        free, welcome = model.room(loose, locked)
        safe, returnable = foundations(wanted) if eager else (0, below(wanted))
        ready = loose & wanted & free
        if ready & safe:
            card = next(bits(ready & safe))
            waiting.append((done, model.moved(state, card, True), (trail, card, True, state)))
            continue
        for card in bits(returnable & welcome):
            waiting.appendleft((done, model.moved(state, card, False), (trail, card, False, state)))
        for card in bits(ready):
            waiting.append((done, model.moved(state, card, True), (trail, card, True, state)))
        card = cards[done] & (locked | stock) if done < len(cards) else 0
        for home, allowed in (False, welcome & ~safe), (True, wanted & (stock | free)):
            if card & allowed:
                after = model.moved(state, card, home)
                waiting.append((done + 1, after, (trail, card, home, state)))
    return None


def _hops(trail: _Trail) -> list[Hop]:
    hops = []
    while trail:
        trail, card, home, state = trail
        hops.append(Hop(card, home, state))
    return hops[::-1]


def good_route(model: Model, win: list[int]) -> list[Hop]:
    """The hops of a whole win, with each card played as early as does no harm."""
    all_home = model.kings << 4
    steps = _lasting(route(model, model.start, win, all_home, eager=True) or [])
    drawn = model.drawn
    for index in range(len(steps)):
        steps[index:] = _with_nearest_first(model, steps[index:], drawn)
        card, _, (_, _, stock, _) = steps[index]
        if card & stock:
            drawn = model.place_of(card, stock)
    return route(model, model.start, [step.card for step in steps], all_home, eager=True) or []


def _lasting(hops: list[Hop]) -> list[Hop]:
    """Those that move a locked card, or one of the stock's."""
    return [hop for hop in hops if hop.card & (hop.state[1] | hop.state[2])]


def _with_nearest_first(model: Model, steps: list[Hop], drawn: int) -> list[Hop]:
    """The same steps, led by the one that needs the fewest draws, if the rest still follow."""
    state = steps[0].state
    _, locked, stock, _ = state
    cards = [step.card for step in steps]
    if cards[0] & locked:
        return steps
    movable = 0
    for wanted, (_, _, welcome) in variants_of(model, state).items():
        movable |= (wanted | welcome) & (locked | model.in_reach(stock, drawn))
    for card in sorted(bits(movable), key=lambda c: (_turns(model, [c], stock, drawn), c & stock)):
        index = cards.index(card)
        if not index:
            break
        early, late = [card, *cards[:index]], steps[index + 1 :]
        # With threes, another order may put a later card out of reach, or further off.
        turns = _turns(model, early + cards[index + 1 :], stock, drawn)
        if model.draw == 1 or turns <= _turns(model, cards, stock, drawn):
            due = late[0].state[3] if late else None
            if hops := route(model, state, early, due, eager=True):
                return _lasting(hops) + late
    return steps


def _turns(model: Model, cards: list[int], stock: int, drawn: int) -> float:
    """The draws and recycles that it takes to play these cards in order."""
    total = 0
    for card in cards:
        if card & stock:
            turns = model.turns_to(card, stock, drawn)
            if turns is None:
                return float("inf")
            total, stock, drawn = total + turns, stock ^ card, model.place_of(card, stock)
    return total
