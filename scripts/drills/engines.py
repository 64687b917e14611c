"""The programs that the miner asks: Stockfish, and our own opponent, prover and importer.

They are spoken to over plain pipes, since most searches take less time than python-chess needs to parse one.
"""

import json
import math
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess

XINGHUA = os.environ.get("XINGHUA", "xinghua")
MATE_CENTIPAWNS = 1000


class Uci:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(self, text: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(text + "\n")
        self.process.stdin.flush()

    def go(self, text: str) -> list[str]:
        """The answer to commands that end in `go`, up to and with `bestmove`."""
        assert self.process.stdout
        self.send(text)
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith("bestmove"):
                return lines
        raise RuntimeError(f"the engine stopped at: {text}")

    def close(self) -> None:
        self.process.communicate("quit\n")


@dataclass(frozen=True)
class Analysis:
    """A principal variation, and its score for the side that begins it."""

    centipawns: int
    mate_in: int
    """Negative for the side that is mated, and 0 without a mate."""
    pv: list[str]
    nodes: int = 0

    @staticmethod
    def parse(info: str) -> "Analysis":
        head, _, pv = info.partition(" pv ")
        unit, number = head.partition(" score ")[2].split()[:2]
        nodes = int(head.partition(" nodes ")[2].split()[0])
        if unit == "mate":
            return Analysis(MATE_CENTIPAWNS if int(number) > 0 else -MATE_CENTIPAWNS, int(number), pv.split(), nodes)
        return Analysis(max(-MATE_CENTIPAWNS, min(MATE_CENTIPAWNS, int(number))), 0, pv.split(), nodes)

    @property
    def move(self) -> str:
        return self.pv[0]

    @property
    def chances(self) -> float:
        """Out of 100, by Lichess's formula."""
        return 100 / (1 + math.exp(-0.00368208 * self.centipawns))


class Stockfish:
    def __init__(self, cache: Path) -> None:
        self.engine = Uci(["stockfish"])
        self.engine.send("setoption name Hash value 4")
        self.known: dict[str, list[str]] = {}
        if cache.exists():
            self.known = dict(json.loads(line) for line in cache.read_text().splitlines())
        self.cache = cache.open("a", buffering=1)

    def clear(self) -> None:
        self.engine.send("ucinewgame\nsetoption name MultiPV value 1")

    def glance(self, fen: str, depth: int) -> Analysis:
        """The best move, with the hash as the last search left it."""
        return Analysis.parse(self.engine.go(f"position fen {fen}\ngo depth {depth}")[-2])

    def search(self, board: chess.Board, depth: int, count: int = 1, only: Sequence[str] = ()) -> list[Analysis]:
        """The best `count` moves, or of `only`. The hash is cleared, so that the answer can be cached."""
        count = min(count, board.legal_moves.count())
        question = f"setoption name MultiPV value {count}\nposition fen {board.epd()}\ngo depth {depth}"
        if only:
            question += " searchmoves " + " ".join(only)
        if question not in self.known:
            self.known[question] = self.engine.go("ucinewgame\n" + question)[-1 - count : -1]
            print(json.dumps([question, self.known[question]]), file=self.cache)
        return [Analysis.parse(info) for info in self.known[question]]

    def best(self, board: chess.Board, depth: int) -> Analysis:
        return self.search(board, depth)[0]

    def after(self, board: chess.Board, move: str, depth: int) -> Analysis:
        return self.search(board, depth, only=[move])[0]

    def close(self) -> None:
        self.engine.close()
        self.cache.close()


def xinghua(folder: str, arguments: list[str], text: str = "") -> list[dict[str, Any]]:
    command = [XINGHUA, "--data-dir", folder, "--json", *arguments]
    # A row that is refused fails the command, and costs only itself.
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=False).stdout
    return [json.loads(line) for line in output.splitlines()]


def solve(fens: list[str], longest: int) -> list[dict[str, Any]]:
    """The prover's shortest mate in each position, with all of its keys."""
    with tempfile.TemporaryDirectory() as folder:
        return xinghua(folder, ["solve", "-", "--max", str(longest)], "".join(fen + "\n" for fen in fens))


def listed(entries: Sequence[str] = ()) -> list[dict[str, Any]]:
    """The built-in puzzles, then these entries of a pack as the importer rates and tags them."""
    with tempfile.TemporaryDirectory() as folder:
        if entries:
            pack = "(format: 1, puzzles: [\n" + "".join(f"  {entry},\n" for entry in entries) + "])\n"
            xinghua(folder, ["puzzles", "import", "--kind", "all", "-"], pack)
        return xinghua(folder, ["puzzles", "list", "--kind", "all"])
