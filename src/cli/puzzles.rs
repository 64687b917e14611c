//! `puzzles list`, `score`, `import` and `mine`.

use super::output::Output;
use super::positions;
use crate::activity::exercise::Exercise;
use crate::activity::{Input, Note};
use crate::coach::Verdict;
use crate::content::lesson::{Aim, Drill, Step};
use crate::content::puzzle::import::{Report, Wanted, import};
use crate::content::puzzle::{GameMiner, Kind, Miner, Puzzle, bank, pack};
use crate::i18n::say;
use crate::notation::{fen, intent};
use crate::rules::{Game, Position};
use crate::search::{self, Meter, Prover, Task};
use crate::trainer::{Surroundings, TerminalHelp, Trainer, shelf_set_aside};
use serde_json::json;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The built-in and imported puzzles
    List {
        #[arg(long, value_enum, default_value = "mates")]
        kind: Kind,
    },
    /// Play the solver's moves of a mate in N, and score them; `hint` takes a hint
    Score {
        fen: String,
        #[arg(value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
        mate_in: u8,
        #[arg(value_name = "MOVE")]
        moves: Vec<String>,
    },
    /// Import a Lichess CSV, an EPD file or a RON pack, plain or .zst
    Import {
        file: PathBuf,
        #[arg(long, value_enum, default_value = "mates")]
        kind: Kind,
    },
    /// Mine a RON pack from seeded games, to standard output
    Mine {
        #[arg(long)]
        seed: u64,
        #[arg(long)]
        count: usize,
        #[arg(long, value_enum, default_value = "mates")]
        kind: Kind,
    },
}

pub fn run(command: &Command, surroundings: Surroundings, out: &mut Output) {
    match command {
        &Command::List { kind } => list(kind, &mut Trainer::new(surroundings), out),
        Command::Score { fen, mate_in, moves } => {
            let help = TerminalHelp::new(surroundings);
            positions::help_with_each(fen, help, out, |position, out| score(position, *mate_in, moves, out));
        }
        Command::Import { file, kind } => import_file(file, *kind, &mut Trainer::new(surroundings), out),
        &Command::Mine { seed, count, kind } => {
            let (mut mates, mut played) = (Miner::new(seed, count), GameMiner::new(seed, count, kind == Kind::All));
            let mut next = async |meter: &Meter| {
                if kind == Kind::Mates { mates.next(meter).await } else { played.next(meter).await }
            };
            let bar = out.progress_bar(count as u64);
            let puzzles: Vec<Puzzle> = bar.wrap_iter(std::iter::from_fn(|| search::run(&mut next))).collect();
            out.print(&pack::write(&puzzles));
        }
    }
}

/// Every first move that solves it. The bank has them stored; those of another mate are proved now, within a limit.
fn keys(puzzle: &Puzzle) -> Vec<String> {
    let mut keys: Vec<String> = puzzle.line.iter().take(1).chain(&puzzle.also).cloned().collect();
    if let Some((start, _)) = puzzle.setting().filter(|_| puzzle.aim.is_mate() && puzzle.source != "xinghua") {
        search::run(async |meter| {
            let mut prover = Prover::new(meter, 100_000);
            for mv in start.moves() {
                let is_key = prover.is_key(&start, mv, puzzle.mate_in).await == Ok(true);
                keys.extend(Some(mv.name(start.rules())).filter(|name| is_key && *name != keys[0]));
            }
        });
    }
    keys
}

fn list(kind: Kind, trainer: &mut Trainer, out: &mut Output) {
    let mut print = |puzzle: &Puzzle| {
        let Puzzle { id, fen, aim, mate_in, line, difficulty, differences, themes, source, .. } = puzzle;
        if kind.admits(puzzle) {
            let (mate_in, keys) = (aim.is_mate().then_some(mate_in), out.json.then(|| keys(puzzle)));
            let item = json!({"id": id, "fen": fen, "mate_in": mate_in, "line": line, "difficulty": difficulty,
                "differences": differences, "source": source, "aim": aim, "keys": keys, "themes": themes});
            let task = mate_in.map_or_else(|| aim.as_ref().to_owned(), |moves| format!("#{moves}"));
            out.item(item, |_| format!("{id}  {task}  {difficulty:>4}  {fen}"));
        }
    };
    bank().iter().for_each(&mut print);
    for first in (0..trainer.shelved(|shelf| shelf.count())).step_by(10_000) {
        trainer.shelved(|shelf| shelf.page(first, 10_000)).iter().for_each(&mut print);
    }
    out.remarks(trainer.notices());
}

