//! A browser's database. `assets/web/disk.js` is the other half.

use super::{Backlog, Disk};
use std::io;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = disk)]
extern "C" {
    fn read(name: &str) -> Option<String>;
    fn append(name: &str, text: &str);
    fn replace(name: &str, text: &str);
    fn list(folder: &str) -> Vec<String>;
    fn size(name: &str) -> u32;
    fn remove(name: &str);
    #[wasm_bindgen(js_name = loadFailure)]
    fn load_failure() -> Option<String>;
    #[wasm_bindgen(js_name = writeFailure)]
    fn write_failure() -> Option<String>;
    #[wasm_bindgen(js_name = isWriting)]
    fn is_writing() -> bool;
}

pub struct Browser;

/// Until the database has loaded, a file that seems to be missing may well be there.
fn require_loaded() -> io::Result<()> {
    match load_failure() {
        Some(cause) => Err(io::Error::other(cause)),
        None => Ok(()),
    }
}

impl Disk for Browser {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        require_loaded()?;
        Ok(read(name).map(String::into_bytes))
    }

    fn append(&self, name: &str, lines: &str) -> io::Result<()> {
        require_loaded()?;
        append(name, lines);
        Ok(())
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        require_loaded()?;
        replace(name, &String::from_utf8_lossy(bytes));
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        require_loaded()?;
        Ok(list(folder))
    }

    fn size(&self, name: &str) -> io::Result<u64> {
        require_loaded()?;
        Ok(size(name).into())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        require_loaded()?;
        remove(name);
        Ok(())
    }

    fn backlog(&self) -> Backlog {
        match write_failure() {
            Some(cause) => Backlog::Failed(cause),
            None if is_writing() => Backlog::Writing,
            None => Backlog::None,
        }
    }
}
