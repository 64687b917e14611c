//! Finding a game: seeks, challenges, and the account's stream of events.

use super::state::Client;
use crate::online::challenge::{Challenge, DeclineReason, GameRequest};
use crate::online::game::{Ongoing, Terms};
use crate::online::lobby::PendingRequest;
use crate::online::news::{News, Notice};
use crate::online::request::{ApiRequest, is_name};
use crate::online::wire::{ChallengeEventJson, ChallengeJson, EventJson, OwnChallengeJson};

/// The server drops an open challenge after a day. In milliseconds.
const INVITATION_LIFE: i64 = 86_400_000;
/// A challenge to one of these would go to another endpoint.
const RESERVED_NAMES: [&str; 2] = ["open", "ai"];

impl Client {
    /// One at a time, and not during a game.
    pub fn ask(&mut self, ask: GameRequest, terms: Terms) {
        if self.asking().is_some() || !self.is_signed_in() || self.is_playing() {
            return;
        }
        let request = match &ask {
            GameRequest::Seek => ApiRequest::Seek(terms),
            GameRequest::Player(name, _) if !is_name(name) || RESERVED_NAMES.contains(&name.as_str()) => {
                self.tell(Notice::NoSuchPlayer(name.clone()));
                return;
            }
            GameRequest::Player(name, side) => ApiRequest::Challenge { opponent: name.clone(), terms, side: *side },
            GameRequest::Anyone => ApiRequest::Invite(terms),
        };
        self.lobby.start_asking(ask, None);
        self.calls.push(request);
    }

    /// The server keeps a challenge for hours after its connection has closed, so it has to be cancelled.
    pub fn withdraw(&mut self) {
        let was_sent = self.calls.open().iter().any(|open| matches!(open.request, ApiRequest::Challenge { .. }));
        let Some(pending) = self.stop_asking() else { return };
        if let Some(id) = pending.challenge_id {
            self.account.challenges.insert(id);
        } else if was_sent && let GameRequest::Player(name, _) = pending.request {
            self.lobby.note_withdrawn(name);
        }
    }

    /// Closing its stream is what ends a seek.
    pub(super) fn stop_asking(&mut self) -> Option<PendingRequest> {
        self.calls.abandon(ApiRequest::is_asking);
        self.account.invitation = None;
        self.account.invited_at = None;
        self.lobby.stop_asking()
    }

    pub(super) fn end_lapsed_asking(&mut self, now: i64) {
        let mut has_lapsed = self.lobby.has_lapsed(now);
        if self.account.invitation.is_some() {
            let invited_at = *self.account.invited_at.get_or_insert(now);
            has_lapsed |= now - invited_at > INVITATION_LIFE;
        }
        if has_lapsed {
            self.stop_asking();
            self.tell(Notice::NoOpponent);
        }
    }

    /// One for each challenge of the learner's that nobody waits for any more.
    pub(super) fn cancellations(&self) -> Vec<ApiRequest> {
        let Some(token) = &self.account.token else { return Vec::new() };
        let awaited = self.lobby.own_challenge_id();
        let abandoned = self.account.challenges.iter().filter(|id| Some(id.as_str()) != awaited);
        abandoned.map(|id| ApiRequest::Cancel(id.clone(), token.clone())).collect()
    }

    /// It has been accepted, declined or cancelled. Cancelling one that has become a game would abort that.
    pub(super) fn forget_challenge(&mut self, id: &str) {
        self.account.challenges.remove(id);
        self.calls.drop_queued(|request| matches!(request, ApiRequest::Cancel(cancelled, _) if cancelled == id));
    }

    pub fn answer(&mut self, id: &str, accepts: bool) {
        let is_known = self.challenges().iter().any(|challenge| challenge.id == id);
        if !is_known || (accepts && self.is_playing()) {
            return;
        }
        self.lobby.remove_challenge(id);
        if accepts {
            self.withdraw();
            self.lobby.note_accepted(id);
            self.calls.push(ApiRequest::Accept(id.to_owned()));
        } else {
            self.calls.push(ApiRequest::Decline(id.to_owned(), DeclineReason::Generic));
        }
    }

    pub(super) fn hear_own_challenge_line(&mut self, line: OwnChallengeJson) {
        if self.asking().is_none() {
            return;
        }
        if let Some(id) = line.id {
            self.note_own_challenge_id(id);
        } else if line.done.is_some()
            && let Some(id) = self.lobby.own_challenge_id().map(str::to_owned)
        {
            self.forget_challenge(&id);
        }
    }

