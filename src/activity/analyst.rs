//! Help with what a viewer has on show: a hint, the coach's review, and an outside engine's evaluation.

use super::outside::Outside;
use super::viewer::Viewer;
use super::{Note, Tick};
use crate::coach::{Advice, Finding, Outlook, Remark, Review, advise};
use crate::learner::Evidence;
use crate::notation::{NodeId, Record};
use crate::rules::{Differences, Game, Move, Rules, Side, eyes};
use crate::search::Task;
use crate::search::external::{Analysis, EngineFault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// Each time one step more: what is threatened, which piece, and the move with its reason.
    Hint,
    Review,
    /// Switches the outside engine's evaluation on or off.
    Evaluate,
}

/// What one move, or one try at a move, says of its player's habits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judged {
    pub side: Side,
    /// The game's moves up to and including it.
    pub line: Vec<Move>,
    pub evidence: Evidence,
}

impl Judged {
    /// Of a game's last move. A finding counts against its habits; a sound capture that needed a new move counts for
    /// them.
    pub(super) fn of(game: &Game, finding: Option<&Finding>) -> Option<Judged> {
        let (before, mv) = game.plies().next_back()?;
        let diagram = before.diagram();
        let is_telling = diagram.taken_by(mv).is_some() || diagram.castling_wing(mv).is_some();
        let evidence = match finding {
            Some(finding) => Evidence { shown: Differences::NONE, missed: finding.habits },
            None if is_telling => Evidence { shown: eyes::of_path(&diagram, mv), missed: Differences::NONE },
            None => Evidence::default(),
        };
        (evidence != Evidence::default()).then(|| Judged { side: before.turn(), line: game.moves().to_vec(), evidence })
    }
}

/// How many positions a review may get ahead of its file.
const UNSTORED: usize = 12;

struct Reviewing {
    review: Review,
    /// The node that each of its moves leads to.
    path: Vec<NodeId>,
    side: Option<Side>,
    /// Its next step.
    task: Option<Task<Review>>,
    /// How many outlooks its file has, and whether they are final. `None` until the file has been looked for.
    stored: Option<(usize, bool)>,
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
        if node == Record::ROOT { Some(0) } else { self.path.iter().position(|&it| it == node).map(|ply| ply + 1) }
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

#[derive(Default)]
pub struct Analyst {
    hint: Option<Task<Option<Advice>>>,
    hint_step: Option<HintStep>,
    advice: Option<Advice>,
    reviewing: Option<Reviewing>,
    evaluation: Option<Outside>,
}

impl Analyst {
    /// `side` is the learner's, or `None` for both.
    pub(super) fn start(&mut self, help: Help, viewer: &mut Viewer, record: &Record, side: Option<Side>, sees: bool) {
        let is_fide = record.start.rules() == Rules::Fide;
        match help {
            Help::Hint if self.hint.is_some() => {}
            Help::Hint => {
                self.hint_step = Some(match self.hint_step {
                    _ if !sees => HintStep::Arrow,
                    None if is_fide => HintStep::Situation,
                    None | Some(HintStep::Situation) => HintStep::Piece,
                    Some(_) if is_fide => HintStep::Move,
                    Some(_) => HintStep::Arrow,
                });
                let game = viewer.game().clone();
                self.hint =
                    self.advice.is_none().then(|| Task::new(|meter| async move { advise(&game, &meter).await }));
                self.give_hint(viewer);
            }
            _ if !is_fide => {}
            Help::Review => {
                let path = record.path(viewer.tip());
                if !path.is_empty() && self.reviewing.as_ref().is_none_or(|it| it.path != path) {
                    let review = Review::new(record.game_at(viewer.tip()), Vec::new());
                    self.reviewing = Some(Reviewing { review, path, side, task: None, stored: None });
                }
            }
            Help::Evaluate => self.evaluation = self.evaluation.is_none().then(Outside::default),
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
            evaluation.withdraw();
        }
    }

    pub fn drop_review(&mut self) {
        self.reviewing = None;
    }

    pub(super) fn hinted(&self) -> Option<(HintStep, &Advice)> {
        self.hint_step.zip(self.advice.as_ref())
    }

    pub fn reviewed(&self) -> Option<Reviewed<'_>> {
        self.reviewing.as_ref().map(|it| Reviewed { review: &it.review, side: it.side, path: &it.path })
    }

    /// A review that has just begun goes on from what `earlier` has of its game.
    pub fn recall(&mut self, earlier: impl FnOnce(&Game) -> Vec<Outlook>) {
        if let Some(it) = self.reviewing.as_mut().filter(|it| it.stored.is_none()) {
            it.review = Review::new(it.review.game().clone(), earlier(it.review.game()));
            it.task = None;
            it.stored = Some((it.review.outlooks().len(), false));
        }
    }

    /// The review, if it is time to store it.
    pub fn take_unstored(&mut self) -> Option<&Review> {
        let it = self.reviewing.as_mut()?;
        let ((stored, is_final), found) = (it.stored?, it.review.outlooks().len());
        let is_due =
            if it.review.is_done() { !is_final } else { found >= stored + if stored == 0 { 1 } else { UNSTORED } };
        is_due.then(|| it.stored = Some((found, it.review.is_done()))).map(|()| &it.review)
    }

    pub fn evaluates(&self) -> bool {
        self.evaluation.is_some()
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.evaluation.as_ref()?.analysis()
    }

    pub fn fault(&self) -> Option<&EngineFault> {
        self.evaluation.as_ref()?.fault()
    }

    /// Whether it shows, or is working out, anything about the position on show.
    pub(super) fn advises(&self) -> bool {
        self.hint_step.is_some() || self.evaluation.is_some()
    }

    pub(super) fn is_searching(&self) -> bool {
        self.hint.is_some() || self.reviewed().is_some_and(|it| !it.review.is_done())
    }

    pub fn is_busy(&self, viewer: &Viewer) -> bool {
        let evaluates = self.evaluation.as_ref().is_some_and(Outside::is_due) && !viewer.game().status().is_over();
        self.is_searching() || evaluates
    }

    /// When a review ends, gives what it shows of the moves on the main line.
    pub fn tick(&mut self, tick: Tick, viewer: &mut Viewer, record: &Record, engine: &str) -> Vec<Judged> {
        if let Some(answer) = self.hint.as_mut().and_then(|task| task.run_until(tick.until)) {
            self.hint = None;
            self.advice = answer;
            self.give_hint(viewer);
        }
        if let Some(evaluation) = &mut self.evaluation
            && !viewer.game().status().is_over()
        {
            evaluation.poll(engine, viewer.game(), None);
        }
        let Some(it) = self.reviewing.as_mut().filter(|it| !it.review.is_done()) else { return Vec::new() };
        while !it.review.is_done() {
            let task = it.task.get_or_insert_with(|| {
                let mut review = it.review.clone();
                Task::new(|meter| async move {
                    review.advance(&meter).await;
                    review
                })
            });
            let Some(review) = task.run_until(tick.until) else { return Vec::new() };
            it.review = review;
            it.task = None;
            if !it.review.is_done() && web_time::Instant::now() >= tick.until {
                return Vec::new();
            }
        }
        let played = it.path.iter().zip(record.line_after(Record::ROOT)).take_while(|(node, main)| *node == main);
        let (mut game, mut judged) = (Game::new(record.start.clone()), Vec::new());
        for remark in &it.review.remarks()[..played.count()] {
            game.replay(remark.played);
            judged.extend(Judged::of(&game, remark.finding.as_ref()));
        }
        judged
    }
}
