//! What the service knows beside its search, what it reads of UCI, and how it survives an engine.

use super::*;
use crate::rules::{Game, Position};
use crate::search::{chances, run};
use crate::testing::{game, mv, position};

fn judged(engine: &Engine, game: Game) -> ScoredLine {
    run(async |meter| engine.ask_one(EngineQuery::judge(game, Effort::Glance), meter).await)
}

fn built_in(text: &str, moves: &str) -> ScoredLine {
    judged(&Engine::default(), game(position(text), moves))
}

#[test]
fn only_a_table_or_a_mate_proves_a_win() {
    let pawn = built_in("8/8/6k1/8/5K2/6P1/8/8 w", "");
    assert!(is_proved_win(pawn.score));
    assert_eq!(pawn.line[0].name(Rules::Fide), "f4g4");
    assert_eq!(built_in("8/8/6k1/8/5K2/6P1/8/8 w", "g4").score, 0);
    assert_eq!(built_in("8/8/8/8/8/1k6/7R/1K6 b", "").moves_to_mate().map(i32::signum), Some(-1));
    assert_eq!(built_in("k7/8/1K6/8/8/8/8/7R w", "").moves_to_mate(), Some(1));
    assert!(!is_proved_win(built_in("4k3/pppp4/8/8/8/8/PPPP4/Q3K3 w", "").score));
}

#[test]
fn a_mate_that_comes_after_the_fifty_moves_is_a_draw() {
    assert!(is_proved_win(built_in("8/8/8/4k3/8/8/8/R3K3 w - - 60 80", "").score));
    assert_eq!(built_in("8/8/8/4k3/8/8/8/R3K3 w - - 90 80", "").score, 0);
}

#[test]
fn the_built_in_judge_calls_the_basic_draws_level_and_their_neighbours_won() {
    let for_white = |text: &str| chances(built_in(text, "").score);
    for drawn in [
        "7k/8/8/8/5K1P/3B4/8/8 w",
        "8/8/4k3/8/7P/3B4/8/2K5 w",
        "k7/8/8/P7/P4K2/8/8/8 w",
        "8/3k4/8/8/8/3N4/4KN2/8 w",
        "7K/8/8/8/8/4Q3/2p5/1k6 w",
        "7K/8/8/8/8/4Q3/p7/1k6 w",
        "4k3/1R6/7r/3KP3/8/8/8/8 w",
    ] {
        assert!((45.0..=58.0).contains(&for_white(drawn)), "{drawn}: {}", for_white(drawn));
    }
    for won in ["7k/8/8/8/5K1P/4B3/8/8 w", "7K/8/8/8/8/5Q2/3p4/2k5 w", "4k3/8/8/8/8/8/3PP3/4K3 w"] {
        assert!(for_white(won) > 75.0, "{won}: {}", for_white(won));
    }
}

#[test]
fn a_third_occurrence_is_a_draw_and_a_second_is_not() {
    let start = "6k1/5pp1/7p/8/8/8/5PPP/Q5K1 w";
    assert!(built_in(start, "Qb2 Kh7 Qa1 Kg8 Qb2 Kh7").score > 500);
    let saved = built_in(start, "Qb2 Kh7 Qa1 Kg8 Qb2 Kh7 Qa1");
    assert_eq!((saved.score, saved.line[0].name(Rules::Fide).as_str()), (0, "h7g8"));
}

#[test]
fn a_transcript_gives_the_scores_and_the_legal_part_of_each_line() {
    let start = Position::start(Rules::Fide);
    let queries = vec![EngineQuery::judge(Game::new(start.clone()), Effort::Glance); 2];
    let read = |text| uci::read_transcript(text, &queries);
    let answer = read(
        "id name A \u{1b}1\ninfo depth 8 score cp -31 nodes 9 pv e2e4 e7e5 e4e5\nbestmove e2e4 ponder e7e5\n\
         info score mate -3 pv d2d4\nbestmove d2d4",
    )
    .unwrap();
    assert_eq!(answer.engine.as_str(), "A 1");
    assert_eq!((answer.lines[0].score, answer.lines[0].line.len()), (-31, 2));
    assert_eq!((answer.lines[1].moves_to_mate(), &answer.lines[1].line), (Some(-3), &vec![mv(&start, "d4")]));
    assert_eq!(read("info score cp 1 pv e2e4\nbestmove e2e4").err(), Some(EngineFault::Crashed));
    assert!(matches!(read("bestmove e2e4\nbestmove e2e4"), Err(EngineFault::Illegal(_))));
}

#[test]
fn a_window_s_built_in_judge_answers_from_a_thread_as_it_would_in_slices() {
    let (sender, rings) = std::sync::mpsc::channel();
    let alarm = Alarm::default();
    alarm.set(move || sender.send(std::thread::current().id()).unwrap());
    let start = Game::new(Position::start(Rules::Fide));
    let threaded = judged(&Engine::new(EngineChoice::BuiltIn, Some(alarm)), start.clone());
    assert_eq!(threaded, judged(&Engine::default(), start));
    assert_ne!(rings.recv().unwrap(), std::thread::current().id());
}

#[cfg(unix)]
#[test]
fn the_built_in_search_takes_over_from_an_engine_that_fails_and_the_fault_is_told_once() {
    let start = Game::new(Position::start(Rules::Fide));
    let expected = judged(&Engine::default(), start.clone());
    std::thread::scope(|scope| {
        for name in ["absent", "crashes", "hangs", "cheats"] {
            let start = start.clone();
            let expected = &expected;
            scope.spawn(move || {
                let engine = Engine::new(EngineChoice::Program(crate::testing::fake_engine(name)), None);
                assert!(!engine.is_built_in());
                assert_eq!(judged(&engine, start.clone()), *expected, "{name}");
                assert!(engine.is_built_in() && engine.take_fault().is_some(), "{name}");
                assert_eq!(judged(&engine, start), *expected);
                assert_eq!(engine.take_fault(), None);
            });
        }
    });
}
