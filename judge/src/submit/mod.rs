//! From a solution to a file that a site will take: bundled, fitted, proven and written.

mod compiler;
mod crates;
mod output;
mod proof;

use crate::bundle::{self, Bundle, Minify, Refusal, Request};
use crate::judging::Status;
use crate::plan::Draft;
use crate::report::{self, print_error};
use crate::settings::Settings;
use crate::settings::sites::{DEFAULT_SITE, Sites};
use crate::workspace::Problem;
use anyhow::Result;
use compiler::{Compiler, Target};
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
    /// Neither compile nor judge the bundle
    #[arg(long, conflicts_with_all = ["rustc", "cases", "picked"])]
    no_proof: bool,
    /// The compiler for the proof [default: rustc]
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
    let packages = &crates::of_solution(workspace, file, site, &options.unpruned)?;
    let edition = site.edition_for(packages[0].edition);
    let target = Target {
        workspace,
        site,
        edition,
        packages,
    };
    let compiler = || Compiler::find(options.rustc.as_deref(), target);
    let request = Request {
        packages,
        site: &site.name,
        edition,
        workspace: &workspace.root,
        is_whole: options.whole,
        unused_imports: &|source, crates| {
            let unused = compiler().and_then(|compiler| compiler.unused_imports(source, crates));
            unused.unwrap_or_default()
        },
    };
    let readable = match bundle::bundle(&request) {
        Err(error) if error.is::<Refusal>() => {
            print_error(&error);
            return Ok(Status::SolutionFailed);
        }
        other => other?,
    };
    let (bundle, minified) = fit(readable, site.size_limit, options)?;
    let text = bundle.text();
    report::bundle::size(&solution.name, site, text.len(), minified);
    if named.is_none() {
        hint_at_site(&sites, &settings);
    }
    if text.len() > site.size_limit {
        let remedies = remedies(&bundle, site.size_limit, options)?;
        report::bundle::too_large(text.len() - site.size_limit, &bundle.parts(), &remedies);
        return Ok(Status::SolutionFailed);
    }
    let outside = bundle
        .outside_crates()
        .iter()
        .map(|&index| &packages[index]);
    report::bundle::advice(site, edition, outside);

    let status = if options.no_proof {
        report::bundle::unproven();
        Status::Success
    } else if options.compile_only {
        proof::compile_only(&bundle, &compiler()?)?
    } else {
        let local = if options.whole {
            &[][..]
        } else {
            &settings.local_cases
        };
        proof::prove(&draft, &bundle, &compiler()?, local)?
    };
    if status != Status::Success {
        return Ok(status);
    }
    match &options.output {
        Some(path) => {
            output::write(path, &text, workspace)?;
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

/// The most readable form that the options allow and that fits, or else the smallest.
fn fit(readable: Bundle, limit: usize, options: &Options) -> Result<(Bundle, Option<Minify>)> {
    let fits = |bundle: &Bundle| !options.minify && bundle.text().len() <= limit;
    if options.no_minify || !readable.has_libraries() || fits(&readable) {
        return Ok((readable, None));
    }
    let spaceless = readable.minified(Minify::Spaces)?;
    if fits(&spaceless) {
        return Ok((spaceless, Some(Minify::Spaces)));
    }
    Ok((readable.minified(Minify::Names)?, Some(Minify::Names)))
}

/// What the user can do about a bundle that is too large.
fn remedies(bundle: &Bundle, limit: usize, options: &Options) -> Result<Vec<&'static str>> {
    let would_fit = options.no_minify && bundle.minified(Minify::Names)?.text().len() <= limit;
    let remedies = [
        (
            would_fit,
            "leave out --no-minify, since it fits when minified",
        ),
        (options.whole, "leave out --whole"),
        (!options.unpruned.is_empty(), "leave out --unpruned"),
        (
            bundle.has_libraries(),
            "use less of the largest modules. A method stays if any call has its name",
        ),
        (
            true,
            "put #[cfg(not(submission))] on the code that the site does not need",
        ),
        (
            true,
            "move your helpers to a library, which unlike the solution is pruned and minified",
        ),
    ];
    Ok(remedies
        .into_iter()
        .filter_map(|(applies, remedy)| applies.then_some(remedy))
        .collect())
}
