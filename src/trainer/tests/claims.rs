//! What is said of a score, a plan or a receipt is what happened.

use super::homework::week;
use super::*;
use crate::activity::Note;
use crate::content::lesson::{Aim, Drill, Step};
use crate::content::puzzle::bank;

fn open_mate_in(trainer: &mut Trainer, moves: u8) -> &'static Puzzle {
    let puzzle = bank().iter().find(|puzzle| puzzle.mate_in == moves).unwrap();
    trainer.try_act(Command::Open(Destination::Puzzle(puzzle.id.clone()))).unwrap();
    puzzle
}

fn open_mate_in_one(trainer: &mut Trainer) {
    open_mate_in(trainer, 1);
}

fn restarted(world: &World) -> Trainer {
    let mut trainer = world.start();
    trainer.settle();
    trainer
}

fn words(trainer: &Trainer) -> String {
    trainer.texts().notes(&trainer.exercise().unwrap().notes())
}

#[test]
fn each_language_introduces_ones_own_mistake_in_its_own_words() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(GamesCommand::NewGame(Box::new(position("6k1/5ppp/8/4p3/8/5N2/5PPP/6K1 w")), rated(1000)));
    enter(&mut trainer, "Nd4");
    trainer.act(Action::Resign(Side::White));
    trainer.settle();
    world.sleep(48 * HOUR);
    for (language, part) in
        [(Language::English, "From your game"), (Language::Simplified, "那盘棋"), (Language::Traditional, "那盤棋")]
    {
        let mut trainer = Trainer::new(Surroundings { language: Some(language), ..world.surroundings() });
        trainer.act(CourseCommand::Review(None));
        let text = trainer.texts().of(&trainer.exercise().unwrap().step.text);
        assert!(text.contains(part), "{language:?}: {text}");
    }
}

/// A move that a lesson would take back as good, but not the best.
fn inexact_move(step: &Step) -> Option<String> {
    let Drill::Play(game, Aim::Best(_)) = &step.drill else { return None };
    let mut names = game.position().moves().into_iter().map(|mv| mv.name(Rules::Fide));
    names.find(|name| {
        let mut exercise = Exercise::new(step.clone());
        exercise.input(&Input::Typed(name.clone()));
        exercise.settle();
        exercise.score.inexact > 0
    })
}

#[test]
fn in_an_exam_a_sound_move_that_is_not_the_best_gets_no_second_try() {
    let mut trainer = World::new().start();
    let exam = Rc::clone(trainer.curriculum().lesson("club-exam").unwrap());
    let (step, mv) = exam.steps.iter().find_map(|step| Some((step, inexact_move(step)?))).unwrap();
    open_lesson(&mut trainer, &format!("club-exam:{}", step.id));
    enter(&mut trainer, &mv);
    let run = trainer.lesson().unwrap();
    assert!(run.has_failed());
    assert!(matches!(run.notes()[..], [Note::NotTheBest]));
    assert_eq!(run.stars()[run.index()], Some(0));
}

#[test]
fn an_exam_keeps_its_results_while_another_lesson_is_opened() {
    let world = World::new();
    let mut trainer = world.start();
    open_lesson(&mut trainer, "exam");
    for _ in 0..3 {
        play_best(&mut trainer);
        task(&mut trainer, TaskCommand::Next);
    }
    finish_lesson(&mut trainer, "board");
    let mut trainer = world.start();
    open_lesson(&mut trainer, "exam");
    let run = trainer.lesson().unwrap();
    assert_eq!(run.index(), 3);
    assert_eq!(run.stars()[..4], [Some(3), Some(3), Some(3), None]);
}

#[test]
fn the_points_that_are_shown_are_those_that_were_added() {
    let openers: [fn(&mut Trainer); 2] = [open_mate_in_one, |trainer| open_lesson(trainer, "horse:mate")];
    for open in openers {
        let mut trainer = World::new().start();
        open(&mut trainer);
        task(&mut trainer, TaskCommand::Hint);
        let mut sum = 0;
        for _ in 0..3 {
            play_best(&mut trainer);
            sum += trainer.exercise().unwrap().score.points_added;
            assert_eq!(sum, trainer.progress().points());
            task(&mut trainer, TaskCommand::Retry);
        }
        assert!(sum > 0);
    }
}

#[test]
fn a_reload_shows_the_paid_hints_again_and_charges_nothing() {
    let openers: [fn(&mut Trainer); 2] = [open_mate_in_one, |trainer| open_lesson(trainer, "horse:mate")];
    for open in openers {
        let world = World::new();
        let mut trainer = world.start();
        open(&mut trainer);
        for paid in 1..=2 {
            task(&mut trainer, TaskCommand::Hint);
            let hint = words(&trainer);
            trainer = restarted(&world);
            assert_eq!(words(&trainer), hint);
            assert_eq!(trainer.exercise().unwrap().score.hints, paid);
        }
    }
}

