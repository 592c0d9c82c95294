//! A new workspace.

use super::{shipped, upgrade};
use crate::files::staging::Staging;
use crate::workspace::Workspace;
use crate::workspace::vendored::ASSETS;
use anyhow::{Result, ensure};
use std::io::Read;
use std::path::Path;

/// A fresh repository often has these, and the user's own will do.
const OPTIONAL: [&str; 3] = ["README.md", ".gitignore", ".gitattributes"];

/// Returns the shipped problems that it holds: those `wanted`, and any that these need.
pub fn init<'a>(folder: &Path, wanted: &'a [String]) -> Result<Vec<&'a str>> {
    let problems = shipped::with_lenders(wanted)?;
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    for name in ["Cargo.toml", "problems", "shared"] {
        ensure!(
            !has(name),
            "{folder:?} already has {name}: choose another folder"
        );
    }
    let absolute = std::path::absolute(folder)?;
    let is_problems =
        |path: &Path| path.ends_with("problems") && path.parent().is_some_and(Workspace::is_root);
    ensure!(
        !absolute.parent().is_some_and(is_problems),
        "a workspace in another's problems/ would stop Cargo there; `judge new NAME` adds a problem"
    );

    let staging = Staging::new(folder)?;
    for &(path, content) in ASSETS {
        if path == "Cargo.toml" && !problems.is_empty() {
            staging.add_file(path, content.chain(shipped::INHERITED.as_bytes()))?;
        } else if !(OPTIONAL.contains(&path) && has(path)) {
            staging.add_file(path, content)?;
        }
    }
    for problem in &problems {
        shipped::add(&staging, problem)?;
    }
    staging.add_file(upgrade::RECORD, upgrade::record_of_shipped()?.as_slice())?;
    staging.commit()?;
    Ok(problems)
}
