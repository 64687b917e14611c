//! Homework as a pupil meets it, and the file that keeps it for pupil and teacher alike.

use super::{Screen, Trainer};
use crate::content::puzzle::Puzzle;
use crate::learner::{Profile, Store};
use crate::link::{Homework, Item, Mark, Receipt, find};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// It holds the words as they travel, so it needs no format of its own for them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    format: u32,
    added: i64,
    word: String,
    to_do: bool,
    receipts: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Assignment {
    pub id: u32,
    added: i64,
    /// `None` if only receipts have been seen.
    pub homework: Option<Homework>,
    to_do: bool,
    pub receipts: Vec<Receipt>,
}

fn file(profile: &Profile, id: u32) -> String {
    profile.path(&format!("homework/{id:08x}.ron"))
}

impl Assignment {
    fn read(store: &mut Store, profile: &Profile, id: u32) -> Option<Assignment> {
        let stored: Stored = store.load(&file(profile, id), FORMAT)?;
        let homework = find(&stored.word).next().and_then(|found| Homework::read(&found).ok());
        let receipts =
            stored.receipts.iter().flat_map(|word| find(word)).flat_map(|found| Receipt::read(&found)).collect();
        Some(Assignment { id, added: stored.added, homework, to_do: stored.to_do, receipts })
    }

    /// Oldest first.
    pub fn all(store: &mut Store, profile: &Profile) -> Vec<Assignment> {
        let names = store.list(&profile.path("homework"));
        let ids = names.iter().filter_map(|name| u32::from_str_radix(name.strip_suffix(".ron")?, 16).ok());
        let mut all: Vec<Assignment> = ids.filter_map(|id| Assignment::read(store, profile, id)).collect();
        all.sort_by_key(|it| it.added);
        all
    }
}

impl Trainer {
    pub(super) fn read_homework(&mut self) {
        self.session.homework = Assignment::all(&mut self.store, &self.session.profile);
    }

    /// It is read first, since another copy of the program may have added to it.
    pub(super) fn amend_assignment(&mut self, id: u32, amend: impl FnOnce(&mut Assignment)) {
        let (store, session) = (&mut self.store, &mut self.session);
        let new = Assignment { id, added: store.now(), homework: None, to_do: false, receipts: Vec::new() };
        let mut it = Assignment::read(store, &session.profile, id).unwrap_or(new);
        amend(&mut it);
        let word = it.homework.as_ref().map(|homework| homework.word().to_owned()).unwrap_or_default();
        let receipts = it.receipts.iter().flat_map(Receipt::word).collect();
        session.profile.register(store);
        store.save(
            &file(&session.profile, id),
            &Stored { format: FORMAT, added: it.added, word, to_do: it.to_do, receipts },
        );
        match session.homework.iter_mut().find(|known| known.id == id) {
            Some(known) => *known = it,
            None => session.homework.push(it),
        }
    }

    pub(super) fn keep_homework(&mut self, homework: &Homework) {
        self.amend_assignment(homework.id(), |it| it.homework = Some(homework.clone()));
    }

    pub(super) fn receive_homework(&mut self, homework: Homework) {
        let id = homework.id();
        self.amend_assignment(id, |it| {
            it.homework = Some(homework);
            it.to_do = true;
        });
        self.show_homework(id);
    }

    pub(super) fn show_homework(&mut self, id: u32) {
        self.session.place.homework = Some(id);
        self.session.place.screen = Screen::Homework;
        self.session.place.trail = vec![Screen::Today];
    }

    pub(super) fn drop_homework(&mut self) {
        if let Some(id) = self.session.place.homework.take() {
            self.amend_assignment(id, |it| it.to_do = false);
            self.go_back();
        }
    }

    /// The one that was opened last.
    pub fn homework(&self) -> Option<&Homework> {
        self.known_homework(self.session.place.homework?)
    }

    pub fn known_homework(&self, id: u32) -> Option<&Homework> {
        self.session.homework.iter().find(|it| it.id == id)?.homework.as_ref()
    }

    pub fn homework_to_do(&self) -> impl Iterator<Item = &Homework> {
        let set = self.session.homework.iter().filter(|it| it.to_do).filter_map(|it| it.homework.as_ref());
        set.filter(|homework| homework.items().iter().any(|item| self.has_item(item) && !self.mark(item).is_done()))
    }

    /// A puzzle that has come with some homework.
    pub(super) fn set_as_homework(&self, id: &str) -> Option<&Puzzle> {
        let all = self.homework().into_iter().chain(self.session.homework.iter().flat_map(|it| &it.homework));
        all.flat_map(Homework::items).find(|item| item.puzzle_id() == Some(id))?.puzzle()
    }

