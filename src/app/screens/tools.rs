//! What few learners need: files, the editor, and a teacher's tools.

use crate::app::chrome;
use crate::app::kit::{Cx, Row, Style};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::on_screen;
use crate::i18n::say;
use crate::trainer::{Command, Delivery, Export, FilePurpose, Screen};
use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Tools, draw);
}

fn draw(cx: &Cx) {
    let row = |key| Row::new(cx.say(key));
    let count = cx.trainer.own_puzzles().count();
    chrome::page(cx, &cx.say("screen-tools"), Vec::new(), |ui| {
        cx.list(ui, |ui| {
            cx.link(ui, row("open-file").detail(cx.say("open-file-about")), PlatformRequest::Pick(FilePurpose::Games));
            cx.link(ui, row("paste"), PlatformRequest::Paste("paste-hint"));
            cx.link(ui, row("edit-position"), Command::Show(Screen::Editor));
        });
        cx.list(ui, |ui| {
            cx.link(ui, row("import").detail(cx.say("import-about")), PlatformRequest::Pick(FilePurpose::Puzzles));
            let remove = row("remove-puzzles").detail(say!(cx.t, "shelf-count", count = count));
            cx.link(ui, Row { enabled: count > 0, ..remove }, Dialog::RemovePuzzles);
        });
        cx.text(ui, &cx.say("for-teachers"), Style::ASIDE);
        cx.list(ui, |ui| {
            cx.link(ui, row("handout-title"), Command::Show(Screen::Handout));
            cx.link(ui, row("screen-class"), Command::Show(Screen::Class));
            cx.link(ui, row("restore-pupil"), PlatformRequest::Pick(FilePurpose::Backup));
            cx.link(ui, row("class-table"), Command::Export(Export::ClassTable, Delivery::File));
        });
    });
}
