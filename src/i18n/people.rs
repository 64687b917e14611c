//! Words for Lichess, links and receipts.

use super::{Msg, Texts, Worded, say};
use crate::link::{DamagedReceipt, LinkError};
use crate::online::{Connection, DeclineReason, Notice};

impl Worded for Connection {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Connection::SignedOut => texts.get(Msg::ConnectionSignedOut),
            Connection::Expired => texts.get(Msg::ConnectionExpired),
            Connection::Idle => texts.get(Msg::ConnectionIdle),
            Connection::Connecting => texts.get(Msg::ConnectionConnecting),
            Connection::Connected => texts.get(Msg::ConnectionConnected),
            Connection::Reconnecting => texts.get(Msg::ConnectionReconnecting),
            Connection::Limited(seconds) => say!(texts, Msg::ConnectionLimited, seconds = *seconds),
            Connection::Unreachable => texts.get(Msg::ConnectionUnreachable),
            Connection::Elsewhere => texts.get(Msg::ConnectionElsewhere),
        }
    }
}

impl Worded for Notice {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Notice::Refused(text) => say!(texts, Msg::LichessRefused, text = text),
            Notice::NoSuchPlayer(text) => say!(texts, Msg::LichessNoSuchPlayer, text = text),
            Notice::NoGames(text) => say!(texts, Msg::LichessNoGames, text = text),
            Notice::Challenged(text) => say!(texts, Msg::LichessChallenged, text = text),
            Notice::Declined(name, reason) => {
                say!(texts, Msg::LichessDeclined, text = name, reason = texts.get(decline_reason(*reason)))
            }
            Notice::TurnedDown(name, reason) => {
                say!(texts, Msg::LichessTurnedDown, text = name, reason = texts.get(decline_reason(*reason)))
            }
            Notice::NotSent => texts.get(Msg::LichessNotSent),
            Notice::NotAllowed => texts.get(Msg::LichessNotAllowed),
            Notice::NotSignedIn => texts.get(Msg::LichessNotSignedIn),
            Notice::SignedOut => texts.get(Msg::LichessSignedOut),
            Notice::NotRevoked => texts.get(Msg::LichessNotRevoked),
            Notice::NoOpponent => texts.get(Msg::LichessNoOpponent),
            Notice::ChallengeGone => texts.get(Msg::LichessChallengeGone),
            Notice::Unplayable => texts.get(Msg::LichessUnplayable),
            Notice::NoSuchGame => texts.get(Msg::LichessNoSuchGame),
            Notice::MoveRefused => texts.get(Msg::LichessMoveRefused),
            Notice::NoTakeBack => texts.get(Msg::LichessNoTakeBack),
            Notice::OfferDropped => texts.get(Msg::LichessOfferDropped),
        }
    }
}

fn decline_reason(reason: DeclineReason) -> Msg {
    match reason {
        DeclineReason::Generic => Msg::DecliningGeneric,
        DeclineReason::Later => Msg::DecliningLater,
        DeclineReason::TooFast => Msg::DecliningTooFast,
        DeclineReason::TooSlow => Msg::DecliningTooSlow,
        DeclineReason::TimeControl => Msg::DecliningTimeControl,
        DeclineReason::Rated => Msg::DecliningRated,
        DeclineReason::Casual => Msg::DecliningCasual,
        DeclineReason::Standard => Msg::DecliningStandard,
    }
}

impl Worded for LinkError {
    fn words(&self, texts: &Texts) -> String {
        match self {
            LinkError::Damaged => texts.get(Msg::LinkDamaged),
            LinkError::Newer => texts.get(Msg::LinkNewer),
            LinkError::Limit(limit) => texts.of(limit),
        }
    }
}

impl Worded for DamagedReceipt {
    fn words(&self, texts: &Texts) -> String {
        let cause = match self.error {
            LinkError::Damaged => texts.get(Msg::ReceiptDamaged),
            LinkError::Newer => texts.get(Msg::ReceiptNewer),
            LinkError::Limit(limit) => texts.of(&limit),
        };
        let msg = if self.after.is_empty() { Msg::ReceiptAt } else { Msg::ReceiptAfter };
        say!(texts, msg, line = self.line, text = &self.after, cause = cause)
    }
}
