//! The built-in bank, the miner, the importer and the store, and the models against the Lichess corpus.

use super::difficulty::{FEATURES, TACTIC_WEIGHTS, WEIGHTS, features, of_tactic, tactic_features};
use super::import::{ImportError, ImportOptions, Rejection, Report, import};
use super::miner::{pattern, symmetric_key};
use super::*;
use crate::coach::{Verdict, judge};
use crate::notation::Limit;
use crate::search::{self, Prover, SlicedTask};
use crate::testing::{corpus, position};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

#[test]
fn every_mate_of_the_bank_is_proved_and_every_field_is_computed() {
    for puzzle in bank() {
        let (start, line) = puzzle.setting().unwrap();
        if !puzzle.aim.is_mate() {
            assert_eq!(*puzzle, Puzzle::tactic("xinghua", &start, &line, puzzle.aim));
            continue;
        }
        assert_eq!(*puzzle, Puzzle { also: puzzle.also.clone(), ..Puzzle::new("xinghua", &start, &line) });
        search::run(async |meter| {
            let mut prover = Prover::new(meter, u64::MAX);
            let mut at = start.clone();
            for key in &puzzle.also {
                assert_eq!(prover.is_key(&start, crate::testing::mv(&start, key), puzzle.mate_in).await, Ok(true));
            }
            for (ply, &mv) in line.iter().enumerate() {
                if ply % 2 == 0 {
                    let left = puzzle.mate_in - ply as u8 / 2;
                    assert_eq!(prover.shortest(&at, left).await, Ok(Some(left)), "{}", puzzle.id);
                    assert_eq!(prover.is_key(&at, mv, left).await, Ok(true), "{}", puzzle.id);
                }
                at = at.after(mv).unwrap();
            }
            assert!(at.is_mated());
        });
    }
}

#[test]
fn the_bank_has_tactics_of_every_theme_and_mates_by_sacrifice_and_by_checks() {
    let count = |fits: &dyn Fn(&Puzzle) -> bool| offered().filter(|puzzle| fits(puzzle)).count();
    assert!(count(&|puzzle| !puzzle.aim.is_mate()) >= 2000 && count(&|puzzle| puzzle.aim == PuzzleGoal::Save) >= 300);
    for theme in Theme::TACTICS {
        assert!(count(&|puzzle| puzzle.aim == PuzzleGoal::Win && puzzle.themes.contains(theme)) >= 60, "{theme:?}");
    }
    for habit in [Difference::HorseLeg, Difference::ElephantRange, Difference::AdviserRange, Difference::SoldierCapture]
    {
        assert!(
            count(&|puzzle| puzzle.aim == PuzzleGoal::Win && puzzle.differences.contains(habit)) >= 40,
            "{habit:?}"
        );
    }
    let later_mates = || bank()[1560..].iter().filter(|puzzle| puzzle.aim.is_mate() && puzzle.is_offered());
    assert!(later_mates().filter(|puzzle| puzzle.is_a_sacrifice()).count() >= 300);
    assert!(later_mates().filter(|puzzle| puzzle.mate_in >= 4 && puzzle.always_checks()).count() >= 150);
    assert!(count(&|puzzle| puzzle.mate_in == 1 && puzzle.piece_count() <= 9) >= 20);
}

