//! The menu behind More on each board screen.

use super::sheet::{Sheet, Size};
use crate::activity::editor::{Edit, Editor};
use crate::activity::sandbox::{Action, Sandbox};
use crate::activity::score_sheet::{ScoreSheet, SheetEdit};
use crate::activity::{Blind, GameView, Help, Study, StudyEdit, ViewAction};
use crate::app::kit::{Button, Cx};
use crate::app::layout::menu_columns;
use crate::app::order::{Dialog, Order, PlatformRequest};
use crate::content::puzzle::Puzzle;
use crate::i18n::{Msg, say};
use crate::learner::Settings;
use crate::notation::fen;
use crate::online::BoardAction;
use crate::rules::{Rules, Side};
use crate::trainer::{
    AnalysisCommand, Command, Delivery, Destination, Export, LichessCommand, LineSource, PracticeCommand, Screen,
    TaskCommand,
};

/// A longer menu keeps its first entries in view, and has the rest one step further.
const MOST_IN_VIEW: usize = 6;

/// An entry that does not apply now is greyed, so that the others keep their places.
struct Menu<'a> {
    cx: &'a Cx<'a>,
    entries: Vec<Button>,
}

impl Menu<'_> {
    fn add(&mut self, key: Msg, enabled: bool, order: impl Into<Order>) {
        self.entries.push(Button::plain(self.cx.say(key)).enabled(enabled).sends(order));
    }

    fn show(self, title: Msg) {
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

/// Those that most learners want come first.
fn menu_of_screen<'a>(cx: &'a Cx<'a>) -> Menu<'a> {
    let trainer = cx.trainer;
    let mut menu = Menu { cx, entries: Vec::new() };
    match trainer.screen() {
        Screen::Game if let Some(game) = trainer.game() => game_entries(&mut menu, game),
        Screen::Study if let Some(study) = trainer.analysis().study() => study_entries(&mut menu, study),
        Screen::Sheet if let Some(sheet) = trainer.analysis().sheet() => sheet_entries(&mut menu, sheet),
        Screen::Editor if let Some(editor) = trainer.analysis().editor() => editor_entries(&mut menu, editor),
        Screen::Drill => drill_entries(&mut menu),
        _ => task_entries(&mut menu),
    }
    menu.add(Msg::TypeMove, true, Order::Keyboard(true));
    menu.add(Msg::RulesCard, true, Dialog::Rules);
    menu
}

pub fn more(cx: &Cx) {
    let mut menu = menu_of_screen(cx);
    if menu.entries.len() > MOST_IN_VIEW {
        menu.entries.truncate(MOST_IN_VIEW - 1);
        menu.add(Msg::MenuOthers, true, Dialog::Others);
    }
    menu.show(Msg::More);
}

pub fn others(cx: &Cx) {
    let mut menu = menu_of_screen(cx);
    menu.entries.drain(..menu.entries.len().min(MOST_IN_VIEW - 1));
    menu.show(Msg::MenuOthers);
}

fn task_entries(menu: &mut Menu) {
    let trainer = menu.cx.trainer;
    let is_open = trainer.exercise().is_some_and(|exercise| exercise.step.drill.is_task() && !exercise.score.solved);
    let is_puzzle = trainer.screen() == Screen::Puzzle;
    if trainer.gives_help() {
        menu.add(if is_puzzle { Msg::ShowSolution } else { Msg::ShowMe }, is_open, TaskCommand::Reveal);
        menu.add(Msg::Retry, true, TaskCommand::Retry);
    }
    menu.add(Msg::Skip, is_open, TaskCommand::Next);
    if is_puzzle && trainer.gives_help() {
        menu.add(Msg::Filter, true, Dialog::Filter);
        menu.add(Msg::Blindfold, true, Dialog::Blindfold);
    } else if is_puzzle {
        menu.add(Msg::RunEnd, true, PracticeCommand::EndRun);
    } else if trainer.gives_help() {
        menu.add(Msg::LessonAllSteps, true, Dialog::Steps);
    }
}

fn drill_entries(menu: &mut Menu) {
    let drills = menu.cx.trainer.drills();
    let is_open = drills.posed().is_some_and(|posed| !posed.exercise.score.solved);
    menu.add(Msg::Retry, true, TaskCommand::Retry);
    menu.add(Msg::Skip, is_open, TaskCommand::Next);
    if let Some(skill) = drills.run().and_then(|run| run.subject.skill()) {
        menu.add(Msg::CauseLesson, true, Command::Open(Destination::Lesson(skill.lesson.clone())));
    }
}

pub fn add_lines(cx: &Cx) {
    let sources: &[(LineSource, Msg)] = if cx.trainer.screen() == Screen::File {
        &[(LineSource::File, Msg::LinesAll)]
    } else {
        &[(LineSource::ToCursor, Msg::LinesToHere), (LineSource::Record, Msg::LinesAll)]
    };
    let mut menu = Menu { cx, entries: Vec::new() };
    for &(source, key) in sources {
        for side in Side::BOTH {
            let label = say!(cx.t, key, side = cx.t.as_side(side));
            menu.entries.push(Button::plain(label).sends(Command::AddLines(source, side)));
        }
    }
    menu.show(Msg::LinesAdd);
}

fn game_entries(menu: &mut Menu, game: &Sandbox) {
    let trainer = menu.cx.trainer;
    let games = trainer.games();
    let is_remote = game.setup().opponent.is_remote();
    if games.can_abort() {
        menu.add(Msg::Abort, true, LichessCommand::Action(BoardAction::Abort));
    } else {
        menu.add(Msg::Resign, games.can_resign(), Dialog::Resign);
    }
    menu.add(Msg::OfferDraw, games.can_offer_draw(), Action::OfferDraw(games.offering_side()));
    if is_remote {
        menu.add(Msg::PieceStyle, true, Dialog::Pieces);
    } else {
        local_game_entries(menu, game);
    }
    menu.add(Msg::Flip, true, Command::Look(ViewAction::Flip));
    menu.add(Msg::Overlays, true, Dialog::Overlays);
    if !is_remote {
        menu.add(Msg::Redo, games.can_redo(), Action::Redo);
    }
    menu.add(Msg::AnalysisBoard, trainer.line_to_analyse().is_some(), Command::Analyse);
    menu.add(Msg::Share, trainer.may_export(), Dialog::Share);
}

fn local_game_entries(menu: &mut Menu, game: &Sandbox) {
    let games = menu.cx.trainer.games();
    let new_game = Dialog::NewGame { rules: game.rules(), start: None, setup: games.choices(game.rules()) };
    menu.add(Msg::NewGame, true, new_game);
    if game.table().clock().is_some() {
        menu.add(Msg::Pause, games.can_pause(), Action::Pause);
    }
    if game.setup().figures != Default::default() {
        let settings = menu.cx.trainer.settings();
        let changed = Settings { course_figures: !settings.course_figures, ..settings.clone() };
        let key = if settings.course_figures { Msg::FiguresOff } else { Msg::FiguresOn };
        menu.add(key, true, Command::Settings(Box::new(changed)));
    }
    if game.setup().blind != Blind::Off {
        menu.add(Msg::Hint, game.can_hint(), Command::Help(Help::Hint));
    }
}

fn study_entries(menu: &mut Menu, study: &Study) {
    let trainer = menu.cx.trainer;
    let game_view = study.game_view();
    let can_evaluate = game_view.sees() && game_view.rules() == Rules::Fide;
    menu.add(Msg::WriteNote, !study.is_unfinished(), Dialog::Note(game_view.viewer().node(), game_view.comment()));
    let lines = if game_view.evaluates() { Msg::LinesHide } else { Msg::LinesShow };
    menu.add(lines, can_evaluate, Command::Help(Help::Evaluate));
    menu.add(Msg::VariationPromote, study.can_promote(), AnalysisCommand::Change(StudyEdit::Promote));
    menu.add(Msg::VariationDelete, study.can_delete(), AnalysisCommand::Change(StudyEdit::Delete));
    menu.add(Msg::UndoChange, study.can_undo(), AnalysisCommand::Change(StudyEdit::Undo));
    menu.add(Msg::Flip, true, Command::Look(ViewAction::Flip));
    menu.add(Msg::Overlays, true, Dialog::Overlays);
    menu.add(Msg::Share, trainer.may_export(), Dialog::Share);
    menu.add(Msg::Hint, game_view.sees(), Command::Help(Help::Hint));
    menu.add(Msg::LinesAdd, can_evaluate, Dialog::AddLines);
    if trainer.analysis().study_id().is_none() {
        menu.add(Msg::SaveGame, true, AnalysisCommand::Keep);
    }
    if trainer.analysis().can_set_side() {
        menu.add(Msg::YourSide, true, Dialog::OwnSide);
    }
}

fn sheet_entries(menu: &mut Menu, sheet: &ScoreSheet) {
    menu.add(Msg::Flip, true, AnalysisCommand::Sheet(SheetEdit::Flip));
    menu.add(Msg::SheetClear, !sheet.is_empty(), AnalysisCommand::Sheet(SheetEdit::Clear));
}

pub fn share(cx: &Cx) {
    let Some(position) = cx.trainer.game_view().and_then(GameView::position) else {
        cx.send(Order::Close);
        return;
    };
    let mut menu = Menu { cx, entries: Vec::new() };
    menu.add(Msg::PlayFromHere, true, Dialog::new_game_from(position, cx.trainer.games().choices(position.rules())));
    menu.add(Msg::EditPosition, true, Command::EditPosition);
    menu.add(Msg::ExportPgn, true, Command::Export(Export::Game, Delivery::File));
    menu.add(Msg::CopyPgn, true, Command::Export(Export::Game, Delivery::Text));
    menu.add(Msg::ExportPng, true, Command::Export(Export::Diagram, Delivery::File));
    menu.add(Msg::CopyFen, true, PlatformRequest::Copy(fen::write(position)));
    menu.show(Msg::Share);
}

pub fn handout(cx: &Cx, puzzles: &[Puzzle]) {
    let mut menu = Menu { cx, entries: Vec::new() };
    menu.add(Msg::HandoutSheet, true, Command::Export(Export::Sheet(puzzles.to_vec()), Delivery::File));
    menu.add(Msg::HandoutPack, true, Command::Export(Export::Pack(puzzles.to_vec()), Delivery::File));
    menu.show(Msg::HandoutPaper);
}

fn editor_entries(menu: &mut Menu, editor: &Editor) {
    match editor.position() {
        Ok(start) if start.rules() == Rules::Fide => {
            menu.add(Msg::AnalysisBoard, true, AnalysisCommand::OpenPosition(Box::new(start)));
        }
        Ok(_) | Err(_) => menu.add(Msg::AnalysisBoard, false, Order::Close),
    }
    menu.add(Msg::ClearBoard, true, AnalysisCommand::Edit(Edit::Clear));
    menu.add(Msg::Flip, true, AnalysisCommand::Edit(Edit::Flip));
    menu.add(Msg::SetUpFide, true, AnalysisCommand::Edit(Edit::SetUp(Rules::Fide)));
    menu.add(Msg::SetUpXiangqi, true, AnalysisCommand::Edit(Edit::SetUp(Rules::Xiangqi)));
    menu.add(Msg::CopyFen, true, PlatformRequest::Copy(fen::write_diagram(editor.diagram())));
    menu.add(Msg::PasteFen, true, PlatformRequest::Paste(Msg::PasteHint));
}
