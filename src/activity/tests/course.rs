//! The built-in course, played through.

use super::*;
use crate::content::lesson::{Curriculum, Finish, Mode, MovePurpose, Text, fresh};
use crate::i18n::Texts;
use crate::learner::Language;
use crate::notation::fen;
use crate::rules::{Difference, Move, Position, Side};
use crate::search::chances;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// Inputs among which one must be a mistake.
fn tries(exercise: &Exercise) -> Vec<Vec<Input>> {
    let view = exercise.views().pop();
    let squares: Vec<Square> = view.iter().flat_map(|view| Square::all(view.rules)).collect();
    match &exercise.step.drill {
        Drill::Choice { .. } | Drill::Judge(..) => vec![vec![Input::Choose(0)], vec![Input::Choose(1)]],
        Drill::Mark(..) | Drill::Find { .. } | Drill::Collect { .. } => {
            squares.iter().map(|&at| vec![Input::Press(0, at), Input::Submit]).collect()
        }
        Drill::Play(game, aim) => {
            let diagram = game.position().diagram();
            let mut moves = if matches!(aim, Aim::PlayOut(..)) { Vec::new() } else { game.position().moves() };
            for from in diagram.army(diagram.turn) {
                for &to in &squares {
                    let mv = Move::new(from, to);
                    if from != to && diagram.allows(mv).is_err() {
                        moves.push(mv);
                    }
                }
            }
            moves.into_iter().map(|mv| vec![Input::Typed(mv.name(game.rules()))]).collect()
        }
        Drill::Show(_) | Drill::Compare(_) | Drill::Game(_) => Vec::new(),
    }
}

fn assert_worded(exercise: &Exercise, languages: &[Texts]) {
    for texts in languages {
        let words = texts.notes(&exercise.notes())
            + &texts.of(&exercise.prompt())
            + &texts.join(exercise.answers().iter().map(|(answer, _)| texts.of(answer)));
        assert!(!words.contains(['{', '$']), "{words}");
    }
}

/// A mistake is explained and does not end the task, a hint comes, and best play earns three stars.
fn play_through(step: &Step, place: &str, languages: &[Texts]) {
    let mut best = Exercise::new(step.clone());
    assert_worded(&best, languages);
    if !step.drill.is_task() {
        assert!(!best.views().is_empty(), "{place}");
        return;
    }
    let mistaken = tries(&best).into_iter().find_map(|inputs| {
        let mut exercise = Exercise::new(step.clone());
        for input in &inputs {
            exercise.input(input);
        }
        exercise.settle();
        let mistakes = exercise.score.wrong + exercise.score.illegal + exercise.score.slower;
        if mistakes > 0 && !exercise.score.solved { Some(exercise) } else { None }
    });
    let mut mistaken = mistaken.unwrap_or_else(|| panic!("{place} takes any answer"));
    assert!(!mistaken.notes().is_empty() && mistaken.is_open(), "{place}");
    assert_worded(&mistaken, languages);
    for _ in 0..2 {
        mistaken.hint();
        mistaken.settle();
        assert!(!matches!(mistaken.notes()[..], [] | [Note::NoHint]), "{place}");
        assert_worded(&mistaken, languages);
    }
    best.play_best();
    best.settle();
    assert_worded(&best, languages);
    assert_eq!((best.score.stars(), best.score.points()), (3, 100 * u32::from(best.score.length)), "{place}");
}

#[test]
fn every_step_of_the_course_is_played_to_three_stars_and_survives_a_mistake() {
    let course = Curriculum::built_in();
    let languages = Language::ALL.map(Texts::new);
    assert_eq!(course.faults, []);
    for lesson in &course.lessons {
        for step in &lesson.steps {
            play_through(step, &format!("{}:{}", lesson.id, step.id), &languages);
        }
    }
}

