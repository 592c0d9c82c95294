//! From a solution to a file that a site will take: bundled, fitted, proven and written.

mod compiler;
mod crates;
mod output;
mod proof;
mod toolchain;

use crate::bundle::{self, Excess, Minifying, Refusal, Request};
use crate::judging::Status;
use crate::plan::Draft;
use crate::process::{Program, cleanup};
use crate::report::{self, print_error};
use crate::settings::Settings;
use crate::settings::sites::{DEFAULT_SITE, Sites};
use crate::workspace::Problem;
use anyhow::Result;
use compiler::{Compiler, EXECUTABLE, Target};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The online judge, which decides the edition, flags, crates and size limit [default: the
    /// problem's site, or luogu]
    #[arg(long = "for", value_name = "SITE")]
    site: Option<String>,
    /// Write to this file instead of standard output. It may replace an earlier bundle
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the code and the cases that serve only local use
    #[arg(long)]
    whole: bool,
    /// Keep all of this library, and not only what the solution reaches
    #[arg(long, value_name = "CRATE")]
    unpruned: Vec<String>,
    /// Minify the library code, names included, even if the bundle fits without
    #[arg(long)]
    minify: bool,
    /// Fail rather than minify
    #[arg(long, conflicts_with = "minify")]
    no_minify: bool,
    /// Compile the bundle, but do not judge it
    #[arg(long, conflicts_with_all = ["no_proof", "cases", "picked"])]
    compile_only: bool,
    /// Neither build nor judge the bundle
    #[arg(long, conflicts_with_all = ["rustc", "cases", "picked"])]
    no_proof: bool,
    /// The compiler for the proof [default: the site's version if rustup has it, or else rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn submit(draft: Draft, options: &Options) -> Result<Status> {
    let solution = &draft.solutions[0];
    let (workspace, file) = &draft.rust_solution()?;
    let settings = draft.problem.as_ref().map(Problem::settings).transpose()?;
    let settings = settings.unwrap_or_default();
    let sites = match &draft.workspace {
        Some(workspace) => Sites::read(&workspace.root)?,
        None => Sites::above(file)?,
    };
    let named = options.site.as_ref().or(settings.site.as_ref());
    let site = &sites.find(named.map_or(DEFAULT_SITE, String::as_str))?;
    let packages = &crates::of_solution(workspace, file, &draft.build, site, &options.unpruned)?;
    let target = Target {
        workspace,
        site,
        packages,
    };
    let flags = &draft.build;
    let request = Request {
        packages,
        site: &site.name,
        editions: &site.editions,
        workspace: &workspace.root,
        is_whole: options.whole,
        size_limit: site.size_limit,
        minifying: match (options.minify, options.no_minify) {
            (true, _) => Minifying::Always,
            (_, true) => Minifying::Never,
            _ => Minifying::IfNeeded,
        },
        check: &|units, crates| Compiler::find(None, target)?.check(units, crates),
        build_script: &|index| {
            crates::build_script(target.workspace, file, flags, &packages[index])
        },
    };
    let bundle = match bundle::bundle(&request) {
        Err(error) if error.is::<Refusal>() => {
            print_error(&error);
            return Ok(Status::SolutionFailed);
        }
        other => other?,
    };
    if !bundle.errors.is_empty() {
        report::bundle::errors(&bundle.errors, options.no_proof);
        if !options.no_proof {
            return Ok(Status::SolutionFailed);
        }
    }
    let text = &bundle.text;
    report::bundle::size(&solution.name, site, text.len(), bundle.minified);
    if named.is_none() {
        hint_at_site(&sites, &settings);
    }
    if let Some(excess) = &bundle.excess {
        let remedies = remedies(excess, options);
        report::bundle::too_large(text.len() - site.size_limit, excess, &remedies);
        return Ok(Status::SolutionFailed);
    }
    report::bundle::advice(site, &bundle, packages);

    let compile = || {
        let folder = cleanup::scratch_folder()?;
        let program = Program::new(folder.path().join(EXECUTABLE));
        let compiles =
            toolchain::compiles(&bundle, target, options.rustc.as_deref(), folder.path())?;
        Ok(compiles.then(|| program.keeping(folder)))
    };
    let status = if options.no_proof {
        report::bundle::unproven();
        Status::Success
    } else if options.compile_only {
        compile()?.map_or(Status::SolutionFailed, |_| {
            report::bundle::unjudged();
            Status::Success
        })
    } else {
        let local = if options.whole {
            &[][..]
        } else {
            &settings.local_cases
        };
        proof::prove(&draft, site, local, compile)?
    };
    if status != Status::Success {
        return Ok(status);
    }
    match &options.output {
        Some(path) => {
            output::write(path, text, &output::sources_of(workspace))?;
            report::bundle::written(path);
        }
        None => report::print_text(text.as_bytes())?,
    }
    Ok(Status::Success)
}

fn hint_at_site(sites: &Sites, settings: &Settings) {
    let linked = settings.url.as_deref().and_then(|link| sites.of_link(link));
    if let Some(linked) = linked.filter(|&linked| linked != DEFAULT_SITE) {
        report::bundle::other_site(linked);
    }
}

/// What the user can do about a bundle that is too large.
fn remedies(excess: &Excess, options: &Options) -> Vec<&'static str> {
    let remedies = [
        (
            excess.fits_minified,
            "leave out --no-minify, since it fits when minified",
        ),
        (options.whole, "leave out --whole"),
        (!options.unpruned.is_empty(), "leave out --unpruned"),
        (
            true,
            "put #[cfg(not(submission))] on the code that the site does not need",
        ),
        (
            true,
            "move your helpers to a library, which unlike the solution is pruned and minified",
        ),
    ];
    remedies
        .into_iter()
        .filter_map(|(applies, remedy)| applies.then_some(remedy))
        .collect()
}
