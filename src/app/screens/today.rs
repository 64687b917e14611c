//! Today: the week, and a plan that fits the learner's minutes.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::layout::{TOUCH, is_roomy};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::{goals, insights, on_screen, path, rating, words};
use crate::content::grades::TestKind;
use crate::i18n::{Msg, say};
use crate::learner::Settings;
use crate::trainer::{
    BackupScope, ClassroomCommand, Command, CourseCommand, GamesCommand, GradesCommand, Screen, Stop, Today,
};
use bevy::prelude::App;
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

const CAUSES_LISTED: usize = 3;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Today, draw);
}

fn draw(cx: &Cx) {
    let today = cx.trainer.plan_for_today();
    chrome::place(cx, Msg::ScreenToday, Some((Msg::Settings, Dialog::Settings.into())), |ui| {
        if !cx.trainer.profile().name().is_empty() {
            let place = cx.strip(ui, 20.0 * cx.scale);
            let name = cx.trainer.profile().name();
            cx.fit(ui, place.shrink2(vec2(4.0, 0.0)), Align2::LEFT_CENTER, name, Style::ASIDE.sized(15.0));
        }
        chrome::two_columns(ui, |ui| plan(cx, ui, &today), |ui| beside_the_plan(cx, ui));
    });
}

fn plan(cx: &Cx, ui: &mut Ui, today: &Today) {
    week(cx, ui, today);
    if cx.trainer.unsaved().is_some() {
        let row = Row::link(Icon::Send, cx.say(Msg::QuitBackUp)).detail(cx.say(Msg::UnsavedAbout));
        cx.list(ui, |ui| cx.link(ui, row, Dialog::Backup(BackupScope::Profile)));
    }
    from_others(cx, ui);
    let lead = today.plan.iter().position(|(_, is_done)| !is_done);
    if !today.plan.is_empty() {
        minutes(cx, ui, today);
    }
    if let Some(index) = lead {
        goals::lead_card(cx, ui, &today.plan[index].0);
    } else if let Some(stop) = cx.trainer.course().next_stop() {
        goals::stop_card(cx, ui, stop);
    }
    let others: Vec<_> = today.plan.iter().enumerate().filter(|(index, _)| Some(*index) != lead).collect();
    if !others.is_empty() {
        cx.list(ui, |ui| {
            for (_, (planned, is_done)) in others {
                goals::row(cx, ui, planned, *is_done);
            }
        });
    }
    if !cx.trainer.has_begun() || cx.trainer.grades().test_under_way(TestKind::Placement).is_some() {
        cx.list(ui, |ui| cx.link(ui, path::placement_row(cx), GradesCommand::Open(TestKind::Placement)));
    }
    if let Some(stop) = cx.trainer.grades().grade_under_test().map(Stop::Test)
        && today.plan.iter().all(|(planned, _)| planned.goal.stop().as_ref() != Some(&stop))
    {
        cx.list(ui, |ui| cx.link(ui, path::stop_row(cx, &stop), CourseCommand::GoTo(stop)));
    }
}

fn minutes(cx: &Cx, ui: &mut Ui, today: &Today) {
    let mut room = cx.strip(ui, TOUCH);
    let label = say!(cx.t, Msg::TodayMinutes, count = cx.trainer.settings().minutes);
    chrome::chip_at_end(cx, ui, &mut room, label, Dialog::Minutes);
    let (left, style) = match today.minutes_left() {
        0 => (cx.say(Msg::TodayDone), Style::STRONG.coloured(cx.palette.green)),
        count => (say!(cx.t, Msg::TodayLeft, count = count), Style::STRONG),
    };
    cx.fit(ui, room.shrink2(vec2(4.0, 0.0)), Align2::LEFT_CENTER, &left, style);
    cx.announce(left);
}

