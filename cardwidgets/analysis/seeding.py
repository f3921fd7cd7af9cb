"""Making the global random generators repeatable for one deal, on any worker."""

import io
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
def seeded(seed: str) -> Iterator[None]:
    """Seed `random`, and NumPy's if it is in use, and afterwards put them back as they were."""
    with _TURN, _other_threads_diverted():
        numpy = getattr(sys.modules.get("numpy"), "random", None)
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


def pack(value: object) -> bytes:
    """Pickle what a notebook defined, which plain pickle cannot.

    After `from random import choice`, a function holds the global generator itself. It must become
    the worker's own, and not a copy that `seeded` never reaches.
    """
    import cloudpickle

    modules = [name for name in ("random", "numpy.random") if name in sys.modules]
    generators = {id(_generator_of(name)): name for name in modules}

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, obj: object) -> Any:
            if id(obj) in generators:
                return _generator_of, (generators[id(obj)],)
            return super().reducer_override(obj)

    file = io.BytesIO()
    Packer(file).dump(value)
    return file.getvalue()


def _generator_of(module: str) -> object:
    shuffle = _FUNCTIONS["shuffle"] if module == "random" else import_module(module).shuffle
    return shuffle.__self__
