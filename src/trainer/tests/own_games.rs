//! Games from elsewhere: whose they are, their reviews in the background, and what loses them.

use super::*;
use crate::coach::{Cause, Theme};

/// In each, 李雷 leaves a piece to be taken. The last is two strangers'.
pub fn five_and_a_strangers() -> String {
    let games = [
        ("李雷", "Ann", "1. e4 e5 2. Qh5 Nf6 3. a3 Nxh5 0-1"),
        ("Bob", "李雷", "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0"),
        ("李 雷", "Cy", "1. d4 d5 2. Bh6 Nxh6 0-1"),
        ("Di", "李雷", "1. d4 e6 2. e4 Ba3 3. Nxa3 1-0"),
        ("李雷", "Ed", "1. e4 e5 2. Ba6 Nxa6 0-1"),
        ("Ann", "Bob", "1. c4 c5 1/2-1/2"),
    ];
    let written = |(day, (white, black, moves))| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"2026.12.0{day}\"]\n\n{moves}\n\n")
    };
    (1..).zip(games).map(written).collect()
}

fn paste(trainer: &mut Trainer, text: &str) {
    trainer.act(Command::Paste(text.into()));
    trainer.settle();
}

fn claimed(world: &World) -> Trainer {
    let mut trainer = world.start();
    paste(&mut trainer, &five_and_a_strangers());
    let commonest = trainer.analysis().game_file().unwrap().players()[0].clone();
    assert_eq!((commonest.name.as_str(), commonest.games), ("李雷", 5));
    assert!(library(&trainer).is_empty());
    trainer.act(AnalysisCommand::Claim(commonest.name));
    trainer
}

fn opponents_reviewed(trainer: &Trainer) -> Vec<String> {
    let insights = trainer.outlook().insights.clone();
    insights.causes.iter().flat_map(|cause| &cause.occurrences).map(|occurrence| occurrence.against.clone()).collect()
}

#[test]
fn the_learners_games_join_once_with_their_side_and_the_name_is_asked_once() {
    let world = World::new();
    claimed(&world).settle();
    let mut trainer = world.start();
    let sides: Vec<Side> = trainer.games().library().map(|listing| listing.side.unwrap()).collect();
    assert_eq!(sides, [Side::White, Side::Black, Side::White, Side::Black, Side::White]);
    paste(&mut trainer, &(five_and_a_strangers() + "[White \"Fay\"]\n[Black \"李雷\"]\n\n1. b3 b6 1-0"));
    assert_eq!(trainer.analysis().game_file().unwrap().claimed(), Some(("李雷", 6)));
    assert_eq!(library(&trainer).len(), 6);
    assert_eq!(trainer.outlook().insights.games, 6);
    let progress = trainer.progress();
    assert_eq!((progress.game_rating(), progress.games(), progress.days()), (None, 0, 0));
}

#[test]
fn they_are_reviewed_newest_first_and_a_restart_goes_on_with_the_rest() {
    let world = World::new();
    let mut trainer = claimed(&world);
    while trainer.outlook().insights.games < 2 {
        trainer.tick(Tick::unpaused());
    }
    assert_eq!(opponents_reviewed(&trainer), ["Ed", "Di"]);
    assert_eq!(trainer.own_games().unreviewed().count(), 3);
    let mut trainer = world.start();
    trainer.settle();
    assert_eq!(trainer.outlook().insights.games, 5);
    assert!(!world.start().is_busy());
}

#[test]
fn the_costliest_cause_leads_to_its_positions_and_to_practice() {
    let mut trainer = claimed(&World::new());
    trainer.settle();
    let insights = trainer.outlook().insights.clone();
    let costliest = insights.patterns().next().unwrap();
    assert_eq!((costliest.cause, costliest.games), (Cause::Theme(Theme::HangingPiece), 5));
    let last = &costliest.occurrences[0];
    trainer.act(AnalysisCommand::OpenMistake(last.game.clone(), last.mistake.ply));
    trainer.settle();
    let remark = trainer.game_view().unwrap().remark().unwrap();
    assert_eq!((remark.played.name(Rules::Fide).as_str(), remark.cause()), ("f1a6", Some(costliest.cause)));
    assert_eq!(trainer.outlook().insights.games, 5);

    trainer.act(Command::Practise(costliest.cause));
    assert_eq!(trainer.drills().run().unwrap().subject.id(), "loose-pieces");
    trainer.act(GamesCommand::Delete(last.game.clone()));
    assert_eq!(trainer.outlook().insights.games, 4);
}

#[test]
fn three_of_their_mistakes_are_begun_in_a_day() {
    let world = World::new();
    claimed(&world).settle();
    world.sleep(24 * HOUR);
    let mut trainer = world.start();
    let due = |trainer: &Trainer| trainer.cx.due_mistakes().iter().map(|own| own.against.clone()).collect::<Vec<_>>();
    assert_eq!(due(&trainer), ["Ed", "Di", "Cy"]);
    trainer.act(CourseCommand::Review(None));
    for _ in 0..3 {
        play_best(&mut trainer);
        task(&mut trainer, TaskCommand::Next);
    }
    assert!(due(&trainer).is_empty());
    world.sleep(24 * HOUR);
    assert!(due(&world.start()).contains(&"Bob".to_owned()));
}

#[test]
fn a_name_chosen_by_mistake_leaves_nothing_behind_and_the_right_one_still_works() {
    let world = World::new();
    let mut trainer = claimed(&world);
    trainer.settle();
    trainer.act(AnalysisCommand::Disown);
    world.sleep(24 * HOUR);
    assert!(library(&trainer).is_empty() && trainer.progress().player_names.is_empty());
    assert!(trainer.outlook().insights.causes.is_empty() && trainer.cx.due_mistakes().is_empty());
    trainer.act(AnalysisCommand::Claim("Ann".into()));
    trainer.settle();
    assert_eq!(library(&trainer).len(), 2);
    assert_eq!(trainer.outlook().insights.games, 2);
}

#[test]
fn a_lone_game_becomes_the_learners_by_its_side_and_a_backup_carries_that() {
    let mut trainer = World::new().start();
    paste(&mut trainer, "[White \"Lei\"]\n[Black \"Ed\"]\n\n1. e4 e5 2. Ba6 Nxa6 0-1");
    trainer.act(AnalysisCommand::SetSide(Some(Side::White)));
    trainer.settle();
    let mut elsewhere = World::apart(1).start();
    restore(&mut elsewhere, &backup(&mut trainer, BackupScope::Profile));
    assert_eq!(opponents_reviewed(&elsewhere), ["Ed"]);
    paste(&mut elsewhere, "[White \"Ed\"]\n[Black \"LEI\"]\n\n1. d4 d5 0-1");
    assert_eq!(elsewhere.analysis().study().unwrap().side(), Some(Side::Black));
}
