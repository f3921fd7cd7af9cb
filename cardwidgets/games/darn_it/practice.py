"""Late positions that can be won, and are small enough for the plain searches."""

from typing import Any


def _moves(shorthand: str) -> str:
    """Spell out moves written as "b2" for a placement, and "-b2" or "-b2c3" for a removal."""
    return "\n".join(
        f"remove {word[1:3]} {word[3:]}".rstrip() if word[0] == "-" else f"place {word}"
        for word in shorthand.split()
    )


# A line to each round. Depth-first search takes tens, hundreds and then thousands of nodes.
_PLAYED = {
    66: """
        b1 c2 b3 c3 b2 d2 a3 d3 c1 a2 b4 c4 a1 d1 a4 d4 -a1 -c1 -d4 -d1d3 -d2b4 -a3c3 -a4c4
        a1 a3 d3 c1 b4 c3 d2 c4 a4 d4 d1 -d3 -c1b2 -a4b4 -a3b3 -c4d4
        c1 a3 b4 c4 a4 b2 b3 d4 d3 -b4c4 -d2d4 -c1c2
    """,
    90: """
        b2 a3 d2 d3 c1 a1 b1 b4 c2 c4 a2 b3 c3 d1 a4 d4 -c1d4 -d3c4 -a4b4
        c1 b4 d3 c4 a4 d4 -c4d4 -a4b4
        b4 c4 a4 d4 -d4 -d2c4 -d3a4 -c2b4
    """,
    2522: """
        c3 a1 d2 a3 d3 c1 b2 a2 c2 b4 c4 d1 b1 b3 a4 d4 -c1 -d1 -d3a4 -d2a3 -c3d4 -b4c4
        c3 d3 c1 b4 d2 c4 a4 a3 d4 d1 -d3 -b3a4 -b2b4 -c1c2 -c4d4
    """,
}

PRACTICE_GAMES: tuple[tuple[int, dict[str, Any], str], ...] = tuple(
    (deal, {}, _moves(played)) for deal, played in _PLAYED.items()
)
