"""The part of a survey that runs on a worker: play some deals, and give a row for each."""

from __future__ import annotations

import pickle
import random
import re
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from cardwidgets.core.errors import described
from cardwidgets.core.game import Game
from cardwidgets.search.solve import solve
from cardwidgets.search.strategy import Strategy, ask

Outcome = Literal["won", "lost", "undecided"]

# `random` belongs to the whole process, so worker threads take turns with it.
_GLOBAL_RANDOM = threading.RLock()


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
        # Plain pickle cannot carry a function or a class that was defined in a notebook.
        import cloudpickle

        return _PackedJob, (cloudpickle.dumps(vars(self)),)

    def play(self, deal: int) -> Played:
        position = self.game.deal(deal, **self.options)
        if self.strategy is None:
            return self._solve(deal, position)
        with _seeded(f"{self.seed} {deal}"):
            return self._follow(self.strategy, deal, position)

    def _solve(self, deal: int, position: Game) -> Played:
        solution = solve(position, time_limit=None, node_limit=self.node_limit, progress=False)
        line = ""
        for move in solution.moves:
            line += chr(position._moves().index(move))
            position = position._after(move)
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
            line += chr(position._moves().index(move))
            position = position._after(move)
        outcome: Outcome = "undecided" if position.status == "playing" else position.status
        return Row(deal, outcome, len(line), None, None), line


@dataclass(frozen=True)
class _PackedJob:
    """Unpacked only where it runs: unpacking defines the user's classes over again."""

    packed: bytes

    def __call__(self, deals: Sequence[int]) -> list[Played]:
        return Job(**pickle.loads(self.packed))(deals)


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """Seed `random`, and NumPy's if it is in use, and afterwards put them back as they were."""
    with _GLOBAL_RANDOM:
        numpy = getattr(sys.modules.get("numpy"), "random", None)
        saved, numpy_saved = random.getstate(), numpy and numpy.get_state()
        random.seed(seed)
        numpy_seed = random.getrandbits(32)
        if numpy:
            numpy.seed(numpy_seed)
        try:
            yield
        finally:
            random.setstate(saved)
            if numpy:
                numpy.set_state(numpy_saved)
