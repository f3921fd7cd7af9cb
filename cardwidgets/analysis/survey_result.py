"""`Survey`: a row for each deal, and what the rows add up to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import Any

from cardwidgets.analysis.survey_chart import running_rate_svg, wilson_interval
from cardwidgets.analysis.survey_job import Job, Played, Row
from cardwidgets.pictures.html import html_table
from cardwidgets.pieces.errors import counted, quoted
from cardwidgets.records.record import Record


class Survey:
    """The result of `survey`. `played` is `wins + losses + undecided`."""

    def __init__(self, job: Job, played: Sequence[Played], asked: int) -> None:
        self._job = job
        self._asked = asked
        self._lines = {row.deal: (line, row.error) for row, line in played}
        self.rows: tuple[Row, ...] = tuple(row for row, _ in played)
        outcomes = Counter(row.outcome for row in self.rows)
        self.played = len(self.rows)
        self.wins = outcomes["won"]
        self.losses = outcomes["lost"]
        #: Deals that reached the limit on nodes or moves.
        self.undecided = outcomes["undecided"]
        #: Deals lost because the strategy raised, or chose an illegal move.
        self.errors = sum(row.error is not None for row in self.rows)
        #: Whether the survey stopped before its last deal.
        self.interrupted = self.played < asked

    @property
    def win_rate(self) -> float:
        """The share of all deals that were won, from 0 to 1."""
        return self.wins / self.played if self.played else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval. Its top allows that every undecided deal is a win."""
        return wilson_interval(self.wins, self.undecided, self.played)

    def record(self, deal: int) -> Record:
        """The moves that were played in one deal."""
        if deal not in self._lines:
            raise ValueError(f"deal {quoted(deal)} is not in this survey")
        line, error = self._lines[deal]
        start = position = self._job.game.deal(deal, **self._job.options)
        for choice in line:
            position = position.play(position.moves()[ord(choice)])
        return Record(start, position.history, note=error or "")

    def to_pandas(self) -> Any:
        """The rows as a DataFrame. This needs pandas."""
        try:
            import pandas
        except ImportError:
            raise ImportError("to_pandas() needs pandas: pip install pandas") from None
        return pandas.DataFrame(self.rows, columns=Row._fields)

    def _heading(self) -> str:
        job = self._job
        player = "the solver"
        if job.strategy is not None:
            name = getattr(job.strategy, "__name__", type(job.strategy).__name__)
            player = f"{name}, peeking" if job.peek else name
        options = "".join(f", {name}={value!r}" for name, value in job.options.items())
        return f"{job.game.title}{options}: {player}"

    def _figures(self) -> list[tuple[str, str]]:
        low, high = self.interval
        of = f" of {self._asked:,} (stopped early)" if self.interrupted else ""
        return [
            ("Deals", f"{self.played:,}{of}"),
            ("Won", f"{self.wins:,}"),
            ("Lost", f"{self.losses:,}"),
            ("Lost by error", f"{self.errors:,}"),
            ("Undecided", f"{self.undecided:,}"),
            ("Win rate", f"{self.win_rate:.1%}"),
            ("95% interval", f"{low:.1%} to {high:.1%}"),
        ]

    def _first_error(self) -> str:
        row = next((row for row in self.rows if row.error), None)
        if row is None:
            return ""
        return f"{counted(self.errors, 'error')}; the first, in deal {row.deal}: {row.error}"

    def __repr__(self) -> str:
        figures = [f"{name:<14}{value}" for name, value in self._figures()]
        return "\n".join(filter(None, [self._heading(), *figures, self._first_error()]))

    def _repr_html_(self) -> str:
        error = self._first_error()
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:0 2em;align-items:center">'
            f'<div style="min-width:17em">{html_table(self._heading(), (), self._figures())}</div>'
            f"{running_rate_svg([row.outcome for row in self.rows])}</div>"
            f"{error and f'<p><code>{escape(error)}</code></p>'}"
        )
