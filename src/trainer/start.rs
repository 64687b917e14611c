//! Opening the learner's data. If that cannot be read, the trainer waits on files in memory and tries again, so that
//! nothing is ever replaced by a default.

use super::help_policy::HelpPolicy;
use super::session::Session;
use super::stopwatch::Stopwatch;
use super::{Destination, Screen, Surroundings, Trainer, texts_for};
use crate::content::lesson::{Course, PieceStyle};
use crate::content::puzzle::PuzzleStore;
use crate::disk::MemoryDisk;
use crate::i18n::Texts;
use crate::learner::{Language, Settings};
use crate::online::{Server, Token};
use crate::storage::{Store, Unreadable, lessons, profiles, settings};

/// The command line's choices, which outrank the stored ones for this run.
pub struct RunChoices {
    language: Option<Language>,
    pieces: Option<PieceStyle>,
    profile: Option<String>,
    pub server: Server,
    /// It is never stored.
    pub token: Option<Token>,
}

impl RunChoices {
    pub fn applied_to(&self, stored: &Settings) -> Settings {
        Settings {
            language: self.language.or(stored.language),
            pieces: self.pieces.unwrap_or(stored.pieces),
            ..stored.clone()
        }
    }
}

pub enum DataState {
    Open,
    /// With the real store, and what was to be opened.
    Waiting {
        store: Store,
        cause: Unreadable,
        target: Option<Destination>,
    },
    /// The learner has chosen to go on without it.
    Unsaved,
}

/// What a first visit is asked before anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greeting {
    Welcome,
    /// For a friend who comes by a link to a game.
    Pieces,
}

fn open_data(store: &mut Store, choices: &RunChoices) -> Result<(Settings, Session), Unreadable> {
    let stored = settings::load(store)?;
    profiles::sweep(store)?;
    let profile = profiles::to_start_with(store, &stored, choices.profile.as_deref())?;
    Ok((stored, Session::open(store, profile, &choices.server, choices.token.clone())?))
}

impl Trainer {
    pub fn new(surroundings: Surroundings) -> Trainer {
        let choices = RunChoices {
            language: surroundings.language,
            pieces: surroundings.pieces,
            profile: surroundings.profile,
            server: surroundings.server.unwrap_or_default(),
            token: surroundings.token,
        };
        let mut store = Store::new(surroundings.disk, surroundings.clock, surroundings.seed);
        #[cfg(not(target_arch = "wasm32"))]
        if surroundings.draws_frames {
            store.write_in_background();
        }
        let mut data = DataState::Open;
        let (stored_settings, session) = open_data(&mut store, &choices).unwrap_or_else(|cause| {
            let in_memory = store.on_disk(Box::new(MemoryDisk::default()));
            settings::save(&in_memory, &settings::peek(&store));
            data = DataState::Waiting { store: std::mem::replace(&mut store, in_memory), cause, target: None };
            open_data(&mut store, &choices).expect("files in memory can be read")
        });
        let settings = choices.applied_to(&stored_settings);
        let own_lessons = surroundings.folder.join(lessons::FOLDER);
        let mut trainer = Trainer {
            last_round: (surroundings.uptime)(),
            stopwatch: Stopwatch::new(surroundings.uptime),
            store,
            data,
            choices,
            session,
            texts: texts_for(&settings),
            settings,
            stored_settings,
            course: Course::default(),
            puzzle_store: PuzzleStore::in_folder(&surroundings.folder),
            draws_frames: surroundings.draws_frames,
            policy: HelpPolicy::default(),
            reviews_late: false,
            greeting: None,
            question: None,
            work: None,
            outgoing: None,
            import: None,
            profiles: Vec::new(),
            profile_scan: None,
            has_other_profiles: false,
            handout: Vec::new(),
            stored_puzzle_count: 0,
            notices: Vec::new(),
            saved_notice: None,
            has_own_lessons: own_lessons.is_dir(),
            own_lessons,
            added_lessons: surroundings.lesson_folder,
            lesson_stamp: Vec::new(),
            unaudited: Vec::new(),
            audit: None,
            encoding: surroundings.encoding,
            site: surroundings.site,
            visit: None,
        };
        trainer.load_course();
        trainer.watch_live_games();
        trainer.begin_session();
        trainer.take_news();
        trainer
    }

