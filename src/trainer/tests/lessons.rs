//! Lessons, their tests, and reviews of the rules.

use super::*;
use crate::content::lesson::{Drill, MarkSubject};
use crate::rules::{Square, eyes};

#[test]
fn a_finished_lesson_has_three_stars_and_its_summary_outlasts_a_reload() {
    let world = World::new();
    for id in ["first-game", "board"] {
        finish_lesson(&mut world.start(), id);
    }
    let mut trainer = world.start();
    assert_eq!(trainer.progress().stars(trainer.curriculum().lesson("board").unwrap()), Some(3));
    assert_eq!(trainer.course().lesson_just_ended().unwrap().id, "board");
    trainer.act(CourseCommand::Learn);
    assert_eq!(trainer.lesson().unwrap().lesson().id, "coordinates");
}

#[test]
fn a_passed_placement_skips_the_rules_and_a_failed_exam_step_is_listed() {
    let mut trainer = World::new().start();
    finish_lesson(&mut trainer, "placement");
    let is_behind = |id| trainer.progress().is_behind(trainer.curriculum(), trainer.curriculum().lesson(id).unwrap());
    assert!(["first-game", "horse", "castling"].into_iter().all(is_behind));
    assert!(!is_behind("notation") && !is_behind("opening"), "the test does not ask about these");
    open_lesson(&mut trainer, "exam");
    let about = trainer.exercise().unwrap().step.about;
    task(&mut trainer, TaskCommand::Hint);
    assert_eq!(trainer.exercise().unwrap().score.hints, 0);
    task(&mut trainer, TaskCommand::Next);
    assert_eq!(trainer.progress().test_result(trainer.curriculum().lesson("exam").unwrap()).1, about);
}

#[test]
fn a_skipped_task_is_known_as_skipped_and_offered_again() {
    let world = World::new();
    let mut trainer = world.start();
    open_lesson(&mut trainer, "horse");
    while let Some(step) = trainer.exercise().map(|exercise| exercise.step.id.clone()) {
        if step != "not-safe" && step != "mate" {
            play_best(&mut trainer);
        }
        task(&mut trainer, TaskCommand::Next);
    }
    let lesson = Rc::clone(trainer.lesson().unwrap().lesson());
    assert!(world.start_as(None).progress().is_skipped(&lesson, "not-safe"));
    trainer.act(CourseCommand::DoSkipped);
    for step in ["not-safe", "mate"] {
        assert_eq!(trainer.exercise().unwrap().step.id, step);
        play_best(&mut trainer);
        task(&mut trainer, TaskCommand::Next);
    }
    assert!(trainer.exercise().is_none());
    assert_eq!(trainer.progress().stars(&lesson), Some(3));
}

#[test]
fn a_review_goes_on_after_a_reload_with_the_same_task() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(CourseCommand::Review(None));
    play_best(&mut trainer);
    task(&mut trainer, TaskCommand::Next);
    let again = world.start();
    assert_eq!(again.lesson().unwrap().index(), 1);
    assert_eq!(again.lesson().unwrap().views(), trainer.lesson().unwrap().views());
}

#[test]
fn back_retraces_the_screens_and_ends_at_today() {
    let mut trainer = World::new().start();
    for screen in [Screen::Course, Screen::Lesson, Screen::Play, Screen::Course] {
        trainer.act(Command::Show(screen));
    }
    for (depth, screen) in [(2, Screen::Play), (1, Screen::Lesson), (0, Screen::Today), (0, Screen::Today)] {
        trainer.act(Command::Back);
        assert_eq!(trainer.navigator().depth(), depth);
        assert_eq!(trainer.screen(), screen);
    }
}

#[test]
fn a_saved_lesson_file_reloads_and_keeps_the_progress_of_its_remaining_steps() {
    let world = World::new();
    let own = include_str!("../../../tests/formats/1/data/lessons/own.ron");
    let file = world.folder.path().join("lessons/own.ron");
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    std::fs::write(&file, own).unwrap();
    let mut trainer = world.start();
    open_lesson(&mut trainer, "own:goal");
    enter(&mut trainer, "Ra8");
    let save = |trainer: &mut Trainer, text: String| {
        std::fs::write(&file, text).unwrap();
        world.wait(trainer, 1000);
    };

    save(&mut trainer, own.lines().filter(|line| !line.contains("\"show\"")).collect());
    assert!(trainer.curriculum().faults.is_empty());
    let lesson = trainer.curriculum().lesson("own").unwrap();
    assert_eq!(lesson.steps.len(), 10);
    assert_eq!(trainer.progress().points_in(lesson), 100);

    save(&mut trainer, own.replace("steps", "stops"));
    assert_eq!(trainer.curriculum().faults.len(), 1);
    assert!(trainer.curriculum().lesson("own").is_none());
    assert!(trainer.curriculum().lesson("horse").is_some());
}

/// Answers as someone who holds to one XiangQi rule, and knows all the rest.
fn answer_forgetting(trainer: &mut Trainer, forgotten: Difference) {
    let Drill::Mark(scene, subject) = trainer.exercise().unwrap().step.drill.clone() else {
        let exercise = trainer.exercise_mut().unwrap();
        if exercise.step.about.contains(forgotten) {
            exercise.reveal();
        } else {
            exercise.play_best();
        }
        trainer.settle();
        return;
    };
    let diagram = &scene.diagram;
    let marks = |&to: &Square| match subject {
        MarkSubject::Reach(from) => {
            diagram.reach(from).contains(&to) != eyes::of_try(diagram, diagram.plain_move(from, to)).contains(forgotten)
        }
        _ => {
            diagram.holds(to, Side::White)
                && diagram
                    .attackers(to, Side::Black)
                    .iter()
                    .any(|&by| !eyes::excusing(diagram, &[by], to).contains(forgotten))
        }
    };
    for square in Square::all(Rules::Fide).filter(marks) {
        trainer.act(Command::Input(Input::Press(0, square)));
    }
    trainer.act(Command::Input(Input::Submit));
}

#[test]
fn a_learner_who_forgets_one_rule_finds_it_ranked_weakest_and_reviewed_most() {
    let forgettable = Difference::GeneralDiagonal..=Difference::NoCannon;
    for forgotten in Difference::ALL.into_iter().filter(|difference| forgettable.contains(difference)) {
        let world = World::new();
        let mut reviews = [0; 22];
        let mut trainer = world.start();
        // A short review of each difference comes first. Only the ten daily reviews after those are counted.
        for only in Difference::ALL.map(Some).into_iter().chain([None; 10]) {
            world.sleep(if only.is_some() { 60_000 } else { 86_400_000 });
            trainer.act(CourseCommand::Review(only));
            let tasks = if only.is_some() { 2 } else { trainer.lesson().unwrap().lesson().steps.len() };
            for _ in 0..tasks {
                let asked = trainer.exercise().unwrap().step.about.chief().unwrap();
                if only.is_none() {
                    reviews[asked as usize] += 1;
                }
                answer_forgetting(&mut trainer, forgotten);
                task(&mut trainer, TaskCommand::Next);
            }
        }
        assert_eq!(trainer.progress().mastery.ranking()[0], forgotten);
        assert_eq!(trainer.progress().mastery.costliest()[0], forgotten);
        assert_eq!(
            reviews.iter().filter(|&&count| count >= reviews[forgotten as usize]).count(),
            1,
            "{forgotten:?} {reviews:?}"
        );
    }
}
