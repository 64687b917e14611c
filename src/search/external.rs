//! An outside UCI engine, such as Stockfish. It is polled, never waited for, and it dies with its handle.

use crate::rules::{Game, Move, Position, Rules, Square};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, SyncSender, TryRecvError, channel, sync_channel};
use web_time::{Duration, Instant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineFault {
    /// It could not be started, with the system's reason.
    Missing(String),
    Crashed,
    Hung,
    Illegal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    Mate(i32),
}

/// For the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineAnalysis {
    pub score: Score,
    pub line: Vec<Move>,
}

/// In milliseconds.
#[derive(Clone, Copy)]
pub enum Time {
    Move(i64),
    /// White's first, and the increment.
    Clocks([i64; 2], i64),
}

struct EngineQuery {
    position: Position,
    /// The commands that are still to be sent.
    commands: Option<String>,
}

pub struct Engine {
    process: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// It has answered `uci`, and then `isready` after `ucinewgame`. Each game has an engine of its own.
    is_ready: bool,
    /// Whether a `bestmove` is owed. One for a withdrawn question is awaited and thrown away.
    searching: bool,
    question: Option<EngineQuery>,
    give_up_at: Instant,
    /// The most that the present question allows.
    thinking_time: Duration,
    pub analysis: Option<EngineAnalysis>,
}

/// How long past its time an engine may stay silent.
const GRACE: Duration = Duration::from_secs(10);
/// How long an engine has to quit before it is killed.
const TIME_TO_QUIT: Duration = Duration::from_millis(100);

// These bound what an engine that floods its output can cost.
const MAX_LINE_BYTES: u64 = 16 << 10;
const MAX_QUEUED_LINES: usize = 256;
const MAX_LINES_PER_POLL: usize = 512;
const MAX_QUOTED_CHARS: usize = 20;
const MAX_PV_MOVES: usize = 8;
const MAX_CENTIPAWNS: i32 = 99_999;
const MAX_MATE_MOVES: i32 = 999;

impl Engine {
    /// `program` is run directly, with no shell and no arguments.
    pub fn start(program: &str) -> Result<Engine, EngineFault> {
        let mut command = Command::new(program);
        command.env_remove("LICHESS_TOKEN").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        tie_to_this_process(&mut command);
        let mut process = command.spawn().map_err(|error| EngineFault::Missing(error.to_string()))?;
        let (input, commands) = channel();
        let (lines, output) = sync_channel(MAX_QUEUED_LINES);
        if let Some(stdin) = process.stdin.take()
            && let Some(stdout) = process.stdout.take()
        {
            std::thread::spawn(move || write_commands(commands, stdin));
            std::thread::spawn(move || read_lines(stdout, lines));
        }
        let _ = input.send("uci".to_owned());
        Ok(Engine {
            process,
            input,
            output,
            is_ready: false,
            searching: false,
            question: None,
            give_up_at: Instant::now() + GRACE,
            thinking_time: Duration::ZERO,
            analysis: None,
        })
    }

    /// Replaces any earlier question. `start_fen` is the validated position that `game` starts from.
    pub fn ask(&mut self, start_fen: &str, game: &Game, time: Time) {
        self.withdraw();
        let moves: String = game.moves().iter().map(|mv| format!(" {}", mv.name(Rules::Fide))).collect();
        let limits = match time {
            Time::Move(milliseconds) => format!("movetime {milliseconds}"),
            Time::Clocks([white, black], increment) => {
                format!("wtime {white} btime {black} winc {increment} binc {increment}")
            }
        };
        let most_milliseconds = match time {
            Time::Move(milliseconds) => milliseconds,
            Time::Clocks(clocks, _) => clocks[game.position().turn() as usize],
        };
        let commands = format!("position fen {start_fen} moves{moves}\ngo {limits}");
        self.question = Some(EngineQuery { position: game.position().clone(), commands: Some(commands) });
        self.thinking_time = Duration::from_millis(most_milliseconds.max(0).unsigned_abs());
    }

    pub fn withdraw(&mut self) {
        self.analysis = None;
        if self.question.take().is_some() && self.searching {
            let _ = self.input.send("stop".to_owned());
        }
    }

    pub fn is_busy(&self) -> bool {
        self.question.is_some()
    }

