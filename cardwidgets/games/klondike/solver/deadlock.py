"""A quick proof that some card can never move."""

from cardwidgets.games.klondike.solver.model import Model, State, above, bare, below, foundations


def stuck_cards(model: Model, state: State) -> int:
    """The locked cards that stay put even if no move ever stands in another's way.

    Here all the stock is in reach, and a card is at once in every place that it could get to. Only
    the cards that are loose now take up room, until they can go home. That allows every real line.
    """
    loose, stuck, stock, due = state
    kings, under = model.kings, model.under
    showing, lying = loose | stuck, loose & ~kings
    spare = stock | foundations(due)[1]
    space = kings if (stuck | loose & kings).bit_count() < model.width else 0
    while stuck:
        free = bare(showing, lying)
        homeward = due & (stock | showing & free)
        placed = (free >> 4 | space) & (spare | stuck)
        if homeward:
            due ^= homeward | above(homeward)
            lying &= ~homeward
            if homeward & kings:
                space = kings
        elif not placed:
            break
        showing |= placed
        if back := placed & spare & ~stock:
            spare |= below(back)
        spare &= ~placed
        moved = stuck & (homeward | placed)
        while moved:
            card = moved & -moved
            moved ^= card
            run, foot = under[card]
            stuck = stuck ^ card | foot
            showing |= run | foot
            if not (run or foot):
                space = kings
    return stuck
