//! The output of [`cargo metadata`](https://doc.rust-lang.org/cargo/commands/cargo-metadata.html).

use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    /// None under `--no-deps`.
    resolve: Option<Resolve>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
}

impl Metadata {
    /// Every binary and example, with its package.
    pub fn programs(&self) -> impl Iterator<Item = (&Package, &Target)> {
        self.packages.iter().flat_map(|package| {
            let programs = package.targets.iter().filter(|it| it.is_program());
            programs.map(move |target| (package, target))
        })
    }

    /// The binary or the example whose root file is `source`.
    pub fn program_at(&self, source: &Path) -> Result<(&Package, &Target)> {
        let found = self.programs().find(|(_, it)| it.src_path == source);
        found.with_context(|| format!("Cargo knows no binary at {}", source.display()))
    }

    /// The packages that `package` depends on.
    pub fn edges_from(&self, package: &Package) -> Vec<(&Edge, &Package)> {
        let mut nodes = self.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let node = nodes.find(|node| node.id == package.id);
        let with_end = |edge| Some((edge, self.end_of(edge)?));
        let edges = node.map_or(&[][..], |node| &node.deps);
        edges.iter().filter_map(with_end).collect()
    }

    fn end_of(&self, edge: &Edge) -> Option<&Package> {
        self.packages.iter().find(|package| package.id == edge.pkg)
    }
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    /// None for a package in the user's own folders.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub features: HashMap<String, Vec<String>>,
    /// The C library that it links.
    pub links: Option<String>,
    pub license: Option<String>,
    pub repository: Option<String>,
    /// The manifest's table for other tools.
    #[serde(default)]
    pub metadata: serde_json::Value,
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    pub fn is_from_crates_io(&self) -> bool {
        self.source.as_deref() == Some("registry+https://github.com/rust-lang/crates.io-index")
    }
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
}

impl Target {
    fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }

    pub fn is_bin(&self) -> bool {
        self.is("bin")
    }

    pub fn is_example(&self) -> bool {
        self.is("example")
    }

    pub fn is_program(&self) -> bool {
        self.is_bin() || self.is_example()
    }

    pub fn is_proc_macro(&self) -> bool {
        self.is("proc-macro")
    }

    /// Whether other Rust code can use it.
    pub fn is_library(&self) -> bool {
        self.is("lib") || self.is("rlib") || self.is_proc_macro()
    }

    pub fn is_custom_build(&self) -> bool {
        self.is("custom-build")
    }
}

/// What a manifest asks for. Its hash tells whether two manifests ask for the same.
#[derive(Deserialize, Hash)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    /// `dev` or `build`, and none for the code itself.
    pub kind: Option<String>,
    /// The platforms that it is for, if not all.
    pub target: Option<String>,
    pub optional: bool,
    pub features: Vec<String>,
    uses_default_features: bool,
    pub path: Option<PathBuf>,
    source: Option<String>,
    req: String,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

/// A dependency as Cargo has resolved it.
#[derive(Deserialize)]
pub struct Edge {
    /// What the code calls the crate.
    pub name: String,
    pkg: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    /// As in a [`Dependency`].
    kind: Option<String>,
}

impl Edge {
    pub fn is_linked_into(&self, target: &Target) -> bool {
        self.dep_kinds.iter().any(|it| match it.kind.as_deref() {
            Some(kind) => kind == "dev" && target.is_example(),
            None => true,
        })
    }
}
