//! The review of a FIDE game, made a step at a time. The coach's warning is the review of a single move.

use super::advice::{Advice, AdviceReason};
use super::evaluation::{Evaluation, Grade, Scrutiny, accuracy};
use super::finding::{EvaluatedMove, Finding, Lapse};
use super::habit::SlowHabit;
use super::theme::Theme;
use crate::rules::{Game, Move, Position, Role, Rules, Side};
use crate::search::Meter;

/// A move that seems at a glance to lose this many points gets a close look.
const SUSPECT: f32 = 3.5;
/// A review looks deeper at a move that only just makes a blunder. The coach need not: it speaks of a mistake too.
const BORDERLINE: std::ops::Range<f32> = 15.0..22.0;
const TURNING_POINTS: usize = 3;
/// A mistake with a cause to name teaches more than a slightly larger one without.
const WEIGHT_WITHOUT_CAUSE: f32 = 0.6;
/// In hundredths of a pawn. A move that costs this much may have given a piece away, whatever its grade.
const GLARING_COST: i32 = 250;

#[derive(Clone, Debug)]
pub struct Remark {
    pub before: Position,
    pub played: Move,
    pub grade: Grade,
    /// In points of winning chances.
    pub loss: f32,
    /// The best move of the position.
    pub advice: Option<Advice>,
    /// There is one for each mistake and each blunder, and for no other move.
    pub finding: Option<Finding>,
    pub slow_habit: Option<SlowHabit>,
    /// It is the best move, and punishes a mistake with a tactic.
    pub punishes_with_tactic: bool,
}

impl Remark {
    /// As PGN numbers it.
    pub fn glyph(&self) -> Option<u8> {
        match self.grade {
            Grade::Blunder => Some(4),
            Grade::Mistake => Some(2),
            Grade::Inaccuracy => Some(6),
            Grade::Best | Grade::Good => self.punishes_with_tactic.then_some(1),
        }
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

    fn is_a_fault(&self) -> bool {
        self.finding.is_some() || self.slow_habit.is_some()
    }

    /// How much it deserves to be a turning point.
    fn weight(&self) -> f32 {
        let has_cause = !self.themes().is_empty() || self.slow_habit.is_some();
        if has_cause { self.loss } else { self.loss * WEIGHT_WITHOUT_CAUSE }
    }
}

/// A position that has to be searched again before the remark on a move can be made.
enum CloserLook {
    BeforeMove(Scrutiny),
    AfterMove(Scrutiny),
}

fn is_a_tactic(advice: &Advice) -> bool {
    match advice.reason {
        AdviceReason::Mates(_) => true,
        AdviceReason::Wins(piece) | AdviceReason::WinsExchange(piece) => {
            piece != Role::Soldier && !advice.themes.is_empty()
        }
        _ => false,
    }
}

#[derive(Clone)]
pub struct Review {
    game: Game,
    /// Of each position so far, from the first.
    evaluations: Vec<Evaluation>,
    remarks: Vec<Remark>,
    /// It is the coach's, for which the learner waits in the middle of a game.
    is_hurried: bool,
}

impl Review {
    /// `evaluations` are those of an earlier review of the same game, as far as it came.
    pub fn new(game: Game, mut evaluations: Vec<Evaluation>) -> Review {
        evaluations.truncate(game.moves().len() + 1);
        Review { game, evaluations, remarks: Vec::new(), is_hurried: false }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn evaluations(&self) -> &[Evaluation] {
        &self.evaluations
    }

    /// By ply, as far as the review has come.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    pub fn is_done(&self) -> bool {
        self.remarks.len() == self.game.moves().len()
    }

    /// White's, after so many plies.
    pub fn chances(&self, plies: usize) -> Option<f32> {
        let chances = self.evaluations.get(plies)?.chances();
        let first = self.remarks.first()?.before.turn();
        let mover = if plies.is_multiple_of(2) { first } else { !first };
        Some(if mover == Side::White { chances } else { 100.0 - chances })
    }

    fn of_side(&self, side: Option<Side>) -> impl Iterator<Item = (usize, &Remark)> {
        self.remarks.iter().enumerate().filter(move |(_, remark)| side.is_none_or(|side| remark.before.turn() == side))
    }

