//! Accepts grids that have enough givens for every variant to finish quickly.

use shared::input::Refusal;
use shared::sudoku::read::Grids16;
use shared::tools::validator;

const FEWEST_GIVENS: usize = 120;

fn main() {
    validator::run(|reader| {
        let mut grids = Grids16::new(reader);
        while let Some((puzzle, _)) = grids.next_puzzle()? {
            let givens = puzzle.grid.cells().iter().filter(|&&digit| digit != 0);
            if givens.count() < FEWEST_GIVENS {
                let cause = format!("fewer than {FEWEST_GIVENS} givens");
                return Err(Refusal::new(puzzle.line, cause));
            }
        }
        Ok(())
    })
}
