//! How the connection stands, as the learner is told it.

use super::state::Client;
use crate::online::followed::FollowedGame;
use crate::online::request::Endpoint;

/// So many requests in a row with no answer at all put the server out of reach.
const UNREACHABLE_AFTER: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    SignedOut,
    /// The server no longer takes the token.
    Expired,
    /// Signed in, and nothing has been asked for.
    Idle,
    Connecting,
    Connected,
    Reconnecting,
    /// With the seconds left to wait.
    Limited(i64),
    Unreachable,
    /// Another copy of the program has taken the connection over.
    Elsewhere,
}

impl Client {
    pub fn connection(&self, now: i64) -> Connection {
        let game = self.game_under_way();
        if let Some(until) = self.limited_until(game)
            && until > now
        {
            return Connection::Limited((until - now + 999) / 1000);
        }
        if self.is_signed_in() { self.signed_in_connection(game) } else { self.signed_out_connection() }
    }

    fn signed_out_connection(&self) -> Connection {
        if !self.calls.open().is_empty() {
            Connection::Connecting
        } else if self.unanswered > 0 {
            Connection::Unreachable
        } else if self.has_expired {
            Connection::Expired
        } else {
            Connection::SignedOut
        }
    }

    /// During a game its own stream counts, and otherwise the stream of events.
    fn signed_in_connection(&self, game: Option<&FollowedGame>) -> Connection {
        let is_up = match game {
            Some(game) => game.is_synced(),
            None => self.calls.event_stream().is_some(),
        };
        let retry = game.map_or(&self.events_retry, |game| &game.retry);
        let failures_to_give_up = if game.is_some() { UNREACHABLE_AFTER + 1 } else { UNREACHABLE_AFTER };
        if is_up {
            Connection::Connected
        } else if !self.is_wanted {
            Connection::Idle
        } else if retry.has_given_way() {
            Connection::Elsewhere
        } else if self.unanswered >= UNREACHABLE_AFTER && retry.failures >= failures_to_give_up {
            Connection::Unreachable
        } else if retry.failures > 0 {
            Connection::Reconnecting
        } else {
            Connection::Connecting
        }
    }

    /// The end of the longest wait that holds up the game or, with none, the rest.
    fn limited_until(&self, game: Option<&FollowedGame>) -> Option<i64> {
        let holds_up = |endpoint: Endpoint| match game {
            Some(game) => match endpoint {
                Endpoint::GameStream | Endpoint::Account => !game.is_synced(),
                Endpoint::Move | Endpoint::Action => true,
                _ => false,
            },
            None => {
                matches!(endpoint, Endpoint::Account | Endpoint::Events)
                    || self.calls.queued().any(|request| request.endpoint() == endpoint)
            }
        };
        self.account.waits.iter().filter(|(endpoint, _)| holds_up(**endpoint)).map(|(_, &until)| until).max()
    }
}
