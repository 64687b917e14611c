//! What help costs in a rated game, and the choices for the next game.

use super::*;
use crate::activity::editor::Edit;
use crate::notation::fen;

/// The game's id, and the position in which the learner is to move.
fn rated_game(trainer: &mut Trainer) -> (String, Position) {
    new_game(trainer, rated(1000));
    enter(trainer, "e4 a3");
    (trainer.games().game_id().unwrap().to_owned(), trainer.game().unwrap().table().game().position().clone())
}

fn rating_after_resigning(world: &World, id: &str) -> Option<u16> {
    let mut trainer = world.start();
    trainer.act(Command::Open(Destination::Game(id.into())));
    trainer.act(Action::Resign(Side::White));
    trainer.progress().game_rating()
}

#[test]
fn help_with_a_rated_game_by_any_way_is_asked_about_first_and_then_ends_its_rating() {
    fn through_my_games(trainer: &mut Trainer, id: &str) {
        new_game(trainer, Setup::default());
        trainer.act(GamesCommand::Open(id.into()));
        trainer.act(Command::Look(ViewAction::End));
    }
    type Way = fn(&mut Trainer, &str, &Position) -> Command;
    let ways: [Way; 7] = [
        |_, _, _| Command::Help(Help::Hint),
        |trainer, id, _| {
            through_my_games(trainer, id);
            Command::Help(Help::Hint)
        },
        |trainer, id, _| {
            through_my_games(trainer, id);
            Command::Help(Help::Review)
        },
        |trainer, _, _| {
            trainer.act(Command::EditPosition);
            AnalysisCommand::Edit(Edit::FindMate).into()
        },
        |trainer, _, position| {
            trainer.act(Command::Paste(fen::write(position)));
            Command::Help(Help::Evaluate)
        },
        |trainer, _, _| {
            let pgn = exported(trainer, Export::Game);
            trainer.act(Command::Paste(pgn));
            trainer.settle();
            Command::Help(Help::Review)
        },
        |_, _, position| {
            GamesCommand::NewGame(Box::new(position.clone()), Setup { side: Side::Black, ..rated(1800) }).into()
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        for agrees in [false, true] {
            let world = World::new();
            let mut trainer = world.start();
            let (id, position) = rated_game(&mut trainer);
            let help = way(&mut trainer, &id, &position);
            trainer.act(help);
            assert!(matches!(trainer.confirmation(), Some(Confirmation::GiveUpRating(..))), "way {index}");
            assert!(!trainer.is_busy(), "way {index}");
            trainer.act(if agrees { Command::GiveUpRating } else { Command::Decline });
            assert!(trainer.confirmation().is_none(), "way {index}");
            assert_eq!(rating_after_resigning(&world, &id).is_none(), agrees, "way {index}");
        }
    }
}

#[test]
fn the_terminal_guards_the_rated_games_of_the_profile_that_it_is_given() {
    let world = World::new();
    let (_, position) = rated_game(&mut world.start_as(Some("Mei")));
    world.start().act(crate::trainer::ProfilesCommand::Add("Jun".into()));
    let ask_as = |name: &str| {
        let surroundings = Surroundings { profile: Some(name.into()), ..world.surroundings() };
        TerminalHelp::new(surroundings).ask(&crate::rules::Game::new(position.clone()))
    };
    assert_eq!(ask_as("Jun"), Permission::Free);
    assert!(matches!(ask_as("Mei"), Permission::EndsRating(_)));
}

#[test]
fn help_with_anything_else_costs_a_rated_game_nothing() {
    let world = World::new();
    let mut trainer = world.start();
    let (id, _) = rated_game(&mut trainer);
    trainer.act(Command::Paste("1. e4 h5 2. Qxh5 0-1".into()));
    trainer.settle();
    trainer.act(Command::Help(Help::Review));
    trainer.settle();
    assert!(trainer.game_view().unwrap().reviewed().unwrap().review.is_done());
    trainer.act(Command::Show(Screen::Puzzle));
    task(&mut trainer, TaskCommand::Hint);
    assert_eq!(trainer.exercise().unwrap().score.hints, 1);
    assert!(rating_after_resigning(&world, &id).is_some());
}

#[test]
fn a_game_is_practice_or_rated_from_before_its_first_move() {
    let mut trainer = World::new().start();
    for (setup, is_rated) in [(Setup::for_a_newcomer(), false), (rated(600), true)] {
        new_game(&mut trainer, setup);
        assert_eq!(trainer.game().unwrap().is_rated(), is_rated);
        enter(&mut trainer, "e4 Ba6");
        assert_eq!(trainer.game().unwrap().is_rated(), is_rated);
    }
}

#[test]
fn all_games_as_pgn_leaves_out_a_live_game_and_an_unfinished_blindfold_game() {
    let mut trainer = World::new().start();
    for (first, blind) in [("a4", Blind::Off), ("h4", Blind::All)] {
        new_game(&mut trainer, Setup { blind, ..Setup::default() });
        enter(&mut trainer, first);
    }
    lichess::sign_in(&mut trainer);
    lichess::begin(&mut trainer, "e2e4 e7e5");
    let text = exported(&mut trainer, Export::Library);
    assert!(text.contains("1. a4"), "{text}");
    assert!(!text.contains("h4"), "{text}");
    assert!(!text.contains("e4"), "{text}");
    assert!(trainer.notices()[0].contains("Left out: 2"));
}

#[test]
fn a_xiangqi_game_or_one_from_the_editor_changes_no_choice_for_chess() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, rated(1200));
    let xiangqi = Setup { opponent: Opponent::BuiltIn(1.into()), ..rated(1200) };
    trainer.act(GamesCommand::NewGame(Box::new(Position::start(Rules::Xiangqi)), xiangqi));
    let from_editor = Setup { side: Side::Black, ..rated(1200) };
    trainer.act(GamesCommand::NewGame(Box::new(position("7k/8/8/8/8/8/r7/6K1 b")), from_editor));
    let mut trainer = world.start();
    trainer.act(GamesCommand::Play);
    assert_eq!(trainer.game().unwrap().setup(), rated(1200));
    assert_eq!(trainer.games().choices(Rules::Xiangqi), xiangqi);
}
