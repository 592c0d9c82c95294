//! One file of a C or C++ solution and its own headers.
//!
//! Conditions are left to the site's compiler. So a header is written once, unless that was in a
//! branch which a later `#include` cannot count on.

use super::assembly::SIGNATURE;
use super::directives::{self, Directive};
use super::text::Refusal;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Headers without guards can multiply. No site takes this much.
const MOST_BYTES: usize = 16 << 20;

/// `folders` hold the headers that are the user's own, in the order of the compiler's search.
pub fn inline_headers(file: &Path, folders: &[PathBuf]) -> Result<String> {
    let mut inliner = Inliner {
        folders,
        home: file.with_file_name(""),
        output: String::new(),
        branches: vec![HashSet::new()],
        open: Vec::new(),
        guarded: Vec::new(),
    };
    inliner.write(file)?;
    Ok(format!("{}\n{SIGNATURE}.\n", inliner.output))
}

struct Inliner<'a> {
    folders: &'a [PathBuf],
    /// The folder to which messages' file names are relative.
    home: PathBuf,
    output: String,
    /// For the whole program and each open `#if`, the headers that need not be written again.
    branches: Vec<HashSet<PathBuf>>,
    open: Vec<PathBuf>,
    /// The headers whose `#pragma once` has become a guard.
    guarded: Vec<PathBuf>,
}

impl Inliner<'_> {
    fn write(&mut self, file: &Path) -> Result<()> {
        let shown = file.strip_prefix(&self.home).unwrap_or(file).display();
        let unreadable = |error| Refusal(format!("cannot read {shown}: {error}"));
        let identity = file.canonicalize().map_err(unreadable)?;
        if self.branches.iter().any(|done| done.contains(&identity)) {
            return Ok(());
        }
        if self.open.contains(&identity) || self.output.len() > MOST_BYTES {
            let reason = format!("{shown} is included again and again. Give it `#pragma once`");
            return Err(Refusal(reason).into());
        }
        let bytes = std::fs::read(file).map_err(unreadable)?;
        let text = String::from_utf8(bytes);
        let text = text.map_err(|_| Refusal(format!("{shown} is not in UTF-8. Save it so")))?;
        let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (directives, has_guard) = directives::scan(text);
        let is_once =
            |directive: &Directive| directive.name == "pragma" && directive.word() == "once";
        let has_pragma = directives.iter().any(is_once);
        let needs_guard =
            has_pragma && (self.branches.len() > 1 || self.guarded.contains(&identity));
        if needs_guard {
            let known = self.guarded.iter().position(|other| *other == identity);
            let number = known.unwrap_or(self.guarded.len());
            self.guarded
                .extend(known.is_none().then(|| identity.clone()));
            self.output +=
                &format!("#ifndef BUNDLED_HEADER_{number}\n#define BUNDLED_HEADER_{number}\n");
        }
        if let Some(done) = self.branches.last_mut().filter(|_| has_guard || has_pragma) {
            done.insert(identity.clone());
        }
        self.open.push(identity);
        let mut copied = 0;
        for directive in
            &directives[usize::from(has_guard)..directives.len() - usize::from(has_guard)]
        {
            let mut copy_up_to = |output: &mut String, start: usize, end: usize| {
                output.push_str(&text[std::mem::replace(&mut copied, end)..start]);
            };
            let (start, end) = (
                directive.start,
                directive.value_start + directive.value.len(),
            );
            match directive.name {
                "pragma" if is_once(directive) => copy_up_to(
                    &mut self.output,
                    start,
                    directive.value_start + "once".len(),
                ),
                "include" if directive.word() != "__FILE__" => {
                    let Some(name) = directives::header_name(directive.value) else {
                        let line = 1 + text[..start].matches('\n').count();
                        return Err(Refusal(format!(
                            "{shown}:{line}: a macro names this header. Write its name out"
                        ))
                        .into());
                    };
                    if let Some(header) = self.find(name, file) {
                        let is_last = text[directive.value_start + name.len()..].starts_with('\n');
                        copy_up_to(
                            &mut self.output,
                            start,
                            directive.value_start + name.len() + usize::from(is_last),
                        );
                        self.write(&header)?;
                    }
                }
                "if" | "elif" => {
                    for (at, word) in text[start..end].match_indices("__has_include") {
                        let rest = text[start + at + word.len()..].trim_start_matches([' ', '(']);
                        let name = directives::header_name(rest)
                            .filter(|it| self.find(it, file).is_some());
                        if let Some(closing) = name.and_then(|_| rest.find(')')) {
                            copy_up_to(
                                &mut self.output,
                                start + at,
                                text.len() - rest.len() + closing + 1,
                            );
                            self.output.push('1');
                        }
                    }
                }
                _ => {}
            }
            if directive.name.starts_with("el") || directive.name == "endif" {
                self.branches.truncate((self.branches.len() - 1).max(1));
            }
            if directive.name.starts_with("el") || directive.name.starts_with("if") {
                self.branches.push(HashSet::new());
            }
        }
        self.output += &text[copied..];
        if !self.output.ends_with('\n') {
            self.output.push('\n');
        }
        self.output += if needs_guard { "#endif\n" } else { "" };
        self.open.pop();
        Ok(())
    }

    /// The user's own header that `includer` means by `name`, which has its quotes or brackets.
    fn find(&self, name: &str, includer: &Path) -> Option<PathBuf> {
        let beside = name.starts_with('"').then(|| includer.with_file_name(""));
        let name = &name[1..name.len() - 1];
        // Those who lack GCC keep a copy of it, and every site has its own.
        let folders = beside
            .iter()
            .chain(self.folders)
            .filter(|_| name != "bits/stdc++.h");
        (folders.map(|folder| folder.join(name))).find(|file| file.is_file())
    }
}
