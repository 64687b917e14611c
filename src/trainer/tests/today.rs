//! The day's plan, and the daily review in it.

use super::drills::finish_drill;
use super::grades::sit;
use super::*;
use crate::content::grades::TestKind;
use crate::content::lesson::Drill;
use crate::content::skills::{self, SkillKind};
use crate::learner::{Evidence, LogEvent, Mistake};
use crate::notation::fen;
use std::collections::HashMap;

fn goals(trainer: &Trainer) -> Vec<Goal> {
    trainer.plan_for_today().plan.into_iter().map(|(planned, _)| planned.goal).collect()
}

fn solve_step(trainer: &mut Trainer) {
    play_best(trainer);
    task(trainer, TaskCommand::Next);
}

fn on_the_second_day() -> (World, Trainer) {
    let world = World::new();
    let mut trainer = world.start();
    assert!(goals(&trainer).is_empty(), "a newcomer has one thing to do");
    open_lesson(&mut trainer, "horse:not-safe");
    enter(&mut trainer, "Kf1");
    finish_lesson(&mut trainer, "first-game");
    world.sleep(24 * HOUR);
    let trainer = world.start();
    (world, trainer)
}

#[test]
fn the_plan_stays_through_the_day_and_ticks_itself_off() {
    let (world, mut trainer) = on_the_second_day();
    let lesson = Goal::Path(Stop::Lesson("opening".into()));
    let plan = goals(&trainer);
    assert_eq!(plan[..2], [Goal::Review, lesson.clone()]);
    assert!(plan.contains(&Goal::Game));
    finish_lesson(&mut trainer, "opening");
    trainer.act(GamesCommand::Play);
    enter(&mut trainer, "e4");
    trainer.act(Action::Resign(Side::White));

    let mut trainer = world.start();
    assert_eq!(goals(&trainer), plan);
    let ticks = [&Goal::Review, &lesson, &Goal::Game].map(|goal| planned(&trainer, goal));
    assert_eq!(ticks, [Some(false), Some(true), Some(true)]);
    assert_eq!(trainer.plan_for_today().week, [false, false, true, true, false, false, false]);
    set_minutes(&mut trainer, 45);
    assert!(goals(&trainer).len() > plan.len() && planned(&trainer, &lesson) == Some(true));
}

#[test]
fn more_minutes_go_on_past_a_part_of_a_lesson_and_past_the_paths_game() {
    let mut trainer = World::new().start();
    set_minutes(&mut trainer, 10);
    record_steps(&mut trainer, "first-game", |index, _| index < 2);
    trainer.act(Command::Open(Destination::Drill("fork".into())));
    trainer.act(Command::Show(Screen::Today));
    let part = goals(&trainer).into_iter().find(|goal| matches!(goal, Goal::PartOfLesson(..))).unwrap();
    pursue(&mut trainer, &part, &mut fastrand::Rng::with_seed(1));

    set_minutes(&mut trainer, 60);
    let plan = goals(&trainer);
    let stops = [Stop::Lesson("first-game".into()), Stop::Game("first-game".into()), Stop::Lesson("opening".into())];
    assert!(stops.into_iter().all(|stop| plan.contains(&Goal::Path(stop))), "{plan:?}");
    assert!(!plan.contains(&Goal::Game) && trainer.plan_for_today().minutes_left() > 40, "{plan:?}");
}

#[test]
fn a_review_that_was_left_goes_on_and_is_done_when_its_summary_says_so() {
    let (world, mut trainer) = on_the_second_day();
    trainer.act(CourseCommand::Review(None));
    solve_step(&mut trainer);
    let second = trainer.lesson().unwrap().views();
    open_lesson(&mut trainer, "pins");
    trainer.act(CourseCommand::Review(Some(Difference::Castling)));
    while trainer.exercise().is_some() {
        solve_step(&mut trainer);
    }

    let mut trainer = world.start();
    assert_eq!(planned(&trainer, &Goal::Review), Some(false));
    trainer.act(CourseCommand::Review(None));
    assert_eq!((trainer.lesson().unwrap().index(), trainer.lesson().unwrap().views()), (1, second));
    while trainer.exercise().is_some() {
        assert_eq!(planned(&trainer, &Goal::Review), Some(false));
        task(&mut trainer, TaskCommand::Next);
    }
    let trainer = world.start();
    assert_eq!(planned(&trainer, &Goal::Review), Some(true));
    assert!(trainer.screen() == Screen::Lesson && trainer.exercise().is_none());
    assert_eq!(trainer.course().title(trainer.lesson().unwrap().lesson()), "Daily review");
}

/// Writes what a drill would, without its searches.
fn record_drill(trainer: &mut Trainer, random: &mut fastrand::Rng) {
    let run = trainer.drills().run().unwrap().clone();
    if !run.has_puzzles() && !run.is_an_ending() {
        return finish_drill(trainer, |_| false);
    }
    let mut right = 0;
    for task in run.tasks() {
        let clean = random.f32() < 0.9;
        right += usize::from(clean);
        let skill = task.skill().unwrap().id.clone();
        trainer.cx.record(LogEvent::Drilled { skill, task: task.id(), clean }, Evidence::default());
    }
    let total = run.tasks().len();
    let ended = LogEvent::DrillEnded { subject: run.subject.id().to_owned(), right, total, passed: right + 2 >= total };
    trainer.cx.record(ended, Evidence::default());
    // Another drill takes its place, so that this one is drawn afresh the next time.
    trainer.act(Command::Open(Destination::Drill("lucena".into())));
}

