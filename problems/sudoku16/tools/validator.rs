//! Accepts grids that have enough givens for every variant to finish quickly.

use shared::input::Grids16;
use std::process::ExitCode;

const FEWEST_GIVENS: usize = 120;

fn main() -> ExitCode {
    let mut grids = Grids16::stdin();
    loop {
        let cause = match grids.next_puzzle() {
            Ok(None) => return ExitCode::SUCCESS,
            Ok(Some((puzzle, _))) => {
                let givens = puzzle.grid.cells().iter().filter(|&&digit| digit != 0);
                if givens.count() >= FEWEST_GIVENS {
                    continue;
                }
                format!("line {}: fewer than {FEWEST_GIVENS} givens", puzzle.line)
            }
            Err(refusal) => refusal.to_string(),
        };
        eprintln!("{cause}");
        return ExitCode::FAILURE;
    }
}
