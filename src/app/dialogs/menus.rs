//! The menu behind More on each board screen.

use super::sheet::{Sheet, Size};
use crate::activity::editor::{Edit, Editor};
use crate::activity::sandbox::{Action, Sandbox};
use crate::activity::{Blind, GameView, Help, ViewAction};
use crate::app::kit::{Button, Cx};
use crate::app::layout::menu_columns;
use crate::app::order::{Dialog, Order, PlatformRequest};
use crate::content::puzzle::Puzzle;
use crate::learner::Settings;
use crate::notation::fen;
use crate::online::BoardAction;
use crate::rules::Rules;
use crate::trainer::{Command, Export, Online, Screen, TaskCommand};

/// An entry that does not apply now is greyed, so that the others keep their places.
struct Menu<'a> {
    cx: &'a Cx<'a>,
    entries: Vec<Button>,
}

impl Menu<'_> {
    fn add(&mut self, key: &str, enabled: bool, order: impl Into<Order>) {
        self.entries.push(Button::plain(self.cx.say(key)).enabled(enabled).sends(order));
    }

    fn show(self, title: &str) {
        let cx = self.cx;
        Sheet::new(cx.say(title), Size::Fit).show(cx, |ui| {
            let columns = menu_columns(cx.window, ui.available_width());
            let mut entries = self.entries.into_iter();
            ui.spacing_mut().item_spacing.y = 6.0;
            while entries.len() > 0 {
                let row = entries.by_ref().take(columns).collect::<Vec<Button>>();
                let mut rect = cx.strip(ui, 46.0);
                rect.set_width((rect.width() + 8.0) * row.len() as f32 / columns as f32 - 8.0);
                if cx.buttons_at(ui, rect, row).is_some() {
                    cx.send_first(Order::Close);
                }
            }
        });
    }
}

pub fn more(cx: &Cx) {
    let trainer = cx.trainer;
    let mut menu = Menu { cx, entries: Vec::new() };
    match trainer.screen() {
        Screen::Game if let Some(game) = trainer.game() => {
            if game.setup().opponent.is_remote() {
                remote_game_entries(&mut menu, game);
            } else {
                local_game_entries(&mut menu, game);
            }
            record_entries(&mut menu, game.game_view());
        }
        Screen::Study if let Some(game_view) = trainer.game_view() => {
            menu.add("save-game", trainer.study_id().is_none(), Command::Keep);
            menu.add("hint", game_view.sees(), Command::Help(Help::Hint));
            record_entries(&mut menu, game_view);
        }
        Screen::Editor if let Some(editor) = trainer.editor() => editor_entries(&mut menu, editor),
        _ => task_entries(&mut menu),
    }
    menu.add("type-move", true, Order::Keyboard(true));
    menu.add("rules-card", true, Dialog::Rules);
    menu.show("more");
}

fn task_entries(menu: &mut Menu) {
    let trainer = menu.cx.trainer;
    let is_open = trainer.exercise().is_some_and(|exercise| exercise.step.drill.is_task() && !exercise.score.solved);
    let is_puzzle = trainer.screen() == Screen::Puzzle;
    if trainer.gives_help() {
        menu.add(if is_puzzle { "show-solution" } else { "show-me" }, is_open, Command::Task(TaskCommand::Reveal));
        menu.add("retry", true, Command::Task(TaskCommand::Retry));
    }
    menu.add("skip", is_open, Command::Task(TaskCommand::Next));
    if is_puzzle && trainer.gives_help() {
        menu.add("filter", true, Dialog::Filter);
        menu.add("blindfold", true, Dialog::Blindfold);
    } else if is_puzzle {
        menu.add("run-end", true, Command::EndRun);
    } else if trainer.gives_help() {
        menu.add("lesson-all-steps", true, Dialog::Steps);
    }
}

