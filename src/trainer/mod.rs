//! The whole trainer without a front end: the activities joined to the learner's store. The window and the terminal
//! each read it, and change it only by a [`Command`].

mod class;
mod command;
mod exports;
mod files;
mod game_file;
mod games;
mod help;
mod help_policy;
mod homework;
mod lesson_games;
mod lessons;
mod library;
mod lichess;
mod link_games;
mod place;
mod practice;
mod profiles;
mod puzzle_session;
mod puzzles;
mod results;
mod screen;
mod session;
mod start;
mod stopwatch;
#[cfg(test)]
pub mod tests;
mod today;
mod work;

pub use class::Class;
pub use command::{Command, Confirmation, TaskCommand};
pub use exports::{Export, spreadsheet};
pub use files::{FilePurpose, Import, IncomingFile, puzzle_store_set_aside};
pub use game_file::GameFile;
#[cfg(not(target_arch = "wasm32"))]
pub use help::TerminalHelp;
pub use help_policy::Permission;
#[cfg(not(target_arch = "wasm32"))]
pub use lessons::lesson_stamp;
pub use lichess::Online;
pub use puzzle_session::PuzzleSession;
pub use screen::{Destination, Screen};
pub use start::Greeting;
pub use today::{DailyGoal, Today};
pub use work::{BackupScope, Delivery, Outgoing};

use crate::activity::editor::Editor;
use crate::activity::exercise::Exercise;
use crate::activity::sandbox::{Opponent, Sandbox};
use crate::activity::{Audit, GameView, LessonRun, Study, Tick};
use crate::content::lesson::{Course, Lesson, PieceStyle};
use crate::content::puzzle::{Puzzle, PuzzleStore};
use crate::disk::{Backlog, Disk, open_disk};
use crate::i18n::{Texts, say};
use crate::job::Job;
use crate::learner::{Day, Language, Progress, Settings};
use crate::link::Site;
use crate::notation::Chosen;
use crate::online::{Server, Token};
use crate::storage::{Profile, ProfileSummary, Store, TimeSource, settings};
use help_policy::HelpPolicy;
use profiles::ProfileScan;
use session::Session;
use start::{DataState, RunChoices};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use stopwatch::Stopwatch;
use work::Work;

/// What the trainer takes from outside.
pub struct Surroundings {
    pub folder: PathBuf,
    pub disk: Box<dyn Disk>,
    /// Milliseconds since 1970.
    pub clock: TimeSource,
    /// Milliseconds on a clock that is never corrected.
    pub uptime: TimeSource,
    pub seed: u64,
    /// The front end must not wait for a disk, so a change is shown a moment before it is stored.
    pub draws_frames: bool,
    /// Choices for this run, which outrank the stored ones.
    pub language: Option<Language>,
    pub profile: Option<String>,
    pub pieces: Option<PieceStyle>,
    pub lesson_folder: Option<PathBuf>,
    pub encoding: Chosen,
    /// The server to play on, in place of Lichess, and a token that is never stored.
    pub server: Option<Server>,
    pub token: Option<Token>,
    /// The address of the page that the program runs in.
    pub site: Option<Site>,
}

impl Surroundings {
    pub fn real(folder: PathBuf) -> Surroundings {
        use std::hash::BuildHasher;
        let clock = || chrono::Utc::now().timestamp_millis();
        let started = web_time::Instant::now();
        Surroundings {
            disk: open_disk(&folder),
            folder,
            seed: std::hash::RandomState::new().hash_one(clock()),
            clock: Arc::new(clock),
            uptime: Arc::new(move || started.elapsed().as_millis() as i64),
            draws_frames: false,
            language: None,
            profile: None,
            pieces: None,
            lesson_folder: None,
            encoding: None,
            server: None,
            token: None,
            site: None,
        }
    }
}

/// The milliseconds between looks at failed saves, lesson files, and what other copies have done.
const ROUND: i64 = 400;

pub struct Trainer {
    store: Store,
    data: DataState,
    stopwatch: Stopwatch,
    last_round: i64,
    draws_frames: bool,
    texts: Texts,
    course: Course,
    puzzle_store: PuzzleStore,
    session: Session,
    policy: HelpPolicy,
    /// Reviews that were cut short are finished, which the terminal has no time for.
    reviews_late: bool,
    choices: RunChoices,
    settings: Settings,
    /// Without this run's own choices.
    stored_settings: Settings,
    greeting: Option<Greeting>,
    question: Option<Confirmation>,
    work: Option<Work>,
    outgoing: Option<Outgoing>,
    import: Option<Import>,
    /// What the screens of profiles, handouts and tools list, read when they are shown.
    profiles: Vec<ProfileSummary>,
    profile_scan: Option<Job<ProfileScan>>,
    has_other_profiles: bool,
    handout: Vec<Puzzle>,
    stored_puzzle_count: u64,
    /// Things to tell the learner, in words, until they are dismissed.
    notices: Vec<String>,
    /// A notice that something is saved, which waits until it is.
    saved_notice: Option<String>,
    /// The data folder's lessons, and those of `--lessons`.
    own_lessons: PathBuf,
    has_own_lessons: bool,
    added_lessons: Option<PathBuf>,
    lesson_stamp: Vec<lessons::Stamp>,
    /// Own lessons wait to be played through until they are saved or opened, or the teacher's tools are.
    unaudited: Vec<Rc<Lesson>>,
    audit: Option<Audit>,
    encoding: Chosen,
    site: Option<Site>,
    /// The page that the front end is to open.
    visit: Option<String>,
}