#[test]
fn every_difference_has_a_lesson_a_place_in_both_tests_and_fresh_review_tasks() {
    let course = Curriculum::built_in();
    let languages = [Texts::new(Language::English)];
    for difference in Difference::ALL {
        assert!(
            course.lessons.iter().any(|lesson| lesson.mode == Mode::Lesson && lesson.teaches.contains(difference)),
            "{difference:?}"
        );
        for mode in [Mode::Placement, Mode::Exam] {
            assert!(
                course
                    .lessons
                    .iter()
                    .filter(|lesson| lesson.mode == mode)
                    .flat_map(|lesson| &lesson.steps)
                    .any(|step| step.about.contains(difference))
            );
        }
        let mut random = fastrand::Rng::with_seed(1);
        let steps: Vec<Step> = (0..8).map(|_| fresh::step(difference, &mut random).unwrap()).collect();
        for step in &steps {
            play_through(step, difference.id(), &languages);
        }
        assert_eq!(
            steps.iter().map(|step| format!("{:?}", step.drill)).collect::<std::collections::HashSet<_>>().len(),
            8
        );
    }
}

#[test]
fn the_course_is_long_is_often_black_and_has_every_language_and_no_loose_name() {
    let course = Curriculum::built_in();
    let tasks: Vec<&Step> = course.lessons.iter().flat_map(|lesson| lesson.tasks()).collect();
    assert!(
        tasks.len() >= 720 && 4 * tasks.iter().filter(|task| task.drill.side() == Side::Black).count() >= tasks.len()
    );
    let ends_in_a_game = |lesson: &&Rc<lesson::Lesson>| matches!(lesson.steps.last().unwrap().drill, Drill::Game(_));
    assert!(
        course.lessons.iter().filter(ends_in_a_game).map(|lesson| lesson.chapter).collect::<BTreeSet<_>>().len() >= 8
    );
    for step in course.lessons.iter().flat_map(|lesson| &lesson.steps) {
        let is_whole = |Text { en, hans, hant }: &Text| !en.is_empty() && !hans.is_empty() && !hant.is_empty();
        assert!([&step.text].into_iter().chain(&step.hint).chain(&step.done).all(is_whole), "{}", step.id);
        assert!(step.study.iter().all(|id| course.lesson(id).is_some()), "{}", step.id);
        assert!(step.known_from.iter().all(|name| course.find(name).is_some()), "{}", step.id);
    }
}

#[test]
fn the_likeliest_wrong_moves_of_every_task_have_a_refutation_or_a_reason() {
    let mut unexplained = Vec::new();
    for lesson in Curriculum::built_in().lessons {
        let Some(grade) = crate::content::grades::of_lesson(&lesson.id) else { continue };
        for step in lesson.tasks() {
            if !crate::search::run(async |meter| exercise::unexplained_moves(step, grade.opponent, meter).await)
                .is_empty()
            {
                unexplained.push(format!("{}:{}", lesson.id, step.id));
            }
        }
    }
    assert_eq!(unexplained, [""; 0]);
}

fn exercise_of(name: &str) -> Exercise {
    let course = Curriculum::built_in();
    let (lesson, index) = course.find(&name.to_owned().try_into().unwrap()).unwrap();
    Exercise::new(lesson.steps[index].clone())
}

fn said_after(exercise: &mut Exercise, mv: &str) -> String {
    exercise.input(&Input::Typed(mv.into()));
    exercise.settle();
    Texts::new(Language::English).notes(&exercise.notes())
}

#[test]
fn the_learner_plays_the_follow_up_of_a_fork_and_is_told_why_another_move_fails() {
    let mut fork = exercise_of("forks:knight");
    fork.step.tempting.clear();
    let mut fork = Exercise::new(fork.step);
    assert!(said_after(&mut fork, "Nb4").starts_with("Nb4 is met by "));
    assert!(said_after(&mut fork, "h6").starts_with("h6 adds no threat"));
    said_after(&mut fork, "Ne3+");
    assert!(!fork.score.solved);
    said_after(&mut fork, "h6");
    assert!(!fork.score.solved && fork.is_halted());
    said_after(&mut fork, "Nxc2");
    assert!(fork.score.solved);
}

