"""Late positions for teaching, small enough for a plain search."""

from typing import Any

#: Five, ten and thirteen cards are left, and in each some card is in the way.
PRACTICE_GAMES: tuple[tuple[int, dict[str, Any], str], ...] = (
    (
        13,
        {},
        """
        34 43 24 82 68 6a 6h 12 16 7b 27 2c 2h 4h 4d 4h dh 46 86 85 8h bh 52 87 a2 37 5a 5b 5h 5h
        3h 4d 4h 45 13 18 38 a3 53 24v4 2h 2h 7h 3h 3h 7h 1h 7h 3h 1h 7h bh 6h 6h 7h 7h 1h 8h 4h 64
        76 7a 7h 3h 4h 6h ah 4h 4h 6h 4h ch 6h 8h 4h 8h 3h 8h dh
        """,
    ),
    (
        7,
        {},
        """
        2h 54 47 67 47 8a 82 8h 83 8b 8h 64 6h 74 57 5c 5d 5h 4h 2h 4h 2h a2 1a d2 52 47 4h 25v4 24
        21 2h 18v2 1h c4 3h 1c 1d 1h 1h 7h 31 3h 5h 5h 15 38 31 31 36 3h 7h 5h 7h 5h 7h 7h dh 5h ch
        bh 4h 2h 7h 1h ah 62v2 6h 43v2 4a 4h ah 8h 3h 8h 7a 7b 7h
        """,
    ),
    (
        14,
        {},
        """
        8h 6a 6h 2h 2b a2 3a 3c 31 5d 58 5h bh 28 2b 2h a5 57 26 2a d2 a2 3a 34 3h 5d 5h 43 14 1h
        dh 73 7h ah 32 63v2 67 62 6h 45v3 46v2 4h 4h 6h 64 54 71 15v3 1a 1d 1h 4h dh 2h ch 4h 2h 2h
        4h 4h 5h 7h 2h ah 2h 1h 2h 81v4 8h 8h 1h 4h 5h bh
        """,
    ),
)
