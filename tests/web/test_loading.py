"""The way to the first frame: browsers that are too old, downloads that fail, and the second visit."""

import re
import subprocess
import threading
from pathlib import Path

import pytest
from picture import until

STEP = "#lesson=horse:not-safe"
PROGRAM = "xinghua-*.wasm.bin"
MINIMUM = ["Chrome or Edge 96", "Firefox 114", "Safari or iOS 15.1"]
LACKS = {
    "WebAssembly": "delete window.WebAssembly",
    "its extensions": "WebAssembly.validate = () => false",
    "module workers": "window.Worker = class { terminate() {} }",
}
NOTE_THE_PROBE = "WebAssembly.validate = (bytes) => { window.probe = [...bytes]; return false }"
# 253 begins each instruction of SIMD.
NO_SIMD = """{
    const validate = WebAssembly.validate;
    WebAssembly.validate = (bytes) => !bytes.includes(253) && validate(bytes);
}"""
SHORTEN_THE_STALL = """{
    const realTimeout = setTimeout;
    window.setTimeout = (act, delay, ...rest) => realTimeout(act, delay === 20_000 ? 3_000 : delay, ...rest);
}"""


def send_half(handler, path):
    whole = path.read_bytes()
    handler.send_response(200)
    handler.send_header("Content-Type", handler.guess_type(path))
    handler.send_header("Content-Length", str(len(whole)))
    handler.end_headers()
    handler.wfile.write(whole[: len(whole) // 2])
    return whole[len(whole) // 2 :]


def cut(handler, path):
    send_half(handler, path)


class Stall:
    """Sends half of a file, and the rest only if the test lets it."""

    def __init__(self):
        self.has_begun, self.may_go_on = threading.Event(), threading.Event()

    def __call__(self, handler, path):
        rest = send_half(handler, path)
        self.has_begun.set()
        self.may_go_on.wait()
        handler.wfile.write(rest)


def message(visitor):
    return " ".join(visitor.page.get_by_role("alert").inner_text().split())


def scripts_and_packed_files(server):
    return [name for name in server.asked if name.endswith((".js", ".bin"))]


@pytest.mark.parametrize("lack", LACKS)
def test_an_old_browser_is_told_the_minimum_versions_and_downloads_nothing(server, visit, lack):
    visitor = visit("phone")
    visitor.page.add_init_script(LACKS[lack])
    visitor.page.goto(server.site, wait_until="networkidle")
    assert all(version in message(visitor) for version in MINIMUM)
    assert scripts_and_packed_files(server) == [] and visitor.page.is_hidden("#retry")


def test_a_browser_without_webgl2_is_told_so_and_downloads_nothing(server, visit):
    visitor = visit("phone")
    visitor.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    visitor.page.goto(server.site, wait_until="networkidle")
    assert "WebGL2" in message(visitor) and scripts_and_packed_files(server) == []


def test_the_probe_needs_each_extension_that_the_build_allows(server, visit, tmp_path):
    visitor = visit("phone")
    visitor.page.add_init_script(NOTE_THE_PROBE)
    visitor.page.goto(server.site)
    (tmp_path / "probe.wasm").write_bytes(bytes(visitor.page.evaluate("probe")))
    allowed = set(re.search(r"--enable-\{(.*)\}", Path("scripts/build-web").read_text())[1].split(","))

    def is_valid(extensions):
        command = ["wasm-opt", "--mvp-features", *(f"--enable-{name}" for name in extensions), tmp_path / "probe.wasm"]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    assert is_valid(allowed)
    # Mutable globals are older than the others in every browser.
    assert {name for name in allowed if is_valid(allowed - {name})} == {"mutable-globals"}


def test_the_script_that_old_browsers_run_has_none_of_the_newer_syntax(server):
    (script,) = re.findall(r"<script>(.*?)</script>", (server.folder / "index.html").read_text("utf-8"), re.DOTALL)
    code = re.sub(r"//.*|/\*(?s:.*?)\*/", "", script)
    assert "validate" in code
    assert re.findall(r"\b(?:let|const|class|async|import|of)\b|=>|`|\.\.\.|\?[.?]|catch \{|,\s*\)", code) == []


def test_without_simd_the_built_in_judge_reviews_and_stockfish_is_never_fetched(server, visit):
    visitor = visit("phone")
    visitor.page.add_init_script(NO_SIMD)
    visitor.go(server.site + "#moves=f3_e5_g4_Qh4")
    assert not visitor.page.evaluate("engine.isUsable()")
    until(lambda: 'engine: "XingHua"' in visitor.stored("reviews/"))
    visitor.page.wait_for_function("navigator.serviceWorker.controller")
    assert not any("stockfish" in name for name in server.asked) and visitor.errors == []


@pytest.mark.parametrize("file", [PROGRAM, "sheet-*.js", "unpack-*.js"])
@pytest.mark.parametrize("fault", ["cut", "stalled"])
def test_a_download_that_is_cut_or_stalls_says_so_and_a_button_tries_again(server, visit, fault, file):
    server.mishaps[file] = cut if fault == "cut" else Stall()
    visitor = visit("phone")
    if fault == "stalled":
        visitor.page.add_init_script(SHORTEN_THE_STALL)
    visitor.page.goto(server.site + STEP, wait_until="commit")
    assert fault == "cut" or server.mishaps[file].has_begun.wait(60)
    visitor.page.wait_for_selector(f"#{fault}")
    server.mishaps.clear()
    visitor.page.tap("#retry")
    visitor.page.wait_for_selector("#cover", state="hidden")
    visitor.is_on("lessons")


def test_a_stalled_download_may_go_on_by_itself(server, visit):
    stall = server.mishaps[PROGRAM] = Stall()
    # The service worker would ask for the program too.
    server.mishaps["offline.js"] = lambda handler, _: handler.send_error(404)
    visitor = visit("phone")
    visitor.page.add_init_script(SHORTEN_THE_STALL)
    visitor.page.goto(server.site + STEP)
    visitor.page.wait_for_selector("#stalled")
    stall.may_go_on.set()
    visitor.page.wait_for_selector("#cover", state="hidden")
    visitor.page.wait_for_timeout(4000)
    assert visitor.page.is_hidden("#cover")
    assert sum(Path(name).match(PROGRAM) for name in server.asked) == 1


def test_a_newcomer_begins_without_the_puzzles_and_waits_for_them_only_when_they_are_needed(server, visit):
    stall = server.mishaps["bulk-*.bin"] = Stall()
    visitor = visit("phone")
    visitor.go(server.site)
    visitor.tap(visitor.main_button())
    visitor.is_on("today")
    visitor.tap(visitor.main_button())
    visitor.is_on("lessons")
    visitor.board()
    assert visitor.page.is_hidden("#cover")
    visitor.page.go_back()
    visitor.page.wait_for_selector("#loading")
    stall.may_go_on.set()
    visitor.page.wait_for_selector("#cover", state="hidden")
    visitor.is_on("today")
    assert visitor.errors == []


def test_a_script_that_fails_does_not_load_for_ever(server, visit):
    next(server.folder.glob("sheet-*.js")).write_text("export const = ;")
    visitor = visit("phone")
    visitor.page.goto(server.site)
    assert "could not go on" in message(visitor) and visitor.page.is_visible("#retry")


def test_a_second_visit_fetches_nothing_before_its_first_frame(server, visit):
    first = visit("phone")
    first.go(server.site + STEP)
    first.page.wait_for_function("navigator.serviceWorker.controller")
    first.page.close()
    server.asked.clear()
    # Nothing is ever answered, so nothing can have been waited for.
    server.mishaps["*"] = lambda *_: threading.Event().wait()
    second = visit("phone", first.context)
    second.go(server.site + "?from=singlemessage" + STEP)
    # The browser itself looks for a newer service worker.
    assert set(server.asked) <= {"offline.js"} and second.errors == []
