//! The plots that have a row for each entry, with a mark for its ratio on each input.

use super::frame::{ACROSS, FOOT, MARGIN, Plot, TOP, UP, WIDTH, tooltip};
use crate::compare::across::Gap;
use crate::compare::duel;
use crate::compare::record::{Comparison, Entry, Measure};
use crate::report::comparison::axis::Axis;
use crate::report::comparison::figures::times;
use crate::report::comparison::svg::colour_class;
use crate::terminal::printable;

const LEAST_ROW: f64 = 48.0;
/// The marks take turns at these heights, so that fewer hide each other.
const OFFSETS: [f64; 5] = [0.0, -6.0, 3.0, -3.0, 6.0];

pub struct Row {
    pub who: usize,
    pub label: String,
    /// Of the median.
    pub interval: Option<[f64; 2]>,
    /// By case.
    pub gaps: Vec<(usize, Gap)>,
}

pub fn per_input(comparison: &Comparison) -> Option<Plot> {
    let leader = duel::leader(comparison)?;
    let row = |(who, entry): (usize, &Entry)| {
        let across = entry.across_inputs.filter(|_| entry.name != leader.name)?;
        Some(Row {
            who,
            label: match across.by {
                Measure::Time => entry.name.clone(),
                Measure::Nodes => format!("{}, in nodes", entry.name),
            },
            interval: Some(across.interval),
            gaps: duel::gaps(comparison, entry, leader, across.by),
        })
    };
    let hint = format!(
        "Left of the dashed line, it beat {}. The band is the interval of the median.",
        leader.name
    );
    let rows = comparison.entries.iter().enumerate().filter_map(row);
    let heading = ("The ratio on each input", &*hint);
    plot(comparison, heading, "over the best entry's", rows.collect())
}

pub fn plot(
    comparison: &Comparison,
    (title, hint): (&'static str, &str),
    axis_title: &str,
    rows: Vec<Row>,
) -> Option<Plot> {
    rows.first()?;
    let height = ((UP[0] - TOP) / rows.len() as f64).max(LEAST_ROW);
    let bottom = TOP + height * rows.len() as f64;
    let mut plot = Plot::new(title, hint, (WIDTH, bottom + FOOT));
    let gaps = rows.iter().flat_map(|row| &row.gaps);
    let ratios = gaps.map(|(_, gap)| gap.behind.exp());
    let axis = Axis::log(ratios.chain([1.0]), [MARGIN, ACROSS[1]]);
    plot.rule_across(&axis.ticks(), axis_title, bottom);
    let even = axis.pixel(1.0);
    plot.canvas.line("limit", &[(even, TOP), (even, bottom)]);
    for (
        index,
        Row {
            who,
            label,
            interval,
            gaps,
        },
    ) in rows.into_iter().enumerate()
    {
        let y = TOP + height * (index as f64 + 0.5) + 8.0;
        let label = printable::short_line(&label, 48);
        plot.canvas.text((MARGIN + 6.0, y - 16.0), "start", &label);
        if let Some(interval) = interval {
            let band = interval.map(|end| (axis.pixel(end), y));
            (plot.canvas).line(&format!("band {}", colour_class(who)), &band);
        }
        for ((case, gap), offset) in gaps.into_iter().zip(OFFSETS.iter().cycle()) {
            let ratio = gap.behind.exp();
            let tooltip = format!("{}: {}", times(ratio), tooltip(comparison, who, case));
            let passed = comparison.entries[who].cases[case].passed();
            (plot.canvas).mark(who, (axis.pixel(ratio), y + offset), passed, &tooltip);
        }
    }
    Some(plot)
}
