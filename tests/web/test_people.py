"""Separate browsers that play each other by links, set and do homework, and play on the stand-in for Lichess."""

import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import zxingcpp
from ordeal import play_through_every_fault
from picture import until

# Where things stand on an upright phone.
PLAY_ONLINE, PLAY_BY_MESSAGES = (200, 310), (200, 367)
SETTINGS = (347, 32)
TOOLS = (200, 632)
SET_HOMEWORK = (200, 291)
COLLECT_HOMEWORK = (200, 339)
EDITOR_MORE = (60, 635)
OTHERS = (290, 628)
PASTE_FEN = (290, 577)
LEFT_BUTTON, RIGHT_BUTTON, CARD_RIGHT = (100, 635), (290, 635), (290, 572)
FIRST_FIELD, UNDER_THE_FIELD = (200, 74), (200, 133)
PROFILES, BACK_UP, RESTORE_FROM_A_FILE = (335, 32), (200, 290), (200, 415)
OWN_DEVICE = (200, 215)


def press(visitor, *points):
    for point in points:
        visitor.still()
        visitor.tap(point)


def first_visit(visit, server, *points):
    """Answers the first question, and goes on from the Play screen."""
    visitor = visit("phone")
    visitor.go(server.site)
    press(visitor, visitor.main_button(), visitor.bar(3), *points)
    return visitor


def copied(visitor):
    visitor.page.wait_for_selector("#sheet[open]")
    text = visitor.page.input_value("#sheet-text")
    visitor.page.click("#sheet-close")
    return text


def paste(visitor, text):
    visitor.page.fill("#sheet-text", text)
    visitor.page.click("#sheet-act")


def write(visitor, field, text):
    press(visitor, field)
    until(lambda: visitor.page.evaluate("document.activeElement.id") == "keys")
    visitor.page.keyboard.type(text)


def turned(*squares):
    """Where Black sees them."""
    return ["hgfedcba"["abcdefgh".index(file)] + str(9 - int(rank)) for file, rank in squares]


def test_two_friends_play_to_mate_by_links_each_with_their_own_pieces_and_language(server, visit):
    ming = first_visit(visit, server, PLAY_BY_MESSAGES)
    write(ming, (200, 130), "王小明")
    press(ming, ming.main_button())
    ming.is_on("sandbox")
    ming.move("f2", "f3")
    press(ming, CARD_RIGHT)
    first = copied(ming)

    zoe = visit("phone", locale="en-GB")
    zoe.go(first.replace("#", "?from=singlemessage#") + ").")
    zoe.hears("Which pieces")
    press(zoe, (200, 625))
    zoe.move(*turned("e7", "e5"))
    press(zoe, CARD_RIGHT)
    second = copied(zoe)

    ming.go(second)
    until(lambda: "plies: 2" in ming.stored("games/link-"))
    press(ming, (24, 24))
    press(ming, ming.bar(0))
    ming.hears("该你走了")
    press(ming, (200, 203))
    ming.is_on("sandbox")
    ming.move("g2", "g4")
    press(ming, CARD_RIGHT)
    third = copied(ming)
    ming.go(second)
    ming.hears("这是旧链接")

    press(zoe, CARD_RIGHT)
    paste(zoe, f"your move 🙂 {third}")
    until(lambda: "plies: 3" in zoe.stored("games/link-"))
    zoe.move(*turned("d8", "h4"))
    zoe.hears("You won")
    press(zoe, CARD_RIGHT)
    later = visit("phone", context=ming.context)
    later.go(copied(zoe))
    later.hears("你输了")

    assert all(
        "1. f3 e5 2. g4 Qh4# 0-1" in it.stored("games/") and "王小明" in it.stored("games/") for it in (ming, zoe)
    )
    assert "pieces: Figures" in zoe.stored("settings") and "pieces: Discs" in ming.stored("settings")
    assert ming.errors + zoe.errors == [] and all(it.startswith(server.site) for it in ming.requests + zoe.requests)


