//! Dialogs that ask for a word or a yes.

use super::sheet::{Sheet, Size};
use crate::activity::Tone;
use crate::activity::sandbox::Action;
use crate::app::kit::{Button, Cx, Style};
use crate::app::order::{Dialog, Order};
use crate::i18n::{Msg, say};
use crate::online::Token;
use crate::rules::Side;
use crate::trainer::{ClassroomCommand, Command, GamesCommand, Import, OwnPuzzlesCommand, ProfilesCommand};
use bevy_egui::egui::{self, Ui};

/// Enter presses none of the `buttons`, as each gives something up.
fn confirm(cx: &Cx, title: Msg, text: &str, buttons: Vec<Button>) {
    let buttons = [Button::plain(cx.say(Msg::Cancel))].into_iter().chain(buttons).collect();
    Sheet::new(cx.say(title), Size::Fit).buttons(buttons).show(cx, |ui| cx.news(ui, text, Style::BODY));
}

pub fn resign(cx: &Cx) {
    let Some(game) = cx.trainer.game().filter(|game| !game.is_over()) else {
        cx.send(Order::Close);
        return;
    };
    let button = |label, side| Button::grave(label).sends(Action::Resign(side));
    let buttons = match game.setup().own_side() {
        Some(side) => vec![button(cx.say(Msg::Resign), side)],
        None => Side::BOTH
            .map(|side| button(say!(cx.t, Msg::SideResigns, side = cx.t.side(game.rules(), side)), side))
            .into(),
    };
    confirm(cx, Msg::ResignTitle, &cx.say(Msg::ResignText), buttons);
}

pub fn delete_game(cx: &Cx, id: &str) {
    let button = Button::grave(cx.say(Msg::Delete)).sends(GamesCommand::Delete(id.to_owned()));
    confirm(cx, Msg::DeleteGame, &cx.say(Msg::DeleteGameText), vec![button]);
}

pub fn delete_profile(cx: &Cx) {
    let text = say!(cx.t, Msg::ProfileDeleteText, name = cx.trainer.label_of(cx.trainer.profile().name()));
    confirm(cx, Msg::ProfileDelete, &text, vec![Button::grave(cx.say(Msg::Delete)).sends(ProfilesCommand::Delete)]);
}

pub fn remove_puzzles(cx: &Cx) {
    let button = |key, own_too| Button::grave(cx.say(key)).sends(OwnPuzzlesCommand::Remove { own_too });
    let buttons = vec![button(Msg::RemoveImported, false), button(Msg::RemoveAll, true)];
    confirm(cx, Msg::RemovePuzzles, &cx.say(Msg::RemoveText), buttons);
}

/// A field in which Enter presses the dialog's main button.
pub fn line(cx: &Cx, ui: &mut Ui, key: Msg, text: &mut String) {
    if cx.field(ui, key, text) {
        cx.entered.set(true);
    }
}

pub fn name(cx: &Cx, title: Msg, name: &mut String, command: fn(String) -> ProfilesCommand) {
    let button = Button::main(cx.say(Msg::Done)).enabled(!name.trim().is_empty());
    let sheet = Sheet::new(cx.say(title), Size::Typing).buttons(vec![button]);
    let pressed = sheet.show(cx, |ui| line(cx, ui, Msg::ProfileName, name));
    if pressed.is_some() {
        cx.send(command(name.clone()));
    }
}

pub fn saved(cx: &Cx, id: &str, title: &mut String) {
    let buttons = vec![
        Button::plain(cx.say(Msg::Delete)).sends(Dialog::DeleteGame(id.to_owned())),
        Button::main(cx.say(Msg::Rename)),
    ];
    let sheet = Sheet::new(cx.say(Msg::ThisGame), Size::Typing).buttons(buttons);
    let pressed = sheet.show(cx, |ui| line(cx, ui, Msg::GameName, title));
    let is_renamed = pressed == Some(1);
    if is_renamed {
        cx.send(GamesCommand::Rename(id.to_owned(), title.clone()));
    }
}

/// For when the clipboard is empty. What is then pasted opens at once, as it may be of any length.
pub fn paste(cx: &Cx, hint: Msg, text: &mut String) {
    let pasted =
        cx.ctx.input_mut(|input| input.events.extract_if(.., |event| matches!(event, egui::Event::Paste(_))).last());
    if let Some(egui::Event::Paste(pasted)) = pasted {
        cx.send(Order::Close);
        cx.send(Command::Paste(pasted));
    }
    let button = Button::main(cx.say(Msg::Open)).enabled(!text.trim().is_empty());
    let sheet = Sheet::new(cx.say(Msg::PasteTitle), Size::Typing).buttons(vec![button]);
    let opened = sheet.show(cx, |ui| {
        cx.text(ui, &cx.say(Msg::PasteEmpty), Style::BODY);
        line(cx, ui, hint, text);
    });
    if opened.is_some() {
        cx.send(Command::Paste(text.clone()));
    }
}

pub fn clear_table(cx: &Cx) {
    let Some(class) = cx.trainer.classroom().class() else {
        cx.send(Order::Close);
        return;
    };
    let title = cx.trainer.classroom().homework_title(class.title());
    let text = say!(cx.t, Msg::ClassDropText, name = title, count = class.receipts.len());
    confirm(cx, Msg::ClassDrop, &text, vec![Button::grave(cx.say(Msg::Delete)).sends(ClassroomCommand::ClearClass)]);
}

pub fn give_up_rating(cx: &Cx) {
    let buttons = vec![
        Button::plain(cx.say(Msg::Cancel)).sends(Command::Decline),
        Button::grave(cx.say(Msg::GiveUpRating)).sends(Command::GiveUpRating),
    ];
    let sheet = Sheet::new(cx.say(Msg::GiveUpRatingTitle), Size::Fit).buttons(buttons);
    sheet.show(cx, |ui| cx.news(ui, &cx.say(Msg::GiveUpRatingText), Style::BODY));
}

pub fn use_token(cx: &Cx, token: &Token) {
    let buttons = vec![
        Button::plain(cx.say(Msg::Cancel)).sends(Command::Decline),
        Button::main(cx.say(Msg::TokenSend)).sends(Command::UseToken),
    ];
    let server = cx.trainer.games().lichess().server().url("");
    Sheet::new(cx.say(Msg::TokenTitle), Size::Fit).buttons(buttons).show(cx, |ui| {
        cx.news(ui, &say!(cx.t, Msg::TokenText, text = server.trim_end_matches('/')), Style::BODY);
        cx.news(ui, &token.abridged(), Style::HEADING);
    });
}

pub fn import(cx: &Cx, import: &Import) {
    let button = if import.is_running() { Button::plain(cx.say(Msg::Cancel)) } else { Button::main(cx.say(Msg::Done)) };
    Sheet::new(cx.say(Msg::ImportTitle), Size::Tall).buttons(vec![button.sends(OwnPuzzlesCommand::StopImport)]).show(
        cx,
        |ui| {
            let bar = cx.strip(ui, 10.0);
            let report = import.report();
            cx.meter(ui, bar, if import.is_running() { import.share_read() } else { 1.0 }, cx.palette.green);
            if import.is_running() {
                cx.text(ui, &cx.t.of(&*report), Style::BODY);
            } else {
                cx.news(ui, &cx.t.of(&*report), Style::BODY);
                if import.may_be_misread() {
                    crate::app::parts::encodings::offer(cx, ui);
                }
                for fault in &report.faults {
                    cx.callout(ui, Tone::Bad, &cx.t.of(fault));
                }
            }
        },
    );
}
