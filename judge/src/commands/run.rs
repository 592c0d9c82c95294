//! `judge run`.

use crate::judging::Status;
use crate::plan::pruning::OffArgs;
use crate::plan::{CaseArgs, Draft, RuleArgs, choose};
use crate::run;
use crate::workspace::BuildArgs;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge run                   every problem's main solution
  judge run a.cpp             a source file, on the cases beside it
  judge run two-sum:naive     one variant
  judge run two-sum --watch   again on every save
  judge run two-sum --case 3 --debug
  judge run --cmd 'python3 solve.py' --cases tests --time-limit 1";

/// Build solutions, run them on their cases, and check and time them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM, PROBLEM:VARIANT, CONTEST or a source file [default: the problem whose folder this is, or all]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<String>,
    /// Judge this program instead, in any language. No shell is involved
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["variants", "debug"])]
    cmd: Option<String>,
    /// Judge each problem's variants too
    #[arg(long)]
    variants: bool,
    /// Rebuild and rerun on every save, starting with the cases that failed last
    #[arg(long, short)]
    watch: bool,
    #[command(flatten)]
    options: run::Options,
    #[command(flatten)]
    off: OffArgs,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let choose = || -> Result<Vec<Draft>> {
        let drafts = choose::each(
            &args.solutions,
            args.variants,
            args.cmd.as_deref(),
            &args.cases,
        )?;
        let judged = |draft: Draft| {
            args.off
                .add_to(draft)
                .judged_on(Some(&args.cases), &args.rules)
                .built_with(&args.build)
        };
        Ok(drafts.into_iter().map(judged).collect())
    };
    match args.watch {
        true => run::watched(choose, &args.options),
        false => run::once(&choose()?, &args.options),
    }
}