    /// The texts that a trainer in these surroundings would have.
    pub fn texts_of(surroundings: Surroundings) -> Texts {
        let stored = settings::peek(&Store::new(surroundings.disk, surroundings.clock, 0));
        let pieces = surroundings.pieces.unwrap_or(stored.pieces);
        texts_for(&Settings { language: surroundings.language.or(stored.language), pieces, ..stored })
    }

    /// For a session that has just been opened.
    pub(super) fn begin_session(&mut self) {
        self.read_stopwatch();
        let folders = profiles::folders(&self.store).unwrap_or_default();
        self.has_other_profiles = folders.iter().any(|folder| folder != self.profile().folder());
        self.guard_rated_games();
        self.date_old_homework();
    }

    pub(super) fn adopt_stored_settings(&mut self, stored: Settings) {
        self.settings = self.choices.applied_to(&stored);
        self.stored_settings = stored;
        self.texts = texts_for(&self.settings);
    }

    /// Why the learner's data cannot be opened yet. Until it can, no command but `GoOnUnsaved` does anything.
    pub fn unopened(&self) -> Option<&Unreadable> {
        match &self.data {
            DataState::Waiting { cause, .. } => Some(cause),
            DataState::Open | DataState::Unsaved => None,
        }
    }

    pub(super) fn retry_opening(&mut self) {
        let DataState::Waiting { store, cause, .. } = &mut self.data else { return };
        let (stored, session) = match open_data(store, &self.choices) {
            Ok(opened) => opened,
            Err(latest) => return *cause = latest,
        };
        if let DataState::Waiting { store, target, .. } = std::mem::replace(&mut self.data, DataState::Open) {
            self.store = store;
            self.session = session;
            self.adopt_stored_settings(stored);
            self.begin_session();
            if let Some(target) = target {
                self.arrive(&target);
            }
        }
    }

    pub(super) fn go_on_unsaved(&mut self) {
        if self.unopened().is_some()
            && let DataState::Waiting { target: Some(target), .. } =
                std::mem::replace(&mut self.data, DataState::Unsaved)
        {
            self.arrive(&target);
        }
    }

    /// What the window starts with. The first visit of a day begins at Today, unless something must go on.
    pub fn arrive(&mut self, target: &Destination) {
        if let DataState::Waiting { target: waiting, .. } = &mut self.data {
            *waiting = Some(target.clone());
            return;
        }
        self.reviews_late = true;
        let resumes = matches!(target, Destination::Resume | Destination::Lichess);
        let place = &self.session.place;
        let goes_on = match place.screen {
            Screen::Game => self.game_under_way().is_some(),
            Screen::Puzzle => self.puzzle_session().run().is_some() && !self.puzzle_session().is_run_over(),
            Screen::Lesson => self.lesson_under_way().is_some_and(|lesson| lesson.mode.is_test()),
            _ => false,
        };
        if resumes && !goes_on && place.day.is_some_and(|day| day < self.today()) {
            self.session.place.screen = Screen::Today;
            self.session.place.trail.clear();
        }
        self.follow_table();
        if resumes && self.is_table_held() && self.is_live_here() {
            self.go_to(Screen::Game);
        }
        if let Err(cause) = self.open(target) {
            self.tell(cause);
            self.show(self.screen());
        }
        let is_a_guest = self.screen() == Screen::Game && self.link_due().is_some();
        self.greeting = if self.settings.welcomed || self.screen() == Screen::Homework {
            None
        } else if resumes {
            Some(Greeting::Welcome)
        } else {
            is_a_guest.then_some(Greeting::Pieces)
        };
    }

    /// Once.
    pub fn take_greeting(&mut self) -> Option<Greeting> {
        self.greeting.take()
    }
}
