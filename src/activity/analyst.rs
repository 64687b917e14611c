//! Help with what a viewer has on show: a hint, the coach's review, its answer to one move, and the engine's lines.

use super::reviewing::{JudgedMove, Reviewed, Reviewing};
use super::viewer::Viewer;
use super::{Note, Tick};
use crate::coach::{Advice, Coach, CoachTask, Remark, advise, remark_on_last_move};
use crate::engine::TopLines;
use crate::notation::{NodeId, Record};
use crate::rules::{Game, Rules, Side};
use std::collections::BTreeMap;
use web_time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// Each time one step more: what is threatened, which piece, and the move with its reason.
    Hint,
    Review,
    /// Switches the engine's lines on or off.
    Evaluate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HintStep {
    Situation,
    Piece,
    Move,
    /// The move alone, which gives no hidden piece away.
    Arrow,
}

/// The engine's lines in whatever position is on show.
#[derive(Default)]
struct LiveLines {
    found: TopLines,
    task: Option<CoachTask<TopLines>>,
}

#[derive(Default)]
pub struct Analyst {
    hint: Option<CoachTask<Option<Advice>>>,
    hint_step: Option<HintStep>,
    advice: Option<Advice>,
    reviewing: Option<Reviewing>,
    lines: Option<LiveLines>,
    /// The coach's remarks on moves that no review covers, by the nodes that they lead to.
    answers: BTreeMap<NodeId, Remark>,
    answering: Option<CoachTask<Option<Remark>>>,
}

impl Analyst {
    pub const LINES: usize = 3;

    /// `side` is the learner's, or `None` for both.
    pub(super) fn start(&mut self, help: Help, viewer: &mut Viewer, record: &Record, side: Option<Side>, sees: bool) {
        let is_fide = record.start.rules() == Rules::Fide;
        match help {
            Help::Hint => self.next_hint(viewer, is_fide, sees),
            _ if !is_fide => {}
            Help::Review => self.start_review(viewer.tip(), record, side),
            Help::Evaluate if self.evaluates() => self.lines = None,
            Help::Evaluate => self.lines = Some(LiveLines::default()),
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

    /// Reviews the line that ends at `tip`, unless that is the one under review.
    pub(super) fn start_review(&mut self, tip: NodeId, record: &Record, side: Option<Side>) {
        if tip != Record::ROOT && self.reviewing.as_ref().is_none_or(|reviewing| reviewing.tip() != Some(tip)) {
            self.reviewing = Some(Reviewing::new(tip, record, side));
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
        self.answering = None;
        if let Some(lines) = &mut self.lines {
            *lines = LiveLines::default();
        }
    }

    /// Withdraws all that it has asked of the engine. The next tick asks again.
    pub fn rest(&mut self) {
        self.answering = None;
        if let Some(lines) = &mut self.lines {
            lines.task = None;
        }
        if let Some(reviewing) = &mut self.reviewing {
            reviewing.rest();
        }
    }

    pub(super) fn answer(&self, node: NodeId) -> Option<&Remark> {
        self.answers.get(&node)
    }

    pub(super) fn answer_count(&self) -> usize {
        self.answers.len()
    }

    pub(super) fn forget_answers_from(&mut self, first: NodeId) {
        self.answers.retain(|&node, _| node < first);
        self.answering = None;
    }

    /// To the move on show. `side` is the learner's.
    pub(super) fn work_on_answer(&mut self, viewer: &Viewer, side: Option<Side>, until: Instant, coach: &Coach) {
        let task = self.answering.get_or_insert_with(|| {
            let game = viewer.game().clone();
            CoachTask::new(async move |coach, meter| remark_on_last_move(game, side, coach, meter).await)
        });
        if let Some(remark) = task.run_until(until, coach) {
            self.answering = None;
            self.answers.extend(remark.map(|remark| (viewer.node(), remark)));
        }
    }

    pub fn drop_review(&mut self) {
        self.reviewing = None;
    }

    pub(super) fn hinted(&self) -> Option<(HintStep, &Advice)> {
        self.hint_step.zip(self.advice.as_ref())
    }

    pub fn reviewed(&self) -> Option<Reviewed<'_>> {
        self.reviewing.as_ref().map(Reviewing::reviewed)
    }

    pub fn reviewing_mut(&mut self) -> Option<&mut Reviewing> {
        self.reviewing.as_mut()
    }

    pub fn evaluates(&self) -> bool {
        self.lines.is_some()
    }

    /// As far as they have been found.
    pub(super) fn top_lines(&self) -> Option<&TopLines> {
        self.lines.as_ref().map(|lines| &lines.found)
    }

    /// Whether it shows, or is working out, anything about the position on show.
    pub(super) fn advises(&self) -> bool {
        self.hint_step.is_some() || self.lines.is_some()
    }

    pub(super) fn is_searching(&self) -> bool {
        self.hint.is_some()
            || self.answering.is_some()
            || self.reviewed().is_some_and(|reviewed| !reviewed.review.is_done())
    }

    pub fn is_busy(&self) -> bool {
        self.is_searching() || self.top_lines().is_some_and(|found| !found.has(Analyst::LINES))
    }

    fn find_lines(&mut self, game: &Game, until: Instant, coach: &Coach) {
        let Some(lines) = self.lines.as_mut().filter(|lines| !lines.found.has(Analyst::LINES)) else { return };
        let task = lines.task.get_or_insert_with(|| {
            let found = lines.found.clone();
            let game = game.clone();
            CoachTask::new(async move |coach, meter| found.with_next(&game, &coach.engine, meter).await)
        });
        if let Some(found) = task.run_until(until, coach) {
            *lines = LiveLines { found, task: None };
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
        // The learner waits for the answer to their move before anything else.
        if self.answering.is_some() {
            return Vec::new();
        }
        self.find_lines(viewer.game(), tick.until, coach);
        if let Some(reviewing) = &mut self.reviewing
            && !reviewing.reviewed().review.is_done()
        {
            reviewing.run_until(tick.until, coach);
            if reviewing.reviewed().review.is_done() {
                return reviewing.judge_main_line(record);
            }
        }
        Vec::new()
    }
}
