//! What loses this learner's games, then their figures, their skills and the 22 differences.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Style};
use crate::app::order::PlatformRequest;
use crate::app::parts::levels::{self, LevelCell};
use crate::app::parts::{insights, names, on_screen};
use crate::content::openings;
use crate::i18n::{Msg, say};
use crate::learner::{Insights, Results};
use crate::rules::Difference;
use crate::trainer::{Command, CourseCommand, FilePurpose, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

const RATINGS_PLOTTED: usize = 300;
const COSTLIEST_LISTED: usize = 3;
const SKILLS_LISTED: usize = 6;
const OPENINGS_LISTED: usize = 6;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Progress, draw);
}

fn draw(cx: &Cx) {
    let insights = insights::current(cx);
    let has_patterns = insights.patterns().next().is_some();
    let has_habits = !cx.trainer.progress().mastery.costliest().is_empty();
    chrome::place(cx, Msg::ScreenProgress, Some((Msg::Profiles, Command::Show(Screen::Profiles).into())), |ui| {
        let of_games = |ui: &mut Ui| {
            cx.card(ui, |ui| causes(cx, ui, &insights));
            if has_habits || !has_patterns {
                cx.card(ui, |ui| costliest_habits(cx, ui, !has_patterns));
            }
            results(cx, ui, &insights);
        };
        chrome::two_columns(ui, of_games, |ui| {
            cx.card(ui, |ui| standing(cx, ui));
            cx.card(ui, |ui| skills(cx, ui));
            cx.card(ui, |ui| differences(cx, ui));
        });
    });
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

fn standing(cx: &Cx, ui: &mut Ui) {
    let progress = cx.trainer.progress();
    let figures = [
        (Msg::Total, progress.points()),
        (Msg::Rating, progress.rating().into()),
        (Msg::RunSolved, progress.puzzles_solved() as u64),
        (Msg::StepsDone, progress.steps_done() as u64),
    ];
    cx.figures(ui, &figures);
    let rating = progress.game_rating().map_or("–".to_owned(), |rating| rating.to_string());
    let games = progress.games().to_string();
    let days = progress.days().to_string();
    cx.figures(ui, &[(Msg::GamesPlayed, games), (Msg::GameRating, rating), (Msg::DaysPractised, days)]);
    plot(cx, ui, &progress.ratings[progress.ratings.len().saturating_sub(RATINGS_PLOTTED)..]);
}

/// With `leads`, the screen's main button is here.
fn costliest_habits(cx: &Cx, ui: &mut Ui, leads: bool) {
    let mastery = &cx.trainer.progress().mastery;
    let costliest = mastery.costliest();
    cx.text(ui, &cx.say(Msg::ProgressCostliest), Style::HEADING);
    if costliest.is_empty() {
        cx.text(ui, &cx.say(Msg::ProgressNoHabit), Style::BODY);
        let button = if cx.trainer.has_begun() {
            Button::main(cx.say(Msg::ReviewTitle)).sends(CourseCommand::Review(None))
        } else {
            Button::main(cx.say(Msg::LearnStart)).sends(CourseCommand::Learn)
        };
        cx.buttons(ui, vec![button]);
    }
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

fn plot(cx: &Cx, ui: &mut Ui, ratings: &[f64]) {
    if ratings.len() < 2 {
        return;
    }
    let area = cx.strip(ui, 130.0);
    let low = (ratings.iter().copied().fold(f64::MAX, f64::min) / 100.0).floor() * 100.0;
    let high = (ratings.iter().copied().fold(low + 100.0, f64::max) / 100.0).ceil() * 100.0;
    let plot = area.shrink2(vec2(4.0, 11.0)).with_min_x(area.min.x + 44.0);
    let height = |rating: f64| plot.max.y - ((rating - low) / (high - low)) as f32 * plot.height();
    for level in [low, (low + high) / 2.0, high] {
        ui.painter().hline(plot.x_range(), height(level), (1.0, cx.palette.line));
        let place = Rect::from_min_size(pos2(area.min.x, height(level) - 11.0), vec2(38.0, 22.0));
        cx.fit(ui, place, Align2::RIGHT_CENTER, &level.to_string(), Style::ASIDE.sized(12.0));
    }
    let step = plot.width() / (ratings.len() - 1) as f32;
    let points =
        ratings.iter().enumerate().map(|(index, &rating)| pos2(plot.min.x + step * index as f32, height(rating)));
    ui.painter().line(points.collect(), (2.0, cx.palette.accent));
}

fn differences(cx: &Cx, ui: &mut Ui) {
    cx.text(ui, &cx.say(Msg::ProgressDifferences), Style::HEADING);
    cx.text(ui, &cx.say(Msg::ProgressPractise), Style::ASIDE);
    levels::grid(cx, ui, Difference::ALL.into_iter().map(|difference| LevelCell::of_rule(cx, difference)));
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
