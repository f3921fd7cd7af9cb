"""`solve`: choose a search, run it within its limits, and check its line against the rules."""

from collections.abc import Iterable
from numbers import Integral, Real

from cardwidgets.model.game import Game, require_position
from cardwidgets.model.inheritance import drop_stale_shortcuts
from cardwidgets.pieces.errors import listed, quoted
from cardwidgets.pieces.move import Move
from cardwidgets.search.algorithms import ALGORITHMS
from cardwidgets.search.meter import LimitReached, Meter
from cardwidgets.search.problem import Heuristic, Problem
from cardwidgets.search.solution import Solution
from cardwidgets.traces.trace import Trace

TUNED = "tuned"

# A search remembers its nodes, so these bound its memory. A tuned solver's nodes are smaller.
_PLAIN_NODE_LIMIT = 500_000
_TUNED_NODE_LIMIT = 5_000_000


def solve(
    position: Game,
    *,
    algorithm: str | None = None,
    heuristic: Heuristic | None = None,
    shortest: bool = False,
    trace: bool = False,
    time_limit: float | None = 30,
    node_limit: int | None = None,
    progress: bool = True,
) -> Solution:
    """Decide whether a position can be won, with every card known.

    `algorithm` is "tuned" (the default, if the game has a solver of its own), "dfs", "bfs",
    "greedy" or "astar". The last two take a `heuristic`, from a position to a number.
    With no `node_limit`, one that bounds memory applies.
    """
    position = require_position(position, "solve")
    # A class can gain new rules after it is defined.
    drop_stale_shortcuts(type(position), Game)
    algorithm = _choose(position, algorithm, heuristic, shortest)
    check_limit("time_limit", time_limit, Real)
    check_limit("node_limit", node_limit, Integral)
    meter = Meter(
        shortest=shortest,
        trace=Trace(position) if trace else None,
        time_limit=time_limit,
        node_limit=node_limit or (_TUNED_NODE_LIMIT if algorithm == TUNED else _PLAIN_NODE_LIMIT),
        progress=progress,
    )
    line: Iterable[Move] | None = None
    limit = None
    try:
        line = _search(position, algorithm, heuristic, meter)
    except LimitReached as reached:
        limit = str(reached)
    finally:
        meter.close()
    return Solution(
        start=position,
        winnable=None if limit else line is not None,
        moves=() if line is None else _proved(position, line),
        algorithm=algorithm,
        shortest=shortest,
        nodes=meter.nodes,
        seconds=meter.seconds,
        limit=limit,
        trace=meter.trace,
    )


def check_limit(name: str, value: float | None, kind: type, *, required: bool = False) -> None:
    """Refuse a limit that is not a number of this kind above zero, or else None."""
    if value is None and not required:
        return
    if isinstance(value, kind) and not isinstance(value, bool) and value and value > 0:
        return
    number = "a whole number" if kind is Integral else "a number"
    raise ValueError(f"{name} must be {number} above 0, not {quoted(value)}")


def _choose(
    position: Game, algorithm: str | None, heuristic: Heuristic | None, shortest: bool
) -> str:
    tuned = [] if position.tuned_solver is None else [TUNED]
    if heuristic is not None and not callable(heuristic):
        raise TypeError(f"heuristic must be a function of a position, not {quoted(heuristic)}")
    if algorithm is None:
        algorithm = "astar" if heuristic else TUNED if tuned else "bfs" if shortest else "dfs"
    if algorithm not in (allowed := [*tuned, *ALGORITHMS]):
        raise ValueError(
            f"for {position.title}, algorithm must be {listed(map(repr, allowed))}, "
            f"not {quoted(algorithm)}"
        )
    if heuristic and algorithm not in ("greedy", "astar"):
        raise ValueError(f"{algorithm!r} uses no heuristic; 'greedy' and 'astar' do")
    if shortest and algorithm in ("dfs", "greedy"):
        able = listed(map(repr, [*tuned, "bfs", "astar"]))
        raise ValueError(f"{algorithm!r} cannot promise the shortest line; use {able}")
    if shortest and heuristic:
        raise ValueError(
            "'astar' cannot promise the shortest line with a heuristic that might overestimate; "
            "leave out heuristic= to use the game's own"
        )
    return algorithm


def _search(
    position: Game, algorithm: str, heuristic: Heuristic | None, meter: Meter
) -> Iterable[Move] | None:
    if algorithm == TUNED and position.tuned_solver is not None and position.status == "playing":
        return position.tuned_solver(meter)
    search = ALGORITHMS.get(algorithm, ALGORITHMS["dfs"])
    goal = search(Problem(position, meter, heuristic))
    return None if goal is None else goal.line()


def _proved(position: Game, line: Iterable[Move]) -> tuple[Move, ...]:
    end = position.play(line)
    if end.status != "won":
        raise RuntimeError(f"{position.title}'s solver gave a line that does not win")
    return end.history[len(position.history) :]
