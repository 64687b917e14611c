//! The position editor.

use crate::activity::Tone;
use crate::activity::editor::{Edit, Editor, Tool};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::order::Dialog;
use crate::app::parts::{on_screen, sight, task};
use crate::i18n::{key_of, say};
use crate::rules::{Piece, Side, Wing};
use crate::search::Solved;
use crate::trainer::{Command, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Id, Margin, Ui};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Editor, draw);
}

fn draw(cx: &Cx) {
    let Some(editor) = cx.trainer.editor() else { return };
    let (ui, position) = (&mut cx.ground(), editor.position());
    let layout = chrome::boards(cx, ui, vec![editor.view()], false);
    let room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(cx, ui, room, "box-editor", false) {
        chrome::heading(cx, ui, room, &cx.say("edit-position"));
    }
    let mut room = task::card(cx, ui, layout.body);
    if let Some((tone, text)) = verdict(cx, editor) {
        let (foot, height) = (room.max.y, cx.height_of(&text, Style::BODY, room.width() - 40.0) + 16.0);
        room.max.y -= height.min(room.height() - 52.0);
        let place = room.with_min_y(room.max.y).with_max_y(foot);
        cx.scroll(ui, "pane-task", Id::new(&text), place, Margin::symmetric(10, 2), |ui| cx.callout(ui, tone, &text));
    }
    cx.scroll(ui, "pane-step", Id::NULL, room, Margin::symmetric(10, 4), |ui| {
        tools(cx, ui, editor);
        rights(cx, ui, editor);
    });
    let mates = matches!(editor.answer(), Some(Solved::Mate { .. }));
    let is_for_pupils = cx.trainer.came_from(Screen::Handout);
    let play = Button::main(cx.say("play")).enabled(position.is_ok());
    let buttons = vec![
        Button::tool(Icon::Target, cx.say("find-mate")).enabled(position.is_ok()).sends(Command::Edit(Edit::FindMate)),
        Button::tool(Icon::Plus, cx.say("save-puzzle")).enabled(mates).sends(Command::SavePuzzle),
        sight::more_button(cx),
        match &position {
            _ if is_for_pupils && mates => Button::main(cx.say("handout-add")).sends(Command::SavePuzzle),
            _ if is_for_pupils => {
                Button::main(cx.say("find-mate")).enabled(position.is_ok()).sends(Command::Edit(Edit::FindMate))
            }
            Ok(start) => play.sends(Dialog::new_game_from(start, cx.trainer.choices(start.rules()))),
            Err(_) => play,
        },
    ];
    chrome::bar(cx, ui, &layout, buttons.into_iter().skip(if is_for_pupils { 2 } else { 0 }).collect());
}

fn verdict(cx: &Cx, editor: &Editor) -> Option<(Tone, String)> {
    Some(match (editor.note(), editor.position(), editor.answer()) {
        (Some(note), ..) => (note.tone(), cx.t.of(note)),
        (_, Err(cause), _) => (Tone::Bad, cx.t.impossible(editor.diagram().rules, cause)),
        _ if editor.is_busy() => (Tone::Plain, cx.say("searching")),
        (_, Ok(start), Some(Solved::Mate { moves, line, .. })) => {
            (Tone::Good, say!(cx.t, "mate-found", count = *moves, line = cx.t.line(&start, line)))
        }
        (.., Some(Solved::None)) => (Tone::Plain, say!(cx.t, "cli-none", moves = Editor::DEPTH)),
        (.., Some(Solved::Unknown)) => (Tone::Plain, cx.say("cli-unknown")),
        (.., None) => return None,
    })
}

fn tools(cx: &Cx, ui: &mut Ui, editor: &Editor) {
    let rules = editor.diagram().rules;
    let pick = |button: Button, tool| button.chosen(editor.tool() == tool).sends(Command::Edit(Edit::Tool(tool)));
    ui.spacing_mut().item_spacing.y = 0.0;
    for side in Side::BOTH {
        let button = |&role: &_| {
            let (piece, name) =
                (Piece::new(side, role), format!("{} {}", cx.t.side(rules, side), cx.t.piece(rules, role)));
            pick(Button::sign(Icon::Piece(piece, rules, cx.trainer.settings().pieces), name), Tool::Place(piece))
        };
        cx.chips(ui, rules.roles().iter().map(button).collect());
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    cx.chips(ui, [Tool::Move, Tool::Erase].map(|tool| pick(Button::chip(cx.say(&key_of("tool", tool))), tool)).into());
}

fn rights(cx: &Cx, ui: &mut Ui, editor: &Editor) {
    let (diagram, rules) = (editor.diagram(), editor.diagram().rules);
    if let Some(side) = cx.choice(ui, "to-move", diagram.turn, Side::BOTH.map(|side| (side, cx.t.side(rules, side)))) {
        cx.send(Command::Edit(Edit::Turn(side)));
    }
    let wings = Side::BOTH.into_iter().flat_map(|side| Wing::BOTH.map(|wing| (side, wing)));
    let chip = |(side, wing): (Side, Wing)| {
        let name = say!(cx.t, &key_of("may-castle", wing), side = cx.t.side(rules, side));
        Button::chip(name)
            .chosen(diagram.castling[side as usize][wing as usize])
            .sends(Command::Edit(Edit::Castling(side, wing)))
    };
    cx.chips(ui, wings.filter(|&(side, wing)| diagram.castling_fits(side, wing)).map(chip).collect());
    let passing = editor.passing_squares();
    let squares = passing.iter().map(|&square| (Some(square), square.name(rules)));
    if !passing.is_empty()
        && let Some(square) = cx.choice(
            ui,
            "difference-en-passant",
            diagram.en_passant,
            [(None, cx.say("none"))].into_iter().chain(squares),
        )
    {
        cx.send(Command::Edit(Edit::EnPassant(square)));
    }
}
