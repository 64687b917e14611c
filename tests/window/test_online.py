"""The real window against the stand-in for Lichess."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from ordeal import play_through_every_fault
from picture import box_of, until

MAIN_BUTTON = (0xB3, 0x23, 0x1B)
OWN_DEVICE = (640, 245)


class Learner:
    """In place of a browser, a script follows the address that it is given, and the stand-in agrees at once."""

    def __init__(self, desktop, trainer, lichess, tools):
        self.desktop, self.trainer, self.lichess, self.tools, self.run = desktop, trainer, lichess, tools, ExitStack()
        opener = Path(tools, "xdg-open")
        opener.write_text(
            f"#!{sys.executable}\nimport sys, urllib.request as r\n"
            "r.build_opener(r.ProxyHandler({})).open(sys.argv[1])"
        )
        opener.chmod(0o755)

    def start(self, **variables):
        self.run.close()
        command, path = self.trainer.command("--lichess", self.lichess.url), f"{self.tools}:{os.environ['PATH']}"
        log = self.run.enter_context(Path(self.tools, "log").open("a"))  # noqa: SIM115
        self.process = self.run.enter_context(self.desktop.running(command, log, PATH=path, **variables))
        until(
            lambda: (
                self.desktop.xdotool("search", "--name", "XingHua", "windowfocus", "--sync") is not None
                and self.is_drawn()
            )
        )

    def is_drawn(self):
        return self.desktop.board() or box_of(self.desktop.picture(), MAIN_BUTTON)

    def press_main_button(self):
        time.sleep(1)
        self.desktop.xdotool("search", "--name", "XingHua", "windowfocus", "--sync")
        self.desktop.enter("")

    def board(self):
        time.sleep(1)
        return until(self.desktop.board)

    def move(self, *squares):
        self.desktop.click(*map(self.board().centre, squares))

    def stored(self, part):
        return self.trainer.stored(f"{part}*.ron")

    def reload(self):
        self.start()

    @contextmanager
    def asleep(self):
        os.kill(self.process, signal.SIGSTOP)
        yield
        os.kill(self.process, signal.SIGCONT)

    def sign_in_again(self):
        self.press_main_button()
        until(lambda: '\n    screen: "lichess"' in self.stored("place"))
        self.press_main_button()


@pytest.fixture
def learner(desktop, trainer, lichess, tmp_path_factory):
    trainer.set_up_game("")
    (profile,) = trainer.data.glob("profiles/*")
    Path(profile, "game.ron").unlink()
    Path(profile, "place.ron").write_text('(format: 1, screen: "lichess", game: Some(""))')
    learner = Learner(desktop, trainer, lichess, tmp_path_factory.mktemp("tools"))
    with learner.run:
        yield learner


def test_sign_in_seek_and_a_whole_game_through_every_fault(learner, lichess, trainer):
    learner.start()
    assert lichess.requests == []
    time.sleep(1)
    learner.desktop.click(OWN_DEVICE)
    learner.press_main_button()
    until(lambda: lichess.events)
    assert lichess.asked("/oauth")[0][4]["scope"] == "board:play"
    learner.press_main_button()
    until(lambda: lichess.seeks)
    lichess.seek("bob", lichess.seeks[0][1])
    (game,) = lichess.games.values()
    assert not game.rated
    play_through_every_fault(lichess, game, learner)
    (kept,) = trainer.library()
    assert kept["status"] == "checkmate" and kept["tags"]["Black"] == "Bob" and not kept["in_progress"]
    (keys,) = trainer.data.glob("profiles/*/*.key")
    files = [path for path in [*trainer.data.rglob("*"), learner.tools / "log"] if path.is_file()]
    assert [path for path in files if b"lip_" in path.read_bytes()] == [keys] and keys.stat().st_mode & 0o77 == 0
    learner.press_main_button()
    until(lambda: '\n    screen: "study"' in learner.stored("place") and learner.stored("reviews/"))


def test_with_a_token_from_the_environment_the_window_opens_on_the_game_under_way(learner, lichess, trainer):
    game = lichess.start("bob", "ming")
    lichess.act("bob", game.id, "move/d2d4")
    learner.start(LICHESS_TOKEN=lichess.token("ming"))
    learner.desktop.ready()
    learner.desktop.enter("Nf6")
    until(lambda: game.board.ply() == 2)
    learner.desktop.xdotool("key", "ctrl+z")
    until(lambda: "btakeback" in game.offers)
    lichess.act("bob", game.id, "takeback/yes")
    until(lambda: trainer.library()[0]["moves"] == ["d2d4"])
    assert subprocess.run(["grep", "-r", "lip_", trainer.data], check=False).returncode == 1


def test_a_seek_ends_on_the_server_as_soon_as_it_is_withdrawn(learner, lichess):
    learner.start(LICHESS_TOKEN=lichess.token("ming"))
    until(lambda: lichess.events)
    left, top, right, bottom = until(lambda: box_of(learner.desktop.picture().crop((0, 700, 1280, 800)), MAIN_BUTTON))
    button = (left + right) // 2, 700 + (top + bottom) // 2
    learner.desktop.click(button)
    (seek,) = until(lambda: lichess.seeks)
    # A tap in the two frames that follow is half of a double tap, however slow the frames are.
    until(lambda: not box_of(learner.desktop.picture().crop((0, 700, 1280, 800)), MAIN_BUTTON))
    time.sleep(2)
    learner.desktop.click(button)
    until(lambda: not seek[2].is_open, 5)
