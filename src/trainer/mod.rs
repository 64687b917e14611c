//! The whole trainer without a front end: the activities joined to the learner's store. The window and the terminal
//! each read it, and change it only by a [`Command`].

mod bouts;
mod class;
mod command;
mod desk;
mod exports;
mod fair_play;
mod files;
mod game_file;
mod games;
mod homework;
mod lessons;
mod letters;
mod library;
mod lichess;
mod place;
mod practice;
mod profiles;
mod puzzles;
mod reviews;
mod saved;
mod screen;
mod session;
#[cfg(test)]
pub mod tests;
mod today;

pub use command::{Command, Task};
pub use desk::Desk;
pub use exports::{Export, spreadsheet};
pub use files::{Import, Incoming, Purpose, shelf_set_aside};
pub use game_file::GameFile;
#[cfg(not(target_arch = "wasm32"))]
pub use lessons::lesson_stamp;
pub use letters::Due;
pub use library::Listing;
pub use lichess::Online;
pub use screen::{Screen, Target};
pub use today::{Goal, Today};

use crate::activity::editor::Editor;
use crate::activity::exercise::Exercise;
use crate::activity::sandbox::{Opponent, Sandbox, Setup};
use crate::activity::{Audit, LessonRun, Sight, Study, Tick};
use crate::content::lesson::{Course, Lesson, PieceStyle};
use crate::content::puzzle::{Puzzle, Shelf};
use crate::disk::{Backlog, Disk, open_disk};
use crate::i18n::{Texts, say};
use crate::learner::{Day, Language, MergeOffer, Profile, Progress, Settings, Store};
use crate::link::Site;
use crate::notation::Chosen;
use crate::online::{Server, Token};
use session::Session;
use std::path::PathBuf;
use std::rc::Rc;

