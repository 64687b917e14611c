"""The analysis board, and what the site learns from games that were played elsewhere."""

import re

from picture import until

# Ming, as White, leaves a piece to be taken in each.
GAMES = [
    "1. e4 Nf6 2. Qh5 Nxh5",
    "1. d4 d5 2. Bh6 Nxh6",
    "1. e4 e6 2. Ba6 Nxa6",
    "1. e4 e5 2. Nf3 d6 3. Ng5 Qxg5",
    "1. e4 e5 2. Nf3 Nc6 3. Ba6 bxa6",
]
NOTE = "先看落点有没有保护"

# Where things stand on an upright phone.
PASTE = (66, 554)
FIRST_NAME = (66, 124)
TO_PROGRESS = (195, 635)
FIRST_CAUSE = (100, 277)
FIRST_POSITION = (100, 280)
STEP_BACK = (36, 635)
MORE = (220, 635)
WRITE_A_NOTE = (100, 525)
NOTE_FIELD = (195, 95)
NOTE_DONE = (195, 173)


def pgn(day, moves):
    return f'[Date "2026.11.0{day}"]\n[White "Ming"]\n[Black "Guest {day}"]\n[Result "0-1"]\n\n{moves} 0-1\n\n'


def press(visitor, *points):
    for point in points:
        visitor.still()
        visitor.tap(point)


def swipe_up(visitor):
    visitor.still()
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": 200, "y": 560}]})
    for y in range(520, 200, -40):
        session.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": 200, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def has_heard(visitor, *phrases):
    heard = visitor.page.evaluate("heard")
    return all(phrase in heard for phrase in phrases)


def test_five_pasted_games_lead_to_their_cause_the_coachs_answer_and_a_note_that_lasts(server, visit):
    visitor = visit("phone")
    visitor.go(server.site)
    press(visitor, visitor.main_button(), visitor.bar(3))
    visitor.is_on("play")
    swipe_up(visitor)
    press(visitor, PASTE)
    visitor.page.fill("#sheet-text", "".join(pgn(day, moves) for day, moves in enumerate(GAMES, 1)))
    visitor.page.tap("#sheet-act")
    visitor.hears("哪个名字是你")
    press(visitor, FIRST_NAME)
    visitor.hears("你（Ming）下的 5 盘")

    visitor.start_listening()
    press(visitor, TO_PROGRESS)
    visitor.is_on("progress")
    until(lambda: has_heard(visitor, "无根子, 5 次，5 盘里有 5 盘"), 300, 0.5)
    press(visitor, FIRST_CAUSE)
    visitor.is_on("cause")
    press(visitor, FIRST_POSITION)
    visitor.is_on("study")
    visitor.hears("a6??")

    press(visitor, STEP_BACK)
    visitor.move("f3", "g5")
    until(lambda: has_heard(visitor, "3. 马g5??", "3... 后xg5"))

    press(visitor, MORE, WRITE_A_NOTE, NOTE_FIELD)
    until(lambda: visitor.page.evaluate("document.activeElement.id") == "keys")
    visitor.page.keyboard.insert_text(NOTE)
    until(lambda: "3. Ba6 ( 3. Ng5 {" + NOTE + "} ) 3... bxa6" in visitor.stored("games/"))
    visitor.tap(NOTE_DONE)
    visitor.still()
    visitor.reload()
    visitor.hears(NOTE)
    board = visitor.board()
    assert board.is_blank("f3") and not board.is_blank("g5")
    assert visitor.errors == []


def test_a_link_of_moves_is_reviewed_and_both_accuracies_are_spoken(server, visit):
    visitor = visit("phone", locale="en")
    visitor.go(server.site + "#moves=e4_e5_Qh5_Nc6_Bc4_Nf6_Qxf7")
    # A review that has ended goes to its first turning point.
    until(lambda: "3... Nf6??" in visitor.page.text_content("#speech"), 180, 0.5)
    visitor.still()
    assert re.search(r"White \d+% · Black \d+%", visitor.page.text_content("#speech"))
    assert visitor.errors == []
