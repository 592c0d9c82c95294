//! `judge init`.

use super::Status;
use crate::printable;
use crate::scaffold::ASSETS;
use crate::staging::Staging;
use crate::workspace::Workspace;
use anstream::println;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// A fresh repository often has these, and the user's own will do.
const OPTIONAL: [&str; 3] = ["README.md", ".gitignore", ".gitattributes"];

/// Start a workspace, with the library, a template and a sample problem
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge init contests")]
pub struct Args {
    /// A new folder, or one that holds no workspace yet
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    let folder = &args.folder;
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    for name in ["Cargo.toml", "problems", "shared"] {
        ensure!(
            !has(name),
            "{folder:?} already has {name}: choose another folder"
        );
    }
    let absolute = std::path::absolute(folder)?;
    let is_problems = |path: &std::path::Path| {
        path.ends_with("problems") && path.parent().is_some_and(Workspace::is_root)
    };
    ensure!(
        !absolute.parent().is_some_and(is_problems),
        "a workspace in another's problems/ would stop Cargo there; `judge new NAME` adds a problem"
    );

    let staging = Staging::new(folder)?;
    for &(path, content) in ASSETS {
        if !(OPTIONAL.contains(&path) && has(path)) {
            staging.add_file(path, content)?;
        }
    }
    staging.commit()?;

    let word = printable::shell_word(&folder.to_string_lossy());
    println!("Made a workspace in {word}. Next:");
    if word != "." {
        println!("  cd {word}");
    }
    println!(
        "  judge run        judge the sample; the first build fetches and compiles the crates"
    );
    println!("  judge new NAME   add a problem");
    println!("  judge listen     receive problems from the browser");
    Ok(Status::Success)
}
