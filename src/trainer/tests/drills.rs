//! Skills and their drills, and endings played out.

use super::*;
use crate::activity::drill::{DrillRun, DrillSubject, DrillTask, Posed};
use crate::activity::{Note, Prompt};
use crate::coach::{Cause, Coach, Diagnosis, EndingIdea, Theme};
use crate::content::drills::puzzles_of;
use crate::content::lesson::{Aim, Drill, Finish, Step};
use crate::content::puzzle::Filter;
use crate::content::skills::{self, SkillKind};
use crate::engine::{Engine, EngineChoice};
use crate::link::{Homework, Item};
use crate::rules::{Differences, Game};

pub fn open_drill(trainer: &mut Trainer, id: &str) {
    trainer.try_act(Command::Open(Destination::Drill(id.into()))).unwrap();
}

pub fn run(trainer: &Trainer) -> &DrillRun {
    trainer.drills().run().unwrap()
}

/// Skips the tasks that it is told to miss, and solves the others.
pub fn finish_drill(trainer: &mut Trainer, misses: impl Fn(&DrillRun) -> bool) {
    while trainer.exercise().is_some() {
        if !misses(run(trainer)) {
            play_best(trainer);
        }
        task(trainer, TaskCommand::Next);
    }
}

fn level(trainer: &Trainer, id: &str) -> Option<f64> {
    let outlook = trainer.outlook();
    outlook.levels.level(skills::by_id(id).unwrap(), outlook.today)
}

fn needed(trainer: &Trainer) -> Option<DrillSubject> {
    let outlook = trainer.outlook();
    outlook.weakest.map(DrillSubject::of).or(outlook.refreshers.first().cloned())
}

fn skill(id: &str) -> DrillSubject {
    DrillSubject::Skill(id.into())
}

#[test]
fn a_drill_goes_from_easy_to_hard_and_a_miss_comes_again_even_after_a_restart() {
    let world = World::new();
    let mut trainer = world.start();
    open_drill(&mut trainer, "fork");
    let set = run(&trainer).tasks().to_vec();
    assert_eq!(set.len(), 12);
    assert!(set.iter().map(|task| task.puzzle().unwrap().puzzle.difficulty).is_sorted());
    task(&mut trainer, TaskCommand::Hint);

    let mut trainer = world.start();
    open_drill(&mut trainer, "fork");
    finish_drill(&mut trainer, |_| false);
    assert_eq!(run(&trainer).tasks(), [&set[..], &set[..1]].concat());
    let score = run(&trainer).score();
    assert_eq!((score.right, score.total, score.pass_mark, score.passed), (11, 12, 10, true));
    assert_eq!((trainer.progress().rating(), trainer.progress().puzzles_tried()), (800, 0));

    open_drill(&mut trainer, "fork");
    assert!(run(&trainer).tasks().iter().all(|task| !set.contains(task)));
}

#[test]
fn three_misses_fail_a_set_and_a_repeat_for_speed_neither_passes_it_nor_raises_the_level() {
    let world = World::new();
    let mut trainer = world.start();
    open_drill(&mut trainer, "mate-in-one");
    world.wait(&mut trainer, 40_000);
    finish_drill(&mut trainer, |run| run.index() < 3);
    let before = level(&trainer, "mate-in-one");
    trainer.act(DrillCommand::RepeatForSpeed);
    world.wait(&mut trainer, 25_000);
    finish_drill(&mut trainer, |_| false);
    assert_eq!(trainer.texts().drill_result(run(&trainer)), "Faster: 0:25, against 0:40 last time.");
    assert_eq!(level(&trainer, "mate-in-one"), before);
    assert!(!trainer.progress().skills.record("mate-in-one").passed);

    trainer.act(DrillCommand::RepeatForSpeed);
    finish_drill(&mut trainer, |_| true);
    assert_eq!(trainer.texts().drill_result(run(&trainer)), "0:00, against 0:25 last time.");
}

