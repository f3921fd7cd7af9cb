"""Late positions for teaching: plain searches finish on them, and visibly differ."""

from typing import Any

#: Depth-first search takes about 20 nodes on the first, 70 on the second and 240 on the third.
#: Cards can come back from home, so only the first is small enough for breadth-first search.
PRACTICE_GAMES: tuple[tuple[int, dict[str, Any], str], ...] = (
    (
        11,
        {},
        """
        move AS home; move 8C to 9H; draw; draw; draw; draw; move AD home; draw; move JH to QC
        draw; draw; draw; draw; draw; draw; draw; move AH home; draw; move 5S to 6H; draw
        move QD to KC; move JS to QD; move TD to JS; draw; draw; draw; draw; move AC home; draw
        draw; draw; draw; draw; draw; recycle; draw; draw; move 9C to TD; move 8H to 9C; draw
        move 2C home; draw; draw; draw; draw; draw; draw; draw; draw; draw; move 7S to 8H
        move 6H to 7S; move KC to column 1; move 2H home; move 3H home; move KH to column 2
        move QC to KH; move 4D to 5S; move TH to JC; move 9S to TH; move 6D to 7C; move 2D home
        move 7H to 8C; draw; move 8D to 9S; draw; draw; draw; move 3D home; draw; move 6S to 7H
        draw; recycle; draw; draw; draw; draw; draw; draw; draw; move 5D to 6S; move 4D home
        move 5D home; move 6D home; move 7D home; move 8D home; move 9D home; move 2S home
        move 3S home; draw; move 4S home; move 5S home; move 6S home; move 6H to 7C; move 7S home
        move 7C to 8H; move JC to QH; draw; move 5C to 6H; recycle; draw; draw; move 4C to 5H; draw
        move KS to column 4; move QH to KS; move 4H home; move QS to KD; draw; move 6C to 7H
        move 5H to 6C; move 8S home; move 3C home; move 4C home; move 5H home; move 5C home
        move 6C home; move 6H home; move 7H home; move 7C home; move 8C home; move 8H home
        move 9C home; move 9S home; move TD home; move TS home; move 9H home; move TH home
        move JH home; move JS home; move QS home; move TC home; move JC home; move QC home
        """,
    ),
    (
        15,
        {"draw": 3},
        """
        move AC home; move AS home; move 8D to 9S; move 4C to 5D; move 2S home; move 3H to 4C
        move 5D to 6S; move 7C to 8D; move QH to KS; draw; draw; move 2C home; draw; draw; draw
        draw; draw; move AH home; move JC to QH; draw; move 4D to 5C; recycle; draw; draw
        move TD to JC; move 9S to TD; move KD to column 1; move 2D to 3C; move 3C to 4D
        move KS to column 2; draw; move QC to KD; draw; draw; draw; move JD to QC; move 8S to 9H
        draw; recycle; draw; draw; move TC to JD; move 9H to TC; move JS to QD; move 6S to 7D
        move 7D to 8S; draw; draw; draw; move TH to JS; draw; recycle; draw; move 5H to 6C
        move AD home; move 2D home; move 3C home; draw; draw; draw; draw; recycle; draw; draw
        move 6H to 7C; move 5C to 6H; move 2H home; move 3H home; move 4C home; move 3D home
        move 4D home; move 5C home; draw; move 5S to 6H; move 4S to 5H; draw; recycle; draw
        move 6D to 7S; move 9C to TH; move 3S home; move 4S home; move 5D home; move 5S home
        move 6D home; move 6S home; move 7S home; draw; move 8H to 9C; move 7D home; move 7C to 8H
        move 8D home; draw; recycle; draw; move 9D home; move 8S home; move 9S home; move TD home
        move TC to JH
        """,
    ),
    (
        13,
        {"draw": 3},
        """
        move AH home; move AC home; move AD home; draw; draw; draw; draw; move 7S to 8D; draw; draw
        draw; draw; recycle; draw; draw; draw; draw; draw; draw; draw; move 2H home; draw; recycle
        draw; draw; draw; draw; draw; draw; move 3H home; draw; draw; recycle; draw; draw; draw
        draw; draw; draw; move 9H to TS; draw; recycle; draw; draw; draw; draw; draw; draw
        move 8S to 9H; draw; recycle; draw; draw; draw; move 6D to 7S; move 5S to 6D; move 4H to 5S
        draw; draw; move 3S to 4H; draw; draw; recycle; draw; draw; draw; move TD to JS; draw; draw
        draw; recycle; draw; draw; move 9S to TD; move 8H to 9S; draw; move JD to QC; move TS to JD
        move QS to KD; move 7D to 8S; move JS to QH; move KD to column 6; move 3H to 4C
        move 6C to 7D; move QH to KC; move KC to column 3; move 2S to 3H; move 6S to 7H; draw
        move 5D to 6C; move 4C to 5D; move 3C to 4D; move JH to QS; move TC to JH; move 9C to TH
        move 8D to 9C; move 9D to TC; draw; draw; recycle; draw; move 8C to 9D; move 7H to 8C
        move 7C to 8H; move 4D to 5C; move AS home; move 2S home; move 3H home; move 3S home
        move 5H to 6S; draw; move 6H to 7C; move 5C to 6H; draw; move 4S home; move 4H home
        move 5S home; move 5H home; move 5C to 6D
        """,
    ),
)
