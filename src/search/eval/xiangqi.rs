//! The evaluation of XiangQi: material, and where each piece stands.

use crate::rules::xiangqi::Xiangqi;
use crate::rules::{Piece, Role, Rules, Square, Tree};

const RULES: Rules = Rules::Xiangqi;

// Files are counted from the nearer edge, and ranks from the piece's own back rank.
const CENTRE_FILE: i32 = 4;
const ELEPHANT_HOME_FILE: i32 = 2;
const PALACE_CENTRE_RANK: i32 = 1;
const SOLDIER_HOME_RANK: i32 = 3;
const FIRST_RANK_ACROSS_RIVER: i32 = 5;
const LAST_RANK: i32 = 9;

const TEMPO: i32 = 8;
/// Divides the lead of a side that has nothing to attack with.
const DRAWISH_DIVISOR: i32 = 8;
/// A piece's tropism is how many points nearer than this it is to the enemy general, along files and ranks.
const TROPISM_RANGE: i32 = 12;

const GENERAL_ON_CENTRE_FILE: i32 = 12;
const GENERAL_ADVANCE: i32 = -18;
const ADVISER_ON_CENTRE_FILE: i32 = 10;
const ELEPHANT_CENTRALITY: i32 = 5;

const CHARIOT_BY_FILE: [i32; 5] = [-20, 12, 8, 20, 14];
const CHARIOT_ADVANCE: i32 = 5;
const CHARIOT_MAX_ADVANCE: i32 = 4;
const CHARIOT_TROPISM: i32 = 2;

const HORSE_BASE: i32 = -25;
const HORSE_CENTRALITY: i32 = 8;
const HORSE_MAX_CENTRALITY: i32 = 3;
const HORSE_ADVANCE: i32 = 9;
const HORSE_MAX_ADVANCE: i32 = 6;
const HORSE_TROPISM: i32 = 2;
/// There it blocks its own general and advisers.
const HORSE_ON_PALACE_CENTRE: i32 = -30;

const CANNON_ON_GENERALS_FILE: i32 = 25;
const CANNON_CENTRALITY: i32 = 3;

const SOLDIER_BY_FILE: [i32; 5] = [-25, 0, -10, 0, 10];
/// Advancing this soldier frees the horse behind it.
const SOLDIER_ADVANCE_ON_ELEPHANT_FILE: i32 = 12;
const SOLDIER_ACROSS_RIVER: i32 = 40;
const SOLDIER_TROPISM: i32 = 8;
const SOLDIER_ON_LAST_RANK: i32 = 10;

/// The worth of the mover's pieces, less that of the opponent's.
fn balance(tree: &Xiangqi, worth: impl Fn(Square, Piece) -> i32) -> i32 {
    tree.pieces().map(|(at, piece)| if piece.side == tree.turn() { worth(at, piece) } else { -worth(at, piece) }).sum()
}

pub fn material(tree: &Xiangqi) -> i32 {
    balance(tree, |_, piece| piece.role.value(RULES))
}

pub fn can_pass(tree: &Xiangqi) -> bool {
    let is_major = |piece: Piece| matches!(piece.role, Role::Chariot | Role::Horse | Role::Cannon);
    tree.pieces().any(|(_, piece)| piece.side == tree.turn() && is_major(piece))
}

pub fn evaluate(tree: &Xiangqi) -> i32 {
    let score = balance(tree, |at, piece| piece.role.value(RULES) + placement(at, piece, tree.general(!piece.side)));
    let leader = if score > 0 { tree.turn() } else { !tree.turn() };
    if tree.has_attackers(leader) { score + TEMPO } else { score / DRAWISH_DIVISOR }
}

fn placement(at: Square, piece: Piece, enemy_general: Square) -> i32 {
    let rank = i32::from(at.advance(RULES, piece.side));
    let file = i32::from(at.file().min(8 - at.file()));
    let (files_apart, ranks_apart) = at.offset_to(enemy_general);
    let tropism = TROPISM_RANGE - i32::from(files_apart.abs() + ranks_apart.abs()).min(TROPISM_RANGE);
    match piece.role {
        Role::General => GENERAL_ON_CENTRE_FILE * i32::from(file == CENTRE_FILE) + GENERAL_ADVANCE * rank,
        Role::Adviser => ADVISER_ON_CENTRE_FILE * i32::from(file == CENTRE_FILE),
        Role::Elephant => ELEPHANT_CENTRALITY * file,
        Role::Chariot => {
            CHARIOT_BY_FILE[file as usize] + CHARIOT_ADVANCE * rank.min(CHARIOT_MAX_ADVANCE) + CHARIOT_TROPISM * tropism
        }
        Role::Horse if file == CENTRE_FILE && rank == PALACE_CENTRE_RANK => HORSE_ON_PALACE_CENTRE,
        Role::Horse => {
            HORSE_BASE
                + HORSE_CENTRALITY * file.min(HORSE_MAX_CENTRALITY)
                + HORSE_ADVANCE * rank.min(HORSE_MAX_ADVANCE)
                + HORSE_TROPISM * tropism
        }
        Role::Cannon => CANNON_ON_GENERALS_FILE * i32::from(files_apart == 0) + CANNON_CENTRALITY * file,
        Role::Soldier if rank == LAST_RANK => SOLDIER_ON_LAST_RANK,
        Role::Soldier if rank >= FIRST_RANK_ACROSS_RIVER => SOLDIER_ACROSS_RIVER + SOLDIER_TROPISM * tropism,
        Role::Soldier if file == ELEPHANT_HOME_FILE => {
            SOLDIER_BY_FILE[file as usize] + SOLDIER_ADVANCE_ON_ELEPHANT_FILE * (rank - SOLDIER_HOME_RANK)
        }
        Role::Soldier => SOLDIER_BY_FILE[file as usize],
    }
}
