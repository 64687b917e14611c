//! The program as its users call it. One binary, so that Bevy is linked once.

mod backup;
mod commands;
mod corpus;
mod help;
mod homework;
mod own_games;
mod reviews;
mod skills;
mod storage;

use serde_json::Value;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// With the built-in judge, so that nothing depends on what is installed.
fn command(data: &Path, arguments: &[&str]) -> Command {
    command_with_any_engine(data, &[&["--engine", "builtin"], arguments].concat())
}

fn command_with_any_engine(data: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xinghua"));
    command.args(["--lang", "en", "--data-dir"]).arg(data).args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(mut command: Command, input: &str) -> Run {
        let mut child = command.spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let done = child.wait_with_output().unwrap();
        let out = String::from_utf8(done.stdout).unwrap();
        let err = String::from_utf8(done.stderr).unwrap();
        Run { status: done.status.code().unwrap(), out, err }
    }

    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run_in(data: &Path, arguments: &[&str], input: &str) -> Run {
    Run::of(command(data, &[arguments, &["--json"]].concat()), input)
}

fn run(arguments: &[&str], input: &str) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), arguments, input)
}
