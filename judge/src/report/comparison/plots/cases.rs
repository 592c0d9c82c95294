//! The plots of time, case by case.

use super::frame::{ACROSS, FOOT, HEIGHT, MARGIN, Plot, TOP, UP, WIDTH, cells, tooltip};
use crate::compare::duel;
use crate::compare::record::Comparison;
use crate::report::comparison::axis::Axis;
use crate::report::comparison::figures::{figure, times};
use crate::report::comparison::svg::colour_class;
use crate::terminal::printable;

pub fn time_per_case(comparison: &Comparison) -> Plot {
    const LEFT: f64 = 210.0;
    const RIGHT: f64 = 2.0 * WIDTH;
    // Each entry has its own height within a row, so equal times stay visible.
    const LANE: f64 = 2.5;
    let lanes = comparison.entries.len() as f64;
    let row = (14.0 + LANE * lanes).max(22.0);
    let bottom = TOP + row * comparison.cases.len() as f64;
    let hint = "A hollow mark is a failure. Point at a mark for its figures.";
    let size = (RIGHT + MARGIN, bottom + FOOT);
    let mut plot = Plot::new("CPU time on each case", hint, size);
    let axis = plot.rule_time(comparison, [LEFT, RIGHT], bottom);
    let middle = |case: usize| TOP + row * (case as f64 + 0.5);
    for (index, case) in comparison.cases.iter().enumerate() {
        let (floor, name) = (
            middle(index) + row / 2.0,
            printable::short_line(&case.name, 26),
        );
        plot.canvas.line("grid", &[(LEFT, floor), (RIGHT, floor)]);
        plot.canvas
            .text((LEFT - 12.0, middle(index) + 4.0), "end", &name);
    }
    for (who, case, cell) in cells(comparison) {
        let x = axis.pixel(cell.cpu_ms.min(comparison.limit_ms()));
        let y = middle(case) + LANE * (who as f64 - (lanes - 1.0) / 2.0);
        let tooltip = tooltip(comparison, who, case);
        plot.canvas.mark(who, (x, y), cell.passed(), &tooltip);
    }
    plot
}

/// A row for each entry, with a mark for each input.
pub fn ratio_per_input(comparison: &Comparison) -> Option<Plot> {
    const LEAST_ROW: f64 = 48.0;
    /// The marks take turns at these heights, so that fewer hide each other.
    const OFFSETS: [f64; 5] = [0.0, -6.0, 3.0, -3.0, 6.0];
    let fastest = duel::fastest(comparison)?;
    let rows = comparison
        .entries
        .iter()
        .enumerate()
        .filter_map(|(who, entry)| {
            let across = entry.across_inputs.filter(|_| entry.name != fastest.name)?;
            Some((
                who,
                entry,
                across,
                duel::time_gaps(comparison, entry, fastest),
            ))
        });
    let rows: Vec<_> = rows.collect();
    rows.first()?;
    let row = ((UP[0] - TOP) / rows.len() as f64).max(LEAST_ROW);
    let bottom = TOP + row * rows.len() as f64;
    let hint = format!(
        "Left of the dashed line, it beat {}. The band is the interval of the median.",
        fastest.name
    );
    let mut plot = Plot::new("The ratio on each input", hint, (WIDTH, bottom + FOOT));
    let gaps = rows.iter().flat_map(|row| &row.3);
    let ratios = gaps.map(|(_, gap)| gap.behind.exp());
    let axis = Axis::log(ratios.chain([1.0]), [MARGIN, ACROSS[1]]);
    plot.rule_across(&axis.ticks(), "time over the fastest entry's", bottom);
    let even = axis.pixel(1.0);
    plot.canvas.line("limit", &[(even, TOP), (even, bottom)]);
    for (index, (who, entry, across, gaps)) in rows.into_iter().enumerate() {
        let y = TOP + row * (index as f64 + 0.5) + 8.0;
        let name = printable::short_line(&entry.name, 48);
        plot.canvas.text((MARGIN + 6.0, y - 16.0), "start", &name);
        let band = across.interval.map(|end| (axis.pixel(end), y));
        plot.canvas
            .line(&format!("band {}", colour_class(who)), &band);
        for ((case, gap), offset) in gaps.into_iter().zip(OFFSETS.iter().cycle()) {
            let ratio = gap.behind.exp();
            let tooltip = format!("{}: {}", times(ratio), tooltip(comparison, who, case));
            let place = (axis.pixel(ratio), y + offset);
            plot.canvas
                .mark(who, place, entry.cases[case].passed(), &tooltip);
        }
    }
    Some(plot)
}

pub fn solved_within_time(comparison: &Comparison) -> Option<Plot> {
    let hint = "Higher and further left is better.";
    let mut plot = Plot::new("Cases solved within a time", hint, (WIDTH, HEIGHT));
    let axis = plot.rule_time(comparison, ACROSS, UP[0]);
    let solved_axis = Axis::linear([0.0, comparison.cases.len() as f64], 1.0, UP);
    plot.rule_up(&solved_axis, "cases");
    let y = |solved: usize| solved_axis.pixel(solved as f64);
    for (who, entry) in comparison.entries.iter().enumerate().rev() {
        let passed = entry.cases.iter().filter(|cell| cell.passed());
        let mut times: Vec<f64> = passed.map(|cell| cell.cpu_ms).collect();
        times.sort_by(f64::total_cmp);
        let Some(&slowest) = times.last() else {
            continue;
        };
        let steps = times.iter().enumerate().flat_map(|(before, &time)| {
            [before, before + 1].map(|solved| (axis.pixel(time), y(solved)))
        });
        let steps: Vec<(f64, f64)> = steps.chain([(ACROSS[1], y(times.len()))]).collect();
        plot.canvas
            .line(&format!("curve {}", colour_class(who)), &steps);
        let tooltip = format!(
            "{}: {} within {} ms each",
            entry.name,
            times.len(),
            figure(slowest)
        );
        plot.canvas
            .mark(who, (axis.pixel(slowest), y(times.len())), true, &tooltip);
    }
    Some(plot)
}
