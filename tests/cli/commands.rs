//! The commands about positions, games and puzzles, and the UCI engine.

use crate::{command, run};
use serde_json::{Value, json};

/// The words in which our messages give each cause that the cases name in theirs.
fn our_words(cause: &str) -> &str {
    match cause {
        "leaves own king in check" => "leaves its own king in check",
        "promotion piece missing" => "promotion piece is missing",
        "white king missing" => "white king is missing",
        "ambiguous, needs 前 or 后" => "needs 前 or 后",
        "ambiguous, two files have a front soldier" => "two files have a front soldier",
        "red general outside the palace" => "red general on c0 is outside the palace",
        "red advisor off its five points" => "red adviser on d1 is off its five points",
        "red soldier on a point it cannot reach" => "red soldier on b3 is on a point it cannot reach",
        same => same,
    }
}

#[test]
fn every_case_gives_its_expected_fields_or_names_its_cause() {
    for case in include_str!("../samples/cases.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let input = case["input"].as_str().unwrap();
        let done = match case["command"].as_str().unwrap() {
            "games" => run(&["games", "-"], input),
            "solve" => run(&["solve", input, "--max", "3"], ""),
            _ => run(&["moves", input], ""),
        };
        let first = &done.objects()[0];
        let Some(expected) = case["expect"]["error"].as_str() else {
            for (field, value) in case["expect"].as_object().unwrap() {
                assert_eq!(first[field], *value, "{}", case["id"]);
            }
            continue;
        };
        let (place, cause) = expected.split_once(": ").unwrap_or(("", expected));
        let message = first["error"].as_str().unwrap();
        assert!(
            done.status == 1 && message.contains(place) && message.to_lowercase().contains(our_words(cause)),
            "{}: {message}",
            case["id"]
        );
    }
}

#[test]
fn records_and_puzzle_files_of_other_programs_are_read_or_refused_by_their_cause() {
    for line in include_str!("../samples/more-cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let call: Vec<&str> = case["command"].as_str().unwrap().split(' ').chain(["-"]).collect();
        let first = run(&call, case["input"].as_str().unwrap()).objects().remove(0);
        if let Some(causes) = case["error_naming"].as_str() {
            let message = first["error"].as_str().unwrap_or_default();
            assert!(causes.split('|').any(|cause| message.contains(cause)), "{}: {first}", case["id"]);
            continue;
        }
        for (field, value) in case["expect"].as_object().unwrap() {
            assert_eq!(first[field], *value, "{}: {first}", case["id"]);
        }
    }
}

#[test]
fn a_bad_item_stands_in_its_place_and_a_wrong_call_exits_with_2() {
    let done = run(&["perft", "-", "1"], "4k3/8/8/8/8/8/8/4K3 w\nnonsense\n\n4k4/9/9/9/9/9/9/9/9/3K5 w\n");
    let answers = done.objects();
    assert_eq!(done.status, 1);
    assert_eq!(answers[0], json!({"nodes": 5}));
    assert!(answers[1]["error"].is_string());
    assert_eq!(answers[2], json!({"nodes": 1}));
    assert_eq!(run(&["perft", "-"], "").status, 2);
}

#[test]
fn explain_names_what_a_move_shows_and_what_it_overlooks() {
    let explain = |fen, played| run(&["explain", fen, played], "").objects().remove(0);
    let sideways = explain("k7/8/8/4P3/8/8/8/4K3 w", "e5d5");
    assert_eq!(sideways["legal"], json!(false));
    assert_eq!(sideways["differences"], json!(["soldier-sideways"]));
    assert_eq!(sideways["text"], "In XiangQi a soldier past the river may step sideways. Here it never does.");
    assert_eq!(explain("6k1/5ppp/2n5/2P5/8/8/5PPP/3R2K1 w", "车d4")["overlooked"], json!(["horse-leg"]));
}

#[test]
fn a_puzzle_is_scored_move_by_move() {
    let scored = run(&["puzzles", "score", "7k/8/8/8/8/8/R7/1R4K1 w", "2", "a2b3", "Rh2+", "hint", "Rb7", "Ra8"], "")
        .objects()
        .remove(0);
    assert_eq!(scored["verdicts"], json!(["illegal", "wrong", "correct", "mate"]));
    assert_eq!(scored["solved"], json!(true));
    assert_eq!(scored["points"], json!(100));
    assert_eq!(scored["stars"], json!(2));
}

#[test]
fn the_course_is_listed_with_its_counts() {
    let lessons = run(&["lessons", "list"], "").objects();
    let total =
        |lessons: &[Value], field: &str| lessons.iter().map(|lesson| lesson[field].as_u64().unwrap()).sum::<u64>();
    assert!(total(&lessons[..8], "steps") >= 70 && total(&lessons[..8], "tasks") >= 45);
    assert!(lessons.len() >= 26 && total(&lessons, "steps") >= 220 && total(&lessons, "tasks") >= 160);
}

