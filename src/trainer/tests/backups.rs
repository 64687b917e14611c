//! Moving to another device.

use super::homework::week;
use super::*;
use crate::storage::Counts;

const OWN_PUZZLE: &str = r#"(format: 1, puzzles: [(id: "mine", fen: "7k/8/6K1/8/8/8/8/R7 w", source: "own")])"#;

/// With a lesson, a finished game, a game under way, a pasted game, homework, an own puzzle and a sign-in.
fn learner(world: &World) -> Trainer {
    let mut trainer = world.start();
    trainer.act(ProfilesCommand::Rename("小明".into()));
    trainer.act(Command::Settings(Box::new(Settings { text_size: 115, ..trainer.settings().clone() })));
    finish_lesson(&mut trainer, "board");
    for moves in ["f3 e5 g4 Qh4", "d4 d5"] {
        world.wait(&mut trainer, 1_000);
        new_game(&mut trainer, Setup::default());
        enter(&mut trainer, moves);
    }
    world.wait(&mut trainer, 1_000);
    trainer.act(Command::Paste("1. c4 e5 1-0".into()));
    trainer.settle();
    trainer.act(AnalysisCommand::Keep);
    import(&mut trainer, OWN_PUZZLE);
    trainer.act(Command::Paste(week().word().into()));
    lichess::sign_in(&mut trainer);
    trainer.act(Command::Show(Screen::Game));
    trainer.take_notices();
    trainer
}

fn homework_ids(trainer: &Trainer) -> Vec<u32> {
    trainer.classroom().homework_to_do().map(|homework| homework.id()).collect()
}

/// Where a profile left off changes with every command.
fn files_but_places(world: &World) -> Vec<(String, Vec<u8>)> {
    world.disk.files().into_iter().filter(|(name, _)| !name.ends_with("place.ron")).collect()
}

#[test]
fn a_backup_moves_all_but_the_token_and_changes_nothing_the_second_time() {
    let home = World::new();
    let mut old = learner(&home);
    let text = backup(&mut old, BackupScope::Profile);
    let phone = World::apart(1);
    let mut new = phone.start();
    let counts = Counts { profiles: 1, attempts: old.profile().attempts(), games: 3, homework: 2, puzzles: 1 };
    assert_eq!(offer(&mut new, &text).counts, counts);
    restore(&mut new, &text);

    let mut new = phone.start();
    assert_eq!(profile_names(&mut new), ["小明"]);
    assert_eq!(new.progress().points(), old.progress().points());
    assert_eq!(library(&new), library(&old));
    assert_eq!(played(&new), "d2d4 d7d5");
    assert_eq!(homework_ids(&new), homework_ids(&old));
    assert_eq!(new.settings().text_size, 115);
    assert!(new.find_puzzle("mine").is_some());
    assert!(phone.disk.files().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("lip_")));

    let before = files_but_places(&phone);
    assert_eq!(offer(&mut new, &text).counts, Counts::default());
    restore(&mut new, &text);
    assert_eq!(files_but_places(&phone), before);
}

#[test]
fn a_backup_of_a_device_has_everyone_and_one_of_a_profile_nobody_else() {
    let mut old = learner(&World::new());
    old.act(ProfilesCommand::Add("李雷".into()));
    for (scope, names) in [(BackupScope::Device, &["小明", "李雷"][..]), (BackupScope::Profile, &["李雷"])] {
        let mut new = World::apart(1).start();
        restore(&mut new, &backup(&mut old, scope));
        assert_eq!(profile_names(&mut new), names);
        assert_eq!(new.profile().name(), "李雷");
    }
}

