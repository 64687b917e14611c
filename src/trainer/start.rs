//! Opening the learner's data. If that cannot be read, the trainer waits on files in memory and tries again, so that
//! nothing is ever replaced by a default.

use super::context::Context;
use super::event::{Effect, Greeting};
use super::games::Account;
use super::lesson_files::LessonFiles;
use super::preferences::{Overrides, Preferences};
use super::routing::BoardOnShow;
use super::session::{Parts, ProfileFiles};
use super::stopwatch::Stopwatch;
use super::{Destination, Screen, Surroundings, TestPage, Trainer};
use crate::content::puzzle::PuzzleStore;
use crate::disk::MemoryDisk;
use crate::engine::{Alarm, Engine};
use crate::i18n::Texts;
use crate::learner::Settings;
use crate::storage::{Store, Unreadable, lessons, profiles, settings};

pub enum DataState {
    Open,
    Waiting(Box<WaitingData>),
    /// The learner has chosen to go on without it.
    Unsaved,
}

pub struct WaitingData {
    real_store: Store,
    wanted_profile: Option<String>,
    cause: Unreadable,
    /// What was to be opened.
    destination: Option<Destination>,
}

fn open_data(store: &mut Store, wanted_profile: Option<&str>) -> Result<(Settings, ProfileFiles), Unreadable> {
    let stored = settings::load(store)?;
    profiles::sweep(store)?;
    let profile = profiles::to_start_with(store, &stored, wanted_profile)?;
    Ok((stored, ProfileFiles::read(store, profile)?))
}

impl Trainer {
    pub fn new(surroundings: Surroundings) -> Trainer {
        let mut store = Store::new(surroundings.disk, surroundings.clock, surroundings.seed);
        #[cfg(not(target_arch = "wasm32"))]
        if surroundings.draws_frames {
            store.write_in_background();
        }
        let wanted_profile = surroundings.profile;
        let mut data = DataState::Open;
        let (stored_settings, files) = open_data(&mut store, wanted_profile.as_deref()).unwrap_or_else(|cause| {
            let in_memory = store.on_disk(Box::new(MemoryDisk::default()));
            settings::save(&in_memory, &settings::peek(&store));
            let real_store = std::mem::replace(&mut store, in_memory);
            let opened = open_data(&mut store, wanted_profile.as_deref()).expect("files in memory can be read");
            data = DataState::Waiting(Box::new(WaitingData { real_store, wanted_profile, cause, destination: None }));
            opened
        });
        let overrides = Overrides { language: surroundings.language, pieces: surroundings.pieces };
        let own_lessons = surroundings.folder.join(lessons::FOLDER);
        let alarm = surroundings.draws_frames.then(Alarm::default);
        let engine = Engine::new(surroundings.engine.with_setting(&stored_settings.engine), alarm);
        let mut cx = Context {
            store,
            profile: files.profile,
            library: files.library,
            checkpoints: Default::default(),
            lesson_files: LessonFiles::load(own_lessons, surroundings.lesson_folder, surroundings.encoding),
            puzzle_store: PuzzleStore::in_folder(&surroundings.folder),
            homework_puzzles: Vec::new(),
            preferences: Preferences::new(stored_settings, overrides),
            policy: Default::default(),
            engine,
            engine_choice: surroundings.engine,
            navigator: Default::default(),
            moment: Default::default(),
            draws_frames: surroundings.draws_frames,
            page: surroundings.site,
            notices: Default::default(),
            confirmation: None,
            events: Default::default(),
            effects: Vec::new(),
            last_outlook: Default::default(),
        };
        let account = Account { server: surroundings.server.unwrap_or_default(), lent_token: surroundings.token };
        let mut trainer = Trainer {
            parts: Parts::resume(&files.place, account, &mut cx),
            cx,
            profiles: Default::default(),
            own_puzzles: Default::default(),
            stored_place: files.place.clone(),
            place: files.place,
            data,
            last_housekeeping: (surroundings.uptime)(),
            stopwatch: Stopwatch::new(surroundings.uptime),
            has_spare_time: false,
            encoding: surroundings.encoding,
            last_file: None,
        };
        trainer.watch_live_games();
        trainer.begin_session();
        trainer.tell_of_troubles();
        trainer
    }

