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
use crate::trainer::{
    AnalysisCommand, Command, Delivery, Export, LichessCommand, PracticeCommand, Screen, TaskCommand,
};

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
                remote_game_entries(&mut menu);
            } else {
                local_game_entries(&mut menu, game);
            }
            record_entries(&mut menu);
        }
        Screen::Study if let Some(game_view) = trainer.game_view() => {
            menu.add("save-game", trainer.analysis().study_id().is_none(), AnalysisCommand::Keep);
            menu.add("hint", game_view.sees(), Command::Help(Help::Hint));
            record_entries(&mut menu);
        }
        Screen::Editor if let Some(editor) = trainer.analysis().editor() => editor_entries(&mut menu, editor),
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
        menu.add(if is_puzzle { "show-solution" } else { "show-me" }, is_open, TaskCommand::Reveal);
        menu.add("retry", true, TaskCommand::Retry);
    }
    menu.add("skip", is_open, TaskCommand::Next);
    if is_puzzle && trainer.gives_help() {
        menu.add("filter", true, Dialog::Filter);
        menu.add("blindfold", true, Dialog::Blindfold);
    } else if is_puzzle {
        menu.add("run-end", true, PracticeCommand::EndRun);
    } else if trainer.gives_help() {
        menu.add("lesson-all-steps", true, Dialog::Steps);
    }
}

fn local_game_entries(menu: &mut Menu, game: &Sandbox) {
    let games = menu.cx.trainer.games();
    let new_game = Dialog::NewGame { rules: game.rules(), start: None, setup: games.choices(game.rules()) };
    menu.add("resign", games.can_resign(), Dialog::Resign);
    menu.add("offer-draw", games.can_offer_draw(), Action::OfferDraw(games.offering_side()));
    menu.add("new-game", true, new_game);
    menu.add("redo", games.can_redo(), Action::Redo);
    if game.setup().figures != Default::default() {
        let settings = menu.cx.trainer.settings();
        let changed = Settings { course_figures: !settings.course_figures, ..settings.clone() };
        let key = if settings.course_figures { "figures-off" } else { "figures-on" };
        menu.add(key, true, Command::Settings(Box::new(changed)));
    }
    if game.table().clock().is_some() {
        menu.add("pause", games.can_pause(), Action::Pause);
    }
    if game.setup().blind != Blind::Off {
        menu.add("hint", game.can_hint(), Command::Help(Help::Hint));
    }
}

fn remote_game_entries(menu: &mut Menu) {
    let games = menu.cx.trainer.games();
    if games.can_abort() {
        menu.add("abort", true, LichessCommand::Action(BoardAction::Abort));
    } else {
        menu.add("resign", games.can_resign(), Dialog::Resign);
    }
    menu.add("offer-draw", games.can_offer_draw(), Action::OfferDraw(games.offering_side()));
    menu.add("piece-style", true, Dialog::Pieces);
}

fn record_entries(menu: &mut Menu) {
    let trainer = menu.cx.trainer;
    menu.add("flip", true, Command::Look(ViewAction::Flip));
    menu.add("overlays", true, Dialog::Overlays);
    menu.add("review-game", trainer.can_review(), trainer.review_command());
    menu.add("share", trainer.may_export(), Dialog::Share);
}

pub fn share(cx: &Cx) {
    let Some(position) = cx.trainer.game_view().and_then(GameView::position) else {
        cx.send(Order::Close);
        return;
    };
    let mut menu = Menu { cx, entries: Vec::new() };
    menu.add("play-from-here", true, Dialog::new_game_from(position, cx.trainer.games().choices(position.rules())));
    menu.add("edit-position", true, Command::EditPosition);
    menu.add("export-pgn", true, Command::Export(Export::Game, Delivery::File));
    menu.add("copy-pgn", true, Command::Export(Export::Game, Delivery::Text));
    menu.add("export-png", true, Command::Export(Export::Diagram, Delivery::File));
    menu.add("copy-fen", true, PlatformRequest::Copy(fen::write(position)));
    menu.show("share");
}

pub fn handout(cx: &Cx, puzzles: &[Puzzle]) {
    let mut menu = Menu { cx, entries: Vec::new() };
    menu.add("handout-sheet", true, Command::Export(Export::Sheet(puzzles.to_vec()), Delivery::File));
    menu.add("handout-pack", true, Command::Export(Export::Pack(puzzles.to_vec()), Delivery::File));
    menu.show("handout-paper");
}

fn editor_entries(menu: &mut Menu, editor: &Editor) {
    menu.add("clear-board", true, AnalysisCommand::Edit(Edit::Clear));
    menu.add("flip", true, AnalysisCommand::Edit(Edit::Flip));
    menu.add("set-up-fide", true, AnalysisCommand::Edit(Edit::SetUp(Rules::Fide)));
    menu.add("set-up-xiangqi", true, AnalysisCommand::Edit(Edit::SetUp(Rules::Xiangqi)));
    menu.add("copy-fen", true, PlatformRequest::Copy(fen::write_diagram(editor.diagram())));
    menu.add("paste-fen", true, PlatformRequest::Paste("paste-hint"));
}
