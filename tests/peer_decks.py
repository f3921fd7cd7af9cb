"""Mitchell Chung's 1,500 Pyramid decks and verdicts, which are kept outside this repository."""

import os
from pathlib import Path

from cardwidgets import Pyramid

_DEFAULT = Path(__file__).parents[2] / "shared" / "data" / "pyramid-1500.tsv"
PATH = Path(os.environ.get("PYRAMID_1500") or _DEFAULT)
ABSENT = f"the peer's decks are not at {PATH}; set PYRAMID_1500 to where they are"


def peer_decks():
    """Each deck's opening position under the peer's rules, and whether it can be won."""
    rows = (line.split("\t") for line in PATH.read_text(encoding="utf-8").splitlines())
    verdicts = {"solvable": True, "unsolvable": False}
    return [
        (Pyramid.from_deck(deck, redeals=2, goal="pyramid"), verdicts[verdict])
        for deck, verdict in rows
    ]
