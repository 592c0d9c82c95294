//! `judge import`.

use crate::judging::Status;
use crate::workspace::Workspace;
use crate::{import, report};
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge import two-sum tests.zip
  judge import ../package              inside the problem's folder

A zip may unpack to 1024 MiB in 50000 entries. No case is overwritten: a new input whose name
is taken becomes NAME-2. Your own settings stay. `judge run` will build and run the package's checker,
so import only what you trust.";

/// Copy the cases of a folder or a zip, with the limits, subtasks and programs of its package
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub struct Args {
    /// [default: the problem whose folder this is]
    problem: Option<String>,
    /// A folder or a zip
    path: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(args.problem.as_deref().unwrap_or(""))?;
    let imported = import::import(problem, &args.path)?;
    report::import::print(problem, imported);
    Ok(Status::Success)
}