#[test]
fn a_tempting_move_gets_its_written_reason() {
    let course = Curriculum::built_in();
    let mut steps = course.lessons.iter().flat_map(|lesson| &lesson.steps);
    let step = steps.find(|step| step.tempting.first().is_some_and(|entry| entry.after.is_empty())).unwrap();
    let said = said_after(&mut Exercise::new(step.clone()), &step.tempting[0].moves[0].name(Rules::Fide));
    assert!(said.starts_with(&step.tempting[0].why.en), "{said}");
}

#[test]
fn a_kings_square_that_is_attacked_is_answered_with_its_attacker() {
    let mut marking = exercise_of("first-game:king");
    marking.input(&Input::Typed("f4".into()));
    marking.input(&Input::Submit);
    assert!(
        marking.notes().iter().any(|note| matches!(note, Note::Refused(.., refusal) if refusal.attacker().is_some()))
    );
}

/// The mover's winning chances at a depth, with one move or with the best.
fn stockfish() -> impl FnMut(&Position, Option<Move>, u8) -> f32 {
    let mut child = Command::new("stockfish").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || child.wait());
    move |position, only, depth| {
        let only = only.map_or(String::new(), |mv| format!(" searchmoves {}", mv.name(Rules::Fide)));
        writeln!(input, "ucinewgame\nposition fen {}\ngo depth {depth}{only}", fen::write(position)).unwrap();
        let said = output.by_ref().map(Result::unwrap).take_while(|line| !line.starts_with("bestmove"));
        let last = said.filter(|line| line.contains(" score ")).last().unwrap();
        let words: Vec<&str> = last.split_once(" score ").unwrap().1.split(' ').collect();
        chances(words[1].parse::<i32>().unwrap() * if words[0] == "mate" { 1000 } else { 1 })
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn oracle_stockfish_confirms_every_answer_that_rests_on_judgement() {
    let mut judge = stockfish();
    let mut asked = 0;
    let mut doubted = Vec::new();
    for lesson in Curriculum::built_in().lessons {
        for step in &lesson.steps {
            let Drill::Play(game, aim) = &step.drill else { continue };
            let start = game.position();
            let place = format!("{}:{}", lesson.id, step.id);
            let (also, margin) = match aim {
                _ if game.rules() != Rules::Fide => continue,
                // The moves of a classic game are its players', and any move that is as good scores too.
                Aim::Best(solution) => {
                    (&solution.also[..], if solution.purpose == MovePurpose::Guess { 10.0 } else { 8.0 })
                }
                Aim::Win(_) | Aim::Safe | Aim::Sound => (&[][..], 8.0),
                Aim::PlayOut(finish, _) => {
                    let stands = judge(start, None, 14);
                    asked += 1;
                    let least = if matches!(finish, Finish::Draw | Finish::Hold) { 35.0 } else { 65.0 };
                    if stands < least {
                        doubted.push(format!("{place} stands at {stands}"));
                    }
                    continue;
                }
                _ => continue,
            };
            let mut exercise = Exercise::new(step.clone());
            exercise.play_best();
            exercise.settle();
            let turns = exercise.game().unwrap().plies().skip(game.moves().len()).step_by(2);
            let answers = turns.take(if matches!(aim, Aim::Best(_)) { usize::MAX } else { 1 });
            for (position, mv) in answers.chain(also.iter().map(|&mv| (start, mv))) {
                let mut loss_at = |depth| judge(position, None, depth) - judge(position, Some(mv), depth);
                // Stockfish prunes some quiet sacrifices away at first, so a doubt gets a deeper look.
                let shallow_loss = loss_at(14);
                let loss = if shallow_loss <= margin { shallow_loss } else { loss_at(22) };
                asked += 1;
                if loss > margin {
                    doubted.push(format!("{place}: {} loses {loss}", mv.name(Rules::Fide)));
                }
            }
        }
    }
    println!("{asked} answers");
    assert!(asked > 300 && doubted.is_empty(), "{doubted:#?}");
}
