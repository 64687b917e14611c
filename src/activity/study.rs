//! A record that has been opened. Moves made on it are analysis: its own moves and result never change.

use super::analyst::Analyst;
use super::viewer::Viewer;
use super::{Blind, GameView, Help, Input, JudgedMove, Note, Tick, ViewAction};
use crate::coach::Coach;
use crate::notation::Record;
use crate::rules::Side;

pub struct Study {
    record: Record,
    viewer: Viewer,
    analyst: Analyst,
    /// The learner's side in it, if the opponent was the computer.
    side: Option<Side>,
    /// A game that is still to be finished can only be looked at, and under its blindfold.
    unfinished: Option<Blind>,
    judged: Vec<JudgedMove>,
    /// A review was asked for and nothing done since, so its end may lead to its first turning point.
    awaits_review: bool,
}

impl Study {
    pub fn new(record: Record, side: Option<Side>, unfinished: Option<Blind>) -> Study {
        let viewer = Viewer::new(&record, if unfinished.is_some() { record.main_end() } else { Record::ROOT });
        Study {
            record,
            viewer,
            analyst: Analyst::default(),
            side,
            unfinished,
            judged: Vec::new(),
            awaits_review: false,
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_unfinished(&self) -> bool {
        self.unfinished.is_some()
    }

    pub fn game_view(&self) -> GameView<'_> {
        GameView {
            record: &self.record,
            viewer: &self.viewer,
            analyst: &self.analyst,
            blind: self.unfinished.unwrap_or_default(),
            near: self.side.unwrap_or(Side::White),
            player: self.viewer.game().position().turn(),
            style: None,
            figures: Default::default(),
            warning: None,
            tells_review: true,
        }
    }

    pub fn look(&mut self, action: ViewAction) {
        self.awaits_review = false;
        if self.viewer.look(action, &self.record) {
            self.analyst.leave_position();
        }
    }

    pub fn help(&mut self, help: Help) {
        if self.game_view().sees() {
            self.analyst.start(help, &mut self.viewer, &self.record, self.side, true);
            self.awaits_review = help == Help::Review;
        }
    }

    pub fn analyst_mut(&mut self) -> &mut Analyst {
        &mut self.analyst
    }

    /// Ends whatever help is on show or being worked out.
    pub fn stop_help(&mut self) {
        self.analyst = Analyst::default();
        self.viewer.hide_help();
    }

    /// Returns whether the record has a new move.
    pub fn input(&mut self, input: &Input) -> bool {
        self.viewer.touch(input);
        if matches!(input, Input::Press(..)) {
            self.awaits_review = false;
        }
        if self.is_unfinished() {
            return false;
        }
        let Some(mv) = self.viewer.take(input, false) else { return false };
        let position = self.viewer.game().position();
        if let Err(refusal) = position.play(mv) {
            self.viewer.say(Note::Refused(Box::new(position.diagram()), mv, refusal));
            return false;
        }
        let length = self.record.len();
        let parent = self.record.branching_point(self.viewer.node());
        let node = self.record.child(parent, mv).unwrap_or_else(|| self.record.add(parent, mv));
        self.look(ViewAction::GoTo(node));
        self.record.len() > length
    }

    pub fn is_busy(&self) -> bool {
        self.analyst.is_busy()
    }

    pub fn tick(&mut self, tick: Tick, coach: &Coach) {
        self.judged.extend(self.analyst.tick(tick, &mut self.viewer, &self.record, coach));
        if self.awaits_review
            && let Some(reviewed) = self.analyst.reviewed()
            && reviewed.review.is_done()
        {
            let first = reviewed.review.turning_points(reviewed.side).first().map(|ply| reviewed.node(ply + 1));
            self.look(ViewAction::GoTo(first.unwrap_or(self.viewer.node())));
        }
    }

    pub fn take_judged(&mut self) -> Vec<JudgedMove> {
        std::mem::take(&mut self.judged)
    }
}
