//! The page's three plots.

use super::svg::{Canvas, LogAxis, colour_class};
use super::tables::{figure, grouped};
use crate::compare::record::{Cell, Comparison};
use crate::terminal::printable;

const HALF_WIDTH: f64 = 540.0;
const HALF_HEIGHT: f64 = 320.0;
const TOP: f64 = 26.0;
/// The room below a plot for the time axis.
const FOOT: f64 = 44.0;

/// Each cell that was run, with the indexes of its entry and its case.
fn cells(comparison: &Comparison) -> impl Iterator<Item = (usize, usize, &Cell)> {
    let entries = comparison.entries.iter().enumerate();
    let all = entries.flat_map(|(who, entry)| {
        entry
            .cases
            .iter()
            .enumerate()
            .map(move |(case, cell)| (who, case, cell))
    });
    all.filter(|(_, _, cell)| cell.cpu_ms > 0.001)
}

fn tooltip(comparison: &Comparison, who: usize, case: usize) -> String {
    let (entry, case_name) = (&comparison.entries[who], &comparison.cases[case].name);
    let cell = &entry.cases[case];
    let verdict = cell
        .verdict
        .map(|verdict| verdict.to_string())
        .unwrap_or_default();
    let counters = cell
        .counters
        .iter()
        .map(|(name, &value)| format!(", {} {name}", grouped(value)));
    let counters: String = counters.collect();
    format!(
        "{} on {case_name}: {verdict}, {} ms{counters}",
        entry.name,
        figure(cell.cpu_ms)
    )
}

/// Starts a plot whose horizontal axis is CPU time, with the time limit marked if it is near.
fn time_plot(
    comparison: &Comparison,
    label: &str,
    left: f64,
    (width, height): (f64, f64),
) -> (Canvas, LogAxis) {
    let (right, bottom) = (width - 24.0, height - FOOT);
    let limit = comparison.time_limit * 1000.0;
    // A run that was stopped is drawn on the limit.
    let axis = LogAxis::over(
        cells(comparison).map(|(_, _, cell)| cell.cpu_ms.min(limit)),
        [left, right],
    );
    let mut canvas = Canvas::new(width, height, label);
    for (x, label) in axis.ticks() {
        canvas.line("grid", &[(x, TOP), (x, bottom)]);
        canvas.text((x, bottom + 16.0), "middle", &label);
    }
    canvas.text(
        ((left + right) / 2.0, bottom + 36.0),
        "middle",
        "CPU time in ms",
    );
    if cells(comparison).any(|(_, _, cell)| cell.cpu_ms >= limit) {
        let x = axis.pixel(limit);
        canvas.line("limit", &[(x, TOP), (x, bottom)]);
        canvas.text((x, TOP - 8.0), "middle", "limit");
    }
    (canvas, axis)
}

pub fn time_per_case(comparison: &Comparison) -> String {
    const LEFT: f64 = 210.0;
    // Each entry has its own height within a row, so equal times stay visible.
    let lanes = comparison.entries.len() as f64;
    let row = (14.0 + 2.5 * lanes).max(22.0);
    let size = (
        2.0 * HALF_WIDTH + 24.0,
        TOP + row * comparison.cases.len() as f64 + FOOT,
    );
    let (mut canvas, axis) = time_plot(comparison, "CPU time on each case", LEFT, size);
    let middle = |case: usize| TOP + row * (case as f64 + 0.5);
    for (index, case) in comparison.cases.iter().enumerate() {
        let floor = middle(index) + row / 2.0;
        canvas.line("grid", &[(LEFT, floor), (size.0 - 24.0, floor)]);
        canvas.text(
            (LEFT - 12.0, middle(index) + 4.0),
            "end",
            &printable::short_line(&case.name, 26),
        );
    }
    for (who, case, cell) in cells(comparison) {
        let x = axis.pixel(cell.cpu_ms.min(comparison.time_limit * 1000.0));
        let y = middle(case) + 2.5 * (who as f64 - (lanes - 1.0) / 2.0);
        canvas.mark(who, (x, y), cell.passed(), &tooltip(comparison, who, case));
    }
    canvas.finish()
}

pub fn solved_within_time(comparison: &Comparison) -> String {
    const LEFT: f64 = 48.0;
    let label = "Cases solved within a time";
    let (mut canvas, axis) = time_plot(comparison, label, LEFT, (HALF_WIDTH, HALF_HEIGHT));
    let (total, right) = (comparison.cases.len(), axis.pixel(f64::INFINITY));
    let y = |solved: usize| TOP + (HALF_HEIGHT - FOOT - TOP) * (1.0 - solved as f64 / total as f64);
    for solved in (0..=total).rev().step_by(total.div_ceil(6)) {
        canvas.line("grid", &[(LEFT, y(solved)), (right, y(solved))]);
        canvas.text((LEFT - 8.0, y(solved) + 4.0), "end", &solved.to_string());
    }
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
        let steps: Vec<(f64, f64)> = steps.chain([(right, y(times.len()))]).collect();
        canvas.line(&format!("curve {}", colour_class(who)), &steps);
        let tooltip = format!(
            "{}: {} within {} ms each",
            entry.name,
            times.len(),
            figure(slowest)
        );
        canvas.mark(who, (axis.pixel(slowest), y(times.len())), true, &tooltip);
    }
    canvas.finish()
}

/// None if no entry reports `nodes`.
pub fn nodes_against_time(comparison: &Comparison) -> Option<String> {
    const LEFT: f64 = 48.0;
    let points = cells(comparison).filter_map(|(who, case, cell)| {
        Some((who, case, cell.cpu_ms, *cell.counters.get("nodes")? as f64))
    });
    let points: Vec<(usize, usize, f64, f64)> = points.collect();
    points.first()?;
    let (mut canvas, axis) = time_plot(
        comparison,
        "Nodes against CPU time",
        LEFT,
        (HALF_WIDTH, HALF_HEIGHT),
    );
    let nodes_axis = LogAxis::over(
        points.iter().map(|point| point.3),
        [HALF_HEIGHT - FOOT, TOP],
    );
    for (y, label) in nodes_axis.ticks() {
        canvas.line("grid", &[(LEFT, y), (axis.pixel(f64::INFINITY), y)]);
        canvas.text((LEFT - 8.0, y + 4.0), "end", &label);
    }
    for (who, case, time, nodes) in points {
        let place = (axis.pixel(time), nodes_axis.pixel(nodes));
        canvas.mark(who, place, true, &tooltip(comparison, who, case));
    }
    Some(canvas.finish())
}
