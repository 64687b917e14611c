//! A cursor on a record, with all that is laid over the board. It is only ever lent a record to read.

use super::{Hand, Input, Note};
use crate::notation::drawings::{self, Drawing};
use crate::notation::{NodeId, Record};
use crate::rules::{Game, Move, Square};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewAction {
    Back,
    Forward,
    Start,
    /// The end of the main line.
    End,
    GoTo(NodeId),
    Flip,
    /// XiangQi eyes, attacked squares, and drawing with a plain drag are each switched on or off.
    Eyes,
    Threats,
    Pen,
    /// Shows one more move of the line that the review gives here, and after its last the game again.
    Line,
    /// The same, of the engine's line with this index.
    EngineLine(usize),
    /// An arrow, or for one square a circle. Drawing it again rubs it out.
    Draw(Square, Square),
}

pub struct Viewer {
    node: NodeId,
    /// Where `Forward` leads.
    tip: NodeId,
    game: Game,
    flipped: bool,
    eyes: bool,
    threats: bool,
    pen: bool,
    drawings: BTreeMap<NodeId, Vec<Drawing>>,
    hand: Hand,
    note: Option<Note>,
}

impl Viewer {
    pub fn new(record: &Record, node: NodeId) -> Viewer {
        Viewer {
            node,
            tip: record.line_after(node).last().unwrap_or(node),
            game: record.game_at(node),
            flipped: false,
            eyes: false,
            threats: false,
            pen: false,
            drawings: BTreeMap::new(),
            hand: Hand::default(),
            note: None,
        }
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    pub fn tip(&self) -> NodeId {
        self.tip
    }

    /// The game up to the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_flipped(&self) -> bool {
        self.flipped
    }

    pub fn has_eyes(&self) -> bool {
        self.eyes
    }

    pub fn shows_threats(&self) -> bool {
        self.threats
    }

    pub fn has_pen(&self) -> bool {
        self.pen
    }

    pub(super) fn drawings(&self) -> &[Drawing] {
        self.drawings.get(&self.node).map_or(&[], Vec::as_slice)
    }

    /// A copy of the record with all that has been drawn on it.
    pub fn with_drawings(&self, record: &Record) -> Record {
        let mut record = record.clone();
        let rules = self.game.rules();
        for (&node, drawn) in self.drawings.range(..record.len()) {
            let comment = &mut record.node_mut(node).comment;
            for &drawing in drawn {
                if !drawings::read(comment, rules).contains(&drawing) {
                    *comment = drawings::toggled(comment, drawing, rules);
                }
            }
        }
        record
    }

    pub(super) fn hand(&self) -> &Hand {
        &self.hand
    }

    pub(super) fn note(&self) -> Option<&Note> {
        self.note.as_ref()
    }

    pub(super) fn say(&mut self, note: Note) {
        self.note = Some(note);
    }

    pub(super) fn hide_help(&mut self) {
        self.threats = false;
        self.note = None;
    }

    /// Returns whether another position is on show.
    pub(super) fn look(&mut self, action: ViewAction, record: &Record) -> bool {
        let mut node = self.node;
        match action {
            ViewAction::Back => node = record.node(node).parent,
            ViewAction::Forward => node = record.path(self.tip).get(self.game.moves().len()).copied().unwrap_or(node),
            ViewAction::Start => node = Record::ROOT,
            ViewAction::End => node = record.main_end(),
            ViewAction::GoTo(wanted) if record.contains(wanted) => node = wanted,
            ViewAction::GoTo(_) => {}
            ViewAction::Flip => self.flipped = !self.flipped,
            ViewAction::Eyes => self.eyes = !self.eyes,
            ViewAction::Threats => self.threats = !self.threats,
            ViewAction::Pen => self.pen = !self.pen,
            // Only the analysis board has lines.
            ViewAction::Line | ViewAction::EngineLine(_) => {}
            ViewAction::Draw(from, to) => self.toggle_drawing((from, to)),
        }
        let has_moved = node != self.node;
        if has_moved {
            self.go_to(node, record);
        }
        has_moved
    }

    fn toggle_drawing(&mut self, drawing: Drawing) {
        let drawn = self.drawings.entry(self.node).or_default();
        if let Some(index) = drawn.iter().position(|&other| other == drawing) {
            drawn.remove(index);
        } else {
            drawn.push(drawing);
        }
    }

    /// Stays on the line that was being followed, if `node` is on it.
    pub(super) fn go_to(&mut self, node: NodeId, record: &Record) {
        let on_the_line = record.contains(self.tip) && (node == Record::ROOT || record.path(self.tip).contains(&node));
        let from = if on_the_line { self.tip } else { node };
        self.tip = record.line_after(from).last().unwrap_or(from);
        self.node = node;
        self.game = record.game_at(node);
        self.hand.clear();
        self.note = None;
    }

    /// The record has grown at the end of the line that is being followed.
    pub(super) fn extend(&mut self, record: &Record) {
        self.tip = record.line_after(self.tip).last().unwrap_or(self.tip);
    }

    /// A touch wipes the drawings and the last remark.
    pub(super) fn touch(&mut self, input: &Input) {
        if matches!(input, Input::Press(..) | Input::Cancel) {
            self.drawings.remove(&self.node);
            self.note = None;
        }
    }

    /// The move that this input completes, legal or not. On an `unseen` board any square may be picked up.
    pub(super) fn take(&mut self, input: &Input, unseen: bool) -> Option<Move> {
        self.hand.unseen = unseen;
        match self.hand.take(input, &self.game.position().diagram()) {
            Ok(completed) => completed,
            Err(note) => {
                self.say(note);
                None
            }
        }
    }
}
