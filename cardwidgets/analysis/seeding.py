"""Making the global random generators repeatable for one deal, on any worker."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Any

# The generators belong to the whole process, so worker threads take turns with them.
_TURN = threading.RLock()
_FUNCTIONS = {
    name: getattr(random, name)
    for name in random.__all__
    if isinstance(getattr(getattr(random, name), "__self__", None), random.Random)
}
_SPARE = random.Random()


@contextmanager
def seeded(seed: str, *, among_threads: bool = False) -> Iterator[None]:
    """Seed `random` and NumPy's global generator, and afterwards put them back as they were.

    `among_threads` keeps the draws of other threads out of `random` meanwhile.
    """
    with _TURN, _other_threads_diverted() if among_threads else nullcontext():
        numpy = _numpy_random()
        saved, numpy_saved = random.getstate(), numpy and numpy.get_state()
        random.seed(seed)
        numpy_seed = random.getrandbits(32)
        if numpy:
            numpy.seed(numpy_seed)
        try:
            yield
        finally:
            random.setstate(saved)
            if numpy:
                numpy.set_state(numpy_saved)


def _numpy_random() -> Any:
    """Imported if it is installed: by the time a strategy imports it, it is too late to seed."""
    try:
        return import_module("numpy.random")
    except ImportError:
        return None


@contextmanager
def _other_threads_diverted() -> Iterator[None]:
    """A Dask worker's own threads draw from `random`, which would put the strategy out of step."""
    owner = threading.get_ident()

    def diverted(name: str) -> Callable[..., Any]:
        ours, theirs = _FUNCTIONS[name], getattr(_SPARE, name)
        return lambda *args, **kw: (ours if threading.get_ident() == owner else theirs)(*args, **kw)

    before = {name: getattr(random, name) for name in _FUNCTIONS}
    vars(random).update({name: diverted(name) for name in _FUNCTIONS})
    try:
        yield
    finally:
        vars(random).update(before)


def generator_of(module: str) -> object:
    """The global generator of "random" or "numpy.random"."""
    shuffle = _FUNCTIONS["shuffle"] if module == "random" else import_module(module).shuffle
    return shuffle.__self__
