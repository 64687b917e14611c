//! The learner's grade and game rating, what loses their games, their skills, and the 22 differences.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::PlatformRequest;
use crate::app::parts::levels::{self, LevelCell};
use crate::app::parts::{insights, names, on_screen, path, rating};
use crate::content::grades::{self, TestKind};
use crate::content::openings;
use crate::i18n::{Msg, say};
use crate::learner::{Insights, Results};
use crate::rules::Difference;
use crate::trainer::{Command, CourseCommand, FilePurpose, GradesCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Frame, Margin, Rect, Ui, vec2};

const COSTLIEST_LISTED: usize = 3;
const SKILLS_LISTED: usize = 6;
const OPENINGS_LISTED: usize = 6;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Progress, draw);
}

fn draw(cx: &Cx) {
    let insights = &cx.trainer.outlook().insights;
    let has_patterns = insights.patterns().next().is_some();
    let has_habits = !cx.trainer.progress().mastery.costliest().is_empty();
    chrome::place(cx, Msg::ScreenProgress, Some((Msg::Profiles, Command::Show(Screen::Profiles).into())), |ui| {
        let headline = |ui: &mut Ui| {
            cx.list(ui, |ui| grade(cx, ui));
            cx.card(ui, |ui| rating::over_time(cx, ui));
            cx.card(ui, |ui| causes(cx, ui, insights));
            if has_habits {
                cx.card(ui, |ui| costliest_habits(cx, ui, !has_patterns));
            }
        };
        chrome::two_columns(ui, headline, |ui| {
            cx.card(ui, |ui| skills(cx, ui));
            results(cx, ui, insights);
            cx.list(ui, |ui| differences(cx, ui));
            cx.card(ui, |ui| totals(cx, ui));
        });
    });
}

/// The highest that is passed leads to its card, and the one under way to its path.
fn grade(cx: &Cx, ui: &mut Ui) {
    let records = &cx.trainer.progress().grades;
    if let Some(passed) = grades::by_number(records.highest_passed()) {
        let row = Row::link(Icon::Flag, cx.t.of(passed)).detail(cx.say(Msg::GradePassed));
        cx.link(ui, Row { is_done: true, ..row }, GradesCommand::Open(TestKind::Grade(passed.number)));
    }
    let current = records.current();
    if current.number > records.highest_passed() {
        let (done, total) = path::count(cx, current);
        let row = Row::link(Icon::Flag, cx.t.with_grade(Msg::ProgressNoGrade, current.number));
        let trail = Trail::Words(format!("{done} / {total}"), Style::ASIDE.sized(14.0));
        cx.link(ui, Row { trail, ..row.detail(cx.t.of(&current.title)) }, Command::Show(Screen::Course));
    }
}

fn causes(cx: &Cx, ui: &mut Ui, all: &Insights) {
    cx.text(ui, &cx.say(Msg::TrendsTitle), Style::HEADING);
    insights::review_progress(cx, ui);
    let count = all.patterns().count();
    if count == 0 {
        cx.text(ui, &cx.t.too_few_games(all), Style::BODY);
        cx.chips(ui, vec![Button::chip(cx.say(Msg::OpenFile)).sends(PlatformRequest::Pick(FilePurpose::Games))]);
    }
    cx.remember("all causes", |shows_all: &mut bool| {
        *shows_all &= !cx.has_arrived;
        let listed = if *shows_all { count } else { COSTLIEST_LISTED };
        for (index, insight) in all.patterns().take(listed).enumerate() {
            insights::cause_row(cx, ui, insight, all, index == 0);
        }
        if count > listed {
            *shows_all = cx.chips(ui, vec![Button::chip(say!(cx.t, Msg::InsightsAll, count = count))]).is_some();
        }
    });
    let (cured, begun) = cx.trainer.progress().mistakes.cured();
    if begun > 0 {
        cx.text(ui, &say!(cx.t, Msg::TrendsCured, cured = cured, count = begun), Style::ASIDE);
    }
}

fn results(cx: &Cx, ui: &mut Ui, insights: &Insights) {
    let as_side = |side| cx.t.as_side(side);
    if !insights.colours.is_empty() || !insights.openings.is_empty() {
        cx.card(ui, |ui| {
            cx.text(ui, &cx.say(Msg::InsightsByColour), Style::HEADING);
            for &(side, results) in &insights.colours {
                results_row(cx, ui, &as_side(side), results);
            }
            for opening in insights.openings.iter().take(OPENINGS_LISTED) {
                let name = openings::named(&opening.name).map_or(opening.name.clone(), |name| cx.t.of(name));
                results_row(cx, ui, &format!("{} · {name}", as_side(opening.side)), opening.results);
            }
        });
    }
    if !insights.phases.is_empty() {
        cx.card(ui, |ui| {
            cx.text(ui, &cx.say(Msg::InsightsByPhase), Style::HEADING);
            let figure = |&(phase, accuracy)| (names::phase(phase), format!("{accuracy}%"));
            cx.figures(ui, &insights.phases.iter().map(figure).collect::<Vec<_>>());
        });
    }
}

