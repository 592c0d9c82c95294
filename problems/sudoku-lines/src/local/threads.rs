//! Answering on several threads, in the input's order.
//!
//! The calling thread cuts the work into jobs, which any worker may take. Each
//! job has its own channel for its replies, and a printer empties those channels in the
//! order of the jobs. The printer's queue is short, so reading cannot run far ahead.

use super::answers::{Answerer, Reply};
use super::options::Options;
use super::Job;
use shared::input::Refusal;
use shared::output::{flush, Output};
use std::sync::mpsc::{channel, sync_channel, Receiver, Sender};
use std::sync::Mutex;
use std::thread::{scope, Builder};

/// Runs the jobs that `plan` submits. Prints every answer before it returns, also those before a
/// refusal.
pub fn run_all(
    options: Options,
    plan: impl FnOnce(&mut dyn FnMut(Job)) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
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
        plan(&mut |job| {
            let (replies, receiver) = channel();
            order.send(receiver).expect("the printer is running");
            jobs.send((job, replies)).expect("the queue outlives this");
        })
    })
}

fn work(jobs: &Mutex<Receiver<(Job, Sender<Reply>)>>, options: Options) {
    let mut answerer = Answerer::new(options);
    let next_job = || jobs.lock().ok()?.recv().ok();
    while let Some((job, replies)) = next_job() {
        let send = |reply| replies.send(reply).expect("the printer is running");
        answerer.run(job, send);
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
