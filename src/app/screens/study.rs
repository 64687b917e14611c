//! The analysis board: a game with its review, or any position, on which the coach answers whatever is tried.

use crate::activity::{Help, Preview, Study, StudyEdit, StudyKind, Tone, ViewAction};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{AnalysisLayout, AnalysisParts};
use crate::app::order::Dialog;
use crate::app::parts::{engine_lines, game_view, moves, names, on_screen, review, task, words};
use crate::coach::{Cause, Grade};
use crate::content::skills;
use crate::i18n::{Msg, say};
use crate::notation::Record;
use crate::rules::{Outcome, Rules, Side};
use crate::trainer::{AnalysisCommand, Command, CourseCommand, Destination, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Id, Margin, Rect, Ui, vec2};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Study, draw);
}

fn draw(cx: &Cx) {
    let Some(study) = cx.trainer.analysis().study() else { return };
    let ui = &mut cx.ground();
    let game_view = study.game_view();
    let parts = AnalysisParts {
        overview: game_view.reviewed().is_some(),
        lines: game_view.top_lines().is_some(),
        is_touched: cx.host.touched,
    };
    let layout = chrome::analysis_board(cx, ui, game_view.view(), parts);
    chrome::keep_notices_off_the_card(cx, &layout.main);
    let room = chrome::header(cx, ui, &layout.main);
    if !chrome::move_box(cx, ui, room, names::box_hint(game_view.rules()), false) {
        heading(cx, ui, room, study, &layout);
    }
    engine_lines::gauge(cx, ui, layout.gauge, game_view);
    if let Some([over, under]) = layout.players {
        player(cx, ui, over, study, !game_view.bottom());
        player(cx, ui, under, study, game_view.bottom());
    }
    if let Some(place) = layout.overview
        && let Some(reviewed) = game_view.reviewed()
    {
        let room = task::card(cx, ui, place);
        review::overview(cx, ui, room, game_view, reviewed);
    }
    card(cx, ui, &layout, study);
    if let Some(place) = layout.lines
        && let Some(found) = game_view.top_lines()
    {
        engine_lines::draw(cx, ui, place, game_view, found);
    }
    let room = moves::ground(cx, ui, layout.moves);
    moves::draw(cx, ui, room, game_view);
    chrome::bar(cx, ui, &layout.main, bar_buttons(cx, study));
}

fn name_of(cx: &Cx, study: &Study, side: Side) -> String {
    study.record().player(side).unwrap_or_else(|| cx.t.side(study.game_view().rules(), side))
}

fn players(cx: &Cx, study: &Study) -> String {
    Side::BOTH.map(|side| name_of(cx, study, side)).join(" – ")
}

fn player(cx: &Cx, ui: &Ui, mut room: Rect, study: &Study, side: Side) {
    if let Some(accuracy) = study.game_view().reviewed().and_then(|reviewed| reviewed.review.accuracy(side)) {
        chrome::words_at_end(cx, ui, &mut room, &format!("{} {accuracy:.0}%", cx.say(Msg::Accuracy)), Style::ASIDE);
    }
    cx.fit(ui, room, Align2::LEFT_CENTER, &name_of(cx, study, side), Style::STRONG.sized(14.0));
}

/// Where the graph is not on show, the accuracies lead to it.
fn heading(cx: &Cx, ui: &mut Ui, mut room: Rect, study: &Study, layout: &AnalysisLayout) {
    let Some(reviewed) = study.game_view().reviewed() else {
        let title = if study.kind() == StudyKind::Position { cx.say(Msg::AnalysisBoard) } else { players(cx, study) };
        return chrome::heading(cx, ui, room, &title);
    };
    let accuracies = cx.t.accuracies(reviewed.review, reviewed.side);
    cx.announce(&accuracies);
    if layout.overview.is_some() {
        chrome::words_at_end(cx, ui, &mut room, &cx.t.opening(reviewed.review), Style::ASIDE);
    } else {
        let label =
            if reviewed.review.is_done() { format!("{accuracies} ›") } else { review::lack_of_points(cx, reviewed) };
        let width = cx.chip_width(&label).min(room.width() * 0.72).max(48.0);
        let place = Align2::RIGHT_CENTER.align_size_within_rect(vec2(width, 44.0), room);
        cx.button_at(ui, place, Button::chip(label).sends(Dialog::Overview));
        room.max.x = place.min.x - 4.0;
    }
    if room.width() > 48.0 {
        chrome::heading(cx, ui, room, &cx.say(Msg::ReviewGame));
    }
}

