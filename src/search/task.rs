//! Work that runs in slices.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use web_time::{Duration, Instant};

/// The work ran out of its nodes, or was hurried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfTime;

/// Counts a task's nodes, and pauses it when its slice is used up.
#[derive(Clone, Default)]
pub struct Meter(Rc<Gauge>);

#[derive(Default)]
struct Gauge {
    spent: Cell<u64>,
    pause_at: Cell<u64>,
    hurried: Cell<bool>,
    /// The last slice ended in a wait for something outside.
    is_waiting: Cell<bool>,
}

impl Meter {
    pub fn spent(&self) -> u64 {
        self.0.spent.get()
    }

    /// The count at which `nodes` more will have been spent.
    pub fn deadline(&self, nodes: u64) -> u64 {
        self.spent().saturating_add(nodes)
    }

    #[inline]
    pub fn spend(&self, nodes: u64) {
        self.0.spent.set(self.spent() + nodes);
    }

    /// The place where work may pause, and learns whether to give up.
    #[inline]
    pub async fn tick(&self, nodes: u64, deadline: u64) -> Result<(), OutOfTime> {
        self.spend(nodes);
        std::future::poll_fn(|_| if self.spent() >= self.0.pause_at.get() { Poll::Pending } else { Poll::Ready(()) })
            .await;
        if self.0.hurried.get() || self.spent() >= deadline { Err(OutOfTime) } else { Ok(()) }
    }

    /// Pauses the task until `take` gives what another thread or program is working out.
    pub async fn wait_for<T>(&self, mut take: impl FnMut() -> Option<T>) -> T {
        std::future::poll_fn(|_| {
            let taken = take();
            self.0.is_waiting.set(taken.is_none());
            taken.map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }
}

/// Dropping a task cancels it, so an answer can never outlive the question.
pub struct SlicedTask<T> {
    meter: Meter,
    work: Pin<Box<dyn Future<Output = T>>>,
}

/// About a quarter of a millisecond.
const SLICE_NODES: u64 = 500;

impl<T> SlicedTask<T> {
    pub fn new<F: Future<Output = T> + 'static>(work: impl FnOnce(Meter) -> F) -> SlicedTask<T> {
        let meter = Meter::default();
        SlicedTask { work: Box::pin(work(meter.clone())), meter }
    }

    /// Gives the answer once; a finished task must not be run again.
    pub fn slice(&mut self, nodes: u64) -> Option<T> {
        poll(self.work.as_mut(), &self.meter, nodes)
    }

    /// Runs slices until the answer comes, the moment passes, or the task can only wait.
    pub fn run_until(&mut self, moment: Instant) -> Option<T> {
        loop {
            let answer = self.slice(SLICE_NODES);
            if answer.is_some() || self.meter.0.is_waiting.get() || Instant::now() >= moment {
                return answer;
            }
        }
    }

    /// Asks for the best answer there is so far.
    pub fn hurry(&self) {
        self.meter.0.hurried.set(true);
    }

    pub fn finish(mut self) -> T {
        loop {
            if let Some(answer) = self.slice(u64::MAX) {
                return answer;
            }
        }
    }

    pub fn finish_within(mut self, time: Duration) -> T {
        let Some(moment) = Instant::now().checked_add(time) else { return self.finish() };
        if let Some(answer) = self.run_until(moment) {
            return answer;
        }
        self.hurry();
        self.finish()
    }
}

fn poll<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>, meter: &Meter, nodes: u64) -> Option<T> {
    meter.0.pause_at.set(meter.deadline(nodes));
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(answer) => Some(answer),
        Poll::Pending => None,
    }
}

/// Runs work to its end at once, for callers that have no window to keep alive.
pub fn run<T>(work: impl AsyncFnOnce(&Meter) -> T) -> T {
    let meter = Meter::default();
    let mut work = std::pin::pin!(work(&meter));
    loop {
        if let Some(answer) = poll(work.as_mut(), &meter, u64::MAX) {
            return answer;
        }
    }
}