#[test]
fn own_lessons_go_with_a_backup_and_replace_none_that_is_there() {
    let lesson = include_bytes!("../../../tests/formats/1/data/lessons/own.ron");
    let start_with = |name: &str, lesson: &[u8]| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("lessons")).unwrap();
        std::fs::write(folder.path().join("lessons").join(name), lesson).unwrap();
        (Trainer::new(Surroundings::real(folder.path().into())), folder)
    };
    let (mut old, _old_folder) = start_with("own.ron", lesson);
    for draft in ["draft.ron", "own.ron"] {
        let (mut new, new_folder) = start_with(draft, b"// a draft");
        restore(&mut new, &backup(&mut old, BackupScope::Profile));
        let lessons = new_folder.path().join("lessons");
        assert_eq!(new.curriculum().lesson("own").is_some(), draft != "own.ron");
        assert_eq!(std::fs::read(lessons.join(draft)).unwrap(), b"// a draft");
        assert_eq!(lessons.read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_backup_as_text_survives_a_chat_and_as_a_file_any_editor() {
    let text = backup(&mut learner(&World::new()), BackupScope::Profile);
    let lines: Vec<&str> = text.trim().as_bytes().chunks(61).map(|line| str::from_utf8(line).unwrap()).collect();
    let in_chat = format!("XHB Club 小明 12:01\n{}\n李雷 12:02\nok", lines.join("\r\n"));
    assert_eq!(offer(&mut World::apart(1).start(), &in_chat).counts.games, 3);

    let utf16 = format!("\u{feff}{in_chat}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut trainer = World::apart(1).start();
    work(&mut trainer, Command::File(FilePurpose::Any, IncomingFile::of_bytes("a.txt".into(), utf16)));
    assert!(matches!(trainer.confirmation(), Some(Confirmation::Restore(restore)) if restore.counts.games == 3));
}

#[test]
fn a_cut_damaged_newer_or_too_large_backup_is_named_and_changes_nothing() {
    let text = backup(&mut learner(&World::new()), BackupScope::Profile);
    let middle = text.len() / 2;
    let other_digit = if &text[middle..=middle] == "A" { "B" } else { "A" };
    let of_text = |text: String| IncomingFile::of_bytes("a.txt".into(), text.into());
    let world = World::apart(1);
    let mut trainer = world.start();
    for (file, words) in [
        (of_text(text[..middle].into()), "cut short"),
        (of_text(text[..8].into()), "cut short"),
        (of_text(format!("{}{other_digit}{}", &text[..middle], &text[middle + 1..])), "damaged"),
        (of_text(text.replacen("XHB1", "XHB2", 1)), "newer version"),
        (of_text("1. e4 e5 *".into()), "no backup"),
        (IncomingFile { length: 1 << 30, ..of_text(text.clone()) }, "256 MB"),
    ] {
        work(&mut trainer, Command::File(FilePurpose::Backup, file));
        assert!(trainer.confirmation().is_none());
        assert!(trainer.take_notices()[0].contains(words), "{words}");
    }
    assert_eq!(files_but_places(&world), []);
}

#[test]
fn restoring_after_a_homework_link_leaves_one_learner_in_use_with_the_homework() {
    for name_given in ["", "小明"] {
        let mut old = World::new().start_as(Some("小明"));
        finish_lesson(&mut old, "board");
        let phone = World::apart(1);
        let mut new = phone.start();
        new.act(Command::Paste(week().word().into()));
        new.act(ProfilesCommand::Rename(name_given.into()));
        restore(&mut new, &backup(&mut old, BackupScope::Profile));
        let mut new = phone.start();
        assert_eq!(new.progress().points(), old.progress().points());
        assert_eq!(homework_ids(&new), [week().id()]);
        assert_eq!(profile_names(&mut new), ["小明"]);
    }
}

#[test]
fn an_unnamed_pupil_is_never_joined_to_an_unnamed_teacher_unasked() {
    let mut pupil = World::apart(1).start();
    finish_lesson(&mut pupil, "board");
    let mut teacher = World::new().start();
    finish_lesson(&mut teacher, "horse");
    let points = teacher.progress().points();
    let unnamed_export = include_str!("../../../tests/formats/1/profile.jsonl").replace("小明", "");
    for text in [backup(&mut pupil, BackupScope::Profile), unnamed_export] {
        restore(&mut teacher, &text);
        assert_eq!(teacher.progress().points(), points);
    }
    assert_eq!(profile_names(&mut teacher).len(), 3);
}

#[test]
fn a_pupil_who_joins_two_profiles_has_one_row_in_both_of_the_teachers_tables() {
    let mut teacher = World::new().start();
    teacher.act(ClassroomCommand::KeepHomework(week()));
    let mut devices = [1, 2].map(|number| World::apart(number).start_as(Some("小明")));
    for (pupil, lesson) in devices.iter_mut().zip(["board", "horse"]) {
        finish_lesson(pupil, lesson);
        pupil.act(Command::Paste(week().word().into()));
        teacher.act(Command::Paste(copied(pupil, ClassroomCommand::HandIn)));
        teacher.act(Command::Show(Screen::Tools));
        restore(&mut teacher, &backup(pupil, BackupScope::Profile));
    }
    assert_eq!(teacher.classroom().class().unwrap().receipts.len(), 2);
    assert_eq!(profile_names(&mut teacher), ["", "小明", "小明"]);

    let [mut phone, mut computer] = devices;
    restore_as_the_same_person(&mut computer, &backup(&mut phone, BackupScope::Profile));
    restore(&mut teacher, &backup(&mut computer, BackupScope::Profile));
    assert_eq!(profile_names(&mut teacher), ["", "小明"]);
    teacher.act(Command::Paste(copied(&mut computer, ClassroomCommand::HandIn)));
    assert_eq!(teacher.classroom().class().unwrap().receipts.len(), 1);
}

#[test]
fn a_restore_keeps_the_longer_of_one_game_and_both_of_two_that_have_parted() {
    let world = World::new();
    let mut old = world.start();
    new_game(&mut old, Setup::default());
    enter(&mut old, "e4");
    let early = backup(&mut old, BackupScope::Profile);
    let mut new = World::apart(1).start();
    restore(&mut new, &early);
    enter(&mut old, "e5");
    for text in [backup(&mut old, BackupScope::Profile), early] {
        restore(&mut new, &text);
        assert_eq!(library(&new), ["e2e4 e7e5 *"]);
    }
    enter(&mut old, "Nf3");
    new.act(GamesCommand::Play);
    enter(&mut new, "Bc4");
    for _ in 0..2 {
        restore(&mut new, &backup(&mut old, BackupScope::Profile));
        let mut games = library(&new);
        games.sort();
        assert_eq!(games, ["e2e4 e7e5 f1c4 *", "e2e4 e7e5 g1f3 *"]);
    }
}

#[test]
fn a_backup_has_what_could_not_be_saved_and_is_not_made_without_what_cannot_be_read() {
    let world = World::new();
    let mut trainer = world.start();
    world.disk.fail_writing("");
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "e4");
    assert!(trainer.try_act(SystemCommand::SaveAll).is_err());
    let mut new = World::apart(1).start();
    restore(&mut new, &backup(&mut trainer, BackupScope::Device));
    assert_eq!(library(&new), ["e2e4 *"]);

    world.disk.mend();
    trainer.try_act(SystemCommand::SaveAll).unwrap();
    world.disk.fail_reading("games/");
    work(&mut trainer, ProfilesCommand::BackUp(BackupScope::Profile, Delivery::File));
    assert!(!trainer.take_effects().iter().any(|effect| matches!(effect, Effect::Share { .. })));
    assert!(trainer.notices().iter().any(|notice| notice.contains("games/")));
}

#[test]
fn a_damaged_puzzle_store_is_named_and_does_not_stop_a_backup() {
    let world = World::new();
    let mut trainer = learner(&world);
    std::fs::write(world.folder.path().join("puzzles.redb"), "damaged").unwrap();
    let text = backup(&mut trainer, BackupScope::Profile);
    assert!(trainer.notices()[0].contains("without your own and imported puzzles"));
    assert_eq!(offer(&mut World::apart(1).start(), &text).counts.games, 3);
}
