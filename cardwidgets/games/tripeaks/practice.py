"""Late positions for teaching: plain searches finish on them, and visibly differ."""

from typing import Any

#: Depth-first search takes about 30 nodes on the first, 200 on the second and 1,800 on the third.
PRACTICE_GAMES: tuple[tuple[int, dict[str, Any], str], ...] = (
    (
        13,
        {},
        """
        take 6C; draw; take KC; take AD; draw; take 7C; take 8H; draw; take TH; take JH; take TS
        draw; draw; draw; draw; take 3C; take 2C; take AH; take KS; draw; take 5S; take 4H; take 5C
        take 4C; draw; draw
        """,
    ),
    (
        6,
        {},
        """
        take QS; take KH; take QD; take KS; take QH; draw; take TC; take 9D; take 8H; take 7S
        take 8D; take 7C; draw; take 3H; take 4S; take 5C; draw; take 9H; take TS; draw
        """,
    ),
    (
        17,
        {},
        """
        take TC; take JD; draw; take 7C; take 8H; take 9C; draw; take KD; take AS; take KH; take AH
        draw; draw; take 3C; take 4H; draw; draw; take AC; take 2C; draw; take QD; draw; draw
        take 6D; take 7D; take 8C
        """,
    ),
)
