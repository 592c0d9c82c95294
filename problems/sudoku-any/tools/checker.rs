//! Accepts any completion that keeps the givens, written in the input's symbols. The boxes are those
//! that are drawn, or the squarest, since a case carries no flags.

#[path = "../../sudoku/tools/grid_check.rs"]
mod grid_check;

use shared::sudoku::read::{AnyGrids, AnyPuzzle};
use shared::tools::checker;

fn main() {
    checker::run(|input, output, answer| {
        let puzzles: Vec<AnyPuzzle> = input.read_with(|reader| {
            let mut grids = AnyGrids::new(reader);
            std::iter::from_fn(|| grids.next_puzzle().transpose()).collect()
        })?;
        let cases = puzzles.into_iter().map(|puzzle| grid_check::Case {
            boxes: puzzle.boxes.unwrap_or((1, puzzle.side)),
            alphabet: puzzle.format(&Vec::from_iter(1..=puzzle.side as u8)),
            givens: puzzle.cells,
        });
        grid_check::judge_all(cases, output, answer)
    })
}
