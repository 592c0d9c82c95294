//! `judge bundle`.

use crate::judging::Status;
use crate::plan::{CaseArgs, RuleArgs, choose};
use crate::submit;
use crate::workspace::BuildArgs;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge bundle two-sum -o submit.rs
  judge bundle two-sum:naive --for codeforces | xclip -selection clipboard
  judge bundle two-sum --for kattis --rustc /opt/rust-1.85/bin/rustc
  judge bundle a.cpp --for atcoder

Sites: luogu, atcoder, codeforces, codingame, cses, dmoj, kattis, library-checker, qoj, yukicoder,
and those in your sites.toml.";

/// Make the single file to submit, and prove that it compiles and passes the cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PROBLEM, PROBLEM:VARIANT, or a file of Rust, C or C++ [default: the problem whose folder this is]
    solution: Option<String>,
    #[command(flatten)]
    options: submit::Options,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let draft = choose::one(args.solution.as_deref())?.judged_on(Some(&args.cases), &args.rules);
    submit::submit(draft.built_with(&args.build), &args.options)
}
