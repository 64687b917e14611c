//! What can be chosen for a game, and what can be done in the one on the table.

use super::{Games, opponent_for};
use crate::activity::sandbox::{Opponent, Sandbox, Setup};
use crate::content::lesson::StepName;
use crate::online::{Client, Connection, OnlineGame, Terms};
use crate::play::Hold;
use crate::rules::{Move, Outcome, Rules, Side};
use crate::search::{Level, Rung};
use crate::storage::Listing;
use crate::storage::games::{Due, MatchGameName, SavedGame};
use crate::trainer::context::Context;
use crate::trainer::help_policy::Circumstances;

/// What a game between two people at this screen, or against the computer, waits for besides a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiting {
    Nothing,
    /// It is over.
    NextStep,
    AnswerToWarning,
    EndOfPause,
    AnswerToDrawOffer,
    /// The outside engine has failed.
    AnotherOpponent,
    /// A draw can be claimed, perhaps by announcing this move.
    Claim(Option<Move>),
}

#[derive(Clone, Copy)]
pub struct GamesView<'a> {
    pub(super) games: &'a Games,
    pub(super) cx: &'a Context,
}

impl<'a> GamesView<'a> {
    /// What the learner last chose for a new game of these rules.
    pub fn choices(self, rules: Rules) -> Setup {
        let chess = self.games.chess_choices;
        match rules {
            Rules::Fide => chess,
            Rules::Xiangqi => {
                self.games.xiangqi_choices.unwrap_or(Setup { opponent: opponent_for(rules, chess.opponent), ..chess })
            }
        }
    }

    /// Those on offer for a new game.
    pub fn opponents(self, rules: Rules) -> Vec<Opponent> {
        let mut opponents: Vec<Opponent> = match rules {
            Rules::Fide => Rung::ladder().map(Opponent::Rated).collect(),
            Rules::Xiangqi => (1..=6).map(|level: u8| Opponent::BuiltIn(Level::from(level))).collect(),
        };
        opponents.push(Opponent::Person);
        if rules == Rules::Fide && !self.cx.settings().engine.is_empty() {
            opponents.push(Opponent::Outside);
        }
        opponents
    }