impl Trainer {
    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn screen(&self) -> Screen {
        self.session.place.screen
    }

    pub fn profile(&self) -> &Profile {
        &self.session.profile
    }

    pub fn progress(&self) -> &Progress {
        self.session.profile.progress()
    }

    pub fn lesson(&self) -> Option<&LessonRun> {
        self.session.lesson.as_ref()
    }

    pub fn puzzle_session(&self) -> &PuzzleSession {
        &self.session.puzzle_session
    }

    pub fn game(&self) -> Option<&Sandbox> {
        self.session.game.as_ref().map(|(game, _)| game)
    }

    /// The game that Play leads to. One by messages waits for the friend, and is listed in Today.
    pub fn game_under_way(&self) -> Option<&Sandbox> {
        self.game().filter(|game| match game.setup().opponent {
            Opponent::Link => false,
            Opponent::Lichess => !game.is_over(),
            _ => game.is_under_way(),
        })
    }

    /// For the links that are made here.
    pub fn site(&self) -> Site {
        self.site.clone().or_else(|| Site::within(&self.settings.site)).unwrap_or_default()
    }

    pub fn study(&self) -> Option<&Study> {
        self.session.study.as_ref().map(|(study, _)| study)
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.session.editor.as_ref()
    }

    pub fn game_file(&self) -> Option<&GameFile> {
        self.session.file.as_ref()
    }

