"""Wheels for a site, made from what is installed here.

So a build needs no network, and each widget library matches the front end that is beside it.
"""

from __future__ import annotations

import base64
import hashlib
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_PACKAGE = Path(__file__).parents[1]
_IN_PYODIDE = {
    "extra": "",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_system": "Emscripten",
    "sys_platform": "emscripten",
}
# Front ends, which the site has as extensions, and what the kernel brings or does without.
_NOT_WANTED = {"jupyterlab-widgets", "psutil", "widgetsnbextension"}
# The few dependencies that are compiled have their Python beside that.
_COMPILED = {".dll", ".dylib", ".pyc", ".pyd", ".so"}
_WHEEL = "Wheel-Version: 1.0\nGenerator: cardwidgets\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def with_dependencies(names: Iterable[str]) -> list[str]:
    found = list(names)
    for name in found:
        for needed in map(Requirement, metadata.requires(name) or ()):
            is_for_us = needed.marker is None or needed.marker.evaluate(_IN_PYODIDE)
            if is_for_us and (other := canonicalize_name(needed.name)) not in {
                *found,
                *_NOT_WANTED,
            }:
                found.append(other)
    return found


def write_wheel(name: str, folder: Path) -> Path:
    installed = metadata.distribution(name)
    stem = f"{name.replace('-', '_')}-{installed.version}"
    files = dict(_files(name, installed))
    about = installed.read_text("METADATA") or installed.read_text("PKG-INFO") or ""
    files[f"{stem}.dist-info/METADATA"] = about.encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{path},sha256={_digest(data)},{len(data)}" for path, data in files.items()]
    files[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    wheel = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return wheel


def _files(name: str, installed: metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    if name == "cardwidgets":
        # An editable install lists no files.
        paths = {path.relative_to(_PACKAGE.parent): path for path in sorted(_PACKAGE.rglob("*"))}
        paths = {inside: path for inside, path in paths.items() if inside.parts[1] != "examples"}
    elif installed.files is None:
        raise LookupError(f"{name} is installed with no list of its files; reinstall it with pip")
    else:
        paths = {Path(file): Path(file.locate()) for file in installed.files}
    for inside, path in paths.items():
        is_installers = inside.parts[0].endswith("-info") and inside.name in (
            "INSTALLER",
            "RECORD",
            "REQUESTED",
            "direct_url.json",
        )
        is_left = is_installers or inside.parts[0] == ".." or inside.suffix in _COMPILED
        if not is_left and path.is_file():
            yield inside.as_posix(), path.read_bytes()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
