//! Help with what a viewer has on show: a hint, the coach's review, and the engine's evaluation.

use super::viewer::Viewer;
use super::{Note, Tick};
use crate::coach::{Advice, Coach, CoachTask, Finding, Remark, Review, StoredReview, advise};
use crate::engine::{Effort, Engine, EngineQuery, ScoredLine};
use crate::learner::Evidence;
use crate::notation::{NodeId, Record};
use crate::rules::{Differences, Game, Move, Rules, Side, eyes};
use web_time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// Each time one step more: what is threatened, which piece, and the move with its reason.
    Hint,
    Review,
    /// Switches the engine's evaluation on or off.
    Evaluate,
}

/// What one move, or one try at a move, says of its player's habits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JudgedMove {
    pub side: Side,
    /// The game's moves up to and including it.
    pub line: Vec<Move>,
    pub evidence: Evidence,
}

impl JudgedMove {
    /// Of a game's last move. A finding counts against the habit that it blames; a sound capture that needed a new move counts for
    /// them.
    pub(super) fn of(game: &Game, finding: Option<&Finding>) -> Option<JudgedMove> {
        let (before, mv) = game.plies().next_back()?;
        let diagram = before.diagram();
        let is_telling = diagram.taken_by(mv).is_some() || diagram.castling_wing(mv).is_some();
        let evidence = match finding {
            Some(finding) => Evidence { shown: Differences::NONE, missed: finding.habits() },
            None if is_telling => Evidence { shown: eyes::of_path(&diagram, mv), missed: Differences::NONE },
            None => Evidence::default(),
        };
        if evidence == Evidence::default() {
            return None;
        }
        Some(JudgedMove { side: before.turn(), line: game.moves().to_vec(), evidence })
    }
}

/// How many searches a review may get ahead of its file.
const MOST_UNSTORED: usize = 12;

/// How much of a review its file has.
#[derive(Clone, Copy)]
enum ReviewOnFile {
    Searches(usize),
    /// A weaker engine's review, which stays until this one is done.
    Weaker,
    Final,
}

struct Reviewing {
    review: Review,
    /// The node that each of its moves leads to.
    path: Vec<NodeId>,
    side: Option<Side>,
    /// Its next step.
    task: Option<CoachTask<Review>>,
    /// `None` until the file has been looked for.
    stored: Option<ReviewOnFile>,
}

impl Reviewing {
    /// Works on the review until it is done or the time is up.
    fn run_until(&mut self, until: Instant, coach: &Coach) {
        while !self.review.is_done() {
            let task = self.task.get_or_insert_with(|| {
                let mut review = self.review.clone();
                CoachTask::new(async move |coach, meter| {
                    review.advance(coach, meter).await;
                    review
                })
            });
            let Some(review) = task.run_until(until, coach) else { return };
            self.review = review;
            self.task = None;
            if Instant::now() >= until {
                return;
            }
        }
    }

    /// What the finished review shows of the moves that are on the record's main line.
    fn judge_main_line(&self, record: &Record) -> Vec<JudgedMove> {
        let main_line = record.line_after(Record::ROOT);
        let plies = self.path.iter().zip(main_line).take_while(|(node, main)| *node == main).count();
        let mut game = Game::new(record.start.clone());
        let mut judged = Vec::new();
        for remark in &self.review.remarks()[..plies] {
            game.replay(remark.played);
            judged.extend(JudgedMove::of(&game, remark.finding.as_ref()));
        }
        judged
    }
}

/// A review, laid on the record that it is of.
#[derive(Clone, Copy)]
pub struct Reviewed<'a> {
    pub review: &'a Review,
    /// The learner's side, if they had one.
    pub side: Option<Side>,
    path: &'a [NodeId],
}

impl<'a> Reviewed<'a> {
    /// After so many plies, or at the end.
    pub fn node(self, plies: usize) -> NodeId {
        self.path[..plies.min(self.path.len())].last().copied().unwrap_or(Record::ROOT)
    }

