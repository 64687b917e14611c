//! Points, stars and the puzzle rating, and what of them outlasts a reload.

use super::*;
use crate::content::puzzle::{Filter, bank};

fn open_mate_in_one(trainer: &mut Trainer) {
    let id = bank().iter().find(|puzzle| puzzle.mate_in == 1).unwrap().id.clone();
    trainer.try_act(Command::Open(Destination::Puzzle(id))).unwrap();
}

#[test]
fn three_hints_outlast_a_reload_and_a_retry() {
    let world = World::new();
    let mut trainer = world.start();
    open_mate_in_one(&mut trainer);
    for _ in 0..3 {
        task(&mut trainer, TaskCommand::Hint);
    }
    let mut trainer = world.start();
    let mut ratings = Vec::new();
    for _ in 0..2 {
        play_best(&mut trainer);
        assert_eq!(trainer.progress().points(), 25);
        ratings.push(trainer.progress().rating());
        task(&mut trainer, TaskCommand::Retry);
    }
    assert!(ratings[0] < 800 && ratings[1] == ratings[0]);
}

#[test]
fn a_slip_in_a_lesson_outlasts_a_reload_and_counts_once() {
    let world = World::new();
    let mut trainer = world.start();
    open_lesson(&mut trainer, "horse:not-safe");
    enter(&mut trainer, "Kf1");
    let mut trainer = world.start();
    task(&mut trainer, TaskCommand::Retry);
    play_best(&mut trainer);
    assert_eq!(trainer.exercise().unwrap().score.stars(), 2);
    assert_eq!(trainer.progress().mastery.misses(Difference::HorseLeg), 1);
    task(&mut trainer, TaskCommand::Retry);
    play_best(&mut trainer);
    assert_eq!(trainer.exercise().unwrap().score.stars(), 3, "a solved task can be bettered");
}

#[test]
fn a_shown_answer_earns_nothing_until_a_later_day() {
    let openers: [fn(&mut Trainer); 2] = [open_mate_in_one, |trainer| open_lesson(trainer, "horse:mate")];
    for open in openers {
        let world = World::new();
        let mut trainer = world.start();
        open(&mut trainer);
        trainer.act(TaskCommand::Reveal);
        for (hours, points) in [(0, 0), (11, 0), (2, 100)] {
            let mut trainer = world.start();
            world.wait(&mut trainer, hours * HOUR);
            open(&mut trainer);
            play_best(&mut trainer);
            assert_eq!(trainer.progress().points(), points);
        }
    }
}

#[test]
fn a_puzzle_of_ones_own_making_does_not_move_the_rating() {
    let mut trainer = World::new().start();
    import(&mut trainer, include_str!("../../../tests/formats/1/pack.ron"));
    trainer.try_act(Command::Open(Destination::Puzzle("own-ladder".into()))).unwrap();
    play_best(&mut trainer);
    assert_eq!(trainer.progress().points(), 200);
    assert_eq!(trainer.progress().rating(), 800);
}

#[test]
fn imported_puzzles_can_be_removed_with_or_without_ones_own() {
    let mut trainer = World::new().start();
    import(&mut trainer, include_str!("../../../tests/samples/puzzles.csv"));
    import(&mut trainer, r#"(format: 1, puzzles: [(fen: "7k/8/6K1/8/8/8/8/R7 w", source: "own")])"#);
    trainer.try_act(Command::Open(Destination::Puzzle("own02".into()))).unwrap();
    let mut counts = vec![trainer.own_puzzles().count()];
    for own_too in [false, true] {
        work(&mut trainer, OwnPuzzlesCommand::Remove { own_too });
        counts.push(trainer.own_puzzles().count());
    }
    assert_eq!(counts, [5, 1, 0]);
    assert_ne!(trainer.puzzle_session().puzzle().unwrap().id, "lichess-own02");
}

#[test]
fn a_placement_test_goes_on_after_a_reload_with_what_it_had() {
    let world = World::new();
    let mut trainer = world.start();
    open_lesson(&mut trainer, "placement");
    play_best(&mut trainer);
    task(&mut trainer, TaskCommand::Next);
    task(&mut trainer, TaskCommand::Next);
    let link = Destination::of_link(&trainer.link());
    for target in [Destination::Resume, link, Destination::Lesson("placement".into())] {
        let mut trainer = world.start_as(None);
        trainer.act(SystemCommand::Arrive(target));
        let run = trainer.lesson().unwrap();
        assert_eq!(run.index(), 2);
        assert_eq!(run.stars()[..3], [Some(3), Some(0), None]);
    }
}

#[test]
fn a_timed_run_goes_on_after_a_reload_and_ends_after_three_minutes() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(PracticeCommand::StartRun);
    world.wait(&mut trainer, 3_000);
    for _ in 0..3 {
        play_best(&mut trainer);
        trainer.settle();
    }
    world.wait(&mut trainer, 100_000);
    let puzzle = trainer.puzzle_session().puzzle().cloned();
    world.sleep(HOUR);
    let mut trainer = world.start();
    world.wait(&mut trainer, 79_000);
    assert!(!trainer.puzzle_session().is_run_over());
    assert!(!trainer.gives_help());
    assert_eq!(trainer.puzzle_session().puzzle(), puzzle.as_ref());
    world.wait(&mut trainer, 1_000);
    assert!(trainer.puzzle_session().is_run_over());
    assert_eq!(world.start().progress().best_run(None), 3);
}