#[test]
fn the_mates_are_many_and_varied() {
    let mates = || bank().iter().filter(|puzzle| puzzle.aim.is_mate());
    let count = |fits: &dyn Fn(&Puzzle) -> bool| mates().filter(|puzzle| fits(puzzle)).count();
    for (moves, least) in [(1, 600), (2, 600), (3, 250), (4, 50)] {
        assert!(count(&|puzzle| puzzle.mate_in == moves) >= least, "mates in {moves}");
    }
    use Difference::*;
    let common = [
        HorseLeg,
        ElephantRange,
        AdviserRange,
        AdviserLines,
        GeneralDiagonal,
        SoldierCapture,
        SoldierPromotion,
        Stalemate,
    ];
    for (difference, least) in
        common.map(|difference| (difference, 30)).into_iter().chain([(Castling, 5), (EnPassant, 5)])
    {
        let found = count(&|puzzle| puzzle.differences.contains(difference));
        assert!(found >= least, "{difference:?}: {found}");
    }
    assert!(count(&|puzzle| puzzle.setting().unwrap().1[0].promotion == Some(Role::Horse)) >= 5);
    assert!(count(&|puzzle| puzzle.mate_in == 1 && puzzle.piece_count() <= 9) >= 50);
    assert!(count(&|puzzle| puzzle.fen.contains(" b ")) >= 400);
    let twins: HashSet<_> = bank().iter().map(|puzzle| symmetric_key(&position(&puzzle.fen).diagram())).collect();
    assert_eq!(twins.len(), bank().len());
    let end = |(start, line): (Position, Vec<Move>)| line.iter().fold(start, |at, &mv| at.after(mv).unwrap());
    let patterns: HashSet<_> = mates().map(|puzzle| pattern(&end(puzzle.setting().unwrap()).diagram())).collect();
    assert!(patterns.len() >= 300, "{}", patterns.len());
}

#[test]
fn the_miner_repeats_itself_for_a_seed() {
    let mine = |seed| {
        let mut miner = Miner::new(seed, 3);
        std::iter::from_fn(|| search::run(async |meter| miner.next(meter).await)).collect::<Vec<_>>()
    };
    assert_eq!(mine(7).len(), 3);
    assert_eq!(mine(7), mine(7));
    assert_ne!(mine(7), mine(8));
}

fn imported(bytes: &[u8], puzzle_store: &PuzzleStore) -> (Result<(), ImportError>, Report) {
    let report = Rc::new(RefCell::new(Report::default()));
    let file = std::io::Cursor::new(bytes.to_vec());
    let wanted = ImportOptions { kind: PuzzleKind::Mates, encoding: None, batch: 2 };
    let ending =
        SlicedTask::new(|meter| import(file, puzzle_store.clone(), wanted, Rc::clone(&report), meter)).finish();
    (ending, report.take())
}

/// How many rows were imported, duplicates, skipped and rejected.
fn counts(bytes: &[u8]) -> [usize; 4] {
    let folder = tempfile::tempdir().unwrap();
    let (ending, report) = imported(bytes, &PuzzleStore::in_folder(folder.path()));
    assert_eq!(ending, Ok(()));
    [report.imported, report.duplicates, report.skipped, report.rejected]
}

const CSV: &str = include_str!("../../../tests/samples/puzzles.csv");

