"""Candidates from a batch of games. Stockfish has only glanced at them."""

import random
from collections.abc import Callable, Iterator

import chess
import motifs
from boards import (
    advance,
    after,
    balance,
    best_gain,
    cheapest_capture,
    gain,
    is_like_a_game,
    parse,
    passed,
    won_by,
    worth_at,
)
from candidate import Candidate, fen_of
from engines import Analysis, Stockfish, solve
from games import GLANCE_DEPTH, Position
from skills import FAIR_BALANCE
from verdicts import AHEAD, LEVEL, LOSING, WON

Source = Callable[[Stockfish, list[Position], random.Random], Iterator[Candidate]]

LONGEST_TACTIC = 5
LATE_MOVE = 23
LURE_DEPTH = 7
NUDGES_OF_A_POSITION = 3
# In pawns.
LEAST_GAIN = 2
GAIN_STILL_TO_COME = 3
PIECE = 3

# Of each batch.
SETTINGS_OF_A_MOTIF = 250
SETTINGS_OF_A_LURE = 150
PAWNS_ADVANCED = 5000
POSITIONS_FOR_THREATS = 2500


def boards_of(positions: list[Position], chance: random.Random) -> list[tuple[int, chess.Board]]:
    boards = [(position.game, chess.Board(position.fen)) for position in positions]
    chance.shuffle(boards)
    return [(game, board) for game, board in boards if not board.is_check()]


def is_level(position: Position) -> bool:
    return position.glance is not None and LEVEL <= position.glance.chances <= AHEAD


def winning_line(board: chess.Board, glance: Analysis) -> list[str] | None:
    """The principal variation, up to the solver's move that makes the gain plain."""
    if glance.mate_in or glance.chances < WON:
        return None
    moves = parse(glance.pv)
    deficit = min(0, balance(board, board.turn))
    for plies in range(1, min(len(moves), LONGEST_TACTIC) + 1, 2):
        last = moves[plies - 1]
        if not last.promotion and not after(board, moves[: plies - 1]).is_capture(last):
            continue
        won = won_by(board, moves[:plies])
        is_more_to_come = len(moves) > plies + 1 and won_by(board, moves[: plies + 2]) >= won + GAIN_STILL_TO_COME
        if won + deficit >= LEAST_GAIN and not is_more_to_come:
            return glance.pv[:plies]
    return None


def tactic(game: int, board: chess.Board, glance: Analysis) -> Iterator[Candidate]:
    if line := winning_line(board, glance):
        yield Candidate(fen_of(board), "win", line, game=game)


def mates(boards: list[tuple[int, chess.Board]], longest: int) -> Iterator[Candidate]:
    fens = [fen_of(board) for _, board in boards]
    for (game, _), fen, answer in zip(boards, fens, solve(fens, longest), strict=True):
        if answer.get("result") == "mate" and len(answer["keys"]) <= 2:
            line = answer["line"]
            yield Candidate(fen, "mate", line, [key for key in answer["keys"] if key != line[0]], game=game)


def played(_: Stockfish, positions: list[Position], __: random.Random) -> Iterator[Candidate]:
    """The tactics and mates that arose in the games."""
    mating = []
    for position in positions:
        if position.glance and position.glance.mate_in > 0:
            mating.append((position.game, chess.Board(position.fen)))
        elif position.glance and position.glance.chances >= WON:
            yield from tactic(position.game, chess.Board(position.fen), position.glance)
    yield from mates(mating, 3)


def for_either_side(boards: list[tuple[int, chess.Board]]) -> list[tuple[int, chess.Board]]:
    both = []
    for game, board in boards:
        both += [(game, board), (game, passed(board))]
    return both


def fair_boards(positions: list[Position], chance: random.Random) -> list[tuple[int, chess.Board]]:
    boards = for_either_side(boards_of(positions, chance))
    return [(game, board) for game, board in boards if balance(board, board.turn) in FAIR_BALANCE]


