"""The site as a site: its size, its storage, its updates, and browsers that lack something."""

import gzip
import io
import json
import shutil
import tarfile
from pathlib import Path

import pytest
from assemble_site import FIRST_FRAME_LIMIT, assemble
from picture import until

FIRST_FORMAT = Path("tests/formats/1")
SECOND_FORMAT = Path("tests/formats/2")
STEP = "#lesson=horse:not-safe"
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
FILL_THE_DATABASE = """files => new Promise((done) => {
    const request = indexedDB.open("xinghua", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files");
        for (const [name, text] of Object.entries(files)) store.put(text, [name, 1, 0]);
    };
    request.onsuccess = () => done(request.result.close());
})"""


def test_little_enough_arrives_before_a_usable_first_frame(server, visit):
    visitor = visit("phone")
    # Nothing that comes later may be needed, so none of it ever arrives.
    held = []
    for pattern in ["**/*.otf.bin", "**/stockfish-*", "**/bulk-*.bin"]:
        visitor.context.route(pattern, lambda route: held.append(route))
    visitor.go(server.site + STEP)
    first = visitor.picture()
    names = {address.removeprefix(server.site).split("#")[0] or "index.html" for address in visitor.requests}
    names -= {route.request.url.removeprefix(server.site) for route in held}
    contents = [(server.folder / name).read_bytes() for name in names]
    size = sum(min(len(data), len(gzip.compress(data))) for data in contents)
    assert 3_000_000 < size <= FIRST_FRAME_LIMIT == 5_000_000
    assert first == visitor.still()
    visitor.move("c3", "e4")
    until(lambda: '"done":true' in visitor.stored("attempts.jsonl"))


@pytest.mark.parametrize("fault", ["cut", "longer", "one bit", "header", "no decoder"])
def test_a_program_that_cannot_be_unpacked_is_said_not_to_have_arrived_whole(server, visit, fault):
    program = next(server.folder.glob("xinghua-*.wasm.bin"))
    whole = program.read_bytes()
    damaged = {
        "cut": whole[:-1000],
        "longer": whole + b"\n",
        # In the checksum, so that nothing else can tell.
        "one bit": whole[:-1] + bytes([whole[-1] ^ 1]),
        "header": b"<html>" + whole[6:],
    }
    if fault in damaged:
        program.write_bytes(damaged[fault])
    else:
        next(server.folder.glob("unpack-*.js")).unlink()
    visitor = visit("phone")
    visitor.page.goto(server.site)
    visitor.page.wait_for_selector("#cut")


def test_a_host_may_gzip_everything_and_the_browser_needs_no_decompression_stream(server, visit):
    server.gzips = True
    visitor = visit("phone")
    visitor.page.add_init_script("delete window.DecompressionStream")
    with visitor.page.expect_response("**/xinghua-*.wasm.bin") as program:
        visitor.go(server.site + STEP)
    assert program.value.headers["content-encoding"] == "gzip"
    assert visitor.page.evaluate("document.querySelector('progress').value") == 1
    assert visitor.errors == []


def test_the_licences_have_the_decoders(server):
    licences = (server.folder / "licences.txt").read_text("utf-8-sig")
    assert "MIT AND BSD-3-Clause, https://github.com/donmccurdy/zstddec" in licences
    assert "For Zstandard software" in licences


