//! Fair play: the commands that give help.

use crate::run_in;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/1R6/6K1 w - - 0 1";

#[test]
fn no_command_gives_help_while_a_game_on_lichess_is_live() {
    let data = tempfile::tempdir().unwrap();
    let game = data.path().join("game.pgn");
    std::fs::write(&game, "1. e4 e5 *").unwrap();
    let commands = [
        &["review", game.to_str().unwrap()][..],
        &["solve", MATE_IN_ONE, "--max", "1"],
        &["explain", MATE_IN_ONE, "b2b7"],
        &["puzzles", "score", MATE_IN_ONE, "1", "hint"],
    ];
    for (until, is_locked) in [(i64::MAX, true), (0, false)] {
        std::fs::write(data.path().join("live.ron"), format!("(format: 1, until: {until})")).unwrap();
        for arguments in commands {
            let done = run_in(data.path(), arguments, "");
            assert_eq!(done.out.contains("cheating"), is_locked, "{arguments:?}");
            assert_eq!(done.status, i32::from(is_locked), "{arguments:?}");
        }
    }
}
