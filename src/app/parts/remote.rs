//! What a game's card says and offers when the opponent is somewhere else.

use super::words;
use crate::activity::Tone;
use crate::activity::sandbox::{Action, Opponent, Sandbox};
use crate::app::kit::{Button, Cx, Style};
use crate::app::order::{Dialog, Order, Request};
use crate::i18n::say;
use crate::online::{Connection, Deed};
use crate::play::Hold;
use crate::storage::games::Due;
use crate::trainer::{Command, Export, Online, Screen};
use bevy_egui::egui::Ui;

/// Of a game that is not over.
pub fn state(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    let (table, own) = (game.table(), game.setup().side);
    let take_back = cx.trainer.live().and_then(|live| live.take_back);
    let offer = table.offer().map(|side| cx.say(if side == own { "offer-own" } else { "offer-theirs" }));
    let turn = if game.is_looking_back() { cx.say("looking-back") } else { cx.t.of(table) };
    if game.setup().opponent == Opponent::Link {
        let (head, rest) = match cx.trainer.letter_due() {
            Some(Due::Move) if table.offer().is_some() => (cx.say("offer-theirs"), cx.say("letter-offered")),
            Some(Due::Move) => (turn, cx.say("letter-move")),
            Some(Due::Send) => (cx.t.join(offer.into_iter().chain([cx.say("letter-send")])), String::new()),
            None => (cx.t.join(offer.into_iter().chain([cx.say("letter-wait")])), String::new()),
        };
        cx.news(ui, &head, Style::STRONG);
        cx.text(ui, &rest, Style::ASIDE);
        return;
    }
    let news = match (cx.trainer.claim_in(), take_back) {
        _ if cx.trainer.connection() != Connection::Connected => {
            let unsent = (table.hold() == Some(Hold::Sending)).then(|| cx.say("move-unsent"));
            return cx.callout(ui, Tone::Bad, &cx.t.join(unsent.into_iter().chain([words::trouble(cx)])));
        }
        _ if table.hold() == Some(Hold::Sending) => cx.say("move-sending"),
        (Some(0), _) => cx.say("opponent-gone"),
        (Some(seconds), _) => say!(cx.t, "opponent-going", seconds = seconds),
        (_, Some(side)) => cx.say(if side == own { "take-back-own" } else { "take-back-theirs" }),
        _ => offer.unwrap_or(turn),
    };
    cx.news(ui, &news, Style::STRONG);
    let aside = match game.setup().clock {
        None => "fair-play-correspondence",
        Some(_) if table.game().moves().len() < 2 => "lichess-first-move",
        Some(_) => "fair-play-short",
    };
    cx.text(ui, &cx.say(aside), Style::ASIDE);
}

pub fn answers(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    let mut buttons =
        if game.setup().opponent == Opponent::Link { by_messages(cx, game) } else { on_lichess(cx, game) };
    if buttons.is_empty() && game.claim().is_some() {
        buttons.push(Button::plain(cx.say("claim-draw")).sends(Command::Game(Action::Claim)));
    }
    buttons
}

fn by_messages(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    let send = |button: Button| button.sends(Order::Copy(Export::Letter));
    let (review, again) = (cx.say("review-game"), send(Button::plain(cx.say("letter-again"))));
    match (game.is_over(), cx.trainer.letter_due()) {
        (true, Some(_)) => {
            vec![Button::plain(review).sends(Command::Analyse), send(Button::main(cx.say("letter-result")))]
        }
        (true, None) if cx.trainer.can_send() => vec![again, Button::main(review).sends(Command::Analyse)],
        (true, None) => vec![
            Button::plain(cx.say("new-game")).sends(Dialog::new_letter()),
            Button::main(review).sends(Command::Analyse),
        ],
        (_, Some(Due::Send)) => vec![send(Button::main(cx.say("letter-copy")))],
        (_, Some(Due::Move)) if game.table().offer().is_some() => {
            vec![Button::plain(cx.say("draw-accept")).sends(Command::Game(Action::AnswerDraw(true)))]
        }
        (_, Some(Due::Move)) => Vec::new(),
        (_, None) => vec![again, Button::plain(cx.say("letter-paste")).sends(Request::Paste("letter-hint"))],
    }
}

fn on_lichess(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    let (live, theirs) = (cx.trainer.live(), Some(!game.setup().side));
    let deed = |key, deed| Button::plain(cx.say(key)).sends(Command::Lichess(Online::Deed(deed)));
    if game.is_over() {
        let other = match live.and_then(|live| live.opponent().id.as_ref()) {
            Some(_) => Button::plain(cx.say("rematch")).sends(Command::Lichess(Online::Rematch)),
            None => Button::plain(cx.say("new-game")).sends(Command::Show(Screen::Lichess)),
        };
        vec![other, Button::main(cx.say("review-game")).sends(Command::Analyse)]
    } else if !cx.trainer.lichess().is_signed_in() {
        vec![Button::main(cx.say("sign-in-again")).sends(Command::Show(Screen::Lichess))]
    } else if cx.trainer.connection() == Connection::Elsewhere {
        vec![Button::main(cx.say("take-over")).sends(Command::Lichess(Online::TakeOver))]
    } else if cx.trainer.connection() != Connection::Connected {
        Vec::new()
    } else if cx.trainer.claim_in() == Some(0) {
        vec![deed("claim-win", Deed::ClaimWin)]
    } else if live.is_some_and(|live| live.take_back == theirs) {
        vec![deed("decline", Deed::TakeBack(false)), deed("take-back-accept", Deed::TakeBack(true))]
    } else if game.table().offer() == theirs {
        vec![deed("decline", Deed::Draw(false)), deed("draw-accept", Deed::Draw(true))]
    } else {
        Vec::new()
    }
}
