"""Statistics, derived from the stored games in the order they began."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cardwidgets.model.catalog import find_game
from cardwidgets.model.game import Game
from cardwidgets.model.options import checked_options, declared_options, find_option
from cardwidgets.pictures.html import html_table
from cardwidgets.pieces.errors import counted
from cardwidgets.storage.database import Notify
from cardwidgets.storage.store import Store, current_store, variant_of


@dataclass(frozen=True, repr=False)
class Statistics:
    """A player's figures for one game. `current_streak` is negative for losses.

    A game that splits its statistics adds `by_<name>`: the same figures for each group.
    """

    title: str
    played: int
    won: int
    #: Wins that used undo, a hint, the solver or a script.
    assisted: int
    longest_win_streak: int
    longest_loss_streak: int
    current_streak: int
    _split: tuple[str, str] = ("", "")
    _groups: tuple[Statistics, ...] = field(default=())

    @property
    def lost(self) -> int:
        return self.played - self.won

    @property
    def win_percent(self) -> float:
        return 100 * self.won / self.played if self.played else 0.0

    @property
    def loss_percent(self) -> float:
        return 100 * self.lost / self.played if self.played else 0.0

    def __getattr__(self, name: str) -> tuple[Statistics, ...]:
        if self._groups and name == f"by_{self._split[0]}":
            return self._groups
        raise AttributeError(f"these statistics have no {name!r}")

    def _figures(self) -> dict[str, str]:
        streak = self.current_streak
        losses = "1 loss" if streak == -1 else f"{-streak:,} losses"
        return {
            "Played": f"{self.played:,}",
            "Won": f"{self.won:,}",
            "Won with help": f"{self.assisted:,}",
            "Lost": f"{self.lost:,}",
            "Win %": f"{self.win_percent:.1f}",
            "Loss %": f"{self.loss_percent:.1f}",
            "Longest winning streak": f"{self.longest_win_streak:,}",
            "Longest losing streak": f"{self.longest_loss_streak:,}",
            "Current streak": counted(streak, "win") if streak > 0 else losses if streak else "0",
        }

    def _table(self) -> dict[str, Any]:
        """The figures as rows of text, with a column for each group."""
        columns = [statistics._figures() for statistics in (self, *self._groups)]
        return {
            "title": self.title,
            "headings": [self._split[1], "All", *(group.title for group in self._groups)]
            * bool(self._groups),
            "rows": [[name, *(column[name] for column in columns)] for name in columns[0]],
        }

    def __repr__(self) -> str:
        table = self._table()
        rows = filter(None, [table["headings"], *table["rows"]])
        lines = [f"{name:<24}" + "".join(f"{c:>11}" for c in cells) for name, *cells in rows]
        return "\n".join([self.title, *lines])

    def _repr_html_(self) -> str:
        table = self._table()
        return html_table(self.title, table["headings"], table["rows"])


def statistics(game: str | type[Game], **options: Any) -> Statistics:
    """The stored figures for a game. Options that are counted apart choose which."""
    return read_statistics(current_store(), *_variant(game, options), _warn)


def reset_statistics(game: str | type[Game], **options: Any) -> None:
    """Forget the games that `statistics` counts for the same arguments."""
    rules, chosen = _variant(game, options)
    current_store().delete_games(rules.name, variant_of(rules, chosen), _warn)


def read_statistics(
    store: Store, game: type[Game], options: Mapping[str, Any], notify: Notify
) -> Statistics:
    variant = variant_of(game, options)
    results = store.results(game.name, variant, notify)
    apart = [
        f" ({option.label.lower()}: {option.choices[options[name]].lower()})"
        for name, option in declared_options(game).items()
        if option.counted_apart and options[name] != option.default
    ]
    overall = _summed(game.title + "".join(apart), results)
    if game.statistics_split is None:
        return overall
    name, heading, labels = game.statistics_split
    groups = tuple(_summed(label, results, index) for index, label in enumerate(labels))
    return replace(overall, _split=(name, heading), _groups=groups)


def _summed(title: str, results: str, group: int | None = None) -> Statistics:
    """The figures for `Store.results`, or for one group of them."""
    letters = {
        code: "LWA"[code % 4] if group in (None, code // 4) else None
        for code in map(ord, set(results))
    }
    games = results.translate(letters)
    outcomes = games.replace("A", "W")
    return Statistics(
        title=title,
        played=len(games),
        won=outcomes.count("W"),
        assisted=games.count("A"),
        longest_win_streak=max(map(len, outcomes.split("L"))),
        longest_loss_streak=max(map(len, outcomes.split("W"))),
        current_streak=len(outcomes.rstrip("L")) - len(outcomes.rstrip("W")),
    )


def _variant(game: str | type[Game], options: dict[str, Any]) -> tuple[type[Game], dict[str, Any]]:
    rules = find_game(game)
    for name in options:
        if not find_option(rules, name).counted_apart:
            split = rules.statistics_split
            see = f"; see .by_{split[0]}" if split else ""
            raise ValueError(f"{rules.title}'s games count together whatever their {name}{see}")
    return rules, checked_options(rules, options)


def _warn(notice: str) -> None:
    warnings.warn(notice, stacklevel=2)