def grafted(_: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    """Mates by the rare patterns."""
    boards = fair_boards(positions, chance)
    for motif in motifs.MATES:
        settings = list(motifs.grafts(motif, boards, SETTINGS_OF_A_MOTIF, chance))
        yield from mates(settings, 4 if "Q/g8" in motif else 3)


def sacrifices(_: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    boards = [(game, board) for game, board in fair_boards(positions, chance) if board.fullmove_number >= 14]
    for motif in motifs.SACRIFICES:
        yield from mates(list(motifs.grafts(motif, boards, SETTINGS_OF_A_MOTIF, chance)), 3)


def ladders(_: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    settings = []
    for game, start in fair_boards(positions, chance):
        if board := motifs.with_a_heavy_piece_moved(start, chance):
            settings.append((game, board))
    yield from mates(settings, 3)


def lures(stockfish: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    stockfish.clear()
    boards = for_either_side(boards_of([position for position in positions if position.glance], chance))
    for motif in motifs.LURES:
        for game, board in motifs.grafts(motif, boards, SETTINGS_OF_A_LURE, chance):
            if best_gain(board) <= 1:
                yield from tactic(game, board, stockfish.glance(board.fen(), LURE_DEPTH))


def pawn_runs(
    stockfish: Stockfish, boards: list[tuple[int, chess.Board]], chance: random.Random
) -> Iterator[Candidate]:
    stockfish.clear()
    for game, start in chance.choices(boards, k=PAWNS_ADVANCED):
        if board := motifs.with_a_pawn_advanced(start, chance):
            glance = stockfish.glance(board.fen(), GLANCE_DEPTH)
            if any(len(move) == 5 for move in glance.pv[:LONGEST_TACTIC:2]):
                yield from tactic(game, board, glance)


def is_late(position: Position) -> bool:
    return int(position.fen.split()[-1]) >= LATE_MOVE


def promotions(stockfish: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    level = [position for position in positions if is_level(position) and is_late(position)]
    return pawn_runs(stockfish, boards_of(level, chance), chance)


def last_chances(stockfish: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    """Promotions by the side that is behind, so that nothing else wins."""
    late = [position for position in positions if is_late(position) and not position.follows_a_capture]
    boards = for_either_side(boards_of(late, chance))
    behind = [(game, board) for game, board in boards if -5 <= balance(board, board.turn) <= -2]
    return pawn_runs(stockfish, behind, chance)


def has_an_overworked_guard(board: chess.Board) -> bool:
    """An attacked piece has one guard, which can be taken, or drawn off by a capture."""
    solver = board.turn
    theirs = board.occupied_co[not solver] & ~board.kings
    for target in chess.scan_reversed(theirs & ~board.pawns):
        takers = board.attackers_mask(solver, target)
        guards = board.attackers_mask(not solver, target) if takers else 0
        if guards.bit_count() != 1 or guards & board.kings:
            continue
        duties = board.attacks_mask(chess.lsb(guards)) & theirs & ~chess.BB_SQUARES[target]
        for square in chess.scan_reversed(guards | duties):
            for taker in chess.scan_reversed(board.attackers_mask(solver, square)):
                won = worth_at(board, square) - worth_at(board, taker) + worth_at(board, target)
                if takers != chess.BB_SQUARES[taker] and won >= LEAST_GAIN:
                    return True
    return False


def nudged(stockfish: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    """Tactics against a guard that a level position would hold, had a piece or two stood a move away."""
    stockfish.clear()
    level = [position for position in positions if is_level(position) and not position.follows_a_capture]
    for game, played_board in for_either_side(boards_of(level, chance)):
        start = motifs.with_a_piece_attacked(played_board, chance)
        if not start or best_gain(start) > 1:
            continue
        hopeful: list[tuple[chess.Board, list[chess.Square]]] = [(start, [])] if has_an_overworked_guard(start) else []
        if not hopeful:
            variants = motifs.nudges(start)
            hopeful = [(board.copy(stack=False), [to]) for board, to in variants if has_an_overworked_guard(board)]
        for board, moved in chance.sample(hopeful, min(len(hopeful), NUDGES_OF_A_POSITION)):
            if motifs.is_quiet_setting(board, moved) and best_gain(board) <= 1:
                yield from tactic(game, board, stockfish.glance(board.fen(), GLANCE_DEPTH))


def is_lined_up(board: chess.Board, square: chess.Square) -> bool:
    """The piece stands in line with its king, queen or a rook, and a rook or bishop can safely step onto that line."""
    solver = board.turn
    dear = (board.kings | board.queens | board.rooks) & board.occupied_co[not solver] & ~chess.BB_SQUARES[square]
    for other in chess.scan_reversed(dear):
        line = chess.ray(square, other)
        if not line or chess.between(square, other) & board.occupied:
            continue
        sliders = board.rooks if line in chess.BB_FILES or line in chess.BB_RANKS else board.bishops
        for slider in chess.scan_reversed(sliders & board.occupied_co[solver]):
            for step in chess.scan_reversed(board.attacks_mask(slider) & line & ~board.occupied_co[solver]):
                is_open = not chess.between(step, square) & chess.between(step, other) & board.occupied
                if is_open and not board.is_attacked_by(not solver, step):
                    return True
    return False


def is_short_of_squares(board: chess.Board, square: chess.Square) -> bool:
    if board.piece_type_at(square) == chess.KING or advance(square, not board.turn) < 2:
        return False
    reach = board.attacks_mask(square) & ~board.occupied_co[not board.turn]
    return sum(not board.is_attacked_by(board.turn, flight) for flight in chess.scan_reversed(reach)) <= 1


def strayed(stockfish: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    """Pins, skewers and traps that another quiet move in a level position would have allowed."""
    stockfish.clear()
    for game, start in boards_of([position for position in positions if is_level(position)], chance):
        if abs(balance(start, start.turn)) > 1:
            continue
        hopeful = []
        for move in list(start.generate_legal_moves(~start.pawns, ~start.occupied)):
            start.push(move)
            if is_lined_up(start, move.to_square) or is_short_of_squares(start, move.to_square):
                hopeful.append(start.copy(stack=False))
            start.pop()
        hopeful = [board for board in hopeful if not board.is_check() and best_gain(board) <= 1]
        for board in chance.sample(hopeful, min(len(hopeful), NUDGES_OF_A_POSITION)):
            if any(board.legal_moves):
                yield from tactic(game, board, stockfish.glance(board.fen(), GLANCE_DEPTH))


def threat_in(board: chess.Board) -> tuple[chess.Move, str] | None:
    """The one capture by which the other side would win a piece or more, and why it would."""
    theirs = passed(board)
    winning = [move for move in list(theirs.generate_legal_captures()) if gain(theirs, move) >= PIECE]
    if len({move.to_square for move in winning}) != 1:
        return None
    move = max(winning, key=lambda capture: gain(theirs, capture))
    if worth_at(board, move.from_square) < worth_at(board, move.to_square):
        return move, "by a lesser piece"
    return move, "outnumbered" if board.is_attacked_by(board.turn, move.to_square) else "loose"


def threats(_: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    level = [position for position in positions if is_level(position) and not position.follows_a_capture]
    boards = boards_of(level, chance)
    answers = solve([fen_of(passed(board)) for _, board in boards], 1)
    for index, ((game, board), answer) in enumerate(zip(boards, answers, strict=True)):
        if answer.get("result") == "mate":
            threat = (chess.Move.from_uci(answer["line"][0]), "mate")
        elif index < POSITIONS_FOR_THREATS and (found := threat_in(board)):
            threat = found
        else:
            continue
        if abs(balance(board, board.turn)) <= 1 and best_gain(board) <= 0 and is_like_a_game(board):
            move, kind = threat
            yield Candidate(fen_of(board), "save", [], game=game, skill="threats", kind=kind, threat=move.uci())


def exchange(board: chess.Board, first: chess.Move) -> list[chess.Move]:
    """The captures on one square, cheapest first, for as long as either side can go on."""
    moves = [first]
    while capture := cheapest_capture(after(board, moves), first.to_square):
        moves.append(capture)
    return moves


def refutation_kind(board: chess.Board, grab: chess.Move, answer: Analysis) -> str | None:
    """How the capture fails, if that shows within three plies."""
    if answer.mate_in:
        return "mated" if 0 < answer.mate_in <= 2 else None
    taken = after(board, [grab])
    moves = parse(answer.pv)
    for plies in (1, 3):
        if len(moves) >= plies and won_by(taken, moves[:plies]) - worth_at(board, grab.to_square) >= LEAST_GAIN:
            if moves[0].to_square == grab.to_square:
                return "guarded"
            return "leaves its post" if plies == 1 else "tactic"
    return None


def failing_grab(stockfish: Stockfish, game: int, board: chess.Board, grab: chess.Move) -> Iterator[Candidate]:
    """In a level position: a capture that looks as if it won something."""
    captures = exchange(board, grab)
    won = gain(board, grab)
    overpaid = worth_at(board, grab.from_square) - worth_at(board, grab.to_square)
    is_miscounted = len(captures) >= 4 and won <= -LEAST_GAIN and overpaid <= 2
    is_guarded_from_afar = len(captures) == 2 and won < 0 and worth_at(board, grab.to_square) >= PIECE
    is_guarded_from_afar = is_guarded_from_afar and chess.square_distance(captures[1].from_square, grab.to_square) > 3
    if not (is_miscounted or is_guarded_from_afar or won > 0):
        return
    taken = after(board, [grab])
    if taken.is_game_over():
        return
    answer = stockfish.glance(taken.fen(), GLANCE_DEPTH)
    if answer.chances < 50 + LOSING:
        return
    victim = "piece" if worth_at(board, grab.to_square) >= PIECE else "pawn"
    if is_miscounted and answer.move == captures[1].uci():
        skill, kind = "exchanges", f"{victim}, {min(len(captures), 6)} captures"
    elif not is_miscounted and (how := refutation_kind(board, grab, answer)):
        skill, kind = "safe-move", f"{victim}, {how}"
    else:
        return
    yield Candidate(fen_of(board), "save", [], game=game, skill=skill, kind=kind, tempting=grab.uci())


def winning_grab(game: int, board: chess.Board, glance: Analysis) -> Iterator[Candidate]:
    grab = chess.Move.from_uci(glance.move)
    won = gain(board, grab)
    if not board.piece_at(grab.to_square) or won < 1 or won + balance(board, board.turn) < 1:
        return
    captures = exchange(board, grab)
    victim = "piece" if worth_at(board, grab.to_square) >= PIECE else "pawn"
    is_counted = len(captures) >= 3 and worth_at(board, grab.from_square) >= worth_at(board, grab.to_square)
    if is_counted:
        plies = 5 if len(captures) >= 5 and gain(after(board, captures[:3]), captures[3]) >= -2 else 3
        if won_by(board, captures[:plies]) < won:
            return
        skill, kind, line = "exchanges", f"{victim}, {min(len(captures), 6)} captures", captures[:plies]
    elif won >= LEAST_GAIN and len(captures) <= 2:
        is_guarded = after(board, [grab]).is_attacked_by(not board.turn, grab.to_square)
        skill, kind, line = "safe-move", "guarded" if is_guarded else "loose", [grab]
    elif won == 1 and len(captures) == 1 and victim == "pawn":
        skill, kind, line = "safe-move", "pawn", [grab]
    else:
        return
    names = [move.uci() for move in line]
    yield Candidate(fen_of(board), "win", names, game=game, skill=skill, kind=kind, tempting=grab.uci())


def grabs(stockfish: Stockfish, positions: list[Position], _: random.Random) -> Iterator[Candidate]:
    """Captures that win, and captures that only seem to."""
    stockfish.clear()
    for position in positions:
        glance = position.glance
        if (
            not glance
            or glance.mate_in
            or position.follows_a_capture
            or not (is_level(position) or glance.chances >= WON)
        ):
            continue
        board = chess.Board(position.fen)
        if board.is_check() or abs(balance(board, board.turn)) > 1 or not is_like_a_game(board):
            continue
        if glance.chances >= WON:
            yield from winning_grab(position.game, board, glance)
        elif not board.is_capture(chess.Move.from_uci(glance.move)):
            for grab in list(board.generate_legal_captures()):
                if grab == cheapest_capture(board, grab.to_square):
                    yield from failing_grab(stockfish, position.game, board, grab)


def overlooked(stockfish: Stockfish, positions: list[Position], chance: random.Random) -> Iterator[Candidate]:
    """Tactics and captures that were only threatened in the games, or would be with one more attacker."""
    stockfish.clear()
    level = [position for position in positions if is_level(position) and not position.follows_a_capture]
    for game, start in boards_of(level, chance):
        if abs(balance(start, start.turn)) > 1 or not is_like_a_game(start):
            continue
        board = passed(start)
        glance = stockfish.glance(board.fen(), GLANCE_DEPTH) if any(board.legal_moves) else None
        if glance and glance.chances >= WON and not glance.mate_in:
            if gain(board, chess.Move.from_uci(glance.move)) > 0:
                yield from winning_grab(game, board, glance)
            else:
                yield from tactic(game, board, glance)
        reinforced = motifs.with_a_piece_attacked(start, chance)
        if reinforced and best_gain(reinforced) >= LEAST_GAIN:
            glance = stockfish.glance(reinforced.fen(), GLANCE_DEPTH)
            if glance.chances >= WON and not glance.mate_in:
                yield from (grab for grab in winning_grab(game, reinforced, glance) if grab.skill == "exchanges")


# How many rounds each has. A round takes the next batch of games, and after the last the first again.
SOURCES: dict[Source, int] = {
    played: 4,
    grafted: 4,
    sacrifices: 4,
    ladders: 4,
    lures: 6,
    promotions: 4,
    last_chances: 2,
    overlooked: 4,
    nudged: 16,
    strayed: 4,
    threats: 4,
    grabs: 4,
}
