//! Accepts any completion that keeps the givens, written in the input's symbols. The boxes are the
//! default ones, since a case carries no flags.

use shared::input::quote;
use shared::tools::checker::{self, Fault, Tokens};
use std::collections::HashSet;
use sudoku_any::puzzle::Puzzle;
use sudoku_any::regions::squarest_box;

/// Reads one answer. Returns whether it is a grid, which must then solve `puzzle`.
fn read_answer(file: &mut Tokens, puzzle: &Puzzle, number: usize) -> Result<bool, Fault> {
    if file.peek() == Some("No") {
        file.read::<String>("No")?;
        return match file.read::<String>("\"solution\"")?.as_str() {
            "solution" => Ok(false),
            other => Err(file.fault(format!("expected \"solution\", found {}", quote(other)))),
        };
    }
    let (side, (height, width)) = (puzzle.side, squarest_box(puzzle.side));
    let mut seen = HashSet::new();
    for row in 0..side {
        let what = format!("grid {number}, row {}", row + 1);
        let words: Vec<String> = match puzzle.separator {
            " " => (0..side)
                .map(|_| file.read(&what))
                .collect::<Result<_, _>>()?,
            mark @ ("," | ";") => file
                .read::<String>(&what)?
                .split(mark)
                .map(String::from)
                .collect(),
            _ => file
                .read::<String>(&what)?
                .chars()
                .map(String::from)
                .collect(),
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
            let index = puzzle.names.iter().position(|name| name == word);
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
        let puzzles: Vec<Puzzle> = input.read_with(|mut reader| {
            std::iter::from_fn(|| Puzzle::next(&mut reader).transpose()).collect()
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
