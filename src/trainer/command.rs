//! All that a front end can ask of the trainer.

use super::{BackupScope, Delivery, Destination, FilePurpose, IncomingFile, Online, Screen, Trainer};
use crate::activity::editor::Edit;
use crate::activity::sandbox::{Action, Setup};
use crate::activity::{Blind, Help, Input, ViewAction};
use crate::coach::Remark;
use crate::content::lesson::PieceStyle;
use crate::content::puzzle::Filter;
use crate::learner::Settings;
use crate::link::Homework;
use crate::online::Token;
use crate::rules::{Difference, Position, Side};
use crate::storage::Restore;
use crate::storage::games::Due;

/// For the step or puzzle on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskCommand {
    /// Also skips one that is unsolved.
    Next,
    Previous,
    Retry,
    Hint,
    Reveal,
    /// Takes back the wrong answer that is on show.
    Resume,
}

/// What the trainer needs an answer to before it goes on. `Command::Decline` says no to any of them.
pub enum Confirmation {
    /// The command would turn the rated games with these ids into practice.
    GiveUpRating(Box<Command>, Vec<String>),
    /// A pasted token is about to be sent to the server.
    UseToken(Token),
    Restore(Box<Restore>),
}

pub enum Command {
    Show(Screen),
    Back,
    Open(Destination),
    /// To whichever board is on show.
    Input(Input),
    Task(TaskCommand),

    /// The lesson that is under way, or else the next.
    Learn,
    GoToStep(usize),
    /// Goes through the tasks of this lesson that are still unsolved.
    DoSkipped,
    /// The game of the step on show: the one under way, or else a new one.
    PlayLessonGame,
    /// From that game or its review, on with the lesson.
    LeaveLessonGame,
    /// The daily review, or a few tasks on one difference.
    Review(Option<Difference>),
    /// A move of a review.
    RetryMove(Box<Remark>),

    Filter(Filter),
    PuzzleBlindfold(Blind),
    PuzzlePeek,
    StartRun,
    EndRun,
    /// By its place among the misses of the run that is over.
    RetryMiss(usize),

    /// The game that is under way, or else a new one with the learner's last choices.
    Play,
    NewGame(Box<Position>, Setup),
    Game(Action),
    Look(ViewAction),
    Help(Help),
    /// Opens the finished game as a record, with its review.
    Analyse,
    /// Takes up the unfinished game that is open as a record.
    Continue,
    /// Puts the open record in the library.
    Keep,
    /// By their ids in the library.
    OpenSaved(String),
    RenameSaved(String, String),
    DeleteSaved(String),
    RestoreSaved(String),
    /// By its index in the open file.
    OpenListed(usize),

    /// A game by messages, with the learner's side and the friend's name.
    NewLinkGame(Side, String),
    Lichess(Online),

    /// The homework with this id.
    Homework(u32),
    /// An item of the homework on show, by its index.
    DoItem(usize),
    DropHomework,
    /// A teacher's own, kept so that its receipts can name its items.
    KeepHomework(Homework),
    /// The receipts of the homework with this id.
    Class(u32),
    DropClass,

    /// The editor, on the position that is on show.
    EditPosition,
    Edit(Edit),
    SavePuzzle,

    /// A FEN, games, a backup, a link, receipts or a token.
    Paste(String),
    File(FilePurpose, IncomingFile),
    /// A running import stops and keeps what it has; a finished one is put away.
    StopImport,
    RemovePuzzles {
        own_too: bool,
    },

    /// By folder.
    SwitchProfile(String),
    AddProfile(String),
    RenameProfile(String),
    DeleteProfile,
    BackUp(BackupScope, Delivery),
    /// The data cannot be read, and the learner does not want to wait for it.
    GoOnUnsaved,

    /// The answers to a [`Question`].
    GiveUpRating,
    UseToken,
    Restore {
        same_person: bool,
    },
    Decline,

    Settings(Box<Settings>),
    Welcome {
        from_chess: bool,
    },
    Tell(String),
    Dismiss,
}

