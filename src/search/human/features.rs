//! What a person notices of a position and of each move in it, as the indices of the move model's inputs.
//! Any change here, even to the order of the features, needs the model to be fitted again.

use super::frozen_eval;
use crate::rules::fide::exchange::{at_stake, cheapest, gain, worst_stake};
use crate::rules::fide::{Fide, sk_square};
use crate::rules::{Game, Move, Position, Tree};
use crate::search::think::scores_with;
use crate::search::{Meter, Plan};
use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

pub const INPUTS: usize = 3200;
const FEATURES_PER_MOVE: usize = 30;
/// The position's inputs start here, and a move's at 0.
const FIRST_POSITION_INPUT: usize = 1920;
/// One for each side, role and square.
const PIECE_INPUTS: usize = 2 * 6 * 64;

/// Plays out the captures after each move. It is not selective, so that tuning the pruning changes no input.
const SHALLOW_SEARCH: Plan = Plan { depth: 1, selective: false, ..Plan::strongest(u64::MAX) };

/// The inputs that are switched on.
pub struct ModelInputs {
    pub position: Vec<u16>,
    /// For each legal move, in the order in which they are generated.
    pub moves: Vec<MoveInputs>,
}

pub struct MoveInputs {
    pub mv: Move,
    pub inputs: [u16; FEATURES_PER_MOVE],
}

/// One of `count` values. A greater value counts as the last.
#[derive(Clone, Copy)]
struct FeatureValue {
    value: usize,
    count: usize,
}

/// Gives each feature a range of indices of its own.
struct InputWriter<'a> {
    next_range: usize,
    inputs: &'a mut Vec<u16>,
}

impl InputWriter<'_> {
    /// Switches on the one input that stands for this combination of values.
    fn add<const N: usize>(&mut self, parts: [FeatureValue; N]) {
        let mut index = 0;
        let mut range = 1;
        for part in parts {
            index = index * part.count + part.value.min(part.count - 1);
            range *= part.count;
        }
        self.inputs.push((self.next_range + index) as u16);
        self.next_range += range;
    }
}

fn one_of(count: usize, value: usize) -> FeatureValue {
    FeatureValue { value, count }
}

fn bucket<const N: usize>(value: i32, edges: [i32; N]) -> FeatureValue {
    one_of(N + 1, edges.partition_point(|&edge| edge <= value))
}

fn flag(holds: bool) -> FeatureValue {
    one_of(2, holds.into())
}

fn role_of(role: Role) -> FeatureValue {
    one_of(6, role as usize - 1)
}

fn optional_role(role: Option<Role>) -> FeatureValue {
    one_of(7, role.map_or(0, |role| role as usize))
}

fn stake(value: i32) -> FeatureValue {
    bucket(value, [100, 200, 300, 500, 900])
}

fn distance(from: Square, to: Option<Square>) -> FeatureValue {
    one_of(8, to.map_or(7, |to| from.distance(to) as usize))
}

fn attackers(board: &Board, square: Square, color: Color) -> Bitboard {
    board.attacks_to(square, color, board.occupied())
}

fn least_attacker(board: &Board, square: Square, color: Color) -> FeatureValue {
    optional_role(cheapest(board, attackers(board, square, color)).map(|(_, role)| role))
}

fn greatest_role(board: &Board, squares: Bitboard) -> FeatureValue {
    optional_role(squares.into_iter().filter_map(|square| board.role_at(square)).max())
}

/// A move already played.
#[derive(Clone, Copy)]
struct EarlierMove {
    from: Square,
    to: Square,
    captured: Option<Role>,
}

impl EarlierMove {
    fn new(position: &Position, mv: Move) -> Option<EarlierMove> {
        let Position::Fide(tree) = position else { return None };
        Some(EarlierMove { from: sk_square(mv.from), to: sk_square(mv.to), captured: tree.tree_move(mv)?.capture() })
    }
}

/// How a move stands among the others once the captures are played out.
struct ShallowScore {
    score: i32,
    behind_best: i32,
    better_moves: usize,
}

