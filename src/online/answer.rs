//! What each answer means, and what follows when none comes.

use super::account::{Consent, User};
use super::client::{AFTER_429, Open};
use super::lobby::Asking;
use super::request::Request;
use super::{Ask, Client, News, Notice, Part, wire};
use serde_json::Value;

/// The bytes of one line, or of one answer that is no stream.
const LONGEST: usize = 2 << 20;

impl Client {
    /// `at` is when the transport heard it. A call that has been given up is not listened to.
    pub fn hear(&mut self, id: u32, part: Part, at: i64) {
        let Some(index) = self.open.iter().position(|open| open.call.id == id) else { return };
        let open = &mut self.open[index];
        open.heard = at;
        match part {
            Part::Status(status) => {
                open.status = Some(status);
                if status < 500 {
                    self.unanswered = 0;
                }
                // It begins with all that is under way.
                if status == 200 && open.request == Request::Events {
                    self.challenges.clear();
                    self.ongoing.clear();
                }
            }
            Part::Bytes(bytes) if open.unread.len() + bytes.len() <= LONGEST => {
                open.unread.extend(bytes);
                let whole = open.unread.iter().rposition(|&byte| byte == b'\n').filter(|_| open.is_flowing());
                let (lines, request): (Vec<u8>, _) =
                    (open.unread.drain(..whole.map_or(0, |end| end + 1)).collect(), open.request.clone());
                for line in lines.split(|&byte| byte == b'\n') {
                    if self.open.iter().any(|open| open.call.id == id) {
                        self.hear_line(&request, line, at);
                    }
                }
            }
            Part::End => {
                let open = self.open.remove(index);
                self.finish(open, at);
            }
            Part::Bytes(_) | Part::Failed => {
                let open = self.open.remove(index);
                self.fail(open, at);
            }
        }
    }

    fn hear_line(&mut self, request: &Request, line: &[u8], at: i64) {
        let Ok(line) = serde_json::from_slice::<Value>(line) else { return };
        match request {
            Request::Events => self.hear_event(&line),
            Request::Game(_) => self.hear_of_game(&line, at),
            Request::Challenge(..) => self.hear_of_challenge(&line),
            _ => {}
        }
    }

    /// No answer came, or it was cut off.
    pub(super) fn fail(&mut self, open: Open, now: i64) {
        if !open.is_flowing() {
            self.unanswered += 1;
        }
        match open.request {
            // The server allows thirty streams of events in ten minutes.
            Request::Account | Request::Events => self.retry.fail(now, 30_000),
            Request::Game(_) => self.doubt(now),
            Request::Move(..) => self.hear_of_move(None, now),
            Request::Seek(_) | Request::Challenge(..) if open.is_flowing() => self.let_lapse(now),
            Request::Challenge(name, ..) => {
                // It may have been made all the same.
                self.withdraw();
                self.withdrawn_from = Some(name);
                self.tell(Notice::NotSent);
            }
            Request::Seek(_) | Request::Invite(_) | Request::Join(_) => {
                self.stop_asking();
                self.tell(Notice::NotSent);
            }
            Request::Revoke(_) => self.tell(Notice::NotRevoked),
            Request::Exchange(..) => self.tell(Notice::NotSignedIn),
            Request::Deed(..) => {
                self.doubt(now);
                self.tell(Notice::NotSent);
            }
            Request::Cancel(..) => self.cancel_retry.fail(now, 30_000),
            Request::Accept(_) | Request::Games(_) => self.tell(Notice::NotSent),
            Request::Probe(_) | Request::Decline(..) => {}
        }
    }

