//! Accepts any completion that keeps the givens.

mod grid_check;

use shared::sudoku::read::Grids;
use shared::tools::checker;

fn main() {
    checker::run(|input, output, answer| {
        let puzzles: Vec<_> = input.read_with(|reader| {
            let mut grids = Grids::new(reader);
            std::iter::from_fn(|| grids.next_puzzle().transpose()).collect()
        })?;
        let cases = puzzles.iter().map(|puzzle| grid_check::Case {
            givens: puzzle.grid.cells().to_vec(),
            boxes: (3, 3),
            alphabet: "1 2 3 4 5 6 7 8 9".into(),
        });
        grid_check::judge_all(cases, output, answer)
    })
}
