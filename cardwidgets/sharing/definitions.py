"""Finding the text that defined a user's class or function, in a module or a notebook's cell."""

import ast
import dis
import inspect
import linecache
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple

_COMPREHENSIONS = {"<dictcomp>", "<genexpr>", "<listcomp>", "<setcomp>"}
_Named = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    node: ast.AST
    #: The functions that its text made.
    functions: list[FunctionType]
    #: What the names in it stand for, as of now.
    scope: dict[str, Any]


def find_definition(thing: Any) -> Definition | None:
    if not isinstance(thing, type):
        function = inspect.unwrap(thing)
        found = [node for _, node in _nodes(function.__code__.co_filename) if _made(node, function)]
        return Definition(found[0], [function], _scope([function], {})) if len(found) == 1 else None
    methods = [f for value in vars(thing).values() for f in functions_in(value)]
    own = [f for f in methods if f.__qualname__.startswith(f"{thing.__qualname__}.")]
    own = [f for f in own if linecache.getlines(f.__code__.co_filename, f.__globals__)]
    module = vars(sys.modules[thing.__module__]) if thing.__module__ in sys.modules else {}
    # A class with no method does not say where it came from. A notebook's newest cell counts.
    files = [f.__code__.co_filename for f in own] or [module.get("__file__", ""), *_cells()]
    for file in filter(None, files):
        for name, node in reversed(list(_nodes(file))):
            if isinstance(node, ast.ClassDef) and name == thing.__qualname__:
                made = [f for f in methods if is_within(f, file, node)]
                if made or not own:
                    bases = {base.__name__: base for base in thing.__bases__}
                    return Definition(node, made, bases | _scope(made, module))
    return None


def functions_in(attribute: object) -> list[FunctionType]:
    """The plain functions behind a class's attribute, whatever decorators it has."""
    if isinstance(attribute, type):
        return []
    parts = [getattr(attribute, name, None) for name in ("fget", "fset", "func", "__func__")]
    unwrapped = [inspect.unwrap(part) for part in (attribute, *parts) if callable(part)]
    return [part for part in unwrapped if isinstance(part, FunctionType)]


def is_within(function: FunctionType, file: str, node: ast.ClassDef) -> bool:
    code = function.__code__
    return code.co_filename == file and node.lineno <= code.co_firstlineno <= (node.end_lineno or 0)


def names_used(code: CodeType, *, at_once: bool = True) -> Iterator[tuple[str, bool]]:
    """Each outer name, and whether defining needs it, rather than some later call."""
    bound = set()
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            bound.add(step.argval)
        elif step.opname == "LOAD_GLOBAL" or (
            step.opname == "LOAD_NAME" and step.argval not in bound
        ):
            yield step.argval, at_once
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            is_body = not inner.co_flags & inspect.CO_OPTIMIZED or inner.co_name in _COMPREHENSIONS
            yield from names_used(inner, at_once=at_once and is_body)


def _cells() -> list[str]:
    """IPython and marimo leave each cell's text in this cache, with no time of change."""
    entries = reversed(list(linecache.cache.items()))
    return [name for name, entry in entries if len(entry) > 1 and entry[1] is None]


def _nodes(file: str) -> Iterator[tuple[str, ast.AST]]:
    """Every node, with the qualified name that it would give."""

    def walk(parent: ast.AST, prefix: str) -> Iterator[tuple[str, ast.AST]]:
        for node in ast.iter_child_nodes(parent):
            name = prefix + node.name if isinstance(node, _Named) else ""
            yield name, node
            inside = "." if isinstance(node, ast.ClassDef) else ".<locals>."
            yield from walk(node, name + inside if name else prefix)

    try:
        return walk(ast.parse("".join(linecache.getlines(file))), "")
    except SyntaxError:
        return iter(())


def _made(node: ast.AST, function: FunctionType) -> bool:
    code = function.__code__
    if isinstance(node, ast.Lambda):
        return code.co_name == "<lambda>" and node.lineno == code.co_firstlineno
    return (
        isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        and node.name == code.co_name
        and [*node.decorator_list, node][0].lineno == code.co_firstlineno
    )


def _scope(functions: list[FunctionType], module: dict[str, Any]) -> dict[str, Any]:
    scope = dict(functions[0].__globals__ if functions else module)
    for function in functions:
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            scope[name] = cell.cell_contents
    return scope
