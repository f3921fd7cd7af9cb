"""The first Python that a saved page runs. It is run as a script, before the package is there."""

import gc
import pickle
import sys
from pathlib import Path
from typing import Any


def start(message: str) -> Any:
    sys.dont_write_bytecode = True
    # Nearly all that importing makes is kept, so looking for garbage in it is time lost.
    gc.disable()
    try:
        from cardwidgets.sharing.host import Host

        # The author wrote this pickle into the page, like the page's script. No link reaches it.
        return Host(pickle.loads(Path("table.pickle").read_bytes()), message)
    finally:
        gc.freeze()
        gc.enable()
