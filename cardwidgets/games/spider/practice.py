"""Late positions for teaching, small enough for a plain search."""

from typing import Any

#: The stock is dealt, and a few moves gather what is left.
PRACTICE_GAMES: tuple[tuple[int, dict[str, Any], str], ...] = (
    (
        1,
        {},
        """
        8S from 9 to 5; 7S from 1 to 5; 3S from 2 to 1; 3S from 2 to 4; 2S from 3 to 1
        6S from 2 to 7; deal; QS from 9 to 10; 4S from 3 to 7; AS from 5 to 9; 9S from 5 to 1
        JS from 5 to 3; TS from 1 to 3; AS from 5 to 1; 3S from 5 to 6; 4S from 1 to 5
        2S from 9 to 6; 9S from 9 to 4; 5S from 5 to 2; 7S from 2 to 5; 2S from 2 to 9
        7S from 5 to 2; 8S from 2 to 4; QS from 3 to 2; 9S from 3 to 5; QS from 2 to 3
        6S from 4 to 3; 3S from 6 to 7; 6S from 7 to 8; 3S from 9 to 6; TS from 4 to 2
        2S from 3 to 4; 2S from 6 to 3; deal; JS from 4 to 2; TS from 7 to 2; 6S from 3 to 7
        4S from 6 to 9; 9S from 6 to 2; TS from 8 to 6; 2S from 5 to 1; 9S from 5 to 6
        5S from 9 to 7; JS from 6 to 9; AS from 10 to 7; 2S from 6 to 5; deal; 2S from 5 to 2
        QS from 10 to 1; 8S from 7 to 6; 7S from 4 to 6; 4S from 4 to 8; 5S from 4 to 5
        9S from 6 to 4; 6S from 7 to 4; deal; JS from 2 to 6; QS from 6 to 4; QS from 6 to 8
        8S from 6 to 10; 7S from 1 to 10; 5S from 5 to 3; 5S from 5 to 7; KS from 4 to 5
        TS from 4 to 5; 6S from 4 to 10; 7S from 3 to 4; 8S from 4 to 5; 9S from 10 to 4
        KS from 8 to 6; 5S from 8 to 4; 4S from 4 to 7; deal; TS from 3 to 1; AS from 10 to 3
        JS from 4 to 10; TS from 4 to 6; 4S from 7 to 6; 7S from 7 to 5; 8S from 7 to 4
        7S from 7 to 4; AS from 7 to 6; 3S from 3 to 7; 4S from 7 to 5; KS from 1 to 3
        AS from 6 to 1; KS from 10 to 6; 9S from 10 to 3; 8S from 5 to 3; 4S from 10 to 5
        6S from 10 to 4; 5S from 8 to 4; 7S from 8 to 10; 3S from 8 to 5; 8S from 10 to 8
        3S from 1 to 3; QS from 1 to 10; KS from 1 to 7; 4S from 1 to 4; 3S from 3 to 4
        JS from 1 to 10; 5S from 9 to 1; KS from 9 to 3; AS from 2 to 9; 2S from 9 to 5
        8S from 4 to 9; QS from 9 to 3; 3S from 2 to 3; QS from 2 to 7; 8S from 5 to 7
        TS from 2 to 6; 6S from 8 to 6; 9S from 8 to 2; TS from 8 to 10; 6S from 8 to 2
        3S from 3 to 8; 4S from 8 to 1
        """,
    ),
    (
        2,
        {},
        """
        9S from 6 to 5; TS from 5 to 3; 7S from 6 to 9; 6S from 2 to 9; 9S from 5 to 2
        AS from 4 to 6; 3S from 4 to 1; 5S from 4 to 9; 8S from 4 to 2; 4S from 10 to 9
        3S from 4 to 9; 4S from 1 to 4; 7S from 1 to 2; 6S from 1 to 2; 2S from 8 to 9
        TS from 2 to 8; 2S from 10 to 4; 5S from 4 to 2; 8S from 9 to 1; JS from 8 to 4
        9S from 1 to 8; 3S from 1 to 5; JS from 3 to 1; TS from 8 to 3; 2S from 6 to 5
        8S from 6 to 1; QS from 1 to 6; 9S from 7 to 1; JS from 4 to 7; 9S from 9 to 4
        4S from 10 to 9; 2S from 8 to 10; 5S from 9 to 7; 3S from 10 to 7; 6S from 2 to 10
        7S from 10 to 6; AS from 5 to 6; QS from 7 to 6; 9S from 7 to 2; 4S from 5 to 7
        5S from 7 to 5; 9S from 4 to 9; TS from 2 to 4; JS from 3 to 8; QS from 3 to 10
        2S from 3 to 2; 8S from 6 to 1; JS from 6 to 3; deal; 7S from 1 to 3; 6S from 9 to 3
        TS from 9 to 4; deal; TS from 2 to 10; deal; TS from 1 to 2; 7S from 8 to 10
        6S from 8 to 10; TS from 4 to 6; JS from 2 to 4; 5S from 9 to 1; 6S from 1 to 9; deal
        QS from 3 to 1; QS from 4 to 10; 5S from 6 to 3; JS from 6 to 1; 4S from 7 to 3
        7S from 3 to 5; AS from 2 to 8; 3S from 2 to 5; 9S from 3 to 1; 5S from 5 to 1
        9S from 1 to 3; AS from 7 to 3; JS from 3 to 10; QS from 3 to 1; 5S from 9 to 5; deal
        2S from 8 to 5; 2S from 8 to 7; QS from 8 to 3; AS from 6 to 5; 4S from 6 to 2
        3S from 7 to 2; AS from 7 to 6; 2S from 6 to 7; 7S from 9 to 10; QS from 6 to 1
        KS from 4 to 6; QS from 4 to 6; 8S from 5 to 4; JS from 4 to 1; 8S from 10 to 4
        5S from 2 to 10; 3S from 7 to 2; 8S from 10 to 7; 9S from 7 to 6; JS from 10 to 1
        4S from 2 to 4; 7S from 3 to 10; QS from 1 to 9; 9S from 4 to 9; 8S from 10 to 1
        AS from 5 to 2; KS from 5 to 3; JS from 5 to 10; 6S from 5 to 1; AS from 2 to 1
        8S from 1 to 5
        """,
    ),
    (
        3,
        {},
        """
        QS from 10 to 1; QS from 6 to 4; JS from 3 to 1; JS from 3 to 4; 3S from 2 to 6
        6S from 2 to 5; TS from 2 to 1; 5S from 2 to 5; 4S from 8 to 5; 4S from 10 to 9
        AS from 2 to 8; 2S from 8 to 6; 9S from 8 to 1; 4S from 6 to 8; 5S from 9 to 6
        6S from 6 to 10; 9S from 6 to 2; TS from 2 to 4; KS from 4 to 2; 4S from 6 to 4
        KS from 3 to 6; 7S from 5 to 3; 8S from 3 to 2; 3S from 8 to 2; 3S from 5 to 4
        2S from 5 to 4; TS from 3 to 2; 4S from 3 to 5; 5S from 5 to 3; 8S from 5 to 1
        7S from 10 to 1; 8S from 10 to 5; 2S from 9 to 10; 5S from 4 to 9; 9S from 4 to 2
        3S from 10 to 1; 8S from 5 to 2; KS from 1 to 5; TS from 1 to 10; AS from 1 to 5
        6S from 9 to 1; 2S from 4 to 9; QS from 4 to 6; 7S from 1 to 2; 3S from 9 to 3
        AS from 4 to 2; KS from 1 to 5; 5S from 8 to 4; deal; 7S from 3 to 9; deal; QS from 6 to 9
        7S from 7 to 1; JS from 8 to 9; 5S from 2 to 8; 4S from 5 to 6; 6S from 8 to 1; deal
        7S from 7 to 9; 3S from 3 to 1; deal; JS from 4 to 1; 9S from 2 to 6; 7S from 10 to 8
        TS from 10 to 1; 9S from 7 to 1; 2S from 4 to 9; AS from 5 to 4; 5S from 10 to 5
        6S from 5 to 8; AS from 10 to 9; 9S from 8 to 10; deal; QS from 2 to 7; JS from 2 to 10
        TS from 2 to 7; TS from 3 to 9; TS from 4 to 10; 6S from 1 to 8; 8S from 8 to 1
        QS from 1 to 2; 9S from 1 to 9; QS from 10 to 1; 2S from 3 to 9; 9S from 9 to 1
        AS from 5 to 3; 9S from 5 to 9; 5S from 3 to 2; QS from 2 to 5; JS from 9 to 1
        6S from 6 to 2; TS from 6 to 3; 4S from 6 to 10; 5S from 6 to 2; 3S from 9 to 2
        8S from 9 to 1; 6S from 2 to 1; JS from 1 to 6; TS from 3 to 9; KS from 9 to 1
        8S from 9 to 1; 2S from 4 to 2; 6S from 4 to 1; 5S from 4 to 1; 2S from 7 to 3
        3S from 7 to 1; 2S from 2 to 1; TS from 10 to 7; JS from 7 to 1
        """,
    ),
)
