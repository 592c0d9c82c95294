//! Which pruning rules a program has, so that a misspelt one is an error.
//!
//! Each `shared::rule!` leaves its name in the binary. A program that reads `JUDGE_OFF` by
//! itself declares nothing, so its text is searched for the name.

use super::draft::Draft;
use super::source::Source;
use crate::files::inspect;
use crate::process::{OFF_VARIABLE, Program};
use crate::sort;
use crate::terminal::printable;
use anyhow::{Result, bail, ensure};
use memchr::memmem;
use std::path::Path;

/// In a binary this is followed by `LINE NAME` and a zero byte. `shared::rule!` writes it.
const MARK: &[u8] = b"\0JUDGE_RULE ";
const LARGEST_FILE: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct OffArgs {
    /// Switch these pruning rules off. The solution gets them in JUDGE_OFF
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    pub off: Vec<String>,
}

impl OffArgs {
    pub fn add_to(&self, draft: Draft) -> Draft {
        let off = self.off.clone();
        Draft { off, ..draft }
    }
}

pub(super) fn without(program: Program, rules: &[String]) -> Program {
    match rules {
        [] => program,
        _ => program.with_rules_off(rules),
    }
}

/// The warning for a `rule` that [`check`] could not find.
pub(super) fn doubt(source: &Source, rule: &str) -> String {
    format!(
        "{rule:?} may be misspelt: the judge cannot see that {} has such a rule",
        source.name
    )
}

/// The rules that the `rule!` calls of `program` name, in the order of their lines.
pub fn declared(program: &Program) -> Vec<String> {
    let binary = inspect::start_of(program.executable(), LARGEST_FILE);
    let read = |start: usize| -> Option<(u32, &str)> {
        let rest = &binary[start + MARK.len()..];
        let text = str::from_utf8(&rest[..memchr::memchr(0, rest)?]).ok()?;
        let (line, name) = text.split_once(' ')?;
        Some((line.parse().ok()?, name))
    };
    let mut calls: Vec<(u32, &str)> = memmem::find_iter(&binary, MARK).filter_map(read).collect();
    sort::ascending(&mut calls);
    let mut names: Vec<String> = Vec::new();
    for (_, name) in calls {
        if !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    names
}

/// Refuses any of `names` that is no rule of the solution. Returns those of which that cannot be
/// told, as when the program is a binary from elsewhere.
pub fn check(source: &Source, program: &Program, names: &[String]) -> Result<Vec<String>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    for (index, name) in names.iter().enumerate() {
        ensure!(
            !name.is_empty() && !name.contains(char::is_whitespace),
            "{name:?} cannot name a rule: part the names by commas alone"
        );
        ensure!(
            !names[..index].contains(name),
            "the rule {name:?} is there twice"
        );
    }
    let (solution, declared) = (&source.name, declared(program));
    if !declared.is_empty() {
        return match names.iter().find(|name| !declared.contains(name)) {
            Some(name) => bail!(
                "{solution} has no rule {name:?}{}\nIts rules are {}",
                printable::suggestion(name, declared.iter().map(String::as_str)),
                declared.join(", ")
            ),
            None => Ok(Vec::new()),
        };
    }
    let read = |file: &Path| inspect::start_of(file, LARGEST_FILE);
    let words = program.words().skip(1);
    let mut parts: Vec<Vec<u8>> = words.map(|word| word.as_encoded_bytes().into()).collect();
    parts.extend(source.outside_files().iter().map(|file| read(file)));
    parts.extend(source.file().map(read));
    parts.push(read(program.executable()));
    let is_text = |part: &[u8]| !part.contains(&0);
    let reads_variable = |part: &[u8]| memmem::find(part, OFF_VARIABLE.as_bytes()).is_some();
    let is_reading = parts.iter().any(|part| reads_variable(part));
    let is_built_here = source.file().is_some();
    ensure!(
        is_reading || !is_built_here,
        "{solution} has no rules to switch: guard each with shared::rule!(\"name\"), or read {OFF_VARIABLE}"
    );
    let is_named = |name: &str| {
        parts.iter().any(|part| match is_text(part) {
            true => has_word(part, name),
            // A compiler packs strings with nothing between them.
            false => !is_built_here && memmem::find(part, name.as_bytes()).is_some(),
        })
    };
    let unseen = names.iter().filter(|name| !(is_reading && is_named(name)));
    let unseen: Vec<String> = unseen.cloned().collect();
    let is_readable = is_built_here || parts.iter().any(|it| is_text(it) && reads_variable(it));
    match unseen.first() {
        Some(name) if is_readable => {
            bail!("{solution} has no rule {name:?}: that name is nowhere in its source")
        }
        _ => Ok(unseen),
    }
}

fn has_word(text: &[u8], word: &str) -> bool {
    let joins = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    memmem::find_iter(text, word).any(|start| {
        !text[..start].last().is_some_and(joins) && !text.get(start + word.len()).is_some_and(joins)
    })
}
