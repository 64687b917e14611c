//! Endings, claims, clocks and take-backs at the table.

use super::*;
use crate::notation::{Record, pgn};
use crate::rules::{Outcome, Side};
use crate::testing::{mv, position};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

fn table(fen: &str, clock: Option<Clock>) -> Table {
    let mut table = Table::new(Record::new(position(fen)), [Seat::Person; 2], clock, TableState::default());
    table.apply(TableCommand::Sit, 0);
    table
}

fn play(table: &mut Table, moves: &str, now: i64) {
    for word in moves.split(' ') {
        assert_eq!(table.apply(TableCommand::Move(mv(table.game().position(), word)), now)[0], TableEvent::Moved);
    }
}

#[test]
fn resigning_or_running_out_against_a_side_that_cannot_mate_is_a_draw() {
    for (fen, outcome) in
        [("4k3/8/8/8/8/8/8/R3K3 w", Outcome::Win(Side::White)), ("r3k3/8/8/8/8/8/8/4K3 w", Outcome::Draw)]
    {
        for (command, now) in [(TableCommand::Wait, 60_000), (TableCommand::Resign(Side::Black), 0)] {
            let mut table = table(fen, Some(Clock::new(1, 2)));
            play(&mut table, "Kd2", 0);
            assert_eq!(table.apply(command, now).last(), Some(&TableEvent::Ended(outcome)));
        }
    }
}

#[test]
fn either_of_two_people_may_resign_but_nobody_resigns_for_the_computer() {
    let mut table = table(START, None);
    table.apply(TableCommand::Seat(Side::White, Seat::Engine), 0);
    assert_eq!(table.apply(TableCommand::Resign(Side::White), 0), []);
    table.apply(TableCommand::Resign(Side::Black), 0);
    assert_eq!(table.outcome(), Some(Outcome::Win(Side::White)));
}

#[test]
fn a_draw_is_claimed_on_the_third_occurrence_or_by_announcing_the_move_that_brings_it() {
    let mut table = table(START, None);
    play(&mut table, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6", 0);
    assert_eq!(table.claim(), None);
    play(&mut table, "Ng1", 0);
    let back = TableCommand::Claim(Some(mv(table.game().position(), "Ng8")));
    let elsewhere = TableCommand::Claim(Some(mv(table.game().position(), "Nd5")));
    assert_eq!(table.claim(), Some(back));
    assert_eq!(table.apply(TableCommand::Claim(None), 0), []);
    assert_eq!(table.apply(elsewhere, 0), []);
    table.apply(back, 0);
    assert_eq!(table.outcome(), Some(Outcome::Draw));
    assert_eq!(table.game().moves().len(), 8);
}

#[test]
fn the_fiftieth_move_can_be_announced() {
    assert_eq!(table("4k3/8/8/8/8/8/8/R3K3 w - - 98 80", None).claim(), None);
    assert!(matches!(table("4k3/8/8/8/8/8/8/R3K3 w - - 99 80", None).claim(), Some(TableCommand::Claim(Some(_)))));
    assert_eq!(table("4k3/8/8/8/8/8/8/R3K3 w - - 100 80", None).claim(), Some(TableCommand::Claim(None)));
}

#[test]
fn a_move_that_comes_after_the_flag_is_not_played() {
    let mut table = table(START, Some(Clock::new(1, 0)));
    play(&mut table, "e4", 0);
    table.apply(TableCommand::Move(mv(table.game().position(), "e5")), 60_000);
    assert_eq!(table.declared(), Some(Declared::Flagged(Side::Black)));
    assert_eq!(table.game().moves().len(), 1);
}

#[test]
fn setting_the_computers_clock_back_gains_no_time() {
    let mut table = table(START, Some(Clock::new(1, 0)));
    play(&mut table, "e4", 100_000);
    for now in [110_000, 5_000, 6_000] {
        table.apply(TableCommand::Wait, now);
    }
    assert_eq!(table.clock().unwrap().left(), [60_000, 49_000]);
}

#[test]
fn a_stalemate_that_the_coach_holds_is_no_result_yet() {
    let mut table = table("k7/8/1K6/8/8/8/8/2Q5 w", None);
    table.apply(TableCommand::Propose(mv(table.game().position(), "Qc7")), 0);
    assert!(table.outcome().is_none() && table.can_take_back());
    table.apply(TableCommand::LetStand, 0);
    assert!(table.outcome() == Some(Outcome::Draw) && !table.can_take_back());
}

#[test]
fn a_move_that_was_taken_back_leaves_the_main_line() {
    let mut table = table(START, None);
    play(&mut table, "e4 e5", 0);
    table.apply(TableCommand::TakeBack, 0);
    assert!(pgn::write_standard(table.record()).contains("1. e4 *"));
    play(&mut table, "c5", 0);
    assert!(pgn::write_standard(table.record()).contains("1. e4 c5 ( 1... e5 ) *"));
}
