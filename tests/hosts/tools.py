"""What .ci/hosts installs. Without it a test is skipped, but in CI it fails."""

import os
import shutil
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("CARDWIDGETS_TOOLS") or Path.home() / ".cache/cardwidgets-tools")


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(
        f"{what} is missing: run npm ci and .ci/hosts"
    )


def installed(path):
    return FOLDER / path if (FOLDER / path).exists() else missing(FOLDER / path)


def program(*names):
    folders = os.pathsep.join([os.environ["PATH"], str(FOLDER / "gecko/bin")])
    found = (shutil.which(name, path=folders) for name in names)
    return next(filter(None, found), None) or missing(names[0])
