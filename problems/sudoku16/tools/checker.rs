//! Accepts any completion that keeps the givens, written in the input's symbols.

#[path = "../../sudoku/tools/grid_check.rs"]
mod grid_check;

use shared::sudoku::read::{Grids16, Symbols};
use shared::sudoku::Grid16;
use shared::tools::checker::{self, Fault, Tokens};

fn read_grid(file: &mut Tokens, number: usize, symbols: Symbols) -> Result<Grid16, Fault> {
    let (alphabet, spaced) = alphabet(symbols);
    let mut grid = Grid16::EMPTY;
    for row in 0..16 {
        let what = format!("grid {number}, row {}", row + 1);
        let cells: Vec<String> = if spaced {
            let cells = (0..16).map(|_| file.read(&what));
            cells.collect::<Result<_, _>>()?
        } else {
            let line: String = file.read(&what)?;
            line.chars().take(17).map(String::from).collect()
        };
        if cells.len() != 16 {
            return Err(file.fault(format!("{what} does not have 16 symbols")));
        }
        for (column, cell) in cells.iter().enumerate() {
            let Some(index) = alphabet.iter().position(|symbol| symbol == cell) else {
                let (column, all) = (column + 1, alphabet.join(" "));
                return Err(file.fault(format!("{what}, column {column} is none of {all}")));
            };
            grid.set(16 * row + column, index as u8 + 1);
        }
    }
    Ok(grid)
}

/// The symbols of the digits 1 to 16, and whether spaces part them.
fn alphabet(symbols: Symbols) -> (Vec<String>, bool) {
    let mut digits = Grid16::EMPTY;
    (0..16).for_each(|cell| digits.set(cell, cell as u8 + 1));
    let text = symbols.format(&digits);
    let row = text.lines().next().unwrap_or_default();
    if row.contains(' ') {
        (row.split(' ').map(String::from).collect(), true)
    } else {
        (row.chars().map(String::from).collect(), false)
    }
}

fn main() {
    checker::run(|input, output, answer| {
        let cases: Vec<_> = input.read_with(|reader| {
            let mut grids = Grids16::new(reader);
            std::iter::from_fn(|| grids.next_puzzle().transpose()).collect()
        })?;
        let puzzles = cases.iter().map(|(puzzle, _)| puzzle.grid);
        grid_check::judge_all(puzzles, output, answer, |file, number| {
            read_grid(file, number, cases[number - 1].1)
        })
    })
}
