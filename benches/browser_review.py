"""Reviews of club games on the site in dist/web, beside native Stockfish at depth 12: `browser_review.py [GAMES]`."""

import functools
import http.server
import shutil
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import chess
import club
from playwright.sync_api import Page, sync_playwright

START = "#fen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w_KQkq"
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server"]
MOST_STEPS = 20
# The page keeps the times, since asking it for them would disturb it.
PROBE = """{
    const requestFrame = requestAnimationFrame;
    window.probe = { frames: [], tasks: [] };
    window.requestAnimationFrame = (draw) => requestFrame((time) => {
        const start = performance.now();
        draw(time);
        probe.frames.push(performance.now() - start);
    });
    new PerformanceObserver((list) => probe.tasks.push(...list.getEntries().map((task) => task.duration)))
        .observe({ type: "longtask" });
    addEventListener("keydown", (event) => event.key === "Enter" && (probe.asked ??= performance.now()), true);
    addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
        probe.engine ??= speech.textContent.match(/Reviewed by (.*)/)?.[1];
        if (probe.engine) probe.ended ??= performance.now();
    }).observe(speech, { childList: true }));
    window.profile = () => `profiles/${disk.list("profiles")[0]}`;
}"""
RESET = "probe = { frames: [], tasks: [] }"
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.pgn"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


@dataclass
class MainThread:
    """The milliseconds of each frame, and of each task that took over 50."""

    frames: list[float] = field(default_factory=list)
    tasks: list[float] = field(default_factory=list)

    def collect(self, page: Page) -> None:
        self.frames += page.evaluate("probe.frames")
        self.tasks += page.evaluate("probe.tasks")

    def report(self, name: str) -> None:
        median = statistics.median(self.frames)
        high = statistics.quantiles(self.frames, n=100, method="inclusive")[98]
        longest_task = f"{max(self.tasks):.0f} ms" if self.tasks else "under 50 ms"
        print(
            f"{name}, {len(self.frames)} frames: median {median:.1f} ms, 99th percentile {high:.1f} ms, "
            f"longest {max(self.frames):.1f} ms; longest task {longest_task}"
        )


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def open_site() -> Iterator[Page]:
    """With all of its files downloaded."""
    handler = functools.partial(QuietHandler, directory="dist/web")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(locale="en", viewport={"width": 1280, "height": 800})
        page.set_default_timeout(300_000)
        page.add_init_script(PROBE)
        page.goto(f"http://127.0.0.1:{server.server_port}/{START}")
        wait_for(page, "navigator.serviceWorker.controller")
        yield page
        server.shutdown()


def wait_for(page: Page, condition: str) -> None:
    """By a timer, since Playwright would otherwise ask for frames of its own."""
    page.wait_for_function(condition, polling=100)


def open_game(page: Page, game: club.Game, number: int) -> None:
    event = f"Club game {number}."
    page.evaluate(DROP, f'[Event "{event}"]\n[Result "*"]\n\n{chess.Board().variation_san(game.moves)} *\n')
    wait_for(page, f"disk.read(`${{profile()}}/opened.ron`)?.includes('{event}')")
    page.wait_for_timeout(2000)


def step_through(page: Page, game: club.Game) -> None:
    """Forwards, and back to the start."""
    page.evaluate(RESET)
    for key in ["ArrowRight", "ArrowLeft"]:
        for _ in range(min(MOST_STEPS, len(game.moves))):
            page.keyboard.press(key)
            page.wait_for_timeout(200)
    page.wait_for_timeout(2000)


def review(page: Page) -> float:
    """The seconds from the key that asks for it to the words that end it."""
    games = "disk.list(`${profile()}/games`).length"
    before = page.evaluate(games)
    page.evaluate(RESET)
    page.keyboard.press("Enter")
    # A review puts its game in the library. A step then keeps the start on show, where the engine is named at the end.
    wait_for(page, f"{games} > {before}")
    page.keyboard.press("ArrowLeft")
    wait_for(page, "probe.ended")
    return float(page.evaluate("probe.ended - probe.asked")) / 1000


def native_seconds(game: club.Game) -> float:
    with club.stockfish() as judge:
        judge.ping()
        start = time.perf_counter()
        for board in game.boards():
            club.chances(judge, board)
        return time.perf_counter() - start


def main(count: int) -> None:
    stepping = MainThread()
    reviewing = MainThread()
    ours = 0.0
    theirs = 0.0
    with open_site() as page:
        for number, game in enumerate(club.games("measure")[:count], 1):
            open_game(page, game, number)
            native = native_seconds(game)
            step_through(page, game)
            stepping.collect(page)
            seconds = review(page)
            reviewing.collect(page)
            engine = page.evaluate("probe.engine")
            print(f"{len(game.moves)} plies: {seconds:.1f} s by {engine}; native {native:.1f} s", flush=True)
            ours += seconds
            theirs += native
    with club.stockfish() as judge:
        print(f"time: {ours:.1f} s to {judge.id['name']}'s {theirs:.1f} s, a ratio of {ours / theirs:.2f}")
    reviewing.report("Reviewing")
    stepping.report("Stepping")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
