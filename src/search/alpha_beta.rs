//! Alpha-beta search for both games: iterative deepening, principal variation search and quiescence.

use super::eval::{EvalCache, Evaluator, StaticEval};
use super::ordering::{MoveOrdering, material_gain, mvv_lva};
use super::params::{self, MAX_PLY};
use super::pruning::{self, MovePruner};
use super::score::{INFINITY, MATE, MATE_PLY, final_score, is_mate, mate_distance, no_move_score};
use super::tt::{ScoreBound, TranspositionTable, TtEntry};
use super::{Best, Meter, OutOfTime, Plan};
use crate::rules::{Game, Move, Rules, Tree};

/// The search scores a position as drawn after this many plies without progress.
const DRAWING_QUIET_PLIES: usize = 100;
/// No position can come again in fewer plies.
const SHORTEST_REPETITION: usize = 4;

/// A position on the way from the start of the game to the present node.
#[derive(Clone, Copy, Default)]
struct PathEntry {
    key: u64,
    in_check: bool,
}

#[derive(Clone, Copy)]
struct RootMove<M> {
    tree_move: M,
    /// By how much the mover misjudges it.
    noise: i32,
    /// If it ends the game, the exact score, which only the full rules can give.
    final_score: Option<i32>,
}

/// How a move is searched.
#[derive(Clone, Copy)]
enum ChildSearch {
    FullWindow,
    /// In a null window and this many plies shallower, and again in full only if it beats alpha.
    Scout {
        reduction: i8,
    },
}

impl ChildSearch {
    /// The first move is expected to be the best, so the others need only be shown to be no better.
    #[inline]
    fn for_move(index: usize, reduction: i8) -> ChildSearch {
        if index == 0 { ChildSearch::FullWindow } else { ChildSearch::Scout { reduction } }
    }
}

pub struct Search<'a, T> {
    plan: Plan,
    meter: &'a Meter,
    deadline: u64,
    eval: StaticEval<T>,
    eval_cache: Option<EvalCache>,
    tt: TranspositionTable,
    ordering: MoveOrdering,
    path: Vec<PathEntry>,
    /// For each ply, the principal variation of the position that was last searched there, last move first.
    pv: Vec<Vec<Move>>,
}

impl<'a, T: Tree> Search<'a, T> {
    pub fn new(game: &Game, plan: Plan, eval: StaticEval<T>, meter: &'a Meter) -> Self {
        let tt_bits = (params::TT_BITS_PER_PLY * u32::from(plan.depth)).min(params::TT_MAX_BITS);
        let tt_size = plan.nodes.min(1 << tt_bits).next_power_of_two() as usize;
        let eval_cache = eval.is_worth_caching.then(|| EvalCache::new(tt_size.min(params::EVAL_CACHE_MAX_ENTRIES)));
        let positions = game.plies().map(|(position, _)| position).chain([game.position()]);
        Search {
            plan,
            meter,
            deadline: meter.deadline(plan.nodes),
            eval,
            eval_cache,
            tt: TranspositionTable::new(tt_size),
            ordering: MoveOrdering::new(plan.selective),
            path: positions.map(|position| PathEntry { key: position.key(), in_check: position.in_check() }).collect(),
            pv: vec![Vec::new(); MAX_PLY + 2],
        }
    }

    /// Deepens until the plan's depth or nodes are reached. `tree` is the position of `game`.
    pub async fn best_move(
        &mut self,
        tree: &T,
        game: &Game,
        allowed: &dyn Fn(Move) -> bool,
        report: &mut dyn FnMut(&Best),
    ) -> Option<Best> {
        let mut root_moves = self.root_moves(tree, game, allowed);
        let mut best = self.best_without_search(tree, &root_moves)?;
        for depth in 1..=self.plan.depth {
            if self.search_root(tree, &mut root_moves, depth, &mut best).await.is_err() {
                break;
            }
            report(&best);
            if mate_distance(best.score).is_some_and(|moves| moves.abs() * 2 <= i32::from(depth)) {
                break;
            }
        }
        Some(best)
    }

