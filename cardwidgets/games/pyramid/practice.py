"""Late positions for teaching: plain searches finish on them, and visibly differ."""

from typing import Any

#: Depth-first search takes about 30 nodes on the first, 300 on the second and 2,000 on the third.
PRACTICE_GAMES: tuple[tuple[int, dict[str, Any], str], ...] = (
    (
        3,
        {"redeals": 1, "goal": "pyramid"},
        """
        remove KS; draw; draw; draw; draw; remove KH; draw; remove 6C 7C; remove AD QD; draw
        remove 3D TD; draw; remove 2S JD; draw; remove 3C TC; remove 4H 9D; remove AS QH
        remove 5D 8D; draw; draw; remove KD; draw; remove 6H 7S; draw; draw; draw; remove 2C JS
        draw; remove 3H TS; draw; remove 4C 9S; remove 3S TH; draw; remove AH QS; draw; draw
        remove 2H JC; draw; draw; remove 5H 8C; draw; remove 4S 9H; remove 4D 9C
        """,
    ),
    (
        83,
        {"goal": "pyramid"},
        """
        draw; remove 3D TS; remove 5C 8C; remove AC QH; remove 2H JC; draw; remove 4C 9C
        remove 6D 7D; draw; draw; draw; remove 6S 7H; draw; draw; draw; remove 4D 9S; remove 5H 8H
        """,
    ),
    (
        95,
        {"redeals": 1},
        """
        draw; draw; remove AH QH; draw; remove 2C JD; draw; remove 3H TS; remove KD; draw; draw
        draw; draw; draw; draw; remove 2S JS; remove 4C 9H; draw; draw; remove 2H JC; remove KS
        draw; remove 6S 7H; draw; remove 4H 9C; draw; draw; draw; remove 6C 7C; draw; draw
        remove 5D 8H; remove 5H 8S
        """,
    ),
)
