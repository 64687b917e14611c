"""Seeded games between our own rungs, with Stockfish's glance at each position in which material is about level."""

import json
import random
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
from boards import balance
from engines import XINGHUA, Analysis, Stockfish, Uci

BATCHES = 4
GAMES_IN_A_BATCH = 500
RUNGS = [1000, 1200, 1400, 1600]
FIRST_PLY = 8
LAST_PLY = 130
GLANCE_DEPTH = 6
# In pawns: the lead of a solver who may be set a tactic.
LEVEL_MATERIAL = range(-2, 2)
# A game is given up once one side has led by so many pawns for so many plies.
DECIDED_PAWNS = 5
DECIDED_PLIES = 5


@dataclass(frozen=True)
class Position:
    game: int
    fen: str
    glance: Analysis | None
    follows_a_capture: bool


def play(opponent: Uci, stockfish: Stockfish, game: int) -> Iterator[Position]:
    rung = random.Random(game).choice(RUNGS)
    opponent.send(f"ucinewgame\nsetoption name UCI_Elo value {rung}")
    stockfish.clear()
    board = chess.Board()
    decided_for = 0
    follows_a_capture = False
    while board.ply() < LAST_PLY and board.halfmove_clock < 16 and decided_for < DECIDED_PLIES:
        fen = board.fen()
        name = opponent.go(f"position fen {fen}\ngo movetime 10000")[-1].split()[1]
        if name == "0000":
            return
        lead = balance(board, board.turn)
        decided_for = decided_for + 1 if abs(lead) >= DECIDED_PAWNS else 0
        if board.ply() >= FIRST_PLY:
            glance = stockfish.glance(fen, GLANCE_DEPTH) if lead in LEVEL_MATERIAL else None
            yield Position(game, fen, glance, follows_a_capture)
        move = chess.Move.from_uci(name)
        follows_a_capture = board.is_capture(move)
        board.push(move)


def write_batch(stockfish: Stockfish, number: int, path: Path) -> None:
    games = range(number * GAMES_IN_A_BATCH, (number + 1) * GAMES_IN_A_BATCH)
    with tempfile.TemporaryDirectory() as folder:
        opponent = Uci([XINGHUA, "--data-dir", folder, "uci"])
        # The opponent's seed is the number of games begun.
        opponent.send("ucinewgame\n" * games.start + "setoption name UCI_LimitStrength value true")
        positions = [position for game in games for position in play(opponent, stockfish, game)]
        opponent.close()
    path.write_text("".join(json.dumps(position, default=vars) + "\n" for position in positions))


def batch(stockfish: Stockfish, number: int, cache: Path) -> list[Position]:
    path = cache / f"games-{number}.jsonl"
    if not path.exists():
        write_batch(stockfish, number, path)
    positions = []
    for line in path.read_text().splitlines():
        row = json.loads(line)
        glance = Analysis(**row["glance"]) if row["glance"] else None
        positions.append(Position(row["game"], row["fen"], glance, row["follows_a_capture"]))
    return positions