    /// The mean of its moves' accuracies. `None` until the side has a move.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let each: Vec<f32> = self.of_side(Some(side)).map(|(_, remark)| accuracy(remark.loss)).collect();
        if each.is_empty() { None } else { Some(each.iter().sum::<f32>() / each.len() as f32) }
    }

    pub fn count(&self, side: Side, grade: Grade) -> usize {
        self.of_side(Some(side)).filter(|(_, remark)| remark.grade == grade).count()
    }

    /// The plies to lead with, in order: the costliest mistakes, no two with one point, and a good find if there is one.
    pub fn turning_points(&self, side: Option<Side>) -> Vec<usize> {
        let mut faults: Vec<(usize, &Remark)> = self.of_side(side).filter(|(_, remark)| remark.is_a_fault()).collect();
        faults.sort_by(|(_, one), (_, other)| other.weight().total_cmp(&one.weight()));
        let mut points: Vec<usize> = Vec::new();
        let shown_at = |ply: usize| self.remarks[ply].finding.as_ref().map(|finding| finding.shown);
        for (ply, _) in faults {
            let shown = shown_at(ply);
            let repeats_a_point = shown.is_some() && points.iter().any(|&other| shown_at(other) == shown);
            if points.len() < TURNING_POINTS && !repeats_a_point {
                points.push(ply);
            }
        }
        // The punishment of a mistake that is listed would be the same point again.
        let is_news = |&(ply, remark): &(usize, &Remark)| {
            remark.punishes_with_tactic && points.iter().all(|fault| fault + 1 != ply)
        };
        if let Some((ply, _)) = self.of_side(side).find(is_news) {
            points.truncate(TURNING_POINTS - 1);
            points.push(ply);
        }
        points.sort_unstable();
        points
    }

    fn game_at(&self, plies: usize) -> Game {
        let mut game = self.game.clone();
        for _ in plies..self.game.moves().len() {
            game.undo();
        }
        game
    }

