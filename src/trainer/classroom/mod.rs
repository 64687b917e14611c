//! The classroom: homework as a pupil does it, and as a teacher sets and collects it.

mod class;
mod handout;
mod pupil;

pub use class::Class;
pub use handout::puzzle_sheet;

use super::Screen;
use super::context::{Context, Refused};
use super::event::{Effect, TrainerEvent};
use super::place::SavedPlace;
use crate::content::puzzle::{Filter, Puzzle};
use crate::i18n::Msg;
use crate::job::Job;
use crate::link::{Chat, DamagedReceipt, Homework, Item, Receipt};
use crate::storage::homework::{self, Assignment};

pub enum ClassroomCommand {
    /// By its id.
    OpenHomework(u32),
    /// An item of the homework on show, by its index.
    DoItem(usize),
    DropHomework,
    /// Gives the receipt for the homework on show, to copy. With every item done, that hands it in.
    HandIn,
    /// A teacher's own, kept so that its receipts can name its items.
    KeepHomework(Homework),
    /// The receipts of the homework with this id.
    OpenClass(u32),
    ClearClass,
}

pub struct Classroom {
    assignments: Vec<Assignment>,
    reading: Option<Job<Option<Vec<Assignment>>>>,
    /// The ids of the homework that the pupil opened last, and of that whose receipts the teacher looks at.
    homework_id: Option<u32>,
    class_id: Option<u32>,
    /// Of the last chat.
    damaged_receipts: Vec<DamagedReceipt>,
    handout: Vec<Puzzle>,
}

#[derive(Clone, Copy)]
pub struct ClassroomView<'a> {
    classroom: &'a Classroom,
    cx: &'a Context,
}

impl Classroom {
    /// Homework that cannot be read is reported, and the rest opens without it.
    pub(super) fn resume(place: &SavedPlace, cx: &mut Context) -> Classroom {
        let mut classroom = Classroom {
            assignments: cx.store.or_report(homework::load_all(&cx.store, cx.profile.folder())).unwrap_or_default(),
            reading: None,
            homework_id: place.homework,
            class_id: place.class,
            damaged_receipts: Vec::new(),
            handout: Vec::new(),
        };
        classroom.publish_puzzles(cx);
        classroom.settle_old_homework(cx);
        classroom
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        place.homework = self.homework_id;
        place.class = self.class_id;
    }

    pub(super) fn view<'a>(&'a self, cx: &'a Context) -> ClassroomView<'a> {
        ClassroomView { classroom: self, cx }
    }

    pub(super) fn act(&mut self, command: ClassroomCommand, cx: &mut Context) {
        match command {
            ClassroomCommand::OpenHomework(id) => self.open_homework(id, cx),
            ClassroomCommand::DoItem(index) => self.do_item(index, cx),
            ClassroomCommand::DropHomework => {
                if let Some(id) = self.homework_id.take() {
                    self.amend(id, cx, |assignment| assignment.to_do = false);
                    cx.emit(TrainerEvent::Back);
                }
            }
            ClassroomCommand::HandIn => self.hand_in(cx),
            ClassroomCommand::KeepHomework(homework) => {
                self.class_id = Some(homework.id());
                self.amend(homework.id(), cx, |assignment| {
                    assignment.homework = Some(homework);
                    assignment.set_here = true;
                });
            }
            ClassroomCommand::OpenClass(id) => self.class_id = Some(id),
            ClassroomCommand::ClearClass => self.clear_class(cx),
        }
    }

    /// Another copy of the program may have added some. If it cannot be read just now, what is known here stays.
    pub(super) fn read_again(&mut self, cx: &mut Context) {
        let store = cx.store.fork();
        let folder = cx.profile.folder().to_owned();
        self.reading = Some(Job::start(move || homework::load_all(&store, &folder).ok()));
        self.tick(cx);
    }

