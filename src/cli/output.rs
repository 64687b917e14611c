//! Results as text or as JSON lines, and the exit status.

use crate::i18n::Texts;
use crate::notation::{ChosenEncoding, is_unprintable};
use crate::rules::{Move, Rules};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{BufWriter, ErrorKind, Stdout, Write};
use std::process::ExitCode;

const ASCII_DELETE: u8 = 0x7F;
const MOST_STARS: u8 = 3;

pub struct Output {
    pub texts: Texts,
    pub json: bool,
    /// The encoding of the files and lines that are read.
    pub encoding: ChosenEncoding,
    stdout: BufWriter<Stdout>,
    failed: bool,
    bar: ProgressBar,
}

impl Output {
    pub fn new(json: bool, texts: Texts, encoding: ChosenEncoding) -> Output {
        Output {
            texts,
            json,
            encoding,
            stdout: BufWriter::new(std::io::stdout()),
            failed: false,
            bar: ProgressBar::hidden(),
        }
    }

    /// A reader that has gone away, as `head` does, ends the program quietly.
    fn exit_on_error(&self, outcome: std::io::Result<()>) {
        let Err(error) = outcome else { return };
        if error.kind() == ErrorKind::BrokenPipe {
            std::process::exit(i32::from(self.failed));
        }
        self.remark(&error.to_string());
        std::process::exit(1);
    }

    pub fn print(&mut self, text: &str) {
        let outcome = self.stdout.write_all(text.as_bytes());
        self.exit_on_error(outcome);
    }

    /// Control characters in a file's own text never reach the terminal.
    pub fn line(&mut self, text: &str) {
        self.print(&(text.replace(|c| is_unprintable(c) && c != '\n', " ") + "\n"));
    }

    /// One result: `object` with `--json`, and otherwise `text`.
    pub fn item(&mut self, object: impl Serialize, text: impl FnOnce(&Texts) -> String) {
        if self.json {
            self.object(&object);
        } else {
            self.line(&text(&self.texts));
        }
    }

    fn object(&mut self, object: &impl Serialize) {
        let mut text = serde_json::to_string(object).unwrap_or_default();
        // JSON itself escapes only the control characters below the space.
        if text.bytes().any(|byte| byte >= ASCII_DELETE) {
            text = escape_unprintable(&text);
        }
        self.print(&(text + "\n"));
    }

    /// Reports a bad item in place of its result, and makes the exit status 1.
    pub fn error(&mut self, cause: &str) {
        self.error_at(cause, json!({}));
    }

    /// As `error`. `place` is an object of further fields for `--json`.
    pub fn error_at(&mut self, cause: &str, mut place: Value) {
        if self.json {
            place["error"] = json!(cause);
            self.object(&place);
        } else {
            self.flush();
            self.remark(cause);
        }
        self.failed = true;
    }

    /// Writes to standard error.
    pub fn remark(&self, text: &str) {
        self.bar.suspend(|| {
            let _ = writeln!(std::io::stderr(), "{}", text.replace(is_unprintable, " "));
        });
    }

    pub fn remarks(&self, texts: &[String]) {
        for text in texts {
            self.remark(text);
        }
    }

    pub fn flush(&mut self) {
        let outcome = self.stdout.flush();
        self.exit_on_error(outcome);
    }

    /// Shown only on a terminal.
    pub fn progress_bar(&mut self, length: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        self.bar = ProgressBar::new(length).with_style(style);
        self.bar.clone()
    }

    pub fn finish(mut self) -> ExitCode {
        self.bar.finish_and_clear();
        self.flush();
        ExitCode::from(u8::from(self.failed))
    }
}

fn escape_unprintable(json: &str) -> String {
    let mut escaped = String::new();
    for character in json.chars() {
        if is_unprintable(character) {
            escaped += &format!("\\u{:04x}", character as u32);
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// "★★☆"
pub fn stars(count: u8) -> String {
    (0..MOST_STARS).map(|index| if index < count { '★' } else { '☆' }).collect()
}

pub fn move_names(rules: Rules, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.name(rules)).collect()
}

pub fn tenths(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0
}
