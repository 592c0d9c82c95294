//! The table of what has changed since a saved comparison.

use super::figures::{figure, grouped, interval, ratio, times, verdict};
use super::table::{Table, counter_names, interval_title};
use crate::compare::record::{Change, Comparison};
use crate::stress::effort::Counters;

/// An interval whose ends are further apart than this factor could hide a change.
const WIDEST_UNCHANGED: f64 = 1.25;

pub fn table(comparison: &Comparison) -> Table {
    let counters = counter_names(comparison);
    let interval_title = interval_title();
    let numbers = ["cases", "saved ms", "now ms", "ratio", &interval_title];
    let row = |change: &Change| {
        let now = comparison
            .entries
            .iter()
            .find(|entry| entry.name == change.name);
        let mut row = vec![
            change.name.clone(),
            before_and_now(
                verdict(change.verdict_before),
                verdict(now.and_then(|entry| entry.verdict)),
            ),
            change.cases.to_string(),
            figure(change.before_cpu_ms),
            figure(change.now_cpu_ms),
            ratio(change.ratio),
            interval(change.ratio),
        ];
        row.extend(counters.iter().map(|&name| {
            let value = |counters: &Counters| {
                counters
                    .get(name)
                    .map_or(String::new(), |&value| grouped(value))
            };
            before_and_now(value(&change.before_counters), value(&change.now_counters))
        }));
        row.push(match change.ratio {
            _ if change.cases == 0 => "no case was passed both times".to_owned(),
            None => "it fails now".to_owned(),
            Some(_) if change.same_program => "the same program".to_owned(),
            Some(ratio) if !change.measurable => match ratio.is_within(WIDEST_UNCHANGED) {
                true => "no measurable difference".to_owned(),
                false => "too noisy to tell".to_owned(),
            },
            Some(ratio) if ratio.value < 1.0 => format!("{} faster", times(1.0 / ratio.value)),
            Some(ratio) => format!("{} slower", times(ratio.value)),
        });
        row
    };
    let titles = numbers.into_iter().chain(counters.iter().copied());
    let rows = comparison.changes.iter().map(row);
    Table::new(&["since the saved run", "verdict"], titles, rows)
}

fn before_and_now(before: String, now: String) -> String {
    if before == now {
        now
    } else {
        format!("{before} → {now}")
    }
}
