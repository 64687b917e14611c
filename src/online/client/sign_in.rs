//! Signing in and out, and what has to be withdrawn or revoked on the way out.

use super::state::Client;
use crate::online::account::AccountState;
use crate::online::auth::Token;
use crate::online::challenge::GameRequest;
use crate::online::news::Notice;
use crate::online::request::ApiRequest;
use crate::online::retry::Retry;

/// What a client still has to tell the server when its profile is left.
pub struct Farewell(Vec<ApiRequest>);

fn query_field(query: &str, name: &str) -> Option<String> {
    let (_, value) = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| *key == name)?;
    Some(value.into_owned())
}

impl Client {
    /// `redirect` is the address to which the server sends the learner back.
    pub fn sign_in(&mut self, redirect: String) {
        if !self.calls.has(|request| matches!(request, ApiRequest::Probe(_))) {
            self.calls.push(ApiRequest::Probe(redirect));
        }
    }

    /// The query with which the learner has come back. Returns whether it answers our request.
    pub fn come_back(&mut self, query: &str) -> bool {
        let Some(state) = query_field(query, "state") else { return false };
        let Some(sign_in) = self.account.consent.take_if(|sign_in| sign_in.state == state) else { return false };
        match query_field(query, "code") {
            Some(code) => self.calls.push(ApiRequest::Exchange(code, sign_in)),
            None => self.tell(Notice::NotSignedIn),
        }
        true
    }

    pub fn use_token(&mut self, token: Token) {
        self.forget_token();
        self.account.token = Some(token);
        self.has_expired = false;
        self.events_retry = Retry::default();
    }

    /// Another copy of the program has signed in.
    pub fn adopt(&mut self, keys: AccountState) {
        if !self.is_signed_in() && keys.token.is_some() {
            self.account = keys;
        }
    }

    pub fn sign_out(&mut self) {
        let farewell = self.farewell(true);
        self.carry_on(farewell);
    }

    /// Withdraws what the learner was asking for. A token that would be forgotten anyway is revoked, and with `signs_out`
    /// any other too.
    pub fn farewell(&mut self, signs_out: bool) -> Farewell {
        let revokes = signs_out || !(self.account.own_device || self.is_lent);
        // An open challenge's link has been sent to someone, so it waits for as long as the sign-in lasts.
        if revokes || self.asking() != Some(&GameRequest::Anyone) {
            self.withdraw();
        }
        let mut requests = self.cancellations();
        requests.extend(self.calls.queued().filter(|request| matches!(request, ApiRequest::Revoke(_))).cloned());
        self.calls.clear_queued();
        self.calls.abandon(|request| matches!(request, ApiRequest::Cancel(..)));
        if revokes {
            self.leave();
            if let Some(token) = self.forget_token() {
                requests.push(ApiRequest::Revoke(token));
            }
        }
        Farewell(requests)
    }

    pub fn carry_on(&mut self, farewell: Farewell) {
        for request in farewell.0 {
            self.calls.push(request);
        }
    }

    /// Whether a farewell is still on its way.
    pub fn is_parting(&self) -> bool {
        self.calls.has(|request| matches!(request, ApiRequest::Cancel(..) | ApiRequest::Revoke(_)))
    }

    /// The game stays followed, to go on after the next sign-in.
    pub(super) fn forget_token(&mut self) -> Option<Token> {
        self.withdraw();
        self.calls.abandon(|request| {
            use ApiRequest::*;
            matches!(request, Account | Events | Accept(_) | Decline(..) | Game(_) | Move { .. } | Action { .. })
        });
        self.lobby.forget_events();
        if let Some(followed) = &mut self.followed {
            followed.lose_sync();
        }
        self.is_lent = false;
        self.account.user = None;
        self.account.token.take()
    }
}
