//! The program's flags and subcommands. The doc comments on them are the text of `--help`.

use super::homework::HomeworkCommand;
use super::input::read_link;
use super::lessons::LessonsCommand;
use super::library::LibraryCommand;
use super::puzzles::PuzzlesCommand;
use super::skills::RepertoireCommand;
use crate::content::lesson::PieceStyle;
use crate::engine::EngineChoice;
use crate::i18n::Msg;
use crate::learner::Language;
use crate::online::Server;
use crate::trainer::{Destination, Surroundings};
use clap::{Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;
use std::path::PathBuf;
use std::time::Duration;

pub const TOKEN_VARIABLE: &str = "LICHESS_TOKEN";

/// XingHua turns XiangQi players into FIDE chess players. With no command it opens the trainer.
#[derive(Parser)]
#[command(name = "xinghua", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    start: StartFlags,
    /// Open a game for two players from this position
    #[arg(long, conflicts_with = "Start")]
    fen: Option<String>,
    /// A file to open: games, puzzles, homework, receipts or a backup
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
    pub encoding: Option<&'static Encoding>,
    /// The server to play on, in place of Lichess. LICHESS_TOKEN may hold a personal token
    #[arg(long, global = true, value_name = "URL", value_parser = Server::parse)]
    pub lichess: Option<Server>,
    /// The judge for this run, in place of the one in the settings or a Stockfish that is found
    #[arg(long, global = true, value_name = "builtin|PATH", value_parser = engine)]
    engine: Option<EngineChoice>,
    /// Print one JSON object to a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Args)]
#[group(id = "Start", multiple = false)]
pub struct StartFlags {
    /// Go straight to a lesson, or to one of its steps by id or number
    #[arg(long, value_name = "ID[:STEP]")]
    lesson: Option<String>,
    /// Go straight to a puzzle
    #[arg(long, value_name = "ID")]
    puzzle: Option<String>,
    /// Go straight to the drill of a skill
    #[arg(long, value_name = "SKILL")]
    drill: Option<String>,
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

impl Pieces {
    fn style(self) -> PieceStyle {
        match self {
            Pieces::Discs => PieceStyle::Discs,
            Pieces::Mixed => PieceStyle::Mixed,
            Pieces::Figures => PieceStyle::Figures,
        }
    }
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Lessons and puzzles in the terminal
    Play(StartFlags),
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
        seconds: Option<Duration>,
    },
    /// The engine's best lines in a FIDE position; `-` reads one FEN to a line
    Analyse {
        fen: String,
        /// How many lines
        #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
        lines: u8,
    },
    /// List or check lessons
    #[command(subcommand)]
    Lessons(LessonsCommand),
    /// List, score, import or mine puzzles
    #[command(subcommand)]
    Puzzles(PuzzlesCommand),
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
    Homework(HomeworkCommand),
    /// A profile's games, newest first
    Library {
        #[command(subcommand)]
        command: Option<LibraryCommand>,
    },
    /// What loses a profile's games, the costliest cause first
    Insights,
    /// Every skill, with a profile's level in it
    Skills,
    /// The tasks that a new learner's drills of a skill would draw
    Drill {
        skill: String,
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        #[arg(long, value_name = "N", default_value_t = 12)]
        count: usize,
    },
    /// The lines of a profile's openings
    Repertoire {
        #[command(subcommand)]
        command: Option<RepertoireCommand>,
    },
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
    /// Print the table of the positions for the grades' tests
    #[command(hide = true)]
    RatePositions,
    /// Have the opponent of this rating sit a grade's test, or without a grade the placement
    #[command(hide = true)]
    Sit {
        rating: u16,
        #[arg(long, value_parser = clap::value_parser!(u8).range(1..=7))]
        grade: Option<u8>,
        /// One sitting for each
        #[arg(long, num_args = 1.., default_value = "0")]
        seeds: Vec<u64>,
    },
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().map_err(|error| error.to_string())?;
    Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as utf-8, gbk, big5 or windows-1252")
}

fn engine(name: &str) -> Result<EngineChoice, &'static str> {
    match name {
        "" => Err("expected builtin, or the program of a UCI engine"),
        "builtin" => Ok(EngineChoice::BuiltIn),
        _ => Ok(EngineChoice::Program(name.into())),
    }
}

impl Arguments {
    pub fn surroundings(&self) -> Surroundings {
        Surroundings {
            language: self.lang,
            profile: self.profile.clone(),
            pieces: self.pieces.map(Pieces::style),
            lesson_folder: self.lessons.clone(),
            encoding: self.encoding,
            engine: self.engine.clone().unwrap_or(EngineChoice::Automatic),
            server: self.lichess.clone(),
            token: std::env::var(TOKEN_VARIABLE).ok().and_then(|token| token.try_into().ok()),
            ..Surroundings::real(self.data_folder())
        }
    }

    fn data_folder(&self) -> PathBuf {
        if let Some(folder) = &self.data_dir {
            return folder.clone();
        }
        match directories::ProjectDirs::from("", "", "XingHua") {
            Some(project) => project.data_dir().to_owned(),
            None => PathBuf::from("xinghua-data"),
        }
    }

    /// Where the trainer opens. A flag after `play` overrides the same flag before it.
    pub fn destination(&self) -> Result<Destination, Msg> {
        let start = match &self.command {
            Some(CliCommand::Play(start)) => start,
            _ => &self.start,
        };
        if let Some(link) = start.link.as_ref().or(self.start.link.as_ref()) {
            read_link(link)
        } else if let Some(lesson) = start.lesson.as_ref().or(self.start.lesson.as_ref()) {
            Ok(Destination::Lesson(lesson.clone()))
        } else if let Some(puzzle) = start.puzzle.as_ref().or(self.start.puzzle.as_ref()) {
            Ok(Destination::Puzzle(puzzle.clone()))
        } else if let Some(skill) = start.drill.as_ref().or(self.start.drill.as_ref()) {
            Ok(Destination::Drill(skill.clone()))
        } else if let Some(fen) = &self.fen {
            Ok(Destination::Fen(fen.clone()))
        } else if let Some(file) = &self.file {
            Ok(Destination::File(file.clone()))
        } else {
            Ok(Destination::Resume)
        }
    }
}
