//! An estimate, in words.

use shared::cover::Solver;
use std::time::Instant;

/// An exact count is tried for this many nodes, which take some tenths of a second at most.
const TRIAL_NODES: u64 = 100_000;

/// Below this, a figure is written out in full.
const MAX_PLAIN: f64 = 1e9;

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const UNITS: [(f64, &str); 5] = [
    (365.0 * DAY, "years"),
    (DAY, "days"),
    (HOUR, "hours"),
    (MINUTE, "minutes"),
    (1.0, "seconds"),
];

fn figure(number: f64) -> String {
    match number < MAX_PLAIN {
        true => format!("{number:.0}"),
        false => format!("{number:.2e}"),
    }
}

/// A time, in the largest unit of which it has at least two.
pub fn duration(seconds: f64) -> String {
    match UNITS.iter().find(|(unit, _)| seconds >= 2.0 * unit) {
        Some((unit, name)) => format!("{} {name}", figure(seconds / unit)),
        None => format!("{seconds:.3} seconds"),
    }
}

fn with_error(mean: f64, error: f64, show: fn(f64) -> String) -> String {
    if mean.is_infinite() {
        "too large to measure".into()
    } else if !error.is_finite() {
        format!("over {}; the search is too deep to measure", show(mean))
    } else {
        format!("{} +/- {}", show(mean), show(error))
    }
}

pub fn describe(solver: &mut Solver<'_>) -> String {
    let likely = solver.estimate_search(0);
    let solutions = if likely.solutions == 0.0 && likely.nodes_error.is_normal() {
        "0 in the sample, so none or rare".into()
    } else {
        with_error(likely.solutions, likely.solutions_error, figure)
    };
    let nodes = with_error(likely.nodes, likely.nodes_error, figure);
    let time_error = likely.seconds * (likely.nodes_error / likely.nodes.max(1.0));
    let time = with_error(likely.seconds, time_error, duration);
    let mut text = format!("solutions: {solutions}\nnodes: {nodes}\ntime to visit them: {time}\n");

    let start = Instant::now();
    if let Ok(count) = solver.within(TRIAL_NODES, Solver::count_exactly) {
        let time = duration(start.elapsed().as_secs_f64());
        text += &format!("exact count: {count}, which took {time}\n");
    }
    text
}
