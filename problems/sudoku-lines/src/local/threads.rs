//! Answering on several threads, in the input's order.
//!
//! The calling thread reads and cuts the puzzles into jobs, which any worker may take. Each
//! job has its own channel for its replies, and a printer empties those channels in the
//! order of the jobs. The printer's queue is short, so reading cannot run far ahead.

use super::answers::{Answerer, Reply};
use super::options::{Options, Question};
use super::BATCH;
use shared::input::Refusal;
use shared::output::{flush, Output};
use shared::sudoku::read::{Batch, PuzzleLines};
use shared::sudoku::Grid9;
use std::sync::mpsc::{channel, sync_channel, Receiver, Sender};
use std::sync::Mutex;
use std::thread::{scope, Builder};

type Job = (Vec<Grid9>, Vec<usize>, Sender<Reply>);

/// Prints every answer before it returns, also those before a refusal.
pub fn answer_all(mut puzzles: PuzzleLines, options: Options) -> Result<(), Refusal> {
    let (jobs, waiting_jobs) = channel();
    let (order, waiting_replies) = sync_channel(4 * options.threads);
    let waiting_jobs = Mutex::new(waiting_jobs);
    scope(|scope| {
        // Dropping these, however this closure returns, is what ends the other threads.
        let (jobs, order) = (jobs, order);
        let no_thread = |error| Refusal::new(0, format!("cannot start a thread: {error}"));
        let printer = Builder::new().spawn_scoped(scope, || print(waiting_replies));
        printer.map_err(no_thread)?;
        for _ in 0..options.threads {
            let worker = Builder::new().spawn_scoped(scope, || work(&waiting_jobs, options));
            worker.map_err(no_thread)?;
        }

        // Whole batches cost the least to hand over. But the first may be the only one, and
        // a few counts may be all the work, so those are shared out.
        let counting = matches!(options.question, Question::Count { .. });
        let mut parts = options.threads;
        let mut batch = Batch::default();
        while puzzles.read_batch(&mut batch, BATCH)? {
            let share = (batch.grids().len() - 1) / parts + 1;
            parts = if counting { parts } else { 1 };
            for (grids, lines) in batch.grids().chunks(share).zip(batch.lines().chunks(share)) {
                let (replies, receiver) = channel();
                order.send(receiver).expect("the printer is running");
                let job = (grids.to_vec(), lines.to_vec(), replies);
                jobs.send(job).expect("the queue outlives this loop");
            }
        }
        Ok(())
    })
}

fn work(jobs: &Mutex<Receiver<Job>>, options: Options) {
    let mut answerer = Answerer::new(options);
    let next_job = || jobs.lock().ok()?.recv().ok();
    while let Some((grids, lines, replies)) = next_job() {
        let send = |reply| replies.send(reply).expect("the printer is running");
        answerer.answer(&grids, &lines, send);
    }
}

fn print(jobs: Receiver<Receiver<Reply>>) {
    let mut out = Output::stdout();
    for reply in jobs.into_iter().flatten() {
        reply.print(&mut out);
        // The reader may already be waiting for someone who is waiting for this answer.
        flush();
    }
}
