//! `judge try`.

use crate::cases::store;
use crate::judging::Status;
use crate::plan::choose;
use crate::run::pasted;
use crate::workspace::build::Profile;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge try two-sum                    paste an input, then press Ctrl-D
  judge try two-sum:naive --save big --accept < big.txt";

/// Run a solution on pasted input, show what it prints, and save the input as a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM or PROBLEM:VARIANT [default: the problem whose folder this is]
    solution: Option<String>,
    /// Save the input as a case of this name [default: ask, at a terminal]
    #[arg(long, value_name = "CASE")]
    save: Option<String>,
    /// Save the output as that case's answer
    #[arg(long, requires = "save")]
    accept: bool,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    args.save.as_deref().map_or(Ok(()), store::check_name)?;
    let profile = if args.debug {
        Profile::Checked
    } else {
        Profile::Release
    };
    let plan = choose::one(args.solution.as_deref())?.build(profile)?;
    pasted::run(&plan, args.save.clone().map(|name| (name, args.accept)))
}
