//! Accepts one or more grids that the solution can read.

use sudoku_any::puzzle::Puzzle;

fn main() {
    shared::tools::validator::run(|mut reader| {
        Puzzle::first(&mut reader)?;
        while Puzzle::next(&mut reader)?.is_some() {}
        Ok(())
    });
}
