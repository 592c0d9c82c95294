//! The plots of a result against a size or a parameter.

use super::frame::{ACROSS, HEIGHT, Plot, TOP, UP, WIDTH};
use super::scores;
use crate::compare::record::{Comparison, Entry, Measure, Setting};
use crate::compare::trend::Trend;
use crate::report::comparison::axis::Axis;
use crate::report::comparison::figures::{figure, grouped};
use crate::report::comparison::svg::colour_class;
use crate::report::score::number;
use crate::settings::Objective;
use crate::sort;
use crate::stress::effort::NODES;
use crate::terminal::printable;
use std::collections::HashMap;

/// Sizes that span more than this factor get a logarithmic axis.
const WIDE_RANGE: f64 = 50.0;
/// The straight pieces of a fitted curve.
const PIECES: u32 = 60;
/// About how many letters fit along an axis.
const AXIS_LETTERS: usize = 48;

pub fn time_against_size(comparison: &Comparison) -> Option<Plot> {
    let (sizes, limit) = (comparison.sizes(), comparison.limit_ms());
    let ends = [*sizes.first()? as f64, *sizes.last()? as f64];
    let trend = |entry: &Entry| Trend::of(&sizes, &entry.cases);
    let trends: Vec<Trend> = comparison.entries.iter().map(trend).collect();
    let hint = "A line is a fit, and a hollow mark a failure.";
    let mut plot = Plot::new("CPU time against size", hint, (WIDTH, HEIGHT));
    let size_axis = match ends[1] > WIDE_RANGE * ends[0] {
        true => Axis::log(ends, ACROSS),
        false => Axis::linear(ends, 1.0, ACROSS),
    };
    let times = trends.iter().flat_map(|trend| &trend.points);
    let time_axis = Axis::log(times.map(|&(_, ms)| ms).chain([limit]), UP);
    plot.rule_across(&size_axis.ticks(), "size", UP[0]);
    plot.rule_up(&time_axis, "CPU time in ms");
    let y = time_axis.pixel(limit);
    plot.canvas.line("limit", &ACROSS.map(|x| (x, y)));
    plot.canvas
        .text((ACROSS[1], TOP.max(y) - 8.0), "end", "limit");

    let place = |size: f64, ms: f64| (size_axis.pixel(size), time_axis.pixel(ms.min(limit)));
    for (who, trend) in trends.iter().enumerate() {
        if let Some(curve) = trend.curve() {
            let reach = curve.size_at(limit).min(size_axis.ends()[1]) / ends[0];
            let size = |piece| ends[0] * reach.powf(f64::from(piece) / f64::from(PIECES));
            let line = (0..=PIECES)
                .map(size)
                .map(|size| place(size, curve.ms_at(size)));
            let class = format!("curve {}", colour_class(who));
            plot.canvas.line(&class, &line.collect::<Vec<_>>());
        }
        for &(size, ms) in trend.points.iter().chain(&trend.failure) {
            let name = &comparison.entries[who].name;
            let tooltip = format!("{name} at size {}: {} ms", grouped(size), figure(ms));
            plot.canvas
                .mark(who, place(size as f64, ms), trend.reaches(size), &tooltip);
        }
    }
    Some(plot)
}

/// The values of a sweep stand evenly apart, with a line through each solution's results. Of
/// several sweeps the first is along the axis, and the others make more lines.
pub fn result_against_value(comparison: &Comparison) -> Option<Plot> {
    let entries = comparison.entries.iter().enumerate();
    let swept = entries.filter_map(|(who, entry)| Some((who, entry, entry.sweep.as_ref()?)));
    let mut swept: Vec<(usize, &Entry, &Setting)> = swept.collect();
    let numeric = |setting: &Setting| setting.value.parse().unwrap_or(f64::INFINITY);
    sort::by(&mut swept, |(_, _, a), (_, _, b)| {
        (numeric(a).total_cmp(&numeric(b))).then_with(|| a.value.cmp(&b.value))
    });
    let variable = &swept.first()?.2.name;
    let mut values: Vec<&str> = swept.iter().map(|it| it.2.value.as_str()).collect();
    values.dedup();

    let better = scores::hint(comparison.objective.unwrap_or(Objective::Min));
    let hint = format!("{better} A hollow mark has failed a case.");
    let mut plot = Plot::new("The result against the value", hint, (WIDTH, HEIGHT));
    let step = (ACROSS[1] - ACROSS[0]) / values.len() as f64;
    let x = |index: usize| ACROSS[0] + step * (index as f64 + 0.5);
    let labels = values.iter().map(|value| printable::short_line(value, 12));
    let letters: usize = labels.clone().map(|label| label.chars().count() + 1).sum();
    let ticks = labels.enumerate().map(|(index, label)| (x(index), label));
    let ticks: Vec<_> = ticks.step_by(letters.div_ceil(AXIS_LETTERS)).collect();
    plot.rule_across(&ticks, variable, UP[0]);
    let result = |entry: &Entry| match comparison.objective {
        Some(_) => entry.total_score.unwrap_or(0.0),
        None if comparison.by == Measure::Nodes => entry
            .counters
            .get(NODES)
            .map_or(f64::INFINITY, |&it| it as f64),
        None => entry.total_cpu_ms,
    };
    let results = swept.iter().map(|it| result(it.1));
    let (axis, unit) = match comparison.objective {
        Some(_) => (Axis::linear_over(results, UP), "total score"),
        None if comparison.by == Measure::Nodes => (Axis::log(results, UP), "total nodes"),
        None => (Axis::log(results, UP), "total CPU time in ms"),
    };
    plot.rule_up(&axis, unit);

    let place = |entry: &Entry, setting: &Setting| {
        let index = values.iter().position(|&value| value == setting.value);
        (x(index.unwrap_or(0)), axis.pixel(result(entry)))
    };
    let mut lines: HashMap<_, Vec<(f64, f64)>> = HashMap::new();
    for &(_, entry, setting) in &swept {
        let others = Vec::from_iter(setting.variables.iter().filter(|it| it.0 != variable));
        let line = lines.entry((&setting.solution, others)).or_default();
        line.push(place(entry, setting));
    }
    for (_, line) in sort::entries(lines) {
        plot.canvas.line("link", &line);
    }
    for &(who, entry, setting) in &swept {
        let figure = Some(result(entry)).filter(|it| it.is_finite());
        let tooltip = format!(
            "{}: {}",
            entry.name,
            figure.map_or("unknown".into(), number)
        );
        plot.canvas
            .mark(who, place(entry, setting), entry.ratio.is_some(), &tooltip);
    }
    Some(plot)
}
