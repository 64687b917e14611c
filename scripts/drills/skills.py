"""Which skill a puzzle teaches. A theme's tag is not enough: the theme has to be the point of the line.

Each test gives the kind of example that the puzzle is, or None if it is no example.
"""

from collections.abc import Callable

import chess
from boards import after, at_stake, balance, best_gain, gain, is_like_a_game, king_of, parse, passed, worth_at
from candidate import Candidate

Test = Callable[[Candidate], str | None]

TACTICS = {"fork", "pin", "skewer", "discoveredAttack", "trappedPiece", "deflection", "attraction", "capturingDefender"}
# In pawns: the solver's lead in a mate that is worth setting.
FAIR_BALANCE = range(-7, 4)
HEAVY = (chess.ROOK, chess.QUEEN)


def mover(board: chess.Board, move: chess.Move) -> str:
    piece = board.piece_type_at(move.from_square)
    assert piece
    return chess.piece_name(piece)


def is_fair_mate(puzzle: Candidate, longest: int = 3) -> bool:
    board = puzzle.board
    if puzzle.aim != "mate" or puzzle.length > longest or len(puzzle.also) > 1 or board.is_check():
        return False
    return balance(board, board.turn) in FAIR_BALANCE and is_like_a_game(board)


def is_calm_mate(puzzle: Candidate, longest: int = 3) -> bool:
    """No rook or queen is there to be taken for nothing, other than by the key."""
    if not is_fair_mate(puzzle, longest):
        return False
    board = puzzle.board
    target = puzzle.moves[0].to_square
    others = [move for move in board.generate_legal_captures() if move.to_square != target]
    return all(gain(board, move) < 5 for move in others)


def is_combination(puzzle: Candidate, theme: str, besides: tuple[str, ...] = ()) -> bool:
    """A win by this theme and no other, whose key is more than a profitable capture."""
    if puzzle.aim != "win" or theme not in puzzle.themes or TACTICS.intersection(puzzle.themes) - {theme, *besides}:
        return False
    board = puzzle.board
    return (
        puzzle.length in (2, 3) and not board.is_check() and gain(board, puzzle.moves[0]) <= 1 and is_like_a_game(board)
    )


def finish(puzzle: Candidate) -> tuple[chess.Board, chess.Move, chess.Move, chess.Move]:
    """The line's last three plies, and the position before them."""
    first, answer, second = puzzle.moves[-3:]
    return after(puzzle.board, puzzle.moves[:-3]), first, answer, second


def wins_a_piece(puzzle: Candidate) -> bool:
    return worth_at(after(puzzle.board, puzzle.moves[:-1]), puzzle.moves[-1].to_square) >= 3


def loose_piece(puzzle: Candidate) -> str | None:
    board = puzzle.board
    if puzzle.aim != "win" or puzzle.themes != ["hangingPiece"] or puzzle.length > 1 or board.is_check():
        return None
    # Further behind, it would be the second half of a trade.
    if balance(board, board.turn) < -1 or not is_like_a_game(board):
        return None
    return mover(board, puzzle.moves[0])


def fork(puzzle: Candidate) -> str | None:
    if not is_combination(puzzle, "fork") or not wins_a_piece(puzzle):
        return None
    board, first, _, second = finish(puzzle)
    forked = after(board, [first])
    targets = forked.attacks(first.to_square) & forked.occupied_co[forked.turn] & ~forked.pawns
    if len(targets) < 2 or second.from_square != first.to_square or second.to_square not in targets:
        return None
    return mover(board, first)


def is_pinned(board: chess.Board, square: chess.Square) -> bool:
    """Whether the piece shields its king, or a piece that is dearer than itself and than the pinner."""
    side = bool(board.color_at(square))
    for pinner in board.attackers(not side, square) & (board.bishops | board.rooks | board.queens):
        line = chess.SquareSet(chess.ray(pinner, square) & board.occupied_co[side])
        for behind in line:
            is_next = chess.between(pinner, behind) & board.occupied == chess.BB_SQUARES[square]
            if is_next and worth_at(board, behind) > max(worth_at(board, square), worth_at(board, pinner)):
                return True
    return False


