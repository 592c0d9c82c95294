//! What the checkers of both exact cover problems share.

use shared::input::{Reader, Refusal};
use shared::tools::checker::{Fault, Tokens};
use std::fs::File;

/// One case of the input.
pub struct Matrix {
    /// Each row's columns, from 0 and without repeats.
    pub rows: Vec<Vec<usize>>,
    pub columns: usize,
}

impl Matrix {
    /// Checks that the rows `chosen`, numbered from 1, cover each column exactly once.
    pub fn check_cover(&self, chosen: &[usize]) -> Result<(), String> {
        let mut is_chosen = vec![false; self.rows.len()];
        let mut covered_by = vec![None; self.columns];
        for &row in chosen {
            if !(1..=self.rows.len()).contains(&row) {
                return Err(format!("there is no row {row}"));
            }
            if std::mem::replace(&mut is_chosen[row - 1], true) {
                return Err(format!("row {row} is chosen twice"));
            }
            for &column in &self.rows[row - 1] {
                if let Some(other) = covered_by[column].replace(row) {
                    let column = column + 1;
                    return Err(format!("rows {other} and {row} overlap in column {column}"));
                }
            }
        }
        match covered_by.iter().position(Option::is_none) {
            Some(gap) => Err(format!("column {} is not covered", gap + 1)),
            None => Ok(()),
        }
    }
}

/// Reads the checker's input file with the solutions' own reader, so that it takes every
/// layout that they take.
pub fn read_input<T>(
    input: &Tokens,
    read: impl FnOnce(&mut Reader<'_>) -> Result<T, Refusal>,
) -> Result<T, Fault> {
    let path = std::env::args_os().nth(1).unwrap_or_default();
    let file = File::open(path).map_err(|error| input.fault(error))?;
    read(&mut Reader::new(file)).map_err(|refusal| input.fault(refusal))
}

/// Judges one case. `read_claim` reads a file's next case: true for a cover, which it has
/// checked, and false for the claim that there is none. `label` starts each message.
///
/// A cover proves itself, so only a claim that there is none needs an answer.
pub fn judge_case(
    label: &str,
    output: &mut Tokens,
    answer: &mut Tokens,
    read_claim: impl Fn(&mut Tokens) -> Result<bool, Fault>,
) -> Result<(), Fault> {
    let found = read_claim(output)?;
    let exists = answer.peek().is_some().then(|| read_claim(answer));
    let (culprit, cause) = match (found, exists.transpose()?) {
        (true, Some(true) | None) | (false, Some(false)) => return Ok(()),
        (false, Some(true)) => (output, "a cover exists, but the output says there is none"),
        (true, Some(false)) => (answer, "it says there is no cover, but the output has one"),
        (false, None) => (answer, "nothing confirms that there is no cover"),
    };
    Err(culprit.fault(format!("{label}{cause}")))
}
