//! A game that is entered from a score sheet, or repaired.

use crate::activity::Tone;
use crate::activity::score_sheet::{ScoreSheet, SheetEdit, SheetPrompt};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::AnalysisParts;
use crate::app::order::Dialog;
use crate::app::parts::moves::{self, MoveList};
use crate::app::parts::{game_view, on_screen, task};
use crate::i18n::{Msg, say};
use crate::rules::{Rules, Side};
use crate::trainer::{AnalysisCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Id, Margin, Ui, vec2};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Sheet, draw);
}

fn draw(cx: &Cx) {
    let Some(sheet) = cx.trainer.analysis().sheet() else { return };
    let ui = &mut cx.ground();
    let parts = AnalysisParts { is_touched: cx.host.touched, ..AnalysisParts::default() };
    let layout = chrome::analysis_board(cx, ui, sheet.view(), parts);
    chrome::keep_notices_off_the_card(cx, &layout.main);
    let room = chrome::header(cx, ui, &layout.main);
    if !chrome::move_box(cx, ui, room, Msg::BoxFide, false) {
        chrome::heading(cx, ui, room, &cx.say(Msg::SheetEnter));
    }
    task::announce_last_move(cx, Some(&sheet.game_on_show()));
    let face = layout.main.body.shrink2(vec2(8.0, 3.0));
    cx.paint_card(ui, face, cx.palette.card);
    let subject = Id::new((sheet.cursor(), sheet.note().is_some()));
    cx.scroll(ui, Msg::PaneTask, subject, face.shrink2(vec2(0.0, 2.0)), Margin::symmetric(12, 4), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        card(cx, ui, sheet);
    });
    let notation = cx.t.notation(Rules::Fide);
    let list = MoveList {
        key: Id::new((sheet.contents(), notation as u8)),
        items: || sheet.move_list(notation, cx.t.script()),
        current: Some(sheet.cursor()),
        command: |index| AnalysisCommand::Sheet(SheetEdit::Select(index)).into(),
    };
    let room = moves::ground(cx, ui, layout.moves);
    list.draw(cx, ui, room);
    chrome::bar(cx, ui, &layout.main, bar_buttons(cx, sheet));
}

fn card(cx: &Cx, ui: &mut Ui, sheet: &ScoreSheet) {
    if let Some(note) = sheet.note() {
        cx.callout(ui, Tone::Bad, &cx.t.of(note));
    }
    let game = sheet.game_on_show();
    let position = game.position();
    let side = cx.t.side(Rules::Fide, position.turn());
    let number = position.move_number();
    let prompt = sheet.prompt();
    let style = Style::BODY.sized(14.5);
    match prompt {
        SheetPrompt::Add if game.status().is_over() => cx.news(ui, &cx.t.of(&game), Style::STRONG),
        SheetPrompt::Add => {
            cx.news(ui, &say!(cx.t, Msg::SheetAdd, number = number, side = side), Style::STRONG);
            cx.text(ui, &cx.say(Msg::SheetAbout), Style::ASIDE);
        }
        SheetPrompt::Insert => cx.news(ui, &say!(cx.t, Msg::SheetInserting, number = number, side = side), style),
        SheetPrompt::Replace(mv) => {
            cx.news(ui, &say!(cx.t, Msg::SheetReplace, played = cx.t.numbered_line(position, &[mv])), style);
        }
        SheetPrompt::Repair(text, error) => {
            let dots = if position.turn() == Side::White { "." } else { "..." };
            let cause = cx.t.move_error(error, Some(&position.diagram()));
            let fault = say!(cx.t, Msg::NoteUnread, text = format!("{number}{dots} {text}"), cause = cause);
            cx.news(ui, &fault, style.coloured(cx.palette.accent));
            cx.text(ui, &cx.say(Msg::SheetRepair), Style::ASIDE);
        }
    }
    if !matches!(prompt, SheetPrompt::Add) {
        let chip = |key, edit| Button::chip(cx.say(key)).sends(AnalysisCommand::Sheet(edit));
        let insert = chip(Msg::SheetInsert, SheetEdit::Insert).chosen(matches!(prompt, SheetPrompt::Insert));
        cx.chips(ui, vec![insert, chip(Msg::SheetDelete, SheetEdit::Delete)]);
    }
}

fn bar_buttons(cx: &Cx, sheet: &ScoreSheet) -> Vec<Button> {
    let tool =
        |icon, key, edit, enabled| Button::tool(icon, cx.say(key)).enabled(enabled).sends(AnalysisCommand::Sheet(edit));
    vec![
        tool(Icon::Left, Msg::Back, SheetEdit::Back, sheet.cursor() > 0).repeating(),
        tool(Icon::Right, Msg::Next, SheetEdit::Forward, sheet.cursor() < sheet.fitting()).repeating(),
        tool(Icon::Undo, Msg::UndoChange, SheetEdit::Undo, sheet.can_undo()),
        game_view::more_button(cx),
        Button::main(cx.say(Msg::Done)).enabled(sheet.fitting() > 0).sends(Dialog::SheetHeading),
    ]
}