fn score(position: &Position, mate_in: u8, words: &[String], out: &mut Output) {
    if search::run(async |meter| Prover::new(meter, 3_000_000).wins(position, mate_in).await) == Ok(false) {
        return out.bad(&say!(out.texts, "cli-none", moves = mate_in), json!({}));
    }
    let (rules, text) = (position.rules(), fen::write(position));
    let stored = bank().iter().find(|puzzle| puzzle.fen == text && puzzle.mate_in == mate_in).and_then(Puzzle::setting);
    let aim = Aim::Mate { moves: mate_in, stored: stored.map(|(_, line)| line).unwrap_or_default() };
    let mut exercise = Exercise::new(Step::bare("", Default::default(), Drill::Play(Game::for_problem(position), aim)));
    let (mut verdicts, mut replies, mut story) = (Vec::new(), Vec::new(), Vec::new());
    for word in words {
        exercise.resume();
        if exercise.tally.solved {
            return out
                .bad(&say!(out.texts, "fault-at", place = word, cause = out.texts.get("cli-after-end")), json!({}));
        }
        // Naming no piece for a promotion opens the picker, which a list of moves cannot answer.
        let diagram = exercise.game().map(|game| game.position().diagram());
        let refused = diagram.and_then(|at| intent(&at, word).ok().and_then(|mv| Some((at.allows(mv).err()?, mv, at))));
        match refused {
            _ if word == "hint" => exercise.hint(),
            Some((refusal, mv, diagram)) => exercise.tally.refuse(&diagram, mv, refusal),
            None => exercise.input(&Input::Typed(word.clone())),
        }
        exercise.settle();
        story.push(out.texts.notes(&exercise.notes()));
        match exercise.tally.notes.first() {
            _ if word == "hint" => {}
            Some(Note::Verdict(.., verdict)) => {
                verdicts.push(verdict.id());
                if let Verdict::Correct(reply) | Verdict::Wrong { refutation: reply, .. } = verdict {
                    replies.push(reply.name(rules));
                }
            }
            _ => verdicts.push("illegal"),
        }
    }
    let (solved, points, stars) = (exercise.tally.solved, exercise.tally.points(), exercise.tally.stars());
    story.push(say!(out.texts, "play-score", stars = super::play::stars(stars), points = points));
    out.item(
        json!({"verdicts": verdicts, "replies": replies, "solved": solved, "points": points, "stars": stars}),
        |_| story.join("\n"),
    );
}

fn import_file(path: &Path, kind: Kind, trainer: &mut Trainer, out: &mut Output) {
    let Some((file, length)) = super::games::open(path, out) else { return };
    let shelf = trainer.shelf().clone();
    trainer.shelved(|shelf| shelf.count());
    out.remarks(trainer.notices());
    let (report, bar) = (Rc::new(RefCell::new(Report::default())), out.progress_bar(length));
    let wanted = Wanted { kind, encoding: out.encoding, batch: 10_000 };
    let mut task = Task::new(|meter| import(file, shelf, wanted, Rc::clone(&report), meter));
    let ending = loop {
        let ending = task.slice(20_000);
        bar.set_position(report.borrow().bytes_read);
        let encoding = report.borrow().encoding;
        for fault in report.borrow_mut().faults.drain(..) {
            out.bad(&out.texts.assuming(out.texts.of(&fault), encoding), json!({"line": fault.0}));
        }
        if let Some(ending) = ending {
            break ending;
        }
    };
    bar.finish_and_clear();
    if let Err(error) = ending {
        out.bad(&out.texts.assuming(out.texts.of(&error), report.borrow().encoding), json!({}));
    }
    let report = report.borrow();
    if let Some(aside) = report.set_aside.clone() {
        out.remark(&out.texts.of(&shelf_set_aside(aside)));
    }
    let Report { imported, duplicates, skipped, rejected, .. } = *report;
    out.item(json!({"imported": imported, "duplicates": duplicates, "skipped": skipped, "rejected": rejected}), |t| {
        t.of(&*report)
    });
}
