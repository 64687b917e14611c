//! Real game files, from the folder that `XINGHUA_CORPUS` names.

use crate::run;

fn games(file: &str) -> Vec<serde_json::Value> {
    run(&["games", &format!("{}/games/{file}", std::env::var("XINGHUA_CORPUS").unwrap())], "").objects()
}

#[test]
#[ignore = "needs XINGHUA_CORPUS"]
fn corpus_every_real_game_reads_to_its_expected_end() {
    let table = std::fs::read_to_string(std::env::var("XINGHUA_CORPUS").unwrap() + "/games/expected.tsv").unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let games = games(rows[0][0]);
        assert_eq!(games.len(), rows.len(), "{}", rows[0][0]);
        for (game, row) in games.iter().zip(rows) {
            match game["fen"].as_str() {
                Some(fen) => assert_eq!(
                    [game["plies"].to_string().as_str(), fen.split(' ').next().unwrap()],
                    row[2..],
                    "{row:?}"
                ),
                None => assert!(
                    row[3] == "variant" && game["error"].as_str().unwrap().contains("variant"),
                    "{row:?} {game}"
                ),
            }
            assert!(!game["tags"].to_string().contains('\u{fffd}'), "{row:?}");
        }
    }
    assert_eq!(rows.len(), 2161);
    for (file, format) in [("other/eleeye-SAMPLE.XQF", "XQF"), ("other/wukong-game.ubb", "DhtmlXQ")] {
        assert!(games(file)[0]["error"].as_str().unwrap().contains(format));
    }
}
