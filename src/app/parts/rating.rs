//! The game rating, and how it has moved.

use crate::app::kit::{Cx, Style};
use crate::i18n::{Msg, say};
use crate::learner::Day;
use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

const GAMES_PLOTTED: usize = 300;
const RECENT_DAYS: i32 = 30;

pub fn over_time(cx: &Cx, ui: &mut Ui) {
    let history = &cx.trainer.progress().game_ratings;
    let Some(latest) = history.last() else {
        cx.text(ui, &cx.say(Msg::ProgressUnrated), Style::ASIDE);
        return;
    };
    let today = cx.trainer.outlook().today;
    let earlier = history.iter().rfind(|point| today.days_since(Day::of(point.at)) > RECENT_DAYS);
    let change = i32::from(latest.rating) - i32::from(earlier.unwrap_or(&history[0]).rating);
    let all = cx.strip(ui, 78.0 * cx.scale);
    let (words, chart) = all.split_left_right_at_fraction(0.42);
    let (figure, captions) = words.split_top_bottom_at_fraction(0.5);
    let (name, trend) = captions.split_top_bottom_at_fraction(0.5);
    cx.fit(ui, figure, Align2::LEFT_CENTER, &latest.rating.to_string(), Style::TITLE);
    cx.fit(ui, name, Align2::LEFT_CENTER, &cx.say(Msg::GameRating), Style::ASIDE);
    cx.announce(format!("{} {}", cx.say(Msg::GameRating), latest.rating));
    if change != 0 {
        let colour = if change > 0 { cx.palette.green } else { cx.palette.faint };
        let text = say!(cx.t, Msg::ProgressChange, change = format!("{change:+}"));
        cx.fit(ui, trend, Align2::LEFT_CENTER, &text, Style::ASIDE.coloured(colour));
    }
    let plotted = &history[history.len().saturating_sub(GAMES_PLOTTED)..];
    plot(cx, ui, chart, &Vec::from_iter(plotted.iter().map(|point| f32::from(point.rating))));
}

fn plot(cx: &Cx, ui: &Ui, area: Rect, ratings: &[f32]) {
    if ratings.len() < 2 {
        return;
    }
    let low = (ratings.iter().copied().fold(f32::MAX, f32::min) / 100.0).floor() * 100.0;
    let high = (ratings.iter().copied().fold(low + 100.0, f32::max) / 100.0).ceil() * 100.0;
    let plot = area.shrink2(vec2(2.0, 11.0)).with_min_x(area.min.x + 44.0);
    let height = |rating: f32| plot.max.y - (rating - low) / (high - low) * plot.height();
    for level in [low, high] {
        ui.painter().hline(plot.x_range(), height(level), (1.0, cx.palette.line));
        let place = Rect::from_min_size(pos2(area.min.x, height(level) - 11.0), vec2(38.0, 22.0));
        cx.fit(ui, place, Align2::RIGHT_CENTER, &level.to_string(), Style::ASIDE.sized(12.0));
    }
    let step = plot.width() / (ratings.len() - 1) as f32;
    let points =
        ratings.iter().enumerate().map(|(index, &rating)| pos2(plot.min.x + step * index as f32, height(rating)));
    ui.painter().line(points.collect(), (2.0, cx.palette.accent));
}
