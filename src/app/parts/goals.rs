//! The goals of today's plan, each with its reason.

use super::{LeadCard, path, words};
use crate::activity::BoardView;
use crate::activity::exercise::Exercise;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::content::drills::{endings_of, puzzles_of};
use crate::content::lesson::Lesson;
use crate::content::{grades, skills};
use crate::i18n::{Msg, say};
use crate::rules::{Position, Rules, Side};
use crate::trainer::{Command, CourseCommand, Destination, GamesCommand, Goal, PlannedGoal, Stop};
use bevy_egui::egui::Ui;

fn review_reason(cx: &Cx) -> String {
    let review = cx.trainer.review_to_do();
    if let Some(left) = review.left {
        return say!(cx.t, Msg::TodayTasksLeft, count = left);
    }
    let mut topics = Vec::new();
    if review.mistakes > 0 {
        topics.push(say!(cx.t, Msg::ReviewMistakes, count = review.mistakes));
    }
    if !review.rules.is_empty() {
        topics.push(say!(cx.t, Msg::TodayRulesDue, count = review.rules.iter().count()));
    }
    words::dotted(topics)
}

fn remedy_reason(cx: &Cx, drill: &str) -> String {
    let outlook = cx.trainer.outlook();
    match outlook.insights.patterns().find(|insight| skills::drill_against(insight.cause) == Some(drill)) {
        Some(insight) => say!(cx.t, Msg::TodayInGames, text = cx.t.frequency(insight, &outlook.insights)),
        None => cx.say(Msg::DrillWeak),
    }
}

fn stop_row(cx: &Cx, stop: &Stop, is_part: bool) -> Row {
    let row = path::stop_row(cx, stop);
    let grade = match stop {
        Stop::Lesson(id) => grades::of_lesson(id),
        Stop::Game(_) | Stop::Drill(_) => Some(cx.trainer.progress().grades.current()),
        Stop::Test(_) => None,
    };
    let grade = grade.map(|grade| cx.t.with_grade(Msg::GradeName, grade.number)).unwrap_or_default();
    let detail = match stop {
        _ if is_part => cx.say(Msg::TodayPart),
        Stop::Drill(_) => cx.say(Msg::DrillNext),
        Stop::Lesson(_) | Stop::Game(_) | Stop::Test(_) => row.detail.clone(),
    };
    row.detail(words::dotted([grade, detail]))
}

fn describe(cx: &Cx, goal: &Goal) -> Row {
    let drill_row = |id: &str| Row::link(Icon::Target, say!(cx.t, Msg::DrillOf, skill = cx.t.drill_title(id)));
    match goal {
        Goal::Review => Row::link(Icon::Again, cx.say(Msg::ReviewTitle)).detail(review_reason(cx)),
        Goal::Openings => {
            let reason = say!(cx.t, Msg::OpeningsDue, count = cx.trainer.outlook().openings_due);
            Row::link(Icon::Book, cx.say(Msg::ScreenOpenings)).detail(reason)
        }
        Goal::Refresh(id) => drill_row(id).detail(cx.say(Msg::DrillDue)),
        Goal::Remedy(id) => drill_row(id).detail(remedy_reason(cx, id)),
        Goal::Spare(id) => drill_row(id).detail(cx.say(Msg::DrillNext)),
        Goal::Path(stop) => stop_row(cx, stop, false),
        Goal::PartOfLesson(id, _) => stop_row(cx, &Stop::Lesson(id.clone()), true),
        Goal::Game => {
            let (opponent, terms) = words::next_game(cx);
            match cx.trainer.games().game_under_way() {
                Some(_) => Row::link(Icon::Board, cx.say(Msg::GoalGameOn)).detail(words::dotted([opponent, terms])),
                None => Row::link(Icon::Board, cx.say(Msg::GoalGame))
                    .detail(words::dotted([cx.say(Msg::TodayGameWhy), opponent])),
            }
        }
    }
}

fn command(goal: &Goal) -> Command {
    if let Some(stop) = goal.stop() {
        CourseCommand::GoTo(stop).into()
    } else if let Some(id) = goal.drill() {
        Command::Open(Destination::Drill(id.to_owned()))
    } else if *goal == Goal::Review {
        CourseCommand::Review(None).into()
    } else {
        GamesCommand::Play.into()
    }
}

pub fn row(cx: &Cx, ui: &mut Ui, planned: &PlannedGoal, is_done: bool) {
    let mut row = describe(cx, &planned.goal);
    if is_done {
        row.is_done = true;
        row.detail.clear();
        row.trail = Trail::Words(cx.say(Msg::Done), Style::BODY.sized(14.0).coloured(cx.palette.green));
    } else {
        row.trail = Trail::Words(say!(cx.t, Msg::AboutMinutes, count = planned.minutes), Style::ASIDE);
    }
    cx.link(ui, row, command(&planned.goal));
}

pub fn stop_card(cx: &Cx, ui: &mut Ui, stop: Stop) {
    lead_card(cx, ui, &PlannedGoal { minutes: cx.trainer.minutes_for(&stop), goal: Goal::Path(stop) });
}

pub fn lead_card(cx: &Cx, ui: &mut Ui, planned: &PlannedGoal) {
    let row = describe(cx, &planned.goal);
    let lesson = match planned.goal.stop() {
        Some(Stop::Lesson(id)) => cx.trainer.curriculum().lesson(&id),
        Some(_) | None => None,
    };
    let step = lesson.map_or(0, |lesson| cx.trainer.course().step_to_go_on(lesson));
    let label = match lesson {
        Some(_) if cx.trainer.progress().steps_done() == 0 => Msg::LearnStart,
        Some(_) => Msg::LearnOn,
        None => Msg::StopStart,
    };
    let card = LeadCard {
        caption: say!(cx.t, Msg::AboutMinutes, count = planned.minutes),
        title: row.title,
        reason: row.detail,
        picture_key: format!("{:?} {step}", planned.goal),
        button: Button::main(cx.say(label)).sends(command(&planned.goal)),
    };
    card.draw(cx, ui, || {
        let view = lesson.and_then(|lesson| lesson_picture(lesson, step));
        let view = view.or_else(|| drill_picture(planned.goal.drill()?));
        view.unwrap_or_else(|| BoardView::of(&Position::start(Rules::Fide).diagram(), Side::White))
    });
}

/// The first board among the next few steps, without its marks.
fn lesson_picture(lesson: &Lesson, from_step: usize) -> Option<BoardView> {
    let view =
        lesson.steps.iter().skip(from_step).take(3).find_map(|step| Exercise::new(step.clone()).views().pop())?;
    Some(BoardView { marks: Vec::new(), arrows: Vec::new(), ..view })
}

fn drill_picture(id: &str) -> Option<BoardView> {
    let position = match puzzles_of(id).first() {
        Some(entry) => entry.puzzle.setting()?.0,
        None => endings_of(id).into_iter().next()?.position,
    };
    Some(BoardView::of(&position.diagram(), position.turn()))
}
