//! What `play` prints after each typed line: a heading, the boards, and what the learner may do next.

use super::output::{Output, stars};
use super::session;
use super::{sent, text_board};
use crate::activity::drill::Posed;
use crate::activity::exercise::Exercise;
use crate::activity::{BoardView, LessonRun};
use crate::content::lesson::Drill;
use crate::content::puzzle::Filter;
use crate::i18n::{Msg, Texts, say};
use crate::trainer::{Command, PracticeCommand, Screen, Trainer};

/// The heading is printed only when it differs from `last_heading`.
pub fn show(trainer: &mut Trainer, last_heading: &mut String, out: &mut Output) {
    // A drill's summary leads back to a screen that only the window has.
    if !matches!(trainer.screen(), Screen::Lesson | Screen::Puzzle | Screen::Drill | Screen::Homework | Screen::Game) {
        trainer.act(Command::Show(if trainer.drills().run().is_some() { Screen::Puzzle } else { Screen::Lesson }));
    }
    // The terminal shows no clock and has no word for a filter, so neither may leave it without a puzzle.
    if trainer.screen() == Screen::Puzzle {
        trainer.act(PracticeCommand::EndRun);
        if trainer.puzzle_session().puzzle().is_none() {
            trainer.act(PracticeCommand::Filter(Filter::default()));
        }
    }
    trainer.settle();
    session::print_notices(trainer, out);
    if let Some(warning) = trainer.unsaved() {
        out.remark(&warning);
    }
    if matches!(trainer.screen(), Screen::Homework | Screen::Game) {
        last_heading.clear();
        sent::show(trainer, out);
    } else {
        show_exercise(trainer, last_heading, out);
    }
}

fn show_exercise(trainer: &Trainer, last_heading: &mut String, out: &mut Output) {
    let mut heading = String::new();
    let mut views = Vec::new();
    if trainer.screen() == Screen::Puzzle
        && let Some(puzzle) = trainer.puzzle_session().puzzle()
    {
        heading = format!("{} ({})", puzzle.id, puzzle.difficulty);
        views = trainer.exercise().map(Exercise::views).unwrap_or_default();
    } else if trainer.screen() == Screen::Drill
        && let Some(run) = trainer.drills().run()
    {
        let texts = trainer.texts();
        let posed = trainer.drills().posed();
        let state = if posed.is_some() { texts.drill_count(run) } else { texts.drill_result(run) };
        heading = format!("{}  {state}", texts.of(&run.subject));
        views.extend(posed.and_then(Posed::view));
    } else if let Some(run) = lesson_on_screen(trainer) {
        heading = lesson_heading(trainer, run);
        views = run.views();
    }
    out.line("");
    if heading != *last_heading {
        out.line(&heading);
        *last_heading = heading;
    }
    for view in &views {
        out.print(&text_board::draw(view, trainer.texts()));
    }
    for line in lines_under_boards(trainer, &views) {
        if !line.is_empty() {
            out.line(&line);
        }
    }
    out.flush();
}

pub fn lesson_on_screen(trainer: &Trainer) -> Option<&LessonRun> {
    if trainer.screen() == Screen::Lesson { trainer.lesson() } else { None }
}

/// The step with its text, or after the last step the stars and what to study again.
fn lesson_heading(trainer: &Trainer, run: &LessonRun) -> String {
    let texts = trainer.texts();
    let title = trainer.course().title(run.lesson());
    if let Some(exercise) = run.exercise() {
        let count = run.lesson().steps.len();
        let step = say!(texts, Msg::PlayStep, title = title, number = run.index() + 1, count = count);
        return format!("{step}\n{}", texts.of(&exercise.step.text));
    }
    let mut heading = format!("{title}  {}", stars(trainer.progress().stars(run.lesson()).unwrap_or(0)));
    for lesson in trainer.progress().to_study(trainer.curriculum(), run.lesson()) {
        heading += &format!("\n{} {} (lesson {})", texts.get(Msg::SummaryStudy), texts.of(&lesson.title), lesson.id);
    }
    heading
}

fn lines_under_boards(trainer: &Trainer, views: &[BoardView]) -> Vec<String> {
    let texts = trainer.texts();
    let exercise = trainer.exercise();
    let posed = if trainer.screen() == Screen::Drill { trainer.drills().posed() } else { None };
    let mut lines = Vec::new();
    if let Some(posed) = posed {
        lines.push(texts.notes(&posed.notes()));
    } else if let Some(run) = lesson_on_screen(trainer)
        && run.has_failed()
    {
        lines.push(texts.notes(&run.notes()));
    } else if let Some(exercise) = exercise {
        lines.push(texts.notes(&exercise.notes()));
    }
    if let Some(exercise) = exercise {
        if exercise.score.solved {
            lines.push(score_line(exercise, texts));
        } else if exercise.step.drill.is_task() {
            let prompt = posed.map(Posed::prompt).or(lesson_on_screen(trainer).map(LessonRun::prompt));
            lines.push(texts.of(&prompt.unwrap_or_else(|| exercise.prompt())));
            lines.extend(answer_lines(exercise, views, texts));
        } else if matches!(exercise.step.drill, Drill::Game(_)) {
            lines.push(texts.get(Msg::PlayNoLessonGame));
        }
    }
    if !exercise.is_some_and(is_unsolved_task) {
        lines.push(texts.get(Msg::PlayNext));
    }
    lines
}

pub fn is_unsolved_task(exercise: &Exercise) -> bool {
    exercise.step.drill.is_task() && !exercise.score.solved
}

fn score_line(exercise: &Exercise, texts: &Texts) -> String {
    let score = &exercise.score;
    if score.length == 0 {
        stars(score.stars())
    } else {
        say!(texts, Msg::PlayScore, stars = stars(score.stars()), points = score.points_added)
    }
}

fn answer_lines(exercise: &Exercise, views: &[BoardView], texts: &Texts) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, (answer, _)) in (1..).zip(exercise.answers()) {
        lines.push(format!("{number}. {}", texts.of(&answer)));
    }
    if exercise.wants_submit() {
        lines.push(texts.get(Msg::PlayMarks));
    }
    if views.iter().any(|view| view.promoting.is_some()) {
        lines.push(texts.get(Msg::PlayPromote));
    }
    lines
}