#[test]
fn a_csv_reads_the_same_however_a_spreadsheet_saves_it() {
    let quoted: String = CSV.lines().map(|row| format!("\"{}\"\r\n", row.replace(',', "\",\""))).collect();
    let wide: Vec<u8> =
        "\u{feff}".encode_utf16().chain(CSV.replace(',', "\t").encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants = [
        CSV.as_bytes().to_vec(),
        CSV.replace(',', ";").into_bytes(),
        format!("\u{feff}sep=,\nMy puzzles,,,\n,,,\n\n{}", CSV.replace('\n', "\r,,,\r")).into_bytes(),
        CSV.split_once('\n').unwrap().1.as_bytes().to_vec(),
        quoted.replace("\"1210\"", "\"1,210\"").into_bytes(),
        wide,
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(counts(variant), [3, 0, 1, 0], "variant {index}");
    }
}

#[test]
fn compressed_frames_are_read_past_skippable_ones() {
    let compress =
        |text: &str| ruzstd::encoding::compress_to_vec(text.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest);
    let skippable = vec![0x50, 0x2A, 0x4D, 0x18, 2, 0, 0, 0, 9, 9];
    let (first, second) = CSV.split_at(200);
    assert_eq!(counts(&[skippable.clone(), compress(first), skippable, compress(second)].concat()), [3, 0, 1, 0]);
    let folder = tempfile::tempdir().unwrap();
    let cut = compress(CSV);
    assert!(matches!(
        imported(&cut[..cut.len() / 2], &PuzzleStore::in_folder(folder.path())).0,
        Err(ImportError::Io(_))
    ));
}

#[test]
fn a_teachers_puzzles_import_from_pgn_and_from_any_table() {
    let board = "1r4k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1";
    let late = "1r4k1/p4ppp/8/8/8/8/4R3/4R1K1 b - - 0 1";
    for text in [
        format!("[FEN \"{board}\"]\n1. Re8+ {{The rooks are doubled}} Rxe8 2. Rxe8# 1-0"),
        format!("[Event \"a\"]\n[FEN \"{board}\"]\n*"),
        format!("[FEN \"{board}\"]\n1. Re8+ *"),
        format!("[FEN \"{late}\"]\n1... a6 2. Re8+ Rxe8 3. Rxe8#"),
        "[Game \"Chinese Chess\"]\n[FEN \"5k3/9/9/9/9/9/9/9/R8/4K4 w\"]\n1. 车九平四 1-0".to_owned(),
        format!("Title;FEN;Solution\nOne;{board};1. Re8+ Rxe8 2. Rxe8#"),
        format!("题目,局面,答案\n一,{board},车e8 车e8 车e8"),
        format!("FEN,Moves\n{board},e2e8 b8e8 e1e8"),
        format!("{board},e2e8 b8e8 e1e8"),
        format!("Name,FEN\nOne,{board}"),
        format!("\"PuzzleId,FEN,Moves,Rating\"\n\"a,{late},a7a6 e2e8 b8e8 e1e8,900\""),
    ] {
        assert_eq!(counts(text.as_bytes()), [1, 0, 0, 0], "{text}");
        assert_eq!(super::import::holds_puzzles(text.as_bytes()), !text.starts_with('['));
    }
    assert_eq!(counts(format!("[Event \"a\"]\n1. e4 e5 *\n[FEN \"{board}\"]\n1. Ra9 *").as_bytes()), [0, 0, 1, 1]);
}

#[test]
fn a_teachers_table_may_have_a_chinese_rating_a_line_break_in_a_cell_and_an_unclosed_quote() {
    let table = "局面,答案,难度,说明\n\
        6k1/5ppp/8/8/8/8/8/R5K1 w,Ra8#,1234,\"底线\n\n# 杀\"\n\
        6k1/5ppp/8/8/8/8/8/1R4K1 w,Rb8#,3,\"open\n\
        6k1/5ppp/8/8/8/8/8/2R3K1 w,\"1.\nRc8#\",n/a,\n\
        6k1/5ppp/8/8/8/8/8/3R2K1 w,Rd8#,简单,\n";
    let folder = tempfile::tempdir().unwrap();
    let puzzle_store = PuzzleStore::in_folder(folder.path());
    assert!(imported(table.as_bytes(), &puzzle_store).0.is_ok());
    let puzzles = puzzle_store.page(0, 9).unwrap();
    assert_eq!(
        puzzles.iter().map(|puzzle| puzzle.line[0].as_str()).collect::<Vec<_>>(),
        ["a1a8", "b1b8", "c1c8", "d1d8"]
    );
    assert_eq!(puzzles[0].difficulty, 1234);
    assert!(puzzles.iter().all(|puzzle| puzzle.difficulty > 100));
}

#[test]
fn a_huge_window_a_wrong_checksum_and_endless_blank_lines_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle_store = PuzzleStore::in_folder(folder.path());
    let packed = ruzstd::encoding::compress_to_vec(CSV.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest);
    let altered = |at: usize, byte: u8| [&packed[..at], &[byte], &packed[at + 1..]].concat();
    assert_eq!(imported(&altered(5, 21 << 3), &puzzle_store).0, Err(ImportError::Limit(Limit::Window)));
    assert_eq!(
        imported(&altered(packed.len() - 1, !packed[packed.len() - 1]), &puzzle_store).0,
        Err(ImportError::Damaged)
    );
    assert_eq!(imported(&[b'\n'; 2_000_001], &puzzle_store).0, Err(ImportError::Limit(Limit::Barren)));
    assert_eq!(puzzle_store.count(), Ok(0));
}

