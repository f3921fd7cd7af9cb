"""The textbook searches. They differ only in which waiting node they take next."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from cardwidgets.search.problem import Node, Problem


def depth_first(problem: Problem) -> Node | None:
    """Take the newest node: follow one line to its end before trying another."""
    stack = [problem.root]
    while stack:
        node = stack.pop()
        if problem.is_goal(node):
            return node
        if problem.is_new(node):
            stack.extend(reversed(problem.expand(node)))
    return None


def breadth_first(problem: Problem) -> Node | None:
    """Take the oldest node: try every short line before any longer one."""
    queue = deque([problem.root])
    while queue:
        node = queue.popleft()
        if problem.is_goal(node):
            return node
        if problem.is_new(node):
            queue.extend(problem.expand(node))
    return None


def greedy(problem: Problem) -> Node | None:
    """Take the node that looks nearest to a win."""
    return best_first(problem, problem.estimate)


def a_star(problem: Problem) -> Node | None:
    """Take the node whose whole line looks shortest: moves made, plus moves still needed."""
    return best_first(problem, lambda node: node.depth + problem.estimate(node), reopen=True)


def best_first(
    problem: Problem, cost: Callable[[Node], float], *, reopen: bool = False
) -> Node | None:
    """Take the cheapest node; of equals, the deepest, and then the oldest."""
    age = count()
    heap = [(cost(problem.root), 0, next(age), problem.root)]
    while heap:
        node = heappop(heap)[-1]
        if problem.is_goal(node):
            return node
        if problem.is_new(node, or_shorter=reopen):
            for child in problem.expand(node):
                heappush(heap, (cost(child), -child.depth, next(age), child))
    return None


ALGORITHMS = {"dfs": depth_first, "bfs": breadth_first, "greedy": greedy, "astar": a_star}
