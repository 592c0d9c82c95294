//! `judge init`.

use crate::judging::Status;
use crate::{report, scaffold};
use anyhow::Result;
use std::path::PathBuf;

/// Start a workspace, with the library, a template and a sample problem
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge init contests\n  judge init pruning --problem target-sudoku"
)]
pub struct Args {
    /// A new folder, or one that holds no workspace yet
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Also bring this shipped problem, with its variants, tools and cases
    #[arg(long = "problem", value_name = "NAME")]
    problems: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let problems = scaffold::init(&args.folder, &args.problems)?;
    report::additions::initialised(&args.folder, &problems);
    Ok(Status::Success)
}
