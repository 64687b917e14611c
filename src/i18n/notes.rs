//! Words for what activities and the coach have to say.

use super::{Texts, Worded, key_of, say};
use crate::activity::{Answer, BoardView, Face, Mark, Note, Prompt};
use crate::coach::{Escape, Verdict};
use crate::content::lesson::{Aim, Finish, Subject};
use crate::notation::{Notation, write_move};
use crate::play::{Declared, Ruling, Seat, Table};
use crate::rules::{Difference, Move, Outcome, Position, Role, Rules, Side, Square, Wing};

impl Worded for Note {
    fn words(&self, t: &Texts) -> String {
        let key = key_of("note", self);
        match self {
            Note::Words(_, text) => t.of(text),
            Note::Refused(diagram, mv, refusal) => t.refusal(diagram, *mv, *refusal),
            Note::Unread(text, error) => say!(t, &key, text = text, cause = t.move_error(*error, None)),
            Note::NotThatPiece(rules, side) => say!(t, &key, side = t.side(*rules, *side)),
            Note::NotASquare(text) => say!(t, &key, text = text),
            Note::NotAnAnswer(count) | Note::HintCount(count) => say!(t, &key, count = *count),
            Note::Marks { hits, misses: 0, extras: 0, .. } => say!(t, "note-marks-right", count = *hits),
            Note::Marks { hits, misses, extras, habits } => {
                t.join([say!(t, &key, hits = *hits, misses = *misses, extras = *extras), t.habit(*habits)])
            }
            Note::WrongSquare(rules, square) | Note::HintSquare(rules, square) | Note::HintPiece(rules, square) => {
                say!(t, &key, square = square.name(*rules), game = rules.id())
            }
            Note::Unsafe(rules, role) => say!(t, &key, piece = t.piece(*rules, *role)),
            Note::Collected { moves, par } => {
                say!(t, if moves == par { "note-par" } else { &key }, moves = *moves, par = *par)
            }
            Note::Missed(Aim::Best(solution)) => t.get(&key_of("missed-best", solution.purpose)),
            Note::Thrown(finish) => t.get(if *finish == Finish::Draw { "note-thrown-draw" } else { &key }),
            Note::AlsoGood(position, mv, played) => {
                say!(t, &key, tried = t.mv(position, *mv), played = t.mv(position, *played))
            }
            Note::Pattern(pattern) => t.get(&key_of("pattern", pattern)),
            Note::Themes(themes) => {
                say!(t, &key, names = themes.named().take(3).map(|theme| t.of(&theme)).collect::<Vec<_>>().join(" · "))
            }
            Note::Rule(rule) => t.get(&key_of("rare", rule)),
            Note::HintTheme(theme) => t.get(&key_of("clue", theme.as_ref().to_lowercase())),
            Note::Missed(aim) => t.get(&key_of("missed", aim)),
            Note::Answered(position, mv, reply) => {
                let after = position.after(*mv).unwrap_or_else(|| (**position).clone());
                say!(t, &key, played = t.mv(position, *mv), reply = t.mv(&after, *reply))
            }
            Note::Verdict(position, mv, moves, verdict) => t.verdict(position, *mv, *moves, verdict),
            Note::Stands(game) => t.of(&**game),
            Note::Balance(diagram) => {
                let total = |side| {
                    diagram
                        .army(side)
                        .filter_map(|at| diagram.role_at(at))
                        .map(|role| role.value(diagram.rules))
                        .sum::<i32>()
                };
                let [first, second] = Side::BOTH.map(|side| f64::from(total(side)) / 100.0);
                say!(t, &format!("note-balance-{}", diagram.rules.id()), first = first, second = second)
            }
            Note::Coach(finding) => t.of(&**finding),
            Note::Situation(advice) => t.situation(advice),
            Note::Advice(advice) => say!(t, &key, advice = t.of(&**advice)),
            Note::HintIdea(differences, checks) => {
                let start = t.get(if *checks { "idea-check" } else { "idea-quiet" });
                t.join(
                    [start]
                        .into_iter()
                        .chain(differences.chief().map(|it| say!(t, "idea-rule", contrast = t.contrast(it)))),
                )
            }
            Note::HintMove(rules, mv) => {
                say!(t, &key, from = mv.from.name(*rules), to = mv.to.name(*rules), game = rules.id())
            }
            Note::HintWritten(position, mv) => say!(t, &key, written = t.mv(position, *mv)),
            _ => t.get(&key),
        }
    }
}