def pin(puzzle: Candidate) -> str | None:
    if puzzle.aim != "win" or "pin" not in puzzle.themes or puzzle.board.is_check():
        return None
    key = puzzle.moves[0]
    if puzzle.length == 1:
        taken = after(puzzle.board, [key])
        guards = taken.attackers(taken.turn, key.to_square)
        is_free = guards and all(taken.is_pinned(taken.turn, guard) for guard in guards)
        return "pinned guard" if is_free and worth_at(puzzle.board, key.to_square) >= 3 else None
    if not is_combination(puzzle, "pin") or not wins_a_piece(puzzle):
        return None
    board, first, answer, second = finish(puzzle)
    attacked = after(board, [first])
    victim = answer.from_square if answer.to_square == second.to_square else second.to_square
    if victim not in attacked.attacks(first.to_square) or not is_pinned(attacked, victim):
        return None
    return "piling on" if is_pinned(board, victim) else f"{mover(board, first)} pins"


def skewer(puzzle: Candidate) -> str | None:
    if not is_combination(puzzle, "skewer", ("deflection",)) or not wins_a_piece(puzzle):
        return None
    board, first, answer, second = finish(puzzle)
    is_in_front = answer.from_square in chess.SquareSet.between(first.to_square, second.to_square)
    return mover(board, first) if is_in_front and second.from_square == first.to_square else None


def discovered_attack(puzzle: Candidate) -> str | None:
    if not is_combination(puzzle, "discoveredAttack") or not wins_a_piece(puzzle):
        return None
    board, first, _, _ = finish(puzzle)
    opened = after(board, [first])
    for target in chess.SquareSet(opened.occupied_co[opened.turn] & ~opened.pawns):
        for attacker in opened.attackers(board.turn, target):
            if first.from_square in chess.SquareSet.between(attacker, target) and attacker != first.to_square:
                return mover(board, first)
    return None


def trapped_piece(puzzle: Candidate) -> str | None:
    if not is_combination(puzzle, "trappedPiece"):
        return None
    board, first, answer, second = finish(puzzle)
    victim = answer.from_square if answer.to_square == second.to_square else second.to_square
    piece = board.piece_type_at(victim)
    trapped = after(board, [first])
    if not piece or trapped.is_check() or at_stake(board, victim) > 0 or is_pinned(trapped, victim):
        return None
    escapes = list(trapped.generate_legal_moves(from_mask=chess.BB_SQUARES[victim]))
    return chess.piece_name(piece) if all(gain(trapped, move) < 0 for move in escapes) else None


def draws_the_guard_off(board: chess.Board, first: chess.Move, answer: chess.Move, second: chess.Move) -> bool:
    was_the_guard = answer.from_square in board.attackers(not board.turn, second.to_square)
    return was_the_guard and second.from_square != first.to_square and answer.to_square != second.to_square


def deflection(puzzle: Candidate) -> str | None:
    if puzzle.aim == "mate" and puzzle.length > 1 and "deflection" in puzzle.themes and is_calm_mate(puzzle):
        for ply in range(0, len(puzzle.line) - 2, 2):
            board = after(puzzle.board, puzzle.moves[:ply])
            first, answer, second = puzzle.moves[ply : ply + 3]
            is_taken = answer.to_square == first.to_square and mover(board, answer) != "king"
            if is_taken and gain(board, first) < 0 and draws_the_guard_off(board, first, answer, second):
                return "mate"
    if not is_combination(puzzle, "deflection") or not wins_a_piece(puzzle):
        return None
    board, first, answer, second = finish(puzzle)
    if not draws_the_guard_off(board, first, answer, second):
        return None
    return "lured away" if answer.to_square == first.to_square else "driven away"


