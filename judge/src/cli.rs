//! The command line.

use crate::commands::{self, Status};
use anyhow::Result;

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
pub enum Cli {
    Run(commands::run::Args),
    Try(commands::try_input::Args),
    Stress(commands::stress::Args),
    Compare(commands::compare::Args),
    Bundle(commands::bundle::Args),
    List(commands::list::Args),
    Init(commands::init::Args),
    New(commands::new::Args),
    Listen(commands::listen::Args),
    Import(commands::import::Args),
    Completions(commands::completions::Args),
}

impl Cli {
    pub fn execute(&self) -> Result<Status> {
        match self {
            Self::Run(args) => commands::run::run(args),
            Self::Try(args) => commands::try_input::run(args),
            Self::Stress(args) => commands::stress::run(args),
            Self::Compare(args) => commands::compare::run(args),
            Self::Bundle(args) => commands::bundle::run(args),
            Self::List(args) => commands::list::run(args),
            Self::Init(args) => commands::init::run(args),
            Self::New(args) => commands::new::run(args),
            Self::Listen(args) => commands::listen::run(args),
            Self::Import(args) => commands::import::run(args),
            Self::Completions(args) => commands::completions::run(args),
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
