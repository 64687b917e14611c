//! What the client holds, and the plain questions that can be asked of it.

use crate::online::account::AccountState;
use crate::online::auth::{Server, Token};
use crate::online::calls::CallQueue;
use crate::online::challenge::{Challenge, GameRequest};
use crate::online::followed::FollowedGame;
use crate::online::game::{Ongoing, OnlineGame};
use crate::online::lobby::Lobby;
use crate::online::news::{News, Notice};
use crate::online::request::{ApiRequest, HttpCall, is_name};
use crate::online::retry::Retry;

/// The milliseconds within which the stream of events brings all that is under way.
const EVENTS_SETTLE_TIME: i64 = 3_000;

pub struct Client {
    pub(super) server: Server,
    pub(super) account: AccountState,
    /// The token comes from the environment, and is neither stored nor revoked unasked.
    pub(super) is_lent: bool,
    pub(super) has_expired: bool,
    /// It connects at once, and takes up whatever game is under way.
    pub(super) is_eager: bool,
    /// Something needs the stream of events.
    pub(super) is_wanted: bool,
    pub(super) calls: CallQueue,
    /// Of the stream of events, and of the request for the account that comes before it.
    pub(super) events_retry: Retry,
    pub(super) cancel_retry: Retry,
    /// How many requests in a row have got no answer at all.
    pub(super) unanswered: u32,
    pub(super) driven_at: i64,
    pub(super) lobby: Lobby,
    pub(super) followed: Option<FollowedGame>,
    pub(super) news: Vec<News>,
}

impl Client {
    /// A token that is `lent` takes the place of the stored one. The calls are numbered from `first_id`.
    pub fn new(server: Server, stored: AccountState, lent: Option<Token>, first_id: u32) -> Client {
        let is_lent = lent.is_some();
        let mut account = if is_lent { AccountState { token: lent, ..AccountState::default() } } else { stored };
        // Earlier releases stored every token, without asking.
        if account.token.is_some() && !is_lent {
            account.own_device = true;
        }
        let mut lobby = Lobby::default();
        if let Some(id) = &account.invitation {
            lobby.start_asking(GameRequest::Anyone, Some(id.clone()));
        }
        Client {
            server,
            account,
            is_lent,
            has_expired: false,
            is_eager: false,
            is_wanted: false,
            calls: CallQueue::new(first_id),
            events_retry: Retry::default(),
            cancel_retry: Retry::default(),
            unanswered: 0,
            driven_at: 0,
            lobby,
            followed: None,
            news: Vec::new(),
        }
    }

    pub fn server(&self) -> &Server {
        &self.server
    }

    /// What should be stored. On a shared device the token is not.
    pub fn keys(&self) -> Option<AccountState> {
        if self.is_lent {
            return None;
        }
        let account = self.account.clone();
        Some(if account.own_device { account } else { AccountState { token: None, user: None, ..account } })
    }

    pub fn is_own_device(&self) -> bool {
        self.account.own_device
    }

    pub fn set_own_device(&mut self, is_own: bool) {
        self.account.own_device = is_own;
    }

    pub fn user_id(&self) -> Option<&str> {
        self.account.user.as_ref().map(|user| user.id.as_str())
    }

    pub fn user_name(&self) -> Option<&str> {
        self.account.user.as_ref().map(|user| user.name.as_str())
    }

    pub fn is_signed_in(&self) -> bool {
        self.account.token.is_some()
    }

    pub fn is_in_use(&self) -> bool {
        self.is_wanted
    }

    pub fn calls(&self) -> impl Iterator<Item = &HttpCall> {
        self.calls.open().iter().map(|open| &open.call)
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub(super) fn tell(&mut self, notice: Notice) {
        self.news.push(News::Notice(notice));
    }

    pub fn game(&self) -> Option<&OnlineGame> {
        self.followed.as_ref()?.game()
    }

    pub(super) fn game_under_way(&self) -> Option<&FollowedGame> {
        self.followed.as_ref().filter(|followed| !followed.is_over())
    }

    pub fn follows_a_timed_game(&self) -> bool {
        self.followed.as_ref().is_some_and(FollowedGame::is_timed_and_under_way)
    }

    pub fn asking(&self) -> Option<&GameRequest> {
        self.lobby.asking()
    }

    /// The link of the open challenge.
    pub fn invitation(&self) -> Option<String> {
        self.account.invitation.as_ref().map(|id| self.server.url(id))
    }

    pub fn challenges(&self) -> &[Challenge] {
        self.lobby.challenges()
    }

    pub fn ongoing(&self) -> &[Ongoing] {
        self.lobby.ongoing()
    }

    /// Whether the account is known to have a game under way with a clock, here or elsewhere.
    pub fn is_playing(&self) -> bool {
        self.ongoing().iter().any(|game| game.is_timed)
    }

    /// The stream of events begins with every game that is under way, and has had time to bring them.
    pub fn knows_all_games(&self, now: i64) -> bool {
        let Some(events) = self.calls.event_stream() else { return false };
        events.heard_at - events.started_at > EVENTS_SETTLE_TIME && now >= events.heard_at
    }

    pub fn is_fetching(&self) -> bool {
        self.calls.has(|request| matches!(request, ApiRequest::Games(_)))
    }

    pub fn fetch_games(&mut self, name: &str) {
        if !is_name(name) {
            self.tell(Notice::NoSuchPlayer(name.to_owned()));
        } else if !self.is_fetching() {
            self.calls.push(ApiRequest::Games(name.to_owned()));
        }
    }
}