def with_an_own_puzzle(visit, server):
    teacher = first_visit(visit, server)
    press(teacher, teacher.bar(0), SETTINGS, TOOLS)
    teacher.is_on("tools")
    press(teacher, SET_HOMEWORK)
    teacher.is_on("handout")
    press(teacher, (200, 74))
    teacher.is_on("editor")
    press(teacher, EDITOR_MORE, OTHERS, PASTE_FEN)
    paste(teacher, "6k1/5ppp/8/8/8/8/1R6/6K1 w")
    press(teacher, RIGHT_BUTTON)
    teacher.hears("加入作业")
    press(teacher, RIGHT_BUTTON)
    teacher.is_on("handout")
    return teacher


def open_profiles_from_homework(visitor):
    visitor.is_on("homework")
    press(visitor, (24, 24), visitor.bar(4), PROFILES)
    visitor.is_on("profiles")


def test_a_learner_with_a_game_homework_and_an_own_puzzle_moves_by_the_share_sheet(server, visit):
    homework = "#" + Path("tests/formats/2/links.txt").read_text("utf-8").splitlines()[1].partition("#")[2]
    old = with_an_own_puzzle(visit, server)
    puzzle = old.stored("puzzles/").split('"')[1]
    old.go(server.site + "#fen=4k3/8/8/8/8/8/4P3/4K3_w")
    old.is_on("sandbox")
    old.move("e2", "e4")
    until(lambda: "1. e4" in old.stored("games/"))
    old.go(server.site + homework)
    open_profiles_from_homework(old)
    old.page.evaluate(
        "navigator.canShare = () => true;"
        "navigator.share = async ({ files }) => { window.shared = await files[0].text() }; 0"
    )
    press(old, BACK_UP, RIGHT_BUTTON)
    backup = until(lambda: old.page.evaluate("window.shared"))

    new = visit("phone")
    new.go(server.site + homework)
    open_profiles_from_homework(new)
    with new.page.expect_file_chooser() as chooser:
        press(new, RESTORE_FROM_A_FILE)
    chooser.value.set_files({"name": "backup.txt", "mimeType": "text/plain", "buffer": backup.encode()})
    new.hears("1 盘棋谱")
    press(new, RIGHT_BUTTON)
    new.hears("已恢复")
    until(lambda: new.stored("games/") == old.stored("games/"))
    new.reload()
    new.hears("作业")
    assert new.page.evaluate("disk.list('profiles').length") == 1
    new.go(f"{server.site}#puzzle={puzzle}")
    new.is_on("puzzles")
    new.move("b2", "b8")
    until(lambda: '"clean":true' in new.stored("attempts.jsonl"))
    assert old.errors == new.errors == []


