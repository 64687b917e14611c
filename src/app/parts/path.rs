//! A grade's path, and the rows of its stops.

use super::words;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::content::grades::{self, Grade, TestKind};
use crate::content::lesson::{Drill, Lesson};
use crate::i18n::{Msg, say};
use crate::learner::SittingState;
use crate::rules::{Piece, Rules, Side};
use crate::trainer::{CourseCommand, Stop, StopState};
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

/// A heading with how much of it is done, which opens and closes what is under it. Returns whether that is open.
pub fn fold(cx: &Cx, ui: &mut Ui, name: &str, (done, total): (usize, usize), starts_open: bool) -> bool {
    let count = if done == total { cx.say(Msg::Done) } else { format!("{done} / {total}") };
    cx.remember(&format!("fold {name}"), |is_toggled: &mut bool| {
        let is_open = starts_open != *is_toggled;
        let rect = cx.strip(ui, 34.0 + 26.0 * cx.scale);
        let (response, is_pressed) = cx.control(ui, rect, &Button::plain(format!("{name}, {count}")).chosen(is_open));
        cx.glow(ui, &response, rect.shrink2(vec2(4.0, 0.0)), 12.0);
        let room = rect.shrink2(vec2(14.0, 8.0));
        let arrow = if is_open { Icon::Down } else { Icon::Right };
        cx.icon(ui, Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(16.0), room), arrow, cx.palette.faint);
        let (left, right) = room.with_max_x(room.max.x - 22.0).split_left_right_at_x(room.max.x - 70.0);
        cx.fit(ui, right, Align2::RIGHT_CENTER, &count, Style::ASIDE.sized(14.0));
        let left = left.with_max_x(left.max.x - 6.0);
        cx.fit(ui, left.with_max_y(left.max.y - 8.0), Align2::LEFT_CENTER, name, Style::STRONG);
        cx.meter(ui, left.with_min_y(left.max.y - 6.0), done as f32 / total as f32, cx.palette.green);
        *is_toggled ^= is_pressed;
        is_open
    })
}

/// How many of its stops are done, and how many there are.
pub fn count(cx: &Cx, grade: &Grade) -> (usize, usize) {
    let path = cx.trainer.course().path(grade);
    (path.iter().filter(|(_, state)| *state == StopState::Done).count(), path.len())
}

/// The grade's name over a bar of how far the learner has come in it.
pub fn standing(cx: &Cx, ui: &mut Ui, grade: &Grade) {
    let (done, total) = count(cx, grade);
    cx.news(ui, &cx.t.of(grade), Style::HEADING);
    let all = cx.strip(ui, 20.0 * cx.scale);
    let (left, right) = all.split_left_right_at_x(all.max.x - 60.0 * cx.scale);
    cx.meter(
        ui,
        Rect::from_center_size(left.center(), vec2(left.width(), 7.0)),
        done as f32 / total as f32,
        cx.palette.green,
    );
    cx.fit(ui, right, Align2::RIGHT_CENTER, &format!("{done} / {total}"), Style::ASIDE);
}

pub fn lesson_row(cx: &Cx, lesson: &Lesson) -> Row {
    let progress = cx.trainer.progress();
    let count = lesson.steps.len();
    let skipped = lesson.tasks().filter(|step| progress.is_skipped(lesson, &step.id)).count();
    let stars = progress.stars(lesson);
    let done = progress.done_in(lesson);
    let detail = if skipped > 0 {
        say!(cx.t, Msg::LessonSkipped, count = skipped)
    } else if stars.is_none() && done > 0 {
        say!(cx.t, Msg::LessonDoneOf, done = done, count = count)
    } else {
        say!(cx.t, Msg::LessonSteps, count = count)
    };
    let trail = if let Some(stars) = stars {
        let (text, style) = cx.stars(stars);
        Trail::Words(text, style)
    } else if progress.may_skip(cx.trainer.curriculum(), lesson) {
        Trail::Words(cx.say(Msg::LessonKnown), Style::ASIDE.coloured(cx.palette.green))
    } else {
        Trail::Onward
    };
    let disc = |role| Icon::Piece(Piece::new(Side::White, role), Rules::Fide, cx.trainer.settings().pieces);
    let icon = lesson.disc.map_or(Icon::Book, disc);
    Row { trail, ..Row::link(icon, cx.trainer.course().title(lesson)).detail(detail) }
}

