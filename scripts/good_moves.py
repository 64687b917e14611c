"""List the good and fair moves of each Best and Guess step: python3 scripts/good_moves.py [LESSON.ron ...].

The `others` field is rewritten in place, in every built-in lesson if none is named. `stockfish` must be on the path.
Each search starts from a cleared hash and is limited by depth or nodes, so one version always writes the same lists.
"""

import math
import re
import sys
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import chess
import chess.engine
from chess.engine import Limit, Score

LESSONS = Path(__file__).resolve().parent.parent / "lessons"
COLUMNS = 120

# Points are winning chances out of 100.
GOOD_POINTS = 5
GOOD_CENTIPAWNS = 200
BETTER_POINTS = 10
BETTER_CENTIPAWNS = 150
FAIR_POINTS = 10
STILL_WINNING = 75
MATE_CENTIPAWNS = 1500

# A tactic wins at least so many pawns' worth, within so many plies.
TACTIC_PAWNS = 2
TACTIC_PLIES = 7
PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}

SURVEY_DEPTH = 9
CHECK_DEPTH = 12
DEEP_DEPTH = 16
ENDING_DEPTH = 22
ENDING_NODES = 600_000
ENDING_MEN = 7
DECIDED_CENTIPAWNS = 600

STEP = re.compile(r'^(?P<indent> *)kind: (?P<kind>Best|Guess)\((?P<fields>(?:"[^"]*"|[^"])*?)\),\n(?! *[(\]])', re.M)


@dataclass(frozen=True)
class Others:
    """The listed moves of one turn, in SAN."""

    good: list[str]
    fair: list[str]


@dataclass(frozen=True)
class Turn:
    """A position in which the learner moves, with the rest of the step's line."""

    board: chess.Board
    line: list[chess.Move]
    also: list[chess.Move]

    @property
    def move(self) -> chess.Move:
        return self.line[0]


@dataclass(frozen=True)
class Step:
    id: str
    kind: str
    board: str
    moves: str
    also: list[str]
    others: list[Others]
    indent: str
    span: tuple[int, int]

    def turns(self) -> list[Turn]:
        fen, _, history = self.board.partition(" moves ")
        board = chess.Board() if fen == "fide" else chess.Board(fen)
        for san in history.split():
            board.push_san(san)
        also = [board.parse_san(san) for san in self.also]
        end = board.copy()
        line = [end.push_san(san) for san in self.moves.split()]
        turns = []
        for ply, move in enumerate(line):
            if ply % 2 == 0:
                turns.append(Turn(board.copy(), line[ply:], also if ply == 0 else []))
            board.push(move)
        return turns


def string_field(name: str, fields: str) -> str:
    found = re.search(rf'\b{name}: "([^"]*)"', fields)
    return found[1] if found else ""


def list_field(name: str, fields: str) -> str:
    found = re.search(rf"\b{name}: \[([^\]]*)\]", fields)
    return found[1] if found else ""


def read_steps(text: str) -> list[Step]:
    """The Best and Guess steps of a lesson file."""
    steps = []
    for found in STEP.finditer(text):
        fields = found["fields"]
        others = []
        for entry in re.findall(r"\(([^)]*)\)", list_field("others", fields)):
            others.append(Others(string_field("good", entry).split(), string_field("fair", entry).split()))
        step = Step(
            id=re.findall(r'\bid: "([^"]*)"', text[: found.start()])[-1],
            kind=found["kind"],
            board=string_field("board", fields),
            moves=string_field("moves", fields),
            also=re.findall(r'"([^"]*)"', list_field("also", fields)),
            others=others,
            indent=found["indent"],
            span=found.span(),
        )
        steps.append(step)
    if len(steps) != len(re.findall(r"\bkind:\s*(?:Best|Guess)\b", text)):
        raise ValueError("a Best or Guess step is not laid out as in the built-in lessons")
    return steps


def write_others(others: Others, indent: str) -> str:
    """One turn's entry, on one line if it fits after `indent`."""
    fields = []
    if others.good:
        fields.append(f'good: "{" ".join(others.good)}"')
    if others.fair:
        fields.append(f'fair: "{" ".join(others.fair)}"')
    entry = f"({', '.join(fields)})"
    if len(f"{indent}{entry},") <= COLUMNS or len(fields) == 1:
        return entry
    return "(\n" + "".join(f"{indent}    {field},\n" for field in fields) + f"{indent})"


