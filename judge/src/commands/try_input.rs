//! `judge try`.

use crate::cases::store;
use crate::judging::Status;
use crate::plan::choose;
use crate::plan::pruning::OffArgs;
use crate::report::print_warning;
use crate::run::pasted;
use crate::workspace::BuildArgs;
use crate::workspace::build::Profile;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge try two-sum                    paste an input, then press Ctrl-D
  judge try guess --by-hand            answer its questions yourself
  judge try two-sum:naive --save big --accept < big.txt";

/// Run a solution on pasted input, show what it prints, and save the input as a case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM, PROBLEM:VARIANT or a source file [default: the problem whose folder this is]
    solution: Option<String>,
    /// Save the input as a case of this name [default: ask, at a terminal]
    #[arg(long, value_name = "CASE")]
    save: Option<String>,
    /// Save the output as that case's answer, in place of any that it has
    #[arg(long, requires = "save")]
    accept: bool,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Run this program instead, in any language. No shell is involved
    #[arg(long, value_name = "COMMAND")]
    cmd: Option<String>,
    /// Be the interactor yourself: the solution talks to this terminal, with no limits
    #[arg(long, conflicts_with = "save")]
    by_hand: bool,
    #[command(flatten)]
    off: OffArgs,
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    args.save.as_deref().map_or(Ok(()), store::check_name)?;
    let profile = if args.debug {
        Profile::Checked
    } else {
        Profile::Release
    };
    let draft = choose::one_or_command(args.solution.as_deref(), args.cmd.as_deref())?;
    let plan = args
        .off
        .add_to(draft)
        .built_with(&args.build)
        .build(profile)?;
    plan.warnings.iter().for_each(print_warning);
    if args.by_hand {
        return pasted::by_hand(&plan);
    }
    pasted::run(&plan, args.save.clone().map(|name| (name, args.accept)))
}
