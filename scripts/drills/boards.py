"""Material, exchanges and symmetries: what can be seen on a board without a search."""

from collections.abc import Iterable

import chess

# In pawns. A king's is more than any exchange can win.
WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 100}
CROWDED_BOARD = 18


def worth_at(board: chess.Board, square: chess.Square) -> int:
    piece = board.piece_type_at(square)
    return WORTH[piece] if piece else 0


def balance(board: chess.Board, side: chess.Color) -> int:
    total = 0
    for piece in chess.PIECE_TYPES:
        lead = board.pieces_mask(piece, side).bit_count() - board.pieces_mask(piece, not side).bit_count()
        total += WORTH[piece] * lead
    return total


def king_of(board: chess.Board, side: chess.Color) -> chess.Square:
    return chess.msb(board.kings & board.occupied_co[side])


def advance(square: chess.Square, side: chess.Color) -> int:
    """The square's rank from 0, as `side` counts."""
    return chess.square_rank(square) if side == chess.WHITE else 7 - chess.square_rank(square)


def after(board: chess.Board, moves: Iterable[chess.Move]) -> chess.Board:
    end = board.copy(stack=False)
    for move in moves:
        end.push(move)
    return end


def passed(board: chess.Board) -> chess.Board:
    return after(board, [chess.Move.null()])


def parse(line: Iterable[str]) -> list[chess.Move]:
    return [chess.Move.from_uci(move) for move in line]


def cheapest_capture(board: chess.Board, square: chess.Square) -> chess.Move | None:
    captures = board.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
    return min(captures, key=lambda move: worth_at(board, move.from_square), default=None)


def gain(board: chess.Board, move: chess.Move) -> int:
    """The pawns' worth that a move wins once the exchange on its square is over."""
    taken = worth_at(board, move.to_square)
    board.push(move)
    recapture = cheapest_capture(board, move.to_square)
    lost = max(0, gain(board, recapture)) if recapture else 0
    board.pop()
    return taken - lost


def at_stake(board: chess.Board, square: chess.Square) -> int:
    """What the side to move wins by taking on this square."""
    capture = cheapest_capture(board, square)
    return max(0, gain(board, capture)) if capture else 0


def best_gain(board: chess.Board) -> int:
    """The most that the side to move wins by a plain capture."""
    return max([0, *(gain(board, move) for move in list(board.generate_legal_captures()))])


def won_by(board: chess.Board, line: list[chess.Move]) -> int:
    """What the side to move has won after the line, less what can be taken back at once."""
    end = after(board, line)
    return balance(end, board.turn) - balance(board, board.turn) - best_gain(end)


def is_like_a_game(board: chess.Board) -> bool:
    """No promoted pieces, no tripled pawns, and no king that has strayed on a full board."""
    for side in chess.COLORS:
        own = board.occupied_co[side]
        bishops = board.bishops & own
        if (bishops & chess.BB_LIGHT_SQUARES).bit_count() > 1 or (bishops & chess.BB_DARK_SQUARES).bit_count() > 1:
            return False
        if (board.queens & own).bit_count() > 1 or max(
            (board.rooks & own).bit_count(), (board.knights & own).bit_count()
        ) > 2:
            return False
        if any((board.pawns & own & file).bit_count() > 2 for file in chess.BB_FILES):
            return False
        if board.occupied.bit_count() >= CROWDED_BOARD and advance(king_of(board, side), side) > 2:
            return False
    return True


def pictures(board: chess.Board) -> list[frozenset[tuple[chess.Square, str]]]:
    """The pieces with the solver as White, and their mirror image."""
    white = board if board.turn == chess.WHITE else board.mirror()
    pieces = [(square, piece.symbol()) for square, piece in white.piece_map().items()]
    return [frozenset(pieces), frozenset((square ^ 7, symbol) for square, symbol in pieces)]