#[test]
fn a_learner_who_misses_only_forks_is_given_forks_until_they_are_cured() {
    let world = World::new();
    let mut trainer = world.start();
    open_drill(&mut trainer, "mixed");
    finish_drill(&mut trainer, |_| false);
    assert_eq!(needed(&trainer), None);
    for theme in [Theme::Pin, Theme::Fork, Theme::Skewer] {
        trainer.act(PracticeCommand::Filter(Filter { theme: Some(theme), ..Filter::default() }));
        trainer.act(Command::Show(Screen::Puzzle));
        for _ in 0..4 {
            let themes = trainer.puzzle_session().puzzle().unwrap().themes;
            if skills::of_themes(themes).is_some_and(|skill| skill.id == "fork") {
                task(&mut trainer, TaskCommand::Reveal);
            } else {
                play_best(&mut trainer);
            }
            task(&mut trainer, TaskCommand::Next);
        }
    }
    for _ in 0..2 {
        assert_eq!(needed(&trainer), Some(skill("fork")));
        open_drill(&mut trainer, "fork");
        finish_drill(&mut trainer, |_| true);
        world.sleep(24 * HOUR);
    }
    set_minutes(&mut trainer, 60);
    assert_eq!(planned(&trainer, &Goal::Remedy("fork".into())), Some(false));

    open_drill(&mut trainer, "fork");
    finish_drill(&mut trainer, |_| false);
    assert_eq!(needed(&trainer), None);
    assert_ne!(trainer.outlook().suggested, skill("fork"));
    let cured = level(&trainer, "fork").unwrap();

    world.sleep(20 * 24 * HOUR);
    assert!(level(&trainer, "fork").unwrap() < cured - 0.1);
    assert_eq!(needed(&trainer), Some(DrillSubject::Mixed));
    open_drill(&mut trainer, "mixed");
    let tasks = run(&trainer).tasks();
    assert!(tasks.iter().any(|task| task.skill().unwrap().id == "fork"));
    assert_eq!(tasks.iter().filter(|task| task.puzzle().unwrap().is_a_trap()).count(), 3);
    assert!(matches!(trainer.drills().posed().unwrap().prompt(), Prompt::Unnamed(_)));
}

#[test]
fn a_mistake_in_a_game_lowers_its_skill_and_leads_to_its_drill_unless_the_game_is_not_the_learners() {
    let mut trainer = World::new().start();
    trainer.act(Command::Paste(own_games::five_and_a_strangers()));
    trainer.settle();
    trainer.act(AnalysisCommand::Claim("李雷".into()));
    trainer.settle();
    assert_eq!(level(&trainer, "loose-pieces"), Some(0.0));
    assert_eq!(needed(&trainer), Some(skill("loose-pieces")));
    trainer.act(Command::Practise(Cause::Theme(Theme::HangingPiece)));
    assert_eq!((trainer.screen(), &run(&trainer).subject), (Screen::Drill, &skill("loose-pieces")));
    trainer.act(AnalysisCommand::Disown);
    assert_eq!(level(&trainer, "loose-pieces"), None);
}

#[test]
fn a_tempting_move_that_fails_is_always_a_miss() {
    for entry in puzzles_of("safe-move").iter().filter(|entry| entry.is_a_trap()).step_by(8) {
        let task = DrillTask::Puzzle { skill: "safe-move".into(), id: entry.puzzle.id.clone() };
        let mut posed = Posed::new(&task, false, &Default::default()).unwrap();
        let Prompt::Weigh(_, tempting) = posed.prompt() else { panic!("{}", entry.puzzle.id) };
        posed.exercise.input(&Input::Typed(tempting.name(Rules::Fide).to_string()));
        posed.exercise.settle();
        assert_eq!(posed.exercise.score.wrong, 1, "{}", entry.puzzle.id);
    }
}

#[test]
fn the_hint_at_a_mate_in_one_names_no_check_and_no_piece_that_is_not_there() {
    let hint = |fen: &str| {
        let drill = Drill::Play(Game::new(position(fen)), Aim::Mate { moves: 1, stored: Vec::new() });
        let mut exercise = Exercise::new(Step::bare("mate", Differences::NONE, drill));
        exercise.hint();
        exercise.settle();
        crate::i18n::Texts::new(Language::English).notes(&exercise.notes())
    };
    for entry in puzzles_of("mate-in-one") {
        let words = hint(&entry.puzzle.fen);
        let board = entry.puzzle.fen.split(' ').next().unwrap().to_lowercase();
        assert!(!words.contains("a check") && !words.contains("cannon"), "{words}");
        for (name, letter) in [("士", 'q'), ("a bishop goes", 'b'), ("a bishop crosses", 'b'), ("horse", 'n')] {
            assert!(!words.contains(name) || board.contains(letter), "{}: {words}", entry.puzzle.id);
        }
    }
}

