import pytest
from playwright.sync_api import expect

from tests.hosts import pyodide

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    with pyodide.chromium() as browser:
        yield browser
