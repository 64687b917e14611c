//! The course, and the storing of lesson attempts.

use super::place::TestRun;
use super::practice::{RETRY, REVIEW};
use super::{Screen, Trainer};
use crate::activity::{Audit, LessonRun};
use crate::content::lesson::{Chapter, Course, Drill, Lesson, Mode, Step, StepName};
use crate::i18n::say;
use crate::learner::{Evidence, LogEvent};
use crate::rules::Difference;
use std::path::PathBuf;
use std::rc::Rc;

/// A lesson file with its size and time, to notice when it is saved.
pub type Stamp = (PathBuf, Option<(u64, std::time::SystemTime)>);

pub fn lesson_stamp(folders: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path: PathBuf| {
        let state = path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)));
        (path, state)
    };
    folders.iter().flat_map(|folder| Course::files(folder)).map(stamp).collect()
}

impl Trainer {
    pub(super) fn load_course(&mut self) {
        let folders = self.lesson_folders();
        self.lesson_stamp = lesson_stamp(&folders);
        let own = folders.iter().map(|folder| Course::from_paths(std::slice::from_ref(folder), self.encoding));
        let own = own.fold(Course::default(), Course::overlaid);
        (self.unaudited, self.audit) = (own.lessons.clone(), None);
        self.course = Course::built_in().overlaid(own);
    }

    pub fn lesson_folders(&self) -> Vec<PathBuf> {
        let own = self.has_own_lessons.then_some(&self.own_lessons);
        own.into_iter().chain(&self.added_lessons).cloned().collect()
    }

    pub(super) fn reload_changed_lessons(&mut self) {
        if lesson_stamp(&self.lesson_folders()) == self.lesson_stamp {
            return;
        }
        let earlier = std::mem::take(&mut self.lesson_stamp);
        self.load_course();
        let saved: Vec<String> =
            self.lesson_stamp.iter().filter(|it| !earlier.contains(it)).map(|it| it.0.display().to_string()).collect();
        self.begin_audit(|lesson| saved.contains(&lesson.file));
        let Some(run) = self.lesson().filter(|run| run.lesson().mode != Mode::Practice) else { return };
        if let Some(lesson) = self.course.lesson(&run.lesson().id) {
            let same_step = run.exercise().and_then(|it| lesson.steps.iter().position(|step| step.id == it.step.id));
            self.session.lesson = Some(LessonRun::new(Rc::clone(lesson), same_step.unwrap_or(run.index()), Vec::new()));
            self.carry_step_slips();
        }
    }

    fn begin_audit(&mut self, is_due: impl Fn(&Lesson) -> bool) {
        let due: Vec<Rc<Lesson>> = self.unaudited.extract_if(.., |lesson| is_due(lesson)).collect();
        self.audit = (!due.is_empty()).then(|| Audit::new(&due));
    }

    pub(super) fn wants_audit(&self, lesson: &Lesson) -> bool {
        self.screen() == Screen::Tools || self.lesson().is_some_and(|run| run.lesson().id == lesson.id)
    }

    pub(super) fn tick_audit(&mut self) {
        if self.audit.is_none()
            && let Some(id) = self.unaudited.iter().find(|lesson| self.wants_audit(lesson)).map(|it| it.id.clone())
        {
            self.begin_audit(|lesson| lesson.id == id);
        }
        if let Some(audit) = &mut self.audit {
            audit.advance();
            self.course.faults.append(&mut audit.faults);
        }
        self.audit.take_if(|audit| audit.tasks_left() == 0);
    }

    pub(super) fn leave_lesson(&mut self) {
        if let Some(run) = &mut self.session.lesson {
            run.leave(false);
        }
        self.commit_lesson();
    }

