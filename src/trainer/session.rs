//! All of one profile's state. It knows only that profile's folder, and is dropped whole on a switch.

use super::place::SavedPlace;
use super::results::{LateReview, move_entries, result_entries, store_review};
use super::stopwatch::Moment;
use super::{GameFile, PuzzleSession, Screen};
use crate::activity::editor::Editor;
use crate::activity::sandbox::{Action, Sandbox};
use crate::activity::{Help, Input, LessonRun, Study, ViewAction};
use crate::job::Job;
use crate::link::DamagedReceipt;
use crate::notation::{fen, pgn};
use crate::online::{AccountState, Client, Server, Token};
use crate::play::Timer;
use crate::storage::games::{NEW_GAME, OPENED, OpenGame, SavedGame};
use crate::storage::homework::{self, Assignment};
use crate::storage::{Library, PLACE, Profile, Store, Unreadable, keys, reviews};
use std::collections::HashSet;

pub struct Session {
    pub(super) profile: Profile,
    pub(super) library: Library,
    pub(super) place: SavedPlace,
    stored_place: SavedPlace,
    /// As the stopwatch was last read.
    pub(super) moment: Moment,
    pub(super) lesson: Option<LessonRun>,
    /// Next leads from one unsolved task of the lesson to another.
    pub(super) doing_skipped: bool,
    pub(super) puzzle_session: PuzzleSession,
    pub(super) game: Option<(Sandbox, OpenGame)>,
    /// The game on the table had a clock and no result when it was last stored.
    pub(super) had_timed_game: bool,
    pub(super) study: Option<(Study, OpenGame)>,
    pub(super) late_review: Option<LateReview>,
    /// The ids of the games for which a late review has been tried.
    pub(super) reviewed_late: HashSet<String>,
    pub(super) editor: Option<Editor>,
    pub(super) file: Option<GameFile>,
    pub(super) homework: Vec<Assignment>,
    pub(super) homework_reading: Option<Job<Option<Vec<Assignment>>>>,
    /// The receipts of the last chat that could not be read.
    pub(super) damaged: Vec<DamagedReceipt>,
    pub(super) lichess: Client,
    pub(super) stored_keys: AccountState,
}

fn whole_seconds(clocks: Option<[i64; 2]>) -> Option<[i64; 2]> {
    clocks.map(|left| left.map(|left| Timer::stopped(left).seconds()))
}

impl Session {
    /// A game, homework or sign-in that cannot be read is reported, and the rest opens without it.
    pub fn open(
        store: &mut Store,
        profile: Profile,
        server: &Server,
        token: Option<Token>,
    ) -> Result<Session, Unreadable> {
        let library = Library::open(store, profile.folder())?;
        let place: SavedPlace = store.load(&profile.path(PLACE), 1)?.unwrap_or_default();
        let keys = store.or_report(keys::load(store, profile.folder(), server)).unwrap_or_default();
        let lichess = Client::new(server.clone(), keys.clone(), token, store.random().u32(..));
        let mut session = Session {
            stored_keys: lichess.keys().unwrap_or(keys),
            lichess,
            homework: store.or_report(homework::load_all(store, profile.folder())).unwrap_or_default(),
            homework_reading: None,
            damaged: Vec::new(),
            profile,
            library,
            moment: Moment::default(),
            lesson: None,
            doing_skipped: false,
            puzzle_session: PuzzleSession::resumed(&place),
            game: None,
            had_timed_game: false,
            study: None,
            late_review: None,
            reviewed_late: HashSet::new(),
            editor: fen::diagram(&place.editor).ok().map(Editor::new),
            file: None,
            stored_place: place.clone(),
            place,
        };
        session.reopen_game(store);
        session.reopen_study(store);
        session.count_missed_results(store);
        Ok(session)
    }

    /// An empty id stands for the file `unlisted`.
    fn reopen(&mut self, store: &Store, id: Option<String>, unlisted: &str) -> Result<Option<OpenGame>, Unreadable> {
        let game = match id.as_deref() {
            None => None,
            Some("") => SavedGame::load(store, &self.profile.path(unlisted))?.map(OpenGame::unlisted),
            Some(id) => self.library.load(store, id)?,
        };
        Ok(game.filter(|game| !game.saved.deleted))
    }

