//! What costs this learner most, then the rating, then the 22 differences.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::mastery_columns;
use crate::app::parts::on_screen;
use crate::i18n::{Msg, say};
use crate::rules::Difference;
use crate::trainer::{Command, CourseCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};
use std::cmp::Ordering;

const RATINGS_PLOTTED: usize = 300;
const COSTLIEST_LISTED: usize = 3;
const TRENDS_LISTED: usize = 5;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Progress, draw);
}

fn draw(cx: &Cx) {
    let progress = cx.trainer.progress();
    chrome::place(cx, Msg::ScreenProgress, Some((Msg::Profiles, Command::Show(Screen::Profiles).into())), |ui| {
        cx.card(ui, |ui| costliest(cx, ui));
        trends(cx, ui);
        cx.card(ui, |ui| {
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
        });
        cx.card(ui, |ui| differences(cx, ui));
    });
}

fn costliest(cx: &Cx, ui: &mut Ui) {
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
        let button =
            if index == 0 { Button::main(cx.say(Msg::Practise)) } else { Button::plain(cx.say(Msg::Practise)) };
        let place = Rect::from_center_size(end.center(), vec2(100.0, 44.0));
        cx.button_at(ui, place, button.sends(CourseCommand::Review(Some(difference))));
        ui.add_space(-4.0);
        cx.text(ui, &cx.t.contrast(difference), Style::BODY.sized(14.5));
    }
}

/// Whether the causes of mistakes in the learner's games are becoming rarer.
fn trends(cx: &Cx, ui: &mut Ui) {
    let mistakes = &cx.trainer.progress().mistakes;
    let (games, trends) = mistakes.trends();
    let (cured, all) = mistakes.cured();
    if trends.is_empty() && all == 0 {
        return;
    }
    cx.card(ui, |ui| {
        cx.text(ui, &cx.say(Msg::TrendsTitle), Style::HEADING);
        cx.text(ui, &say!(cx.t, Msg::TrendsCured, cured = cured, count = all), Style::BODY);
        let span = if games == 0 { cx.say(Msg::TrendsWait) } else { say!(cx.t, Msg::TrendsSpan, count = games) };
        cx.text(ui, &span, Style::ASIDE);
        for trend in trends.iter().take(TRENDS_LISTED) {
            let (name, end) = cx.strip(ui, 24.0 * cx.scale).split_left_right_at_fraction(0.55);
            let (key, colour) = match trend.later.cmp(&trend.earlier) {
                Ordering::Less => (Msg::TrendRarer, cx.palette.green),
                Ordering::Equal => (Msg::TrendLevel, cx.palette.faint),
                Ordering::Greater => (Msg::TrendCommoner, cx.palette.accent),
            };
            let change = format!("{} → {}  {}", trend.earlier, trend.later, cx.say(key));
            cx.fit(ui, name, Align2::LEFT_CENTER, &cx.t.of(&trend.cause), Style::BODY);
            cx.fit(ui, end, Align2::RIGHT_CENTER, &change, Style::STRONG.coloured(colour));
        }
    });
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
    let mastery = &cx.trainer.progress().mastery;
    let columns = mastery_columns(ui.available_width(), cx.scale);
    let weak = mastery.weak();
    ui.spacing_mut().item_spacing.y = 0.0;
    for row in Difference::ALL.chunks(columns) {
        let all = cx.strip(ui, 26.0 + 22.0 * cx.scale.max(1.0));
        let size = vec2(all.width() / columns as f32, all.height());
        for (column, &difference) in row.iter().enumerate() {
            let cell = Rect::from_min_size(all.min + vec2(size.x * column as f32, 0.0), size);
            let share = mastery.of(difference) as f32;
            let figure = if mastery.is_met(difference) { format!("{:.0}%", share * 100.0) } else { "–".to_owned() };
            let (response, is_pressed) =
                cx.control(ui, cell, &Button::plain(format!("{}, {figure}", cx.t.of(&difference))));
            cx.glow(ui, &response, cell, 8.0);
            let (words, bar) = cell.shrink2(vec2(6.0, 6.0)).split_top_bottom_at_y(cell.max.y - 11.0);
            let (name, end) = words.split_left_right_at_x(words.max.x - 48.0);
            cx.fit(ui, name, Align2::LEFT_CENTER, &cx.t.of(&difference), Style::BODY);
            cx.fit(ui, end, Align2::RIGHT_CENTER, &figure, Style::ASIDE);
            cx.meter(ui, bar, share, if weak.contains(&difference) { cx.palette.accent } else { cx.palette.green });
            if is_pressed {
                cx.send(CourseCommand::Review(Some(difference)));
            }
        }
    }
}
