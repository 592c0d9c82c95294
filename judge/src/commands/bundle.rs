//! `judge bundle`. The bundle may go to standard output, so the report goes to standard error.

use super::Status;
use crate::bundle::packages::{self, Package};
use crate::bundle::proof::Compiler;
use crate::bundle::sites::Site;
use crate::bundle::{self, Bundle, Refusal};
use crate::process::Runner;
use crate::report::{self, BOLD, progress};
use crate::suite::{self, CaseArgs, RuleArgs};
use crate::verdict::{CaseResult, Verdict};
use crate::workspace::build::{self, Profile};
use crate::workspace::{Problem, Solution, Workspace};
use crate::{cleanup, printable};
use anstream::eprintln;
use anyhow::{Context, Result, anyhow, ensure};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge bundle two-sum -o submit.rs
  judge bundle two-sum:naive --for codeforces | xclip -selection clipboard
  judge bundle two-sum --for kattis --rustc /opt/rust-1.85/bin/rustc

Sites: luogu, atcoder, codeforces, kattis, library-checker, qoj, and those in your sites.toml.";

const MOST_PARTS: usize = 6;
const MOST_FAILURES: usize = 5;

/// Make the single file to submit, and prove that it compiles and passes the cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM or PROBLEM:VARIANT [default: the problem whose folder this is]
    solution: Option<String>,
    /// The online judge, which decides the edition, flags, crates and size limit
    #[arg(long = "for", value_name = "SITE", default_value = "luogu")]
    site: String,
    /// Write to this file instead of standard output. It may replace an earlier bundle
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Minify the library code even if the bundle fits without
    #[arg(long)]
    minify: bool,
    /// Neither compile nor judge the bundle
    #[arg(long, conflicts_with_all = ["rustc", "cases", "picked"])]
    no_proof: bool,
    /// The compiler for the proof [default: rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let (problem, solution) = workspace.solution(args.solution.as_deref().unwrap_or(""))?;
    let site = Site::find(&args.site, &workspace.root)?;
    let packages = packages::of_solution(
        &packages::metadata(&workspace.root)?,
        &solution.binary.source,
        &site,
    )?;
    let mut bundle = match bundle::bundle(&packages, &site.name, &workspace.root) {
        Err(error) if error.is::<Refusal>() => {
            report::print_error(&error);
            return Ok(Status::SolutionFailed);
        }
        other => other?,
    };

    let minified = bundle.has_libraries() && (args.minify || bundle.text().len() > site.size_limit);
    if minified {
        bundle.minify()?;
    }
    let text = bundle.text();
    eprintln!(
        "{BOLD}{}{BOLD:#} for {}: {} of {} bytes{}",
        printable::line(&solution.name),
        printable::line(&site.name),
        text.len(),
        site.size_limit,
        if minified { ", libraries minified" } else { "" }
    );
    if text.len() > site.size_limit {
        report_too_large(&bundle, text.len() - site.size_limit);
        return Ok(Status::SolutionFailed);
    }

    if args.no_proof {
        eprintln!("  Neither compiled nor judged.");
    } else {
        let proof = Proof {
            args,
            workspace: &workspace,
            problem,
            solution,
            site: &site,
            packages: &packages,
        };
        let status = proof.run(&text)?;
        if status != Status::Success {
            return Ok(status);
        }
    }
    match &args.output {
        Some(path) => {
            bundle::output::write(path, &text, &workspace)?;
            eprintln!("  Written to {}", printable::line(&path.to_string_lossy()));
        }
        // As bytes, since `println!` would strip any escape sequence in the user's strings.
        None => match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            result => result.context("cannot write the bundle")?,
        },
    }
    Ok(Status::Success)
}

fn report_too_large(bundle: &Bundle, excess: usize) {
    let parts = bundle.parts().into_iter().take(MOST_PARTS);
    let parts: String = parts
        .map(|(name, size)| format!("\n{size:>9}  {name}"))
        .collect();
    let excess = printable::counted(excess, "byte");
    report::print_error(&anyhow!(
        "the bundle is too large by {excess}. Its largest parts, in bytes:{parts}"
    ));
}

struct Proof<'a> {
    args: &'a Args,
    workspace: &'a Workspace,
    problem: &'a Problem,
    solution: &'a Solution,
    site: &'a Site,
    packages: &'a [Package],
}

impl Proof<'_> {
    fn run(&self, text: &str) -> Result<Status> {
        let Self {
            args,
            workspace,
            problem,
            solution,
            site,
            packages,
        } = *self;
        let mut cases = args.cases.find(Some(problem))?;
        let skipped = args
            .cases
            .skip_slow(&mut cases, &problem.settings()?, solution);
        let compiler = Compiler::find(args.rustc.as_deref(), workspace)?;
        let folder = cleanup::scratch_folder()?;
        let how = printable::line(&format!(
            "{}, --edition {} {}",
            compiler.version,
            site.edition,
            site.flags.join(" ")
        ));
        let program = match compiler.compile(text, site, packages, workspace, folder.path())? {
            Ok(program) => program,
            Err(errors) => {
                let errors = errors
                    .lines()
                    .take(60)
                    .map(|line| printable::short_line(line, 240));
                report::print_error(&anyhow!(
                    "the bundle does not compile with {how}\n{}\nTo read the bundle, add --no-proof.",
                    errors.collect::<Vec<_>>().join("\n")
                ));
                return Ok(Status::SolutionFailed);
            }
        };
        eprintln!("  Compiled with {how}");
        ensure!(
            !cases.is_empty(),
            "there is no case to prove the bundle on: put NAME.in and NAME.out in testcases/{}, or add --no-proof",
            problem.name
        );

        let tools = build::build(workspace, args.rules.tools(problem)?, Profile::Release)?;
        let rules = args.rules.rules(Some((problem, &tools)))?;
        let (progress, mut results) = (progress::bar("Judging", cases.len()), Vec::new());
        suite::judge_all(
            &mut [Runner::start()?],
            &rules,
            &program,
            &cases,
            |_, result| {
                progress.inc(1);
                results.push(result);
            },
        );
        drop(progress);
        Ok(report_results(&results, skipped))
    }
}

fn report_results(results: &[CaseResult], skipped: usize) -> Status {
    let is_failure =
        |result: &&CaseResult| !matches!(result.verdict(), Verdict::Accepted | Verdict::Unchecked);
    for (index, result) in results
        .iter()
        .filter(is_failure)
        .take(MOST_FAILURES)
        .enumerate()
    {
        let (style, finding) = (report::style_of(result.verdict()), &result.finding);
        eprintln!(
            "  {}  {style}{}{style:#}  {}",
            printable::line(&result.case),
            finding.verdict,
            finding.message
        );
        if index == 0 {
            finding
                .detail
                .lines()
                .for_each(|line| eprintln!("      {line}"));
        }
    }
    eprintln!("  {}", report::run::summary(results, skipped));
    let status = Status::of(results.iter().map(CaseResult::verdict));
    match status {
        Status::Success => {}
        Status::SolutionFailed => report::print_error(&anyhow!(
            "the bundle fails its cases, so it was not written"
        )),
        Status::JudgeFailed => report::print_error(&anyhow!(
            "the bundle could not be checked, so it was not written; --no-proof writes it anyway"
        )),
    }
    status
}
