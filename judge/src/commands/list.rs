//! `judge list`.

use crate::judging::Status;
use crate::plan::{Home, Overview};
use crate::report::{self, Format};
use anyhow::Result;

/// Show the problems and their variants
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge list --format json")]
pub struct Args {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Result<Status> {
    let home = Home::find();
    let problems = home.problems()?;
    if problems.is_empty() {
        report::print_warning("there are no problems yet: add one with `judge new NAME`");
    }
    let mut status = Status::Success;
    for problem in problems {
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