    /// In the middle of the lesson that was left last, or of a test, the run goes on with the stars that it had.
    pub(super) fn start(&mut self, lesson: Rc<Lesson>, index: usize) {
        self.leave_lesson();
        self.set_test_aside();
        let place = &mut self.session.place;
        place.review = None;
        let run = match place.tests.remove(&lesson.id) {
            Some(test) => {
                // No step of a test is given a second try.
                let is_answered = |index: &usize| test.stars.get(*index).is_some_and(Option::is_some);
                let index = (index..).find(|index| !is_answered(index)).unwrap_or(index);
                LessonRun::new(lesson, index, test.stars)
            }
            None if index == 0 => LessonRun::new(lesson, index, Vec::new()),
            None if place.lesson == lesson.id => LessonRun::new(lesson, index, place.stars.clone()),
            None if lesson.mode.is_test() => {
                let earlier = lesson.steps.iter().take(index);
                let stars = earlier.map(|step| self.progress().latest_stars(&lesson, &step.id)).collect();
                LessonRun::new(lesson, index, stars)
            }
            None => LessonRun::new(lesson, index, Vec::new()),
        };
        self.put_up(run);
    }

    /// A test that is under way waits with its results while another lesson is open.
    fn set_test_aside(&mut self) {
        if let Some(test) = self.lesson_under_way().filter(|lesson| lesson.mode.is_test()) {
            let place = &mut self.session.place;
            place.tests.insert(test.id.clone(), TestRun { step: place.step.clone(), stars: place.stars.clone() });
        }
    }

    pub(super) fn put_up(&mut self, run: LessonRun) {
        self.session.lesson = Some(run);
        self.session.doing_skipped = false;
        self.carry_step_slips();
        self.go_to(Screen::Lesson);
    }

    /// What the place knows the step on show by. A retry of a move is not kept there.
    fn checkpoint_key(&self) -> Option<String> {
        let run = self.lesson()?;
        match run.lesson().mode {
            Mode::Practice => Some(format!("review {} {}", self.session.place.review.as_ref()?.seed, run.index())),
            Mode::Lesson | Mode::Placement | Mode::Exam => {
                Some(format!("lesson {} {}", run.lesson().id, run.exercise()?.step.id))
            }
        }
    }

    /// The step on show goes on with what it has cost today, and from where it was left.
    fn carry_step_slips(&mut self) {
        let today = self.today();
        let key = self.checkpoint_key();
        let session = &mut self.session;
        let Some(run) = &mut session.lesson else { return };
        let lesson = Rc::clone(run.lesson());
        let Some(exercise) = run.exercise_mut() else { return };
        if lesson.mode == Mode::Lesson {
            exercise.score.carry(session.profile.progress().step_slips(&lesson, &exercise.step.id, today));
        }
        if let Some(checkpoint) = key.and_then(|key| session.place.checkpoint(&key, today)) {
            exercise.go_on_from(checkpoint);
        }
    }

    fn go_to_step(&mut self, index: usize) {
        if let Some(run) = &mut self.session.lesson {
            run.go_to(index);
        }
        self.record_finished_steps();
        self.carry_step_slips();
    }

    pub(super) fn retry_step(&mut self) {
        if let Some(key) = self.checkpoint_key()
            && self.gives_help()
        {
            self.session.place.restart_task(&key);
        }
        self.jump_to_step(self.lesson().map_or(0, LessonRun::index));
    }

    /// A test goes only onward, until it is over.
    pub(super) fn jump_to_step(&mut self, index: usize) {
        match self.lesson() {
            Some(run) if run.exercise().is_none() && index == 0 => {
                self.put_up(LessonRun::new(Rc::clone(run.lesson()), 0, Vec::new()));
            }
            Some(run) if !run.lesson().mode.is_test() => {
                self.session.doing_skipped = false;
                self.go_to_step(index);
            }
            _ => {}
        }
    }

    pub(super) fn next_step(&mut self) {
        let Some(run) = self.lesson() else { return };
        if run.exercise().is_none() {
            return self.open_next_lesson();
        }
        if run.lesson().mode == Mode::Practice && run.lesson().id == RETRY {
            self.leave_lesson();
            return self.go_back();
        }
        let (lesson, end) = (run.lesson(), run.lesson().steps.len());
        let is_new = |&index: &usize| !self.progress().is_known(lesson, &lesson.steps[index]);
        let next = (run.index() + 1..end).find(is_new).unwrap_or(end);
        let open = self.open_tasks().into_iter().find(|&index| index >= next);
        self.go_to_step(if self.session.doing_skipped { open.unwrap_or(end) } else { next });
    }