fn card(cx: &Cx, ui: &mut Ui, layout: &AnalysisLayout, study: &Study) {
    let game_view = study.game_view();
    let face = layout.main.body.shrink2(vec2(8.0, if layout.main.is_beside { 6.0 } else { 1.0 }));
    cx.paint_card(ui, face, cx.palette.card);
    let room = face.shrink2(vec2(0.0, 2.0));
    game_view::announce_last_move(cx, game_view);
    let subject = Id::new((game_view.viewer().node(), game_view.note().is_some(), game_view.preview().is_some()));
    cx.scroll(ui, Msg::PaneStep, subject, room, Margin::symmetric(12, 3), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if let Some(preview) = game_view.preview() {
            return line_on_show(cx, ui, preview);
        }
        if let Some(note) = game_view.note() {
            cx.callout(ui, note.tone(), &cx.t.of(&note));
        }
        coach(cx, ui, study, room.height() - 6.0);
        if game_view.viewer().game().status().is_over() && game_view.sees() {
            cx.news(ui, &cx.t.of(game_view.viewer().game()), Style::BODY.sized(14.0));
        }
        cx.callout(ui, Tone::Plain, &game_view.comment());
        departure(cx, ui, study);
        game_view::explain_overlays(cx, ui, game_view);
        cx.chips(ui, chips(cx, study));
    });
}

/// It is told at the game's start, and at the move itself.
fn departure(cx: &Cx, ui: &mut Ui, study: &Study) {
    let game_view = study.game_view();
    if let Some((game, departure)) = cx.trainer.departure()
        && let Some(reviewed) = game_view.reviewed()
        && [Record::ROOT, reviewed.node(departure.ply + 1)].contains(&game_view.viewer().node())
    {
        cx.callout(ui, Tone::Plain, &cx.t.departure(&game, &departure));
    }
}

fn line_on_show(cx: &Cx, ui: &mut Ui, preview: &Preview) {
    let shown = cx.t.numbered_line(&preview.start, &preview.line[..preview.shown]);
    cx.news(ui, &say!(cx.t, Msg::ReviewLineOnShow, line = shown), Style::STRONG);
    cx.text(
        ui,
        &cx.t.numbered_line(preview.game().position(), &preview.line[preview.shown..]),
        Style::ASIDE.sized(14.0),
    );
    cx.text(ui, &cx.say(Msg::LineAbout), Style::ASIDE);
}

fn coach(cx: &Cx, ui: &mut Ui, study: &Study, height: f32) {
    let game_view = study.game_view();
    if let Some(remark) = game_view.remark() {
        review::remark(cx, ui, remark, height);
    } else if study.awaits_answer() {
        cx.news(ui, &cx.say(Msg::NoteJudging), Style::BODY);
    } else if study.is_coach_barred() {
        cx.news(ui, &cx.say(Msg::CoachBarred), Style::BODY);
    } else if study.kind() != StudyKind::Position {
        facts(cx, ui, study);
    } else if game_view.rules() == Rules::Fide {
        cx.news(ui, &cx.say(Msg::AnalysisAbout), Style::BODY);
    }
}

/// The result and the date; and in a review, whose heading has no room for them, the players and the opening.
fn facts(cx: &Cx, ui: &mut Ui, study: &Study) {
    let record = study.record();
    let game_view = study.game_view();
    let state = match record.result {
        Some(result) => {
            format!("{} {}", Outcome::token(record.result), words::outcome(cx, result, game_view.rules(), study.side()))
        }
        None if study.is_unfinished() => cx.say(Msg::LibraryInProgress),
        None => String::new(),
    };
    let mut parts = vec![state];
    parts.extend(record.known("Date"));
    if study.way_back_to_game().is_some() {
        parts.push(cx.say(Msg::Variation));
    }
    cx.text(ui, &words::dotted(parts), Style::STRONG);
    if let Some(reviewed) = game_view.reviewed() {
        cx.text(ui, &words::dotted([players(cx, study), cx.t.opening(reviewed.review)]), Style::BODY.sized(14.0));
        cx.news(ui, &cx.t.reviewed_by(reviewed.review), Style::ASIDE);
    }
}

