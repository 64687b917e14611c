//! Works out why a move is bad, from the difference between its line and the best move's. The plainest cause comes first.

use super::cause::Cause;
use super::concession::Concession;
use super::endgame::{DrawRule, EndingIdea};
use super::evaluation::EvaluatedMove;
use super::finding::{Diagnosis, Finding, Lapse};
use super::habit::{SlowHabit, behind_mate};
use super::line::{Line, MINOR_PIECE, PAWN, SHORT_LINE, Spoils};
use super::material::{LONGEST_LINE, MaterialSwing};
use super::tactics::{mating_themes, threatened_themes};
use super::theme::Theme;
use crate::engine::is_proved_win;
use crate::rules::{Difference, Differences, Position, Tree};
use crate::search::{Meter, Prover, Solved};

const PROOF_NODES: u64 = 20_000;
/// A longer mate teaches less than the material that goes on the way to it.
const LONGEST_MATE: i32 = 4;

/// A move that is known to be bad, with the engine's two lines.
pub(super) struct BadMove<'a> {
    pub evaluated: &'a EvaluatedMove<'a>,
    pub step: shakmaty::Move,
    pub after: Position,
    /// From the position before the move.
    pub best_line: Line,
    /// From the position after it.
    pub punishment: Line,
    /// The differences that may be blamed.
    unmastered: Differences,
}

/// `None` only for a pass, or in XiangQi.
pub(super) async fn explain(evaluated: &EvaluatedMove<'_>, unmastered: Differences, meter: &Meter) -> Option<Finding> {
    let after = evaluated.before().after(evaluated.played)?;
    let best_line = Line::new(evaluated.before(), &evaluated.evaluation.line).filter(|line| !line.steps.is_empty())?;
    let step = best_line.positions[0].tree_move(evaluated.played)?;
    let punishment = Line::new(&after, &evaluated.reply.line)?;
    BadMove { evaluated, step, after, best_line, punishment, unmastered }.diagnose(meter).await
}

