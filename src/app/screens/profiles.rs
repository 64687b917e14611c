//! The learners on this device, and the ways a profile goes out and comes in.

use crate::app::chrome;
use crate::app::kit::{Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, Order, Request};
use crate::app::parts::{on_screen, words};
use crate::trainer::{Command, Export, Purpose, Screen};
use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Profiles, draw);
}

fn draw(cx: &Cx) {
    let present = cx.trainer.profile();
    chrome::page(cx, &cx.say("profiles"), Vec::new(), |ui| {
        cx.list(ui, |ui| {
            for profile in cx.trainer.profiles() {
                // The points and the last day of practice tell two of one name apart.
                let points = format!("{} {}", cx.say("total"), profile.progress().points());
                let detail =
                    words::dotted([points].into_iter().chain(profile.progress().last_day().map(|day| day.tag())));
                let is_present = profile.folder() == present.folder();
                let trail = if is_present { Trail::Icon(Icon::Tick, cx.palette.green) } else { Trail::Nothing };
                let row = Row { trail, ..Row::link(Icon::Person, cx.trainer.label(profile)).detail(detail) };
                cx.link(ui, row, Command::SwitchProfile(profile.folder().to_owned()));
            }
            cx.link(ui, Row::link(Icon::Plus, cx.say("profile-add")), Dialog::AddProfile(String::new()));
        });
        cx.text(ui, &cx.trainer.label(present).replace(char::is_control, " "), Style::ASIDE);
        cx.list(ui, |ui| {
            cx.link(ui, Row::new(cx.say("rename")), Dialog::RenameProfile(present.name().to_owned()));
            cx.link(
                ui,
                Row::new(cx.say("profile-copy")).detail(cx.say("profile-copy-about")),
                Order::Copy(Export::Profile),
            );
            cx.link(ui, Row::new(cx.say("profile-export")), Order::Save(Export::Profile));
            cx.link(ui, Row::new(cx.say("profile-delete")), Dialog::DeleteProfile);
        });
        cx.list(ui, |ui| {
            cx.link(ui, Row::new(cx.say("profile-paste")), Request::Paste("paste-hint"));
            cx.link(ui, Row::new(cx.say("profile-merge")), Request::Pick(Purpose::Profile));
        });
    });
}
