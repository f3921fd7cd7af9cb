"""What a table tells its front end (js/table/types.ts)."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from cardwidgets._version import __version__
from cardwidgets.model import catalog
from cardwidgets.model.game import Game
from cardwidgets.model.options import declared_options
from cardwidgets.pictures.frames import Json, board_json
from cardwidgets.pieces.errors import counted, sentence

if TYPE_CHECKING:
    from cardwidgets.widgets.table_state import TableState

PREFERENCES = ("auto_faces", "animation", "card_back", "four_colour", "highlight", "winnable_only")


@dataclass(frozen=True)
class Remark:
    """The table's answer to the last thing done, and the targets it points at."""

    text: str = ""
    kind: Literal["", "refusal", "hint", "advice"] = ""
    targets: tuple[str, ...] = ()


def scene_json(table: TableState) -> Json:
    sitting, position, offer = table._sitting, table.position, table._offer
    return {
        "epoch": table._epoch,
        "serial": table._serial,
        "round": table._round,
        "board": board_json(sitting.board),
        "deal": position.number,
        "status": table.status,
        "moves": len(table.history),
        "lastMoves": [str(move) for move in table._just_played],
        "selected": list(table.selected),
        "legal": sitting.next_taps(),
        "message": table.message,
        "remark": {"kind": table._remark.kind, "targets": list(table._remark.targets)},
        "canUndo": sitting.can_undo,
        "canRedo": sitting.can_redo,
        "autoplay": table._autoplay is not None,
        "notice": table._score.notice,
        "offer": _offer_text(offer.position) if offer else "",
        "preferences": {name: getattr(table, name) for name in PREFERENCES},
        "options": {name: str(value) for name, value in table.options.items()},
    }


def menu_json(game: type[Game], keeps_score: bool) -> Json:
    options = [
        {"name": name, "label": o.label, "choices": [[str(c), t] for c, t in o.choices.items()]}
        for name, o in declared_options(game).items()
    ]
    return {
        "title": game.title,
        "info": info_text(game),
        "about": about_text(game),
        "options": options,
        "hasAutomatic": game.automatic_move is not Game.automatic_move,
        "keepsScore": keeps_score,
    }


def ending(position: Game) -> str:
    """The message of a game that is over, or ""."""
    if position.status == "lost":
        return sentence(position.explain_loss())
    return "You won!" if position.status == "won" else ""


def info_text(game: type[Game]) -> str:
    """The game's own rules. A house rule's docstring goes before the rules it inherits."""
    own = "" if "info" in vars(game) else game.__doc__ or ""
    return _paragraphs(inspect.cleandoc(own), inspect.cleandoc(game.info))


def about_text(game: type[Game]) -> str:
    credits = [f"{cls.title}: {cls.credit}" for cls in catalog.built_in_games()]
    if "credit" in vars(game) and game not in catalog.built_in_games():
        credits.insert(0, f"{game.title}: {game.credit}")
    return _paragraphs(
        f"cardwidgets {__version__}: solitaire inside Jupyter.",
        *credits,
        "The code, text and card art of cardwidgets are its own, under the MIT licence.",
    )


def _paragraphs(*texts: str) -> str:
    parts = (" ".join(part.split()) for text in texts for part in text.split("\n\n"))
    return "\n\n".join(filter(None, parts))


def _offer_text(position: Game) -> str:
    moves = counted(len(position.history), "move")
    return f"You have an unfinished game: deal {position.number}, after {moves}."
