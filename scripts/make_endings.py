"""Write the start positions of the endings that are played out: python3 scripts/make_endings.py [CACHE.json].

Positions are drawn from patterns, and kept if Stockfish confirms the result and finds that they take care.
`stockfish` must be on the path. The draws are seeded, and each search starts from a cleared hash and is limited by
depth or nodes, so one version always writes the same file. A cache keeps that version's verdicts between runs.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from random import Random

import chess
import chess.engine
from chess import BLACK, WHITE, Board, Move, Square, square_distance, square_file, square_rank
from chess.engine import Limit

OUTPUT = Path(__file__).resolve().parent.parent / "assets" / "endings.ron"
HEADER = """\
// Written by scripts/make_endings.py. The start positions of each ending, easiest first.
// White is the learner and is to move. `moves`: how many are allowed for a win, or how long a draw must be held.
"""
SEED = 1
POSITIONS = 24
MAX_DRAWS = 200_000

# Scores are White's, in centipawns.
MATE = 100_000
WON = 450
LEVEL = 30
WIN_THROWN = 100
DRAW_THROWN = -200

GLANCE = Limit(depth=12, nodes=10_000)
SURVEY_NODES = 12_000
CONFIRM_DEPTH = 16
PLAY = Limit(depth=16, nodes=12_000)

SHORTEST = 4
LONGEST = 25
MAX_ALLOWED = 45
PLAIN_MOVES = 2


class Goal(Enum):
    MATE = 1
    PROMOTE = 2
    TAKE_PAWN = 3
    PROMOTE_OR_WIN_ROOK = 4
    HOLD = 5


class Evaluation(Enum):
    """The classical one knows king and pawn against king exactly, and is faster. The network judges the rest better."""

    CLASSICAL = 1
    NETWORK = 2


def has_reached(goal: Goal, board: Board) -> bool:
    """Whether White's last move has won the exercise."""
    if board.is_checkmate():
        return True
    if goal == Goal.MATE or board.is_stalemate() or is_hanging(board, board.peek().to_square):
        return False
    if goal == Goal.TAKE_PAWN:
        return has_lone_king(board)
    if goal == Goal.PROMOTE_OR_WIN_ROOK and has_lone_king(board):
        return True
    return board.peek().promotion is not None and not board.is_attacked_by(BLACK, board.peek().to_square)


def has_lone_king(board: Board) -> bool:
    return chess.popcount(board.occupied_co[BLACK]) == 1


def is_hanging(board: Board, square: Square) -> bool:
    """Whether the man is attacked by a pawn, or attacked and unguarded."""
    side = board.color_at(square)
    if side is None or board.piece_type_at(square) == chess.KING:
        return False
    attackers = board.attackers(not side, square)
    return bool(attackers & board.pawns) or (bool(attackers) and not board.is_attacked_by(side, square))


def after(board: Board, move: Move) -> Board:
    child = board.copy(stack=False)
    child.push(move)
    return child


def natural_moves(board: Board) -> list[Move]:
    """The moves that do not put a piece where it is taken for nothing."""
    moves = []
    for move in board.legal_moves:
        is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
        if is_pawn or not is_hanging(after(board, move), move.to_square):
            moves.append(move)
    return moves


