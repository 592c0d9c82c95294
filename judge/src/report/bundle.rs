//! `judge bundle`. The bundle may go to standard output, so the report goes to standard error.

use super::run::summary;
use super::style::{BOLD, print_error, style_of};
use crate::bundle::{Bundle, Excess, Minify, Package};
use crate::judging::{CaseResult, Status};
use crate::plan::Plan;
use crate::settings::sites::{Release, Site};
use crate::terminal::printable::{self, line};
use anstream::eprintln;
use anyhow::anyhow;
use std::path::Path;

const MOST_CALLS: usize = 4;
const MOST_FAILURES: usize = 5;

pub fn size(solution: &str, site: &Site, bytes: usize, minified: Option<Minify>) {
    let (solution, name, limit) = (line(solution), line(&site.name), site.size_limit);
    let remark = match minified {
        None => "",
        Some(Minify::Spaces) => ", libraries minified, with every name kept",
        Some(Minify::Names) => ", libraries minified, with names shortened",
        Some(Minify::Packed) => ", libraries minified, with names shortened and packed in a macro",
    };
    eprintln!("{BOLD}{solution}{BOLD:#} for {name}: {bytes} of {limit} bytes{remark}");
    if minified >= Some(Minify::Names) {
        eprintln!("  Some contests forbid such code as obfuscated. --no-minify fails instead.");
    }
}

pub fn other_site(linked: &str) {
    let linked = line(linked);
    eprintln!(
        "  The problem's link leads to {linked}: add --for {linked}, or put site = \"{linked}\" in its problem.toml."
    );
}

/// What to know when submitting `bundle`, which is made of `packages`.
pub fn advice(site: &Site, bundle: &Bundle, packages: &[Package]) {
    let name = line(&site.name);
    if site.editions.len() > 1 {
        eprintln!("  On {name}, pick Rust {}.", bundle.edition);
    }
    let features = bundle.features.iter().map(String::as_str);
    // That one only saves time in a build.
    let features = Vec::from_iter(features.filter(|&name| name != "shared/solvers"));
    if !features.is_empty() {
        eprintln!(
            "  Features that are on: {}. Choose with --features and --no-default-features.",
            line(&features.join(", "))
        );
    }
    for package in bundle.outside_crates.iter().map(|&index| &packages[index]) {
        let ours = &package.environment["CARGO_PKG_VERSION"];
        if let Some(theirs) = site.other_version(&package.name, ours).map(line) {
            eprintln!(
                "  {name} has {} {theirs}, which may differ from your {ours}.",
                package.name
            );
        }
    }
}

pub fn too_large(bytes: usize, excess: &Excess, remedies: &[&str]) {
    let bytes = printable::counted(bytes, "byte");
    let mut text = format!("the bundle is too large by {bytes}. Before minifying, in bytes:\n");
    for call in excess.calls.iter().take(MOST_CALLS) {
        let (bytes, name, place) = (call.bytes, &call.name, &call.place);
        text += &format!("{bytes:>9}  come with `{name}`, called at {place}\n");
        text.extend((call.advice.iter()).map(|advice| format!("{:11}{advice}\n", "")));
    }
    let (own, remedies) = (excess.own_bytes, remedies.join("\n  - "));
    print_error(&anyhow!(
        "{text}{own:>9}  are the solution's own code\nWhat else would help:\n  - {remedies}"
    ));
}

pub fn errors(errors: &[String], is_written_anyway: bool) {
    let errors = errors[..errors.len().min(MOST_FAILURES)].join("\n  ");
    let outcome = match is_written_anyway {
        true => "The bundle is made all the same, because of --no-proof.",
        false => "To read the bundle, add --no-proof.",
    };
    print_error(&anyhow!(
        "the solution does not compile as it is submitted\n  {errors}\n{outcome}"
    ));
}

pub fn unjudged() {
    eprintln!("  Not judged.");
}

pub fn unproven() {
    eprintln!("  Neither compiled nor judged.");
}

pub fn compiled(how: &str, errors: Option<&String>) {
    match errors.map(|errors| printable::first_lines(errors, 60)) {
        None => eprintln!("  Compiled with {}", line(how)),
        Some(errors) => print_error(&anyhow!(
            "the bundle does not compile with {how}\n{errors}\nTo read the bundle, add --no-proof."
        )),
    }
}

/// `too_new` is what the site's compiler lacks, if that could be found out.
pub fn other_compiler(site: &str, release: Release, too_new: Option<&[String]>) {
    let site = line(site);
    let checked = match too_new {
        Some([]) => "It has all that the bundle calls, but the syntax was not checked.",
        None => "Without Clippy, nothing was checked against it.",
        Some(uses) => {
            let uses = uses[..uses.len().min(MOST_FAILURES)].join("\n  ");
            return print_error(&anyhow!(
                "{site} has Rust {release}, which would not compile the bundle. Do without these:\n  {uses}"
            ));
        }
    };
    eprintln!("  {site}'s own compiler, Rust {release}, was not used. {checked}");
    eprintln!("  To prove with it: rustup toolchain install {release}");
}

pub fn proof(site: &Site, plan: &Plan, results: &[CaseResult], skipped: usize, status: Status) {
    let failures = results.iter().filter(|result| !result.verdict().passes());
    for (index, CaseResult { case, finding, .. }) in failures.take(MOST_FAILURES).enumerate() {
        let (case, style, verdict) = (line(case), style_of(finding.verdict), finding.verdict);
        eprintln!("  {case}  {style}{verdict}{style:#}  {}", finding.message);
        for text in finding.detail.lines().filter(|_| index == 0) {
            eprintln!("      {text}");
        }
    }
    eprintln!("  {}", summary(plan, results, skipped));
    if site.limits_reserved_memory && status == Status::SolutionFailed {
        let name = line(&site.name);
        eprintln!("  On {name}, memory counts once it is reserved, even if it is never touched.");
    }
    match status {
        Status::Success => {}
        Status::SolutionFailed => print_error(&anyhow!(
            "the bundle fails its cases, so it was not written. If other answers are right too, \
             name a --checker or add --compile-only"
        )),
        Status::JudgeFailed => print_error(&anyhow!(
            "the bundle could not be checked, so it was not written; --no-proof writes it anyway"
        )),
    }
}

pub fn written(path: &Path) {
    eprintln!("  Written to {}", line(&path.to_string_lossy()));
}
