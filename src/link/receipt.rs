//! A pupil's work on some homework, and a class's receipts gathered from a chat.

use super::word::{Found, Kind, find, seal};
use super::{Homework, LinkError, NAME, plain};
use crate::notation::Limit;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// How one item went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Mark {
    /// The best so far. 0 until it is solved.
    pub stars: u8,
    /// Some attempt at it had a wrong move or help.
    pub stumbled: bool,
}

impl From<u8> for Mark {
    fn from(byte: u8) -> Mark {
        Mark { stars: byte & 3, stumbled: byte & 4 != 0 }
    }
}

impl From<Mark> for u8 {
    fn from(mark: Mark) -> u8 {
        mark.stars.min(3) + 4 * u8::from(mark.stumbled)
    }
}

impl Mark {
    pub fn is_done(self) -> bool {
        self.stars > 0
    }

    pub fn is_tried(self) -> bool {
        self.is_done() || self.stumbled
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub homework: u32,
    pub title: String,
    /// Tells two pupils of one name apart.
    pub pupil: u32,
    pub name: String,
    /// Grows with all that the pupil does, so it tells the later receipt whatever their clock says.
    pub serial: u32,
    pub marks: Vec<Mark>,
    /// What `pupil` may have been in the profiles that were merged into this one.
    #[serde(skip)]
    pub aliases: Vec<u32>,
}

impl Receipt {
    pub const MOST_ALIASES: usize = 16;

    pub fn word(&self) -> Result<String, Limit> {
        let receipt = Receipt { name: plain(&self.name, NAME), ..self.clone() };
        if self.aliases.is_empty() {
            seal(Kind::Receipt, &receipt)
        } else {
            seal(Kind::Receipt, &(receipt, &self.aliases))
        }
    }

    pub fn read(found: &Found) -> Result<Receipt, LinkError> {
        let (receipt, aliases): (Receipt, Vec<u32>) = found.value_and_more()?;
        Limit::Title
            .check(receipt.title.len())
            .and(Limit::Items.check(receipt.marks.len()))
            .map_err(LinkError::Limit)?;
        if aliases.len() > Receipt::MOST_ALIASES {
            return Err(LinkError::Damaged);
        }
        Ok(Receipt { name: plain(&receipt.name, NAME), title: plain(&receipt.title, usize::MAX), aliases, ..receipt })
    }

    pub fn done(&self) -> usize {
        self.marks.iter().filter(|mark| mark.is_done()).count()
    }

    pub fn stars(&self) -> usize {
        self.marks.iter().map(|mark| usize::from(mark.stars)).sum()
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        [self.pupil].into_iter().chain(self.aliases.iter().copied())
    }

    fn is_from_same_pupil(&self, other: &Receipt) -> bool {
        self.homework == other.homework && self.ids().any(|id| other.ids().any(|known| known == id))
    }

    /// A pupil's latest receipt for each homework stands, in the place of their first.
    pub fn join(self, receipts: &mut Vec<Receipt>) {
        let place = receipts.iter().position(|known| known.is_from_same_pupil(&self)).unwrap_or(receipts.len());
        let mut own: Vec<Receipt> = receipts.extract_if(.., |known| known.is_from_same_pupil(&self)).collect();
        own.push(self);
        let ids: BTreeSet<u32> = own.iter().flat_map(Receipt::ids).collect();
        if let Some(mut latest) = own.into_iter().max_by_key(|receipt| receipt.serial) {
            latest.aliases = ids.into_iter().filter(|&id| id != latest.pupil).take(Receipt::MOST_ALIASES).collect();
            receipts.insert(place, latest);
        }
    }

    /// The name, with a tag if another of the `class` has it too.
    pub fn label(&self, class: &[Receipt]) -> String {
        let is_shared = class.iter().any(|it| it.name == self.name && it.pupil != self.pupil);
        if is_shared || self.name.is_empty() {
            format!("{} #{}", self.name, self.tag()).trim().into()
        } else {
            self.name.clone()
        }
    }

    /// The pupil sees it beside their name.
    pub fn tag(&self) -> String {
        format!("{:04}", self.pupil % 10_000)
    }
}

/// How a class fared with one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub tried: usize,
    pub stumbled: usize,
}

impl Tally {
    pub fn of(class: &[Receipt], item: usize) -> Tally {
        let count =
            |fits: fn(Mark) -> bool| class.iter().filter(|it| it.marks.get(item).copied().is_some_and(fits)).count();
        Tally { tried: count(Mark::is_tried), stumbled: count(|mark| mark.stumbled) }
    }

    /// The items in which at least half of those who tried stumbled, the hardest first.
    pub fn hardest(class: &[Receipt]) -> Vec<(usize, Tally)> {
        let count = class.iter().map(|receipt| receipt.marks.len()).max().unwrap_or(0);
        let mut hard: Vec<(usize, Tally)> = (0..count).map(|item| (item, Tally::of(class, item))).collect();
        hard.retain(|(_, it)| it.stumbled > 0 && it.stumbled * 2 >= it.tried);
        hard.sort_by_key(|(_, it)| (std::cmp::Reverse(it.stumbled), it.tried));
        hard
    }
}

/// A receipt that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spoilt {
    pub line: usize,
    /// The words just before it, which in a chat name the sender.
    pub after: String,
    pub error: LinkError,
}

/// All that a text holds for a teacher.
#[derive(Default)]
pub struct Chat {
    pub receipts: Vec<Receipt>,
    pub spoilt: Vec<Spoilt>,
    /// The links to the homework itself, which say what its items are.
    pub homework: Vec<Homework>,
}

impl Chat {
    pub fn read(text: &str) -> Result<Chat, Limit> {
        Limit::Chat.check(text.len())?;
        let (mut chat, mut line, mut counted) = (Chat::default(), 1, 0);
        for (index, found) in find(text).enumerate() {
            Limit::Receipts.check(index + 1)?;
            match found.kind {
                Kind::Game => {}
                Kind::Homework => chat.homework.extend(Homework::read(&found)),
                Kind::Receipt => match Receipt::read(&found) {
                    Ok(receipt) => receipt.join(&mut chat.receipts),
                    Err(error) => {
                        let passed = &text[std::mem::replace(&mut counted, found.at)..found.at];
                        line += passed.matches('\n').count();
                        let after = plain(passed.trim_end().rsplit('\n').next().unwrap_or_default(), 40);
                        chat.spoilt.push(Spoilt { line, after, error });
                    }
                },
            }
        }
        Ok(chat)
    }
}
