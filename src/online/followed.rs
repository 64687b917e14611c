//! What is known of the game that is followed. The server's state is the truth: after any doubt the stream is opened
//! again, and a move is sent again only once that has shown it to be missing. Times are in milliseconds.

use super::game::{BoardAction, OnlineGame};
use super::news::{News, Notice};
use super::request::ApiRequest;
use super::retry::Retry;
use crate::play::RemoteState;
use crate::rules::{Position, Side};

/// A move or an offer that was accepted must come back on the stream within this time.
const ECHO_TIMEOUT: i64 = 3_000;
const LONGEST_PAUSE: i64 = 4_000;

#[derive(Default)]
pub(super) struct FollowedGame {
    pub retry: Retry,
    id: String,
    /// `None` until the server has described it.
    game: Option<OnlineGame>,
    /// The open stream has given the whole game, and nothing has cast doubt on it since.
    is_synced: bool,
    /// When the server accepted the move that is on its way.
    move_accepted_at: Option<i64>,
    is_move_refused: bool,
    /// The latest state, less any offer that has lapsed since.
    remote_state: RemoteState,
    unseen_offer: Option<UnseenOffer>,
}

/// The learner's offer of a draw or of a take-back, which no state has shown yet.
struct UnseenOffer {
    action: BoardAction,
    accepted_at: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StateSource {
    /// It came with the whole game, as the stream opened.
    WholeGame,
    Update,
}

/// How the game stands after a state from the server.
pub(super) struct FollowedUpdate {
    pub game: OnlineGame,
    pub state: RemoteState,
    pub notice: Option<Notice>,
}

fn mover_of(ply: usize, start: &Position) -> Side {
    if ply.is_multiple_of(2) { start.turn() } else { !start.turn() }
}

impl FollowedGame {
    pub fn new(id: &str) -> FollowedGame {
        FollowedGame { id: id.to_owned(), ..FollowedGame::default() }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn game(&self) -> Option<&OnlineGame> {
        self.game.as_ref()
    }

    pub fn plies(&self) -> usize {
        self.remote_state.moves.len()
    }

    pub fn is_over(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_over)
    }

    /// A game that has not been described yet is taken to have a clock.
    pub fn is_timed_and_under_way(&self) -> bool {
        self.game.as_ref().is_none_or(|game| !game.is_over && game.terms.is_some())
    }

    pub fn is_synced(&self) -> bool {
        self.is_synced
    }

    pub fn lose_sync(&mut self) {
        self.is_synced = false;
    }

    /// The stream is due again after a pause, which grows while this keeps happening.
    pub fn doubt(&mut self, now: i64) {
        if !self.is_over() {
            self.is_synced = false;
            self.retry.fail(now, LONGEST_PAUSE);
        }
    }

    /// The stream has begun with the whole game.
    pub fn sync(&mut self, game: OnlineGame) {
        let take_back = self.game.as_ref().and_then(|known| known.take_back);
        self.game = Some(OnlineGame { take_back, ..game });
        self.is_synced = true;
        self.move_accepted_at = None;
    }

    pub fn is_move_accepted(&self) -> bool {
        self.move_accepted_at.is_some()
    }

    pub fn is_move_overdue(&self, now: i64) -> bool {
        self.move_accepted_at.is_some_and(|at| now - at > ECHO_TIMEOUT)
    }

    pub fn note_move_accepted(&mut self, now: i64) {
        self.move_accepted_at = Some(now);
    }

    /// `status` is `None` if the answer was lost.
    pub fn note_move_failed(&mut self, status: Option<u16>) {
        self.is_move_refused = matches!(status, Some(400..500));
    }

    /// Returns the request for the action, and watches for it on the stream if it is an offer.
    pub fn begin_action(&mut self, action: BoardAction) -> ApiRequest {
        if matches!(action, BoardAction::Draw(true) | BoardAction::TakeBack(true)) {
            self.unseen_offer = Some(UnseenOffer { action, accepted_at: None });
        }
        ApiRequest::Action { game_id: self.id.clone(), plies_before: self.plies(), action }
    }

