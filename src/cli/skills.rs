//! `skills`, `drill` and `repertoire`.

use super::library::read_games;
use super::output::Output;
use super::session;
use crate::activity::drill::{DrillSubject, DrillTask, TaskChooser};
use crate::content::grades;
use crate::content::skills::{self, SkillKind};
use crate::i18n::{Msg, say};
use crate::learner::{Day, Progress, SkillLevels};
use crate::notation::fen;
use crate::rules::{Difference, Rules, Side};
use crate::trainer::{DrillCommand, Trainer};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum RepertoireCommand {
    /// Add the lines of a PGN file, with its variations; `-` reads standard input
    Add {
        file: PathBuf,
        /// The learner's side in them
        #[arg(long, ignore_case = true)]
        side: Colour,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Colour {
    White,
    Black,
}

fn print_skill(skill: Value, out: &mut Output) {
    let level = skill["level"].as_f64().map_or("–".to_owned(), |level| format!("{:.0}%", level * 100.0));
    let word = |field: &str| skill[field].as_str().unwrap_or_default().to_owned();
    let line = format!("{level:>4}  {:<22}{}", word("id"), word("title"));
    let is_due = skill["due"] == true;
    out.item(skill, |texts| if is_due { format!("{line} · {}", texts.get(Msg::SkillDue)) } else { line });
}

pub fn list(trainer: &Trainer, out: &mut Output) {
    let outlook = trainer.outlook();
    let progress = trainer.progress();
    let rounded = |level: Option<f64>| level.map(|level| (level * 1000.0).round() / 1000.0);
    for difference in Difference::ALL {
        let standing = progress.mastery.standing(difference);
        let lesson = trainer.course().lesson_on(difference).map(|lesson| &lesson.id);
        let skill = json!({
            "id": difference.id(),
            "title": out.texts.of(&difference),
            "kind": "rule",
            "grade": lesson.and_then(|id| grades::of_lesson(id)).map_or(1, |grade| grade.number),
            "lesson": lesson,
            "level": rounded(standing.level(outlook.today)),
            "due": standing.is_due(outlook.today),
        });
        print_skill(skill, out);
    }
    for (skill, standing) in outlook.levels.iter() {
        let skill = json!({
            "id": skill.id,
            "title": out.texts.of(&skill.title),
            "kind": skill.kind.as_ref(),
            "grade": skill.grade,
            "lesson": skill.lesson,
            "level": rounded(standing.level(outlook.today)),
            "due": outlook.is_due(skill, standing),
            "passed": progress.skills.record(&skill.id).passed,
        });
        print_skill(skill, out);
    }
}

fn describe(task: &DrillTask) -> Option<Value> {
    if let Some(start) = task.ending() {
        let aim = if task.skill()?.finish?.wants_draw() { "hold" } else { "convert" };
        return Some(json!({"id": task.id(), "fen": fen::write(&start.position), "aim": aim, "moves": start.moves}));
    }
    let puzzle = &task.puzzle()?.puzzle;
    let keys: Vec<&String> = puzzle.line.iter().take(1).chain(&puzzle.also).collect();
    Some(json!({
        "id": puzzle.id,
        "fen": puzzle.fen,
        "aim": puzzle.aim.as_ref(),
        "keys": keys,
        "line": puzzle.line,
        "difficulty": puzzle.difficulty,
    }))
}

/// One drill after another, until there are `count` tasks or no more new ones.
pub fn drill(id: &str, seed: u64, count: usize, out: &mut Output) {
    let is_opening = skills::by_id(id).is_some_and(|skill| skill.kind == SkillKind::Opening);
    if is_opening || Difference::from_id(id).is_some() {
        return out.error(&say!(out.texts, Msg::DrillUnlisted, text = id));
    }
    let Some(subject) = DrillSubject::shared(id) else {
        return out.error(&say!(out.texts, Msg::NoSuchSkill, text = id));
    };
    let progress = Progress::default();
    let today = Day::default();
    let levels = SkillLevels::of(&progress.skills, std::iter::empty(), today);
    let random = fastrand::Rng::with_seed(seed);
    let mut chooser = TaskChooser { progress: &progress, levels: &levels, today, random, drawn: Default::default() };
    let drills = std::iter::repeat_with(|| chooser.first_tasks(&subject)).take_while(|tasks| !tasks.is_empty());
    for task in drills.flatten().take(count).filter_map(|task| describe(&task)) {
        let line =
            format!("{}  {}", task["fen"].as_str().unwrap_or_default(), task["aim"].as_str().unwrap_or_default());
        out.item(task, |_| line);
    }
}

pub fn repertoire(trainer: &Trainer, out: &mut Output) {
    for set in trainer.progress().repertoire.all_sets() {
        for line in &set.lines {
            let name = out.texts.of(&line.name);
            let moves: Vec<_> = line.game.moves().iter().map(|mv| mv.name(Rules::Fide)).collect();
            let mut object = json!({"set": set.id, "side": set.side.id(Rules::Fide), "name": name, "moves": moves});
            if !line.start().is_opening(Rules::Fide) {
                object["fen"] = fen::write(line.start()).into();
            }
            out.item(object, |texts| {
                format!("{:<14}{name}  {}", set.id, texts.numbered_line(line.start(), line.game.moves()))
            });
        }
    }
}

pub fn add_lines(path: &Path, colour: Colour, trainer: &mut Trainer, out: &mut Output) {
    let Some(records) = read_games(path, out) else { return };
    let side = match colour {
        Colour::White => Side::White,
        Colour::Black => Side::Black,
    };
    if records.iter().any(|record| record.start.rules() != Rules::Fide) {
        out.error(&out.texts.get(Msg::LinesOnlyFide));
    }
    if let Err(cause) = trainer.try_act(DrillCommand::AddLines(records, side)) {
        return out.error(&cause);
    }
    if session::save(trainer, out) {
        let added = trainer.drills().lines_added();
        out.item(json!({"added": added}), |texts| say!(texts, Msg::LinesAdded, count = added));
    }
}
