//! An outside UCI engine, such as Stockfish. It is polled, never waited for, and it dies with its handle.

use crate::rules::{Game, Move, Position, Rules, Square};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel, sync_channel};
use web_time::{Duration, Instant};

#[derive(Clone, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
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
pub struct Analysis {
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

struct Question {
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
    question: Option<Question>,
    give_up_at: Instant,
    time: Duration,
    pub analysis: Option<Analysis>,
}

/// How long past its time an engine may stay silent.
const GRACE: Duration = Duration::from_secs(if cfg!(test) { 2 } else { 10 });

impl Engine {
    /// `program` is run directly, with no shell and no arguments.
    pub fn start(program: &str) -> Result<Engine, EngineFault> {
        let mut command = Command::new(program);
        command.env_remove("LICHESS_TOKEN").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        tie_to_this_process(&mut command);
        let mut process = command.spawn().map_err(|error| EngineFault::Missing(error.to_string()))?;
        let ((input, commands), (lines, output)) = (channel::<String>(), sync_channel(256));
        if let (Some(mut stdin), Some(stdout)) = (process.stdin.take(), process.stdout.take()) {
            std::thread::spawn(move || commands.iter().try_for_each(|text| writeln!(stdin, "{text}")));
            std::thread::spawn(move || {
                let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
                while (&mut stdout).take(16 << 10).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                    && lines.send(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()).is_ok()
                {
                }
            });
        }
        let _ = input.send("uci".to_owned());
        let (give_up_at, time) = (Instant::now() + GRACE, Duration::ZERO);
        Ok(Engine {
            process,
            input,
            output,
            is_ready: false,
            searching: false,
            question: None,
            give_up_at,
            time,
            analysis: None,
        })
    }

    /// Replaces any earlier question. `start_fen` is the validated position that `game` starts from.
    pub fn ask(&mut self, start_fen: &str, game: &Game, time: Time) {
        self.withdraw();
        let moves: String = game.moves().iter().map(|mv| format!(" {}", mv.name(Rules::Fide))).collect();
        let (limits, most) = match time {
            Time::Move(milliseconds) => (format!("movetime {milliseconds}"), milliseconds),
            Time::Clocks([white, black], increment) => {
                let limits = format!("wtime {white} btime {black} winc {increment} binc {increment}");
                (limits, [white, black][game.position().turn() as usize])
            }
        };
        let commands = format!("position fen {start_fen} moves{moves}\ngo {limits}");
        self.question = Some(Question { position: game.position().clone(), commands: Some(commands) });
        self.time = Duration::from_millis(most.max(0).unsigned_abs());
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
        for _ in 0..512 {
            match self.output.try_recv() {
                Ok(line) => {
                    if let Some(mv) = self.hear(&line)? {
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
            (self.searching, self.give_up_at) = (true, Instant::now() + self.time + GRACE);
        }
        Ok(None)
    }

    fn hear(&mut self, line: &str) -> Result<Option<Move>, EngineFault> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let asked = self.question.as_ref().filter(|question| question.commands.is_none());
        match (words.as_slice(), asked) {
            (["uciok"], _) => {
                self.give_up_at = Instant::now() + GRACE;
                self.input.send("ucinewgame\nisready".to_owned()).map_err(|_| EngineFault::Crashed)?;
            }
            (["readyok"], _) => self.is_ready = true,
            (["info", rest @ ..], Some(question)) => {
                self.analysis = analysis(&question.position, rest).or(self.analysis.take())
            }
            (["bestmove", rest @ ..], Some(question)) => {
                let word = rest.first().copied().unwrap_or_default();
                let mv = legal(&question.position, word)
                    .ok_or_else(|| EngineFault::Illegal(word.chars().take(20).collect()))?;
                (self.searching, self.question) = (false, None);
                return Ok(Some(mv));
            }
            (["bestmove", ..], None) => self.searching = false,
            _ => {}
        }
        Ok(None)
    }
}

fn legal(position: &Position, word: &str) -> Option<Move> {
    let from = Square::parse(Rules::Fide, word.get(..2)?)?;
    position.moves().into_iter().find(|mv| mv.from == from && mv.name(Rules::Fide) == word)
}

fn analysis(position: &Position, words: &[&str]) -> Option<Analysis> {
    let after = |name: &str| words.iter().position(|&word| word == name).map(|at| &words[at + 1..]);
    let score = match after("score")? {
        ["cp", value, ..] => Score::Centipawns(value.parse::<i32>().ok()?.clamp(-99_999, 99_999)),
        ["mate", value, ..] => Score::Mate(value.parse::<i32>().ok()?.clamp(-999, 999)),
        _ => return None,
    };
    let line = after("pv")?.iter().scan(position.clone(), |position, word| {
        let mv = legal(position, word)?;
        *position = position.after(mv)?;
        Some(mv)
    });
    Some(Analysis { score, line: line.take(8).collect() })
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.input.send("stop\nquit".to_owned());
        let patience = Instant::now() + Duration::from_millis(100);
        while matches!(self.process.try_wait(), Ok(None)) && Instant::now() < patience {
            while self.output.try_recv().is_ok() && Instant::now() < patience {}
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