    fn finish(&mut self, open: Open, now: i64) {
        let (status, body) = (open.status.unwrap_or(500), serde_json::from_slice(&open.unread).unwrap_or(Value::Null));
        match (status, open.request.clone()) {
            (500.., _) => self.fail(open, now),
            (_, Request::Probe(redirect)) => {
                self.keys.consent = Consent::new(redirect);
                self.news.extend(self.keys.consent.as_ref().map(|consent| News::Visit(consent.page(&self.server))));
            }
            (429, request) => {
                self.keys.waits.insert(request.endpoint(), now + AFTER_429);
                // Those four are opened again for as long as they are wanted.
                if !matches!(request, Request::Account | Request::Events | Request::Game(_) | Request::Move(..)) {
                    self.queue.push_front(request);
                }
            }
            (200..300 | 401, Request::Revoke(_)) => self.tell(Notice::SignedOut),
            (_, Request::Revoke(_)) => self.tell(Notice::NotRevoked),
            (_, Request::Cancel(id, _)) => self.forget_challenge(&id),
            (401, _) | (403, Request::Events | Request::Game(_)) if open.call.token.is_some() => {
                self.has_expired = self.forget_token().is_some();
                self.news.extend((status == 403).then_some(News::Notice(Notice::NotAllowed)));
            }
            (_, Request::Move(..)) => self.hear_of_move(Some(status), now),
            (200, request) if request.is_stream() => {
                self.hear_line(&request, &open.unread, now);
                self.note_ending(&request, now - open.started);
                self.fail(open, now);
            }
            (200, request) => self.succeed(request, &body, open, now),
            (400 | 404, Request::Game(_)) => self.give_up_game(Notice::NoSuchGame),
            (_, Request::Account | Request::Events | Request::Game(_)) => self.fail(open, now),
            (_, request) => self.be_refused(request, status, &body),
        }
    }

    fn note_ending(&mut self, stream: &Request, lifetime: i64) {
        match (stream, &mut self.live) {
            (Request::Events, _) => self.retry.note_ending(lifetime),
            (Request::Game(_), Some(live)) => live.retry.note_ending(lifetime),
            _ => {}
        }
        if self.retry.has_given_way() {
            // No word of these will come any more.
            self.challenges.clear();
            self.ongoing.clear();
            self.withdraw();
        }
    }

    fn succeed(&mut self, request: Request, body: &Value, open: Open, now: i64) {
        let (id, token) =
            (wire::id(&body["id"]), body["access_token"].as_str().and_then(|it| it.to_owned().try_into().ok()));
        match (request, id, token) {
            (Request::Exchange(..), _, Some(token)) => self.use_token(token),
            (Request::Account, Some(id), _) => self.keys.user = Some(User { id, name: wire::text(&body["username"]) }),
            (Request::Invite(_), Some(id), _) => self.queue.push_front(Request::Join(id)),
            (Request::Exchange(..) | Request::Account | Request::Invite(_), ..) => self.fail(open, now),
            (Request::Join(id), ..) => {
                self.asking = Some(Asking { ask: Ask::Anyone, id: Some(id.clone()), lapses: None });
                self.keys.invitation = Some(id);
            }
            (Request::Deed(_, _, deed), ..) => self.hear_of_deed(deed, now),
            (Request::Games(name), ..) if open.unread.trim_ascii().is_empty() => self.tell(Notice::NoGames(name)),
            (Request::Games(name), ..) => self.news.push(News::Games(name, open.unread)),
            _ => {}
        }
    }

    fn be_refused(&mut self, request: Request, status: u16, body: &Value) {
        if matches!(request, Request::Seek(_) | Request::Challenge(..) | Request::Invite(_) | Request::Join(_)) {
            self.stop_asking();
        }
        self.awaited.take_if(|_| matches!(request, Request::Accept(_)));
        let words = body["error"].as_str().map_or_else(|| format!("HTTP {status}"), str::to_owned);
        let words = self.keys.token.as_ref().map_or(words.clone(), |token| token.struck_from(&words));
        self.tell(match (status, request) {
            (_, Request::Decline(..)) => return,
            (_, Request::Exchange(..)) => Notice::NotSignedIn,
            (404, Request::Games(name) | Request::Challenge(name, ..)) => Notice::NoSuchPlayer(name),
            (400, Request::Challenge(name, ..)) if words.contains("No such user") => Notice::NoSuchPlayer(name),
            (404, Request::Accept(_)) => Notice::ChallengeGone,
            _ => Notice::Refused(wire::text(&words.into())),
        });
    }
}
