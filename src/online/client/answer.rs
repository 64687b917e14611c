//! What each answer means, and what follows when none comes. Times are in milliseconds.

use super::state::Client;
use crate::online::account::User;
use crate::online::auth::PendingSignIn;
use crate::online::calls::OpenCall;
use crate::online::challenge::GameRequest;
use crate::online::news::{News, Notice};
use crate::online::request::{ApiRequest, ResponsePart};
use crate::online::wire::{self, AnswerJson};

/// The bytes of one line, or of one answer that is no stream.
const LONGEST_ANSWER: usize = 2 << 20;
pub(super) const WAIT_AFTER_429: i64 = 60_000;
/// The server allows thirty streams of events in ten minutes.
const LONGEST_PAUSE: i64 = 30_000;

impl Client {
    /// `at` is when the transport heard it. A call that has been given up is not listened to.
    pub fn hear(&mut self, id: u32, part: ResponsePart, at: i64) {
        let Some(open) = self.calls.get_mut(id) else { return };
        open.heard_at = at;
        match part {
            ResponsePart::Status(status) => {
                open.status = Some(status);
                if status < 500 {
                    self.unanswered = 0;
                }
                // The stream of events begins with all that is under way.
                if status == 200 && open.request == ApiRequest::Events {
                    self.lobby.forget_events();
                }
            }
            ResponsePart::Bytes(bytes) if open.unread.len() + bytes.len() <= LONGEST_ANSWER => {
                open.unread.extend(bytes);
                let lines = open.take_lines();
                let request = open.request.clone();
                for line in lines.split(|&byte| byte == b'\n') {
                    // An earlier line may have made the client give the call up.
                    if self.calls.is_open(id) {
                        self.hear_line(&request, line, at);
                    }
                }
            }
            ResponsePart::End => {
                if let Some(closed) = self.calls.close(id) {
                    self.finish(closed, at);
                }
            }
            ResponsePart::Bytes(_) | ResponsePart::Failed => {
                if let Some(closed) = self.calls.close(id) {
                    self.fail(closed, at);
                }
            }
        }
    }

    fn hear_line(&mut self, request: &ApiRequest, line: &[u8], at: i64) {
        match request {
            ApiRequest::Events if let Some(event) = wire::parse(line) => self.hear_event(event),
            ApiRequest::Game(_) if let Some(line) = wire::parse(line) => self.hear_game_line(line, at),
            ApiRequest::Challenge { .. } if let Some(line) = wire::parse(line) => self.hear_own_challenge_line(line),
            _ => {}
        }
    }

    /// No answer came, or it was cut off.
    pub(super) fn fail(&mut self, open: OpenCall, now: i64) {
        let was_streaming = open.is_streaming();
        if !was_streaming {
            self.unanswered += 1;
        }
        match open.request {
            ApiRequest::Account | ApiRequest::Events => self.events_retry.fail(now, LONGEST_PAUSE),
            ApiRequest::Game(_) => self.doubt(now),
            ApiRequest::Move { .. } => self.hear_move_answer(None, now),
            ApiRequest::Seek(_) | ApiRequest::Challenge { .. } if was_streaming => self.lobby.let_lapse(now),
            ApiRequest::Challenge { opponent, .. } => {
                // It may have been made all the same.
                self.withdraw();
                self.lobby.note_withdrawn(opponent);
                self.tell(Notice::NotSent);
            }
            ApiRequest::Seek(_) | ApiRequest::Invite(_) | ApiRequest::Join(_) => {
                self.stop_asking();
                self.tell(Notice::NotSent);
            }
            ApiRequest::Revoke(_) => self.tell(Notice::NotRevoked),
            ApiRequest::Exchange(..) => self.tell(Notice::NotSignedIn),
            ApiRequest::Action { .. } => {
                self.doubt(now);
                self.tell(Notice::NotSent);
            }
            ApiRequest::Cancel(..) => self.cancel_retry.fail(now, LONGEST_PAUSE),
            ApiRequest::Accept(_) | ApiRequest::Games(_) => self.tell(Notice::NotSent),
            ApiRequest::Probe(_) | ApiRequest::Decline(..) => {}
        }
    }

