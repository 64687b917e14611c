//! The large files of `assets` that a newcomer's first frame does not need: puzzles, openings and the move model.
//!
//! A desktop's program has them embedded. The site fetches them as one pack, and `assets/web/bulk.js` is the other half.
//! Until that has arrived, the window holds back every order that could lead to one of them.

/// A function that gives the bytes of a file, by its path in `assets`.
macro_rules! asset {
    ($($part:expr),+) => {{
        #[cfg(not(target_arch = "wasm32"))]
        let read: $crate::bulk::File = || include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $($part),+));
        #[cfg(target_arch = "wasm32")]
        let read: $crate::bulk::File = || $crate::bulk::page::file(concat!($($part),+)).leak();
        read
    }};
}
pub(crate) use asset;

/// Each is to be called once, and what it gives kept.
pub type File = fn() -> &'static [u8];

pub fn text(file: File) -> &'static str {
    str::from_utf8(file()).unwrap_or_default()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn has_arrived() -> bool {
    true
}

#[cfg(target_arch = "wasm32")]
pub use page::has_arrived;

#[cfg(target_arch = "wasm32")]
pub mod page {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(js_namespace = bulk)]
    extern "C" {
        #[wasm_bindgen(js_name = hasArrived)]
        pub fn has_arrived() -> bool;
        pub fn file(path: &str) -> Vec<u8>;
        /// Covers the page until it has arrived.
        pub fn wait();
    }
}
