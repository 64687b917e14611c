//! The command line, as `docs/commands.md` describes it.

mod backup;
mod console;
mod fit;
mod games;
mod homework;
mod lessons;
mod output;
mod play;
mod positions;
mod puzzles;
mod review;
mod sent;
mod session;
mod text_board;
mod uci;

use crate::content::lesson::PieceStyle;
use crate::i18n::say;
use crate::learner::Language;
use crate::online::Server;
use crate::trainer::{Surroundings, Target, TerminalHelp, Trainer};
use clap::{Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;
use output::Output;
use session::open_trainer;
use std::path::PathBuf;
use std::process::ExitCode;

/// XingHua turns XiangQi players into FIDE chess players. With no command it opens the trainer.
#[derive(Parser)]
#[command(name = "xinghua", version)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: Start,
    /// Open the sandbox at this position
    #[arg(long, conflicts_with = "Start")]
    fen: Option<String>,
    /// A PGN file to open
    #[arg(conflicts_with_all = ["Start", "fen"])]
    file: Option<PathBuf>,
    /// How the pieces look
    #[arg(long, global = true)]
    pieces: Option<Pieces>,
    /// A folder of lessons to add to the course
    #[arg(long, global = true, value_name = "DIR")]
    lessons: Option<PathBuf>,
    /// The language, in place of the stored one or the system's
    #[arg(long, global = true, ignore_case = true)]
    lang: Option<Language>,
    /// Where progress and settings are kept
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Whose progress to use
    #[arg(long, global = true, value_name = "NAME")]
    profile: Option<String>,
    /// The encoding of the files read, in place of the detected one
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The server to play on, in place of Lichess. LICHESS_TOKEN may hold a personal token
    #[arg(long, global = true, value_name = "URL", value_parser = Server::parse)]
    lichess: Option<Server>,
    /// Print one JSON object to a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Args, Default)]
#[group(multiple = false)]
struct Start {
    /// Go straight to a lesson, or to one of its steps by id or number
    #[arg(long, value_name = "ID[:STEP]")]
    lesson: Option<String>,
    /// Go straight to a puzzle
    #[arg(long, value_name = "ID")]
    puzzle: Option<String>,
    /// Open any link of the site, whole or from its `#`, or a file of homework
    #[arg(long, value_name = "LINK")]
    link: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pieces {
    Discs,
    Mixed,
    Figures,
}

#[derive(Subcommand)]
enum Command {
    /// Lessons and puzzles in the terminal
    Play(Start),
    /// The status and legal moves of a position; `-` reads one FEN to a line
    Moves { fen: String },
    /// Count the move sequences of a depth
    Perft {
        fen: String,
        #[arg(value_parser = clap::value_parser!(u32).range(..=20))]
        depth: u32,
    },
    /// Say whether a move is legal, and what XiangQi would make of it
    Explain {
        fen: String,
        #[arg(value_name = "MOVE", allow_hyphen_values = true)]
        played: String,
    },
    /// Prove the shortest mate
    Solve {
        fen: String,
        /// The most moves to look for
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
        max: u8,
        /// The time for each position
        #[arg(long, value_name = "S", value_parser = seconds)]
        seconds: Option<std::time::Duration>,
    },
    /// List or check lessons
    #[command(subcommand)]
    Lessons(lessons::Command),
    /// List, score, import or mine puzzles
    #[command(subcommand)]
    Puzzles(puzzles::Command),
    /// Read the games of a PGN file; `-` reads standard input
    Games {
        file: PathBuf,
        /// Write them again as clean UTF-8 PGN
        #[arg(long)]
        pgn: bool,
    },
    /// Grade every move of the FIDE games in a PGN file; `-` reads standard input
    Review {
        file: PathBuf,
        /// Write the games with the review as comments, glyphs and variations
        #[arg(long)]
        pgn: bool,
    },
    /// Set homework, hand it in, or gather a class's receipts
    #[command(subcommand)]
    Homework(homework::Command),
    /// A profile's games, newest first
    Library,
    /// A profile's points, rating and mastery
    Progress,
    /// Write every profile with all that it has, but no token, to one file
    Backup { file: PathBuf },
    /// Merge a backup or an exported profile; `-` reads standard input
    Restore {
        file: PathBuf,
        /// Its learner was begun on another device, and is the same person as the namesake or the present profile here
        #[arg(long)]
        same_person: bool,
    },
    /// Run the built-in opponent as a UCI engine
    Uci {
        #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..=6))]
        level: u8,
    },
    /// Fit the opponents' move model to a table of games
    #[command(hide = true)]
    FitMoves { games: PathBuf, model: PathBuf },
}

fn seconds(text: &str) -> Result<std::time::Duration, String> {
    std::time::Duration::try_from_secs_f64(text.parse().map_err(|error| format!("{error}"))?)
        .map_err(|error| error.to_string())
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as utf-8, gbk, big5 or windows-1252")
}

/// The error is the key of a message.
fn link(text: &str) -> Result<Target, &'static str> {
    match Target::of_link(text) {
        _ if std::path::Path::new(text).is_file() => Ok(Target::File(text.into())),
        Target::Resume if text.contains('#') || !text.starts_with("http") => Err("link-unknown"),
        target => Ok(target),
    }
}

impl Call {
    fn surroundings(&self) -> Surroundings {
        let standard =
            || directories::ProjectDirs::from("", "", "XingHua").map(|project| project.data_dir().to_owned());
        Surroundings {
            language: self.lang,
            profile: self.profile.clone(),
            pieces: self
                .pieces
                .map(|pieces| [PieceStyle::Discs, PieceStyle::Mixed, PieceStyle::Figures][pieces as usize]),
            lesson_folder: self.lessons.clone(),
            encoding: self.encoding,
            server: self.lichess.clone(),
            token: std::env::var("LICHESS_TOKEN").ok().and_then(|token| token.try_into().ok()),
            ..Surroundings::real(self.data_dir.clone().or_else(standard).unwrap_or_else(|| "xinghua-data".into()))
        }
    }

    /// The error is the key of a message.
    fn target(&self, start: &Start) -> Result<Target, &'static str> {
        if let Some(text) = start.link.as_ref().or(self.start.link.as_ref()) {
            return link(text);
        }
        let lesson = start.lesson.clone().or(self.start.lesson.clone()).map(Target::Lesson);
        let puzzle = start.puzzle.clone().or(self.start.puzzle.clone()).map(Target::Puzzle);
        Ok(lesson
            .or(puzzle)
            .or(self.fen.clone().map(Target::Fen))
            .or(self.file.clone().map(Target::File))
            .unwrap_or_default())
    }
}

