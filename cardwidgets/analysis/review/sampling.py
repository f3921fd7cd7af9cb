"""Sharing a review's time among the positions of a game."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import NamedTuple

from cardwidgets.analysis.odds import without_sampling
from cardwidgets.analysis.odds.result import Odds
from cardwidgets.analysis.odds.sample import ENOUGH_GAMES, Sample
from cardwidgets.analysis.odds.slices import Stopwatch, Work
from cardwidgets.analysis.strategy import Strategy
from cardwidgets.records.record import Record

#: Going back from the end, exact searches stop after this many in a row have proved too large.
_PATIENCE = 3


class Sampling(NamedTuple):
    strategy: Strategy | None
    games: int
    seed: int
    stopwatch: Stopwatch
    #: How many times the time limit may go by while there are too few games for a verdict.
    overtime: float = 1


def find_odds(
    record: Record, quiet: Sequence[bool], sampling: Sampling
) -> Generator[float | None, None, list[Odds | Sample]]:
    """Each position's odds, or its sample. `quiet` says which moves turn no card."""
    strategy, games, seed, stopwatch, overtime = sampling
    found: list[Odds | Sample] = []
    failures = 0
    for position in reversed(record.positions):
        # Searches must leave time for the sample.
        search = failures < _PATIENCE and stopwatch.used < 0.5
        known = yield from without_sampling(position, strategy, search=search)
        failures = 0 if known else failures + 1
        found.insert(0, known or Sample(position, strategy, seed, games))
        yield 0.1 * len(found) / len(record.positions)
    samples = [source for source in reversed(found) if isinstance(source, Sample)]
    enough = min(games, ENOUGH_GAMES)
    first_share = stopwatch.used + (overtime - stopwatch.used) / enough
    for sample in samples:
        if not (yield from stopwatch.within_limit(sample.play_one(), first_share)):
            yield from stopwatch.within_limit(_narrowed(record, quiet, found), overtime)
            break
    # A game at a time from each position, so that a limit cuts every sample alike.
    while samples := [sample for sample in samples if sample.games < sample.wanted]:
        fewest = min(sample.games for sample in samples)
        share = overtime if fewest < enough else 1
        for count, sample in enumerate(samples):
            if sample.games == fewest:
                if not (yield from stopwatch.within_limit(sample.play_one(), share)):
                    return found
                played = fewest + count / len(samples)
                timed = max(min(stopwatch.used, played / enough), stopwatch.used / overtime)
                yield 0.1 + 0.9 * min(max(played / games, timed), 1)
    return found


def _narrowed(record: Record, quiet: Sequence[bool], found: list[Odds | Sample]) -> Work[None]:
    """With no time for every move, try only the one played and the strategy's own."""
    for index, sample in enumerate(found):
        if isinstance(sample, Sample):
            own, played = sample.own_move(), record.moves[index : index + 1]
            sample.narrow(own, *played)
            if played == (own,) and quiet[index]:
                sample.wanted = 0
            yield
