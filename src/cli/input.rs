//! What the commands read: files, lines of standard input and links.

use super::output::Output;
use crate::i18n::{Msg, say};
use crate::notation::{ChosenEncoding, TextReader};
use crate::trainer::Destination;
use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

/// How many bytes past its limit a line is kept, so that its reader can still tell that it is too long.
const LINE_SLACK: u64 = 8;

pub struct InputFile {
    pub reader: Box<dyn Read>,
    /// In bytes; 0 for standard input.
    pub length: u64,
}

/// Opens a file, or for `-` standard input. `None` if it cannot, and then `out` has the error.
pub fn open_file(path: &Path, out: &mut Output) -> Option<InputFile> {
    match try_open_file(path) {
        Ok(file) => Some(file),
        Err(error) => {
            let cause = say!(out.texts, Msg::PgnIo, text = error.to_string());
            out.error(&say!(out.texts, Msg::FaultAt, place = path.display().to_string(), cause = cause));
            None
        }
    }
}

fn try_open_file(path: &Path) -> std::io::Result<InputFile> {
    if path == Path::new("-") {
        return Ok(InputFile { reader: Box::new(std::io::stdin()), length: 0 });
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok(InputFile { reader: Box::new(file), length })
}

/// The lines of standard input as they come, each cut short a little past the longest that is allowed.
pub fn input_lines(longest: usize, encoding: ChosenEncoding) -> impl Iterator<Item = String> {
    let mut stdin = TextReader::live(std::io::stdin().lock(), encoding);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = (&mut stdin).take(longest as u64 + LINE_SLACK).read_until(b'\n', &mut line).ok()?;
        if length == 0 {
            return None;
        }
        if line.last() != Some(&b'\n') {
            stdin.skip_until(b'\n').ok()?;
        }
        Some(String::from_utf8_lossy(&line).trim_end_matches('\n').to_owned())
    })
}

/// Reads a link of the site or the path of a file.
pub fn read_link(text: &str) -> Result<Destination, Msg> {
    if Path::new(text).is_file() {
        return Ok(Destination::File(text.into()));
    }
    let destination = Destination::of_link(text);
    let is_bare_address = text.starts_with("http") && !text.contains('#');
    if destination == Destination::Resume && !is_bare_address {
        return Err(Msg::LinkUnknown);
    }
    Ok(destination)
}
