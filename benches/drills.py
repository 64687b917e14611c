"""The share of the drills' positions, drawn at random, that Stockfish confirms at depth 16: benches/drills.py [COUNT].

It shares no code with the miner, and asks other questions: the keys apart from all other moves, with a larger hash.
"""

import math
import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
from common import engine

ASSETS = Path(__file__).resolve().parent.parent / "assets"
DEPTH = 16
COUNT = 200
TARGET = 0.98

# In points of winning chances, out of 100.
WON = 68
STILL_WON = 66
APART = 10
LEVEL = 40
SOUND_LOSS = 5
LOSING = 15


@dataclass(frozen=True)
class Puzzle:
    id: str
    fen: str
    aim: str
    mate_in: int
    line: list[chess.Move]
    also: list[chess.Move]
    difficulty: int
    tempting: chess.Move | None
    threat: chess.Move | None

    @staticmethod
    def parse(entry: str) -> "Puzzle":
        fields = {name: value.strip('"') for name, value in re.findall(r'(\w+): ?("[^"]*"|\[[^\]]*\]|\w+)', entry)}

        def moves(name: str) -> list[chess.Move]:
            return [chess.Move.from_uci(word) for word in re.findall(r"\w+", fields.get(name, ""))]

        return Puzzle(
            id=fields["id"],
            fen=fields["fen"],
            aim=fields.get("aim", "mate"),
            mate_in=int(fields.get("mate_in", 0)),
            line=moves("line"),
            also=moves("also"),
            difficulty=int(fields["difficulty"]),
            tempting=next(iter(moves("tempting")), None),
            threat=next(iter(moves("threat")), None),
        )

    @property
    def keys(self) -> list[chess.Move]:
        return [self.line[0], *self.also]


def entries(text: str) -> list[Puzzle]:
    return [Puzzle.parse(line) for line in text.splitlines() if line.lstrip().startswith("(id:")]


def read_drills() -> dict[str, list[Puzzle]]:
    packs = "".join(path.read_text("utf-8") for path in sorted(ASSETS.glob("puzzles/*.ron")))
    bank = {puzzle.id: puzzle for puzzle in entries(packs)}
    drills = {}
    for path in sorted(ASSETS.glob("drills/*.ron")):
        text = path.read_text("utf-8")
        names = re.findall(r'"([^"]*)"', text.partition("puzzles:")[0])
        drills[path.stem] = [bank[name] for name in names] + entries(text)
    return drills


def chances(score: chess.engine.Score) -> float:
    """By Lichess's formula."""
    return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, score.score(mate_score=100_000)))))


class Examiner:
    def __init__(self, stockfish: chess.engine.SimpleEngine) -> None:
        stockfish.configure({"Threads": 1, "Hash": 16})
        self.stockfish = stockfish

    def scores(self, board: chess.Board, moves: list[chess.Move], count: int = 1) -> list[chess.engine.Score]:
        """Of the best `count` of these moves."""
        # A new `game` clears the hash.
        limit = chess.engine.Limit(depth=DEPTH)
        lines = self.stockfish.analyse(board, limit, multipv=count, root_moves=moves, game=object())
        return [line["score"].relative for line in lines]

    def best(self, board: chess.Board, moves: list[chess.Move]) -> float:
        return chances(self.scores(board, moves)[0]) if moves else 0

    def doubts(self, puzzle: Puzzle) -> list[str]:
        board = chess.Board(puzzle.fen)
        others = [move for move in board.legal_moves if move not in puzzle.keys]
        test = {"mate": self.of_a_mate, "win": self.of_a_win, "save": self.of_a_defence}[puzzle.aim]
        return list(test(puzzle, board, others))

    def of_a_mate(self, puzzle: Puzzle, board: chess.Board, others: list[chess.Move]) -> Iterator[str]:
        for key in puzzle.keys:
            if self.scores(board, [key])[0].mate() != puzzle.mate_in:
                yield f"{board.san(key)} is no mate in {puzzle.mate_in}"
        if others and 0 < (self.scores(board, others)[0].mate() or 0) <= puzzle.mate_in:
            yield "a key is not listed"

    def of_a_win(self, puzzle: Puzzle, board: chess.Board, others: list[chess.Move]) -> Iterator[str]:
        worst_key = min(self.best(board, [key]) for key in puzzle.keys)
        best_other = self.best(board, others)
        if worst_key < WON or worst_key - best_other < APART:
            yield f"the key leaves {worst_key:.1f}, and another move {best_other:.1f}"
        for ply, move in enumerate(puzzle.line):
            if ply > 0 and ply % 2 == 0 and (left := self.best(board, [move])) < STILL_WON:
                yield f"{board.san(move)} later leaves {left:.1f}"
            board.push(move)

    def of_a_defence(self, puzzle: Puzzle, board: chess.Board, others: list[chess.Move]) -> Iterator[str]:
        keys = [chances(score) for score in self.scores(board, puzzle.keys, len(puzzle.keys))]
        best_other = self.best(board, others)
        if max(keys) < LEVEL or max(*keys, best_other) - min(keys) > SOUND_LOSS:
            yield f"the keys leave {min(keys):.1f} to {max(keys):.1f}, and another move {best_other:.1f}"
        # Among many sound moves, the next best is bound to lie near the limit.
        if max(keys) - best_other < (0 if puzzle.tempting else SOUND_LOSS):
            yield f"a move that leaves {best_other:.1f} is not listed"
        if puzzle.tempting:
            careless = self.best(board, [puzzle.tempting])
        else:
            board.push(chess.Move.null())
            passed = chess.Board(board.fen())
            careless = 100 - self.best(passed, [puzzle.threat] if puzzle.threat else list(passed.legal_moves))
        if max(keys) - careless < LOSING:
            yield f"carelessness loses only {max(keys) - careless:.1f}"


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else COUNT
    seed = random.randrange(1_000_000)
    positions = [(skill, puzzle) for skill, puzzles in read_drills().items() for puzzle in puzzles]
    sample = random.Random(seed).sample(positions, min(count, len(positions)))
    confirmed = 0
    with chess.engine.SimpleEngine.popen_uci(engine("stockfish")) as stockfish:
        examiner = Examiner(stockfish)
        for skill, puzzle in sample:
            doubts = examiner.doubts(puzzle)
            confirmed += not doubts
            for doubt in doubts:
                print(f"{skill} {puzzle.id}: {doubt}", flush=True)
        print(f"{stockfish.id['name']} at depth {DEPTH}, seed {seed}, of {len(positions)} positions:")
    print(f"{confirmed} of {len(sample)} confirmed, {confirmed / len(sample):.1%} (target {TARGET:.0%})")


if __name__ == "__main__":
    main()
