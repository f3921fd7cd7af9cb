"""A picture for a notebook that JupyterLab opens again after its kernel has gone.

JupyterLab then shows "model not found", and ignores the picture stored with the widget. So a second
output holds one, hidden unless that error is above it. It is a script because exports skip those.
"""

import json
import os

from cardwidgets.model.game import Game

_ERROR = ".jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)"
_STYLE = (
    f"{_ERROR} + * .cardwidgets-still {{ display: block !important }}"
    f"{_ERROR}:has(+ * .cardwidgets-still) {{ display: none }}"
)


def served_by_jupyter() -> bool:
    return "JPY_SESSION_NAME" in os.environ


def still_script(position: Game) -> str:
    markup = (
        f'<style>{_STYLE}</style><div class="cardwidgets-still" style="display:none">'
        f"{position._repr_svg_()}<div>Run this cell to bring it to life.</div></div>"
    ).replace("<svg ", '<svg style="max-width:100%;height:auto" ', 1)
    # Hidden copies of the art must not be the ones that another picture's ids lead to.
    own_ids = '.replaceAll(/(href="#|id=")cw-/g, `$1${Math.random().toString(36).slice(2)}-`)'
    text = json.dumps(markup).replace("<", "\\u003c")
    return f'if (typeof element === "object") element.innerHTML = {text}{own_ids};'
