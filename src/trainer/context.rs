//! What every part of the trainer may use: the learner's files, the time, the words, and the way to the other parts.

use super::Screen;
use super::checkpoints::Checkpoints;
use super::command::Confirmation;
use super::event::{Effect, TrainerEvent};
use super::help_policy::HelpPolicy;
use super::lesson_files::LessonFiles;
use super::navigator::Navigator;
use super::notices::Notices;
use super::outlook::Outlook;
use super::preferences::Preferences;
use super::stopwatch::Moment;
use crate::coach::Coach;
use crate::content::lesson::Curriculum;
use crate::content::puzzle::{Puzzle, PuzzleStore, PuzzleStoreError, bank};
use crate::engine::{Engine, EngineChoice};
use crate::i18n::{Msg, Texts, Worded};
use crate::learner::{Day, Evidence, LogEntry, LogEvent, OwnMistake, Progress, Settings, SummarisedGame};
use crate::link::Site;
use crate::rules::Differences;
use crate::storage::games::{OpenGame, SavedGame};
use crate::storage::{Library, Listing, Profile, Store, Trouble, Unreadable};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

/// Why a command could not be carried out, in words for the learner.
pub type Refused = String;

pub struct Context {
    pub store: Store,
    pub profile: Profile,
    pub library: Library,
    pub checkpoints: Checkpoints,
    pub lesson_files: LessonFiles,
    pub puzzle_store: PuzzleStore,
    /// The puzzles that have come with homework, those of the latest first.
    pub homework_puzzles: Vec<Puzzle>,
    pub preferences: Preferences,
    pub policy: HelpPolicy,
    pub engine: Engine,
    /// That of this run, before the settings have their say.
    pub engine_choice: EngineChoice,
    pub navigator: Navigator,
    /// As the stopwatch was last read.
    pub moment: Moment,
    /// The front end must not wait for a disk.
    pub draws_frames: bool,
    /// The address of the page that the program runs in.
    pub page: Option<Site>,
    pub notices: Notices,
    pub confirmation: Option<Confirmation>,
    pub events: VecDeque<TrainerEvent>,
    pub effects: Vec<Effect>,
    pub last_outlook: RefCell<Option<(Revision, Rc<Outlook>)>>,
}

/// Changes whenever the outlook may have.
#[derive(PartialEq, Eq)]
pub struct Revision {
    folder: String,
    entries: usize,
    library: u64,
    day: Day,
}

pub fn puzzle_store_set_aside(aside: PathBuf) -> Trouble {
    Trouble::Damaged { file: "puzzles.redb".to_owned(), aside: aside.display().to_string() }
}

impl Context {
    pub fn texts(&self) -> &Texts {
        self.preferences.texts()
    }

    pub fn settings(&self) -> &Settings {
        self.preferences.settings()
    }

    pub fn curriculum(&self) -> &Curriculum {
        self.lesson_files.curriculum()
    }

    pub fn progress(&self) -> &Progress {
        self.profile.progress()
    }

    /// Someone who came from chess has no XiangQi habits to blame.
    pub fn coach(&self) -> Coach {
        let unmastered =
            if self.settings().from_chess { Differences::NONE } else { self.progress().mastery.unmastered() };
        Coach { engine: self.engine.clone(), unmastered }
    }

    /// Whoever plays whole games elsewhere knows the rules, so only a habit that their record shows is blamed there.
    pub fn coach_for(&self, game: &SavedGame) -> Coach {
        let mut coach = self.coach();
        if game.setup.is_none() {
            coach.unmastered = coach.unmastered & self.progress().mastery.weak().into_iter().collect::<Differences>();
        }
        coach
    }

    pub fn outlook(&self) -> Rc<Outlook> {
        let day = self.today();
        let folder = self.profile.folder().to_owned();
        let revision = Revision { folder, entries: self.profile.entry_count(), library: self.library.revision(), day };
        let mut last = self.last_outlook.borrow_mut();
        last.take_if(|(known, _)| *known != revision);
        let (_, outlook) = last.get_or_insert_with(|| {
            (revision, Rc::new(Outlook::of(self.progress(), &Vec::from_iter(self.summarised_games()), day)))
        });
        Rc::clone(outlook)
    }

