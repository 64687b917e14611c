//! Homework and other links in the terminal.

use crate::{Run, run, run_in};

const MATE: &str = "fen:6k1/5ppp/8/8/8/8/1R6/6K1 w";

fn field(run: &Run, name: &str) -> String {
    run.objects()[0][name].as_str().unwrap().to_owned()
}

#[test]
fn homework_goes_from_a_teacher_to_two_pupils_of_one_name_and_back() {
    let site = "https://club.example/xinghua/";
    let link =
        field(&run(&["homework", "make", "--title", "第三周", "--site", site, MATE, "lesson:horse"], ""), "link");
    assert!(link.starts_with("https://club.example/xinghua/#homework="));
    let receipts = ["Rb8\n", "Rb7\nretry\nRb8\n"].map(|moves| {
        let data = tempfile::tempdir().unwrap();
        let receipt =
            || field(&run_in(data.path(), &["--profile", "王小明", "homework", "receipt", &link], ""), "receipt");
        let early = receipt();
        let played =
            run_in(data.path(), &["--profile", "王小明", "play", "--link", &format!("{link}?from=chat。")], moves);
        assert!(played.out.contains("第三周") && played.status == 0);
        format!("{}\n{early}\n", receipt())
    });
    let chat =
        format!("{link}\n{0}{0}Li: {1}{2}", receipts[0], &receipts[1][..25], receipts[1].replace("XHR", "\nXHR"));
    let table = run(&["homework", "collect", "-"], &chat);
    let rows: Vec<String> = table
        .objects()
        .iter()
        .map(|row| format!("{} {} {}/{} {}", row["pupil"], row["title"], row["done"], row["total"], row["stars"]))
        .collect();
    assert_eq!(rows[..2], ["\"王小明\" \"第三周\" 1/2 3", "\"王小明\" \"第三周\" 1/2 2"]);
    assert!(table.status == 1 && rows.len() == 3 && table.objects()[2]["error"].as_str().unwrap().contains("“Li:”"));
    let csv = run(&["homework", "collect", "-", "--csv"], &chat).out;
    assert!(csv.starts_with('\u{feff}') && csv.contains("1. Mate in 1") && csv.lines().count() == 4);
}

#[test]
fn a_bad_item_is_named_and_no_link_is_made() {
    let made =
        run(&["homework", "make", "--title", "a", MATE, "lesson:none", "fen:4k3/8/8/8/8/8/8/4K3 w", "horse"], "");
    assert_eq!(made.status, 1);
    assert_eq!(made.objects().len(), 3);
    assert!(made.objects().iter().all(|object| object["error"].is_string()));
    assert_eq!(run(&["homework", "make", "--title", "a", "--site", "javascript:x", MATE], "").status, 2);
    for link in ["#homework=XHH1AAAA", "#lesson=horse", "nothing"] {
        assert!(run(&["homework", "receipt", link], "").objects()[0]["error"].is_string());
    }
}

#[test]
fn a_released_pack_is_homework_in_the_terminal() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/1/pack.ron");
    assert!(run(&["play", "--link", pack], "homework\n").out.contains("XHR1"));
    assert!(field(&run(&["homework", "receipt", pack], ""), "receipt").starts_with("XHR1"));
}

#[test]
fn the_terminal_opens_any_link_and_answers_a_game() {
    assert!(run(&["play", "--link", "https://a.example/?a=b#lesson=horse:not-safe"], "Nxe4\n").out.contains("★★★"));
    let link = include_str!("../formats/2/links.txt").lines().next().unwrap();
    let answered = run(&["play", "--link", link], "draw\n").out;
    assert!(answered.contains("Black offers a draw") && answered.contains("https://example.org/xinghua/#play=XHG1"));
    assert_eq!(run(&["play", "--link", "#nothing=1"], "").status, 1);
}
