//! All of one profile's state. It knows only that profile's folder, and is dropped whole on a switch.

use super::homework::Assignment;
use super::lichess::stored_keys;
use super::place::Place;
use super::saved::{FirstGame, Kept, NEW_GAME, OPENED, SavedGame};
use super::{Desk, GameFile, Listing, Screen, reviews};
use crate::activity::editor::Editor;
use crate::activity::sandbox::{Opponent, Sandbox};
use crate::activity::{Help, Input, Judged, LessonRun, Look, Study};
use crate::content::lesson::StepName;
use crate::learner::{Event, Evidence, Profile, Store};
use crate::link::Spoilt;
use crate::notation::{fen, pgn};
use crate::online::{Client, Keys, Server, Token};
use crate::play::Timer;
use crate::rules::Rules;
use crate::search::Rung;

const PLACE: &str = "place.ron";

pub struct Session {
    pub(super) profile: Profile,
    pub(super) place: Place,
    stored_place: Place,
    pub(super) lesson: Option<LessonRun>,
    /// Next leads from one unsolved task of the lesson to another.
    pub(super) doing_skipped: bool,
    pub(super) desk: Desk,
    pub(super) game: Option<(Sandbox, Kept)>,
    pub(super) study: Option<(Study, Kept)>,
    pub(super) editor: Option<Editor>,
    pub(super) file: Option<GameFile>,
    pub(super) library: Vec<Listing>,
    /// The games by messages in which the learner has something to do.
    pub(super) letters: Vec<Listing>,
    pub(super) homework: Vec<Assignment>,
    /// The receipts of the last chat that could not be read.
    pub(super) spoilt: Vec<Spoilt>,
    pub(super) lichess: Client,
    pub(super) stored_keys: Keys,
}

/// Format 1's place did not name the game, as there was only one.
fn adopt_first_game(store: &mut Store, profile: &Profile, place: &mut Place) {
    let Some((first, kept)) = FirstGame::read(store, profile) else { return };
    let id = kept.id().map(str::to_owned);
    if let Some(setup) = kept.saved.setup {
        place.choices = setup;
        place.game = id;
    } else {
        place.game = Some(String::new());
        place.study = id;
        place.path = first.path;
        if place.screen == Screen::Game {
            place.screen = Screen::Study;
        }
    }
    place.flipped = [first.flipped; 2];
}

/// A record that has been reviewed opens with its review.
fn take_up_review(store: &mut Store, profile: &Profile, study: &mut Study) {
    if reviews::has_review(store, profile, &study.record().game_at(study.record().main_end())) {
        study.help(Help::Review);
    }
}

fn whole_seconds(clocks: Option<[i64; 2]>) -> Option<[i64; 2]> {
    clocks.map(|left| left.map(|left| Timer::stopped(left).seconds()))
}

impl Session {
    pub fn open(store: &mut Store, profile: Profile, server: &Server, token: Option<Token>) -> Session {
        let mut place: Place = store.load(&profile.path(PLACE), 1).unwrap_or_default();
        if place.game.is_none() {
            adopt_first_game(store, &profile, &mut place);
        }
        let mut reopen = |id: &Option<String>, loose| {
            Kept::reopen(store, &profile, id.as_ref()?, loose).filter(|kept| !kept.saved.deleted)
        };
        let mut game = reopen(&place.game, NEW_GAME).and_then(|kept| Some((kept.saved.sandbox()?, kept)));
        let mut study = reopen(&place.study, OPENED).and_then(|kept| Some((kept.saved.study()?, kept)));
        if let Some((game, _)) = &mut game
            && place.flipped[0]
        {
            game.look(Look::Flip);
        }
        if let Some((study, _)) = &mut study {
            take_up_review(store, &profile, study);
            study.look(Look::GoTo(study.record().follow(&place.path)));
            if place.flipped[1] {
                study.look(Look::Flip);
            }
        }
        let keys = stored_keys(store, &profile, server);
        Session {
            lichess: Client::new(server.clone(), keys.clone(), token, store.random().u32(..)),
            stored_keys: keys,
            letters: Vec::new(),
            homework: Assignment::all(store, &profile),
            spoilt: Vec::new(),
            profile,
            lesson: None,
            doing_skipped: false,
            desk: Desk::resumed(&place),
            game,
            study,
            editor: fen::diagram(&place.editor).ok().map(Editor::new),
            file: None,
            library: Vec::new(),
            stored_place: place.clone(),
            place,
        }
    }

    /// The game that was on the table stays in the library, with its clock paused.
    pub fn put_on_table(&mut self, store: &mut Store, kept: Kept) {
        let Some(sandbox) = kept.saved.sandbox() else { return };
        if let Some((old, _)) = self.game.as_mut().filter(|(old, _)| old.is_under_way() && old.table().is_seated()) {
            old.act(crate::activity::sandbox::Action::Pause, store.now());
            self.commit_game(store, false);
        }
        if kept.id().is_none() {
            store.save(&self.profile.path(NEW_GAME), &kept.saved);
        }
        self.game = Some((sandbox, kept));
    }

    pub fn open_study(&mut self, store: &mut Store, kept: Kept) {
        let Some(mut study) = kept.saved.study() else { return };
        take_up_review(store, &self.profile, &mut study);
        if kept.id().is_none() {
            store.save(&self.profile.path(OPENED), &kept.saved);
        }
        self.study = Some((study, kept));
    }