def write_step(step: Step, others: list[Others]) -> str:
    """The step's `kind` field, on as few lines as fit."""
    field_indent = step.indent + "    "
    entry_indent = field_indent + "    "
    fields = [f'board: "{step.board}"', f'moves: "{step.moves}"']
    if step.also:
        also = ", ".join(f'"{san}"' for san in step.also)
        fields.append(f"also: [{also}]")
    entries = [write_others(turn, entry_indent) for turn in others]
    listing = f"others: [{', '.join(entries)}]"
    if len(f"{field_indent}{listing},") > COLUMNS:
        listing = "others: [\n" + "".join(f"{entry_indent}{entry},\n" for entry in entries) + f"{field_indent}]"
    fields.append(listing)
    one_line = f"{step.indent}kind: {step.kind}({', '.join(fields)}),"
    if len(one_line) <= COLUMNS:
        return one_line + "\n"
    body = "".join(f"{field_indent}{field},\n" for field in fields)
    return f"{step.indent}kind: {step.kind}(\n{body}{step.indent}),\n"


@dataclass(frozen=True)
class Analysis:
    """A move's score for the side that makes it, and the principal variation that it begins."""

    score: Score
    pv: list[chess.Move]
    depth: int

    @property
    def move(self) -> chess.Move:
        return self.pv[0]

    @property
    def mate_in(self) -> int | None:
        moves = self.score.mate()
        return moves if moves is not None and moves > 0 else None

    @property
    def centipawns(self) -> int:
        return max(-MATE_CENTIPAWNS, min(MATE_CENTIPAWNS, self.score.score(mate_score=100_000)))

    @property
    def is_decided(self) -> bool:
        return abs(self.centipawns) >= DECIDED_CENTIPAWNS

    @property
    def chances(self) -> float:
        return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, self.centipawns))))


def is_ending(board: chess.Board) -> bool:
    only_pawns = board.occupied == board.kings | board.pawns
    return only_pawns or chess.popcount(board.occupied) <= ENDING_MEN


class Stockfish:
    def __init__(self, engine: chess.engine.SimpleEngine) -> None:
        engine.configure({"Threads": 1, "Hash": 16})
        self.engine = engine

    def search(self, board: chess.Board, limit: Limit, moves: list[chess.Move] | None, count: int) -> list[Analysis]:
        """The best `count` of `moves`, or of all moves."""
        found = {}
        # A new `game` clears the hash.
        with self.engine.analysis(board, limit, multipv=count, root_moves=moves, game=object()) as reports:
            for info in reports:
                is_bound = info.get("lowerbound") or info.get("upperbound")
                if "pv" in info and not is_bound:
                    found[info["multipv"]] = Analysis(info["score"].relative, info["pv"], info["depth"])
        return list(found.values())

    def survey(self, board: chess.Board) -> list[Analysis]:
        """Every legal move, cheaply."""
        depth = CHECK_DEPTH if is_ending(board) else SURVEY_DEPTH
        return self.search(board, Limit(depth=depth), None, board.legal_moves.count())

    def check(self, board: chess.Board, move: chess.Move) -> Analysis:
        return self.search(board, Limit(depth=CHECK_DEPTH), [move], 1)[0]

    def deep(self, board: chess.Board, move: chess.Move | None = None) -> Analysis:
        """`move`, or else the best move."""
        moves = None if move is None else [move]
        if not is_ending(board):
            return self.search(board, Limit(depth=DEEP_DEPTH), moves, 1)[0]
        # With a new queen on the board the full depth takes long and adds nothing, so a decided ending may stop short.
        analysis = self.search(board, Limit(depth=ENDING_DEPTH, nodes=ENDING_NODES), moves, 1)[0]
        if analysis.depth >= ENDING_DEPTH or analysis.is_decided:
            return analysis
        return self.search(board, Limit(depth=ENDING_DEPTH), moves, 1)[0]


def balance(board: chess.Board, side: chess.Color) -> int:
    total = 0
    for piece, pawns in PAWNS.items():
        total += pawns * (len(board.pieces(piece, side)) - len(board.pieces(piece, not side)))
    return total


def gain(start: chess.Board, pv: list[chess.Move], plies: int) -> int:
    """The pawns' worth won by `plies` of `pv`, once the exchanges then under way are over."""
    board = start.copy(stack=False)
    for ply, move in enumerate(pv):
        is_forcing = board.is_capture(move) or move.promotion or board.is_check()
        if ply >= plies and not is_forcing:
            break
        board.push(move)
    return balance(board, start.turn) - balance(start, start.turn)


def is_waiting_move(board: chess.Board, move: chess.Move) -> bool:
    """Whether the move takes nothing, checks nothing, attacks no piece and brings no pawn near promotion."""
    if board.is_capture(move) or board.gives_check(move):
        return False
    rank = chess.square_rank(move.to_square)
    steps_to_promote = 7 - rank if board.turn == chess.WHITE else rank
    if board.piece_type_at(move.from_square) == chess.PAWN and steps_to_promote <= 2:
        return False
    after = board.copy(stack=False)
    after.push(move)
    enemy_pieces = after.occupied_co[after.turn] & ~after.pawns
    return not after.attacks_mask(move.to_square) & enemy_pieces


