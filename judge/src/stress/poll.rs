//! Who agrees with whom on one input, where no answer is trusted.

use crate::cases::Case;
use crate::judging::Rules;
use crate::process::Runner;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Poll {
    /// The sides' files are named after it.
    stem: PathBuf,
    pub sides: Vec<Side>,
}

/// Programs whose outputs the problem's rules take for the same.
pub struct Side {
    /// That of the first of them.
    pub output: PathBuf,
    pub members: Vec<usize>,
}

impl Poll {
    pub fn new(stem: PathBuf) -> Self {
        let sides = Vec::new();
        Self { stem, sides }
    }

    /// Puts `who` on the side that has its `output`. A new side takes the file away.
    pub fn add(
        &mut self,
        rules: &Rules,
        runner: &mut Runner,
        case: &Case,
        (who, output): (usize, &Path),
    ) -> Result<()> {
        // A checker may pass the better of two outputs against the worse, so both ways must hold.
        let mut passes = |output: &Path, answer: &Path| -> Result<bool> {
            let mut case = case.clone();
            case.answer = Some(answer.to_owned());
            Ok(rules.check(runner, &case, output)?.verdict.passes())
        };
        for side in &mut self.sides {
            if passes(output, &side.output)? && passes(&side.output, output)? {
                side.members.push(who);
                return Ok(());
            }
        }
        let kept = self.stem.with_extension(self.sides.len().to_string());
        fs::rename(output, &kept)?;
        self.sides.push(Side {
            output: kept,
            members: vec![who],
        });
        Ok(())
    }
}
