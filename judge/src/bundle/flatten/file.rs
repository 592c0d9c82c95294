//! One file while it is being edited.

use super::cfg::Switches;
use crate::bundle::package::{Package, Treatment};
use crate::bundle::text::{Edits, Text};
use crate::bundle::tokens::Token;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// What the files of a crate have in common.
pub struct Context<'a> {
    pub package: &'a Package,
    pub switches: Switches,
    pub is_solution: bool,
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
    pub tokens: &'a [Token],
    pub folders: Folders,
    pub edits: Edits<'a>,
    /// The starts and ends of what has been removed or replaced whole, and needs no second look.
    pub gone: BTreeMap<usize, usize>,
    pub inclusions: Vec<Inclusion>,
    pub failure: Option<anyhow::Error>,
}

impl File<'_> {
    pub fn pass_over(&mut self, range: &Range<usize>) {
        if !self.is_gone(range) {
            while let Some((&inner, _)) = self.gone.range(range.clone()).next() {
                self.gone.remove(&inner);
            }
            self.gone.insert(range.start, range.end);
        }
    }

    pub fn is_gone(&self, range: &Range<usize>) -> bool {
        let last = self.gone.range(..=range.start).next_back();
        last.is_some_and(|(_, &end)| range.end <= end)
    }

    pub fn replace(&mut self, range: Range<usize>, with: impl Into<Text>) {
        self.pass_over(&range);
        self.edits.replace(range, with);
    }

    pub fn remove(&mut self, range: Range<usize>) {
        self.pass_over(&range);
        if self.context.is_solution {
            self.edits.remove(range);
        } else {
            self.edits.remove_with_comments(range);
        }
    }
}

/// Another file that belongs in this one.
pub struct Inclusion {
    pub path: PathBuf,
    pub folders: Folders,
    pub place: Box<Placement>,
}

/// Puts a flattened file where it belongs.
pub type Placement = dyn FnOnce(Text, &mut Edits);

/// Where the modules that are declared at some point of a file are looked for.
#[derive(Clone)]
pub struct Folders {
    /// What `#[path]` is relative to.
    pub explicit: PathBuf,
    /// Where `NAME.rs` and `NAME/mod.rs` are. In `foo.rs` this is `foo/`.
    pub implicit: PathBuf,
    /// Whether the file came by `include!`, and so may be an expression.
    pub is_included: bool,
    /// The module's path within its crate, such as `::a::b`.
    pub module: String,
}

impl Folders {
    /// For a file whose modules stand beside it: a crate's root, `mod.rs` or a `#[path]`.
    pub fn of_root(file: &Path) -> Self {
        Self::inside(file.parent().unwrap_or(file).to_owned())
    }

    pub fn of_included(&self, file: &Path) -> Self {
        Self {
            is_included: true,
            module: self.module.clone(),
            ..Self::of_root(file)
        }
    }

    pub fn inside(folder: PathBuf) -> Self {
        Self {
            explicit: folder.clone(),
            implicit: folder,
            is_included: false,
            module: String::new(),
        }
    }
}
