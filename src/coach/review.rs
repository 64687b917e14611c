//! The review of a FIDE game, made a step at a time. The coach's warning is the review of a single move.

use super::evaluation::{EvaluatedMove, Evaluation, Grade, Scrutiny};
use super::finding::Finding;
use super::looks::{Look, LookPolicy};
use super::remark::Remark;
use super::{Coach, accuracy, diagnosis, turning_points};
use crate::engine::{Engine, EngineName, EngineQuery, ScoredLine};
use crate::rules::{Differences, Game, Move, Rules, Side};
use crate::search::Meter;

/// How many searches go to the engine together. A longer series saves a browser frames, and makes a hint wait.
const GLANCES_IN_A_SERIES: usize = 24;
const LOOKS_IN_A_SERIES: usize = 8;
/// In hundredths of a pawn. A move that costs this much may have given a piece away, whatever its grade.
const GLARING_COST: i32 = 250;
/// The share of a review's time that its glances take.
const GLANCES_PERCENT: usize = 35;
const NODES_FOR_A_REMARK: u64 = 100;

/// The searches of a review, as far as it came. All else is derived from them.
#[derive(Clone)]
pub struct StoredReview {
    pub engine: EngineName,
    pub evaluations: Vec<Evaluation>,
}

#[derive(Clone)]
pub struct Review {
    game: Game,
    /// The plies before the first that is reviewed. They count only for repetitions.
    skipped: usize,
    /// The side whose mistakes may be put down to habits.
    learner: Option<Side>,
    /// `None` until the first answer.
    engine: Option<EngineName>,
    /// Of each position so far, from the first.
    evaluations: Vec<Evaluation>,
    remarks: Vec<Remark>,
    /// It is the coach's, for which the learner waits in the middle of a game.
    is_hurried: bool,
    /// The most that `percent` has been, since a look can show that more are needed.
    percent: usize,
}

impl Review {
    pub fn new(game: Game, learner: Option<Side>) -> Review {
        Review {
            game,
            skipped: 0,
            learner,
            engine: None,
            evaluations: Vec::new(),
            remarks: Vec::new(),
            is_hurried: false,
            percent: 0,
        }
    }

    /// Goes on from these searches of the game, whatever engine is at hand.
    pub fn resumed(game: Game, learner: Option<Side>, StoredReview { engine, evaluations }: StoredReview) -> Review {
        Review { engine: Some(engine), evaluations, ..Review::new(game, learner) }
    }

    pub fn into_stored(self) -> Option<StoredReview> {
        Some(StoredReview { engine: self.engine?, evaluations: self.evaluations })
    }

    /// Goes on from an earlier review of the same game, unless a better engine is now at hand. Returns whether it does.
    pub fn recall(&mut self, StoredReview { engine, mut evaluations }: StoredReview, at_hand: &Engine) -> bool {
        if engine.is_built_in() && !at_hand.is_built_in() {
            return false;
        }
        evaluations.truncate(self.plies() + 1);
        self.engine = Some(engine);
        self.evaluations = evaluations;
        self.remarks.clear();
        true
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn engine(&self) -> Option<&EngineName> {
        self.engine.as_ref()
    }

    pub fn evaluations(&self) -> &[Evaluation] {
        &self.evaluations
    }

    /// By ply. They are made once all the searches are done.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    fn moves(&self) -> &[Move] {
        &self.game.moves()[self.skipped..]
    }

    fn plies(&self) -> usize {
        self.moves().len()
    }

    pub fn is_done(&self) -> bool {
        self.remarks.len() == self.plies() && self.evaluations.len() > self.plies()
    }

    fn closer_looks(&self) -> usize {
        self.evaluations.iter().filter(|evaluation| evaluation.scrutiny != Scrutiny::Glance).count()
    }

    /// About how many searches it has made.
    pub fn searches(&self) -> usize {
        self.evaluations.len() + self.closer_looks()
    }

    /// How far it has come.
    pub fn percent(&self) -> usize {
        self.percent
    }

    /// White's, after so many plies.
    pub fn chances(&self, plies: usize) -> Option<f32> {
        let chances = self.evaluations.get(plies)?.chances();
        let last_mover = self.game.position().turn();
        let mover = if (self.plies() - plies).is_multiple_of(2) { last_mover } else { !last_mover };
        Some(if mover == Side::White { chances } else { 100.0 - chances })
    }

