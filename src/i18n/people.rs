//! Words for Lichess, links and receipts.

use super::{Texts, Worded, key_of, say};
use crate::link::{LinkError, Spoilt};
use crate::online::{Connection, Notice};

impl Worded for Connection {
    fn words(&self, t: &Texts) -> String {
        say!(
            t,
            &key_of("connection", self),
            seconds = if let Connection::Limited(seconds) = *self { seconds } else { 0 }
        )
    }
}

impl Worded for Notice {
    fn words(&self, t: &Texts) -> String {
        let key = key_of("lichess", self);
        match self {
            Notice::Refused(text) | Notice::NoSuchPlayer(text) | Notice::NoGames(text) | Notice::Challenged(text) => {
                say!(t, &key, text = text)
            }
            Notice::Declined(name, reason) | Notice::TurnedDown(name, reason) => {
                say!(t, &key, text = name, reason = t.get(&key_of("declining", reason)))
            }
            _ => t.get(&key),
        }
    }
}

impl Worded for LinkError {
    fn words(&self, t: &Texts) -> String {
        if let LinkError::Limit(limit) = self { t.of(limit) } else { t.get(&key_of("link", self)) }
    }
}

impl Worded for Spoilt {
    fn words(&self, t: &Texts) -> String {
        let cause =
            if let LinkError::Limit(limit) = self.error { t.of(&limit) } else { t.get(&key_of("receipt", self.error)) };
        let key = if self.after.is_empty() { "receipt-at" } else { "receipt-after" };
        say!(t, key, line = self.line, text = &self.after, cause = cause)
    }
}
