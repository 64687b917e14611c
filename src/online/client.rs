//! The connection: which requests are open, and which are due.

use super::game::Followed;
use super::lobby::Asking;
use super::request::{Endpoint, Request};
use super::retry::Retry;
use super::{Ask, Call, Challenge, Keys, Live, Ongoing, Reason, Server, Token, is_name};
use crate::play::Truth;
use std::collections::VecDeque;

/// Times are in milliseconds. The streams send an empty line every seven seconds.
const SILENCE: i64 = 20_000;
const ANSWER: i64 = 10_000;
pub(super) const AFTER_429: i64 = 60_000;
/// A game is looked at every second, so a longer gap means that the device slept, and what it then hears is stale.
const SLEEP: i64 = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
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

#[derive(Clone, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Notice {
    /// In the server's own words.
    Refused(String),
    NotSent,
    NotAllowed,
    NotSignedIn,
    SignedOut,
    NotRevoked,
    NoSuchPlayer(String),
    NoGames(String),
    NoOpponent,
    Challenged(String),
    ChallengeGone,
    /// The learner's challenge to this player.
    Declined(String, Reason),
    /// This player's challenge, which cannot be played here.
    TurnedDown(String, Reason),
    Unplayable,
    NoSuchGame,
    MoveRefused,
    NoTakeBack,
    /// The server has said yes to an offer, and not passed it on.
    OfferDropped,
}

pub enum News {
    Notice(Notice),
    Game(Box<Live>, Truth),
    Aborted(String),
    /// This game is no longer followed.
    Gone(String),
    /// This game of the account's has ended, followed or not.
    Finished(String),
    /// A player's name, and their games as PGN.
    Games(String, Vec<u8>),
    /// The page on which the learner agrees to sign in.
    Visit(String),
}

/// What the trainer needs of the client just now.
pub struct Wants {
    /// The account's events are of interest, though no game is followed.
    pub events: bool,
    /// The move that is on its way, with the plies before it.
    pub sending: Option<(usize, String)>,
}

/// What a client still has to tell the server when its profile is left.
pub struct Farewell(Vec<Request>);

pub(super) struct Open {
    pub request: Request,
    pub call: Call,
    pub status: Option<u16>,
    pub unread: Vec<u8>,
    pub started: i64,
    pub heard: i64,
}

impl Open {
    pub fn is_flowing(&self) -> bool {
        self.status == Some(200) && self.request.is_stream()
    }

    fn deadline(&self) -> i64 {
        self.heard.saturating_add(match self.request {
            Request::Move(..) => ANSWER / 2,
            _ if !self.is_flowing() => ANSWER,
            Request::Events | Request::Game(_) => SILENCE,
            // The specification does not say how often these two send a line.
            Request::Seek(_) => 3 * SILENCE,
            _ => i64::MAX,
        })
    }
}

pub struct Client {
    pub(super) server: Server,
    pub(super) keys: Keys,
    /// The token comes from the environment, and is neither stored nor revoked unasked.
    is_lent: bool,
    pub(super) has_expired: bool,
    /// It connects at once, and takes up whatever game is under way.
    pub(super) is_eager: bool,
    pub(super) open: Vec<Open>,
    next_id: u32,
    /// The server asks for one request at a time, and only those of the game go beside the others.
    pub(super) queue: VecDeque<Request>,
    pub(super) retry: Retry,
    pub(super) cancel_retry: Retry,
    /// How many requests in a row have got no answer at all.
    pub(super) unanswered: u32,
    is_wanted: bool,
    driven: i64,
    pub(super) asking: Option<Asking>,
    /// The id of the challenge that the learner has accepted.
    pub(super) awaited: Option<String>,
    /// The player of a challenge that was withdrawn before the server had given its id.
    pub(super) withdrawn_from: Option<String>,
    pub(super) challenges: Vec<Challenge>,
    pub(super) ongoing: Vec<Ongoing>,
    pub(super) live: Option<Followed>,
    pub(super) news: Vec<News>,
}

