//! `judge import`.

use crate::judging::Status;
use crate::plan::Home;
use crate::terminal::printable;
use crate::{import, report};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  judge import two-sum tests.zip
  judge import two-sum package.zip --trust
  judge import ../package              inside the problem's folder

A zip may unpack to 1024 MiB in 50000 entries. No case of yours is overwritten: a new input
whose name is taken becomes NAME-2. Your own settings stay.";

/// Copy the cases of a folder or a zip, with the limits, subtasks and programs of its package
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub struct Args {
    /// [default: the problem whose folder this is]
    problem: Option<String>,
    /// A folder or a zip
    path: PathBuf,
    /// Also take the package's checker, interactor and validator, which will then run as you
    #[arg(long)]
    trust: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let (home, name) = (Home::find(), args.problem.as_deref().unwrap_or(""));
    let problem =
        (home.own_problem(name)?).with_context(|| alternatives(&home, name, &args.path))?;
    let imported = import::import(problem, &args.path, args.trust)?;
    report::import::print(problem, imported);
    Ok(Status::Success)
}

/// For a source file or a binary of an ordinary package, whose neighbours share its settings.
fn alternatives(home: &Home, name: &str, cases: &Path) -> String {
    let (solution, folder) = match (home.cases_folder(name).filter(|_| !name.is_empty()), home) {
        (Some(folder), _) => (printable::shell_word(name), printable::path(&folder)),
        (None, Home::Package(_)) => ("NAME".into(), "testcases/NAME/ beside Cargo.toml".into()),
        (None, _) => ("FILE".into(), "test/ beside the source file".into()),
    };
    format!(
        "only a workspace's problem takes an import; `judge init DIR` makes a workspace.\n\
         Here, copy plain cases to {folder}. Or judge them where they are, with a package's rules:\n  \
         judge run {solution} --cases {}",
        printable::path(cases)
    )
}
