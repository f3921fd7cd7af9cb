"""`survey`: run a strategy, or the solver, over many deals."""

from __future__ import annotations

import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future, as_completed
from numbers import Integral
from typing import Any

from cardwidgets.analysis.strategy import Strategy
from cardwidgets.analysis.survey_job import Job, Played
from cardwidgets.analysis.survey_result import Survey
from cardwidgets.model.catalog import find_game
from cardwidgets.model.game import MOVE_LIMIT, Game
from cardwidgets.model.options import checked_options, merged_options
from cardwidgets.pictures.progress import progress_bar
from cardwidgets.pieces.decks import deal_number
from cardwidgets.pieces.errors import quoted
from cardwidgets.search.solve import check_limit


def survey(
    game: str | type[Game],
    deals: Iterable[int] = range(1, 1001),
    strategy: Strategy | None = None,
    executor: Executor | None = None,
    *,
    peek: bool = False,
    seed: int = 0,
    move_limit: int = MOVE_LIMIT,
    node_limit: int = 500_000,
    chunk_size: int | None = None,
    progress: bool = True,
    options: Mapping[str, Any] | None = None,
    **game_options: Any,
) -> Survey:
    """Play each deal with `strategy`, a function from a position to a move, or else solve it.

    The strategy sees the unseen cards reshuffled, unless `peek`. Rows depend only on the
    arguments, never on the executor or the clock. An interrupt returns the rows so far.
    """
    rules = find_game(game)
    if not isinstance(deals, Iterable) or isinstance(deals, str):
        raise TypeError(f"deals must be deal numbers, such as range(1, 101), not {quoted(deals)}")
    if strategy is not None and not callable(strategy):
        raise TypeError(f"a strategy is a function of a position, not {quoted(strategy)}")
    for name, limit in (("move_limit", move_limit), ("node_limit", node_limit)):
        check_limit(name, limit, Integral, required=True)
    check_limit("chunk_size", chunk_size, Integral)
    numbers = [deal_number(deal) for deal in deals]
    chosen = checked_options(rules, merged_options(options, game_options))
    job = Job(rules, chosen, strategy, peek, seed, move_limit, node_limit)
    return _run(job, numbers, executor, chunk_size, progress)


def _run(
    job: Job, deals: list[int], executor: Executor | None, chunk_size: int | None, progress: bool
) -> Survey:
    chunks: dict[int, list[Played]] = {}
    quiet: dict[str, Any] = {} if progress else {"disable": True}
    with progress_bar(total=len(deals), unit=" deals", delay=0.5, **quiet) as bar:

        def keep(index: int, played: list[Played]) -> None:
            chunks[index] = played
            bar.update(len(played))

        try:
            if executor is None:
                for index, deal in enumerate(deals):
                    keep(index, [job.play(deal)])
            else:
                size = chunk_size or max(1, min(500, len(deals) // 64))
                _spread(
                    job, [deals[i : i + size] for i in range(0, len(deals), size)], executor, keep
                )
        except KeyboardInterrupt:
            pass
        except Exception as error:
            if not chunks:
                raise
            account = "".join(traceback.format_exception(error))
            warnings.warn(f"the survey stopped early, and kept its rows.\n{account}", stacklevel=3)
    return Survey(job, [row for index in sorted(chunks) for row in chunks[index]], len(deals))


def _spread(
    job: Job,
    chunks: Sequence[Sequence[int]],
    executor: Executor,
    keep: Callable[[int, list[Played]], None],
) -> None:
    # A Dask client's own futures are not the standard kind, but its executor's are.
    executor = getattr(executor, "get_executor", lambda: executor)()
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures Executor, not {quoted(executor)}")
    futures: dict[Future[list[Played]], int] = {}
    try:
        for index, chunk in enumerate(chunks):
            futures[executor.submit(job, chunk)] = index
        for future in as_completed(futures):
            keep(futures.pop(future), future.result())
    finally:
        for future, index in futures.items():
            future.cancel()
            if future.done() and not future.cancelled() and future.exception() is None:
                keep(index, future.result())