class Stockfish:
    def __init__(self, engine: chess.engine.SimpleEngine, verdicts: dict[str, str]) -> None:
        engine.configure({"Threads": 1, "Hash": 8})
        self.engine = engine
        self.verdicts = verdicts

    def use(self, evaluation: Evaluation) -> None:
        self.engine.configure({"Use NNUE": evaluation == Evaluation.NETWORK})

    def score(self, board: Board, limit: Limit, evaluation: Evaluation) -> int:
        key = f"score {board.epd()} {limit.depth} {limit.nodes} {evaluation.name}"
        if key not in self.verdicts:
            self.use(evaluation)
            # A new `game` clears the hash.
            info = self.engine.analyse(board, limit, game=object(), info=chess.engine.INFO_SCORE)
            self.verdicts[key] = str(info["score"].white().score(mate_score=MATE))
        return int(self.verdicts[key])

    def survey(self, board: Board, depth: int, evaluation: Evaluation) -> dict[Move, int]:
        """The score of each natural move."""
        moves = natural_moves(board)
        key = f"survey {board.epd()} {depth} {evaluation.name}"
        if key not in self.verdicts:
            self.use(evaluation)
            game = object()
            scores = []
            for move in moves:
                info = self.engine.analyse(
                    after(board, move), Limit(depth=depth, nodes=SURVEY_NODES), game=game, info=chess.engine.INFO_SCORE
                )
                scores.append(str(info["score"].white().score(mate_score=MATE)))
            self.verdicts[key] = " ".join(scores)
        return dict(zip(moves, map(int, self.verdicts[key].split()), strict=True))

    def play_out(self, start: Board, goal: Goal, evaluation: Evaluation) -> Board | None:
        """Stockfish's game against itself as far as the goal, if that is reached in time."""
        key = f"play {start.epd()} {goal.name} {evaluation.name}"
        if key not in self.verdicts:
            self.use(evaluation)
            game = object()
            board = start.copy()
            self.verdicts[key] = ""
            while board.fullmove_number <= LONGEST and not board.is_game_over():
                move = self.engine.play(board, PLAY, game=game).move
                assert move is not None
                board.push(move)
                if board.turn == BLACK and has_reached(goal, board):
                    self.verdicts[key] = " ".join(move.uci() for move in board.move_stack)
                    break
        board = start.copy()
        for uci in self.verdicts[key].split():
            board.push_uci(uci)
        return board if board.move_stack else None


# The patterns. Each draws a position, or None if the draw does not fit.


def pick(rng: Random, files: str = "abcdefgh", ranks: str = "12345678") -> Square:
    return chess.parse_square(rng.choice(files) + rng.choice(ranks))


def near(rng: Random, centre: Square, least: int, most: int) -> Square:
    return rng.choice([square for square in chess.SQUARES if least <= square_distance(square, centre) <= most])


def place(**men: list[Square]) -> Board | None:
    """A legal, quiet position with White to move, from the squares of each letter of a FEN."""
    board = Board(None)
    for symbol, squares in men.items():
        for square in squares:
            if board.piece_at(square):
                return None
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    if not board.is_valid() or board.is_check() or board.is_game_over():
        return None
    if any(is_hanging(board, square) for square in board.piece_map()):
        return None
    return board


def king(board: Board, side: chess.Color) -> Square:
    return board.pieces(chess.KING, side).pop()


def files_apart(one: Square, other: Square) -> int:
    return abs(square_file(one) - square_file(other))


def steps_to_promote(pawn: Square, side: chess.Color) -> int:
    return min(5, 7 - square_rank(pawn) if side == WHITE else square_rank(pawn))


def steps_outside_square(chaser: Square, pawn: Square, side: chess.Color) -> int:
    """How many steps a king is from the square of `side`'s pawn. It is inside at zero or less."""
    last_square = chess.square(square_file(pawn), 7 if side == WHITE else 0)
    return square_distance(chaser, last_square) - steps_to_promote(pawn, side)


def are_opposed(one: Square, other: Square) -> bool:
    return files_apart(one, other) == 0 and square_distance(one, other) == 2


Pattern = Callable[[Random], Board | None]


def lone_king(symbol: str, count: int, ranks: str, least: int, most: int) -> Pattern:
    """The lone king is on one of `ranks`, from `least` to `most` steps from ours."""

    def draw(rng: Random) -> Board | None:
        theirs = pick(rng, "cdef", ranks)
        ours = near(rng, theirs, least, most)
        pieces = [pick(rng, ranks="1234") for _ in range(count)]
        if square_rank(ours) >= square_rank(theirs):
            return None
        return place(K=[ours], k=[theirs], **{symbol: pieces})

    return draw


def escort(ranks: str, least: int, most: int) -> Pattern:
    """The pawn cannot run alone, and our king is from `least` to `most` steps from it."""

    def draw(rng: Random) -> Board | None:
        pawn = pick(rng, "bcdefg", ranks)
        ours = near(rng, pawn, least, most)
        theirs = pick(rng, ranks="5678")
        if steps_outside_square(theirs, pawn, WHITE) > 0 or square_rank(theirs) <= square_rank(ours):
            return None
        return place(K=[ours], P=[pawn], k=[theirs])

    return draw