    /// `None` until the positions on both sides of the move have been evaluated.
    fn evaluated_move(&self, ply: usize) -> Option<EvaluatedMove<'_>> {
        let (before, played) = self.game.plies().nth(ply)?;
        let evaluation = self.evaluations.get(ply)?;
        let reply = self.evaluations.get(ply + 1)?;
        Some(EvaluatedMove { before, played, evaluation, reply })
    }

    /// Does one search. A closer look at a position takes back the remark on the move that led to it.
    pub async fn advance(&mut self, meter: &Meter) {
        let ply = self.remarks.len();
        let Some(evaluated) = self.evaluated_move(ply) else {
            let evaluation = Evaluation::of(&self.game_at(self.evaluations.len()), Scrutiny::Glance, meter).await;
            self.evaluations.push(evaluation);
            return;
        };
        match self.closer_look(&evaluated) {
            Some(CloserLook::AfterMove(scrutiny)) => self.evaluate_again(ply + 1, scrutiny, meter).await,
            Some(CloserLook::BeforeMove(scrutiny)) => {
                self.evaluate_again(ply, scrutiny, meter).await;
                self.remarks.pop();
            }
            None => {
                let remark = self.remark(&evaluated, meter).await;
                self.remarks.push(remark);
            }
        }
    }

    fn closer_look(&self, evaluated: &EvaluatedMove<'_>) -> Option<CloserLook> {
        use CloserLook::{AfterMove, BeforeMove};
        let before = evaluated.evaluation;
        let after = evaluated.reply;
        let loss = before.loss(after);
        let was_best = before.best() == Some(evaluated.played);
        let is_suspect = loss >= SUSPECT;
        let is_borderline = BORDERLINE.contains(&loss) && !was_best;
        match (before.scrutiny, after.scrutiny) {
            (_, Scrutiny::Glance) if is_suspect && self.is_hurried => Some(AfterMove(Scrutiny::Brief)),
            (Scrutiny::Glance, _) if is_suspect && self.is_hurried => Some(BeforeMove(Scrutiny::BrieflyDoubted)),
            (_, Scrutiny::Glance) if is_suspect => Some(AfterMove(Scrutiny::Close)),
            (Scrutiny::Glance, _) if is_suspect => Some(BeforeMove(Scrutiny::Doubted)),
            (Scrutiny::Close, _) if is_suspect && was_best => Some(BeforeMove(Scrutiny::Doubted)),
            (Scrutiny::Deep, _) if is_suspect && was_best => Some(BeforeMove(Scrutiny::DeeplyDoubted)),
            (_, Scrutiny::Close) if is_borderline => Some(AfterMove(Scrutiny::Deep)),
            (_, Scrutiny::Doubted) if is_borderline => Some(AfterMove(Scrutiny::DeeplyDoubted)),
            (Scrutiny::Close | Scrutiny::Doubted, _) if is_borderline => Some(BeforeMove(Scrutiny::DeeplyDoubted)),
            _ => None,
        }
    }

    /// Searches the position after so many plies.
    async fn evaluate_again(&mut self, plies: usize, scrutiny: Scrutiny, meter: &Meter) {
        let game = self.game_at(plies);
        let evaluation = if scrutiny.is_doubted()
            && let Some(&played) = self.game.moves().get(plies)
            && let Some(next) = self.evaluations.get(plies + 1)
        {
            Evaluation::doubting(&game, played, next, scrutiny, meter).await
        } else {
            Evaluation::of(&game, scrutiny, meter).await
        };
        self.evaluations[plies] = evaluation;
    }

    async fn remark(&self, evaluated: &EvaluatedMove<'_>, meter: &Meter) -> Remark {
        let EvaluatedMove { before, played, evaluation, reply } = *evaluated;
        let mut advice = Advice::of(before, evaluation);
        let after = before.after(played);
        let is_best = evaluation.best() == Some(played) || after.as_ref().is_some_and(Position::is_mated);
        let loss = if is_best || after.is_none() || advice.is_none() { 0.0 } else { evaluation.loss(reply) };
        let grade = if is_best { Grade::Best } else { Grade::of_loss(loss) };
        let finding = if grade >= Grade::Mistake { evaluated.explain(meter).await } else { None };
        // Stopping a mate makes a move the better one only if the move played lets the mate in.
        let allows_mate = finding.as_ref().is_some_and(|finding| matches!(finding.lapse, Lapse::AllowsMate(_)));
        if !is_best
            && !allows_mate
            && let Some(advice) = &mut advice
            && advice.reason == AdviceReason::StopsMate
        {
            advice.reason = AdviceReason::Unsaid;
        }
        let slow_habit = match &finding {
            Some(finding) => finding.slow_habit,
            None if grade == Grade::Inaccuracy => {
                evaluation.best().and_then(|best| SlowHabit::of(before, played, best))
            }
            None => None,
        };
        let follows_a_mistake =
            self.remarks.last().and_then(|last| last.finding.as_ref()).is_some_and(Finding::is_punished);
        let punishes_with_tactic = is_best && follows_a_mistake && advice.as_ref().is_some_and(is_a_tactic);
        Remark { before: before.clone(), played, grade, loss, advice, finding, slow_habit, punishes_with_tactic }
    }

    pub async fn finish(mut self, meter: &Meter) -> Review {
        while !self.is_done() {
            self.advance(meter).await;
        }
        self
    }
}

/// The grade of a legal FIDE move, and what is wrong with it if the coach would speak.
pub async fn appraise(before: &Position, played: Move, meter: &Meter) -> (Grade, Option<Finding>) {
    let mut game = Game::new(before.clone());
    if before.rules() != Rules::Fide || !game.replay(played) {
        return (Grade::Good, None);
    }
    let review = Review { is_hurried: true, ..Review::new(game, Vec::new()) }.finish(meter).await;
    let Remark { grade, finding, .. } = review.remarks[0].clone();
    // Far ahead or behind, the chances hardly move, but a piece given away is still a piece given away.
    if finding.is_none()
        && grade != Grade::Best
        && let Some(evaluated) = review.evaluated_move(0)
        && evaluated.cost() >= GLARING_COST
    {
        return (grade, evaluated.explain(meter).await.filter(Finding::is_glaring));
    }
    (grade, finding)
}

pub async fn examine(before: &Position, played: Move, meter: &Meter) -> Option<Finding> {
    let (_, finding) = appraise(before, played, meter).await;
    finding
}