/// What the trainer takes from outside.
pub struct Surroundings {
    pub folder: PathBuf,
    pub disk: Box<dyn Disk>,
    /// Milliseconds since 1970.
    pub clock: Box<dyn Fn() -> i64>,
    pub seed: u64,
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
        Surroundings {
            disk: open_disk(&folder),
            folder,
            seed: std::hash::RandomState::new().hash_one(clock()),
            clock: Box::new(clock),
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

const SETTINGS: &str = "settings.ron";
/// The milliseconds between looks at failed saves, lesson files, and what other copies have done.
const ROUND: u64 = 400;

pub struct Trainer {
    store: Store,
    texts: Texts,
    course: Course,
    shelf: Shelf,
    session: Session,
    settings: Settings,
    /// Without this run's own choices.
    stored_settings: Settings,
    import: Option<Import>,
    merge: Option<MergeOffer>,
    /// What the screens of profiles, handouts and tools list, read when they are shown.
    profiles: Vec<Profile>,
    handout: Vec<Puzzle>,
    shelved_count: u64,
    /// Things to tell the learner, in words, until they are dismissed.
    notices: Vec<String>,
    /// A notice that something is saved, which waits until it is.
    receipt: Option<String>,
    lesson_folders: Vec<PathBuf>,
    lesson_stamp: Vec<lessons::Stamp>,
    /// Own lessons wait to be played through until they are saved or opened, or the teacher's tools are.
    unaudited: Vec<Rc<Lesson>>,
    audit: Option<Audit>,
    encoding: Chosen,
    last_round: i64,
    server: Server,
    lent_token: Option<Token>,
    site: Option<Site>,
    /// The page that the front end is to open.
    visit: Option<String>,
    /// Until this time a game on Lichess may be live, in this or another copy of the program.
    live_until: i64,
}

impl Trainer {
    pub fn new(surroundings: Surroundings) -> Trainer {
        let Surroundings {
            folder,
            disk,
            clock,
            seed,
            language,
            profile,
            pieces,
            lesson_folder,
            encoding,
            server,
            token,
            site,
        } = surroundings;
        let mut store = Store::new(disk, clock, seed);
        let stored: Settings = store.load(SETTINGS, 1).unwrap_or_default();
        let settings = Settings {
            language: language.or(stored.language),
            pieces: pieces.unwrap_or(stored.pieces),
            ..stored.clone()
        };
        let last_used = Profile::in_folder(&mut store, &stored.profile_folder)
            .filter(|last| profile.as_ref().is_none_or(|name| name == last.name()));
        let profile =
            last_used.unwrap_or_else(|| Profile::named(&mut store, profile.as_ref().unwrap_or(&stored.profile)));
        let own_lessons = Some(folder.join("lessons")).filter(|lessons| lessons.is_dir());
        let server = server.unwrap_or_default();
        let mut trainer = Trainer {
            session: Session::open(&mut store, profile, &server, token.clone()),
            last_round: store.now(),
            store,
            texts: texts_for(&settings),
            course: Course::default(),
            shelf: Shelf::in_folder(&folder),
            settings,
            stored_settings: stored,
            import: None,
            merge: None,
            profiles: Vec::new(),
            handout: Vec::new(),
            shelved_count: 0,
            notices: Vec::new(),
            receipt: None,
            lesson_folders: own_lessons.into_iter().chain(lesson_folder).collect(),
            lesson_stamp: Vec::new(),
            unaudited: Vec::new(),
            audit: None,
            encoding,
            server,
            lent_token: token,
            site,
            visit: None,
            live_until: 0,
        };
        trainer.load_course();
        trainer.read_live();
        trainer.take_news();
        trainer
    }

    /// The texts that a trainer in these surroundings would have.
    pub fn texts_of(surroundings: Surroundings) -> Texts {
        let stored: Settings = Store::new(surroundings.disk, surroundings.clock, 0).peek(SETTINGS);
        let pieces = surroundings.pieces.unwrap_or(stored.pieces);
        texts_for(&Settings { language: surroundings.language.or(stored.language), pieces, ..stored })
    }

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

    pub fn desk(&self) -> &Desk {
        &self.session.desk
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

    /// What the learner last chose for a new game.
    pub fn choices(&self) -> Setup {
        self.session.place.choices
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
        std::mem::take(&mut self.notices)
    }

    /// In words, for as long as a save keeps failing.
    pub fn unsaved(&self) -> Option<String> {
        let Backlog::Failed(cause) = self.store.backlog() else { return None };
        Some(say!(self.texts, "trouble-unsaved", text = cause))
    }

    /// The step or puzzle on show.
    pub fn exercise(&self) -> Option<&Exercise> {
        match self.screen() {
            Screen::Lesson => self.lesson()?.exercise(),
            Screen::Puzzle => self.desk().exercise(),
            _ => None,
        }
    }

    /// Tests and timed runs give no help.
    pub fn gives_help(&self) -> bool {
        match self.screen() {
            Screen::Lesson => self.lesson().is_some_and(|run| !run.lesson().mode.is_test()),
            Screen::Puzzle => self.desk().run().is_none(),
            _ => false,
        }
    }

    /// The game or record on show.
    pub fn sight(&self) -> Option<Sight<'_>> {
        match self.screen() {
            Screen::Game => self.game().map(Sandbox::sight),
            Screen::Study => self.study().map(Study::sight),
            _ => None,
        }
    }

    fn today(&self) -> Day {
        Day::of(self.store.now())
    }

    /// A game and a timed run go on behind any screen. All else moves only while it is on show.
    pub fn tick(&mut self, tick: Tick) {
        if self.store.now().abs_diff(self.last_round) >= ROUND {
            self.last_round = self.store.now();
            self.store.flush();
            self.reload_changed_lessons();
            self.session.take_in_other_copies(&mut self.store);
            self.read_live();
        }
        let (screen, now, session) = (self.screen(), self.store.now(), &mut self.session);
        if let Some((game, _)) = &mut session.game {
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
        self.commit();
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        match self.screen() {
            Screen::Lesson => self.session.lesson.as_mut()?.exercise_mut(),
            Screen::Puzzle => self.session.desk.exercise_mut(),
            _ => None,
        }
    }

    /// Whether `tick` has work to do at once.
    pub fn is_busy(&self) -> bool {
        let on_screen = match self.screen() {
            Screen::Lesson => self.exercise().is_some_and(Exercise::is_busy),
            Screen::Puzzle => self.desk().is_busy(),
            Screen::Study => self.study().is_some_and(Study::is_busy),
            Screen::Editor => self.editor().is_some_and(Editor::is_busy),
            Screen::File => self.game_file().is_some_and(GameFile::is_loading),
            _ => false,
        };
        on_screen
            || self.game().is_some_and(Sandbox::is_busy)
            || self.audit.is_some()
            || self.unaudited.iter().any(|lesson| self.wants_audit(lesson))
            || self.import().is_some_and(Import::is_running)
    }

    /// The milliseconds until `tick` is next wanted: to change a clock's digit, or to try a save again.
    pub fn next_wake(&self) -> Option<i64> {
        let clock = self.game().and_then(|game| game.table().clock());
        let game = clock.and_then(|clock| clock.timer(clock.running()?).next_change());
        let run = self.desk().run().and_then(|run| run.countdown().unwrap_or(run.timer()).next_change());
        let save = match self.store.backlog() {
            Backlog::None => None,
            Backlog::Writing => Some(250),
            Backlog::Failed(_) => Some(2_000),
        };
        [game, run, save, self.session.lichess.next_wake(self.store.now())].into_iter().flatten().min()
    }

    pub fn settle(&mut self) {
        while self.is_busy() {
            self.tick(Tick::unpaused());
        }
    }

    /// Stores what an unfinished task has shown so far, and the clocks to the millisecond.
    pub fn close(&mut self) {
        self.leave_lesson();
        self.leave_puzzle();
        self.tick_run(Tick { seconds: 0.0, ..Tick::unpaused() });
        self.session.store_clocks(&mut self.store);
        self.commit();
    }

    /// As `close`, and an outside engine is ended too.
    pub fn quit(&mut self) {
        self.close();
        self.session.game = None;
        self.session.study = None;
    }

    /// Stores all that has changed. Every command and every tick ends here, so a result is stored before it is shown.
    fn commit(&mut self) {
        self.drive_lichess();
        self.keep_fair();
        self.commit_lesson();
        self.commit_puzzle();
        self.session.commit(&mut self.store);
        self.take_news();
    }

    fn change_settings(&mut self, new: Settings) {
        let (old, stored) = (&self.settings, &self.stored_settings);
        // A choice from the command line is for this run only, unless the learner has changed it since.
        self.stored_settings = Settings {
            language: if new.language == old.language { stored.language } else { new.language },
            pieces: if new.pieces == old.pieces { stored.pieces } else { new.pieces },
            ..new.clone()
        };
        self.settings = new;
        self.texts = texts_for(&self.settings);
        self.store.save(SETTINGS, &self.stored_settings);
    }

    fn take_news(&mut self) {
        for trouble in self.store.take_troubles() {
            self.tell(self.texts.of(&trouble));
        }
        if self.store.backlog() == Backlog::None
            && let Some(receipt) = self.receipt.take()
        {
            self.tell(receipt);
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
