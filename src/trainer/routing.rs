//! Takes each command, each event and each screen that is shown to the part that it concerns.

use super::command::{Command, Confirmation, LineSource, SystemCommand, TaskCommand};
use super::context::Refused;
use super::event::TrainerEvent;
use super::profiles::ProfilesCommand;
use super::{CourseCommand, DrillCommand, GradesCommand, Screen, Trainer};
use crate::activity::sandbox::Action;
use crate::coach::Cause;
use crate::content::lesson::PieceStyle;
use crate::content::{remedies, skills};
use crate::i18n::{Msg, say};
use crate::learner::Settings;
use crate::rules::{Difference, Side};

/// What takes the learner's moves on a screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoardOnShow {
    Step,
    Puzzle,
    Drill,
    Test,
    Game,
    Record,
    Sheet,
    Editor,
    None,
}

impl Screen {
    pub(super) fn board(self) -> BoardOnShow {
        match self {
            Screen::Lesson => BoardOnShow::Step,
            Screen::Puzzle => BoardOnShow::Puzzle,
            Screen::Drill => BoardOnShow::Drill,
            Screen::Test => BoardOnShow::Test,
            Screen::Skills | Screen::Openings | Screen::Grades | Screen::Chapters => BoardOnShow::None,
            Screen::Game => BoardOnShow::Game,
            Screen::Study => BoardOnShow::Record,
            Screen::Sheet => BoardOnShow::Sheet,
            Screen::Editor => BoardOnShow::Editor,
            Screen::Today | Screen::Course | Screen::Training | Screen::Play | Screen::Progress => BoardOnShow::None,
            Screen::Library | Screen::File | Screen::Profiles | Screen::Tools | Screen::Handout => BoardOnShow::None,
            Screen::Homework | Screen::Class | Screen::Lichess | Screen::Cause => BoardOnShow::None,
        }
    }
}

impl Trainer {
    /// A command that is out of place does nothing. If one is refused, the learner is told why.
    pub fn act(&mut self, command: impl Into<Command>) {
        if let Err(cause) = self.try_act(command) {
            self.cx.tell(cause);
        }
    }

    /// As `act`, but a refusal is the caller's to tell.
    pub fn try_act(&mut self, command: impl Into<Command>) -> Result<(), Refused> {
        let command = command.into();
        if let Command::System(command) = command {
            return self.obey_system(command);
        }
        self.read_stopwatch();
        // The settings change with each keystroke, and half of a program's name must not be run.
        if !matches!(command, Command::Settings(_)) {
            self.cx.follow_engine_setting();
        }
        let is_always_taken =
            matches!(command, Command::Tell(_) | Command::Dismiss | Command::DismissAll | Command::GoOnUnsaved);
        let mut result = Ok(());
        if (is_always_taken || self.takes_commands())
            && let Some(command) = self.admit(command)
        {
            result = self.route(command);
            self.route_events();
        }
        self.place.day = Some(self.cx.today());
        self.commit();
        result
    }

    fn takes_commands(&mut self) -> bool {
        self.unreadable_data().is_none() && !self.is_working() && !self.notice_deletion()
    }

    fn obey_system(&mut self, command: SystemCommand) -> Result<(), Refused> {
        match command {
            SystemCommand::Arrive(destination) => self.arrive(destination),
            SystemCommand::Hidden(is_hidden) => self.stopwatch.set_hidden(is_hidden),
            SystemCommand::Heard { call, part, at } => self.parts.games.hear(call, part, at),
            SystemCommand::SaveAll => return self.save_all(),
            SystemCommand::Quit => {
                let _ = self.save_all();
                self.parts.games.drop_game();
                self.parts.analysis.limit_help(false, true);
            }
        }
        Ok(())
    }

