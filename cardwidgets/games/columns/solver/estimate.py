"""How far from won a state looks. This only orders the search, so it can cost time but no win."""

from __future__ import annotations

from typing import NamedTuple

from cardwidgets.games.columns.solver.model import CODES, DOWN, RANK, UNSEEN, Model, State


class Weights(NamedTuple):
    """What each feature of a state adds to its score."""

    #: Each card in a column, and more for one that is face down.
    card: float
    hidden: float
    #: A column's first card, for each rank that it is short of a king.
    low_base: float
    #: A card that cannot be lifted with the one under it, and more if it does not even build on it.
    loose: float
    misfit: float
    #: A loose card: for each rank that it is above the column's lowest, for each rank that the
    #: lowest is short of a king, and for each card below that it could be built on.
    gap: float
    burying: float
    over_base: float
    #: A card in a run: for each rank that the column's lowest is short of a king.
    riding: float
    #: Any card over a lower one, and over a lower one of its own suit.
    over_lower: float
    over_suit: float
    cell: float
    talon: float
    empty_column: float
    #: Divided by one more than the number of empty cells and columns.
    cramped: float
    #: Each rank between the highest foundation and the lowest.
    uneven: float
    #: Each step taken so far, which keeps lines short.
    step: float


#: Fitted to FreeCell deals from 100,001 up, by the positions that the search needed.
GOING_HOME = Weights(
    card=0.3, hidden=3, low_base=0.2, loose=3.1, misfit=0, gap=0.14, burying=0.13, over_base=0.6,
    riding=0.09, over_lower=0.7, over_suit=0, cell=4.1, talon=4, empty_column=-2.7, cramped=6.3,
    uneven=-0.7, step=1.3,
)  # fmt: skip
#: Fitted likewise to Spider.
WHOLE_SUITS = Weights(
    card=0.2, hidden=2, low_base=0.05, loose=2, misfit=2, gap=0, burying=0, over_base=0,
    riding=0, over_lower=0.3, over_suit=0, cell=2.6, talon=4, empty_column=-2, cramped=6,
    uneven=0, step=0.5,
)  # fmt: skip


class Estimate(dict[bytes, float]):
    """Call it for a state's score. It is also the table of the columns that it has scored."""

    def __init__(self, model: Model, weights: Weights | None = None) -> None:
        self.weights = weights = weights or (WHOLE_SUITS if model.book.whole_suits else GOING_HOME)
        self._model = model
        self._top = len(model.book.ranks)
        self._uneven: dict[bytes, float] = {}
        self[b""] = 0.0

    def __call__(self, state: State) -> float:
        columns, cells, home, talon, _ = state
        weights = self.weights
        empty = columns.count(b"")
        uneven = self._uneven.get(home)
        if uneven is None:
            spread = max(home) // RANK - min(home) // RANK if home else 0
            uneven = self._uneven[home] = weights.uneven * spread
        return (
            sum(map(self.__getitem__, columns))
            + weights.cell * len(cells)
            + weights.talon * len(talon)
            + weights.empty_column * empty
            + weights.cramped / (1 + empty + self._model.book.cells - len(cells))
            + uneven
        )

    def __missing__(self, column: bytes) -> float:
        weights, model = self.weights, self._model
        under = column[:-1]
        card = column[-1] & ~DOWN
        rank = card // RANK
        score = self[under] + weights.card + weights.hidden * (column[-1] & DOWN)
        if card == UNSEEN:
            score += weights.loose + weights.misfit
        elif not under:
            score += weights.low_base * (self._top - rank)
        else:
            below = under[-1] & ~DOWN
            lowest = min(min(under) // RANK, self._top)
            if rank > lowest:
                score += weights.over_lower
                if not _LOWER_OF_SUIT[card].isdisjoint(under):
                    score += weights.over_suit
            builds = card in model.builders[below]
            if builds and card in model.riders[below]:
                score += weights.riding * (self._top - lowest)
            else:
                score += weights.loose + weights.burying * (self._top - lowest)
                if not builds:
                    score += weights.misfit
                if rank > lowest:
                    score += weights.gap * (rank - lowest)
                if not model.bases[card].isdisjoint(under):
                    score += weights.over_base
        self[column] = score
        return score


_LOWER_OF_SUIT = [
    frozenset(lower + down for lower in range(code - RANK, 0, -RANK) for down in (0, DOWN))
    for code in CODES
]
