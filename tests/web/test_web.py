"""A visitor's way through the site."""

import time

import pytest
from picture import Board, until

START = "#fen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w_KQkq"


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_visitor_learns_solves_plays_and_finds_it_all_offline(server, visit, size):
    visitor = visit(size)
    visitor.go(server.site + "#lesson=horse:not-safe")
    visitor.move("c3", "e4")
    until(lambda: '"step":"not-safe","done":true' in visitor.stored("attempts.jsonl"))

    visitor.go(server.site + "#puzzle=xinghua-2f9de42a07")
    visitor.is_on("puzzles")
    visitor.move("d7", "e8")
    until(lambda: '"puzzle":"xinghua-2f9de42a07"' in visitor.stored("attempts.jsonl"))

    visitor.page.keyboard.press("Control+3") if size == "desktop" else start_a_game(visitor)
    visitor.is_on("sandbox")
    visitor.move("e2", "e4")
    until(lambda: "plies: 2" in visitor.stored("games/"))

    attempts = visitor.stored("attempts.jsonl")
    visitor.page.wait_for_function("navigator.serviceWorker.controller")
    server.shutdown()
    server.server_close()
    visitor.context.set_offline(True)
    visitor.reload()
    board = visitor.board()
    assert board.is_blank("e2") and not board.is_blank("e4")
    assert visitor.stored("attempts.jsonl") == attempts
    assert visitor.errors == []
    assert all(address.startswith(server.site) for address in visitor.requests)


def start_a_game(visitor):
    for screen in ["lessons", "today"]:
        visitor.page.go_back()
        visitor.is_on(screen)
    visitor.tap(visitor.bar(3))
    visitor.is_on("play")
    visitor.tap(visitor.main_button())


def test_back_closes_the_dialog_then_retraces_the_screens_and_only_then_leaves(server, visit):
    visitor = visit("phone")
    visitor.page.goto(server.site + "licences.txt")
    visitor.go(server.site)
    visitor.tap(visitor.main_button())
    for index, screen in [(1, "course"), (3, "play")]:
        visitor.still()
        visitor.tap(visitor.bar(index))
        visitor.is_on(screen)
    visitor.tap(visitor.main_button())
    game = visitor.board().picture
    visitor.tap(visitor.bar(4))
    visitor.hears("更多")
    visitor.page.go_back()
    until(lambda: visitor.still().convert("RGB") == game)
    visitor.tap((24, 24))
    visitor.is_on("play")
    visitor.still()
    visitor.reload()
    for screen in ["course", "today"]:
        visitor.page.go_back()
        visitor.is_on(screen)
    visitor.page.go_back()
    assert visitor.page.url.endswith("licences.txt") and visitor.errors == []


def test_a_turn_redraws_with_no_touch(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + START)
    for width, height, left, top in [(390, 664, 3, 51), (844, 390, 3, 3), (390, 664, 3, 51)]:
        visitor.page.set_viewport_size({"width": width, "height": height})
        until(lambda box=(left, top, left + 384, top + 384): (it := Board.find(visitor.still())) and it.box == box, 20)


def test_a_double_tap_takes_back_one_move_and_goes_on_one_step(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + START)
    visitor.move("e2", "e4", "e7", "e5", "g1", "f3")
    until(lambda: "plies: 3" in visitor.stored("games/"))
    visitor.still()
    visitor.double_tap(visitor.bar(0))
    visitor.still()
    assert "plies: 2, declared: None" in visitor.stored("games/")
    visitor.go(server.site + "#lesson=horse:1")
    visitor.hears("马")
    step = visitor.page.evaluate("location.hash")
    visitor.double_tap(visitor.main_button())
    visitor.still()
    assert visitor.page.evaluate("location.hash") != step and visitor.stored("attempts.jsonl").count('"step"') == 2


def test_a_finished_game_leads_to_its_review_which_outlasts_a_reload(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + START)
    visitor.move("f2", "f3", "e7", "e5", "g2", "g4", "d8", "h4")
    visitor.hears("黑方胜")
    visitor.tap(visitor.main_button())
    visitor.hears("g4??")
    until(lambda: "d8h4" in visitor.stored("reviews/"))
    visitor.reload()
    visitor.hears("不如走")


def test_a_reload_gives_no_time_back_and_the_clock_runs_on_with_no_tap(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + START)
    visitor.move("e2", "e4")
    until(lambda: "plies: 1" in visitor.stored("games/"))
    timed = """() => {
        const folder = `profiles/${disk.list("profiles")[0]}/games`, file = `${folder}/${disk.list(folder)[0]}`;
        disk.replace(file, disk.read(file).replace("clock: None", "clock: Some((5, 0))"));
        return disk.settled();
    }"""
    visitor.page.evaluate(timed)
    visitor.reload()

    def left():
        clocks = visitor.stored("games/").partition("clocks: Some((300000, ")[2]
        return int(clocks.partition(")")[0] or 300_000)

    until(lambda: left() < 297_000)
    before = left()
    visitor.reload()
    assert left() <= before
    until(lambda: left() < before - 2_000)


def test_two_tabs_keep_both_games_and_each_reloads_its_own(server, visit):
    first = visit("desktop")
    second = visit("desktop", first.context)
    for visitor, move in [(first, ("e2", "e4")), (second, ("d2", "d4"))]:
        visitor.page.bring_to_front()
        visitor.go(server.site + START)
        visitor.move(*move)
        until(lambda visitor=visitor: "#game=" in visitor.page.evaluate("location.hash"))
    first.page.bring_to_front()
    first.reload()
    assert not first.board().is_blank("e4")
    assert "1. e4" in first.stored("games/") and "1. d4" in first.stored("games/")


def test_a_move_can_be_typed_through_an_input_method_and_a_fen_pasted(server, visit):
    visitor = visit("desktop")
    visitor.go(server.site + START)
    protocol = visitor.context.new_cdp_session(visitor.page)
    protocol.send("Input.imeSetComposition", {"text": "ma", "selectionStart": 2, "selectionEnd": 2})
    protocol.send("Input.insertText", {"text": "马"})
    visitor.page.keyboard.type("f3\n")
    until(lambda: "1. Nf3" in visitor.stored("games/"))
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor.page.evaluate("navigator.clipboard.writeText('4k3/8/8/8/8/8/4P3/4K3 w')")
    visitor.page.keyboard.press("Control+V")
    visitor.is_on("study")
    until(lambda: "4k3/8/8/8/8/8/4P3/4K3" in visitor.stored("opened.ron"))


def test_a_screen_reader_hears_the_task_the_move_and_the_verdict(server, visit):
    visitor = visit("desktop", locale="en")
    visitor.go(server.site + "#lesson=horse:not-safe")
    visitor.hears("White to move: take the")
    assert visitor.page.get_attribute("#speech", "aria-live") == "polite"
    assert "knight c3" in visitor.page.text_content("#position")
    visitor.start_listening()
    visitor.page.get_by_role("textbox").first.press_sequentially("Nxe4\n")
    until(lambda: all(words in visitor.page.evaluate("heard") for words in ["White: Nxe4", "Right.", "Enter: Next"]))


def test_a_rare_character_in_a_name_is_drawn(server, visit):
    visitor = visit("desktop")
    visitor.go(server.site + START)
    visitor.page.wait_for_function("navigator.serviceWorker.controller")
    pictures = []
    # A character with no glyph is drawn as the same box whichever it is.
    for character in "堃喆珺":
        visitor.page.keyboard.insert_text(character)
        time.sleep(1)
        pictures.append(visitor.still().tobytes())
        visitor.page.keyboard.press("Escape")
    assert len(set(pictures)) == 3
