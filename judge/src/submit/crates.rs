//! Asking Cargo for the crates that a solution may use, and choosing what becomes of each.

use super::compiler;
use crate::bundle::{Package, Treatment};
use crate::settings::sites::Site;
use crate::terminal::printable;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, NodeDep, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The binary whose root file is `source`, then every crate that it depends on.
pub fn of_solution(
    workspace: &Workspace,
    source: &Path,
    site: &Site,
    unpruned: &[String],
) -> Result<Vec<Package>> {
    let metadata = &metadata(workspace)?;
    let (package, target) = (metadata.packages.iter())
        .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
        .find(|(_, target)| target.is_bin() && target.src_path == source)
        .with_context(|| format!("Cargo knows no binary at {}", source.display()))?;
    let mut graph = Graph {
        metadata,
        site,
        features: features(workspace)?,
        packages: Vec::new(),
    };
    graph.add(package, target);
    if let Some(library) = library_of(package) {
        let index = graph.add(package, library);
        let name = graph.packages[index].crate_name.clone();
        graph.packages[0].dependencies.insert(name, index);
    }
    for name in unpruned {
        let is_named =
            |package: &&mut Package| package.name == *name || package.crate_name == *name;
        let libraries = &mut graph.packages[1..];
        let hint = printable::suggestion(name, libraries.iter().map(|package| &*package.name));
        let package = libraries.iter_mut().find(is_named);
        package
            .with_context(|| format!("the solution has no library {name:?}{hint}"))?
            .is_unpruned = true;
    }
    Ok(graph.packages)
}

/// Cargo's description of the workspace, with the dependencies' sources.
fn metadata(workspace: &Workspace) -> Result<Metadata> {
    // Unfiltered, Cargo would download the crates of every other platform first.
    let filter = compiler::host(workspace).map(|host| format!("--filter-platform={host}"));
    let metadata = MetadataCommand::new()
        .current_dir(&workspace.root)
        .other_options(Vec::from_iter(filter))
        .exec();
    metadata.context("cannot learn the workspace's crates from Cargo")
}

/// Lines of `NAME vVERSION (SOURCE)|FEATURE,FEATURE` for the workspace's build, so that the bundle
/// is the program that was judged. The metadata would add the features that only tests ask for.
fn features(workspace: &Workspace) -> Result<String> {
    let mut cargo = workspace.cargo();
    cargo.args(["tree", "--workspace", "--edges=normal,no-proc-macro"]);
    cargo.args(["--prefix=none", "--color=never", "--format={p} |{f}|"]);
    let output = cargo.output().context("cannot run `cargo`")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cannot learn the features from Cargo:\n{errors}"
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

struct Graph<'a> {
    metadata: &'a Metadata,
    site: &'a Site,
    features: String,
    packages: Vec<Package>,
}

impl Graph<'_> {
    fn add(&mut self, package: &cargo_metadata::Package, target: &Target) -> usize {
        let is_known = |known: &Package| known.root == target.src_path;
        if let Some(index) = self.packages.iter().position(is_known) {
            return index;
        }
        let treatment = match package.name.as_str() {
            _ if target.is_bin() => Treatment::Own,
            name if self.site.crates.contains_key(name) => Treatment::OnSite,
            _ if has_stand_in(package) => Treatment::StandIn,
            _ if target.is_proc_macro() => Treatment::ProceduralMacro,
            _ if package.source.is_none() => Treatment::Own,
            name if name == "libc" || package.links.is_some() => Treatment::Native,
            _ => Treatment::Vendored,
        };
        let repository = package.repository.clone().unwrap_or_default();
        let crate_name = target.name.replace('-', "_");
        let folder = package.manifest_path.parent().map(ToString::to_string);
        let licence = package.license.clone().unwrap_or_default();
        let index = self.packages.len();
        self.packages.push(Package {
            id: package.id.to_string(),
            name: package.name.clone(),
            root: target.src_path.clone().into(),
            edition: target.edition.as_str().parse().unwrap_or(u16::MAX),
            treatment,
            is_unpruned: false,
            features: self.features_of(package),
            dependencies: BTreeMap::new(),
            environment: BTreeMap::from([
                ("CARGO_CRATE_NAME", crate_name.clone()),
                ("CARGO_MANIFEST_DIR", folder.unwrap_or_default()),
                ("CARGO_PKG_LICENSE", licence),
                ("CARGO_PKG_NAME", package.name.clone()),
                ("CARGO_PKG_REPOSITORY", repository),
                ("CARGO_PKG_VERSION", package.version.to_string()),
            ]),
            crate_name,
        });
        if treatment.is_inlined() && !target.is_proc_macro() {
            let metadata = self.metadata;
            let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
            let node = nodes.filter(|node| node.id == package.id);
            for edge in node.flat_map(|node| &node.deps).filter(is_normal) {
                if let Some(library) = library_of(&metadata[&edge.pkg]) {
                    let added = self.add(&metadata[&edge.pkg], library);
                    let dependencies = &mut self.packages[index].dependencies;
                    dependencies.insert(edge.name.clone(), added);
                }
            }
        }
        index
    }

    fn features_of(&self, package: &cargo_metadata::Package) -> BTreeSet<String> {
        let opening = format!("{} v{} ", package.name, package.version);
        let line = self
            .features
            .lines()
            .find(|line| line.starts_with(&opening));
        let list = line.and_then(|line| line.rsplit('|').nth(1)).unwrap_or("");
        list.split_terminator(',').map(str::to_owned).collect()
    }
}

/// Whether it is a version that our stand-in is true to.
fn has_stand_in(package: &cargo_metadata::Package) -> bool {
    let newest = match package.name.as_str() {
        "itertools" => (0, 14),
        "proconio" => (0, 5),
        "proconio-derive" => (0, 2),
        _ => return false,
    };
    package.source.is_some() && (package.version.major, package.version.minor) <= newest
}

fn is_normal(edge: &&NodeDep) -> bool {
    let mut kinds = edge.dep_kinds.iter();
    kinds.any(|info| info.kind == DependencyKind::Normal)
}

fn library_of(package: &cargo_metadata::Package) -> Option<&Target> {
    let mut targets = package.targets.iter();
    targets.find(|target| target.is_lib() || target.is_rlib() || target.is_proc_macro())
}
