//! `judge new`.

use crate::judging::Status;
use crate::workspace::Role;
use crate::{report, scaffold};
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge new two-sum                    a problem, from the files in template/
  judge new abc300/a                   a problem in a contest's folder
  judge new two-sum:naive              a variant, copied from the solution
  judge new two-sum --generator --validator";

/// Add a problem, a variant of its solution, or a tool
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM, CONTEST/PROBLEM or PROBLEM:VARIANT. Inside a problem's folder, PROBLEM may be left out
    name: Option<String>,
    /// Add tools/checker.rs, for a problem with more than one right answer
    #[arg(long)]
    checker: bool,
    /// Add tools/interactor.rs, for a solution that asks questions
    #[arg(long)]
    interactor: bool,
    /// Add tools/generator.rs, which makes inputs for `judge stress`
    #[arg(long)]
    generator: bool,
    /// Add tools/validator.rs, which lets `judge stress` cut a failing input down
    #[arg(long)]
    validator: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let tools = [
        args.checker.then_some(Role::Checker),
        args.interactor.then_some(Role::Interactor),
        args.generator.then_some(Role::Generator),
        args.validator.then_some(Role::Validator),
    ];
    let tools: Vec<Role> = tools.into_iter().flatten().collect();
    let name = args.name.as_deref().unwrap_or("");
    report::additions::scaffolded(&scaffold::add(name, &tools)?);
    Ok(Status::Success)
}