impl Trainer {
    /// A command that is out of place does nothing.
    pub fn act(&mut self, command: Command) {
        self.read_stopwatch();
        let is_taken = match command {
            Command::Tell(_) | Command::Dismiss | Command::GoOnUnsaved => true,
            _ => self.unopened().is_none() && self.work.is_none() && !self.notice_deletion(),
        };
        if is_taken && let Some(command) = self.admit(command) {
            self.carry_out(command);
        }
        self.session.place.day = Some(self.today());
        self.commit();
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Show(screen) => self.show(screen),
            Command::Back => self.go_back(),
            Command::Open(target) => self.open(&target).unwrap_or_else(|cause| self.tell(cause)),
            Command::Input(input) => self.input(&input),
            Command::Task(task) => self.task(task),

            Command::Learn => self.learn(),
            Command::GoToStep(index) => self.jump_to_step(index),
            Command::DoSkipped => self.do_skipped(),
            Command::PlayLessonGame => self.play_lesson_game(),
            Command::LeaveLessonGame => self.leave_lesson_game(),
            Command::Review(only) => self.start_review(only),
            Command::RetryMove(remark) => self.retry_move(&remark),

            Command::Filter(filter) => self.set_filter(filter),
            Command::PuzzleBlindfold(blind) => self.session.puzzle_session.set_blind(blind),
            Command::PuzzlePeek => self.session.puzzle_session.peek(),
            Command::StartRun => self.start_run(),
            Command::RetryMiss(index) => self.retry_miss(index),
            Command::EndRun => self.end_run(),

            Command::Play => self.play(),
            Command::NewGame(start, setup) => self.start_chosen_game(*start, setup),
            Command::Game(Action::TakeBack) if !self.can_take_back() => {}
            Command::Game(action) if self.game().is_some_and(|game| game.table().is_on_a_server()) => {
                self.act_online(action)
            }
            Command::Game(Action::OfferDraw(_)) if self.link_due() == Some(Due::Move) => {
                self.tell(self.texts.get("letter-offer-later"));
            }
            Command::Game(action) => {
                if let Some((game, now)) = self.session.game_now() {
                    game.act(action, now);
                }
            }
            Command::Look(look) => self.look(look),
            Command::Help(help) => self.help(help),
            Command::Analyse => self.analyse(),
            Command::Continue => self.continue_studied_game(),
            Command::Keep => self.keep_study(),
            Command::OpenSaved(id) => self.open_saved(&id).unwrap_or_else(|cause| self.tell(cause)),
            Command::RenameSaved(id, title) => self.amend_saved(&id, |saved| saved.title = title.trim().to_owned()),
            Command::DeleteSaved(id) => self.amend_saved(&id, |saved| saved.deleted = true),
            Command::RestoreSaved(id) => self.amend_saved(&id, |saved| saved.deleted = false),
            Command::OpenListed(index) => self.open_listed(index),

            Command::NewLinkGame(side, friend) => self.begin_link_game(side, friend.trim()),
            Command::Lichess(online) => self.online(online),

            Command::Homework(id) => self.show_homework(id),
            Command::DoItem(index) => self.do_item(index),
            Command::DropHomework => self.drop_homework(),
            Command::KeepHomework(homework) => self.keep_homework(&homework),
            Command::Class(id) => self.session.place.class = Some(id),
            Command::DropClass => self.drop_class(),

            Command::EditPosition => self.edit_position(),
            Command::Edit(edit) => {
                if let Some(editor) = &mut self.session.editor {
                    editor.edit(edit);
                }
            }
            Command::SavePuzzle => self.save_own_puzzle(),

            Command::Paste(text) => self.paste(&text),
            Command::File(purpose, file) => self.open_file(purpose, file),
            Command::StopImport => self.stop_import(),
            Command::RemovePuzzles { own_too } => self.remove_puzzles(own_too),

            Command::SwitchProfile(folder) => self.switch_profile(&folder),
            Command::AddProfile(name) => self.add_profile(name.trim()),
            Command::RenameProfile(name) => self.rename_profile(name.trim()),
            Command::DeleteProfile => self.delete_profile(),
            Command::BackUp(scope, delivery) => self.back_up(scope, delivery),
            Command::GoOnUnsaved => self.go_on_unsaved(),

            Command::GiveUpRating => self.give_up_rating(),
            Command::UseToken => self.use_pasted_token(),
            Command::Restore { same_person } => self.restore(same_person),
            Command::Decline => self.question = None,

            Command::Settings(settings) => self.change_settings(*settings),
            Command::Welcome { from_chess } => {
                let pieces = if from_chess { PieceStyle::Mixed } else { self.settings.pieces };
                self.change_settings(Settings { welcomed: true, from_chess, pieces, ..self.settings.clone() });
            }
            Command::Tell(notice) => self.tell(notice),
            Command::Dismiss => _ = self.notices.drain(..self.notices.len().min(1)),
        }
    }

    fn input(&mut self, input: &Input) {
        let session = &mut self.session;
        match session.place.screen {
            Screen::Lesson if let Some(run) = &mut session.lesson => run.input(input),
            Screen::Puzzle => session.puzzle_session.input(input),
            Screen::Game => {
                if let Some((game, now)) = session.game_now() {
                    game.input(input, now);
                }
            }
            Screen::Study => session.analyse(&mut self.store, input),
            Screen::Editor if let Some(editor) = &mut session.editor => editor.input(input),
            _ => {}
        }
    }

    fn task(&mut self, task: TaskCommand) {
        let gives_help = self.gives_help();
        match (task, self.screen()) {
            (TaskCommand::Hint, _) if let Some(exercise) = self.exercise_mut() => exercise.hint(),
            (TaskCommand::Reveal, _) if let Some(exercise) = self.exercise_mut() => exercise.reveal(),
            (TaskCommand::Resume, Screen::Lesson) if let Some(run) = &mut self.session.lesson => run.resume(),
            (TaskCommand::Resume, Screen::Puzzle) => self.session.puzzle_session.resume(),
            (TaskCommand::Next, _)
                if let Some(index) =
                    self.item_on_show().filter(|_| self.screen() == Screen::Puzzle || self.exercise().is_none()) =>
            {
                self.next_item(index);
            }
            (TaskCommand::Next, Screen::Lesson) => self.next_step(),
            (TaskCommand::Previous, Screen::Lesson) => {
                self.jump_to_step(self.lesson().map_or(0, |run| run.index().saturating_sub(1)));
            }
            (TaskCommand::Retry, Screen::Lesson) => self.retry_step(),
            (TaskCommand::Next, Screen::Puzzle) if !self.puzzle_session().is_run_over() => self.next_puzzle(),
            (TaskCommand::Retry, Screen::Puzzle) if gives_help => self.retry_puzzle(),
            _ => {}
        }
    }
}
