//! What few learners need: files, the editor, and a teacher's tools.

use crate::app::chrome;
use crate::app::kit::{Cx, Row, Style};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::on_screen;
use crate::i18n::{Msg, say};
use crate::trainer::{Command, Delivery, Export, FilePurpose, Screen};
use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Tools, draw);
}

fn draw(cx: &Cx) {
    let row = |key| Row::new(cx.say(key));
    let count = cx.trainer.own_puzzles().count();
    chrome::page(cx, &cx.say(Msg::ScreenTools), Vec::new(), |ui| {
        cx.list(ui, |ui| {
            cx.link(
                ui,
                row(Msg::OpenFile).detail(cx.say(Msg::OpenFileAbout)),
                PlatformRequest::Pick(FilePurpose::Games),
            );
            cx.link(ui, row(Msg::Paste), PlatformRequest::Paste(Msg::PasteHint));
            cx.link(ui, row(Msg::EditPosition), Command::Show(Screen::Editor));
        });
        cx.list(ui, |ui| {
            cx.link(ui, row(Msg::Import).detail(cx.say(Msg::ImportAbout)), PlatformRequest::Pick(FilePurpose::Puzzles));
            let remove = row(Msg::RemovePuzzles).detail(say!(cx.t, Msg::PuzzleStoreCount, count = count));
            cx.link(ui, Row { enabled: count > 0, ..remove }, Dialog::RemovePuzzles);
        });
        cx.text(ui, &cx.say(Msg::ForTeachers), Style::ASIDE);
        cx.list(ui, |ui| {
            cx.link(ui, row(Msg::HandoutTitle), Command::Show(Screen::Handout));
            cx.link(ui, row(Msg::ScreenClass), Command::Show(Screen::Class));
            cx.link(ui, row(Msg::RestorePupil), PlatformRequest::Pick(FilePurpose::Backup));
            cx.link(ui, row(Msg::ClassTable), Command::Export(Export::ClassTable, Delivery::File));
        });
    });
}