    fn of_side(&self, side: Side) -> impl Iterator<Item = (usize, &Remark)> {
        self.remarks.iter().enumerate().filter(move |(_, remark)| remark.before.turn() == side)
    }

    /// White's chances in each position that has been searched.
    fn all_chances(&self) -> Vec<f32> {
        (0..).map_while(|plies| self.chances(plies)).collect()
    }

    /// `None` until the side has a move with a remark.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let losses: Vec<(usize, f32)> = self.of_side(side).map(|(ply, remark)| (ply, remark.loss)).collect();
        accuracy::of_game(&self.all_chances(), &losses)
    }

    pub fn count(&self, side: Side, grade: Grade) -> usize {
        self.of_side(side).filter(|(_, remark)| remark.grade == grade).count()
    }

    /// The plies to lead with, in order, of one side or both.
    pub fn turning_points(&self, side: Option<Side>) -> Vec<usize> {
        turning_points::choose(&self.remarks, &self.all_chances(), side)
    }

    fn game_at(&self, plies: usize) -> Game {
        let mut game = self.game.clone();
        for _ in plies..self.plies() {
            game.undo();
        }
        game
    }

    /// All that is still to be searched, as far as can be told now. Later positions come first, since what the engine
    /// finds there helps it with the earlier ones. It follows from the evaluations alone, so a review that is stopped
    /// and resumed asks what it would have asked.
    fn looks(&self, policy: &LookPolicy) -> Vec<Look> {
        let glanced = self.evaluations.len();
        if glanced <= self.plies() {
            let end = (glanced + GLANCES_IN_A_SERIES).min(self.plies() + 1);
            return (glanced..end).rev().map(|ply| Look { ply, scrutiny: policy.first }).collect();
        }
        let mut looks = Vec::new();
        for (ply, &played) in self.moves().iter().enumerate().rev() {
            looks.extend(policy.look(ply, played, &self.evaluations[ply], &self.evaluations[ply + 1]));
        }
        looks.dedup_by_key(|look| look.ply);
        looks
    }

    /// Asks the engine for one series of searches or, when none is left, makes the remarks.
    pub async fn advance(&mut self, coach: &Coach, meter: &Meter) {
        let is_built_in = self.engine.as_ref().map_or(coach.engine.is_built_in(), EngineName::is_built_in);
        let policy = LookPolicy::new(is_built_in, self.is_hurried, self.plies());
        let mut looks = self.looks(&policy);
        self.note_progress(looks.len());
        if looks.is_empty() {
            return self.make_remarks(coach, meter).await;
        }
        if self.evaluations.len() > self.plies() {
            looks.truncate(LOOKS_IN_A_SERIES);
        }
        let queries: Vec<EngineQuery> = looks.iter().map(|&look| self.query(look)).collect();
        let answer = if is_built_in {
            coach.engine.ask_built_in(&queries, meter).await
        } else {
            coach.engine.ask(&queries, meter).await
        };
        let is_as_expected =
            self.engine.as_ref().map_or(answer.engine.is_built_in() == is_built_in, |engine| *engine == answer.engine);
        self.engine = Some(answer.engine);
        // Two engines' scores cannot be compared, so the new one starts again.
        if !is_as_expected {
            self.evaluations.clear();
        } else if self.evaluations.len() <= self.plies() {
            let glances = answer.lines.into_iter().rev();
            self.evaluations.extend(glances.map(|line| Evaluation::new(line, policy.first)));
        } else {
            for (look, line) in looks.into_iter().zip(answer.lines) {
                self.take_look(look, line);
            }
            self.apply_hindsight(&policy);
        }
    }

    fn note_progress(&mut self, looks_left: usize) {
        let percent = if self.evaluations.len() <= self.plies() {
            GLANCES_PERCENT * self.evaluations.len() / (self.plies() + 1)
        } else {
            let looked = self.closer_looks();
            // A look at the position after a move usually leads to one at the position before it.
            GLANCES_PERCENT + (99 - GLANCES_PERCENT) * (looked + 1) / (looked + 1 + 2 * looks_left)
        };
        self.percent = self.percent.max(percent);
    }

    /// The move that a look leaves out of its search.
    fn doubted_move(&self, look: Look) -> Option<Move> {
        if look.scrutiny.is_doubted() { self.moves().get(look.ply).copied() } else { None }
    }

    fn query(&self, look: Look) -> EngineQuery {
        let query = EngineQuery::judge(self.game_at(look.ply), look.scrutiny.effort());
        match self.doubted_move(look) {
            Some(played) => query.without(played),
            None => query,
        }
    }

    /// Where a draw could be claimed, or the game had ended, the position is what it is whatever was played on.
    fn is_settled(&self, ply: usize) -> bool {
        let status = self.game_at(ply).status();
        status.is_claimable() || status.is_over()
    }

    fn take_look(&mut self, look: Look, found: ScoredLine) {
        let mut evaluation = Evaluation::new(found, look.scrutiny);
        if let Some(played) = self.doubted_move(look)
            && !self.is_settled(look.ply)
        {
            let as_played = self.evaluations[look.ply + 1].backed_up(played, look.scrutiny);
            if evaluation.line.is_empty() || as_played.score >= evaluation.score {
                evaluation = as_played;
            }
        }
        self.evaluations[look.ply] = evaluation;
    }

    fn apply_hindsight(&mut self, policy: &LookPolicy) {
        for ply in (0..self.plies()).rev() {
            let played = self.moves()[ply];
            if let Some(corrected) = policy.hindsight(played, &self.evaluations[ply], &self.evaluations[ply + 1])
                && played != Move::NULL
                && !self.is_settled(ply)
            {
                self.evaluations[ply] = corrected;
            }
        }
    }

    fn evaluated_move<'a>(&'a self, ply: usize, game: &'a Game) -> EvaluatedMove<'a> {
        let evaluation = &self.evaluations[ply];
        let reply = &self.evaluations[ply + 1];
        EvaluatedMove { game, played: self.moves()[ply], evaluation, reply }
    }

    async fn make_remarks(&mut self, coach: &Coach, meter: &Meter) {
        let mut game = self.game_at(0);
        let mut remarks: Vec<Remark> = Vec::new();
        for (ply, &played) in self.moves().iter().enumerate() {
            // Even a remark that needs no search must be able to give way to a frame.
            let _ = meter.tick(NODES_FOR_A_REMARK, u64::MAX).await;
            let is_learners = self.learner == Some(game.position().turn());
            let unmastered = if is_learners { coach.unmastered } else { Differences::NONE };
            remarks.push(Remark::of(&self.evaluated_move(ply, &game), remarks.last(), unmastered, meter).await);
            game.replay(played);
        }
        self.remarks = remarks;
    }

    pub async fn finish(mut self, coach: &Coach, meter: &Meter) -> Review {
        while !self.is_done() {
            self.advance(coach, meter).await;
        }
        self
    }
}

