//! A pupil's work on some homework, and a class's receipts gathered from a chat.

use super::word::{Found, LinkKind, find, seal};
use super::{Homework, LinkError, MAX_NAME_CHARS, plain_line};
use crate::notation::Limit;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The parts of the byte that an item's result is stored as.
const STARS_MASK: u8 = 0b011;
const STUMBLED_BIT: u8 = 0b100;
/// How much of the text before a damaged receipt is quoted.
const QUOTED_CHARS: usize = 40;

/// How one item went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct ItemResult {
    /// The best so far. 0 until it is solved.
    pub stars: u8,
    /// Some attempt at it had a wrong move or help.
    pub stumbled: bool,
}

impl From<u8> for ItemResult {
    fn from(byte: u8) -> ItemResult {
        ItemResult { stars: byte & STARS_MASK, stumbled: byte & STUMBLED_BIT != 0 }
    }
}

impl From<ItemResult> for u8 {
    fn from(result: ItemResult) -> u8 {
        let stars = result.stars.min(STARS_MASK);
        if result.stumbled { stars | STUMBLED_BIT } else { stars }
    }
}

impl ItemResult {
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
    pub marks: Vec<ItemResult>,
    /// What `pupil` may have been in the profiles that were merged into this one.
    #[serde(skip)]
    pub aliases: Vec<u32>,
}

impl Receipt {
    pub const MOST_ALIASES: usize = 16;

    pub fn word(&self) -> Result<String, Limit> {
        let receipt = Receipt { name: plain_line(&self.name, MAX_NAME_CHARS), ..self.clone() };
        if self.aliases.is_empty() {
            seal(LinkKind::Receipt, &receipt)
        } else {
            seal(LinkKind::Receipt, &(receipt, &self.aliases))
        }
    }

    pub fn read(found: &Found) -> Result<Receipt, LinkError> {
        let (receipt, aliases): (Receipt, Vec<u32>) = found.value_and_more()?;
        Limit::Title.check(receipt.title.len()).map_err(LinkError::Limit)?;
        Limit::Items.check(receipt.marks.len()).map_err(LinkError::Limit)?;
        if aliases.len() > Receipt::MOST_ALIASES {
            return Err(LinkError::Damaged);
        }
        Ok(Receipt {
            name: plain_line(&receipt.name, MAX_NAME_CHARS),
            title: plain_line(&receipt.title, usize::MAX),
            aliases,
            ..receipt
        })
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
        let is_shared = class.iter().any(|other| other.name == self.name && other.pupil != self.pupil);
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
pub struct ItemTotals {
    pub tried: usize,
    pub stumbled: usize,
}

impl ItemTotals {
    pub fn of(class: &[Receipt], item: usize) -> ItemTotals {
        let mut totals = ItemTotals { tried: 0, stumbled: 0 };
        for result in class.iter().filter_map(|receipt| receipt.marks.get(item)) {
            totals.tried += usize::from(result.is_tried());
            totals.stumbled += usize::from(result.stumbled);
        }
        totals
    }

    /// The items in which at least half of those who tried stumbled, the hardest first.
    pub fn hardest(class: &[Receipt]) -> Vec<(usize, ItemTotals)> {
        let count = class.iter().map(|receipt| receipt.marks.len()).max().unwrap_or(0);
        let mut hard: Vec<(usize, ItemTotals)> = (0..count).map(|item| (item, ItemTotals::of(class, item))).collect();
        hard.retain(|(_, totals)| totals.stumbled > 0 && totals.stumbled * 2 >= totals.tried);
        hard.sort_by_key(|(_, totals)| (Reverse(totals.stumbled), totals.tried));
        hard
    }
}

/// A receipt that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DamagedReceipt {
    pub line: usize,
    /// The words just before it, which in a chat name the sender.
    pub after: String,
    pub error: LinkError,
}

/// All that a text holds for a teacher.
#[derive(Default)]
pub struct Chat {
    pub receipts: Vec<Receipt>,
    pub damaged: Vec<DamagedReceipt>,
    /// The links to the homework itself, which say what its items are.
    pub homework: Vec<Homework>,
}

impl Chat {
    pub fn read(text: &str) -> Result<Chat, Limit> {
        Limit::Chat.check(text.len())?;
        let mut chat = Chat::default();
        // Lines are counted only as far as the last damaged receipt.
        let mut line = 1;
        let mut counted_to = 0;
        for (index, found) in find(text).enumerate() {
            Limit::Receipts.check(index + 1)?;
            match found.kind {
                LinkKind::Game => {}
                LinkKind::Homework => {
                    if let Ok(homework) = Homework::read(&found) {
                        chat.homework.push(homework);
                    }
                }
                LinkKind::Receipt => match Receipt::read(&found) {
                    Ok(receipt) => receipt.join(&mut chat.receipts),
                    Err(error) => {
                        let passed = &text[counted_to..found.at];
                        counted_to = found.at;
                        line += passed.matches('\n').count();
                        let last_line = passed.trim_end().rsplit('\n').next().unwrap_or_default();
                        let after = plain_line(last_line, QUOTED_CHARS);
                        chat.damaged.push(DamagedReceipt { line, after, error });
                    }
                },
            }
        }
        Ok(chat)
    }
}
