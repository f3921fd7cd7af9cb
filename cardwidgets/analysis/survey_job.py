"""The part of a survey that runs on a worker: play some deals, and give a row for each."""

from __future__ import annotations

import pickle
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from cardwidgets.analysis.seeding import pack, seeded
from cardwidgets.analysis.strategy import Strategy, ask
from cardwidgets.model import fast
from cardwidgets.model.game import Game
from cardwidgets.pieces.errors import described
from cardwidgets.search.solve import solve

Outcome = Literal["won", "lost", "undecided"]


class Row(NamedTuple):
    """One deal's result. `nodes` is the solver's; `error` is a strategy's."""

    deal: int
    outcome: Outcome
    moves: int
    nodes: int | None
    error: str | None


#: A row, and its line: each move as the character whose code is its index in `moves()`.
Played = tuple[Row, str]


@dataclass(frozen=True)
class Job:
    game: type[Game]
    options: dict[str, Any]
    strategy: Strategy | None
    peek: bool
    seed: int
    move_limit: int
    node_limit: int

    def __call__(self, deals: Sequence[int]) -> list[Played]:
        return [self.play(deal) for deal in deals]

    def __reduce__(self) -> tuple[Any, ...]:
        return _PackedJob, (pack(vars(self)),)

    def play(self, deal: int) -> Played:
        try:
            position = self.game.deal(deal, **self.options)
            if self.strategy is None:
                return self._solve(deal, position)
            with seeded(f"{self.seed} {deal}"):
                return self._follow(self.strategy, deal, position)
        except Exception as error:
            raise RuntimeError(f"in deal {deal}, the rules raised {described(error)}") from error

    def _solve(self, deal: int, position: Game) -> Played:
        solution = solve(position, time_limit=None, node_limit=self.node_limit, progress=False)
        line = ""
        for move in solution.moves:
            line += chr(fast.legal(position).index(move))
            position = fast.after(position, move)
        outcomes: dict[bool | None, Outcome] = {True: "won", False: "lost", None: "undecided"}
        return Row(deal, outcomes[solution.winnable], len(line), solution.nodes, None), line

    def _follow(self, strategy: Strategy, deal: int, position: Game) -> Played:
        blindfold = None if self.peek else random.Random(f"blindfold {self.seed} {deal}")
        line = ""
        while position.status == "playing" and len(line) < self.move_limit:
            try:
                move = ask(strategy, position, blindfold)
            except (Exception, SystemExit) as error:
                # An object's address would differ from run to run.
                text = re.sub(r" at 0x[0-9a-fA-F]+", "", described(error))
                return Row(deal, "lost", len(line), None, text), line
            line += chr(fast.legal(position).index(move))
            position = fast.after(position, move)
        outcome: Outcome = "undecided" if position.status == "playing" else position.status
        return Row(deal, outcome, len(line), None, None), line


@dataclass(frozen=True)
class _PackedJob:
    """Unpacked only where it runs: unpacking defines the user's classes over again."""

    packed: bytes

    def __call__(self, deals: Sequence[int]) -> list[Played]:
        return Job(**pickle.loads(self.packed))(deals)
