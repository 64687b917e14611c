//! `backup` and `restore` between two data folders.

use crate::run_in;
use serde_json::json;

#[test]
fn a_backup_is_restored_once_and_a_cut_one_is_an_error() {
    let old = tempfile::tempdir().unwrap();
    let new = tempfile::tempdir().unwrap();
    let files = tempfile::tempdir().unwrap();
    let path = files.path().join("我的 备份.txt");
    let file = path.to_str().unwrap();
    run_in(old.path(), &["--profile", "小明", "play", "--lesson", "horse:not-safe"], "Nxe4\n");
    let game_link = include_str!("../formats/2/links.txt").lines().next().unwrap();
    run_in(old.path(), &["--profile", "李雷", "play", "--link", game_link], "");
    run_in(old.path(), &["puzzles", "import", "tests/formats/1/pack.ron"], "");
    let counts = run_in(old.path(), &["backup", file], "").objects();
    assert_eq!([&counts[0]["profiles"], &counts[0]["games"]], [2, 1]);
    assert!(counts[0]["puzzles"].as_u64().unwrap() > 0);

    let text = std::fs::read_to_string(&path).unwrap();
    let cut = run_in(new.path(), &["restore", "-"], &text[..text.len() - 9]);
    assert!(cut.status == 1 && cut.out.contains("cut short"));
    assert_eq!(new.path().read_dir().unwrap().count(), 0);

    assert_eq!(run_in(new.path(), &["restore", file], "").objects(), counts);
    let nothing = json!({"profiles": 0, "attempts": 0, "games": 0, "homework": 0, "puzzles": 0});
    assert_eq!(run_in(new.path(), &["restore", file], "").objects(), [nothing]);
    for arguments in [&["--profile", "小明", "progress"][..], &["--profile", "李雷", "library"], &["puzzles", "list"]]
    {
        assert_eq!(run_in(new.path(), arguments, "").out, run_in(old.path(), arguments, "").out);
    }
}