#[test]
fn a_store_in_a_newer_format_of_redb_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle_store = PuzzleStore::in_folder(folder.path());
    let file = folder.path().join("puzzles.redb");
    imported(CSV.as_bytes(), &puzzle_store).0.unwrap();
    let mut bytes = std::fs::read(&file).unwrap();
    // The version bytes of its two commit slots.
    bytes[64] = 4;
    bytes[192] = 4;
    std::fs::write(&file, &bytes).unwrap();
    assert_eq!(imported(CSV.as_bytes(), &puzzle_store).0, Err(ImportError::PuzzleStore(PuzzleStoreError::Newer)));
    assert_eq!(std::fs::read(&file).unwrap(), bytes);
}

#[test]
fn a_bad_row_is_named_by_its_line_and_importing_twice_adds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle_store = PuzzleStore::in_folder(folder.path());
    let text = CSV.replacen('\n', &format!("\nbad,8/8,e2e4,1\n{}\n", "x".repeat(70_000)), 1);
    let (_, report) = imported(text.as_bytes(), &puzzle_store);
    assert_eq!(report.imported, 3);
    assert!(matches!(report.faults[..], [(2, Rejection::Fen(_)), (3, Rejection::Limit(Limit::Row))]));
    let (_, again) = imported(text.as_bytes(), &puzzle_store);
    assert_eq!(again.imported, 0);
    assert_eq!(again.duplicates, 3);
    assert_eq!(puzzle_store.count(), Ok(3));
    let filter = Filter { mate_in: Some(2), ..Filter::default() };
    assert_eq!(puzzle_store.near(filter, 900, 5, |_| true).unwrap()[0].difficulty, 1210);
}

#[test]
fn epd_is_solved_and_a_false_claim_is_rejected() {
    let text = "7k/8/8/8/8/8/R7/1R4K1 w - - bm #2; id \"a\";\n7k/8/8/8/8/8/R7/1R3K2 w - - dm 1;\n4k3/8/8/8/8/8/4P3/4K3 w - - bm e4;\n";
    assert_eq!(counts(text.as_bytes()), [1, 0, 1, 1]);
}

#[test]
fn a_format_1_pack_imports_whole_and_one_bad_entry_costs_only_itself() {
    let pack = include_str!("../../../tests/formats/1/pack.ron");
    assert_eq!(counts(pack.as_bytes()), [2, 0, 0, 0]);
    assert_eq!(counts(pack.replace(",fen", ",\n    fen").as_bytes()), [2, 0, 0, 0]);
    assert_eq!(counts(pack.replacen("mate_in:", "mate_in:x", 1).as_bytes()), [1, 0, 0, 1]);
    assert_eq!(counts(pack::write(&bank()[..3]).as_bytes()), [0, 3, 0, 0]);
    let puzzle_store = PuzzleStore::in_folder(std::path::Path::new("unused"));
    assert_eq!(
        imported(pack.replace("format: 1", "format: 2").as_bytes(), &puzzle_store).0,
        Err(ImportError::NewerFormat(2))
    );
    assert_eq!(imported(b"a shopping list", &puzzle_store).0, Err(ImportError::Unrecognised));
}

#[test]
fn a_damaged_store_is_kept_aside_and_its_puzzles_are_recovered() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle_store = PuzzleStore::in_folder(folder.path());
    let file = folder.path().join("puzzles.redb");
    imported(CSV.as_bytes(), &puzzle_store).0.unwrap();
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[..400].fill(7);
    std::fs::write(&file, &bytes).unwrap();
    assert!(matches!(puzzle_store.count(), Err(PuzzleStoreError::Damaged(_))));
    let (ending, report) = imported(CSV.as_bytes(), &puzzle_store);
    assert_eq!(ending, Ok(()));
    assert_eq!(report.duplicates, 3);
    assert_eq!(std::fs::read(report.set_aside.unwrap()).unwrap(), bytes);
    assert_eq!(puzzle_store.count(), Ok(3));
}

