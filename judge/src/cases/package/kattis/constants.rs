//! The `{{name}}` and `{{name.variant}}` that stand for constants in validators and settings.

use crate::cases::package::contents::{Contents, LARGEST_FILE};
use crate::cases::package::document::Node;
use crate::cases::package::programs;
use crate::process::cleanup;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

/// Each of its variants gets a copy of it.
const LONGEST_NAME: usize = 100;

pub struct Constants(HashMap<String, String>);

impl Constants {
    pub fn of(problem: &Node) -> Result<Self> {
        let mut values = HashMap::new();
        for (name, node) in problem
            .get("constants")
            .map_or(Ok(&[][..]), Node::entries)?
        {
            ensure!(
                name.len() <= LONGEST_NAME,
                node.error("the name of a constant is too long")
            );
            for (variant, value) in node.entries().unwrap_or_default() {
                values.insert(format!("{name}.{variant}"), value.text()?.to_owned());
            }
            let value = node.get("value").unwrap_or(node).text()?;
            values
                .extend([name.clone(), format!("{name}.value")].map(|key| (key, value.to_owned())));
        }
        Ok(Self(values))
    }

    /// A name that is no constant's stays as it is.
    pub fn fill_in(&self, text: &str) -> Result<String> {
        let mut pieces: Vec<&str> = text.split("}}").collect();
        let (last, mut filled) = (pieces.pop().unwrap_or(""), String::new());
        for piece in pieces {
            let constant = piece
                .rsplit_once("{{")
                .and_then(|(before, name)| Some((before, self.0.get(name)?)));
            filled.extend(constant.map_or([piece, "}}"], |(before, value)| [before, value]));
            ensure!(
                filled.len() <= text.len() + LARGEST_FILE as usize,
                "its constants add more than the limit of {LARGEST_FILE} bytes to a file"
            );
        }
        Ok(filled + last)
    }

    /// `program`, or a copy of it with the constants filled in.
    pub fn fill_in_program(&self, contents: &mut Contents, program: PathBuf) -> Result<PathBuf> {
        if self.0.is_empty() {
            return Ok(program);
        }
        let (scratch, (folder, files)) =
            (cleanup::scratch_folder()?, programs::files_of(&program)?);
        let home = scratch.path().join(folder.file_name().unwrap_or_default());
        for file in files {
            let (original, copy) = (folder.join(&file), home.join(&file));
            fs::create_dir_all(copy.parent().unwrap_or(&home))?;
            fs::copy(&original, &copy)?;
            if original.metadata()?.len() <= LARGEST_FILE
                && let Ok(text) = fs::read_to_string(&original)
            {
                fs::remove_file(&copy)?;
                fs::write(&copy, self.fill_in(&text)?)?;
            }
        }
        contents.package.scratch.push(Arc::new(scratch));
        Ok(home
            .join(program.strip_prefix(folder)?)
            .components()
            .collect())
    }
}