#[test]
fn a_newcomer_gets_sparse_mates_in_one_and_a_missed_puzzle_comes_back() {
    let mut trainer = World::new().start();
    trainer.act(Command::Show(Screen::Puzzle));
    let missed = trainer.puzzle_session().puzzle().unwrap().id.clone();
    task(&mut trainer, TaskCommand::Reveal);
    for _ in 1..10 {
        task(&mut trainer, TaskCommand::Next);
        let puzzle = trainer.puzzle_session().puzzle().unwrap();
        assert_eq!(puzzle.mate_in, 1);
        assert!(puzzle.piece_count() <= 9);
        assert_ne!(puzzle.id, missed);
        play_best(&mut trainer);
    }
    task(&mut trainer, TaskCommand::Next);
    assert_eq!(trainer.progress().points(), 900);
    assert_eq!(trainer.progress().streak, 9);
    assert!(trainer.puzzle_session().is_review());
    assert_eq!(trainer.puzzle_session().puzzle().unwrap().id, missed);
}

#[test]
fn the_filter_outlasts_a_reload_and_may_leave_no_puzzle() {
    let world = World::new();
    let filter = Filter { mate_in: Some(1), difference: Some(Difference::MoveCount), ..Filter::default() };
    world.start().act(PracticeCommand::Filter(filter));
    let mut trainer = world.start();
    trainer.act(Command::Show(Screen::Puzzle));
    assert_eq!(trainer.filter(), filter);
    assert_eq!(trainer.puzzle_session().puzzle(), None);
}

#[test]
fn a_blindfold_in_puzzles_hides_the_pieces_counts_each_look_and_stays_out_of_lessons() {
    let mut trainer = World::new().start();
    trainer.act(Command::Show(Screen::Puzzle));
    for blind in [Blind::Empty, Blind::Off, Blind::Empty] {
        trainer.act(PracticeCommand::Blindfold(blind));
    }
    enter(&mut trainer, "a1h7");
    assert!(trainer.puzzle_session().view().unwrap().pieces.is_empty());
    assert_eq!(trainer.puzzle_session().peeks(), 1);
    assert!(matches!(trainer.puzzle_session().notes()[..], [crate::activity::Note::RefusedBlind]));
    trainer.act(Command::Show(Screen::Lesson));
    assert!(!trainer.lesson().unwrap().views()[0].pieces.is_empty());
}

#[test]
fn the_rating_stays_sane_over_ten_thousand_streaks_and_slumps() {
    let packed = include_bytes!("../../../tests/samples/erratic-rating.jsonl.zst");
    let text = std::io::read_to_string(ruzstd::decoding::StreamingDecoder::new(&packed[..]).unwrap()).unwrap();
    let mut progress = crate::learner::Progress::default();
    let mut ratings = Vec::new();
    for entry in crate::learner::LogEntry::read_all(&text).entries.iter().filter(|entry| entry.is_attempt()) {
        progress.add(entry, Day::of(entry.at));
        ratings.push(progress.rating());
    }
    assert_eq!(ratings.len(), 10_000);
    assert!(ratings[200..].iter().all(|rating| (1000..2600).contains(rating)));
}

#[test]
fn one_entry_with_a_wrong_date_does_not_stop_the_reviews() {
    let mut trainer = World::new().start();
    restore(&mut trainer, include_str!("../../../tests/samples/future.jsonl"));
    assert_eq!(trainer.progress().mastery.due(trainer.cx.today()), Difference::HorseLeg.into());
    assert_eq!(trainer.progress().effort(trainer.cx.today()), None);
}

#[test]
fn practice_at_nine_and_at_eight_the_next_evening_is_a_day_apart() {
    let next_due = |hours_later: i64| {
        let world = World::new();
        let mut trainer = world.start();
        for hours in [9, hours_later] {
            world.wait(&mut trainer, hours * HOUR);
            trainer.act(CourseCommand::Review(Some(Difference::HorseLeg)));
            play_best(&mut trainer);
        }
        let is_due = |days: &i64| {
            trainer.progress().mastery.due(Day::of(world.now() + days * 24 * HOUR)).contains(Difference::HorseLeg)
        };
        (0..100).find(is_due).unwrap()
    };
    assert_eq!(next_due(23), next_due(25));
    assert!(next_due(23) > next_due(1));
}
