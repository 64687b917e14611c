//! A record's moves as a list to read, with their grades, notes and variations.

use super::GameView;
use crate::notation::{NodeId, Notation, Record, Script, glyph_sign, write_move};
use crate::rules::{Move, Position, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveListItem {
    Move(ListedMove),
    /// On the move before it.
    Note(String),
    Open,
    Close,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedMove {
    /// What a tap on it stands for.
    pub id: usize,
    pub number: u32,
    pub side: Side,
    /// With its glyph.
    pub text: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Great,
    Doubtful,
    Bad,
    Pale,
}

impl Emphasis {
    /// By the glyph's number in PGN.
    pub fn of_glyph(glyph: Option<u8>) -> Emphasis {
        match glyph {
            Some(1 | 3) => Emphasis::Great,
            Some(2 | 4) => Emphasis::Bad,
            Some(6) => Emphasis::Doubtful,
            Some(_) | None => Emphasis::Plain,
        }
    }
}

struct Lister<'a> {
    game_view: GameView<'a>,
    notation: Notation,
    script: Script,
    list: Vec<MoveListItem>,
}

impl Lister<'_> {
    /// `position` is the one before the move. The coach's grade outranks the record's own glyph.
    fn add_move(&mut self, id: NodeId, position: &Position) {
        let game_view = self.game_view;
        let node = game_view.record().node(id);
        let graded = game_view.remark_on(id).and_then(|remark| remark.glyph());
        let glyph = graded.or(node.glyphs.iter().copied().find(|&glyph| glyph_sign(glyph).is_some()));
        let written = if game_view.sees() {
            write_move(position, node.mv, self.notation, self.script)
        } else {
            Move::new(node.mv.from, node.mv.to).name(game_view.rules())
        };
        self.list.push(MoveListItem::Move(ListedMove {
            id,
            number: position.move_number(),
            side: position.turn(),
            text: written + glyph.and_then(glyph_sign).unwrap_or_default(),
            emphasis: Emphasis::of_glyph(glyph),
        }));
        let note = game_view.comment_on(id);
        if !note.is_empty() {
            self.list.push(MoveListItem::Note(note));
        }
    }

    /// The line after `node`, with its variations.
    fn add_line(&mut self, mut node: NodeId, mut position: Position) {
        let record = self.game_view.record();
        while let Some((&main, others)) = record.node(node).children.split_first() {
            let after = |id: NodeId| position.after_recorded(record.node(id).mv).unwrap_or_else(|| position.clone());
            self.add_move(main, &position);
            for &other in others {
                self.list.push(MoveListItem::Open);
                self.add_move(other, &position);
                self.add_line(other, after(other));
                self.list.push(MoveListItem::Close);
            }
            position = after(main);
            node = main;
        }
    }
}

impl GameView<'_> {
    pub fn move_list(self, notation: Notation, script: Script) -> Vec<MoveListItem> {
        let mut lister = Lister { game_view: self, notation, script, list: Vec::new() };
        lister.add_line(Record::ROOT, self.record().start.clone());
        lister.list
    }
}