/// Only the first names the cause, so that a phone has room for both.
fn remedies(cx: &Cx, cause: Cause) -> Vec<Button> {
    let mut chips = Vec::new();
    if let Some(skill) = skills::against(cause) {
        let label = say!(cx.t, Msg::DrillOf, skill = cx.t.of(&skill.title));
        chips.push(Button::chip(label).sends(Command::Practise(cause)));
    }
    if let Some(lesson) = cx.trainer.course().lesson_against(cause) {
        let label = if chips.is_empty() {
            say!(cx.t, Msg::LessonAgainst, cause = cx.t.of(&cause))
        } else {
            cx.say(Msg::CauseLesson)
        };
        chips.push(Button::chip(label).sends(Command::Open(Destination::Lesson(lesson.id.clone()))));
    }
    chips
}

fn chips(cx: &Cx, study: &Study) -> Vec<Button> {
    let game_view = study.game_view();
    let mut chips = Vec::new();
    if let Some(remark) = game_view.remark() {
        if remark.line().is_some() {
            chips.push(Button::chip(cx.say(Msg::ReviewLine)).sends(Command::Look(ViewAction::Line)));
        }
        chips.extend(remark.cause().into_iter().flat_map(|cause| remedies(cx, cause)));
    }
    chips.extend(game_view::shape_button(cx, game_view));
    if game_view.viewer().node() == Record::ROOT && study.side().is_none() && cx.trainer.analysis().can_set_side() {
        chips.push(Button::chip(cx.say(Msg::OwnSideAsk)).sends(Dialog::OwnSide));
    }
    chips
}

fn go_to(button: Button, node: Option<usize>) -> Button {
    match node {
        Some(node) => button.sends(Command::Look(ViewAction::GoTo(node))),
        None => button.enabled(false),
    }
}

fn main_button(cx: &Cx, study: &Study) -> Option<Button> {
    let game_view = study.game_view();
    let main = |key| Button::main(cx.say(key));
    let fault = game_view.remark().filter(|remark| remark.grade >= Grade::Inaccuracy);
    if study.is_unfinished() {
        Some(main(Msg::GoOn).sends(AnalysisCommand::Continue))
    } else if !study.can_be_reviewed() {
        cx.trainer.leads_back_to_lesson().then(|| main(Msg::LessonGameLeave).sends(CourseCommand::LeaveGame))
    } else if game_view.reviewed().is_none() {
        Some(main(Msg::ReviewGame).sends(Command::Help(Help::Review)))
    } else if let Some(node) = study.way_back_to_game() {
        Some(go_to(main(Msg::BackToGame), Some(node)))
    } else if let Some(remark) = fault {
        Some(main(Msg::RetryTitle).sends(CourseCommand::RetryMove(Box::new(remark.clone()))))
    } else if cx.trainer.leads_back_to_lesson() {
        Some(main(Msg::LessonGameLeave).sends(CourseCommand::LeaveGame))
    } else {
        Some(main(Msg::Overview).sends(Dialog::Overview))
    }
}

/// After the last turning point, the tool that led through them leads on.
fn onward_tool(cx: &Cx, study: &Study) -> Button {
    match study.next_turning_point() {
        None if cx.trainer.leads_back_to_lesson() => {
            Button::tool(Icon::Book, cx.say(Msg::ScreenCourse)).sends(CourseCommand::LeaveGame)
        }
        node => go_to(Button::tool(Icon::Flag, cx.say(Msg::NextPoint)), node),
    }
}

fn bar_buttons(cx: &Cx, study: &Study) -> Vec<Button> {
    let game_view = study.game_view();
    let [back, forward] = game_view::steppers(cx, game_view);
    let to_end = go_to(
        Button::tool(Icon::Last, cx.say(Msg::ToEnd)),
        Some(study.record().main_end()).filter(|&end| end != game_view.viewer().node()),
    );
    let more = game_view::more_button(cx);
    if let Some(main) = main_button(cx, study) {
        let third = if game_view.reviewed().is_some() { onward_tool(cx, study) } else { to_end };
        return vec![back, forward, third, more, main];
    }
    if game_view.rules() == Rules::Xiangqi {
        let to_start = Button::tool(Icon::First, cx.say(Msg::ToStart))
            .enabled(!game_view.viewer().game().moves().is_empty())
            .sends(Command::Look(ViewAction::Start));
        return vec![to_start, back, forward, to_end, more];
    }
    let undo = Button::tool(Icon::Undo, cx.say(Msg::UndoChange))
        .enabled(study.can_undo())
        .sends(AnalysisCommand::Change(StudyEdit::Undo));
    let lines = Button::tool(Icon::Bars, cx.say(Msg::Evaluation))
        .chosen(game_view.evaluates())
        .sends(Command::Help(Help::Evaluate));
    vec![back, forward, undo, lines, more]
}
