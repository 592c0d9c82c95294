//! The command line.

use crate::commands::{self, Status};
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge run two-sum
  judge compare two-sum --html report.html
  judge bundle two-sum -o submit.rs

Exit status: 0 on success, 1 if a solution failed, 2 if the judge could not do its job.";

/// A local judge for competitive programming
#[derive(clap::Parser)]
#[command(name = "judge", version, after_help = EXAMPLES)]
pub enum Cli {
    Run(commands::run::Args),
    Compare(commands::compare::Args),
    Bundle(commands::bundle::Args),
    List(commands::list::Args),
}

impl Cli {
    pub fn execute(&self) -> Result<Status> {
        match self {
            Self::Run(args) => commands::run::run(args),
            Self::Compare(args) => commands::compare::run(args),
            Self::Bundle(args) => commands::bundle::run(args),
            Self::List(args) => commands::list::run(args),
        }
    }
}