    /// The texts that a trainer in these surroundings would have.
    pub fn texts_of(surroundings: Surroundings) -> Texts {
        let overrides = Overrides { language: surroundings.language, pieces: surroundings.pieces };
        let stored = settings::peek(&Store::new(surroundings.disk, surroundings.clock, 0));
        Preferences::new(stored, overrides).into_texts()
    }

    /// Why the learner's data cannot be opened yet. Until it can, no command but `GoOnUnsaved` does anything.
    pub fn unreadable_data(&self) -> Option<&Unreadable> {
        match &self.data {
            DataState::Waiting(waiting) => Some(&waiting.cause),
            DataState::Open | DataState::Unsaved => None,
        }
    }

    pub(super) fn retry_opening(&mut self) {
        let DataState::Waiting(waiting) = &mut self.data else { return };
        match open_data(&mut waiting.real_store, waiting.wanted_profile.as_deref()) {
            Err(cause) => waiting.cause = cause,
            Ok((stored_settings, files)) => {
                std::mem::swap(&mut self.cx.store, &mut waiting.real_store);
                self.cx.preferences.adopt(stored_settings);
                self.install(files);
                self.stop_waiting(DataState::Open);
            }
        }
    }

    pub(super) fn go_on_unsaved(&mut self) {
        if self.unreadable_data().is_some() {
            self.stop_waiting(DataState::Unsaved);
        }
    }

    fn stop_waiting(&mut self, state: DataState) {
        if let DataState::Waiting(waiting) = std::mem::replace(&mut self.data, state)
            && let Some(destination) = waiting.destination
        {
            self.arrive(destination);
        }
    }

    /// Whether the screen that was left has a game, a timed run or a test that is unfinished.
    fn must_go_on(&self) -> bool {
        match self.screen().board() {
            BoardOnShow::Game => self.games().game_under_way().is_some(),
            BoardOnShow::Puzzle => self.puzzle_session().run().is_some_and(|run| !run.is_over()),
            BoardOnShow::Step => self.course().lesson_under_way().is_some_and(|lesson| lesson.mode.is_test()),
            BoardOnShow::Test => *self.grades().page() == TestPage::Positions,
            BoardOnShow::Drill | BoardOnShow::Record | BoardOnShow::Sheet | BoardOnShow::Editor | BoardOnShow::None => {
                false
            }
        }
    }

    pub(super) fn arrive(&mut self, destination: Destination) {
        if let DataState::Waiting(waiting) = &mut self.data {
            waiting.destination = Some(destination);
            return;
        }
        self.read_stopwatch();
        self.has_spare_time = true;
        let resumes = matches!(destination, Destination::Resume | Destination::Lichess);
        let is_a_new_day = self.place.day.is_some_and(|day| day < self.cx.today());
        if resumes && is_a_new_day && !self.must_go_on() {
            self.cx.navigator.start_at(Screen::Today);
        }
        self.parts.games.follow_table();
        if resumes && self.games().is_table_held() && self.games().is_live_here() {
            self.cx.navigator.go_to(Screen::Game);
        }
        if let Err(cause) = self.open(destination) {
            self.cx.tell(cause);
            self.show(self.screen());
        }
        self.commit();
        self.greet(resumes);
    }

    /// Someone who comes by a link has something better to do than to be welcomed.
    fn greet(&mut self, resumes: bool) {
        if self.settings().welcomed || self.screen() == Screen::Homework {
            return;
        }
        if resumes {
            self.cx.effects.push(Effect::Greet(Greeting::Welcome));
        } else if self.screen() == Screen::Game && self.games().link_due().is_some() {
            self.cx.effects.push(Effect::Greet(Greeting::Pieces));
        }
    }
}
