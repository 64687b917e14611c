"""Stockfish at depth 16, as the judge of reviews. Its verdicts are slow, so they are kept in the target folder."""

import sqlite3

import chess
import chess.engine
import club
from common import RELEASE

DEPTH = 16


class Judge:
    def __init__(self) -> None:
        self.engine = club.stockfish()
        self.verdicts = sqlite3.connect(RELEASE.parent / "judge.sqlite", isolation_level=None, timeout=60)
        self.verdicts.execute("create table if not exists verdicts (question text primary key, chances real)")

    def chances(self, board: chess.Board) -> float:
        """The mover's, from 0 to 100."""
        question = f"{self.engine.id['name']} {DEPTH} {board.fen()}"
        for (chances,) in self.verdicts.execute("select chances from verdicts where question = ?", [question]):
            return float(chances)
        found = club.chances_of(self.engine.analyse(board, chess.engine.Limit(depth=DEPTH))["score"])
        self.verdicts.execute("insert or replace into verdicts values (?, ?)", [question, found])
        return found

    def chances_after(self, board: chess.Board, moves: list[chess.Move]) -> float:
        """For the side that makes the first of the moves."""
        end = board.copy()
        for move in moves:
            end.push(move)
        chances = self.chances(end)
        return chances if end.turn == board.turn else 100 - chances

    def close(self) -> None:
        self.engine.quit()
