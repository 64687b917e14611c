//! Moves that leave a known line, exact endings, and the audit's search for a better move.

use super::*;
use crate::content::lesson::{Finish, MovePurpose, Solution};
use crate::rules::Position;
use crate::testing::game;

fn tried(start: &str, aim: Aim, words: &str) -> Exercise {
    let mut exercise = Exercise::new(Step::bare("", Differences::NONE, Drill::Play(Game::new(position(start)), aim)));
    for word in words.split(' ') {
        exercise.input(&Input::Typed(word.into()));
        exercise.settle();
    }
    exercise
}

fn against(start: &str, line: &str, purpose: MovePurpose, words: &str) -> Exercise {
    let line = game(position(start), line).moves().to_vec();
    tried(start, Aim::Best(Solution { line, also: Vec::new(), others: Vec::new(), purpose }), words)
}

#[test]
fn an_equal_move_solves_a_lesser_one_is_no_slip_and_a_bad_one_is_refuted() {
    let start = "6k1/pp3pp1/7p/1n1r4/2B1P3/7P/PP3PP1/6K1 w";
    let try_it = |words| against(start, "exd5", MovePurpose::Win, words);
    assert_eq!(try_it("exd5").score.stars(), 3);
    let equal = against("6k1/pp3pp1/7p/3r4/2B1P3/7P/PP3PP1/6K1 w", "exd5", MovePurpose::Win, "Bxd5");
    assert_eq!(equal.score.stars(), 3);
    let lesser = against("6k1/pp3pp1/7p/1p1q4/2B5/7P/PP3PP1/4R1K1 w", "Bxd5", MovePurpose::Win, "Re8+");
    assert!(matches!(lesser.notes()[..], [Note::ThereIsBetter]) || lesser.score.solved, "{:?}", lesser.notes());
    assert_eq!(lesser.score.wrong, 0);
    let bad = try_it("Bf1");
    assert!(bad.score.wrong == 1 && !bad.score.solved && bad.game().unwrap().moves().len() > 1);
}

#[test]
fn a_good_guess_scores_and_the_game_goes_on_as_it_was_played() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
    let guessed = against(start, "e4 e5 Nf3", MovePurpose::Guess, "d4 Nf3");
    assert_eq!(guessed.score.stars(), 3);
    assert_eq!(guessed.game().unwrap().moves(), game(position(start), "e4 e5 Nf3").moves());
}

#[test]
fn in_a_three_man_ending_the_move_that_lets_the_win_go_is_wrong_at_once() {
    let wrong = |words| tried("8/8/4k3/8/4K3/8/4P3/8 w", Aim::PlayOut(Finish::Promote, 20), words).score.wrong;
    assert_eq!([wrong("e3"), wrong("Ke3")], [0, 1]);
}

#[test]
fn the_audit_finds_a_missed_mate_and_a_larger_gain() {
    let step = |board: &str, goal: &str| {
        let words = "(en: \"a\")";
        let kind = format!("Goal(board: \"{board}\", goal: {goal})");
        faults(&format!(
            "Lesson(format: 1, id: \"a\", title: {words}, steps: [(id: \"b\", text: {words}, hint: {words}, kind: {kind})])"
        ))
    };
    assert_eq!(step("6k1/5pp1/7p/8/p7/8/8/R5K1 w", "Capture(\"a4\")"), []);
    for board in ["6k1/5ppp/8/8/p7/8/8/RR4K1 w", "6k1/5pp1/7p/8/p2q4/5N2/8/R6K w"] {
        assert!(matches!(step(board, "Capture(\"a4\")")[..], [(_, _, LessonFlaw::BetterMove(..))]), "{board}");
    }
}

#[test]
fn every_built_in_step_lists_its_other_moves_and_they_alone_decide() {
    let lessons = crate::content::lesson::Curriculum::built_in().lessons;
    for step in lessons.iter().flat_map(|lesson| &lesson.steps) {
        if let Drill::Play(_, Aim::Best(solution)) = &step.drill {
            assert_eq!(solution.others.len(), solution.line.len().div_ceil(2), "{}", step.id);
        }
    }
    let morphy = lessons.iter().find(|lesson| lesson.id == "morphy").unwrap();
    let mut exercise = Exercise::new(morphy.steps.iter().find(|step| step.id == "open-lines").unwrap().clone());
    exercise.input(&Input::Typed("Bf1".into()));
    exercise.settle();
    assert!(exercise.score.wrong == 1 && exercise.is_halted());

    // No engine would rank these so.
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
    let one = |word| game(position(start), word).moves().to_vec();
    let others = vec![crate::content::lesson::OtherMoves { good: one("g4"), fair: one("f3") }];
    let aim = Aim::Best(Solution { line: one("e4"), also: Vec::new(), others, purpose: MovePurpose::Point });
    let verdicts =
        ["g4", "f3", "d4"].map(|word| tried(start, aim.clone(), word).score).map(|score| (score.solved, score.wrong));
    assert_eq!(verdicts, [(true, 0), (false, 0), (false, 1)]);
}

#[test]
fn a_move_that_takes_a_while_to_judge_is_said_to_be_looked_at() {
    let mut exercise = Exercise::new(Step::bare(
        "",
        Differences::NONE,
        Drill::Play(Game::new(Position::start(Rules::Fide)), Aim::Sound),
    ));
    exercise.input(&Input::Typed("g4".into()));
    assert!(exercise.notes().is_empty());
    exercise.tick(Tick { seconds: 0.3, until: web_time::Instant::now() }, &crate::coach::Coach::default());
    assert!(matches!(exercise.notes()[..], [Note::Judging]));
    exercise.settle();
    assert!(!exercise.notes().iter().any(|note| matches!(note, Note::Judging)));
}

#[test]
#[ignore = "needs Stockfish"]
fn oracle_with_stockfish_on_both_sides_every_ending_is_played_out_within_its_count() {
    use crate::engine::{Engine, EngineChoice};
    let coach = crate::coach::Coach { engine: Engine::new(EngineChoice::Automatic, None), ..Default::default() };
    let mut unsolved = Vec::new();
    for lesson in crate::content::lesson::Curriculum::built_in().lessons {
        for step in lesson.steps.iter().filter(|step| matches!(step.drill, Drill::Play(_, Aim::PlayOut(..)))) {
            let mut exercise = Exercise::new(step.clone());
            exercise.play_best();
            while exercise.is_busy() {
                exercise.tick(Tick::unpaused(), &coach);
            }
            if exercise.score.stars() < 3 {
                unsolved.push(format!("{}:{}", lesson.id, step.id));
            }
        }
    }
    assert!(!coach.engine.is_built_in());
    assert_eq!(unsolved, [""; 0]);
}