#[test]
fn uci_answers_with_a_legal_move_in_either_game() {
    let script = "uci\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo movetime 200\nposition fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo depth 2\n";
    let out = run(&["uci", "--level", "4"], script).out;
    assert!(
        out.contains("uciok") && out.contains("bestmove a1a8") && out.matches("score mate 1").count() >= 2,
        "{out}"
    );
}

#[test]
fn uci_takes_what_other_programs_send() {
    let last = |script: &str| run(&["uci"], script).out.lines().last().unwrap().to_owned();
    assert_eq!(last("position startpos\ngo depth 2 searchmoves a2a3\n"), "bestmove a2a3");
    assert!(last("position startpos\ngo wtime -40 btime 1000\n").starts_with("bestmove"));
    let pondered =
        run(&["uci"], "setoption name PONDER value True\nposition startpos\ngo ponder depth 4\nponderhit\n").out;
    assert!(pondered.contains("info depth 2 ") && pondered.matches(" ponder ").count() == 1, "{pondered}");
    let xiangqi = "setoption name uci_variant value xiangqi\nposition startpos moves";
    assert_eq!(last(&format!("{xiangqi} h2e2\ngo depth 1 searchmoves h9g7\n")), "bestmove h9g7");
    assert_eq!(last(&format!("{xiangqi} h3e3\ngo depth 1 searchmoves h10g8\n")), "bestmove h10g8");
}

#[test]
fn piped_text_is_read_in_any_encoding_and_no_control_character_is_printed() {
    let data = tempfile::tempdir().unwrap();
    let piped = |arguments: &[&str], bytes: Vec<u8>| {
        let file = data.path().join("input");
        std::fs::write(&file, bytes).unwrap();
        let done = command(data.path(), arguments).stdin(std::fs::File::open(file).unwrap()).output().unwrap();
        String::from_utf8(done.stdout).unwrap()
    };
    let wide = "\u{feff}4k3/8/8/8/8/8/8/4K2R w\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(piped(&["--json", "moves", "-"], wide).contains("h1h8"));
    let named = encoding_rs::BIG5.encode("[White \"林\"] 1. e4").0.into_owned();
    assert!(piped(&["games", "-", "--encoding", "big5"], named).contains('林'));
    for flag in ["--json", "--pgn", "--pieces=discs"] {
        let printed = piped(&["games", "-", flag], "[White \"a\u{9b}\u{202e}\u{1b}\"] 1. e4 {\u{2067}}".into());
        assert!(
            printed.contains('a') && !printed.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2067}']),
            "{printed:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_lesson_goes_on_in_the_terminal() {
    let data = tempfile::tempdir().unwrap();
    let mut call = command(data.path(), &["--lesson", "horse:2"]);
    call.env_remove("DISPLAY");
    let done = crate::Run::of(call, "show\n");
    assert!(
        done.status == 0 && done.err.contains("Going on in the terminal") && done.out.contains("That is the solution"),
        "{}",
        done.err
    );
}

#[test]
fn review_grades_every_move_and_its_pgn_reads_back_with_the_same_moves() {
    let text = "1. e4 e5 2. Bc4 { mine } Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n[Result \"*\"]\n\n1. e4 e4 *\n";
    let done = run(&["review", "-"], text);
    let [review, bad] = &done.objects()[..] else { panic!("{}", done.out) };
    assert!(done.status == 1 && bad["error"].is_string());
    assert_eq!(review["opening"], "Bishop's Opening");
    assert!(review["accuracy"]["white"].as_f64() > review["accuracy"]["black"].as_f64());
    let blunder = &review["moves"][5];
    let mate = &review["moves"][6];
    assert_eq!([&blunder["move"], &blunder["grade"], &blunder["lapse"]], ["g8f6", "blunder", "allows-mate"]);
    assert_eq!(blunder["punishment"], json!(["h5f7"]));
    assert_eq!(blunder["themes"], json!(["mateIn1"]));
    assert!(mate["grade"] == "best" && mate["lapse"].is_null() && mate["chances"].as_f64() > Some(97.0));

    let written = run(&["review", "-", "--pgn"], text).out;
    assert!(["mine", "$4", "allows mate", "( 3..."].iter().all(|part| written.contains(part)), "{written}");
    assert_eq!(run(&["games", "-"], &written).objects()[0]["moves"], run(&["games", "-"], text).objects()[0]["moves"]);
    assert_eq!(run(&["review", "-", "--pgn"], &written).out, written);
}

#[test]
fn uci_plays_the_rung_that_is_asked_for() {
    let options = "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 600\n";
    let answers = |more: &str| {
        let games = "ucinewgame\nposition startpos moves e2e4\ngo\n".repeat(12);
        let out = run(&["uci"], &format!("{options}{more}{games}")).out;
        out.lines()
            .filter(|line| line.starts_with("bestmove"))
            .map(str::to_owned)
            .collect::<std::collections::HashSet<_>>()
    };
    assert!(answers("").len() > 2);
    assert_eq!(answers("setoption name Likeliest value true\n"), ["bestmove e7e5".to_owned()].into());
}
