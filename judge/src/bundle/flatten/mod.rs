//! Turning one crate's files into one text, without its tests and the features that are off.

mod attributes;
mod branches;
pub mod cfg;
mod editions;
mod file;
mod includes;
mod modules;
mod walk;

use super::lexer::lex;
use super::package::{Package, Request, Treatment};
use super::stand_ins;
use super::text::{Edits, Refusal, Text};
use anyhow::Result;
use file::{Context, File, Folders};
use std::path::{Path, PathBuf};

/// The crate `package` as one text. A solution keeps its documentation and a library does not.
pub fn flatten(request: &Request, package: &Package, is_solution: bool) -> Result<Text> {
    let context = Context {
        package,
        is_solution,
        is_submission: !request.is_whole,
        site_edition: request.editions[0],
        workspace: request.workspace,
    };
    let (root, folders) = (&package.root, Folders::of_root(&package.root, ""));
    let text = match stand_ins::source(package) {
        Some(source) => context.edit(&Text::of_file(&package.name, source), root, folders, &[])?,
        None => context.read(root, folders, &[])?,
    };
    Ok(text.unwrap_or_default())
}

impl Context<'_> {
    /// `None` if the file switches itself off with `#![cfg(…)]`. `outer` are the files around it.
    fn read(&self, path: &Path, folders: Folders, outer: &[PathBuf]) -> Result<Option<Text>> {
        let name = self.name_of(path);
        let unreadable = |error| Refusal(format!("cannot read {name}: {error}"));
        let identity = path.canonicalize().map_err(unreadable)?;
        if outer.contains(&identity) {
            return Err(Refusal(format!("{name} includes itself")).into());
        }
        let content = std::fs::read_to_string(path).map_err(unreadable)?;
        let text = Text::of_file(&name, as_rustc_reads(&content));
        self.edit(&text, path, folders, &[outer, &[identity]].concat())
    }

    fn edit(
        &self,
        text: &Text,
        path: &Path,
        folders: Folders,
        open: &[PathBuf],
    ) -> Result<Option<Text>> {
        let tokens = lex(text)?;
        let mut file = File {
            context: self,
            switches: cfg::Switches {
                bundled: true,
                submission: self.is_submission,
                ..cfg::Switches::of(self.package)
            },
            text,
            path,
            open,
            folders,
            edits: Edits::new(text),
        };
        if file.is_switched_off(&tokens, true) {
            return Ok(None);
        }
        file.edit_list(&tokens, walk::Within::Body)?;
        if self.package.edition == 2015 && self.package.treatment != Treatment::StandIn {
            editions::modernise(&tokens, &mut file.edits);
        }
        Ok(Some(file.edits.apply()))
    }
}

/// The compiler skips a byte-order mark and a `#!` line, and reads CRLF as LF, in strings too.
fn as_rustc_reads(content: &str) -> String {
    let mut content = content.trim_start_matches('\u{feff}');
    if content
        .strip_prefix("#!")
        .is_some_and(|rest| !rest.trim_start().starts_with('['))
    {
        content = &content[content.find('\n').unwrap_or(content.len())..];
    }
    content.replace("\r\n", "\n")
}
