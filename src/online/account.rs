//! The server, and what proves to it who the learner is.

use super::request::Endpoint;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};

pub(super) const CLIENT_ID: &str = "XingHua";
/// It covers seeks, challenges and games.
const SCOPE: &str = "board:play";

/// An origin, with no slash at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server(String);

impl Default for Server {
    fn default() -> Server {
        Server("https://lichess.org".to_owned())
    }
}

impl Server {
    /// Plain http would show the token to the network, so it is only for this computer.
    pub fn parse(text: &str) -> Result<Server, &'static str> {
        let server = Server(text.trim().trim_end_matches('/').to_ascii_lowercase());
        let (scheme, host) = server.0.split_once("://").unwrap_or_default();
        let is_host = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-.:[]".contains(c));
        if is_host && (scheme == "https" || server.is_local()) {
            Ok(server)
        } else {
            Err("expected https://HOST, or http://localhost:PORT")
        }
    }

    pub fn is_local(&self) -> bool {
        let port =
            ["http://localhost", "http://127.0.0.1", "http://[::1]"].iter().find_map(|it| self.0.strip_prefix(it));
        port.is_some_and(|port| port.is_empty() || port.strip_prefix(':').is_some_and(|it| it.parse::<u16>().is_ok()))
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}/{path}", self.0)
    }
}

/// It has no `Display`, and its `Debug` shows nothing.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Serialize for Token {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl std::fmt::Debug for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Token")
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Token, &'static str> {
        let text = text.trim_matches(crate::notation::is_blank);
        let fits = (1..=2048).contains(&text.len())
            && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-._~+/=".contains(&it));
        fits.then(|| Token(text.to_owned())).ok_or("not a token")
    }
}

impl Token {
    pub fn header(&self) -> String {
        format!("Bearer {}", self.0)
    }

    /// `None` unless the text looks like one of Lichess's, so that nothing else on a clipboard is ever sent there.
    pub fn pasted(text: &str) -> Option<Token> {
        let token = Token::try_from(text.to_owned()).ok()?;
        let secret = token.0.strip_prefix("lip_").or_else(|| token.0.strip_prefix("lio_"))?;
        let fits = secret.len() >= 8 && secret.bytes().all(|byte| byte.is_ascii_alphanumeric());
        fits.then_some(token)
    }

    /// Enough of it for its owner to know it, and too little for anyone who looks on.
    pub fn abridged(&self) -> String {
        let head = &self.0[..self.0.len().min(7)];
        let tail = &self.0[self.0.len().saturating_sub(3)..];
        format!("{head}…{tail}")
    }

    pub(super) fn struck_from(&self, text: &str) -> String {
        text.replace(&self.0, "…")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct User {
    pub id: String,
    pub name: String,
}

/// A sign-in by OAuth with PKCE (RFC 7636) that waits for the learner to come back from Lichess.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consent {
    pub(super) verifier: String,
    pub(super) state: String,
    pub(super) redirect: String,
}

impl Consent {
    pub(super) fn new(redirect: String) -> Option<Consent> {
        let mut bytes = [0; 64];
        getrandom::fill(&mut bytes).ok()?;
        let [verifier, state] = [&bytes[..32], &bytes[32..]].map(|half| URL_SAFE_NO_PAD.encode(half));
        Some(Consent { verifier, state, redirect })
    }

    pub(super) fn page(&self, server: &Server) -> String {
        let query = super::request::form(&[
            ("response_type", "code"),
            ("client_id", CLIENT_ID),
            ("redirect_uri", &self.redirect),
            ("code_challenge_method", "S256"),
            ("code_challenge", &URL_SAFE_NO_PAD.encode(Sha256::digest(&self.verifier))),
            ("scope", SCOPE),
            ("state", &self.state),
        ]);
        server.url(&format!("oauth?{query}"))
    }
}

/// What a profile keeps of one server.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    pub format: u32,
    pub(super) token: Option<Token>,
    pub(super) user: Option<User>,
    pub(super) consent: Option<Consent>,
    /// The learner has said that nobody else uses this device, so the token may be stored.
    pub(super) own_device: bool,
    /// The id of an open challenge that waits for someone, and when it was made.
    pub(super) invitation: Option<String>,
    pub(super) invited_at: Option<i64>,
    /// The ids of the learner's challenges that the server may still hold. Any that is not waited for gets cancelled.
    pub(super) challenges: BTreeSet<String>,
    /// After a 429, that endpoint is asked nothing before this time.
    pub(super) waits: BTreeMap<Endpoint, i64>,
}

impl Default for Keys {
    fn default() -> Keys {
        Keys {
            format: 1,
            token: None,
            user: None,
            consent: None,
            own_device: false,
            invitation: None,
            invited_at: None,
            challenges: BTreeSet::new(),
            waits: BTreeMap::new(),
        }
    }
}
