//! A review that is under way or done, laid on the record that it is of.

use crate::coach::{Coach, CoachTask, Finding, Remark, Review, StoredReview};
use crate::engine::Engine;
use crate::learner::Evidence;
use crate::notation::{NodeId, Record};
use crate::rules::{Differences, Game, Move, Side, eyes};
use web_time::Instant;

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

pub struct Reviewing {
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
    /// Of the line that ends at `tip`.
    pub(super) fn new(tip: NodeId, record: &Record, side: Option<Side>) -> Reviewing {
        Reviewing {
            review: Review::new(record.game_at(tip), side),
            path: record.path(tip),
            side,
            task: None,
            stored: None,
        }
    }

    pub(super) fn tip(&self) -> Option<NodeId> {
        self.path.last().copied()
    }

    pub(super) fn reviewed(&self) -> Reviewed<'_> {
        Reviewed { review: &self.review, side: self.side, path: &self.path }
    }

    pub(super) fn rest(&mut self) {
        self.task = None;
    }

    /// If it has just begun, it goes on from what `earlier` has of its game.
    pub fn recall(&mut self, engine: &Engine, earlier: impl FnOnce(&Game) -> Option<StoredReview>) {
        if self.stored.is_some() {
            return;
        }
        let is_recalled = earlier(self.review.game()).map(|stored| self.review.recall(stored, engine));
        self.task = None;
        self.stored = Some(match is_recalled {
            Some(false) => ReviewOnFile::Weaker,
            Some(true) | None => ReviewOnFile::Searches(self.review.searches()),
        });
    }

    /// The review, if it is time to store it.
    pub fn take_unstored(&mut self) -> Option<&Review> {
        let searches = self.review.searches();
        let is_done = self.review.is_done();
        let is_due = match self.stored? {
            ReviewOnFile::Final => false,
            ReviewOnFile::Weaker => is_done,
            ReviewOnFile::Searches(0) => searches > 0,
            ReviewOnFile::Searches(stored) => is_done || searches >= stored + MOST_UNSTORED,
        };
        if !is_due {
            return None;
        }
        self.stored = Some(if is_done { ReviewOnFile::Final } else { ReviewOnFile::Searches(searches) });
        Some(&self.review)
    }

    /// Works on the review until it is done or the time is up.
    pub(super) fn run_until(&mut self, until: Instant, coach: &Coach) {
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
    pub(super) fn judge_main_line(&self, record: &Record) -> Vec<JudgedMove> {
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