    /// The indices of the present lesson's tasks that are still unsolved.
    pub fn open_tasks(&self) -> Vec<usize> {
        let Some(lesson) = self.lesson().map(LessonRun::lesson).filter(|lesson| lesson.mode == Mode::Lesson) else {
            return Vec::new();
        };
        let is_open = |step: &Step| step.drill.is_task() && !self.progress().is_done(lesson, &step.id);
        (0..lesson.steps.len()).filter(|&index| is_open(&lesson.steps[index])).collect()
    }

    pub(super) fn do_skipped(&mut self) {
        if let Some(&first) = self.open_tasks().first() {
            self.go_to_step(first);
            self.session.doing_skipped = true;
        }
    }

    /// The error is in words.
    pub(super) fn open_lesson(&mut self, target: &str) -> Result<(), String> {
        let (id, step) = target.split_once(':').map_or((target, None), |(id, step)| (id, Some(step)));
        let lesson = self.course.lesson(id).cloned().ok_or_else(|| say!(self.texts, "no-such-lesson", text = id))?;
        let find = |step: &str| {
            let named = self.course.find(&StepName { lesson: id.to_owned(), step: step.to_owned() });
            let numbers = 1..=lesson.steps.len() + self.course.gone_from(id);
            let number = step.parse::<usize>().ok().filter(|number| numbers.contains(number));
            let found = named.or(number.map(|number| (&lesson, number.min(lesson.steps.len()) - 1)));
            found
                .map(|(lesson, index)| (Rc::clone(lesson), index))
                .ok_or_else(|| say!(self.texts, "no-such-step", text = step))
        };
        let (lesson, index) = match step {
            Some(step) => find(step)?,
            None if lesson.mode.is_test() => (Rc::clone(&lesson), self.step_to_go_on(&lesson)),
            None => (Rc::clone(&lesson), self.progress().first_open_step(&lesson)),
        };
        self.start(lesson, index);
        Ok(())
    }

    /// The index of the step at which a lesson would be taken up.
    pub fn step_to_go_on(&self, lesson: &Lesson) -> usize {
        let place = &self.session.place;
        let step_id = match place.tests.get(&lesson.id) {
            _ if place.lesson == lesson.id => Some(&place.step),
            test => test.map(|test| &test.step),
        };
        let left_at = lesson.steps.iter().position(|step| Some(&step.id) == step_id);
        left_at.unwrap_or_else(|| self.progress().first_open_step(lesson))
    }

    /// The lesson that was left in the middle, unless it was only being looked at again.
    pub(super) fn lesson_under_way(&self) -> Option<Rc<Lesson>> {
        let place = &self.session.place;
        let lesson = self.course.lesson(&place.lesson).filter(|_| !place.step.is_empty())?;
        let is_game_to_play = |step: &Step| {
            step.id == place.step && matches!(step.drill, Drill::Game(_)) && !self.progress().is_done(lesson, &step.id)
        };
        let is_open = match lesson.mode.is_test() {
            true => place.stars.iter().any(Option::is_some),
            false => self.progress().stars(lesson).is_none() || lesson.steps.iter().any(is_game_to_play),
        };
        is_open.then(|| Rc::clone(lesson))
    }

    pub(super) fn learn(&mut self) {
        match self.lesson_under_way() {
            Some(lesson) => self.start(Rc::clone(&lesson), self.step_to_go_on(&lesson)),
            None => self.open_next_lesson(),
        }
    }

    /// On a lesson's summary, the search starts after that lesson.
    pub fn next_lesson(&self) -> Option<Rc<Lesson>> {
        let ended = self.lesson().filter(|run| run.exercise().is_none() && run.lesson().mode == Mode::Lesson);
        let after = ended.filter(|_| self.screen() == Screen::Lesson).map(|run| run.lesson().id.as_str());
        self.progress().next_lesson(&self.course, after, self.settings.from_chess).cloned()
    }

    /// The first lesson that teaches a difference.
    pub fn lesson_on(&self, difference: Difference) -> Option<&Rc<Lesson>> {
        let lessons =
            self.course.lessons.iter().filter(|it| it.mode == Mode::Lesson && it.chapter != Chapter::FirstGame);
        lessons.into_iter().find(|lesson| lesson.teaches.contains(difference))
    }

