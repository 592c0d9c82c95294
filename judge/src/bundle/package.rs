//! What the bundler is told.

use crate::toolchain::{BuildScript, Diagnostic};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The solution, then the crates that it may use.
    pub packages: &'a [Package],
    /// The site's name, for messages.
    pub site: &'a str,
    /// Those that the site has, in rising order.
    pub editions: &'a [u16],
    /// The folder to which messages' file names are relative.
    pub workspace: &'a Path,
    /// Whether to keep what serves only local use.
    pub is_whole: bool,
    /// In bytes.
    pub size_limit: usize,
    pub minifying: Minifying,
    pub check: &'a Check<'a>,
    /// Runs the build script of the package of this index.
    pub build_script: &'a (dyn Fn(usize) -> Result<BuildScript> + Sync),
}

/// Has the compiler check crates in the given order. They may use the packages of these indices.
pub type Check<'a> = dyn Fn(&[Unit], &[usize]) -> Result<Checked> + Sync + 'a;

/// A crate to check, in a file that is named for its package's index.
pub struct Unit {
    pub package: usize,
    pub source: String,
    pub edition: u16,
    pub flags: Vec<String>,
    /// It is checked once with each of these flags, and all at once.
    pub shares: Vec<String>,
}

pub struct Checked {
    pub compiled: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The LLVM IR of each crate whose flags ask for it.
    pub ir: Vec<String>,
    /// The conditions that held, as `--print cfg` writes them.
    pub conditions: BTreeSet<String>,
}

#[derive(Clone, Copy)]
pub enum Minifying {
    Never,
    IfNeeded,
    Always,
}

/// What the bundle does about a crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    /// The solution itself, or a library of the user's.
    Own,
    /// Someone else's code, inlined with a licence notice.
    Vendored,
    /// Replaced by code of ours, unless that lacks something.
    StandIn,
    /// The site has it.
    OnSite,
    /// The site lacks it, and it cannot be inlined. The text says why, and what to do instead.
    Unavailable(&'static str),
}

impl Treatment {
    /// Whether its code is someone else's.
    pub fn is_external(self) -> bool {
        !matches!(self, Self::Own | Self::StandIn)
    }

    pub fn is_inlined(self) -> bool {
        matches!(self, Self::Own | Self::Vendored | Self::StandIn)
    }
}

/// One crate: the solution's binary or a library.
#[derive(Clone)]
pub struct Package {
    /// How Cargo tells it from other versions.
    pub id: String,
    pub name: String,
    /// The name by which code knows it, unless a manifest renames it.
    pub crate_name: String,
    pub root: PathBuf,
    pub edition: u16,
    pub treatment: Treatment,
    /// Whether all of it goes in, if any does.
    pub is_unpruned: bool,
    pub features: BTreeSet<String>,
    pub has_build_script: bool,
    /// Those that its build script sets, as `--cfg` takes them.
    pub conditions: BTreeSet<String>,
    /// The names of the crates that it may use, and their indices in the list of packages.
    pub dependencies: BTreeMap<String, usize>,
    /// What `env!` may ask for.
    pub environment: BTreeMap<String, String>,
}
