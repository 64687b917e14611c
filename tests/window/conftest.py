"""The real window under Xvfb. Every run of the program ends with a kill."""

from pathlib import Path

import chess
import pytest
from common import XINGHUA, objects, timed
from desktop import virtual_screen


@pytest.fixture
def desktop():
    with virtual_screen() as screen:
        yield screen


class Trainer:
    def __init__(self, data):
        self.data = data

    def command(self, *arguments):
        return [XINGHUA, "--data-dir", str(self.data), "--lang", "en", *arguments]

    def progress(self):
        return objects(timed(self.command("progress", "--json"))[1])[0]

    def stored(self, name):
        return "".join(path.read_text() for path in self.data.glob(f"profiles/*/{name}"))

    def library(self):
        return objects(timed(self.command("library", "--json"))[1])

    def game(self):
        newest = next(iter(self.library()), {"tags": {}, "moves": []})
        board = chess.Board(newest["tags"].get("FEN", chess.STARTING_FEN))
        for move in newest["moves"]:
            board.push_uci(move)
        return board

    def set_up_game(self, setup):
        timed(self.command("play"))
        (profile,) = self.data.glob("profiles/*")
        Path(self.data, "settings.ron").write_text("(format: 1, welcomed: true)")
        Path(profile, "place.ron").write_text('(format: 1, screen: "sandbox")')
        Path(profile, "game.ron").write_text(f'(format: 1, pgn: "[Event \\"?\\"] *", setup: ({setup}))')


@pytest.fixture
def trainer(tmp_path):
    return Trainer(tmp_path)