    fn reopen_game(&mut self, store: &Store) {
        let reopened = self.reopen(store, self.place.game.clone(), NEW_GAME);
        let Some(reopened) = store.or_report(reopened) else {
            // A new game in its place would look as if this one were lost.
            self.place.trail.retain(|&screen| screen != Screen::Game);
            if self.place.screen == Screen::Game {
                self.place.screen = Screen::Play;
            }
            return;
        };
        self.game = reopened.and_then(|open| Some((open.saved.sandbox()?, open)));
        if let Some((game, _)) = &mut self.game
            && self.place.flipped[0]
        {
            game.look(ViewAction::Flip);
        }
    }

    fn reopen_study(&mut self, store: &Store) {
        let reopened = self.reopen(store, self.place.study.clone(), OPENED);
        let Some(open) = store.or_report(reopened).flatten() else { return };
        let Some(mut study) = self.study_of(store, &open) else { return };
        study.look(ViewAction::GoTo(study.record().follow(&self.place.path)));
        if self.place.flipped[1] {
            study.look(ViewAction::Flip);
        }
        self.study = Some((study, open));
    }

    /// A record that has been reviewed opens with its review.
    fn study_of(&self, store: &Store, open: &OpenGame) -> Option<Study> {
        let mut study = open.saved.study()?;
        if reviews::exists(store, self.profile.folder(), &study.record().game_at(study.record().main_end())) {
            study.help(Help::Review);
        }
        Some(study)
    }

    /// The game on the table, with the time on its clock's scale.
    pub fn game_now(&mut self) -> Option<(&mut Sandbox, i64)> {
        let (game, _) = self.game.as_mut()?;
        let now = self.moment.against(game.setup().opponent);
        Some((game, now))
    }

    pub fn save_game(&mut self, store: &mut Store, open: &mut OpenGame, saved: SavedGame) {
        self.profile.register(store);
        self.library.save(store, open, saved);
    }

    /// The game that was on the table stays in the library, with its clock paused.
    pub fn put_on_table(&mut self, store: &mut Store, open: OpenGame) {
        let Some(sandbox) = open.saved.sandbox() else { return };
        if let Some((old, now)) = self.game_now()
            && old.is_under_way()
            && old.table().is_seated()
        {
            old.act(Action::Pause, now);
            self.commit_game(store, false);
        }
        if open.id().is_none() {
            store.save(&self.profile.path(NEW_GAME), &open.saved);
        }
        self.game = Some((sandbox, open));
    }

    pub fn open_study(&mut self, store: &mut Store, open: OpenGame) {
        let Some(study) = self.study_of(store, &open) else { return };
        if open.id().is_none() {
            store.save(&self.profile.path(OPENED), &open.saved);
        }
        self.study = Some((study, open));
    }

    /// Puts the open record in the library, if it is not there. Returns whether it is there now.
    pub fn keep_study(&mut self, store: &mut Store) -> bool {
        let Some((_, open)) = &mut self.study else { return false };
        self.profile.register(store);
        let kept = self.library.keep_record(store, open);
        store.or_report(kept).is_some()
    }

    /// A new move of analysis puts the record in the library.
    pub fn analyse(&mut self, store: &mut Store, input: &Input) {
        if !self.study.as_mut().is_some_and(|(study, _)| study.input(input)) {
            return;
        }
        self.keep_study(store);
        if let Some((study, open)) = &mut self.study {
            let mut saved = SavedGame { pgn: pgn::write_standard(study.record()), ..open.saved.clone() };
            // A record that had been deleted comes back with the notes that it had.
            if let Some(stored) = open.saved.record() {
                saved = saved.with_notes_of(&stored);
            }
            self.library.save(store, open, saved);
        }
    }

