//! Accepts any completion that keeps the givens, written in the input's symbols.

#[path = "../../sudoku/tools/grid_check.rs"]
mod grid_check;

use shared::sudoku::{read::Grids16, Grid16};
use shared::tools::checker;

fn main() {
    checker::run(|input, output, answer| {
        let puzzles: Vec<_> = input.read_with(|reader| {
            let mut grids = Grids16::new(reader);
            std::iter::from_fn(|| grids.next_puzzle().transpose()).collect()
        })?;
        let mut digits = Grid16::EMPTY;
        (0..16).for_each(|cell| digits.set(cell, cell as u8 + 1));
        let cases = puzzles.iter().map(|(puzzle, symbols)| grid_check::Case {
            givens: puzzle.grid.cells().to_vec(),
            boxes: (4, 4),
            alphabet: symbols.format(&digits).lines().take(1).collect(),
        });
        grid_check::judge_all(cases, output, answer)
    })
}
