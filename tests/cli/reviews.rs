//! The review's hard cases, and how the judge is chosen.

use super::*;
use serde_json::json;

fn answer(case: &Value, engine: &str) -> Run {
    let words = case["command"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let call: Vec<&str> = words
        .filter(|word| !["--lang", "en"].contains(word))
        .map(|word| if word == "FILE" { "-" } else { word })
        .collect();
    let data = tempfile::tempdir().unwrap();
    let command = command_with_any_engine(data.path(), &[&["--engine", engine], &call[..]].concat());
    Run::of(command, case["input"].as_str().unwrap())
}

/// Whether the answer is what the case's `right` says.
fn is_right(id: &str, done: &Run) -> bool {
    if id == "bot-2000-kpk-opposition" {
        return done.out.contains("bestmove d5e5");
    }
    let found = &done.objects()[0];
    match id {
        "zh-two-file-pawn-capture" => return found["plies"] == 8 && found["moves"][5] == "c5d4",
        "zh-cross-means-mate" | "zh-arrow-moves" => return found["plies"] == 4,
        "zh-en-passant-mark" => return found["plies"] == 6,
        _ => {}
    }
    if id == "chase-of-a-pinned-chariot" {
        return found["status"] == "perpetual_chase_loss" && found["winner"] == "black";
    }
    let moves = found["moves"].as_array().unwrap();
    let mistakes: Vec<usize> = (0..moves.len()).filter(|&ply| !moves[ply]["lapse"].is_null()).collect();
    let stays_within =
        |low: f64, high: f64| moves.iter().all(|mv| (low..=high).contains(&mv["chances"].as_f64().unwrap()));
    let says = |ply: usize, words: &str| moves[ply]["text"].as_str().unwrap().contains(words);
    let opening = found["opening"].as_str().unwrap_or_default();
    match id {
        "slower-mate" => mistakes.iter().all(|ply| ply % 2 == 1),
        "winner-allows-threefold" => mistakes == [6] && says(6, "repeat"),
        "kpk-pawn-push-draws" => mistakes == [0] && says(0, "draw") && says(0, "Kg4, which keeps the win"),
        "wrong-bishop-level" | "queen-v-bishop-pawn-level" | "philidor-level" => {
            mistakes.is_empty() && stays_within(40.0, 60.0)
        }
        "same-colour-bishops-level" => stays_within(35.0, 65.0),
        "greek-gift" => mistakes.contains(&11) && !mistakes.contains(&12),
        "opening-sicilian-by-french-order" => opening.starts_with("Sicilian"),
        "opening-london-e6" => opening.starts_with("London"),
        "opening-qgd-by-indian-order" => opening.starts_with("Queen's Gambit Declined"),
        "threefold-cause-named" => {
            moves.iter().rev().take(2).any(|mv| mv["cause"] == "allowed-draw") && says(7, "repeat")
        }
        "book-berlin" => moves.iter().all(|mv| mv["grade"] == "best" || mv["grade"] == "good"),
        "damiano-true-cause" => mistakes.contains(&5) && moves[5]["lapse"] != "misses-capture" && says(5, "4. Qh5+"),
        "hanging-rook-is-no-pin" => {
            moves[0]["cause"] == "hangingPiece" && moves[0]["themes"] == json!(["hangingPiece"])
        }
        "better-move-drops-it-too" => says(0, "Qxg2") && !says(0, "pawn on e4"),
        "miscount-is-no-habit" => !says(0, "XiangQi"),
        "better-move-wins-a-rook" => says(0, "Bxe1") && says(0, "wins a rook"),
        "back-rank-named" => says(0, "back rank") && moves[0]["cause"] == "backRankMate",
        "queen-is-won-back" => !says(0, "loses a queen"),
        _ => panic!("{id} has no check"),
    }
}

fn failed_cases(engine: &str) -> Vec<String> {
    let mut failed = Vec::new();
    for line in include_str!("../samples/review-cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let id = case["id"].as_str().unwrap();
        let done = answer(&case, engine);
        if !is_right(id, &done) || !done.err.is_empty() {
            failed.push(format!("{id}: {}{}", done.out, done.err));
        }
    }
    failed
}

#[test]
fn the_built_in_judge_gets_every_hard_case_right() {
    assert_eq!(failed_cases("builtin"), [""; 0]);
}

#[test]
#[ignore = "needs Stockfish"]
fn oracle_stockfish_gets_every_hard_case_right() {
    assert_eq!(failed_cases("stockfish"), [""; 0]);
}

#[test]
#[ignore = "needs Stockfish"]
fn oracle_stockfish_reviews_a_game_alike_wherever_it_stands_in_a_file() {
    let games = ["1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 4. Qh5+ Ke7 *\n\n", "1. d4 e5 2. dxe5 Qh4 3. Nf3 Qg4 4. h3 *\n\n"];
    let data = tempfile::tempdir().unwrap();
    let done = Run::of(command_with_any_engine(data.path(), &["--json", "review", "-"]), &games.concat().repeat(3));
    let reviews = done.objects();
    assert!(reviews[0]["engine"].as_str().unwrap().starts_with("Stockfish"));
    for (index, review) in reviews.iter().enumerate() {
        assert_eq!(review["number"], index + 1);
        assert_eq!(review["moves"], reviews[index % 2]["moves"]);
    }
}

#[test]
fn reviews_and_bad_games_come_in_the_order_of_their_file() {
    let text = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *\n\n1. d4 *\n\n1. e5 *\n\n1. c4 *\n".repeat(3);
    let numbers: Vec<u64> =
        run(&["review", "-"], &text).objects().iter().map(|item| item["number"].as_u64().unwrap()).collect();
    assert_eq!(numbers, (1..=12).collect::<Vec<u64>>());
}

#[cfg(unix)]
#[test]
fn a_stockfish_on_the_path_is_found_and_one_in_the_working_folder_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let fake = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines/pushes-the-h-pawn");
    std::os::unix::fs::symlink(fake, folder.path().join("stockfish")).unwrap();
    let judge = |path: &Path, flags: &[&str]| {
        let mut command = command_with_any_engine(folder.path(), &[flags, &["--json", "review", "-"]].concat());
        command.current_dir(folder.path()).env("PATH", path);
        let done = Run::of(command, "1. e4 *");
        assert_eq!(done.status, 0);
        (done.objects()[0]["engine"].as_str().unwrap().to_owned(), done.err)
    };
    assert_eq!(judge(folder.path(), &[]).0, "Pusher 1");
    assert_eq!(judge(folder.path(), &["--engine", "builtin"]).0, "XingHua");
    assert_eq!(judge(Path::new(""), &["--engine", "./stockfish"]).0, "Pusher 1");
    for path in ["", ".", ":."] {
        assert_ne!(judge(Path::new(path), &[]).0, "Pusher 1");
    }
    let (engine, remark) = judge(folder.path(), &["--engine", "/nowhere/engine"]);
    assert!(engine == "XingHua" && remark.contains("could not be started"), "{remark}");
}
