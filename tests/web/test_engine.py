"""Stockfish in its worker, and the built-in engine in its place when it fails."""

import re

import pytest
from picture import until

START = "#fen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w_KQkq"
GAME = '[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0'
MATE_IN_ONE = "position fen 6k1/5ppp/8/8/8/8/1R6/6K1 w - - 0 1\ngo depth 8"
CHECKMATE = "position fen k7/1Q6/1K6/8/8/8/8/8 b - - 0 1\ngo depth 8"
OPENING = "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\ngo depth 10"
ENDLESS = OPENING.replace("depth 10", "depth 99")
WASM = "**/stockfish-*.wasm.bin"
NOTE_THE_COVER = """{
    const realFetch = fetch;
    window.wasCovered = [];
    window.fetch = (file, ...rest) => {
        if (String(file).includes("stockfish")) wasCovered.push(!document.getElementById("cover").hidden);
        return realFetch(file, ...rest);
    };
}"""
KILL_AT_THE_FIRST_SEARCH = """window.Worker = class extends Worker {
    postMessage(message, ...rest) {
        if (String(message).startsWith("go ")) this.terminate();
        else super.postMessage(message, ...rest);
    }
}"""
SHORTEN_THE_IDLE_TIME = """{
    const realTimeout = setTimeout;
    window.setTimeout = (act, delay, ...rest) => realTimeout(act, delay === 120_000 ? 2_000 : delay, ...rest);
}"""


@pytest.fixture
def visitor(visit):
    return visit("desktop", locale="en")


def ask(visitor, *searches):
    return visitor.page.evaluate("searches => engine.ask(searches)", list(searches))


def transcript(visitor, series):
    """Without the times, which differ from run to run."""
    taken = visitor.page.wait_for_function(
        "id => { const text = engine.take(id); return text !== undefined && [text] }", arg=series, polling=50
    )
    return re.sub(r" (nps|time) \d+", "", taken.json_value()[0])


def is_usable(visitor):
    return visitor.page.evaluate("engine.isUsable()")


def review_a_pasted_game(visitor):
    """Gives all that was spoken, once the review has ended."""
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor.page.evaluate("game => navigator.clipboard.writeText(game)", GAME)
    visitor.page.keyboard.press("Control+V")
    visitor.is_on("study")
    visitor.still()
    visitor.start_listening()
    visitor.page.keyboard.press("Enter")

    def has_ended():
        # The end of a review may lead to a turning point, and its engine is named at the start of the game.
        visitor.page.keyboard.press("ArrowLeft")
        return "Reviewed by" in visitor.page.evaluate("heard")

    until(has_ended, 180, 0.5)
    return visitor.page.evaluate("heard")


def test_stockfish_is_not_requested_before_the_first_frame_even_if_it_is_asked(server, visitor):
    held = []
    visitor.context.route("**/xinghua-*.wasm.bin", lambda route: held.append(route))
    visitor.page.add_init_script(NOTE_THE_COVER)
    visitor.page.goto(server.site + START)
    until(lambda: visitor.page.evaluate("!!window.engine") and held)
    series = ask(visitor, MATE_IN_ONE)
    visitor.page.wait_for_timeout(1000)
    assert not any("stockfish" in address for address in visitor.requests)
    held[0].continue_()
    assert transcript(visitor, series).endswith("bestmove b2b8")
    assert visitor.page.evaluate("wasCovered") == [False, False]


def test_a_transcript_has_the_name_and_the_last_line_of_each_search_even_on_plain_http(server, visitor):
    visitor.go(server.plain_site + START)
    series = ask(visitor, MATE_IN_ONE, CHECKMATE)
    name, info, best, none = transcript(visitor, series).splitlines()
    assert name.startswith("id name Stockfish 19")
    assert info.startswith("info depth 8 ") and " score mate 1 " in info and info.endswith(" pv b2b8")
    assert best == "bestmove b2b8"
    assert none == "bestmove (none)"
    assert visitor.page.evaluate("id => engine.take(id)", series) is None


