//! The built-in opponent as a UCI engine. A XiangQi FEN, or `UCI_Variant` set to `xiangqi`, makes it play that game.

use super::input::input_lines;
use crate::notation::{fen, read_move, read_move_ranks_from_one};
use crate::rules::{Game, Move, Position, Rules, Side, Square};
use crate::search::{Best, Level, Plan, Rung, SlicedTask, mate_distance, think_among};
use std::collections::VecDeque;
use std::io::Write;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

const DEFAULT_ELO: u16 = 1200;
const NULL_MOVE: &str = "0000";
/// In bytes. A `position` command carries a whole game.
const LONGEST_LINE: usize = 1 << 20;
/// The number of moves that the clock is shared among when `go` gives no `movestogo`.
const DEFAULT_MOVES_TO_GO: u64 = 30;
/// How long the search runs between two looks at the input.
const SEARCH_SLICE: Duration = Duration::from_millis(1);
/// How long a finished search sleeps between two looks at the input, while it may not answer yet.
const IDLE_SLICE: Duration = Duration::from_millis(5);

struct UciSession {
    commands: Receiver<String>,
    /// Commands that came during a search, to be carried out after it.
    waiting: VecDeque<String>,
    level: Level,
    /// `UCI_LimitStrength`: the `rung` plays, not the `level`.
    is_limited: bool,
    rung: Rung,
    /// `Likeliest`: the `rung` plays its likeliest move and draws none by chance.
    likeliest: bool,
    /// Whether `bestmove` names the reply to ponder on.
    ponders: bool,
    ranks: Ranks,
    rules: Rules,
    /// `None` after a bad position, so that no move is made in another.
    game: Option<Game>,
    seed: u64,
}

