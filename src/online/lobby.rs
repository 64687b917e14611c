//! Finding a game: seeks, challenges, and the account's stream of events.

use super::game::Player;
use super::request::Request;
use super::wire::{self, Unplayable};
use super::{Client, News, Notice, is_name};
use crate::rules::Side;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The server ends a seek or a challenge in the same way whether a game has come of it or not. For this many
/// milliseconds the other stream may still bring one.
const GRACE: i64 = 4_000;
/// The server drops an open challenge after a day.
const INVITATION_LIFE: i64 = 86_400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Each side's time, and what a move adds to it.
    pub seconds: u32,
    pub increment: u32,
    pub rated: bool,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms { seconds: 900, increment: 10, rated: false }
    }
}

/// Why a challenge is declined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    Generic,
    Later,
    TooFast,
    TooSlow,
    TimeControl,
    Rated,
    Casual,
    Standard,
}

impl Reason {
    pub(super) fn id(self) -> &'static str {
        ["generic", "later", "tooFast", "tooSlow", "timeControl", "rated", "casual", "standard"][self as usize]
    }

    fn of_key(key: &str) -> Reason {
        use Reason::*;
        let telling = [Later, TooFast, TooSlow, TimeControl, Rated, Casual];
        telling.into_iter().find(|reason| reason.id().eq_ignore_ascii_case(key)).unwrap_or(Generic)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ask {
    Seek,
    /// A player by name, and the learner's side unless it is drawn by lot.
    Player(String, Option<Side>),
    /// Whoever opens its link.
    Anyone,
}

pub(super) struct Asking {
    pub ask: Ask,
    /// Of the challenge, once the server has made it.
    pub id: Option<String>,
    pub lapses: Option<i64>,
}

/// One that has come in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub id: String,
    pub from: Player,
    pub terms: Terms,
}

/// A game of the account's that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ongoing {
    pub id: String,
    pub opponent: String,
    /// It is not by correspondence.
    pub is_timed: bool,
    pub is_playable: bool,
    pub fen: String,
}

impl Client {
    pub fn asking(&self) -> Option<&Ask> {
        self.asking.as_ref().map(|asking| &asking.ask)
    }

    /// The link of the open challenge.
    pub fn invitation(&self) -> Option<String> {
        self.keys.invitation.as_ref().map(|id| self.server.url(id))
    }

    pub fn challenges(&self) -> &[Challenge] {
        &self.challenges
    }

    pub fn ongoing(&self) -> &[Ongoing] {
        &self.ongoing
    }

    /// One at a time, and not during a game.
    pub fn ask(&mut self, ask: Ask, terms: Terms) {
        let request = match &ask {
            _ if self.asking.is_some() || self.keys.token.is_none() || self.is_playing() => return,
            Ask::Seek => Request::Seek(terms),
            // Those two names are other endpoints.
            Ask::Player(name, _) if !is_name(name) || ["open", "ai"].contains(&name.as_str()) => {
                return self.tell(Notice::NoSuchPlayer(name.clone()));
            }
            Ask::Player(name, side) => Request::Challenge(name.clone(), terms, *side),
            Ask::Anyone => Request::Invite(terms),
        };
        self.asking = Some(Asking { ask, id: None, lapses: None });
        self.queue.push_back(request);
    }

    /// The server keeps a challenge for hours after its connection has closed, so it has to be cancelled.
    pub fn withdraw(&mut self) {
        let was_sent = self.open.iter().any(|open| matches!(open.request, Request::Challenge(..)));
        match self.stop_asking() {
            Some(Asking { id: Some(id), .. }) => _ = self.keys.challenges.insert(id),
            Some(Asking { ask: Ask::Player(name, _), .. }) if was_sent => self.withdrawn_from = Some(name),
            Some(_) | None => {}
        }
    }

