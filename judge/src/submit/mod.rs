//! From a solution to a file that a site will take: bundled, fitted, proven and written.

mod c;
mod compiler;
mod crates;
mod output;
mod proof;
mod toolchain;

use crate::bundle::{self, Excess, Minify, Minifying, Refusal, Request};
use crate::judging::Status;
use crate::plan::Draft;
use crate::process::{Program, cleanup};
use crate::report::{self, print_error};
use crate::settings::Settings;
use crate::settings::sites::{DEFAULT_SITE, Site, Sites};
use crate::terminal::printable;
use crate::workspace::Problem;
use anyhow::{Context, Result, ensure};
use compiler::{Compiler, EXECUTABLE, Target};
use std::path::{Path, PathBuf};

const LANGUAGES: &str = "only a solution in Rust, C or C++ can be bundled";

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
    let file = draft.solutions[0].file().context(LANGUAGES)?;
    let settings = draft.problem.as_ref().map(Problem::settings).transpose()?;
    let settings = &settings.unwrap_or_default();
    let sites = match &draft.workspace {
        Some(workspace) => Sites::read(&workspace.root)?,
        None => Sites::above(&file.canonicalize().unwrap_or(file.into()))?,
    };
    let named = options.site.as_ref().or(settings.site.as_ref());
    let site = &sites.find(named.map_or(DEFAULT_SITE, String::as_str))?;
    let link = settings.url.as_deref().filter(|_| named.is_none());
    let submission = Submission {
        draft: &draft,
        options,
        settings,
        site,
        linked: link.and_then(|link| sites.of_link(link)),
    };
    let status = if c::is_c(file) {
        submission.of_c(file)
    } else {
        ensure!(file.extension().is_some_and(|it| it == "rs"), LANGUAGES);
        submission.of_rust()
    };
    match status {
        Err(error) if error.is::<Refusal>() => {
            print_error(&error);
            Ok(Status::SolutionFailed)
        }
        other => other,
    }
}

struct Submission<'a> {
    draft: &'a Draft,
    options: &'a Options,
    settings: &'a Settings,
    site: &'a Site,
    /// The site that the problem's link leads to, if none is named.
    linked: Option<&'a str>,
}

impl Submission<'_> {
    fn of_c(&self, file: &Path) -> Result<Status> {
        let text = &c::bundle(file)?;
        self.report_size(text, None);
        if let Some(bytes @ 1..) = text.len().checked_sub(self.site.size_limit) {
            let bytes = printable::counted(bytes, "byte");
            let reason = format!(
                "the bundle is too large by {bytes}. Include only the headers that it needs"
            );
            return Err(Refusal(reason).into());
        }
        self.finish(text, &[file.into()], || {
            c::compile(text, file, &self.draft.build)
        })
    }

    fn of_rust(&self) -> Result<Status> {
        let (options, site, flags) = (self.options, self.site, &self.draft.build);
        let (workspace, file) = &self.draft.rust_solution()?;
        let packages = &crates::of_solution(workspace, file, flags, site, &options.unpruned)?;
        let target = Target {
            workspace,
            site,
            packages,
        };
        let bundle = bundle::bundle(&Request {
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
                crates::build_script(target.workspace, site, file, flags, &packages[index])
            },
        })?;
        if !bundle.errors.is_empty() {
            report::bundle::errors(&bundle.errors, options.no_proof);
            if !options.no_proof {
                return Ok(Status::SolutionFailed);
            }
        }
        self.report_size(&bundle.text, bundle.minified);
        if let Some(excess) = &bundle.excess {
            let remedies = remedies(excess, options);
            report::bundle::too_large(bundle.text.len() - site.size_limit, excess, &remedies);
            return Ok(Status::SolutionFailed);
        }
        report::bundle::advice(site, &bundle, packages);
        self.finish(&bundle.text, &output::sources_of(workspace), || {
            let (folder, chosen) = (cleanup::scratch_folder()?, options.rustc.as_deref());
            let program = Program::new(folder.path().join(EXECUTABLE));
            let compiles = toolchain::compiles(&bundle, target, chosen, folder.path())?;
            Ok(compiles.then(|| program.keeping(folder)))
        })
    }

    fn report_size(&self, text: &str, minified: Option<Minify>) {
        report::bundle::size(
            &self.draft.solutions[0].name,
            self.site,
            text.len(),
            minified,
        );
        if let Some(linked) = self.linked.filter(|&linked| linked != DEFAULT_SITE) {
            report::bundle::other_site(linked);
        }
    }

    /// Proves the bundle `text` as far as the options ask, and writes it anywhere but in `sources`.
    fn finish(
        &self,
        text: &str,
        sources: &[PathBuf],
        compile: impl FnOnce() -> Result<Option<Program>>,
    ) -> Result<Status> {
        let options = self.options;
        let status = if options.no_proof {
            report::bundle::unproven();
            Status::Success
        } else if options.compile_only {
            compile()?.map_or(Status::SolutionFailed, |_| {
                report::bundle::unjudged();
                Status::Success
            })
        } else {
            let local = match options.whole {
                true => &[][..],
                false => &self.settings.local_cases,
            };
            proof::prove(self.draft, self.site, local, compile)?
        };
        match &options.output {
            _ if status != Status::Success => {}
            Some(path) => {
                output::write(path, text, sources)?;
                report::bundle::written(path);
            }
            None => report::print_text(text.as_bytes())?,
        }
        Ok(status)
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
