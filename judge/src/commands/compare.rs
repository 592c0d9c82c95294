//! `judge compare`.

use crate::compare::{self, record::Comparison};
use crate::files::destination::Destination;
use crate::judging::Status;
use crate::plan::{CaseArgs, RuleArgs, choose};
use crate::report::comparison::{self, Format};
use crate::settings::Limit;
use crate::workspace::build::Profile;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  judge compare two-sum --html report.html
  judge compare two-sum:naive two-sum:sorted
  judge compare two-sum --no-variants --with 'python=python3 solve.py'
  judge compare two-sum --save before.json    then edit, and
  judge compare two-sum --baseline before.json";

/// Time a problem's variants, and any outside programs, side by side
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A problem, for all its solutions, or several solutions of one problem
    #[arg(value_name = "PROBLEM")]
    solutions: Vec<String>,
    /// Add an outside program. With --cases, these need no problem and no workspace
    #[arg(long = "with", value_name = "NAME=COMMAND")]
    outsiders: Vec<String>,
    /// Leave out the problem's variants
    #[arg(long)]
    no_variants: bool,
    /// Leave out the cases on which any of them is declared too slow, so that all are ranked
    #[arg(long)]
    skip_slow: bool,
    /// Stop repeating after this long, even if an interval is still wide
    #[arg(long, value_name = "SECONDS", default_value = "50")]
    budget: Limit,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also save the result, for --baseline
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show what has changed since a saved result
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    // Whatever can fail does so before the minute of measuring.
    let baseline = args.baseline.as_deref().map(Comparison::load).transpose()?;
    let page = args
        .html
        .as_deref()
        .map(|path| Destination::new(path, "a comparison page", comparison::is_own_page));
    let save = args.save.as_deref().map(|path| {
        Destination::new(path, "a saved comparison", |path| {
            Comparison::load(path).is_ok()
        })
    });
    let (page, save) = (page.transpose()?, save.transpose()?);
    ensure!(
        page.is_none() || page != save,
        "--html and --save name the same file"
    );
    let draft = choose::rivals(
        &args.solutions,
        !args.no_variants,
        &args.outsiders,
        &args.cases,
    )?;
    let mut plan = draft
        .judged_on(Some(&args.cases), &args.rules)
        .build(Profile::Release)?;
    comparison::print_compile_errors(&plan);

    let budget = Duration::from_secs_f64(args.budget.0);
    let (result, status) = compare::compare(&mut plan, args.skip_slow, budget, baseline.as_ref())?;
    comparison::print(&result, &plan, baseline.as_ref(), args.format);
    if let Some(page) = page {
        page.write(&comparison::html(&result))?;
    }
    if let Some(save) = save {
        save.write(&(serde_json::to_string(&result)? + "\n"))?;
    }
    Ok(status)
}
