//! How far a pupil is with their homework.

use super::ClassroomView;
use crate::activity::drill::DrillSubject;
use crate::i18n::{Msg, say};
use crate::link::{Homework, Item, ItemResult, Receipt};

impl<'a> ClassroomView<'a> {
    /// The one that was opened last.
    pub fn homework(self) -> Option<&'a Homework> {
        self.known_homework(self.classroom.homework_id?)
    }

    pub fn known_homework(self, id: u32) -> Option<&'a Homework> {
        self.classroom.assignments.iter().find(|assignment| assignment.id == id)?.homework.as_ref()
    }

    /// Finished homework is still to do until its receipt has been copied.
    pub fn homework_to_do(self) -> impl Iterator<Item = &'a Homework> {
        let all = self.classroom.assignments.iter();
        let open = all.filter(|assignment| assignment.to_do && assignment.handed_in != Some(true));
        open.filter_map(|assignment| assignment.homework.as_ref())
    }

    /// Whether every item that this version has is done.
    pub fn is_finished(self, homework: &Homework) -> bool {
        homework.items().iter().all(|item| !self.has_item(item) || self.item_result(item).is_done())
    }

    /// False for a teacher's own lesson, and for whatever only a later version has.
    pub fn has_item(self, item: &Item) -> bool {
        match item {
            Item::Lesson(id) => self.cx.curriculum().lesson(id).is_some(),
            Item::Drill(id) => DrillSubject::shared(id).is_some(),
            puzzle => puzzle.puzzle().is_some(),
        }
    }

    pub fn item_title(self, item: &Item) -> String {
        let texts = self.cx.texts();
        let title = match item {
            Item::Lesson(id) => self.cx.curriculum().lesson(id).map(|lesson| texts.of(&lesson.title)),
            Item::Drill(id) => {
                DrillSubject::shared(id).map(|subject| say!(texts, Msg::DrillOf, skill = texts.of(&subject)))
            }
            puzzle => puzzle.puzzle().map(|puzzle| texts.of(puzzle)),
        };
        title.unwrap_or_else(|| texts.get(Msg::ItemMissing))
    }

    pub fn homework_title(self, title: &str) -> String {
        if title.is_empty() { self.cx.texts().get(Msg::HomeworkPack) } else { title.to_owned() }
    }

    /// Work from before the homework was set counts too.
    pub fn item_result(self, item: &Item) -> ItemResult {
        let progress = self.cx.progress();
        if let Item::Drill(id) = item {
            let record = progress.skills.record(id);
            let stars = if record.flawless { 3 } else { 2 };
            return ItemResult { stars: if record.passed { stars } else { 0 }, stumbled: record.stumbled };
        }
        let Item::Lesson(id) = item else {
            let (stars, stumbled) = progress.puzzle_result(item.puzzle_id().unwrap_or_default());
            return ItemResult { stars, stumbled };
        };
        let Some(lesson) = self.cx.curriculum().lesson(id) else { return ItemResult::default() };
        match progress.stars(lesson) {
            Some(stars) => ItemResult { stars, stumbled: stars < 3 },
            None => ItemResult { stars: 0, stumbled: lesson.tasks().any(|step| progress.is_skipped(lesson, &step.id)) },
        }
    }

    /// Its answer has been shown today, so it can earn no star before tomorrow.
    pub fn is_given_away(self, item: &Item) -> bool {
        let Some(id) = item.puzzle_id() else { return false };
        let (slips, _) = self.cx.progress().puzzle_slips(id, self.cx.today());
        slips.seen && !self.item_result(item).is_done()
    }

    /// The first item from this index on that can be done now.
    pub fn open_item(self, from: usize) -> Option<usize> {
        let items = self.homework()?.items();
        let is_open =
            |item: &Item| self.has_item(item) && !self.item_result(item).is_done() && !self.is_given_away(item);
        (from..items.len()).find(|&index| is_open(&items[index]))
    }

    /// The work so far on the homework that was opened last.
    pub fn receipt(self) -> Option<Receipt> {
        let homework = self.homework()?;
        let profile = &self.cx.profile;
        let mut ids = profile.identities().into_iter().map(|id| crc32fast::hash(id.as_bytes()));
        Some(Receipt {
            homework: homework.id(),
            title: homework.title().to_owned(),
            pupil: ids.next().unwrap_or_default(),
            aliases: ids.take(Receipt::MOST_ALIASES).collect(),
            name: profile.name().to_owned(),
            serial: profile.entry_count() as u32,
            marks: homework.items().iter().map(|item| self.item_result(item)).collect(),
        })
    }
}