/// The review's remark on the last move of a FIDE game.
pub async fn remark_on_last_move(game: Game, learner: Option<Side>, coach: &Coach, meter: &Meter) -> Option<Remark> {
    let skipped = game.moves().len().checked_sub(1)?;
    Review { skipped, ..Review::new(game, learner) }.finish(coach, meter).await.remarks.pop()
}

/// A quick remark on the learner's legal FIDE move in a game's present position. It has a finding if the coach would speak.
pub async fn appraise(before: &Game, played: Move, coach: &Coach, meter: &Meter) -> Option<Remark> {
    let mut game = before.clone();
    if before.rules() != Rules::Fide || !game.replay(played) {
        return None;
    }
    let learner = Some(before.position().turn());
    let review = Review { skipped: before.moves().len(), is_hurried: true, ..Review::new(game, learner) };
    let review = review.finish(coach, meter).await;
    let mut remark = review.remarks[0].clone();
    let evaluated = review.evaluated_move(0, before);
    // Far ahead or behind, the chances hardly move, but a piece given away is still a piece given away.
    if remark.finding.is_none() && remark.grade != Grade::Best && evaluated.cost() >= GLARING_COST {
        remark.finding = diagnosis::explain(&evaluated, coach.unmastered, meter).await.filter(Finding::is_glaring);
    }
    Some(remark)
}
