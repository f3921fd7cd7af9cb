"""The model as `search.tidy` sees it. A step here takes the safe steps after it along."""

from cardwidgets.games.columns.solver.model import Model, State, Step
from cardwidgets.games.columns.solver.search import Node
from cardwidgets.search.tidy import drop_idle_steps

#: A step with its aim: the card that it builds on, 0 for an empty column, or else its place.
Aimed = tuple[Step, int]

_EFFORT = 5000


def tidied(model: Model, end: Node) -> list[Step]:
    """The steps to a node, without those that it does not need.

    A best-first search takes no one-step detours, so only idle steps are looked for.
    """
    line = []
    while end.parent and end.step:
        line.append(((end.step, _aim(end.parent.state, end.step)), end.state))
        end = end.parent
    line.reverse()
    drop_idle_steps(_Settled(model), end.state, line, _EFFORT)
    return [step for (step, _), _ in line]


def _aim(state: State, step: Step) -> int:
    to = step[3]
    return to if to < 0 else state[0][to][-1] if state[0][to] else 0


class _Settled:
    def __init__(self, model: Model) -> None:
        self._model = model

    def is_won(self, state: State) -> bool:
        return self._model.is_won(state)

    def repeat(self, state: State, step: Aimed) -> tuple[Aimed, State] | None:
        model = self._model
        (card, source, _, to), aim = step
        alike = [s for s in model.steps(state, card) if s[0] == card and _aim(state, s) == aim]
        if not alike:
            return None
        # Either card may have stayed where an idle step took it from. Of copies, keep to the same.
        made = max(alike, key=lambda other: (other[1] == source, other[3] == to))
        return (made, aim), model.settled(model.after(state, made))
