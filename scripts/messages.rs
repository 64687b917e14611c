//! The build script. It writes `i18n::Msg`, which has a variant for each message of the English locale, so that the
//! compiler reports a message that is missing or unused.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const LOCALE: &str = "assets/locales/en.ftl";

/// The builds in which a message may go unused, by the comment that stands directly above it. Most are used on a Linux
/// or macOS desktop, and any other build leaves some of them out.
fn unused_in(line_above: &str) -> &'static str {
    match line_above {
        "# Browser only" => r#"not(target_arch = "wasm32")"#,
        "# Without the window only" => r#"feature = "app""#,
        _ => r#"any(target_arch = "wasm32", not(feature = "app"), windows)"#,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={LOCALE}");
    println!("cargo::rerun-if-changed=scripts/messages.rs");
    let locale = fs::read_to_string(LOCALE)?;
    let folder = env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?;
    fs::write(Path::new(&folder).join("messages.rs"), source_of_enum(&locale))?;
    Ok(())
}

fn source_of_enum(locale: &str) -> String {
    let mut variants = String::new();
    let mut arms = String::new();
    let mut line_above = "";
    for line in locale.lines() {
        if let Some(id) = message_id(line) {
            let name = pascal_case(id);
            let builds = unused_in(line_above);
            variants += &format!("    #[cfg_attr({builds}, allow(dead_code))]\n    {name},\n");
            arms += &format!("            Msg::{name} => {id:?},\n");
        }
        line_above = line;
    }
    format!(
        "/// A message of `{LOCALE}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Msg {{
{variants}}}

impl Msg {{
    pub fn id(self) -> &'static str {{
        match self {{
{arms}        }}
    }}
}}
"
    )
}

/// In Fluent only a message's first line starts with a letter.
fn message_id(line: &str) -> Option<&str> {
    if !line.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let (id, _) = line.split_once('=')?;
    Some(id.trim_end())
}

fn pascal_case(id: &str) -> String {
    let mut name = String::new();
    for word in id.split('-') {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.push_str(letters.as_str());
    }
    name
}