    pub(super) fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        let Some(read) = self.reading.as_ref().and_then(Job::poll) else { return };
        self.reading = None;
        if let Some(assignments) = read {
            self.assignments = assignments;
            self.publish_puzzles(cx);
        }
    }

    pub(super) fn list_handout(&mut self, filter: Filter, cx: &Context) {
        self.handout = handout::puzzles_to_choose(filter, cx);
    }

    fn publish_puzzles(&self, cx: &mut Context) {
        let opened_last = self.view(cx).homework().cloned();
        let all =
            opened_last.iter().chain(self.assignments.iter().filter_map(|assignment| assignment.homework.as_ref()));
        cx.homework_puzzles = all.flat_map(Homework::items).filter_map(Item::puzzle).cloned().collect();
    }

    /// Earlier releases did not note a receipt, so homework that was finished then is taken to have been handed in.
    fn settle_old_homework(&mut self, cx: &mut Context) {
        for assignment in self.assignments.clone() {
            if assignment.to_do
                && assignment.handed_in.is_none()
                && let Some(homework) = &assignment.homework
            {
                let is_finished = self.view(cx).is_finished(homework);
                self.amend(assignment.id, cx, |assignment| assignment.handed_in = Some(is_finished));
            }
        }
    }

    /// It is read first, since another copy of the program may have added to it. If it cannot be read, the learner is
    /// told and nothing changes. Returns whether it has been amended.
    fn amend(&mut self, id: u32, cx: &mut Context, amend: impl FnOnce(&mut Assignment)) -> bool {
        let loaded = Assignment::load(&cx.store, cx.profile.folder(), id);
        let Some(stored) = cx.store.or_report(loaded) else { return false };
        let mut assignment = stored.clone().unwrap_or_else(|| Assignment::new(id, cx.store.now()));
        amend(&mut assignment);
        // What is being read is out of date now.
        self.reading = None;
        cx.register_profile();
        if stored.as_ref() != Some(&assignment) {
            assignment.save(&cx.store, cx.profile.folder());
        }
        match self.assignments.iter_mut().find(|known| known.id == id) {
            Some(known) => *known = assignment,
            None => self.assignments.push(assignment),
        }
        self.publish_puzzles(cx);
        true
    }

    pub(super) fn receive(&mut self, homework: Homework, cx: &mut Context) {
        let id = homework.id();
        let is_stored = self.amend(id, cx, |assignment| {
            assignment.homework = Some(homework);
            assignment.to_do = true;
            assignment.handed_in.get_or_insert(false);
        });
        if is_stored {
            self.open_homework(id, cx);
        }
    }

    fn open_homework(&mut self, id: u32, cx: &mut Context) {
        self.homework_id = Some(id);
        self.publish_puzzles(cx);
        cx.navigator.start_at_by_way_of(Screen::Homework, Screen::Today);
    }

    fn do_item(&self, index: usize, cx: &mut Context) {
        let Some(item) = self.view(cx).homework().and_then(|homework| homework.items().get(index)) else { return };
        let event = match item {
            Item::Lesson(id) => TrainerEvent::OpenLesson(id.clone()),
            Item::Drill(id) => TrainerEvent::OpenDrill(id.clone()),
            puzzle => TrainerEvent::OpenPuzzle(puzzle.puzzle_id().unwrap_or_default().to_owned()),
        };
        cx.navigator.start_at_by_way_of(Screen::Homework, Screen::Today);
        cx.emit(event);
    }

    /// After the last item, back to the list.
    pub(super) fn do_item_after(&self, index: usize, cx: &mut Context) {
        match self.view(cx).open_item(index + 1) {
            Some(next) => self.do_item(next, cx),
            None => cx.emit(TrainerEvent::Back),
        }
    }

    fn hand_in(&mut self, cx: &mut Context) {
        cx.register_profile();
        let view = self.view(cx);
        let Some(homework) = view.homework() else { return };
        let Some(word) = view.receipt().and_then(|receipt| receipt.word().ok()) else { return };
        if view.is_finished(homework) {
            self.amend(homework.id(), cx, |assignment| assignment.handed_in = Some(true));
        }
        cx.effects.push(Effect::Copy(word));
    }

    /// Adds a chat's receipts to the tables, and shows that of the last one.
    pub(super) fn collect(&mut self, text: &str, cx: &mut Context) -> Result<(), Refused> {
        let Chat { mut receipts, damaged, homework: linked } =
            Chat::read(text).map_err(|limit| cx.texts().of(&limit))?;
        if receipts.is_empty() && damaged.is_empty() {
            return Err(cx.texts().get(Msg::ClassNone));
        }
        if let Some(last) = receipts.last() {
            self.class_id = Some(last.homework);
        }
        while let Some(id) = receipts.first().map(|receipt| receipt.homework) {
            let class: Vec<Receipt> = receipts.extract_if(.., |receipt| receipt.homework == id).collect();
            self.amend(id, cx, |assignment| {
                if assignment.homework.is_none() {
                    assignment.homework = linked.iter().find(|homework| homework.id() == id).cloned();
                }
                for receipt in class {
                    receipt.join(&mut assignment.receipts);
                }
            });
        }
        self.damaged_receipts = damaged;
        cx.navigator.go_to(Screen::Class);
        Ok(())
    }

    /// Homework that was set here stays, so that its link can be had again.
    fn clear_class(&mut self, cx: &mut Context) {
        if let Some(id) = self.view(cx).class().map(|class| class.id) {
            self.amend(id, cx, |assignment| assignment.receipts.clear());
        }
        self.damaged_receipts.clear();
    }
}
