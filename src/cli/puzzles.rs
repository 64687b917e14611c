//! `puzzles list`, `score`, `import` and `mine`.

use super::input::open_file;
use super::output::{Output, stars};
use super::positions;
use crate::activity::exercise::Exercise;
use crate::activity::{Input, Note};
use crate::coach::Verdict;
use crate::content::lesson::{Aim, Drill, Step};
use crate::content::puzzle::import::{ImportOptions, Report, import};
use crate::content::puzzle::{GameMiner, Miner, Puzzle, PuzzleKind, bank, pack};
use crate::i18n::{Msg, say};
use crate::notation::{fen, intent};
use crate::rules::{Game, Position};
use crate::search::{self, Meter, Prover, SlicedTask};
use crate::trainer::{Surroundings, TerminalHelp, Trainer, puzzle_store_set_aside};
use serde_json::json;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The prover's nodes for finding the other keys of a listed mate.
const KEY_NODES: u64 = 100_000;
/// The prover's nodes for checking that the mate to be scored exists.
const MATE_CHECK_NODES: u64 = 3_000_000;
/// How many imported puzzles are read from the store at a time.
const PAGE_SIZE: usize = 10_000;
/// How many puzzles an import stores in one transaction.
const IMPORT_BATCH: usize = 10_000;
/// The nodes that an import spends between two updates of the progress bar.
const IMPORT_SLICE_NODES: u64 = 20_000;

#[derive(clap::Subcommand)]
pub enum PuzzlesCommand {
    /// The built-in and imported puzzles
    List {
        #[arg(long, value_enum, default_value = "mates")]
        kind: PuzzleKind,
    },
    /// Play the solver's moves of a mate in N, and score them; `hint` takes a hint
    Score {
        fen: String,
        #[arg(value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
        mate_in: u8,
        #[arg(value_name = "MOVE")]
        moves: Vec<String>,
    },
    /// Import a table, an EPD file, a PGN collection or a pack, plain or .zst; `-` reads standard input
    Import {
        file: PathBuf,
        #[arg(long, value_enum, default_value = "mates")]
        kind: PuzzleKind,
    },
    /// Mine a RON pack from seeded games, to standard output
    Mine {
        #[arg(long)]
        seed: u64,
        #[arg(long)]
        count: usize,
        #[arg(long, value_enum, default_value = "mates")]
        kind: PuzzleKind,
    },
}

pub fn run(command: &PuzzlesCommand, surroundings: Surroundings, out: &mut Output) {
    match command {
        &PuzzlesCommand::List { kind } => list(kind, &mut Trainer::new(surroundings), out),
        PuzzlesCommand::Score { fen, mate_in, moves } => {
            let help = TerminalHelp::new(surroundings);
            positions::help_with_each(fen, help, out, |position, out| score(position, *mate_in, moves, out));
        }
        PuzzlesCommand::Import { file, kind } => import_file(file, *kind, &mut Trainer::new(surroundings), out),
        &PuzzlesCommand::Mine { seed, count, kind } => mine(seed, count, kind, out),
    }
}

fn mine(seed: u64, count: usize, kind: PuzzleKind, out: &mut Output) {
    let mut mate_miner = Miner::new(seed, count);
    let mut game_miner = GameMiner::new(seed, count, kind == PuzzleKind::All);
    let mut next = async |meter: &Meter| {
        if kind == PuzzleKind::Mates { mate_miner.next(meter).await } else { game_miner.next(meter).await }
    };
    let bar = out.progress_bar(count as u64);
    let puzzles: Vec<Puzzle> = bar.wrap_iter(std::iter::from_fn(|| search::run(&mut next))).collect();
    out.print(&pack::write(&puzzles));
}

/// Every first move that solves it. The bank has them stored; those of another mate are proved now, within a limit.
fn keys(puzzle: &Puzzle) -> Vec<String> {
    let mut keys: Vec<String> = puzzle.line.iter().take(1).chain(&puzzle.also).cloned().collect();
    if puzzle.aim.is_mate()
        && puzzle.source != "xinghua"
        && let Some((start, _)) = puzzle.setting()
    {
        search::run(async |meter| {
            let mut prover = Prover::new(meter, KEY_NODES);
            for mv in start.moves() {
                let is_key = prover.is_key(&start, mv, puzzle.mate_in).await == Ok(true);
                let name = mv.name(start.rules());
                if is_key && name != keys[0] {
                    keys.push(name);
                }
            }
        });
    }
    keys
}

fn list(kind: PuzzleKind, trainer: &mut Trainer, out: &mut Output) {
    describe_all(bank(), kind, out);
    let imported = trainer.read_puzzle_store(|store| store.count());
    for first in (0..imported).step_by(PAGE_SIZE) {
        let page = trainer.read_puzzle_store(|store| store.page(first, PAGE_SIZE));
        describe_all(&page, kind, out);
    }
    out.remarks(trainer.notices());
}

fn describe_all(puzzles: &[Puzzle], kind: PuzzleKind, out: &mut Output) {
    for puzzle in puzzles {
        if kind.admits(puzzle) {
            describe(puzzle, out);
        }
    }
}

