//! A UCI engine as a child process. A thread talks to it, so that nobody else has to wait. It is started when first
//! asked, closed when idle, and dies with its handle.

use super::Alarm;
use super::query::EngineFault;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How long past its time an engine may take.
const GRACE: Duration = Duration::from_secs(10);
const IDLE_LIFE: Duration = Duration::from_secs(300);
/// How long an engine has to quit before it is killed.
const TIME_TO_QUIT: Duration = Duration::from_millis(100);
/// How soon a wait notices that it is in vain.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A judge's hash is cleared for each series, and a small one is cleared sooner.
const JUDGE_HASH_MEGABYTES: u32 = 4;

// These bound what an engine that floods its output can cost.
const MAX_LINE_BYTES: u64 = 16 << 10;
const MAX_QUEUED_LINES: usize = 256;

type Transcript = Result<String, EngineFault>;

struct Series {
    searches: Vec<String>,
    /// The time that a search may take in a game. A judge's series has none, and starts from an empty hash.
    thinking_time: Option<Duration>,
    reply: Sender<Transcript>,
    wanted: Weak<()>,
}

/// Dropping it withdraws the series.
pub struct PendingSeries {
    reply: Receiver<Transcript>,
    _wanted: Arc<()>,
}

impl PendingSeries {
    /// A caller that `may_wait` is held for a moment, so that it does not spin.
    pub fn take(&self, may_wait: bool) -> Option<Transcript> {
        match self.reply.recv_timeout(if may_wait { POLL_INTERVAL } else { Duration::ZERO }) {
            Ok(transcript) => Some(transcript),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(EngineFault::Crashed)),
        }
    }
}