    /// False for a teacher's own lesson, and for whatever only a later version has.
    pub fn has_item(&self, item: &Item) -> bool {
        if let Item::Lesson(id) = item { self.course.lesson(id).is_some() } else { item.puzzle().is_some() }
    }

    pub fn item_title(&self, item: &Item) -> String {
        let title = match item {
            Item::Lesson(id) => self.course.lesson(id).map(|lesson| self.title(lesson)),
            _ => item.puzzle().map(|puzzle| self.texts.of(puzzle)),
        };
        title.unwrap_or_else(|| self.texts.get("item-missing"))
    }

    pub fn homework_title(&self, title: &str) -> String {
        if title.is_empty() { self.texts.get("homework-pack") } else { title.to_owned() }
    }

    /// Work from before the homework was set counts too.
    pub fn mark(&self, item: &Item) -> Mark {
        let progress = self.progress();
        let (stars, stumbled) = match item {
            Item::Lesson(id) => self.course.lesson(id).map_or((0, false), |lesson| {
                let stars = progress.stars(lesson);
                let has_skipped = lesson.tasks().any(|step| progress.is_skipped(lesson, &step.id));
                (stars.unwrap_or(0), stars.map_or(has_skipped, |stars| stars < 3))
            }),
            _ => progress.puzzle_result(item.puzzle_id().unwrap_or_default()),
        };
        Mark { stars, stumbled }
    }

    /// Its answer has been shown today, so it can earn no star before tomorrow.
    pub fn is_given_away(&self, item: &Item) -> bool {
        let slips = item.puzzle_id().map(|id| self.progress().puzzle_slips(id, self.today()).0);
        !self.mark(item).is_done() && slips.is_some_and(|slips| slips.seen)
    }

    /// The first item from this index on that can be done now.
    pub fn open_item(&self, from: usize) -> Option<usize> {
        let is_open = |item: &Item| self.has_item(item) && !self.mark(item).is_done() && !self.is_given_away(item);
        self.homework()?.items().iter().enumerate().skip(from).find(|(_, item)| is_open(item)).map(|it| it.0)
    }

    /// The index of the item that is being done.
    pub fn item_on_show(&self) -> Option<usize> {
        let is_on_show = |item: &Item| match (self.screen(), item) {
            (Screen::Lesson, Item::Lesson(id)) => self.lesson().is_some_and(|run| run.lesson().id == *id),
            (Screen::Puzzle, _) => self.desk().puzzle().is_some_and(|puzzle| item.puzzle_id() == Some(&puzzle.id)),
            _ => false,
        };
        self.homework().filter(|_| self.came_from(Screen::Homework))?.items().iter().position(is_on_show)
    }

    /// After a restart, a finished item is not followed by just any puzzle or lesson.
    pub(super) fn has_finished_an_item(&self) -> bool {
        let place = &self.session.place;
        let is_gone = match self.screen() {
            Screen::Puzzle => self.desk().puzzle().is_none() && place.puzzle.is_empty(),
            _ => self.lesson().is_none() && place.step.is_empty(),
        };
        is_gone && self.came_from(Screen::Homework)
    }

    pub(super) fn do_item(&mut self, index: usize) {
        let Some(item) = self.homework().and_then(|homework| homework.items().get(index)).cloned() else { return };
        self.show_homework(self.session.place.homework.unwrap_or_default());
        let opened = match &item {
            Item::Lesson(id) => self.open_lesson(id),
            _ => self.open_puzzle(item.puzzle_id().unwrap_or_default()),
        };
        opened.unwrap_or_else(|cause| self.tell(cause));
    }

    pub(super) fn next_item(&mut self, index: usize) {
        self.leave_puzzle();
        match self.open_item(index + 1) {
            Some(next) => self.do_item(next),
            None => self.go_back(),
        }
    }

    /// The work so far on the homework that was opened last.
    pub fn receipt(&self) -> Option<Receipt> {
        let (homework, profile) = (self.homework()?, self.profile());
        Some(Receipt {
            homework: homework.id(),
            title: homework.title().to_owned(),
            pupil: crc32fast::hash(profile.identity().as_bytes()),
            name: profile.name().to_owned(),
            serial: profile.entry_count() as u32,
            marks: homework.items().iter().map(|item| self.mark(item)).collect(),
        })
    }

    pub(super) fn hand_in(&mut self) -> Option<String> {
        self.session.profile.register(&mut self.store);
        self.receipt()?.word().ok()
    }
}