    /// The latest first. A game that is deleted, or is not the learner's after all, no longer counts.
    pub fn summarised_games(&self) -> impl Iterator<Item = SummarisedGame<'_>> {
        self.library.listings().filter_map(|listing| {
            let summary = self.progress().mistakes.summary(&listing.id, listing.own_side()?)?;
            Some(SummarisedGame { summary, result: listing.result })
        })
    }

    pub fn due_mistakes(&self) -> Vec<&OwnMistake> {
        let is_own = |id: &str, side| self.library.listing(id).and_then(Listing::own_side) == Some(side);
        self.progress().mistakes.due(self.today(), is_own)
    }

    pub fn follow_engine_setting(&mut self) {
        let choice = self.engine_choice.with_setting(&self.settings().engine);
        if choice != *self.engine.choice() {
            self.engine = Engine::new(choice, self.engine.alarm().cloned());
        }
    }

    pub fn screen(&self) -> Screen {
        self.navigator.screen()
    }

    pub fn today(&self) -> Day {
        Day::of(self.store.now())
    }

    /// For the links that are made here.
    pub fn site(&self) -> Site {
        self.page.clone().or_else(|| Site::within(&self.settings().site)).unwrap_or_default()
    }

    /// What to call a profile, which may have no name.
    pub fn label_of(&self, name: &str) -> String {
        if name.is_empty() { self.texts().get(Msg::ProfileDefault) } else { name.to_owned() }
    }

    pub fn tell(&mut self, notice: String) {
        self.notices.add(notice);
    }

    pub fn tell_of(&mut self, value: &impl Worded) {
        self.tell(self.texts().of(value));
    }

    pub fn emit(&mut self, event: TrainerEvent) {
        self.events.push_back(event);
    }

    pub fn change_settings(&mut self, new: Settings) {
        self.preferences.change(&self.store, new);
    }

    pub fn register_profile(&mut self) {
        self.profile.register(&mut self.store);
    }

    pub fn record(&mut self, event: LogEvent, evidence: Evidence) {
        self.profile.record(&mut self.store, event, evidence);
    }

    pub fn record_entries(&mut self, entries: Vec<LogEntry>) {
        for entry in entries {
            self.profile.record_entry(&mut self.store, entry);
        }
    }

    pub fn save_game(&mut self, game: &mut OpenGame, saved: SavedGame) {
        self.register_profile();
        self.library.save(&mut self.store, game, saved);
    }

    /// By its id in the library.
    pub fn load_game(&mut self, id: &str) -> Result<Option<OpenGame>, Refused> {
        self.library.load(&self.store, id).map_err(|unreadable| self.texts().of(&Trouble::Unreadable(unreadable)))
    }

    pub fn find_game(&mut self, id: &str) -> Result<OpenGame, Refused> {
        self.load_game(id)?.ok_or_else(|| self.texts().get(Msg::NoSuchGame))
    }

    /// The game or record that the place names. An empty id stands for the file `unlisted`.
    pub fn reopen_game(&mut self, id: Option<&str>, unlisted: &str) -> Result<Option<OpenGame>, Unreadable> {
        let game = match id {
            None => None,
            Some("") => SavedGame::load(&self.store, &self.profile.path(unlisted))?.map(OpenGame::unlisted),
            Some(id) => self.library.load(&self.store, id)?,
        };
        Ok(game.filter(|game| !game.saved.deleted))
    }

    /// A frame does not wait for another copy of the program to release it.
    pub fn puzzle_store_to_read(&self) -> PuzzleStore {
        if self.draws_frames { self.puzzle_store.without_waiting() } else { self.puzzle_store.clone() }
    }

    /// Any fault is reported. A damaged store is recovered and read again.
    pub fn read_puzzle_store<T: Default>(&self, read: impl Fn(&PuzzleStore) -> Result<T, PuzzleStoreError>) -> T {
        let puzzle_store = self.puzzle_store_to_read();
        match read(&puzzle_store) {
            Ok(found) => found,
            Err(error) if self.mend_puzzle_store(&error) => read(&puzzle_store).unwrap_or_default(),
            Err(_) => T::default(),
        }
    }

    /// Returns whether it is worth another try.
    pub fn mend_puzzle_store(&self, error: &PuzzleStoreError) -> bool {
        if let PuzzleStoreError::Damaged(_) = error
            && let Ok(aside) = self.puzzle_store.salvage()
        {
            self.store.report(puzzle_store_set_aside(aside));
            return true;
        }
        self.store.report(Trouble::PuzzleStore(error.clone()));
        false
    }

    pub fn find_puzzle(&self, id: &str) -> Option<Puzzle> {
        let in_memory = bank().iter().chain(&self.homework_puzzles).find(|puzzle| puzzle.id == id);
        in_memory.cloned().or_else(|| self.read_puzzle_store(|puzzle_store| puzzle_store.get(id)))
    }

    /// An imported puzzle of Lichess's is also known by its id there.
    pub fn find_puzzle_by_any_id(&self, id: &str) -> Option<Puzzle> {
        self.find_puzzle(id).or_else(|| self.find_puzzle(&format!("lichess-{id}")))
    }
}
