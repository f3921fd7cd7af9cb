"""The frame of a saved explorer."""

from __future__ import annotations

import base64
import hashlib
import json
from html import escape
from typing import TYPE_CHECKING

from cardwidgets.pictures.frames import Json
from cardwidgets.pictures.pages import _PAGE
from cardwidgets.pictures.static import static_file

if TYPE_CHECKING:
    from cardwidgets.model.game import Game


def page(bundle: str, title: str, state: Json, position: Game) -> str:
    script = static_file(f"{bundle}-page.js")
    return _PAGE.format(
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        title=escape(title),
        css=static_file(f"{bundle}.css"),
        picture=position._repr_svg_(),
        # With no "<" in it, no text can end the script element.
        state=json.dumps(state, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )
