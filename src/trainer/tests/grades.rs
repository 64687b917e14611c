//! The grades: their paths, their tests, the placement, and the card.

use super::drills::finish_drill;
use super::*;
use crate::activity::Prompt;
use crate::activity::drill::DrillSubject;
use crate::activity::grade_test::{PASS_MARK, TEST_POSITIONS};
use crate::content::grades::{self, PathEntry, TestKind};
use crate::content::lesson::Drill;
use crate::content::skills;
use crate::learner::{GameSummary, Improvement, Sitting, SittingState};
use crate::search::{self, Plan};
use std::collections::HashSet;

/// Passes over the positions that it is told to miss, by their number from 0.
pub fn sit(trainer: &mut Trainer, kind: TestKind, misses: impl Fn(usize) -> bool) {
    trainer.act(GradesCommand::Begin(kind));
    while trainer.exercise().is_some() {
        if !misses(trainer.grades().test().unwrap().results().len()) {
            play_best(trainer);
        }
        task(trainer, TaskCommand::Next);
    }
}

fn sitting(trainer: &Trainer) -> Sitting {
    trainer.grades().sitting().unwrap().clone()
}

fn wrong_move(trainer: &Trainer) -> String {
    let puzzle = &trainer.grades().test().unwrap().open_task().unwrap().puzzle().unwrap().puzzle;
    let moves = trainer.exercise().unwrap().game().unwrap().position().moves();
    let mut names = moves.iter().map(|mv| mv.name(Rules::Fide).to_string());
    names.find(|name| name[2..4] != puzzle.line[0][2..4] && !puzzle.also.contains(name)).unwrap()
}

pub fn win_game(trainer: &mut Trainer) {
    trainer.settle();
    while !trainer.game().unwrap().is_over() {
        let game = trainer.game().unwrap().table().game().clone();
        let best = search::run(async |meter| search::think(&game, Plan::strongest(10_000), meter).await).unwrap();
        enter(trainer, &best.mv.name(Rules::Fide));
        trainer.act(Action::Insist);
        trainer.settle();
    }
}

/// From the result on show, and back to it.
pub fn play_match_game(trainer: &mut Trainer, wins: bool) {
    let id = sitting(trainer).id;
    trainer.act(GradesCommand::PlayMatch(id.clone()));
    if wins {
        win_game(trainer);
    } else {
        trainer.act(Action::Resign(trainer.game().unwrap().setup().side));
    }
    trainer.act(GradesCommand::Reopen(id));
}

#[test]
fn the_path_has_each_lesson_once_a_drill_after_its_lesson_and_a_game_every_fifty_steps() {
    let trainer = World::new().start();
    let mut taught = HashSet::new();
    let mut steps_without_a_game = 0;
    let opponents: Vec<u16> = grades::all().iter().map(|grade| grade.opponent.into()).collect();
    assert_eq!(opponents, [600, 800, 1000, 1200, 1400, 1600, 1800]);
    for grade in grades::all() {
        for entry in &grade.path {
            match entry {
                PathEntry::Lesson(id) => {
                    assert!(taught.insert(id), "{id}");
                    for step in &trainer.curriculum().lesson(id).unwrap().steps {
                        steps_without_a_game += 1;
                        assert!(steps_without_a_game <= 50, "{id}");
                        if let Drill::Game(game) = &step.drill {
                            assert_eq!(game.against, grade.opponent, "{id}");
                            steps_without_a_game = 0;
                        }
                    }
                }
                PathEntry::Drill(id) if let Some(skill) = skills::by_id(id) => {
                    assert!(skill.grade == grade.number && taught.contains(&skill.lesson), "{id}");
                }
                PathEntry::Drill(id) if let Some(rule) = Difference::from_id(id) => {
                    assert!(taught.contains(&trainer.course().lesson_on(rule).unwrap().id), "{id}");
                }
                PathEntry::Drill(id) => assert!(DrillSubject::from_id(id, &Default::default()).is_some(), "{id}"),
            }
        }
    }
    let is_drilled = |id: &String| grades::all().iter().any(|grade| grade.path.contains(&PathEntry::Drill(id.clone())));
    assert!(skills::all().iter().all(|skill| skill.id == skills::OPENINGS || is_drilled(&skill.id)));
    let off_path: Vec<&str> = trainer
        .curriculum()
        .lessons
        .iter()
        .filter(|lesson| !taught.contains(&lesson.id))
        .map(|lesson| &*lesson.id)
        .collect();
    assert_eq!(off_path, ["placement", "exam", "club-exam", "discs", "xiangqi-basics"]);
}

#[test]
fn a_lesson_leads_to_its_drill_and_looking_at_another_changes_nothing() {
    let mut trainer = World::new().start();
    for id in ["first-game", "opening", "free-pieces"] {
        finish_lesson(&mut trainer, id);
    }
    let drill = Some(Stop::Drill("loose-pieces".into()));
    assert_eq!(trainer.course().next_stop(), drill);
    open_lesson(&mut trainer, "rook-endings");
    task(&mut trainer, TaskCommand::Next);
    trainer.act(Command::Show(Screen::Today));
    assert_eq!(trainer.course().next_stop(), drill);
    trainer.act(CourseCommand::Learn);
    finish_drill(&mut trainer, |_| false);
    assert_eq!(trainer.course().next_stop(), Some(Stop::Lesson("board".into())));
}

