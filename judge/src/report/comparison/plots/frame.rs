//! What the plots have in common.

use crate::compare::record::{Cell, Comparison};
use crate::report::comparison::axis::Axis;
use crate::report::comparison::figures::{figure, grouped};
use crate::report::comparison::svg::Canvas;
use crate::report::score::number;

pub const WIDTH: f64 = 540.0;
pub const HEIGHT: f64 = 320.0;
pub const TOP: f64 = 28.0;
/// The room below a plot for its axis, and to its right for the last label.
pub const FOOT: f64 = 48.0;
pub const MARGIN: f64 = 24.0;
/// The pixels of a narrow plot's two axes.
pub const ACROSS: [f64; 2] = [56.0, WIDTH - MARGIN];
pub const UP: [f64; 2] = [HEIGHT - FOOT, TOP];

pub struct Plot {
    pub title: &'static str,
    /// How to read it.
    pub hint: String,
    pub canvas: Canvas,
}

impl Plot {
    pub fn new(title: &'static str, hint: impl Into<String>, (width, height): (f64, f64)) -> Self {
        Self {
            title,
            hint: hint.into(),
            canvas: Canvas::new(width, height, title),
        }
    }

    /// Draws the horizontal axis, `bottom` pixels down.
    pub fn rule_across(&mut self, ticks: &[(f64, String)], title: &str, bottom: f64) {
        for (x, label) in ticks {
            self.canvas.line("grid", &[(*x, TOP), (*x, bottom)]);
            self.canvas.text((*x, bottom + 20.0), "middle", label);
        }
        let middle = ticks[0].0.midpoint(ticks[ticks.len() - 1].0);
        self.canvas.text((middle, bottom + 41.0), "middle", title);
    }

    /// Draws the vertical axis of a narrow plot.
    pub fn rule_up(&mut self, axis: &Axis, title: &str) {
        for (y, label) in axis.ticks() {
            self.canvas.line("grid", &ACROSS.map(|x| (x, y)));
            self.canvas.text((ACROSS[0] - 8.0, y + 4.0), "end", &label);
        }
        self.canvas.text((ACROSS[0], TOP - 10.0), "start", title);
    }

    /// Draws a horizontal axis of CPU time, with the limit marked if a run has reached it.
    pub fn rule_time(&mut self, comparison: &Comparison, pixels: [f64; 2], bottom: f64) -> Axis {
        let limit = comparison.limit_ms();
        let times = || cells(comparison).map(|(_, _, cell)| cell.cpu_ms);
        // A run that was stopped is drawn on the limit.
        let axis = Axis::log(times().map(|time| time.min(limit)), pixels);
        self.rule_across(&axis.ticks(), "CPU time in ms", bottom);
        if times().any(|time| time >= limit) {
            let x = axis.pixel(limit);
            self.canvas.line("limit", &[(x, TOP), (x, bottom)]);
            self.canvas.text((x, TOP - 10.0), "middle", "limit");
        }
        axis
    }
}

/// Each cell that was run, with the indexes of its entry and its case.
pub fn cells(comparison: &Comparison) -> impl Iterator<Item = (usize, usize, &Cell)> {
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

pub fn tooltip(comparison: &Comparison, who: usize, case: usize) -> String {
    let (entry, case_name) = (&comparison.entries[who], &comparison.cases[case].name);
    let cell = &entry.cases[case];
    let verdict = cell
        .verdict
        .map_or("stopped".to_owned(), |verdict| verdict.to_string());
    let at_least = if cell.has_finished() { "" } else { "≥" };
    let counters = cell
        .effort
        .counters
        .iter()
        .map(|(name, &value)| format!(", {at_least}{} {name}", grouped(value)));
    let score = cell
        .score
        .or(cell.points.filter(|points| points.fract() != 0.0));
    let score = score.map(|score| format!(", score {}", number(score)));
    let counters: String = score.into_iter().chain(counters).collect();
    format!(
        "{} on {case_name}: {verdict}, {} ms{counters}",
        entry.name,
        figure(cell.cpu_ms)
    )
}
