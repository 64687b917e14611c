//! `skills`, `drill`, `repertoire` and `play --drill`.

use super::*;
use serde_json::json;
use std::collections::HashSet;

#[test]
fn every_skill_names_a_lesson_and_a_drill_repeats_itself_for_a_seed() {
    let lessons: Vec<Value> = run(&["lessons", "list"], "").objects().iter().map(|row| row["id"].clone()).collect();
    let skills = run(&["skills"], "").objects();
    assert_eq!(skills.iter().filter(|skill| skill["kind"] == "rule").count(), 22);
    assert!(skills.iter().all(|skill| lessons.contains(&skill["lesson"]) && skill["level"].is_null()));

    let drill = |id: &str, seed: &str| run(&["drill", id, "--seed", seed, "--count", "90"], "").objects();
    for (id, aim) in [("fork", "win"), ("philidor", "hold"), ("lucena", "convert")] {
        let tasks = drill(id, "1");
        assert_eq!(tasks.iter().map(|task| task["fen"].as_str()).collect::<HashSet<_>>().len(), 90);
        assert!(tasks.iter().all(|task| task["aim"] == aim && task["keys"].is_array() == (aim == "win")));
        assert!(tasks == drill(id, "1") && tasks != drill(id, "2"));
    }
    assert_eq!(run(&["drill", "spoon"], "").status, 1);
}

#[test]
fn a_drill_in_the_terminal_counts_toward_its_skill() {
    let data = tempfile::tempdir().unwrap();
    let played = run_in(data.path(), &["play", "--drill", "pin"], "show\nnext\n");
    assert!(played.out.contains("Pin  1 / 12") && played.out.contains("Pin  2 / 13"), "{}", played.out);
    let skills = run_in(data.path(), &["skills"], "").objects();
    assert_eq!(skills.iter().find(|skill| skill["id"] == "pin").unwrap()["level"], 0.0);
}

#[test]
fn a_studys_lines_join_the_repertoire_once() {
    let data = tempfile::tempdir().unwrap();
    let study = "[ChapterName \"=法兰西\"]\n\n1. e4 e6 2. d4 (2. Nf3 d5) d5 *\n\n1. e4 e6 *";
    let add = || run_in(data.path(), &["repertoire", "add", "-", "--side", "black"], study).objects();
    assert_eq!([add(), add()], [[json!({"added": 2})], [json!({"added": 0})]]);
    let last = run_in(data.path(), &["repertoire"], "").objects().pop().unwrap();
    let moves = ["e2e4", "e7e6", "g1f3", "d7d5"];
    assert_eq!(last, json!({"set": "own-black", "side": "black", "name": "=法兰西", "moves": moves}));
}
