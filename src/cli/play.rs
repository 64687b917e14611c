//! Lessons and puzzles in the terminal: the same trainer as the window's, with text boards and typed answers.

use super::output::{Output, input_lines};
use super::{backup, sent, session, text_board};
use crate::activity::exercise::Exercise;
use crate::activity::sandbox::Opponent;
use crate::activity::{BoardView, Input, Note};
use crate::content::lesson::Drill;
use crate::content::puzzle::Filter;
use crate::i18n::say;
use crate::notation::{Limit, fold};
use crate::trainer::{BackupScope, Command, Delivery, Screen, Surroundings, Target, Task, Trainer};

pub fn stars(count: u8) -> String {
    (0..3).map(|index| if index < count { '★' } else { '☆' }).collect()
}

pub fn run(surroundings: Surroundings, mut target: Target, out: &mut Output) {
    out.json = false;
    let Some(mut trainer) = session::open_trainer(surroundings, out) else { return };
    for fault in &trainer.course().faults {
        out.remark(&trainer.texts().of(fault));
    }
    if matches!(target, Target::Fen(_)) {
        out.remark(&trainer.texts().get("play-no-sandbox"));
        target = Target::Resume;
    }
    let was_on_a_puzzle = trainer.screen() == Screen::Puzzle;
    if target != Target::Resume {
        if let Err(cause) = trainer.open(&target) {
            return out.bad(&cause, serde_json::json!({}));
        }
        trainer.settle();
    }
    let is_by_messages = trainer.game().is_some_and(|game| game.setup().opponent == Opponent::Link);
    match trainer.screen() {
        Screen::Homework => {}
        Screen::Game if is_by_messages && target != Target::Resume => {}
        Screen::Lesson | Screen::Puzzle if !matches!(target, Target::Resume | Target::File(_)) => {}
        _ => {
            out.remarks((target != Target::Resume).then(|| trainer.texts().get("play-no-sandbox")).as_slice());
            trainer.act(Command::Show(if was_on_a_puzzle { Screen::Puzzle } else { Screen::Lesson }));
        }
    }
    out.line(&trainer.texts().get("play-help"));
    if trainer.screen() == Screen::Homework
        && let Some(index) = trainer.open_item(0)
    {
        sent::homework(&mut trainer, out);
        trainer.act(Command::DoItem(index));
    }
    let mut heading = String::new();
    show(&mut trainer, &mut heading, out);
    let mut lines = input_lines(Limit::Move.max(), out.encoding);
    for line in lines.by_ref().take_while(|line| !is_quit(line)) {
        obey(&mut trainer, fold(&line).trim(), out);
        show(&mut trainer, &mut heading, out);
    }
    quit(&mut trainer, lines, out);
}

fn is_quit(line: &str) -> bool {
    matches!(line.trim(), "quit" | "exit" | "退出")
}

/// While something is not saved, it asks for a file to back up to.
fn quit(trainer: &mut Trainer, mut lines: impl Iterator<Item = String>, out: &mut Output) {
    while trainer.save_all().is_err() {
        out.line(&trainer.texts().get("play-unsaved"));
        out.flush();
        let Some(line) = lines.next().filter(|line| !is_quit(line)) else {
            session::save(trainer, out);
            return;
        };
        let file = line.trim();
        if file.is_empty() {
            continue;
        }
        trainer.act(Command::BackUp(BackupScope::Device, Delivery::File));
        trainer.settle();
        out.remarks(&trainer.take_notices());
        if trainer.take_outgoing().is_some_and(|backup| backup::write_file(file.as_ref(), &backup.text, out)) {
            return out.line(&say!(out.texts, "file-saved", file = file));
        }
    }
}

fn obey(trainer: &mut Trainer, line: &str, out: &mut Output) {
    let failed = trainer.screen() == Screen::Lesson && trainer.lesson().is_some_and(|run| run.has_failed());
    let waits = trainer.exercise().is_some_and(|it| it.step.drill.is_task() && !it.tally.solved) && !failed;
    match line.split_once(' ').unwrap_or((line, "")) {
        ("", _) if waits => {}
        _ if sent::obey(trainer, line) => {}
        ("" | "next" | "下一步", "") => trainer.act(Command::Task(Task::Next)),
        ("back" | "上一步", "") => trainer.act(Command::Task(Task::Previous)),
        ("retry" | "重来" | "重來", "") => trainer.act(Command::Task(Task::Retry)),
        ("hint" | "提示", "") => trainer.act(Command::Task(Task::Hint)),
        ("show" | "答案", "") => trainer.act(Command::Task(Task::Reveal)),
        ("help" | "?" | "帮助" | "說明", "") => out.line(&trainer.texts().get("play-help")),
        ("puzzles" | "杀局" | "殺局", "") => trainer.act(Command::Show(Screen::Puzzle)),
        ("review" | "复习" | "複習", "") => trainer.act(Command::Review(None)),
        ("lessons" | "课程" | "課程", "") => {
            for lesson in &trainer.course().lessons {
                let stars = stars(trainer.progress().stars(lesson).unwrap_or(0));
                out.line(&format!("{stars} {:<16}{}", lesson.id, trainer.title(lesson)));
            }
        }
        ("lesson", id) => trainer.open(&Target::Lesson(id.trim().to_owned())).unwrap_or_else(|cause| out.line(&cause)),
        ("puzzle", id) => trainer.open(&Target::Puzzle(id.trim().to_owned())).unwrap_or_else(|cause| out.line(&cause)),
        _ => answer(trainer, line),
    }
}