impl Texts {
    pub fn notes(&self, notes: &[Note]) -> String {
        self.join(notes.iter().map(|note| self.of(note)))
    }

    fn verdict(&self, position: &Position, mv: Move, moves: u8, verdict: &Verdict) -> String {
        let (rules, played, after) = (position.rules(), self.mv(position, mv), position.after(mv));
        let key = key_of("verdict", verdict);
        let (Verdict::Wrong { refutation, escape, habits }, Some(after)) = (verdict, &after) else {
            return match *verdict {
                Verdict::Mate if after.is_some_and(|after| !after.in_check()) => self.get("verdict-no-move"),
                Verdict::Slower(length) => say!(self, &key, played = played, length = length, moves = moves),
                _ => say!(self, &key, played = played, moves = moves.saturating_sub(1)),
            };
        };
        let diagonal = *escape == Escape::StepsOut && habits.contains(Difference::GeneralDiagonal);
        let (piece, victim) = match *escape {
            Escape::Takes(piece, victim) => (piece, victim),
            Escape::Blocks(piece) => (piece, piece),
            _ => (Role::General, Role::General),
        };
        let why = say!(
            self,
            &if diagonal { "escape-diagonally".to_owned() } else { key_of("escape", escape) },
            piece = self.piece(rules, piece),
            victim = self.piece(rules, victim),
            reply = self.mv(after, *refutation),
            moves = moves,
        );
        let habit = (rules == Rules::Fide).then(|| self.habit(*habits));
        self.join([say!(self, &key, played = played, moves = moves), why].into_iter().chain(habit))
    }
}

/// Whose move it is, or how the game ended.
impl Worded for Table {
    fn words(&self, t: &Texts) -> String {
        let (game, turn) = (self.game(), self.turn());
        let side = |side| t.side(game.rules(), side);
        match self.declared() {
            Some(declared @ (Declared::Resigned(loser) | Declared::Flagged(loser))) => {
                let ending = if self.outcome() == Some(Outcome::Draw) { "-drawn" } else { "" };
                say!(t, &(key_of("declared", declared) + ending), loser = side(loser), winner = side(!loser))
            }
            Some(Declared::Ruled(ruling, winner)) => {
                let (key, loser) = match (ruling, winner) {
                    (Ruling::Board, _) => return t.of(game),
                    (Ruling::Drawn, _) if game.status().is_over() => return t.of(game),
                    (Ruling::Drawn, _) if game.status().is_claimable() => ("declared-claimed", turn),
                    (Ruling::Drawn, _) => ("declared-agreed", turn),
                    (Ruling::Resigned, Some(winner)) => ("declared-resigned", !winner),
                    (Ruling::Flagged, Some(winner)) => ("declared-flagged", !winner),
                    (Ruling::Flagged, None) => ("declared-flagged-drawn", turn),
                    (Ruling::Left, Some(winner)) => ("declared-left", !winner),
                    _ => ("declared-ruled", turn),
                };
                say!(t, key, loser = side(loser), winner = side(!loser), reason = t.of(game))
            }
            Some(declared) => say!(t, &key_of("declared", declared), reason = t.of(game)),
            None if self.outcome().is_some() => t.of(game),
            None if self.is_paused() => t.get("game-paused"),
            None if self.seat(turn) != Seat::Person => say!(t, "game-thinking", side = side(turn)),
            None => say!(t, if game.position().in_check() { "game-check" } else { "game-turn" }, side = side(turn)),
        }
    }
}