fn game_row(cx: &Cx, lesson: &Lesson) -> Row {
    let mut parts = Vec::new();
    if let Some(step) = lesson.steps.last()
        && let Drill::Game(game) = &step.drill
    {
        parts.push(say!(cx.t, Msg::OpponentRated, rating = u16::from(game.against)));
        match cx.trainer.progress().latest_stars(lesson, &step.id) {
            Some(3) => parts.push(cx.say(Msg::ResultWon)),
            Some(2) => parts.push(cx.say(Msg::ResultDraw)),
            Some(1) => parts.push(cx.say(Msg::ResultLost)),
            Some(_) | None => {}
        }
    }
    Row::link(Icon::Board, cx.say(Msg::StopGame)).detail(words::dotted(parts))
}

fn test_detail(cx: &Cx, number: u8) -> String {
    let kind = TestKind::Grade(number);
    let records = &cx.trainer.progress().grades;
    let pass = grades::by_number(number).and_then(|grade| records.pass_of(grade));
    if let Some(test) = cx.trainer.grades().test_under_way(kind) {
        return words::dotted([cx.say(Msg::GoOn), format!("{} / {}", test.results().len() + 1, test.length())]);
    }
    match pass.or(records.sittings_of(kind).next()) {
        Some(sitting) if sitting.state() == SittingState::MatchUnderWay => {
            say!(cx.t, Msg::TestPlayGame, number = sitting.score.0.len() + 1)
        }
        Some(sitting) => cx.t.of(sitting),
        None => cx.say(Msg::StopTestAnyTime),
    }
}

pub fn stop_row(cx: &Cx, stop: &Stop) -> Row {
    let lesson = |id: &str| cx.trainer.curriculum().lesson(id);
    match stop {
        Stop::Lesson(id) => lesson(id).map_or(Row::new(id.clone()), |lesson| lesson_row(cx, lesson)),
        Stop::Game(id) => lesson(id).map_or(Row::new(id.clone()), |lesson| game_row(cx, lesson)),
        Stop::Drill(id) => {
            let detail = match cx.trainer.progress().skills.record(id).best {
                Some((right, total)) => say!(cx.t, Msg::StopDrillBest, right = right, total = total),
                None => say!(cx.t, Msg::AboutMinutes, count = cx.trainer.minutes_for(stop)),
            };
            Row::link(Icon::Target, say!(cx.t, Msg::DrillOf, skill = cx.t.drill_title(id))).detail(detail)
        }
        Stop::Test(number) => {
            Row::link(Icon::Flag, cx.t.of(&TestKind::Grade(*number))).detail(test_detail(cx, *number))
        }
    }
}

/// Gives the place of the row of `next`, if that is among them.
pub fn stops(cx: &Cx, ui: &mut Ui, stops: &[(Stop, StopState)], next: Option<&Stop>) -> Option<Rect> {
    let mut place = None;
    for (stop, state) in stops {
        let mut row = Row { is_done: *state == StopState::Done, ..stop_row(cx, stop) };
        if Some(stop) == next {
            row.is_lit = true;
            row.trail = Trail::Words(cx.say(Msg::LessonGo), Style::STRONG.coloured(cx.palette.accent));
            place = Some(Rect::from_min_size(ui.cursor().min, vec2(1.0, 120.0)));
        }
        cx.link(ui, row, CourseCommand::GoTo(stop.clone()));
    }
    place
}

pub fn placement_row(cx: &Cx) -> Row {
    let latest = cx.trainer.progress().grades.sittings_of(TestKind::Placement).next();
    let detail = latest.map_or_else(|| cx.say(Msg::PlacementOffer), |sitting| cx.t.of(sitting));
    Row::link(Icon::Lens, cx.t.of(&TestKind::Placement)).detail(detail)
}
