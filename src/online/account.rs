//! What is stored of the learner's account between runs.

use super::auth::{PendingSignIn, Token};
use super::request::Endpoint;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct User {
    pub id: String,
    pub name: String,
}

/// What a profile keeps of one server.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AccountState {
    pub format: u32,
    pub(super) token: Option<Token>,
    pub(super) user: Option<User>,
    pub(super) consent: Option<PendingSignIn>,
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

impl Default for AccountState {
    fn default() -> AccountState {
        AccountState {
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
