//! The workspace's program: flags, threads, warnings and progress.

mod flags;
mod status;

use flags::Flags;
use shared::cover::{Instance, Team};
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
fn list(team: &mut Team<'_>, instance: &Instance, limit: u128, status: &Mutex<Status>) {
    let (mut out, on_terminal) = (Output::stdout(), stdout().is_terminal());
    let (mut printed, mut options, mut text) = (0, Vec::new(), String::new());
    team.for_each(|solution| {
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
    status.lock().unwrap().erase();
}

pub fn run() {
    let (flags, mut out) = (Flags::from_command_line(), Output::stdout());
    let instance = Instance::read(Reader::stdin()).or_refuse();
    warn_of_dropped(instance.dropped_lines());

    let status = &Mutex::new(Status::new());
    let mut team = Team::new(instance.model(), flags.threads);
    let on_terminal = stderr().is_terminal();
    team.watch(move |progress| {
        // Solutions must not wait in the buffer while the search goes on for hours.
        flush();
        if on_terminal {
            status.lock().unwrap().show(progress);
        }
    });
    if !flags.all {
        writeln!(out, "{}", team.count_up_to(flags.limit));
    } else if flags.limit > 0 {
        list(&mut team, &instance, flags.limit, status);
    }
    status.lock().unwrap().erase();
    team.effort().report();
}