    fn route(&mut self, command: Command) -> Result<(), Refused> {
        let board = self.screen().board();
        let cx = &mut self.cx;
        let parts = &mut self.parts;
        match command {
            Command::Show(screen) => self.show(screen),
            Command::Back => self.go_back(),
            Command::Open(destination) => self.open(destination)?,
            Command::Paste(text) => self.paste(&text)?,
            Command::File(purpose, file) => self.open_file(purpose, file, self.encoding)?,
            Command::ReadFileAgain(encoding) => self.read_file_again(encoding)?,
            Command::Export(export, delivery) => self.export(&export, delivery),

            Command::Input(input) => match board {
                BoardOnShow::Step => parts.course.input(&input),
                BoardOnShow::Puzzle => parts.practice.input(&input),
                BoardOnShow::Drill => parts.drills.input(&input),
                BoardOnShow::Test => parts.grades.input(&input),
                BoardOnShow::Game => parts.games.input(&input, cx),
                BoardOnShow::Record => parts.analysis.input_to_record(&input),
                BoardOnShow::Sheet => parts.analysis.input_to_sheet(&input),
                BoardOnShow::Editor => parts.analysis.input_to_editor(&input),
                BoardOnShow::None => {}
            },
            Command::Task(command) => self.route_task(command),
            Command::Look(action) if board == BoardOnShow::Game => parts.games.look(action),
            Command::Look(action) if board == BoardOnShow::Record => parts.analysis.look(action),
            Command::Help(help) if board == BoardOnShow::Game => parts.games.help(help),
            Command::Help(help) if board == BoardOnShow::Record => parts.analysis.help(help, cx),
            Command::Look(_) | Command::Help(_) => {}
            Command::Analyse => {
                if let Some((game, bottom)) = self.line_to_analyse() {
                    self.parts.analysis.open_line(&game, bottom, &mut self.cx);
                }
            }
            Command::Practise(cause) => self.practise(cause)?,
            Command::AddLines(source, side) => self.add_lines(source, side)?,
            Command::EditPosition => {
                if let Some(diagram) = self.game_view().and_then(|view| Some(view.position()?.diagram())) {
                    self.parts.analysis.edit(diagram, &mut self.cx);
                }
            }
            Command::SavePuzzle => {
                if let Some(editor) = parts.analysis.editor() {
                    self.own_puzzles.save_from(editor, cx);
                }
            }

            Command::Course(command) => parts.course.act(command, cx),
            Command::Practice(command) => parts.practice.act(command, cx),
            Command::Drill(command) => parts.drills.act(command, cx)?,
            Command::Grades(command) => parts.grades.act(command, cx),
            Command::Games(command) => parts.games.act(command, cx)?,
            Command::Lichess(command) => parts.games.act_on_lichess(command, cx),
            Command::Analysis(command) => parts.analysis.act(command, cx)?,
            Command::Classroom(command) => parts.classroom.act(command, cx),
            Command::OwnPuzzles(command) => self.own_puzzles.act(command, cx),
            Command::Profiles(command) => {
                match command {
                    ProfilesCommand::Switch(_) | ProfilesCommand::Add(_) => self.close(),
                    ProfilesCommand::BackUp(..) => self.save_clocks(),
                    ProfilesCommand::Rename(_) | ProfilesCommand::Delete => {}
                }
                self.profiles.act(command, &mut self.cx);
            }

            Command::GiveUpRating => self.give_up_rating()?,
            Command::UseToken => {
                if let Some(Confirmation::UseToken(token)) = cx.confirmation.take() {
                    parts.games.use_token(token);
                }
            }
            Command::Restore { same_person } => {
                if let Some(Confirmation::Restore(restore)) = cx.confirmation.take() {
                    self.close();
                    self.profiles.restore(restore, same_person, &mut self.cx);
                }
            }
            Command::Decline => cx.confirmation = None,

            Command::Settings(settings) => cx.change_settings(*settings),
            Command::Welcome { from_chess } => {
                let pieces = if from_chess { PieceStyle::Mixed } else { cx.settings().pieces };
                cx.change_settings(Settings { welcomed: true, from_chess, pieces, ..cx.settings().clone() });
            }
            Command::GoOnUnsaved => self.go_on_unsaved(),
            Command::Tell(notice) => cx.tell(notice),
            Command::Dismiss => cx.notices.dismiss_first(),
            Command::DismissAll => cx.notices.dismiss_all(),
            Command::System(command) => self.obey_system(command)?,
        }
        Ok(())
    }

