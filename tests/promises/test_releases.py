"""Each release's folder holds a program and the files that it stored. They are never edited."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
DIGESTS = {"77261b2": "88d7faf08aa9cf7b"}
PARTS = [
    (release, part)
    for release in DIGESTS
    for part in re.findall(
        r"^def (\w+)\(\):", (HERE / release / "program.py").read_text("utf-8"), re.M
    )
]


@pytest.mark.parametrize("release", DIGESTS)
def test_a_releases_files_are_as_it_left_them(release):
    files = sorted(path for path in (HERE / release).iterdir() if path.is_file())
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files))
    assert digest.hexdigest()[:16] == DIGESTS[release]


@pytest.mark.parametrize(("release", "part"), PARTS)
def test_a_releases_program_still_works(release, part, tmp_path):
    folder = shutil.copytree(HERE / release, tmp_path / release)
    (folder / "store.sqlite3").rename(folder / "cardwidgets.sqlite3")
    run = subprocess.run(
        [sys.executable, "-c", f"import program; program.{part}()"],
        cwd=folder,
        env=os.environ | {"CARDWIDGETS_HOME": str(folder)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
