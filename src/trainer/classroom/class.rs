//! A teacher's table of the receipts that a class has sent.

use super::ClassroomView;
use crate::content::puzzle::Puzzle;
use crate::i18n::{Msg, say};
use crate::link::{Chat, DamagedReceipt, Homework, ItemTotals, LinkKind, Receipt, find};

/// Homework that was set or collected here.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub id: u32,
    /// `None` if only receipts have been seen.
    pub homework: Option<&'a Homework>,
    pub receipts: &'a [Receipt],
}

impl<'a> Class<'a> {
    /// Empty for a pack of puzzles.
    pub fn title(self) -> &'a str {
        let in_receipts = self.receipts.first().map_or("", |receipt| &receipt.title);
        self.homework.map_or(in_receipts, Homework::title)
    }
}

impl<'a> ClassroomView<'a> {
    pub fn damaged_receipts(self) -> &'a [DamagedReceipt] {
        &self.classroom.damaged_receipts
    }

    /// The puzzles for a teacher to choose from, as they were when their screen was last shown.
    pub fn handout(self) -> &'a [Puzzle] {
        &self.classroom.handout
    }

    /// The latest first.
    pub fn classes(self) -> impl Iterator<Item = Class<'a>> {
        let collected = self.classroom.assignments.iter().rev().filter(|assignment| assignment.is_collected_here());
        collected.map(|assignment| Class {
            id: assignment.id,
            homework: assignment.homework.as_ref(),
            receipts: &assignment.receipts,
        })
    }

    /// The one on show.
    pub fn class(self) -> Option<Class<'a>> {
        self.classes().find(|class| Some(class.id) == self.classroom.class_id).or_else(|| self.classes().next())
    }

    /// Whether a text that was not given to the class screen is for the table all the same. A pupil who pastes the
    /// class's chat wants the homework in it.
    pub(in crate::trainer) fn is_for_the_teacher(self, text: &str) -> bool {
        let Ok(chat) = Chat::read(text) else { return true };
        if chat.receipts.is_empty() && chat.damaged.is_empty() {
            return false;
        }
        let is_in_chat = |class: Class| {
            chat.receipts.iter().any(|receipt| receipt.homework == class.id)
                || chat.homework.iter().any(|homework| homework.id() == class.id)
        };
        let is_pupil = self.classroom.assignments.iter().any(|assignment| assignment.to_do) && self.class().is_none();
        let has_a_link = find(text).any(|found| found.kind != LinkKind::Receipt);
        self.classes().any(is_in_chat) || !(is_pupil || has_a_link)
    }

    /// A name for each item: its number, and its title if that is known.
    pub fn item_names(self, receipts: &[Receipt], homework: Option<&Homework>) -> Vec<String> {
        let items = homework.map(Homework::items).unwrap_or_default();
        let name = |index: usize| match items.get(index) {
            Some(item) => format!("{}. {}", index + 1, self.item_title(item)),
            None => say!(self.cx.texts(), Msg::ClassItem, number = index + 1),
        };
        let count = receipts.iter().map(|receipt| receipt.marks.len()).max().unwrap_or(items.len());
        (0..count).map(name).collect()
    }

    /// A row to a pupil, with each item's stars, and a last row of how many stumbled.
    pub fn marks_table(self, receipts: &[Receipt], homework: Option<&Homework>) -> Vec<Vec<String>> {
        let texts = self.cx.texts();
        let items = self.item_names(receipts, homework);
        let heads = [Msg::ColumnProfile, Msg::ColumnHomework, Msg::ColumnDone, Msg::ColumnTotal, Msg::ColumnStars];
        let heads = heads.map(|msg| texts.get(msg));
        let mut rows = vec![[heads.as_slice(), &items].concat()];
        for receipt in receipts {
            let mut row = vec![receipt.label(receipts), self.homework_title(&receipt.title)];
            row.extend([receipt.done(), receipt.marks.len(), receipt.stars()].map(|figure| figure.to_string()));
            for index in 0..items.len() {
                let result = receipt.marks.get(index).copied().unwrap_or_default();
                row.push(if result.is_tried() { result.stars.to_string() } else { String::new() });
            }
            rows.push(row);
        }
        let mut stumbled = vec![String::new(); heads.len()];
        stumbled[0] = texts.get(Msg::ColumnStumbled);
        stumbled.extend((0..items.len()).map(|index| ItemTotals::of(receipts, index).stumbled.to_string()));
        rows.push(stumbled);
        rows
    }
}