    /// For each challenge of the learner's that nobody waits for any more.
    pub(super) fn cancellations(&self) -> impl Iterator<Item = Request> + '_ {
        let awaited = self.asking.as_ref().and_then(|asking| asking.id.as_ref());
        let abandoned = self.keys.challenges.iter().filter(move |&id| Some(id) != awaited);
        abandoned.filter_map(|id| Some(Request::Cancel(id.clone(), self.keys.token.clone()?)))
    }

    /// It has been accepted, declined or cancelled. Cancelling one that has become a game would abort that.
    pub(super) fn forget_challenge(&mut self, id: &str) {
        self.keys.challenges.remove(id);
        self.queue.retain(|request| !matches!(request, Request::Cancel(cancelled, _) if cancelled == id));
    }

    pub(super) fn end_lapsed_asking(&mut self, now: i64) {
        if self.keys.invitation.is_some() && now - *self.keys.invited_at.get_or_insert(now) > INVITATION_LIFE {
            self.stop_asking();
            self.tell(Notice::NoOpponent);
        }
        if self.asking.as_ref().is_some_and(|asking| asking.lapses.is_some_and(|at| at <= now)) {
            self.stop_asking();
            self.tell(Notice::NoOpponent);
        }
    }

    /// Closing its stream is what ends a seek.
    pub(super) fn stop_asking(&mut self) -> Option<Asking> {
        self.drop_requests(|it| {
            matches!(it, Request::Seek(_) | Request::Challenge(..) | Request::Invite(_) | Request::Join(_))
        });
        self.keys.invitation = None;
        self.keys.invited_at = None;
        self.asking.take()
    }

    pub(super) fn let_lapse(&mut self, now: i64) {
        if let Some(asking) = &mut self.asking {
            asking.lapses = Some(now + GRACE);
        }
    }

    pub fn answer(&mut self, id: &str, accepts: bool) {
        if self.challenges.iter().all(|it| it.id != id) || (accepts && self.is_playing()) {
            return;
        }
        self.challenges.retain(|it| it.id != id);
        if accepts {
            self.withdraw();
            self.awaited = Some(id.to_owned());
        }
        self.queue.push_back(if accepts {
            Request::Accept(id.into())
        } else {
            Request::Decline(id.into(), Reason::Generic)
        });
    }

    /// A line of the answer to the learner's own challenge.
    pub(super) fn hear_of_challenge(&mut self, line: &Value) {
        let Some(asking) = &mut self.asking else { return };
        if let Some(id) = wire::id(&line["id"]) {
            asking.id = Some(id.clone());
            self.keys.challenges.insert(id);
        } else if !line["done"].is_null()
            && let Some(id) = asking.id.clone()
        {
            self.forget_challenge(&id);
        }
    }

    /// The learner's own challenge comes on the stream of events too, perhaps sooner than its answer.
    fn hear_of_own_challenge(&mut self, challenge: &Value) {
        let Some(id) = wire::id(&challenge["id"]) else { return };
        let opponent = wire::text(&challenge["destUser"]["id"]);
        if matches!(self.asking(), Some(Ask::Player(name, _)) if name.eq_ignore_ascii_case(&opponent)) {
            if self.asking.as_ref().is_some_and(|asking| asking.id.is_none()) && !self.keys.challenges.contains(&id) {
                self.hear_of_challenge(challenge);
            }
        } else if self.withdrawn_from.take_if(|name| name.eq_ignore_ascii_case(&opponent)).is_some() {
            self.keys.challenges.insert(id);
        }
    }

    pub(super) fn hear_event(&mut self, event: &Value) {
        let challenge = &event["challenge"];
        let is_own = self.keys.user.as_ref().is_some_and(|user| challenge["challenger"]["id"] == user.id.as_str());
        match event["type"].as_str().unwrap_or_default() {
            "gameStart" => {
                if let Some(game) = wire::ongoing(&event["game"]) {
                    self.begin(game);
                }
            }
            "gameFinish" => {
                if let Some(id) = wire::id(&event["game"]["gameId"]) {
                    self.ongoing.retain(|game| game.id != id);
                    self.news.push(News::Finished(id));
                }
            }
            "challenge" if is_own => self.hear_of_own_challenge(challenge),
            "challenge" if !challenge["destUser"].is_null() => match wire::challenge(event) {
                Some(Err(Unplayable { id, from, reason })) => {
                    self.tell(Notice::TurnedDown(from.name, reason));
                    self.queue.push_back(Request::Decline(id, reason));
                }
                Some(Ok(challenge)) if !self.challenges.contains(&challenge) => {
                    self.tell(Notice::Challenged(challenge.from.name.clone()));
                    self.challenges.push(challenge);
                }
                _ => {}
            },
            "challengeDeclined" if is_own && matches!(self.asking(), Some(Ask::Player(..))) => {
                self.stop_asking();
                self.forget_challenge(&wire::text(&challenge["id"]));
                let reason = Reason::of_key(challenge["declineReasonKey"].as_str().unwrap_or_default());
                self.tell(Notice::Declined(wire::text(&challenge["destUser"]["name"]), reason));
            }
            "challengeDeclined" | "challengeCanceled" => self.challenges.retain(|it| challenge["id"] != it.id.as_str()),
            _ => {}
        }
    }

    /// A game with a clock comes to the table at once. One by correspondence comes if it was asked for.
    fn begin(&mut self, game: Ongoing) {
        let is_asked = self.asking.as_ref().is_some_and(|asking| asking.id.as_ref() == Some(&game.id));
        let is_awaited = self.awaited.take_if(|id| *id == game.id).is_some() || (self.is_eager && self.live.is_none());
        self.forget_challenge(&game.id);
        if is_asked {
            self.stop_asking();
        } else if game.is_timed {
            self.withdraw();
        }
        self.challenges.retain(|it| it.id != game.id);
        if !game.is_playable && game.is_timed {
            self.tell(Notice::Unplayable);
        } else if game.is_playable && (game.is_timed || is_asked || is_awaited) && !self.follows_a_timed_game() {
            self.follow(&game.id);
        }
        self.ongoing.retain(|it| it.id != game.id);
        self.ongoing.push(game);
    }
}