/// A board for those who cannot see it: each side's pieces, and any squares that are marked out.
impl Worded for BoardView {
    fn words(&self, t: &Texts) -> String {
        let army = |side: Side| {
            let name = |&(square, face): &(Square, Face)| match face {
                Face::Up(piece) if piece.side == side => {
                    Some(format!("{} {}", t.get(&key_of(self.rules.id(), piece.role)), square.name(self.rules)))
                }
                Face::Down(owner) if owner == side => Some(square.name(self.rules)),
                _ => None,
            };
            format!(
                "{}: {}.",
                t.side(self.rules, side),
                self.pieces.iter().filter_map(name).collect::<Vec<_>>().join(", ")
            )
        };
        let marked = |mark: Mark| {
            let squares: Vec<String> =
                self.marks.iter().filter(|(_, it)| *it == mark).map(|(at, _)| at.name(self.rules)).collect();
            (!squares.is_empty()).then(|| format!("{}: {}.", t.get(&key_of("mark", mark)), squares.join(" ")))
        };
        let arrows = self.arrows.iter().map(|(from, to, _)| {
            format!("{}: {}{}.", t.get("legend-arrow"), from.name(self.rules), to.name(self.rules))
        });
        let marks = [Mark::Shared, Mark::Gained, Mark::Lost, Mark::Target, Mark::Chosen, Mark::Hint]
            .into_iter()
            .filter_map(marked);
        Side::BOTH.map(army).into_iter().chain(marks).chain(arrows).collect::<Vec<_>>().join(" ")
    }
}

impl Worded for Prompt {
    fn words(&self, t: &Texts) -> String {
        let key = key_of("prompt", self);
        match self {
            Prompt::None => String::new(),
            Prompt::Mark(diagram, subject) => {
                let (piece, square) = match *subject {
                    Subject::Reach(at) | Subject::AttackersOf(at) => (t.piece_at(diagram, at), at.name(diagram.rules)),
                    _ => Default::default(),
                };
                let side = t.side(diagram.rules, diagram.turn);
                say!(
                    t,
                    &key_of("mark", subject),
                    piece = piece,
                    square = square,
                    side = side,
                    game = diagram.rules.id()
                )
            }
            Prompt::Find(rules, square) => say!(t, &key, square = square.name(*rules)),
            Prompt::Collect { safe, moves, par } => {
                say!(t, if *safe { "prompt-collect-safe" } else { &key }, moves = *moves, par = *par)
            }
            Prompt::Aim(position, aim) => {
                let (key, count, piece) = match *aim {
                    Aim::Castle(Some(Wing::Short)) => ("aim-castle-short".to_owned(), 0, None),
                    Aim::Castle(Some(Wing::Long)) => ("aim-castle-long".to_owned(), 0, None),
                    Aim::Best(ref solution) => (key_of("aim-best", solution.purpose), 0, None),
                    Aim::Capture(square) => (key_of("aim", aim), 0, Some(t.piece_at(&position.diagram(), square))),
                    Aim::Win(count) | Aim::Mate { moves: count, .. } => (key_of("aim", aim), count, None),
                    _ => (key_of("aim", aim), 0, None),
                };
                say!(
                    t,
                    &key,
                    side = t.side(position.rules(), position.turn()),
                    count = count,
                    piece = piece.unwrap_or_default()
                )
            }
            Prompt::Read(position, mv) => {
                let written = match position.rules() {
                    Rules::Fide => write_move(position, *mv, Notation::Letters, t.script()),
                    Rules::Xiangqi => t.mv(position, *mv),
                };
                say!(t, &key, written = written)
            }
            Prompt::PlayOut(finish, left) => say!(t, &key_of("finish", finish), count = *left),
            Prompt::Judge(game, ask) => {
                let (position, rules) = (game.position(), game.rules());
                let moves: Vec<String> =
                    game.plies().rev().take(16).map(|(at, mv)| t.mv(at, mv).replace('#', "+")).collect();
                let moves: Vec<String> = moves.into_iter().rev().collect();
                let start = game.plies().next().map_or(position, |(start, _)| start).quiet_plies();
                let count = (start >= 40)
                    .then(|| say!(t, &format!("judge-count-{}", rules.id()), plies = start, since = moves.len()));
                // The board shows a single move by itself.
                let history = (moves.len() > usize::from(count.is_none()))
                    .then(|| say!(t, "judge-moves", moves = moves.join(" ")));
                t.join(count.into_iter().chain(history).chain([say!(
                    t,
                    &key_of("judge", ask),
                    side = t.side(rules, position.turn())
                )]))
            }
            Prompt::Drag | Prompt::FollowArrow | Prompt::Write => t.get(&key),
        }
    }
}

impl Worded for Answer {
    fn words(&self, t: &Texts) -> String {
        match self {
            Answer::Words(text) => t.of(text),
            Answer::Wins(rules, side) | Answer::Leads(rules, side) => {
                say!(t, &key_of("answer", self), side = t.side(*rules, *side))
            }
            _ => t.get(&key_of("answer", self)),
        }
    }
}
