//! The position editor.

use crate::activity::Tone;
use crate::activity::editor::{Edit, Editor, Tool};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::order::Dialog;
use crate::app::parts::{game_view, on_screen, task};
use crate::i18n::{Msg, say};
use crate::rules::{Piece, Side, Wing};
use crate::search::Solved;
use crate::trainer::{AnalysisCommand, Command, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Id, Margin, Ui};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Editor, draw);
}

fn draw(cx: &Cx) {
    let Some(editor) = cx.trainer.analysis().editor() else { return };
    let ui = &mut cx.ground();
    let layout = chrome::boards(cx, ui, vec![editor.view()], false);
    let room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(cx, ui, room, Msg::BoxEditor, false) {
        chrome::heading(cx, ui, room, &cx.say(Msg::EditPosition));
    }
    let mut room = task::card(cx, ui, layout.body);
    if let Some((tone, text)) = verdict(cx, editor) {
        let foot = room.max.y;
        let height = cx.height_of(&text, Style::BODY, room.width() - 40.0) + 16.0;
        room.max.y -= height.min(room.height() - 52.0);
        let place = room.with_min_y(room.max.y).with_max_y(foot);
        cx.scroll(ui, Msg::PaneTask, Id::new(&text), place, Margin::symmetric(10, 2), |ui| cx.callout(ui, tone, &text));
    }
    cx.scroll(ui, Msg::PaneStep, Id::NULL, room, Margin::symmetric(10, 4), |ui| {
        tools(cx, ui, editor);
        rights(cx, ui, editor);
    });
    chrome::bar(cx, ui, &layout, bar_buttons(cx, editor));
}

fn bar_buttons(cx: &Cx, editor: &Editor) -> Vec<Button> {
    let position = editor.position();
    let is_legal = position.is_ok();
    let has_mate = matches!(editor.answer(), Some(Solved::Mate { .. }));
    let is_for_pupils = cx.trainer.navigator().came_from(Screen::Handout);
    if is_for_pupils {
        let main = if has_mate {
            Button::main(cx.say(Msg::HandoutAdd)).sends(Command::SavePuzzle)
        } else {
            Button::main(cx.say(Msg::FindMate)).enabled(is_legal).sends(AnalysisCommand::Edit(Edit::FindMate))
        };
        return vec![game_view::more_button(cx), main];
    }
    let mut play = Button::main(cx.say(Msg::Play)).enabled(is_legal);
    if let Ok(start) = &position {
        play = play.sends(Dialog::new_game_from(start, cx.trainer.games().choices(start.rules())));
    }
    vec![
        Button::tool(Icon::Target, cx.say(Msg::FindMate))
            .enabled(is_legal)
            .sends(AnalysisCommand::Edit(Edit::FindMate)),
        Button::tool(Icon::Plus, cx.say(Msg::SavePuzzle)).enabled(has_mate).sends(Command::SavePuzzle),
        game_view::more_button(cx),
        play,
    ]
}

fn verdict(cx: &Cx, editor: &Editor) -> Option<(Tone, String)> {
    if let Some(note) = editor.note() {
        return Some((note.tone(), cx.t.of(note)));
    }
    let start = match editor.position() {
        Ok(start) => start,
        Err(cause) => return Some((Tone::Bad, cx.t.impossible(editor.diagram().rules, cause))),
    };
    if editor.is_busy() {
        return Some((Tone::Plain, cx.say(Msg::Searching)));
    }
    Some(match editor.answer()? {
        Solved::Mate { moves, line, .. } => {
            (Tone::Good, say!(cx.t, Msg::MateFound, count = *moves, line = cx.t.line(&start, line)))
        }
        Solved::None => (Tone::Plain, say!(cx.t, Msg::CliNone, moves = Editor::DEPTH)),
        Solved::Unknown => (Tone::Plain, cx.say(Msg::CliUnknown)),
    })
}

fn tools(cx: &Cx, ui: &mut Ui, editor: &Editor) {
    let rules = editor.diagram().rules;
    let pick =
        |button: Button, tool| button.chosen(editor.tool() == tool).sends(AnalysisCommand::Edit(Edit::Tool(tool)));
    ui.spacing_mut().item_spacing.y = 0.0;
    for side in Side::BOTH {
        let mut buttons = Vec::new();
        for &role in rules.roles() {
            let piece = Piece::new(side, role);
            let name = format!("{} {}", cx.t.side(rules, side), cx.t.piece(rules, role));
            let icon = Icon::Piece(piece, rules, cx.trainer.settings().pieces);
            buttons.push(pick(Button::sign(icon, name), Tool::Place(piece)));
        }
        cx.chips(ui, buttons);
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    let others = [(Tool::Move, Msg::ToolMove), (Tool::Erase, Msg::ToolErase)];
    cx.chips(ui, others.map(|(tool, name)| pick(Button::chip(cx.say(name)), tool)).into());
}

fn rights(cx: &Cx, ui: &mut Ui, editor: &Editor) {
    let diagram = editor.diagram();
    let rules = editor.diagram().rules;
    if let Some(side) = cx.choice(ui, Msg::ToMove, diagram.turn, Side::BOTH.map(|side| (side, cx.t.side(rules, side))))
    {
        cx.send(AnalysisCommand::Edit(Edit::Turn(side)));
    }
    let mut castling_chips = Vec::new();
    for side in Side::BOTH {
        for wing in Wing::BOTH {
            if diagram.castling_fits(side, wing) {
                let key = match wing {
                    Wing::Short => Msg::MayCastleShort,
                    Wing::Long => Msg::MayCastleLong,
                };
                let name = say!(cx.t, key, side = cx.t.side(rules, side));
                let chip = Button::chip(name).chosen(diagram.castling[side as usize][wing as usize]);
                castling_chips.push(chip.sends(AnalysisCommand::Edit(Edit::Castling(side, wing))));
            }
        }
    }
    cx.chips(ui, castling_chips);

    let en_passant_squares = editor.en_passant_squares();
    if en_passant_squares.is_empty() {
        return;
    }
    let mut options = vec![(None, cx.say(Msg::None))];
    options.extend(en_passant_squares.iter().map(|&square| (Some(square), square.name(rules))));
    if let Some(square) = cx.choice(ui, Msg::DifferenceEnPassant, diagram.en_passant, options) {
        cx.send(AnalysisCommand::Edit(Edit::EnPassant(square)));
    }
}
