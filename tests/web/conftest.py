"""The site in dist/web, served from a subfolder and used in Chromium."""

import functools
import gzip
import http.server
import io
import shutil
import threading
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from tab import Tab

SIZES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 2, "is_mobile": True},
}
# A name for this machine that the browser does not trust as it does localhost.
PLAIN_HOST = "xinghua.test"
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
]
DOUBLE_TAP = """async ([clientX, clientY]) => {
    const touch = { clientX, clientY, pointerType: "touch", pointerId: 7, isPrimary: true, bubbles: true };
    for (const type of ["pointerdown", "pointerup", "pointerdown", "pointerup"]) {
        document.querySelector("canvas").dispatchEvent(new PointerEvent(type, touch));
        await new Promise((done) => setTimeout(done, 60));
    }
}"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send_head(self):
        path = Path(self.translate_path(self.path))
        self.server.asked.append(path.name)
        for pattern, mishap in self.server.mishaps.items():
            if path.match(pattern):
                return mishap(self, path)
        if not (self.server.gzips and path.is_file()):
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return io.BytesIO(gzip.compress(path.read_bytes(), 1))

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")
        # As object storage does.
        self.send_header("Vary", "Origin")
        super().end_headers()


@pytest.fixture
def server(tmp_path):
    shutil.copytree("dist/web", tmp_path / "web")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path)) as served:
        served.gzips = False
        # The name of each file that was asked for, and by a pattern of names, what answers in place of the file.
        served.asked, served.mishaps = [], {}
        threading.Thread(target=served.serve_forever, daemon=True).start()
        served.site = f"http://127.0.0.1:{served.server_port}/web/"
        served.plain_site = served.site.replace("127.0.0.1", PLAIN_HOST)
        served.folder = Path(tmp_path, "web")
        yield served
        served.shutdown()


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


class Visitor(Tab):
    """A tab of Chromium, under Playwright. Given another visitor's context, it is a second tab of the same browser."""

    def __init__(self, browser, size, context=None, locale="zh-CN", agent=None):
        options = {"has_touch": size == "phone", "locale": locale, "user_agent": agent}
        self.context = context or browser.new_context(**options, **SIZES[size])
        self.page, self.touches = self.context.new_page(), size == "phone"
        self.page.set_default_timeout(120_000)
        self.errors, self.requests = [], []
        self.page.on("console", self.hear_console)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.context.on("request", self.hear_request)

    def hear_request(self, request):
        # A blob is in the page's own memory.
        if not request.url.startswith("blob:"):
            self.requests.append(request.url)

    def hear_console(self, message):
        # The tests use a plain text file as another page of the same origin, and it names no icon.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            self.errors.append(message.text)

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot(scale="css")))

    def go(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("#cover", state="hidden")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("#cover", state="hidden")

    def tap(self, *points):
        for point in points:
            (self.page.touchscreen.tap if self.touches else self.page.mouse.click)(*point)

    def double_tap(self, point):
        """The page times it. Chromium's own taps wait for a frame, which a busy machine draws seconds later."""
        self.page.evaluate(DOUBLE_TAP, point)

    def bar(self, index, count=5):
        """A button of the bottom bar, on an upright phone."""
        size = self.page.viewport_size
        return (index + 0.5) * size["width"] / count, size["height"] - 29


@pytest.fixture
def visit(browser):
    return functools.partial(Visitor, browser)
