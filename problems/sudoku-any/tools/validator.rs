//! Accepts one or more grids that the solution can read.

use shared::sudoku::read::AnyGrids;

fn main() {
    shared::tools::validator::run(|reader| {
        let mut grids = AnyGrids::new(reader);
        while grids.next_puzzle()?.is_some() {}
        Ok(())
    });
}
