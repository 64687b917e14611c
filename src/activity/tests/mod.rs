//! Exercises, their scores and the lesson audit.

mod course;
mod solutions;

use super::exercise::Exercise;
use super::*;
use crate::content::lesson::{self, Aim, Drill, LessonFlaw, Step};
use crate::rules::{Differences, Game, Role, Rules, Square};
use crate::testing::position;
use std::rc::Rc;

const OWN: &str = include_str!("../../../tests/formats/1/data/lessons/own.ron");

fn faults(text: &str) -> Vec<(Option<usize>, Option<String>, LessonFlaw)> {
    let audited = lesson::read("own.ron", text.as_bytes(), None).map(|lesson| {
        let mut audit = Audit::new(&[Rc::new(lesson)]);
        while audit.tasks_left() > 0 {
            audit.advance();
        }
        audit.faults
    });
    audited.unwrap_or_else(|faults| faults).into_iter().map(|fault| (fault.line, fault.step, fault.flaw)).collect()
}

#[test]
fn a_fault_in_a_lesson_is_named_with_its_line_or_step() {
    assert_eq!(faults(OWN), []);
    let in_step = |step: &str, flaw| vec![(None, Some(step.to_owned()), flaw)];
    assert_eq!(faults(&OWN.replace("6k1/5ppp", "6k1/5pp1")), in_step("goal", LessonFlaw::Unsolvable));
    assert_eq!(faults(&OWN.replace("Mate(1)", "Mate(2)")), in_step("goal", LessonFlaw::FasterMate(1)));
    assert_eq!(
        faults(
            &OWN.replace("8/N7\", piece: \"a1\", targets", "8/B7\", piece: \"a1\", targets")
                .replace("[\"d4\"]", "[\"d5\"]")
        ),
        in_step("collect", LessonFlaw::Unsolvable)
    );
    assert_eq!(faults(&OWN.replace("within: 3", "within: 1")), in_step("play-out", LessonFlaw::Unsolvable));
    assert_eq!(
        faults(&OWN.replace("hint: (en: \"b\", hans: \"乙\", hant: \"乙\"", "hint: (")),
        in_step("goal", LessonFlaw::Empty("hint"))
    );
    assert_eq!(
        faults(&OWN.replace("id: \"find\"", "id: \"show\"")),
        in_step("show", LessonFlaw::DuplicateId("show".into()))
    );
    assert!(matches!(faults(&OWN.replace("disc: Horse", "disc: Camel"))[..], [(Some(4), None, LessonFlaw::Syntax(_))]));
    assert_eq!(faults(&OWN.replace("format: 1", "format: 2")), [(Some(1), None, LessonFlaw::NewerFormat(2))]);
}

fn at(name: &str) -> Square {
    Square::parse(Rules::Fide, name).unwrap()
}

fn mate_in(text: &str, moves: u8) -> Exercise {
    Exercise::new(Step::bare(
        "",
        Differences::NONE,
        Drill::Play(Game::new(position(text)), Aim::Mate { moves, stored: Vec::new() }),
    ))
}

#[test]
fn clicks_a_drag_and_typing_make_the_same_move() {
    let press = |name| Input::Press(0, at(name));
    let release = |name| Input::Release(0, at(name));
    for inputs in [
        vec![press("c7"), release("c7"), press("c8"), release("c8"), Input::Promote(Role::Chariot)],
        vec![press("a1"), release("a1"), press("c7"), release("c8"), Input::Promote(Role::Adviser)],
        vec![Input::Typed("c8".into()), Input::Typed("q".into())],
        vec![Input::Typed("ｃ８＝后".into())],
    ] {
        let mut exercise = mate_in("7k/2P3pp/8/8/8/8/8/K7 w", 1);
        for input in &inputs {
            exercise.input(input);
        }
        exercise.settle();
        assert_eq!(exercise.score.points(), 100, "{inputs:?}");
    }
}

#[test]
fn points_and_stars_follow_the_slips() {
    let score = |wrong, hints, slower, revealed| {
        let score = AttemptScore { wrong, hints, slower, revealed, solved: true, length: 2, ..AttemptScore::default() };
        (score.points(), score.stars())
    };
    assert_eq!([score(0, 0, 0, false), score(0, 0, 1, false), score(1, 1, 0, false)], [(200, 3), (200, 2), (100, 2)]);
    assert_eq!([score(3, 0, 0, false), score(9, 9, 0, false), score(0, 0, 0, true)], [(50, 1), (20, 1), (0, 0)]);
}

#[test]
fn dragging_a_blocker_moves_its_twin_and_frees_the_leg() {
    let mut exercise = Exercise::new(lesson::read("", OWN.as_bytes(), None).unwrap().steps[1].clone());
    let count = |exercise: &Exercise, board: usize, mark| {
        exercise.views()[board].marks.iter().filter(|(_, shown)| *shown == mark).count()
    };
    assert_eq!([count(&exercise, 1, Mark::Gained), count(&exercise, 0, Mark::Stopper)], [2, 1]);
    exercise.input(&Input::Press(1, at("d5")));
    exercise.input(&Input::Release(1, at("e5")));
    assert_eq!(
        [count(&exercise, 1, Mark::Gained), count(&exercise, 0, Mark::Stopper), count(&exercise, 0, Mark::Shared)],
        [0, 0, 8]
    );
}

#[test]
fn the_learner_collects_a_won_piece_also_after_a_sacrifice() {
    let mut step = mate_in("7k/p5pp/1q6/4N3/8/7P/5PP1/3R2K1 w", 1).step;
    let Drill::Play(_, aim) = &mut step.drill else { panic!() };
    *aim = Aim::Win(3);
    let mut exercise = Exercise::new(step);
    for mv in ["Rd8", "Nf7", "Nxd8"] {
        assert!(!exercise.score.solved);
        exercise.input(&Input::Typed(mv.into()));
        exercise.settle();
    }
    assert!(exercise.score.is_clean());
    let line: Vec<String> = exercise.game().unwrap().moves().iter().map(|mv| mv.name(Rules::Fide)).collect();
    assert_eq!(line, ["d1d8", "b6d8", "e5f7", "h8g8", "f7d8"]);
}
