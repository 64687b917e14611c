//! Drills: a set on one skill or on several, an ending played out, or openings from memory.

use super::context::{Context, Refused};
use super::event::TrainerEvent;
use super::place::SavedPlace;
use super::{Screen, TaskCommand};
use crate::activity::drill::{DrillRun, DrillScore, DrillSubject, DrillTask, Posed, Recall, TaskChooser};
use crate::activity::exercise::Exercise;
use crate::activity::{Input, Tick};
use crate::content::repertoire::OwnLine;
use crate::i18n::{Msg, say};
use crate::learner::{Evidence, LogEvent};
use crate::notation::{Limit, Record};
use crate::rules::Side;

/// In milliseconds. Whoever took longer over one task was doing something else.
const LONGEST_TASK: i64 = 180_000;
/// What the checkpoints know the task on show by.
const CHECKPOINT: &str = "drill";

pub enum DrillCommand {
    /// Goes on with a drill of this subject that is under way.
    Start(DrillSubject),
    RepeatForSpeed,
    /// Every line of these records joins the learner's openings for this side.
    AddLines(Vec<Record>, Side),
    RemoveLine(Box<OwnLine>),
}

pub struct Drills {
    run: Option<DrillRun>,
    /// The run's task, once it has been shown.
    posed: Option<Posed>,
    /// The uptime at which that came on show.
    posed_at: i64,
    /// What the last `AddLines` came to.
    lines_added: usize,
}

/// Gives what `choose` makes of the learner's standing. `drawn` are the tasks that are not to come again.
fn with_chooser<T>(drawn: &[DrillTask], cx: &mut Context, choose: impl FnOnce(&mut TaskChooser) -> T) -> T {
    let random = cx.store.random().fork();
    let outlook = cx.outlook();
    let drawn = drawn.iter().map(DrillTask::id).collect();
    choose(&mut TaskChooser { progress: cx.progress(), levels: &outlook.levels, today: outlook.today, random, drawn })
}

impl Drills {
    pub(super) fn resume(place: &SavedPlace) -> Drills {
        Drills { run: place.drill.clone(), posed: None, posed_at: 0, lines_added: 0 }
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        if place.drill != self.run {
            place.drill.clone_from(&self.run);
        }
    }

    pub fn run(&self) -> Option<&DrillRun> {
        self.run.as_ref()
    }

    pub fn run_under_way(&self) -> Option<&DrillRun> {
        self.run().filter(|run| !run.is_complete() && run.task().is_some())
    }

    pub fn posed(&self) -> Option<&Posed> {
        self.posed.as_ref()
    }

    pub fn lines_added(&self) -> usize {
        self.lines_added
    }