    pub fn import(&self) -> Option<&Import> {
        self.import.as_ref()
    }

    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.take_news();
        std::mem::take(&mut self.notices)
    }

    pub fn question(&self) -> Option<&Confirmation> {
        self.question.as_ref()
    }

    /// In words, for as long as a save keeps failing.
    pub fn unsaved(&self) -> Option<String> {
        match (&self.data, self.store.backlog()) {
            (DataState::Unsaved, _) => Some(self.texts.get("trouble-in-memory")),
            (_, Backlog::Failed(cause)) => Some(say!(self.texts, "trouble-unsaved", text = cause)),
            (_, Backlog::None | Backlog::Writing) => None,
        }
    }

    /// The step or puzzle on show.
    pub fn exercise(&self) -> Option<&Exercise> {
        match self.screen() {
            Screen::Lesson => self.lesson()?.exercise(),
            Screen::Puzzle => self.puzzle_session().exercise(),
            _ => None,
        }
    }

    /// The game or record on show.
    pub fn game_view(&self) -> Option<GameView<'_>> {
        match self.screen() {
            Screen::Game => self.game().map(Sandbox::game_view),
            Screen::Study => self.study().map(Study::game_view),
            _ => None,
        }
    }

    fn today(&self) -> Day {
        Day::of(self.store.now())
    }

    fn read_stopwatch(&mut self) {
        self.session.moment = self.stopwatch.read(self.store.now());
    }

    /// A game's, or a timed run's.
    pub fn has_running_clock(&self) -> bool {
        self.game().and_then(|game| game.table().clock()?.running()).is_some()
            || self.puzzle_session().run().is_some_and(|run| run.timer().runs())
    }

    /// Whether the window or the page cannot be seen.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.stopwatch.set_hidden(is_hidden);
    }

    /// Nothing is done in the session while its files are waited for, or are being restored.
    fn is_session_suspended(&self) -> bool {
        self.unopened().is_some() || matches!(self.work, Some(Work::Restoring(_)))
    }

    fn make_round(&mut self) {
        self.retry_opening();
        self.store.retry();
        if !self.is_session_suspended() {
            self.notice_deletion();
            self.reload_changed_lessons();
            self.session.take_in_other_copies(&self.store);
            self.watch_live_games();
        }
    }

    /// A game and a timed run go on behind any screen. All else moves only while it is on show.
    pub fn tick(&mut self, tick: Tick) {
        self.read_stopwatch();
        if self.session.moment.uptime - self.last_round >= ROUND {
            self.last_round = self.session.moment.uptime;
            self.make_round();
        }
        self.tick_work();
        if self.is_session_suspended() {
            return;
        }
        let screen = self.screen();
        let session = &mut self.session;
        if let Some((game, now)) = session.game_now() {
            game.tick(tick, now, &self.settings.engine);
        }
        match (screen, &mut session.study, &mut session.editor) {
            (Screen::Study, Some((study, _)), _) => study.tick(tick, &self.settings.engine),
            (Screen::Editor, _, Some(editor)) => editor.tick(tick),
            (Screen::File, ..) => self.tick_game_file(tick),
            _ => {}
        }
        if let Some(exercise) = self.exercise_mut() {
            exercise.tick(tick);
        }
        self.tick_run(tick);
        self.tick_audit();
        self.tick_import(tick);
        self.tick_profile_scan(tick.until);
        self.tick_homework_reading();
        self.commit();
        self.tick_late_review(tick);
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        match self.screen() {
            Screen::Lesson => self.session.lesson.as_mut()?.exercise_mut(),
            Screen::Puzzle => self.session.puzzle_session.exercise_mut(),
            _ => None,
        }
    }

    /// Whether `tick` has work to do at once.
    pub fn is_busy(&self) -> bool {
        if self.unopened().is_some() {
            return false;
        }
        let on_screen = match self.screen() {
            Screen::Lesson => self.exercise().is_some_and(Exercise::is_busy),
            Screen::Puzzle => self.puzzle_session().is_busy(),
            Screen::Study => self.study().is_some_and(Study::is_busy),
            Screen::Editor => self.editor().is_some_and(Editor::is_busy),
            Screen::File => self.game_file().is_some_and(GameFile::is_loading),
            _ => false,
        };
        on_screen
            || self.game().is_some_and(Sandbox::is_busy)
            || self.work.is_some()
            || self.profile_scan.is_some()
            || self.session.homework_reading.is_some()
            || self.missed_review().is_some()
            || self.audit.is_some()
            || self.unaudited.iter().any(|lesson| self.wants_audit(lesson))
            || self.import().is_some_and(Import::is_running)
    }

    /// The milliseconds until `tick` is next wanted: to change a clock's digit, to try a save again, or for a new day.
    pub fn next_wake(&self) -> Option<i64> {
        let clock = self.game().and_then(|game| game.table().clock());
        let game = clock.and_then(|clock| clock.timer(clock.running()?).next_change());
        let run = self.puzzle_session().run().and_then(|run| run.countdown().unwrap_or(run.timer()).next_change());
        let save = match self.store.backlog() {
            _ if self.unopened().is_some() => Some(1_000),
            Backlog::None => None,
            Backlog::Writing => Some(250),
            Backlog::Failed(_) => Some(2_000),
        };
        // A timer stands while the device sleeps, so midnight is also looked for once a minute.
        let new_day = (self.screen() == Screen::Today).then(|| Day::left_at(self.store.now()).min(60_000));
        [game, run, save, new_day, self.session.lichess.next_wake(self.store.now())].into_iter().flatten().min()
    }

    pub fn settle(&mut self) {
        while self.is_busy() {
            self.tick(Tick::unpaused());
        }
    }

    /// Stores what an unfinished task has shown so far, and the clocks to the millisecond.
    pub fn close(&mut self) {
        if self.is_session_suspended() || self.notice_deletion() {
            return;
        }
        self.read_stopwatch();
        self.leave_lesson();
        self.leave_puzzle();
        self.tick_run(Tick { seconds: 0.0, ..Tick::unpaused() });
        self.session.store_clocks(&mut self.store);
        self.commit();
    }

    /// As `close`, and waits for the disk. The error is why something is not saved.
    pub fn save_all(&mut self) -> Result<(), String> {
        while self.work.is_some() {
            self.tick_work();
        }
        self.close();
        match self.data {
            DataState::Unsaved if self.has_begun() => Err(self.texts.get("trouble-in-memory")),
            DataState::Open | DataState::Waiting { .. } | DataState::Unsaved => self.store.flush(),
        }
    }

    /// The last try at saving. An outside engine is ended too.
    pub fn quit(&mut self) {
        let _ = self.save_all();
        self.session.game = None;
        self.session.study = None;
    }

    /// Stores all that has changed. Every command and every tick ends here, so a result is on its way to the disk before
    /// it is shown.
    fn commit(&mut self) {
        if self.is_session_suspended() {
            return;
        }
        self.drive_lichess();
        self.enforce_policy();
        self.commit_lesson();
        self.commit_puzzle();
        self.session.commit(&mut self.store);
        self.announce_unseen_result();
        self.take_news();
    }

    fn change_settings(&mut self, new: Settings) {
        let old = &self.settings;
        let stored = &self.stored_settings;
        // A choice from the command line is for this run only, unless the learner has changed it since.
        self.stored_settings = Settings {
            language: if new.language == old.language { stored.language } else { new.language },
            pieces: if new.pieces == old.pieces { stored.pieces } else { new.pieces },
            ..new.clone()
        };
        self.settings = new;
        self.texts = texts_for(&self.settings);
        settings::save(&self.store, &self.stored_settings);
    }

    fn take_news(&mut self) {
        for trouble in self.store.take_troubles() {
            self.tell(self.texts.of(&trouble));
        }
        if self.store.backlog() == Backlog::None
            && let Some(notice) = self.saved_notice.take()
        {
            self.tell(notice);
        }
    }

    fn tell(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}

fn texts_for(settings: &Settings) -> Texts {
    let mut texts = Texts::new(settings.language.unwrap_or_else(Language::of_system));
    texts.notation = settings.notation;
    texts.discs = settings.pieces != PieceStyle::Figures;
    texts
}
