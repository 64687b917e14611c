//! A FIDE game that is entered from a score sheet, or repaired. Its moves are kept as they were written, so one that does
//! not fit waits until the slip before it is mended.

use super::{BoardView, Emphasis, Hand, Input, ListedMove, MoveListItem, Note, Tone};
use crate::notation::pgn::BrokenGame;
use crate::notation::{GameDate, Limit, MoveError, Notation, Record, Script, fen, read_move, write_move};
use crate::rules::{Game, Move, Outcome, Position, Role, Rules, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What stands at the head of a score sheet, as it was typed.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct SheetHeading {
    pub white: String,
    pub black: String,
    pub event: String,
    pub date: String,
    pub result: Option<Outcome>,
    /// The learner's.
    pub side: Option<Side>,
}

impl SheetHeading {
    pub fn has_a_bad_date(&self) -> bool {
        !self.date.trim().is_empty() && GameDate::parse(&self.date).is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
struct SheetMove {
    text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
}

/// All that is on the sheet. It is stored with the learner's place.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct SheetContents {
    /// Empty for the opening position.
    fen: String,
    heading: SheetHeading,
    /// Of a game that is repaired.
    tags: BTreeMap<String, String>,
    moves: Vec<SheetMove>,
    /// The index of the move that the next one will replace. After the last, it is added.
    cursor: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SheetEdit {
    /// By its index, or as near as the moves fit.
    Select(usize),
    Back,
    Forward,
    /// Switches between replacing the selected move and putting moves before it.
    Insert,
    /// The selected move, or at the end the last.
    Delete,
    Undo,
    Clear,
    Flip,
    Heading(SheetHeading),
}

/// What the next move on the board will do.
pub enum SheetPrompt<'a> {
    Add,
    Insert,
    Replace(Move),
    /// The selected move as it was written, and why it cannot be played.
    Repair(&'a str, MoveError),
}

pub struct ScoreSheet {
    contents: SheetContents,
    /// As far as the moves fit.
    game: Game,
    is_inserting: bool,
    is_flipped: bool,
    earlier: Vec<SheetContents>,
    hand: Hand,
    note: Option<Note>,
}

fn written(position: &Position, mv: Move) -> String {
    write_move(position, mv, Notation::Letters, Script::Simplified)
}

/// A move as it was played before a correction.
#[derive(Clone, Copy)]
struct EarlierMove {
    mv: Move,
    role: Option<Role>,
}

/// After a correction a move may no longer take or check, or may need its file: it is still the same move.
fn refit(position: &Position, text: &str, earlier: Option<EarlierMove>) -> Option<Move> {
    let is_possible = |earlier: &EarlierMove| {
        position.diagram().role_at(earlier.mv.from) == earlier.role && position.after(earlier.mv).is_some()
    };
    let as_before = earlier.filter(is_possible).map(|earlier| earlier.mv);
    as_before.or_else(|| read_move(position, text).ok())
}

impl ScoreSheet {
    pub fn new(contents: SheetContents) -> ScoreSheet {
        let mut sheet = ScoreSheet {
            contents,
            game: Game::new(Position::start(Rules::Fide)),
            is_inserting: false,
            is_flipped: false,
            earlier: Vec::new(),
            hand: Hand::default(),
            note: None,
        };
        sheet.fit(&[]);
        sheet
    }

    /// At the move that could not be read.
    pub fn to_repair(broken: BrokenGame) -> ScoreSheet {
        let mut tags: BTreeMap<String, String> = broken.tags.into_iter().collect();
        let mut take = |name: &str| tags.remove(name).filter(|value| !value.starts_with('?')).unwrap_or_default();
        let heading = SheetHeading {
            white: take("White"),
            black: take("Black"),
            event: take("Event"),
            date: take("Date"),
            result: broken.result,
            side: None,
        };
        let moves = broken.moves.into_iter().map(|mv| SheetMove { text: mv.text, comment: mv.comment }).collect();
        ScoreSheet::new(SheetContents { fen: broken.fen, heading, tags, moves, cursor: usize::MAX })
    }

    pub fn contents(&self) -> &SheetContents {
        &self.contents
    }

    pub fn heading(&self) -> &SheetHeading {
        &self.contents.heading
    }

    pub fn cursor(&self) -> usize {
        self.contents.cursor
    }

    pub fn fitting(&self) -> usize {
        self.game.moves().len()
    }

    /// How many moves there are from the first that does not fit.
    pub fn misfits(&self) -> usize {
        self.contents.moves.len() - self.fitting()
    }

    pub fn is_empty(&self) -> bool {
        self.contents.moves.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn note(&self) -> Option<&Note> {
        self.note.as_ref()
    }

    /// Up to the selected move.
    pub fn game_on_show(&self) -> Game {
        let mut game = self.game.clone();
        for _ in self.cursor()..self.fitting() {
            game.undo();
        }
        game
    }

    /// The result that the rules give, if the game ends on the board.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.misfits() == 0 { self.game.status().outcome() } else { None }
    }

    pub fn prompt(&self) -> SheetPrompt<'_> {
        let Some(selected) = self.contents.moves.get(self.cursor()) else { return SheetPrompt::Add };
        if self.is_inserting {
            return SheetPrompt::Insert;
        }
        match self.game.moves().get(self.cursor()) {
            Some(&mv) => SheetPrompt::Replace(mv),
            None => {
                let error = read_move(self.game.position(), &selected.text).err();
                SheetPrompt::Repair(&selected.text, error.unwrap_or(MoveError::NoSuchMove))
            }
        }
    }

    pub fn view(&self) -> BoardView {
        let game = self.game_on_show();
        let mut view = BoardView::of_game(&game, if self.is_flipped { Side::Black } else { Side::White });
        self.hand.show(&mut view, Some(&game.position().diagram()));
        if let SheetPrompt::Replace(mv) = self.prompt() {
            view.point(mv, Tone::Plain);
        }
        if let Some(Note::Refused(diagram, mv, refusal)) = &self.note {
            view.show_refusal(diagram, *mv, *refusal);
        }
        view
    }

    /// A move's id is its index.
    pub fn move_list(&self, notation: Notation, script: Script) -> Vec<MoveListItem> {
        let mut plies = self.game.plies();
        let start = self.start();
        let mut number = start.move_number();
        let mut side = start.turn();
        let mut list = Vec::new();
        for (id, entry) in self.contents.moves.iter().enumerate() {
            let (text, emphasis) = match plies.next() {
                Some((position, mv)) => (write_move(position, mv, notation, script), Emphasis::Plain),
                None if id == self.fitting() => (entry.text.clone(), Emphasis::Bad),
                None => (entry.text.clone(), Emphasis::Pale),
            };
            list.push(MoveListItem::Move(ListedMove { id, number, side, text, emphasis }));
            number += u32::from(side == Side::Black);
            side = !side;
        }
        list
    }

    fn start(&self) -> Position {
        let given = fen::position(&self.contents.fen).ok().filter(|start| start.rules() == Rules::Fide);
        given.unwrap_or_else(|| Position::start(Rules::Fide))
    }

    /// Plays the moves as far as they fit. `earlier` has what each was before, by its index.
    fn fit(&mut self, earlier: &[Option<EarlierMove>]) {
        let mut game = Game::new(self.start());
        for (index, entry) in self.contents.moves.iter_mut().enumerate() {
            let Some(mv) = refit(game.position(), &entry.text, earlier.get(index).copied().flatten()) else { break };
            entry.text = written(game.position(), mv);
            game.replay(mv);
        }
        self.game = game;
        self.contents.cursor = self.cursor().min(self.fitting());
    }

    fn moves_as_played(&self) -> Vec<Option<EarlierMove>> {
        let earlier = |(position, mv): (&Position, Move)| EarlierMove { mv, role: position.diagram().role_at(mv.from) };
        let mut moves: Vec<Option<EarlierMove>> = self.game.plies().map(earlier).map(Some).collect();
        moves.resize(self.contents.moves.len(), None);
        moves
    }

    pub fn input(&mut self, input: &Input) {
        if !matches!(input, Input::Release(..)) {
            self.note = None;
        }
        let position = self.game_on_show().position().clone();
        match self.hand.take(input, &position.diagram()) {
            Ok(Some(mv)) => match position.play(mv) {
                Ok(_) => self.enter(&position, mv),
                Err(refusal) => self.note = Some(Note::Refused(Box::new(position.diagram()), mv, refusal)),
            },
            Ok(None) => {}
            Err(note) => self.note = Some(note),
        }
    }

    /// After a correction the cursor goes to the next move that does not fit, or to the end.
    fn enter(&mut self, position: &Position, mv: Move) {
        let cursor = self.cursor();
        if !self.is_inserting && self.game.moves().get(cursor) == Some(&mv) {
            self.contents.cursor += 1;
            return;
        }
        if Limit::GamePlies.check(self.contents.moves.len() + 1).is_err() {
            return;
        }
        self.earlier.push(self.contents.clone());
        let mut earlier = self.moves_as_played();
        let text = written(position, mv);
        if self.is_inserting || cursor == self.contents.moves.len() {
            self.contents.moves.insert(cursor, SheetMove { text, comment: String::new() });
            earlier.insert(cursor, None);
        } else {
            self.contents.moves[cursor].text = text;
            earlier[cursor] = None;
        }
        self.contents.cursor += 1;
        self.fit(&earlier);
        // A move that was left out has its answer left out too, so inserting ends only once the rest fits again.
        self.is_inserting &= self.misfits() > 0 && self.fitting() == self.cursor();
        if !self.is_inserting {
            self.contents.cursor = self.fitting();
        }
    }

    pub fn edit(&mut self, edit: SheetEdit) {
        self.hand.clear();
        self.note = None;
        let was_inserting = std::mem::take(&mut self.is_inserting);
        match edit {
            SheetEdit::Select(index) => self.contents.cursor = index.min(self.fitting()),
            SheetEdit::Back => self.contents.cursor = self.cursor().saturating_sub(1),
            SheetEdit::Forward => self.contents.cursor = self.fitting().min(self.cursor() + 1),
            SheetEdit::Insert => self.is_inserting = !was_inserting && self.cursor() < self.contents.moves.len(),
            SheetEdit::Delete => self.delete(),
            SheetEdit::Undo => {
                if let Some(earlier) = self.earlier.pop() {
                    let heading = if self.is_empty() { earlier.heading.clone() } else { self.heading().clone() };
                    self.contents = SheetContents { heading, ..earlier };
                    self.fit(&[]);
                }
            }
            SheetEdit::Clear => {
                self.earlier.push(std::mem::take(&mut self.contents));
                self.fit(&[]);
            }
            SheetEdit::Flip => self.is_flipped = !self.is_flipped,
            SheetEdit::Heading(heading) => self.contents.heading = heading,
        }
    }

    fn delete(&mut self) {
        let Some(last) = self.contents.moves.len().checked_sub(1) else { return };
        let index = self.cursor().min(last);
        self.earlier.push(self.contents.clone());
        let mut earlier = self.moves_as_played();
        self.contents.moves.remove(index);
        earlier.remove(index);
        self.fit(&earlier);
    }

    /// The moves that do not fit stay as a comment after the last that does.
    pub fn record(&self) -> Record {
        let SheetContents { heading, tags, moves, .. } = &self.contents;
        let mut record = Record::of_game(&self.game);
        record.tags = tags.clone().into_iter().collect();
        record.result = self.outcome().or(heading.result);
        let date = GameDate::parse(&heading.date).map(GameDate::tag).unwrap_or_default();
        for (name, value) in
            [("White", &heading.white), ("Black", &heading.black), ("Event", &heading.event), ("Date", &date)]
        {
            if !value.trim().is_empty() {
                record.set_tag(name, value.trim().to_owned());
            }
        }
        let nodes: Vec<_> = record.line_after(Record::ROOT).collect();
        for (node, entry) in nodes.into_iter().zip(moves) {
            record.node_mut(node).comment.clone_from(&entry.comment);
        }
        let end = record.main_end();
        let comment = &mut record.node_mut(end).comment;
        for entry in &moves[self.fitting()..] {
            *comment = format!("{comment} {} {}", entry.text, entry.comment).trim().to_owned();
        }
        record
    }
}