    pub(super) fn resume_lesson(&mut self) {
        let place = &self.session.place;
        if let Some(review) = place.review.clone() {
            return self.put_up_review(review);
        }
        let found = self.course.find(&StepName { lesson: place.lesson.clone(), step: place.step.clone() });
        match (self.course.lesson(&place.lesson).cloned(), found) {
            (_, Some((lesson, index))) => self.start(Rc::clone(lesson), index),
            (Some(test), None) if test.mode.is_test() => self.start(Rc::clone(&test), test.steps.len()),
            _ => self.open_next_lesson(),
        }
    }

    fn open_next_lesson(&mut self) {
        if let Some(lesson) = self.next_lesson().or_else(|| self.course.lessons.first().cloned()) {
            let is_set_aside = self.session.place.tests.contains_key(&lesson.id);
            let index =
                if is_set_aside { self.step_to_go_on(&lesson) } else { self.progress().first_open_step(&lesson) };
            self.start(lesson, index);
        }
    }

    pub fn title(&self, lesson: &Lesson) -> String {
        if lesson.mode == Mode::Practice {
            self.texts.get(&format!("{}-title", lesson.id))
        } else {
            self.texts.of(&lesson.title)
        }
    }

    pub(super) fn commit_lesson(&mut self) {
        let today = self.today();
        if let Some(key) = self.checkpoint_key()
            && let Some(run) = &self.session.lesson
            && let Some(exercise) = run.exercise()
        {
            self.session.place.note_task(key, exercise, run.has_ended(), today);
        }
        self.record_finished_steps();
    }

    fn record_finished_steps(&mut self) {
        let (store, session) = (&mut self.store, &mut self.session);
        let Some(run) = &mut session.lesson else { return };
        let (lesson, profile) = (Rc::clone(run.lesson()), &mut session.profile);
        if let Some(exercise) = run.exercise_mut().filter(|it| it.is_settled() && !it.score.solved)
            && lesson.mode == Mode::Lesson
            && exercise.step.drill.is_task()
            && let Some((slips, evidence)) =
                exercise.score.take_slips(exercise.score.evidence(exercise.step.about).missed)
        {
            let StepName { lesson, step } = lesson.name_of(&exercise.step);
            profile.record(store, LogEvent::StepSlip { lesson, step, slips }, evidence);
        }
        for (step, score) in run.take_finished() {
            let evidence =
                if step.drill.is_task() { score.unstored(score.evidence(step.about)) } else { Evidence::default() };
            match (lesson.mode, step.about.chief()) {
                (Mode::Practice, Some(difference)) if lesson.id == REVIEW => {
                    profile.record(store, LogEvent::Review { difference }, evidence);
                }
                (Mode::Practice, None) if lesson.id == REVIEW => {
                    profile.record(store, LogEvent::Retried { fen: step.id, clean: score.is_clean() }, evidence);
                }
                (Mode::Practice, _) => profile.record_once(store, &step.id, LogEvent::Game, evidence),
                _ => {
                    let (done, stars, points) = (score.solved, score.stars(), score.points());
                    let points_before = profile.progress().points_in(&lesson);
                    let name = lesson.name_of(&step);
                    let event = LogEvent::Step { lesson: name.lesson, step: name.step, done, stars, points };
                    profile.record(store, event, evidence);
                    if let Some(exercise) = run.exercise_mut().filter(|exercise| exercise.score.solved) {
                        exercise.score.points_added = profile.progress().points_in(&lesson) - points_before;
                    }
                }
            }
        }
        let (place, next) = (&mut session.place, run.index() + usize::from(run.has_ended()));
        if lesson.mode != Mode::Practice {
            place.lesson.clone_from(&lesson.id);
            place.step = lesson.steps.get(next).map(|step| step.id.clone()).unwrap_or_default();
            place.stars = run.stars().to_vec();
        } else if let Some(review) = &mut place.review {
            review.index = next;
            review.stars = run.stars().to_vec();
            place.review.take_if(|_| next >= lesson.steps.len());
        }
    }
}
