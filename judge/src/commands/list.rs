//! `judge list`.

use super::Status;
use crate::printable;
use crate::process::MIB;
use crate::report::{self, BOLD, DIM, Format};
use crate::suite::{CaseArgs, RuleArgs};
use crate::workspace::{Problem, Role, Workspace};
use anstream::println;
use anyhow::Result;
use serde::Serialize;

/// Show the problems and their variants
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge list --format json")]
pub struct Args {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Entry<'a> {
    problem: &'a str,
    title: Option<String>,
    url: Option<String>,
    /// In seconds.
    time_limit: f64,
    /// In MiB.
    memory_limit: f64,
    cases: usize,
    variants: Vec<&'a str>,
    tools: Vec<&'static str>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    if workspace.problems.is_empty() {
        report::print_warning("there are no problems yet: add one with `judge new NAME`");
    }
    let mut status = Status::Success;
    for problem in &workspace.problems {
        match (describe(problem), args.format) {
            (Ok(entry), Format::Json) => report::print_json(&entry),
            (Ok(entry), Format::Table) => print(&entry),
            (Err(error), _) => {
                report::print_error(&error);
                status = Status::JudgeFailed;
            }
        }
    }
    Ok(status)
}

fn describe(problem: &Problem) -> Result<Entry<'_>> {
    let settings = problem.settings()?;
    let limits = RuleArgs::default().limits(&settings);
    let tools = Role::ALL.map(|role| problem.tool(role).map(|tool| tool.map(|_| role.name())));
    Ok(Entry {
        problem: &problem.name,
        title: settings.title,
        url: settings.url,
        time_limit: limits.cpu.as_secs_f64(),
        memory_limit: limits.memory_bytes as f64 / MIB as f64,
        cases: CaseArgs::default().find(Some(problem))?.len(),
        variants: problem.variants().collect(),
        tools: tools
            .into_iter()
            .filter_map(Result::transpose)
            .collect::<Result<_>>()?,
    })
}

fn print(entry: &Entry) {
    let text = |text: &Option<String>| printable::line(text.as_deref().unwrap_or(""));
    let heading = format!(
        "{BOLD}{}{BOLD:#}  {}",
        printable::line(entry.problem),
        text(&entry.title)
    );
    println!("{}", heading.trim_end());
    if entry.url.is_some() {
        println!("  {DIM}{}{DIM:#}", text(&entry.url));
    }
    let mut facts = vec![
        format!("{} s", entry.time_limit),
        format!("{} MiB", entry.memory_limit),
        printable::counted(entry.cases, "case"),
    ];
    facts.extend(entry.tools.iter().map(ToString::to_string));
    println!("  {}", facts.join(", "));
    if !entry.variants.is_empty() {
        println!("  variants: {}", entry.variants.join(", "));
    }
}