def test_homework_goes_from_a_teacher_to_two_pupils_of_one_name_and_back_to_the_table(server, visit):
    teacher = with_an_own_puzzle(visit, server)
    press(teacher, (110, 74), (200, 180), RIGHT_BUTTON)
    write(teacher, FIRST_FIELD, "=<b>第三周")
    press(teacher, UNDER_THE_FIELD)
    (code,) = until(lambda: zxingcpp.read_barcodes(teacher.still()))
    press(teacher, teacher.main_button())
    assert copied(teacher) == code.text

    receipts = []
    for moves in [["b8"], ["b7", "b8"]]:
        pupil = visit("phone")
        pupil.go(code.text + "。")
        pupil.hears("=<b>第三周")
        press(pupil, RIGHT_BUTTON)
        for square in moves:
            pupil.is_on("puzzles")
            pupil.move("b2", square)
            pupil.hears("将杀" if square == "b8" else "再试一次")
            press(pupil, RIGHT_BUTTON)
        pupil.is_on("lessons")
        pupil.reload()
        press(pupil, (24, 24), LEFT_BUTTON)
        write(pupil, FIRST_FIELD, "王小明")
        press(pupil, UNDER_THE_FIELD)
        receipts.append(copied(pupil))
        press(pupil, (24, 24))
        pupil.hears("=<b>第三周 · 作业")
        assert pupil.errors == []
        pupil.context.close()

    teacher.page.go_back()
    press(teacher, (24, 24), COLLECT_HOMEWORK)
    teacher.is_on("class")
    press(teacher, RIGHT_BUTTON)
    teacher.start_listening()
    paste(teacher, f"早上好\n{receipts[0]}。\n{receipts[1]} ok\n{receipts[0]}\n李雷 20:01\n{receipts[1][:30]}")
    until(lambda: all(it in teacher.page.evaluate("heard") for it in ["2 人交了回执", "李雷 20:01", "2 人里 1 人出错"]))
    with teacher.page.expect_download() as download:
        press(teacher, LEFT_BUTTON)
    _, first, second, stumbled = download.value.path().read_text("utf-8-sig").splitlines()
    assert first.endswith('"\'=<b>第三周",1,2,3,3,""') and second.endswith(',1,2,2,2,""') and stumbled.endswith(",1,0")
    assert first[:10] != second[:10] and first.startswith('"王小明 #') and teacher.errors == []


@pytest.fixture
def lobby(server, visit, lichess):
    page = server.folder / "index.html"
    page.write_text(page.read_text("utf-8").replace("https://lichess.org", lichess.url), "utf-8")
    visitor = first_visit(visit, server, PLAY_ONLINE)
    visitor.is_on("lichess")
    assert lichess.requests == []
    return visitor


class Learner:
    """A running clock changes the picture every second, so this waits for no still one."""

    def __init__(self, visitor):
        self.visitor, self.stored, self.reload = visitor, visitor.stored, visitor.reload

    def board(self):
        return self.visitor.board(is_ticking=True)

    def move(self, *squares):
        self.visitor.tap(*map(self.board().centre, squares))

    @contextmanager
    def asleep(self):
        session = self.visitor.context.new_cdp_session(self.visitor.page)
        session.send("Debugger.enable")
        session.send("Debugger.pause")
        yield
        session.send("Debugger.disable")

    def sign_in_again(self):
        self.visitor.hears("重新登录")
        self.visitor.tap(CARD_RIGHT)
        self.visitor.is_on("lichess")
        sign_in(self.visitor)


def sign_in(visitor):
    time.sleep(1)
    with visitor.page.expect_response(lambda response: response.url.endswith("/api/token")):
        visitor.tap(RIGHT_BUTTON)
    visitor.page.wait_for_selector("#cover", state="hidden")
    assert "code" not in visitor.page.url


def test_sign_in_an_open_challenge_and_a_whole_game_through_every_fault(lobby, lichess, server):
    press(lobby, OWN_DEVICE)
    sign_in(lobby)
    until(lambda: lichess.events)
    press(lobby, (200, 426))
    (code,) = until(lambda: zxingcpp.read_barcodes(lobby.still()))
    lichess.settle("bob", code.text.removeprefix(f"{lichess.url}/"), "accept", {})
    (game,) = lichess.games.values()
    play_through_every_fault(lichess, game, Learner(lobby))

    press(lobby, (100, 572))
    until(lambda: lichess.asked("/challenge/Bob"))
    press(lobby, (60, 548))
    until(lambda: not lichess.tokens and "lip_" not in lobby.stored(""))
    assert all(it.startswith((server.site, lichess.url)) and "lip_" not in it for it in lobby.requests)
    assert all(error.startswith("Failed to load resource") for error in lobby.errors)


def test_where_lichess_is_out_of_reach_a_game_by_messages_is_offered(lobby, lichess):
    lobby.context.set_offline(True)
    press(lobby, RIGHT_BUTTON)
    lobby.hears("现在连不上 Lichess")
    press(lobby, (200, 145))
    lobby.hears("发消息下棋")
    assert lichess.requests == []
