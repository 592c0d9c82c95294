//! Running a solution that reads and writes files of its own naming, as in NOIP and USACO.

use super::failure;
use super::verdict::{Finding, Verdict};
use crate::process::{Limits, Outcome, Program, Runner};
use crate::settings::FileName;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Where one is left out, the solution uses the standard stream.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

impl NamedFiles {
    pub fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    /// Runs `program` on the file `input`, and leaves what it writes in `output`. Also returns
    /// the failure of the run, if it failed.
    pub fn run(
        &self,
        runner: &mut Runner,
        program: &Program,
        limits: &Limits,
        [input, output]: [&Path; 2],
    ) -> Result<(Outcome, Option<Finding>)> {
        if !self.are_used() {
            let outcome = runner.run(program, limits, input, output)?;
            let failure = failure::find(&outcome, limits);
            return Ok((outcome, failure));
        }
        let folder = runner.scratch("folder");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).context("cannot make a folder for the solution")?;
        let mut stdin = input;
        if let Some(FileName(name)) = &self.input {
            // A copy, since the solution may write to it.
            let copy = || {
                io::copy(
                    &mut File::open(input)?,
                    &mut File::create(folder.join(name))?,
                )
            };
            copy().with_context(|| format!("cannot copy {input:?}"))?;
            stdin = Path::new("/dev/null");
        }
        let names = self.input.iter().chain(&self.output);
        let names: Vec<&str> = names.map(|name| name.0.as_str()).collect();
        let mut outcome = runner.run(&program.in_folder(&folder, &names), limits, stdin, output)?;

        let mut missing = None;
        if let Some(FileName(name)) = &self.output {
            let written = folder.join(name);
            match written.symlink_metadata() {
                Ok(file) if file.is_file() => {
                    outcome.output_bytes = outcome.output_bytes.max(file.len());
                    fs::rename(written, output)?;
                }
                _ => missing = Some(no_output_file(name, &outcome)),
            }
        }
        let failure = failure::find(&outcome, limits).or(missing);
        Ok((outcome, failure))
    }
}

fn no_output_file(name: &str, outcome: &Outcome) -> Finding {
    let instead = match outcome.output_bytes {
        0 => "",
        _ => ", only standard output",
    };
    Finding::new(
        Verdict::WrongAnswer,
        format!("it wrote no file {name}{instead}"),
    )
}