impl Client {
    /// A token that is `lent` takes the place of the stored one. The calls are numbered from `first_id`.
    pub fn new(server: Server, stored: Keys, lent: Option<Token>, first_id: u32) -> Client {
        let is_lent = lent.is_some();
        let mut keys = if is_lent { Keys { token: lent, ..Keys::default() } } else { stored };
        // Earlier releases stored every token, without asking.
        keys.own_device |= keys.token.is_some() && !is_lent;
        Client {
            asking: keys.invitation.clone().map(|id| Asking { ask: Ask::Anyone, id: Some(id), lapses: None }),
            server,
            keys,
            is_lent,
            has_expired: false,
            is_eager: false,
            open: Vec::new(),
            next_id: first_id,
            queue: VecDeque::new(),
            retry: Retry::default(),
            cancel_retry: Retry::default(),
            unanswered: 0,
            is_wanted: false,
            driven: 0,
            awaited: None,
            withdrawn_from: None,
            challenges: Vec::new(),
            ongoing: Vec::new(),
            live: None,
            news: Vec::new(),
        }
    }

    pub fn server(&self) -> &Server {
        &self.server
    }

    /// What should be stored. On a shared device the token is not.
    pub fn keys(&self) -> Option<Keys> {
        if self.is_lent {
            return None;
        }
        let keys = self.keys.clone();
        Some(if keys.own_device { keys } else { Keys { token: None, user: None, ..keys } })
    }

    pub fn is_own_device(&self) -> bool {
        self.keys.own_device
    }

    pub fn set_own_device(&mut self, is_own: bool) {
        self.keys.own_device = is_own;
    }

    pub fn user_id(&self) -> Option<&str> {
        self.keys.user.as_ref().map(|user| user.id.as_str())
    }

    pub fn is_signed_in(&self) -> bool {
        self.keys.token.is_some()
    }

    pub fn is_in_use(&self) -> bool {
        self.is_wanted
    }

    pub fn user_name(&self) -> Option<&str> {
        self.keys.user.as_ref().map(|user| user.name.as_str())
    }