    /// The answer has come to its end.
    fn finish(&mut self, open: OpenCall, now: i64) {
        let status = open.status.unwrap_or(500);
        match (status, open.request.clone()) {
            (500.., _) => self.fail(open, now),
            (_, ApiRequest::Probe(redirect)) => self.send_to_sign_in(redirect),
            (429, request) => self.hear_rate_limit(request, now),
            (200..300 | 401, ApiRequest::Revoke(_)) => self.tell(Notice::SignedOut),
            (_, ApiRequest::Revoke(_)) => self.tell(Notice::NotRevoked),
            (_, ApiRequest::Cancel(id, _)) => self.forget_challenge(&id),
            (401, _) | (403, ApiRequest::Events | ApiRequest::Game(_)) if open.call.token.is_some() => {
                self.has_expired = self.forget_token().is_some();
                if status == 403 {
                    self.tell(Notice::NotAllowed);
                }
            }
            (_, ApiRequest::Move { .. }) => self.hear_move_answer(Some(status), now),
            (200, request) if request.is_stream() => {
                self.hear_line(&request, &open.unread, now);
                self.note_ending(&request, now - open.started_at);
                self.fail(open, now);
            }
            (200, _) => self.succeed(open, now),
            (400 | 404, ApiRequest::Game(_)) => self.give_up_game(Notice::NoSuchGame),
            (_, ApiRequest::Account | ApiRequest::Events | ApiRequest::Game(_)) => self.fail(open, now),
            (_, request) => self.hear_refusal(request, status, &open.unread),
        }
    }

    fn send_to_sign_in(&mut self, redirect: String) {
        self.account.consent = PendingSignIn::new(redirect);
        if let Some(sign_in) = &self.account.consent {
            self.news.push(News::Visit(sign_in.page(&self.server)));
        }
    }

    fn hear_rate_limit(&mut self, request: ApiRequest, now: i64) {
        self.account.waits.insert(request.endpoint(), now + WAIT_AFTER_429);
        let is_reopened_while_wanted =
            matches!(request, ApiRequest::Account | ApiRequest::Events | ApiRequest::Game(_) | ApiRequest::Move { .. });
        if !is_reopened_while_wanted {
            self.calls.push_front(request);
        }
    }

    fn note_ending(&mut self, stream: &ApiRequest, lifetime: i64) {
        if *stream == ApiRequest::Events {
            self.events_retry.note_ending(lifetime);
        } else if matches!(stream, ApiRequest::Game(_))
            && let Some(followed) = &mut self.followed
        {
            followed.retry.note_ending(lifetime);
        }
        if self.events_retry.has_given_way() {
            // No word of these will come any more.
            self.lobby.forget_events();
            self.withdraw();
        }
    }

    fn succeed(&mut self, open: OpenCall, now: i64) {
        let body: AnswerJson = wire::parse(&open.unread).unwrap_or_default();
        match open.request.clone() {
            ApiRequest::Exchange(..) => match body.access_token {
                Some(token) => self.use_token(token),
                None => self.fail(open, now),
            },
            ApiRequest::Account => match body.id {
                Some(id) => self.account.user = Some(User { id, name: body.username }),
                None => self.fail(open, now),
            },
            ApiRequest::Invite(_) => match body.id {
                Some(id) => self.calls.push_front(ApiRequest::Join(id)),
                None => self.fail(open, now),
            },
            ApiRequest::Join(id) => {
                self.lobby.start_asking(GameRequest::Anyone, Some(id.clone()));
                self.account.invitation = Some(id);
            }
            ApiRequest::Action { action, .. } => self.hear_action_accepted(action, now),
            ApiRequest::Games(name) if open.unread.trim_ascii().is_empty() => self.tell(Notice::NoGames(name)),
            ApiRequest::Games(name) => self.news.push(News::Games(name, open.unread)),
            _ => {}
        }
    }

    fn hear_refusal(&mut self, request: ApiRequest, status: u16, body: &[u8]) {
        if request.is_asking() {
            self.stop_asking();
        }
        if matches!(request, ApiRequest::Accept(_)) {
            self.lobby.forget_accepted();
        }
        let body: AnswerJson = wire::parse(body).unwrap_or_default();
        let mut words = body.error.unwrap_or_else(|| format!("HTTP {status}"));
        if let Some(token) = &self.account.token {
            words = token.redact(&words);
        }
        let notice = match (status, request) {
            (_, ApiRequest::Decline(..)) => return,
            (_, ApiRequest::Exchange(..)) => Notice::NotSignedIn,
            (404, ApiRequest::Games(name) | ApiRequest::Challenge { opponent: name, .. }) => Notice::NoSuchPlayer(name),
            (400, ApiRequest::Challenge { opponent, .. }) if words.contains("No such user") => {
                Notice::NoSuchPlayer(opponent)
            }
            (404, ApiRequest::Accept(_)) => Notice::ChallengeGone,
            _ => Notice::Refused(wire::clean(&words)),
        };
        self.tell(notice);
    }
}
