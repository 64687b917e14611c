"""The built-in opening sets: the club players' replies that each answers, and what its moves lose for Stockfish."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess
import chess.engine
import club

FOLDER = Path(__file__).parent.parent / "assets/repertoire"
# How many of the opponent's moves count.
REPLIES = 4
DEPTH = 16
# In points of winning chances.
MOST_LOSS = 8
# White's first moves that a set for Black is meant for. Any other set for Black is meant for all the rest.
FIRST_MOVES = {"against-e4": "e4", "against-d4": "d4"}
TOKEN = re.compile(r'//[^\n]*|("(?:[^"\\]|\\.)*"|\w+|[^\s,:])')
CLOSERS = {"(": ")", "{": "}", "[": "]"}

Text = dict[str, str]


@dataclass
class Line:
    name: Text
    moves: list[str]
    why: dict[int, Text]
    plan: Text

    def turns(self, side: chess.Color) -> Iterator[tuple[chess.Board, chess.Move]]:
        """Each position where `side` is to move, with its move."""
        board = chess.Board()
        for san in self.moves:
            move = board.parse_san(san)
            if board.turn == side:
                yield board.copy(), move
            board.push(move)


@dataclass
class Repertoire:
    name: str
    side: chess.Color
    title: Text
    lines: list[Line]

    def answers(self) -> dict[str, tuple[chess.Board, chess.Move]]:
        """The learner's move in each position, by the position's EPD."""
        found: dict[str, tuple[chess.Board, chess.Move]] = {}
        for line in self.lines:
            for board, move in line.turns(self.side):
                found.setdefault(board.epd(), (board, move))
        return found

    def is_meant_for(self, game: club.Game) -> bool:
        if self.side == chess.WHITE:
            return True
        first = chess.Board().san(game.moves[0])
        return first == FIRST_MOVES[self.name] if self.name in FIRST_MOVES else first not in FIRST_MOVES.values()


def parse(token: str, rest: Iterator[str]) -> Any:
    """As much of RON as the sets use. A struct or a map becomes a dict."""
    if token not in CLOSERS:
        return json.loads(token) if token.startswith('"') else token
    items = [parse(item, rest) for item in iter(rest.__next__, CLOSERS[token])]
    if token == "[":
        return items
    fields = dict(zip(items[::2], items[1::2], strict=True))
    if 2 * len(fields) != len(items):
        raise ValueError(f"a key is repeated among {items[::2]}")
    return fields


def read(path: Path) -> Repertoire:
    tokens = (token for token in TOKEN.findall(path.read_text("utf-8")) if token)
    fields = parse(next(tokens), tokens)
    lines = [
        Line(line["name"], line["moves"].split(), {int(key): why for key, why in line["why"].items()}, line["plan"])
        for line in fields["lines"]
    ]
    return Repertoire(path.stem, {"White": chess.WHITE, "Black": chess.BLACK}[fields["side"]], fields["title"], lines)


def written(board: chess.Board, *more: chess.Move) -> str:
    return chess.Board().variation_san([*board.move_stack, *more])


def replies(repertoire: Repertoire, games: list[club.Game]) -> tuple[int, Counter[str]]:
    """How many of the opponent's first moves are made in a position of the set, and those that it does not answer.

    White's first move is given for a set for Black: it is the first of the four, and is not counted.
    """
    answers, asked = repertoire.answers(), set()
    for board, move in answers.values():
        after = board.copy()
        after.push(move)
        asked.add(after.epd())
    count, missed = 0, Counter[str]()
    for game in filter(repertoire.is_meant_for, games):
        board = chess.Board()
        for move in game.moves[: 2 * REPLIES]:
            is_asked = board.epd() in asked
            board.push(move)
            count += is_asked
            if is_asked and board.epd() not in answers:
                missed[written(board)] += 1
    return count, missed


def loss(judge: chess.engine.SimpleEngine, board: chess.Board, move: chess.Move, depth: int) -> float:
    """The points of winning chances that `move` loses. A new `game` clears the hash, so a verdict can be repeated."""
    limit = chess.engine.Limit(depth=depth)
    best = judge.analyse(board, limit, game=object())
    if best["pv"][0] == move:
        return 0
    own = judge.analyse(board, limit, root_moves=[move], game=object())
    return max(0, club.chances_of(best["score"]) - club.chances_of(own["score"]))


def print_replies(repertoire: Repertoire, games: list[club.Game], listed: int) -> None:
    count, missed = replies(repertoire, games)
    answered = count - missed.total()
    print(f"  replies answered: {answered} of {count} ({100 * answered / max(count, 1):.1f}%)")
    for line, times in missed.most_common(listed):
        print(f"    {times:4} {line}")
    if repertoire.side == chess.BLACK and repertoire.name not in FIRST_MOVES:
        answers = repertoire.answers()
        firsts = [club.Game(game.ratings, game.moves[:1]) for game in games if repertoire.is_meant_for(game)]
        known = sum(first.boards()[-1].epd() in answers for first in firsts)
        print(f"  first moves answered, counted apart: {known} of {len(firsts)}")


def print_losses(repertoire: Repertoire, depth: int, cache: Path | None) -> None:
    known: dict[str, float] = json.loads(cache.read_text()) if cache and cache.exists() else {}
    losses = []
    with club.stockfish() as judge:
        for position, (board, move) in repertoire.answers().items():
            key = f"{judge.id['name']}, depth {depth}: {position} {move}"
            if key not in known:
                known[key] = loss(judge, board, move, depth)
                if cache:
                    cache.write_text(json.dumps(known))
            losses.append((known[key], written(board, move)))
    sound = sum(lost < MOST_LOSS for lost, _ in losses)
    print(f"  moves that lose under {MOST_LOSS} points at depth {depth}: {sound} of {len(losses)}. The worst:")
    for lost, line in sorted(losses, reverse=True)[: max(3, len(losses) - sound)]:
        print(f"    {lost:4.1f} {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help="names of files, without .ron (default: all)")
    parser.add_argument("--part", choices=club.PARTS, default="measure", help="choose lines on tune, never on measure")
    parser.add_argument("--depth", type=int, default=DEPTH, help="0 leaves Stockfish out")
    parser.add_argument("--missed", type=int, default=0, metavar="N", help="list the N commonest unanswered replies")
    parser.add_argument("--cache", type=Path, help="a file that keeps Stockfish's verdicts between runs")
    arguments = parser.parse_args()
    games = club.games(arguments.part)
    for path in [FOLDER / f"{name}.ron" for name in arguments.sets] or sorted(FOLDER.glob("*.ron")):
        repertoire = read(path)
        print(f"{repertoire.name}: {len(repertoire.lines)} lines, {len(repertoire.answers())} positions")
        print_replies(repertoire, games, arguments.missed)
        if arguments.depth:
            print_losses(repertoire, arguments.depth, arguments.cache)


if __name__ == "__main__":
    main()