def attraction(puzzle: Candidate) -> str | None:
    is_mate = "attraction" in puzzle.themes and is_calm_mate(puzzle)
    if not is_mate and not is_combination(puzzle, "attraction", ("fork", "skewer", "pin", "discoveredAttack")):
        return None
    first, answer, second = puzzle.moves[:3]
    board = puzzle.board
    is_lured = answer.to_square == first.to_square and gain(board, first) < 0
    if not is_lured or first.to_square not in after(board, puzzle.moves[:3]).attacks(second.to_square):
        return None
    return puzzle.aim


def remove_the_guard(puzzle: Candidate) -> str | None:
    if not is_combination(puzzle, "capturingDefender", ("deflection",)) or not wins_a_piece(puzzle):
        return None
    board, first, answer, _ = finish(puzzle)
    return mover(board, first) if answer.to_square == first.to_square else None


def promotion(puzzle: Candidate) -> str | None:
    if puzzle.aim != "win" or puzzle.moves[-1].promotion not in (chess.QUEEN, chess.KNIGHT) or puzzle.board.is_check():
        return None
    if not is_like_a_game(puzzle.board) or gain(puzzle.board, puzzle.moves[0]) > 1 and puzzle.length > 1:
        return None
    return f"{'pawn' if mover(puzzle.board, puzzle.moves[0]) == 'pawn' else 'piece'} in {puzzle.length}"


def defence(puzzle: Candidate) -> str | None:
    if puzzle.aim != "save" or not puzzle.bank_id or puzzle.board.is_check() or not is_like_a_game(puzzle.board):
        return None
    return None if puzzle.board.gives_check(puzzle.moves[0]) else mover(puzzle.board, puzzle.moves[0])


def mate_in(length: int) -> Test:
    def test(puzzle: Candidate) -> str | None:
        if puzzle.length != length or not is_calm_mate(puzzle):
            return None
        return mover(after(puzzle.board, puzzle.moves[:-1]), puzzle.moves[-1])

    return test


def sacrifice_mate(puzzle: Candidate) -> str | None:
    if "sacrifice" not in puzzle.themes or not is_calm_mate(puzzle):
        return None
    key, answer = puzzle.moves[:2]
    is_given_up = answer.to_square == key.to_square and gain(puzzle.board, key) <= -2
    return mover(puzzle.board, key) if is_given_up else None


def helpers_of(end: chess.Board, checker: chess.Square) -> set[chess.Square]:
    """The pieces without which the king could take the checker or step away, as in mate_pattern.rs."""
    king = king_of(end, end.turn)
    bare = end.copy(stack=False)
    bare.remove_piece_at(king)
    helpers = set()
    for flight in chess.SquareSet(chess.BB_KING_ATTACKS[king] & ~end.occupied_co[end.turn]):
        guards = bare.attackers(not end.turn, flight)
        if checker not in guards:
            helpers.add(min(guards, key=lambda guard: end.piece_type_at(guard) == chess.QUEEN))
    return helpers


def pattern_of(end: chess.Board) -> str | None:
    """As `MatePattern` names them, with the kin of the Arabian and opera mates."""
    if len(end.checkers()) != 1:
        return None
    checker = end.checkers().pop()
    piece = end.piece_type_at(checker)
    king = king_of(end, end.turn)
    helpers = helpers_of(end, checker)
    helping = sorted(end.piece_type_at(helper) or 0 for helper in helpers)
    is_near = chess.square_distance(checker, king) == 1
    on_edge_file = chess.square_file(king) in (0, 7)
    along_rank = chess.square_rank(king) in (0, 7) and chess.square_rank(checker) == chess.square_rank(king)
    along_file = on_edge_file and chess.square_file(checker) == chess.square_file(king)
    own_neighbours = chess.BB_KING_ATTACKS[king] & end.occupied_co[end.turn]
    is_at_home = chess.square_rank(king) == (0 if end.turn == chess.WHITE else 7)

    if piece == chess.KNIGHT and own_neighbours == chess.BB_KING_ATTACKS[king]:
        return "smothered"
    if piece in HEAVY and along_rank and is_at_home and not helpers and not is_near:
        return "back rank"
    if piece == chess.ROOK and is_near and helping == [chess.KNIGHT]:
        return "Arabian" if chess.BB_SQUARES[king] & chess.BB_CORNERS else "rook and knight"
    if piece == chess.ROOK and is_near and helping == [chess.PAWN, chess.KNIGHT]:
        pawn, knight = sorted(helpers, key=lambda helper: worth_at(end, helper))
        return "hook" if knight in end.attacks(pawn) and checker in end.attacks(knight) else None
    if piece in HEAVY and along_file and not is_near and helping == [chess.KNIGHT] and own_neighbours:
        return "Anastasia"
    if piece == chess.ROOK and (along_rank or along_file) and helping == [chess.BISHOP]:
        return "opera" if is_near else "Greco"
    if piece == chess.BISHOP and helping == [chess.ROOK]:
        return "Morphy"
    if piece == chess.BISHOP and helping == [chess.BISHOP]:
        return "Boden"
    if piece in HEAVY and (along_rank or along_file) and not is_near and helping in ([chess.ROOK], [chess.QUEEN]):
        line_of = chess.square_rank if along_rank else chess.square_file
        return "ladder" if abs(line_of(helpers.pop()) - line_of(king)) == 1 else None
    return None