fn describe(puzzle: &Puzzle, out: &mut Output) {
    let mate_in = puzzle.aim.is_mate().then_some(puzzle.mate_in);
    // The keys may need a search, and the text does not show them.
    let keys = out.json.then(|| keys(puzzle));
    let object = json!({
        "id": puzzle.id,
        "fen": puzzle.fen,
        "mate_in": mate_in,
        "line": puzzle.line,
        "difficulty": puzzle.difficulty,
        "differences": puzzle.differences,
        "source": puzzle.source,
        "aim": puzzle.aim,
        "keys": keys,
        "themes": puzzle.themes,
    });
    let goal = match mate_in {
        Some(moves) => format!("#{moves}"),
        None => puzzle.aim.as_ref().to_owned(),
    };
    out.item(object, |_| format!("{}  {goal}  {:>4}  {}", puzzle.id, puzzle.difficulty, puzzle.fen));
}

fn score(position: &Position, mate_in: u8, words: &[String], out: &mut Output) {
    let has_mate = search::run(async |meter| Prover::new(meter, MATE_CHECK_NODES).wins(position, mate_in).await);
    if has_mate == Ok(false) {
        out.error(&say!(out.texts, Msg::CliNone, moves = mate_in));
        return;
    }
    let mut exercise = mate_exercise(position, mate_in);
    let mut verdicts = Vec::new();
    let mut replies = Vec::new();
    let mut lines = Vec::new();
    for word in words {
        exercise.resume();
        if exercise.score.solved {
            out.error(&say!(out.texts, Msg::FaultAt, place = word, cause = out.texts.get(Msg::CliAfterEnd)));
            return;
        }
        let is_hint = word == "hint";
        if is_hint {
            exercise.hint();
        } else {
            play_move(&mut exercise, word);
        }
        exercise.settle();
        lines.push(out.texts.notes(&exercise.notes()));
        if is_hint {
            continue;
        }
        if let Some(Note::Verdict(.., verdict)) = exercise.score.notes.first() {
            verdicts.push(verdict.id());
            if let Verdict::Correct(reply) | Verdict::Wrong { refutation: reply, .. } = verdict {
                replies.push(reply.name(position.rules()));
            }
        } else {
            verdicts.push("illegal");
        }
    }
    let score = &exercise.score;
    lines.push(say!(out.texts, Msg::PlayScore, stars = stars(score.stars()), points = score.points()));
    let object = json!({
        "verdicts": verdicts,
        "replies": replies,
        "solved": score.solved,
        "points": score.points(),
        "stars": score.stars(),
    });
    out.item(object, |_| lines.join("\n"));
}

/// A mate of the bank brings its stored line.
fn mate_exercise(position: &Position, mate_in: u8) -> Exercise {
    let start = fen::write(position);
    let in_bank = bank().iter().find(|puzzle| puzzle.fen == start && puzzle.mate_in == mate_in);
    let stored = in_bank.and_then(Puzzle::setting).map(|(_, line)| line).unwrap_or_default();
    let aim = Aim::Mate { moves: mate_in, stored };
    Exercise::new(Step::bare("", Default::default(), Drill::Play(Game::for_problem(position), aim)))
}

/// An illegal move is refused here, since a promotion that names no piece would open the picker, which a list of moves
/// cannot answer.
fn play_move(exercise: &mut Exercise, word: &str) {
    let diagram = exercise.game().map(|game| game.position().diagram());
    if let Some(diagram) = diagram
        && let Ok(mv) = intent(&diagram, word)
        && let Err(refusal) = diagram.allows(mv)
    {
        exercise.score.refuse(&diagram, mv, refusal);
    } else {
        exercise.input(&Input::Typed(word.to_owned()));
    }
}

fn import_file(path: &Path, kind: PuzzleKind, trainer: &mut Trainer, out: &mut Output) {
    let Some(file) = open_file(path, out) else { return };
    let puzzle_store = trainer.puzzle_store().clone();
    // Reading the store brings any trouble with it to light before the import begins.
    trainer.read_puzzle_store(|store| store.count());
    out.remarks(trainer.notices());
    let report = Rc::new(RefCell::new(Report::default()));
    let bar = out.progress_bar(file.length);
    let wanted = ImportOptions { kind, encoding: out.encoding, batch: IMPORT_BATCH };
    let mut task = SlicedTask::new(|meter| import(file.reader, puzzle_store, wanted, Rc::clone(&report), meter));
    let ending = loop {
        let ending = task.slice(IMPORT_SLICE_NODES);
        bar.set_position(report.borrow().bytes_read);
        report_bad_rows(&mut report.borrow_mut(), out);
        if let Some(ending) = ending {
            break ending;
        }
    };
    bar.finish_and_clear();
    let report = report.borrow();
    if let Err(error) = ending {
        out.error(&out.texts.assuming(out.texts.of(&error), report.encoding));
    }
    if let Some(aside) = report.set_aside.clone() {
        out.remark(&out.texts.of(&puzzle_store_set_aside(aside)));
    }
    let object = json!({
        "imported": report.imported,
        "duplicates": report.duplicates,
        "skipped": report.skipped,
        "rejected": report.rejected,
    });
    out.item(object, |texts| texts.of(&*report));
}

fn report_bad_rows(report: &mut Report, out: &mut Output) {
    for fault in report.faults.drain(..) {
        let message = out.texts.assuming(out.texts.of(&fault), report.encoding);
        let (line, _) = fault;
        out.error_at(&message, json!({"line": line}));
    }
}
