"""The review and the coach on club games, against Stockfish at depth 16.

`review.py [GAMES] [measure|tune] [ENGINE]`. ENGINE is what `--engine` takes, or `lite` for the site's Stockfish under
Node. The default is the Stockfish that is installed.
"""

import os
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess
import club
from common import XINGHUA, engine, objects, timed
from judge import Judge

MISTAKE = 10
COACH_SAMPLE = 40


@dataclass
class ReviewedMove:
    board: chess.Board
    move: chess.Move
    remark: dict[str, Any]
    # The mover's chances before and after it, for the judge.
    before: float
    after: float

    @property
    def loss(self) -> float:
        return self.before - self.after


def spent() -> float:
    """The processor seconds of all the programs that have ended."""
    return os.times().children_user + os.times().children_system


def program_of(name: str, folder: Path) -> str:
    """`--engine` takes no arguments, so the site's Stockfish gets a script that starts it."""
    if name != "lite":
        return name if name == "builtin" else engine(name)
    script = folder / "lite"
    script.write_text('#!/bin/sh\nexec node "$STOCKFISH_LITE"\n')
    script.chmod(0o755)
    if "STOCKFISH_LITE" not in os.environ:
        raise SystemExit("STOCKFISH_LITE must name dist/program/stockfish.js")
    return str(script)


def peers_seconds(games: list[club.Game]) -> float:
    """Stockfish at depth 12 on every position."""
    start = spent()
    with club.stockfish() as peer:
        for game in games:
            for board in game.boards():
                club.chances(peer, board)
        peer.quit()
    return spent() - start


def review(command: list[str], games: list[club.Game], judge: Judge) -> tuple[list[ReviewedMove], float]:
    pgn = "".join(f'[Result "*"]\n\n{chess.Board().variation_san(game.moves)} *\n\n' for game in games)
    start = spent()
    reviews = objects(timed([*command, "review", "-"], pgn)[1])
    seconds = spent() - start
    print(f"engine: {reviews[0].get('engine')}")
    moves = []
    for game, found in zip(games, reviews, strict=True):
        for board, move, remark in zip(game.boards()[:-1], game.moves, found["moves"], strict=True):
            moves.append(ReviewedMove(board, move, remark, judge.chances(board), judge.chances_after(board, [move])))
    return moves, seconds


def share(label: str, cases: list[bool]) -> None:
    print(f"{label}: {sum(cases)} of {len(cases)} ({100 * sum(cases) / len(cases):.1f}%)")


def measure_grades(moves: list[ReviewedMove]) -> None:
    blunders = [move for move in moves if move.remark["grade"] == "blunder"]
    share("graded blunder, and lose 10", [move.loss >= MISTAKE for move in blunders])
    heavy = [move for move in moves if move.loss >= 20]
    share("lose 20, and graded mistake or blunder", [move.remark["lapse"] is not None for move in heavy])
    mistakes = [move for move in moves if move.remark["lapse"] is not None]
    share("mistakes with no cause", [move.remark.get("cause") is None for move in mistakes])


def measure_lines(moves: list[ReviewedMove], judge: Judge) -> None:
    """A better move holds if it is no mistake itself. A reply punishes if it is no mistake itself."""
    holds = []
    punishes = []
    for move in moves:
        if move.remark["lapse"] is None:
            continue
        better = chess.Move.from_uci(move.remark["best"])
        holds.append(move.before - judge.chances_after(move.board, [better]) < MISTAKE)
        if move.remark["punishment"]:
            reply = chess.Move.from_uci(move.remark["punishment"][0])
            punishes.append(judge.chances_after(move.board, [move.move, reply]) - move.after < MISTAKE)
    share("mistakes whose better move holds", holds)
    share("punished mistakes whose reply punishes", punishes)


def measure_coach(command: list[str], moves: list[ReviewedMove]) -> None:
    """Each answer is a whole run of `explain`, in which the engine is started too."""
    blunders = [move for move in moves if move.loss >= 15][:COACH_SAMPLE]
    spoke = []
    seconds = []
    for move in blunders:
        start = time.perf_counter()
        [answer] = objects(timed([*command, "explain", move.board.fen(), move.move.uci()])[1])
        seconds.append(time.perf_counter() - start)
        spoke.append(answer["lapse"] is not None)
    share("blunders on which the coach speaks", spoke)
    print(f"its answer: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def main(count: str = "100", part: str = "measure", name: str = "stockfish") -> None:
    games = club.games(part)[: int(count)]
    judge = Judge()
    with tempfile.TemporaryDirectory() as folder:
        command = [XINGHUA, "--json", "--data-dir", folder, "--engine", program_of(name, Path(folder))]
        moves, ours = review(command, games, judge)
        measure_grades(moves)
        measure_lines(moves, judge)
        measure_coach(command, moves)
    theirs = peers_seconds(games)
    print(f"time: {ours:.1f} s to Stockfish's {theirs:.1f} s at depth 12, a ratio of {ours / theirs:.2f}")
    judge.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
