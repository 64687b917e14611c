//! The client's heartbeat: it gives up what has gone silent, and opens what is due. Times are in milliseconds.

use super::answer::WAIT_AFTER_429;
use super::state::Client;
use crate::online::calls::RequestLane;
use crate::online::followed::FollowedGame;
use crate::online::request::{ApiRequest, Endpoint};

/// While anything is going on, `drive` is wanted at least this often.
const WAKE_INTERVAL: i64 = 1_000;
/// A longer gap between two calls of `drive` in a game means that the device slept, and what it then hears is stale.
const SLEEP_GAP: u64 = 5_000;

/// What the trainer needs of the client just now.
pub struct ClientNeeds {
    /// The account's events are of interest, though no game is followed.
    pub events: bool,
    /// The move that is on its way, with the plies before it.
    pub sending: Option<(usize, String)>,
}

impl Client {
    pub fn connect_at_once(&mut self) {
        self.is_eager = true;
    }

    /// Takes the connection back from another copy of the program.
    pub fn take_over(&mut self) {
        self.events_retry.take_over();
        if let Some(followed) = &mut self.followed {
            followed.retry.take_over();
        }
    }

    /// Gives up what has gone silent, and opens what is due.
    pub fn drive(&mut self, needs: ClientNeeds, now: i64) {
        self.expire(now);
        // An invitation that was stored is no reason to connect unasked.
        let is_asking = self.is_wanted && self.lobby.expects_a_game();
        let is_in_a_game = self.game_under_way().is_some() || self.is_playing();
        self.is_wanted = needs.events || self.is_eager || is_asking || is_in_a_game;
        if !self.is_wanted {
            self.close_events();
        } else if self.is_signed_in() {
            self.open_streams(now);
        }
        self.queue_cancellation(now);
        if self.calls.is_free(RequestLane::Game) {
            let mv = if self.is_limited(Endpoint::Move) { None } else { self.move_due(needs.sending, now) };
            match mv {
                Some(request) => self.start(request, now),
                None => self.start_next(RequestLane::Game, now),
            }
        }
        if self.calls.is_free(RequestLane::Other) {
            self.start_next(RequestLane::Other, now);
        }
    }

    /// The milliseconds until `drive` is next wanted.
    pub fn next_wake(&self, now: i64) -> Option<i64> {
        let is_waiting = !self.calls.is_empty() || !self.account.waits.is_empty() || !self.cancellations().is_empty();
        let keeps_connected = self.is_wanted && self.is_signed_in();
        if !is_waiting && !keeps_connected {
            return None;
        }
        let mut retry_times = vec![self.events_retry.due_at];
        if let Some(followed) = &self.followed {
            retry_times.push(followed.retry.due_at);
        }
        let waits = retry_times.into_iter().map(|due_at| due_at - now).filter(|&wait| wait > 0);
        Some(waits.fold(WAKE_INTERVAL, i64::min))
    }

    /// Ends whatever has run out of time.
    fn expire(&mut self, now: i64) {
        let has_slept = now.abs_diff(self.driven_at) > SLEEP_GAP;
        self.driven_at = now;
        if has_slept && self.followed.as_ref().is_some_and(FollowedGame::is_synced) {
            self.doubt(now);
        }
        // The computer's clock may have been set back.
        self.account.waits.retain(|_, until| {
            *until = (*until).min(now + WAIT_AFTER_429);
            *until > now
        });
        while let Some(closed) = self.calls.close_timed_out(now) {
            self.fail(closed, now);
        }
        self.end_lapsed_asking(now);
        self.tell_of_dropped_offer(now);
    }

    fn close_events(&mut self) {
        self.calls.abandon(|request| matches!(request, ApiRequest::Account | ApiRequest::Events));
        self.lobby.clear_challenges();
        if self.events_retry.has_given_way() {
            self.events_retry.take_over();
        }
    }

    fn open_streams(&mut self, now: i64) {
        let knows_user = self.account.user.is_some();
        if self.events_retry.is_due(now) {
            let request = if knows_user { ApiRequest::Events } else { ApiRequest::Account };
            self.start_once(request, now);
        }
        if knows_user
            && let Some(followed) = self.game_under_way()
            && followed.retry.is_due(now)
        {
            let request = ApiRequest::Game(followed.id().to_owned());
            self.start_once(request, now);
        }
    }

    fn queue_cancellation(&mut self, now: i64) {
        let is_cancelling = self.calls.has(|request| matches!(request, ApiRequest::Cancel(..)));
        if !is_cancelling
            && self.cancel_retry.is_due(now)
            && let Some(request) = self.cancellations().into_iter().next()
        {
            self.calls.push(request);
        }
    }

    fn is_limited(&self, endpoint: Endpoint) -> bool {
        self.account.waits.contains_key(&endpoint)
    }

    fn start(&mut self, request: ApiRequest, now: i64) {
        self.calls.start(request, &self.server, self.account.token.as_ref(), now);
    }

    fn start_once(&mut self, request: ApiRequest, now: i64) {
        if !self.calls.has(|known| *known == request) && !self.is_limited(request.endpoint()) {
            self.start(request, now);
        }
    }

    fn start_next(&mut self, lane: RequestLane, now: i64) {
        // A game that begins before the stream of events is open would go unnoticed.
        let hears_events = self.calls.event_stream().is_some();
        let waits = &self.account.waits;
        let next = self.calls.take_queued(|request| {
            RequestLane::of(request) == lane
                && !waits.contains_key(&request.endpoint())
                && (hears_events || !request.is_stream())
        });
        if let Some(request) = next {
            self.start(request, now);
        }
    }
}