    /// The answer to the present question, once it has come.
    pub fn poll(&mut self) -> Result<Option<Move>, EngineFault> {
        for _ in 0..MAX_LINES_PER_POLL {
            match self.output.try_recv() {
                Ok(line) => {
                    if let Some(mv) = self.handle_line(&line)? {
                        return Ok(Some(mv));
                    }
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Err(EngineFault::Crashed),
            }
        }
        if !self.is_ready || self.searching {
            return if Instant::now() > self.give_up_at { Err(EngineFault::Hung) } else { Ok(None) };
        }
        if let Some(commands) = self.question.as_mut().and_then(|question| question.commands.take()) {
            self.input.send(commands).map_err(|_| EngineFault::Crashed)?;
            self.searching = true;
            self.give_up_at = Instant::now() + self.thinking_time + GRACE;
        }
        Ok(None)
    }

    fn handle_line(&mut self, line: &str) -> Result<Option<Move>, EngineFault> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let asked = self.question.as_ref().filter(|question| question.commands.is_none());
        match words.as_slice() {
            ["uciok"] => {
                self.give_up_at = Instant::now() + GRACE;
                self.input.send("ucinewgame\nisready".to_owned()).map_err(|_| EngineFault::Crashed)?;
            }
            ["readyok"] => self.is_ready = true,
            ["info", rest @ ..] => {
                if let Some(question) = asked
                    && let Some(analysis) = parse_info(&question.position, rest)
                {
                    self.analysis = Some(analysis);
                }
            }
            ["bestmove", rest @ ..] => {
                let Some(question) = asked else {
                    self.searching = false;
                    return Ok(None);
                };
                let word = rest.first().copied().unwrap_or_default();
                let Some(mv) = legal_move(&question.position, word) else {
                    return Err(EngineFault::Illegal(word.chars().take(MAX_QUOTED_CHARS).collect()));
                };
                self.searching = false;
                self.question = None;
                return Ok(Some(mv));
            }
            _ => {}
        }
        Ok(None)
    }
}

/// Runs until the handle is dropped or the engine closes its input.
fn write_commands(commands: Receiver<String>, mut stdin: ChildStdin) {
    for command in commands {
        if writeln!(stdin, "{command}").is_err() {
            return;
        }
    }
}

/// Runs until the handle is dropped or the engine closes its output.
fn read_lines(stdout: ChildStdout, lines: SyncSender<String>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let Ok(length) = (&mut stdout).take(MAX_LINE_BYTES).read_until(b'\n', &mut line) else { return };
        if length == 0 || lines.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
            return;
        }
    }
}

fn legal_move(position: &Position, word: &str) -> Option<Move> {
    let from = Square::parse(Rules::Fide, word.get(..2)?)?;
    position.moves().into_iter().find(|mv| mv.from == from && mv.name(Rules::Fide) == word)
}

fn parse_info(position: &Position, words: &[&str]) -> Option<EngineAnalysis> {
    let after = |name: &str| words.iter().position(|&word| word == name).map(|at| &words[at + 1..]);
    let score = match after("score")? {
        ["cp", value, ..] => Score::Centipawns(value.parse::<i32>().ok()?.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)),
        ["mate", value, ..] => Score::Mate(value.parse::<i32>().ok()?.clamp(-MAX_MATE_MOVES, MAX_MATE_MOVES)),
        _ => return None,
    };
    let mut position = position.clone();
    let mut line = Vec::new();
    for word in after("pv")?.iter().take(MAX_PV_MOVES) {
        let Some(mv) = legal_move(&position, word) else { break };
        let Some(next) = position.after(mv) else { break };
        position = next;
        line.push(mv);
    }
    Some(EngineAnalysis { score, line })
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.input.send("stop\nquit".to_owned());
        let kill_at = Instant::now() + TIME_TO_QUIT;
        while matches!(self.process.try_wait(), Ok(None)) && Instant::now() < kill_at {
            while self.output.try_recv().is_ok() && Instant::now() < kill_at {}
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// If this program is killed outright, a sound engine ends when its input closes. On Linux even a hung one does.
#[cfg(target_os = "linux")]
fn tie_to_this_process(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;
    // SAFETY: the closure makes one system call, which neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

#[cfg(windows)]
fn tie_to_this_process(command: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
}

#[cfg(not(any(target_os = "linux", windows)))]
fn tie_to_this_process(_: &mut Command) {}
