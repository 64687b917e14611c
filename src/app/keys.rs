//! The keyboard's shortcuts.

use super::kit::Cx;
use super::order::{Dialog, Order};
use crate::activity::sandbox::Action;
use crate::activity::score_sheet::SheetEdit;
use crate::activity::{Help, Input, ViewAction};
use crate::trainer::{AnalysisCommand, Command, Screen, TaskCommand};
use bevy_egui::egui::{Event, Id, Key, Modifiers};

/// A paste of more characters than this cannot be a single move.
const LONGEST_MOVE: usize = 8;

pub fn move_box_id() -> Id {
    Id::new("move box")
}

pub fn shortcuts(cx: &Cx) {
    let focus = cx.ctx.memory(|memory| memory.focused());
    if focus.is_none() && take_press(cx, Modifiers::NONE, Key::Enter) {
        cx.entered.set(true);
    }
    for (key, dialog) in [(Key::F1, Dialog::Keys), (Key::F2, Dialog::Rules), (Key::F10, Dialog::Settings)] {
        if take_press(cx, Modifiers::NONE, key) {
            cx.send(dialog);
        }
    }
    if take_press(cx, Modifiers::NONE, Key::Escape) {
        escape(cx);
    }
    if cx.has_dialog {
        return;
    }
    for (key, screen) in [
        (Key::Num1, Screen::Lesson),
        (Key::Num2, Screen::Puzzle),
        (Key::Num3, Screen::Game),
        (Key::Num4, Screen::Progress),
        (Key::Num0, Screen::Today),
    ] {
        if take_press(cx, Modifiers::COMMAND, key) {
            cx.send(Command::Show(screen));
        }
    }
    board_keys(cx, focus);
    open_pasted_documents(cx);
}

/// Counts this frame's presses of a key, and hides them from egui's widgets.
fn take_presses(cx: &Cx, modifiers: Modifiers, key: Key) -> usize {
    cx.ctx.input_mut(|input| input.count_and_consume_key(modifiers, key))
}

fn take_press(cx: &Cx, modifiers: Modifiers, key: Key) -> bool {
    take_presses(cx, modifiers, key) > 0
}

fn escape(cx: &Cx) {
    let is_page = matches!(
        cx.trainer.screen(),
        Screen::Library
            | Screen::File
            | Screen::Cause
            | Screen::Skills
            | Screen::Openings
            | Screen::Profiles
            | Screen::Tools
            | Screen::Handout
            | Screen::Homework
            | Screen::Class
            | Screen::Lichess
    );
    if cx.has_dialog || is_page {
        cx.send(Order::Back);
    } else {
        cx.typed.borrow_mut().clear();
        cx.send(Order::Keyboard(false));
        cx.send(Command::Input(Input::Cancel));
    }
}

fn board_keys(cx: &Cx, focus: Option<Id>) {
    let screen = cx.trainer.screen();
    let arrows_are_free = cx.typed.borrow().is_empty() && focus.is_none_or(|id| id == move_box_id());
    for (modifiers, key) in [
        (Modifiers::NONE, Key::ArrowLeft),
        (Modifiers::NONE, Key::ArrowRight),
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::COMMAND, Key::Y),
        (Modifiers::COMMAND, Key::F),
        (Modifiers::NONE, Key::F3),
        (Modifiers::NONE, Key::F4),
    ] {
        let is_free = arrows_are_free || !matches!(key, Key::ArrowLeft | Key::ArrowRight);
        if !is_free || meaning(screen, key).is_none() {
            continue;
        }
        for _ in 0..take_presses(cx, modifiers, key) {
            if let Some(command) = meaning(screen, key) {
                cx.send(command);
            }
        }
    }
}

/// A single move is pasted into the box like any typing, and a search or a setting into its field.
fn open_pasted_documents(cx: &Cx) {
    let is_in_a_field = cx.ctx.memory(|memory| memory.focused().is_some());
    let screen = cx.trainer.screen();
    if matches!(screen, Screen::Library | Screen::File) || (screen == Screen::Tools && is_in_a_field) {
        return;
    }
    let is_document =
        |event: &mut Event| matches!(event, Event::Paste(text) if text.trim().chars().count() > LONGEST_MOVE);
    let documents: Vec<Event> = cx.ctx.input_mut(|input| input.events.extract_if(.., is_document).collect());
    for event in documents {
        if let Event::Paste(text) = event {
            cx.send(Command::Paste(text));
        }
    }
}

fn meaning(screen: Screen, key: Key) -> Option<Command> {
    Some(match (screen, key) {
        (Screen::Lesson | Screen::Puzzle | Screen::Drill, Key::ArrowLeft) => TaskCommand::Previous.into(),
        (Screen::Lesson | Screen::Puzzle | Screen::Drill, Key::ArrowRight) => TaskCommand::Next.into(),
        (Screen::Lesson | Screen::Puzzle | Screen::Drill, Key::Z) => TaskCommand::Resume.into(),
        (Screen::Lesson | Screen::Puzzle | Screen::Drill, Key::F3) => TaskCommand::Hint.into(),
        (Screen::Lesson | Screen::Puzzle | Screen::Drill, Key::F4) => TaskCommand::Reveal.into(),
        (Screen::Game, Key::Z) => Action::TakeBack.into(),
        (Screen::Game, Key::Y) => Action::Redo.into(),
        (Screen::Game | Screen::Study, Key::ArrowLeft | Key::Z) => Command::Look(ViewAction::Back),
        (Screen::Game | Screen::Study, Key::ArrowRight | Key::Y) => Command::Look(ViewAction::Forward),
        (Screen::Game | Screen::Study, Key::F) => Command::Look(ViewAction::Flip),
        (Screen::Game | Screen::Study, Key::F3) => Command::Help(Help::Hint),
        (Screen::Sheet, Key::ArrowLeft) => AnalysisCommand::Sheet(SheetEdit::Back).into(),
        (Screen::Sheet, Key::ArrowRight) => AnalysisCommand::Sheet(SheetEdit::Forward).into(),
        (Screen::Sheet, Key::Z) => AnalysisCommand::Sheet(SheetEdit::Undo).into(),
        (Screen::Sheet, Key::F) => AnalysisCommand::Sheet(SheetEdit::Flip).into(),
        _ => return None,
    })
}
