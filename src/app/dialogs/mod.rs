//! What opens over a screen.

mod analysis;
mod backups;
mod choices;
mod menus;
mod new_game;
mod questions;
mod reference;
mod sending;
mod settings;
mod sheet;

use super::frame::Shell;
use super::kit::{Cx, UiState};
use super::order::{Dialog, Order};
use super::{FramePhase, chrome};
use crate::i18n::Msg;
use crate::trainer::{Confirmation, ProfilesCommand, Trainer};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(FramePhase::Dialog));
}

/// One dialog at a time. What the trainer waits for comes first, and the learner's own stays in the `Shell` meanwhile.
fn draw(
    trainer: NonSend<Trainer>,
    ui_state: NonSend<UiState>,
    mut shell: ResMut<Shell>,
    mut orders: MessageWriter<Order>,
) {
    orders.write_batch(Cx::run(&trainer, &ui_state, |cx| {
        if let Some(unreadable) = cx.trainer.unreadable_data() {
            backups::unreadable_data(cx, unreadable);
        } else if cx.trainer.profiles().is_backing_up_or_restoring() {
            backups::working(cx);
        } else if let Some(import) = cx.trainer.own_puzzles().import() {
            questions::import(cx, import);
        } else if let Some(question) = cx.trainer.confirmation() {
            ask(cx, question);
        } else if let Some(dialog) = &mut shell.dialog {
            draw_dialog(cx, dialog);
        }
        chrome::notice(cx);
    }));
}

fn ask(cx: &Cx, question: &Confirmation) {
    match question {
        Confirmation::GiveUpRating(..) => questions::give_up_rating(cx),
        Confirmation::UseToken(token) => questions::use_token(cx, token),
        Confirmation::Restore(restore) => backups::restore(cx, restore),
    }
}

fn draw_dialog(cx: &Cx, dialog: &mut Dialog) {
    match dialog {
        Dialog::Welcome => settings::welcome(cx),
        Dialog::Settings => settings::settings(cx),
        Dialog::Minutes => settings::minutes(cx),
        Dialog::Rules => reference::rules(cx),
        Dialog::Keys => reference::keys(cx),
        Dialog::About => reference::about(cx),
        Dialog::Faults => reference::faults(cx),
        Dialog::Shape(view, words) => reference::shape(cx, view, words),
        Dialog::More => menus::more(cx),
        Dialog::Others => menus::others(cx),
        Dialog::Overview => analysis::overview(cx),
        Dialog::Note(node, words) => analysis::note(cx, *node, words),
        Dialog::AddLines => menus::add_lines(cx),
        Dialog::RemoveLine(line, moves) => analysis::remove_line(cx, line, moves),
        Dialog::OwnSide => analysis::own_side(cx),
        Dialog::SheetHeading => analysis::sheet_heading(cx),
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
        Dialog::NewLinkGame { side, own_name, friend_name } => sending::new_link_game(cx, side, own_name, friend_name),
        Dialog::Pieces => sending::pieces(cx),
        Dialog::Title(items, title) => sending::title(cx, items, title),
        Dialog::Homework(homework) => sending::homework(cx, homework),
        Dialog::Sign(name) => sending::sign(cx, name),
        Dialog::Paste(hint, text) => questions::paste(cx, *hint, text),
        Dialog::AddProfile(name) => questions::name(cx, Msg::ProfileAdd, name, ProfilesCommand::Add),
        Dialog::RenameProfile(name) => questions::name(cx, Msg::Rename, name, ProfilesCommand::Rename),
        Dialog::DeleteProfile => questions::delete_profile(cx),
        Dialog::Backup(scope) => backups::back_up(cx, scope),
        Dialog::QuitUnsaved => backups::quit_unsaved(cx),
        Dialog::ClearTable => questions::clear_table(cx),
        Dialog::Saved(id, title) => questions::saved(cx, id, title),
        Dialog::DeleteGame(id) => questions::delete_game(cx, id),
        Dialog::Resign => questions::resign(cx),
        Dialog::RemovePuzzles => questions::remove_puzzles(cx),
    }
}
