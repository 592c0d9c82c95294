//! The workspace's program: flags, threads, and input of any length, read in batches.

mod answers;
mod options;
mod threads;

use answers::Answerer;
use options::Options;
use shared::input::OrRefuse;
use shared::output::Output;
use shared::sudoku::read::{Batch, PuzzleLines};

/// Enough puzzles to keep the lanes full, and few enough to stay in the cache.
const BATCH: usize = 512;

pub fn run() {
    let options = Options::from_command_line();
    let mut puzzles = PuzzleLines::stdin();
    if options.threads > 1 {
        return threads::answer_all(puzzles, options).or_refuse();
    }
    let mut out = Output::stdout();
    let mut answerer = Answerer::new(options);
    let mut batch = Batch::default();
    while puzzles.read_batch(&mut batch, BATCH).or_refuse() {
        answerer.answer(batch.grids(), batch.lines(), |reply| reply.print(&mut out));
    }
}
