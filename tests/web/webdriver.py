"""Debian's Chromium, Firefox and WebKit, each under its own WebDriver on a virtual screen."""

import base64
import http.client
import http.server
import io
import json
import os
import shutil
import signal
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from desktop import virtual_screen
from picture import until
from PIL import Image
from tab import Tab

ENTER, F10 = "\ue007", "\ue03a"
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
WINDOW = {"width": 500, "height": 800}
CHROMIUM_FLAGS = [
    "--no-sandbox",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--touch-events=enabled",
    "--blink-settings=primaryPointerType=2",
    "--lang=en",
]
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.server": "data:,",
    # A touch screen, and WebGL in software.
    "dom.w3c_touch_events.enabled": 1,
    "ui.primaryPointerCapabilities": 1,
    "webgl.force-enabled": True,
    "intl.accept_languages": "en",
    # The list of downloads would cover the page.
    "browser.download.alwaysOpenPanel": False,
    "browser.download.folderList": 2,
}

SCRIPTED_TOUCH = """([clientX, clientY]) => {
    const touch = { clientX, clientY, pointerType: "touch", pointerId: 7, isPrimary: true, bubbles: true };
    for (const type of ["pointerdown", "pointerup"]) xinghua.dispatchEvent(new PointerEvent(type, touch));
}"""
# No driver can work the system's own dialog, so it is kept shut.
NOTE_THE_PICKER = "() => picker.addEventListener('click', (event) => { event.preventDefault(); window.isAsked = true })"


class DeadEnd(http.server.BaseHTTPRequestHandler):
    """A proxy that knows no method, so whatever a browser asks of the outside world is refused on this machine."""

    def log_message(self, *_):
        pass


def chromium(port, downloads):
    preferences = {"download.default_directory": str(downloads), "intl.accept_languages": "en"}
    options = {"binary": shutil.which("chromium"), "args": CHROMIUM_FLAGS, "prefs": preferences}
    return ["chromedriver", f"--port={port}"], {"goog:chromeOptions": options}


def firefox(port, downloads):
    preferences = FIREFOX_PREFERENCES | {"browser.download.dir": str(downloads)}
    options = {"binary": shutil.which("firefox-esr"), "prefs": preferences}
    return ["geckodriver", f"--port={port}", "--websocket-port=0"], {"moz:firefoxOptions": options}


def webkit(port, _downloads):
    (program,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options = {"binary": str(program), "args": ["--automation"]}
    return ["WebKitWebDriver", f"--port={port}"], {"webkitgtk:browserOptions": options}


# Each gives its driver's command, and its part of the capabilities.
BROWSERS = {"chromium": chromium, "firefox": firefox, "webkit": webkit}


def call(port, method, path, body=None, seconds=180):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=seconds)
    connection.request(method, path, None if body is None else json.dumps(body), {"Content-Type": "application/json"})
    response = connection.getresponse()
    value = json.load(response)["value"]
    if response.status != 200:
        raise RuntimeError(f"{path}: {value['error']}: {value['message']}")
    return value


class DrivenTab(Tab):
    def __init__(self, name, port, capabilities, downloads):
        self.name, self.port, self.downloads = name, port, downloads
        wanted = {"capabilities": {"alwaysMatch": capabilities}}
        self.session = call(port, "POST", "/session", wanted, seconds=60)["sessionId"]
        self.command("/timeouts", {"script": 120_000})
        self.command("/window/rect", WINDOW)

    def command(self, path, body=None):
        return call(self.port, "GET" if body is None else "POST", f"/session/{self.session}{path}", body)

    def evaluate(self, function, argument=None):
        return self.command("/execute/sync", {"script": f"return ({function})(arguments[0])", "args": [argument]})

    def picture(self):
        picture = Image.open(io.BytesIO(base64.b64decode(self.command("/screenshot"))))
        return picture.convert("RGB")

    def wait_for_the_first_frame(self):
        until(lambda: self.evaluate("() => document.getElementById('cover')?.hidden"), 180, 0.5)

    def go(self, address):
        self.command("/url", {"url": address})
        self.wait_for_the_first_frame()

    def reload(self):
        """The driver's own reload is a forced one in Firefox, which passes the service worker by."""
        self.evaluate("() => { cover.show('loading'); setTimeout(() => location.reload()) }")
        self.wait_for_the_first_frame()

    def tap(self, *points):
        for x, y in points:
            steps = [
                {"type": "pointerMove", "x": round(x), "y": round(y)},
                {"type": "pointerDown", "button": 0},
                {"type": "pointerUp", "button": 0},
            ]
            finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": steps}
            self.command("/actions", {"actions": [finger]})

    def move(self, *squares):
        """WebKitGTK's driver sends a mouse's events for a finger's, so there a script makes the touches."""
        if self.name != "webkit":
            return super().move(*squares)
        board = self.board()
        for square in squares:
            self.evaluate(SCRIPTED_TOUCH, board.centre(square))

    def type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ["keyDown", "keyUp"]]
        self.command("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": steps}]})

    def downloaded(self, pattern):
        """MiniBrowser saves in the home folder itself. Firefox makes an empty file first."""
        paths = [*self.downloads.glob(pattern), *self.downloads.parent.glob(pattern)]
        return next((path for path in paths if path.stat().st_size > 0), None)

    def choose_when_asked(self, path, ask):
        """Gives the file to the picker, once `ask` has made the page open it."""
        self.evaluate(NOTE_THE_PICKER)
        ask()
        until(lambda: self.evaluate("() => window.isAsked"))
        element = self.command("/element", {"using": "css selector", "value": "#picker"})[ELEMENT]
        self.command(f"/element/{element}/value", {"text": str(path)})


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def dead_end():
    """Gives the capability that sends all but this machine's addresses there."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), DeadEnd) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{proxy.server_port}"
        try:
            yield {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
        finally:
            proxy.shutdown()


@contextmanager
def started(name, home):
    downloads = home / "Downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    port = free_port()
    command, capabilities = BROWSERS[name](port, downloads)
    with virtual_screen() as screen, dead_end() as proxy, (home / "driver.log").open("w") as log:
        # Without the first, Firefox ignores the preference that keeps it from its server of settings.
        environment = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "LANG": "C.UTF-8"}
        environment |= {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": screen.display}
        driver = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
        try:
            until(lambda: is_listening(port))
            tab = DrivenTab(name, port, capabilities | {"proxy": proxy}, downloads)
            try:
                yield tab
            except TimeoutError as error:
                error.add_note(tab.evaluate("() => document.getElementById('cover').innerText"))
                raise
            finally:
                call(port, "DELETE", f"/session/{tab.session}")
        finally:
            # The browser is in the driver's group.
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGKILL)
            driver.wait()


@contextmanager
def driven(name, home):
    """A browser that has never been used, with its files in `home`."""
    with ExitStack() as stack:
        try:
            tab = stack.enter_context(started(name, home))
        except TimeoutError:
            # WebKitGTK's driver sometimes never opens its session, before any page is loaded.
            tab = stack.enter_context(started(name, home))
        yield tab
