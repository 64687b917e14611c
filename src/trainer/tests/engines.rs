//! Which engine makes a review, and what becomes of the review when that changes.

use super::*;
use crate::coach::Evaluation;
use crate::engine::EngineChoice;
use crate::testing::fake_engine;
use std::path::PathBuf;

const PUSHER: &str = "pushes-the-h-pawn";

fn start_with(world: &World, engine: EngineChoice) -> Trainer {
    let mut trainer = Trainer::new(Surroundings { engine, ..world.surroundings() });
    trainer.act(SystemCommand::Arrive(Destination::Resume));
    trainer.settle();
    trainer
}

fn review(trainer: &mut Trainer, pgn: &str) {
    trainer.act(Command::Paste(pgn.into()));
    trainer.settle();
    trainer.act(Command::Help(Help::Review));
    trainer.settle();
}

fn review_on_show(trainer: &Trainer) -> (String, Vec<Evaluation>) {
    let review = trainer.game_view().unwrap().reviewed().unwrap().review;
    assert!(review.is_done());
    (review.engine().unwrap().as_str().to_owned(), review.evaluations().to_vec())
}

#[test]
fn a_built_in_review_is_redone_by_a_better_engine_whose_review_then_stays() {
    let world = World::new();
    let mut trainer = world.start();
    review(&mut trainer, "1. e4 e5 *");
    assert_eq!(review_on_show(&trainer).0, "XingHua");
    let redone = review_on_show(&start_with(&world, EngineChoice::Program(fake_engine(PUSHER))));
    assert_eq!(redone.0, "Pusher 1");
    assert_eq!(review_on_show(&start_with(&world, EngineChoice::BuiltIn)), redone);
}

#[test]
fn an_engine_that_stops_halfway_leaves_the_built_in_judge_s_own_review_and_a_notice() {
    let pgn = "1. a3 a6 2. b3 b6 3. c3 c6 4. d3 d6 5. e3 e6 6. f3 f6 7. a4 a5 8. b4 b5 9. c4 c5 10. d4 d5 11. e4 e5 \
               12. f4 f5 13. Ra2 Ra7 *";
    let folder = tempfile::tempdir().unwrap();
    let stops: PathBuf = folder.path().join("stops-after-25");
    std::os::unix::fs::symlink(fake_engine(PUSHER), &stops).unwrap();
    let mut trainer = start_with(&World::new(), EngineChoice::Program(stops));
    review(&mut trainer, pgn);
    assert!(trainer.take_notices().iter().any(|notice| notice.contains("built-in engine has taken over")));
    let mut built_in = World::new().start();
    review(&mut built_in, pgn);
    assert_eq!(review_on_show(&trainer), review_on_show(&built_in));
}

#[test]
fn the_engine_in_the_settings_judges_but_not_while_its_name_is_being_typed() {
    let world = World::new();
    let name = |trainer: &mut Trainer, program: &str| {
        trainer.act(Command::Settings(Box::new(Settings { engine: program.into(), ..trainer.settings().clone() })));
    };
    name(&mut world.start(), "/nowhere/engine");
    let mut trainer = start_with(&world, EngineChoice::Automatic);
    name(&mut trainer, "/nowhere/half");
    name(&mut trainer, fake_engine(PUSHER).to_str().unwrap());
    assert_eq!(*trainer.engine().choice(), EngineChoice::Program("/nowhere/engine".into()));
    review(&mut trainer, "1. e4 e5 *");
    assert_eq!(review_on_show(&trainer).0, "Pusher 1");
}

#[test]
fn a_weaker_engine_s_review_stays_on_file_until_the_better_one_is_done() {
    let world = World::new();
    let mut trainer = world.start();
    review(&mut trainer, "1. e4 e5 *");
    let built_in = review_on_show(&trainer);
    let mut trainer =
        Trainer::new(Surroundings { engine: EngineChoice::Program(fake_engine(PUSHER)), ..world.surroundings() });
    trainer.act(SystemCommand::Arrive(Destination::Resume));
    while trainer.game_view().unwrap().reviewed().unwrap().review.evaluations().is_empty() {
        trainer.tick(Tick { until: web_time::Instant::now(), ..Tick::unpaused() });
    }
    assert_eq!(review_on_show(&start_with(&world, EngineChoice::BuiltIn)), built_in);
}
