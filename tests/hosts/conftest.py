import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.servers import launch_chromium
from tests.hosts.tools import missing

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright) or missing("Chromium")
        yield browser
        browser.close()
