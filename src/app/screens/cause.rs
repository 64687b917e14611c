//! One cause of the learner's mistakes, with the positions in which it came up.

use crate::activity::{BoardView, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Style};
use crate::app::parts::gallery::{self, Exhibit};
use crate::app::parts::{insights, on_screen};
use crate::i18n::{Msg, say};
use crate::learner::Occurrence;
use crate::notation::{fen, read_move};
use crate::trainer::{AnalysisCommand, Command, Destination, Screen};
use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Cause, draw);
}

fn draw(cx: &Cx) {
    let Some(cause) = cx.trainer.analysis().cause() else { return };
    let all = &cx.trainer.outlook().insights;
    let mut buttons = Vec::new();
    if let Some(lesson) = cx.trainer.course().lesson_against(cause) {
        buttons
            .push(Button::plain(cx.say(Msg::CauseLesson)).sends(Command::Open(Destination::Lesson(lesson.id.clone()))));
    }
    buttons.push(Button::main(cx.say(Msg::Practise)).sends(Command::Practise(cause)));
    chrome::wide_page(cx, &cx.t.of(&cause), buttons, |ui| {
        let Some(insight) = all.causes.iter().find(|insight| insight.cause == cause) else { return };
        cx.card(ui, |ui| {
            cx.news(ui, &cx.t.frequency(insight, all), Style::STRONG);
            cx.text(ui, &say!(cx.t, Msg::InsightsLost, points = insight.lost), Style::ASIDE);
            insights::trend(cx, ui, insight);
        });
        cx.text(ui, &cx.say(Msg::InsightsPositions), Style::ASIDE);
        let occurrences = &insight.occurrences;
        gallery::draw(cx, ui, occurrences.len(), |index| exhibit(cx, &occurrences[index]));
    });
}

/// The position before the mistake, with an arrow for it.
fn exhibit(cx: &Cx, Occurrence { game, against, mistake }: &Occurrence) -> Option<Exhibit> {
    let before = fen::position(&mistake.fen).ok()?;
    let played = read_move(&before, &mistake.played).ok()?;
    let mut view = BoardView::of(&before.diagram(), before.turn());
    view.point(played, Tone::Bad);
    Some(Exhibit {
        view,
        title: cx.t.numbered_line(&before, &[played]),
        detail: if against.is_empty() { String::new() } else { say!(cx.t, Msg::InsightsAgainst, name = against) },
        order: AnalysisCommand::OpenMistake(game.clone(), mistake.ply).into(),
    })
}
