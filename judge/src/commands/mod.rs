//! The command line. Each command parses its arguments, makes its call and hands on the report.

mod bundle;
mod compare;
mod completions;
mod generate;
mod import;
mod init;
mod list;
mod listen;
mod new;
mod run;
mod stress;
mod try_input;
mod upgrade;

use crate::judging::Status;
use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

const EXAMPLES: &str = "\
Examples:
  judge init contests
  judge new two-sum
  judge run two-sum
  judge compare two-sum --html report.html
  judge bundle two-sum -o submit.rs

Exit status: 0 on success, 1 if a solution failed, 2 if the judge could not do its job.";

/// A local judge for competitive programming
#[derive(clap::Parser)]
#[command(name = "judge", version, after_help = EXAMPLES)]
enum Cli {
    Run(run::Args),
    Try(try_input::Args),
    Stress(stress::Args),
    Generate(generate::Args),
    Compare(compare::Args),
    Bundle(bundle::Args),
    List(list::Args),
    Init(init::Args),
    New(new::Args),
    Listen(listen::Args),
    Import(import::Args),
    Upgrade(upgrade::Args),
    Completions(completions::Args),
}

/// Runs the command that this process was started with.
pub fn execute() -> Result<Status> {
    let line = Cli::command().get_matches();
    let (_, typed) = line.subcommand().expect("a command is required");
    Cli::from_arg_matches(&line)?.execute(typed)
}

impl Cli {
    fn execute(&self, typed: &ArgMatches) -> Result<Status> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Try(args) => try_input::run(args),
            Self::Stress(args) => stress::run(args, typed),
            Self::Generate(args) => generate::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Bundle(args) => bundle::run(args),
            Self::List(args) => list::run(args),
            Self::Init(args) => init::run(args),
            Self::New(args) => new::run(args),
            Self::Listen(args) => listen::run(args),
            Self::Import(args) => import::run(args),
            Self::Upgrade(args) => upgrade::run(args),
            Self::Completions(args) => completions::run(args, Self::command()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Cli;
    use clap::{CommandFactory, Parser};

    #[test]
    fn every_help_has_examples_that_parse() {
        let root = Cli::command();
        for command in root.get_subcommands().chain([&root]) {
            let help = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            let examples: Vec<&str> = help
                .lines()
                .filter(|line| line.starts_with("  judge "))
                .collect();
            let name = command.get_name();
            assert!(
                examples.iter().any(|line| line.contains(name)),
                "{name} has no example"
            );
            for example in examples {
                // A remark follows two spaces.
                let words = shlex::split(example.trim().split("  ").next().unwrap()).unwrap();
                let words = words
                    .iter()
                    .take_while(|word| !["<", ">", "|"].contains(&word.as_str()));
                if let Err(error) = Cli::try_parse_from(words) {
                    panic!("{example}\n{error}");
                }
            }
        }
    }
}
