//! What a review says of one move.

use super::advice::{Advice, AdviceReason};
use super::evaluation::{EvaluatedMove, Grade};
use super::finding::{Finding, Lapse};
use super::habit::SlowHabit;
use super::line::{Line, PAWN};
use super::theme::Theme;
use super::{Cause, book, diagnosis};
use crate::engine::is_proved_win;
use crate::rules::fide::exchange::gain;
use crate::rules::{Differences, Move, Position, Role, Tree};
use crate::search::Meter;

/// With these chances left, a player who has missed a mate is still winning easily.
const STILL_WINNING: f32 = 80.0;

#[derive(Clone, Debug)]
pub struct Remark {
    pub before: Position,
    pub played: Move,
    pub grade: Grade,
    /// In points of winning chances.
    pub loss: f32,
    /// The mover's winning chances after it.
    pub chances: f32,
    /// The best move of the position.
    pub advice: Option<Advice>,
    /// The move itself with its reason, if it is good or the best.
    pub merit: Option<Advice>,
    /// The best reply, unless the move ends the game.
    pub reply: Option<Move>,
    /// There is one for each mistake and each blunder, and for no other move.
    pub finding: Option<Finding>,
    /// The check, or the capture with profit, that an inaccuracy allows.
    pub sharp_reply: Option<Move>,
    /// The way of playing that the move looks like, whether or not it is blamed.
    pub slow_habit: Option<SlowHabit>,
    /// It is the best move, and punishes a mistake with a tactic.
    pub punishes_with_tactic: bool,
}

/// Taking what hangs, or taking back, is no find.
fn is_a_tactic(advice: &Advice) -> bool {
    let has_an_idea = advice.themes.iter().any(|&theme| theme != Theme::HangingPiece && theme.is_named());
    let takes_what_hangs = Line::new(&advice.position, &[advice.mv])
        .is_some_and(|line| line.steps.first().is_some_and(|&step| gain(line.board(0), step) > PAWN));
    match advice.reason {
        AdviceReason::Mates(_) => true,
        AdviceReason::Wins(piece) | AdviceReason::WinsExchange(piece, _) => {
            piece != Role::Soldier && has_an_idea && !takes_what_hangs
        }
        _ => false,
    }
}

/// Of a move other than the best, which leads to `after`.
fn grade_of(evaluated: &EvaluatedMove<'_>, after: &Position, loss: f32) -> Grade {
    let grade = Grade::of_loss(loss);
    if grade > Grade::Good && book::has(evaluated.before()) && book::has(after) {
        return Grade::Good;
    }
    let is_only_slower =
        is_proved_win(evaluated.evaluation.score) && evaluated.reply.chances() <= 100.0 - STILL_WINNING;
    if is_only_slower { grade.min(Grade::Mistake) } else { grade }
}

/// Not a recapture, and not one that the best move allows as well.
fn sharp_reply(evaluated: &EvaluatedMove<'_>) -> Option<Move> {
    let reply = evaluated.reply.best()?;
    let line = Line::new(&evaluated.before().after(evaluated.played)?, &[reply])?;
    let takes_back =
        reply.to == evaluated.played.to && evaluated.before().diagram().taken_by(evaluated.played).is_some();
    let is_sharp = line.end().in_check() || line.takes_at_once();
    (is_sharp && !takes_back && evaluated.evaluation.line.get(1) != Some(&reply)).then_some(reply)
}

impl Remark {
    /// `unmastered` are the differences that may be blamed.
    pub(super) async fn of(
        evaluated: &EvaluatedMove<'_>,
        previous: Option<&Remark>,
        unmastered: Differences,
        meter: &Meter,
    ) -> Remark {
        let EvaluatedMove { game, played, evaluation, reply } = *evaluated;
        let before = game.position();
        let mut advice = Advice::of(game, evaluation);
        let after = before.after(played);
        let is_best = evaluation.best() == Some(played) || after.as_ref().is_some_and(Position::is_mated);
        // Whoever plays on where a draw could be claimed has chosen to.
        let is_judged = !is_best && advice.is_some() && !game.status().is_claimable();
        let loss = if is_judged && after.is_some() { evaluation.swing(reply).max(0.0) } else { 0.0 };
        let grade = match &after {
            _ if is_best => Grade::Best,
            Some(after) => grade_of(evaluated, after, loss),
            None => Grade::Good,
        };
        let finding =
            if grade >= Grade::Mistake { diagnosis::explain(evaluated, unmastered, meter).await } else { None };
        let merit = match grade {
            Grade::Best if evaluation.best() == Some(played) => advice.clone(),
            Grade::Best | Grade::Good => Advice::of(game, &reply.backed_up(played, reply.scrutiny)),
            Grade::Inaccuracy | Grade::Mistake | Grade::Blunder => None,
        };
        if !is_best && let Some(advice) = &mut advice {
            let allows_mate = finding.as_ref().is_some_and(|finding| matches!(finding.lapse, Lapse::AllowsMate(_)));
            advice.set_against(played, allows_mate, reply);
        }
        let slow_habit = match &finding {
            Some(finding) => finding.slow_habit,
            None if grade == Grade::Inaccuracy => {
                evaluation.best().and_then(|best| SlowHabit::of(before, played, best))
            }
            None => None,
        };
        let sharp_reply = if grade == Grade::Inaccuracy { sharp_reply(evaluated) } else { None };
        let follows_a_mistake = previous.and_then(|last| last.finding.as_ref()).is_some_and(Finding::is_punished);
        let punishes_with_tactic = is_best && follows_a_mistake && advice.as_ref().is_some_and(is_a_tactic);
        Remark {
            before: before.clone(),
            played,
            grade,
            loss,
            chances: 100.0 - reply.chances(),
            advice,
            merit,
            reply: reply.best(),
            finding,
            sharp_reply,
            slow_habit,
            punishes_with_tactic,
        }
    }

    /// As PGN numbers it.
    pub fn glyph(&self) -> Option<u8> {
        match self.grade {
            Grade::Blunder => Some(4),
            Grade::Mistake => Some(2),
            Grade::Inaccuracy => Some(6),
            Grade::Best | Grade::Good => self.punishes_with_tactic.then_some(1),
        }
    }

    /// The line that makes its point, with the position that it starts from.
    pub fn line(&self) -> Option<(Position, &[Move])> {
        if let Some(finding) = &self.finding {
            return Some((finding.stage(), &finding.line));
        }
        let advice = self.advice.as_ref()?;
        let has_a_point = self.grade == Grade::Inaccuracy || self.punishes_with_tactic;
        has_a_point.then(|| (advice.position.clone(), advice.line.as_slice()))
    }

    pub fn themes(&self) -> &[Theme] {
        if let Some(finding) = &self.finding {
            return &finding.themes;
        }
        match &self.advice {
            Some(advice) if self.punishes_with_tactic => advice.themes.as_slice(),
            _ => &[],
        }
    }

    /// The one that its words give for a mistake.
    pub fn cause(&self) -> Option<Cause> {
        self.finding.as_ref()?.cause()
    }
}