pub struct UciLink {
    queue: Option<Sender<Series>>,
    is_closed: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl UciLink {
    /// A fault of a process is for good.
    pub const MAY_RECOVER: bool = false;

    /// `program` is run directly, with no shell and no arguments.
    pub fn new(program: PathBuf, alarm: Alarm) -> UciLink {
        let (queue, series) = channel();
        let is_closed = Arc::new(AtomicBool::new(false));
        let closed = Arc::clone(&is_closed);
        let thread = std::thread::spawn(move || serve(&program, &series, &closed, &alarm));
        UciLink { queue: Some(queue), is_closed, thread: Some(thread) }
    }

    pub fn is_usable(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    pub fn send(&self, searches: Vec<String>, thinking_time: Option<Duration>) -> PendingSeries {
        let (sender, reply) = channel();
        let wanted = Arc::new(());
        if let Some(queue) = &self.queue {
            // If the thread has ended, the reply's channel closes.
            let _ = queue.send(Series { searches, thinking_time, reply: sender, wanted: Arc::downgrade(&wanted) });
        }
        PendingSeries { reply, _wanted: wanted }
    }
}

impl Drop for UciLink {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        self.queue = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Runs until the link is dropped. After a fault, every series is answered with that fault.
fn serve(program: &Path, queue: &Receiver<Series>, is_closed: &AtomicBool, alarm: &Alarm) {
    let mut session: Option<UciSession> = None;
    let mut fault: Option<EngineFault> = None;
    loop {
        let series = match queue.recv_timeout(IDLE_LIFE) {
            Ok(series) => series,
            Err(RecvTimeoutError::Timeout) => {
                session = None;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let transcript = match &fault {
            Some(fault) => Err(fault.clone()),
            None => run_series(&mut session, program, &series, is_closed),
        };
        if let Err(found) = &transcript {
            fault = Some(found.clone());
            session = None;
        }
        if series.reply.send(transcript).is_ok() {
            alarm.ring();
        }
    }
}

fn run_series<'a>(
    session: &mut Option<UciSession<'a>>,
    program: &Path,
    series: &Series,
    is_closed: &'a AtomicBool,
) -> Transcript {
    let is_for_judge = series.thinking_time.is_none();
    let is_new = session.is_none();
    let session = match session {
        Some(session) => session,
        empty => empty.insert(UciSession::start(program, is_closed)?),
    };
    if is_new && is_for_judge {
        session.say(&format!("setoption name Hash value {JUDGE_HASH_MEGABYTES}"));
    }
    if is_new || is_for_judge {
        session.say("ucinewgame\nisready");
        session.listen_for("readyok", GRACE, None, |_| {})?;
    }
    let mut transcript = vec![session.name.clone()];
    for commands in series.searches.iter().take_while(|_| series.wanted.strong_count() > 0) {
        let mut info = String::new();
        session.say(commands);
        let patience = series.thinking_time.unwrap_or_default() + GRACE;
        let best_move = session.listen_for("bestmove", patience, Some(&series.wanted), |line| {
            let is_a_bound = line.contains("bound ");
            if line.contains(" score ") && line.contains(" pv ") && (info.is_empty() || !is_a_bound) {
                line.clone_into(&mut info);
            }
        })?;
        transcript.extend([info, best_move]);
    }
    Ok(transcript.join("\n"))
}

struct UciSession<'a> {
    process: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// Its whole `id name` line.
    name: String,
    is_closed: &'a AtomicBool,
}

impl<'a> UciSession<'a> {
    fn start(program: &Path, is_closed: &'a AtomicBool) -> Result<UciSession<'a>, EngineFault> {
        let mut command = Command::new(super::discovery::locate(program)?);
        command.env_remove("LICHESS_TOKEN").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        tie_to_this_thread(&mut command);
        let mut process = command.spawn().map_err(|error| EngineFault::Missing(error.to_string()))?;
        let (input, commands) = channel();
        let (lines, output) = sync_channel(MAX_QUEUED_LINES);
        if let Some(stdin) = process.stdin.take()
            && let Some(stdout) = process.stdout.take()
        {
            std::thread::spawn(move || write_commands(commands, stdin));
            std::thread::spawn(move || read_lines(stdout, lines));
        }
        let mut session = UciSession { process, input, output, name: String::new(), is_closed };
        let mut name = String::new();
        session.say("uci");
        session.listen_for("uciok", GRACE, None, |line| {
            if line.starts_with("id name ") {
                line.clone_into(&mut name);
            }
        })?;
        session.name = name;
        Ok(session)
    }

    /// An engine that cannot be written to is found out by listening.
    fn say(&self, commands: &str) {
        let _ = self.input.send(commands.to_owned());
    }

    /// Gives the line that starts with `word`, and lets `hear` see those before it. A search that is no longer `wanted`
    /// is stopped.
    fn listen_for(
        &self,
        word: &str,
        patience: Duration,
        mut wanted: Option<&Weak<()>>,
        mut hear: impl FnMut(&str),
    ) -> Result<String, EngineFault> {
        let give_up_at = Instant::now() + patience;
        while Instant::now() < give_up_at && !self.is_closed.load(Ordering::Relaxed) {
            if wanted.take_if(|wanted| wanted.strong_count() == 0).is_some() {
                self.say("stop");
            }
            match self.output.recv_timeout(POLL_INTERVAL) {
                Ok(line) if line.starts_with(word) => return Ok(line),
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(EngineFault::Crashed),
            }
        }
        Err(EngineFault::Hung)
    }
}

impl Drop for UciSession<'_> {
    fn drop(&mut self) {
        self.say("stop\nquit");
        let kill_at = Instant::now() + TIME_TO_QUIT;
        while matches!(self.process.try_wait(), Ok(None)) && Instant::now() < kill_at {
            while self.output.try_recv().is_ok() && Instant::now() < kill_at {}
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Runs until the session is dropped or the engine closes its input.
fn write_commands(commands: Receiver<String>, mut stdin: ChildStdin) {
    for command in commands {
        if stdin.write_all(format!("{command}\n").as_bytes()).is_err() {
            return;
        }
    }
}

/// Runs until the session is dropped or the engine closes its output.
fn read_lines(stdout: ChildStdout, lines: SyncSender<String>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let Ok(length) = (&mut stdout).take(MAX_LINE_BYTES).read_until(b'\n', &mut line) else { return };
        if length == 0 || lines.send(String::from_utf8_lossy(&line).trim().to_owned()).is_err() {
            return;
        }
    }
}

/// If this program is killed outright, a sound engine ends when its input closes. On Linux even a hung one does.
#[cfg(target_os = "linux")]
fn tie_to_this_thread(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;
    // SAFETY: the closure makes one system call, which neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

#[cfg(windows)]
fn tie_to_this_thread(command: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
}

#[cfg(not(any(target_os = "linux", windows)))]
fn tie_to_this_thread(_: &mut Command) {}