    /// A new move of analysis puts the record in the library.
    pub fn analyse(&mut self, store: &mut Store, input: &Input) {
        if let Some((study, kept)) = &mut self.study
            && study.input(input)
        {
            let saved = SavedGame { pgn: pgn::write_standard(study.record()), ..kept.saved.clone() };
            kept.write(store, &mut self.profile, saved);
        }
    }

    /// Follows the game on the table if another copy, or the library, has changed it.
    pub fn take_in_other_copies(&mut self, store: &mut Store) {
        // Each copy follows a game on Lichess for itself.
        let Some((game, kept)) = self.game.as_mut().filter(|(game, _)| !game.table().is_on_a_server()) else { return };
        let Some(theirs) = kept.changed_elsewhere(store, &self.profile) else { return };
        if theirs.is_same_play(&kept.saved) {
            game.spend(theirs.standing.clocks.unwrap_or([i64::MAX; 2]), theirs.peeks, store.now());
            game.count_as_helped(theirs.helped);
        } else if let Some(mut sandbox) = theirs.sandbox() {
            if game.table().is_seated() {
                sandbox.sit(store.now());
            }
            if game.sight().viewer().is_flipped() {
                sandbox.look(Look::Flip);
            }
            *game = sandbox;
        }
        kept.saved = theirs;
    }

    pub fn store_clocks(&mut self, store: &mut Store) {
        if let Some((game, _)) = &mut self.game {
            game.wait(store.now());
        }
        self.commit_game(store, true);
        self.place.run = self.desk.run_to_store();
    }

    /// A running clock is stored whenever its seconds change, so no time that was shown as spent can come back.
    pub(super) fn commit_game(&mut self, store: &mut Store, to_the_millisecond: bool) {
        let Some((game, kept)) = &mut self.game else { return };
        let (clocks, stored) = (game.table().clock().map(|clock| clock.left()), kept.saved.standing.clocks);
        let has_run = kept.id().is_some()
            && if to_the_millisecond { clocks != stored } else { whole_seconds(clocks) != whole_seconds(stored) };
        if game.take_changed() || has_run {
            let (mastery, explained) = (&self.profile.progress().mastery, &mut self.place.explained);
            if !game.table().is_on_a_server()
                && let Some(rule) =
                    game.rare_rule().filter(|it| !explained.contains(it) && mastery.of(it.difference()) < 0.5)
            {
                explained.push(rule);
                game.explain(rule);
            }
            let saved = SavedGame { deleted: false, ..kept.saved.at(game) };
            if kept.id().is_none() && saved.standing.plies == 0 {
                store.save(&self.profile.path(NEW_GAME), &saved);
                kept.saved = saved;
            } else {
                kept.write(store, &mut self.profile, saved);
            }
            if let Some(id) = kept.id().filter(|_| game.is_over()) {
                if let Some(StepName { lesson, step }) = kept.saved.step.clone() {
                    let done = Event::Step { lesson, step, done: true, stars: 3, points: 0 };
                    self.profile.record_once(store, &format!("{id} step"), done, Evidence::default());
                }
                let before = self.profile.progress().game_rating();
                self.profile.record_once(store, id, Event::Played { rated: game.rated() }, Evidence::default());
                let rating = self.profile.progress().game_rating().filter(|&rating| Some(rating) != before);
                if let (Some(rating), Opponent::Rated(next)) = (rating, &mut self.place.choices.opponent) {
                    *next = Rung::near(rating);
                }
            }
        }
        count(store, &mut self.profile, &kept.saved, game.rules(), game.take_judged());
        reviews::keep(store, &mut self.profile, game.analyst_mut(), kept);
    }

    pub fn commit(&mut self, store: &mut Store) {
        self.commit_game(store, false);
        let place = &mut self.place;
        if let Some((game, kept)) = &self.game {
            place.game = Some(kept.id().unwrap_or_default().to_owned());
            place.flipped[0] = game.sight().viewer().is_flipped();
        }
        if let Some((study, kept)) = &mut self.study {
            count(store, &mut self.profile, &kept.saved, study.record().start.rules(), study.take_judged());
            reviews::keep(store, &mut self.profile, study.analyst_mut(), kept);
            place.study = Some(kept.id().unwrap_or_default().to_owned());
            place.flipped[1] = study.sight().viewer().is_flipped();
            place.path = study.record().turns(study.sight().viewer().node());
        }
        if let Some(editor) = &self.editor {
            place.editor = fen::write_diagram(editor.diagram());
        }
        self.desk.note(place);
        if *place != self.stored_place {
            store.save(&self.profile.path(PLACE), place);
            self.stored_place.clone_from(place);
        }
    }
}

/// Each move of a game counts toward mastery once, since its entry's id is made from the game and the move.
fn count(store: &mut Store, profile: &mut Profile, saved: &SavedGame, rules: Rules, judged: Vec<Judged>) {
    for Judged { side, line, evidence } in judged {
        if saved.setup.is_some_and(|setup| setup.counts(rules, side)) && line.len() > saved.counted {
            let moves: String = line.iter().map(|mv| mv.name(rules).to_string()).collect();
            profile.record_once(store, &format!("{} {moves}", saved.seed), Event::Game, evidence);
        }
    }
}
