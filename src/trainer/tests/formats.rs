//! Files that earlier releases wrote still open whole.

use super::*;
use crate::content::grades::TestKind;
use crate::disk::Disk;
use std::path::Path;

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        if std::fs::copy(entry.path(), to.join(entry.file_name())).is_err() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        }
    }
}

fn fixture(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(path)
}

fn start_in(folder: &Path) -> Trainer {
    Trainer::new(Surroundings { clock: Arc::new(|| 1_800_000_000_000), ..Surroundings::real(folder.into()) })
}

#[test]
fn a_format_1_data_folder_opens_whole_and_again_after_it_has_been_used() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("1/data"), folder.path());
    let packed = std::fs::File::open(fixture("1/puzzles.redb.zst")).unwrap();
    let mut puzzle_store = ruzstd::decoding::StreamingDecoder::new(packed).unwrap();
    std::io::copy(&mut puzzle_store, &mut std::fs::File::create(folder.path().join("puzzles.redb")).unwrap()).unwrap();
    for _ in 0..2 {
        let mut trainer = start_in(folder.path());
        assert_eq!(trainer.texts().language, Language::Traditional);
        assert_eq!(trainer.settings().text_size, 115);
        assert_eq!(trainer.progress().points(), 275);
        assert_eq!(trainer.progress().mastery.misses(Difference::HorseLeg), 2);
        let game = trainer.game().unwrap();
        assert_eq!(trainer.screen(), Screen::Game);
        assert_eq!(game.setup().opponent, Opponent::BuiltIn(3.into()));
        assert_eq!(clocks(&trainer), [290_500, 280_000]);
        assert_eq!(game.peeks(), 2);
        assert_eq!(game.game_view().bottom(), Side::Black);
        assert_eq!(library(&trainer), ["e2e4 c7c5 0-1", "f2f3 e7e5 g2g4 d8h4 0-1"]);
        let all = exported(&mut trainer, Export::Library);
        assert!(all.contains("( 1... e5 )"));
        assert!(all.contains("in a comment"));
        for (screen, id) in [(Screen::Lesson, "line"), (Screen::Puzzle, "own-chariot")] {
            trainer.act(Command::Show(screen));
            assert_eq!(trainer.exercise().unwrap().step.id, id);
        }
        trainer.act(GamesCommand::Rename(listing(&trainer, 1).id, "Fool's mate".into()));
        trainer.act(Command::Show(Screen::Game));
        trainer.settle();
        assert_eq!(trainer.notices(), [""; 0]);
        assert!(trainer.curriculum().faults.is_empty());
    }
}

#[test]
fn each_state_of_a_format_1_game_keeps_its_moves_and_result() {
    for (fields, game, screen) in [
        (r#"pgn: "1. f3 e5 2. g4 Qh4# 0-1", path: [0]"#, "f2f3 e7e5 g2g4 d8h4 0-1", Screen::Game),
        (r#"pgn: "1. f3 e5 2. e4 (2. g4 Qh4#) *", path: [0, 0, 1, 0]"#, "f2f3 e7e5 g2g4 d8h4 0-1", Screen::Game),
        (
            r#"pgn: "1. e4 e5 2. d4 *", path: [0], declared: Some(Agreed), setup: (opponent: Nobody)"#,
            "e2e4 1/2-1/2",
            Screen::Game,
        ),
        (r#"pgn: "1. e4 e5 1-0", path: [0], setup: (own: false, extended: true)"#, "e2e4 e7e5 1-0", Screen::Study),
    ] {
        let world = World::new();
        let earlier = world.start_as(None);
        let profile = earlier.profile();
        world.disk.replace(&profile.path("game.ron"), format!("(format: 1, {fields})").as_bytes()).unwrap();
        world.disk.replace(&profile.path("place.ron"), br#"(format: 1, screen: "sandbox")"#).unwrap();
        let mut trainer = world.start();
        assert_eq!(library(&trainer), [game]);
        assert_eq!(trainer.screen(), screen);
        if fields.contains("d4") {
            assert!(exported(&mut trainer, Export::Library).contains("2. d4"));
        }
    }
}

#[test]
fn a_format_1_review_is_read_and_not_searched_again() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("2/data"), folder.path());
    let mut trainer = start_in(folder.path());
    trainer.act(GamesCommand::Open(listing(&trainer, 1).id));
    let evaluations = trainer.game_view().unwrap().reviewed().unwrap().review.evaluations();
    assert_eq!(evaluations.len(), 5);
    assert_eq!(evaluations[3].line[0].name(Rules::Fide), "d8h4");
}

#[test]
fn a_format_2_review_keeps_its_engine_and_its_scores() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("2/data"), folder.path());
    let review = folder.path().join("profiles/cbf29ce484222325/reviews/490889d41b7d9de2.ron");
    std::fs::copy(fixture("3/review.ron"), review).unwrap();
    let mut trainer = start_in(folder.path());
    trainer.act(GamesCommand::Open(listing(&trainer, 1).id));
    trainer.settle();
    let review = trainer.game_view().unwrap().reviewed().unwrap().review;
    assert_eq!(review.engine().unwrap().as_str(), "Stockfish 15.1");
    assert_eq!(review.remarks()[2].grade, crate::coach::Grade::Blunder);
}