#[test]
fn a_grade_is_passed_by_its_positions_and_its_match_and_the_result_is_kept() {
    let world = World::new();
    let mut trainer = world.start();
    sit(&mut trainer, TestKind::Grade(1), |index| index >= PASS_MARK);
    assert_eq!(sitting(&trainer).state(), SittingState::MatchUnderWay);
    assert_eq!((trainer.progress().grades.highest_passed(), trainer.grades().grade_under_test()), (0, Some(1)));
    for (wins, side) in [(true, Side::White), (false, Side::Black), (true, Side::White)] {
        trainer = world.start();
        play_match_game(&mut trainer, wins);
        assert_eq!(trainer.game().unwrap().setup().side, side);
    }

    let mut trainer = world.start();
    assert_eq!((trainer.progress().grades.highest_passed(), trainer.progress().grades.current().number), (1, 2));
    trainer.act(GradesCommand::Open(TestKind::Grade(1)));
    let card = trainer.grades().card().unwrap();
    let figures: Vec<&str> = card.figures.iter().map(|(figure, _)| figure.as_str()).collect();
    assert_eq!(figures, ["10 / 15", "2 : 1", "1"]);
    assert!(card.improvements.is_empty(), "three games show no trend");
    trainer.act(Command::Export(Export::GradeCard, Delivery::File));
    assert!(matches!(&trainer.take_effects()[..], [.., Effect::Share { bytes, .. }] if bytes.starts_with(b"\x89PNG")));

    let mut elsewhere = World::apart(1).start();
    restore(&mut elsewhere, &backup(&mut trainer, BackupScope::Profile));
    assert_eq!(elsewhere.progress().grades.highest_passed(), 1);
}

#[test]
fn a_position_is_new_and_unnamed_and_has_one_try_and_no_help_even_after_a_reload() {
    let world = World::new();
    let mut trainer = world.start();
    sit(&mut trainer, TestKind::Grade(1), |index| index + 1 >= PASS_MARK);
    let first = sitting(&trainer);
    assert_eq!((first.answers.len(), first.state()), (TEST_POSITIONS, SittingState::PositionsFailed));
    trainer.act(GradesCommand::PlayMatch(first.id.clone()));
    assert!(trainer.game().is_none());

    trainer.act(GradesCommand::Begin(TestKind::Grade(1)));
    assert!(matches!(trainer.grades().posed().unwrap().prompt(), Prompt::Unnamed(_)));
    for help in [TaskCommand::Hint, TaskCommand::Reveal] {
        task(&mut trainer, help);
        assert_eq!(trainer.take_notices().len(), 1);
    }
    let puzzle = &trainer.grades().test().unwrap().open_task().unwrap().puzzle().unwrap().puzzle;
    let wrong = wrong_move(&trainer);
    enter(&mut trainer, &wrong);
    task(&mut trainer, TaskCommand::Resume);
    enter(&mut trainer, &puzzle.line[0]);
    assert!(!trainer.exercise().unwrap().score.solved);

    world.sleep(24 * HOUR);
    let mut trainer = world.start();
    assert_eq!((trainer.screen(), trainer.grades().test().unwrap().results()), (Screen::Test, &[false][..]));
    while trainer.exercise().is_some() {
        task(&mut trainer, TaskCommand::Next);
    }
    let tasks: HashSet<String> =
        [first, sitting(&trainer)].into_iter().flat_map(|sitting| sitting.answers).map(|answer| answer.task).collect();
    assert_eq!(tasks.len(), 2 * TEST_POSITIONS);
}

#[test]
fn a_wrong_answer_is_stored_before_its_refutation_is_shown() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(GradesCommand::Begin(TestKind::Grade(2)));
    let wrong = wrong_move(&trainer);
    trainer.act(Command::Input(Input::Typed(wrong)));
    // No time passes, so no move of the refutation is played.
    while !trainer.grades().is_decided() {
        assert!(trainer.exercise().unwrap().is_busy());
        trainer.tick(Tick { seconds: 0.0, ..Tick::unpaused() });
    }
    assert!(trainer.exercise().unwrap().is_being_refuted());
    assert_eq!(world.start().grades().test().unwrap().results(), [false]);
}