    pub fn plies_to(self, node: NodeId) -> Option<usize> {
        if node == Record::ROOT {
            return Some(0);
        }
        self.path.iter().position(|&reached| reached == node).map(|ply| ply + 1)
    }

    /// On the move that leads to `node`.
    pub fn remark(self, node: NodeId) -> Option<&'a Remark> {
        self.review.remarks().get(self.plies_to(node)?.checked_sub(1)?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HintStep {
    Situation,
    Piece,
    Move,
    /// The move alone, which gives no hidden piece away.
    Arrow,
}

/// The engine's word on whatever position is on show.
enum LiveEvaluation {
    Due,
    Asked(CoachTask<ScoredLine>),
    Found(ScoredLine),
}

#[derive(Default)]
pub struct Analyst {
    hint: Option<CoachTask<Option<Advice>>>,
    hint_step: Option<HintStep>,
    advice: Option<Advice>,
    reviewing: Option<Reviewing>,
    evaluation: Option<LiveEvaluation>,
}

impl Analyst {
    /// `side` is the learner's, or `None` for both.
    pub(super) fn start(&mut self, help: Help, viewer: &mut Viewer, record: &Record, side: Option<Side>, sees: bool) {
        let is_fide = record.start.rules() == Rules::Fide;
        match help {
            Help::Hint => self.next_hint(viewer, is_fide, sees),
            _ if !is_fide => {}
            Help::Review => self.start_review(viewer, record, side),
            Help::Evaluate if self.evaluates() => self.evaluation = None,
            Help::Evaluate => self.evaluation = Some(LiveEvaluation::Due),
        }
    }

    fn next_hint(&mut self, viewer: &mut Viewer, is_fide: bool, sees: bool) {
        if self.hint.is_some() {
            return;
        }
        self.hint_step = Some(match self.hint_step {
            _ if !sees => HintStep::Arrow,
            None if is_fide => HintStep::Situation,
            None | Some(HintStep::Situation) => HintStep::Piece,
            Some(_) if is_fide => HintStep::Move,
            Some(_) => HintStep::Arrow,
        });
        if self.advice.is_none() {
            let game = viewer.game().clone();
            self.hint = Some(CoachTask::new(async move |coach, meter| advise(&game, coach, meter).await));
            viewer.say(Note::SeekingHint);
        }
        self.give_hint(viewer);
    }

    /// Reviews the line that the viewer follows, unless that is the one under review.
    fn start_review(&mut self, viewer: &Viewer, record: &Record, side: Option<Side>) {
        let path = record.path(viewer.tip());
        if !path.is_empty() && self.reviewing.as_ref().is_none_or(|reviewing| reviewing.path != path) {
            let review = Review::new(record.game_at(viewer.tip()), side);
            self.reviewing = Some(Reviewing { review, path, side, task: None, stored: None });
        }
    }

    fn give_hint(&self, viewer: &mut Viewer) {
        let Some((step, advice)) = self.hinted() else { return };
        viewer.say(match step {
            HintStep::Situation => Note::Situation(Box::new(advice.clone())),
            HintStep::Piece => Note::HintPiece(advice.position.rules(), advice.mv.from),
            HintStep::Move => Note::Advice(Box::new(advice.clone())),
            HintStep::Arrow => Note::HintMove(advice.position.rules(), advice.mv),
        });
    }

    /// Drops all that belonged to the position just left, so no stale answer can come.
    pub fn leave_position(&mut self) {
        self.hint = None;
        self.hint_step = None;
        self.advice = None;
        if let Some(evaluation) = &mut self.evaluation {
            *evaluation = LiveEvaluation::Due;
        }
    }

    pub fn drop_review(&mut self) {
        self.reviewing = None;
    }

    pub(super) fn hinted(&self) -> Option<(HintStep, &Advice)> {
        self.hint_step.zip(self.advice.as_ref())
    }

    pub fn reviewed(&self) -> Option<Reviewed<'_>> {
        let reviewing = self.reviewing.as_ref()?;
        Some(Reviewed { review: &reviewing.review, side: reviewing.side, path: &reviewing.path })
    }

    /// A review that has just begun goes on from what `earlier` has of its game.
    pub fn recall(&mut self, engine: &Engine, earlier: impl FnOnce(&Game) -> Option<StoredReview>) {
        if let Some(reviewing) = &mut self.reviewing
            && reviewing.stored.is_none()
        {
            let is_recalled = earlier(reviewing.review.game()).map(|stored| reviewing.review.recall(stored, engine));
            reviewing.task = None;
            reviewing.stored = Some(match is_recalled {
                Some(false) => ReviewOnFile::Weaker,
                Some(true) | None => ReviewOnFile::Searches(reviewing.review.searches()),
            });
        }
    }

    /// The review, if it is time to store it.
    pub fn take_unstored(&mut self) -> Option<&Review> {
        let reviewing = self.reviewing.as_mut()?;
        let searches = reviewing.review.searches();
        let is_done = reviewing.review.is_done();
        let is_due = match reviewing.stored? {
            ReviewOnFile::Final => false,
            ReviewOnFile::Weaker => is_done,
            ReviewOnFile::Searches(0) => searches > 0,
            ReviewOnFile::Searches(stored) => is_done || searches >= stored + MOST_UNSTORED,
        };
        if !is_due {
            return None;
        }
        reviewing.stored = Some(if is_done { ReviewOnFile::Final } else { ReviewOnFile::Searches(searches) });
        Some(&reviewing.review)
    }

    pub fn evaluates(&self) -> bool {
        self.evaluation.is_some()
    }

    pub fn evaluation(&self) -> Option<&ScoredLine> {
        if let Some(LiveEvaluation::Found(found)) = &self.evaluation { Some(found) } else { None }
    }

    /// Whether it shows, or is working out, anything about the position on show.
    pub(super) fn advises(&self) -> bool {
        self.hint_step.is_some() || self.evaluation.is_some()
    }

    pub(super) fn is_searching(&self) -> bool {
        self.hint.is_some() || self.reviewed().is_some_and(|reviewed| !reviewed.review.is_done())
    }

    pub fn is_busy(&self) -> bool {
        self.is_searching() || (self.evaluates() && self.evaluation().is_none())
    }

    fn evaluate(&mut self, game: &Game, until: Instant, coach: &Coach) {
        if matches!(self.evaluation, Some(LiveEvaluation::Due)) {
            let query = EngineQuery::judge(game.clone(), Effort::Deep);
            let task = CoachTask::new(async move |coach, meter| coach.engine.ask_one(query, meter).await);
            self.evaluation = Some(LiveEvaluation::Asked(task));
        }
        if let Some(LiveEvaluation::Asked(task)) = &mut self.evaluation
            && let Some(found) = task.run_until(until, coach)
        {
            self.evaluation = Some(LiveEvaluation::Found(found));
        }
    }

    /// When a review ends, gives what it shows of the moves on the main line.
    pub fn tick(&mut self, tick: Tick, viewer: &mut Viewer, record: &Record, coach: &Coach) -> Vec<JudgedMove> {
        if let Some(answer) = self.hint.as_mut().and_then(|task| task.run_until(tick.until, coach)) {
            self.hint = None;
            self.advice = answer;
            viewer.say(Note::NoHint);
            self.give_hint(viewer);
        }
        self.evaluate(viewer.game(), tick.until, coach);
        if let Some(reviewing) = &mut self.reviewing
            && !reviewing.review.is_done()
        {
            reviewing.run_until(tick.until, coach);
            if reviewing.review.is_done() {
                return reviewing.judge_main_line(record);
            }
        }
        Vec::new()
    }
}
