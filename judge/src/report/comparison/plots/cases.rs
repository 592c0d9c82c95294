//! The plots of time, case by case.

use super::frame::{ACROSS, FOOT, HEIGHT, MARGIN, Plot, TOP, UP, WIDTH, cells, tooltip};
use crate::compare::record::Comparison;
use crate::compare::statistics;
use crate::report::comparison::axis::Axis;
use crate::report::comparison::figures::figure;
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
    let hint =
        "A hollow mark is a failure, or a run that was stopped. Point at a mark for its figures.";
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

pub fn solved_within_time(comparison: &Comparison) -> Option<Plot> {
    let hint = "Higher and further left is better.";
    let mut plot = Plot::new("Cases solved within a time", hint, (WIDTH, HEIGHT));
    let axis = plot.rule_time(comparison, ACROSS, UP[0]);
    let solved_axis = Axis::linear([0.0, comparison.cases.len() as f64], 1.0, UP);
    plot.rule_up(&solved_axis, "cases");
    let y = |solved: usize| solved_axis.pixel(solved as f64);
    for (who, entry) in comparison.entries.iter().enumerate().rev() {
        let passed = entry.cases.iter().filter(|cell| cell.passed());
        let times = statistics::sorted(passed.map(|cell| cell.cpu_ms).collect());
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
