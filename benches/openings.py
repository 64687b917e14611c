"""The openings' names on club games, against the names that Lichess publishes: `openings.py [measure|tune]`."""

import csv
import re
import sys
from collections import Counter
from pathlib import Path

import chess
import club
from common import corpus

OURS = Path(__file__).parent.parent / "assets/openings.ron"
PLIES = 30
# Spellings of one name. Two different names for one opening count as a disagreement.
ALIASES = {"Defense": "Defence", "Center": "Centre", "Van't": "Van 't", "'s ": " "}


def reached(moves: str) -> str:
    board = chess.Board()
    for move in re.findall(r"[A-Za-z]\S+", moves):
        board.push_san(move)
    return board.epd()


def our_names() -> dict[str, str]:
    entries = re.findall(r'\ben: "(.*?)".*?lines: \[(.*?)\]', OURS.read_text("utf-8"), re.DOTALL)
    return {reached(line): name for name, lines in entries for line in re.findall(r'"(.*?)"', lines)}


def public_names() -> dict[str, str]:
    with corpus("openings/lichess-openings.tsv").open(encoding="utf-8") as file:
        return {reached(row["pgn"]): row["name"] for row in csv.DictReader(file, delimiter="\t")}


def last_name(positions: list[str], names: dict[str, str]) -> str:
    name = next((names[position] for position in reversed(positions) if position in names), "no name")
    for spelling, ours in ALIASES.items():
        name = name.replace(spelling, ours)
    return name


def family(name: str) -> str:
    return re.split("[:,]", name)[0]


def measure(games: list[club.Game], ours: dict[str, str]) -> None:
    public, pairs = public_names(), []
    for game in games:
        positions = [board.epd() for board in club.Game(game.ratings, game.moves[:PLIES]).boards()]
        pairs.append((family(last_name(positions, ours)), last_name(positions, public)))
    differ = Counter((mine, family(theirs)) for mine, theirs in pairs if mine != family(theirs))
    # Lichess files some of our families as variations: "Queen's Pawn Game: London System".
    within = sum(mine in theirs.partition(":")[2] for mine, theirs in pairs if mine != family(theirs))
    same = len(pairs) - differ.total()
    for label, count in ("the same family", same), ("that, or our family is in their variation's name", same + within):
        print(f"{label}: {count} of {len(pairs)} ({100 * count / len(pairs):.1f}%)")
    for (mine, theirs), count in differ.most_common(10):
        print(f"{count:4} {mine}, for their {theirs}")


if __name__ == "__main__":
    measure(club.games(sys.argv[1] if sys.argv[1:] else "measure"), our_names())
