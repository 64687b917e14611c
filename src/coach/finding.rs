//! What a bad move loses, told by its plainest punishment, and its likely cause.

use super::evaluation::Evaluation;
use super::habit::{SlowHabit, behind_capture, behind_mate};
use super::line::{Line, MINOR_PIECE, PAWN, Spoils};
use super::tactics::expected_themes;
use super::theme::Theme;
use crate::rules::fide::Fide;
use crate::rules::fide::exchange::{gain, worth};
use crate::rules::{Difference, Differences, Game, Move, Position, Role, Tree, eyes};
use crate::search::{Meter, Plan, Prover, Solved, mate_distance, scores};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Lapse {
    /// The reply mates within this many moves.
    AllowsMate(u8),
    LosesMaterial,
    Stalemates,
    MissesMate(u8),
    MissesCapture,
    /// The position gets worse, with no mate or material to show for it yet.
    LosesGround,
    /// It ends a better game in a draw other than stalemate.
    Draws,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub before: Position,
    pub played: Move,
    pub lapse: Lapse,
    /// The reply that punishes the move or, for a missed chance or a stalemate, the move to have made.
    pub shown: Move,
    /// `shown`, and what follows until its point is plain.
    pub line: Vec<Move>,
    /// For the side that plays the line.
    pub spoils: Spoils,
    /// Empty where XiangQi's rules are not to blame.
    pub habits: Differences,
    pub slow_habit: Option<SlowHabit>,
    pub themes: Vec<Theme>,
}

impl Finding {
    pub fn is_punished(&self) -> bool {
        matches!(self.lapse, Lapse::AllowsMate(_) | Lapse::LosesMaterial | Lapse::LosesGround)
    }

    /// The position in which `shown` is played.
    pub fn stage(&self) -> Position {
        match self.before.after(self.played) {
            Some(after) if self.is_punished() => after,
            _ => self.before.clone(),
        }
    }

    /// The move that XiangQi would forbid, with the position it is made in.
    pub fn unseen(&self) -> Option<(Position, Move)> {
        let stage = self.stage();
        let hidden_by = eyes::of_path(&stage.diagram(), self.shown) & self.habits;
        if hidden_by.is_empty() { None } else { Some((stage, self.shown)) }
    }

    /// A mate in two, or a piece taken at once: worth a word even where the game is too one-sided for it to matter.
    pub(super) fn is_glaring(&self) -> bool {
        let is_a_piece = self.spoils.taken.is_some_and(|role| role != Role::Soldier);
        matches!(self.lapse, Lapse::AllowsMate(..=2))
            || (self.lapse == Lapse::LosesMaterial && is_a_piece && self.line.len() <= 2)
    }
}

const PROOF_NODES: u64 = 20_000;
/// A longer mate teaches less than the material that goes on the way to it.
const LONGEST_MATE: i32 = 4;
/// A longer way to material is no punishment that a learner could have seen.
const LONGEST_LINE: usize = 7;
/// The plies that are shown of a punishment that wins nothing, and of a tactic whose gain is not counted.
const LOST_GROUND_PLIES: usize = 5;
const MISSED_TACTIC_PLIES: usize = 3;

/// A move with the evaluations on either side of it.
pub(super) struct EvaluatedMove<'a> {
    pub before: &'a Position,
    pub played: Move,
    /// Of `before`, for the side that makes the move.
    pub evaluation: &'a Evaluation,
    /// Of the position after the move, for the other side.
    pub reply: &'a Evaluation,
}

/// A capture that punishes a move at once, with the recapture if there is one.
struct PlainCapture {
    line: Line,
    /// What it wins beyond what the move itself took.
    net: i32,
}

/// What a move does to the material, beside what the best move would have done.
struct MaterialSwing {
    /// What the move itself takes.
    took: Option<shakmaty::Role>,
    /// Both are settled.
    best_line: Line,
    punishment: Line,
    /// What the punishment wins that the best move would have kept.
    lost: i32,
    /// What the best move would have won, and this one does not.
    missed: i32,
}

/// The moves in which the side to move mates, if they are no more than `longest`.
fn mate_within(evaluation: &Evaluation, longest: i32) -> Option<i32> {
    mate_distance(evaluation.score).filter(|moves| (1..=longest).contains(moves))
}