def test_format_1_moves_from_local_storage_whole(server, visit):
    data = FIRST_FORMAT / "data"
    files = {path.relative_to(data).as_posix(): path.read_text("utf-8") for path in data.rglob("*.*")}
    files = {name: text for name, text in files.items() if not name.startswith("lessons/")}
    puzzle = 'id: "own-chariot", fen: "7k/8/6K1/8/8/8/8/R7 w - - 0 1", mate_in: 1, line: ["a1a8"]'
    pack = f"(format: 1, puzzles: [({puzzle})])"
    visitor = visit("phone")
    visitor.page.goto(server.site + "licences.txt")
    old = {f"xinghua/{name}": text for name, text in (files | {"puzzles.ron": pack}).items()}
    visitor.page.evaluate("old => Object.assign(localStorage, old)", old | {"other": "kept"})
    for _ in range(2):
        visitor.go(server.site + "?again")
        visitor.hears("認輸")
        assert visitor.page.evaluate("({...localStorage})") == {"other": "kept"}
        for name, text in files.items():
            # The log gains the entry that gives the profile its id.
            is_a_game = "/game" in name
            kept = visitor.stored(f"{name}.migrated" if is_a_game else name)
            assert name.endswith("place.ron") or (kept.startswith(text) if name.endswith(".jsonl") else kept == text)
        visitor.page.goto(server.site + "licences.txt")
    visitor.go(server.site + "#puzzle=own-chariot")
    visitor.move("a1", "a8")
    until(lambda: "own-chariot" in visitor.stored("attempts.jsonl"))
    assert visitor.errors == []


def test_format_2_opens_whole_from_the_database(server, visit):
    data = SECOND_FORMAT / "data"
    files = {path.relative_to(data).as_posix(): path.read_text("utf-8") for path in data.rglob("*.*")}
    games = {Path(name).stem: text for name, text in files.items() if "/games/" in name}
    (log,) = [text for name, text in files.items() if name.endswith("attempts.jsonl")]
    assert len(games) == 3
    visitor = visit("phone")
    visitor.page.goto(server.site + "licences.txt")
    visitor.page.evaluate(FILL_THE_DATABASE, files)
    for game, text in games.items():
        visitor.go(f"{server.site}?{game}#game={game}")
        until(lambda game=game: f'Some("{game}")' in visitor.stored("place.ron"))
        (pgn,) = [line for line in text.splitlines() if "pgn:" in line]
        assert pgn in visitor.stored(f"games/{game}.ron")
    assert visitor.stored("attempts.jsonl").startswith(log)
    assert 'profile: "王小明"' in visitor.stored("settings.ron")
    assert visitor.errors == []


def test_an_update_takes_over_whole_and_keeps_what_has_not_changed(server, visit, tmp_path):
    # The site may have been built with another version of zstd, which packs the same file to other bytes.
    assemble(Path("dist/program"), server.folder)
    visitor = visit("phone")
    visitor.go(server.site + STEP)
    visitor.page.wait_for_function("navigator.serviceWorker.controller")
    shutil.copytree("assets/web", tmp_path / "newer")
    with (tmp_path / "newer/keys.js").open("a") as file:
        file.write("window.isNewer = true;\n")
    for path in server.folder.glob("*-*"):
        path.unlink()
    assemble(Path("dist/program"), server.folder, tmp_path / "newer")
    next(server.folder.glob("names-*")).unlink()
    caches = visitor.page.evaluate("caches.keys()")
    visitor.reload()
    assert not visitor.page.evaluate("window.isNewer")
    until(lambda: len(now := visitor.page.evaluate("caches.keys()")) == 1 and now != caches)
    visitor.context.set_offline(True)
    visitor.reload()
    assert visitor.page.evaluate("window.isNewer") and visitor.board() and visitor.errors == []


