"""The main journeys, in each of the three browser engines."""

import pytest
from picture import until
from webdriver import BROWSERS, ENTER, F10, driven

STEP = "#lesson=horse:not-safe"
SOLVED = '"step":"not-safe","done":true'
START = "#fen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w_KQkq"
# Rows of the settings, and of the profiles.
PROFILES = (200, 584)
BACK_UP, RESTORE_FROM_A_FILE = (200, 290), (200, 415)


@pytest.fixture(params=BROWSERS)
def name(request):
    return request.param


def solve_the_step(tab, server):
    tab.go(server.site + STEP)
    tab.move("c3", "e4")
    until(lambda: SOLVED in tab.stored("attempts.jsonl"))


def play_the_fools_mate(tab):
    for ply, move in enumerate(["f3", "e5", "g4", "Qh4"], 1):
        tab.type(move + ENTER)
        until(lambda ply=ply: f"plies: {ply}" in tab.stored("games/"))
    tab.hears("Black wins")


def review(tab):
    tab.still()
    tab.type(ENTER)
    tab.hears("g4??")
    until(lambda: 'engine: "Stockfish 19' in tab.stored("reviews/"))


def press(tab, point):
    tab.still()
    tab.tap(point)


def open_the_profiles(tab):
    tab.still()
    tab.type(F10)
    tab.hears("Settings")
    press(tab, PROFILES)
    tab.is_on("profiles")


def test_a_lesson_by_touch_outlasts_a_reload_and_its_backup_restores_it_elsewhere(server, name, tmp_path):
    with driven(name, tmp_path / "old") as old:
        solve_the_step(old, server)
        old.reload()
        old.is_on("lessons")
        assert old.stored("attempts.jsonl").count(SOLVED) == 1
        open_the_profiles(old)
        press(old, BACK_UP)
        old.hears("A backup holds")
        old.tap(old.main_button())
        backup = until(lambda: old.downloaded("xinghua-backup-*.txt"))

    with driven(name, tmp_path / "new") as new:
        new.go(server.site + STEP)
        open_the_profiles(new)
        new.choose_when_asked(backup, lambda: press(new, RESTORE_FROM_A_FILE))
        new.hears("Restore this backup?")
        new.tap(new.main_button())
        until(lambda: SOLVED in new.stored("attempts.jsonl"))


def test_offline_after_one_visit_a_game_is_played_and_stockfish_reviews_it(server, name, tmp_path):
    with driven(name, tmp_path / "home") as tab:
        tab.go(server.site + STEP)
        until(lambda: tab.evaluate("() => !!navigator.serviceWorker.controller"), 180, 0.5)
        server.asked.clear()
        tab.reload()
        assert set(server.asked) <= {"offline.js"}

        server.shutdown()
        server.server_close()
        tab.go(server.site + "?offline" + START)
        play_the_fools_mate(tab)
        review(tab)
        tab.reload()
        tab.hears("g4??")
