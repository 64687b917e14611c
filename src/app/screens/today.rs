//! Today: the week, the next lesson, and a short plan.

use crate::activity::BoardView;
use crate::activity::exercise::Exercise;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::layout::is_roomy;
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::{LeadCard, insights, on_screen, words};
use crate::content::lesson::Lesson;
use crate::content::skills;
use crate::i18n::{Msg, say};
use crate::learner::Settings;
use crate::rules::{Position, Rules, Side};
use crate::trainer::{
    BackupScope, ClassroomCommand, Command, CourseCommand, DailyGoal, Destination, DrillCommand, GamesCommand, Screen,
    Today,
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
        chrome::two_columns(ui, |ui| next_things(cx, ui, &today), |ui| plan(cx, ui, &today));
    });
}

fn next_things(cx: &Cx, ui: &mut Ui, today: &Today) {
    week(cx, ui, today);
    if cx.trainer.unsaved().is_some() {
        let row = Row::link(Icon::Send, cx.say(Msg::QuitBackUp)).detail(cx.say(Msg::UnsavedAbout));
        cx.list(ui, |ui| cx.link(ui, row, Dialog::Backup(BackupScope::Profile)));
    }
    from_others(cx, ui);
    if let Some(lesson) = &today.lesson {
        next_lesson(cx, ui, lesson);
    }
}

fn plan(cx: &Cx, ui: &mut Ui, today: &Today) {
    if !today.plan.is_empty() {
        cx.list(ui, |ui| {
            for &goal in &today.plan {
                plan_row(cx, ui, goal);
            }
        });
    }
    if cx.host.is_fragile && cx.trainer.has_begun() && !cx.trainer.settings().storage_advised {
        storage_advice(cx, ui);
    }
    // A phone's Today keeps to the plan.
    if is_roomy(cx.window) {
        let all = insights::current(cx);
        cx.card(ui, |ui| {
            cx.text(ui, &cx.say(Msg::TrendsTitle), Style::HEADING);
            if all.patterns().next().is_none() {
                cx.text(ui, &cx.t.too_few_games(&all), Style::ASIDE);
            }
            for insight in all.patterns().take(CAUSES_LISTED) {
                insights::cause_row(cx, ui, insight, &all, false);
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

fn next_lesson(cx: &Cx, ui: &mut Ui, lesson: &Lesson) {
    let index = cx.trainer.course().step_to_go_on(lesson);
    let count = lesson.steps.len();
    let is_newcomer = index == 0 && cx.trainer.progress().steps_done() == 0;
    let caption = if is_newcomer {
        say!(cx.t, Msg::LessonSteps, count = count)
    } else if index == 0 {
        say!(cx.t, Msg::TodayNext, count = count)
    } else {
        say!(cx.t, Msg::TodayUnderWay, number = index + 1, count = count)
    };
    let button =
        Button::main(cx.say(if is_newcomer { Msg::LearnStart } else { Msg::LearnOn })).sends(CourseCommand::Learn);
    let card = LeadCard {
        caption,
        title: cx.trainer.course().title(lesson),
        picture_key: format!("{} {index}", lesson.id),
        button,
    };
    card.draw(cx, ui, || lesson_picture(lesson, index));
}

/// The first board among the next few steps, without its marks.
fn lesson_picture(lesson: &Lesson, from_step: usize) -> BoardView {
    let mut steps = lesson.steps.iter().skip(from_step).take(3);
    let view = steps
        .find_map(|step| Exercise::new(step.clone()).views().pop())
        .unwrap_or_else(|| BoardView::of(&Position::start(Rules::Fide).diagram(), Side::White));
    BoardView { marks: Vec::new(), arrows: Vec::new(), ..view }
}

fn plan_row(cx: &Cx, ui: &mut Ui, goal: DailyGoal) {
    let t = cx.t;
    let game = cx.trainer.games().game_under_way();
    let (mut row, command) = match goal {
        DailyGoal::Review { due, mistakes, .. } => {
            let mut topics = Vec::new();
            if mistakes > 0 {
                topics.push(say!(t, Msg::ReviewMistakes, count = mistakes));
            }
            topics.extend(due.iter().take(2 - topics.len()).map(|difference| t.of(&difference)));
            let detail = words::dotted(topics);
            (Row::link(Icon::Again, cx.say(Msg::ReviewTitle)).detail(detail), CourseCommand::Review(None).into())
        }
        DailyGoal::Puzzles { solved, wanted } => {
            let level = say!(t, Msg::PuzzleAbout, difficulty = cx.trainer.progress().rating() / 50 * 50);
            let detail = words::dotted([level, words::filter(cx, cx.trainer.filter())]);
            let row = Row::link(Icon::Target, say!(t, Msg::GoalPuzzles, count = wanted)).detail(detail);
            let trail = Trail::Words(format!("{solved} / {wanted}"), Style::ASIDE.sized(14.0));
            (Row { trail, ..row }, Command::Show(Screen::Puzzle))
        }
        DailyGoal::Drill { done: true } => {
            (Row::link(Icon::Flag, cx.say(Msg::GoalDrill)), Command::Show(Screen::Skills))
        }
        DailyGoal::Drill { done: false } => {
            (words::next_drill_row(cx), DrillCommand::Start(words::next_drill(cx)).into())
        }
        DailyGoal::Openings { due } => {
            let row = Row::link(Icon::Book, cx.say(Msg::ScreenOpenings)).detail(say!(t, Msg::OpeningsDue, count = due));
            (row, Command::Open(Destination::Drill(skills::OPENINGS.to_owned())))
        }
        DailyGoal::Game { .. } => {
            let (opponent, terms) = words::next_game(cx);
            let detail = words::dotted([opponent, terms]);
            let title = cx.say(if game.is_some() { Msg::GoalGameOn } else { Msg::GoalGame });
            (Row::link(Icon::Board, title).detail(detail), GamesCommand::Play.into())
        }
    };
    if goal.is_done() {
        row.is_done = true;
        row.trail = Trail::Words(cx.say(Msg::Done), Style::BODY.sized(14.0).coloured(cx.palette.green));
    }
    cx.link(ui, row, command);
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
