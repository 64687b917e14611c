//! What opens over a screen.

mod choices;
mod menus;
mod new_game;
mod questions;
mod reference;
mod sending;
mod settings;
mod sheet;

use super::frame::Shell;
use super::kit::{Cx, Easel};
use super::order::{Dialog, Order};
use super::{Phase, chrome};
use crate::trainer::Trainer;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Phase::Dialog));
}

fn draw(trainer: NonSend<Trainer>, easel: NonSend<Easel>, mut shell: ResMut<Shell>, mut orders: MessageWriter<Order>) {
    orders.write_batch(Cx::run(&trainer, &easel, |cx| {
        match (cx.trainer.import(), cx.trainer.merge_offer(), &mut shell.dialog) {
            (Some(import), ..) => questions::import(cx, import),
            (_, Some(offer), _) => questions::merge(cx, offer),
            (.., Some(dialog)) => open(cx, dialog),
            _ => {}
        }
        chrome::notice(cx);
    }));
}

fn open(cx: &Cx, dialog: &mut Dialog) {
    match dialog {
        Dialog::Welcome => settings::welcome(cx),
        Dialog::Settings => settings::settings(cx),
        Dialog::Rules => reference::rules(cx),
        Dialog::Keys => reference::keys(cx),
        Dialog::About => reference::about(cx),
        Dialog::Faults => reference::faults(cx),
        Dialog::Shape(view, words) => reference::shape(cx, view, words),
        Dialog::More => menus::more(cx),
        Dialog::Share => menus::share(cx),
        Dialog::Handout(puzzles) => menus::handout(cx, puzzles),
        Dialog::Overlays => choices::overlays(cx),
        Dialog::Steps => choices::steps(cx),
        Dialog::Filter => choices::filter(cx),
        Dialog::Blindfold => choices::blindfold(cx),
        Dialog::NewGame { rules, start, setup } => new_game::draw(cx, rules, start.as_deref(), setup),
        Dialog::Challenge(name) => sending::challenge(cx, name),
        Dialog::Fetch(name) => sending::fetch(cx, name),
        Dialog::Invitation => sending::invitation(cx),
        Dialog::NewLetter(side, names) => sending::new_letter(cx, side, names),
        Dialog::Pieces => sending::pieces(cx),
        Dialog::Title(items, title) => sending::title(cx, items, title),
        Dialog::Homework(homework) => sending::homework(cx, homework),
        Dialog::Sign(name) => sending::sign(cx, name),
        Dialog::Paste(hint, text) => questions::paste(cx, hint, text),
        Dialog::AddProfile(name) => questions::name(cx, "profile-add", name, crate::trainer::Command::AddProfile),
        Dialog::RenameProfile(name) => questions::name(cx, "rename", name, crate::trainer::Command::RenameProfile),
        Dialog::DeleteProfile => questions::delete_profile(cx),
        Dialog::Saved(id, title) => questions::saved(cx, id, title),
        Dialog::DeleteGame(id) => questions::delete_game(cx, id),
        Dialog::Resign => questions::resign(cx),
        Dialog::RemovePuzzles => questions::remove_puzzles(cx),
    }
}
