//! Many 9×9 puzzles, one to a line. The library solves many at once, one to each lane of a
//! vector.

#[cfg(not(submission))]
mod local;

/// Enough puzzles to keep the lanes full, and few enough to stay in the cache.
const BATCH: usize = 512;

#[cfg(not(submission))]
fn main() {
    local::run();
}

#[cfg(submission)]
fn main() {
    use shared::output::Output;
    use shared::sudoku::{nine::Solver, read::each_plain_grid, Grid9};

    let (mut solver, mut out) = (Solver::new(), Output::stdout());
    let mut answer = |puzzles: &[Grid9]| {
        let mut text = Vec::with_capacity(82 * puzzles.len());
        for outcome in solver.search_all(puzzles, 1) {
            match outcome.solution() {
                Some(grid) => text.extend(grid.cells().iter().map(|digit| b'0' + digit)),
                None => text.extend(b"No solution"),
            }
            text.push(b'\n');
        }
        out.bytes(&text);
    };
    let mut batch = Vec::new();
    each_plain_grid(|puzzle| {
        batch.push(puzzle);
        if batch.len() == BATCH {
            answer(&batch);
            batch.clear();
        }
    });
    answer(&batch);
}
