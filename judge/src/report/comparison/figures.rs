//! Figures as they are written.

use crate::compare::statistics::Ratio;
use crate::judging::Verdict;
use crate::report::score::number;

pub fn verdict(verdict: Option<Verdict>) -> String {
    verdict.map_or("not run".to_owned(), |verdict| verdict.to_string())
}

pub fn ratio(ratio: Option<Ratio>) -> String {
    ratio.map_or(String::new(), |ratio| times(ratio.value))
}

pub fn interval(ratio: Option<Ratio>) -> String {
    let bounds = ratio.and_then(|ratio| ratio.interval);
    bounds.map_or(String::new(), range)
}

pub fn range([low, high]: [f64; 2]) -> String {
    format!("{}–{}", figure(low), figure(high))
}

/// With a word, since a dash would be lost among minus signs.
pub fn score_range(ends: [f64; 2]) -> String {
    ends.map(number).join(" to ")
}

pub fn times(factor: f64) -> String {
    figure(factor) + "×"
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    match value {
        1e-9..0.1 => format!("{value:.*}", (1.0 - value.log10().floor()) as usize),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => grouped(value.round() as u64),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// 1,234,567.
pub fn grouped(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}
