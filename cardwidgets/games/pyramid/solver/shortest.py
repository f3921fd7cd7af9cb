"""The search for the fewest moves: A*, where a step costs its draws, its redeal and its removal."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TypeAlias

from cardwidgets.games.pyramid.shape import KING
from cardwidgets.games.pyramid.solver.ledger import Ledger
from cardwidgets.games.pyramid.solver.model import (
    CARDS,
    LINE,
    LINE_BITS,
    PYRAMID,
    Model,
    bits,
    waste_top,
)
from cardwidgets.games.pyramid.solver.open_hand import HOPELESS, OpenHand

PASS = 32
Entry: TypeAlias = "tuple[int, int, int, int, Entry | None]"


class Shortest:
    def __init__(self, model: Model, ledger: Ledger, open_hand: OpenHand) -> None:
        self._model = model
        self._ledger = ledger
        self._open_hand = open_hand
        self._removals: dict[int, int] = {}

    def search(self) -> list[int] | None:
        model, ledger = self._model, self._ledger
        ledger.kings = model.kings & PYRAMID
        start = model.start - ledger.kings
        waiting: list[list[Entry]] = [[] for _ in range(200)]
        waiting[0].append((start, model.drawn, 0, 0, None))
        fewest = {start << 7 | model.drawn: 0}
        for total, bucket in enumerate(waiting):
            while bucket:
                state, time, cost, node, _ = entry = bucket.pop()
                if fewest[state << 7 | time] < cost:
                    continue
                if not state & model.must_go:
                    ledger.mark(node, "win")
                    states = []
                    e: Entry | None = entry
                    while e:
                        states.append(e[0])
                        e = e[4]
                    return states[::-1] + [state] * (not node)
                if not self._open_hand.clears(state):
                    continue
                steps = self._steps(state, time)
                for number, (child, then, moves) in enumerate(
                    steps, ledger.branch(node, state, steps)
                ):
                    moves += cost
                    key = child << 7 | then
                    if fewest.get(key, 999) > moves:
                        fewest[key] = moves
                        waiting[max(total, moves + self._bound(child, then))].append(
                            (child, then, moves, number, entry)
                        )
        return None

    def _bound(self, state: int, time: int) -> int:
        model = self._model
        if model.must_go == CARDS:
            return ((state & CARDS).bit_count() + (state & model.kings).bit_count()) // 2 + (
                (state & LINE) >> time % PASS
            ).bit_count()
        p = state & PYRAMID
        r = self._removals.get(p)
        if r is None:
            r = self._removals[p] = sum(
                max((p & model.of_rank[i]).bit_count(), (p & model.of_rank[KING - i]).bit_count())
                for i in range(1, 7)
            )
        return r

    def _steps(self, state: int, time: int) -> list[tuple[int, int, int]]:
        model = self._model
        line, drawn = state & LINE, time % PASS
        talon = line & 1 << drawn >> 1
        at_hand = talon | waste_top(line, max(drawn - 1, 0))
        if forced := model.forced(state, at_hand):
            return [(state - forced, time, 1)]
        if model.must_go == CARDS and (kings := model.kings & at_hand):
            return [(state - (kings & -kings), time, 1)]
        stock = line >> drawn << drawn
        reach = line if time // PASS < model.redeals else stock | at_hand
        this_pass = time - drawn
        pairs, with_line, _ = model.openings(state & PYRAMID)
        steps = [(state - weight, time, 1) for weight in pairs]
        lap = stock.bit_count() + 2
        for weight, partners in (*with_line, (0, model.kings)):
            for card in bits(partners & reach):
                if card & at_hand:
                    steps.append((state - weight - card, time, 1))
                elif card & stock:
                    steps.append(
                        (
                            state - weight - card,
                            this_pass + card.bit_length(),
                            (stock & card - 1).bit_count() + 2,
                        )
                    )
                else:
                    steps.append(
                        (
                            state - weight - card,
                            this_pass + PASS + card.bit_length(),
                            lap + (line & card - 1).bit_count() + 1,
                        )
                    )
        for _, card, weight in model.neighbours(line):
            if card == talon:
                steps.append((state - weight, time, 1))
            elif card & stock:
                steps.append(
                    (
                        state - weight,
                        this_pass + card.bit_length(),
                        (stock & card - 1).bit_count() + 2,
                    )
                )
            elif time // PASS < model.redeals:
                steps.append(
                    (
                        state - weight,
                        this_pass + PASS + card.bit_length(),
                        lap + (line & card - 1).bit_count() + 1,
                    )
                )
        return steps
