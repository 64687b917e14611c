//! The learners on this device, and the way to back them up and restore them.

use crate::app::chrome;
use crate::app::kit::{Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::{on_screen, words};
use crate::i18n::Msg;
use crate::trainer::{BackupScope, FilePurpose, ProfilesCommand, Screen};
use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Profiles, draw);
}

fn draw(cx: &Cx) {
    let present = cx.trainer.profile();
    chrome::page(cx, &cx.say(Msg::Profiles), Vec::new(), |ui| {
        cx.list(ui, |ui| {
            for profile in cx.trainer.profiles().list() {
                let is_present = profile.folder == present.folder();
                let trail = if is_present { Trail::Icon(Icon::Tick, cx.palette.green) } else { Trail::Nothing };
                let row =
                    Row::link(Icon::Person, cx.trainer.label_of(&profile.name)).detail(words::standing(cx, profile));
                cx.link(ui, Row { trail, ..row }, ProfilesCommand::Switch(profile.folder.clone()));
            }
            cx.link(ui, Row::link(Icon::Plus, cx.say(Msg::ProfileAdd)), Dialog::AddProfile(String::new()));
        });
        cx.text(ui, &cx.trainer.label_of(present.name()).replace(char::is_control, " "), Style::ASIDE);
        cx.list(ui, |ui| {
            cx.link(ui, Row::new(cx.say(Msg::Rename)), Dialog::RenameProfile(present.name().to_owned()));
            let back_up = Row::new(cx.say(Msg::Backup)).detail(cx.say(Msg::BackupDetail));
            cx.link(ui, back_up, Dialog::Backup(BackupScope::Profile));
            cx.link(ui, Row::new(cx.say(Msg::ProfileDelete)), Dialog::DeleteProfile);
        });
        cx.list(ui, |ui| {
            cx.link(ui, Row::new(cx.say(Msg::RestoreFile)), PlatformRequest::Pick(FilePurpose::Backup));
            cx.link(ui, Row::new(cx.say(Msg::RestorePaste)), PlatformRequest::Paste(Msg::RestoreHint));
        });
    });
}