    fn note_own_challenge_id(&mut self, id: String) {
        self.lobby.set_own_challenge_id(&id);
        self.account.challenges.insert(id);
    }

    pub(super) fn hear_event(&mut self, event: EventJson) {
        match event {
            EventJson::GameStart { game } => {
                if let Some(game) = game.into_ongoing() {
                    self.hear_game_start(game);
                }
            }
            EventJson::GameFinish { game } => {
                if let Some(id) = game.game_id {
                    self.lobby.remove_game(&id);
                    self.news.push(News::Finished(id));
                }
            }
            EventJson::Challenge(event) if self.is_own(&event.challenge) => self.hear_own_challenge(event.challenge),
            EventJson::Challenge(event) => self.hear_incoming_challenge(&event),
            EventJson::ChallengeDeclined(event)
                if self.is_own(&event.challenge) && matches!(self.asking(), Some(GameRequest::Player(..))) =>
            {
                self.hear_own_challenge_declined(event.challenge);
            }
            EventJson::ChallengeDeclined(event) | EventJson::ChallengeCanceled(event) => {
                if let Some(id) = &event.challenge.id {
                    self.lobby.remove_challenge(id);
                }
            }
            EventJson::Unknown => {}
        }
    }

    fn is_own(&self, challenge: &ChallengeJson) -> bool {
        self.user_id().is_some_and(|user_id| challenge.challenger.id.as_deref() == Some(user_id))
    }

    /// The learner's own challenge comes on the stream of events too, perhaps sooner than its answer.
    fn hear_own_challenge(&mut self, challenge: ChallengeJson) {
        let Some(id) = challenge.id else { return };
        let Some(opponent) = challenge.dest_user.and_then(|user| user.id) else { return };
        if matches!(self.asking(), Some(GameRequest::Player(name, _)) if name.eq_ignore_ascii_case(&opponent)) {
            if self.lobby.own_challenge_id().is_none() && !self.account.challenges.contains(&id) {
                self.note_own_challenge_id(id);
            }
        } else if self.lobby.take_withdrawn(&opponent) {
            self.account.challenges.insert(id);
        }
    }

    fn hear_own_challenge_declined(&mut self, challenge: ChallengeJson) {
        self.stop_asking();
        if let Some(id) = &challenge.id {
            self.forget_challenge(id);
        }
        let opponent = challenge.dest_user.unwrap_or_default().name;
        let reason = DeclineReason::of_key(&challenge.decline_reason_key);
        self.tell(Notice::Declined(opponent, reason));
    }

    fn hear_incoming_challenge(&mut self, event: &ChallengeEventJson) {
        let Some(id) = event.challenge.id.clone() else { return };
        if event.challenge.dest_user.is_none() {
            return;
        }
        let from = event.challenge.challenger.player();
        match event.playable_terms() {
            Ok(terms) => {
                let challenge = Challenge { id, from, terms };
                if !self.challenges().contains(&challenge) {
                    self.tell(Notice::Challenged(challenge.from.name.clone()));
                    self.lobby.add_challenge(challenge);
                }
            }
            Err(reason) => {
                self.tell(Notice::TurnedDown(from.name, reason));
                self.calls.push(ApiRequest::Decline(id, reason));
            }
        }
    }

    /// A game with a clock comes to the table at once. One by correspondence comes if it was asked for.
    fn hear_game_start(&mut self, game: Ongoing) {
        let is_asked = self.lobby.own_challenge_id() == Some(game.id.as_str());
        let is_accepted = self.lobby.take_accepted(&game.id);
        let takes_any_game = self.is_eager && self.followed.is_none();
        self.forget_challenge(&game.id);
        if is_asked {
            self.stop_asking();
        } else if game.is_timed {
            self.withdraw();
        }
        self.lobby.remove_challenge(&game.id);
        let is_wanted = game.is_timed || is_asked || is_accepted || takes_any_game;
        if !game.is_playable && game.is_timed {
            self.tell(Notice::Unplayable);
        } else if game.is_playable && is_wanted && !self.follows_a_timed_game() {
            self.follow(&game.id);
        }
        self.lobby.add_game(game);
    }
}
