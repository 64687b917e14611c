//! A learner's data across kills, two running copies and folders that cannot be written.

use crate::{Run, command, run_in};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Child;

/// A terminal session that solves one lesson step again and again, each time a new attempt.
fn solver(data: &Path, rounds: usize) -> Child {
    let lessons = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/1/data/lessons");
    let mut child = command(data, &["--lessons", lessons, "play", "--lesson", "own:find"]).spawn().unwrap();
    child.stdin.take().unwrap().write_all("e4\nretry\n".repeat(rounds).as_bytes()).unwrap();
    child
}

fn attempts(data: &Path) -> usize {
    let profile = data.join("profiles").read_dir().unwrap().next().unwrap().unwrap().path();
    let log = std::fs::read_to_string(profile.join("attempts.jsonl")).unwrap();
    log.lines()
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok())
        .filter(|entry| entry["kind"] == "step")
        .count()
}

#[test]
fn two_hundred_kills_lose_no_attempt_that_was_shown() {
    let data = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut stored = 0;
    for _ in 0..200 {
        let mut child = solver(data.path(), 500);
        let mut shown =
            BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok).filter(|line| line == "★★★");
        shown.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..4_000)));
        child.kill().and_then(|()| child.wait()).unwrap();
        let acknowledged = 1 + shown.count();
        let now = attempts(data.path());
        assert!(now >= stored + acknowledged);
        stored = now;
    }
    assert_eq!(run_in(data.path(), &["progress"], "").objects()[0]["steps_done"], 1);
}

#[test]
fn two_running_copies_lose_no_attempt() {
    let data = tempfile::tempdir().unwrap();
    for child in [solver(data.path(), 40), solver(data.path(), 40)] {
        assert_eq!(child.wait_with_output().unwrap().stderr, b"");
    }
    assert_eq!(attempts(data.path()), 80);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on_to_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let done = solver(file.path(), 1).wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&done.stdout).contains("★★★"));
    assert!(String::from_utf8_lossy(&done.stderr).contains("Not saved yet"));
    assert_eq!(done.status.code(), Some(1));
}

#[test]
fn quitting_with_failed_saves_offers_a_backup_elsewhere_and_a_receipt_is_an_error() {
    let elsewhere = tempfile::tempdir().unwrap();
    let new = tempfile::tempdir().unwrap();
    let no_folder = tempfile::NamedTempFile::new().unwrap();
    let file = elsewhere.path().join("backup.txt").display().to_string();
    let typed = format!("Nxe4\nquit\n{file}\n");
    Run::of(command(no_folder.path(), &["play", "--lesson", "horse:not-safe"]), &typed);
    run_in(new.path(), &["restore", &file], "");
    assert_eq!(run_in(new.path(), &["progress"], "").objects()[0]["steps_done"], 1);

    let links = include_str!("../formats/2/links.txt");
    let homework = links.lines().find(|line| line.contains("XHH")).unwrap();
    let receipt = |data: &Path| run_in(data, &["--profile", "小明", "homework", "receipt", homework], "").status;
    assert_eq!(receipt(new.path()), 0);
    assert_eq!(receipt(no_folder.path()), 1);
}

#[test]
fn an_import_that_is_killed_keeps_the_batches_before_the_kill() {
    let data = tempfile::tempdir().unwrap();
    let row = |bits: u32| (0..7).map(|file| if bits >> file & 1 == 1 { 'P' } else { '1' }).collect::<String>();
    let few: Vec<String> = (0..128u32).filter(|bits| bits.count_ones() <= 4).map(row).collect();
    let boards = few[..4].iter().flat_map(|black| {
        few.iter()
            .flat_map(|a| few.iter().map(move |b| (a, b)))
            .map(move |(a, b)| format!("1{}/8/1{a}/1{b}", black.to_lowercase()))
    });
    let rows: Vec<String> =
        boards.enumerate().map(|(id, board)| format!("{id},6k1/5ppp/{board}/8/R5K1 b,g8h8 a1a8,900\n")).collect();
    let file = data.path().join("many.csv");
    std::fs::write(&file, rows.concat()).unwrap();
    let import = ["puzzles", "import", file.to_str().unwrap()];
    // The pipe holds far less than a batch of 10,000, so once 25,000 rows have gone in, two batches are stored. It
    // stays open, so the import cannot have ended.
    let mut child = command(data.path(), &["puzzles", "import", "-"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(rows[..25_000].concat().as_bytes()).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    let done = run_in(data.path(), &import, "");
    let report = done.objects().remove(0);
    assert_eq!(report["duplicates"], json!(20_000));
    assert_eq!(report["imported"], json!(rows.len() - 20_000));
    assert_eq!(done.err, "");
    assert_eq!(run_in(data.path(), &["puzzles", "list"], "").out.matches("\"source\":\"lichess\"").count(), rows.len());
}

#[test]
fn the_library_lists_a_format_1_profiles_games_newest_first() {
    let data = tempfile::tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1/data");
    let profile = "profiles/86fe9958e86c805f";
    std::fs::create_dir_all(data.path().join(profile).join("games")).unwrap();
    for file in ["attempts.jsonl", "game.ron", "games/1790000000000-0000000000000000.pgn"] {
        std::fs::copy(fixture.join(profile).join(file), data.path().join(profile).join(file)).unwrap();
    }
    let fields = |game: &Value| json!([game["moves"], game["tags"]["Result"], game["in_progress"], game["clocks"]]);
    let games: Vec<Value> =
        run_in(data.path(), &["--profile", "小明", "library"], "").objects().iter().map(fields).collect();
    let expected = json!([
        [["e2e4", "c7c5"], "0-1", false, [290.5, 280.0]],
        [["f2f3", "e7e5", "g2g4", "d8h4"], "0-1", false, null],
    ]);
    assert_eq!(json!(games), expected);
    assert_eq!(run_in(data.path(), &["library"], "").out, "");
}