def wins_as_much(turn: Turn, own: Analysis, other: Analysis) -> bool:
    """Whether the line wins material, and `other` wins about as much as soon."""
    if is_waiting_move(turn.board, other.move):
        return False
    for plies in range(1, TACTIC_PLIES + 1, 2):
        won = gain(turn.board, own.pv, plies)
        if won >= TACTIC_PAWNS:
            return gain(turn.board, other.pv, plies) >= max(TACTIC_PAWNS, won - 1)
    return False


def is_as_good(own: Analysis, other: Analysis) -> bool:
    if own.mate_in:
        return other.mate_in is not None
    return own.chances - other.chances < GOOD_POINTS and own.centipawns - other.centipawns < GOOD_CENTIPAWNS


def ends_in_mate(turn: Turn) -> bool:
    board = turn.board.copy(stack=False)
    for move in turn.line:
        board.push(move)
    return board.is_checkmate()


def does_the_job(turn: Turn, own: Analysis, other: Analysis) -> bool:
    if other.mate_in and (own.mate_in is None or other.mate_in <= own.mate_in):
        return True
    if ends_in_mate(turn):
        return False
    if other.chances - own.chances >= BETTER_POINTS and other.centipawns - own.centipawns >= BETTER_CENTIPAWNS:
        return True
    return is_as_good(own, other) and wins_as_much(turn, own, other)


class Verdict(Enum):
    GOOD = 1
    FAIR = 2
    SLIP = 3


def verdict(kind: str, turn: Turn, own: Analysis, other: Analysis) -> Verdict:
    is_good = is_as_good(own, other) if kind == "Guess" else does_the_job(turn, own, other)
    if is_good:
        return Verdict.GOOD
    if other.chances > own.chances - FAIR_POINTS or other.chances >= STILL_WINNING:
        return Verdict.FAIR
    return Verdict.SLIP


def could_be_good(kind: str, turn: Turn, own: Analysis, other: Analysis, margin: float) -> bool:
    """Whether a deeper search might find the move good, if it adds up to `margin` points."""
    if other.mate_in:
        return True
    if own.chances - other.chances >= GOOD_POINTS + margin:
        return False
    if min(own.centipawns, 1000) - other.centipawns >= GOOD_CENTIPAWNS + 30 * margin:
        return False
    if kind == "Guess" or own.mate_in:
        return True
    return other.chances + margin >= own.chances + BETTER_POINTS or wins_as_much(turn, own, other)


def is_near_fair(own: Analysis, other: Analysis, margin: float) -> bool:
    boundary = min(own.chances - FAIR_POINTS, STILL_WINNING)
    return abs(other.chances - boundary) < margin


def settle(stockfish: Stockfish, kind: str, turn: Turn, own: Analysis, other: Analysis) -> Analysis:
    """Searches a surveyed move as deeply as its verdict needs. No move is good without the deep search."""
    if is_ending(turn.board):
        # A shallow search tells neither a slow win nor a fortress from a draw.
        if not other.is_decided or could_be_good(kind, turn, own, other, margin=2):
            return stockfish.deep(turn.board, other.move)
        return other
    if could_be_good(kind, turn, own, other, margin=6) or is_near_fair(own, other, margin=8):
        other = stockfish.check(turn.board, other.move)
    if could_be_good(kind, turn, own, other, margin=2):
        other = stockfish.deep(turn.board, other.move)
    return other


def analyse_own_move(stockfish: Stockfish, turn: Turn, best: Analysis) -> Analysis:
    return best if best.move == turn.move else stockfish.deep(turn.board, turn.move)


def list_others(stockfish: Stockfish, kind: str, turn: Turn) -> Others:
    best = stockfish.deep(turn.board)
    own = analyse_own_move(stockfish, turn, best)
    sans: dict[Verdict, list[str]] = {grade: [] for grade in Verdict}
    for surveyed in stockfish.survey(turn.board):
        if surveyed.move == turn.move or surveyed.move in turn.also:
            continue
        other = best if surveyed.move == best.move else settle(stockfish, kind, turn, own, surveyed)
        sans[verdict(kind, turn, own, other)].append(turn.board.san(other.move))
    return Others(sorted(sans[Verdict.GOOD]), sorted(sans[Verdict.FAIR]))


def rewrite(stockfish: Stockfish, path: Path) -> None:
    text = path.read_text("utf-8")
    steps = read_steps(text)
    # From the last step back, so that the earlier spans stay true.
    for step in reversed(steps):
        others = [list_others(stockfish, step.kind, turn) for turn in step.turns()]
        start, end = step.span
        text = text[:start] + write_step(step, others) + text[end:]
    if steps:
        path.write_text(text, "utf-8", newline="\n")
        print(f"{path.name}: {len(steps)} steps", flush=True)


def main(names: list[str]) -> None:
    paths = [Path(name) for name in names] or sorted(LESSONS.glob("*.ron"))
    with chess.engine.SimpleEngine.popen_uci("stockfish") as engine:
        stockfish = Stockfish(engine)
        for path in paths:
            rewrite(stockfish, path)


if __name__ == "__main__":
    main(sys.argv[1:])
