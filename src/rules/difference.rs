//! The 22 differences between the games. Their ids are permanent: lessons, tags and stored progress use them.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

macro_rules! differences {
    ($($name:ident $id:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Difference { $($name,)* }

        impl Difference {
            pub const ALL: [Difference; 22] = [$(Difference::$name,)*];

            pub const fn id(self) -> &'static str {
                match self { $(Difference::$name => $id,)* }
            }
        }
    };
}

// The index of imported puzzles stores these positions, so a new difference goes last.
differences! {
    Board "board",
    GeneralDiagonal "general-diagonal",
    GeneralPalace "general-palace",
    FacingGenerals "facing-generals",
    Castling "castling",
    AdviserLines "adviser-lines",
    AdviserRange "adviser-range",
    AdviserPalace "adviser-palace",
    ElephantRange "elephant-range",
    ElephantRiver "elephant-river",
    HorseLeg "horse-leg",
    SoldierCapture "soldier-capture",
    SoldierSideways "soldier-sideways",
    SoldierDoubleStep "soldier-double-step",
    EnPassant "en-passant",
    SoldierPromotion "soldier-promotion",
    NoCannon "no-cannon",
    PieceValues "piece-values",
    Stalemate "stalemate",
    Repetition "repetition",
    MoveCount "move-count",
    DeadPosition "dead-position",
}

impl Difference {
    pub fn from_id(id: &str) -> Option<Difference> {
        Difference::ALL.into_iter().find(|difference| difference.id() == id)
    }
}

impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for Difference {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        Difference::from_id(&id)
            .ok_or_else(|| de::Error::invalid_value(de::Unexpected::Str(&id), &"the id of a difference"))
    }
}

/// A set of differences, written as a list of ids.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Difference>", into = "Vec<Difference>")]
pub struct Differences(u32);

impl Differences {
    pub const NONE: Differences = Differences(0);

    pub fn contains(self, difference: Difference) -> bool {
        self.0 & 1 << difference as u32 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Difference> {
        Difference::ALL.into_iter().filter(move |&difference| self.contains(difference))
    }

    /// The one to name when there is room for a single sentence: a piece's way of moving before its zone.
    pub fn chief(self) -> Option<Difference> {
        use Difference::{AdviserPalace, ElephantRiver, FacingGenerals, GeneralPalace};
        let is_zone = |difference: &Difference| {
            matches!(difference, AdviserPalace | ElephantRiver | FacingGenerals | GeneralPalace)
        };
        self.iter().min_by_key(is_zone)
    }

    /// This set with `difference` added when `holds`.
    pub fn and_if(self, holds: bool, difference: Difference) -> Differences {
        Differences(self.0 | u32::from(holds) << difference as u32)
    }
}

impl std::fmt::Debug for Differences {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl From<Difference> for Differences {
    fn from(difference: Difference) -> Self {
        Differences::NONE.and_if(true, difference)
    }
}

impl From<Vec<Difference>> for Differences {
    fn from(list: Vec<Difference>) -> Self {
        list.into_iter().collect()
    }
}

impl From<Differences> for Vec<Difference> {
    fn from(set: Differences) -> Self {
        set.iter().collect()
    }
}

impl<T: Into<Differences>> FromIterator<T> for Differences {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().fold(Differences::NONE, |all, item| all | item.into())
    }
}

impl BitOr for Differences {
    type Output = Differences;

    fn bitor(self, other: Differences) -> Differences {
        Differences(self.0 | other.0)
    }
}

impl BitOrAssign for Differences {
    fn bitor_assign(&mut self, other: Differences) {
        self.0 |= other.0;
    }
}

impl BitAnd for Differences {
    type Output = Differences;

    fn bitand(self, other: Differences) -> Differences {
        Differences(self.0 & other.0)
    }
}

impl Sub for Differences {
    type Output = Differences;

    fn sub(self, other: Differences) -> Differences {
        Differences(self.0 & !other.0)
    }
}
