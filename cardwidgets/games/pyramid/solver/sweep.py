"""The search for any win.

A step draws until a pair is free, and removes it. Kings are left out: each goes as soon as it is
free, which costs nothing and can only free other cards.

A *time* is `PASS` for each redeal made, plus the place in the line just after the top of the
waste. The next card counts as on the talon, since drawing onto an empty talon hides nothing.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TypeAlias

from cardwidgets.games.pyramid.solver.last_pass import NO_WAY_BACK, LastPass
from cardwidgets.games.pyramid.solver.ledger import Ledger
from cardwidgets.games.pyramid.solver.model import CARDS, LINE, PYRAMID, Model, waste_top
from cardwidgets.games.pyramid.solver.open_hand import HOPELESS, OpenHand

PASS = 32
_NEVER = 1 << 20

_SEEN = "the same cards were left before, no later in the stock"
_STUCK = "no pair can be reached with the draws and redeals that are left"
_FORCED = "a free card's only possible partner is free too, so nothing else need be tried"

#: (time, state, node number, the parent's entry)
Entry: TypeAlias = "tuple[int, int, int, Entry | None]"


class Sweep:
    """Sweeps from full tables to empty ones, taking the earliest few positions of each size.

    Each sweep takes twice as many as the last. The narrow ones find most wins at once, without
    sinking into one bad opening as depth-first search does; the wide ones exhaust the rest.
    """

    def __init__(self, model: Model, ledger: Ledger, open_hand: OpenHand) -> None:
        self._model = model
        self._ledger = ledger
        self._open_hand = open_hand
        start = model.start - model.kings
        time = waste_top(start, model.waste).bit_length()
        self._root: Entry = (time, start, 0, None)
        self._earliest = {start: time}
        #: The waiting entries: a heap for each number of cards that must still go.
        self._waiting: list[list[Entry]] = [[] for _ in range(self._size(start))]
        self._waiting.append([self._root])
        self._expanded: list[Entry] = []

    def search(self) -> list[int] | None:
        """The states along a win, or None if there is none."""
        model, start = self._model, self._root[1]
        if not self._size(start):
            return self._won(self._follow(self._root, [start]))
        last_pass = model.redeals * PASS
        patience = PATIENCE[min(model.redeals, 2)] if model.must_go == CARDS else _NEVER
        width = 1
        while any(self._waiting):
            if width > patience:
                return self._meet(last_pass)
            if win := self._sweep(width, last_pass + PASS):
                return self._won(win)
            width *= 2
        return None

    def _sweep(self, width: int, horizon: int) -> Entry | None:
        """Expand up to `width` entries of each size, keeping to times before `horizon`."""
        ledger, earliest, waiting = self._ledger, self._earliest, self._waiting
        must_go, tracing = self._model.must_go, ledger.tracing
        for heap in waiting[:0:-1]:
            quota = width
            while heap and quota and heap[0][0] < horizon:
                time, state, node, _ = entry = heappop(heap)
                if earliest[state] < time:
                    ledger.mark(
                        node, "duplicate", "the same cards were then left earlier in the stock"
                    )
                    continue
                if not self._open_hand.clears(state):
                    ledger.mark(node, "pruned", HOPELESS)
                    continue
                quota -= 1
                self._expanded.append(entry)
                steps = self._forced_step(state, time)
                if steps:
                    ledger.mark(node, "expanded", _FORCED)
                elif not (steps := self._steps(state, time, time + PASS < horizon)):
                    self._mark_stuck(node, horizon)
                for number, (child, then) in enumerate(steps, ledger.branch(node, state, steps)):
                    # Draws lead from an earlier time to any later one, so the earliest is enough.
                    if earliest.get(child, _NEVER) > then:
                        earliest[child] = then
                        size = (child & must_go).bit_count()
                        heappush(waiting[size], (then, child, number, entry))
                    elif tracing:
                        ledger.mark(number, "duplicate", _SEEN)
                if waiting[0]:
                    return waiting[0][0]
        return None

    def _forced_step(self, state: int, time: int) -> list[tuple[int, int]]:
        line, place = state & LINE, time % PASS
        ahead = line >> place << place
        forced = self._model.forced(state, ahead & -ahead | 1 << place >> 1)
        if not forced:
            return []
        return [(state - forced, time - place + ((line ^ ahead) & ~forced).bit_length())]

    def _steps(self, state: int, time: int, may_redeal: bool) -> list[tuple[int, int]]:
        """Each pair within reach, as (the state without it, the time then)."""
        line, place = state & LINE, time % PASS
        this_pass, next_pass = time - place, time - place + PASS
        top = 1 << place >> 1
        reach = line if may_redeal or not top else line & -top
        pairs, with_line, _ = self._model.openings(state & PYRAMID)
        steps = [(state - weight, time) for weight in pairs]
        for weight, partners in with_line:
            partners &= reach
            while partners:
                card = partners & -partners
                partners ^= card
                then = (next_pass if card < top else this_pass) + (line & card - 1).bit_length()
                steps.append((state - weight - card, then))
        for card, _, weight in self._model.neighbours(line):
            if card & reach:
                then = (next_pass if card < top else this_pass) + (line & card - 1).bit_length()
                steps.append((state - weight, then))
        return steps

    def _meet(self, last_pass: int) -> list[int] | None:
        """Exhaust the passes before the last, and search that one backward to meet them."""
        if last_pass:
            if win := self._sweep(-1, last_pass):
                return self._won(win)
            origins = {entry[1]: entry for entry in self._expanded if entry[0] < last_pass}
            place = 0
        else:
            origins, place = {self._root[1]: self._root}, self._root[0]
        path = LastPass(self._model, self._ledger, self._open_hand, [*origins], place).search()
        if path:
            return self._won(self._follow(origins[path[0]], path[1:]))
        if self._ledger.tracing:
            for heap in self._waiting:
                for _, _, node, _ in heap:
                    self._ledger.mark(node, "pruned", NO_WAY_BACK)
        return None

    def _mark_stuck(self, node: int, horizon: int) -> None:
        if horizon > self._model.redeals * PASS:
            self._ledger.mark(node, "dead end", _STUCK)
        else:
            self._ledger.mark(
                node, "pruned", "only the last pass is left, which is searched backward"
            )

    def _follow(self, entry: Entry, states: list[int]) -> Entry:
        for state in states:
            entry = (_NEVER, state, self._ledger.branch(entry[2], entry[1], [(state,)]), entry)
        return entry

    def _won(self, win: Entry) -> list[int]:
        self._ledger.mark(win[2], "win")
        states = []
        entry: Entry | None = win
        while entry:
            states.append(entry[1])
            entry = entry[3]
        return states[::-1]

    def _size(self, state: int) -> int:
        return (state & self._model.must_go).bit_count()


PATIENCE = [2, 64, 1024]
