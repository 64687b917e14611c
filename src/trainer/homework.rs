//! Homework as a pupil meets it.

use super::{Screen, Trainer};
use crate::content::puzzle::Puzzle;
use crate::job::Job;
use crate::link::{Homework, Item, ItemResult, Receipt};
use crate::storage::homework::{self, Assignment};

impl Trainer {
    /// Another copy of the program may have added some. If it cannot be read just now, what is known here stays.
    pub(super) fn read_homework(&mut self) {
        let store = self.store.fork();
        let folder = self.profile().folder().to_owned();
        self.session.homework_reading = Some(Job::start(move || homework::load_all(&store, &folder).ok()));
        self.tick_homework_reading();
    }

    pub(super) fn tick_homework_reading(&mut self) {
        let Some(read) = self.session.homework_reading.as_ref().and_then(Job::poll) else { return };
        self.session.homework_reading = None;
        if let Some(assignments) = read {
            self.session.homework = assignments;
        }
    }

    /// Earlier releases did not note a receipt, so homework that was finished then is taken to have been handed in.
    pub(super) fn date_old_homework(&mut self) {
        for assignment in self.session.homework.clone() {
            if let (None, true, Some(homework)) = (assignment.handed_in, assignment.to_do, &assignment.homework) {
                let is_finished = self.is_finished(homework);
                self.amend_assignment(assignment.id, |assignment| assignment.handed_in = Some(is_finished));
            }
        }
    }

    /// It is read first, since another copy of the program may have added to it. If it cannot be read, the learner is
    /// told and nothing changes. Returns whether it has been amended.
    pub(super) fn amend_assignment(&mut self, id: u32, amend: impl FnOnce(&mut Assignment)) -> bool {
        let loaded = Assignment::load(&self.store, self.profile().folder(), id);
        let Some(stored) = self.store.or_report(loaded) else { return false };
        let mut assignment = stored.clone().unwrap_or_else(|| Assignment::new(id, self.store.now()));
        amend(&mut assignment);
        let session = &mut self.session;
        // What is being read is out of date now.
        session.homework_reading = None;
        session.profile.register(&mut self.store);
        if stored.as_ref() != Some(&assignment) {
            assignment.save(&self.store, session.profile.folder());
        }
        match session.homework.iter_mut().find(|known| known.id == id) {
            Some(known) => *known = assignment,
            None => session.homework.push(assignment),
        }
        true
    }

    pub(super) fn keep_homework(&mut self, homework: &Homework) {
        self.session.place.class = Some(homework.id());
        self.amend_assignment(homework.id(), |assignment| {
            assignment.homework = Some(homework.clone());
            assignment.set_here = true;
        });
    }

    pub(super) fn receive_homework(&mut self, homework: Homework) {
        let id = homework.id();
        let is_stored = self.amend_assignment(id, |assignment| {
            assignment.homework = Some(homework);
            assignment.to_do = true;
            assignment.handed_in.get_or_insert(false);
        });
        if is_stored {
            self.show_homework(id);
        }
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

    /// Whether every item that this version has is done.
    pub fn is_finished(&self, homework: &Homework) -> bool {
        homework.items().iter().all(|item| !self.has_item(item) || self.mark(item).is_done())
    }

    /// Finished homework is still to do until its receipt has been copied.
    pub fn homework_to_do(&self) -> impl Iterator<Item = &Homework> {
        let open =
            self.session.homework.iter().filter(|assignment| assignment.to_do && assignment.handed_in != Some(true));
        open.filter_map(|assignment| assignment.homework.as_ref())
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
    pub fn mark(&self, item: &Item) -> ItemResult {
        let progress = self.progress();
        let (stars, stumbled) = match item {
            Item::Lesson(id) => self.course.lesson(id).map_or((0, false), |lesson| {
                let stars = progress.stars(lesson);
                let has_skipped = lesson.tasks().any(|step| progress.is_skipped(lesson, &step.id));
                (stars.unwrap_or(0), stars.map_or(has_skipped, |stars| stars < 3))
            }),
            _ => progress.puzzle_result(item.puzzle_id().unwrap_or_default()),
        };
        ItemResult { stars, stumbled }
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
            (Screen::Puzzle, _) => {
                self.puzzle_session().puzzle().is_some_and(|puzzle| item.puzzle_id() == Some(&puzzle.id))
            }
            _ => false,
        };
        self.homework().filter(|_| self.came_from(Screen::Homework))?.items().iter().position(is_on_show)
    }

    /// After a restart, a finished item is not followed by just any puzzle or lesson.
    pub(super) fn has_finished_an_item(&self) -> bool {
        let place = &self.session.place;
        let is_gone = match self.screen() {
            Screen::Puzzle => self.puzzle_session().puzzle().is_none() && place.puzzle.is_empty(),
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
        let homework = self.homework()?;
        let profile = self.profile();
        let mut ids = profile.identities().into_iter().map(|id| crc32fast::hash(id.as_bytes()));
        Some(Receipt {
            homework: homework.id(),
            title: homework.title().to_owned(),
            pupil: ids.next().unwrap_or_default(),
            aliases: ids.take(Receipt::MOST_ALIASES).collect(),
            name: profile.name().to_owned(),
            serial: profile.entry_count() as u32,
            marks: homework.items().iter().map(|item| self.mark(item)).collect(),
        })
    }

    pub(super) fn hand_in(&mut self) -> Option<String> {
        self.session.profile.register(&mut self.store);
        let homework = self.homework()?;
        if self.is_finished(homework) {
            self.amend_assignment(homework.id(), |assignment| assignment.handed_in = Some(true));
        }
        self.receipt()?.word().ok()
    }
}
