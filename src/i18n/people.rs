//! Words for Lichess, links and receipts.

use super::{Texts, Worded, key_of, say};
use crate::link::{DamagedReceipt, LinkError};
use crate::online::{Connection, Notice};

impl Worded for Connection {
    fn words(&self, texts: &Texts) -> String {
        let seconds = if let Connection::Limited(seconds) = *self { seconds } else { 0 };
        say!(texts, &key_of("connection", self), seconds = seconds)
    }
}

impl Worded for Notice {
    fn words(&self, texts: &Texts) -> String {
        let key = key_of("lichess", self);
        match self {
            Notice::Refused(text) | Notice::NoSuchPlayer(text) | Notice::NoGames(text) | Notice::Challenged(text) => {
                say!(texts, &key, text = text)
            }
            Notice::Declined(name, reason) | Notice::TurnedDown(name, reason) => {
                say!(texts, &key, text = name, reason = texts.get(&key_of("declining", reason)))
            }
            _ => texts.get(&key),
        }
    }
}

impl Worded for LinkError {
    fn words(&self, texts: &Texts) -> String {
        if let LinkError::Limit(limit) = self { texts.of(limit) } else { texts.get(&key_of("link", self)) }
    }
}

impl Worded for DamagedReceipt {
    fn words(&self, texts: &Texts) -> String {
        let cause = if let LinkError::Limit(limit) = self.error {
            texts.of(&limit)
        } else {
            texts.get(&key_of("receipt", self.error))
        };
        let key = if self.after.is_empty() { "receipt-at" } else { "receipt-after" };
        say!(texts, key, line = self.line, text = &self.after, cause = cause)
    }
}
