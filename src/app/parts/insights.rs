//! What loses the learner's games, for the places that tell of it.

use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::TOUCH;
use crate::i18n::{Msg, say};
use crate::learner::{CauseInsight, Insights};
use crate::trainer::{AnalysisCommand, Command};
use bevy_egui::egui::{Align2, Ui, vec2};

const PRACTISE_WIDTH: f32 = 84.0;

/// Nothing once all the learner's games are reviewed.
pub fn review_progress(cx: &Cx, ui: &mut Ui) {
    let own_games = cx.trainer.own_games();
    let left = own_games.unreviewed().count();
    if left == 0 {
        return;
    }
    let count = own_games.count();
    cx.text(ui, &say!(cx.t, Msg::InsightsReviewing, done = count - left, count = count), Style::ASIDE);
    let bar = cx.strip(ui, 6.0);
    cx.meter(ui, bar, (count - left) as f32 / count as f32, cx.palette.green);
}

pub fn trend(cx: &Cx, ui: &mut Ui, insight: &CauseInsight) {
    let Some(trend) = insight.trend else { return };
    let style = match trend.is_clear() {
        true if trend.later < trend.earlier => Style::ASIDE.coloured(cx.palette.green),
        true => Style::ASIDE.coloured(cx.palette.accent),
        false => Style::ASIDE,
    };
    cx.text(ui, &cx.t.of(&trend), style);
}

/// A cause with its cost as a bar. It leads to its positions, and its button to practice.
pub fn cause_row(cx: &Cx, ui: &mut Ui, insight: &CauseInsight, all: &Insights, is_main: bool) {
    let name = cx.t.of(&insight.cause);
    let frequency = cx.t.frequency(insight, all);
    let line = cx.strip(ui, 1.0);
    ui.painter().hline(line.x_range(), line.min.y, (1.0, cx.palette.track));
    let rect = cx.strip(ui, 14.0 + 42.0 * cx.scale.max(1.0));
    let (left, right) = rect.split_left_right_at_x(rect.max.x - PRACTISE_WIDTH - 10.0);
    let (response, is_pressed) = cx.control(ui, left, &Button::plain(format!("{name}, {frequency}")));
    cx.glow(ui, &response, left, 8.0);
    if is_pressed {
        cx.send(AnalysisCommand::ShowCause(insight.cause));
    }
    cx.announce(format!("{name}, {frequency}"));
    let (words, bar) = left.split_top_bottom_at_y(left.max.y - 7.0);
    let (above, below) = words.with_max_y(words.max.y - 4.0).split_top_bottom_at_fraction(0.55);
    cx.fit(ui, above, Align2::LEFT_CENTER, &format!("{name} ›"), Style::STRONG);
    cx.fit(ui, below, Align2::LEFT_CENTER, &frequency, Style::ASIDE);
    let costliest = all.patterns().next().map_or(insight.lost, |first| first.lost);
    cx.meter(ui, bar, insight.lost as f32 / costliest.max(1) as f32, cx.palette.accent);
    let button = if is_main { Button::main(cx.say(Msg::Practise)) } else { Button::plain(cx.say(Msg::Practise)) };
    let place = Align2::RIGHT_CENTER.align_size_within_rect(vec2(PRACTISE_WIDTH, TOUCH), right);
    cx.button_at(ui, place, button.sends(Command::Practise(insight.cause)));
    trend(cx, ui, insight);
}
