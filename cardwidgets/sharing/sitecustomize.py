"""A saved page puts this where Python finds it as it starts, before Pyodide's own imports."""

import sys
from zipimport import zipimporter


def _file_name(self: zipimporter, fullname: str) -> str:
    ending = "/__init__.py" if self.is_package(fullname) else ".py"
    return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


# The standard library is zipped source, and to learn a file's name there, Python compiles it
# one time more. Sparing that pays for much of our own import.
if sys.platform == "emscripten":
    zipimporter.get_filename = _file_name
