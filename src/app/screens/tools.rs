//! What few learners need: the editor, imported puzzles, an outside engine, and a teacher's tools.

use crate::app::chrome;
use crate::app::kit::{Cx, Row, Style};
use crate::app::layout::TOUCH;
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::on_screen;
use crate::i18n::{Msg, say};
use crate::learner::Settings;
use crate::trainer::{Command, Delivery, Export, FilePurpose, Screen};
use bevy::prelude::App;
use bevy_egui::egui::Ui;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Tools, draw);
}

fn draw(cx: &Cx) {
    chrome::wide_page(cx, &cx.say(Msg::ScreenTools), Vec::new(), |ui| {
        chrome::two_columns(ui, |ui| for_anyone(cx, ui), |ui| for_teachers(cx, ui));
    });
}

fn for_anyone(cx: &Cx, ui: &mut Ui) {
    let row = |key| Row::new(cx.say(key));
    let count = cx.trainer.own_puzzles().count();
    cx.list(ui, |ui| {
        cx.link(ui, row(Msg::EditPosition), Command::Show(Screen::Editor));
        cx.link(ui, row(Msg::Import).detail(cx.say(Msg::ImportAbout)), PlatformRequest::Pick(FilePurpose::Puzzles));
        let remove = row(Msg::RemovePuzzles).detail(say!(cx.t, Msg::PuzzleStoreCount, count = count));
        cx.link(ui, Row { enabled: count > 0, ..remove }, Dialog::RemovePuzzles);
    });
    let settings = cx.trainer.settings();
    if let Some(engine) = desktop_field(cx, ui, Msg::EngineSetting, &settings.engine, "stockfish") {
        cx.send(Command::Settings(Box::new(Settings { engine, ..settings.clone() })));
    }
}

fn for_teachers(cx: &Cx, ui: &mut Ui) {
    let row = |key| Row::new(cx.say(key));
    cx.text(ui, &cx.say(Msg::ForTeachers), Style::ASIDE);
    cx.list(ui, |ui| {
        cx.link(ui, row(Msg::HandoutTitle), Command::Show(Screen::Handout));
        cx.link(ui, row(Msg::ScreenClass), Command::Show(Screen::Class));
        cx.link(ui, row(Msg::RestorePupil), PlatformRequest::Pick(FilePurpose::Backup));
        cx.link(ui, row(Msg::ClassTable), Command::Export(Export::ClassTable, Delivery::File));
    });
    let settings = cx.trainer.settings();
    if let Some(site) = desktop_field(cx, ui, Msg::SiteSetting, &settings.site, "https://") {
        cx.send(Command::Settings(Box::new(Settings { site, ..settings.clone() })));
    }
}

/// A caption over a line of text, which a browser has no use for. Gives the text at each keystroke.
fn desktop_field(cx: &Cx, ui: &mut Ui, key: Msg, value: &str, hint: &str) -> Option<String> {
    if cx.host.is_browser {
        return None;
    }
    cx.text(ui, &cx.say(key), Style::ASIDE);
    let rect = cx.strip(ui, TOUCH);
    let mut text = value.to_owned();
    cx.field_at(ui, rect, ui.id().with(key.id()), &mut text, hint);
    (text != value).then_some(text)
}