#[test]
fn a_reload_goes_on_in_the_middle_of_a_play_out_or_a_puzzle() {
    let world = World::new();
    let mut trainer = world.start();
    let is_play_out = |step: &&Step| matches!(step.drill, Drill::Play(_, Aim::PlayOut(_, 10..)));
    let lessons = trainer.curriculum().lessons.clone();
    let mut play_outs = lessons.iter().filter_map(|lesson| Some((lesson, lesson.steps.iter().find(is_play_out)?)));
    let (lesson, step) = play_outs.next().unwrap();
    let moves = |trainer: &Trainer| names(trainer.exercise().unwrap().game().unwrap());
    open_lesson(&mut trainer, &format!("{}:{}", lesson.id, step.id));
    let mut shown = Exercise::new(step.clone());
    shown.play_best();
    shown.settle();
    enter(&mut trainer, &shown.game().unwrap().moves()[0].name(Rules::Fide));
    assert_eq!(moves(&trainer).split(' ').count(), 2);
    assert_eq!(moves(&restarted(&world)), moves(&trainer));

    let puzzle = open_mate_in(&mut trainer, 2);
    enter(&mut trainer, &puzzle.line[0]);
    let mut again = restarted(&world);
    assert_eq!(moves(&again), moves(&trainer));
    enter(&mut again, &puzzle.line[2]);
    assert_eq!(again.exercise().unwrap().score.stars(), 3);
}

#[test]
fn a_runs_card_lists_its_own_misses_ticks_a_retry_and_outlasts_a_reload() {
    let world = World::new();
    let mut trainer = world.start();
    open_mate_in(&mut trainer, 2);
    task(&mut trainer, TaskCommand::Hint);
    trainer.act(PracticeCommand::StartRun);
    world.wait(&mut trainer, 3_000);
    let missed = trainer.puzzle_session().puzzle().unwrap().clone();
    let start = trainer.exercise().unwrap().game().unwrap().position().clone();
    let quiet = start.moves().into_iter().find(|&mv| !start.after(mv).unwrap().in_check()).unwrap();
    enter(&mut trainer, &quiet.name(Rules::Fide));
    world.wait(&mut trainer, 180_000);

    let mut trainer = restarted(&world);
    assert!(trainer.puzzle_session().is_run_over());
    assert!(!trainer.puzzle_session().is_retried(&missed));
    assert_eq!(trainer.puzzle_session().misses(), std::slice::from_ref(&missed));
    trainer.act(PracticeCommand::RetryMiss(0));
    play_best(&mut trainer);
    task(&mut trainer, TaskCommand::Next);
    for trainer in [restarted(&world), trainer] {
        assert!(trainer.puzzle_session().is_run_over());
        assert!(trainer.puzzle_session().is_retried(&missed));
    }
}

#[test]
fn today_calls_no_unfinished_game_done_and_wakes_for_midnight() {
    let world = World::new();
    let mut trainer = world.start();
    let is_done = |trainer: &Trainer| planned(trainer, &Goal::Game) == Some(true);
    set_minutes(&mut trainer, 30);
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "f3 e5 g4 Qh4");
    assert!(is_done(&trainer));
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "e4");
    assert!(!is_done(&trainer));
    trainer.act(Action::Resign(Side::White));
    trainer.act(Command::Show(Screen::Today));
    world.wait(&mut trainer, 12 * HOUR - 5_000);
    assert!(is_done(&trainer));
    assert_eq!(trainer.next_wake(), Some(5_000));
    world.wait(&mut trainer, 5_000);
    assert!(!is_done(&trainer));
}

fn receipt() -> String {
    let mut pupil = World::apart(1).start_as(Some("李雷"));
    pupil.act(Command::Paste(week().word().into()));
    copied(&mut pupil, ClassroomCommand::HandIn)
}

#[test]
fn no_receipt_vanishes_without_a_word_wherever_it_is_wrapped_or_cut() {
    let receipt = receipt();
    let rows_and_named = |text: String| {
        let chat = crate::link::Chat::read(&text).unwrap();
        (chat.receipts.len(), chat.damaged.len())
    };
    for at in 1..receipt.len() {
        let (head, tail) = receipt.split_at(at);
        assert_eq!(rows_and_named(format!("李雷：{head}\n{tail}")), (1, 0), "wrapped at {at}");
        if at >= 4 {
            assert_eq!(rows_and_named(format!("李雷：{head}")), (0, 1), "cut at {at}");
            assert_eq!(rows_and_named(format!("李雷：{head}\n{receipt}")), (1, 1), "cut at {at}, before another");
        }
    }
    assert_eq!(rows_and_named(format!("李雷：{}", &receipt[1..])), (1, 0));
    assert_eq!(rows_and_named(format!("李雷：{}", &receipt[1..30])), (0, 1));
}

#[test]
fn a_teacher_can_reopen_homework_before_any_receipt_and_after_clearing_its_table() {
    let world = World::new();
    world.start().act(ClassroomCommand::KeepHomework(week()));
    let mut teacher = world.start();
    assert_eq!(teacher.classroom().class().unwrap().homework.unwrap().id(), week().id());
    teacher.act(Command::Paste(receipt()));
    teacher.act(ClassroomCommand::ClearClass);
    let teacher = world.start();
    let class = teacher.classroom().class().unwrap();
    assert!(class.receipts.is_empty());
    assert!(class.homework.is_some());
}

#[test]
fn a_pupil_who_pastes_the_class_chat_gets_the_homework_and_no_table() {
    let mut pupil = World::new().start();
    pupil.act(Command::Paste(format!("李雷：{}\n老师：{}", receipt(), week().word())));
    assert_eq!(pupil.screen(), Screen::Homework);
    pupil.act(Command::Paste(format!("李雷：{}", receipt())));
    assert_eq!(pupil.screen(), Screen::Homework);
    assert!(pupil.classroom().class().is_none());
    assert!(pupil.notices()[0].contains("A teacher pastes it"));
}
