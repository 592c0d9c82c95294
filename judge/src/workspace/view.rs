//! A package as Cargo would build it, less the crates that one program [does not need](super::needs).
//!
//! The view is a temporary folder of links to the package's files, with a copy of its manifest in
//! which those crates are listed for no platform. A second member lists them, and is never built,
//! so Cargo still gives every crate the version and the features that it has in the whole build.

use super::root::Workspace;
use super::vendored::LIBRARY;
use crate::files::mirror::Mirror;
use crate::toolchain::Package;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use toml::{Table, Value};

/// The member that lists what is left out.
const REST: &str = "left-out-by-judge";
const MANIFEST: &str = "Cargo.toml";
const DEPENDENCY_LISTS: [&str; 5] = [
    "dependencies",
    "dev-dependencies",
    "dev_dependencies",
    "build-dependencies",
    "build_dependencies",
];

/// A view of `package` without the dependencies `unused`, and without the library's solvers if it
/// `is_light`. The mirror's folder is the view's workspace.
pub fn without(
    workspace: &Workspace,
    package: &Package,
    unused: &HashMap<String, String>,
    is_light: bool,
) -> Result<Mirror> {
    let (root, folder) = (&workspace.root, package.folder());
    let place = folder.strip_prefix(root)?;
    let view = Mirror::of_files(root, place)?;

    let mut manifest = read(folder)?;
    let listed = table(&mut manifest, &["dependencies"]);
    let left_out = unused
        .keys()
        .filter_map(|name| Some((name.clone(), listed.remove(name)?)));
    let left_out = Table::from_iter(left_out);
    table(&mut manifest, &["target", "cfg(any())", "dependencies"]).extend(left_out.clone());
    let version = package.version.to_string();
    let mut rest = toml::toml! {
        [package]
        name = REST
        version = version
        [lib]
        path = "lib.rs"
    };
    rest.insert("dependencies".into(), left_out.into());
    fs::create_dir(view.folder.join(REST))?;
    write(&view.folder.join(REST), &rest)?;

    let lighten = |manifest: &mut Table, keys: &[&str]| {
        if let (true, Some(Value::Table(entry))) =
            (is_light, table(manifest, keys).get_mut(LIBRARY))
        {
            entry.insert("default-features".into(), false.into());
        }
    };
    lighten(&mut manifest, &["dependencies"]);
    if folder != root {
        write(&view.folder.join(place), &manifest)?;
        manifest = read(root)?;
    }
    lighten(&mut manifest, &["workspace", "dependencies"]);
    let settings = table(&mut manifest, &["workspace"]);
    settings.retain(|key, _| !["default-members", "exclude"].contains(&key));
    let members = vec![format!("./{}", place.display()), REST.to_owned()];
    settings.insert("members".into(), members.into());
    write(&view.folder, &manifest)?;

    let lock = workspace.settled_lock().context("it has no lock file")?;
    let mut lock = fs::read_to_string(lock)?;
    // With the package's own entry, the second member is held to the same versions.
    let name = format!("name = {:?}\n", package.name);
    let mut entries = lock.split("[[package]]\n");
    let entry = entries.find(|entry| entry.starts_with(&name) && !entry.contains("\nsource = "));
    let entry = entry.and_then(|entry| entry[name.len()..].split("\n\n").next());
    let entry = entry.context("its lock file lacks it")?;
    lock += &format!("\n[[package]]\nname = {REST:?}\n{entry}\n");
    fs::write(view.folder.join("Cargo.lock"), lock)?;
    Ok(view)
}

/// A view of the package in `folder` as a workspace of its own.
pub fn alone(folder: &Path) -> Result<Mirror> {
    let view = Mirror::of_files(folder, Path::new(""))?;
    let mut manifest = read(folder)?;
    table(&mut manifest, &["workspace"]);
    write(&view.folder, &manifest)?;
    if let Ok(lock) = fs::read(folder.join("Cargo.lock")) {
        fs::write(view.folder.join("Cargo.lock"), lock)?;
    }
    Ok(view)
}

/// The manifest in `folder`, with paths that lead to its dependencies from anywhere.
fn read(folder: &Path) -> Result<Table> {
    let mut manifest = fs::read_to_string(folder.join(MANIFEST))?.parse()?;
    anchor(&mut manifest, folder, false);
    Ok(manifest)
}

fn anchor(table: &mut Table, folder: &Path, is_in_list: bool) {
    for (key, value) in table {
        match value {
            Value::String(path) if is_in_list && key == "path" => {
                *path = folder.join(&path).to_string_lossy().into_owned();
            }
            Value::Table(inner) => {
                let is_list =
                    DEPENDENCY_LISTS.contains(&&**key) || key == "patch" || key == "replace";
                anchor(inner, folder, is_in_list || is_list);
            }
            _ => {}
        }
    }
}

fn write(folder: &Path, manifest: &Table) -> Result<()> {
    Ok(fs::write(folder.join(MANIFEST), manifest.to_string())?)
}

/// The table that `keys` lead to, which is made if need be.
fn table<'a>(manifest: &'a mut Table, keys: &[&str]) -> &'a mut Table {
    keys.iter().fold(manifest, |table, &key| {
        let inner = table.entry(key).or_insert_with(|| Table::new().into());
        inner.as_table_mut().expect("Cargo has read the manifest")
    })
}
