//! The review of a FIDE game, made a step at a time. The coach's warning is the review of a single move.

use super::advice::{Advice, Reason};
use super::finding::{Case, Finding, Lapse};
use super::habit::SlowHabit;
use super::outlook::{Grade, Outlook, Scrutiny, accuracy};
use super::theme::Theme;
use crate::rules::{Game, Move, Position, Rules, Side};
use crate::search::Meter;

/// A move that seems at a glance to lose this many points gets a close look.
const SUSPECT: f32 = 3.5;
/// A review looks deeper at a move that only just makes a blunder. The coach need not: it speaks of a mistake too.
const BORDERLINE: std::ops::Range<f32> = 15.0..22.0;
const TURNING_POINTS: usize = 3;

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
    pub is_a_find: bool,
}

impl Remark {
    /// As PGN numbers it.
    pub fn glyph(&self) -> Option<u8> {
        match self.grade {
            Grade::Blunder => Some(4),
            Grade::Mistake => Some(2),
            Grade::Inaccuracy => Some(6),
            Grade::Best | Grade::Good => self.is_a_find.then_some(1),
        }
    }

    pub fn themes(&self) -> &[Theme] {
        let found = self.advice.as_ref().filter(|_| self.is_a_find).map(|advice| advice.themes.as_slice());
        self.finding.as_ref().map(|finding| finding.themes.as_slice()).or(found).unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Review {
    game: Game,
    /// Of each position so far, from the first.
    outlooks: Vec<Outlook>,
    remarks: Vec<Remark>,
    /// It is the coach's, for which the learner waits in the middle of a game.
    is_hurried: bool,
}

impl Review {
    /// `outlooks` are those of an earlier review of the same game, as far as it came.
    pub fn new(game: Game, mut outlooks: Vec<Outlook>) -> Review {
        outlooks.truncate(game.moves().len() + 1);
        Review { game, outlooks, remarks: Vec::new(), is_hurried: false }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn outlooks(&self) -> &[Outlook] {
        &self.outlooks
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
        let (chances, first) = (self.outlooks.get(plies)?.chances(), self.remarks.first()?.before.turn());
        Some(if plies.is_multiple_of(2) == (first == Side::White) { chances } else { 100.0 - chances })
    }

    fn of_side(&self, side: Option<Side>) -> impl Iterator<Item = (usize, &Remark)> {
        self.remarks.iter().enumerate().filter(move |(_, remark)| side.is_none_or(|side| remark.before.turn() == side))
    }

    /// The mean of its moves' accuracies. `None` until the side has a move.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let each: Vec<f32> = self.of_side(Some(side)).map(|(_, remark)| accuracy(remark.loss)).collect();
        (!each.is_empty()).then(|| each.iter().sum::<f32>() / each.len() as f32)
    }

    pub fn count(&self, side: Side, grade: Grade) -> usize {
        self.of_side(Some(side)).filter(|(_, remark)| remark.grade == grade).count()
    }

    /// The plies to lead with, in order: the costliest mistakes, no two with one point, and a good find if there is one.
    pub fn turning_points(&self, side: Option<Side>) -> Vec<usize> {
        let mut faults: Vec<(usize, &Remark)> =
            self.of_side(side).filter(|(_, it)| it.finding.is_some() || it.slow_habit.is_some()).collect();
        // One with a cause to name teaches more than a slightly larger one without.
        let weight = |it: &Remark| it.loss * if it.themes().is_empty() && it.slow_habit.is_none() { 0.6 } else { 1.0 };
        faults.sort_by(|one, other| weight(other.1).total_cmp(&weight(one.1)));
        let mut points: Vec<usize> = Vec::new();
        let point = |ply: usize| self.remarks[ply].finding.as_ref().map(|finding| finding.shown);
        for (ply, _) in faults {
            if points.len() < TURNING_POINTS
                && points.iter().all(|&other| point(ply).is_none() || point(other) != point(ply))
            {
                points.push(ply);
            }
        }
        // The punishment of a mistake that is listed would be the same point again.
        let is_news = |&(ply, it): &(usize, &Remark)| it.is_a_find && points.iter().all(|fault| fault + 1 != ply);
        if let Some((ply, _)) = self.of_side(side).find(is_news) {
            points.truncate(TURNING_POINTS - 1);
            points.push(ply);
        }
        points.sort_unstable();
        points
    }

    fn game_at(&self, plies: usize) -> Game {
        let mut game = self.game.clone();
        (plies..self.game.moves().len()).for_each(|_| _ = game.undo());
        game
    }

    fn case(&self, ply: usize) -> Option<Case<'_>> {
        let (before, played) = self.game.plies().nth(ply)?;
        Some(Case { before, played, outlooks: [self.outlooks.get(ply)?, self.outlooks.get(ply + 1)?] })
    }

    /// Does one search. A closer look at a position takes back the remark on the move that led to it.
    pub async fn advance(&mut self, meter: &Meter) {
        let ply = self.remarks.len();
        let Some(case) = self.case(ply) else {
            let outlook = Outlook::of(&self.game_at(self.outlooks.len()), Scrutiny::Glance, meter).await;
            return self.outlooks.push(outlook);
        };
        let [before, after] = case.outlooks;
        let (loss, was_best) = (before.loss(after), before.best() == Some(case.played));
        let is_borderline = BORDERLINE.contains(&loss) && !was_best;
        let (at, scrutiny) = match (before.scrutiny, after.scrutiny) {
            (_, Scrutiny::Glance) if loss >= SUSPECT && self.is_hurried => (ply + 1, Scrutiny::Brief),
            (Scrutiny::Glance, _) if loss >= SUSPECT && self.is_hurried => (ply, Scrutiny::BrieflyDoubted),
            (_, Scrutiny::Glance) if loss >= SUSPECT => (ply + 1, Scrutiny::Close),
            (Scrutiny::Glance, _) if loss >= SUSPECT => (ply, Scrutiny::Doubted),
            (Scrutiny::Close, _) if loss >= SUSPECT && was_best => (ply, Scrutiny::Doubted),
            (Scrutiny::Deep, _) if loss >= SUSPECT && was_best => (ply, Scrutiny::DeeplyDoubted),
            (_, Scrutiny::Close) if is_borderline => (ply + 1, Scrutiny::Deep),
            (_, Scrutiny::Doubted) if is_borderline => (ply + 1, Scrutiny::DeeplyDoubted),
            (Scrutiny::Close | Scrutiny::Doubted, _) if is_borderline => (ply, Scrutiny::DeeplyDoubted),
            _ => {
                let remark = self.remark(&case, meter).await;
                return self.remarks.push(remark);
            }
        };
        let (game, played) = (self.game_at(at), self.game.moves().get(at));
        self.outlooks[at] = match played.zip(self.outlooks.get(at + 1)).filter(|_| scrutiny.is_doubted()) {
            Some((&played, next)) => Outlook::doubting(&game, played, next, scrutiny, meter).await,
            None => Outlook::of(&game, scrutiny, meter).await,
        };
        if at == ply {
            self.remarks.pop();
        }
    }

    async fn remark(&self, case: &Case<'_>, meter: &Meter) -> Remark {
        let (&Case { before, played, outlooks: [outlook, next] }, mut advice) =
            (case, Advice::of(case.before, case.outlooks[0]));
        let after = before.after(played);
        let is_best = outlook.best() == Some(played) || after.as_ref().is_some_and(Position::is_mated);
        let loss = if is_best || after.is_none() || advice.is_none() { 0.0 } else { outlook.loss(next) };
        let grade = if is_best { Grade::Best } else { Grade::of_loss(loss) };
        let finding = if grade >= Grade::Mistake { case.explain(meter).await } else { None };
        // Stopping a mate makes a move the better one only if the move played lets the mate in.
        if !is_best
            && finding.as_ref().is_none_or(|finding| !matches!(finding.lapse, Lapse::AllowsMate(_)))
            && let Some(advice) = advice.as_mut().filter(|advice| advice.reason == Reason::StopsMate)
        {
            advice.reason = Reason::Unsaid;
        }
        let slow_habit = match &finding {
            Some(finding) => finding.slow_habit,
            None => outlook
                .best()
                .filter(|_| grade == Grade::Inaccuracy)
                .and_then(|best| SlowHabit::of(before, played, best)),
        };
        let is_a_tactic = |advice: &Advice| match advice.reason {
            Reason::Mates(_) => true,
            Reason::Wins(piece) | Reason::WinsExchange(piece) => {
                piece != crate::rules::Role::Soldier && !advice.themes.is_empty()
            }
            _ => false,
        };
        let follows_a_mistake =
            self.remarks.last().and_then(|last| last.finding.as_ref()).is_some_and(Finding::is_punished);
        let is_a_find = is_best && follows_a_mistake && advice.as_ref().is_some_and(is_a_tactic);
        Remark { before: before.clone(), played, grade, loss, advice, finding, slow_habit, is_a_find }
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
    match review.case(0).filter(|case| finding.is_none() && grade != Grade::Best && case.cost() >= 250) {
        Some(case) => (grade, case.explain(meter).await.filter(Finding::is_glaring)),
        None => (grade, finding),
    }
}

pub async fn examine(before: &Position, played: Move, meter: &Meter) -> Option<Finding> {
    appraise(before, played, meter).await.1
}
