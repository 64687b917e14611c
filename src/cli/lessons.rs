//! `lessons` and `progress`.

use super::output::Output;
use crate::activity::Audit;
use crate::activity::exercise::unexplained_moves;
use crate::content::grades;
use crate::content::lesson::{Curriculum, Drill, Mode};
use crate::i18n::{Msg, say};
use crate::rules::{Difference, Rules, Side};
use crate::search::{self, Rung};
use crate::trainer::{Surroundings, Trainer};
use serde_json::{Map, Value, json};
use std::path::PathBuf;

/// Whose mistakes a lesson off the path is to expect.
const USUAL_RATING: u16 = 1200;

#[derive(clap::Subcommand)]
pub enum LessonsCommand {
    /// The lessons of the course
    List,
    /// Play every step of these files or folders, or of the built-in course
    Check { paths: Vec<PathBuf> },
    /// List the likeliest wrong moves that have neither a plain refutation nor a written reason
    Tempting { paths: Vec<PathBuf> },
}

pub fn run(command: &LessonsCommand, surroundings: Surroundings, out: &mut Output) {
    match command {
        LessonsCommand::List => list(Trainer::new(surroundings).curriculum(), out),
        LessonsCommand::Check { paths } => check(read(paths, &surroundings, out), out),
        LessonsCommand::Tempting { paths } => list_tempting(&read(paths, &surroundings, out), out),
    }
}

/// The lessons that are named, or else those of `--lessons`, or else the built-in ones.
fn read(paths: &[PathBuf], surroundings: &Surroundings, out: &Output) -> Curriculum {
    let paths = if paths.is_empty() { surroundings.lesson_folder.as_slice() } else { paths };
    if paths.is_empty() { Curriculum::built_in() } else { Curriculum::from_paths(paths, out.encoding) }
}

fn list(course: &Curriculum, out: &mut Output) {
    for lesson in &course.lessons {
        let title = out.texts.of(&lesson.title);
        let steps = lesson.steps.len();
        let tasks = lesson.tasks().count();
        let as_black = lesson.tasks().filter(|step| step.drill.side() == Side::Black).count();
        let games = lesson.steps.iter().filter(|step| matches!(step.drill, Drill::Game(_))).count();
        let object = json!({
            "id": lesson.id,
            "title": title,
            "teaches": lesson.teaches,
            "steps": steps,
            "tasks": tasks,
            "chapter": lesson.chapter.as_ref(),
            "tasks_as_black": as_black,
            "games": games,
            "grade": grades::of_lesson(&lesson.id).map(|grade| grade.number),
        });
        out.item(object, |texts| {
            let size = say!(texts, Msg::CliLesson, steps = steps, tasks = tasks);
            format!("{:<16}{title} ({size})", lesson.id)
        });
    }
    report_faults(course, out);
}

fn check(mut course: Curriculum, out: &mut Output) {
    let mut audit = Audit::new(&course.lessons);
    let tasks = audit.tasks_left();
    let bar = out.progress_bar(tasks as u64);
    while audit.tasks_left() > 0 {
        audit.advance();
        bar.set_position((tasks - audit.tasks_left()) as u64);
    }
    bar.finish_and_clear();
    course.faults.append(&mut audit.faults);
    report_faults(&course, out);
    if !out.json {
        let lessons = course.lessons.len();
        let faults = course.faults.len();
        out.line(&say!(out.texts, Msg::CliChecked, lessons = lessons, tasks = tasks, faults = faults));
    }
}

/// A test explains nothing, so it needs no reasons.
fn list_tempting(course: &Curriculum, out: &mut Output) {
    for lesson in course.lessons.iter().filter(|lesson| lesson.mode == Mode::Lesson) {
        let rating = grades::of_lesson(&lesson.id).map_or(Rung::from(USUAL_RATING), |grade| grade.opponent);
        for step in lesson.tasks() {
            let Drill::Play(game, _) = &step.drill else { continue };
            let moves = search::run(async |meter| unexplained_moves(step, rating, meter).await);
            if moves.is_empty() {
                continue;
            }
            let names: Vec<String> = moves.iter().map(|mv| mv.name(Rules::Fide)).collect();
            out.item(json!({"lesson": lesson.id, "step": step.id, "moves": names}), |texts| {
                let written: Vec<String> = moves.iter().map(|&mv| texts.mv(game.position(), mv)).collect();
                format!("{}:{}  {}", lesson.id, step.id, written.join(" "))
            });
        }
    }
    report_faults(course, out);
}

fn report_faults(course: &Curriculum, out: &mut Output) {
    for fault in &course.faults {
        let place = match &fault.step {
            Some(step) => json!({"file": fault.file, "step": step}),
            None => json!({"file": fault.file, "line": fault.line}),
        };
        out.error_at(&out.texts.of(fault), place);
    }
}

pub fn progress(trainer: &Trainer, out: &mut Output) {
    out.remarks(trainer.notices());
    let progress = trainer.progress();
    let mastery = |difference| (progress.mastery.of(difference) * 1000.0).round() / 1000.0;
    let mut differences: Map<String, Value> = Map::new();
    for difference in Difference::ALL {
        differences.insert(difference.id().to_owned(), json!(mastery(difference)));
    }
    let points = progress.points();
    let rating = progress.rating();
    let puzzles = progress.puzzles_solved();
    let steps = progress.steps_done();
    let object = json!({
        "points": points,
        "rating": rating,
        "puzzles_solved": puzzles,
        "steps_done": steps,
        "differences": differences,
        "games": progress.games(),
        "game_rating": progress.game_rating(),
        "days": progress.days(),
        "grade": progress.grades.highest_passed(),
    });
    out.item(object, |texts| {
        let mut lines =
            vec![say!(texts, Msg::CliProgress, points = points, rating = rating, puzzles = puzzles, steps = steps)];
        for difference in Difference::ALL {
            lines.push(format!("{:>4.0}%  {}", mastery(difference) * 100.0, texts.of(&difference)));
        }
        lines.join("\n")
    });
}
