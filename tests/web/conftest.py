"""The site in dist/web, served from a subfolder and used in Chromium."""

import functools
import gzip
import http.server
import io
import shutil
import threading
import time
from pathlib import Path

import pytest
from picture import Board, box_of, until
from PIL import Image
from playwright.sync_api import sync_playwright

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
MAIN_BUTTON = (0xB3, 0x23, 0x1B)
STORED = """async () => {
    const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await answer(indexedDB.open("xinghua"));
    const store = database.transaction("files").objectStore("files");
    const [keys, texts] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    database.close();
    return keys.map((key, row) => [key[0], texts[row]]);
}"""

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
        if not (self.server.gzips and path.is_file()):
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return io.BytesIO(gzip.compress(path.read_bytes(), 1))

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()


@pytest.fixture
def server(tmp_path):
    shutil.copytree("dist/web", tmp_path / "web")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path)) as served:
        served.gzips = False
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


class Visitor:
    """A tab. Given another visitor's context, it is a second tab of the same browser."""

    def __init__(self, browser, size, context=None, locale="zh-CN"):
        self.context = context or browser.new_context(has_touch=size == "phone", locale=locale, **SIZES[size])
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

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot(scale="css")))

    def still(self):
        def look():
            before = self.picture()
            time.sleep(0.6)
            return before if before == self.picture() else None

        return until(look, 120)

    def board(self, is_ticking=False):
        time.sleep(1.5 * is_ticking)
        return until(lambda: Board.find(self.picture() if is_ticking else self.still()), 120)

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

    def move(self, *squares):
        self.tap(*map(self.board().centre, squares))

    def bar(self, index, count=5):
        """A button of the bottom bar, on an upright phone."""
        size = self.page.viewport_size
        return (index + 0.5) * size["width"] / count, size["height"] - 29

    def main_button(self):
        """The middle of the largest patch of the main button's red."""
        left, top, right, bottom = box_of(self.still().reduce(12), MAIN_BUTTON)
        return (left + right) * 6, (top + bottom) * 6

    def hears(self, words):
        until(lambda: words in self.page.text_content("#speech"))

    def start_listening(self):
        """All that is spoken from now on is gathered in the page's `heard`."""
        self.page.evaluate(
            "window.heard = '';"
            "new MutationObserver(() => (heard += speech.textContent)).observe(speech, { childList: true })"
        )

    def stored(self, part):
        return "".join(text for name, text in self.page.evaluate(STORED) if part in name)

    def is_on(self, screen):
        until(lambda: f'screen: "{screen}"' in self.stored("place.ron"))


@pytest.fixture
def visit(browser):
    return functools.partial(Visitor, browser)