    /// The server has answered 200. That is all that it says when the learner declines an offer, so the news of that is
    /// made here. It answers so even to an offer that it drops.
    pub fn note_action_accepted(&mut self, action: BoardAction, now: i64) -> Option<News> {
        let game = self.game.as_mut()?;
        match action {
            BoardAction::Draw(false) => {
                self.remote_state.offer = self.remote_state.offer.filter(|&side| side == game.side);
            }
            BoardAction::TakeBack(false) => game.take_back = game.take_back.filter(|&side| side == game.side),
            BoardAction::Draw(true) | BoardAction::TakeBack(true) => {
                if let Some(offer) = &mut self.unseen_offer {
                    offer.accepted_at = Some(now);
                }
                return None;
            }
            BoardAction::Abort | BoardAction::Resign | BoardAction::ClaimWin => return None,
        }
        let state = RemoteState { may_yet_arrive: true, ..self.remote_state.clone() };
        Some(News::Game(Box::new(game.clone()), state))
    }

    /// Stops watching for an offer that should have come back by now. Returns whether there was one.
    pub fn forget_dropped_offer(&mut self, now: i64) -> bool {
        let accepted_at = self.unseen_offer.as_ref().and_then(|offer| offer.accepted_at);
        let is_dropped = accepted_at.is_some_and(|at| now - at > ECHO_TIMEOUT);
        if is_dropped {
            self.unseen_offer = None;
        }
        is_dropped
    }

    /// Whether the learner's offer of a draw or of a take-back stands.
    pub fn has_own_offer(&self) -> bool {
        let Some(game) = &self.game else { return false };
        self.remote_state.offer == Some(game.side) || game.take_back == Some(game.side)
    }

    pub fn set_claim_at(&mut self, claim_at: Option<i64>) {
        if let Some(game) = &mut self.game {
            game.claim_at = claim_at;
        }
    }

    /// Takes in a state from the server, in which the side `take_back` asks for one. `None` until the game is described.
    pub fn update(
        &mut self,
        mut state: RemoteState,
        take_back: Option<Side>,
        source: StateSource,
    ) -> Option<FollowedUpdate> {
        let plies_before = self.plies();
        let plies = state.moves.len();
        let game = self.game.as_mut()?;
        let take_back_before = std::mem::replace(&mut game.take_back, take_back);
        game.is_over = state.declared.is_some();

        // A move's state is sent before the server clears the offer that the move declines.
        if source == StateSource::Update {
            let movers: Vec<Side> = (plies_before..plies).map(|ply| mover_of(ply, &game.start)).collect();
            if state.offer == self.remote_state.offer && state.offer.is_some_and(|offerer| movers.contains(&!offerer)) {
                state.offer = None;
            }
            if game.take_back == take_back_before && !movers.is_empty() {
                game.take_back = None;
            }
        }

        if let Some(offer) = &self.unseen_offer {
            let is_seen = match offer.action {
                BoardAction::Draw(_) => state.offer == Some(game.side),
                _ => game.take_back == Some(game.side) || plies < plies_before,
            };
            if is_seen || game.is_over {
                self.unseen_offer = None;
            }
        }

        self.remote_state = state.clone();
        let is_move_refused = std::mem::take(&mut self.is_move_refused);
        state.may_yet_arrive = !is_move_refused;
        let mut notice = None;
        if !game.is_over {
            if plies != plies_before {
                self.move_accepted_at = None;
            } else if is_move_refused {
                notice = Some(Notice::MoveRefused);
            } else if take_back_before == Some(game.side) && game.take_back.is_none() {
                notice = Some(Notice::NoTakeBack);
            }
        }
        Some(FollowedUpdate { game: game.clone(), state, notice })
    }
}