impl BadMove<'_> {
    async fn diagnose(&self, meter: &Meter) -> Option<Finding> {
        if let Some(rule) = DrawRule::of(self) {
            return self.draw(rule);
        }
        let swing = MaterialSwing::of(self, meter).await;
        // Only a very short mate is plainer than a piece that is dropped.
        let drops_a_piece = swing.dropped_at_once() >= MINOR_PIECE;
        if let Some(moves) = self.evaluated.reply.mate_within(if drops_a_piece { 2 } else { LONGEST_MATE }) {
            return self.mate(Lapse::AllowsMate, &self.after, moves, &self.punishment, meter).await;
        }
        if let Some(moves) = self.evaluated.evaluation.mate_within(if drops_a_piece { 1 } else { LONGEST_MATE }) {
            return self.mate(Lapse::MissesMate, self.evaluated.before(), moves, &self.best_line, meter).await;
        }
        if swing.dropped_at_once() < PAWN
            && let Some((idea, line)) = EndingIdea::of(self)
        {
            return self.finding(Lapse::LosesGround, Diagnosis::Ending(idea), &line);
        }
        if let Some(finding) = swing.main_point(self, SHORT_LINE, meter).await {
            return Some(finding);
        }
        let threat = self.allowed_tactic();
        if threat.is_none()
            && let Some((concession, line)) = Concession::forcing(self)
        {
            return self.concede(concession, &line);
        }
        if let Some(finding) = swing.main_point(self, LONGEST_LINE, meter).await {
            return Some(finding);
        }
        if let Some(finding) = threat.or(swing.lesser_point(self, meter).await) {
            return Some(finding);
        }
        match Concession::positional(self) {
            Some((concession, line)) => self.concede(concession, &line),
            None => self.finding(Lapse::LosesGround, Diagnosis::Unknown, &self.punishment.clone().cut(1)),
        }
    }

    /// Whether the best move is answered by this capture too, and does not win back what it takes.
    pub fn follows_the_best_move_too(&self, capture: shakmaty::Move) -> bool {
        let steps = &self.best_line.steps;
        let is_answered = steps.get(2).is_some_and(|next| next.to() == capture.to());
        let takes_the_same =
            |reply: &shakmaty::Move| reply.to() == capture.to() && reply.capture() == capture.capture();
        steps.get(1).is_some_and(takes_the_same) && !is_answered && steps[0].to() != capture.to()
    }

    /// A fork or the like that the reply makes and the line cashes in, though the count comes out even.
    fn allowed_tactic(&self) -> Option<Finding> {
        let themes = threatened_themes(&self.punishment.played_out());
        let diagnosis = Diagnosis::Tactic(*themes.first()?);
        if self.best_line.steps.get(1) == self.punishment.steps.first() {
            return None;
        }
        Some(Finding { themes, ..self.finding(Lapse::LosesGround, diagnosis, &self.punishment.clone().cut(1))? })
    }

    /// With no spoils, themes or habits.
    pub fn finding(&self, lapse: Lapse, diagnosis: Diagnosis, line: &Line) -> Option<Finding> {
        let moves = line.moves();
        Some(Finding {
            before: self.evaluated.before().clone(),
            played: self.evaluated.played,
            lapse,
            diagnosis,
            shown: *moves.first()?,
            line: moves,
            reply: self.evaluated.reply.best(),
            spoils: Spoils::default(),
            failed_recapture: None,
            had_a_proved_win: is_proved_win(self.evaluated.evaluation.score),
            overlooked: Differences::NONE,
            slow_habit: None,
            blamed: None,
            themes: Vec::new(),
        })
    }

    /// The one to name among the differences that could have misled the mover.
    pub fn blame(&self, misleading: Differences) -> Option<Cause> {
        // Whoever knows how far a piece moves is not misled by its zone either.
        misleading.chief().filter(|&difference| self.unmastered.contains(difference)).map(Cause::Habit)
    }

    pub fn slow_habit(&self) -> Option<SlowHabit> {
        SlowHabit::of(self.evaluated.before(), self.evaluated.played, self.evaluated.evaluation.best()?)
    }

    fn draw(&self, rule: DrawRule) -> Option<Finding> {
        let best = self.best_line.clone().cut(1);
        if rule != DrawRule::Stalemate {
            return self.finding(Lapse::Draws, Diagnosis::Draw(rule), &best);
        }
        let overlooked = Difference::Stalemate.into();
        let finding = self.finding(Lapse::Stalemates, Diagnosis::Draw(rule), &best)?;
        Some(Finding { overlooked, blamed: self.blame(overlooked), ..finding })
    }

    fn concede(&self, concession: Concession, line: &Line) -> Option<Finding> {
        let finding = self.finding(Lapse::LosesGround, Diagnosis::Concession(concession), line)?;
        let slow_habit = self.slow_habit();
        let is_blamed = |habit: &SlowHabit| concession.fits(*habit) && self.unmastered.contains(habit.difference());
        let themes = if let Cause::Theme(theme) = concession.cause() { vec![theme] } else { Vec::new() };
        Some(Finding { slow_habit, blamed: slow_habit.filter(is_blamed).map(Cause::SlowHabit), themes, ..finding })
    }

    /// The engine's line may stop short of the mate, so the prover is asked for a whole one.
    async fn mate(
        &self,
        lapse: fn(u8) -> Lapse,
        start: &Position,
        moves: i32,
        seen: &Line,
        meter: &Meter,
    ) -> Option<Finding> {
        let (moves, line) = match Prover::new(meter, PROOF_NODES).solve(start, moves as u8).await {
            Solved::Mate { moves, line, .. } => (moves, Line::new(start, &line)?),
            _ => (moves as u8, seen.clone()),
        };
        let themes = mating_themes(&line);
        let is_back_rank = themes.contains(&Theme::BackRankMate);
        let diagnosis = if is_back_rank { Diagnosis::Tactic(Theme::BackRankMate) } else { Diagnosis::AsShown };
        let overlooked = if moves <= 2 { behind_mate(start, &line.moves()) } else { Differences::NONE };
        let blamed = if moves == 1 && !is_back_rank { self.blame(overlooked) } else { None };
        Some(Finding { overlooked, blamed, themes, ..self.finding(lapse(moves), diagnosis, &line)? })
    }
}
