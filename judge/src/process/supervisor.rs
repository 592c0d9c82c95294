//! The small process that starts and watches programs for a [`Runner`](super::Runner).
//!
//! It reads one JSON request a line from standard input and answers each on standard output.

use super::capture::Capture;
use super::child::Child;
use super::events::Events;
use super::measures::Outcome;
use super::request::{Job, Request};
use super::{interact, sys};
use anyhow::{Context, Result};
use serde::Serialize;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};

/// The first argument that turns the judge's binary into a supervisor.
pub const ARGUMENT: &str = "--supervise";

/// Serves requests until the judge goes away.
pub fn serve() -> Result<()> {
    sys::adopt_orphans();
    let mut events = Events::new()?;
    while events.wait_for_request()? {
        let mut line = String::new();
        if io::stdin().read_line(&mut line)? == 0 {
            break;
        }
        let reply = match serde_json::from_str(&line)? {
            Request::Run {
                job,
                input,
                output,
                needs_pipe,
            } => encode(run(&job, &input, &output, needs_pipe, &mut events)),
            Request::Interact {
                solution,
                interactor,
                accepted,
            } => encode(interact::run(&solution, &interactor, accepted, &mut events)),
        };
        // A run that ended in an error has left its processes behind.
        sys::reap_all();
        if events.dismissed() || io::stdout().write_all(reply?.as_bytes()).is_err() {
            break;
        }
    }
    Ok(())
}

fn encode(reply: Result<impl Serialize>) -> Result<String> {
    let reply = reply.map_err(|error| format!("{error:#}"));
    Ok(serde_json::to_string(&reply)? + "\n")
}

/// `None` if the program turns out to need a pipe.
fn run(
    job: &Job,
    input: &OsString,
    output: &OsString,
    needs_pipe: bool,
    events: &mut Events,
) -> Result<Option<Outcome>> {
    let input = File::open(input).with_context(|| format!("cannot read {input:?}"))?;
    let file = File::create(output).with_context(|| format!("cannot create {output:?}"))?;
    let (mut capture, stdout) = Capture::new(file, job.1.output_bytes, needs_pipe)?;
    let cannot_write = || format!("cannot write {output:?}");

    let mut child = Child::spawn(job, input.into(), stdout)?;
    while child.is_running() {
        let interests = [child.stderr_interest(), capture.interest()];
        let sample_is_due = events.wait(interests.into_iter().flatten())?;
        child.poll()?;
        if capture.is_reopened() {
            // It must end before the lease does, or it would go on.
            drop(child);
            sys::reap_all();
            return Ok(None);
        }
        capture.drain().with_context(cannot_write)?;
        if sample_is_due {
            child.set_output_bytes(capture.bytes);
            child.enforce_limits(None);
        }
    }
    child.charge(sys::reap_all());
    capture.drain().with_context(cannot_write)?;
    child.set_output_bytes(capture.bytes);
    Ok(Some(child.finish()))
}