def blockade(ranks: str, least: int, most: int) -> Pattern:
    """Our lone king is ahead of the pawn, from `least` to `most` steps from the other king."""

    def draw(rng: Random) -> Board | None:
        pawn = pick(rng, "bcdefg", ranks)
        theirs = near(rng, pawn, 1, 1)
        ours = near(rng, theirs, least, most)
        if square_rank(ours) >= min(square_rank(pawn), square_rank(theirs)):
            return None
        return place(K=[ours], k=[theirs], p=[pawn])

    return draw


def race(leads: range, our_king_outside: range, their_king_outside: range) -> Pattern:
    """A passed pawn each. The lead is how many more steps Black's needs, and each king is so far from the square."""

    def draw(rng: Random) -> Board | None:
        our_pawn = pick(rng, "abc", "234")
        their_pawn = pick(rng, "efgh", "4567")
        ours = pick(rng)
        theirs = pick(rng)
        fits = (
            steps_to_promote(their_pawn, BLACK) - steps_to_promote(our_pawn, WHITE) in leads
            and steps_outside_square(ours, their_pawn, BLACK) in our_king_outside
            and steps_outside_square(theirs, our_pawn, WHITE) in their_king_outside
        )
        return place(K=[ours], P=[our_pawn], k=[theirs], p=[their_pawn]) if fits else None

    return draw


def squares(names: str) -> list[Square]:
    return [chess.parse_square(name) for name in names.split()]


# White's pawns and Black's, on the wing where neither side can make a passed pawn.
LOCKED_WINGS = [
    ("g4", "g5"),
    ("g5", "g6"),
    ("f4", "f5"),
    ("g3 h4", "g6 h5"),
    ("g4 h5", "g5 h6"),
    ("g4 h3", "g5 h6"),
    ("f4 g5", "f5 g6"),
    ("f4 g3", "f5 g6"),
    ("f3 g4", "f6 g5"),
    ("g5 h4", "g6 h5"),
    ("f4 h4", "f5 h5"),
    ("f4 g3 h4", "f5 g6 h5"),
    ("f3 g4 h3", "f6 g5 h6"),
]


def outside_passer(inner_files: str, least_pawns: int, most_pawns: int) -> Pattern:
    """A passed pawn each, ours the further from a locked wing that has so many pawns a side."""

    def draw(rng: Random) -> Board | None:
        our_wing, their_wing = map(squares, rng.choice(LOCKED_WINGS))
        outer = pick(rng, "ab", "2345")
        inner = pick(rng, inner_files, "456")
        ours = pick(rng, "bcde", "234")
        theirs = pick(rng, "bcde", "456")
        fits = (
            least_pawns <= len(our_wing) <= most_pawns
            and files_apart(outer, inner) >= 2
            and files_apart(inner, our_wing[0]) >= 2
            and square_distance(ours, theirs) <= 3
            and square_distance(theirs, inner) == 1
            and steps_outside_square(theirs, outer, WHITE) < 0
            and square_distance(ours, inner) <= 2
            and square_rank(ours) <= square_rank(inner) <= square_rank(theirs)
        )
        return place(K=[ours], P=[outer, *our_wing], k=[theirs], p=[inner, *their_wing]) if fits else None

    return draw


def queen_against_pawn(files: str, rank: str, least: int, most: int) -> Pattern:
    """The pawn is about to step on, and our king is from `least` to `most` steps from it."""

    def draw(rng: Random) -> Board | None:
        pawn = pick(rng, files, rank)
        theirs = near(rng, pawn, 1, 1)
        if square_rank(theirs) > square_rank(pawn) or theirs == pawn - 8:
            return None
        board = place(K=[near(rng, pawn, least, most)], Q=[pick(rng, ranks="5678")], k=[theirs], p=[pawn])
        if board is None:
            return None
        # A queen that gets in front of the pawn at once needs no method.
        for move in natural_moves(board):
            if stands_in_front(after(board, move)):
                return None
        return board

    return draw


def rook_against_pawn(ranks: str, least: int, most: int) -> Pattern:
    """The pawn has its king's help, and our king is from `least` to `most` steps from it."""

    def draw(rng: Random) -> Board | None:
        pawn = pick(rng, "abcd", ranks)
        ours = near(rng, pawn, least, most)
        theirs = near(rng, pawn, 1, 1)
        # With our king ahead of the pawn, or theirs far up the board, almost any move wins.
        if square_rank(ours) < square_rank(pawn) or square_rank(theirs) > 4:
            return None
        rook = pick(rng)
        # From here the pawn often gets through as a knight, and hunting that is another lesson.
        if pawn == chess.A3:
            return None
        return place(K=[ours], R=[rook], k=[theirs], p=[pawn])

    return draw