/// The puzzles of the three Lichess files, each once, by id.
fn lichess(kind: PuzzleKind) -> Vec<(Puzzle, Position, Vec<Move>)> {
    let folder = tempfile::tempdir().unwrap();
    let puzzle_store = PuzzleStore::in_folder(folder.path());
    for name in ["chessalarm-20k.csv", "dailydate-11col.csv", "old-headerless-1k.csv"] {
        let file = std::fs::File::open(corpus(&format!("lichess-puzzles/{name}"))).unwrap();
        let report = Rc::new(RefCell::new(Report::default()));
        let wanted = ImportOptions { kind, encoding: None, batch: 10_000 };
        SlicedTask::new(|meter| import(file, puzzle_store.clone(), wanted, Rc::clone(&report), meter))
            .finish()
            .unwrap();
        assert_eq!(report.borrow().faults, []);
    }
    let by_id: BTreeMap<_, _> =
        puzzle_store.page(0, usize::MAX).unwrap().into_iter().map(|puzzle| (puzzle.id.clone(), puzzle)).collect();
    by_id.into_values().map(|puzzle| puzzle.setting().map(|(start, line)| (puzzle, start, line)).unwrap()).collect()
}

#[test]
#[ignore = "needs XINGHUA_CORPUS"]
fn corpus_every_stored_lichess_move_is_accepted() {
    let mates: Vec<_> = lichess(PuzzleKind::Mates).into_iter().filter(|(puzzle, ..)| puzzle.mate_in <= 3).collect();
    for (puzzle, start, line) in &mates {
        let mut at = start.clone();
        for (ply, &mv) in line.iter().enumerate() {
            if ply % 2 == 0 {
                let verdict =
                    search::run(async |meter| judge(&at, mv, puzzle.mate_in - ply as u8 / 2, &[], meter).await);
                assert!(matches!(verdict, Verdict::Mate | Verdict::Correct(_)), "{}: {verdict:?}", puzzle.id);
            }
            at = at.after(mv).unwrap();
        }
    }
    println!("{} mates in one to three", mates.len());
    assert!(mates.len() > 5_000);
}

/// Ridge regression, by Gauss-Jordan elimination of the normal equations.
fn fit(rows: &[([f64; FEATURES], f64)]) -> [f64; FEATURES] {
    let mut system = [[0.0; FEATURES + 1]; FEATURES];
    for (i, equation) in system.iter_mut().enumerate() {
        for (j, cell) in equation.iter_mut().enumerate() {
            *cell = f64::from(u8::from(i == j)) + rows.iter().map(|(x, y)| x[i] * x.get(j).unwrap_or(y)).sum::<f64>();
        }
    }
    for i in 0..FEATURES {
        let pivot = system[i].map(|cell| cell / system[i][i]);
        system = system.map(|equation| std::array::from_fn(|j| equation[j] - equation[i] * pivot[j]));
        system[i] = pivot;
    }
    system.map(|equation| equation[FEATURES].round())
}

