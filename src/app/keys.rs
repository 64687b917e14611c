//! The keyboard's shortcuts.

use super::kit::Cx;
use super::order::{Dialog, Order};
use crate::activity::sandbox::Action;
use crate::activity::{Help, Input, Look};
use crate::trainer::{Command, Screen, Task};
use bevy_egui::egui::{Event, Id, Key, Modifiers};

pub fn move_box_id() -> Id {
    Id::new("move box")
}

pub fn shortcuts(cx: &Cx) {
    let presses = |modifiers, key| cx.ctx.input_mut(|input| input.count_and_consume_key(modifiers, key));
    let pressed = |modifiers, key| presses(modifiers, key) > 0;
    let focus = cx.ctx.memory(|memory| memory.focused());
    if focus.is_none() && pressed(Modifiers::NONE, Key::Enter) {
        cx.entered.set(true);
    }
    for (key, dialog) in [(Key::F1, Dialog::Keys), (Key::F2, Dialog::Rules), (Key::F10, Dialog::Settings)] {
        if pressed(Modifiers::NONE, key) {
            cx.send(dialog);
        }
    }
    let screen = cx.trainer.screen();
    if pressed(Modifiers::NONE, Key::Escape) {
        if cx.has_dialog
            || matches!(
                screen,
                Screen::Library
                    | Screen::File
                    | Screen::Profiles
                    | Screen::Tools
                    | Screen::Handout
                    | Screen::Homework
                    | Screen::Class
                    | Screen::Lichess
            )
        {
            cx.send(Order::Back);
        } else {
            cx.typed.borrow_mut().clear();
            cx.send(Order::Keyboard(false));
            cx.send(Command::Input(Input::Cancel));
        }
    }
    if cx.has_dialog {
        return;
    }
    let screens = [Screen::Lesson, Screen::Puzzle, Screen::Game, Screen::Progress, Screen::Today];
    for (key, screen) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num0].into_iter().zip(screens) {
        if pressed(Modifiers::COMMAND, key) {
            cx.send(Command::Show(screen));
        }
    }
    let has_arrows = cx.typed.borrow().is_empty() && focus.is_none_or(|id| id == move_box_id());
    for (modifiers, key) in [
        (Modifiers::NONE, Key::ArrowLeft),
        (Modifiers::NONE, Key::ArrowRight),
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::COMMAND, Key::Y),
        (Modifiers::COMMAND, Key::F),
        (Modifiers::NONE, Key::F3),
        (Modifiers::NONE, Key::F4),
    ] {
        let is_free = has_arrows || !matches!(key, Key::ArrowLeft | Key::ArrowRight);
        if is_free && meaning(screen, key).is_some() {
            for command in (0..presses(modifiers, key)).filter_map(|_| meaning(screen, key)) {
                cx.send(command);
            }
        }
    }
    // A single move is pasted into the box like any typing, and a search into its field.
    let is_document = |event: &mut Event| matches!(event, Event::Paste(text) if text.trim().chars().count() > 8);
    if !matches!(screen, Screen::Library | Screen::File) {
        for event in cx.ctx.input_mut(|input| input.events.extract_if(.., is_document).collect::<Vec<Event>>()) {
            if let Event::Paste(text) = event {
                cx.send(Command::Paste(text));
            }
        }
    }
}

fn meaning(screen: Screen, key: Key) -> Option<Command> {
    Some(match (screen, key) {
        (Screen::Lesson | Screen::Puzzle, Key::ArrowLeft) => Command::Task(Task::Previous),
        (Screen::Lesson | Screen::Puzzle, Key::ArrowRight) => Command::Task(Task::Next),
        (Screen::Lesson | Screen::Puzzle, Key::Z) => Command::Task(Task::Resume),
        (Screen::Lesson | Screen::Puzzle, Key::F3) => Command::Task(Task::Hint),
        (Screen::Lesson | Screen::Puzzle, Key::F4) => Command::Task(Task::Reveal),
        (Screen::Game, Key::Z) => Command::Game(Action::TakeBack),
        (Screen::Game, Key::Y) => Command::Game(Action::Redo),
        (Screen::Game | Screen::Study, Key::ArrowLeft | Key::Z) => Command::Look(Look::Back),
        (Screen::Game | Screen::Study, Key::ArrowRight | Key::Y) => Command::Look(Look::Forward),
        (Screen::Game | Screen::Study, Key::F) => Command::Look(Look::Flip),
        (Screen::Game | Screen::Study, Key::F3) => Command::Help(Help::Hint),
        _ => return None,
    })
}