/// A legal move, with what several of its features need.
struct MoveFacts {
    tree_move: shakmaty::Move,
    role: FeatureValue,
    captures: FeatureValue,
    from: Square,
    to: Square,
    after: Fide,
    /// By static exchange evaluation.
    see: i32,
    /// The enemies that the piece attacks from its new square.
    targets: Bitboard,
}

struct PositionFeatures<'a> {
    tree: &'a Fide,
    us: Color,
    their_last_move: Option<EarlierMove>,
    our_last_move: Option<EarlierMove>,
    static_eval: i32,
    /// What each side stands to lose as things are.
    our_stake: i32,
    their_stake: i32,
    mate_is_threatened: bool,
}

impl<'a> PositionFeatures<'a> {
    /// `tree` is the position of `game`.
    fn new(game: &Game, tree: &'a Fide) -> PositionFeatures<'a> {
        let mut earlier_moves = game.plies().rev().map(|(position, mv)| EarlierMove::new(position, mv));
        let their_last_move = earlier_moves.next().flatten();
        let our_last_move = earlier_moves.next().flatten();
        let us = tree.mover_colour();
        PositionFeatures {
            tree,
            us,
            their_last_move,
            our_last_move,
            static_eval: frozen_eval::evaluate(tree),
            our_stake: worst_stake(tree.board(), us),
            their_stake: worst_stake(tree.board(), !us),
            mate_is_threatened: tree.after_pass().is_some_and(|passed| passed.has_mate_in_one()),
        }
    }

    /// As the mover sees the board.
    fn square(&self, square: Square) -> FeatureValue {
        one_of(64, self.us.fold_wb(square, square.flip_vertical()) as usize)
    }

    fn position_inputs(&self, rating: u16) -> Vec<u16> {
        let board = self.tree.board();
        let mut inputs = Vec::new();
        for (square, piece) in board {
            let mut writer = InputWriter { next_range: FIRST_POSITION_INPUT, inputs: &mut inputs };
            writer.add([flag(piece.color == self.us), role_of(piece.role), self.square(square)]);
        }
        let mut writer = InputWriter { next_range: FIRST_POSITION_INPUT + PIECE_INPUTS, inputs: &mut inputs };
        if let Some(last) = self.their_last_move
            && let Some(role) = board.role_at(last.to)
        {
            writer.add([role_of(role), self.square(last.to)]);
        } else {
            // No pawn can stand there, so this input is free to mean that no move is known.
            writer.add([role_of(Role::Pawn), self.square(Square::A1)]);
        }
        writer.add([optional_role(self.their_last_move.and_then(|last| last.captured))]);
        writer.add([bucket(rating.into(), [1150, 1300, 1450, 1600, 1750, 1900])]);
        writer.add([bucket((board.occupied() & !board.pawns()).count() as i32, [3, 5, 7, 9, 11, 13, 15])]);
        writer.add([bucket(frozen_eval::material(self.tree), [-800, -400, -200, -50, 50, 200, 400, 800])]);
        writer.add([flag(self.tree.in_check()), flag(self.mate_is_threatened), flag(self.us.is_white())]);
        writer.add([stake(self.our_stake), stake(self.their_stake)]);
        inputs
    }

    fn write_move_inputs(&self, tree_move: shakmaty::Move, shallow: &ShallowScore, inputs: &mut Vec<u16>) {
        let facts = self.move_facts(tree_move);
        let mut writer = InputWriter { next_range: 0, inputs };
        self.add_move_and_score(&facts, shallow, &mut writer);
        self.add_checks_and_attacks(&facts, &mut writer);
        self.add_links_to_last_moves(&facts, &mut writer);
        self.add_placement(&facts, &mut writer);
        self.add_consequences(&facts, &mut writer);
        debug_assert!(writer.next_range <= FIRST_POSITION_INPUT);
    }

    fn move_facts(&self, tree_move: shakmaty::Move) -> MoveFacts {
        let mv = Fide::plain(tree_move);
        let to = sk_square(mv.to);
        let after = self.tree.after(tree_move);
        let targets = after.board().attacks_from(to) & after.board().by_color(!self.us);
        MoveFacts {
            tree_move,
            role: role_of(tree_move.role()),
            captures: flag(tree_move.is_capture()),
            from: sk_square(mv.from),
            to,
            after,
            see: gain(self.tree.board(), tree_move),
            targets,
        }
    }

    fn add_move_and_score(&self, facts: &MoveFacts, shallow: &ShallowScore, writer: &mut InputWriter) {
        writer.add([facts.role, self.square(facts.to)]);
        writer.add([facts.role, self.square(facts.from)]);
        writer.add([facts.role, optional_role(facts.tree_move.capture())]);
        writer.add([facts.captures, bucket(facts.see, [-500, -250, -150, -50, 50, 150, 250, 450, 800])]);
        writer.add([bucket(shallow.behind_best, [1, 8, 16, 26, 40, 60, 90, 130, 180, 250, 350, 500, 800, 5000])]);
        writer.add([bucket(shallow.better_moves as i32, [1, 2, 3, 5, 8, 12, 20])]);
        let improvement = shallow.score - self.static_eval;
        writer.add([bucket(improvement, [-600, -350, -200, -100, -40, -10, 10, 40, 100, 200, 350, 600, 5000])]);
    }

    fn add_checks_and_attacks(&self, facts: &MoveFacts, writer: &mut InputWriter) {
        let us = self.us;
        let before = self.tree.board();
        let after = facts.after.board();
        let is_safe = flag(facts.see >= 0);

        let gives_check = facts.after.in_check();
        let evasions = if gives_check { facts.after.legal_moves().len() as i32 } else { 0 };
        writer.add([facts.role, flag(gives_check), is_safe]);
        writer.add([flag(gives_check), bucket(evasions, [1, 2, 3, 5])]);

        let was_en_prise = facts.tree_move.role() != Role::King && at_stake(before, facts.from) > 0;
        writer.add([facts.role, least_attacker(before, facts.from, !us), flag(was_en_prise)]);
        writer.add([facts.role, least_attacker(after, facts.to, !us), is_safe]);
        let defender_count = attackers(after, facts.to, us).count();
        let attacker_count = attackers(after, facts.to, !us).count();
        writer.add([one_of(4, defender_count), one_of(4, attacker_count)]);

        writer.add([facts.role, greatest_role(after, facts.targets)]);
        let targets_en_prise = facts.targets.into_iter().filter(|&target| at_stake(after, target) > 0).count();
        writer.add([one_of(3, targets_en_prise), one_of(4, facts.targets.count()), is_safe]);
        writer.add([stake(self.our_stake), stake(worst_stake(after, us))]);
        writer.add([stake(self.their_stake), stake(worst_stake(after, !us))]);
    }

    fn add_links_to_last_moves(&self, facts: &MoveFacts, writer: &mut InputWriter) {
        let before = self.tree.board();

        let their_piece = self.their_last_move.map(|last| last.to);
        let they_captured = self.their_last_move.is_some_and(|last| last.captured.is_some());
        writer.add([distance(facts.to, their_piece), facts.captures, flag(they_captured)]);
        let flees_their_piece = their_piece.is_some_and(|square| before.attacks_from(square).contains(facts.from));
        let attacks_their_piece = their_piece.is_some_and(|square| facts.targets.contains(square));
        writer.add([facts.role, flag(flees_their_piece), flag(attacks_their_piece)]);

        let our_piece = self.our_last_move.map(|last| last.to);
        let enters_vacated_square = self.our_last_move.is_some_and(|last| last.from == facts.to);
        writer.add([distance(facts.from, our_piece), flag(enters_vacated_square), facts.captures]);
        let was_prepared = our_piece.is_some_and(|square| before.attacks_from(square).contains(facts.to));
        writer.add([distance(facts.to, our_piece), flag(was_prepared), facts.captures]);
    }

    fn add_placement(&self, facts: &MoveFacts, writer: &mut InputWriter) {
        let us = self.us;
        let after = facts.after.board();
        let enemy_king = after.king_of(!us);
        writer.add([facts.role, distance(facts.to, enemy_king)]);
        writer.add([facts.role, distance(facts.from, after.king_of(us))]);

        let attacked_before = self.tree.board().attacks_from(facts.from);
        let attacked_after = after.attacks_from(facts.to);
        let gained = |area: Bitboard| (attacked_after & area).count() as i32 - (attacked_before & area).count() as i32;
        let king_zone = enemy_king.map_or(Bitboard::EMPTY, attacks::king_attacks);
        writer.add([facts.role, bucket(gained(king_zone), [-1, 0, 1, 2])]);
        writer.add([facts.role, bucket(gained(Bitboard::FULL), [-4, -1, 1, 3, 6])]);

        let ranks_forward = us.relative_rank(facts.to.rank()) as i32 - us.relative_rank(facts.from.rank()) as i32;
        writer.add([facts.role, bucket(ranks_forward, [-2, -1, 0, 1, 2, 3])]);
        let pawns_on_file = after.pawns() & Bitboard::from_file(facts.to.file());
        let has_pawn_on_file = |color: Color| flag((pawns_on_file & after.by_color(color)).any());
        writer.add([facts.role, has_pawn_on_file(us), has_pawn_on_file(!us)]);
        writer.add([flag(facts.tree_move.is_castle()), optional_role(facts.tree_move.promotion())]);
    }

    fn add_consequences(&self, facts: &MoveFacts, writer: &mut InputWriter) {
        let us = self.us;
        let after = facts.after.board();
        let threatens_mate = facts.see >= 0 && facts.after.after_pass().is_some_and(|passed| passed.has_mate_in_one());
        writer.add([flag(facts.after.has_mate_in_one()), flag(self.mate_is_threatened), flag(threatens_mate)]);

        // What the piece would attack but for one thing in the way: pins and skewers.
        let x_rays = attacks::attacks(facts.to, facts.tree_move.role().of(us), after.occupied() & !facts.targets);
        let x_ray_targets = x_rays & after.by_color(!us) & !facts.targets;
        let defended = after.attacks_from(facts.to) & after.by_color(us);
        let defends_attacked_piece = defended.into_iter().any(|square| attackers(after, square, !us).any());
        writer.add([greatest_role(after, x_ray_targets), flag(defends_attacked_piece)]);

        let static_improvement = -frozen_eval::evaluate(&facts.after) - self.static_eval;
        writer.add([facts.captures, bucket(static_improvement, [-60, -40, -28, -18, -8, 2, 14, 30, 60])]);
    }
}

/// `None` in XiangQi, or with no legal move.
pub async fn model_inputs(game: &Game, rating: u16, meter: &Meter) -> Option<ModelInputs> {
    let Position::Fide(tree) = game.position() else { return None };
    let features = PositionFeatures::new(game, tree);
    let legal_moves = tree.legal_moves();
    let scores = scores_with(frozen_eval::FOR_SEARCH, game, &legal_moves, SHALLOW_SEARCH, meter).await;
    let best_score = scores.iter().copied().max()?;
    let mut moves = Vec::with_capacity(legal_moves.len());
    let mut inputs = Vec::with_capacity(FEATURES_PER_MOVE);
    for (&tree_move, &score) in legal_moves.iter().zip(&scores) {
        let better_moves = scores.iter().filter(|&&other| other > score).count();
        let shallow = ShallowScore { score, behind_best: best_score - score, better_moves };
        inputs.clear();
        features.write_move_inputs(tree_move, &shallow, &mut inputs);
        moves.push(MoveInputs { mv: Fide::plain(tree_move), inputs: std::array::from_fn(|index| inputs[index]) });
    }
    Some(ModelInputs { position: features.position_inputs(rating), moves })
}
