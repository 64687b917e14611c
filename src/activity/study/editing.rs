//! Notes, drawings and the order of variations. Each change can be undone.

use super::{Study, StudyKind};
use crate::notation::drawings::{self, Drawing};
use crate::notation::{NodeId, Record};

const MOST_UNDONE: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StudyEdit {
    /// The words on a move. While they are being typed, all of them are one change.
    Note(NodeId, String),
    /// These two are of the variation on show.
    Delete,
    Promote,
    Undo,
}

pub(super) struct Snapshot {
    record: Record,
    node: NodeId,
}

#[derive(Default)]
pub(super) struct History {
    earlier: Vec<Snapshot>,
    /// The move whose note was the last change.
    noting: Option<NodeId>,
    is_unsaved: bool,
}

impl History {
    pub(super) fn end_note(&mut self) {
        self.noting = None;
    }
}

impl Study {
    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot { record: self.record.clone(), node: self.viewer.node() }
    }

    pub(super) fn note_change(&mut self, before: Snapshot) {
        if before.record.shape() == self.record.shape() {
            return;
        }
        if self.history.earlier.len() == MOST_UNDONE {
            self.history.earlier.remove(0);
        }
        self.history.earlier.push(before);
        self.history.is_unsaved = true;
    }

    /// Whether the record has changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.history.is_unsaved)
    }

    pub fn can_undo(&self) -> bool {
        !self.history.earlier.is_empty()
    }

    /// Takes in what another record of this game has. Nothing before that can be undone, which would lose it.
    pub fn graft(&mut self, other: &Record) {
        if self.record.graft(other) {
            self.history.earlier.clear();
            self.viewer.extend(&self.record);
        }
    }

    /// The moves on the way to the position on show that were not played, the latest first.
    fn tried_moves(&self) -> impl Iterator<Item = NodeId> {
        self.record.path(self.viewer.node()).into_iter().rev().take_while(|&node| !self.was_played(node))
    }

    fn siblings(&self, node: NodeId) -> &[NodeId] {
        &self.record.node(self.record.node(node).parent).children
    }

    /// The move at which the line on show last branched off or, if it never did, the move on show.
    fn deletable(&self) -> Option<NodeId> {
        self.tried_moves().find(|&node| self.siblings(node).len() > 1).or(self.tried_moves().next())
    }

    /// The last move on the way that can go ahead of its siblings, and its place then.
    fn promotable(&self) -> Option<(NodeId, usize)> {
        self.tried_moves().find_map(|node| {
            let siblings = self.siblings(node);
            let first_place = usize::from(self.was_played(siblings[0]));
            (siblings[first_place] != node).then_some((node, first_place))
        })
    }

    pub fn can_delete(&self) -> bool {
        !self.is_unfinished() && self.deletable().is_some()
    }

    pub fn can_promote(&self) -> bool {
        !self.is_unfinished() && self.promotable().is_some()
    }

    pub fn edit(&mut self, edit: StudyEdit) {
        if matches!(self.kind, StudyKind::Unfinished(_)) {
            return;
        }
        self.awaits_review = false;
        let before = self.snapshot();
        let noting = self.history.noting.take();
        match edit {
            StudyEdit::Note(node, words) if self.record.contains(node) => {
                let noted = self.record.node_mut(node);
                noted.comment = drawings::with_words(&format!("{} {}", noted.lead, noted.comment), &words);
                noted.lead.clear();
                self.history.noting = Some(node);
                if noting == Some(node) && self.can_undo() {
                    self.history.is_unsaved = true;
                    return;
                }
            }
            StudyEdit::Note(..) => {}
            StudyEdit::Delete => {
                let Some(node) = self.deletable() else { return };
                self.record.remove(node);
                self.show_again(self.record.node(node).parent);
            }
            StudyEdit::Promote => {
                let Some((node, place)) = self.promotable() else { return };
                self.record.reorder(node, place);
            }
            StudyEdit::Undo => return self.undo(),
        }
        self.note_change(before);
    }

    fn undo(&mut self) {
        let Some(Snapshot { record, node }) = self.history.earlier.pop() else { return };
        self.record = record;
        self.history.is_unsaved = true;
        // New moves will get the ids that have just become free.
        self.analyst.forget_answers_from(self.record.len());
        self.show_again(node);
    }

    fn show_again(&mut self, node: NodeId) {
        self.viewer.go_to(node, &self.record);
        self.leave_position();
    }

    pub(super) fn draw(&mut self, drawing: Drawing) {
        let before = self.snapshot();
        let rules = self.record.start.rules();
        let node = self.record.node_mut(self.viewer.node());
        node.comment = drawings::toggled(&node.comment, drawing, rules);
        self.note_change(before);
    }
}
