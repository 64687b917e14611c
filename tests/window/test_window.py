"""The real window, worked by mouse and keyboard."""

import subprocess
from pathlib import Path

import chess
import chess.engine
from common import engine, objects, timed
from picture import box_of, until

TINT_BAD, TINT_PLAIN = (0xFB, 0xE6, 0xE1), (0xE6, 0xEE, 0xF8)
PUZZLES_TAB = (42, 272)
PACK = """(format: 1, puzzles: [(id: "back-rank", fen: "6k1/5ppp/8/8/8/8/1R6/6K1 w - - 0 1", mate_in: 1,
    line: ["b2b8"], difficulty: 600, differences: [], source: "test")])"""


def shows(desktop, tint):
    box = box_of(desktop.picture(), tint)
    return box and box[2] - box[0] > 200


def finish_a_step(desktop, trainer, **variables):
    with desktop.running(trainer.command("--lesson", "horse:not-safe"), **variables):
        board = desktop.ready()
        desktop.drag(board.centre("c3"), board.centre("e4"))
        until(lambda: trainer.progress()["steps_done"] == 1)


def test_a_step_finished_with_the_mouse_survives_a_kill(desktop, trainer):
    Path(trainer.data, "settings.ron").write_text("(format: 1, welcomed: true)")
    finish_a_step(desktop, trainer)
    with desktop.running(trainer.command()):
        board = desktop.ready()
        # The next step is seen from Black's side: the king on e7 is where d2 would be, and the rook of d3 is gone.
        assert board.is_blank("d3") and not board.is_blank("d2")
    assert trainer.progress()["steps_done"] == 1


def test_the_window_works_with_only_opengl(desktop, trainer):
    finish_a_step(desktop, trainer, VK_ICD_FILENAMES="none", VK_DRIVER_FILES="none")


def test_without_graphics_or_a_display_it_goes_on_in_the_terminal(desktop, trainer):
    drivers = dict.fromkeys(["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"], "none")
    for variables, cause in [(drivers, "no usable Vulkan or OpenGL"), ({"DISPLAY": ""}, "no display")]:
        command, environment = trainer.command("--lesson", "horse:not-safe"), desktop.environment | variables
        done = subprocess.run(command, env=environment, input="Nxe4\n", capture_output=True, text=True, timeout=60)
        assert cause in done.stderr and "panic" not in done.stderr
        assert "★★★" in done.stdout and done.returncode == 0


def test_a_puzzle_is_refuted_hinted_solved_and_still_scored_after_a_kill(desktop, trainer):
    Path(trainer.data, "pack.ron").write_text(PACK)
    timed(trainer.command("puzzles", "import", str(trainer.data / "pack.ron")))
    with desktop.running(trainer.command("--puzzle", "back-rank")):
        start = desktop.ready()
        desktop.click(start.centre("b2"), start.centre("b7"))
        until(lambda: shows(desktop, TINT_BAD))
        refuted = desktop.settled()
        assert any(refuted.face(square) != start.face(square) for square in ["g8", "f7", "g7", "h7"])
        desktop.enter("")
        until(lambda: not desktop.settled().is_blank("b2"))
        desktop.xdotool("key", "F3")
        until(lambda: shows(desktop, TINT_PLAIN))
        desktop.enter("Rb8")
        until(lambda: "back-rank" in trainer.stored("attempts.jsonl") and trainer.progress()["puzzles_solved"])
    scored = objects(
        timed(trainer.command("--json", "puzzles", "score", PACK.split('"')[3], "1", "b2b7", "hint", "b2b8"))[1]
    )
    assert 0 < trainer.progress()["points"] == scored[0]["points"] < 100


def test_quick_keys_all_count(desktop, trainer):
    trainer.set_up_game("")
    with desktop.running(trainer.command()):
        desktop.ready()
        desktop.xdotool("key", "--delay", 0, *"e4", "Return", *"d5", "Return", "ctrl+z")
        until(lambda: "plies: 1," in trainer.stored("games/*") and "1. e4 d5" in trainer.stored("games/*"))


def test_a_pasted_fen_opens_on_the_analysis_board(desktop, trainer):
    trainer.set_up_game("")
    fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
    with desktop.running(trainer.command()):
        desktop.ready()
        subprocess.run(["xclip", "-selection", "clipboard"], input=fen, text=True, env=desktop.environment, check=True)
        desktop.xdotool("key", "--delay", 0, "ctrl+v")
        until(lambda: fen in trainer.stored("opened.ron") and '\n    screen: "study"' in trainer.stored("place.ron"))
        desktop.xdotool("key", "--delay", 0, *"e4", "Return", *"Kd7", "Return", "ctrl+z")
        until(lambda: "1. e4 Kd7" in trainer.stored("opened.ron") and "path: [0]," in trainer.stored("place.ron"))


def test_a_slow_press_is_still_a_click(desktop, trainer):
    trainer.set_up_game("")
    with desktop.running(trainer.command()):
        desktop.ready()
        desktop.xdotool("mousemove", *PUZZLES_TAB, "mousedown", 1, "sleep", 1.5, "mouseup", 1)
        until(lambda: 'screen: "training"' in trainer.stored("place.ron"))


def test_a_whole_game_against_level_1(desktop, trainer):
    trainer.set_up_game("opponent: BuiltIn(1)")
    with desktop.running(trainer.command()), chess.engine.SimpleEngine.popen_uci(engine("stockfish")) as player:
        board = desktop.ready()
        while not (game := trainer.game()).is_game_over():
            move = player.play(game, chess.engine.Limit(depth=10)).move
            if move.promotion:
                desktop.enter(game.san(move))
            else:
                desktop.click(board.centre(move.uci()[:2]), board.centre(move.uci()[2:4]))
            until(lambda: (now := trainer.game()).ply() == game.ply() + 2 or now.is_game_over())
    assert game.is_checkmate() and game.turn == chess.BLACK


def test_a_blindfold_game_between_two_players_shows_no_character(desktop, trainer):
    trainer.set_up_game("blind: All")
    with desktop.running(trainer.command()):
        desktop.ready()
        for ply, move in enumerate(["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"], 1):
            board = desktop.settled()
            for rank in "18":
                discs = [file + rank for file in "abcdefgh" if trainer.game().piece_at(chess.parse_square(file + rank))]
                assert all(board.is_blank(square) for square in discs)
            desktop.click(board.centre(move[:2]), board.centre(move[2:]))
            until(lambda ply=ply: trainer.game().ply() == ply)
    assert trainer.game().is_checkmate()


def test_a_clock_runs_behind_other_screens_and_a_kill_gives_nothing_back(desktop, trainer):
    trainer.set_up_game("clock: Some((5, 0))")
    with desktop.running(trainer.command()):
        desktop.ready()
        desktop.enter("e4")
        desktop.xdotool("key", "Left", "ctrl+4")
        until(lambda: trainer.library() and trainer.library()[0]["clocks"][1] < 297)
        desktop.xdotool("key", "ctrl+3")
        until(lambda: '\n    screen: "sandbox"' in trainer.stored("place.ron"))
    (game,) = trainer.library()
    assert game["in_progress"] and game["moves"] == ["e2e4"] and game["clocks"][1] < 297
    with desktop.running(trainer.command()):
        until(lambda: trainer.library()[0]["clocks"][1] < game["clocks"][1] - 2)