    fn practise(&mut self, cause: Cause) -> Result<(), Refused> {
        if let Some(id) = skills::drill_against(cause) {
            self.open_drill(id)?;
        } else if let Some(lesson) = remedies::lesson_against(cause) {
            self.parts.course.open(lesson, &mut self.cx)?;
        }
        Ok(())
    }

    /// A rule is drilled on the fresh positions of the daily review.
    pub(super) fn open_drill(&mut self, id: &str) -> Result<(), Refused> {
        let Some(difference) = Difference::from_id(id) else { return self.parts.drills.open(id, &mut self.cx) };
        self.parts.course.act(CourseCommand::Review(Some(difference)), &mut self.cx);
        Ok(())
    }

    fn add_lines(&mut self, source: LineSource, side: Side) -> Result<(), Refused> {
        let records = self.parts.analysis.records_of(source);
        self.parts.drills.act(DrillCommand::AddLines(records, side), &mut self.cx)?;
        self.cx.tell(say!(self.texts(), Msg::LinesAdded, count = self.parts.drills.lines_added()));
        Ok(())
    }

    /// In homework, Next leads from a puzzle or a summary to the next item.
    fn route_task(&mut self, command: TaskCommand) {
        let board = self.screen().board();
        let is_item_over = board == BoardOnShow::Puzzle || self.exercise().is_none();
        if command == TaskCommand::Next
            && is_item_over
            && let Some(index) = self.item_on_show()
        {
            self.parts.practice.leave(&mut self.cx);
            self.parts.classroom.do_item_after(index, &mut self.cx);
        } else if board == BoardOnShow::Step {
            self.parts.course.task(command, &mut self.cx);
        } else if board == BoardOnShow::Puzzle {
            self.parts.practice.task(command, &mut self.cx);
        } else if board == BoardOnShow::Drill {
            self.parts.drills.task(command, &mut self.cx);
        } else if board == BoardOnShow::Test {
            self.parts.grades.task(command, &mut self.cx);
        }
    }

    pub(super) fn route_events(&mut self) {
        while let Some(event) = self.cx.events.pop_front() {
            if let Err(cause) = self.route_event(event) {
                self.cx.tell(cause);
            }
        }
    }

