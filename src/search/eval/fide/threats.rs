//! An attack on the king, threats against pieces, and a pawn that cannot be caught.

use super::{attacks_from, count};
use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

// An attack on the king is counted in units, and is worth a share of their square.
/// For a pawn, knight, bishop, rook and queen that attacks a square beside the king.
const KING_ATTACKER_UNITS: [i32; 5] = [1, 3, 2, 3, 3];
/// The attackers' units count for half with one attacker, and for another half with each more, up to this many.
const MAX_KING_ATTACKERS: i32 = 3;
const WEAK_SQUARE_UNITS: i32 = 2;
const SAFE_KNIGHT_CHECK_UNITS: i32 = 4;
const SAFE_BISHOP_CHECK_UNITS: i32 = 2;
const SAFE_ROOK_CHECK_UNITS: i32 = 5;
const SAFE_QUEEN_CHECK_UNITS: i32 = 3;
const FULL_SHELTER_PAWNS: i32 = 3;
const MISSING_SHELTER_PAWN_UNITS: i32 = 2;
const KING_ATTACK_PERCENT: i32 = 40;
const MAX_KING_ATTACK: i32 = 450;
const QUEENLESS_KING_ATTACK_DIVISOR: i32 = 5;

const THREAT_BY_LESSER_PIECE: i32 = 35;
const HANGING_PIECE: i32 = 14;

const UNSTOPPABLE_PAWN: i32 = 550;
const UNSTOPPABLE_PAWN_MOVE_TO_GO: i32 = -50;
/// From its own rank a pawn moves two squares.
const MOST_MOVES_TO_PROMOTE: u32 = 5;

/// The squares that one side attacks.
#[derive(Default)]
struct AttackMap {
    by_role: [Bitboard; 6],
    all: Bitboard,
    twice: Bitboard,
    /// How many of its pieces attack a square beside the enemy king.
    king_attackers: i32,
    king_attacker_units: i32,
}

impl AttackMap {
    fn new(board: &Board, color: Color) -> AttackMap {
        let mut map = AttackMap::default();
        let king_zone = board.king_of(!color).map_or(Bitboard::EMPTY, attacks::king_attacks);
        for (index, role) in Role::ALL.into_iter().enumerate() {
            for square in board.by_piece(role.of(color)) {
                let attacked = attacks_from(square, role, color, board.occupied());
                map.by_role[index] |= attacked;
                map.twice |= map.all & attacked;
                map.all |= attacked;
                if role != Role::King && (attacked & king_zone).any() {
                    map.king_attackers += 1;
                    map.king_attacker_units += KING_ATTACKER_UNITS[index];
                }
            }
        }
        map
    }

    #[inline]
    fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize - 1]
    }
}

/// Our threats less theirs, with `us` to move.
pub fn balance(board: &Board, us: Color) -> i32 {
    let ours = AttackMap::new(board, us);
    let theirs = AttackMap::new(board, !us);
    let on_kings = king_attack(board, us, &ours, &theirs) - king_attack(board, !us, &theirs, &ours);
    let on_pieces = piece_threats(board, us, &ours, &theirs) - piece_threats(board, !us, &theirs, &ours);
    let to_promote = unstoppable_pawn(board, us, us) - unstoppable_pawn(board, !us, us);
    on_kings + on_pieces + to_promote
}

fn king_attack(board: &Board, color: Color, ours: &AttackMap, theirs: &AttackMap) -> i32 {
    let Some(king) = board.king_of(!color) else { return 0 };
    // A square is weak if we attack it and at most their king or queen defends it.
    let weak = ours.all & !theirs.twice & (!theirs.all | theirs.by(Role::King) | theirs.by(Role::Queen));
    let safe = !board.by_color(color) & (!theirs.all | (weak & ours.twice));
    let safe_check = |role: Role| {
        let checking_squares = attacks_from(king, role, color, board.occupied());
        i32::from((checking_squares & ours.by(role) & safe).any())
    };
    let king_zone = attacks::king_attacks(king);
    let shelter = board.pawns() & board.by_color(!color) & (king_zone | king_zone.shift(color.fold_wb(-8, 8)));
    let units = ours.king_attacker_units * ours.king_attackers.min(MAX_KING_ATTACKERS) / 2
        + WEAK_SQUARE_UNITS * count(weak & king_zone)
        + SAFE_KNIGHT_CHECK_UNITS * safe_check(Role::Knight)
        + SAFE_BISHOP_CHECK_UNITS * safe_check(Role::Bishop)
        + SAFE_ROOK_CHECK_UNITS * safe_check(Role::Rook)
        + SAFE_QUEEN_CHECK_UNITS * safe_check(Role::Queen)
        + MISSING_SHELTER_PAWN_UNITS * (FULL_SHELTER_PAWNS - count(shelter)).max(0);
    let score = (units * units * KING_ATTACK_PERCENT / 100).min(MAX_KING_ATTACK);
    let has_queen = (board.queens() & board.by_color(color)).any();
    if has_queen { score } else { score / QUEENLESS_KING_ATTACK_DIVISOR }
}

#[inline]
fn piece_threats(board: &Board, color: Color, ours: &AttackMap, theirs: &AttackMap) -> i32 {
    let targets = board.by_color(!color) & !board.kings();
    let pieces = targets & !board.pawns();
    let by_pawn = pieces & ours.by(Role::Pawn);
    let by_minor_piece = pieces & board.rooks_and_queens() & (ours.by(Role::Knight) | ours.by(Role::Bishop));
    let hanging = targets & ours.all & !theirs.all;
    THREAT_BY_LESSER_PIECE * count(by_pawn | by_minor_piece) + HANGING_PIECE * count(hanging)
}

/// With no pieces to stop it, a pawn outside the king's square will queen. Only the best such pawn counts.
fn unstoppable_pawn(board: &Board, color: Color, mover: Color) -> i32 {
    let enemies = board.by_color(!color);
    if (enemies & !board.pawns()).count() != 1 {
        return 0;
    }
    let Some(enemy_king) = board.king_of(!color) else { return 0 };
    let enemy_pawns = enemies & board.pawns();
    let king_head_start = u32::from(mover != color);
    let mut best = 0;
    for pawn in board.pawns() & board.by_color(color) {
        let promotion_square = Square::from_coords(pawn.file(), (!color).backrank());
        let path = attacks::between(pawn, promotion_square).with(promotion_square);
        let moves_to_go = pawn.distance(promotion_square).min(MOST_MOVES_TO_PROMOTE);
        let is_blocked = (path & board.occupied()).any();
        let can_be_taken =
            enemy_pawns.into_iter().any(|enemy| (attacks::pawn_attacks(!color, enemy) & path.with(pawn)).any());
        let outruns_king = enemy_king.distance(promotion_square) > moves_to_go + king_head_start;
        if !is_blocked && !can_be_taken && outruns_king {
            best = best.max(UNSTOPPABLE_PAWN + UNSTOPPABLE_PAWN_MOVE_TO_GO * moves_to_go as i32);
        }
    }
    best
}
