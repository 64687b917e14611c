//! Reviews games on every core, each thread with an engine of its own.

use crate::coach::{Coach, Review};
use crate::engine::{Engine, EngineChoice, EngineFault};
use crate::rules::Game;
use crate::search;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

pub struct FinishedReview {
    pub review: Review,
    /// Why the built-in search took over during it.
    pub fault: Option<EngineFault>,
}

struct ReviewOrder {
    game: Game,
    reply: Sender<FinishedReview>,
}

pub struct ReviewPool {
    orders: Option<Sender<ReviewOrder>>,
    threads: Vec<JoinHandle<()>>,
}

fn work(orders: &Mutex<Receiver<ReviewOrder>>, choice: EngineChoice) {
    let coach = Coach::of_strangers(Engine::new(choice, None));
    let next_order = || orders.lock().ok()?.recv().ok();
    while let Some(ReviewOrder { game, reply }) = next_order() {
        let review = search::run(async |meter| Review::new(game, None).finish(&coach, meter).await);
        let _ = reply.send(FinishedReview { review, fault: coach.engine.take_fault() });
    }
}

impl ReviewPool {
    /// An engine is started only once its thread has a game.
    pub fn new(choice: &EngineChoice) -> ReviewPool {
        let (orders, queue) = channel();
        let queue = Arc::new(Mutex::new(queue));
        let spawn = |_| {
            let queue = Arc::clone(&queue);
            let choice = choice.clone();
            std::thread::spawn(move || work(&queue, choice))
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        ReviewPool { orders: Some(orders), threads: (0..cores).map(spawn).collect() }
    }

    pub fn size(&self) -> usize {
        self.threads.len()
    }

    pub fn review(&self, game: Game) -> Receiver<FinishedReview> {
        let (reply, finished) = channel();
        if let Some(orders) = &self.orders {
            let _ = orders.send(ReviewOrder { game, reply });
        }
        finished
    }
}

impl Drop for ReviewPool {
    fn drop(&mut self) {
        self.orders = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
