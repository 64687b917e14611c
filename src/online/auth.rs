//! The server, and what proves to it who the learner is.

use crate::notation::is_blank;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const CLIENT_ID: &str = "XingHua";
/// It covers seeks, challenges and games.
const SCOPE: &str = "board:play";
const LOCAL_ORIGINS: [&str; 3] = ["http://localhost", "http://127.0.0.1", "http://[::1]"];
const LONGEST_TOKEN: usize = 2048;
/// The fewest characters after the prefix of a pasted token.
const SHORTEST_SECRET: usize = 8;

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
        let Some(rest) = LOCAL_ORIGINS.iter().find_map(|origin| self.0.strip_prefix(origin)) else { return false };
        rest.is_empty() || rest.strip_prefix(':').is_some_and(|port| port.parse::<u16>().is_ok())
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
        let text = text.trim_matches(is_blank);
        let fits = (1..=LONGEST_TOKEN).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~+/=".contains(&byte));
        if fits { Ok(Token(text.to_owned())) } else { Err("not a token") }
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
        let fits = secret.len() >= SHORTEST_SECRET && secret.bytes().all(|byte| byte.is_ascii_alphanumeric());
        fits.then_some(token)
    }

    /// Enough of it for its owner to know it, and too little for anyone who looks on.
    pub fn abridged(&self) -> String {
        let head = &self.0[..self.0.len().min(7)];
        let tail = &self.0[self.0.len().saturating_sub(3)..];
        format!("{head}…{tail}")
    }

    pub(super) fn redact(&self, text: &str) -> String {
        text.replace(&self.0, "…")
    }
}

/// A sign-in by OAuth with PKCE (RFC 7636) that waits for the learner to come back from Lichess.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingSignIn {
    verifier: String,
    pub(super) state: String,
    redirect: String,
}

impl PendingSignIn {
    pub(super) fn new(redirect: String) -> Option<PendingSignIn> {
        let mut bytes = [0; 64];
        getrandom::fill(&mut bytes).ok()?;
        let verifier = URL_SAFE_NO_PAD.encode(&bytes[..32]);
        let state = URL_SAFE_NO_PAD.encode(&bytes[32..]);
        Some(PendingSignIn { verifier, state, redirect })
    }

    pub(super) fn page(&self, server: &Server) -> String {
        let query = form(&[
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

    /// The form that exchanges the code, with which the learner has come back, for a token.
    pub(super) fn exchange_form(&self, code: &str) -> String {
        form(&[
            ("grant_type", "authorization_code"),
            ("code", code),
            ("code_verifier", &self.verifier),
            ("redirect_uri", &self.redirect),
            ("client_id", CLIENT_ID),
        ])
    }
}

fn form(pairs: &[(&str, &str)]) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}
