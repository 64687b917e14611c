//! The help policy, for the commands that answer one question and open no profile.

use super::Surroundings;
use super::help::{rated_games, turn_into_practice};
use super::help_policy::{Aid, Circumstances, HelpPolicy, HelpSubject, Permission};
use crate::engine::EngineChoice;
use crate::learner::digest;
use crate::rules::Game;
use crate::storage::live::LiveGames;
use crate::storage::{Library, Store, profiles, settings};

pub struct TerminalHelp {
    store: Store,
    library: Library,
    policy: HelpPolicy,
    engine_choice: EngineChoice,
}

impl TerminalHelp {
    pub fn new(surroundings: Surroundings) -> TerminalHelp {
        let mut store = Store::new(surroundings.disk, surroundings.clock, surroundings.seed);
        let settings = settings::peek(&store);
        let engine_choice = surroundings.engine.with_setting(&settings.engine);
        let named = surroundings.profile.and_then(|name| profiles::named(&mut store, &name).ok());
        let folder = match named {
            Some(profile) => profile.folder().to_owned(),
            None if settings.profile_folder.is_empty() => digest(settings.profile.as_bytes()),
            None => settings.profile_folder,
        };
        let library = Library::as_indexed(&store, &folder);
        let mut policy = HelpPolicy::default();
        policy.set_rated_games(rated_games(&store, &library));
        TerminalHelp { store, library, policy, engine_choice }
    }

    pub fn engine_choice(&self) -> EngineChoice {
        self.engine_choice.clone()
    }

    /// Nobody can be asked here, so a rated game that the answer would help with becomes practice at once.
    pub fn ask(&mut self, game: &Game) -> Permission {
        if let Ok(live) = LiveGames::load(&self.store) {
            self.policy.set_live_games(live);
        }
        let circumstances = Circumstances { now: self.store.now(), ..Circumstances::default() };
        let permission = self.policy.decide(Aid::Engine, &HelpSubject::of_game(game), circumstances);
        if let Permission::EndsRating(games) = &permission {
            for id in games {
                turn_into_practice(&mut self.store, &mut self.library, id);
                self.policy.update_rated_game(id, None);
            }
        }
        permission
    }
}
