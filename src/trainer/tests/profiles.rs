//! Several learners on one device, and the merging of their profiles.

use super::*;

const FIRST_FORMAT: &str = include_str!("../../../tests/formats/1/profile.jsonl");

fn pupil(number: u64, lesson: &str) -> (World, String) {
    let world = World::apart(number);
    let mut trainer = world.start_as(Some("小明"));
    finish_lesson(&mut trainer, lesson);
    let text = backup(&mut trainer, BackupScope::Profile);
    (world, text)
}

fn teacher(world: &World) -> Trainer {
    let mut trainer = world.start();
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "e4");
    trainer
}

#[test]
fn two_pupils_of_one_name_stay_apart_and_each_is_known_again_after_a_rename() {
    let (home, first) = pupil(1, "board");
    let (_, second) = pupil(2, "horse");
    let mut trainer = teacher(&World::new());
    for text in [&first, &second, &first] {
        restore(&mut trainer, text);
    }
    assert_eq!(profile_names(&mut trainer), ["", "小明", "小明"]);
    let mut renamed = home.start_as(Some("小明"));
    renamed.act(ProfilesCommand::Rename("王小明".into()));
    restore(&mut trainer, &backup(&mut renamed, BackupScope::Profile));
    assert_eq!(profile_names(&mut trainer), ["", "小明", "王小明"]);
    assert!(home.start_as(Some("王小明")).profile().attempts() > 0);
    assert_eq!(home.start_as(Some("小明")).profile().attempts(), 0);
}

#[test]
fn a_merge_first_says_whose_file_it_is_and_writes_nothing_until_it_is_accepted() {
    let world = World::new();
    let mut trainer = teacher(&world);
    let before = world.disk.files();
    let offer = offer(&mut trainer, &FIRST_FORMAT.replace('\n', " "));
    let incoming = &offer.profiles[0].summary;
    assert_eq!(incoming.name, "小明");
    assert_eq!(incoming.points, 275);
    assert_eq!(offer.counts.attempts, 5);
    trainer.act(Command::Decline);
    assert_eq!(world.disk.files(), before);
}

#[test]
fn a_merge_touches_no_other_profiles_files() {
    let world = World::new();
    let mut theirs = world.start_as(Some("小明"));
    new_game(&mut theirs, Setup::default());
    enter(&mut theirs, "d4");
    let text = backup(&mut theirs, BackupScope::Profile);
    let mut trainer = teacher(&world);
    restore(&mut trainer, &text);
    assert_eq!(library(&trainer), ["e2e4 *"]);
    trainer.act(ProfilesCommand::Switch(theirs.profile().folder().into()));
    assert_eq!(played(&trainer), "d2d4");
    assert_eq!(library(&trainer), ["d2d4 *"]);
}

#[test]
fn one_person_who_began_on_two_devices_can_say_so_once() {
    let (_, phone) = pupil(1, "board");
    let (computer, _) = pupil(2, "horse");
    let mut trainer = computer.start_as(Some("小明"));
    restore_as_the_same_person(&mut trainer, &phone);
    for id in ["board", "horse"] {
        assert!(trainer.progress().stars(trainer.curriculum().lesson(id).unwrap()).is_some(), "{id}");
    }
    let offer = offer(&mut trainer, &phone);
    assert!(offer.likeness().is_none());
    assert_eq!(offer.counts, Default::default());
}

#[test]
fn merging_a_format_1_profile_twice_changes_nothing() {
    let world = World::new();
    let mut trainer = world.start();
    restore(&mut trainer, FIRST_FORMAT);
    let log = |trainer: &Trainer| world.disk.files()[&trainer.profile().path("attempts.jsonl")].clone();
    let once = log(&trainer);
    restore(&mut trainer, &FIRST_FORMAT.replace('\n', "\r\n"));
    assert_eq!(trainer.profile().name(), "小明");
    assert_eq!(trainer.progress().points(), 275);
    assert_eq!(log(&trainer), once);
    assert_eq!(profile_names(&mut trainer), ["小明"]);
}

#[test]
fn a_file_that_is_cut_short_gives_its_whole_entries_and_says_so() {
    let mut trainer = World::new().start();
    let offer = offer(&mut trainer, include_str!("../../../tests/samples/cut-profile.jsonl"));
    assert!(offer.is_incomplete);
    assert_eq!(offer.counts.attempts, 3);
    work(&mut trainer, Command::Restore { same_person: false });
    assert_eq!(trainer.progress().points(), 275);
    assert_eq!(trainer.progress().best_run(None), 7);
}

#[test]
fn what_a_later_version_wrote_is_kept_through_restore_and_backup_and_is_no_damage() {
    let later = [
        r#"{"format":1,"id":"b1","at":1790000005000,"kind":"homework","shown":["a-new-rule"],"items":[1]}"#,
        r#"{"format":1,"id":"b2","at":1790000006000,"kind":"run","solved":1,"missed_puzzles":["x"]}"#,
    ];
    let world = World::new();
    let mut trainer = world.start();
    assert!(!offer(&mut trainer, &(FIRST_FORMAT.to_owned() + &later.join("\n"))).is_incomplete);
    work(&mut trainer, Command::Restore { same_person: false });
    let other = World::apart(1);
    restore(&mut other.start(), &backup(&mut world.start(), BackupScope::Profile));
    let trainer = other.start();
    let text = String::from_utf8(other.disk.files()[&trainer.profile().path("attempts.jsonl")].clone()).unwrap();
    assert!(later.iter().all(|line| text.contains(line)));
    assert!(trainer.notices().is_empty());
}

#[test]
fn deleting_a_profile_removes_its_files_and_no_others() {
    let world = World::new();
    let mut trainer = teacher(&world);
    trainer.act(ProfilesCommand::Add("小明".into()));
    new_game(&mut trainer, timed());
    enter(&mut trainer, "d4");
    let folder = trainer.profile().folder().to_owned();
    trainer.act(ProfilesCommand::Delete);
    world.wait(&mut trainer, 2_000);
    assert!(world.disk.files().keys().all(|file| !file.starts_with(&format!("profiles/{folder}"))));
    assert_eq!(library(&world.start()), ["e2e4 *"]);
}

#[test]
fn the_class_table_keeps_chinese_and_takes_no_name_for_a_formula() {
    let mut trainer = World::new().start();
    for name in ["小明", "=1+1", "a,\"b\"\nc"] {
        trainer.act(ProfilesCommand::Add(name.into()));
    }
    let table = exported(&mut trainer, Export::ClassTable);
    let names: Vec<String> =
        csv::Reader::from_reader(table.as_bytes()).records().map(|row| row.unwrap()[0].to_owned()).collect();
    assert!(table.starts_with('\u{feff}'));
    assert_eq!(names, ["'=1+1", "a,\"b\"\nc", "小明"]);
}
