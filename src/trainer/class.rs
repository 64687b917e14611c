//! A teacher's table of the receipts that a class has sent.

use super::{IncomingFile, Screen, Trainer};
use crate::i18n::say;
use crate::link::{Chat, DamagedReceipt, Homework, ItemResult, ItemTotals, LinkKind, Receipt, find};
use crate::notation::{Limit, TextReader};
use crate::storage::homework::Assignment;
use std::io::Read;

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

impl Trainer {
    pub fn damaged_receipts(&self) -> &[DamagedReceipt] {
        &self.session.damaged
    }

    /// The latest first.
    pub fn classes(&self) -> impl Iterator<Item = Class<'_>> {
        let collected = self.session.homework.iter().rev().filter(|assignment| assignment.is_collected_here());
        collected.map(|assignment| Class {
            id: assignment.id,
            homework: assignment.homework.as_ref(),
            receipts: &assignment.receipts,
        })
    }

    /// The one on show.
    pub fn class(&self) -> Option<Class<'_>> {
        self.classes().find(|class| Some(class.id) == self.session.place.class).or_else(|| self.classes().next())
    }

    /// The error is in words.
    pub fn text_of_chat(&self, file: impl Read) -> Result<String, String> {
        let mut text = Vec::new();
        let read = TextReader::new(file, self.encoding).take(Limit::Chat.max() as u64 + 1).read_to_end(&mut text);
        read.map_err(|error| say!(self.texts, "pgn-io", text = error.to_string()))?;
        Limit::Chat.check(text.len()).map_err(|limit| self.texts.of(&limit))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// A file that is not `meant` as a chat to collect from is opened as a pasted text is.
    pub(super) fn read_chat(&mut self, file: IncomingFile, meant: bool) {
        match self.text_of_chat(file.contents) {
            Err(cause) => self.tell(cause),
            Ok(text) if meant => self.collect(&text),
            Ok(text) => self.open_sent(&text).unwrap_or_else(|cause| self.tell(cause)),
        }
    }

    /// Whether a text that was not given to the class screen is for the table all the same. A pupil who pastes the
    /// class's chat wants the homework in it.
    pub(super) fn is_for_the_teacher(&self, text: &str) -> bool {
        let Ok(chat) = Chat::read(text) else { return true };
        if chat.receipts.is_empty() && chat.damaged.is_empty() {
            return false;
        }
        let is_in_chat = |class: Class| {
            chat.receipts.iter().any(|receipt| receipt.homework == class.id)
                || chat.homework.iter().any(|homework| homework.id() == class.id)
        };
        let is_pupil = self.session.homework.iter().any(|assignment| assignment.to_do) && self.class().is_none();
        let has_a_link = find(text).any(|found| found.kind != LinkKind::Receipt);
        self.classes().any(is_in_chat) || !(is_pupil || has_a_link)
    }

    pub(super) fn collect(&mut self, text: &str) {
        let Chat { mut receipts, damaged, homework } = match Chat::read(text) {
            Ok(chat) if chat.receipts.is_empty() && chat.damaged.is_empty() => {
                return self.tell(self.texts.get("class-none"));
            }
            Ok(chat) => chat,
            Err(limit) => return self.tell(self.texts.of(&limit)),
        };
        self.session.place.class = receipts.last().map(|receipt| receipt.homework).or(self.session.place.class);
        while let Some(id) = receipts.first().map(|receipt| receipt.homework) {
            let class: Vec<Receipt> = receipts.extract_if(.., |receipt| receipt.homework == id).collect();
            self.amend_assignment(id, |assignment| {
                if assignment.homework.is_none() {
                    assignment.homework = homework.iter().find(|linked| linked.id() == id).cloned();
                }
                for receipt in class {
                    receipt.join(&mut assignment.receipts);
                }
            });
        }
        self.session.damaged = damaged;
        self.go_to(Screen::Class);
    }

    /// Homework that was set here stays, so that its link can be had again.
    pub(super) fn drop_class(&mut self) {
        if let Some(id) = self.class().map(|class| class.id) {
            self.amend_assignment(id, |assignment: &mut Assignment| assignment.receipts.clear());
        }
        self.session.damaged.clear();
    }

    /// A name for each item: its number, and its title if that is known.
    pub fn item_names(&self, class: &[Receipt], homework: Option<&Homework>) -> Vec<String> {
        let name = |index: usize| match homework.and_then(|homework| homework.items().get(index)) {
            Some(item) => format!("{}. {}", index + 1, self.item_title(item)),
            None => say!(self.texts, "class-item", number = index + 1),
        };
        let count = class.iter().map(|receipt| receipt.marks.len()).max();
        (0..count.or(homework.map(|homework| homework.items().len())).unwrap_or(0)).map(name).collect()
    }

    /// A row to a pupil, with each item's stars, and a last row of how many stumbled.
    pub fn marks_table(&self, class: &[Receipt], homework: Option<&Homework>) -> Vec<Vec<String>> {
        let items = self.item_names(class, homework);
        let columns = ["profile", "homework", "done", "total", "stars"];
        let heads = columns.map(|column| self.texts.get(&format!("column-{column}")));
        let mut rows = vec![[heads.as_slice(), &items].concat()];
        for receipt in class {
            let mut row = vec![receipt.label(class), self.homework_title(&receipt.title)];
            row.extend([receipt.done(), receipt.marks.len(), receipt.stars()].map(|figure| figure.to_string()));
            for index in 0..items.len() {
                let mark: ItemResult = receipt.marks.get(index).copied().unwrap_or_default();
                row.push(if mark.is_tried() { mark.stars.to_string() } else { String::new() });
            }
            rows.push(row);
        }
        let mut stumbled = vec![String::new(); heads.len()];
        stumbled[0] = self.texts.get("column-stumbled");
        stumbled.extend((0..items.len()).map(|index| ItemTotals::of(class, index).stumbled.to_string()));
        rows.push(stumbled);
        rows
    }
}
