//! A contest is a folder of problems in `problems/`.

use crate::files::Version;
use crate::files::staging::Staging;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::fs;
use toml_edit::{Array, DocumentMut, value};

/// Tells Cargo, unless it knows, that the packages are in the folder and the folder is not one.
pub(super) fn admit(workspace: &Workspace, staging: &mut Staging, contest: &str) -> Result<()> {
    let is_package = workspace
        .root
        .join(format!("problems/{contest}/Cargo.toml"))
        .exists();
    ensure!(
        !is_package,
        "{contest} is a problem, so it cannot be a contest too"
    );
    let file = workspace.root.join("Cargo.toml");
    let (version, before) = (Version::of(&file)?, fs::read_to_string(&file)?);
    let mut manifest: DocumentMut = before.parse()?;
    // Cargo excludes every path that starts so, and the folder itself would hide its problems.
    for (key, part) in [("members", "*"), ("exclude", "Cargo.toml")] {
        let list = manifest["workspace"][key].or_insert(value(Array::new()));
        let list = list
            .as_array_mut()
            .with_context(|| format!("`{key}` in {file:?} is not a list"))?;
        let entry = format!("problems/{contest}/{part}");
        if list.iter().all(|known| known.as_str() != Some(&entry)) {
            list.push(entry);
        }
    }
    match manifest.to_string() {
        after if after == before => Ok(()),
        after => staging.edit_file("Cargo.toml", version, after.as_bytes()),
    }
}
