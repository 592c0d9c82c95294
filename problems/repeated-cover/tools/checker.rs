//! Accepts any cover with as few rows as the answer's, and `NO` where there is no cover.
//!
//! Only the minimum's size is taken on trust. An answer that is no cover, or that the output
//! beats, is the answer file's fault.

use shared::input::{Reader, Refusal};
use shared::tools::checker::{self, Fault, Tokens};
use std::cmp::Ordering;
use std::fs::File;

struct Case {
    number: usize,
    rows: Vec<Vec<usize>>,
    width: usize,
}

fn main() {
    checker::run(|input, output, answer| {
        // The solutions' own reader takes every layout that they take.
        let path = std::env::args_os().nth(1).unwrap_or_default();
        let file = File::open(path).map_err(|error| input.fault(error))?;
        for case in read_cases(Reader::new(file)).map_err(|refusal| input.fault(refusal))? {
            case.judge(output, answer)?;
        }
        match answer.peek() {
            Some(_) => Err(answer.fault("it has more cases than the input")),
            None => Ok(()),
        }
    })
}

fn read_cases(mut reader: Reader) -> Result<Vec<Case>, Refusal> {
    let mut cases = Vec::new();
    while cases.is_empty() || !reader.at_end()? {
        let (height, width) = reader.matrix_size()?;
        let (number, rows) = (cases.len() + 1, reader.sparse_rows(height, width)?);
        cases.push(Case {
            number,
            rows,
            width,
        });
    }
    Ok(cases)
}

impl Case {
    fn judge(&self, output: &mut Tokens, answer: &mut Tokens) -> Result<(), Fault> {
        let (Some(least), Some(found)) = (self.read_size(answer)?, self.read_size(output)?) else {
            return Ok(());
        };
        let (culprit, cause) = match found.cmp(&least) {
            Ordering::Equal => return Ok(()),
            Ordering::Greater => (output, format!("{found} rows, but {least} are enough")),
            Ordering::Less => (
                answer,
                format!("{least} rows, but the output needs only {found}"),
            ),
        };
        Err(self.blame(culprit, cause))
    }

    /// Reads and checks a cover, and returns its size, or `None` for a true `NO`.
    fn read_size(&self, file: &mut Tokens) -> Result<Option<usize>, Fault> {
        if file.peek() == Some("NO") {
            file.read::<String>("NO")?;
            return match self.first_gap(&vec![true; self.rows.len()]) {
                Some(_) => Ok(None),
                None => Err(self.blame(file, "NO, but every column is in some row".into())),
            };
        }
        let size = file.read(&format!("a count or NO for case {}", self.number))?;
        let what = format!("one of the {size} rows of case {}", self.number);
        let mut is_chosen = vec![false; self.rows.len()];
        for _ in 0..size {
            let row: usize = file.read(&what)?;
            match is_chosen.get_mut(row.wrapping_sub(1)) {
                None => return Err(self.blame(file, format!("there is no row {row}"))),
                Some(true) => return Err(self.blame(file, format!("row {row} is chosen twice"))),
                Some(chosen) => *chosen = true,
            }
        }
        match self.first_gap(&is_chosen) {
            Some(gap) => Err(self.blame(file, format!("column {} is not covered", gap + 1))),
            None => Ok(Some(size)),
        }
    }

    fn first_gap(&self, is_chosen: &[bool]) -> Option<usize> {
        let mut is_covered = vec![false; self.width];
        for (row, _) in self
            .rows
            .iter()
            .zip(is_chosen)
            .filter(|(_, &chosen)| chosen)
        {
            row.iter().for_each(|&column| is_covered[column] = true);
        }
        is_covered.iter().position(|&covered| !covered)
    }

    fn blame(&self, file: &Tokens, cause: String) -> Fault {
        file.fault(format!("case {}: {cause}", self.number))
    }
}
