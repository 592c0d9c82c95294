//! `judge import`.

use super::Status;
use crate::case_store::{CaseStore, Stored};
use crate::printable::{self, counted};
use crate::report::{self, progress};
use crate::suite::CaseArgs;
use crate::workspace::Workspace;
use anstream::println;
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge import two-sum tests.zip
  judge import ../package              inside the problem's folder

A zip may unpack to 1024 MiB in 50000 entries. No case is overwritten: a new input whose name
is taken becomes NAME-2.";

/// Copy cases from a folder or a zip, in any layout that `judge run` reads
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub struct Args {
    /// [default: the problem whose folder this is]
    problem: Option<String>,
    /// A folder or a zip
    path: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(args.problem.as_deref().unwrap_or(""))?;
    let source = CaseArgs {
        cases: Some(args.path.clone()),
        ..CaseArgs::default()
    };
    let cases = source.find(None)?;

    let mut store = CaseStore::open(&problem.cases_folder)?;
    let (mut added, mut known) = (0, 0);
    let (mut renamed, mut differing, mut unanswered) = (Vec::new(), Vec::new(), Vec::new());
    for case in progress::bar("Importing", cases.len()).wrap_iter(cases.iter()) {
        match store.add(case)? {
            (name, Stored::Added) => {
                added += 1;
                renamed.extend((name != case.name).then(|| format!("{} as {name}", case.name)));
                unanswered.extend(case.answer.is_none().then_some(name));
            }
            (_, Stored::AlreadyThere) => known += 1,
            (name, Stored::AnswerDiffers) => differing.push(name),
        }
    }
    store.commit()?;

    let folder = super::shown(&problem.cases_folder);
    match known {
        0 => println!("Added {} to {folder}", counted(added, "case")),
        _ => println!(
            "Added {} to {folder}, which had {known} of them already",
            counted(added, "case")
        ),
    }
    for (names, remark) in [
        (renamed, "these names were taken by other inputs"),
        (unanswered, "these have no answer file"),
        (
            differing,
            "these are there with another answer, which was kept",
        ),
    ] {
        if !names.is_empty() {
            report::print_warning(format!(
                "{remark}: {}",
                printable::short_line(&names.join(", "), 200)
            ));
        }
    }
    Ok(Status::Success)
}