pub fn run() -> ExitCode {
    console::join();
    let call = Call::parse();
    if let Some(Command::Uci { level }) = call.command {
        uci::serve(level.into());
        return ExitCode::SUCCESS;
    }
    let mut out = Output::new(call.json, Trainer::texts_of(call.surroundings()), call.encoding);
    let target = match &call.command {
        Some(Command::Play(start)) => call.target(start),
        _ => call.target(&Start::default()),
    };
    let target = match target {
        Ok(target) => target,
        Err(key) => {
            out.bad(&out.texts.get(key), serde_json::json!({}));
            return out.finish();
        }
    };
    match &call.command {
        None => {
            if std::env::var_os("LICHESS_TOKEN").is_some_and(|it| !it.is_empty()) && call.surroundings().token.is_none()
            {
                out.remark(&say!(
                    out.texts,
                    "fault-at",
                    place = "LICHESS_TOKEN",
                    cause = out.texts.get("token-unread")
                ));
            }
            if let Err((key, cause)) = window(&call, target.clone()) {
                console::open();
                out.remark(&say!(out.texts, key, text = cause));
                play::run(call.surroundings(), target, &mut out);
            }
        }
        Some(Command::Play(_)) => play::run(call.surroundings(), target, &mut out),
        Some(Command::Homework(command)) => homework::run(command, call.surroundings(), &mut out),
        Some(Command::Moves { fen }) => positions::each(fen, &mut out, positions::moves),
        Some(Command::Perft { fen, depth }) => {
            positions::each(fen, &mut out, |position, out| positions::perft(position, *depth, out))
        }
        Some(Command::Explain { fen, played }) => {
            let explain = |position: &_, out: &mut _| positions::explain(position, played, out);
            positions::help_with_each(fen, TerminalHelp::new(call.surroundings()), &mut out, explain);
        }
        Some(Command::Solve { fen, max, seconds }) => {
            let solve = |position: &_, out: &mut _| positions::solve(position, *max, *seconds, out);
            positions::help_with_each(fen, TerminalHelp::new(call.surroundings()), &mut out, solve);
        }
        Some(Command::Lessons(command)) => lessons::run(command, call.surroundings(), &mut out),
        Some(Command::Puzzles(command)) => puzzles::run(command, call.surroundings(), &mut out),
        Some(Command::Games { file, pgn }) => games::run(file, *pgn, &mut out),
        Some(Command::Review { file, pgn }) => {
            review::run(file, *pgn, TerminalHelp::new(call.surroundings()), &mut out)
        }
        Some(Command::Library) => {
            if let Some(mut trainer) = open_trainer(call.surroundings(), &mut out) {
                games::library(&mut trainer, &mut out);
            }
        }
        Some(Command::Progress) => {
            if let Some(trainer) = open_trainer(call.surroundings(), &mut out) {
                lessons::progress(&trainer, &mut out);
            }
        }
        Some(Command::Backup { file }) => backup::backup(file, call.surroundings(), &mut out),
        Some(Command::Restore { file, same_person }) => {
            backup::restore(file, *same_person, call.surroundings(), &mut out)
        }
        Some(Command::FitMoves { games, model }) => fit::run(games, model, &mut out),
        Some(Command::Uci { .. }) => {}
    }
    out.finish()
}

/// Runs the window. The error is the key of a message that says what is missing, with the system's own words.
#[cfg(feature = "app")]
fn window(call: &Call, target: Target) -> Result<(), (&'static str, String)> {
    let target = if target == Target::Resume && call.lichess.is_some() { Target::Lichess } else { target };
    crate::app::run(Trainer::new(Surroundings { draws_frames: true, ..call.surroundings() }), target)
}

#[cfg(not(feature = "app"))]
fn window(_: &Call, _: Target) -> Result<(), (&'static str, String)> {
    Err(("no-window", String::new()))
}