def lucena(rank: str, gap: int) -> Pattern:
    """Our king is in front of the pawn, and our rook cuts off the other king, `gap` files from it."""

    def draw(rng: Random) -> Board | None:
        pawn = pick(rng, "bcde", rank)
        file = square_file(pawn)
        theirs = chess.square(file + gap, rng.choice([5, 6, 7]))
        our_rook = chess.square(file + rng.randrange(1, gap), rng.choice([0, 1, 2]))
        their_rook = chess.square(file - 1, rng.choice([0, 1, 2]))
        return place(K=[pawn + 8], R=[our_rook], P=[pawn], k=[theirs], r=[their_rook])

    return draw


def before_lucena(rng: Random) -> Board | None:
    """The pawn is on its sixth rank, and the other king is about to get in its way."""
    pawn = pick(rng, "bcde", "6")
    file = square_file(pawn)
    ours = chess.square(file - rng.choice([0, 1]), rng.choice([4, 5, 6]))
    theirs = chess.square(file + 2, rng.choice([5, 6, 7]))
    return place(K=[ours], R=[pick(rng, ranks="1234")], P=[pawn], k=[theirs], r=[pick(rng, ranks="12")])


def philidor(rook_ranks: str) -> Pattern:
    """Our king is in the pawn's way, and neither the pawn nor its king has reached our third rank."""

    def draw(rng: Random) -> Board | None:
        pawn = pick(rng, "bcd", "4")
        theirs = near(rng, pawn, 1, 1)
        ours = chess.square(square_file(pawn) + rng.choice([-1, 0, 0, 1]), 0)
        our_rook = pick(rng, "abgh", rook_ranks)
        their_rook = pick(rng, "abgh", "2")
        if square_rank(theirs) != 3:
            return None
        return place(K=[ours], R=[our_rook], k=[theirs], r=[their_rook], p=[pawn])

    return draw


# Pawns as games leave them, seen from White's side.
QUEENSIDES = ["a2", "a4", "b3", "a2 b2", "a2 b3", "a3 b4", "a4 b3", "a3 b2", "b2 c3", "b3 c4"]
KINGSIDES = ["g2 h2", "g3 h2", "f2 g3", "g3 h4", "g2 h3", "f2 g2 h2", "f2 g3 h2", "f2 g3 h4", "f3 g2 h3", "e3 f2 g3"]


def extra_piece(count: int, king_ranks: str) -> Pattern:
    """`count` pawns each, on both wings, none of them passed."""

    def draw(rng: Random) -> Board | None:
        our_pawns = squares(f"{rng.choice(QUEENSIDES)} {rng.choice(KINGSIDES)}")
        their_pawns = list(map(chess.square_mirror, squares(f"{rng.choice(QUEENSIDES)} {rng.choice(KINGSIDES)}")))
        if len(our_pawns) != count or len(their_pawns) != count:
            return None
        for pawns, others in [(our_pawns, their_pawns), (their_pawns, our_pawns)]:
            if any(all(files_apart(pawn, other) > 1 for other in others) for pawn in pawns):
                return None
        piece = {rng.choice("NB"): [pick(rng, "cdef", "1234")]}
        return place(
            K=[pick(rng, "defg", king_ranks)], P=our_pawns, k=[pick(rng, "defg", "678")], p=their_pawns, **piece
        )

    return draw


# The points. Each says whether a position teaches it, given the first moves that keep the result.

Point = Callable[[Board, list[Move]], bool]


def anything(board: Board, keys: list[Move]) -> bool:
    return True


def king_moves(board: Board, keys: list[Move]) -> bool:
    return all(move.from_square == king(board, WHITE) for move in keys)


def pawn_moves(board: Board, keys: list[Move]) -> bool:
    return all(board.piece_type_at(move.from_square) == chess.PAWN for move in keys)


def opposition(board: Board, keys: list[Move]) -> bool:
    return len(keys) == 1 and king_moves(board, keys) and are_opposed(keys[0].to_square, king(board, BLACK))


def one_king_move(board: Board, keys: list[Move]) -> bool:
    return len(keys) == 1 and king_moves(board, keys)


