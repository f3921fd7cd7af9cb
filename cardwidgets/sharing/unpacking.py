"""What a page calls to bring a user's game back from its text. `own_games` writes the calls."""

import __future__

import sys
from types import CodeType, ModuleType
from typing import Any


def compiled(source: str) -> CodeType:
    """Annotations are left unread, so that what only they mention need not go along."""
    code: CodeType = compile(source, "<game>", "exec", __future__.annotations.compiler_flag, True)
    return code


def namespace(name: str) -> ModuleType:
    module = ModuleType(name)
    # Dataclasses look their module up by name.
    sys.modules.setdefault(name, module)
    return module


def define(module: ModuleType, source: str, name: str, needs: dict[str, Any]) -> Any:
    """Pickle asks twice for a class that is used by a function that defining it uses."""
    made = vars(module).setdefault("__made__", {})
    if source not in made:
        vars(module).update(needs)
        exec(compiled(source), vars(module))
        made[source] = vars(module)[name]
    return made[source]


def complete(thing: object, steps: list[None]) -> None:
    """Each step was taken as it was unpickled, so there is no state left to set."""
