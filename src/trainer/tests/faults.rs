//! A disk that fails or is slow, a kill at a bad moment, and a second copy of the program.

use super::*;
use crate::disk::Disk;

/// Loses a knight to a pawn, and resigns. The review has not begun.
fn blunder_and_resign(trainer: &mut Trainer) {
    let start = position("6k1/5ppp/8/4p3/8/5N2/5PPP/6K1 w");
    trainer.act(GamesCommand::NewGame(Box::new(start), rated(1000)));
    trainer.act(Command::Input(Input::Typed("Nd4".into())));
    trainer.act(Action::Resign(Side::White));
}

#[test]
fn saving_resumes_after_a_games_file_was_unreadable() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "e4");
    world.disk.fail_reading("games/");
    world.wait(&mut trainer, 1_000);
    enter(&mut trainer, "e5");
    world.disk.mend();
    enter(&mut trainer, "Nf3");
    assert_eq!(library(&world.start()), ["e2e4 e7e5 g1f3 *"]);
}

#[test]
fn data_that_is_unreadable_at_the_start_is_waited_for_and_nothing_is_replaced() {
    for unreadable in ["attempts.jsonl", "settings.ron", "place.ron", "library.jsonl", "games", "profiles", ""] {
        let world = World::new();
        let mut trainer = world.start();
        trainer.act(ProfilesCommand::Rename("小明".into()));
        finish_lesson(&mut trainer, "board");
        new_game(&mut trainer, Setup::default());
        enter(&mut trainer, "e4");
        let points = trainer.progress().points();
        let before = world.disk.files();

        world.disk.fail_reading(unreadable);
        let mut trainer = world.start();
        trainer.act(Command::Welcome { from_chess: true });
        world.wait(&mut trainer, 1_000);
        assert!(trainer.unreadable_data().is_some(), "{unreadable}");
        assert_eq!(world.disk.files(), before);

        world.disk.mend();
        world.wait(&mut trainer, 1_000);
        assert_eq!(trainer.progress().points(), points);
        assert_eq!(trainer.screen(), Screen::Game);
        assert_eq!(profile_names(&mut trainer), ["小明"]);
    }
}

#[test]
fn going_on_without_the_data_writes_nothing_and_says_so() {
    let world = World::new();
    finish_lesson(&mut world.start(), "board");
    let before = world.disk.files();
    world.disk.fail_reading("");
    let mut trainer = world.start();
    trainer.act(Command::GoOnUnsaved);
    world.disk.mend();
    finish_lesson(&mut trainer, "horse");
    assert!(trainer.unsaved().is_some());
    assert!(trainer.try_act(SystemCommand::SaveAll).is_err());
    assert_eq!(world.disk.files(), before);
}

#[test]
fn receipts_are_not_replaced_while_their_file_is_unreadable() {
    let world = World::new();
    let mut teacher = world.start();
    let receipts = [1, 2].map(|number| {
        let mut pupil = World::apart(number).start();
        pupil.act(Command::Paste(homework::week().word().into()));
        copied(&mut pupil, ClassroomCommand::HandIn)
    });
    teacher.act(Command::Paste(receipts[0].clone()));
    world.disk.fail_reading("homework/");
    teacher.act(Command::Paste(receipts[1].clone()));
    assert!(teacher.take_notices()[0].contains("homework/"));
    world.disk.mend();
    teacher.act(Command::Paste(receipts[1].clone()));
    assert_eq!(world.start().classroom().class().unwrap().receipts.len(), 2);
}

#[test]
fn the_mistakes_of_a_game_come_back_although_a_new_game_or_a_kill_cut_its_review_short() {
    for is_killed in [false, true] {
        let world = World::new();
        let mut trainer = world.start();
        blunder_and_resign(&mut trainer);
        new_game(&mut trainer, Setup::default());
        assert_eq!(trainer.progress().mistakes.cured(), (0, 0));
        if is_killed {
            trainer = world.start();
        }
        trainer.settle();
        assert_eq!(trainer.progress().mistakes.cured(), (0, 1));
        let mut again = world.start();
        again.settle();
        assert_eq!(again.profile().entry_count(), trainer.profile().entry_count());
    }
}

#[test]
fn a_game_whose_end_did_not_reach_the_log_is_counted_at_the_next_start() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, rated(1000));
    enter(&mut trainer, "e4 a3");
    world.disk.fail_writing("attempts");
    trainer.act(Action::Resign(Side::White));
    let rating = trainer.progress().game_rating();
    drop(trainer);
    world.disk.mend();
    for _ in 0..2 {
        let trainer = world.start();
        assert!(rating.is_some());
        assert_eq!(trainer.progress().games(), 1);
        assert_eq!(trainer.progress().game_rating(), rating);
    }
}