/// Its bar is green for the wins and red for the losses.
fn results_row(cx: &Cx, ui: &mut Ui, name: &str, results: Results) {
    let (words, bar) = {
        let all = cx.strip(ui, 8.0 + 34.0 * cx.scale);
        all.split_top_bottom_at_y(all.max.y - 6.0)
    };
    let (left, right) = words.split_left_right_at_fraction(0.56);
    cx.fit(ui, left, Align2::LEFT_CENTER, name, Style::BODY.sized(14.5));
    cx.fit(ui, right, Align2::RIGHT_CENTER, &cx.t.of(&results), Style::ASIDE);
    let share = |games: usize| games as f32 / results.games() as f32;
    cx.meter(ui, bar, share(results.won), cx.palette.green);
    ui.painter().rect_filled(bar.split_left_right_at_fraction(1.0 - share(results.lost)).1, 3, cx.palette.accent);
}

fn totals(cx: &Cx, ui: &mut Ui) {
    let progress = cx.trainer.progress();
    let counts = [
        (Msg::DaysPractised, progress.days()),
        (Msg::GamesPlayed, progress.games()),
        (Msg::StepsDone, progress.steps_done()),
    ];
    cx.figures(ui, &counts);
    let of_puzzles = [
        (Msg::RunSolved, progress.puzzles_solved() as u64),
        (Msg::Rating, progress.rating().into()),
        (Msg::Total, progress.points()),
    ];
    cx.figures(ui, &of_puzzles);
}

/// With `leads`, the screen's main button is here.
fn costliest_habits(cx: &Cx, ui: &mut Ui, leads: bool) {
    let mastery = &cx.trainer.progress().mastery;
    let costliest = mastery.costliest();
    cx.text(ui, &cx.say(Msg::ProgressCostliest), Style::HEADING);
    for (index, &difference) in costliest.iter().take(COSTLIEST_LISTED).enumerate() {
        let line = cx.strip(ui, 2.0);
        ui.painter().hline(line.x_range(), line.min.y, (1.0, cx.palette.track));
        let all = cx.strip(ui, 44.0 * cx.scale.max(1.0));
        let (words, end) = all.split_left_right_at_x(all.max.x - 100.0);
        let (above, below) = words.with_max_x(words.max.x - 8.0).split_top_bottom_at_fraction(0.56);
        cx.fit(ui, above, Align2::LEFT_CENTER, &cx.t.of(&difference), Style::STRONG);
        let misses = say!(cx.t, Msg::ProgressMisses, count = mastery.misses(difference));
        cx.fit(ui, below, Align2::LEFT_CENTER, &misses, Style::ASIDE);
        let button = if index == 0 && leads {
            Button::main(cx.say(Msg::Practise))
        } else {
            Button::plain(cx.say(Msg::Practise))
        };
        let place = Rect::from_center_size(end.center(), vec2(100.0, 44.0));
        cx.button_at(ui, place, button.sends(CourseCommand::Review(Some(difference))));
        ui.add_space(-4.0);
        cx.text(ui, &cx.t.contrast(difference), Style::BODY.sized(14.5));
    }
}

/// Each folds away once it is known.
fn differences(cx: &Cx, ui: &mut Ui) {
    let mastery = &cx.trainer.progress().mastery;
    let mut listed = Difference::ALL.to_vec();
    listed.retain(|&rule| !mastery.is_met(rule) || mastery.standing(rule).is_weak());
    let total = Difference::ALL.len();
    if path::fold(cx, ui, &cx.say(Msg::ProgressDifferences), (total - listed.len(), total), false) {
        listed = Difference::ALL.to_vec();
    }
    if !listed.is_empty() {
        Frame::new().inner_margin(Margin::symmetric(10, 4)).show(ui, |ui| {
            cx.text(ui, &cx.say(Msg::ProgressPractise), Style::ASIDE);
            levels::grid(cx, ui, listed.into_iter().map(|difference| LevelCell::of_rule(cx, difference)));
        });
    }
}

/// The lowest of those that have been met.
fn skills(cx: &Cx, ui: &mut Ui) {
    let outlook = cx.trainer.outlook();
    let mut met: Vec<_> = outlook.levels.iter().filter(|(_, standing)| standing.is_met()).collect();
    met.sort_by_cached_key(|(_, standing)| standing.level(outlook.today).map(|level| (level * 1000.0) as u32));
    cx.text(ui, &cx.say(Msg::ScreenSkills), Style::HEADING);
    let lowest = met.into_iter().take(SKILLS_LISTED);
    levels::grid(cx, ui, lowest.map(|(skill, standing)| LevelCell::of_skill(cx, skill, standing)));
    cx.chips(ui, vec![Button::chip(cx.say(Msg::SkillsAll)).sends(Command::Show(Screen::Skills))]);
}
