"""A front end and its state, as one HTML page."""

from __future__ import annotations

import base64
import hashlib
import json
from html import escape
from typing import TYPE_CHECKING

from cardwidgets.formats.captions import caption
from cardwidgets.pictures.frames import Json
from cardwidgets.pictures.static import static_file

if TYPE_CHECKING:
    from cardwidgets.model.game import Game
    from cardwidgets.records.record import Record

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
style-src 'unsafe-inline'; script-src 'sha256-{digest}'{policy}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>body {{ max-width: 920px; margin: 16px auto; padding: 0 8px }} {css}</style>
</head>
<body>
<main><noscript>{picture}</noscript></main>
<script type="application/json">{state}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def page(bundle: str, title: str, state: Json, position: Game, *, policy: str = "") -> str:
    """`position` is pictured where scripts are off. The page may load only what `policy` adds."""
    script = static_file(f"{bundle}-page.js")
    return _PAGE.format(
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        policy=policy,
        title=escape(title),
        css=static_file(f"{bundle}.css"),
        picture=position._repr_svg_(),
        # With no "<" in it, no comment can end the script element.
        state=json.dumps(state, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )


def replay_page(record: Record, state: Json) -> str:
    title = record.title or caption(record.start)
    return page("replay", title, state, record.positions[state["step"]])