def test_a_lost_webgl_context_comes_back_where_it_was(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + "#fen=4k3/8/8/8/8/8/4P3/4K3_w")
    visitor.move("e2", "e4")
    until(lambda: "1. e4" in visitor.stored("games/"))
    with visitor.page.expect_event("load"):
        visitor.page.evaluate("xinghua.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    visitor.page.wait_for_selector("#cover", state="hidden")
    assert not visitor.board().is_blank("e4")


def test_on_plain_http_a_backup_goes_from_one_browser_to_another_as_text(server, visit):
    old, new = visit("phone"), visit("phone")
    old.go(server.plain_site + STEP)
    assert not old.page.evaluate("isSecureContext")
    old.move("c3", "e4")
    until(lambda: '"done":true' in old.stored("attempts.jsonl"))
    old.page.go_back()
    for visitor, row in [(old, 290), (new, 462)]:
        if visitor is new:
            new.go(server.plain_site)
            new.tap(new.main_button())
        for point, screen in [(visitor.bar(4), "progress"), ((335, 32), "profiles")]:
            visitor.still()
            visitor.tap(point)
            visitor.is_on(screen)
        visitor.still()
        visitor.tap((195, row))
        if visitor is old:
            old.hears("备份里有")
            old.still()
            old.tap((100, 628))
        visitor.page.wait_for_selector("#sheet[open]")
    old.page.click("#sheet-act")
    assert old.page.text_content("#sheet-title") == "已复制。"
    new.page.fill("#sheet-text", "小明 12:01\n" + old.page.input_value("#sheet-text"))
    new.page.click("#sheet-act")
    new.hears("1 条做题记录")
    new.tap(new.main_button())
    until(lambda: '"step":"not-safe","done":true' in new.stored("attempts.jsonl"))
    assert old.errors == new.errors == []


def test_a_dropped_profile_is_merged_once_that_is_confirmed(server, visit):
    visitor = visit("desktop")
    visitor.go(server.site + STEP)
    visitor.page.evaluate(DROP, (FIRST_FORMAT / "profile.jsonl").read_text("utf-8"))
    visitor.hears("小明")
    assert "own-ladder" not in visitor.stored("attempts.jsonl")
    visitor.still()
    visitor.page.keyboard.press("Enter")
    until(lambda: "own-ladder" in visitor.stored("attempts.jsonl"))


def test_two_imported_puzzles_with_one_id_each_get_their_own(server, visit):
    visitor = visit("desktop")
    visitor.go(server.site + STEP)
    entries = [f'(id: "one", fen: "{fen} w")' for fen in ["7k/8/6K1/8/8/8/8/R7", "7k/8/6K1/8/8/8/8/1R6"]]
    visitor.page.evaluate(DROP, f"(format: 1, puzzles: [{', '.join(entries)}])")
    until(lambda: '"one"' in visitor.stored("puzzles/") and '"one-' in visitor.stored("puzzles/"))


def test_a_write_that_fails_is_said_and_tried_again(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + STEP)
    visitor.page.evaluate(
        "window.put = IDBObjectStore.prototype.put;"
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }; 0"
    )
    visitor.start_listening()
    visitor.move("c3", "e4")
    until(lambda: "QuotaExceededError" in visitor.page.evaluate("heard"))
    visitor.page.evaluate("IDBObjectStore.prototype.put = put; 0")
    until(lambda: visitor.stored("attempts.jsonl").count('"done":true') == 1)


def test_a_database_that_fails_to_load_is_waited_for_and_nothing_is_replaced(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + STEP)
    visitor.move("c3", "e4")
    until(lambda: '"done":true' in visitor.stored("attempts.jsonl"))
    visitor.page.goto(server.site + "licences.txt")
    before = visitor.stored("")
    visitor.page.add_init_script(
        "window.getAll = IDBObjectStore.prototype.getAll;"
        "IDBObjectStore.prototype.getAll = () => { throw new DOMException('', 'UnknownError') }"
    )
    visitor.go(server.site + STEP)
    visitor.hears("UnknownError")
    visitor.page.evaluate("IDBObjectStore.prototype.getAll = getAll; 0")
    visitor.board()
    assert visitor.page.evaluate("disk.list('profiles').length") == 1
    assert visitor.stored("attempts.jsonl") in before


def test_the_site_can_be_installed_and_carries_its_source(server, visit):
    visitor = visit("phone")
    visitor.go(server.site)
    found = visitor.context.new_cdp_session(visitor.page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert all((server.folder / icon["src"]).is_file() for icon in json.loads(found["data"])["icons"])
    with tarfile.open(fileobj=io.BytesIO((server.folder / "source.tar.gz").read_bytes())) as source:
        assert {"Cargo.lock", "LICENSE", "src/lib.rs", "scripts/build-web"} <= set(source.getnames())
