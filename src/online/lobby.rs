//! What is known away from the board: what the learner asks for, who challenges them, and which games are under way.

use super::challenge::{Challenge, GameRequest};
use super::game::Ongoing;

/// The server ends a seek or a challenge in the same way whether a game has come of it or not. For this many
/// milliseconds the other stream may still bring one.
const GRACE: i64 = 4_000;

/// The learner's request for a game, which nobody has taken up yet.
pub(super) struct PendingRequest {
    pub request: GameRequest,
    /// It is there once the server has made the challenge.
    pub challenge_id: Option<String>,
    lapses_at: Option<i64>,
}

#[derive(Default)]
pub(super) struct Lobby {
    pending: Option<PendingRequest>,
    /// The id of the challenge that the learner has accepted.
    accepted: Option<String>,
    /// The player of a challenge that was withdrawn before the server had given its id.
    withdrawn_from: Option<String>,
    challenges: Vec<Challenge>,
    ongoing: Vec<Ongoing>,
}

impl Lobby {
    pub fn asking(&self) -> Option<&GameRequest> {
        self.pending.as_ref().map(|pending| &pending.request)
    }

    /// Of the learner's challenge that waits for an answer.
    pub fn own_challenge_id(&self) -> Option<&str> {
        self.pending.as_ref()?.challenge_id.as_deref()
    }

    /// The learner has asked for a game or accepted one, and it has not begun.
    pub fn expects_a_game(&self) -> bool {
        self.pending.is_some() || self.accepted.is_some()
    }

    pub fn start_asking(&mut self, request: GameRequest, challenge_id: Option<String>) {
        self.pending = Some(PendingRequest { request, challenge_id, lapses_at: None });
    }

    pub fn set_own_challenge_id(&mut self, id: &str) {
        if let Some(pending) = &mut self.pending {
            pending.challenge_id = Some(id.to_owned());
        }
    }

    pub fn stop_asking(&mut self) -> Option<PendingRequest> {
        self.pending.take()
    }

    /// The stream of the seek or the challenge has ended.
    pub fn let_lapse(&mut self, now: i64) {
        if let Some(pending) = &mut self.pending {
            pending.lapses_at = Some(now + GRACE);
        }
    }

    pub fn has_lapsed(&self, now: i64) -> bool {
        self.pending.as_ref().and_then(|pending| pending.lapses_at).is_some_and(|at| at <= now)
    }

    pub fn note_withdrawn(&mut self, opponent: String) {
        self.withdrawn_from = Some(opponent);
    }

    /// Returns whether a challenge to this player was withdrawn before its id came, and forgets it if so.
    pub fn take_withdrawn(&mut self, opponent: &str) -> bool {
        self.withdrawn_from.take_if(|name| name.eq_ignore_ascii_case(opponent)).is_some()
    }

    pub fn note_accepted(&mut self, id: &str) {
        self.accepted = Some(id.to_owned());
    }

    pub fn forget_accepted(&mut self) {
        self.accepted = None;
    }

    /// Returns whether the learner has accepted this challenge, and forgets it if so.
    pub fn take_accepted(&mut self, id: &str) -> bool {
        self.accepted.take_if(|accepted| accepted.as_str() == id).is_some()
    }

    pub fn challenges(&self) -> &[Challenge] {
        &self.challenges
    }

    pub fn add_challenge(&mut self, challenge: Challenge) {
        self.challenges.push(challenge);
    }

    pub fn remove_challenge(&mut self, id: &str) {
        self.challenges.retain(|challenge| challenge.id != id);
    }

    pub fn clear_challenges(&mut self) {
        self.challenges.clear();
    }

    pub fn ongoing(&self) -> &[Ongoing] {
        &self.ongoing
    }

    /// It takes the place of what was known of that game.
    pub fn add_game(&mut self, game: Ongoing) {
        self.remove_game(&game.id);
        self.ongoing.push(game);
    }

    pub fn remove_game(&mut self, id: &str) {
        self.ongoing.retain(|game| game.id != id);
    }

    /// Forgets all that the stream of events has told.
    pub fn forget_events(&mut self) {
        self.challenges.clear();
        self.ongoing.clear();
    }
}