    pub(super) fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        self.posed.as_mut().map(|posed| &mut posed.exercise)
    }

    pub(super) fn act(&mut self, command: DrillCommand, cx: &mut Context) -> Result<(), Refused> {
        match command {
            DrillCommand::Start(subject) => self.start(subject, cx),
            DrillCommand::RepeatForSpeed => {
                if let Some(run) = self.run().filter(|run| run.is_complete() && run.has_puzzles()) {
                    self.begin(run.for_speed(cx.store.random()), cx);
                }
            }
            DrillCommand::AddLines(records, side) => self.add_lines(&records, side, cx)?,
            DrillCommand::RemoveLine(line) => {
                cx.record(LogEvent::OwnLine { line: *line, kept: false }, Evidence::default());
            }
        }
        Ok(())
    }

    pub(super) fn open(&mut self, id: &str, cx: &mut Context) -> Result<(), Refused> {
        let subject = DrillSubject::from_id(id, &cx.progress().repertoire);
        self.start(subject.ok_or_else(|| say!(cx.texts(), Msg::NoSuchSkill, text = id))?, cx);
        Ok(())
    }

    fn start(&mut self, subject: DrillSubject, cx: &mut Context) {
        if self.run_under_way().is_some_and(|run| run.subject == subject) {
            return cx.emit(TrainerEvent::Show(Screen::Drill));
        }
        let tasks = with_chooser(&[], cx, |chooser| chooser.first_tasks(&subject));
        if !tasks.is_empty() {
            self.begin(DrillRun::new(subject, tasks), cx);
        }
    }

    fn begin(&mut self, run: DrillRun, cx: &mut Context) {
        cx.checkpoints.forget(CHECKPOINT);
        self.run = Some(run);
        self.posed = None;
        cx.emit(TrainerEvent::Show(Screen::Drill));
    }

    /// After a restart, a task that was finished is not posed again.
    pub(super) fn show(&mut self, cx: &mut Context) {
        self.posed_at = cx.moment.uptime;
        let Some(run) = self.run().filter(|run| self.posed.is_none() && run.task().is_some()) else { return };
        if run.is_task_finished() { self.advance(cx) } else { self.pose(cx) }
    }

    /// A drill whose task no longer exists is dropped.
    fn pose(&mut self, cx: &mut Context) {
        self.posed = None;
        self.posed_at = cx.moment.uptime;
        let Some(run) = &self.run else { return };
        let Some(task) = run.task() else { return };
        let Some(mut posed) = Posed::new(task, run.subject == DrillSubject::Mixed, &cx.progress().repertoire) else {
            self.run = None;
            return cx.navigator.remove(Screen::Drill, Screen::Training);
        };
        if let Some(checkpoint) = cx.checkpoints.get(CHECKPOINT, cx.today()) {
            posed.exercise.restore_checkpoint(checkpoint);
            posed.skip_earlier_recalls();
        }
        self.posed = Some(posed);
    }

    fn advance(&mut self, cx: &mut Context) {
        let Some(run) = &mut self.run else { return };
        let mut another = None;
        if run.wants_another_ending()
            && let Some(skill) = run.subject.skill()
        {
            another = with_chooser(run.tasks(), cx, |chooser| chooser.ending(skill, run.streak()));
        }
        run.advance(another);
        cx.checkpoints.forget(CHECKPOINT);
        self.pose(cx);
    }

    pub(super) fn task(&mut self, command: TaskCommand, cx: &mut Context) {
        let Some(exercise) = self.exercise_mut() else {
            if command == TaskCommand::Next {
                cx.emit(TrainerEvent::Back);
            }
            return;
        };
        match command {
            TaskCommand::Hint => exercise.hint(),
            TaskCommand::Reveal => exercise.reveal(),
            TaskCommand::Resume => exercise.resume(),
            TaskCommand::Next => {
                self.decide(false, cx);
                self.finish_task(cx);
                self.advance(cx);
            }
            TaskCommand::Retry => {
                cx.checkpoints.restart(CHECKPOINT);
                self.pose(cx);
            }
            TaskCommand::Previous => {}
        }
    }

    pub(super) fn input(&mut self, input: &Input) {
        if let Some(exercise) = self.exercise_mut() {
            exercise.input(input);
        }
    }

    pub(super) fn tick(&mut self, tick: Tick, cx: &Context) {
        if let Some(exercise) = self.exercise_mut() {
            exercise.tick(tick, &cx.coach());
        }
    }

    /// Only a task's first result counts.
    fn decide(&mut self, clean: bool, cx: &mut Context) {
        let Some(run) = &mut self.run else { return };
        if run.decide(clean)
            && let Some(task) = run.task()
            && let Some(skill) = task.skill()
        {
            cx.record(LogEvent::Drilled { skill: skill.id.clone(), task: task.id(), clean }, Evidence::default());
        }
    }

    /// A repeat for speed has no new position, so it passes nothing.
    fn finish_task(&mut self, cx: &mut Context) {
        let Some(run) = self.run.as_mut().filter(|run| !run.is_task_finished()) else { return };
        run.finish_task((cx.moment.uptime - self.posed_at).clamp(0, LONGEST_TASK));
        if run.is_complete() && run.previous_elapsed().is_none() {
            let DrillScore { right, total, passed, .. } = run.score();
            let subject = run.subject.id().to_owned();
            cx.record(LogEvent::DrillEnded { subject, right, total, passed }, Evidence::default());
        }
    }

    pub(super) fn commit(&mut self, cx: &mut Context) {
        let Some(posed) = &mut self.posed else { return };
        if let Some(Recall { card, right }) = posed.take_recall()
            && let Some(DrillTask::Line { set, .. }) = self.run.as_ref().and_then(DrillRun::task)
        {
            cx.record(LogEvent::Recalled { set: set.clone(), card, right }, Evidence::default());
        }
        let is_solved = posed.exercise.score.solved;
        let has_slipped = posed.has_slipped();
        let today = cx.today();
        cx.checkpoints.update(CHECKPOINT.to_owned(), &posed.exercise, is_solved, today);
        if is_solved || has_slipped {
            self.decide(!has_slipped, cx);
        }
        if is_solved {
            self.finish_task(cx);
        }
    }

    fn add_lines(&mut self, records: &[Record], side: Side, cx: &mut Context) -> Result<(), Refused> {
        let mut lines = Vec::new();
        for record in records {
            lines.extend(OwnLine::all_of(record, side));
            Limit::AddedLines.check(lines.len()).map_err(|limit| cx.texts().of(&limit))?;
        }
        self.lines_added = 0;
        for line in &lines {
            let goes_on_elsewhere = lines.iter().any(|other| other.covers(line) && !line.covers(other));
            if !goes_on_elsewhere && !cx.progress().repertoire.has_line(line) {
                cx.record(LogEvent::OwnLine { line: line.clone(), kept: true }, Evidence::default());
                self.lines_added += 1;
            }
        }
        Ok(())
    }
}