#[test]
fn an_ending_is_passed_by_three_in_a_row_with_both_colours() {
    let mut trainer = World::new().start();
    open_drill(&mut trainer, "king-and-pawn-win");
    finish_drill(&mut trainer, |run| run.index() == 2);
    assert_eq!(run(&trainer).results(), [true, true, false, true, true, true]);
    assert!(trainer.progress().skills.record("king-and-pawn-win").passed);
    let sides: Vec<Side> = run(&trainer).tasks().iter().map(|task| task.ending().unwrap().position.turn()).collect();
    assert_eq!(sides[..2], Side::BOTH);
}

#[test]
fn the_move_that_throws_an_ending_away_is_stopped_with_its_reason() {
    let idea = |fen: &str, finish, word: &str| {
        let drill = Drill::Play(Game::new(position(fen)), Aim::PlayOut(finish, 20));
        let mut exercise = Exercise::new(Step::bare("ending", Differences::NONE, drill));
        exercise.input(&Input::Typed(word.into()));
        exercise.settle();
        assert_eq!(exercise.score.wrong, 1);
        let Note::Coach(finding) = exercise.notes().remove(0) else { panic!("{fen}: {:?}", exercise.notes()) };
        let Diagnosis::Ending(idea) = finding.diagnosis else { panic!("{fen}: {:?}", finding.diagnosis) };
        idea
    };
    assert_eq!(idea("8/8/4k3/8/8/4K3/4P3/8 w", Finish::Promote, "Kd3"), EndingIdea::Opposition { is_drawn: true });
    assert_eq!(idea("8/8/8/P3k3/8/8/8/7K w", Finish::Promote, "Kg2"), EndingIdea::SquareOfThePawn { is_drawn: true });
    assert_eq!(idea("8/8/8/8/3kp3/8/4K3/8 w", Finish::Hold, "Kf1"), EndingIdea::KeySquares { is_drawn: false });
}

#[test]
#[ignore = "needs Stockfish"]
fn oracle_stockfish_plays_endings_to_their_point_and_is_never_stopped() {
    let coach = Coach::of_strangers(Engine::new(EngineChoice::Automatic, None));
    let mut unsolved = Vec::new();
    for skill in skills::all().iter().filter(|skill| skill.kind == SkillKind::Ending) {
        for index in [0, 49, 95] {
            let task = DrillTask::Ending { skill: skill.id.clone(), index };
            let mut exercise = Posed::new(&task, false, &Default::default()).unwrap().exercise;
            exercise.play_best();
            while exercise.is_busy() {
                exercise.tick(Tick::unpaused(), &coach);
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            if !exercise.score.is_clean() {
                unsolved.push(format!("{} {}", task.id(), names(exercise.game().unwrap())));
            }
        }
    }
    assert_eq!(unsolved, [""; 0]);
}

#[test]
fn a_drill_that_is_set_as_homework_is_done_once_it_is_passed() {
    let homework = Homework::new("Forks", &[Item::Drill("fork".into())]).unwrap();
    let mut trainer = World::new().start();
    trainer.act(Command::Paste(format!("#homework={}", homework.word())));
    for (misses, stars) in [(3, 0), (1, 2)] {
        trainer.act(ClassroomCommand::DoItem(0));
        finish_drill(&mut trainer, |run| run.index() < misses);
        task(&mut trainer, TaskCommand::Next);
        assert_eq!((trainer.screen(), trainer.classroom().receipt().unwrap().stars()), (Screen::Homework, stars));
    }
}

#[test]
fn a_timed_run_keeps_its_theme_and_has_a_best_of_its_own() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(PracticeCommand::Filter(Filter { theme: Some(Theme::Pin), ..Filter::default() }));
    for (solved, is_best) in [(2, true), (2, false)] {
        trainer.act(PracticeCommand::StartRun);
        world.wait(&mut trainer, 3_000);
        for _ in 0..solved {
            assert!(trainer.puzzle_session().puzzle().unwrap().themes.contains(Theme::Pin));
            play_best(&mut trainer);
            trainer.settle();
        }
        world.wait(&mut trainer, 180_000);
        let progress = trainer.progress();
        assert_eq!((progress.best_run(Some(Theme::Pin)), progress.best_run(None)), (2, 0));
        assert_eq!(progress.has_new_best_run, is_best);
    }
}
