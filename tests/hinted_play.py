"""Following Klondike's hints to the end. A lost game never stops by itself."""

import cardwidgets as cw

PATIENCE = 40


def hinted_game(position, hint=cw.Klondike.hint):
    """The positions until the game is over, or no card has moved for good in a long while."""
    positions, idle = [position], 0
    while idle < PATIENCE and position.status == "playing":
        position = position.play(hint(position))
        idle = 0 if _progress(position) != _progress(positions[-1]) else idle + 1
        positions.append(position)
    return positions


def _progress(position):
    left = sum(position.face_down) + len(position.stock) + len(position.waste)
    return left or -sum(map(len, position.foundations))
