//! Each thing that is asked of the server, and its form on the wire.

use super::auth::{PendingSignIn, Server, Token};
use super::challenge::DeclineReason;
use super::game::{BoardAction, Terms};
use crate::rules::{Rules, Side};

/// How many of a player's games are fetched.
const RECENT_GAMES: u32 = 30;
const LONGEST_NAME: usize = 30;

/// Whether a name or an id may stand in a path. Anything else is never sent.
pub(super) fn is_name(text: &str) -> bool {
    (1..=LONGEST_NAME).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

#[derive(Clone, PartialEq)]
pub(super) enum ApiRequest {
    /// Whether the server answers at all, before the learner is sent there to sign in. With the address to come back to.
    Probe(String),
    /// With the code that the learner has brought back from signing in.
    Exchange(String, PendingSignIn),
    Revoke(Token),
    Account,
    Events,
    Seek(Terms),
    Challenge {
        opponent: String,
        terms: Terms,
        side: Option<Side>,
    },
    /// An open challenge is made with no token, which would need a wider scope, and then joined.
    Invite(Terms),
    Join(String),
    Accept(String),
    Decline(String, DeclineReason),
    /// It has its own token, since it may go out after a change of profile.
    Cancel(String, Token),
    Game(String),
    Move {
        game_id: String,
        plies_before: usize,
        uci: String,
    },
    Action {
        game_id: String,
        plies_before: usize,
        action: BoardAction,
    },
    /// The recent games of the player of this name.
    Games(String),
}

/// The server limits each of these apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(super) enum Endpoint {
    Token,
    Account,
    Events,
    Seek,
    NewChallenge,
    AnswerChallenge,
    GameStream,
    Move,
    Action,
    Games,
}

/// A request that should be open. The transport follows no redirect, so the token goes nowhere else.
#[derive(Clone, Debug)]
pub struct HttpCall {
    pub id: u32,
    pub method: &'static str,
    pub url: String,
    pub token: Option<Token>,
    pub accept: &'static str,
    /// URL-encoded.
    pub form: String,
    /// Any answer will do, even one that a browser may not read.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub is_probe: bool,
}

/// What a transport hears of a call, in this order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResponsePart {
    Status(u16),
    Bytes(Vec<u8>),
    End,
    Failed,
}

fn challenge_form(terms: Terms) -> String {
    format!("rated={}&clock.limit={}&clock.increment={}&variant=standard", terms.rated, terms.seconds, terms.increment)
}

impl ApiRequest {
    /// It stays open, and its answer is read line by line.
    pub fn is_stream(&self) -> bool {
        matches!(self, ApiRequest::Events | ApiRequest::Game(_) | ApiRequest::Seek(_) | ApiRequest::Challenge { .. })
    }

    /// It is about the game, and waits for no request that is not.
    pub fn is_urgent(&self) -> bool {
        matches!(self, ApiRequest::Move { .. } | ApiRequest::Action { .. })
    }

    /// It asks for a new game.
    pub fn is_asking(&self) -> bool {
        matches!(self, ApiRequest::Seek(_) | ApiRequest::Challenge { .. } | ApiRequest::Invite(_) | ApiRequest::Join(_))
    }

    pub fn endpoint(&self) -> Endpoint {
        match self {
            ApiRequest::Exchange(..) | ApiRequest::Revoke(_) => Endpoint::Token,
            ApiRequest::Probe(_) | ApiRequest::Account => Endpoint::Account,
            ApiRequest::Events => Endpoint::Events,
            ApiRequest::Seek(_) => Endpoint::Seek,
            ApiRequest::Challenge { .. } | ApiRequest::Invite(_) => Endpoint::NewChallenge,
            ApiRequest::Join(_) | ApiRequest::Accept(_) | ApiRequest::Decline(..) | ApiRequest::Cancel(..) => {
                Endpoint::AnswerChallenge
            }
            ApiRequest::Game(_) => Endpoint::GameStream,
            ApiRequest::Move { .. } => Endpoint::Move,
            ApiRequest::Action { .. } => Endpoint::Action,
            ApiRequest::Games(_) => Endpoint::Games,
        }
    }

    pub fn call(&self, id: u32, server: &Server, token: Option<&Token>) -> HttpCall {
        HttpCall {
            id,
            method: self.method(),
            url: server.url(&format!("api/{}", self.path())),
            token: self.token(token).cloned(),
            accept: self.accept(),
            form: self.form(),
            is_probe: matches!(self, ApiRequest::Probe(_)),
        }
    }

    fn method(&self) -> &'static str {
        match self {
            ApiRequest::Probe(_)
            | ApiRequest::Account
            | ApiRequest::Events
            | ApiRequest::Game(_)
            | ApiRequest::Games(_) => "GET",
            ApiRequest::Revoke(_) => "DELETE",
            _ => "POST",
        }
    }

    fn path(&self) -> String {
        match self {
            ApiRequest::Probe(_) | ApiRequest::Account => "account".to_owned(),
            ApiRequest::Exchange(..) | ApiRequest::Revoke(_) => "token".to_owned(),
            ApiRequest::Events => "stream/event".to_owned(),
            ApiRequest::Seek(_) => "board/seek".to_owned(),
            ApiRequest::Challenge { opponent, .. } => format!("challenge/{opponent}"),
            ApiRequest::Invite(_) => "challenge/open".to_owned(),
            ApiRequest::Join(id) | ApiRequest::Accept(id) => format!("challenge/{id}/accept"),
            ApiRequest::Decline(id, _) => format!("challenge/{id}/decline"),
            ApiRequest::Cancel(id, _) => format!("challenge/{id}/cancel"),
            ApiRequest::Game(id) => format!("board/game/stream/{id}"),
            ApiRequest::Move { game_id, uci, .. } => format!("board/game/{game_id}/move/{uci}"),
            ApiRequest::Action { game_id, action, .. } => format!("board/game/{game_id}/{}", action.path()),
            ApiRequest::Games(name) => format!(
                "games/user/{name}?max={RECENT_GAMES}&perfType=ultraBullet,bullet,blitz,rapid,classical,correspondence"
            ),
        }
    }

    fn form(&self) -> String {
        match self {
            ApiRequest::Exchange(code, sign_in) => sign_in.exchange_form(code),
            ApiRequest::Seek(Terms { seconds, increment, rated }) => {
                format!("rated={rated}&time={}&increment={increment}&variant=standard", seconds / 60)
            }
            ApiRequest::Challenge { terms, side, .. } => {
                let colour = side.map_or("random", |side| side.id(Rules::Fide));
                format!("{}&color={colour}&keepAliveStream=true", challenge_form(*terms))
            }
            ApiRequest::Invite(terms) => challenge_form(*terms),
            ApiRequest::Decline(_, reason) => format!("reason={}", reason.id()),
            _ => String::new(),
        }
    }

    fn token<'a>(&'a self, signed_in: Option<&'a Token>) -> Option<&'a Token> {
        match self {
            ApiRequest::Revoke(token) | ApiRequest::Cancel(_, token) => Some(token),
            ApiRequest::Probe(_) | ApiRequest::Exchange(..) | ApiRequest::Invite(_) | ApiRequest::Games(_) => None,
            _ => signed_in,
        }
    }

    fn accept(&self) -> &'static str {
        match self {
            ApiRequest::Games(_) => "application/x-chess-pgn",
            _ if self.is_stream() => "application/x-ndjson",
            _ => "application/json",
        }
    }
}