def third_rank(board: Board, keys: list[Move]) -> bool:
    return any(
        board.piece_type_at(move.from_square) == chess.ROOK and square_rank(move.to_square) == 2 for move in keys
    )


def stands_in_front(board: Board) -> bool:
    """Whether White's queen is in the way of Black's only pawn."""
    for pawn in board.pieces(chess.PAWN, BLACK):
        for queen in board.pieces(chess.QUEEN, WHITE):
            if files_apart(queen, pawn) == 0 and queen < pawn:
                return True
    return False


def is_plain(board: Board, moves: int) -> bool:
    """With Black to move: whether the new queen takes or blocks the pawn in `moves`, with only checks before."""
    if board.is_stalemate():
        return False
    if has_lone_king(board) or stands_in_front(board):
        return True
    if moves == 0:
        return False
    return all(stops_pawn(after(board, reply), moves) for reply in board.legal_moves)


def stops_pawn(board: Board, moves: int) -> bool:
    for move in board.legal_moves:
        child = after(board, move)
        if child.pieces(chess.QUEEN, BLACK) or is_hanging(child, move.to_square):
            continue
        if is_plain(child, moves - 1 if child.is_check() else 0):
            return True
    return False


def wins_plainly(end: Board) -> bool:
    is_far_behind = all(steps_to_promote(pawn, BLACK) >= 4 for pawn in end.pieces(chess.PAWN, BLACK))
    return not end.pieces(chess.QUEEN, BLACK) and (is_far_behind or is_plain(end, PLAIN_MOVES))


def promotes_on_other_wing(end: Board) -> bool:
    """Whether the outside pawn was a decoy, and did not simply run through."""
    return square_file(end.peek().to_square) >= chess.FILE_NAMES.index("f") and not end.pieces(chess.QUEEN, BLACK)


@dataclass(frozen=True)
class Stage:
    count: int
    # What a sound method needs, even where Stockfish has a short cut or gives up early. For a hold, its length.
    least_allowed: int
    pattern: Pattern
    point: Point = anything
    # If higher than that of the ending.
    thrown_share: float = 0


@dataclass(frozen=True)
class Ending:
    id: str
    goal: Goal
    stages: list[Stage]
    evaluation: Evaluation = Evaluation.CLASSICAL
    deep_depth: int = 20
    survey_depth: int = 12
    # The share of the natural moves that must throw the result away, and how many at most may keep it.
    thrown_share: float = 0
    most_keys: int | None = None
    # What the last position of Stockfish's own game must show.
    finish: Callable[[Board], bool] | None = None


