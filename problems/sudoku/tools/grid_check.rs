//! What the checkers of `sudoku` and `sudoku16` share.
//!
//! They never search. They need the answer file only to judge a `No solution` for a grid whose
//! givens do not clash.

use shared::sudoku::Grid;
use shared::tools::checker::{Fault, Tokens};

const UNCONFIRMED: &str = "is unsolved, and nothing confirms that: an answer file is needed";

/// Judges the answers to `puzzles`. `read_grid` reads a full grid, given the puzzle's number.
pub fn judge_all<const CELLS: usize>(
    puzzles: impl Iterator<Item = Grid<CELLS>>,
    output: &mut Tokens,
    answer: &mut Tokens,
    read_grid: impl Fn(&mut Tokens, usize) -> Result<Grid<CELLS>, Fault>,
) -> Result<(), Fault> {
    let has_answer = answer.peek().is_some();
    for (puzzle, number) in puzzles.zip(1..) {
        // True for a valid completion, and false for `No solution`.
        let read_claim = |file: &mut Tokens| {
            let flaw = if file.peek() == Some("No") {
                file.read::<String>("No")?;
                if file.read::<String>("the rest of No solution")? == "solution" {
                    return Ok(false);
                }
                Some("expected No solution".into())
            } else {
                flaw(&read_grid(file, number)?, &puzzle)
            };
            flaw.map_or(Ok(true), |it| {
                Err(file.fault(format!("grid {number}: {it}")))
            })
        };
        let solvable = match has_answer {
            true => Some(read_claim(answer)?),
            false => puzzle.clash().map(|_| false),
        };
        let (culprit, cause) = match (read_claim(output)?, solvable) {
            (false, Some(true)) => (output, "has a solution: the answer shows that there is one"),
            (true, Some(false)) => (answer, "has a solution: the output shows that there is one"),
            (false, None) => (answer, UNCONFIRMED),
            _ => continue,
        };
        return Err(culprit.fault(format!("grid {number} {cause}")));
    }
    Ok(())
}

/// Why a full grid does not complete `puzzle`.
fn flaw<const CELLS: usize>(grid: &Grid<CELLS>, puzzle: &Grid<CELLS>) -> Option<String> {
    let place = |(row, column)| format!("row {row}, column {column}");
    for (cell, (&given, &digit)) in puzzle.cells().iter().zip(grid.cells()).enumerate() {
        if given != 0 && digit != given {
            let [row, column, _] = Grid::<CELLS>::units(cell);
            let place = place((row + 1, column + 1));
            return Some(format!(
                "{place} changes a given: the given {given} became {digit}"
            ));
        }
    }
    let clash = grid.clash()?;
    let (later, earlier) = (place(clash.second), place(clash.first));
    Some(format!(
        "{later} repeats {earlier}: they hold the same digit"
    ))
}
