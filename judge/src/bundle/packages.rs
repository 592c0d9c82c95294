//! The crates that a solution may use, from Cargo's metadata, and what becomes of each.

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, PackageId, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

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
    pub id: PackageId,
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

/// Cargo's description of the workspace in `folder`, with the dependencies' sources.
pub fn metadata(folder: &Path) -> Result<Metadata> {
    // Unfiltered, Cargo would download the crates of every other platform first.
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("-vV").current_dir(folder).output();
    let version = version.map(|output| output.stdout).unwrap_or_default();
    let version = String::from_utf8_lossy(&version);
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    let filter: Vec<_> = host
        .map(|host| format!("--filter-platform={host}"))
        .into_iter()
        .collect();
    let metadata = MetadataCommand::new()
        .current_dir(folder)
        .other_options(filter)
        .exec();
    metadata.context("cannot learn the workspace's crates from Cargo")
}

/// The binary whose root file is `source`, then every crate that it depends on.
///
/// Features are those of building the workspace, so that the bundle is the program that was
/// judged. The list in Cargo's metadata would add those that only tests ask for.
pub fn of_solution(metadata: &Metadata, source: &Path, site: &[String]) -> Result<Vec<Package>> {
    let (package, target) = (metadata.packages.iter())
        .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
        .find(|(_, target)| target.is_bin() && target.src_path == source)
        .with_context(|| format!("Cargo knows no binary at {}", source.display()))?;

    let mut graph = Graph {
        metadata,
        site,
        features: BTreeMap::new(),
        enabled: BTreeSet::new(),
        packages: Vec::new(),
    };
    for member in &metadata.workspace_members {
        graph.enable(&metadata[member], "default");
    }
    // `dependency?/feature` applies only once the dependency is on, which may come later.
    while graph.settle() {}

    graph.add(package, target);
    if let Some(library) = library_of(package) {
        let index = graph.add(package, library);
        graph.packages[0]
            .dependencies
            .insert(library.name.replace('-', "_"), index);
    }
    Ok(graph.packages)
}

struct Graph<'a> {
    metadata: &'a Metadata,
    site: &'a [String],
    features: BTreeMap<&'a PackageId, BTreeSet<String>>,
    /// The optional dependencies that are switched on, by their names in the manifest.
    enabled: BTreeSet<(&'a PackageId, String)>,
    packages: Vec<Package>,
}

type Edge<'a> = (&'a cargo_metadata::Dependency, &'a cargo_metadata::Package);

impl<'a> Graph<'a> {
    fn enable(&mut self, package: &'a cargo_metadata::Package, feature: &str) {
        let features = self.features.entry(&package.id).or_default();
        if package.features.contains_key(feature) {
            features.insert(feature.to_owned());
        }
    }

    /// Passes features on by one step, and tells whether anything changed.
    fn settle(&mut self) -> bool {
        let before = (self.features.clone(), self.enabled.len());
        for (&id, features) in &before.0 {
            let package = &self.metadata[id];
            let edges = self.edges(package);
            for &(dependency, target) in &edges {
                self.enable(
                    target,
                    if dependency.uses_default_features {
                        "default"
                    } else {
                        ""
                    },
                );
                dependency
                    .features
                    .iter()
                    .for_each(|feature| self.enable(target, feature));
            }
            for implied in features
                .iter()
                .flat_map(|feature| &package.features[feature])
            {
                if let Some(name) = implied.strip_prefix("dep:") {
                    self.enabled.insert((id, name.to_owned()));
                } else if let Some((name, feature)) = implied.split_once('/') {
                    if !name.ends_with('?') {
                        self.enabled.insert((id, name.to_owned()));
                        self.enable(package, name);
                    }
                    let named =
                        |edge: &&Edge| name_in_manifest(edge.0) == name.trim_end_matches('?');
                    edges
                        .iter()
                        .filter(named)
                        .for_each(|(_, target)| self.enable(target, feature));
                } else {
                    self.enable(package, implied);
                }
            }
        }
        before.0 != self.features || before.1 != self.enabled.len()
    }

    /// The ordinary dependencies of `package` that are switched on.
    fn edges(&self, package: &'a cargo_metadata::Package) -> Vec<Edge<'a>> {
        let nodes = self
            .metadata
            .resolve
            .iter()
            .flat_map(|resolve| &resolve.nodes);
        let resolved = nodes
            .filter(|node| node.id == package.id)
            .flat_map(|node| &node.dependencies);
        let resolved: Vec<_> = resolved.map(|id| &self.metadata[id]).collect();
        let edge = |dependency: &'a cargo_metadata::Dependency| {
            let key = (&package.id, name_in_manifest(dependency).to_owned());
            if dependency.kind != DependencyKind::Normal
                || (dependency.optional && !self.enabled.contains(&key))
            {
                return None;
            }
            let named = resolved
                .iter()
                .filter(|target| target.name == dependency.name);
            Some((
                dependency,
                *named.max_by_key(|target| dependency.req.matches(&target.version))?,
            ))
        };
        package.dependencies.iter().filter_map(edge).collect()
    }

    fn add(&mut self, package: &'a cargo_metadata::Package, target: &Target) -> usize {
        if let Some(index) = self
            .packages
            .iter()
            .position(|known| known.root == target.src_path)
        {
            return index;
        }
        let treatment = match package.name.as_str() {
            _ if target.is_bin() => Treatment::Own,
            name if self.site.iter().any(|known| known == name) => Treatment::OnSite,
            "itertools" | "proconio-derive" if package.source.is_some() => Treatment::StandIn,
            _ if target.is_proc_macro() => Treatment::ProceduralMacro,
            _ if package.source.is_none() => Treatment::Own,
            "proconio" => Treatment::Vendored,
            _ => Treatment::Unavailable,
        };
        let crate_name = target.name.replace('-', "_");
        let folder = package.manifest_path.parent().map(ToString::to_string);
        let index = self.packages.len();
        self.packages.push(Package {
            id: package.id.clone(),
            name: package.name.clone(),
            root: target.src_path.clone().into(),
            treatment,
            features: self.features.get(&package.id).cloned().unwrap_or_default(),
            dependencies: BTreeMap::new(),
            environment: BTreeMap::from([
                ("CARGO_CRATE_NAME", crate_name.clone()),
                ("CARGO_MANIFEST_DIR", folder.unwrap_or_default()),
                (
                    "CARGO_PKG_LICENSE",
                    package.license.clone().unwrap_or_default(),
                ),
                ("CARGO_PKG_NAME", package.name.clone()),
                ("CARGO_PKG_VERSION", package.version.to_string()),
            ]),
            crate_name,
        });
        if let Some(library) = library_of(package).filter(|_| target.is_bin()) {
            let (name, added) = (library.name.replace('-', "_"), self.add(package, library));
            self.packages[index].dependencies.insert(name, added);
        }
        if matches!(treatment, Treatment::Own | Treatment::Vendored) {
            for (dependency, package) in self.edges(package) {
                let Some(library) = library_of(package) else {
                    continue;
                };
                let name = dependency
                    .rename
                    .as_ref()
                    .unwrap_or(&library.name)
                    .replace('-', "_");
                let added = self.add(package, library);
                self.packages[index].dependencies.insert(name, added);
            }
        }
        index
    }
}

fn name_in_manifest(dependency: &cargo_metadata::Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}

fn library_of(package: &cargo_metadata::Package) -> Option<&Target> {
    package
        .targets
        .iter()
        .find(|target| target.is_lib() || target.is_rlib() || target.is_proc_macro())
}
