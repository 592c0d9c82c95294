//! Asking Cargo about an ordinary package. Asking writes nothing in it.

use crate::files::mirror::Mirror;
use crate::files::user_folders;
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, MetadataCommand};
use std::path::Path;

/// How Cargo refuses a package that lies below a workspace and is not among its members.
const LEFT_OUT: &str = "believes it's in a workspace when it's not";

/// What Cargo says of the nearest package that holds `path`.
pub fn enclosing_package(path: &Path) -> Option<Result<Metadata>> {
    let mut manifests = path.ancestors().map(|folder| folder.join("Cargo.toml"));
    let manifest = manifests.find(|manifest| manifest.is_file())?;
    let answer = ask(&manifest).or_else(|error| match error.to_string().contains(LEFT_OUT) {
        true => ask_alone(&manifest).map_err(|_| error),
        false => Err(error),
    });
    Some(answer.with_context(|| format!("Cargo cannot read {manifest:?}")))
}

fn ask(manifest: &Path) -> Result<Metadata> {
    // From the cache, or a `rust-toolchain` file could start the download of an old Cargo.
    let mut command = MetadataCommand::new();
    command.current_dir(user_folders::cache("rust")?);
    Ok(command.manifest_path(manifest).no_deps().exec()?)
}

/// An archive often lists only its latest contests as members, to spare the editor. In a mirror,
/// Cargo sees no workspace above the others.
fn ask_alone(manifest: &Path) -> Result<Metadata> {
    let mirror = Mirror::of(manifest.parent().context("it is in no folder")?)?;
    let answer = serde_json::to_string(&ask(&mirror.folder.join("Cargo.toml"))?)?;
    let root = serde_json::to_string(mirror.root.path())?;
    Ok(MetadataCommand::parse(
        answer.replace(root.trim_matches('"'), ""),
    )?)
}
