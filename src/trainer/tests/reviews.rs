//! The review of a game, hints, and the game rating.

use super::*;
use crate::activity::{Mark, Note};
use crate::coach::Grade;

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn grades(trainer: &Trainer) -> Vec<Grade> {
    trainer.game_view().unwrap().reviewed().unwrap().review.remarks().iter().map(|remark| remark.grade).collect()
}

fn reviewed(world: &World) -> Trainer {
    let mut trainer = world.start();
    trainer.act(Command::Paste(SCHOLAR.into()));
    trainer.settle();
    trainer.act(Command::Help(Help::Review));
    trainer.settle();
    trainer
}

#[test]
fn a_review_leads_to_its_first_turning_point_and_is_stored_with_the_game() {
    let world = World::new();
    let trainer = reviewed(&world);
    let found = grades(&trainer);
    assert_eq!(found[5], Grade::Blunder);
    assert_eq!(found[6], Grade::Best);
    assert!(trainer.game_view().unwrap().remark().unwrap().glyph().is_some());

    // With another score in its file, only a review that was read from there can have that score.
    let folder = trainer.profile().path("reviews");
    let file = format!("{folder}/{}", trainer.cx.store.list(&folder).unwrap()[0]);
    let mut trainer = world.start();
    trainer.settle();
    assert_eq!(grades(&trainer), found);
    let text = String::from_utf8(trainer.cx.store.read(&file).unwrap().unwrap()).unwrap();
    let (head, rest) = text.split_once("[(").unwrap();
    let altered = format!("{head}[(900, \"d2d4\", Close){}", rest.split_once(')').unwrap().1);
    let first_score =
        |trainer: &Trainer| trainer.game_view().unwrap().reviewed().unwrap().review.evaluations()[0].score;
    let searched = first_score(&trainer);
    for (contents, score) in [(altered, 900), (text.replace("e2", "z9"), searched), ("(((".into(), searched)] {
        trainer.cx.store.write(&file, contents.into_bytes());
        let mut again = world.start();
        again.settle();
        assert_eq!(first_score(&again), score);
    }
}

#[test]
fn a_retry_takes_any_move_about_as_good_as_the_best_and_leads_back() {
    let mut trainer = reviewed(&World::new());
    let node = trainer.game_view().unwrap().reviewed().unwrap().node(6);
    trainer.act(Command::Look(ViewAction::GoTo(node)));
    let remark = trainer.game_view().unwrap().remark().unwrap().clone();
    for (tried, solves) in [("Nf6", false), ("a6", false), ("g6", true), ("Qe7", true)] {
        trainer.act(CourseCommand::RetryMove(Box::new(remark.clone())));
        enter(&mut trainer, tried);
        assert_eq!(trainer.exercise().unwrap().score.solved, solves, "{tried}");
    }
    let praise = trainer.texts().notes(&trainer.exercise().unwrap().notes());
    assert_eq!(praise, "Right. The point is Qe7, which stops the mate.");
    task(&mut trainer, TaskCommand::Next);
    assert_eq!(trainer.screen(), Screen::Study);
    assert_eq!(trainer.game_view().unwrap().viewer().node(), node);
}

#[test]
fn a_restart_in_a_retry_leads_to_the_move_in_its_game() {
    let world = World::new();
    let mut trainer = reviewed(&world);
    let node = trainer.game_view().unwrap().reviewed().unwrap().node(6);
    trainer.act(Command::Look(ViewAction::GoTo(node)));
    let remark = trainer.game_view().unwrap().remark().unwrap().clone();
    trainer.act(CourseCommand::RetryMove(Box::new(remark)));
    let again = world.start();
    assert_eq!(again.screen(), Screen::Study);
    assert_eq!(again.game_view().unwrap().viewer().node(), node);
}

#[test]
fn stepping_into_a_line_changes_no_record_and_comes_back_to_the_game() {
    let mut trainer = reviewed(&World::new());
    let node = trainer.game_view().unwrap().reviewed().unwrap().node(6);
    let before = exported(&mut trainer, Export::Game);
    trainer.act(Command::Look(ViewAction::GoTo(node)));
    trainer.act(Command::Look(ViewAction::Line));
    assert_eq!(names(&trainer.game_view().unwrap().preview().unwrap().game()), "h5f7");
    trainer.act(Command::Look(ViewAction::Line));
    assert!(trainer.game_view().unwrap().preview().is_none());
    assert_eq!(exported(&mut trainer, Export::Game), before);
}

#[test]
fn a_hint_gives_the_threat_then_the_piece_then_the_move_with_its_reason() {
    let mut trainer = World::new().start();
    trainer.act(GamesCommand::NewGame(Box::new(position("3r2k1/5pp1/7p/8/3N4/7P/5PP1/6K1 w")), rated(1000)));
    let mut hint = || {
        trainer.act(Command::Help(Help::Hint));
        trainer.settle();
        let game_view = trainer.game_view().unwrap();
        (game_view.note().unwrap(), trainer.texts().of(&game_view.note().unwrap()), game_view.view())
    };

    let (_, words, _) = hint();
    assert!(words.contains("knight on d4 is threatened by Rxd4"), "{words}");

    let (note, _, view) = hint();
    assert!(matches!(note, Note::HintPiece(..)));
    assert!(view.arrows.is_empty());
    assert!(view.marks.iter().any(|&(at, mark)| mark == Mark::Hint && at.name(Rules::Fide) == "d4"));

    let (_, words, view) = hint();
    assert!(words.contains("takes the knight out of danger"), "{words}");
    assert_eq!(view.arrows.len(), 1);
}

#[test]
fn only_a_game_without_help_moves_the_game_rating_which_chooses_the_next_opponent() {
    let world = World::new();
    let lose = |help: Option<Command>| {
        let mut trainer = world.start();
        new_game(&mut trainer, rated(1400));
        enter(&mut trainer, "e4 a3");
        if let Some(help) = help {
            trainer.act(help);
            trainer.act(Command::GiveUpRating);
        }
        let mut trainer = world.start();
        trainer.act(Action::Resign(Side::White));
        trainer.settle();
        (trainer.progress().games(), trainer.progress().game_rating(), trainer.games().choices(Rules::Fide).opponent)
    };
    let helps = [Command::Help(Help::Hint), Action::TakeBack.into(), Command::Look(ViewAction::Threats)];
    for (lost, help) in (1..).zip(helps) {
        let (games, rating, next) = lose(Some(help));
        assert_eq!(games, lost);
        assert_eq!(rating, None);
        assert_eq!(next, Opponent::Rated(1400.into()));
    }
    let (games, rating, next) = lose(None);
    assert_eq!(games, 4);
    assert!(rating.is_some_and(|rating| rating < 700));
    assert_eq!(next, Opponent::Rated(600.into()));
    assert_eq!(world.start().progress().game_rating(), rating);
}