fn local_game_entries(menu: &mut Menu, game: &Sandbox) {
    let table = game.table();
    let choices = menu.cx.trainer.choices(game.rules());
    let offerer = game.setup().own_side().unwrap_or(table.turn());
    menu.add("resign", !game.is_over() && table.hold().is_none(), Dialog::Resign);
    menu.add("offer-draw", game.can_hint(), Command::Game(Action::OfferDraw(offerer)));
    menu.add("new-game", true, Dialog::NewGame { rules: game.rules(), start: None, setup: choices });
    menu.add("redo", game.can_hint() && table.taken_back().is_some(), Command::Game(Action::Redo));
    if game.setup().figures != Default::default() {
        let settings = menu.cx.trainer.settings();
        let changed = Settings { course_figures: !settings.course_figures, ..settings.clone() };
        let key = if settings.course_figures { "figures-off" } else { "figures-on" };
        menu.add(key, true, Command::Settings(Box::new(changed)));
    }
    if table.clock().is_some() {
        menu.add("pause", !game.is_over() && !table.is_paused(), Command::Game(Action::Pause));
    }
    if game.setup().blind != Blind::Off {
        menu.add("hint", game.can_hint(), Command::Help(Help::Hint));
    }
}

fn remote_game_entries(menu: &mut Menu, game: &Sandbox) {
    let table = game.table();
    let own = game.setup().side;
    if table.is_on_a_server() && table.game().moves().len() < 2 && !game.is_over() {
        menu.add("abort", true, Command::Lichess(Online::Action(BoardAction::Abort)));
    } else {
        menu.add("resign", !game.is_over(), Dialog::Resign);
    }
    menu.add("offer-draw", !game.is_over() && table.offer().is_none(), Command::Game(Action::OfferDraw(own)));
    menu.add("piece-style", true, Dialog::Pieces);
}

fn record_entries(menu: &mut Menu, game_view: GameView) {
    let trainer = menu.cx.trainer;
    let game = if trainer.screen() == Screen::Game { trainer.game() } else { None };
    let is_over = game.is_some_and(Sandbox::is_over);
    let is_remote = game.is_some_and(|game| game.setup().opponent.is_remote());
    let can_review = game_view.sees() && game_view.rules() == Rules::Fide && (is_over || !is_remote);
    let review = if is_over { Command::Analyse } else { Command::Help(Help::Review) };
    menu.add("flip", true, Command::Look(ViewAction::Flip));
    menu.add("overlays", true, Dialog::Overlays);
    menu.add("review-game", can_review, review);
    menu.add("share", trainer.may_export(), Dialog::Share);
}

pub fn share(cx: &Cx) {
    let Some(position) = cx.trainer.game_view().and_then(GameView::position) else {
        cx.send(Order::Close);
        return;
    };
    let mut menu = Menu { cx, entries: Vec::new() };
    menu.add("play-from-here", true, Dialog::new_game_from(position, cx.trainer.choices(position.rules())));
    menu.add("edit-position", true, Command::EditPosition);
    menu.add("export-pgn", true, Order::Save(Export::Game));
    menu.add("copy-pgn", true, Order::Copy(Export::Game));
    menu.add("export-png", true, Order::Save(Export::Diagram));
    menu.add("copy-fen", true, PlatformRequest::Copy(fen::write(position)));
    menu.show("share");
}

pub fn handout(cx: &Cx, puzzles: &[Puzzle]) {
    let mut menu = Menu { cx, entries: Vec::new() };
    menu.add("handout-sheet", true, Order::Save(Export::Sheet(puzzles.to_vec())));
    menu.add("handout-pack", true, Order::Save(Export::Pack(puzzles.to_vec())));
    menu.show("handout-paper");
}

fn editor_entries(menu: &mut Menu, editor: &Editor) {
    menu.add("clear-board", true, Command::Edit(Edit::Clear));
    menu.add("flip", true, Command::Edit(Edit::Flip));
    menu.add("set-up-fide", true, Command::Edit(Edit::SetUp(Rules::Fide)));
    menu.add("set-up-xiangqi", true, Command::Edit(Edit::SetUp(Rules::Xiangqi)));
    menu.add("copy-fen", true, PlatformRequest::Copy(fen::write_diagram(editor.diagram())));
    menu.add("paste-fen", true, PlatformRequest::Paste("paste-hint"));
}
