"""Rare ideas, set into positions of games by moving up to three pieces. Whether an idea then works is for a search."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import chess
from boards import advance, after, at_stake, is_like_a_game, king_of, passed

MOST_MOVED = 3
MOST_DEFENDERS_MOVED = 2

# With more pieces on the board, a rook has not yet got far.
OPEN_BOARD = 22

# White is the solver, and Black's king comes first. `Nf6` stands on f6. `N>f7` stands anywhere from where it attacks
# f7, and `R|h8`, `R-h5` and `Q/h7` attack along a file, a rank and a diagonal.
MATES = [
    # Smothered
    "kh8 rg8 pg7 ph7 N>f7",
    "kg8 pg7 ph7 r-f8 Nf7 Q/f7",
    "kh8 pg7 ph7 r-g8 N>f7 Q/g8",
    "kh8 rg8 pg7 ph7 N>g6 R|h7",
    "kh8 rg8 pg7 ph7 qg6 N>f7 Q|h7",
    "kh8 rf8 pg7 ph7 N>f7 Q/g8 B/g8",
    "kh8 ng8 pg7 ph7 N>f7",
    "kh8 rg8 bg7 ph7 N>f7",
    "ke8 qd8 bf8 nd7 pe7 pf7 N>d6 Q|e7",
    "ke8 qd8 bf8 pd7 ne7 pf7 N>f6 Q|e7",
    "ke8 qd8 bf8 bd7 ne7 pf7 N>d6 Q|e7",
    # Arabian, Anastasia's and hook
    "kh8 Nf6 R-h7",
    "kh8 ph7 Nf6 R|g8",
    "kh8 ph7 r-g8 Nf6 R|g8 Q|g8",
    "kh8 ph7 Nf6 R|g8 R|g3",
    "kg8 rf8 N>f6 R-g7",
    "kg8 rf8 pf7 N>f6 R-h4",
    "kh7 pg7 Ne7 R-h4",
    "kh7 pg7 Ne7 R-h1",
    "kh8 pg7 ph7 Ne7 Q/h7 R-h4",
    "kh8 pg7 ph7 Ne7 Q|h7 R-h3",
    "kg8 rf8 pf7 pg7 ph7 N>e7 Q/h7 R-h5",
    "kg8 rf8 pf7 pg7 ph7 N>e7 Q|h7 R-h3",
    "kg8 rf8 pf7 pg7 N>e7 R-h3",
    "kg7 pf7 Nf6 Pg5 R-g8",
    "kg8 pf7 pg6 Nf6 Pg5 R|e8",
    "kf8 pf7 Nf6 Pe5 R|d8",
    "kf8 pf7 Nf6 Pg5 R|c8",
    "ke7 pf7 Nf6 Pe5 R-e8",
    # Opera, Morphy's, Greco's and Boden's
    "ke8 pf7 Bg5 R|d8",
    "ke8 pf7 Bg5 R|d8 Q/d8",
    "ke8 pf7 nd7 Bg5 R|d7 Q|b8",
    "kg8 pf7 pg6 Bf6 R|h8",
    "kg8 rf8 pf7 pg6 ph7 B/h8 R|h7 Q|h7",
    "kh8 ph7 B>f6 R|g8",
    "kh8 pg7 ph7 B/g8 Q/h7 R-h4",
    "kc8 rd8 nd7 B/b8 B>a6",
    "kc8 rd8 pd7 B/b8 B>a6",
    "kc8 rd8 nd7 pb7 pc6 B/b8 B>a6 Q>c6",
    "kc8 rd8 bd7 pb7 nc6 B/b8 B>a6 Q>c6",
    # Ladder
    "kg8 Rb7 R|c8",
    "ke8 Rh7 Q|a8",
    "kf8 R|h7 R|a7",
    "kg7 R|b7 R|c8",
    "kh7 R|g8 R-h1",
    "kh6 R|g7 Q>h3",
    # The king is lured
    "kg8 rf8 pg7 Pg6 R|h8 Q/h5",
    "kg8 rf8 pf7 pg7 Ng5 R|h8 Q/h5",
    "kg8 rf8 pf7 pg7 B/h7 R|h8 Q/h5",
    "kg8 rf8 pf7 pg6 Pf6 R|h8 Q/h6",
    "kh8 pg7 ph7 B/g8 R|h7 Q/h5",
]
# The king is lured to its mate, or a guard away from it.
SACRIFICES = [
    "kg8 rf8 pf7 pg6 ph7 Q/f8 B>h6 R|e8",
    "kg8 rf8 pf7 pg6 Q|h8 B>f6 R|h8",
    "kg8 rf8 pf7 pg6 Pf6 R|h8 Q>h6",
    "kh8 rg8 ph7 Q>h7 R-h3 R|g8",
    "kh8 ph7 Q>h7 R-h4 R|g7",
    "kh8 rg8 pg7 ph7 pf7 R|h7 Q/h5 B/g6",
    "kg8 rf8 pg7 R|h8 Q/h5 B/h7",
    "kg8 rf8 pg7 Pg6 R|h8 Q>h4",
    "kg8 rf8 pf7 pg7 Ng5 R|h8 Q>h4",
    "kg8 pg7 ph7 B/g8 R|f8 Q/f8",
    "kg8 rf8 pf7 pg7 ph7 Q>f7 B/f7 R|e8",
    "kg8 rf8 pf7 pg7 ph7 Q>f7 B/f7 R|d8",
    "kh8 rf8 pg7 ph7 N>f7 R|d8",
    "kh8 rf8 pg7 ph7 N>f7 R|e8",
    "kh8 pg7 ph7 N>g6 B/g8 R-h4",
    "kh8 pg7 ph7 N>g6 B/g8 Q>h3",
    "kh8 rg8 pg7 ph7 N>g6 R-h3",
    "kg8 rf8 pf7 pg6 ph7 be7 Bh6 N>f6 Q>g7",
    "kg8 rf8 pf7 pg7 ph7 nf6 N>f6 Q/h7 B/h7",
    "kg8 rf8 pf7 pg7 ph7 nf6 Ng5 Q/h7 N>e7",
]
# The king or queen is lured into a knight's fork.
LURES = [
    *(f"kg8 pf7 q{square} R|h8 N>f7" for square in ["d6", "d8", "e5"]),
    *(f"kg8 q{square} R|f8 N>e6" for square in ["c7", "c5", "d4"]),
    *(f"kg8 pg7 q{square} R|g7 N>f5" for square in ["d6", "d4"]),
    *(f"kg8 ph7 q{square} B/h7 N>g5" for square in ["e6", "f7"]),
    *(f"ke8 pf7 q{square} B/f7 N>e5" for square in ["g4", "c6"]),
    *(f"ke8 q{square} B/b5 N>c7" for square in ["c6", "d7"]),
    "kg8 q>c8 r-c8 R|c8 N>e7",
    "kg8 bc8 q>c8 R|c8 N>e7",
    "kg8 nc6 q>c6 R|c6 N>e7",
    "kg8 nd5 q>d5 R|d5 N>e7",
    "kg8 pg6 nd7 q>d7 R|d7 N>f6",
    "kg8 pg6 be8 q>e8 R|e8 N>f6",
]


@dataclass(frozen=True)
class Placement:
    piece: chess.Piece
    square: chess.Square
    attacks_from: int
    """The squares from which it may attack the square. None of them, if it stands on it."""

    @staticmethod
    def parse(word: str, solver: chess.Color, is_mirrored: bool) -> "Placement":
        square = chess.parse_square(word[-2:]) ^ (0 if solver == chess.WHITE else 56) ^ (7 if is_mirrored else 0)
        piece = chess.Piece.from_symbol(word[0] if solver == chess.WHITE else word[0].swapcase())
        file = chess.BB_FILES[chess.square_file(square)]
        rank = chess.BB_RANKS[chess.square_rank(square)]
        lines = {">": chess.BB_ALL, "|": file, "-": rank, "/": chess.BB_ALL & ~file & ~rank}
        return Placement(piece, square, lines.get(word[1], chess.BB_EMPTY))

    def holders(self, board: chess.Board) -> int:
        """The pieces that already are where this one should be."""
        pieces = board.pieces_mask(self.piece.piece_type, self.piece.color)
        if self.attacks_from:
            return pieces & self.attacks_from & board.attackers_mask(self.piece.color, self.square)
        return pieces & chess.BB_SQUARES[self.square]

    def destinations(self, board: chess.Board) -> list[chess.Square]:
        if not self.attacks_from:
            return [] if board.piece_at(self.square) else [self.square]
        probe = board.copy(stack=False)
        probe.set_piece_at(self.square, self.piece)
        squares = probe.attacks_mask(self.square) & self.attacks_from & ~board.occupied
        if self.piece.piece_type == chess.KNIGHT or self.piece.color != board.turn:
            return list(chess.SquareSet(squares))
        # A line piece is set well back, unless it has to stand on a far rank.
        squares &= ~chess.BB_KING_ATTACKS[self.square]
        is_on_one_rank = self.attacks_from in chess.BB_RANKS
        return [square for square in chess.SquareSet(squares) if is_on_one_rank or advance(square, board.turn) <= 4]


def is_plausible(board: chess.Board, origin: chess.Square, destination: chess.Square) -> bool:
    piece = board.piece_at(origin)
    assert piece
    if piece.piece_type == chess.ROOK:
        is_developed = board.fullmove_number >= 14 and not board.has_castling_rights(piece.color)
        return is_developed and (advance(destination, piece.color) <= 4 or board.occupied.bit_count() <= OPEN_BOARD)
    if piece.piece_type == chess.PAWN:
        return (
            chess.square_file(origin) == chess.square_file(destination)
            and chess.square_distance(origin, destination) < 4
        )
    if piece.piece_type == chess.KING:
        return chess.square_distance(origin, destination) == 1
    if piece.piece_type == chess.BISHOP:
        return chess.square_manhattan_distance(origin, destination) % 2 == 0
    return piece.piece_type != chess.KNIGHT or not chess.BB_SQUARES[destination] & chess.BB_CORNERS


def is_quiet_setting(board: chess.Board, moved: list[chess.Square]) -> bool:
    """Legal, like a game, and none of the moved pieces can be taken for nothing."""
    board.castling_rights = board.clean_castling_rights()
    board.ep_square = None
    if not board.is_valid() or board.is_check() or not is_like_a_game(board):
        return False
    takers = {board.turn: passed(board), not board.turn: board}
    return all(at_stake(takers[bool(board.color_at(square))], square) == 0 for square in moved)


def graft(start: chess.Board, motif: list[Placement], chance: random.Random) -> chess.Board | None:
    if not all(start.pieces_mask(placement.piece.piece_type, placement.piece.color) for placement in motif):
        return None
    missing = [placement for placement in motif if not placement.holders(start)]
    defenders = [placement for placement in missing if placement.piece.color != start.turn]
    if len(missing) > MOST_MOVED or len(defenders) > MOST_DEFENDERS_MOVED:
        return None
    board = start.copy(stack=False)
    moved: list[chess.Square] = []
    taken = 0
    for placement in motif:
        holders = placement.holders(board) & ~taken
        if holders:
            taken |= chess.BB_SQUARES[chess.lsb(holders)]
            continue
        piece = placement.piece
        origins = chess.SquareSet(board.pieces_mask(piece.piece_type, piece.color) & ~taken)
        ways = [(a, b) for b in placement.destinations(board) for a in origins if is_plausible(board, a, b)]
        if not ways or len(moved) == MOST_MOVED:
            return None
        origin, destination = chance.choice(ways)
        board.remove_piece_at(origin)
        board.set_piece_at(destination, piece)
        moved.append(destination)
        taken |= chess.BB_SQUARES[destination]
    return board if is_quiet_setting(board, moved) else None


def grafts(
    text: str, boards: list[tuple[int, chess.Board]], count: int, chance: random.Random
) -> Iterator[tuple[int, chess.Board]]:
    """Up to `count` settings of a motif, each with its game."""
    forms = {
        side: [[Placement.parse(word, side, is_mirrored) for word in text.split()] for is_mirrored in (False, True)]
        for side in chess.COLORS
    }
    for game, start in boards:
        king = chess.BB_SQUARES[king_of(start, not start.turn)]
        for motif in forms[start.turn]:
            is_near = king & (chess.BB_KING_ATTACKS[motif[0].square] | chess.BB_SQUARES[motif[0].square])
            if is_near and (board := graft(start, motif, chance)):
                yield game, board
                count -= 1
        if count <= 0:
            return


def with_a_pawn_advanced(start: chess.Board, chance: random.Random) -> chess.Board | None:
    """One of the solver's pawns has run up an open road to the sixth or seventh rank."""
    side = start.turn
    ways = []
    for pawn in start.pieces(chess.PAWN, side):
        for square in chess.SquareSet(chess.BB_FILES[chess.square_file(pawn)] & ~start.occupied):
            is_open = not chess.between(pawn, square) & start.pawns
            if is_open and advance(square, side) in (5, 6) and advance(square, side) > advance(pawn, side):
                ways.append((pawn, square))
    if not ways:
        return None
    pawn, square = chance.choice(ways)
    board = start.copy(stack=False)
    board.set_piece_at(square, board.remove_piece_at(pawn))
    return board if is_quiet_setting(board, []) else None


