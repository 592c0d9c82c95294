//! From a solution to a file that a site will take: bundled, proven and written.

mod compiler;
mod crates;
mod output;
mod sites;

use crate::bundle::{self, Refusal, Request};
use crate::judging::{self, CaseResult, Status};
use crate::plan::{CaseArgs, Draft};
use crate::process::{Runner, cleanup};
use crate::report::{self, print_error};
use crate::terminal::progress;
use crate::workspace::Workspace;
use crate::workspace::build::Profile;
use anyhow::{Result, ensure};
use compiler::Compiler;
use sites::Site;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The online judge, which decides the edition, flags, crates and size limit
    #[arg(long = "for", value_name = "SITE", default_value = "luogu")]
    site: String,
    /// Write to this file instead of standard output. It may replace an earlier bundle
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the code and the cases that serve only local use
    #[arg(long)]
    whole: bool,
    /// Minify the library code even if the bundle fits without
    #[arg(long)]
    minify: bool,
    /// Neither compile nor judge the bundle
    #[arg(long, conflicts_with_all = ["rustc", "cases", "picked"])]
    no_proof: bool,
    /// The compiler for the proof [default: rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn submit(draft: Draft, options: &Options) -> Result<Status> {
    let solution = &draft.solutions[0];
    let (workspace, file) = draft.rust_solution()?;
    let site = Site::find(&options.site, &workspace.root)?;
    let packages = crates::of_solution(&workspace, &file, &site)?;
    let request = Request {
        packages: &packages,
        site: &site.name,
        workspace: &workspace.root,
        is_whole: options.whole,
    };
    let mut bundle = match bundle::bundle(&request) {
        Err(error) if error.is::<Refusal>() => {
            print_error(&error);
            return Ok(Status::SolutionFailed);
        }
        other => other?,
    };
    let minified =
        bundle.has_libraries() && (options.minify || bundle.text().len() > site.size_limit);
    if minified {
        bundle.minify()?;
    }
    let text = bundle.text();
    report::bundle::size(
        &solution.name,
        &site.name,
        text.len(),
        site.size_limit,
        minified,
    );
    if text.len() > site.size_limit {
        report::bundle::too_large(text.len() - site.size_limit, &bundle.parts());
        return Ok(Status::SolutionFailed);
    }

    if options.no_proof {
        report::bundle::unproven();
    } else {
        let compiler = Compiler::find(options.rustc.as_deref(), &workspace)?;
        let status = prove(draft, &text, &compiler, &site, &request, &workspace)?;
        if status != Status::Success {
            return Ok(status);
        }
    }
    match &options.output {
        Some(path) => {
            output::write(path, &text, &workspace)?;
            report::bundle::written(path);
        }
        None => report::print_text(text.as_bytes())?,
    }
    Ok(Status::Success)
}

/// Compiles `text` as the site would, and judges that in place of the draft's solution.
fn prove(
    mut draft: Draft,
    text: &str,
    compiler: &Compiler,
    site: &Site,
    request: &Request,
    workspace: &Workspace,
) -> Result<Status> {
    let folder = cleanup::scratch_folder()?;
    let how = format!(
        "{}, --edition {} {}",
        compiler.version,
        site.edition,
        site.flags.join(" ")
    );
    let compiled = compiler.compile(text, site, request.packages, workspace, folder.path())?;
    report::bundle::compiled(&how, compiled.as_ref().err());
    let Ok(program) = compiled else {
        return Ok(Status::SolutionFailed);
    };
    draft.solutions[0] = draft.solutions[0].compiled_as(program.clone());
    let plan = draft.build(Profile::Release)?;
    let mut cases = plan.cases_for(&plan.solutions[0]);
    if !request.is_whole {
        let local = local_cases(&draft)?;
        cases.retain(|case| !local.iter().any(|pattern| case.matches(pattern)));
    }
    ensure!(
        !cases.is_empty(),
        "there is no case to prove the bundle on: put NAME.in and NAME.out in testcases/{}, or add --no-proof",
        plan.title
    );
    let (progress, mut results) = (progress::bar("Judging", cases.len()), Vec::new());
    judging::judge_all(
        &mut [Runner::start()?],
        &plan.rules?,
        &program,
        &cases,
        |_, result| {
            progress.inc(1);
            results.push(result);
        },
    );
    drop(progress);
    let status = Status::of(results.iter().map(CaseResult::verdict));
    report::bundle::proof(&results, plan.cases.len() - cases.len(), status);
    Ok(status)
}

/// Patterns for the cases that only the workspace's build need pass. They are about the problem's
/// own cases, and yield to a choice by name.
fn local_cases(draft: &Draft) -> Result<Vec<String>> {
    let is_chosen = |flags: &CaseArgs| flags.cases.is_some() || !flags.picked.is_empty();
    match &draft.problem {
        Some(problem) if !draft.cases.as_ref().is_some_and(is_chosen) => {
            Ok(problem.settings()?.local_cases)
        }
        _ => Ok(Vec::new()),
    }
}
