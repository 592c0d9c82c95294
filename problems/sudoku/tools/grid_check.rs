//! What the checkers of `sudoku`, `sudoku16` and `sudoku-any` share.
//!
//! They never search. They need the answer file only to judge a `No solution` for a grid whose
//! givens do not clash.

use shared::input::quote;
use shared::tools::checker::{Fault, Tokens};
use std::collections::HashSet;

const UNCONFIRMED: &str = "is unsolved, and nothing confirms that: an answer file is needed";

pub struct Case {
    pub givens: Vec<u8>,
    /// The rows and columns of a box.
    pub boxes: (usize, usize),
    /// A row of the digits in order, as the answer must write it.
    pub alphabet: String,
}

pub fn judge_all(
    cases: impl Iterator<Item = Case>,
    output: &mut Tokens,
    answer: &mut Tokens,
) -> Result<(), Fault> {
    let has_answer = answer.peek().is_some();
    for (case, number) in cases.zip(1..) {
        let solvable = match has_answer {
            true => Some(case.read_claim(answer, number)?),
            false => case.repeat(&case.givens).map(|_| false),
        };
        let (culprit, cause) = match (case.read_claim(output, number)?, solvable) {
            (false, Some(true)) => (output, "has a solution: the answer shows that there is one"),
            (true, Some(false)) => (answer, "has a solution: the output shows that there is one"),
            (false, None) => (answer, UNCONFIRMED),
            _ => continue,
        };
        return Err(culprit.fault(format!("grid {number} {cause}")));
    }
    Ok(())
}

impl Case {
    /// True for a valid completion, and false for `No solution`.
    fn read_claim(&self, file: &mut Tokens, number: usize) -> Result<bool, Fault> {
        if file.peek() == Some("No") {
            file.read::<String>("No")?;
            return match &file.read::<String>("the rest of No solution")?[..] {
                "solution" => Ok(false),
                _ => Err(file.fault(format!("grid {number}: expected No solution"))),
            };
        }
        let separator = self.alphabet.chars().find(|&c| " ,;".contains(c));
        let split = |row: &str| match separator {
            Some(mark) => Vec::from_iter(row.split(mark).map(String::from)),
            None => Vec::from_iter(row.chars().map(String::from)),
        };
        let names = split(self.alphabet.trim());
        let (side, mut words) = (names.len(), Vec::new());
        for row in 1..=side {
            let what = format!("grid {number}, row {row}");
            for _ in 0..if separator == Some(' ') { side } else { 1 } {
                words.extend(split(&file.read::<String>(&what)?));
            }
            if words.len() != row * side {
                return Err(file.fault(format!("{what} does not have {side} symbols")));
            }
        }
        let fault = |cell: usize, cause: &str| {
            let (row, column, word) = (cell / side + 1, cell % side + 1, quote(&words[cell]));
            let place = format!("grid {number}, row {row}, column {column}");
            file.fault(format!("{place}: {word} {cause}"))
        };
        let mut digits = Vec::new();
        for (cell, (word, given)) in words.iter().zip(&self.givens).enumerate() {
            match names.iter().zip(1..).find(|(name, _)| *name == word) {
                Some((_, digit)) if [0, digit].contains(given) => digits.push(digit),
                Some(_) => return Err(fault(cell, "replaces a given")),
                None => return Err(fault(cell, &format!("is none of {}", names.join(" ")))),
            }
        }
        match self.repeat(&digits) {
            Some((cell, unit)) => Err(fault(cell, &format!("is twice in the {unit}"))),
            None => Ok(true),
        }
    }

    /// The first cell whose digit is already in one of its units, and that unit.
    fn repeat(&self, digits: &[u8]) -> Option<(usize, &str)> {
        let ((height, width), mut seen) = (self.boxes, HashSet::new());
        for (cell, &digit) in digits.iter().enumerate().filter(|it| *it.1 != 0) {
            let (row, column) = (cell / (height * width), cell % (height * width));
            let block = row / height * height + column / width;
            for (unit, index) in [("row", row), ("column", column), ("box", block)] {
                if !seen.insert((unit, index, digit)) {
                    return Some((cell, unit));
                }
            }
        }
        None
    }
}
