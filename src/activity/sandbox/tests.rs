//! The sandbox against each kind of opponent, and under a blindfold.

use super::*;
use crate::notation::{Notation, Record, Script};
use crate::play::TableState;
use crate::rules::{Position, Square};
use crate::testing::position;

fn sandbox(start: Position, setup: Setup) -> Sandbox {
    let table = Table::new(Record::new(start), setup.seats(), setup.new_clock(), TableState::default());
    let mut sandbox = Sandbox::new(table, setup, 1, 0);
    sandbox.sit(0);
    sandbox
}

fn settle(sandbox: &mut Sandbox, engine: &str) {
    while sandbox.is_busy() {
        sandbox.tick(Tick::unpaused(), 0, &Coach::default(), engine);
    }
}

fn play(sandbox: &mut Sandbox, word: &str) {
    sandbox.input(&Input::Typed(word.into()), 0);
}

fn against(opponent: Opponent) -> Sandbox {
    sandbox(Position::start(Rules::Fide), Setup { opponent, ..Setup::default() })
}

fn plies(sandbox: &Sandbox) -> usize {
    sandbox.table().game().moves().len()
}

#[test]
fn hidden_pieces_give_the_same_view_whichever_they_are() {
    let square = |name| Square::parse(Rules::Fide, name).unwrap();
    for blind in [Blind::Side(Side::White), Blind::All, Blind::Empty] {
        let seen = ["7k/8/8/7r/8/8/1N4P1/R3K3 w", "7k/8/8/7r/8/8/1P4K1/N3R3 w"].map(|text| {
            let mut game = sandbox(position(text), Setup { blind, ..Setup::default() });
            game.look(ViewAction::Eyes);
            game.look(ViewAction::Threats);
            let inputs = [
                Input::Press(0, square("b2")),
                Input::Release(0, square("f7")),
                Input::Typed("Qd4".into()),
                Input::Typed("g2g3".into()),
            ];
            inputs.map(|input| {
                game.input(&input, 0);
                let game_view = game.game_view();
                let moves = game_view.move_list(Notation::Chinese, Script::Simplified);
                format!(
                    "{:?}",
                    (game_view.view(), game_view.note(), game_view.forbidden(), game_view.captured(Side::White), moves)
                )
            })
        });
        assert_eq!(seen[0], seen[1], "{blind:?}");
    }
}

#[test]
fn a_take_back_while_the_opponent_thinks_leaves_no_stale_move() {
    let mut game = against(Opponent::BuiltIn(6.into()));
    play(&mut game, "e4");
    game.tick(Tick::unpaused(), 0, &Coach::default(), "");
    assert!(game.is_busy());
    game.act(Action::TakeBack, 0);
    settle(&mut game, "");
    assert_eq!((plies(&game), game.table().stored().0.len()), (0, 2));
}

#[test]
fn the_opponent_replies_while_the_learner_looks_back_and_leaves_them_there() {
    let mut game = against(Opponent::BuiltIn(1.into()));
    play(&mut game, "e4");
    game.look(ViewAction::Back);
    settle(&mut game, "");
    assert_eq!((plies(&game), game.game_view().viewer().node()), (2, Record::ROOT));
    game.look(ViewAction::Forward);
    game.look(ViewAction::Forward);
    assert!(!game.is_looking_back());
}

#[test]
fn the_opponent_takes_a_draw_only_when_it_stands_worse() {
    for (fen, is_over) in [("4k3/8/8/8/8/8/8/R3K3 w", true), ("r3k3/8/8/8/8/8/8/4K3 w", false)] {
        let mut game = sandbox(position(fen), Setup { opponent: Opponent::BuiltIn(1.into()), ..Setup::default() });
        game.act(Action::OfferDraw(Side::White), 0);
        game.act(Action::AnswerDraw(true), 0);
        settle(&mut game, "");
        assert_eq!((game.is_over(), game.table().offer()), (is_over, None));
    }
}

/// Black has only a moment on the clock, so an engine that hangs is soon given up.
#[cfg(unix)]
fn against_fake_engine(name: &str) -> Sandbox {
    let setup = Setup { opponent: Opponent::Outside, clock: Some((1, 0)), ..Setup::default() };
    let mut game = sandbox(Position::start(Rules::Fide), setup);
    game.spend([60_000, 50], 0, 0);
    play(&mut game, "e4");
    settle(&mut game, crate::testing::fake_engine(name).to_str().unwrap());
    game
}

#[cfg(unix)]
#[test]
fn each_fault_of_an_outside_engine_is_named_and_the_game_goes_on() {
    assert!(matches!(against_fake_engine("absent").engine_fault(), Some(EngineFault::Missing(_))));
    for (name, fault) in [
        ("crashes", EngineFault::Crashed),
        ("hangs", EngineFault::Hung),
        ("cheats", EngineFault::Illegal("e8e1".into())),
    ] {
        let mut game = against_fake_engine(name);
        assert_eq!((game.engine_fault(), plies(&game)), (Some(&fault), 1));
        game.act(Action::Opponent(Opponent::BuiltIn(1.into())), 0);
        settle(&mut game, "");
        assert_eq!(plies(&game), 2);
    }
}

#[test]
#[ignore = "needs stockfish on the path"]
fn oracle_stockfish_plays_and_a_withdrawn_answer_is_dropped() {
    let mut game = against(Opponent::Outside);
    play(&mut game, "e4");
    settle(&mut game, "stockfish");
    play(&mut game, "Nf3");
    for _ in 0..3 {
        game.tick(Tick::unpaused(), 0, &Coach::default(), "stockfish");
    }
    game.act(Action::TakeBack, 0);
    settle(&mut game, "stockfish");
    assert_eq!((game.engine_fault(), plies(&game)), (None, 2));
    play(&mut game, "d3");
    settle(&mut game, "stockfish");
    assert_eq!((game.engine_fault(), plies(&game)), (None, 4));
}

#[test]
fn the_evaluation_follows_the_position_on_show() {
    let mut game = against(Opponent::Person);
    game.help(Help::Evaluate);
    for word in ["f3", "e5", "g4"] {
        play(&mut game, word);
        assert!(game.game_view().best_line().is_none());
        game.act(Action::Insist, 0);
        settle(&mut game, "");
    }
    assert_eq!(game.game_view().best_line().unwrap().moves_to_mate(), Some(1));
}
