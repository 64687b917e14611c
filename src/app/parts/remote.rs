//! What a game's card says and offers when the opponent is somewhere else.

use super::words;
use crate::activity::Tone;
use crate::activity::sandbox::{Action, Opponent, Sandbox};
use crate::app::kit::{Button, Cx, Style};
use crate::app::order::{Dialog, PlatformRequest};
use crate::i18n::{Msg, say};
use crate::online::{BoardAction, Connection};
use crate::play::Hold;
use crate::storage::games::Due;
use crate::trainer::{Command, GamesCommand, LichessCommand, Screen};
use bevy_egui::egui::Ui;

/// Of a game that is not over.
pub fn state(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    if game.setup().opponent == Opponent::Link {
        link_state(cx, ui, game);
    } else {
        lichess_state(cx, ui, game);
    }
}

fn draw_offer(cx: &Cx, game: &Sandbox) -> Option<String> {
    let side = game.table().offer()?;
    Some(cx.say(if side == game.setup().side { Msg::OfferOwn } else { Msg::OfferTheirs }))
}

fn whose_turn(cx: &Cx, game: &Sandbox) -> String {
    if game.is_looking_back() { cx.say(Msg::LookingBack) } else { cx.t.of(game.table()) }
}

fn link_state(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    let after_offer = |key: Msg| cx.t.join(draw_offer(cx, game).into_iter().chain([cx.say(key)]));
    let (news, aside) = match cx.trainer.games().link_due() {
        Some(Due::Move) if game.table().offer().is_some() => (cx.say(Msg::OfferTheirs), cx.say(Msg::LinkGameOffered)),
        Some(Due::Move) => (whose_turn(cx, game), cx.say(Msg::LinkGameMove)),
        Some(Due::Send) => (after_offer(Msg::LinkGameSend), String::new()),
        None => (after_offer(Msg::LinkGameWait), String::new()),
    };
    cx.news(ui, &news, Style::STRONG);
    cx.text(ui, &aside, Style::ASIDE);
}

fn lichess_state(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    let table = game.table();
    let is_sending = table.hold() == Some(Hold::Sending);
    if cx.trainer.games().connection() != Connection::Connected {
        let mut sentences = Vec::new();
        if is_sending {
            sentences.push(cx.say(Msg::MoveUnsent));
        }
        sentences.push(words::trouble(cx));
        cx.callout(ui, Tone::Bad, &cx.t.join(sentences));
        return;
    }
    let news = if is_sending {
        cx.say(Msg::MoveSending)
    } else if let Some(seconds) = cx.trainer.games().claim_in() {
        if seconds == 0 { cx.say(Msg::OpponentGone) } else { say!(cx.t, Msg::OpponentGoing, seconds = seconds) }
    } else if let Some(side) = cx.trainer.games().live().and_then(|live| live.take_back) {
        cx.say(if side == game.setup().side { Msg::TakeBackOwn } else { Msg::TakeBackTheirs })
    } else {
        draw_offer(cx, game).unwrap_or_else(|| whose_turn(cx, game))
    };
    cx.news(ui, &news, Style::STRONG);
    let aside = match game.setup().clock {
        None => Msg::FairPlayCorrespondence,
        Some(_) if table.game().moves().len() < 2 => Msg::LichessFirstMove,
        Some(_) => Msg::FairPlayShort,
    };
    cx.text(ui, &cx.say(aside), Style::ASIDE);
}

pub fn answers(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    let mut buttons =
        if game.setup().opponent == Opponent::Link { link_answers(cx, game) } else { lichess_answers(cx, game) };
    if buttons.is_empty() && game.claim().is_some() {
        buttons.push(Button::plain(cx.say(Msg::ClaimDraw)).sends(Action::Claim));
    }
    buttons
}

fn link_answers(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    let copying_link = |button: Button| button.sends(GamesCommand::SendLink);
    let send_again = copying_link(Button::plain(cx.say(Msg::LinkGameAgain)));
    let due = cx.trainer.games().link_due();
    if game.is_over() {
        let review = cx.say(Msg::ReviewGame);
        if due.is_some() {
            return vec![
                Button::plain(review).sends(GamesCommand::Review),
                copying_link(Button::main(cx.say(Msg::LinkGameResult))),
            ];
        }
        let other = if cx.trainer.games().can_send() {
            send_again
        } else {
            Button::plain(cx.say(Msg::NewGame)).sends(Dialog::new_link_game())
        };
        return vec![other, Button::main(review).sends(GamesCommand::Review)];
    }
    match due {
        Some(Due::Send) => vec![copying_link(Button::main(cx.say(Msg::LinkGameCopy)))],
        Some(Due::Move) if game.table().offer().is_some() => {
            vec![Button::plain(cx.say(Msg::DrawAccept)).sends(Action::AnswerDraw(true))]
        }
        Some(Due::Move) => Vec::new(),
        None => {
            vec![send_again, Button::plain(cx.say(Msg::LinkGamePaste)).sends(PlatformRequest::Paste(Msg::LinkGameHint))]
        }
    }
}

fn lichess_answers(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    let live = cx.trainer.games().live();
    let theirs = Some(!game.setup().side);
    let action = |key, action| Button::plain(cx.say(key)).sends(LichessCommand::Action(action));
    if game.is_over() {
        let other = match live.and_then(|live| live.opponent().id.as_ref()) {
            Some(_) => Button::plain(cx.say(Msg::Rematch)).sends(LichessCommand::Rematch),
            None => Button::plain(cx.say(Msg::NewGame)).sends(Command::Show(Screen::Lichess)),
        };
        vec![other, Button::main(cx.say(Msg::ReviewGame)).sends(GamesCommand::Review)]
    } else if !cx.trainer.games().lichess().is_signed_in() {
        vec![Button::main(cx.say(Msg::SignInAgain)).sends(Command::Show(Screen::Lichess))]
    } else if cx.trainer.games().connection() == Connection::Elsewhere {
        vec![Button::main(cx.say(Msg::TakeOver)).sends(LichessCommand::TakeOver)]
    } else if cx.trainer.games().connection() != Connection::Connected {
        Vec::new()
    } else if cx.trainer.games().claim_in() == Some(0) {
        vec![action(Msg::ClaimWin, BoardAction::ClaimWin)]
    } else if live.is_some_and(|live| live.take_back == theirs) {
        vec![
            action(Msg::Decline, BoardAction::TakeBack(false)),
            action(Msg::TakeBackAccept, BoardAction::TakeBack(true)),
        ]
    } else if game.table().offer() == theirs {
        vec![action(Msg::Decline, BoardAction::Draw(false)), action(Msg::DrawAccept, BoardAction::Draw(true))]
    } else {
        Vec::new()
    }
}
