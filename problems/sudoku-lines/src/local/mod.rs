//! The workspace's program: flags, threads, and input of any length, read in batches.

mod answers;
mod options;
mod threads;

use crate::BATCH;
use answers::Answerer;
use options::{Options, Question};
use shared::input::{OrRefuse, Refusal};
use shared::output::Output;
use shared::random::Rng;
use shared::sudoku::read::{Batch, PuzzleLines};
use shared::sudoku::Grid9;

/// Work for one thread.
pub enum Job {
    /// Puzzles, and the line of each.
    Answer(Vec<Grid9>, Vec<usize>),
    /// How many puzzles to make, and from which numbers.
    Generate(usize, Rng),
}

pub fn run() {
    let options = Options::from_command_line();
    if options.threads > 1 {
        return threads::run_all(options, |submit| plan(options, submit)).or_refuse();
    }
    let (mut answerer, mut out) = (Answerer::new(options), Output::stdout());
    let mut submit = |job| answerer.run(job, |reply| reply.print(&mut out));
    plan(options, &mut submit).or_refuse();
}

/// Cuts the work into jobs, in the order of their output.
fn plan(options: Options, submit: &mut dyn FnMut(Job)) -> Result<(), Refusal> {
    if let Some(mut left) = options.generate {
        let mut rng = Rng::new(options.seed);
        while left > 0 {
            let count = left.min(2 * BATCH as u64);
            submit(Job::Generate(count as usize, rng.clone()));
            // A puzzle takes one number.
            (0..count).for_each(|_| _ = rng.next_u64());
            left -= count;
        }
        return Ok(());
    }

    // Whole batches cost the least to hand over. But the first may be the only one, and a few
    // counts may be all the work, so those are shared out.
    let counting = matches!(options.question, Question::Count { .. });
    let mut parts = options.threads;
    let (mut puzzles, mut batch) = (PuzzleLines::stdin(), Batch::default());
    while puzzles.read_batch(&mut batch, BATCH)? {
        let share = (batch.grids().len() - 1) / parts + 1;
        parts = if counting { parts } else { 1 };
        for (grids, lines) in batch.grids().chunks(share).zip(batch.lines().chunks(share)) {
            submit(Job::Answer(grids.to_vec(), lines.to_vec()));
        }
    }
    Ok(())
}
