//! `judge list`.

use crate::judging::Status;
use crate::plan::Overview;
use crate::report::{self, Format};
use crate::workspace::Workspace;
use anyhow::Result;

/// Show the problems and their variants
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge list --format json")]
pub struct Args {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    if workspace.problems.is_empty() {
        report::print_warning("there are no problems yet: add one with `judge new NAME`");
    }
    let mut status = Status::Success;
    for problem in &workspace.problems {
        match Overview::of(problem) {
            Ok(overview) => report::list::print(&overview, args.format),
            Err(error) => {
                report::print_error(&error);
                status = Status::JudgeFailed;
            }
        }
    }
    Ok(status)
}