    /// Newest first, with the deleted ones.
    pub fn library(self) -> impl Iterator<Item = &'a Listing> {
        self.cx.library.listings()
    }

    /// Reads a listed game's file. If that fails, a notice says why.
    pub fn saved_game(self, listing: &Listing) -> Option<SavedGame> {
        self.cx.store.or_report(self.cx.library.read(&self.cx.store, &listing.id)).flatten()
    }

    /// The id of the game on the table.
    pub fn game_id(self) -> Option<&'a str> {
        self.games.game_id()
    }

    /// The game that Play leads to. One by messages waits for the friend, and is listed in Today.
    pub fn game_under_way(self) -> Option<&'a Sandbox> {
        self.games.game().filter(|game| match game.setup().opponent {
            Opponent::Link => false,
            Opponent::Lichess => !game.is_over(),
            Opponent::Person | Opponent::BuiltIn(_) | Opponent::Rated(_) | Opponent::Outside => game.is_under_way(),
        })
    }

    /// The lesson's step that the game on the table is played for.
    pub fn lesson_step(self) -> Option<&'a StepName> {
        self.games.table.as_ref()?.file.saved.step.as_ref()
    }

    /// Of the game on the table.
    pub fn match_game(self) -> Option<&'a MatchGameName> {
        self.games.table.as_ref()?.file.saved.match_game.as_ref()
    }

    /// The opponent of the game on the table, if the learner has just won it and had never beaten one so strong.
    pub fn first_win(self) -> Option<Rung> {
        let game = self.games.game()?;
        let Opponent::Rated(rung) = game.setup().opponent else { return None };
        if game.table().outcome() != Some(Outcome::Win(game.setup().side)) {
            return None;
        }
        let beats = |listing: &&Listing| {
            let is_as_strong = matches!(listing.opponent, Some(Opponent::Rated(other)) if other >= rung);
            is_as_strong && listing.side.is_some_and(|own| listing.result == Some(Outcome::Win(own)))
        };
        let first = self.library().filter(beats).last()?;
        let is_whole_game = game.table().record().start.is_opening(Rules::Fide);
        (is_whole_game && Some(first.id.as_str()) == self.game_id()).then_some(rung)
    }

    pub fn is_under_way_for(self, step: &StepName) -> bool {
        self.lesson_step() == Some(step) && self.holds(Sandbox::is_under_way)
    }

    /// Whether there is a game on the table of which this is true.
    fn holds(self, condition: impl FnOnce(&Sandbox) -> bool) -> bool {
        self.games.game().is_some_and(condition)
    }

    pub fn awaiting(self) -> Awaiting {
        let Some(game) = self.games.game() else { return Awaiting::Nothing };
        let table = game.table();
        if game.is_over() {
            Awaiting::NextStep
        } else if table.hold() == Some(Hold::Warned) {
            Awaiting::AnswerToWarning
        } else if table.is_paused() {
            Awaiting::EndOfPause
        } else if table.offer().is_some() && game.setup().opponent == Opponent::Person {
            Awaiting::AnswerToDrawOffer
        } else if game.engine_fault().is_some() {
            Awaiting::AnotherOpponent
        } else {
            game.claim().map_or(Awaiting::Nothing, Awaiting::Claim)
        }
    }

    /// A move that a friend by messages may have seen cannot be taken back.
    pub fn can_take_back(self) -> bool {
        let Some(table) = &self.games.table else { return false };
        let sent = table.file.saved.last_link.as_ref().map_or(0, |link| link.plies);
        let is_of_a_match = table.file.saved.match_game.is_some();
        !is_of_a_match && table.sandbox.table().can_take_back() && table.sandbox.table().game().moves().len() > sent
    }

    pub fn can_redo(self) -> bool {
        self.holds(|game| game.can_hint() && game.table().taken_back().is_some())
    }

    pub fn can_pause(self) -> bool {
        self.holds(|game| !game.is_over() && !game.table().is_paused())
    }

    /// On Lichess, a game in which not both have moved is called off, not resigned.
    pub fn can_abort(self) -> bool {
        self.is_live_here() && self.holds(|game| game.table().game().moves().len() < 2)
    }

    pub fn can_resign(self) -> bool {
        self.holds(|game| !game.is_over() && (game.setup().opponent.is_remote() || game.table().hold().is_none()))
    }

    pub fn can_offer_draw(self) -> bool {
        self.holds(|game| {
            if game.setup().opponent.is_remote() {
                !game.is_over() && game.table().offer().is_none()
            } else {
                game.can_hint()
            }
        })
    }

    /// The side in whose name a draw is offered: the learner's or, between two people here, the one to move.
    pub fn offering_side(self) -> Side {
        self.games.game().map_or(Side::White, |game| game.setup().own_side().unwrap_or(game.table().turn()))
    }

    /// The games by messages in which something is due.
    pub fn link_games(self) -> impl Iterator<Item = &'a Listing> {
        self.library().filter(|listing| listing.due.is_some() && !listing.deleted)
    }

    /// Of the game on the table.
    pub fn link_due(self) -> Option<Due> {
        let table = self.games.table.as_ref()?;
        table.file.saved.due(!table.sandbox.is_over())
    }

    /// The learner has something to send, or had the last word and may send it again.
    pub fn can_send(self) -> bool {
        let Some(table) = &self.games.table else { return false };
        let last_sender = table.file.saved.last_link.as_ref().and_then(|link| link.sender);
        match self.link_due() {
            Some(due) => due == Due::Send,
            None => last_sender == Some(table.sandbox.setup().side),
        }
    }

    pub fn lichess(self) -> &'a Client {
        &self.games.client
    }

    pub fn connection(self) -> Connection {
        self.lichess().connection(self.cx.store.now())
    }

    pub fn terms(self) -> Terms {
        self.games.terms
    }

    /// The server's description of the game on the table.
    pub fn live(self) -> Option<&'a OnlineGame> {
        self.games.online_game()
    }

    /// The seconds until the win can be claimed from an opponent who has left.
    pub fn claim_in(self) -> Option<i64> {
        let at = self.live().filter(|online| !online.is_over)?.claim_at?;
        Some(((at - self.cx.store.now()).max(0) + 999) / 1000)
    }

    /// Whether the game on the table is under way on Lichess.
    pub fn is_live_here(self) -> bool {
        self.holds(|game| game.table().is_on_a_server() && !game.is_over())
    }

    /// A game on Lichess with a running clock keeps the table. One by correspondence gives way to any other.
    pub fn is_table_held(self) -> bool {
        self.cx.policy.is_live(self.circumstances())
    }

    pub(in crate::trainer) fn circumstances(self) -> Circumstances {
        Circumstances {
            now: self.cx.store.now(),
            account_is_playing: self.lichess().is_playing(),
            has_live_game_on_table: self.is_live_here() && self.holds(|game| game.setup().clock.is_some()),
            plays_live_game: self.lichess().game().is_some_and(|online| !online.is_over),
            is_test: false,
        }
    }
}
