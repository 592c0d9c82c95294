//! Asking Cargo about an ordinary package. Asking writes nothing in it.

use super::root::{Workspace, cargo_executable};
use super::{cargo, view};
use crate::files::mirror::Mirror;
use crate::toolchain::Metadata;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// How Cargo refuses a package that lies below a workspace and is not among its members.
const LEFT_OUT: &str = "believes it's in a workspace when it's not";

pub struct Enclosing {
    pub metadata: Metadata,
    /// The same, as Cargo wrote it.
    json: String,
    /// An archive often lists only its latest contests as members, to spare the editor. The others
    /// are seen in a view, where no workspace lies above them.
    view: Option<Mirror>,
}

/// What Cargo says of the nearest package that holds `path`.
pub fn enclosing_package(path: &Path) -> Option<Result<Enclosing>> {
    let folder = (path.ancestors()).find(|folder| folder.join("Cargo.toml").is_file())?;
    let ask_alone = || {
        let view = view::alone(folder)?;
        anyhow::Ok((ask(&view.folder)?, Some(view)))
    };
    let answer = match ask(folder) {
        Err(error) if error.to_string().contains(LEFT_OUT) => ask_alone().map_err(|_| error),
        answer => answer.map(|json| (json, None)),
    };
    let answer = answer.and_then(|(json, view)| {
        let metadata = serde_json::from_str(&json)?;
        Ok(Enclosing {
            metadata,
            json,
            view,
        })
    });
    Some(answer.with_context(|| format!("Cargo cannot read {:?}", folder.join("Cargo.toml"))))
}

fn ask(folder: &Path) -> Result<String> {
    let mut command = cargo::command_in(cargo_executable(), folder);
    command.args(["metadata", "--format-version=1", "--no-deps"]);
    let output = cargo::output(command)?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", errors.trim());
    Ok(String::from_utf8(output.stdout)?)
}

impl Enclosing {
    /// The metadata, with the paths that the user knows.
    pub fn into_metadata(self) -> Result<Metadata> {
        let Some(view) = self.view else {
            return Ok(self.metadata);
        };
        let root = serde_json::to_string(&view.root())?;
        let answer = self.json.replace(root.trim_matches('"'), "");
        Ok(serde_json::from_str(&answer)?)
    }

    /// For building its package in `folder`.
    pub fn into_workspace(self, folder: &Path) -> Result<Workspace> {
        let root = PathBuf::from(&self.metadata.workspace_root);
        let home = (self.view.as_ref()).map_or(root.clone(), |view| view.original.clone());
        let workspace = Workspace {
            root,
            problems: Vec::new(),
            metadata: self.metadata,
            guest: None,
            _view: self.view,
        };
        workspace.built_in_cache(folder, Some(home))
    }
}