fn spearman(pairs: &[(u16, u16)]) -> f64 {
    let ranks = |values: Vec<u16>| -> Vec<f64> {
        let rank = |v: &u16| values.iter().map(|other| f64::from(v.cmp(other) as i8)).sum();
        values.iter().map(rank).collect()
    };
    let a = ranks(pairs.iter().map(|pair| pair.0).collect());
    let b = ranks(pairs.iter().map(|pair| pair.1).collect());
    let dot = |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// Every third puzzle is left out of the fit, and is estimated from its position alone.
#[test]
#[ignore = "needs XINGHUA_CORPUS"]
fn corpus_the_difficulty_model_ranks_unseen_lichess_mates() {
    let (unseen, seen): (Vec<_>, Vec<_>) =
        lichess(PuzzleKind::Mates).into_iter().enumerate().partition(|(index, _)| index % 3 == 0);
    let own_line = |(_, (puzzle, start, _)): &(usize, (Puzzle, Position, Vec<Move>))| match search::run(async |meter| {
        Prover::new(meter, 300_000).solve(start, puzzle.mate_in).await
    }) {
        search::Solved::Mate { line, complete: true, .. } => Some((start.clone(), line, puzzle.difficulty)),
        _ => None,
    };
    let rows: Vec<_> = seen
        .iter()
        .filter_map(own_line)
        .map(|(start, line, rating)| (features(&start, &line), f64::from(rating)))
        .collect();
    assert_eq!(WEIGHTS, fit(&rows), "WEIGHTS must be the fit, on the right");
    let short = unseen.iter().filter(|(_, (puzzle, ..))| puzzle.mate_in <= 3).map(|row| own_line(row).unwrap());
    let pairs: Vec<_> = short.map(|(start, line, rating)| (difficulty(&start, &line), rating)).collect();
    println!("Spearman {:.3} on {} unseen; fitted on {}", spearman(&pairs), pairs.len(), rows.len());
    assert!(spearman(&pairs) >= 0.65);
}

#[test]
#[ignore = "needs XINGHUA_CORPUS"]
fn corpus_the_difficulty_model_ranks_unseen_lichess_tactics() {
    let (unseen, seen): (Vec<_>, Vec<_>) =
        lichess(PuzzleKind::Tactics).into_iter().enumerate().partition(|(index, _)| index % 3 == 0);
    let row = |(_, (puzzle, start, line)): &(usize, (Puzzle, Position, Vec<Move>))| {
        (played(start, line), puzzle.themes, puzzle.difficulty)
    };
    let rows: Vec<_> = seen
        .iter()
        .map(row)
        .map(|(game, themes, rating)| (tactic_features(&game, themes), f64::from(rating)))
        .collect();
    assert_eq!(TACTIC_WEIGHTS, fit(&rows), "TACTIC_WEIGHTS must be the fit, on the right");
    let pairs: Vec<_> =
        unseen.iter().map(row).map(|(game, themes, rating)| (of_tactic(&game, themes), rating)).collect();
    println!("Spearman {:.3} on {} unseen; fitted on {}", spearman(&pairs), pairs.len(), rows.len());
    assert!(spearman(&pairs) >= 0.55);
}

/// The detectors were tuned on the rows whose id ends in an even byte, and are measured on the others.
#[test]
#[ignore = "needs XINGHUA_CORPUS"]
fn corpus_themes_agree_with_those_of_lichess() {
    let text = std::fs::read_to_string(corpus("lichess-puzzles/chessalarm-20k.csv")).unwrap();
    let cells = text.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let theirs: BTreeMap<String, Themes> = cells
        .map(|row| (format!("lichess-{}", row[0]), row[7].split(' ').filter_map(|name| name.parse().ok()).collect()))
        .collect();
    let puzzles = lichess(PuzzleKind::Tactics);
    let mean_f1 = |parity: u8| {
        let rows = puzzles.iter().filter(|(puzzle, ..)| puzzle.id.bytes().last().unwrap() % 2 == parity);
        let pairs: Vec<(Themes, Themes)> =
            rows.filter_map(|(puzzle, ..)| Some((puzzle.themes, *theirs.get(&puzzle.id)?))).collect();
        let f1 = |theme: Theme| {
            let count = |in_ours: bool, in_theirs: bool| {
                let fits = |ours: &Themes, theirs: &Themes| {
                    ours.contains(theme) == in_ours && theirs.contains(theme) == in_theirs
                };
                pairs.iter().filter(|(ours, theirs)| fits(ours, theirs)).count() as f64
            };
            let both = count(true, true);
            let extra = count(true, false);
            let missed = count(false, true);
            let score = 2.0 * both / (2.0 * both + extra + missed);
            println!("{parity} {theme:?}: {both} agreed, {extra} extra, {missed} missed: {score:.2}");
            score
        };
        (Theme::TACTICS.map(f1).iter().sum::<f64>() / 9.0, pairs.len())
    };
    let tuned = mean_f1(0);
    let unseen = mean_f1(1);
    println!("mean F1 and rows: tuned {tuned:.3?}, unseen {unseen:.3?}");
    assert!(unseen.0 >= 0.75);
}
