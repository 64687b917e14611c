//! Words for the notes in which an activity answers what the learner has done.

use super::{Texts, Worded, key_of, say};
use crate::activity::Note;
use crate::coach::{Escape, Verdict};
use crate::content::lesson::{Aim, Finish};
use crate::rules::{Diagram, Difference, Differences, Move, Position, Role, Rules, Side};

const MOST_THEMES_NAMED: usize = 3;
/// `Role::value` counts in hundredths of the unit that is shown.
const VALUE_PER_POINT: f64 = 100.0;

impl Worded for Note {
    fn words(&self, texts: &Texts) -> String {
        let key = key_of("note", self);
        match self {
            Note::Words(_, text) => texts.of(text),
            Note::Refused(diagram, mv, refusal) => texts.refusal(diagram, *mv, *refusal),
            Note::Unread(text, error) => say!(texts, &key, text = text, cause = texts.move_error(*error, None)),
            Note::NotThatPiece(rules, side) => say!(texts, &key, side = texts.side(*rules, *side)),
            Note::NotASquare(text) => say!(texts, &key, text = text),
            Note::NotAnAnswer(count) | Note::HintCount(count) => say!(texts, &key, count = *count),
            Note::Marks { hits, misses: 0, extras: 0, .. } => say!(texts, "note-marks-right", count = *hits),
            Note::Marks { hits, misses, extras, habits } => {
                texts.join([say!(texts, &key, hits = *hits, misses = *misses, extras = *extras), texts.habit(*habits)])
            }
            Note::WrongSquare(rules, square) | Note::HintSquare(rules, square) | Note::HintPiece(rules, square) => {
                say!(texts, &key, square = square.name(*rules), game = rules.id())
            }
            Note::Unsafe(rules, role) => say!(texts, &key, piece = texts.piece(*rules, *role)),
            Note::Collected { moves, par } => {
                say!(texts, if moves == par { "note-par" } else { &key }, moves = *moves, par = *par)
            }
            Note::Missed(Aim::Best(solution)) => texts.get(&key_of("missed-best", solution.purpose)),
            Note::Thrown(finish) => texts.get(if *finish == Finish::Draw { "note-thrown-draw" } else { &key }),
            Note::AlsoGood(position, mv, played) => {
                say!(texts, &key, tried = texts.mv(position, *mv), played = texts.mv(position, *played))
            }
            Note::Pattern(pattern) => texts.get(&key_of("pattern", pattern)),
            Note::Themes(themes) => {
                let names: Vec<String> = themes.named().take(MOST_THEMES_NAMED).map(|theme| texts.of(&theme)).collect();
                say!(texts, &key, names = names.join(" · "))
            }
            Note::Rule(rule) => texts.get(&key_of("rare", rule)),
            Note::HintTheme(theme) => texts.get(&key_of("clue", theme.as_ref().to_lowercase())),
            Note::Missed(aim) => texts.get(&key_of("missed", aim)),
            Note::Answered(position, mv, reply) => {
                let after = position.after(*mv).unwrap_or_else(|| (**position).clone());
                say!(texts, &key, played = texts.mv(position, *mv), reply = texts.mv(&after, *reply))
            }
            Note::Verdict(position, mv, moves, verdict) => texts.verdict(position, *mv, *moves, verdict),
            Note::Stands(game) => texts.of(&**game),
            Note::Balance(diagram) => material_balance(diagram, texts),
            Note::Coach(finding) => texts.of(&**finding),
            Note::Situation(advice) => texts.situation(advice),
            Note::Advice(advice) => say!(texts, &key, advice = texts.of(&**advice)),
            Note::HintIdea(differences, checks) => {
                let start = texts.get(if *checks { "idea-check" } else { "idea-quiet" });
                match differences.chief() {
                    Some(chief) => texts.join([start, say!(texts, "idea-rule", contrast = texts.contrast(chief))]),
                    None => start,
                }
            }
            Note::HintMove(rules, mv) => {
                say!(texts, &key, from = mv.from.name(*rules), to = mv.to.name(*rules), game = rules.id())
            }
            Note::HintWritten(position, mv) => say!(texts, &key, written = texts.mv(position, *mv)),
            _ => texts.get(&key),
        }
    }
}

fn material_balance(diagram: &Diagram, texts: &Texts) -> String {
    let points = |side: Side| {
        let roles = diagram.army(side).filter_map(|square| diagram.role_at(square));
        let value: i32 = roles.map(|role| role.value(diagram.rules)).sum();
        f64::from(value) / VALUE_PER_POINT
    };
    let key = format!("note-balance-{}", diagram.rules.id());
    say!(texts, &key, first = points(Side::White), second = points(Side::Black))
}

impl Texts {
    pub fn notes(&self, notes: &[Note]) -> String {
        self.join(notes.iter().map(|note| self.of(note)))
    }

    fn verdict(&self, position: &Position, mv: Move, moves: u8, verdict: &Verdict) -> String {
        let key = key_of("verdict", verdict);
        let played = self.mv(position, mv);
        let after = position.after(mv);
        match *verdict {
            Verdict::Wrong { refutation, escape, habits } if let Some(after) = &after => {
                let mut sentences = vec![say!(self, &key, played = played, moves = moves)];
                sentences.push(self.escape(after, refutation, escape, habits, moves));
                if position.rules() == Rules::Fide {
                    sentences.push(self.habit(habits));
                }
                self.join(sentences)
            }
            Verdict::Mate if after.as_ref().is_some_and(|after| !after.in_check()) => self.get("verdict-no-move"),
            Verdict::Slower(length) => say!(self, &key, played = played, length = length, moves = moves),
            _ => say!(self, &key, played = played, moves = moves.saturating_sub(1)),
        }
    }

    /// How the defender gets away after a wrong move.
    fn escape(&self, position: &Position, refutation: Move, escape: Escape, habits: Differences, moves: u8) -> String {
        let key = if escape == Escape::StepsOut && habits.contains(Difference::GeneralDiagonal) {
            "escape-diagonally".to_owned()
        } else {
            key_of("escape", escape)
        };
        let piece = match escape {
            Escape::Takes(piece, _) | Escape::Blocks(piece) => piece,
            _ => Role::General,
        };
        let victim = if let Escape::Takes(_, victim) = escape { victim } else { piece };
        say!(
            self,
            &key,
            piece = self.piece(position.rules(), piece),
            victim = self.piece(position.rules(), victim),
            reply = self.mv(position, refutation),
            moves = moves,
        )
    }
}
