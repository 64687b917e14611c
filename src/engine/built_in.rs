//! Our own search as the judge: in the asker's slices or, for a desktop's window, on a thread.

use super::query::{EngineQuery, ScoredLine};
use crate::search::{Meter, Plan, on_stockfish_scale, think_among};

pub async fn search(queries: &[EngineQuery], meter: &Meter) -> Vec<ScoredLine> {
    let mut lines = Vec::new();
    for query in queries {
        let game = query.game_as_told();
        let plan = Plan::expert(game.position(), query.effort.nodes(), meter).await;
        let is_allowed = |mv| query.among.as_ref().is_none_or(|among| among.contains(&mv));
        let best = think_among(&game, &is_allowed, plan, meter, &mut |_| {}).await;
        let line = best.map(|best| ScoredLine { score: on_stockfish_scale(best.score), line: best.line });
        lines.push(line.unwrap_or_default());
    }
    lines
}

/// The thread stops as soon as the future is dropped.
#[cfg(not(target_arch = "wasm32"))]
pub async fn search_on_a_thread(queries: &[EngineQuery], alarm: &super::Alarm, meter: &Meter) -> Vec<ScoredLine> {
    use crate::search::SlicedTask;
    use std::sync::{Arc, OnceLock};
    const NODES_BETWEEN_LOOKS: u64 = 5_000;

    let result = Arc::new(OnceLock::new());
    let awaited = Arc::downgrade(&result);
    let queries = queries.to_vec();
    let alarm = alarm.clone();
    std::thread::spawn(move || {
        let mut task = SlicedTask::new(|meter| async move { search(&queries, &meter).await });
        while let Some(result) = awaited.upgrade() {
            if let Some(lines) = task.slice(NODES_BETWEEN_LOOKS) {
                result.get_or_init(|| lines);
                alarm.ring();
                return;
            }
        }
    });
    meter.wait_for(|| result.get().cloned()).await
}
