//! A teacher's table of the receipts that a class has sent.

use super::{Incoming, Screen, Trainer};
use crate::i18n::say;
use crate::link::{Chat, Homework, Kind, Receipt, Spoilt, Tally, find};
use crate::notation::{Limit, TextReader};
use std::io::Read;

impl Trainer {
    pub fn spoilt_receipts(&self) -> &[Spoilt] {
        &self.session.spoilt
    }

    /// The receipts of each homework that has any, the latest first.
    pub fn classes(&self) -> impl Iterator<Item = &[Receipt]> {
        self.session.homework.iter().rev().map(|it| it.receipts.as_slice()).filter(|class| !class.is_empty())
    }

    /// The receipts on show, with their homework if it is known here.
    pub fn class(&self) -> Option<(&[Receipt], Option<&Homework>)> {
        let is_chosen = |class: &&[Receipt]| Some(class[0].homework) == self.session.place.class;
        let class = self.classes().find(is_chosen).or_else(|| self.classes().next())?;
        Some((class, self.known_homework(class[0].homework)))
    }

    /// The error is in words.
    pub fn text_of_chat(&self, file: impl Read) -> Result<String, String> {
        let mut text = Vec::new();
        let read = TextReader::new(file, self.encoding).take(Limit::Chat.max() as u64 + 1).read_to_end(&mut text);
        read.map_err(|error| say!(self.texts, "pgn-io", text = error.to_string()))?;
        Limit::Chat.check(text.len()).map_err(|limit| self.texts.of(&limit))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// A file that is not `meant` as a chat, and has no receipt, holds a link.
    pub(super) fn read_chat(&mut self, file: Incoming, meant: bool) {
        match self.text_of_chat(file.contents) {
            Err(cause) => self.tell(cause),
            Ok(text) if meant || find(&text).any(|found| found.kind == Kind::Receipt) => self.collect(&text),
            Ok(text) => self.open_sent(&text).unwrap_or_else(|cause| self.tell(cause)),
        }
    }

    pub(super) fn collect(&mut self, text: &str) {
        let Chat { mut receipts, spoilt, homework } = match Chat::read(text) {
            Ok(chat) if chat.receipts.is_empty() && chat.spoilt.is_empty() => {
                return self.tell(self.texts.get("class-none"));
            }
            Ok(chat) => chat,
            Err(limit) => return self.tell(self.texts.of(&limit)),
        };
        self.session.place.class = receipts.last().map(|receipt| receipt.homework).or(self.session.place.class);
        while let Some(id) = receipts.first().map(|receipt| receipt.homework) {
            self.amend_assignment(id, |it| {
                it.homework = it.homework.take().or_else(|| homework.iter().find(|it| it.id() == id).cloned());
                for receipt in receipts.extract_if(.., |receipt| receipt.homework == id) {
                    receipt.join(&mut it.receipts);
                }
            });
        }
        self.session.spoilt = spoilt;
        self.go_to(Screen::Class);
    }

    pub(super) fn drop_class(&mut self) {
        if let Some(id) = self.class().map(|(class, _)| class[0].homework) {
            self.amend_assignment(id, |it| it.receipts.clear());
        }
        self.session.spoilt.clear();
    }

    /// A name for each item: its number, and its title if that is known.
    pub fn item_names(&self, class: &[Receipt], homework: Option<&Homework>) -> Vec<String> {
        let name = |index: usize| match homework.and_then(|homework| homework.items().get(index)) {
            Some(item) => format!("{}. {}", index + 1, self.item_title(item)),
            None => say!(self.texts, "class-item", number = index + 1),
        };
        (0..class.iter().map(|receipt| receipt.marks.len()).max().unwrap_or(0)).map(name).collect()
    }

    /// A row to a pupil, with each item's stars, and a last row of how many stumbled.
    pub fn marks_table(&self, class: &[Receipt], homework: Option<&Homework>) -> Vec<Vec<String>> {
        let (items, t) = (self.item_names(class, homework), &self.texts);
        let heads = ["profile", "homework", "done", "total", "stars"].map(|column| t.get(&format!("column-{column}")));
        let mut rows = vec![[heads.as_slice(), &items].concat()];
        for receipt in class {
            let figures = [receipt.done(), receipt.marks.len(), receipt.stars()].map(|figure| figure.to_string());
            let stars = |index| {
                receipt
                    .marks
                    .get(index)
                    .filter(|mark: &&crate::link::Mark| mark.is_tried())
                    .map(|mark| mark.stars.to_string())
            };
            let row = [receipt.label(class), self.homework_title(&receipt.title)].into_iter().chain(figures);
            rows.push(row.chain((0..items.len()).map(|index| stars(index).unwrap_or_default())).collect());
        }
        let stumbled = (0..items.len()).map(|index| Tally::of(class, index).stumbled.to_string());
        rows.push([t.get("column-stumbled")].into_iter().chain(vec![String::new(); 4]).chain(stumbled).collect());
        rows
    }
}
