//! `library add`, `insights` and `analyse`.

use super::*;
use serde_json::json;

const GAMES: &str = r#"
[White "Lei"] [Black "Ann"] [Date "2026.12.02"] 1. e4 e5 2. Ba6 Nxa6 0-1

[White "Bob"] [Black "lei"] [Date "2026.12.03"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0

[White "Ann"] [Black "Bob"] [Date "2026.12.01"] 1. f3 e5 2. g4 Qh4# 0-1
"#;

#[test]
fn a_files_games_are_kept_once_and_only_the_learners_count_in_the_insights() {
    let data = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str], input: &str| run_in(data.path(), arguments, input).objects();
    assert_eq!(run(&["library", "add", "-", "--as", "LEI"], GAMES), [json!({"added": 3, "duplicates": 0, "mine": 2})]);
    assert_eq!(run(&["library", "add", "-"], GAMES), [json!({"added": 0, "duplicates": 3, "mine": 2})]);
    let sides: Vec<Value> = run(&["library"], "").iter().map(|game| game["side"].clone()).collect();
    assert_eq!(sides, [json!("black"), json!("white"), Value::Null]);

    let [insight] = run(&["insights"], "").try_into().unwrap();
    assert_eq!(
        [&insight["cause"], &insight["count"], &insight["games"]],
        [&json!("hangingPiece"), &json!(2), &json!(2)]
    );
    assert!((60..110).contains(&insight["lost"].as_u64().unwrap()), "{insight}");
}

#[test]
fn a_bad_game_and_a_name_that_is_not_there_are_named_and_the_rest_is_kept() {
    let done = run(&["library", "add", "-", "--as", "Nobody"], &format!("{GAMES}\n1. e4 e4 *"));
    let [fault, counts] = done.objects().try_into().unwrap();
    assert_eq!((done.status, &fault["number"]), (1, &json!(4)));
    assert_eq!(counts, json!({"added": 3, "duplicates": 0, "mine": 0}));
    assert!(done.err.contains("Nobody"));
}

#[test]
fn analyse_gives_the_best_lines_first_with_whites_chances_and_no_more_than_there_are_moves() {
    let lines = |fen: &str, count: &str| run(&["analyse", fen, "--lines", count], "").objects()[0]["lines"].clone();
    let found = lines("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 b", "2");
    assert!(found[0]["chances"].as_f64() <= found[1]["chances"].as_f64() && found[0]["move"] != found[1]["move"]);
    let mate = lines("3r2k1/5ppp/8/8/8/8/R4PPP/6K1 b", "1");
    assert_eq!(mate, json!([{"move": "d8d1", "chances": 2.5, "line": ["d8d1"]}]));
    assert_eq!(lines("7k/8/8/8/8/8/8/K5R1 b", "5").as_array().unwrap().len(), 1);
    assert_eq!(run(&["analyse", "3k5/9/9/9/9/9/9/9/9/4K4 w"], "").status, 1);
}
