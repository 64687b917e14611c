//! The analysis board: a record on which any move can be tried, and is answered by the coach.

mod editing;
mod preview;

pub use editing::StudyEdit;
pub use preview::Preview;

use super::analyst::Analyst;
use super::viewer::Viewer;
use super::{Blind, GameView, Help, Input, JudgedMove, Note, Tick, ViewAction};
use crate::coach::Coach;
use crate::notation::{NodeId, Record};
use crate::rules::{Move, Rules, Side};
use editing::History;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyKind {
    /// What was played stays its main line.
    Game,
    /// It is still to be finished, so it can only be looked at, and under its blindfold.
    Unfinished(Blind),
    /// Nothing was played, so the first line that is tried is the main one.
    Position,
}

pub struct Study {
    record: Record,
    kind: StudyKind,
    viewer: Viewer,
    analyst: Analyst,
    /// The learner's, if it is their game.
    side: Option<Side>,
    preview: Option<Preview>,
    history: History,
    judged: Vec<JudgedMove>,
    /// A review was asked for and nothing done since, so its end may lead to its first turning point.
    awaits_review: bool,
    /// The move on show was made by hand, so it is answered even if it is the game's own.
    was_tried: bool,
    coach_may_speak: bool,
}

impl Study {
    pub fn new(record: Record, kind: StudyKind, side: Option<Side>) -> Study {
        let node = if kind == StudyKind::Game { Record::ROOT } else { record.main_end() };
        Study {
            viewer: Viewer::new(&record, node),
            record,
            kind,
            analyst: Analyst::default(),
            side,
            preview: None,
            history: History::default(),
            judged: Vec::new(),
            awaits_review: false,
            was_tried: false,
            coach_may_speak: true,
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn kind(&self) -> StudyKind {
        self.kind
    }

    pub fn side(&self) -> Option<Side> {
        self.side
    }

    pub fn is_unfinished(&self) -> bool {
        matches!(self.kind, StudyKind::Unfinished(_))
    }

    pub fn game_view(&self) -> GameView<'_> {
        GameView {
            record: &self.record,
            viewer: &self.viewer,
            analyst: &self.analyst,
            preview: self.preview.as_ref(),
            blind: if let StudyKind::Unfinished(blind) = self.kind { blind } else { Blind::Off },
            near: self.side.unwrap_or(Side::White),
            player: self.viewer.game().position().turn(),
            style: None,
            figures: Default::default(),
            warning: None,
            tells_review: true,
        }
    }

    fn was_played(&self, node: NodeId) -> bool {
        self.kind != StudyKind::Position && self.record.is_on_main_line(node)
    }

    /// If the position on show did not come up in the game: the last on the way to it that did.
    pub fn way_back_to_game(&self) -> Option<NodeId> {
        if self.kind == StudyKind::Position {
            return None;
        }
        let path = self.record.path(self.viewer.node());
        let first_tried = path.into_iter().find(|&node| !self.was_played(node))?;
        self.record.node(self.record.node(first_tried).parent).children.first().copied()
    }

    pub fn can_be_reviewed(&self) -> bool {
        let has_moves = self.record.main_end() != Record::ROOT;
        let game_view = self.game_view();
        self.kind != StudyKind::Position && has_moves && game_view.rules() == Rules::Fide && game_view.sees()
    }

    /// The first after the position on show, once the review is done.
    pub fn next_turning_point(&self) -> Option<NodeId> {
        let reviewed = self.analyst.reviewed().filter(|reviewed| reviewed.review.is_done())?;
        let here = reviewed.plies_to(self.way_back_to_game().unwrap_or(self.viewer.node()))?;
        let next = reviewed.review.turning_points(reviewed.side).into_iter().find(|&ply| ply >= here)?;
        Some(reviewed.node(next + 1))
    }

    pub fn look(&mut self, action: ViewAction) {
        self.awaits_review = false;
        self.history.end_note();
        if self.look_at_preview(action) {
            return;
        }
        if let ViewAction::Draw(from, to) = action
            && !self.is_unfinished()
        {
            self.draw((from, to));
        } else if self.viewer.look(action, &self.record) {
            self.leave_position();
        }
    }

    fn leave_position(&mut self) {
        self.analyst.leave_position();
        self.preview = None;
        self.was_tried = false;
    }

    pub fn help(&mut self, help: Help) {
        if help == Help::Review {
            if self.can_be_reviewed() {
                self.analyst.start_review(self.record.main_end(), &self.record, self.side);
                self.awaits_review = true;
            }
        } else if self.game_view().sees() {
            self.awaits_review = false;
            self.preview = None;
            self.analyst.start(help, &mut self.viewer, &self.record, self.side, true);
        }
    }

    pub fn analyst_mut(&mut self) -> &mut Analyst {
        &mut self.analyst
    }

    /// Ends whatever help is on show or being worked out.
    pub fn stop_help(&mut self) {
        self.analyst = Analyst::default();
        self.viewer.hide_help();
        self.preview = None;
    }

    pub fn let_coach_speak(&mut self, may_speak: bool) {
        self.coach_may_speak = may_speak;
        if !may_speak {
            self.analyst.forget_answers_from(Record::ROOT);
        }
    }

    /// Whether the coach would answer the move on show, but must not.
    pub fn is_coach_barred(&self) -> bool {
        !self.coach_may_speak && self.wants_answer()
    }

    pub fn input(&mut self, input: &Input) {
        if matches!(input, Input::Press(..) | Input::Typed(_)) {
            self.awaits_review = false;
        }
        if self.is_unfinished() {
            self.viewer.touch(input);
            return;
        }
        self.leave_preview_by(input);
        self.viewer.touch(input);
        let Some(mv) = self.viewer.take(input, false) else { return };
        let position = self.viewer.game().position();
        match position.play(mv) {
            Ok(_) => self.try_line(self.viewer.node(), &[mv]),
            Err(refusal) => self.viewer.say(Note::Refused(Box::new(position.diagram()), mv, refusal)),
        }
    }

    /// Goes to the end of these legal moves, and adds those that are new.
    fn try_line(&mut self, from: NodeId, line: &[Move]) {
        let before = self.snapshot();
        let mut node = from;
        for &mv in line {
            let parent = if self.kind == StudyKind::Position { node } else { self.record.branching_point(node) };
            node = self.record.child(parent, mv).unwrap_or_else(|| self.record.add(parent, mv));
        }
        self.note_change(before);
        self.look(ViewAction::GoTo(node));
        self.was_tried = true;
    }

    /// A review answers the moves that were played.
    fn wants_answer(&self) -> bool {
        let node = self.viewer.node();
        let is_reviewed = self.analyst.reviewed().is_some_and(|reviewed| reviewed.plies_to(node).is_some());
        let is_a_try = self.was_tried || !self.was_played(node);
        is_a_try
            && !is_reviewed
            && !self.is_unfinished()
            && self.record.start.rules() == Rules::Fide
            && self.viewer.game().last_move().is_some_and(|mv| mv != Move::NULL)
    }

    /// Whether the coach's answer to the move on show is still to come.
    pub fn awaits_answer(&self) -> bool {
        self.coach_may_speak && self.wants_answer() && self.analyst.answer(self.viewer.node()).is_none()
    }

    pub fn is_busy(&self) -> bool {
        self.analyst.is_busy() || self.awaits_answer()
    }

    pub fn tick(&mut self, tick: Tick, coach: &Coach) {
        if self.awaits_answer() {
            self.analyst.work_on_answer(&self.viewer, self.side, tick.until, coach);
        }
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
