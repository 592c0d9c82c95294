//! Many 9×9 puzzles, one to a line. The library solves sixteen at once, one to each lane of a
//! vector.

#[cfg(not(submission))]
mod local;

#[cfg(not(submission))]
fn main() {
    local::run();
}

#[cfg(submission)]
fn main() {
    use shared::output::Output;
    use shared::sudoku::{nine::Solver, read::plain_grids};

    let mut out = Output::stdout();
    for outcome in Solver::new().search_all(&plain_grids(), 1) {
        match outcome.solution() {
            Some(grid) => out.bytes(&grid.cells().map(|digit| b'0' + digit)),
            None => write!(out, "No solution"),
        }
        writeln!(out);
    }
}
