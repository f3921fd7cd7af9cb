"""A subclass that changes the rules must not inherit what was proved about the old ones."""

from collections.abc import Iterable

# Each of these is only right for the rules it was written for.
_TIED_TO_RULES = (
    "heuristic",
    "hint",
    "key",
    "practice_games",
    "suits_matter",
    "tuned_solver",
)

_LEAVES_RULES_ALONE = frozenset(
    {
        *_TIED_TO_RULES,
        "automatic_move",
        "board",
        "can_select",
        "credit",
        "explain_loss",
        "explain_move",
        "explain_taps",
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
        owner = next(index for index, cls in enumerate(game.__mro__) if shortcut in vars(cls))
        if game.__mro__[owner] is not defaults and _change_rules(game.__mro__[:owner]):
            setattr(game, shortcut, vars(defaults)[shortcut])


def _change_rules(classes: Iterable[type]) -> bool:
    names = (name for cls in classes for name in vars(cls))
    return any(name not in _LEAVES_RULES_ALONE and not name.startswith("__") for name in names)