    fn route_event(&mut self, event: TrainerEvent) -> Result<(), Refused> {
        let cx = &mut self.cx;
        let parts = &mut self.parts;
        match event {
            TrainerEvent::Show(screen) => self.show(screen),
            TrainerEvent::Back => self.go_back(),
            TrainerEvent::OpenLesson(id) => parts.course.open(&id, cx)?,
            TrainerEvent::OpenPuzzle(id) => parts.practice.open(&id, cx)?,
            TrainerEvent::OpenDrill(id) => self.open_drill(&id)?,
            TrainerEvent::OpenTest(kind) => parts.grades.act(GradesCommand::Open(kind), cx),
            TrainerEvent::PlayMatchGame(name, against) => parts.games.play_match_game(name, against, cx)?,
            TrainerEvent::Placed(opponent) => parts.games.choose_opponent(opponent),
            TrainerEvent::PuzzleSaved(_) if cx.navigator.came_from(Screen::Handout) => self.go_back(),
            // A position that came in by import has another id, and stays in the editor.
            TrainerEvent::PuzzleSaved(id) => parts.practice.open(&id, cx).unwrap_or_default(),
            TrainerEvent::PuzzlesRemoved => parts.practice.forget_removed_puzzle(cx),
            TrainerEvent::FilterChanged => {
                if cx.screen() == Screen::Handout {
                    parts.classroom.list_handout(parts.practice.filter(), cx);
                }
            }
            TrainerEvent::PlayLessonGame(step, game) => parts.games.play_lesson_game(step, &game, cx),
            TrainerEvent::ResumeGame(id) => {
                parts.games.resume_saved(&id, cx)?;
                parts.analysis.close_record();
                parts.games.act_at_table(Action::Resume, cx);
            }
            TrainerEvent::GameDeleted(id) => {
                if parts.analysis.study_id() == Some(&id) {
                    parts.analysis.close_record();
                }
            }
            TrainerEvent::OpenRecord(file) => parts.analysis.open_record(*file, cx),
            TrainerEvent::ReviewGame(file, path) => parts.analysis.open_review(*file, &path, cx),
            TrainerEvent::GamesFetched(name, pgn) => parts.analysis.open_text(name, pgn, cx),
            TrainerEvent::HomeworkReceived(homework) => parts.classroom.receive(homework, cx),
            TrainerEvent::EnterProfile(profile) => self.enter(*profile),
            TrainerEvent::ProfileDeleted => self.leave_deleted_profile(),
            TrainerEvent::Restored(folder) => self.enter_restored(&folder),
        }
        Ok(())
    }

    fn go_back(&mut self) {
        if self.screen() == Screen::Puzzle && self.puzzle_session().is_retrying_a_miss() {
            self.parts.practice.next_puzzle(&mut self.cx);
        } else if self.cx.navigator.go_back() {
            self.show(self.screen());
        }
    }

    /// Goes to a screen, and has its part pick up where it left off.
    pub(super) fn show(&mut self, screen: Screen) {
        let cx = &mut self.cx;
        let parts = &mut self.parts;
        cx.profile.refresh(&cx.store);
        parts.games.take_in_other_copies(cx);
        let arrives = screen != cx.screen();
        cx.navigator.go_to(screen);
        // After a restart, a finished item of homework is not followed by just any puzzle or lesson.
        let resumes_an_item = !arrives && cx.navigator.came_from(Screen::Homework);
        match screen {
            Screen::Homework if parts.classroom.view(cx).homework().is_none() => self.go_back(),
            Screen::Today | Screen::Homework | Screen::Class => parts.classroom.read_again(cx),
            Screen::Lesson if resumes_an_item && parts.course.has_nothing_to_resume() => self.go_back(),
            Screen::Lesson => parts.course.show(arrives, cx),
            Screen::Puzzle if resumes_an_item && parts.practice.has_nothing_to_resume() => self.go_back(),
            Screen::Puzzle | Screen::Training => parts.practice.show(arrives, cx),
            Screen::Drill if parts.drills.run().is_none() => self.go_back(),
            Screen::Drill => parts.drills.show(cx),
            Screen::Test => parts.grades.show(cx),
            Screen::Game => parts.games.show(cx),
            Screen::Lichess => parts.games.take_in_sign_in(cx),
            Screen::Study if parts.analysis.study().is_none() => self.go_back(),
            Screen::File if parts.analysis.game_file().is_none() => self.go_back(),
            Screen::Cause if parts.analysis.cause().is_none() => self.go_back(),
            Screen::Sheet => parts.analysis.show_sheet(cx),
            Screen::Editor => parts.analysis.show_editor(),
            Screen::Profiles => self.profiles.show(cx),
            Screen::Tools => self.own_puzzles.recount(cx),
            Screen::Handout => parts.classroom.list_handout(parts.practice.filter(), cx),
            Screen::Study | Screen::File | Screen::Course | Screen::Play | Screen::Progress | Screen::Library => {}
            Screen::Cause | Screen::Skills | Screen::Openings | Screen::Grades | Screen::Chapters => {}
        }
    }
}
