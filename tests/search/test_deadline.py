import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardwidgets.search.deadline import TimeUp, within

LOOPS = {
    "one line": "while True: pass",
    "two lines": "while True:\n    pass",
    "continue": "while 1: continue",
    "counting": "n = 0\nwhile n >= 0: n += 1",
    "comprehension": "import itertools\n[n for n in itertools.count() if n < 0]",
    "generator": "import itertools\nany(n < 0 for n in itertools.count())",
    "called from C": "import itertools\nmax(itertools.count(), key=lambda n: 0)",
    "recursion": "def f(n): return n and f(n - 1) + f(n - 1)\nf(90)",
    "sleeping": "import time\nwhile True: time.sleep(0.001)",
    "catches Exception": "while True:\n try:\n  while True: pass\n except Exception: pass",
    "catches all": "while True:\n try:\n  while True: pass\n except: pass",
    "catches all in a call": (
        "def f():\n try:\n  while True: pass\n except BaseException as e: return\nwhile True: f()"
    ),
    "catches all and returns": "try:\n while True: pass\nexcept: pass",
    "raises another": "try:\n while True: pass\nexcept: raise ValueError",
}


def spin():
    while True:
        pass


@pytest.mark.parametrize("threaded", [False, True])
@pytest.mark.parametrize("name", LOOPS)
def test_an_endless_loop_is_ended(name, threaded):
    code = compile(LOOPS[name], "<cell>", "exec")

    def run():
        before = sys.gettrace()
        with pytest.raises(TimeUp, match=r"the limit of 0\.01 s"):
            within(0.01, lambda: exec(code, {}))
        assert sys.gettrace() is before

    if threaded:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(run).result()
    else:
        run()


@pytest.mark.parametrize("seconds", [None, 1000])
def test_a_function_that_ends_gives_its_result_or_its_error(seconds):
    assert within(seconds, lambda: sum(n for n in range(5))) == 10
    with pytest.raises(ZeroDivisionError):
        within(seconds, lambda: 1 / 0)


def test_an_ended_function_tidies_up():
    lock, tidied = threading.Lock(), []

    def hold():
        with lock:
            try:
                spin()
            finally:
                tidied.extend(n for n in range(3))

    with pytest.raises(TimeUp):
        within(0.2, hold)
    assert (lock.locked(), tidied) == (False, [0, 1, 2])


@pytest.mark.parametrize(("outer", "inner"), [(0.01, 1000), (1000, 0.01)])
def test_of_two_limits_the_nearer_ends_it(outer, inner):
    with pytest.raises(TimeUp, match=r"0\.01 s"):
        within(outer, lambda: within(inner, spin))


def test_the_outer_limit_outlasts_an_inner_one():
    def persist():
        while True:
            with pytest.raises(TimeUp):
                within(0.001, spin)

    with pytest.raises(TimeUp, match=r"0\.05 s"):
        within(0.05, persist)


def test_an_import_is_allowed_to_finish(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(0.3)\nready = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(TimeUp):
        within(0.2, lambda: (__import__("slow_to_import"), spin()))
    assert sys.modules.pop("slow_to_import").ready
