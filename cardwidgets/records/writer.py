"""Writing a record as text. The format is in docs/formats.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardwidgets.model.catalog import stored_name
from cardwidgets.model.game import Game, is_reachable

if TYPE_CHECKING:
    from cardwidgets.records.record import Record

FORMAT = 1
_COMMENT_COLUMN = 16


def write_record(record: Record) -> str:
    start = record.start
    earlier = start.history
    if not is_reachable(start):
        raise ValueError(
            "this start was made with replace(), not by moves from a deal, "
            "so it cannot be written as a record"
        )
    lines = [*header_lines(start)]
    if earlier:
        lines.append(f"start: {len(earlier)}")
    if record.title:
        lines.append(f"title: {record.title}")
    lines += ["", *map(str, earlier)]
    lines += [f"# {line}".rstrip() for line in record.note.splitlines()]
    for index, move in enumerate(record.moves):
        lead = str(move)
        for comment in record.comments.get(index, "").splitlines():
            lines.append(f"{lead:<{_COMMENT_COLUMN - 1}} # {comment}".rstrip())
            lead = ""
        if lead:
            lines.append(lead)
    return "\n".join(lines).rstrip("\n") + "\n"


def write_history(position: Game) -> str:
    """The record from the deal to this position, without playing it through again."""
    return "\n".join([*header_lines(position), "", *map(str, position.history)]) + "\n"


def header_lines(position: Game) -> list[str]:
    deal = f"deck: {' '.join(map(str, position.deck))}"
    if position.number is not None:
        deal = f"deal: {position.number}"
    options = [f"{name}: {value}" for name, value in position.options.items()]
    return [f"format: {FORMAT}", f"game: {stored_name(type(position))}", deal, *options]
