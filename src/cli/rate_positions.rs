//! `rate-positions`: prints `assets/test-positions.ron`, with how often each grade's opponent solves each position.

use super::output::Output;
use crate::content::drills::puzzles_of;
use crate::content::grades::{self, TestPosition};
use crate::content::puzzle::Puzzle;
use crate::content::skills;
use crate::rules::{Game, Move, Rules};
use crate::search::{self, Rung};
use std::collections::HashSet;

/// In per cent: from the lowest grade to the highest, and from any grade to the next.
const LEAST_RISE: u8 = 20;
const MOST_FALL: u8 = 8;

/// That of finding each of the line's moves, another of the puzzle's keys, or a mate.
fn chance_of_solving(puzzle: &Puzzle, player: Rung) -> Option<f32> {
    let (start, line) = puzzle.setting()?;
    let mut game = Game::for_problem(&start);
    let mut chance = 1.0;
    for (turn, pair) in line.chunks(2).enumerate() {
        let is_right = |mv: Move| {
            let is_other_key = turn == 0 && puzzle.also.iter().any(|key| *key == mv.name(Rules::Fide));
            mv == pair[0] || is_other_key || game.position().after(mv).is_some_and(|after| after.is_mated())
        };
        let candidates = search::run(async |meter| player.candidates(&game, meter).await);
        chance *= candidates.iter().filter(|(choice, _)| is_right(choice.mv)).map(|(_, share)| share).sum::<f32>();
        for &mv in pair {
            game.replay(mv);
        }
    }
    Some(chance)
}

fn rate(skill: &str, puzzle: &Puzzle) -> Option<TestPosition> {
    let mut solved: Vec<u8> = Vec::new();
    for grade in grades::all() {
        let percent = (100.0 * chance_of_solving(puzzle, grade.opponent)?).round() as u8;
        if solved.last().is_some_and(|&weaker| weaker > percent + MOST_FALL) {
            return None;
        }
        solved.push(percent);
    }
    let has_risen = *solved.last()? >= solved.first()? + LEAST_RISE;
    has_risen.then(|| TestPosition { skill: skill.to_owned(), id: puzzle.id.clone(), solved })
}

pub fn run(out: &mut Output) {
    let mut by_grade: Vec<_> = skills::all().iter().collect();
    by_grade.sort_by_key(|skill| skill.grade);
    let mut seen = HashSet::new();
    out.line("// Written by `xinghua rate-positions`. docs/grades.md says how.");
    out.line("[");
    for skill in by_grade {
        for entry in puzzles_of(&skill.id).iter().filter(|entry| seen.insert(&entry.puzzle.id)) {
            if let Some(line) = rate(&skill.id, &entry.puzzle).and_then(|position| ron::to_string(&position).ok()) {
                out.line(&format!("{line},"));
            }
        }
    }
    out.line("]");
}
