"""The rated opponents beside people, and against each other.

Arguments choose among `agreement`, `blunders` and `matches`; with none, all three run. `tune` takes the games that
are kept for tuning.
"""

import random
import sys

import chess
import club
from chess.engine import Limit, SimpleEngine
from common import XINGHUA
from strength import match

RUNGS = range(600, 2001, 200)
# Long enough never to cut a rung's search short.
UNHURRIED = Limit(time=10)

Case = tuple[chess.Board, chess.Move, int]


def rung(rating: int, likeliest: bool = False) -> SimpleEngine:
    player = SimpleEngine.popen_uci([XINGHUA, "uci"])
    player.configure({"UCI_LimitStrength": True, "UCI_Elo": rating, "Likeliest": likeliest})
    return player


def sample(games: list[club.Game], low: int, high: int, count: int) -> list[Case]:
    """Positions after the tenth ply, each with the move and the rating of the person who was to move."""
    places = [
        (game, ply) for game in games for ply in range(10, len(game.moves)) if low <= game.ratings[ply % 2 == 0] < high
    ]
    cases = []
    for game, ply in random.Random(1).sample(places, min(count, len(places))):
        board = chess.Board()
        for move in game.moves[:ply]:
            board.push(move)
        cases.append((board, game.moves[ply], game.ratings[board.turn]))
    return cases


def agreement(games: list[club.Game], count: int = 3000) -> None:
    ours = theirs = 0
    with rung(1000, likeliest=True) as player, club.stockfish() as peer:
        for board, move, rating in sample(games, 1000, 1600, count):
            ours += player.play(board, UNHURRIED, options={"UCI_Elo": rating}).move == move
            theirs += peer.play(board, Limit(depth=9)).move == move
    print(f"the person's move, of {count}: ours {ours / count:.1%}, Stockfish at depth 9 {theirs / count:.1%}")


def blunders(games: list[club.Game], rating: int, count: int = 1000) -> None:
    cases, counts = sample(games, rating - 100, rating + 100, count), [0, 0]
    with rung(rating) as player, club.stockfish() as judge:
        for board, move, _ in cases:
            moves, before, after = [player.play(board, UNHURRIED).move or move, move], club.chances(judge, board), {}
            for tried in set(moves):
                board.push(tried)
                after[tried] = club.chances(judge, board)
                board.pop()
            counts = [total + (before + after[it] - 100 >= 15) for total, it in zip(counts, moves, strict=True)]
    ours, people = counts
    print(f"{rating}: {ours} blunders to people's {people} in {len(cases)}, a ratio of {ours / people:.2f}", flush=True)


def main() -> None:
    parts = set(sys.argv[1:]) - {"tune"} or {"agreement", "blunders", "matches"}
    games = club.games("tune" if "tune" in sys.argv else "measure")
    if "agreement" in parts:
        agreement(games)
    for rating in RUNGS[2:] if "blunders" in parts else []:
        blunders(games, rating)
    for rating in RUNGS[1:] if "matches" in parts else []:
        with rung(rating) as upper, rung(rating - 200) as lower:
            print(f"{rating} against {rating - 200}, 100 games: {match(upper, lower, 100):.0%}", flush=True)


if __name__ == "__main__":
    main()
