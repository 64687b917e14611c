//! Tactics, the choice of the next puzzle, and the learner's own mistakes.

use super::*;
use crate::activity::Note;
use crate::coach::Theme;
use crate::content::puzzle::{self, Filter, PuzzleKind};

fn mistakes_due(trainer: &Trainer) -> usize {
    trainer.review_to_do().mistakes
}

#[test]
fn a_blunder_goes_from_a_game_through_its_review_into_practice_and_out_once_it_is_cured() {
    let world = World::new();
    let mut trainer = world.start();
    let start = "6k1/5ppp/2n5/2P5/8/8/5PPP/3R2K1 w - - 0 1";
    let setup = Setup { opponent: Opponent::Rated(2000.into()), coach: CoachMode::Review, ..Setup::default() };
    trainer.act(GamesCommand::NewGame(Box::new(position(start)), setup));
    enter(&mut trainer, "Rd4");
    trainer.act(Action::Resign(Side::White));
    trainer.act(GamesCommand::Review);
    trainer.settle();
    assert_eq!(mistakes_due(&trainer), 0);
    assert_eq!(trainer.progress().mistakes.cured(), (0, 1));

    let mut answers = ["Rd4", "Rd6", "Rd6"].into_iter();
    for day in 1..60 {
        world.wait(&mut trainer, 24 * HOUR);
        trainer = world.start();
        if day == 1 {
            assert_eq!(mistakes_due(&trainer), 1);
        }
        if mistakes_due(&trainer) > 0 {
            assert_eq!(trainer.progress().mistakes.cured(), (0, 1));
            trainer.act(CourseCommand::Review(None));
            let step = &trainer.exercise().unwrap().step;
            assert_eq!(step.id, start);
            assert!(step.text.en.contains("2027.01.13"), "{}", step.text.en);
            enter(&mut trainer, answers.next().unwrap());
            task(&mut trainer, TaskCommand::Next);
            assert_eq!(mistakes_due(&trainer), 0);
        }
    }
    assert_eq!(answers.next(), None);
    assert_eq!(trainer.progress().mistakes.cured(), (1, 1));
}

#[test]
fn a_tactic_names_its_theme_only_once_it_is_solved() {
    let mut trainer = World::new().start();
    trainer.act(Command::Show(Screen::Puzzle));
    trainer.act(PracticeCommand::Filter(Filter { theme: Some(Theme::Skewer), ..Filter::default() }));
    let names_the_theme = |trainer: &Trainer| {
        let notes = trainer.puzzle_session().notes();
        notes.iter().any(|note| matches!(note, Note::Themes(themes) if themes.contains(Theme::Skewer)))
    };
    assert!(!names_the_theme(&trainer));
    play_best(&mut trainer);
    assert!(names_the_theme(&trainer));
    assert_eq!(trainer.progress().puzzles_solved(), 1);
}

#[test]
fn the_mix_has_every_aim_and_no_poor_mate_and_mates_alone_can_be_chosen() {
    let mut trainer = World::new().start();
    trainer.act(Command::Show(Screen::Puzzle));
    let mut aims = |filter| {
        trainer.act(PracticeCommand::Filter(filter));
        let mut met = Vec::new();
        for _ in 0..40 {
            let puzzle = trainer.puzzle_session().puzzle().unwrap().clone();
            assert!(puzzle.is_offered());
            play_best(&mut trainer);
            task(&mut trainer, TaskCommand::Next);
            met.push(puzzle.aim);
        }
        [puzzle::PuzzleGoal::Mate, puzzle::PuzzleGoal::Win, puzzle::PuzzleGoal::Save].map(|aim| met.contains(&aim))
    };
    assert_eq!(aims(Filter::default()), [true; 3]);
    assert_eq!(aims(Filter { kind: PuzzleKind::Mates, ..Filter::default() }), [true, false, false]);
    let poor = puzzle::bank().iter().find(|puzzle| !puzzle.is_offered()).unwrap();
    trainer.try_act(Command::Open(Destination::Puzzle(poor.id.clone()))).unwrap();
}

#[test]
fn a_run_counts_down_first_and_its_misses_can_be_retried_from_its_card() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(PracticeCommand::StartRun);
    world.wait(&mut trainer, 2_000);
    assert!(trainer.puzzle_session().view().is_none());
    assert_eq!(trainer.puzzle_session().run().unwrap().timer().left(), 180_000);
    world.wait(&mut trainer, 1_000);
    let missed = trainer.puzzle_session().puzzle().unwrap().clone();
    let (start, _) = missed.setting().unwrap();
    let wrong = start.moves().into_iter().find(|&mv| !start.after(mv).unwrap().in_check()).unwrap();
    enter(&mut trainer, &wrong.name(Rules::Fide));
    world.wait(&mut trainer, 180_000);
    trainer.act(PracticeCommand::RetryMiss(0));
    assert_eq!(trainer.puzzle_session().puzzle(), Some(&missed));
    play_best(&mut trainer);
    task(&mut trainer, TaskCommand::Next);
    assert!(trainer.puzzle_session().is_run_over());
    assert_eq!(trainer.puzzle_session().misses(), [missed]);
}
