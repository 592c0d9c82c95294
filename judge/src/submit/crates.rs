//! Asking Cargo for the crates that a solution may use, and choosing what becomes of each.

use super::compiler;
use crate::bundle::{Package, Treatment};
use crate::settings::sites::{ONLINE_JUDGE, Site};
use crate::terminal::{printable, progress};
use crate::toolchain::{self, BuildScript, Message, Metadata, Target};
use crate::workspace::{BuildArgs, Workspace, target_flag};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The binary whose root file is `source`, then every crate that it depends on.
pub fn of_solution(
    workspace: &Workspace,
    source: &Path,
    flags: &BuildArgs,
    site: &Site,
    unpruned: &[String],
) -> Result<Vec<Package>> {
    let metadata = &workspace.resolve(source, compiler::host(workspace).as_deref(), flags)?;
    let (package, target) = metadata.program_at(source)?;
    let mut graph = Graph {
        metadata,
        site,
        features: workspace.features(source, flags)?,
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

struct Graph<'a> {
    metadata: &'a Metadata,
    site: &'a Site,
    features: String,
    packages: Vec<Package>,
}

impl Graph<'_> {
    fn add(&mut self, package: &toolchain::Package, target: &Target) -> usize {
        let is_known = |known: &Package| known.root == target.src_path;
        if let Some(index) = self.packages.iter().position(is_known) {
            return index;
        }
        let treatment = match package.name.as_str() {
            _ if target.is_program() => Treatment::Own,
            name if self.site.crates.contains_key(name) => Treatment::OnSite,
            _ if has_stand_in(package) => Treatment::StandIn,
            _ if target.is_proc_macro() => Treatment::Unavailable(
                "is a procedural macro and runs inside the compiler. Write out the code that it makes",
            ),
            _ if package.source.is_none() => Treatment::Own,
            // Both come with rand's default generators, which would bring hundreds of kilobytes.
            "getrandom" | "zerocopy" => Treatment::Unavailable(
                "is too large and too close to the system to inline. With rand, use `SmallRng::seed_from_u64`",
            ),
            name if name == "libc" || package.links.is_some() => {
                Treatment::Unavailable("calls into C. Use the standard library instead")
            }
            _ => Treatment::Vendored,
        };
        let repository = package.repository.clone().unwrap_or_default();
        let crate_name = target.name.replace('-', "_");
        let folder = package.folder().display().to_string();
        let licence = package.license.clone().unwrap_or_default();
        let mut numbers = package.version.split(['.', '-', '+']);
        let mut number = || numbers.next().unwrap_or_default().to_owned();
        let index = self.packages.len();
        self.packages.push(Package {
            id: package.id.clone(),
            name: package.name.clone(),
            root: target.src_path.clone(),
            edition: target.edition.parse().unwrap_or(u16::MAX),
            treatment,
            is_unpruned: false,
            features: self.features_of(package),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            conditions: BTreeSet::new(),
            dependencies: BTreeMap::new(),
            environment: [
                ("CARGO_CRATE_NAME", crate_name.clone()),
                ("CARGO_MANIFEST_DIR", folder),
                ("CARGO_PKG_LICENSE", licence),
                ("CARGO_PKG_NAME", package.name.clone()),
                ("CARGO_PKG_REPOSITORY", repository),
                ("CARGO_PKG_VERSION", package.version.clone()),
                ("CARGO_PKG_VERSION_MAJOR", number()),
                ("CARGO_PKG_VERSION_MINOR", number()),
                ("CARGO_PKG_VERSION_PATCH", number()),
            ]
            .into_iter()
            .chain(
                target
                    .is_bin()
                    .then(|| ("CARGO_BIN_NAME", target.name.clone())),
            )
            .map(|(name, value)| (name.to_owned(), value))
            .collect(),
            crate_name,
        });
        if treatment.is_inlined() && !target.is_proc_macro() {
            for (edge, used) in self.metadata.edges_from(package) {
                if let Some(library) = library_of(used).filter(|_| edge.is_linked_into(target)) {
                    let added = self.add(used, library);
                    let dependencies = &mut self.packages[index].dependencies;
                    dependencies.insert(edge.name.clone(), added);
                }
            }
        }
        index
    }

    fn features_of(&self, package: &toolchain::Package) -> BTreeSet<String> {
        let opening = format!("{} v{} ", package.name, package.version);
        let line = self
            .features
            .lines()
            .find(|line| line.starts_with(&opening));
        let list = line.and_then(|line| line.rsplit('|').nth(1)).unwrap_or("");
        list.split_terminator(',').map(str::to_owned).collect()
    }
}

/// Whether it is a version that our stand-in was tested against.
fn has_stand_in(package: &toolchain::Package) -> bool {
    let tested: &[&str] = match package.name.as_str() {
        "itertools" => &["0.14.0"],
        "proconio" => &["0.5.0"],
        "proconio-derive" => &["0.1.6", "0.1.7", "0.1.8", "0.1.9", "0.2.0", "0.2.1"],
        _ => &[],
    };
    package.is_from_crates_io() && tested.contains(&&*package.version)
}

/// What the build script of `package` says when Cargo builds the program in `source`.
pub fn build_script(
    workspace: &Workspace,
    site: &Site,
    source: &Path,
    flags: &BuildArgs,
    package: &Package,
) -> Result<BuildScript> {
    let _spinner = progress::spinner("Running build scripts");
    let (owner, target) = workspace.metadata.program_at(source)?;
    // A library's features are the program's to choose, but the program may have dozens more crates.
    let arguments = if package.treatment == Treatment::Own {
        let program = [format!("--package={}", owner.name), target_flag(target)];
        [&program[..], &flags.for_cargo()].concat()
    } else {
        let version = &package.environment["CARGO_PKG_VERSION"];
        vec![format!("--package={}:{version}", package.name)]
    };
    let folder = workspace.metadata.target_directory.as_ref();
    let (output, messages) = workspace.fresh_cargo("check", &arguments, folder, |cargo| {
        // It has this under `judge run` too.
        cargo.envs(site.online_judge.iter().map(|value| (ONLINE_JUDGE, value)));
    })?;
    let mut said = String::from_utf8_lossy(&output.stderr).into_owned();
    let script = messages.into_iter().find_map(|message| match message {
        Message::Complaint(complaint) => {
            said.extend(complaint.message.rendered);
            None
        }
        Message::BuildScript(script) if script.package_id == package.id => Some(script),
        _ => None,
    });
    script.with_context(|| {
        format!(
            "the build script of {} did not run:\n{}",
            package.name,
            said.trim()
        )
    })
}

fn library_of(package: &toolchain::Package) -> Option<&Target> {
    let mut targets = package.targets.iter();
    targets.find(|target| target.is_library())
}
