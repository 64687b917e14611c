//! `sit`: a rated opponent sits a grade's test or the placement, for `benches/grades.py`.

use super::output::Output;
use crate::activity::drill::Posed;
use crate::activity::grade_test::{GradeTest, PASS_MARK, verdict_of};
use crate::activity::{Input, Tick};
use crate::coach::Coach;
use crate::content::grades::TestKind;
use crate::learner::{MatchScore, Progress, SittingState};
use crate::rules::{Game, Move, Position, Rules, Side};
use crate::search::{self, Rung};
use serde_json::json;

fn choose(player: Rung, game: &Game, random: &mut fastrand::Rng) -> Option<Move> {
    search::run(async |meter| player.choose(game, Some(random.u64(..)), meter).await).map(|best| best.mv)
}

/// The moves are judged as a learner's are.
fn try_position(player: Rung, mut posed: Posed, coach: &Coach, random: &mut fastrand::Rng) -> bool {
    let exercise = &mut posed.exercise;
    loop {
        if let Some(right) = verdict_of(exercise) {
            return right;
        }
        exercise.resume();
        let Some(mv) = exercise.game().and_then(|game| choose(player, game, random)) else { return false };
        exercise.input(&Input::Typed(mv.name(Rules::Fide)));
        while exercise.is_busy() {
            exercise.tick(Tick::unpaused(), coach);
        }
    }
}

/// White's half points. Nobody resigns, and a draw is claimed at once.
fn play_game(players: [Rung; 2], random: &mut fastrand::Rng) -> u8 {
    let mut game = Game::new(Position::start(Rules::Fide));
    while !game.status().is_drawn()
        && let Some(mv) = choose(players[game.position().turn() as usize], &game, random)
    {
        game.replay(mv);
    }
    match game.status().winner() {
        Some(Side::White) => 2,
        None => 1,
        Some(Side::Black) => 0,
    }
}

fn play_match(player: Rung, opponent: Rung, random: &mut fastrand::Rng) -> MatchScore {
    let mut score = MatchScore::default();
    while score.state() == SittingState::MatchUnderWay {
        let has_white = score.0.len().is_multiple_of(2);
        let half_points =
            if has_white { play_game([player, opponent], random) } else { 2 - play_game([opponent, player], random) };
        score.0.push(half_points);
    }
    score
}

pub fn run(player: Rung, kind: TestKind, seed: u64, coach: &Coach, out: &mut Output) {
    let progress = Progress::default();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut test = GradeTest::new(kind);
    test.draw_next(&progress, &mut random);
    while let Some(posed) = test.open_task().and_then(|task| Posed::new(task, true, &progress.repertoire)) {
        test.decide(try_position(player, posed, coach, &mut random));
        test.draw_next(&progress, &mut random);
    }
    let right = test.results().iter().filter(|&&right| right).count();
    let mut result = json!({"right": right, "answers": test.answers()});
    match kind.grade() {
        Some(grade) if right >= PASS_MARK => {
            let score = play_match(player, grade.opponent, &mut random);
            result["passed"] = json!(score.state() == SittingState::Passed);
            result["games"] = json!(score.0);
        }
        Some(_) => result["passed"] = json!(false),
        None => result["grade"] = json!(test.placed_grade()),
    }
    let line = result.to_string();
    out.item(result, |_| line);
}
