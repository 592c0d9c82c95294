//! `judge import`.

use crate::cases::store;
use crate::judging::Status;
use crate::plan::CaseArgs;
use crate::report;
use crate::workspace::Workspace;
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge import two-sum tests.zip
  judge import ../package              inside the problem's folder

A zip may unpack to 1024 MiB in 50000 entries. No case is overwritten: a new input whose name
is taken becomes NAME-2.";

/// Copy cases from a folder or a zip, in any layout that `judge run` reads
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
    let source = CaseArgs {
        cases: Some(args.path.clone()),
        ..CaseArgs::default()
    };
    let cases = source.find(None)?;
    let stored = store::add_all(&problem.cases_folder, &cases)?;
    report::additions::imported(&problem.cases_folder, &cases, stored);
    Ok(Status::Success)
}