#[test]
fn a_profile_that_another_copy_has_open_stays_deleted() {
    let world = World::new();
    let mut first = world.start();
    first.act(ProfilesCommand::Rename("李雷".into()));
    first.act(ProfilesCommand::Add("小明".into()));
    new_game(&mut first, timed());
    enter(&mut first, "e4");
    let mut second = world.start();
    first.act(ProfilesCommand::Delete);
    enter(&mut second, "e5");
    world.wait(&mut second, 2_000);
    second.act(SystemCommand::Quit);
    assert!(second.notices()[0].contains("deleted"));
    let mut third = world.start();
    assert_eq!(profile_names(&mut third), ["李雷"]);
    assert!(library(&third).is_empty());
}

#[test]
fn a_pasted_game_is_kept_once_however_it_is_reviewed_opened_and_changed() {
    let world = World::new();
    for (change, is_reviewed) in [(None, true), (Some("d4"), false), (Some("c4"), true)] {
        let mut trainer = world.start();
        trainer.act(Command::Paste("1. e4 e5 2. Ke2 0-1".into()));
        trainer.settle();
        if is_reviewed {
            trainer.act(Command::Help(Help::Review));
        }
        if let Some(mv) = change {
            trainer.act(Command::Look(ViewAction::Start));
            enter(&mut trainer, mv);
        }
        assert_eq!(library(&world.start()), ["e2e4 e7e5 e1e2 0-1"]);
    }
    let text = exported(&mut world.start(), Export::Library);
    assert!(text.contains("1. d4"), "{text}");
    assert!(text.contains("1. c4"), "{text}");
}

#[test]
fn lists_read_no_games_and_no_logs() {
    let world = World::new();
    let mut trainer = world.start();
    for name in ["a", "b", "c"] {
        trainer.act(ProfilesCommand::Add(name.into()));
        for first in ["e4", "d4", "c4"] {
            new_game(&mut trainer, Setup::default());
            enter(&mut trainer, first);
        }
    }
    profile_names(&mut trainer);
    world.disk.take_reads();
    let mut trainer = world.start();
    for screen in [Screen::Play, Screen::Library, Screen::Today] {
        trainer.act(Command::Show(screen));
    }
    assert_eq!(profile_names(&mut trainer).len(), 3);
    assert_eq!(trainer.games().library().count(), 3);
    let mut reads = world.disk.take_reads();
    reads.retain(|file| file.contains("games/") || file.ends_with("attempts.jsonl"));
    reads.sort();
    reads.dedup();
    let game_on_table = format!("games/{}.ron", trainer.games().game_id().unwrap());
    assert_eq!(reads, [trainer.profile().path("attempts.jsonl"), trainer.profile().path(&game_on_table)]);
}

#[test]
fn the_index_of_games_is_made_again_if_it_is_lost_or_damaged() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "f3 e5 g4 Qh4");
    let index = trainer.profile().path("library.jsonl");
    for contents in [&b""[..], b"{\"id\":\xff"] {
        world.disk.replace(&index, contents).unwrap();
        assert_eq!(library(&world.start()), ["f2f3 e7e5 g2g4 d8h4 0-1"]);
    }
}

/// The trainer has a thread of its own here, so that waiting for the disk fails the test and does not hang it.
#[test]
fn in_the_window_moves_lessons_and_lists_do_not_wait_for_the_disk() {
    let disk = FaultyDisk::default();
    let (progress, steps) = std::sync::mpsc::channel();
    let (go_on, signals) = std::sync::mpsc::channel();
    let shared_disk = disk.clone();
    let window = std::thread::spawn(move || {
        let world = World { disk: shared_disk, ..World::new() };
        let mut trainer = Trainer::new(Surroundings { draws_frames: true, ..world.surroundings() });
        new_game(&mut trainer, timed());
        enter(&mut trainer, "e4");
        world.wait(&mut trainer, 1_000);
        progress.send(()).unwrap();
        signals.recv().unwrap();

        enter(&mut trainer, "e5 Nf3");
        finish_lesson(&mut trainer, "board");
        for screen in [Screen::Play, Screen::Library, Screen::Progress, Screen::Profiles, Screen::Today] {
            trainer.act(Command::Show(screen));
            world.wait(&mut trainer, 1_000);
        }
        progress.send(()).unwrap();
        trainer.act(SystemCommand::Quit);
        assert!(world.start().progress().steps_done() > 0);
        library(&world.start())
    });
    steps.recv().unwrap();
    let stalled = disk.stall();
    go_on.send(()).unwrap();
    let went_on = steps.recv_timeout(std::time::Duration::from_secs(30));
    drop(stalled);
    assert_eq!(went_on, Ok(()));
    assert_eq!(window.join().unwrap(), ["e2e4 e7e5 g1f3 *"]);
}