ENDINGS = [
    Ending(
        "two-rooks",
        Goal.MATE,
        [
            Stage(6, 15, lone_king("R", 2, "7", 4, 6)),
            Stage(8, 16, lone_king("R", 2, "6", 4, 6)),
            Stage(10, 18, lone_king("R", 2, "45", 3, 5)),
        ],
    ),
    Ending(
        "queen-mate",
        Goal.MATE,
        [
            Stage(6, 16, lone_king("Q", 1, "8", 3, 5)),
            Stage(8, 20, lone_king("Q", 1, "67", 3, 6)),
            Stage(10, 22, lone_king("Q", 1, "45", 3, 5)),
        ],
    ),
    Ending(
        "rook-mate",
        Goal.MATE,
        [
            Stage(6, 24, lone_king("R", 1, "8", 2, 3)),
            Stage(8, 30, lone_king("R", 1, "67", 2, 4)),
            Stage(10, 35, lone_king("R", 1, "45", 3, 5)),
        ],
    ),
    Ending(
        "king-and-pawn-win",
        Goal.PROMOTE,
        [
            Stage(5, 22, escort("45", 1, 2), opposition),
            Stage(7, 25, escort("23", 1, 2), opposition),
            Stage(6, 23, escort("345", 1, 1), king_moves),
            Stage(6, 25, escort("234", 2, 4), one_king_move),
        ],
        survey_depth=4,
        thrown_share=0.5,
        most_keys=2,
    ),
    Ending(
        "king-and-pawn-hold",
        Goal.HOLD,
        [
            Stage(9, 10, blockade("45", 2, 3), opposition),
            Stage(9, 10, blockade("456", 2, 3)),
            Stage(6, 12, blockade("567", 4, 5)),
        ],
        deep_depth=26,
        survey_depth=4,
        thrown_share=0.5,
        most_keys=2,
    ),
    Ending(
        "pawn-race",
        Goal.PROMOTE,
        [
            Stage(7, 10, race(range(1, 2), range(2, 6), range(1, 6)), pawn_moves),
            Stage(6, 12, race(range(0, 2), range(-1, 1), range(1, 2)), pawn_moves),
            Stage(5, 10, race(range(0, 1), range(2, 6), range(1, 6)), pawn_moves),
            Stage(6, 14, race(range(-2, 0), range(0, 1), range(3, 6)), king_moves),
        ],
        survey_depth=14,
        thrown_share=0.5,
        most_keys=2,
        finish=wins_plainly,
    ),
    Ending(
        "outside-passer",
        Goal.PROMOTE,
        [
            Stage(8, 26, outside_passer("cd", 1, 1)),
            Stage(12, 28, outside_passer("cde", 2, 2)),
            Stage(4, 28, outside_passer("cd", 3, 3)),
        ],
        evaluation=Evaluation.NETWORK,
        survey_depth=18,
        thrown_share=0.3,
        finish=promotes_on_other_wing,
    ),
    Ending(
        "queen-against-pawn",
        Goal.TAKE_PAWN,
        [
            Stage(9, 32, queen_against_pawn("bd", "2", 5, 5)),
            Stage(9, 44, queen_against_pawn("bd", "2", 6, 7)),
            Stage(6, 30, queen_against_pawn("ac", "3", 5, 6)),
        ],
        survey_depth=6,
        thrown_share=0.4,
    ),
    Ending(
        "rook-against-pawn",
        Goal.TAKE_PAWN,
        [
            Stage(8, 14, rook_against_pawn("3", 3, 3)),
            Stage(9, 16, rook_against_pawn("4", 4, 4)),
            Stage(7, 20, rook_against_pawn("5", 4, 6)),
        ],
        evaluation=Evaluation.NETWORK,
        deep_depth=18,
        survey_depth=14,
        thrown_share=0.6,
    ),
    Ending(
        "lucena",
        Goal.PROMOTE_OR_WIN_ROOK,
        [
            Stage(5, 18, lucena("7", 3)),
            Stage(8, 20, lucena("7", 2)),
            Stage(4, 24, lucena("6", 2)),
            Stage(7, 26, before_lucena, thrown_share=0.3),
        ],
        evaluation=Evaluation.NETWORK,
        deep_depth=18,
        survey_depth=10,
    ),
    Ending(
        "philidor",
        Goal.HOLD,
        [
            Stage(14, 10, philidor("5678"), third_rank),
            Stage(10, 12, philidor("45678"), third_rank, thrown_share=0.25),
        ],
        evaluation=Evaluation.NETWORK,
        deep_depth=22,
        thrown_share=0.13,
    ),
    Ending(
        "extra-piece-ending",
        Goal.PROMOTE,
        [Stage(8, 32, extra_piece(3, "34")), Stage(8, 34, extra_piece(4, "23")), Stage(8, 36, extra_piece(5, "12"))],
        evaluation=Evaluation.NETWORK,
        deep_depth=18,
    ),
]


@dataclass(frozen=True)
class Start:
    board: Board
    moves: int
    # Orders the positions of a stage.
    difficulty: float


def keeps_result(goal: Goal, score: int) -> bool:
    return abs(score) <= LEVEL if goal == Goal.HOLD else score >= WON


def throws_result(goal: Goal, score: int) -> bool:
    return score <= (DRAW_THROWN if goal == Goal.HOLD else WIN_THROWN)


def takes_care(ending: Ending, stage: Stage, board: Board, scores: dict[Move, int]) -> bool:
    kept = [move for move, score in scores.items() if not throws_result(ending.goal, score)]
    if not kept or len(scores) - len(kept) < max(ending.thrown_share, stage.thrown_share) * len(scores):
        return False
    if ending.most_keys is not None and len(kept) > ending.most_keys:
        return False
    if ending.goal == Goal.HOLD:
        kept = [move for move in kept if keeps_result(ending.goal, scores[move])]
    return stage.point(board, kept)


