//! The workspace's program: flags, threads, warnings and progress.

mod estimate;
mod flags;
mod status;

use flags::{Flags, Question};
use shared::cover::{Effort, Instance, Solver};
use shared::input::{warn, OrRefuse, Reader};
use shared::output::{flush, Output};
use status::Status;
use std::io::{stderr, stdout, IsTerminal};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

const MAX_WARNINGS: usize = 10;

fn warn_of_dropped(lines: &[usize]) {
    for &line in lines.iter().take(MAX_WARNINGS) {
        warn(line, "warning: dropped an option that has no primary item");
    }
    if lines.len() > MAX_WARNINGS {
        warn(
            0,
            format!("warning: dropped {} more", lines.len() - MAX_WARNINGS),
        );
    }
}

/// Prints up to `limit` solutions, each with its options in the order of the input.
fn list(solver: &mut Solver<'_>, instance: &Instance, limit: u128, status: &Mutex<Status>) {
    let (mut out, on_terminal) = (Output::stdout(), stdout().is_terminal());
    let (mut printed, mut options, mut text) = (0, Vec::new(), String::new());
    solver.for_each(|solution| {
        solution.clone_into(&mut options);
        options.sort_unstable();
        text.extend(options.iter().map(|&option| instance.option_line(option)));
        if on_terminal {
            status.lock().unwrap().erase();
        }
        write!(out, "{text}");
        if on_terminal {
            flush();
        }
        text.replace_range(.., "\n");
        printed += 1;
        if printed < limit {
            Continue(())
        } else {
            Break(())
        }
    });
}

/// An option a line, or that there is none.
fn solution_text(instance: &Instance, solution: Option<Vec<usize>>) -> String {
    match solution {
        Some(options) => options.iter().map(|&it| instance.option_line(it)).collect(),
        None => "No solution\n".into(),
    }
}

/// The text that is still to be printed, and the effort that it took.
fn answer(flags: &Flags, instance: &Instance, status: &Mutex<Status>) -> (String, Effort) {
    let (mut solver, on_terminal) = (Solver::automatic(instance.model()), stderr().is_terminal());
    solver.use_threads(flags.threads);
    solver.use_seed(flags.seed);
    solver.watch(move |progress| {
        // Solutions must not wait in the buffer while the search goes on for hours.
        flush();
        if on_terminal {
            status.lock().unwrap().show(progress);
        }
    });
    let text = match (flags.question, flags.limit) {
        (Question::Count, None) => format!("{}\n", solver.count_exactly()),
        (Question::Count, Some(limit)) => format!("{}\n", solver.count_at_most(limit)),
        (Question::Estimate, _) => estimate::describe(&mut solver),
        (Question::MinCost, _) => match solver.cheapest_cover() {
            Some((cost, options)) => format!("{cost}\n{}", solution_text(instance, Some(options))),
            None => solution_text(instance, None),
        },
        (Question::First, _) => solution_text(instance, solver.first()),
        (Question::All, Some(0)) => String::new(),
        (Question::All, limit) => {
            list(&mut solver, instance, limit.unwrap_or(u128::MAX), status);
            String::new()
        }
    };
    (text, solver.effort())
}

pub fn run() {
    let (flags, mut out) = (Flags::from_command_line(), Output::stdout());
    let instance = Instance::read_extended(Reader::stdin()).or_refuse();
    warn_of_dropped(instance.dropped_lines());

    let status = Mutex::new(Status::new());
    let (text, effort) = answer(&flags, &instance, &status);
    status.lock().unwrap().erase();
    write!(out, "{text}");
    effort.report();
}
