//! Accepts any completion that keeps the givens, written in the input's symbols. The boxes are those
//! that are drawn, or the squarest, since a case carries no flags.

use shared::input::quote;
use shared::sudoku::read::{AnyGrids, AnyPuzzle};
use shared::tools::checker::{self, Fault, Tokens};
use std::collections::HashSet;

/// Reads one answer. Returns whether it is a grid, which must then solve `puzzle`.
fn read_answer(file: &mut Tokens, puzzle: &AnyPuzzle, number: usize) -> Result<bool, Fault> {
    if file.peek() == Some("No") {
        file.read::<String>("No")?;
        return match file.read::<String>("\"solution\"")?.as_str() {
            "solution" => Ok(false),
            other => Err(file.fault(format!("expected \"solution\", found {}", quote(other)))),
        };
    }
    let (side, (height, width)) = (puzzle.side, puzzle.boxes.unwrap_or((1, puzzle.side)));
    let digits = puzzle.format(&Vec::from_iter(1..=side as u8));
    let separator = digits.chars().find(|c| " ,;".contains(*c));
    let split = |row: &str| match separator {
        Some(mark) => Vec::from_iter(row.trim().split(mark).map(String::from)),
        None => Vec::from_iter(row.trim().chars().map(String::from)),
    };
    let names = split(&digits);
    let mut seen = HashSet::new();
    for row in 0..side {
        let what = format!("grid {number}, row {}", row + 1);
        let words: Vec<String> = match separator {
            Some(' ') => (0..side)
                .map(|_| file.read(&what))
                .collect::<Result<_, _>>()?,
            _ => split(&file.read::<String>(&what)?),
        };
        if words.len() != side {
            return Err(file.fault(format!("{what} does not have {side} symbols")));
        }
        for (column, word) in words.iter().enumerate() {
            let fault = |cause| {
                file.fault(format!(
                    "{what}, column {}: {} {cause}",
                    column + 1,
                    quote(word)
                ))
            };
            let index = names.iter().position(|name| name == word);
            let digit = 1 + index.ok_or_else(|| fault("is not one of the symbols"))?;
            if ![0, digit].contains(&puzzle.cells[row * side + column].into()) {
                return Err(fault("replaces a given"));
            }
            for (unit, cause) in [
                ((row, 0), "is twice in the row"),
                ((0, column), "is twice in the column"),
                ((row / height, column / width), "is twice in the box"),
            ] {
                if !seen.insert((unit, cause, digit)) {
                    return Err(fault(cause));
                }
            }
        }
    }
    Ok(true)
}

fn main() {
    checker::run(|input, output, answer| {
        let puzzles: Vec<AnyPuzzle> = input.read_with(|reader| {
            let mut grids = AnyGrids::new(reader);
            std::iter::from_fn(|| grids.next_puzzle().transpose()).collect()
        })?;
        let has_answers = answer.peek().is_some();
        for (number, puzzle) in (1..).zip(&puzzles) {
            let solved = read_answer(output, puzzle, number)?;
            let expected = has_answers.then(|| read_answer(answer, puzzle, number));
            match (solved, expected.transpose()?) {
                (false, Some(true)) => {
                    return Err(output.fault(format!("grid {number} has a solution")))
                }
                (true, Some(false)) => {
                    return Err(answer.fault(format!("grid {number} has a solution")))
                }
                _ => {}
            }
        }
        Ok(())
    })
}
