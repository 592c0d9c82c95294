//! The plot of scores, case by case.

use super::frame::{ACROSS, HEIGHT, Plot, UP, WIDTH, cells, tooltip};
use crate::compare::record::Comparison;
use crate::compare::scores;
use crate::report::comparison::axis::Axis;
use crate::settings::Objective;

pub fn hint(objective: Objective) -> &'static str {
    match objective {
        Objective::Max => "Higher is better.",
        Objective::Min => "Lower is better.",
    }
}

pub fn per_case(comparison: &Comparison) -> Option<Plot> {
    let (hint, read) = (hint(comparison.objective?), scores::reader(comparison));
    let points = cells(comparison).filter_map(|(who, case, cell)| Some((who, case, read(cell)?)));
    let points: Vec<(usize, usize, f64)> = points.collect();
    let mut plot = Plot::new("The score on each case", hint, (WIDTH, HEIGHT));
    let case_axis = Axis::linear([0.0, comparison.cases.len() as f64], 1.0, ACROSS);
    let score_axis = Axis::linear_over(points.iter().map(|point| point.2), UP);
    plot.rule_across(&case_axis.ticks(), "case", UP[0]);
    plot.rule_up(&score_axis, "score");
    for &(who, case, score) in points.iter().rev() {
        let place = (case_axis.pixel(case as f64 + 1.0), score_axis.pixel(score));
        plot.canvas
            .mark(who, place, true, &tooltip(comparison, who, case));
    }
    Some(plot)
}