    /// Follows the game on the table if another copy, or the library, has changed it.
    pub fn take_in_other_copies(&mut self, store: &Store) {
        self.library.refresh(store);
        // Each copy follows a game on Lichess for itself.
        let Some((game, open)) = self.game.as_mut().filter(|(game, _)| !game.table().is_on_a_server()) else { return };
        let Some(theirs) = self.library.changed_elsewhere(store, open) else { return };
        let now = self.moment.against(game.setup().opponent);
        if theirs.is_same_play(&open.saved) {
            game.spend(theirs.standing.clocks.unwrap_or([i64::MAX; 2]), theirs.peeks, now);
            game.count_as_helped(theirs.helped);
        } else if let Some(mut sandbox) = theirs.sandbox() {
            if game.table().is_seated() {
                sandbox.sit(now);
            }
            if game.game_view().viewer().is_flipped() {
                sandbox.look(ViewAction::Flip);
            }
            *game = sandbox;
        }
        open.saved = theirs;
    }

    pub fn store_clocks(&mut self, store: &mut Store) {
        if let Some((game, now)) = self.game_now() {
            game.wait(now);
        }
        self.commit_game(store, true);
        self.place.run = self.puzzle_session.run_to_store();
    }

    /// A running clock is stored whenever its seconds change, so no time that was shown as spent can come back.
    pub(super) fn commit_game(&mut self, store: &mut Store, to_the_millisecond: bool) {
        let Some((game, open)) = &mut self.game else { return };
        let now = store.now();
        let clocks = game.table().clock().map(|clock| clock.left());
        let stored = open.saved.standing.clocks;
        let has_run = open.id().is_some()
            && if to_the_millisecond { clocks != stored } else { whole_seconds(clocks) != whole_seconds(stored) };
        let mut entries = Vec::new();
        if game.take_changed() || has_run {
            if !game.table().is_on_a_server()
                && let Some(rule) = game.rare_rule()
                && !self.place.explained.contains(&rule)
                && self.profile.progress().mastery.of(rule.difference()) < 0.5
            {
                self.place.explained.push(rule);
                game.explain(rule);
            }
            let saved = SavedGame { deleted: false, ..open.saved.at(game, now) };
            if open.id().is_none() && saved.standing.plies == 0 {
                store.save(&self.profile.path(NEW_GAME), &saved);
                open.saved = saved;
            } else {
                self.profile.register(store);
                self.library.save(store, open, saved);
            }
            if let Some(id) = open.id() {
                entries = result_entries(id, &open.saved, game, now);
            }
        }
        entries.extend(move_entries(&open.saved, game.rules(), game.take_judged(), now));
        entries.extend(store_review(store, &mut self.profile, game.analyst_mut(), open, now));
        let rating_before = self.profile.progress().game_rating();
        for entry in entries {
            self.profile.record_entry(store, entry);
        }
        self.follow_rating(rating_before);
    }

    fn commit_study(&mut self, store: &mut Store) {
        let Some((study, open)) = &mut self.study else { return };
        let now = store.now();
        let mut entries = move_entries(&open.saved, study.record().start.rules(), study.take_judged(), now);
        entries.extend(store_review(store, &mut self.profile, study.analyst_mut(), open, now));
        for entry in entries {
            self.profile.record_entry(store, entry);
        }
        self.place.study = Some(open.id().unwrap_or_default().to_owned());
        self.place.flipped[1] = study.game_view().viewer().is_flipped();
        self.place.path = study.record().turns(study.game_view().viewer().node());
    }

    pub fn commit(&mut self, store: &mut Store) {
        self.commit_game(store, false);
        self.commit_study(store);
        let place = &mut self.place;
        if let Some((game, open)) = &self.game {
            place.game = Some(open.id().unwrap_or_default().to_owned());
            place.flipped[0] = game.game_view().viewer().is_flipped();
        }
        if let Some(editor) = &self.editor {
            place.editor = fen::write_diagram(editor.diagram());
        }
        self.puzzle_session.note(place);
        if *place != self.stored_place {
            store.save(&self.profile.path(PLACE), place);
            self.stored_place.clone_from(place);
        }
    }
}
