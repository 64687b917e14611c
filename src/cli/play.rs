//! Lessons and puzzles in the terminal: the same trainer as the window's, with text boards and typed answers.

use super::input::input_lines;
use super::output::{Output, stars};
use super::play_screen::{is_unsolved_task, lesson_on_screen, show};
use super::{backup, sent, session};
use crate::activity::sandbox::Opponent;
use crate::activity::{Input, Note};
use crate::content::lesson::Drill;
use crate::i18n::{Msg, say};
use crate::notation::{Limit, fold};
use crate::trainer::{
    BackupScope, ClassroomCommand, Command, CourseCommand, Delivery, Destination, ProfilesCommand, Screen,
    Surroundings, SystemCommand, TaskCommand, Trainer,
};

pub fn run(surroundings: Surroundings, destination: Destination, out: &mut Output) {
    out.json = false;
    let Some(mut trainer) = session::open_trainer(surroundings, out) else { return };
    for fault in &trainer.curriculum().faults {
        out.remark(&trainer.texts().of(fault));
    }
    if let Err(cause) = open_first_screen(&mut trainer, destination, out) {
        out.error(&cause);
        return;
    }
    out.line(&trainer.texts().get(Msg::PlayHelp));
    if trainer.screen() == Screen::Homework
        && let Some(index) = trainer.classroom().open_item(0)
    {
        sent::list_homework(&trainer, out);
        trainer.act(ClassroomCommand::DoItem(index));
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

/// Where the destination needs the window, a lesson or a puzzle opens in its place. The error is in words.
fn open_first_screen(trainer: &mut Trainer, mut destination: Destination, out: &mut Output) -> Result<(), String> {
    if matches!(destination, Destination::Fen(_) | Destination::Moves(_)) {
        out.remark(&trainer.texts().get(Msg::PlayNoSandbox));
        destination = Destination::Resume;
    }
    let was_on_a_puzzle = trainer.screen() == Screen::Puzzle;
    let resumes = destination == Destination::Resume;
    if !resumes {
        trainer.try_act(Command::Open(destination.clone()))?;
        trainer.settle();
    } else if trainer.screen() == Screen::Drill {
        trainer.act(Command::Show(Screen::Drill));
    }
    let is_by_messages = trainer.game().is_some_and(|game| game.setup().opponent == Opponent::Link);
    let stays_on_screen = match trainer.screen() {
        Screen::Homework => true,
        Screen::Game => is_by_messages && !resumes,
        Screen::Drill => !matches!(destination, Destination::File(_)),
        Screen::Lesson | Screen::Puzzle => !matches!(destination, Destination::Resume | Destination::File(_)),
        _ => false,
    };
    if !stays_on_screen {
        if !resumes {
            out.remark(&trainer.texts().get(Msg::PlayNoSandbox));
        }
        trainer.act(Command::Show(if was_on_a_puzzle { Screen::Puzzle } else { Screen::Lesson }));
        // A summary was printed when it was earned.
        if lesson_on_screen(trainer).is_some_and(|run| run.exercise().is_none() && !run.lesson().mode.is_test()) {
            trainer.act(TaskCommand::Next);
        }
    }
    Ok(())
}

fn is_quit(line: &str) -> bool {
    matches!(line.trim(), "quit" | "exit" | "退出")
}

/// While something is not saved, it asks for a file to back up to.
fn quit(trainer: &mut Trainer, mut lines: impl Iterator<Item = String>, out: &mut Output) {
    while trainer.try_act(SystemCommand::SaveAll).is_err() {
        out.line(&trainer.texts().get(Msg::PlayUnsaved));
        out.flush();
        let Some(line) = lines.next().filter(|line| !is_quit(line)) else {
            session::save(trainer, out);
            return;
        };
        let file = line.trim();
        if file.is_empty() {
            continue;
        }
        let backup = session::text_from(ProfilesCommand::BackUp(BackupScope::Device, Delivery::Text), trainer);
        session::print_notices(trainer, out);
        if let Some(text) = backup
            && backup::write_file(file.as_ref(), &text, out)
        {
            out.line(&say!(out.texts, Msg::FileSaved, file = file));
            return;
        }
    }
}

fn awaits_answer(trainer: &Trainer) -> bool {
    let has_failed = lesson_on_screen(trainer).is_some_and(|run| run.has_failed());
    !has_failed && trainer.exercise().is_some_and(is_unsolved_task)
}

/// Carries out one trimmed line. Whatever is not a known word is taken as an answer.
fn obey(trainer: &mut Trainer, line: &str, out: &mut Output) {
    if line.is_empty() && awaits_answer(trainer) {
        return;
    }
    if let Some(command) = sent::command_for(trainer, line) {
        trainer.act(command);
        return;
    }
    match line.split_once(' ').unwrap_or((line, "")) {
        ("" | "next" | "下一步", "") => trainer.act(TaskCommand::Next),
        ("back" | "上一步", "") => trainer.act(TaskCommand::Previous),
        ("retry" | "重来" | "重來", "") => trainer.act(TaskCommand::Retry),
        ("hint" | "提示", "") => trainer.act(TaskCommand::Hint),
        ("show" | "答案", "") => trainer.act(TaskCommand::Reveal),
        ("help" | "?" | "帮助" | "說明", "") => out.line(&trainer.texts().get(Msg::PlayHelp)),
        ("puzzles" | "杀局" | "殺局", "") => trainer.act(Command::Show(Screen::Puzzle)),
        ("review" | "复习" | "複習", "") => trainer.act(CourseCommand::Review(None)),
        ("lessons" | "课程" | "課程", "") => list_lessons(trainer, out),
        ("lesson", id) => go_to(trainer, &Destination::Lesson(id.trim().to_owned()), out),
        ("puzzle", id) => go_to(trainer, &Destination::Puzzle(id.trim().to_owned()), out),
        ("drill", id) => go_to(trainer, &Destination::Drill(id.trim().to_owned()), out),
        _ => answer(trainer, line),
    }
}

fn list_lessons(trainer: &Trainer, out: &mut Output) {
    for lesson in &trainer.curriculum().lessons {
        let stars = stars(trainer.progress().stars(lesson).unwrap_or(0));
        out.line(&format!("{stars} {:<16}{}", lesson.id, trainer.course().title(lesson)));
    }
}

fn go_to(trainer: &mut Trainer, destination: &Destination, out: &mut Output) {
    if let Err(cause) = trainer.try_act(Command::Open(destination.clone())) {
        out.line(&cause);
    }
}

fn answer(trainer: &mut Trainer, line: &str) {
    if trainer.exercise().is_some_and(|exercise| matches!(exercise.step.drill, Drill::Mark(..))) {
        answer_with_marks(trainer, line);
    } else {
        trainer.act(Command::Input(Input::Typed(line.to_owned())));
    }
}

/// One line is a whole answer, so its marks replace any earlier ones and are handed in at once.
fn answer_with_marks(trainer: &mut Trainer, line: &str) {
    trainer.act(Command::Input(Input::Cancel));
    if !matches!(line, "none" | "无" | "無") {
        trainer.act(Command::Input(Input::Typed(line.to_owned())));
    }
    let first_note = trainer.exercise().and_then(|exercise| exercise.score.notes.first());
    if !matches!(first_note, Some(Note::NotASquare(_))) {
        trainer.act(Command::Input(Input::Submit));
    }
}
