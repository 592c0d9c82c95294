//! What the bundler is told.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The solution, then the crates that it may use.
    pub packages: &'a [Package],
    /// The site's name, for messages.
    pub site: &'a str,
    /// The folder to which messages' file names are relative.
    pub workspace: &'a Path,
    /// Whether to keep what serves only local use.
    pub is_whole: bool,
}

/// What the bundle does about a crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    /// The solution itself, or a library of the user's.
    Own,
    /// Someone else's code, inlined with a licence notice.
    Vendored,
    /// Replaced by code of ours.
    StandIn,
    /// The site has it.
    OnSite,
    /// A crate that the site lacks and that cannot be inlined.
    Unavailable,
    /// Likewise, because it runs inside the compiler.
    ProceduralMacro,
}

impl Treatment {
    pub fn is_inlined(self) -> bool {
        matches!(self, Self::Own | Self::Vendored | Self::StandIn)
    }
}

/// One crate: the solution's binary or a library.
pub struct Package {
    /// How Cargo tells it from other versions.
    pub id: String,
    pub name: String,
    /// The name by which code knows it, unless a manifest renames it.
    pub crate_name: String,
    pub root: PathBuf,
    pub treatment: Treatment,
    pub features: BTreeSet<String>,
    /// The names of the crates that it may use, and their indices in the list of packages.
    pub dependencies: BTreeMap<String, usize>,
    /// What `env!` may ask for.
    pub environment: BTreeMap<&'static str, String>,
}
