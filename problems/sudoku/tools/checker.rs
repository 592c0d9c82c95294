//! Accepts any completion that keeps the givens.
//!
//! The checker never searches. It needs the answer file only to judge a `No solution` for a
//! grid whose givens do not clash.

use shared::input::{Grids, Reader};
use shared::sudoku::Grid9;
use shared::tools::checker::{self, Fault, Tokens};
use std::fs::File;

/// Reads what `file` says about grid `number`: a valid completion, or `None` for `No solution`.
fn read_claim(file: &mut Tokens, number: usize, puzzle: &Grid9) -> Result<Option<Grid9>, Fault> {
    if file.peek() == Some("No") {
        file.read::<String>("No")?;
        return match file.read::<String>("\"solution\"")?.as_str() {
            "solution" => Ok(None),
            _ => Err(file.fault(format!("grid {number}: expected \"No solution\""))),
        };
    }
    let mut grid = Grid9::EMPTY;
    for (cell, &given) in puzzle.cells().iter().enumerate() {
        let place = format!(
            "grid {number}, row {}, column {}",
            cell / 9 + 1,
            cell % 9 + 1
        );
        let symbol: char = file.read(&format!("a digit for {place}"))?;
        let Some(digit @ 1..) = symbol.to_digit(10) else {
            return Err(file.fault(format!("{place}: {symbol:?} is no digit from 1 to 9")));
        };
        if given != 0 && digit != given.into() {
            return Err(file.fault(format!("{place}: the given {given} became {digit}")));
        }
        grid.set(cell, digit as u8);
    }
    match grid.clash().map(|clash| (clash.first, clash.second)) {
        None => Ok(Some(grid)),
        Some(((row, column), (other_row, other_column))) => Err(file.fault(format!(
            "grid {number}: row {row}, column {column} and row {other_row}, column {other_column} hold the same digit"
        ))),
    }
}

fn check(input: &mut Tokens, output: &mut Tokens, answer: &mut Tokens) -> Result<(), Fault> {
    // The input may be in any layout, so it goes through the library's reader, not by tokens.
    let path = std::env::args_os().nth(1).unwrap_or_default();
    let file = File::open(path).map_err(|error| input.fault(error))?;
    let mut grids = Grids::new(Reader::new(file));
    let has_answer = answer.peek().is_some();

    for number in 1.. {
        let Some(puzzle) = grids
            .next_puzzle()
            .map_err(|refusal| input.fault(refusal))?
        else {
            break;
        };
        let puzzle = puzzle.grid;
        let solvable = match has_answer {
            true => Some(read_claim(answer, number, &puzzle)?.is_some()),
            false => puzzle.clash().map(|_| false),
        };
        let solved = read_claim(output, number, &puzzle)?.is_some();
        match (solved, solvable) {
            (false, Some(true)) => {
                return Err(output.fault(format!("grid {number} has a solution")))
            }
            (true, Some(false)) => {
                return Err(answer.fault(format!("grid {number} has a solution")))
            }
            (false, None) => {
                let cause = format!("nothing confirms that grid {number} has no solution");
                return Err(answer.fault(cause));
            }
            _ => {}
        }
    }
    Ok(())
}

fn main() {
    checker::run(check)
}