impl EvaluatedMove<'_> {
    /// In hundredths of a pawn, with a mate as fifteen pawns.
    pub fn cost(&self) -> i32 {
        self.evaluation.capped_score() + self.reply.capped_score()
    }

    fn finding(&self, lapse: Lapse, line: &Line, spoils: Spoils, habits: Differences) -> Option<Finding> {
        let best = self.evaluation.best()?;
        let moves = line.moves();
        let shown = *moves.first()?;
        let mut themes =
            if matches!(lapse, Lapse::Stalemates | Lapse::Draws) { Vec::new() } else { expected_themes(line) };
        if lapse == Lapse::LosesGround {
            // With nothing won, a capture is only a recapture or a trade, and what is given up is no sacrifice.
            themes.retain(|theme| !matches!(theme, Theme::HangingPiece | Theme::Sacrifice | Theme::Intermezzo));
        }
        let is_slow = matches!(lapse, Lapse::LosesGround | Lapse::LosesMaterial)
            && themes.iter().all(|&theme| theme == Theme::ExposedKing);
        let slow_habit = if is_slow { SlowHabit::of(self.before, self.played, best) } else { None };
        Some(Finding {
            before: self.before.clone(),
            played: self.played,
            lapse,
            shown,
            line: moves,
            spoils,
            habits,
            slow_habit,
            themes,
        })
    }

    /// Of a move that is known to be bad. `None` only for a pass, or in XiangQi.
    pub async fn explain(&self, meter: &Meter) -> Option<Finding> {
        let after = self.before.after(self.played)?;
        let best_line = Line::new(self.before, &self.evaluation.line)?;
        let punishment = Line::new(&after, &self.reply.line)?;
        if after.is_stalemate() {
            return self.finding(Lapse::Stalemates, &best_line.cut(1), Spoils::default(), Difference::Stalemate.into());
        }
        if punishment.steps.is_empty() {
            return self.finding(Lapse::Draws, &best_line.cut(1), Spoils::default(), Differences::NONE);
        }
        let took = best_line.positions[0].tree_move(self.played)?.capture();
        let plain = self.plain_capture(&after, took.map_or(0, worth), meter).await;

        // Only a very short mate is plainer than a piece that is dropped.
        let drops_a_piece = plain.as_ref().is_some_and(|capture| capture.net >= MINOR_PIECE);
        let longest_allowed = if drops_a_piece { 2 } else { LONGEST_MATE };
        let longest_missed = if drops_a_piece { 1 } else { LONGEST_MATE };
        if let Some(moves) = mate_within(self.reply, longest_allowed) {
            return self.mate(Lapse::AllowsMate, &after, moves, punishment, meter).await;
        }
        if let Some(moves) = mate_within(self.evaluation, longest_missed) {
            return self.mate(Lapse::MissesMate, self.before, moves, best_line, meter).await;
        }

        let swing = self.material_swing(took, &best_line, &punishment);
        if let Some(capture) = plain
            && self.is_the_point(&capture, &swing)
        {
            let line = capture.line;
            let is_pinned = expected_themes(&line).contains(&Theme::Pin);
            let habits = if is_pinned { Differences::NONE } else { behind_capture(&after.diagram(), line.moves()[0]) };
            return self.finding(Lapse::LosesMaterial, &line, line.spoils(took), habits);
        }
        let loss_tells = self.tells(&swing.punishment, swing.lost);
        let miss_tells = self.tells(&swing.best_line, swing.missed);
        if miss_tells && (!loss_tells || swing.missed > swing.lost) {
            self.missed_capture(&swing)
        } else if loss_tells {
            self.finding(Lapse::LosesMaterial, &swing.punishment, swing.punishment.spoils(took), Differences::NONE)
        } else {
            self.lost_ground(best_line, punishment, swing.missed)
        }
    }

    fn material_swing(&self, took: Option<shakmaty::Role>, best_line: &Line, punishment: &Line) -> MaterialSwing {
        let best_line = best_line.clone().settled();
        let punishment = punishment.clone().settled();
        let ends_with = took.map_or(0, worth) - punishment.won();
        // Taking the same piece another way misses no capture.
        let takes_the_same = took.is_some() && self.evaluation.best().is_some_and(|best| best.to == self.played.to);
        let lost = best_line.won().min(0) - ends_with;
        let missed = if takes_the_same { 0 } else { best_line.won() - ends_with.max(0) };
        MaterialSwing { took, best_line, punishment, lost, missed }
    }

    /// A pawn does not explain the loss of far more than a pawn.
    fn is_explained_by(&self, amount: i32) -> bool {
        amount >= PAWN && amount * 7 / 2 >= self.cost().min(7 * PAWN)
    }

    /// Whether a line that is worth `amount` shows what is wrong with the move.
    fn tells(&self, line: &Line, amount: i32) -> bool {
        let is_enough = self.is_explained_by(amount) || (amount >= PAWN && line.takes_at_once());
        is_enough && line.steps.len() <= LONGEST_LINE
    }

    /// A small capture is the point only if it explains the loss or is the very best reply, and little more is at stake.
    fn is_the_point(&self, capture: &PlainCapture, swing: &MaterialSwing) -> bool {
        if capture.net >= 2 * PAWN {
            return true;
        }
        let is_best_reply = capture.line.moves().first() == self.reply.line.first();
        (self.is_explained_by(capture.net) || is_best_reply) && capture.net >= (swing.lost - PAWN).max(swing.missed)
    }

    fn missed_capture(&self, swing: &MaterialSwing) -> Option<Finding> {
        let line = &swing.best_line;
        let is_at_once = line.takes_at_once() && line.steps.len() <= 2;
        let habits =
            if is_at_once { eyes::of_path(&self.before.diagram(), self.evaluation.best()?) } else { Differences::NONE };
        let spoils = if swing.took.is_some() { Spoils::default() } else { line.spoils(None) };
        self.finding(Lapse::MissesCapture, line, spoils, habits)
    }

    /// Of a move that costs no material that can be counted.
    fn lost_ground(&self, best_line: Line, punishment: Line, missed: i32) -> Option<Finding> {
        let ground =
            self.finding(Lapse::LosesGround, &punishment.cut(LOST_GROUND_PLIES), Spoils::default(), Differences::NONE)?;
        // The best move may be a tactic whose gain lies too far off to count.
        let tactic = self.finding(
            Lapse::MissesCapture,
            &best_line.cut(MISSED_TACTIC_PLIES),
            Spoils::default(),
            Differences::NONE,
        )?;
        let is_sharp = |theme: &Theme| match theme {
            Theme::HangingPiece => missed > 0,
            Theme::Fork | Theme::Skewer | Theme::Pin | Theme::TrappedPiece | Theme::DiscoveredAttack => true,
            _ => false,
        };
        let has_cause = !ground.themes.is_empty() || ground.slow_habit.is_some();
        let misses_a_tactic = !has_cause && self.evaluation.score > 0 && tactic.themes.iter().any(is_sharp);
        Some(if misses_a_tactic { tactic } else { ground })
    }

    /// The search's line may stop short of the mate, so the prover is asked for a whole one.
    async fn mate(
        &self,
        lapse: fn(u8) -> Lapse,
        start: &Position,
        moves: i32,
        seen: Line,
        meter: &Meter,
    ) -> Option<Finding> {
        let (moves, line) = match Prover::new(meter, PROOF_NODES).solve(start, moves as u8).await {
            Solved::Mate { moves, line, .. } => (moves, Line::new(start, &line)?),
            _ => (moves as u8, seen),
        };
        let habits = if moves <= 2 { behind_mate(start, &line.moves()) } else { Differences::NONE };
        self.finding(lapse(moves), &line, Spoils::default(), habits)
    }

    /// The capture that wins most at once and holds up in a search, with what it wins beyond the `paid` price. If
    /// XiangQi would allow a way to take that piece too, it is that way, and no habit is to blame.
    async fn plain_capture(&self, after: &Position, paid: i32, meter: &Meter) -> Option<PlainCapture> {
        let mut line = Line::new(after, &[])?;
        let tree = line.end().clone();
        let diagram = after.diagram();
        let net = |step| gain(tree.board(), step) - paid;
        let steps: Vec<_> =
            tree.legal_moves().into_iter().filter(|&step| step.is_capture() && net(step) >= PAWN).collect();
        let scores =
            scores(&Game::new(after.clone()), &steps, Plan { depth: 5, ..Plan::strongest(15_000) }, meter).await;
        let score_before = self.evaluation.capped_score();
        let holds = |&(step, score): &(_, i32)| score + score_before >= self.cost().min(net(step)) * 3 / 5;
        let sound: Vec<_> = steps.into_iter().zip(scores).filter(holds).map(|(step, _)| step).collect();
        let top = sound.iter().copied().max_by_key(|&step| (net(step), Reverse(step.role())))?;
        let is_familiar = |step: &shakmaty::Move| {
            step.to() == top.to()
                && net(*step) >= net(top).min(2 * PAWN)
                && eyes::of_path(&diagram, Fide::plain(*step)).is_empty()
        };
        let step = sound.into_iter().find(is_familiar).unwrap_or(top);
        line.push(step);
        let recaptures = line
            .end()
            .legal_moves()
            .into_iter()
            .filter(|reply| reply.to() == step.to() && gain(line.board(1), *reply) > 0);
        if let Some(recapture) = recaptures.min_by_key(|reply| reply.role()) {
            line.push(recapture);
        }
        Some(PlainCapture { line, net: net(step) })
    }
}
