"""A subclass that changes the rules must not inherit what was only true of the old ones."""

from cardwidgets.model.names import is_later_member

_TIED_TO_RULES = (
    "can_select",
    "explain_loss",
    "explain_move",
    "explain_taps",
    "heuristic",
    "hint",
    "key",
    "practice_games",
    "suits_matter",
    "tuned_solver",
    "unseen",
)
# These also depend on which cards the board shows.
_TIED_TO_BOARD = ("hint", "unseen")

_LEAVES_RULES_ALONE = frozenset(
    {
        *_TIED_TO_RULES,
        "automatic_move",
        "board",
        "credit",
        "info",
        "name",
        "notation",
        "statistics_group",
        "statistics_split",
        "title",
    }
)


def drop_stale_shortcuts(game: type, defaults: type) -> None:
    """Put back the default for each shortcut that `game` would inherit across a change of rules."""
    for shortcut in _TIED_TO_RULES:
        owner = next(cls for cls in game.__mro__ if shortcut in vars(cls))
        if vars(owner)[shortcut] is vars(defaults)[shortcut]:
            continue
        changed = _overridden(game, owner)
        if changed - _LEAVES_RULES_ALONE or ("board" in changed and shortcut in _TIED_TO_BOARD):
            setattr(game, shortcut, vars(defaults)[shortcut])


def keeps_rules(game: type, ancestor: type) -> bool:
    """Whether `game` plays as `ancestor` does, and shows the same cards."""
    changed = _overridden(game, ancestor)
    return not (changed - _LEAVES_RULES_ALONE or "board" in changed)


def _overridden(game: type, owner: type) -> set[str]:
    """The members of `owner` that classes it knows nothing of define again."""
    strangers = (cls for cls in game.__mro__ if cls not in owner.__mro__)
    names = {name for cls in strangers for name in vars(cls) if not name.startswith("__")}
    return {name for name in names if hasattr(owner, name) and not is_later_member(owner, name)}
