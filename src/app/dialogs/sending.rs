//! The dialogs of what goes to other people: challenges, games by messages, and homework.

use super::questions::line;
use super::sheet::{Sheet, Size};
use crate::activity::Tone;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::order::{Dialog, Order, PlatformRequest};
use crate::app::parts::names;
use crate::content::lesson::PieceStyle;
use crate::i18n::Msg;
use crate::learner::Settings;
use crate::link::{Homework, Item};
use crate::online::GameRequest;
use crate::rules::{Piece, Role, Rules, Side};
use crate::trainer::{ClassroomCommand, Command, Delivery, Export, GamesCommand, LichessCommand, ProfilesCommand};
use bevy_egui::egui::Ui;

/// A longer link makes a code too fine for a phone to read from a screen.
const LONGEST_CODE: usize = 1_000;

/// The messages of a dialog that asks for one line of text.
struct TextPrompt {
    title: Msg,
    hint: Msg,
    button: Msg,
}

impl TextPrompt {
    /// Gives the text when the button is pressed.
    fn ask(&self, cx: &Cx, text: &mut String) -> Option<String> {
        let button = Button::main(cx.say(self.button)).enabled(!text.trim().is_empty());
        let sheet = Sheet::new(cx.say(self.title), Size::Typing).buttons(vec![button]);
        sheet.show(cx, |ui| line(cx, ui, self.hint, text))?;
        Some(text.trim().to_owned())
    }
}

pub fn challenge(cx: &Cx, name: &mut String) {
    let prompt = TextPrompt { title: Msg::AskPlayer, hint: Msg::LichessName, button: Msg::ChallengeSend };
    if let Some(name) = prompt.ask(cx, name) {
        cx.send(LichessCommand::Ask(GameRequest::Player(name.trim_start_matches('@').to_owned(), None)));
    }
}

pub fn fetch(cx: &Cx, name: &mut String) {
    let prompt = TextPrompt { title: Msg::FetchGames, hint: Msg::LichessName, button: Msg::Open };
    if let Some(name) = prompt.ask(cx, name) {
        cx.send(LichessCommand::Fetch(name));
    }
}

pub fn sign(cx: &Cx, name: &mut String) {
    let prompt = TextPrompt { title: Msg::ReceiptSign, hint: Msg::OwnName, button: Msg::ReceiptCopy };
    if let Some(name) = prompt.ask(cx, name) {
        cx.send(ProfilesCommand::Rename(name));
        cx.send(ClassroomCommand::HandIn);
    }
}

pub fn title(cx: &Cx, items: &[Item], title: &mut String) {
    let prompt = TextPrompt { title: Msg::HomeworkMake, hint: Msg::HomeworkTitle, button: Msg::Done };
    let Some(text) = prompt.ask(cx, title) else { return };
    match Homework::new(&text, items) {
        Ok(homework) => {
            cx.send(ClassroomCommand::KeepHomework(homework.clone()));
            cx.send(Dialog::Homework(homework));
        }
        Err(limit) => {
            cx.send(Dialog::Title(items.to_vec(), text));
            cx.send(Command::Tell(cx.t.of(&limit)));
        }
    }
}

fn code(cx: &Cx, ui: &mut Ui, link: &str) {
    let place = cx.strip(ui, ui.available_width().min(cx.window.height() - 170.0).min(340.0));
    cx.qr_code(ui, place, link);
}

/// The chips stand in it, so that it stays open for a second way of sending.
pub fn homework(cx: &Cx, homework: &Homework) {
    let site = cx.trainer.site();
    let link = site.link_to(homework);
    Sheet::new(cx.trainer.classroom().homework_title(homework.title()), Size::Fit).show(cx, |ui| {
        let save = Button::plain(cx.say(Msg::HomeworkFile))
            .sends(Command::Export(Export::Homework(homework.clone()), Delivery::File));
        cx.buttons(ui, vec![save, Button::main(cx.say(Msg::LinkCopy)).sends(PlatformRequest::Copy(link.clone()))]);
        if !site.is_known() {
            cx.callout(ui, Tone::Plain, &cx.say(Msg::LinkNoSite));
        } else if link.len() > LONGEST_CODE {
            cx.callout(ui, Tone::Plain, &cx.say(Msg::LinkNoCode));
        } else {
            code(cx, ui, &link);
        }
        cx.news(ui, &cx.say(Msg::HomeworkSentAbout), Style::ASIDE);
    });
}

pub fn invitation(cx: &Cx) {
    let client = cx.trainer.games().lichess();
    if client.asking() != Some(&GameRequest::Anyone) {
        cx.send(Order::Close);
        return;
    }
    let link = client.invitation();
    Sheet::new(cx.say(Msg::AskAnyone), Size::Fit).show(cx, |ui| {
        let copy = PlatformRequest::Copy(link.clone().unwrap_or_default());
        cx.buttons(ui, vec![Button::main(cx.say(Msg::LinkCopy)).enabled(link.is_some()).sends(copy)]);
        code(cx, ui, link.as_deref().unwrap_or_default());
        cx.news(ui, &cx.say(Msg::InvitationAbout), Style::ASIDE);
    });
}

pub fn new_link_game(cx: &Cx, side: &mut Side, own: &mut String, friend: &mut String) {
    let is_unnamed = cx.trainer.profile().name().is_empty();
    let sheet = Sheet::new(cx.say(Msg::LinkGameNew), Size::Typing).buttons(vec![Button::main(cx.say(Msg::Begin))]);
    let begun = sheet.show(cx, |ui| {
        cx.text(ui, &cx.say(Msg::LinkGameAbout), Style::BODY);
        if is_unnamed {
            line(cx, ui, Msg::OwnName, own);
        }
        line(cx, ui, Msg::FriendName, friend);
        let sides = Side::BOTH.map(|option| (option, cx.t.side(Rules::Fide, option)));
        if let Some(chosen) = cx.choice(ui, Msg::YourSide, *side, sides) {
            *side = chosen;
        }
    });
    if begun.is_some() {
        cx.send(ProfilesCommand::Rename(own.clone()));
        cx.send(GamesCommand::NewLinkGame(*side, friend.clone()));
    }
}

/// For a friend whose first visit is a game, this is all that is asked.
pub fn pieces(cx: &Cx) {
    let settings = cx.trainer.settings();
    Sheet::new(cx.say(Msg::PiecesTitle), Size::Fit).of_rows().show(cx, |ui| {
        for pieces in [PieceStyle::Discs, PieceStyle::Mixed, PieceStyle::Figures] {
            let icon = Icon::Piece(Piece::new(Side::White, Role::Horse), Rules::Fide, pieces);
            let row = Row::link(icon, cx.say(names::piece_style(pieces)));
            if cx.row(ui, Row { is_lit: pieces == settings.pieces, ..row }) {
                cx.send(Order::Close);
                cx.send(Command::Settings(Box::new(Settings { pieces, welcomed: true, ..settings.clone() })));
            }
        }
    });
}