fn send(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// How XiangQi's ranks are numbered. Fairy-Stockfish has them from 1, and is answered in kind.
#[derive(Clone, Copy)]
enum Ranks {
    FromZero,
    FromOne,
}

impl Ranks {
    fn read(self, position: &Position, word: &str) -> Option<Move> {
        if word == NULL_MOVE {
            return Some(Move::NULL);
        }
        match self {
            Ranks::FromZero if word.contains("10") => None,
            Ranks::FromZero => read_move(position, word).ok(),
            Ranks::FromOne => read_move_ranks_from_one(position, word).ok(),
        }
    }

    fn write(self, rules: Rules, mv: Move) -> String {
        let name = |square: Square| format!("{}{}", char::from(b'a' + square.file() as u8), square.rank() + 1);
        match self {
            Ranks::FromOne if rules == Rules::Xiangqi => name(mv.from) + &name(mv.to),
            _ => mv.name(rules),
        }
    }
}

/// Sends the `info` lines of one search.
struct InfoSender {
    rules: Rules,
    ranks: Ranks,
    began: Instant,
    last_sent: Option<Best>,
}

impl InfoSender {
    fn send_if_new(&mut self, best: &Best, nodes: u64) {
        if let Some(last) = &self.last_sent
            && last.mv == best.mv
            && last.score == best.score
            && last.depth == best.depth
        {
            return;
        }
        self.last_sent = Some(best.clone());
        let score = match mate_distance(best.score) {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", best.score),
        };
        let pv: Vec<String> = best.line.iter().map(|&mv| self.ranks.write(self.rules, mv)).collect();
        let time = self.began.elapsed().as_millis();
        send(&format!("info depth {} score {score} nodes {nodes} time {time} pv {}", best.depth, pv.join(" ")));
    }
}

/// The number that follows `name` among the words of `go`.
fn number_after(words: &[&str], name: &str) -> Option<u64> {
    let index = words.iter().position(|&word| word == name)?;
    // A clock that has run over may be given as negative.
    let value = words.get(index + 1)?.parse::<i128>().ok()?;
    Some(value.clamp(0, u64::MAX.into()) as u64)
}

/// `movetime`, or else a share of the clock and half the increment, but never more than half of what is left.
fn time_for_move(words: &[&str], turn: Side) -> Option<Duration> {
    if let Some(milliseconds) = number_after(words, "movetime") {
        return Some(Duration::from_millis(milliseconds));
    }
    let left = number_after(words, if turn == Side::White { "wtime" } else { "btime" })?;
    let increment = number_after(words, if turn == Side::White { "winc" } else { "binc" }).unwrap_or(0);
    let moves_to_go = number_after(words, "movestogo").unwrap_or(DEFAULT_MOVES_TO_GO).max(2);
    let share = (left / moves_to_go).saturating_add(increment / 2);
    Some(Duration::from_millis(share.min(left / 2)))
}

/// When a search must stop, and whether it must hold back its move once it has ended.
struct UciTiming {
    time_for_move: Option<Duration>,
    deadline: Option<Instant>,
    is_infinite: bool,
    is_pondering: bool,
}

impl UciTiming {
    fn start(words: &[&str], turn: Side) -> UciTiming {
        let mut timing = UciTiming {
            time_for_move: time_for_move(words, turn),
            deadline: None,
            is_infinite: words.contains(&"infinite"),
            is_pondering: words.contains(&"ponder"),
        };
        if !timing.is_pondering {
            timing.start_clock();
        }
        timing
    }

    fn start_clock(&mut self) {
        self.is_pondering = false;
        self.deadline = self.time_for_move.and_then(|time| Instant::now().checked_add(time));
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn holds_move(&self) -> bool {
        self.is_infinite || self.is_pondering
    }

    fn release_move(&mut self) {
        self.is_infinite = false;
        self.is_pondering = false;
    }
}

pub fn serve(level: Level) {
    let (sender, commands) = channel();
    std::thread::spawn(move || input_lines(LONGEST_LINE, None).try_for_each(|line| sender.send(line)));
    let mut session = UciSession::new(commands, level);
    while let Some(line) = session.next_command() {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["uci"] => identify(level),
            ["isready"] => send("readyok"),
            ["ucinewgame"] => session.seed += 1,
            ["setoption", "name", name, "value", value] => {
                session.set_option(&name.to_lowercase(), &value.to_lowercase())
            }
            ["position", words @ ..] => session.set_position(words),
            ["go", words @ ..] => session.go(words),
            ["quit"] => break,
            _ => {}
        }
    }
}

fn identify(default_level: Level) {
    send(concat!("id name XingHua ", env!("CARGO_PKG_VERSION")));
    send("id author the XingHua project");
    send(&format!("option name Level type spin default {} min 1 max 6", u8::from(default_level)));
    send("option name UCI_LimitStrength type check default false");
    send(&format!("option name UCI_Elo type spin default {DEFAULT_ELO} min {} max {}", Rung::LOWEST, Rung::HIGHEST));
    send("option name Ponder type check default false");
    send("option name Likeliest type check default false");
    send("option name UCI_Variant type combo default chess var chess var xiangqi");
    send("uciok");
}

impl UciSession {
    fn new(commands: Receiver<String>, level: Level) -> UciSession {
        UciSession {
            commands,
            waiting: VecDeque::new(),
            level,
            is_limited: false,
            rung: DEFAULT_ELO.into(),
            likeliest: false,
            ponders: false,
            ranks: Ranks::FromZero,
            rules: Rules::Fide,
            game: Some(Game::new(Position::start(Rules::Fide))),
            seed: 0,
        }
    }

    fn next_command(&mut self) -> Option<String> {
        self.waiting.pop_front().or_else(|| self.commands.recv().ok())
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match name {
            "level" => self.level = value.parse::<u8>().map_or(self.level, Level::from),
            "uci_limitstrength" => self.is_limited = value == "true",
            "uci_elo" => self.rung = value.parse::<u16>().map_or(self.rung, Rung::from),
            "likeliest" => self.likeliest = value == "true",
            "ponder" => self.ponders = value == "true",
            "uci_variant" => self.rules = if value == "xiangqi" { Rules::Xiangqi } else { Rules::Fide },
            _ => {}
        }
    }

    /// The first numbering of ranks under which all the moves are legal is also used in the answers.
    fn set_position(&mut self, words: &[&str]) {
        for ranks in [Ranks::FromZero, Ranks::FromOne] {
            if let Some(game) = self.read_position(words, ranks) {
                self.ranks = ranks;
                self.game = Some(game);
                return;
            }
        }
        self.ranks = Ranks::FromZero;
        self.game = None;
        send("info string invalid position or illegal move");
    }

    fn read_position(&self, words: &[&str], ranks: Ranks) -> Option<Game> {
        let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut game = Game::new(match start {
            ["startpos"] => Position::start(self.rules),
            ["fen", fields @ ..] => fen::position(&fields.join(" ")).ok()?,
            _ => return None,
        });
        for word in moves.iter().skip(1) {
            game.replay(ranks.read(game.position(), word)?);
        }
        Some(game)
    }

    fn go(&mut self, words: &[&str]) {
        let Some(game) = self.game.clone() else {
            send(&format!("bestmove {NULL_MOVE}"));
            return;
        };
        let rules = game.rules();
        let timing = UciTiming::start(words, game.position().turn());
        let task = self.search_task(game, words);
        let Some(best) = self.run_search(task, timing) else {
            send(&format!("bestmove {NULL_MOVE}"));
            return;
        };
        let mut answer = format!("bestmove {}", self.ranks.write(rules, best.mv));
        if self.ponders
            && let Some(&reply) = best.line.get(1)
        {
            answer += &format!(" ponder {}", self.ranks.write(rules, reply));
        }
        send(&answer);
    }

    fn search_task(&self, game: Game, words: &[&str]) -> SlicedTask<Option<Best>> {
        let mut info = InfoSender { rules: game.rules(), ranks: self.ranks, began: Instant::now(), last_sent: None };
        let listed = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        let search_moves: Vec<Move> = listed.filter_map(|word| self.ranks.read(game.position(), word)).collect();
        let number = |name: &str| number_after(words, name);
        let own = self.level.plan(&game, self.seed);
        let plan = Plan {
            depth: number("depth").map_or(own.depth, |depth| depth.min(own.depth.into()) as u8),
            nodes: number("nodes").unwrap_or(own.nodes),
            ..own
        };
        let rung = if self.is_limited { Some(self.rung) } else { None };
        let seed = if self.likeliest { None } else { Some(self.seed) };
        SlicedTask::new(|meter| async move {
            let allowed = |mv: Move| search_moves.is_empty() || search_moves.contains(&mv);
            let mut tell = |best: &Best| info.send_if_new(best, meter.spent());
            let chosen = match rung {
                Some(rung) => rung.choose(&game, seed, &meter).await,
                None => None,
            };
            let best = match chosen {
                Some(best) if allowed(best.mv) => Some(best),
                _ => think_among(&game, &allowed, plan, &meter, &mut tell).await,
            };
            if let Some(best) = &best {
                tell(best);
            }
            best
        })
    }

    /// Runs the search in slices, and reads the input between them.
    fn run_search(&mut self, mut task: SlicedTask<Option<Best>>, mut timing: UciTiming) -> Option<Best> {
        let mut result: Option<Option<Best>> = None;
        while result.is_none() || timing.holds_move() {
            if result.is_none() {
                result = task.run_until(Instant::now() + SEARCH_SLICE);
            } else {
                std::thread::sleep(IDLE_SLICE);
            }
            let mut must_stop = timing.is_out_of_time();
            match self.commands.try_recv() {
                Ok(line) if line.trim() == "isready" => send("readyok"),
                Ok(line) if line.trim() == "ponderhit" => timing.start_clock(),
                Ok(line) => {
                    must_stop |= matches!(line.trim(), "stop" | "quit");
                    self.waiting.push_back(line);
                }
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => timing.release_move(),
            }
            if must_stop {
                task.hurry();
                timing.release_move();
            }
        }
        result.flatten()
    }
}