/// A game with one mistake that is to come back.
fn record_game(trainer: &mut Trainer, random: &mut fastrand::Rng) {
    let game = crate::testing::random_game(Rules::Fide, random.u64(..), 12);
    let (position, mv) = game.plies().next_back().unwrap();
    let mistakes = vec![Mistake { fen: fen::write(position), played: mv.name(Rules::Fide).to_string() }];
    trainer.cx.record(LogEvent::Played { rated: None }, Evidence::default());
    trainer.cx.record(LogEvent::Reviewed { against: String::new(), mistakes }, Evidence::default());
}

fn record_steps(trainer: &mut Trainer, id: &str, is_wanted: impl Fn(usize, &Drill) -> bool) {
    let lesson = Rc::clone(trainer.curriculum().lesson(id).unwrap());
    for (index, step) in lesson.steps.iter().enumerate() {
        if is_wanted(index, &step.drill) && !trainer.progress().is_done(&lesson, &step.id) {
            let name = lesson.name_of(step);
            let event = LogEvent::Step { lesson: name.lesson, step: name.step, done: true, stars: 3, points: 0 };
            trainer.cx.record(event, Evidence { shown: step.about, ..Evidence::default() });
        }
    }
}

fn pursue(trainer: &mut Trainer, goal: &Goal, random: &mut fastrand::Rng) {
    let is_a_game = |drill: &Drill| matches!(drill, Drill::Game(_));
    match goal {
        Goal::Review => trainer.act(CourseCommand::Review(None)),
        Goal::Path(Stop::Lesson(id)) => return record_steps(trainer, id, |_, drill| !is_a_game(drill)),
        Goal::PartOfLesson(id, until) => {
            return record_steps(trainer, id, |index, drill| index < *until && !is_a_game(drill));
        }
        Goal::Path(Stop::Game(id)) => {
            record_steps(trainer, id, |_, drill| is_a_game(drill));
            return record_game(trainer, random);
        }
        Goal::Game => return record_game(trainer, random),
        Goal::Path(Stop::Test(grade)) => {
            sit(trainer, TestKind::Grade(*grade), |_| false);
            for game in 0..2 {
                let test = trainer.grades().sitting().unwrap().id.clone();
                trainer.cx.record(LogEvent::MatchGame { test, game, half_points: 2 }, Evidence::default());
            }
            return;
        }
        drill => trainer.act(Command::Open(Destination::Drill(drill.drill().unwrap().into()))),
    }
    if trainer.screen() == Screen::Drill {
        return record_drill(trainer, random);
    }
    while trainer.exercise().is_some() {
        if random.f32() < 0.1 {
            task(trainer, TaskCommand::Reveal);
        }
        if !trainer.exercise().unwrap().score.solved {
            play_best(trainer);
        }
        task(trainer, TaskCommand::Next);
    }
}

fn things_due(trainer: &Trainer) -> Vec<String> {
    let outlook = trainer.outlook();
    let progress = trainer.progress();
    let mut due: Vec<String> = progress.mastery.due(outlook.today).iter().map(|rule| rule.id().to_owned()).collect();
    due.extend(trainer.cx.due_mistakes().iter().map(|own| own.mistake.fen.clone()));
    for (skill, standing) in outlook.levels.iter() {
        let is_begun = skill.kind == SkillKind::Opening || progress.skills.record(&skill.id).passed;
        if is_begun && outlook.is_due(skill, standing) {
            due.push(skill.id.clone());
        }
    }
    due
}

#[test]
fn over_sixty_days_with_gaps_every_plan_fits_its_minutes_and_nothing_due_is_starved() {
    for (seed, minutes, longest_wait) in [(1, 10, 12), (2, 20, 8), (3, 45, 6)] {
        let mut random = fastrand::Rng::with_seed(seed);
        let world = World::new();
        let mut trainer = world.start();
        set_minutes(&mut trainer, minutes);
        record_steps(&mut trainer, "first-game", |_, _| true);
        trainer.act(Command::Open(Destination::Drill(skills::OPENINGS.into())));
        record_drill(&mut trainer, &mut random);
        // In days of practice, for each thing that is due, the path and a game.
        let mut waits: HashMap<String, usize> = HashMap::new();
        for day in 1..60 {
            world.sleep(24 * HOUR);
            if (20..34).contains(&day) || random.f32() < 0.15 {
                continue;
            }
            trainer.act(Command::Show(Screen::Today));
            let today = trainer.plan_for_today();
            assert!((minutes / 3..=minutes).contains(&today.minutes_left()), "day {day}: {:?}", today.plan);
            let plan = goals(&trainer);
            for goal in &plan {
                pursue(&mut trainer, goal, &mut random);
                assert_eq!(planned(&trainer, goal), Some(true), "day {day}: {goal:?}");
            }

            let mut waiting = things_due(&trainer);
            waiting.retain(|thing| thing != skills::OPENINGS || !plan.contains(&Goal::Openings));
            waiting.extend(plan.iter().all(|goal| goal.stop().is_none()).then(|| "the path".to_owned()));
            waiting.extend(
                (trainer.progress().effort(trainer.cx.today()).unwrap().games == 0).then(|| "a game".to_owned()),
            );
            waits.retain(|thing, _| waiting.contains(thing));
            for thing in waiting {
                let wait = waits.entry(thing.clone()).or_default();
                *wait += 1;
                assert!(*wait <= longest_wait, "{minutes} minutes, day {day}: {thing} has waited {wait} days");
            }
        }
        assert!(minutes < 20 || trainer.progress().grades.highest_passed() > 0);
    }
}