def leads_to_the_pattern(puzzle: Candidate, pattern: str) -> bool:
    """By checks, so that it does not hang on the defender's choice. A ladder may begin with a quiet step."""
    for ply in range(0, len(puzzle.line), 2):
        board = after(puzzle.board, puzzle.moves[:ply])
        move = puzzle.moves[ply]
        if pattern == "ladder":
            is_quiet_step = puzzle.length == 2 and not board.is_capture(move)
            if board.piece_type_at(move.from_square) not in HEAVY or not (is_quiet_step or board.gives_check(move)):
                return False
        elif not board.gives_check(move):
            return False
    return True


def mate_by(*patterns: str) -> Test:
    def test(puzzle: Candidate) -> str | None:
        if puzzle.aim != "mate":
            return None
        pattern = pattern_of(after(puzzle.board, puzzle.moves))
        # Philidor's legacy takes four moves from its first check.
        if not pattern or pattern not in patterns or not is_calm_mate(puzzle, 4 if pattern == "smothered" else 3):
            return None
        # A second key might mate in another way. In a ladder it is the other heavy piece's step.
        is_either_step = pattern == "ladder" and all(
            puzzle.board.piece_type_at(key.from_square) in HEAVY for key in parse(puzzle.also)
        )
        if (puzzle.also and not is_either_step) or not leads_to_the_pattern(puzzle, pattern):
            return None
        return f"{pattern} in {puzzle.length}"

    return test


# The rarest first, since a position serves only one skill.
TESTS: dict[str, Test] = {
    "smothered-mate": mate_by("smothered"),
    "horse-and-chariot": mate_by("Arabian", "Anastasia", "hook"),
    "bishop-and-chariot": mate_by("opera", "Boden", "Morphy", "Greco"),
    "ladder-mate": mate_by("ladder"),
    "attraction": attraction,
    "deflection": deflection,
    "sacrifice-mates": sacrifice_mate,
    "back-rank-mate": mate_by("back rank"),
    "mate-in-three": mate_in(3),
    "mate-in-two": mate_in(2),
    "mate-in-one": mate_in(1),
    "promotion": promotion,
    "remove-the-guard": remove_the_guard,
    "trapped-piece": trapped_piece,
    "skewer": skewer,
    "pin": pin,
    "discovered-attack": discovered_attack,
    "fork": fork,
    "loose-pieces": loose_piece,
    "defence": defence,
}
SKILLS = [*TESTS, "exchanges", "safe-move", "threats"]


def kind_of(puzzle: Candidate, skill: str) -> str | None:
    if not puzzle.skill:
        return TESTS[skill](puzzle) if skill in TESTS else None
    if puzzle.skill != skill:
        return None
    # With a piece of the solver's under attack, more than counting would decide it.
    if skill == "exchanges" and puzzle.aim == "save" and best_gain(passed(puzzle.board)) >= 3:
        return None
    return puzzle.kind
