//! Telling from a run's measurements whether it failed, and why.

use super::verdict::{Finding, Verdict};
use crate::process::signals::{self, SIGABRT, SIGSEGV};
use crate::process::{self, End, Limits, MIB, Outcome, Stop};
use crate::terminal::printable;

/// The failure of a run, or `None` if it kept its limits and exited with status 0.
pub fn find(outcome: &Outcome, limits: &Limits) -> Option<Finding> {
    let finding = classify(outcome, limits)?;
    let may_lack_stack =
        outcome.end == End::Signalled(SIGSEGV) || overflowed_stack(outcome, limits);
    Some(match process::largest_stack_bytes() {
        Some(cap) if may_lack_stack && cap < limits.memory_bytes => Finding {
            doubt: Some("the stack was smaller than the contest's".to_owned()),
            ..finding.with_detail(format!(
                "This shell caps the stack at {} MiB, below the memory limit: see `ulimit -Hs`.",
                cap / MIB
            ))
        },
        _ => finding,
    })
}

fn classify(outcome: &Outcome, limits: &Limits) -> Option<Finding> {
    let mib = |bytes: u64| (bytes as f64 / MIB as f64 * 1000.0).round() / 1000.0;
    let (cpu, wall) = (outcome.cpu.as_secs_f64(), outcome.wall.as_secs_f64());
    let limit = format!("the limit is {} s", limits.cpu.as_secs_f64());
    let too_slow = |message: String| Finding::new(Verdict::TimeLimit, message);
    let is_late = outcome.cpu > limits.cpu;
    Some(match outcome.end {
        _ if outcome.output_bytes > limits.output_bytes => {
            let message = format!("wrote more than {} MiB", mib(limits.output_bytes));
            Finding::new(Verdict::OutputLimit, message)
        }
        _ if overflowed_stack(outcome, limits) => {
            let message = "stack overflow: the recursion is too deep or endless";
            Finding::new(Verdict::RuntimeError, message)
        }
        _ if outcome.memory_bytes > limits.memory_bytes => {
            let message = format!("used more than {} MiB", mib(limits.memory_bytes));
            Finding::new(Verdict::MemoryLimit, message)
        }
        End::Stopped(Stop::Cpu) => too_slow(format!("stopped after {cpu:.2} s; {limit}")),
        End::Stopped(Stop::Idle) => too_slow(format!(
            "stopped after {wall:.1} s, asleep or waiting for input"
        )),
        End::Exited(0) if is_late => too_slow(format!("needed {cpu:.3} s; {limit}")),
        _ if is_late => too_slow(format!("ran for {cpu:.3} s; {limit}")),
        end => {
            let message = panic(&outcome.stderr).unwrap_or(of_end(end)?.message);
            let last_words = printable::last_lines(&outcome.stderr, 6);
            Finding::new(Verdict::RuntimeError, message).with_detail(last_words)
        }
    })
}

/// The crash, if any, that the manner of its end alone shows.
pub fn of_end(end: End) -> Option<Finding> {
    let message = match end {
        End::Exited(0) | End::Stopped(_) => return None,
        End::Exited(status) => format!("exit status {status}"),
        End::Signalled(signal) => signals::describe(signal),
    };
    Some(Finding::new(Verdict::RuntimeError, message))
}

/// The stack may grow to the memory limit, so endless recursion meets both limits at once.
/// Whichever ends it, a stack that took most of the memory is the cause.
fn overflowed_stack(outcome: &Outcome, limits: &Limits) -> bool {
    // The stack that every process starts with can fill a tiny limit, and shows no recursion.
    let most = (limits.memory_bytes / 8 * 7).max(MIB);
    match outcome.end {
        End::Signalled(SIGABRT) => outcome.stderr.contains("has overflowed its stack"),
        // The last sample of the stack may be some time old.
        End::Signalled(SIGSEGV) => {
            outcome.stack_bytes > most
                || (outcome.stack_bytes > most / 2 && outcome.memory_bytes > most)
        }
        End::Stopped(Stop::Memory) => outcome.stack_bytes > most,
        _ => false,
    }
}

/// Rust prints `thread 'main' panicked at FILE:LINE:COLUMN:`, then the message.
fn panic(stderr: &str) -> Option<String> {
    let (_, rest) = stderr.split_once(" panicked at ")?;
    let summary = rest
        .lines()
        .take(2)
        .filter(|line| !line.starts_with("note: "));
    let summary = summary.collect::<Vec<_>>().join(" ");
    Some(format!(
        "panicked at {}",
        printable::short_line(&summary, 200)
    ))
}