/// One line is a whole answer, so marks replace any earlier ones and are handed in at once.
fn answer(trainer: &mut Trainer, line: &str) {
    let marks = trainer.exercise().is_some_and(|it| matches!(it.step.drill, Drill::Mark(..)));
    if marks {
        trainer.act(Command::Input(Input::Cancel));
    }
    if !(marks && matches!(line, "none" | "无" | "無")) {
        trainer.act(Command::Input(Input::Typed(line.to_owned())));
    }
    if marks && !trainer.exercise().is_some_and(|it| matches!(it.tally.notes.first(), Some(Note::NotASquare(_)))) {
        trainer.act(Command::Input(Input::Submit));
    }
}

fn show(trainer: &mut Trainer, last_heading: &mut String, out: &mut Output) {
    // The terminal shows no clock and has no word for a filter, so neither may leave it without a puzzle.
    if trainer.screen() == Screen::Puzzle {
        trainer.act(Command::EndRun);
        if trainer.desk().puzzle().is_none() {
            trainer.act(Command::Filter(Filter::default()));
        }
    }
    trainer.settle();
    out.remarks(&trainer.take_notices());
    out.remarks(trainer.unsaved().as_slice());
    if matches!(trainer.screen(), Screen::Homework | Screen::Game) {
        last_heading.clear();
        return sent::show(trainer, out);
    }
    let t = trainer.texts();
    let (heading, views): (String, Vec<BoardView>) = match (trainer.screen(), trainer.lesson(), trainer.desk().puzzle())
    {
        (Screen::Puzzle, _, Some(puzzle)) => (
            format!("{} ({})", puzzle.id, puzzle.difficulty),
            trainer.exercise().map(Exercise::views).unwrap_or_default(),
        ),
        (Screen::Lesson, Some(run), _) => {
            let (title, count) = (trainer.title(run.lesson()), run.lesson().steps.len());
            let heading = match run.exercise() {
                Some(it) => {
                    say!(t, "play-step", title = title, number = run.index() + 1, count = count)
                        + "\n"
                        + &t.of(&it.step.text)
                }
                None => {
                    let study = trainer.progress().to_study(trainer.course(), run.lesson());
                    let study = study
                        .iter()
                        .map(|it| format!("\n{} {} (lesson {})", t.get("summary-study"), t.of(&it.title), it.id));
                    format!("{title}  {}", stars(trainer.progress().stars(run.lesson()).unwrap_or(0)))
                        + &study.collect::<String>()
                }
            };
            (heading, run.views())
        }
        _ => Default::default(),
    };
    out.line("");
    if heading != *last_heading {
        out.line(&heading);
        *last_heading = heading;
    }
    views.iter().for_each(|view| out.print(&text_board::draw(view, t)));
    let mut lines: Vec<String> = match trainer.lesson() {
        Some(run) if trainer.screen() == Screen::Lesson && run.has_failed() => vec![t.notes(&run.notes())],
        _ => trainer.exercise().map(|it| t.notes(&it.notes())).into_iter().collect(),
    };
    match trainer.exercise() {
        Some(it) if it.tally.solved && it.tally.length == 0 => lines.push(stars(it.tally.stars())),
        Some(it) if it.tally.solved => {
            lines.push(say!(t, "play-score", stars = stars(it.tally.stars()), points = it.tally.points_added))
        }
        Some(it) if it.step.drill.is_task() => {
            lines.push(t.of(&it.prompt()));
            lines.extend((1..).zip(it.answers()).map(|(number, (answer, _))| format!("{number}. {}", t.of(&answer))));
            lines.extend(it.wants_submit().then(|| t.get("play-marks")));
            lines.extend(views.iter().any(|view| view.promoting.is_some()).then(|| t.get("play-promote")));
        }
        Some(it) if matches!(it.step.drill, Drill::Game(_)) => lines.push(t.get("play-no-bout")),
        _ => {}
    }
    lines.extend(
        trainer.exercise().is_none_or(|it| it.tally.solved || !it.step.drill.is_task()).then(|| t.get("play-next")),
    );
    lines.iter().filter(|line| !line.is_empty()).for_each(|line| out.line(line));
    out.flush();
}
