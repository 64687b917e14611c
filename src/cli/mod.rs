//! The command line, as `docs/commands.md` describes it.

mod arguments;
mod backup;
mod console;
mod fit;
mod games;
mod homework;
mod input;
mod lessons;
mod library;
mod output;
mod play;
mod play_screen;
mod positions;
mod puzzles;
mod rate_positions;
mod review;
mod review_pool;
mod sent;
mod session;
mod sit;
mod skills;
mod text_board;
mod uci;

use crate::coach::Coach;
use crate::content::grades::TestKind;
use crate::engine::Engine;
use crate::i18n::{Msg, say};
use crate::trainer::{Destination, Surroundings, TerminalHelp, Trainer};
use arguments::{Arguments, CliCommand, TOKEN_VARIABLE};
use clap::Parser;
use library::LibraryCommand;
use output::Output;
use session::open_trainer;
use skills::RepertoireCommand;
use std::process::ExitCode;

pub fn run() -> ExitCode {
    console::join();
    let arguments = Arguments::parse();
    if let Some(CliCommand::Uci { level }) = arguments.command {
        uci::serve(level.into());
        return ExitCode::SUCCESS;
    }
    let mut out = Output::new(arguments.json, Trainer::texts_of(arguments.surroundings()), arguments.encoding);
    match arguments.destination() {
        Ok(destination) => match &arguments.command {
            Some(command) => run_command(command, &arguments, destination, &mut out),
            None => run_window_or_terminal(&arguments, destination, &mut out),
        },
        Err(msg) => out.error(&out.texts.get(msg)),
    }
    out.finish()
}

fn run_command(command: &CliCommand, arguments: &Arguments, destination: Destination, out: &mut Output) {
    let surroundings = || arguments.surroundings();
    let help = || TerminalHelp::new(surroundings());
    match command {
        CliCommand::Play(_) => play::run(surroundings(), destination, out),
        CliCommand::Homework(command) => homework::run(command, surroundings(), out),
        CliCommand::Moves { fen } => positions::each(fen, out, positions::moves),
        CliCommand::Perft { fen, depth } => {
            positions::each(fen, out, |position, out| positions::perft(position, *depth, out));
        }
        CliCommand::Explain { fen, played } => {
            let help = help();
            let coach = Coach::of_strangers(Engine::new(help.engine_choice(), None));
            positions::help_with_each(fen, help, out, |position, out| {
                positions::explain(position, played, &coach, out)
            });
        }
        CliCommand::Analyse { fen, lines } => {
            let help = help();
            let engine = Engine::new(help.engine_choice(), None);
            positions::help_with_each(fen, help, out, |position, out| {
                positions::analyse(position, usize::from(*lines), &engine, out)
            });
        }
        CliCommand::Solve { fen, max, seconds } => {
            positions::help_with_each(fen, help(), out, |position, out| {
                positions::solve(position, *max, *seconds, out)
            });
        }
        CliCommand::Lessons(command) => lessons::run(command, surroundings(), out),
        CliCommand::Puzzles(command) => puzzles::run(command, surroundings(), out),
        CliCommand::Games { file, pgn } => games::run(file, *pgn, out),
        CliCommand::Review { file, pgn } => review::run(file, *pgn, help(), out),
        CliCommand::Library { command } => {
            if let Some(mut trainer) = open_trainer(surroundings(), out) {
                match command {
                    Some(LibraryCommand::Add { file, name }) => library::add(file, name.as_deref(), &mut trainer, out),
                    None => games::library(&mut trainer, out),
                }
            }
        }
        CliCommand::Insights => {
            if let Some(mut trainer) = open_trainer(surroundings(), out) {
                library::insights(&mut trainer, out);
            }
        }
        CliCommand::Skills => {
            if let Some(trainer) = open_trainer(surroundings(), out) {
                skills::list(&trainer, out);
            }
        }
        CliCommand::Drill { skill, seed, count } => skills::drill(skill, *seed, *count, out),
        CliCommand::Repertoire { command } => {
            if let Some(mut trainer) = open_trainer(surroundings(), out) {
                match command {
                    Some(RepertoireCommand::Add { file, side }) => skills::add_lines(file, *side, &mut trainer, out),
                    None => skills::repertoire(&trainer, out),
                }
            }
        }
        CliCommand::Progress => {
            if let Some(trainer) = open_trainer(surroundings(), out) {
                lessons::progress(&trainer, out);
            }
        }
        CliCommand::Backup { file } => backup::backup(file, surroundings(), out),
        CliCommand::Restore { file, same_person } => backup::restore(file, *same_person, surroundings(), out),
        CliCommand::FitMoves { games, model } => fit::run(games, model, out),
        CliCommand::RatePositions => rate_positions::run(out),
        CliCommand::Sit { rating, grade, seeds } => {
            let coach = Coach::of_strangers(Engine::new(help().engine_choice(), None));
            for &seed in seeds {
                sit::run((*rating).into(), grade.map_or(TestKind::Placement, TestKind::Grade), seed, &coach, out);
            }
        }
        // `run` serves it before the stored settings are read.
        CliCommand::Uci { .. } => {}
    }
}

/// Where no window can be opened, the trainer goes on in the terminal.
fn run_window_or_terminal(arguments: &Arguments, destination: Destination, out: &mut Output) {
    let is_token_given = std::env::var_os(TOKEN_VARIABLE).is_some_and(|token| !token.is_empty());
    if is_token_given && arguments.surroundings().token.is_none() {
        out.remark(&say!(out.texts, Msg::FaultAt, place = TOKEN_VARIABLE, cause = out.texts.get(Msg::TokenUnread)));
    }
    if let Err((msg, cause)) = run_window(arguments, destination.clone()) {
        console::open();
        out.remark(&say!(out.texts, msg, text = cause));
        play::run(arguments.surroundings(), destination, out);
    }
}

/// The error is a message that says what is missing, with the system's own words.
#[cfg(feature = "app")]
fn run_window(arguments: &Arguments, mut destination: Destination) -> Result<(), (Msg, String)> {
    if destination == Destination::Resume && arguments.lichess.is_some() {
        destination = Destination::Lichess;
    }
    crate::app::run(Trainer::new(Surroundings { draws_frames: true, ..arguments.surroundings() }), destination)
}

#[cfg(not(feature = "app"))]
fn run_window(_: &Arguments, _: Destination) -> Result<(), (Msg, String)> {
    Err((Msg::NoWindow, String::new()))
}