def with_a_heavy_piece_moved(start: chess.Board, chance: random.Random) -> chess.Board | None:
    """One of the solver's two or three heavy pieces stands on a rank or file next to the other king's."""
    heavy = list(chess.SquareSet((start.rooks | start.queens) & start.occupied_co[start.turn]))
    king = chess.BB_SQUARES[king_of(start, not start.turn)]
    if len(heavy) < 2 or start.occupied.bit_count() > OPEN_BOARD:
        return None
    near = chess.BB_KING_ATTACKS[chess.lsb(king)]
    lines = [line for line in chess.BB_RANKS + chess.BB_FILES if line & near and not line & king]
    squares = list(chess.SquareSet(chance.choice(lines) & ~start.occupied & ~near))
    if not squares:
        return None
    board = start.copy(stack=False)
    square = chance.choice(squares)
    board.set_piece_at(square, board.remove_piece_at(chance.choice(heavy)))
    return board if is_quiet_setting(board, [square]) else None


def nudges(start: chess.Board) -> Iterator[tuple[chess.Board, chess.Square]]:
    """The position after one more quiet move by a piece of either side, and where it went. The board is reused."""
    board = start.copy(stack=False)
    for side in chess.COLORS:
        board.turn = side
        for move in list(board.generate_pseudo_legal_moves(~board.pawns, ~board.occupied)):
            if board.is_castling(move):
                continue
            board.push(move)
            board.turn = start.turn
            yield board, move.to_square
            board.turn = not side
            board.pop()


def with_a_piece_attacked(start: chess.Board, chance: random.Random) -> chess.Board | None:
    """One of the solver's pieces has moved so that it attacks a guarded knight or bishop."""
    targets = (start.knights | start.bishops) & start.occupied_co[not start.turn]
    moves = list(start.generate_pseudo_legal_moves(~start.pawns & ~start.kings, ~start.occupied))
    chance.shuffle(moves)
    for move in moves:
        board = after(start, [move, chess.Move.null()])
        if board.attacks_mask(move.to_square) & targets and is_quiet_setting(board, [move.to_square]):
            return board
    return None
