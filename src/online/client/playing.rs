//! Playing the followed game: the learner's moves and actions, and the lines of the game's stream.

use super::state::Client;
use crate::online::followed::{FollowedGame, FollowedUpdate, StateSource};
use crate::online::game::BoardAction;
use crate::online::news::{News, Notice};
use crate::online::request::{ApiRequest, is_name};
use crate::online::wire::{GameFullJson, GameLineJson, GameStateJson};

/// The name under which the server itself writes in a game's chat.
const SERVER_USERNAME: &str = "lichess";

impl Client {
    pub fn follow(&mut self, id: &str) {
        if self.followed.as_ref().is_none_or(|followed| followed.id() != id) && is_name(id) {
            self.leave();
            self.followed = Some(FollowedGame::new(id));
        }
    }

    pub fn leave(&mut self) {
        self.calls.abandon(|request| {
            matches!(request, ApiRequest::Game(_) | ApiRequest::Move { .. } | ApiRequest::Action { .. })
        });
        self.followed = None;
    }

    /// Tapped twice, it is done once.
    pub fn act(&mut self, action: BoardAction) {
        let Some(followed) = &mut self.followed else { return };
        if followed.is_over() {
            return;
        }
        let request = followed.begin_action(action);
        if !followed.is_synced() && action != BoardAction::Resign {
            self.tell(Notice::NotSent);
        } else if !self.calls.has(|known| *known == request) {
            self.calls.push(request);
        }
    }

    /// Closes the game's stream, to be opened again after a pause.
    pub(super) fn doubt(&mut self, now: i64) {
        self.calls.abandon(|request| matches!(request, ApiRequest::Game(_)));
        if let Some(followed) = &mut self.followed {
            followed.doubt(now);
        }
    }

    /// The request for the learner's move, if it is due. `sending` is that move, with the plies before it.
    pub(super) fn move_due(&mut self, sending: Option<(usize, String)>, now: i64) -> Option<ApiRequest> {
        let followed = self.game_under_way()?;
        let (plies_before, uci) = sending?;
        if !followed.is_synced() || plies_before != followed.plies() {
            return None;
        }
        if !followed.is_move_accepted() {
            return Some(ApiRequest::Move { game_id: followed.id().to_owned(), plies_before, uci });
        }
        if followed.is_move_overdue(now) {
            self.doubt(now);
        }
        None
    }

    /// `status` is `None` if the answer was lost.
    pub(super) fn hear_move_answer(&mut self, status: Option<u16>, now: i64) {
        let Some(followed) = &mut self.followed else { return };
        if status == Some(200) {
            followed.note_move_accepted(now);
        } else {
            followed.note_move_failed(status);
            self.doubt(now);
        }
    }

    pub(super) fn hear_action_accepted(&mut self, action: BoardAction, now: i64) {
        if let Some(followed) = &mut self.followed
            && let Some(news) = followed.note_action_accepted(action, now)
        {
            self.news.push(news);
        }
    }

    pub(super) fn tell_of_dropped_offer(&mut self, now: i64) {
        if let Some(followed) = &mut self.followed
            && followed.forget_dropped_offer(now)
        {
            self.tell(Notice::OfferDropped);
        }
    }

    /// It cannot be played here, or the server does not know it.
    pub(super) fn give_up_game(&mut self, notice: Notice) {
        let Some(followed) = &self.followed else { return };
        let id = followed.id().to_owned();
        self.leave();
        self.news.push(News::Gone(id));
        self.tell(notice);
    }

    pub(super) fn hear_game_line(&mut self, line: GameLineJson, at: i64) {
        let Some(followed) = &mut self.followed else { return };
        match line {
            GameLineJson::GameFull(full) => self.hear_whole_game(&full, at),
            GameLineJson::GameState(state) => self.hear_state(&state, StateSource::Update, at),
            // When the opponent declines, no state comes, but the server remarks on it in the chat.
            GameLineJson::ChatLine { username } if username == SERVER_USERNAME && followed.has_own_offer() => {
                self.doubt(at);
            }
            GameLineJson::OpponentGone { gone: true, claim_win_in_seconds: Some(seconds) } => {
                followed.set_claim_at(Some(at + i64::from(seconds) * 1000));
            }
            GameLineJson::OpponentGone { .. } => followed.set_claim_at(None),
            GameLineJson::ChatLine { .. } | GameLineJson::Unknown => {}
        }
    }

    fn hear_whole_game(&mut self, full: &GameFullJson, at: i64) {
        let Some(followed) = &mut self.followed else { return };
        let game = self.account.user.as_ref().and_then(|user| full.game(followed.id(), &user.id));
        match game {
            Some(game) => {
                followed.sync(game);
                self.hear_state(&full.state, StateSource::WholeGame, at);
            }
            None => self.give_up_game(Notice::Unplayable),
        }
    }

    fn hear_state(&mut self, json: &GameStateJson, source: StateSource, at: i64) {
        let Some(followed) = &mut self.followed else { return };
        let Some(game) = followed.game() else { return };
        let Some(state) = json.remote_state(&game.start, at) else {
            self.give_up_game(Notice::Unplayable);
            return;
        };
        let Some(FollowedUpdate { game, state, notice }) = followed.update(state, json.take_back(), source) else {
            return;
        };
        if game.is_over {
            self.calls.abandon(|request| matches!(request, ApiRequest::Move { .. } | ApiRequest::Action { .. }));
            self.lobby.remove_game(&game.id);
        } else {
            self.abandon_stale_requests(state.moves.len());
        }
        if let Some(notice) = notice {
            self.tell(notice);
        }
        if json.is_aborted() {
            self.leave();
            self.news.push(News::Aborted(game.id));
        } else {
            self.news.push(News::Game(Box::new(game), state));
        }
    }

    /// Gives up what was meant for another ply. An answer to an offer that has lapsed would be a new offer.
    fn abandon_stale_requests(&mut self, plies: usize) {
        self.calls.abandon(|request| match request {
            ApiRequest::Move { plies_before, .. } => *plies_before != plies,
            ApiRequest::Action { plies_before, action, .. } => *plies_before != plies && *action != BoardAction::Resign,
            _ => false,
        });
    }
}
