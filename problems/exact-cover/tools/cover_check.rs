//! What the checkers of the cover problems share.

use shared::input::{Reader, Refusal};
use shared::tools::checker::{Fault, Tokens};

/// One case of the input.
pub struct Matrix {
    /// Each row's columns, from 0 and without repeats.
    pub rows: Vec<Vec<usize>>,
    pub columns: usize,
}

impl Matrix {
    /// Checks that the rows `chosen`, numbered from 1, cover each column, and only once
    /// unless they `may_overlap`.
    pub fn check_cover(&self, chosen: &[usize], may_overlap: bool) -> Result<(), String> {
        let mut is_chosen = vec![false; self.rows.len()];
        let mut covered_by = vec![0; self.columns];
        for &row in chosen {
            if !(1..=self.rows.len()).contains(&row) {
                return Err(format!("there is no row {row}"));
            }
            if std::mem::replace(&mut is_chosen[row - 1], true) {
                return Err(format!("row {row} is chosen twice"));
            }
            for &column in &self.rows[row - 1] {
                let other = std::mem::replace(&mut covered_by[column], row);
                if other != 0 && !may_overlap {
                    let column = column + 1;
                    return Err(format!("rows {other} and {row} overlap in column {column}"));
                }
            }
        }
        match covered_by.iter().position(|&row| row == 0) {
            Some(gap) => Err(format!("column {} is not covered", gap + 1)),
            None => Ok(()),
        }
    }
}

/// Reads an input of sparse matrices.
pub fn read_cases(mut reader: Reader) -> Result<Vec<Matrix>, Refusal> {
    let mut cases = Vec::new();
    while cases.is_empty() || !reader.at_end()? {
        let (n, columns) = reader.matrix_size()?;
        let rows = reader.sparse_rows(n, columns)?;
        cases.push(Matrix { rows, columns });
    }
    Ok(cases)
}

/// Reads a count and that many rows, or `NO`.
pub fn read_rows(case: usize, file: &mut Tokens) -> Result<Option<Vec<usize>>, Fault> {
    if file.peek() == Some("NO") {
        return file.read::<String>("NO").map(|_| None);
    }
    let count: usize = file.read(&format!("a count or NO for case {case}"))?;
    let what = format!("one of the {count} rows of case {case}");
    (0..count).map(|_| file.read(&what).map(Some)).collect()
}

/// Judges one case of exact cover. `read_claim` reads a file's next case: true for a cover,
/// which it has checked, and false for the claim that there is none. `label` starts each message.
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
