//! The path of the learner's grade, and the list of all seven.

use crate::activity::grade_test::TEST_POSITIONS;
use crate::app::chrome;
use crate::app::kit::{Cx, Icon, Row, Style};
use crate::app::layout::is_roomy;
use crate::app::order::Dialog;
use crate::app::parts::{goals, on_screen, path};
use crate::content::grades::{self, Grade, TestKind};
use crate::i18n::{Msg, say};
use crate::trainer::{Command, GradesCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align, Ui};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Course, draw_own_grade);
    on_screen(app, Screen::Grades, draw_all_grades);
}

fn draw_own_grade(cx: &Cx) {
    let grade = cx.trainer.progress().grades.current();
    let action = (Msg::ScreenGrades, Command::Show(Screen::Grades).into());
    chrome::place(cx, Msg::ScreenCourse, Some(action), |ui| {
        let overview = |ui: &mut Ui| {
            cx.card(ui, |ui| {
                path::standing(cx, ui, grade);
                let rating = u16::from(grade.opponent);
                cx.text(ui, &say!(cx.t, Msg::GradeAsks, count = TEST_POSITIONS, rating = rating), Style::ASIDE);
            });
            if is_roomy(cx.window)
                && let Some(stop) = cx.trainer.course().next_stop()
            {
                goals::stop_card(cx, ui, stop);
            }
            cx.list(ui, |ui| {
                let row = Row::link(Icon::Book, cx.say(Msg::ScreenChapters)).detail(cx.say(Msg::ChaptersAbout));
                cx.link(ui, row, Command::Show(Screen::Chapters));
            });
        };
        chrome::two_columns(ui, overview, |ui| {
            cx.list(ui, |ui| own_path(cx, ui, grade));
            cx.list(ui, |ui| cx.link(ui, Row::link(Icon::List, cx.say(Msg::RulesTitle)), Dialog::Rules));
        });
    });
}

fn own_path(cx: &Cx, ui: &mut Ui, grade: &Grade) {
    let stops = cx.trainer.course().path(grade);
    let open = cx.trainer.course().open_stops();
    let next = open.iter().find(|next| stops.iter().any(|(stop, _)| stop == *next));
    if let Some(place) = path::stops(cx, ui, &stops, next)
        && cx.has_arrived
        && !ui.clip_rect().contains_rect(place)
    {
        ui.scroll_to_rect(place, Some(Align::Center));
    }
}

fn draw_all_grades(cx: &Cx) {
    chrome::page(cx, &cx.say(Msg::ScreenGrades), Vec::new(), |ui| {
        cx.list(ui, |ui| cx.link(ui, path::placement_row(cx), GradesCommand::Open(TestKind::Placement)));
        for grade in grades::all() {
            let (done, total) = path::count(cx, grade);
            let is_passed = grade.number <= cx.trainer.progress().grades.highest_passed();
            cx.list(ui, |ui| {
                if path::fold(cx, ui, &cx.t.of(grade), (if is_passed { total } else { done }, total), false) {
                    // Whoever opens another grade most often wants its test.
                    let mut stops = cx.trainer.course().path(grade);
                    stops.rotate_right(1);
                    path::stops(cx, ui, &stops, None);
                }
            });
        }
        cx.text(ui, &cx.say(Msg::GradesAbout), Style::ASIDE);
    });
}
