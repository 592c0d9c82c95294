//! `judge init`.

use crate::judging::Status;
use crate::{report, scaffold};
use anyhow::Result;
use std::path::PathBuf;

/// Start a workspace, with the library, a template and a sample problem
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge init contests")]
pub struct Args {
    /// A new folder, or one that holds no workspace yet
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    scaffold::init(&args.folder)?;
    report::additions::initialised(&args.folder);
    Ok(Status::Success)
}
