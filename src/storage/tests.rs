use super::*;
use crate::disk::{Backlog, Disk, FaultyDisk, open_disk};
use crate::learner::{ColourTheme, Evidence, LogEvent, Settings};
use std::sync::Arc;

struct Learner {
    store: Store,
    profile: Profile,
}

fn opened(disk: Box<dyn Disk>, name: &str, seed: u64) -> Learner {
    let mut store = Store::new(disk, Arc::new(|| 1_800_000_000_000), seed);
    Learner { profile: profiles::named(&mut store, name).unwrap(), store }
}

fn in_memory(disk: &FaultyDisk) -> Learner {
    opened(Box::new(disk.clone()), "", 1)
}

impl Learner {
    fn solve(&mut self, puzzle: &str, points: u32) {
        let event = LogEvent::Puzzle {
            themes: Default::default(),
            puzzle: puzzle.into(),
            difficulty: 800,
            clean: points == 100,
            stars: 3,
            points,
            own: false,
        };
        self.profile.record(&mut self.store, event, Evidence::default());
    }

    fn points(&self) -> u64 {
        self.profile.progress().points()
    }
}

#[test]
fn the_best_score_counts_and_only_the_first_attempt_moves_the_rating() {
    let mut learner = in_memory(&FaultyDisk::default());
    learner.solve("a", 50);
    let rating = learner.profile.progress().rating();
    learner.solve("a", 100);
    learner.solve("a", 75);
    assert!(rating < 800);
    assert_eq!(learner.points(), 100);
    assert_eq!(learner.profile.progress().rating(), rating);
}

#[test]
fn a_failed_save_is_shown_and_retried() {
    let disk = FaultyDisk::default();
    let mut learner = in_memory(&disk);
    disk.fail_writing("");
    learner.solve("a", 100);
    learner.solve("b", 100);
    assert!(matches!(learner.store.backlog(), Backlog::Failed(_)));
    assert_eq!(learner.points(), 200);
    disk.mend();
    learner.store.flush().unwrap();
    assert_eq!(learner.store.backlog(), Backlog::None);
    assert_eq!(in_memory(&disk).points(), 200);
}

#[test]
fn two_copies_keep_each_others_attempts_and_a_torn_line_costs_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let open = |seed| opened(open_disk(folder.path()), "../../a name: \"any\"\n", seed);
    let mut first = open(1);
    let mut second = open(2);
    first.solve("a", 100);
    let log = folder.path().join(first.profile.path("attempts.jsonl"));
    let torn = [std::fs::read(&log).unwrap(), b"{\"format\":1,\"id\":\"to\xff".to_vec()].concat();
    std::fs::write(&log, &torn).unwrap();
    second.solve("b", 100);
    first.solve("c", 100);
    assert_eq!(first.points(), 300);
    assert_eq!(open(3).points(), 300);
    let [Trouble::Damaged { aside, .. }] = &second.store.take_troubles()[..] else { panic!("not one trouble") };
    assert_eq!(std::fs::read(folder.path().join(aside)).unwrap(), torn);
    assert!(open(4).store.take_troubles().is_empty());
    assert_eq!(second.store.list("profiles").unwrap().len(), 1);
}

#[test]
fn damaged_settings_are_kept_aside_and_their_readable_lines_recovered() {
    let disk = FaultyDisk::default();
    let damaged = b"(\n    format: 1,\n    theme: Dark,\n    pieces: \0\0\0\n    text_size: 115,\n    mut";
    disk.replace("settings.ron", damaged).unwrap();
    let settings = settings::load(&in_memory(&disk).store).ok();
    assert_eq!(settings, Some(Settings { theme: ColourTheme::Dark, text_size: 115, ..Settings::default() }));
    assert_eq!(disk.files().values().filter(|bytes| *bytes == damaged).count(), 2);
}

#[test]
fn a_newer_versions_files_are_left_untouched() {
    let disk = FaultyDisk::default();
    disk.replace("settings.ron", b"(format: 2, theme: Sepia)").unwrap();
    disk.replace(&in_memory(&disk).profile.path("attempts.jsonl"), b"{\"format\":2,\"what\":1}\n").unwrap();
    let before = disk.files();
    let mut learner = in_memory(&disk);
    let settings = settings::load(&learner.store).unwrap();
    learner.store.save("settings.ron", &settings);
    learner.solve("a", 100);
    assert!(matches!(learner.store.take_troubles()[..], [Trouble::Newer { .. }, Trouble::Newer { .. }]));
    assert_eq!(disk.files(), before);
}
