"""Firefox and WebKit through Selenium, behind a proxy that passes nothing on."""

import os
import socketserver
import subprocess
import threading
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.hosts.tools import program

_QUIET_FIREFOX = {
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.trr.mode": 5,
    "network.dns.disablePrefetch": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class DeadEnd(socketserver.ThreadingTCPServer):
    """Notes what it is asked for, and hangs up."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), socketserver.StreamRequestHandler)
        self.port = self.server_address[1]
        self.asked = []

    def finish_request(self, request, _address):
        self.asked += request.makefile(errors="replace").readline().split()[1:2]
        request.sendall(b"HTTP/1.0 403 Forbidden\r\n\r\n")

    @property
    def proxy(self):
        address = f"127.0.0.1:{self.port}"
        settings = {"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
        return {"proxyType": "manual", **settings}


@contextmanager
def dead_end():
    with DeadEnd() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def _environment(home, **others):
    folders = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    return os.environ | dict.fromkeys(folders, str(home)) | others


@contextmanager
def firefox(proxy, home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_capability("proxy", proxy)
    options.preferences.update(_QUIET_FIREFOX)
    environment = _environment(home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(proxy, home):
    options = WebKitOptions()
    options.set_capability("proxy", proxy)
    path = program("WebKitWebDriver")
    with _screen() as display:
        environment = _environment(home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1")
        with webdriver.WebKitGTK(options, WebKitService(path, env=environment)) as driver:
            yield driver


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