def test_a_withdrawn_series_stops_and_leaves_no_mark_on_the_next(server, visitor):
    visitor.go(server.site + START)
    first = transcript(visitor, ask(visitor, OPENING))
    withdrawn = ask(visitor, ENDLESS, ENDLESS)
    series = ask(visitor, OPENING)
    visitor.page.wait_for_timeout(500)
    visitor.page.evaluate("id => engine.withdraw(id)", withdrawn)
    assert "bestmove" in first and transcript(visitor, series) == first
    assert visitor.page.evaluate("id => engine.take(id)", withdrawn) is None


def test_an_idle_worker_is_closed_and_the_next_needs_no_network(server, visitor):
    visitor.page.add_init_script(SHORTEN_THE_IDLE_TIME)
    # Plain http has no service worker to keep the files.
    visitor.go(server.plain_site + START)
    first = transcript(visitor, ask(visitor, OPENING))
    # Playwright learns of a worker's end only while it talks to the browser.
    until(lambda: visitor.page.title() and not visitor.page.workers)
    visitor.context.set_offline(True)
    assert "bestmove" in first and transcript(visitor, ask(visitor, OPENING)) == first


def test_a_slow_download_fails_the_series_and_is_used_once_it_arrives(server, visitor):
    held = []
    visitor.context.route(WASM, lambda route: held.append(route))
    visitor.go(server.plain_site + START)
    assert is_usable(visitor)
    for series in [ask(visitor, MATE_IN_ONE), ask(visitor, MATE_IN_ONE)]:
        assert transcript(visitor, series) == ""
    assert not is_usable(visitor)
    held[0].continue_()
    until(lambda: is_usable(visitor))
    assert transcript(visitor, ask(visitor, MATE_IN_ONE)).endswith("bestmove b2b8")


def test_stockfish_reviews_a_pasted_game(server, visitor):
    visitor.go(server.site + START)
    assert "Reviewed by Stockfish 19" in review_a_pasted_game(visitor)
    until(lambda: 'engine: "Stockfish 19' in visitor.stored("reviews/"))
    assert visitor.errors == []


def test_stockfish_reviews_offline_after_one_visit(server, visitor):
    visitor.go(server.site + START)
    visitor.page.wait_for_function("navigator.serviceWorker.controller")
    server.shutdown()
    server.server_close()
    visitor.context.set_offline(True)
    # By the link again. The address has lost it, so after a reload the welcome would be in the way of the paste.
    visitor.page.goto("about:blank")
    visitor.go(server.site + START)
    assert "Reviewed by Stockfish 19" in review_a_pasted_game(visitor)
    assert visitor.errors == []


@pytest.mark.parametrize("fault", ["blocked", "damaged", "killed"])
def test_the_built_in_engine_finishes_the_review_when_stockfish_fails(server, visitor, fault):
    if fault == "blocked":
        visitor.context.route(WASM, lambda route: route.abort())
    elif fault == "damaged":
        next(server.folder.glob("stockfish-*.wasm.bin")).write_text("<html>")
    else:
        visitor.page.add_init_script(KILL_AT_THE_FIRST_SEARCH)
    visitor.go(server.site + START)
    assert "Reviewed by XingHua" in review_a_pasted_game(visitor)
    until(lambda: 'engine: "XingHua"' in visitor.stored("reviews/"))
    assert not is_usable(visitor)
    assert visitor.page.is_hidden("#cover")


def test_the_licences_give_stockfishs_version_licence_and_source(server):
    lines = (server.folder / "licences.txt").read_text("utf-8-sig").splitlines()
    notice = next(line for line in lines if line.startswith("Stockfish"))
    assert all(part in notice for part in ["19.0.0", "GPL-3.0", "https://github.com/nmrugg/stockfish.js"])
