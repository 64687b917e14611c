//! The alpha-beta search's parameters, for both games. Depths are in plies and margins in hundredths of a soldier.
//! An index counts a node's moves from 0, in the order in which they are tried.

// Every search uses these. The move model's inputs come from a search that is not selective, so a change that alters
// their fingerprint needs the model to be fitted again.

pub const MAX_PLY: usize = 64;
/// A check is searched a ply deeper only this near the root, so that a series of checks comes to an end.
pub const CHECK_EXTENSION_PLIES: usize = 16;
/// What a repetition costs the side that gives check in XiangQi, where it must vary.
pub const PERPETUAL_CHECK_PENALTY: i32 = 3000;

pub const QUIESCENCE_PLIES: u8 = 8;
/// For this many plies of quiescence, a side in check tries every evasion and may not stand pat.
pub const QUIESCENCE_EVASION_PLIES: u8 = 4;
/// Delta pruning: quiescence skips a capture that does not reach alpha even with this added.
pub const DELTA_MARGIN: i32 = 250;

/// The transposition table has `2^(TT_BITS_PER_PLY * depth)` entries, up to `2^TT_MAX_BITS`.
pub const TT_BITS_PER_PLY: u32 = 3;
pub const TT_MAX_BITS: u32 = 17;
pub const EVAL_CACHE_MAX_ENTRIES: usize = 1 << 15;

// Only a selective search uses the rest.

/// Internal iterative reduction: from this depth, a node with no entry in the table is searched a ply shallower.
pub const IIR_MIN_DEPTH: i8 = 4;

pub const REVERSE_FUTILITY_MAX_DEPTH: i8 = 6;
pub const REVERSE_FUTILITY_MARGIN_PER_PLY: i32 = 90;

pub const NULL_MOVE_MIN_DEPTH: i8 = 3;
pub const NULL_MOVE_REDUCTION: i8 = 3;
/// The null move is reduced by one more ply for each this many of depth.
pub const NULL_MOVE_DEPTH_DIVISOR: i8 = 6;

/// The greatest depth of futility pruning and of late move pruning.
pub const FUTILITY_MAX_DEPTH: i8 = 4;
pub const FUTILITY_MARGIN: i32 = 60;
pub const FUTILITY_MARGIN_PER_PLY: i32 = 90;
/// Late move pruning skips quiet moves from the index `LMP_BASE + LMP_FACTOR * depth²`.
pub const LMP_BASE: usize = 4;
pub const LMP_FACTOR: usize = 2;

/// Up to this depth, a capture that loses by static exchange evaluation is pruned.
pub const SEE_PRUNING_MAX_DEPTH: i8 = 2;

/// Late move reductions begin at this depth and index.
pub const LMR_MIN_DEPTH: i8 = 3;
pub const LMR_MIN_INDEX: usize = 3;
/// The reduction is `(LMR_BASE + 4 log2(depth) * 4 log2(index)) / LMR_DIVISOR`.
pub const LMR_BASE: u32 = 50;
pub const LMR_DIVISOR: u32 = 64;
/// The reduction of a late move that gives check.
pub const LMR_CHECK_REDUCTION: i8 = 1;

/// At the root, a quiet move is reduced by one ply from this depth and index.
pub const ROOT_LMR_MIN_DEPTH: u8 = 4;
pub const ROOT_LMR_MIN_INDEX: usize = 4;
/// From this depth and index it is reduced by two.
pub const ROOT_DOUBLE_LMR_MIN_DEPTH: u8 = 6;
pub const ROOT_DOUBLE_LMR_MIN_INDEX: usize = 12;

/// After a quiet move's cutoff, at most this many of the moves before it lose history.
pub const HISTORY_MALUS_MOVES: usize = 12;
