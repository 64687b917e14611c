//! Openings from memory, the learner's own lines, and games that leave them.

use super::drills::{finish_drill, open_drill, run};
use super::*;
use crate::activity::drill::DrillTask;
use crate::content::repertoire::OwnLine;

const LINES: &str = "1. e4 {Takes the centre.} e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bc4 *";

fn with_own_lines(world: &World) -> Trainer {
    let mut trainer = world.start();
    trainer.act(Command::Paste(LINES.into()));
    trainer.settle();
    trainer.act(Command::AddLines(LineSource::Record, Side::White));
    trainer
}

fn own_lines(trainer: &Trainer) -> Vec<String> {
    trainer.progress().repertoire.own_set(Side::White).lines.iter().map(|line| line.spelling()).collect()
}

fn arrows(trainer: &Trainer) -> usize {
    trainer.drills().posed().unwrap().view().unwrap().arrows.len()
}

fn words(trainer: &Trainer) -> String {
    trainer.texts().notes(&trainer.drills().posed().unwrap().notes())
}

#[test]
fn a_line_is_shown_then_recalled_and_only_the_move_that_was_missed_is_due_tomorrow() {
    let world = World::new();
    let mut trainer = with_own_lines(&world);
    open_drill(&mut trainer, "own-white");
    assert_eq!((arrows(&trainer), words(&trainer).as_str()), (1, "Takes the centre."));
    enter(&mut trainer, "e4 Nf3 Bc4");
    task(&mut trainer, TaskCommand::Next);
    assert_eq!((arrows(&trainer), words(&trainer).as_str()), (0, ""));
    enter(&mut trainer, "e4 Ba6 Nf3 Bc4");
    finish_drill(&mut trainer, |_| false);
    assert_eq!(trainer.outlook().openings_due, 0);

    world.sleep(24 * HOUR);
    set_minutes(&mut trainer, 60);
    assert_eq!((trainer.outlook().openings_due, planned(&trainer, &Goal::Openings)), (1, Some(false)));
    open_drill(&mut trainer, "openings");
    assert!(matches!(run(&trainer).tasks(), [DrillTask::Line { from: 2, is_shown: false, .. }]));
    finish_drill(&mut trainer, |_| false);
    assert_eq!(trainer.outlook().openings_due, 0);
}

#[test]
fn a_good_move_that_is_not_the_sets_costs_nothing() {
    let mut trainer = World::new().start();
    open_drill(&mut trainer, "italian");
    task(&mut trainer, TaskCommand::Next);
    enter(&mut trainer, "d4");
    assert_eq!(words(&trainer), "d4 is good too, and costs you nothing. Your line has e4.");
    task(&mut trainer, TaskCommand::Resume);
    finish_drill(&mut trainer, |_| false);
    let score = run(&trainer).score();
    assert_eq!((score.right, score.total), (3, 3));
}

#[test]
fn own_lines_are_added_once_can_be_removed_and_are_in_the_backup() {
    let world = World::new();
    let mut trainer = with_own_lines(&world);
    assert_eq!(own_lines(&trainer), ["e2e4 e7e5 g1f3 b8c6 f1c4", "e2e4 c7c5 c2c3"]);
    assert_eq!(with_own_lines(&world).drills().lines_added(), 0);

    let mut other = World::apart(1).start();
    restore(&mut other, &backup(&mut trainer, BackupScope::Profile));
    assert_eq!(own_lines(&other), own_lines(&trainer));

    let first = OwnLine::of(&trainer.progress().repertoire.own_set(Side::White).lines[0], Side::White);
    trainer.act(DrillCommand::RemoveLine(Box::new(first)));
    assert_eq!(own_lines(&world.start()), ["e2e4 c7c5 c2c3"]);
}

#[test]
fn a_review_says_who_left_the_openings_and_a_forgotten_move_is_due_at_once() {
    let world = World::new();
    let mut trainer = with_own_lines(&world);
    open_drill(&mut trainer, "own-white");
    finish_drill(&mut trainer, |_| false);
    let mut review = |moves: &str| {
        world.sleep(60_000);
        trainer.act(Command::Paste(format!("[White \"Lei\"]\n[Black \"Ann\"]\n\n{moves} 1-0")));
        trainer.settle();
        trainer.act(AnalysisCommand::SetSide(Some(Side::White)));
        trainer.act(Command::Help(Help::Review));
        trainer.settle();
        let said = trainer.departure().map(|(game, departure)| trainer.texts().departure(&game, &departure));
        (said.unwrap_or_default(), trainer.outlook().openings_due)
    };
    assert_eq!(review("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3"), (String::new(), 0));
    assert_eq!(review("1. e4 e5 2. Nf3 d6 3. d4"), ("Your opponent left your openings with 2... d6.".into(), 0));
    assert_eq!(
        review("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6"),
        ("You left your openings with 3. Bb5. Your line has Bc4.".into(), 1)
    );
}
