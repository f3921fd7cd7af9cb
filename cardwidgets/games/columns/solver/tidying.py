"""The model as `search.tidy` sees it. A step here takes the safe steps after it along."""

from cardwidgets.games.columns.solver.model import Model, State, Step
from cardwidgets.games.columns.solver.search import Node
from cardwidgets.search.tidy import drop_idle_steps

_EFFORT = 5000


def tidied(model: Model, end: Node) -> list[Step]:
    """The steps to a win, without those that it does not need.

    A best-first search takes no one-step detours, so only idle steps are looked for.
    """
    line = []
    while end.parent and end.step:
        line.append((end.step, end.state))
        end = end.parent
    line.reverse()
    drop_idle_steps(_Settled(model), end.state, line, _EFFORT)
    return [step for step, _ in line]


class _Settled:
    def __init__(self, model: Model) -> None:
        self._model = model

    def is_won(self, state: State) -> bool:
        return self._model.is_won(state)

    def repeat(self, state: State, step: Step) -> tuple[Step, State] | None:
        model = self._model
        card, source, _, to = step
        alike = [other for other in model.steps(state, card) if other[0] == card and other[3] == to]
        if not alike:
            return None
        # The card may have stayed where an idle step took it from. Of copies, keep to the same.
        step = next((other for other in alike if other[1] == source), alike[0])
        return step, model.settled(model.after(state, step))