    pub fn is_fetching(&self) -> bool {
        self.has(|it| matches!(it, Request::Games(_)))
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.open.iter().map(|open| &open.call)
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub(super) fn tell(&mut self, notice: Notice) {
        self.news.push(News::Notice(notice));
    }

    pub(super) fn has(&self, fits: impl Fn(&Request) -> bool) -> bool {
        self.queue.iter().chain(self.open.iter().map(|open| &open.request)).any(fits)
    }

    pub(super) fn drop_requests(&mut self, fits: impl Fn(&Request) -> bool) {
        self.queue.retain(|request| !fits(request));
        self.open.retain(|open| !fits(&open.request));
    }

    fn hears_events(&self) -> bool {
        self.open.iter().any(|open| open.request == Request::Events && open.is_flowing())
    }

    /// The stream of events begins with every game that is under way, and has had time to bring them.
    pub fn knows_all_games(&self, now: i64) -> bool {
        let is_settled = |open: &Open| open.is_flowing() && open.heard - open.started > 3_000 && now >= open.heard;
        self.open.iter().any(|open| open.request == Request::Events && is_settled(open))
    }

    fn is_limited(&self, endpoint: Endpoint) -> bool {
        self.keys.waits.contains_key(&endpoint)
    }

    /// The end of the longest wait that holds up the game or, with none, the rest.
    fn limited_until(&self, game: Option<&Followed>) -> Option<i64> {
        let holds_up = |endpoint: Endpoint| match (game, endpoint) {
            (Some(live), Endpoint::GameStream | Endpoint::Account) => !live.is_synced,
            (Some(_), endpoint) => matches!(endpoint, Endpoint::Move | Endpoint::Deed),
            (None, Endpoint::Account | Endpoint::Events) => true,
            (None, endpoint) => self.queue.iter().any(|request| request.endpoint() == endpoint),
        };
        self.keys.waits.iter().filter(|(endpoint, _)| holds_up(**endpoint)).map(|(_, &until)| until).max()
    }

    pub fn connection(&self, now: i64) -> Connection {
        let game = self.live.as_ref().filter(|live| !live.is_over());
        let (is_up, retry) = game.map_or((self.hears_events(), &self.retry), |live| (live.is_synced, &live.retry));
        if let Some(until) = self.limited_until(game).filter(|&until| until > now) {
            return Connection::Limited((until - now + 999) / 1000);
        }
        match self.keys.token {
            None if !self.open.is_empty() => Connection::Connecting,
            None if self.unanswered > 0 => Connection::Unreachable,
            None if self.has_expired => Connection::Expired,
            None => Connection::SignedOut,
            _ if is_up => Connection::Connected,
            _ if !self.is_wanted => Connection::Idle,
            _ if retry.has_given_way() => Connection::Elsewhere,
            _ if self.unanswered >= 2 && retry.failures >= 2 + u32::from(game.is_some()) => Connection::Unreachable,
            _ if retry.failures > 0 => Connection::Reconnecting,
            _ => Connection::Connecting,
        }
    }

    pub fn connect_at_once(&mut self) {
        self.is_eager = true;
    }

    /// Takes the connection back from another copy of the program.
    pub fn take_over(&mut self) {
        self.retry.take_over();
        if let Some(live) = &mut self.live {
            live.retry.take_over();
        }
    }

    /// `redirect` is the address to which the server sends the learner back.
    pub fn sign_in(&mut self, redirect: String) {
        if !self.has(|it| matches!(it, Request::Probe(_))) {
            self.queue.push_back(Request::Probe(redirect));
        }
    }

    /// The query with which the learner has come back. Returns whether it answers our request.
    pub fn come_back(&mut self, query: &str) -> bool {
        let field =
            |name: &str| form_urlencoded::parse(query.as_bytes()).find(|it| it.0 == name).map(|it| it.1.into_owned());
        let Some(consent) = self.keys.consent.take_if(|it| field("state").as_ref() == Some(&it.state)) else {
            return false;
        };
        match field("code") {
            Some(code) => self.queue.push_back(Request::Exchange(code, consent)),
            None => self.tell(Notice::NotSignedIn),
        }
        true
    }

    pub fn use_token(&mut self, token: Token) {
        self.forget_token();
        self.keys.token = Some(token);
        self.has_expired = false;
        self.retry = Retry::default();
    }

    pub fn sign_out(&mut self) {
        let farewell = self.farewell(true);
        self.carry_on(farewell);
    }

    /// Withdraws what the learner was asking for. A token that would be forgotten anyway is revoked, and with `signs_out`
    /// any other too.
    pub fn farewell(&mut self, signs_out: bool) -> Farewell {
        let revokes = signs_out || !(self.keys.own_device || self.is_lent);
        // An open challenge's link has been sent to someone, so it waits for as long as the sign-in lasts.
        if revokes || self.asking() != Some(&Ask::Anyone) {
            self.withdraw();
        }
        let mut requests: Vec<Request> = self.cancellations().collect();
        requests.extend(self.queue.iter().filter(|request| matches!(request, Request::Revoke(_))).cloned());
        self.queue.clear();
        self.drop_requests(|request| matches!(request, Request::Cancel(..)));
        if revokes {
            self.leave();
            requests.extend(self.forget_token().map(Request::Revoke));
        }
        Farewell(requests)
    }

    pub fn carry_on(&mut self, farewell: Farewell) {
        self.queue.extend(farewell.0);
    }

    /// Whether a farewell is still on its way.
    pub fn is_parting(&self) -> bool {
        self.has(|request| matches!(request, Request::Cancel(..) | Request::Revoke(_)))
    }

    /// Another copy of the program has signed in.
    pub fn adopt(&mut self, keys: Keys) {
        if !self.is_signed_in() && keys.token.is_some() {
            self.keys = keys;
        }
    }

    /// The game stays followed, to go on after the next sign-in.
    pub(super) fn forget_token(&mut self) -> Option<Token> {
        self.withdraw();
        self.drop_requests(|it| {
            use Request::*;
            matches!(it, Account | Events | Accept(_) | Decline(..) | Game(_) | Move(..) | Deed(..))
        });
        self.challenges.clear();
        self.ongoing.clear();
        if let Some(live) = &mut self.live {
            live.is_synced = false;
        }
        self.is_lent = false;
        self.keys.user = None;
        self.keys.token.take()
    }

    pub fn fetch_games(&mut self, name: &str) {
        if !is_name(name) {
            self.tell(Notice::NoSuchPlayer(name.to_owned()));
        } else if !self.is_fetching() {
            self.queue.push_back(Request::Games(name.to_owned()));
        }
    }

    fn start(&mut self, request: Request, now: i64) {
        self.next_id = self.next_id.wrapping_add(1);
        let call = request.call(self.next_id, &self.server, self.keys.token.as_ref());
        self.open.push(Open { request, call, status: None, unread: Vec::new(), started: now, heard: now });
    }

    /// Gives up what has gone silent, and opens what is due.
    pub fn drive(&mut self, wants: Wants, now: i64) {
        let has_slept = now.abs_diff(std::mem::replace(&mut self.driven, now)) > SLEEP as u64;
        if has_slept && self.live.as_ref().is_some_and(|live| live.is_synced) {
            self.doubt(now);
        }
        // The computer's clock may have been set back.
        self.keys.waits.retain(|_, until| {
            *until = (*until).min(now + AFTER_429);
            *until > now
        });
        while let Some(index) = self.open.iter().position(|open| open.deadline() < now || open.heard > now + SILENCE) {
            let open = self.open.remove(index);
            self.fail(open, now);
        }
        self.end_lapsed_asking(now);
        self.notice_dropped_offer(now);
        let is_in_a_game = self.live.as_ref().is_some_and(|live| !live.is_over());
        // An invitation that was stored is no reason to connect unasked.
        let is_asking = self.is_wanted && (self.asking.is_some() || self.awaited.is_some());
        self.is_wanted = wants.events || self.is_eager || is_asking || is_in_a_game || self.is_playing();
        if !self.is_wanted {
            self.drop_requests(|it| matches!(it, Request::Account | Request::Events));
            self.challenges.clear();
            if self.retry.has_given_way() {
                self.retry.take_over();
            }
        }
        if self.is_wanted && self.is_signed_in() {
            self.open_streams(now);
        }
        let is_cancelling = self.has(|request| matches!(request, Request::Cancel(..)));
        if !is_cancelling && self.cancel_retry.is_due(now) {
            let cancellation = self.cancellations().next();
            self.queue.extend(cancellation);
        }
        if self.is_lane_free(true) {
            let mv = if self.is_limited(Endpoint::Move) { None } else { self.move_due(wants.sending, now) };
            match mv {
                Some(request) => self.start(request, now),
                None => self.start_next(true, now),
            }
        }
        if self.is_lane_free(false) {
            self.start_next(false, now);
        }
    }

    fn open_streams(&mut self, now: i64) {
        let mut due = Vec::new();
        if self.retry.is_due(now) {
            due.push(if self.keys.user.is_some() { Request::Events } else { Request::Account });
        }
        if let Some(live) = &self.live
            && !live.is_over()
            && live.retry.is_due(now)
            && self.keys.user.is_some()
        {
            due.push(Request::Game(live.id.clone()));
        }
        for request in due {
            if !self.has(|known| *known == request) && !self.is_limited(request.endpoint()) {
                self.start(request, now);
            }
        }
    }

    fn is_lane_free(&self, urgent: bool) -> bool {
        self.open.iter().all(|open| open.request.is_stream() || open.request.is_urgent() != urgent)
    }

    fn start_next(&mut self, urgent: bool, now: i64) {
        // A game that begins before the stream of events is open would go unnoticed.
        let may_start = |request: &Request| {
            request.is_urgent() == urgent
                && !self.is_limited(request.endpoint())
                && (self.hears_events() || !request.is_stream())
        };
        let next = self.queue.iter().position(may_start);
        if let Some(request) = next.and_then(|index| self.queue.remove(index)) {
            self.start(request, now);
        }
    }

    /// The milliseconds until `drive` is next wanted.
    pub fn next_wake(&self, now: i64) -> Option<i64> {
        let is_waiting = !self.open.is_empty()
            || !self.queue.is_empty()
            || !self.keys.waits.is_empty()
            || self.cancellations().next().is_some();
        (is_waiting || (self.is_wanted && self.is_signed_in())).then(|| {
            let retries = [Some(&self.retry), self.live.as_ref().map(|live| &live.retry)].into_iter().flatten();
            retries.map(|retry| retry.at - now).filter(|&wait| wait > 0).fold(1_000, i64::min)
        })
    }
}
