//! `judge completions`.

use crate::judging::Status;
use crate::report;
use anyhow::Result;
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  judge completions bash > ~/.local/share/bash-completion/completions/judge
  judge completions zsh > ~/.zfunc/_judge
  judge completions fish > ~/.config/fish/completions/judge.fish";

/// Print a script that completes the judge's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, mut judge: clap::Command) -> Result<Status> {
    // Given standard output itself, the generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut judge, "judge", &mut script);
    report::print_text(script.as_slice())?;
    Ok(Status::Success)
}
