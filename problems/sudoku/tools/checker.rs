//! Accepts any completion that keeps the givens.

mod grid_check;

use shared::sudoku::{read::Grids, Grid9};
use shared::tools::checker::{self, Fault, Tokens};

fn read_grid(file: &mut Tokens, number: usize) -> Result<Grid9, Fault> {
    let mut grid = Grid9::EMPTY;
    for cell in 0..81 {
        let (row, column) = (cell / 9 + 1, cell % 9 + 1);
        let place = format!("grid {number}, row {row}, column {column}");
        let symbol: char = file.read(&format!("a digit for {place}"))?;
        let Some(digit @ 1..) = symbol.to_digit(10) else {
            return Err(file.fault(format!("{place}: {symbol:?} is no digit from 1 to 9")));
        };
        grid.set(cell, digit as u8);
    }
    Ok(grid)
}

fn main() {
    checker::run(|input, output, answer| {
        let puzzles: Vec<_> = input.read_with(|reader| {
            let mut grids = Grids::new(reader);
            std::iter::from_fn(|| grids.next_puzzle().transpose()).collect()
        })?;
        grid_check::judge_all(puzzles.iter().map(|it| it.grid), output, answer, read_grid)
    })
}
