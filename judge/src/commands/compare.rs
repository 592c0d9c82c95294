//! `judge compare`.

use super::Status;
use crate::cases::Case;
use crate::compare::measure::{self, Contender};
use crate::compare::record::{self, Comparison};
use crate::compare::{changes, summary};
use crate::process::Program;
use crate::report::destination::Destination;
use crate::report::{self, comparison};
use crate::suite::{CaseArgs, RuleArgs};
use crate::trial::Rules;
use crate::verdict::{Finding, Verdict};
use crate::workspace::build::{self, Profile};
use crate::workspace::settings::Limit;
use crate::workspace::{Problem, Solution, Workspace};
use anyhow::{Context, Result, anyhow, ensure};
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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    Markdown,
}

/// What is to be compared.
struct Field {
    title: String,
    contenders: Vec<Contender>,
    cases: Vec<Case>,
    rules: Rules,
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
    let Field {
        title,
        contenders,
        cases,
        rules,
    } = field(args)?;

    let samples = measure::measure(
        &contenders,
        &cases,
        &rules,
        Duration::from_secs_f64(args.budget.0),
    )?;
    let status = status(&contenders, &samples.cells);
    let mut result = summary::summarise(
        &title,
        rules.limits.cpu.as_secs_f64(),
        &contenders,
        &cases,
        samples,
    );
    if let Some(baseline) = &baseline {
        result.changes = changes::since(baseline, &result);
        if result.changes.is_empty() {
            report::print_warning(format!(
                "the saved comparison, of {}, has none of these solutions",
                baseline.problem
            ));
        }
    }
    match args.format {
        Format::Table => comparison::print_table(&result),
        Format::Markdown => comparison::print_markdown(&result),
        Format::Json => report::print_json(&result),
    }
    let has_slow_cases = |contender: &Contender| contender.declared_slow.contains(&true);
    if matches!(args.format, Format::Table) && contenders.iter().any(has_slow_cases) {
        anstream::println!(
            "To rank the variants that are declared too slow on some cases, add --skip-slow."
        );
    }
    if let Some(page) = page {
        page.write(&comparison::html(&result))?;
    }
    if let Some(save) = save {
        save.write(&(serde_json::to_string(&result)? + "\n"))?;
    }
    Ok(status)
}

/// A time-out that was declared is no failure.
fn status(contenders: &[Contender], cells: &[Vec<record::Cell>]) -> Status {
    let pairs = contenders
        .iter()
        .zip(cells)
        .flat_map(|(who, cells)| who.declared_slow.iter().zip(cells));
    let undeclared =
        pairs.filter(|&(&slow, cell)| !(slow && cell.verdict == Some(Verdict::TimeLimit)));
    Status::of(undeclared.filter_map(|(_, cell)| cell.verdict))
}

fn field(args: &Args) -> Result<Field> {
    let stands_alone = args.solutions.is_empty() && !args.outsiders.is_empty();
    let mut field = match args.cases.cases.as_ref().filter(|_| stands_alone) {
        Some(folder)
            if !Workspace::find().is_ok_and(|workspace| workspace.current_problem().is_some()) =>
        {
            Field {
                title: folder.display().to_string(),
                contenders: Vec::new(),
                cases: args.cases.find(None)?,
                rules: args.rules.rules(None)?,
            }
        }
        _ => workspace_field(args, &Workspace::find()?)?,
    };
    for outsider in &args.outsiders {
        let parts = outsider
            .split_once('=')
            .filter(|(name, _)| !name.is_empty());
        let (name, command) =
            parts.with_context(|| format!("--with takes NAME=COMMAND, not {outsider:?}"))?;
        field.contenders.push(Contender {
            name: name.to_owned(),
            program: Ok(Program::parse_existing(command)?),
            fingerprint: None,
            declared_slow: vec![false; field.cases.len()],
        });
    }
    for (index, contender) in field.contenders.iter().enumerate() {
        let name = &contender.name;
        ensure!(
            field.contenders[..index]
                .iter()
                .all(|other| other.name != *name),
            "two entries are named {name:?}"
        );
    }
    Ok(field)
}

fn workspace_field(args: &Args, workspace: &Workspace) -> Result<Field> {
    let (problem, solutions) = choose(args, workspace)?;
    let (settings, mut cases) = (problem.settings()?, args.cases.find(Some(problem))?);
    ensure!(
        !cases.is_empty(),
        "{0} has no cases: put NAME.in and NAME.out in testcases/{0}",
        problem.name
    );
    for solution in solutions.iter().filter(|_| args.skip_slow) {
        args.cases.skip_slow(&mut cases, &settings, solution);
        ensure!(!cases.is_empty(), "--skip-slow leaves no case");
    }
    let binaries = solutions.iter().map(|solution| &solution.binary);
    let built = build::build(
        workspace,
        binaries.chain(args.rules.tools(problem)?),
        Profile::Release,
    )?;

    let contender = |solution: &&Solution| {
        let program = built.get(&solution.binary).cloned().map_err(|errors| {
            report::print_error(&anyhow!("{} does not compile\n{errors}", solution.name));
            Finding::new(Verdict::CompileError, "")
        });
        Contender {
            name: solution.name.clone(),
            fingerprint: program
                .as_ref()
                .ok()
                .and_then(|program| record::fingerprint(program.executable())),
            program,
            declared_slow: cases
                .iter()
                .map(|case| args.cases.is_declared_slow(case, &settings, solution))
                .collect(),
        }
    };
    Ok(Field {
        title: problem.name.clone(),
        contenders: solutions.iter().map(contender).collect(),
        rules: args.rules.rules(Some((problem, &built)))?,
        cases,
    })
}

fn choose<'a>(args: &Args, workspace: &'a Workspace) -> Result<(&'a Problem, Vec<&'a Solution>)> {
    let first = args.solutions.first().map_or("", String::as_str);
    let (problem, solution) = workspace.solution(first)?;
    if args.solutions.len() <= 1 && solution.variant.is_none() && !args.no_variants {
        return Ok((problem, problem.solutions.iter().collect()));
    }
    let mut solutions = vec![solution];
    for name in args.solutions.iter().skip(1) {
        let (other, solution) = workspace.solution(name)?;
        ensure!(
            other.name == problem.name,
            "{name} is no solution of {}: compare one problem at a time",
            problem.name
        );
        solutions.push(solution);
    }
    Ok((problem, solutions))
}