#[test]
fn a_format_2_data_folder_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("2/data"), folder.path());
    let mut trainer = start_in(folder.path());
    trainer.act(SystemCommand::Arrive(Destination::Resume));
    trainer.settle();
    assert_eq!(trainer.profile().name(), "王小明");
    assert_eq!(trainer.screen(), Screen::Game);
    assert_eq!(trainer.games().choices(Rules::Fide).clock, Some((5, 2)));
    assert!(trainer.game().unwrap().warning().is_some());
    assert_eq!(clocks(&trainer), [302_000, 300_000]);
    assert_eq!(library(&trainer), ["d1d4 *", "f2f3 e7e5 g2g4 d8h4 0-1"]);
    assert_eq!(listing(&trainer, 1).title, "两步杀");
    assert!(listing(&trainer, 2).deleted);
    assert_eq!(trainer.filter().mate_in, Some(1));
    assert_eq!(trainer.puzzle_session().run().unwrap().solved(), 2);
    assert!(trainer.analysis().study().is_some());
    assert!(trainer.analysis().editor().is_some());
    assert!(trainer.notices().is_empty());
    open_lesson(&mut trainer, "horse:not-safe");
    assert_eq!(trainer.exercise().unwrap().score.wrong, 1);
    assert_eq!(trainer.progress().mistakes.cured(), (0, 1));
    let offer = offer(&mut trainer, &std::fs::read_to_string(fixture("2/profile.jsonl")).unwrap());
    assert_eq!(offer.counts, Default::default());
}

#[test]
fn a_pack_with_a_tactic_opens() {
    let mut trainer = World::new().start();
    import(&mut trainer, include_str!("../../../tests/formats/2/pack.ron"));
    trainer.try_act(Command::Open(Destination::Puzzle("own-fork".into()))).unwrap();
    let puzzle = trainer.puzzle_session().puzzle().unwrap();
    assert_eq!(puzzle.aim, crate::content::puzzle::PuzzleGoal::Win);
    assert_eq!(puzzle.line.len(), 3);
}

#[test]
fn homework_a_game_by_messages_and_a_move_on_its_way_to_lichess_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("2/online"), folder.path());
    let mut trainer = Trainer::new(Surroundings {
        clock: Arc::new(|| 1_799_999_005_000),
        ..Surroundings::real(folder.path().into())
    });
    trainer.act(SystemCommand::Arrive(Destination::Resume));
    assert_eq!(trainer.games().lichess().user_name(), Some("Ming"));
    assert!(trainer.games().is_table_held());
    assert_eq!(trainer.games().lichess().calls().count(), 2);
    assert_eq!(played(&trainer), "e2e4 e7e5 g1f3");
    assert_eq!(trainer.game().unwrap().table().hold(), Some(crate::play::Hold::Sending));
    trainer.act(Command::Show(Screen::Today));
    assert_eq!(trainer.games().link_games().next().unwrap().due.unwrap().0, Due::Move);
    assert_eq!(trainer.classroom().homework_to_do().count(), 1);
    let class = trainer.classroom().class().unwrap();
    assert_eq!(class.receipts[0].stars(), 2);
    assert_eq!(class.homework.unwrap().items().len(), 4);
    assert_eq!(trainer.notices(), [""; 0]);
}

