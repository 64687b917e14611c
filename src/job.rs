//! Work that may wait for a disk. On the desktop it runs on a thread of its own. A browser has its files in memory, so
//! there it is done at once.

use std::sync::mpsc::{Receiver, channel};

/// `Send`, where there are threads.
#[cfg(not(target_arch = "wasm32"))]
pub trait MaybeSend: Send {}
#[cfg(not(target_arch = "wasm32"))]
impl<T: Send> MaybeSend for T {}

#[cfg(target_arch = "wasm32")]
pub trait MaybeSend {}
#[cfg(target_arch = "wasm32")]
impl<T> MaybeSend for T {}

/// Dropping a job does not stop it.
pub struct Job<T> {
    result: Receiver<T>,
}

impl<T: MaybeSend + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + MaybeSend + 'static) -> Job<T> {
        let (sender, result) = channel();
        let run = move || {
            let _ = sender.send(work());
        };
        #[cfg(not(target_arch = "wasm32"))]
        std::thread::spawn(run);
        #[cfg(target_arch = "wasm32")]
        run();
        Job { result }
    }

    /// Gives the result once, when it is there. The short wait keeps a caller that only polls from spinning.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn poll(&self) -> Option<T> {
        self.result.recv_timeout(std::time::Duration::from_micros(500)).ok()
    }

    #[cfg(target_arch = "wasm32")]
    pub fn poll(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// For use within a search's task, which is paused until the result is there.
    pub async fn finished(self) -> T {
        std::future::poll_fn(|_| self.poll().map_or(std::task::Poll::Pending, std::task::Poll::Ready)).await
    }
}
