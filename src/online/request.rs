//! Each thing that is asked of the server, and its form on the wire.

use super::account::{CLIENT_ID, Consent};
use super::{Deed, Reason, Server, Terms, Token};
use crate::rules::Side;

/// How many of a player's games are fetched.
const RECENT: u32 = 30;

#[derive(Clone, PartialEq)]
pub(super) enum Request {
    /// Whether the server answers at all, before the learner is sent there to sign in. With the address to come back to.
    Probe(String),
    Exchange(String, Consent),
    Revoke(Token),
    Account,
    Events,
    Seek(Terms),
    Challenge(String, Terms, Option<Side>),
    /// An open challenge is made with no token, which would need a wider scope, and then joined.
    Invite(Terms),
    Join(String),
    Accept(String),
    Decline(String, Reason),
    /// It has its own token, since it may go out after a change of profile.
    Cancel(String, Token),
    Game(String),
    /// With the game's id and the plies before it.
    Move(String, usize, String),
    Deed(String, usize, Deed),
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
    Deed,
    Games,
}

/// A request that should be open. The transport follows no redirect, so the token goes nowhere else.
#[derive(Clone, Debug)]
pub struct Call {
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
pub enum Part {
    Status(u16),
    Bytes(Vec<u8>),
    End,
    Failed,
}

pub(super) fn form(pairs: &[(&str, &str)]) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

fn challenge_form(terms: Terms) -> String {
    format!("rated={}&clock.limit={}&clock.increment={}&variant=standard", terms.rated, terms.seconds, terms.increment)
}

impl Request {
    /// It stays open, and its answer is read line by line.
    pub fn is_stream(&self) -> bool {
        matches!(self, Request::Events | Request::Game(_) | Request::Seek(_) | Request::Challenge(..))
    }

    /// It is about the game, and waits for no request that is not.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Request::Move(..) | Request::Deed(..))
    }

    pub fn endpoint(&self) -> Endpoint {
        match self {
            Request::Exchange(..) | Request::Revoke(_) => Endpoint::Token,
            Request::Probe(_) | Request::Account => Endpoint::Account,
            Request::Events => Endpoint::Events,
            Request::Seek(_) => Endpoint::Seek,
            Request::Challenge(..) | Request::Invite(_) => Endpoint::NewChallenge,
            Request::Join(_) | Request::Accept(_) | Request::Decline(..) | Request::Cancel(..) => {
                Endpoint::AnswerChallenge
            }
            Request::Game(_) => Endpoint::GameStream,
            Request::Move(..) => Endpoint::Move,
            Request::Deed(..) => Endpoint::Deed,
            Request::Games(_) => Endpoint::Games,
        }
    }

    pub fn call(&self, id: u32, server: &Server, token: Option<&Token>) -> Call {
        let (get, post) =
            (|path: String| ("GET", path, String::new()), |path: String, form: String| ("POST", path, form));
        let (method, path, form) = match self {
            Request::Probe(_) | Request::Account => get("account".into()),
            Request::Exchange(code, consent) => {
                let pairs = [
                    ("grant_type", "authorization_code"),
                    ("code", code),
                    ("code_verifier", &consent.verifier),
                    ("redirect_uri", &consent.redirect),
                    ("client_id", CLIENT_ID),
                ];
                post("token".into(), form(&pairs))
            }
            Request::Revoke(_) => ("DELETE", "token".into(), String::new()),
            Request::Events => get("stream/event".into()),
            Request::Seek(Terms { seconds, increment, rated }) => post(
                "board/seek".into(),
                format!("rated={rated}&time={}&increment={increment}&variant=standard", seconds / 60),
            ),
            Request::Challenge(name, terms, side) => {
                let colour = side.map_or("random", |side| side.id(crate::rules::Rules::Fide));
                post(
                    format!("challenge/{name}"),
                    format!("{}&color={colour}&keepAliveStream=true", challenge_form(*terms)),
                )
            }
            Request::Invite(terms) => post("challenge/open".into(), challenge_form(*terms)),
            Request::Join(id) | Request::Accept(id) => post(format!("challenge/{id}/accept"), String::new()),
            Request::Decline(id, reason) => post(format!("challenge/{id}/decline"), format!("reason={}", reason.id())),
            Request::Cancel(id, _) => post(format!("challenge/{id}/cancel"), String::new()),
            Request::Game(id) => get(format!("board/game/stream/{id}")),
            Request::Move(id, _, mv) => post(format!("board/game/{id}/move/{mv}"), String::new()),
            Request::Deed(id, _, deed) => post(format!("board/game/{id}/{}", deed.path()), String::new()),
            Request::Games(name) => get(format!(
                "games/user/{name}?max={RECENT}&perfType=ultraBullet,bullet,blitz,rapid,classical,correspondence"
            )),
        };
        let token = match self {
            Request::Revoke(token) | Request::Cancel(_, token) => Some(token),
            Request::Probe(_) | Request::Exchange(..) | Request::Invite(_) | Request::Games(_) => None,
            _ => token,
        };
        let accept = match self {
            Request::Games(_) => "application/x-chess-pgn",
            _ if self.is_stream() => "application/x-ndjson",
            _ => "application/json",
        };
        let (url, is_probe) = (server.url(&format!("api/{path}")), matches!(self, Request::Probe(_)));
        Call { id, method, url, token: token.cloned(), accept, form, is_probe }
    }
}