#[test]
fn a_cards_fall_in_blunders_is_of_whole_rated_games_only() {
    let fall = |is_rated: bool, moves: u32| {
        let world = World::new();
        let mut trainer = world.start();
        let mut games = Vec::new();
        for (number, blunders) in [5, 5, 5, 0, 0, 0].into_iter().enumerate() {
            world.sleep(HOUR);
            new_game(&mut trainer, if is_rated { rated(600) } else { Setup::default() });
            enter(&mut trainer, "e4 a3");
            trainer.act(Action::Resign(Side::White));
            let mistake = serde_json::json!({ "ply": 0, "fen": "", "played": "e2e4", "lost": 15, "returns": false });
            let phase = |moves| serde_json::json!({ "moves": moves, "accuracy": 0 });
            let summary = serde_json::json!({
                "game": trainer.games().game_id(), "side": "White", "against": "", "played_at": number + 1,
                "phases": [phase(moves), phase(0), phase(0)], "mistakes": vec![mistake; blunders],
            });
            games.push(serde_json::from_value::<GameSummary>(summary).unwrap());
        }
        sit(&mut trainer, TestKind::Grade(1), |_| true);
        let trend = Improvement::up_to(&sitting(&trainer), trainer.progress(), games.iter()).blunders;
        trend.map(|trend| (trend.earlier, trend.later))
    };
    assert_eq!([fall(true, 10), fall(true, 9), fall(false, 10)], [Some((15, 0)), None, None]);
}

#[test]
fn a_match_game_has_no_help_and_cannot_be_begun_again() {
    let world = World::new();
    let mut trainer = world.start();
    sit(&mut trainer, TestKind::Grade(3), |_| false);
    let id = sitting(&trainer).id;
    trainer.act(GradesCommand::PlayMatch(id.clone()));
    let mut trainer = world.start();
    enter(&mut trainer, "f3");
    let moves = played(&trainer);
    trainer.act(Action::TakeBack);
    trainer.act(Command::Help(Help::Hint));
    assert!(trainer.confirmation().is_none() && trainer.take_notices().len() == 1);
    assert!(!trainer.game_view().unwrap().is_advised() && trainer.line_to_analyse().is_none());

    let game = trainer.games().game_id().unwrap().to_owned();
    new_game(&mut trainer, Setup::default());
    trainer.act(GamesCommand::Delete(game));
    trainer.act(GradesCommand::PlayMatch(id.clone()));
    assert_eq!(played(&trainer), moves);
    trainer.act(Action::Resign(Side::White));
    trainer.act(GradesCommand::Reopen(id));
    play_match_game(&mut trainer, false);
    assert_eq!(sitting(&trainer).state(), SittingState::MatchLost);
    assert_eq!(trainer.progress().grades.current().number, 1);
}

#[test]
fn a_placement_finds_a_grade_and_an_opponent_and_passes_nothing() {
    for (misses, grade, opponent) in [(true, 1, 600), (false, 7, 1800)] {
        let mut trainer = World::new().start();
        sit(&mut trainer, TestKind::Placement, |_| misses);
        let records = &trainer.progress().grades;
        assert_eq!((records.current().number, records.highest_passed()), (grade, 0));
        assert_eq!(trainer.games().choices(Rules::Fide).opponent, Opponent::Rated(opponent.into()));
        assert!(trainer.outlook().weakest.is_none());
        let first = grades::by_number(grade).unwrap().lessons().next().unwrap();
        assert_eq!(trainer.course().next_stop(), Some(Stop::Lesson(first.into())));
    }
}

#[test]
fn only_the_first_win_against_so_strong_an_opponent_is_hailed() {
    let world = World::new();
    let mut trainer = world.start();
    for is_first in [true, false] {
        world.sleep(HOUR);
        new_game(&mut trainer, rated(600));
        win_game(&mut trainer);
        assert_eq!(trainer.games().first_win().is_some(), is_first);
    }
}

#[test]
fn whoever_finished_the_second_releases_course_keeps_every_link_star_and_point() {
    let mut trainer = World::new().start();
    let mut log = String::from("{\"format\":1,\"id\":\"name\",\"at\":0,\"kind\":\"named\",\"name\":\"A\"}\n");
    let mut count = 0;
    let released = include_str!("../../../tests/samples/released-steps-2.txt");
    let lessons = released.lines().filter_map(|line| line.split_once(": "));
    for (lesson, steps) in lessons.clone() {
        for (number, step) in (1..).zip(steps.split(' ')) {
            let (step, name) =
                step.split_once('=').map_or((step, (lesson, step)), |(id, was)| (id, was.split_once(':').unwrap()));
            open_lesson(&mut trainer, &format!("{lesson}:{number}"));
            open_lesson(&mut trainer, &format!("{lesson}:{step}"));
            assert!(trainer.exercise().is_none_or(|exercise| exercise.step.id == step), "{lesson}:{step}");
            count += 1;
            let entry = serde_json::json!({"format": 1, "id": count.to_string(), "at": 1_790_000_000_000_i64,
                "kind": "step", "lesson": name.0, "step": name.1, "done": true, "stars": 3, "points": 100});
            log += &format!("{entry}\n");
        }
    }
    restore(&mut trainer, &log);
    assert_eq!(trainer.progress().points(), 100 * count);
    for (lesson, _) in lessons {
        assert_eq!(trainer.progress().stars(trainer.curriculum().lesson(lesson).unwrap()), Some(3), "{lesson}");
    }
    let open = trainer.course().open_stops();
    assert_eq!(open, [Stop::Lesson("free-pieces".into()), Stop::Test(1)]);
}