def is_confirmed(stockfish: Stockfish, ending: Ending, board: Board) -> bool:
    for depth, evaluation in [(CONFIRM_DEPTH, Evaluation.NETWORK), (ending.deep_depth, ending.evaluation)]:
        score = stockfish.score(board, Limit(depth=depth), evaluation)
        if not keeps_result(ending.goal, score) or MATE - score < SHORTEST:
            return False
    return True


def examine(stockfish: Stockfish, ending: Ending, stage: Stage, board: Board) -> Start | None:
    """The position as an exercise, if it passes every test. The cheap ones come first."""
    goal = ending.goal
    if not any(stage.point(board, [move]) for move in natural_moves(board)):
        return None
    if throws_result(goal, stockfish.score(board, GLANCE, ending.evaluation)):
        return None
    thrown = 0.0
    if ending.thrown_share or stage.thrown_share:
        scores = stockfish.survey(board, ending.survey_depth, ending.evaluation)
        if not takes_care(ending, stage, board, scores):
            return None
        thrown = sum(throws_result(goal, score) for score in scores.values()) / len(scores)
    if goal == Goal.HOLD:
        start = Start(board, stage.least_allowed, thrown)
    elif goal == Goal.MATE:
        # Stockfish's short searches mate slowly, and the longest mate is known, so the stage sets the count.
        start = Start(board, stage.least_allowed, square_distance(king(board, WHITE), king(board, BLACK)))
    else:
        end = stockfish.play_out(board, goal, ending.evaluation)
        if end is None or end.fullmove_number < SHORTEST:
            return None
        if ending.finish is not None and not ending.finish(end):
            return None
        need = end.fullmove_number
        allowed = max(stage.least_allowed, round(need * 1.6 + 4))
        start = Start(board, min(allowed, MAX_ALLOWED), need + thrown)
    return start if is_confirmed(stockfish, ending, board) else None


def shape(board: Board) -> frozenset[tuple[str, int, int]]:
    """The men, with files counted from White's king."""
    origin = square_file(king(board, WHITE))
    men = board.piece_map().items()
    return frozenset((piece.symbol(), square_file(square) - origin, square_rank(square)) for square, piece in men)


def are_alike(one: Board, other: Board) -> bool:
    """Whether one is the other mirrored or shifted sideways or, with more than three men, but for one man."""
    differences = 0 if chess.popcount(one.occupied) == 3 else 1
    for image in [other, other.transform(chess.flip_horizontal)]:
        moved = one.piece_map().items() - image.piece_map().items()
        if shape(one) == shape(image) or len(moved) <= differences:
            return True
    return False


def fill_stage(stockfish: Stockfish, ending: Ending, stage: Stage, rng: Random, earlier: list[Start]) -> list[Start]:
    found: list[Start] = []
    for _ in range(MAX_DRAWS):
        board = stage.pattern(rng)
        if board is None or any(are_alike(board, start.board) for start in earlier + found):
            continue
        start = examine(stockfish, ending, stage, board)
        if start is not None:
            found.append(start)
        if len(found) == stage.count:
            return sorted(found, key=lambda start: start.difficulty)
    raise ValueError(f"{ending.id}: a pattern gives only {len(found)} of its {stage.count} positions")


def find_starts(stockfish: Stockfish, ending: Ending) -> list[Start]:
    starts: list[Start] = []
    for index, stage in enumerate(ending.stages):
        starts += fill_stage(stockfish, ending, stage, Random(f"{SEED} {ending.id} {index}"), starts)
    assert len(starts) == POSITIONS
    return starts


def write_ending(ending: Ending, starts: list[Start]) -> str:
    lines = "".join(f'        (fen: "{start.board.fen()}", moves: {start.moves}),\n' for start in starts)
    return f'    "{ending.id}": [\n{lines}    ],\n'


def main(cache: Path | None) -> None:
    verdicts: dict[str, str] = json.loads(cache.read_text("utf-8")) if cache and cache.exists() else {}
    entries = []
    with chess.engine.SimpleEngine.popen_uci("stockfish") as engine:
        stockfish = Stockfish(engine, verdicts)
        for ending in ENDINGS:
            entries.append(write_ending(ending, find_starts(stockfish, ending)))
            print(ending.id, flush=True)
            if cache:
                cache.write_text(json.dumps(verdicts), "utf-8")
    OUTPUT.write_text(f"{HEADER}{{\n{''.join(entries)}}}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
