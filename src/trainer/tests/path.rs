//! The course as a path: the first sitting, the games that chapters end in, and what earlier releases left.

use super::*;
use crate::activity::Note;
use crate::activity::sandbox::RareRule;
use crate::content::lesson::{Drill, StepName};
use crate::search::{self, Plan};

fn step_on_show(trainer: &Trainer) -> String {
    format!("{}:{}", trainer.lesson().unwrap().lesson().id, trainer.exercise().unwrap().step.id)
}

#[test]
fn a_fresh_profile_goes_through_the_first_game_to_the_end_of_its_review() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(CourseCommand::Learn);
    let lesson = Rc::clone(trainer.lesson().unwrap().lesson());
    assert_eq!(lesson.id, "first-game");
    assert!(lesson.steps.len() <= 30);
    while !matches!(trainer.exercise().unwrap().step.drill, Drill::Game(_)) {
        play_best(&mut trainer);
        task(&mut trainer, TaskCommand::Next);
    }
    trainer.act(CourseCommand::PlayGame);
    let setup = trainer.game().unwrap().setup();
    assert_eq!(trainer.screen(), Screen::Game);
    assert_eq!(setup.opponent, Opponent::Rated(600.into()));
    assert_eq!(setup.coach, CoachMode::Warn);
    enter(&mut trainer, "e4");

    let mut trainer = world.start();
    trainer.act(CourseCommand::Learn);
    assert!(trainer.is_lesson_game_under_way());
    trainer.act(CourseCommand::PlayGame);
    assert!(played(&trainer).starts_with("e2e4 "));
    while !trainer.game().unwrap().is_over() {
        let game = trainer.game().unwrap().table().game().clone();
        let best = search::run(async |meter| search::think(&game, Plan::strongest(10_000), meter).await).unwrap();
        enter(&mut trainer, &best.mv.name(Rules::Fide));
        trainer.act(Action::Insist);
        trainer.settle();
        assert!(trainer.game().unwrap().table().game().moves().len() > game.moves().len());
    }
    trainer.act(GamesCommand::Review);
    trainer.settle();
    let review = trainer.game_view().unwrap().reviewed().unwrap().review;
    assert!(review.is_done());
    assert_eq!(review.remarks().len(), trainer.game().unwrap().table().game().moves().len());
    assert_eq!(trainer.screen(), Screen::Study);
    assert_eq!(trainer.progress().games(), 1);

    trainer.act(CourseCommand::LeaveGame);
    assert_eq!(trainer.screen(), Screen::Lesson);
    assert_eq!(trainer.progress().done_in(&lesson), lesson.steps.len());
    assert_eq!(world.start().course().next_stop(), Some(Stop::Lesson("opening".into())));
}

#[test]
fn what_the_first_game_has_shown_is_not_asked_again() {
    let steps_of_the_horse = |has_played: bool| {
        let mut trainer = World::new().start();
        if has_played {
            finish_lesson(&mut trainer, "first-game");
        }
        open_lesson(&mut trainer, "horse");
        let next = || {
            let step = trainer.exercise()?.step.clone();
            play_best(&mut trainer);
            task(&mut trainer, TaskCommand::Next);
            Some(step)
        };
        std::iter::from_fn(next).filter(|step| step.known_from.is_some()).count()
    };
    assert!(steps_of_the_horse(false) > 0);
    assert_eq!(steps_of_the_horse(true), 0);
}

#[test]
fn a_rare_rule_is_explained_the_first_time_that_it_comes_up() {
    let mut trainer = World::new().start();
    for is_first in [true, false] {
        let start = Box::new(position("7k/8/8/8/1p6/8/P7/K7 w"));
        trainer.act(GamesCommand::NewGame(start, Setup { coach: CoachMode::Warn, ..Setup::default() }));
        enter(&mut trainer, "a4");
        trainer.act(Action::Insist);
        trainer.settle();
        assert_eq!(
            matches!(trainer.game_view().unwrap().note(), Some(Note::Rule(RareRule::MayTakeEnPassant))),
            is_first
        );
    }
}

#[test]
fn every_released_step_keeps_its_link_and_its_points() {
    let mut trainer = World::new().start();
    let mut log = String::from("{\"format\":1,\"id\":\"name\",\"at\":0,\"kind\":\"named\",\"name\":\"A\"}\n");
    let mut count = 0;
    let released = include_str!("../../../tests/samples/released-steps.txt");
    for (lesson, steps) in released.lines().filter_map(|line| line.split_once(": ")) {
        for (number, step) in (1..).zip(steps.split(' ')) {
            open_lesson(&mut trainer, &format!("{lesson}:{number}"));
            open_lesson(&mut trainer, &format!("{lesson}:{step}"));
            let name = StepName { lesson: lesson.into(), step: step.into() };
            let shown = &trainer.exercise().unwrap().step;
            let is_kept = trainer.lesson().unwrap().lesson().name_of(shown) == name;
            assert!(is_kept || shown.replaces.contains(&name), "{name:?} leads to {}", step_on_show(&trainer));
            count += 1;
            let entry = serde_json::json!({"format": 1, "id": count.to_string(), "at": 1_790_000_000_000_i64,
                "kind": "step", "lesson": lesson, "step": step, "done": true, "stars": 3, "points": 100});
            log += &format!("{entry}\n");
        }
    }
    restore(&mut trainer, &log);
    assert!(count > 300);
    assert_eq!(trainer.progress().points(), 100 * count);
}

#[test]
fn the_second_exam_names_the_lesson_for_each_task_that_was_failed() {
    let mut trainer = World::new().start();
    let exam = Rc::clone(
        trainer
            .curriculum()
            .lessons
            .iter()
            .find(|lesson| lesson.steps.iter().any(|step| step.study.is_some()))
            .unwrap(),
    );
    open_lesson(&mut trainer, &exam.id);
    let failed = exam.tasks().nth(3).unwrap();
    while let Some(exercise) = trainer.exercise() {
        if exercise.step.id != failed.id {
            play_best(&mut trainer);
        }
        task(&mut trainer, TaskCommand::Next);
    }
    let advised: Vec<&String> =
        trainer.progress().to_study(trainer.curriculum(), &exam).into_iter().map(|lesson| &lesson.id).collect();
    assert_eq!(advised, [failed.study.as_ref().unwrap()]);
}

#[test]
fn a_lessons_game_that_is_resigned_earns_one_star() {
    let mut trainer = World::new().start();
    let lesson = Rc::clone(trainer.curriculum().lesson("first-game").unwrap());
    let step = lesson.steps.iter().find(|step| matches!(step.drill, Drill::Game(_))).unwrap();
    open_lesson(&mut trainer, &format!("first-game:{}", step.id));
    trainer.act(CourseCommand::PlayGame);
    enter(&mut trainer, "e4");
    trainer.act(Action::Resign(Side::White));
    assert_eq!(trainer.progress().latest_stars(&lesson, &step.id), Some(1));
}
