//! `judge new`.

use super::Status;
use crate::scaffold::{Scaffold, Statement};
use crate::workspace::{Role, Workspace};
use anstream::println;
use anyhow::{Result, ensure};

const EXAMPLES: &str = "\
Examples:
  judge new two-sum                    a problem, from the files in template/
  judge new two-sum:naive              a variant, copied from the solution
  judge new two-sum --generator --validator";

/// Add a problem, a variant of its solution, or a tool
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM or PROBLEM:VARIANT. Inside a problem's folder, PROBLEM may be left out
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
    ensure!(
        !name.is_empty() || !tools.is_empty(),
        "name the problem: judge new NAME"
    );
    let (name, variant) = match name.split_once(':') {
        Some((name, variant)) => (name, Some(variant)),
        None => (name, None),
    };

    let workspace = Workspace::find()?;
    let mut scaffold = Scaffold::new(&workspace)?;
    let problem = workspace.problem(name);
    let is_new = problem.is_err() && !name.is_empty() && variant.is_none();
    if is_new {
        scaffold.add_problem(name, &Statement::default(), &tools)?;
    } else {
        let problem = problem?;
        ensure!(
            variant.is_some() || !tools.is_empty(),
            "the problem {name} already exists; `judge new {name}:VARIANT` starts a variant"
        );
        if let Some(variant) = variant {
            scaffold.add_variant(problem, variant)?;
        }
        if !tools.is_empty() {
            scaffold.add_tools(problem, &tools)?;
        }
    }
    for file in scaffold.commit()? {
        println!("Added {}", super::shown(&file));
    }
    if is_new {
        let cases = super::shown(&workspace.root.join("testcases").join(name));
        println!("Its cases go in {cases}, as CASE.in and CASE.out");
    }
    Ok(Status::Success)
}