    /// Each move's own score, at the greatest depth to which all of them could be searched.
    pub async fn score_each(&mut self, tree: &T, moves: &[T::TreeMove]) -> Vec<i32> {
        let evaluate = self.eval.evaluate;
        let mut scores: Vec<i32> = moves.iter().map(|&tree_move| -evaluate(&tree.after(tree_move))).collect();
        for depth in 0..self.plan.depth as i8 {
            let mut deeper = Vec::with_capacity(moves.len());
            for &tree_move in moves {
                let after = tree.after(tree_move);
                match self.search_child(&after, depth, 1, -INFINITY, INFINITY, ChildSearch::FullWindow).await {
                    Ok(score) => deeper.push(score),
                    Err(OutOfTime) => return scores,
                }
            }
            scores = deeper;
        }
        scores
    }

    fn root_moves(&self, tree: &T, game: &Game, allowed: &dyn Fn(Move) -> bool) -> Vec<RootMove<T::TreeMove>> {
        let mut random = fastrand::Rng::with_seed(self.plan.seed);
        let mut game = game.clone();
        let mut moves = tree.legal_moves();
        self.ordering.sort(tree, &mut moves, Move::NULL, 0);
        let mut root_moves = Vec::new();
        for &tree_move in moves.iter() {
            let mv = T::plain(tree_move);
            if !allowed(mv) {
                continue;
            }
            game.replay(mv);
            let final_score = final_score(&game).map(|score| -score + MATE_PLY * score.signum());
            game.undo();
            let noise = random.i32(-self.plan.noise..=self.plan.noise);
            root_moves.push(RootMove { tree_move, noise, final_score });
        }
        root_moves
    }

    /// The answer at depth 0: the first of the moves that look best before any reply.
    fn best_without_search(&self, tree: &T, root_moves: &[RootMove<T::TreeMove>]) -> Option<Best> {
        let mut best: Option<Best> = None;
        for root_move in root_moves {
            let static_score = || -(self.eval.evaluate)(&tree.after(root_move.tree_move));
            let score = root_move.final_score.unwrap_or_else(static_score) + root_move.noise;
            if best.as_ref().is_none_or(|best| score > best.score) {
                let mv = T::plain(root_move.tree_move);
                best = Some(Best { mv, score, depth: 0, line: vec![mv] });
            }
        }
        best
    }

