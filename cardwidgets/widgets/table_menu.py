"""What a table does for each input from its front end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardwidgets.analysis.review import review
from cardwidgets.formats.decks import read_deal_number
from cardwidgets.model.options import find_option
from cardwidgets.pictures.frames import Json, replay_json
from cardwidgets.pieces.errors import sentence
from cardwidgets.search.solution import Solution
from cardwidgets.search.solve import solve
from cardwidgets.storage.database import StoreError
from cardwidgets.widgets.table_scene import PREFERENCES, Remark

if TYPE_CHECKING:
    from cardwidgets.widgets.table import Table

#: How long the table may think before it says "not sure".
THINKING_SECONDS = 2.0
_SHOW_ME_DELAY = 0.6
_AIMED_AT_A_POSITION = ("tap", "draw", "undo", "redo")


def handle(table: Table, content: Json) -> None:
    if content.get("do") in _AIMED_AT_A_POSITION and content.get("epoch") != table._epoch:
        table._stop_autoplay()
        table._say(Remark("A script changed the game, so that tap was dropped.", "refusal"))
        return
    match content:
        case {"do": "tap", "target": str(target)}:
            table.click(target)
        case {"do": "draw"}:
            _draw(table)
        case {"do": "deselect"}:
            table._stop_autoplay()
            table._deselect()
        case {"do": "undo" | "redo" | "restart" | "hint" as method}:
            getattr(table, method)()
        case {"do": "rewind", "step": int(step), "serial": table._serial}:
            table._rewind(step)
        case {"do": "rewind"}:
            table._say(Remark("The game has changed since that replay was opened.", "refusal"))
        case {"do": "new"}:
            table.new_game()
        case {"do": "deal", "text": str(text)}:
            _go_to_deal(table, text)
        case {"do": "stop"}:
            table._stop_autoplay()
        case {"do": "resume" | "decline" as answer}:
            table._answer_offer(accept=answer == "resume")
        case {"do": "prefer", "name": str(name), "value": value} if name in PREFERENCES:
            setattr(table, name, value)
            table._score.store_preference(name, getattr(table, name))
            table._save()
        case {"do": "option", "name": str(name), "value": str(text)}:
            _choose_option(table, name, text)
        case {"do": "can-win"}:
            _can_win(table)
        case {"do": "show-me"}:
            _show_me(table)
        case {"do": "panel", "name": str(name), "ticket": ticket}:
            table._panel = {"ticket": ticket, **_panel(table, name)}


def _draw(table: Table) -> None:
    """The draw key taps a pile that is a move by itself, or else the stock, to hear why not."""
    piles = [move.taps[0] for move in table.position.moves() if not move.args and move.taps]
    pile = piles[0] if piles else table.position.board().find("stock")
    if pile:
        table.click(pile)
    else:
        table._say(Remark("There is nothing to draw.", "refusal"))


def _go_to_deal(table: Table, text: str) -> None:
    try:
        number = read_deal_number(text)
    except ValueError as error:
        table._say(Remark(sentence(str(error)), "refusal"))
    else:
        table.new_game(number)


def _choose_option(table: Table, name: str, text: str) -> None:
    value = find_option(type(table.position), name).read(text)
    table.options = {name: value}
    table._score.store_option(name, value)
    table._save()


def _solved(table: Table) -> Solution:
    table._stop_autoplay()
    table._score.assist(peeked_at=table.position)
    return solve(table.position, time_limit=THINKING_SECONDS, progress=False)


def _verdict(solution: Solution) -> Remark:
    answer = {
        True: "yes, this game can still be won",
        False: "no, this game cannot be won from here",
        None: "not sure; the solver ran out of time",
    }[solution.winnable]
    return Remark(f"Looking at the hidden cards: {answer}.", "advice")


def _can_win(table: Table) -> None:
    table._say(_verdict(_solved(table)))


def _show_me(table: Table) -> None:
    solution = _solved(table)
    if solution.moves:
        table.autoplay(solution, delay=_SHOW_ME_DELAY, move_limit=len(solution.moves))
    else:
        table._say(_verdict(solution))


def _panel(table: Table, name: str) -> dict[str, Any]:
    try:
        match name:
            case "reset":
                table.reset_statistics()
                return table.statistics()._table()
            case "statistics":
                return table.statistics()._table()
            case "record":
                return {"text": str(table.record)}
            case "review":
                return _review(table)
            case _:
                table._stop_autoplay()
                return {"replay": replay_json(table.record), "step": len(table.history)}
    except (StoreError, ValueError) as error:
        return {"error": sentence(str(error))}


def _review(table: Table) -> dict[str, Any]:
    table._score.assist(peeked_at=table.position)
    table._save()
    found = review(table.record, time_limit=2 * THINKING_SECONDS)
    return {
        "replay": replay_json(found.record),
        "step": found.losing_move or 0,
        "verdict": f"Looking at the hidden cards: {found.summary}",
        "better": list(found.better_move.taps) if found.better_move else [],
    }
