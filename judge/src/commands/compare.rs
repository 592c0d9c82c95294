//! `judge compare`.

use crate::compare::{self, record::Comparison};
use crate::files::destination::Destination;
use crate::judging::Status;
use crate::plan::pruning::OffArgs;
use crate::plan::{CaseArgs, Draft, HelperArgs, RuleArgs, choose};
use crate::report::comparison::{self, Format};
use crate::terminal::printable;
use crate::workspace::BuildArgs;
use crate::workspace::build::Profile;
use anyhow::{Result, ensure};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge compare two-sum --html report.html
  judge compare two-sum:naive two-sum:sorted --generate 30
  judge compare two-sum --sizes 100..1000000
  judge compare two-sum --sweep BLOCK=16,64,256
  judge compare sticks --ablate --html rules.html
  judge compare two-sum --no-variants --with 'python=python3 solve.py'
  judge compare two-sum --save before.json    then edit, and
  judge compare two-sum --baseline before.json";

/// The flags that choose among stored cases, which no flag of generating goes with.
const STORED: [&str; 3] = ["cases", "picked", "skip_slow"];

/// Time a problem's variants, and any outside programs, side by side
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_group("generated", |group| group.conflicts_with_all(STORED)))]
#[command(mut_arg("seed", |flag| flag.conflicts_with_all(STORED)))]
#[command(mut_arg("size", |flag| flag.conflicts_with_all(STORED)))]
#[command(mut_arg("off", |flag| flag.conflicts_with("ablate")))]
#[command(mut_group("HelperArgs", |group| group.requires("helped")))]
pub struct Args {
    /// A problem, for all its solutions; or several solutions of one problem, and source files
    #[arg(value_name = "PROBLEM")]
    solutions: Vec<String>,
    /// Add an outside program. With --cases or --generator, these need no problem and no workspace
    #[arg(long = "with", value_name = "NAME=COMMAND")]
    outsiders: Vec<String>,
    /// Leave out the problem's variants
    #[arg(long)]
    no_variants: bool,
    #[command(flatten)]
    options: compare::Options,
    #[command(flatten)]
    off: OffArgs,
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
    helpers: HelperArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    build: BuildArgs,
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
    let plan = draft(args)?
        .built_with(&args.build)
        .build(Profile::Release)?;
    comparison::print_faults(&plan);

    let (result, status) =
        compare::compare(&plan, &args.options, &args.helpers, baseline.as_ref())?;
    comparison::print(&result, &plan, baseline.as_ref(), args.format);
    if let Some(page) = page {
        page.write(&printable::without_paths(&comparison::html(&result)))?;
    }
    if let Some(save) = save {
        save.write(&(serde_json::to_string(&result)? + "\n"))?;
    }
    Ok(status)
}

fn draft(args: &Args) -> Result<Draft> {
    let (options, helpers) = (&args.options, &args.helpers);
    let is_of_one =
        !options.sweep.is_empty() || options.ablate.is_some() || !args.off.off.is_empty();
    let variants = !args.no_variants && !is_of_one;
    let has_inputs = args.cases.cases.is_some() || helpers.need_no_problem();
    let draft = choose::rivals(&args.solutions, variants, &args.outsiders, has_inputs)?;
    let draft = args.off.add_to(draft);
    if options.generates() {
        return helpers.add_to(draft.judged_on(None, &args.rules));
    }
    if let (Some(problem), None) = (&draft.problem, &args.cases.cases) {
        ensure!(
            !args.cases.package(Some(problem))?.cases.is_empty(),
            "{} has no cases: put NAME.in and NAME.out in {}, or use --generate N",
            problem.name,
            printable::path(&problem.cases_folder)
        );
    }
    let draft = draft.judged_on(Some(&args.cases), &args.rules);
    match options.ablate {
        Some(_) => helpers.add_for_shrinking(draft),
        None => Ok(draft),
    }
}
