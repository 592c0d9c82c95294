//! Accepts puzzles that have at most one solution each, so that answers can be compared.

use shared::input::{Reader, Refusal};
use shared::sudoku::nine::Solver;
use shared::sudoku::read::{Batch, PuzzleLines};
use shared::tools::validator;

fn validate(reader: Reader) -> Result<(), Refusal> {
    let (mut puzzles, mut batch) = (PuzzleLines::new(reader), Batch::default());
    let mut solver = Solver::new();
    while puzzles.read_batch(&mut batch, 512)? {
        let outcomes = solver.search_all(batch.grids(), 2);
        if let Some(index) = outcomes.iter().position(|outcome| outcome.count() > 1) {
            return Err(Refusal::new(batch.lines()[index], "several solutions"));
        }
    }
    Ok(())
}

fn main() {
    validator::run(validate)
}