fn beside_the_plan(cx: &Cx, ui: &mut Ui) {
    if cx.host.is_fragile && cx.trainer.has_begun() && !cx.trainer.settings().storage_advised {
        storage_advice(cx, ui);
    }
    // A phone's Today keeps to the plan.
    if is_roomy(cx.window) {
        let all = &cx.trainer.outlook().insights;
        cx.card(ui, |ui| path::standing(cx, ui, cx.trainer.progress().grades.current()));
        if cx.trainer.progress().game_rating().is_some() {
            cx.card(ui, |ui| rating::over_time(cx, ui));
        }
        cx.card(ui, |ui| {
            cx.text(ui, &cx.say(Msg::TrendsTitle), Style::HEADING);
            if all.patterns().next().is_none() {
                cx.text(ui, &cx.t.too_few_games(all), Style::ASIDE);
            }
            for insight in all.patterns().take(CAUSES_LISTED) {
                insights::cause_row(cx, ui, insight, all, false);
            }
        });
    }
}

fn week(cx: &Cx, ui: &mut Ui, today: &Today) {
    let all = cx.strip(ui, 38.0 + 20.0 * cx.scale);
    let names = cx.say(Msg::Weekdays);
    let count = today.week.iter().filter(|&&practised| practised).count();
    let response = ui.interact(all, ui.id().with("week"), egui::Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Label, true, say!(cx.t, Msg::WeekDays, count = count))
    });
    let width = all.width() / 7.0;
    for (index, (name, practised)) in names.split(' ').zip(today.week).enumerate() {
        let centre = pos2(all.min.x + width * (index as f32 + 0.5), all.min.y + 17.0);
        let is_today = index == today.weekday;
        if practised {
            ui.painter().circle_filled(centre, 16.0, cx.palette.green);
            cx.icon(ui, Rect::from_center_size(centre, Vec2::splat(17.0)), Icon::Tick, Color32::WHITE);
        } else if is_today {
            ui.painter().circle(centre, 15.0, cx.palette.card, (2.0, cx.palette.accent));
        } else {
            ui.painter().circle_filled(centre, 16.0, cx.palette.track);
        }
        let place =
            Rect::from_x_y_ranges(centre.x - width / 2.0..=centre.x + width / 2.0, all.min.y + 37.0..=all.max.y);
        let style = if is_today { Style::STRONG.sized(13.0).coloured(cx.palette.accent) } else { Style::ASIDE };
        cx.fit(ui, place, Align2::CENTER_CENTER, name, style);
    }
}

/// What a teacher or a friend is waiting for.
fn from_others(cx: &Cx, ui: &mut Ui) {
    let mut rows = Vec::new();
    for homework in cx.trainer.classroom().homework_to_do() {
        let done = homework.items().iter().filter(|item| cx.trainer.classroom().item_result(item).is_done()).count();
        let trail = Trail::Words(format!("{done} / {}", homework.items().len()), Style::ASIDE.sized(14.0));
        let detail = cx.say(if cx.trainer.classroom().is_finished(homework) {
            Msg::HomeworkHandIn
        } else {
            Msg::ScreenHomework
        });
        let row = Row::link(Icon::List, cx.trainer.classroom().homework_title(homework.title())).detail(detail);
        rows.push((Row { trail, ..row }, Command::from(ClassroomCommand::OpenHomework(homework.id()))));
    }
    for game in cx.trainer.games().link_games() {
        let (title, detail) = words::game_link(cx, game);
        rows.push((Row::link(Icon::Send, title).detail(detail), GamesCommand::Open(game.id.clone()).into()));
    }
    if !rows.is_empty() {
        cx.list(ui, |ui| {
            for (row, command) in rows {
                cx.announce(words::dotted([row.title.clone(), row.detail.clone()]));
                cx.link(ui, row, command);
            }
        });
    }
}

fn storage_advice(cx: &Cx, ui: &mut Ui) {
    cx.card(ui, |ui| {
        cx.text(ui, &cx.say(Msg::StorageTitle), Style::STRONG);
        cx.text(ui, &cx.say(Msg::StorageAdvice), Style::BODY);
        let advised = Settings { storage_advised: true, ..cx.trainer.settings().clone() };
        let mut buttons = vec![
            Button::chip(cx.say(Msg::Backup)).sends(Dialog::Backup(BackupScope::Profile)),
            Button::chip(cx.say(Msg::Understood)).sends(Command::Settings(Box::new(advised))),
        ];
        if cx.host.can_install {
            buttons.insert(0, Button::chip(cx.say(Msg::Install)).sends(PlatformRequest::Install));
        }
        cx.chips(ui, buttons);
    });
}