    /// One iteration. Each better move goes into `best` and to the front at once, so an unfinished one is not wasted.
    async fn search_root(
        &mut self,
        tree: &T,
        root_moves: &mut [RootMove<T::TreeMove>],
        depth: u8,
        best: &mut Best,
    ) -> Result<(), OutOfTime> {
        let mut alpha = -INFINITY;
        for index in 0..root_moves.len() {
            let RootMove { tree_move, noise, final_score } = root_moves[index];
            let score = match final_score {
                Some(score) => score,
                None => {
                    let after = tree.after(tree_move);
                    let may_reduce = self.plan.selective && tree.victim(tree_move).is_none() && !after.in_check();
                    let reduction = if may_reduce { pruning::root_reduction(depth, index) } else { 0 };
                    let how = ChildSearch::for_move(index, reduction);
                    self.search_child(&after, depth as i8 - 1, 1, alpha - noise, INFINITY, how).await?
                }
            };
            if score + noise > alpha {
                alpha = score + noise;
                let mv = T::plain(tree_move);
                let mut line = vec![mv];
                if final_score.is_none() {
                    line.extend(self.pv[1].iter().rev());
                }
                *best = Best { mv, score, depth, line };
                root_moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The score of the move that led to `after`. The score, `alpha` and `beta` are all for the side that made it.
    async fn search_child(
        &mut self,
        after: &T,
        mut depth: i8,
        ply: usize,
        alpha: i32,
        beta: i32,
        how: ChildSearch,
    ) -> Result<i32, OutOfTime> {
        let in_check = after.in_check();
        self.pv[ply].clear();
        if let Some(score) = self.draw_or_repetition_score(after, in_check) {
            return Ok(-score);
        }
        if in_check && ply < params::CHECK_EXTENSION_PLIES {
            depth += 1;
        }
        if depth <= 0 || ply >= MAX_PLY {
            return Ok(-self.quiescence(after, ply, 0, -beta, -alpha));
        }
        self.path.push(PathEntry { key: after.key(), in_check });
        if let ChildSearch::Scout { reduction } = how {
            let reduced_depth = (depth - reduction).max(1);
            let score = -Box::pin(self.search_node(after, reduced_depth, ply, -alpha - 1, -alpha)).await?;
            let was_full_search = reduction <= 0 && beta <= alpha + 1;
            if score <= alpha || was_full_search {
                self.path.pop();
                return Ok(score);
            }
        }
        let score = -Box::pin(self.search_node(after, depth, ply, -beta, -alpha)).await?;
        self.path.pop();
        Ok(score)
    }

    /// The mover's score if the move count or a repetition settles it. In XiangQi, the side that checks must vary.
    fn draw_or_repetition_score(&self, tree: &T, in_check: bool) -> Option<i32> {
        let quiet_plies = tree.quiet_plies() as usize;
        if quiet_plies >= DRAWING_QUIET_PLIES && !tree.legal_moves().is_empty() {
            return Some(0);
        }
        if quiet_plies < SHORTEST_REPETITION {
            return None;
        }
        let key = tree.key();
        if !self.path.iter().rev().take(quiet_plies).any(|earlier| earlier.key == key) {
            return None;
        }
        if T::RULES != Rules::Xiangqi {
            return Some(0);
        }
        let gave_check = self.path.last().is_some_and(|previous| previous.in_check);
        Some(params::PERPETUAL_CHECK_PENALTY * (i32::from(in_check) - i32::from(gave_check)))
    }

    /// The score of `tree`, which is the last position of the path, for its mover.
    async fn search_node(
        &mut self,
        tree: &T,
        mut depth: i8,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, OutOfTime> {
        self.meter.tick(1, self.deadline).await?;
        let PathEntry { key, in_check } = self.path.last().copied().unwrap_or_default();
        let is_pv = beta != alpha + 1;
        let tt_entry = self.tt.probe(key);
        if !is_pv
            && let Some(entry) = &tt_entry
            && let Some(score) = entry.cutoff(depth, ply, alpha, beta)
        {
            return Ok(score);
        }
        let mut moves = tree.legal_moves();
        if moves.is_empty() {
            return Ok(no_move_score(tree, ply));
        }
        // A position that no shallower search came by is seldom one that matters.
        if self.plan.selective && depth >= params::IIR_MIN_DEPTH && tt_entry.is_none() {
            depth -= 1;
        }

        let may_prune = self.plan.selective && !in_check;
        let mut quiet_move_limit = usize::MAX;
        if may_prune && !is_pv && !is_mate(beta) && (self.eval.can_pass)(tree) {
            let static_eval = self.static_eval(tree);
            if pruning::is_reverse_futile(depth, static_eval, beta) {
                return Ok(static_eval);
            }
            if depth >= params::NULL_MOVE_MIN_DEPTH
                && static_eval >= beta
                && let Some(passed) = tree.after_pass()
            {
                let null_depth = pruning::null_move_depth(depth);
                if self.search_child(&passed, null_depth, ply + 1, alpha, beta, ChildSearch::FullWindow).await? >= beta
                {
                    return Ok(beta);
                }
            }
            quiet_move_limit = pruning::quiet_move_limit(depth, static_eval, alpha);
        }

        let tt_move = tt_entry.map_or(Move::NULL, |entry| entry.best_move);
        self.ordering.sort(tree, &mut moves, tt_move, ply);
        let pruner =
            may_prune.then(|| MovePruner { depth, is_pv, quiet_move_limit, gives_check: tree.gives_check_fn() });
        let original_alpha = alpha;
        let mut best_score = -MATE;
        let mut best_move = Move::NULL;
        for (index, &tree_move) in moves.iter().enumerate() {
            let reduction = match &pruner {
                Some(pruner) => pruner.reduction(tree, tree_move, index, best_score),
                None => Some(0),
            };
            let Some(reduction) = reduction else { continue };
            let how = ChildSearch::for_move(index, reduction);
            let score = self.search_child(&tree.after(tree_move), depth - 1, ply + 1, alpha, beta, how).await?;
            let mv = T::plain(tree_move);
            if is_pv && score > alpha {
                self.pv.swap(ply, ply + 1);
                self.pv[ply].push(mv);
            }
            if score > best_score {
                best_score = score;
                best_move = mv;
                alpha = alpha.max(score);
            }
            if alpha >= beta {
                if pruning::is_quiet(tree, tree_move) {
                    self.ordering.record_cutoff::<T>(mv, &moves[..index], depth, ply);
                }
                break;
            }
        }
        let bound = ScoreBound::of(best_score, original_alpha, beta);
        self.tt.store(TtEntry::new(key, best_move, depth, ply, best_score, bound));
        Ok(best_score)
    }

    /// Plays out captures and answers to checks, so that no score is taken in the middle of an exchange.
    fn quiescence(&mut self, tree: &T, ply: usize, quiescence_ply: u8, mut alpha: i32, beta: i32) -> i32 {
        self.meter.spend(1);
        let must_evade = quiescence_ply < params::QUIESCENCE_EVASION_PLIES && tree.in_check();
        let stand_pat = if must_evade { -MATE } else { self.static_eval(tree) };
        if quiescence_ply >= params::QUIESCENCE_PLIES || (stand_pat >= beta && (self.eval.can_pass)(tree)) {
            return stand_pat;
        }
        // Generating only the captures is faster, but cannot tell a stalemate.
        let captures_only = self.plan.selective && !must_evade && (self.eval.can_pass)(tree);
        let mut moves = if captures_only { tree.noisy_moves() } else { tree.legal_moves() };
        if moves.is_empty() && !captures_only {
            return no_move_score(tree, ply);
        }
        let mut kept = 0;
        for index in 0..moves.len() {
            if must_evade || self.may_raise_alpha(tree, moves[index], stand_pat, alpha) {
                moves.swap(kept, index);
                kept += 1;
            }
        }
        moves[..kept].sort_unstable_by_key(|&tree_move| -mvv_lva(tree, tree_move, material_gain(tree, tree_move)));
        let mut best_score = stand_pat;
        for &tree_move in &moves[..kept] {
            alpha = alpha.max(best_score);
            if alpha >= beta {
                break;
            }
            let score = -self.quiescence(&tree.after(tree_move), ply + 1, quiescence_ply + 1, -beta, -alpha);
            best_score = best_score.max(score);
        }
        best_score
    }

    /// Whether a move wins material and passes delta pruning and, in a selective search, static exchange evaluation.
    #[inline]
    fn may_raise_alpha(&self, tree: &T, tree_move: T::TreeMove, stand_pat: i32, alpha: i32) -> bool {
        let gain = material_gain(tree, tree_move);
        // In an ending, a capture that makes a basic draw is worth far more than what it takes.
        let is_futile = self.plan.evaluator != Evaluator::Endgame && stand_pat + gain + params::DELTA_MARGIN <= alpha;
        if gain <= 0 || is_futile {
            return false;
        }
        !(self.plan.selective && tree.has_negative_see(tree_move))
    }

    #[inline]
    fn static_eval(&mut self, tree: &T) -> i32 {
        let evaluate = self.eval.evaluate;
        match &mut self.eval_cache {
            Some(cache) => cache.get_or_insert_with(tree.key(), || evaluate(tree)),
            None => evaluate(tree),
        }
    }
}
