//! A recorded game: tags, and a tree of moves with comments.

use super::{GameDate, fold};
use crate::rules::{Game, Move, Outcome, Position, Side};
use smallvec::SmallVec;
use std::hash::{DefaultHasher, Hash, Hasher};

pub type NodeId = usize;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub mv: Move,
    pub parent: NodeId,
    /// The main continuation first.
    pub children: SmallVec<[NodeId; 2]>,
    /// The comment that opens a variation, before its first move.
    pub lead: String,
    pub comment: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub glyphs: Vec<u8>,
}

impl Node {
    fn merge_annotations(&mut self, other: &Node) {
        merge_comment(&mut self.lead, &other.lead);
        merge_comment(&mut self.comment, &other.comment);
        for glyph in &other.glyphs {
            if !self.glyphs.contains(glyph) {
                self.glyphs.push(*glyph);
            }
        }
    }
}

/// A player's name without its case, width, spaces and commas, which differ from one file to the next.
pub fn name_key(name: &str) -> String {
    fold(name).to_lowercase().replace(|letter: char| letter.is_whitespace() || letter == ',', "")
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

/// Keeps both comments, unless one is part of the other.
fn merge_comment(ours: &mut String, theirs: &str) {
    if theirs.contains(ours.as_str()) {
        theirs.clone_into(ours);
    } else if !ours.contains(theirs) {
        ours.push(' ');
        ours.push_str(theirs);
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub tags: Vec<(String, String)>,
    pub start: Position,
    pub result: Option<Outcome>,
    nodes: Vec<Node>,
}

impl Record {
    /// The node before any move.
    pub const ROOT: NodeId = 0;

    pub fn new(start: Position) -> Record {
        let mut record = Record { tags: Vec::new(), start, result: None, nodes: Vec::new() };
        record.push(Record::ROOT, Move::NULL);
        record
    }

    /// With the game's moves as its main line.
    pub fn of_game(game: &Game) -> Record {
        let start = game.plies().next().map_or(game.position(), |(start, _)| start);
        let mut record = Record::new(start.clone());
        let mut node = Record::ROOT;
        for &mv in game.moves() {
            node = record.add(node, mv);
        }
        record
    }

    fn push(&mut self, parent: NodeId, mv: Move) -> NodeId {
        self.nodes.push(Node {
            mv,
            parent,
            children: SmallVec::new(),
            lead: String::new(),
            comment: String::new(),
            glyphs: Vec::new(),
        });
        self.nodes.len() - 1
    }

    /// Adds a move, which must be legal there, as the last continuation of `parent`.
    pub fn add(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let id = self.push(parent, mv);
        self.nodes[parent].children.push(id);
        id
    }

    pub fn reserve(&mut self, moves: usize) {
        self.nodes.reserve(moves);
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }

    pub fn child(&self, parent: NodeId, mv: Move) -> Option<NodeId> {
        self.nodes[parent].children.iter().copied().find(|&child| self.nodes[child].mv == mv)
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// A tag's value on one line, unless it is empty or PGN's sign for the unknown.
    pub fn known(&self, name: &str) -> Option<String> {
        let value = self.tag(name)?.trim();
        (!value.is_empty() && !value.starts_with('?')).then(|| value.replace(char::is_control, " "))
    }

    pub fn player(&self, side: Side) -> Option<String> {
        match side {
            Side::White => self.known("White").or_else(|| self.known("Red")),
            Side::Black => self.known("Black"),
        }
    }

    /// When it was played, in milliseconds since 1970, if its tags tell.
    pub fn played_at(&self) -> Option<i64> {
        let date = ["UTCDate", "Date"].into_iter().find_map(|name| GameDate::parse(self.tag(name)?))?;
        date.moment(self.tag("UTCTime"))
    }

    /// Players, event, date and result, as far as they are known.
    pub fn caption(&self) -> String {
        let players: Vec<String> = Side::BOTH.into_iter().filter_map(|side| self.player(side)).collect();
        let mut parts = Vec::new();
        if !players.is_empty() {
            parts.push(players.join(" - "));
        }
        parts.extend(self.known("Event"));
        parts.extend(self.known("Date"));
        parts.push(Outcome::token(self.result).to_owned());
        parts.join(" · ")
    }

    pub fn set_tag(&mut self, name: &str, value: String) {
        match self.tags.iter_mut().find(|(found, _)| found.eq_ignore_ascii_case(name)) {
            Some((_, old_value)) => *old_value = value,
            None => self.tags.push((name.to_owned(), value)),
        }
    }

    /// The main continuations that follow `id`.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |&id| self.nodes[id].children.first().copied()).skip(1)
    }

    pub fn main_end(&self) -> NodeId {
        self.line_after(Record::ROOT).last().unwrap_or(Record::ROOT)
    }

    /// The nodes from the first move to `id`.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let up = std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent));
        let mut path: Vec<NodeId> = up.take_while(|&id| id != Record::ROOT).collect();
        path.reverse();
        path
    }

    /// The moves that lead to a node, with their comments and no others.
    pub fn line_to(&self, id: NodeId) -> Record {
        let mut line = Record::new(self.start.clone());
        let mut end = Record::ROOT;
        for node in self.path(id) {
            end = line.add(end, self.nodes[node].mv);
            line.nodes[end].comment.clone_from(&self.nodes[node].comment);
        }
        line
    }

    pub fn game_at(&self, id: NodeId) -> Game {
        let mut game = Game::new(self.start.clone());
        let path = self.path(id);
        game.reserve(path.len());
        for id in path {
            game.replay(self.nodes[id].mv);
        }
        game
    }

    /// Differs between records whose moves, notes or start differ.
    pub fn shape(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.start.key(), self.start.move_number()).hash(&mut hasher);
        for node in &self.nodes {
            (node.mv, &node.children, &node.glyphs, &node.comment).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Whether `id` is a node that the moves lead to.
    pub fn contains(&self, id: NodeId) -> bool {
        id < self.len() && self.path(id).iter().all(|id| self.nodes[self.nodes[*id].parent].children.contains(id))
    }

    /// The way to `id`: which continuation is taken at each move. Unlike an id, it outlasts writing and reading.
    pub fn turns(&self, id: NodeId) -> Vec<usize> {
        let turn = |id: NodeId| self.nodes[self.nodes[id].parent].children.iter().position(|&child| child == id);
        self.path(id).into_iter().map_while(turn).collect()
    }

    /// Follows `turns` as far as they lead.
    pub fn follow(&self, turns: &[usize]) -> NodeId {
        let mut id = Record::ROOT;
        for &turn in turns {
            let Some(&child) = self.nodes[id].children.get(turn) else { break };
            id = child;
        }
        id
    }

    /// The node to which a variation after `id` is added. PGN has no variation after the last move, so there it is
    /// that move over again.
    pub fn branching_point(&mut self, id: NodeId) -> NodeId {
        if id == Record::ROOT || id != self.main_end() {
            return id;
        }
        let Node { mv, parent, .. } = self.nodes[id];
        let twin = self.nodes[parent].children.iter().copied().find(|&other| other != id && self.nodes[other].mv == mv);
        twin.unwrap_or_else(|| self.add(parent, mv))
    }

    /// Ends the main line at `id`, which is on it. What followed becomes a variation.
    pub fn end_at(&mut self, id: NodeId) {
        if id == Record::ROOT || self.nodes[id].children.is_empty() {
            return;
        }
        let children = std::mem::take(&mut self.nodes[id].children);
        let twin = self.branching_point(id);
        for child in children {
            self.nodes[child].parent = twin;
            self.nodes[twin].children.push(child);
        }
    }

    /// Whether these moves are one of its lines, or the start of one.
    pub fn has_line(&self, moves: &[Move]) -> bool {
        moves.iter().try_fold(Record::ROOT, |node, &mv| self.child(node, mv)).is_some()
    }

    /// Takes in the variations, comments and glyphs of another record from the same position. The main line stays.
    /// Returns whether anything was new.
    pub fn graft(&mut self, other: &Record) -> bool {
        let before = self.nodes.clone();
        let mut pairs = vec![(Record::ROOT, Record::ROOT)];
        while let Some((ours, theirs)) = pairs.pop() {
            self.nodes[ours].merge_annotations(other.node(theirs));
            let siblings = &other.node(theirs).children;
            for (index, &child) in siblings.iter().enumerate() {
                let mv = other.node(child).mv;
                // The last move stands twice where analysis goes on from it.
                let repeats = siblings[..index].iter().filter(|&&earlier| other.node(earlier).mv == mv).count();
                let same_moves = self.nodes[ours].children.iter().filter(|&&known| self.nodes[known].mv == mv);
                let known = same_moves.copied().nth(repeats);
                let node = known.unwrap_or_else(|| self.add_variation(ours, mv));
                pairs.push((node, child));
            }
        }
        self.nodes != before
    }

    /// Adds a move after `id` without making the main line longer.
    fn add_variation(&mut self, id: NodeId, mv: Move) -> NodeId {
        let parent = self.branching_point(id);
        if parent != id
            && let Some(known) = self.child(parent, mv)
        {
            return known;
        }
        self.add(parent, mv)
    }

    pub fn is_on_main_line(&self, id: NodeId) -> bool {
        self.turns(id).iter().all(|&turn| turn == 0)
    }

    /// Takes a move and all that follows it out of the tree. No other node changes its id.
    pub fn remove(&mut self, id: NodeId) {
        let parent = self.nodes[id].parent;
        self.nodes[parent].children.retain(|child| *child != id);
    }

    /// Gives a move another place among its siblings.
    pub fn reorder(&mut self, id: NodeId, place: usize) {
        self.remove(id);
        let parent = self.nodes[id].parent;
        self.nodes[parent].children.insert(place, id);
    }

    /// Makes the way to `id` the main line.
    pub fn promote(&mut self, id: NodeId) {
        for id in self.path(id) {
            let parent = self.nodes[id].parent;
            self.nodes[parent].children.sort_by_key(|&child| child != id);
        }
    }
}