#[test]
fn a_format_3_data_folder_and_its_backup_open_whole() {
    let data_folder = tempfile::tempdir().unwrap();
    let restored_folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("3/data"), data_folder.path());
    restore(&mut start_in(restored_folder.path()), &std::fs::read_to_string(fixture("3/backup.txt")).unwrap());
    for folder in [&data_folder, &restored_folder] {
        let mut trainer = start_in(folder.path());
        assert_eq!(profile_names(&mut trainer), ["小明", "李雷"]);
        assert_eq!(trainer.profile().name(), "小明");
        assert_eq!(trainer.progress().steps_done(), 1);
        assert_eq!(library(&trainer), ["e2e4 *"]);
        assert_eq!(trainer.classroom().homework_to_do().count(), 1);
        assert_eq!(trainer.classroom().class().unwrap().receipts.len(), 1);
        assert_eq!(trainer.notices(), [""; 0]);
    }
    assert!(start_in(restored_folder.path()).find_puzzle("own-fork").is_some());
    let original = start_in(data_folder.path());
    assert!(original.games().lichess().is_own_device());
    assert!(original.cx.policy.live_games().correspondence.contains_key("g1"));
}

#[test]
fn a_game_from_elsewhere_its_summary_and_a_score_sheet_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("3/own-games"), folder.path());
    let trainer = start_in(folder.path());
    assert_eq!(listing(&trainer, 0).side, Some(Side::White));
    assert!(trainer.progress().plays_as("李雷"));
    assert_eq!(trainer.outlook().insights.causes[0].occurrences[0].against, "Ann");
    let sheet = trainer.analysis().sheet().unwrap();
    assert_eq!((sheet.fitting(), sheet.misfits(), sheet.heading().white.as_str()), (1, 1, "李雷"));
    assert_eq!(trainer.notices(), [""; 0]);
}

#[test]
fn a_drill_under_way_and_own_lines_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("3/practice"), folder.path());
    let trainer = start_in(folder.path());
    let run = trainer.drills().run().unwrap();
    assert_eq!((run.subject.id(), run.index(), run.results()), ("fork", 1, &[false][..]));
    assert_eq!(trainer.outlook().levels.weak()[0].id, "fork");
    let repertoire = &trainer.progress().repertoire;
    let set = repertoire.own_set(Side::White);
    let (_, first_move) = &set.lines[0].cards[0];
    assert_eq!(set.reason(first_move).unwrap().en, "Takes the centre.");
    assert!(repertoire.is_learnt(first_move) && trainer.progress().skills.record("own-white").passed);
}

#[test]
fn a_match_a_placement_under_way_and_a_plan_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&fixture("3/grades"), folder.path());
    let mut trainer = start_in(folder.path());
    let sitting = trainer.grades().open_match(TestKind::Grade(1)).unwrap();
    assert_eq!((sitting.right(), &sitting.score.0[..]), (13, &[2][..]));
    assert_eq!(trainer.games().match_game().unwrap().test, sitting.id);
    assert!(!trainer.grades().test_under_way(TestKind::Placement).unwrap().results().is_empty());
    assert!(trainer.place.plan != Default::default() && trainer.take_notices().is_empty());
}

#[test]
fn moves_that_format_1_counted_toward_mastery_count_no_second_time() {
    let pgn = r#"pgn: "[FEN \"6k1/5ppp/2n5/2P5/8/8/5PPP/3R2K1 w - - 0 1\"] 1. Rd4 *""#;
    let of_format_1 = |coach: &str| {
        format!(
            "(format: 1, {pgn}, path: [0], declared: Some(Resigned(White)), setup: (opponent: BuiltIn(4), coach: {coach}))"
        )
    };
    let of_format_2 = |counted: usize| {
        let standing = "standing: (plies: 1, declared: Some(Resigned(White)))";
        format!("(format: 2, {pgn}, {standing}, setup: Some((opponent: BuiltIn(4), coach: Off)), counted: {counted})")
    };
    for (file, text, misses) in [
        ("game.ron", of_format_1("Warn"), 0),
        ("game.ron", of_format_1("Off"), 1),
        ("games/game-1.ron", of_format_2(1), 0),
        ("games/game-1.ron", of_format_2(0), 1),
    ] {
        let world = World::new();
        let mut earlier = world.start();
        finish_lesson(&mut earlier, "board");
        world.disk.replace(&earlier.profile().path(file), text.as_bytes()).unwrap();
        let mut trainer = world.start();
        trainer.act(GamesCommand::Open(listing(&trainer, 0).id));
        trainer.act(Command::Help(Help::Review));
        trainer.settle();
        assert_eq!(trainer.progress().mastery.misses(Difference::HorseLeg), misses, "{text}");
    }
}
