//! One file while it is being edited.

use super::cfg::Switches;
use crate::bundle::package::{Package, Treatment};
use crate::bundle::text::{Edits, Text};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// What the files of a crate have in common.
pub struct Context<'a> {
    pub package: &'a Package,
    pub is_solution: bool,
    pub is_submission: bool,
    /// The oldest that the bundle may be compiled in.
    pub site_edition: u16,
    pub workspace: &'a Path,
}

impl Context<'_> {
    pub fn name_of(&self, path: &Path) -> String {
        let folder = Path::new(&self.package.environment["CARGO_MANIFEST_DIR"]);
        let base = match (self.package.treatment, folder.parent()) {
            (Treatment::Vendored, Some(cache)) => cache,
            _ => self.workspace,
        };
        path.strip_prefix(base)
            .unwrap_or(path)
            .display()
            .to_string()
    }
}

pub struct File<'a> {
    pub context: &'a Context<'a>,
    /// Those at the place that is being edited.
    pub switches: Switches,
    pub text: &'a Text,
    pub path: &'a Path,
    /// This file and those around it.
    pub open: &'a [PathBuf],
    pub folders: Folders,
    pub edits: Edits<'a>,
}

impl File<'_> {
    pub fn remove(&mut self, range: Range<usize>) {
        if self.context.is_solution {
            self.edits.remove(range);
        } else {
            self.edits.remove_with_comments(range);
        }
    }
}

/// Where the modules that are declared at some point of a file are looked for.
#[derive(Clone)]
pub struct Folders {
    /// What `#[path]` is relative to.
    pub explicit: PathBuf,
    /// Where `NAME.rs` and `NAME/mod.rs` are. In `foo.rs` this is `foo/`.
    pub implicit: PathBuf,
    /// The module's path within its crate, such as `::a::b`.
    pub module: String,
}

impl Folders {
    /// For a file whose modules stand beside it: a crate's root, `mod.rs` or a `#[path]`.
    pub fn of_root(file: &Path, module: &str) -> Self {
        Self::inside(file.parent().unwrap_or(file), module)
    }

    pub fn inside(folder: &Path, module: &str) -> Self {
        Self {
            explicit: folder.into(),
            implicit: folder.into(),
            module: module.into(),
        }
    }
}
